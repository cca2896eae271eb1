//! The side of a stream that is written: one write at a time, backpressure, and finishing.

use std::cell::Cell;
use std::collections::VecDeque;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Gc, GcRefCell, Trace};

use super::Flag::*;
use super::{Chunk, Stream};
use crate::common::api::{Members, option, text};
use crate::node::errors::{coded, throw};
use crate::node::evented::{Slot, bound, call, call_back, call_in_tick, error, failure, get, last_callback};

#[derive(Clone, Trace, Finalize)]
struct Write {
    chunk: Chunk,
    encoding: JsValue,
    callback: Option<JsObject>,
}

/// Writes that finished at once and have the same callback share one tick.
#[derive(Trace, Finalize)]
struct SharedTick {
    callback: JsObject,
    count: Cell<usize>,
}

#[derive(Default, Trace, Finalize)]
pub struct WriteSide {
    waiting: GcRefCell<VecDeque<Write>>,
    pub length: Cell<usize>,
    pub high_water_mark: Cell<usize>,
    pub corked: Cell<u32>,
    /// The size and the callback of the write in progress.
    current: Slot<(usize, Option<JsObject>)>,
    /// Calls of `_write` and `_final`, and ticks, that must end before the stream can finish.
    pub unfinished: Cell<usize>,
    shared_tick: Slot<Gc<SharedTick>>,
    end_callbacks: GcRefCell<Vec<JsObject>>,
    pub default_encoding: Slot<JsValue>,
}

impl WriteSide {
    pub fn has_waiting_callbacks(&self) -> bool {
        self.has_waiting() || !self.end_callbacks.borrow().is_empty()
    }

    fn has_waiting(&self) -> bool {
        !self.waiting.borrow().is_empty()
    }

    fn count(&self, change: isize) {
        self.unfinished.set(self.unfinished.get().saturating_add_signed(change));
    }
}

pub fn destroyed_error(method: &str, context: &mut Context) -> JsValue {
    error("ERR_STREAM_DESTROYED", format!("Cannot call {method} after a stream was destroyed"), context)
}

pub fn write_after_end(context: &mut Context) -> JsValue {
    error("ERR_STREAM_WRITE_AFTER_END", "write after end", context)
}

pub fn null_value(context: &mut Context) -> JsObject {
    coded(JsNativeError::typ(), "ERR_STREAM_NULL_VALUES", "May not write null values to stream".into(), context)
}

impl Stream {
    pub(super) fn set_up_writing(&self, options: &JsValue, context: &mut Context) -> JsResult<()> {
        let (objects, mark) = self.side_options("writable", options, context)?;
        self.set(WritesObjects, objects);
        self.set(KeepsStrings, option(options, "decodeStrings", context)? == false.into());
        self.write.high_water_mark.set(mark);
        self.write.default_encoding.set(Some(option(options, "defaultEncoding", context)?).filter(JsValue::to_boolean));
        self.adopt_methods(&["write", "writev", "final"], options, context)
    }

    /// Takes the arguments of `write`. Gives whether there is room for more, or why the stream takes no more.
    pub fn write(&self, arguments: &[JsValue], context: &mut Context) -> JsResult<Result<bool, JsValue>> {
        let write = self.prepare(arguments, context)?;
        if self.any(&[Ending, Destroyed]) {
            let error = if self.is(Ending) { write_after_end(context) } else { destroyed_error("write", context) };
            call_in_tick(write.callback.clone(), error.clone(), context);
            return self.fail(error.clone(), true, context).map(|()| Err(error));
        }
        let side = &self.write;
        side.count(1);
        side.length.set(side.length.get() + write.chunk.size);
        if self.any(&[Writing, Constructing]) || self.errored.is_set() || side.corked.get() > 0 {
            side.waiting.borrow_mut().push_back(write);
        } else {
            self.write_one(&write, context)?;
        }
        let has_room = side.length.get() < side.high_water_mark.get().max(1);
        self.set(NeedsDrain, self.is(NeedsDrain) || !has_room);
        Ok(Ok(has_room && !self.is_broken()))
    }

    fn prepare(&self, arguments: &[JsValue], context: &mut Context) -> JsResult<Write> {
        let (value, callback) = (arguments.get_or_undefined(0), last_callback(arguments.get(1..).unwrap_or_default()));
        if value.is_null() {
            return Err(throw(null_value(context)));
        }
        let named = arguments.get(1).filter(|encoding| encoding.is_string()).cloned();
        let encoding = named.or(self.write.default_encoding.get()).unwrap_or_else(|| text("utf8"));
        let (chunk, encoding) = match value.as_string() {
            _ if self.is(WritesObjects) => (Chunk::object(value), encoding),
            Some(string) if self.is(KeepsStrings) => (Chunk::text(string), encoding),
            _ => (Chunk::buffer(value, &encoding, context)?, text("buffer")),
        };
        Ok(Write { chunk, encoding, callback })
    }

    fn write_one(&self, write: &Write, context: &mut Context) -> JsResult<()> {
        let arguments = [write.chunk.value.clone(), write.encoding.clone()];
        self.start_write("_write", &arguments, (write.chunk.size, write.callback.clone()), context)
    }

    fn start_write(
        &self,
        method: &str,
        arguments: &[JsValue],
        current: (usize, Option<JsObject>),
        context: &mut Context,
    ) -> JsResult<()> {
        self.write.current.set(current);
        self.set(Writing, true);
        self.set(InWrite, true);
        let done = self.bind(context, |stream, outcome, context| stream.written(failure(outcome), context));
        call(&self.object, method, &[arguments, &[done.into()]].concat(), context)?;
        self.set(InWrite, false);
        Ok(())
    }

    fn written(&self, error: Option<JsValue>, context: &mut Context) -> JsResult<()> {
        let side = &self.write;
        let Some((size, callback)) = side.current.take() else { return self.fail_for_second_callback(None, context) };
        let at_once = self.is(InWrite);
        self.set(Writing, false);
        side.length.set(side.length.get() - size);
        if let Some(error) = error {
            self.note_error(Some(&error));
            let report = move |stream: &Self, context: &mut Context| {
                stream.write.count(-1);
                call_back(callback.as_ref(), std::slice::from_ref(&error), context)?;
                stream.fail_waiting_writes(context)?;
                stream.fail(error, false, context)
            };
            if !at_once {
                return report(self, context);
            }
            self.tick("write failed", context, report);
            return Ok(());
        }
        self.flush(context)?;
        if at_once { self.defer_after_write(callback, context) } else { self.after_write(callback, 1, context) }
    }

    /// A write that finished at once calls back from a tick, if anything needs one.
    fn defer_after_write(&self, callback: Option<JsObject>, context: &mut Context) -> JsResult<()> {
        let side = &self.write;
        let Some(callback) = callback else {
            let needs_tick = self.is(Destroyed) || self.is(NeedsDrain) && side.length.get() == 0;
            if needs_tick && !self.set(AfterWriteQueued, true) {
                self.tick("after write", context, |stream, context| stream.after_write(None, 1, context));
                return Ok(());
            }
            side.count(-1);
            return self.finish_if_done(true, context);
        };
        if let Some(shared) = side.shared_tick.get().filter(|shared| shared.callback == callback) {
            shared.count.set(shared.count.get() + 1);
            return Ok(());
        }
        let shared = Gc::new(SharedTick { callback, count: Cell::new(1) });
        side.shared_tick.set(shared.clone());
        self.set(AfterWriteQueued, true);
        self.tick("after write", context, move |stream, context| {
            stream.write.shared_tick.take();
            stream.after_write(Some(shared.callback.clone()), shared.count.get(), context)
        });
        Ok(())
    }

    fn after_write(&self, callback: Option<JsObject>, count: usize, context: &mut Context) -> JsResult<()> {
        self.set(AfterWriteQueued, false);
        if self.write.length.get() == 0 && !self.any(&[Ending, Destroyed]) && self.set(NeedsDrain, false) {
            self.emit("drain", &[], context)?;
        }
        for _ in 0..count {
            self.write.count(-1);
            call_back(callback.as_ref(), &[JsValue::null()], context)?;
        }
        if self.is(Destroyed) {
            self.fail_waiting_writes(context)?;
        }
        self.finish_if_done(true, context)
    }

    /// Hands on the waiting writes: all together if the stream has `_writev`, else until one takes time.
    fn flush(&self, context: &mut Context) -> JsResult<()> {
        let side = &self.write;
        if !side.has_waiting() || side.corked.get() > 0 || self.any(&[Destroyed, Constructing, Flushing, Writing]) {
            return Ok(());
        }
        self.set(Flushing, true);
        if side.waiting.borrow().len() > 1 && get(&self.object, "_writev", context)?.is_callable() {
            self.write_together(context)?;
        } else {
            while !self.is(Writing) {
                let Some(write) = side.waiting.borrow_mut().pop_front() else { break };
                self.write_one(&write, context)?;
            }
        }
        self.set(Flushing, false);
        Ok(())
    }

    fn write_together(&self, context: &mut Context) -> JsResult<()> {
        let writes = std::mem::take(&mut *self.write.waiting.borrow_mut());
        self.write.count(1 - writes.len() as isize);
        let entries: Vec<JsValue> =
            writes.iter().map(|write| entry(&write.chunk.value, &write.encoding, context)).collect();
        let callbacks: Vec<JsObject> = writes.iter().filter_map(|write| write.callback.clone()).collect();
        let callback = (!callbacks.is_empty()).then(|| {
            bound(callbacks, context, |all, outcome, context| {
                all.iter().try_for_each(|callback| call_back(Some(callback), outcome, context))
            })
        });
        let entries = JsArray::from_iter(entries, context);
        self.start_write("_writev", &[entries.into()], (self.write.length.get(), callback), context)
    }

    pub fn cork(&self) {
        self.write.corked.set(self.write.corked.get() + 1);
    }

    pub fn is_corked(&self) -> bool {
        self.write.corked.get() > 0
    }

    pub fn uncork(&self, context: &mut Context) -> JsResult<()> {
        self.write.corked.set(self.write.corked.get().saturating_sub(1));
        self.flush(context)
    }

    pub fn uncork_fully(&self, context: &mut Context) -> JsResult<()> {
        self.write.corked.set(0);
        self.flush(context)
    }

    /// The bytes or objects that have been written but not yet handled.
    pub fn unwritten(&self) -> usize {
        self.write.length.get()
    }

    pub(super) fn resume_writing(&self, context: &mut Context) -> JsResult<()> {
        self.flush(context)?;
        self.finish_if_done(false, context)
    }

    pub(super) fn fail_waiting_writes(&self, context: &mut Context) -> JsResult<()> {
        if self.is(Writing) {
            return Ok(());
        }
        let writes = std::mem::take(&mut *self.write.waiting.borrow_mut());
        for write in writes {
            self.write.length.set(self.write.length.get() - write.chunk.size);
            let error = self.errored.get().unwrap_or_else(|| destroyed_error("write", context));
            call_back(write.callback.as_ref(), &[error], context)?;
        }
        let error = self.errored.get().unwrap_or_else(|| destroyed_error("end", context));
        self.call_end_callbacks(error, context)
    }

    fn call_end_callbacks(&self, outcome: JsValue, context: &mut Context) -> JsResult<()> {
        let callbacks = std::mem::take(&mut *self.write.end_callbacks.borrow_mut());
        callbacks.iter().try_for_each(|callback| call_back(Some(callback), std::slice::from_ref(&outcome), context))
    }

    /// Takes the arguments of `end`.
    pub fn end(&self, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
        let last: Vec<_> = arguments.iter().take_while(|argument| !argument.is_callable()).cloned().collect();
        let mut refusal = match last.get_or_undefined(0).is_null_or_undefined() {
            true => None,
            false => self.write(&last, context)?.err(),
        };
        self.uncork_fully(context)?;
        if refusal.is_none() {
            if !self.errored.is_set() && !self.set(Ending, true) {
                self.finish_if_done(true, context)?;
                self.set(Ended, true);
            } else if self.is(Finished) {
                refusal = Some(already_finished(context));
            } else if self.is(Destroyed) {
                refusal = Some(destroyed_error("end", context));
            }
        }
        match (refusal.or(self.errored.get()), last_callback(arguments)) {
            (Some(error), callback) => call_in_tick(callback, error, context),
            (None, callback) => self.write.end_callbacks.borrow_mut().extend(callback),
        }
        Ok(())
    }

    fn can_finish(&self) -> bool {
        self.is(Ending)
            && !self.any(&[Constructing, Finished, Writing, ErrorEmitted, CloseEmitted])
            && !self.is_broken()
            && self.write.length.get() == 0
            && !self.write.has_waiting()
    }

    fn finish_if_done(&self, in_tick: bool, context: &mut Context) -> JsResult<()> {
        if !self.can_finish() {
            return Ok(());
        }
        if !self.set(FinalCalled, true) {
            self.call_final(context)?;
        }
        if self.write.unfinished.get() > 0 {
            return Ok(());
        }
        let finish = |stream: &Self, context: &mut Context| {
            stream.write.count(-1);
            if stream.can_finish() { stream.finish(context) } else { Ok(()) }
        };
        self.write.count(1);
        if !in_tick {
            return finish(self, context);
        }
        self.tick("emit finish", context, finish);
        Ok(())
    }

    fn call_final(&self, context: &mut Context) -> JsResult<()> {
        if !get(&self.object, "_final", context)?.is_callable() {
            self.set(Prefinished, true);
            return self.emit("prefinish", &[], context);
        }
        self.write.count(1);
        self.set(InWrite, true);
        let done = self.bind(context, |stream, outcome, context| stream.finalized(failure(outcome), context));
        self.call_hook("_final", &[], done, context)?;
        self.set(InWrite, false);
        Ok(())
    }

    fn finalized(&self, error: Option<JsValue>, context: &mut Context) -> JsResult<()> {
        if self.is(Prefinished) {
            return self.fail_for_second_callback(error, context);
        }
        self.write.count(-1);
        if let Some(error) = error {
            self.call_end_callbacks(error.clone(), context)?;
            return self.fail(error, self.is(InWrite), context);
        }
        if self.can_finish() {
            self.set(Prefinished, true);
            self.emit("prefinish", &[], context)?;
            self.write.count(1);
            self.tick("emit finish", context, |stream, context| {
                stream.write.count(-1);
                stream.finish(context)
            });
        }
        Ok(())
    }

    fn finish(&self, context: &mut Context) -> JsResult<()> {
        self.set(Finished, true);
        self.call_end_callbacks(JsValue::null(), context)?;
        self.emit("finish", &[], context)?;
        if self.is(AutoDestroy) && (!self.is(HasReadSide) || self.is(EndEmitted)) {
            self.destroy(None, context)?;
        }
        Ok(())
    }
}

pub fn already_finished(context: &mut Context) -> JsValue {
    error("ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished", context)
}

/// One element of the list that `_writev` gets.
pub fn entry(chunk: &JsValue, encoding: &JsValue, context: &mut Context) -> JsValue {
    Members::of_new_object(context).value("chunk", chunk.clone()).value("encoding", encoding.clone()).object.into()
}

/// The bytes of the list that `_writev` got.
pub fn joined_entries(entries: &JsValue, context: &mut Context) -> JsResult<Vec<u8>> {
    let (entries, mut bytes) = (JsArray::from_object(entries.to_object(context)?)?, Vec::new());
    for index in 0..entries.length(context)? {
        let entry = entries.get(index, context)?;
        let (chunk, encoding) = (option(&entry, "chunk", context)?, option(&entry, "encoding", context)?);
        bytes.extend(super::bytes_of_chunk(&chunk, &encoding, context)?);
    }
    Ok(bytes)
}
