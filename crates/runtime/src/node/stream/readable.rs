//! The side of a stream that is read: its buffer, and flowing and paused mode.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use boa_engine::{Context, JsResult, JsValue};
use boa_gc::{Finalize, Gc, GcRefCell, Trace};

use super::Flag::*;
use super::chunk::Decoder;
use super::pipe::Pipe;
use super::{Chunk, Stream, bytes_of_chunk};
use crate::common::api::option;
use crate::node::buffer::Encoding;
use crate::node::evented::{attempt, call, error, get, has_listener};

#[derive(Default, Trace, Finalize)]
pub struct ReadSide {
    buffer: GcRefCell<VecDeque<Chunk>>,
    pub length: Cell<usize>,
    pub high_water_mark: Cell<usize>,
    /// `None` until something consumes the stream or pauses it.
    pub flowing: Cell<Option<bool>>,
    #[unsafe_ignore_trace]
    decoder: RefCell<Option<Decoder>>,
    pub pipes: GcRefCell<Vec<Gc<Pipe>>>,
}

impl ReadSide {
    pub fn encoding(&self) -> Option<&'static str> {
        self.decoder.borrow().as_ref().map(Decoder::name)
    }

    pub fn has_room(&self) -> bool {
        self.is_empty() || self.length.get() < self.high_water_mark.get()
    }

    fn is_empty(&self) -> bool {
        self.length.get() == 0
    }

    fn is_flowing(&self) -> bool {
        self.flowing.get() == Some(true)
    }

    fn store(&self, chunk: Chunk, at_front: bool) {
        self.length.set(self.length.get() + chunk.size);
        let mut buffer = self.buffer.borrow_mut();
        if at_front { buffer.push_front(chunk) } else { buffer.push_back(chunk) }
    }

    fn take(&self, size: usize, context: &mut Context) -> JsResult<JsValue> {
        let (mut taken, mut total) = (Vec::new(), 0);
        while total < size
            && let Some(chunk) = self.buffer.borrow_mut().pop_front()
        {
            total += chunk.size;
            taken.push(chunk);
        }
        self.length.set(self.length.get() - total);
        if taken.len() == 1 && total == size {
            return Ok(taken[0].value.clone());
        }
        let [wanted, rest] = Chunk::recut(&taken, size, context)?;
        if rest.size > 0 {
            self.store(rest, true);
        }
        Ok(wanted.value.clone())
    }

    /// `None` if the stream has no encoding.
    fn decode(&self, bytes: Option<&[u8]>) -> Option<Chunk> {
        self.decoder.borrow_mut().as_mut().map(|decoder| decoder.decode(bytes))
    }
}

impl Stream {
    pub(super) fn set_up_reading(&self, options: &JsValue, context: &mut Context) -> JsResult<()> {
        let (objects, mark) = self.side_options("readable", options, context)?;
        self.set(ReadsObjects, objects);
        self.set(InRead, true);
        self.read.high_water_mark.set(mark);
        let encoding = option(options, "encoding", context)?;
        if encoding.to_boolean() {
            self.set_encoding(&encoding, context)?;
        }
        self.adopt_methods(&["read"], options, context)
    }

    pub(super) fn set_encoding(&self, encoding: &JsValue, context: &mut Context) -> JsResult<()> {
        let decoder = Decoder::new(Encoding::argument(encoding, context)?);
        self.read.decoder.replace(Some(decoder));
        if !self.read.is_empty() && !self.is(ReadsObjects) {
            let stored = self.read.take(self.read.length.get(), context)?;
            let text = self.as_chunk(&stored, &JsValue::undefined(), context)?;
            self.read.store(text, false);
        }
        Ok(())
    }

    fn as_chunk(&self, value: &JsValue, encoding: &JsValue, context: &mut Context) -> JsResult<Chunk> {
        if self.is(ReadsObjects) {
            return Ok(Chunk::object(value));
        }
        if value.is_undefined() {
            return Ok(Chunk::text("".into()));
        }
        if self.read.encoding().is_none() {
            return Chunk::buffer(value, encoding, context);
        }
        let bytes = bytes_of_chunk(value, encoding, context)?;
        Ok(self.read.decode(Some(&bytes)).expect("the stream has an encoding"))
    }

    pub fn push_bytes(&self, bytes: &[u8], context: &mut Context) -> JsResult<bool> {
        self.push(&Chunk::bytes(bytes, context)?.value, &JsValue::undefined(), false, context)
    }

    /// `push`, or `unshift` if `at_front`. Returns whether the stream wants more.
    pub(super) fn push(
        &self,
        value: &JsValue,
        encoding: &JsValue,
        at_front: bool,
        context: &mut Context,
    ) -> JsResult<bool> {
        if value.is_null() {
            return self.push_end(context).map(|()| false);
        }
        let chunk = match attempt(self.as_chunk(value, encoding, context), context)? {
            Ok(chunk) => chunk,
            Err(error) => return self.fail(error, false, context).map(|()| false),
        };
        if chunk.size > 0 && self.is(if at_front { EndEmitted } else { PushEnded }) {
            let error = match at_front {
                true => error("ERR_STREAM_UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event", context),
                false => error("ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF", context),
            };
            return self.fail(error, false, context).map(|()| false);
        }
        if chunk.size > 0 && self.is_broken() {
            return Ok(false);
        }
        self.set(Reading, at_front && self.is(Reading));
        if chunk.size > 0 {
            if self.read.is_flowing() && self.read.is_empty() && self.is(DataListening) && !self.is(InRead) {
                self.emit_data(&chunk.value, context)?;
            } else {
                self.read.store(chunk, at_front);
                if self.is(NeedsReadable) {
                    self.announce_soon(context);
                }
            }
        }
        self.read_more_soon(context);
        Ok(!self.is(PushEnded) && self.read.has_room())
    }

    pub fn push_end(&self, context: &mut Context) -> JsResult<()> {
        self.set(Reading, false);
        if self.set(PushEnded, true) {
            return Ok(());
        }
        if let Some(rest) = self.read.decode(None).filter(|rest| rest.size > 0) {
            self.read.store(rest, false);
        }
        if self.is(InRead) {
            self.announce_soon(context);
            return Ok(());
        }
        self.set(NeedsReadable, false);
        self.set(ReadableQueued, true);
        self.announce(context)
    }

    fn emit_data(&self, value: &JsValue, context: &mut Context) -> JsResult<()> {
        self.read.pipes.borrow().iter().for_each(|pipe| pipe.awaits_drain.set(false));
        self.set(DataEmitted, true);
        self.emit("data", std::slice::from_ref(value), context)
    }

    fn announce_soon(&self, context: &Context) {
        self.set(NeedsReadable, false);
        if !self.set(ReadableQueued, true) {
            self.tick("emit readable", context, Self::announce);
        }
    }

    fn announce(&self, context: &mut Context) -> JsResult<()> {
        if !self.is_broken() && (!self.read.is_empty() || self.is(PushEnded)) {
            self.emit("readable", &[], context)?;
            self.set(ReadableQueued, false);
        }
        if !self.read.is_flowing() && !self.is(PushEnded) {
            self.want_readable_unless_full();
        }
        self.flow(context)
    }

    fn want_readable_unless_full(&self) {
        if self.read.length.get() <= self.read.high_water_mark.get() {
            self.set(NeedsReadable, true);
        }
    }

    fn flow(&self, context: &mut Context) -> JsResult<()> {
        while self.read.is_flowing() && !self.read(None, context)?.is_null() {}
        Ok(())
    }

    /// Fills the buffer up to the high-water mark, from a tick.
    pub(super) fn read_more_soon(&self, context: &Context) {
        if self.any(&[ReadingMore, Reading, Constructing]) {
            return;
        }
        self.set(ReadingMore, true);
        self.tick("read more", context, |stream, context| {
            let side = &stream.read;
            while !stream.any(&[PushEnded, Reading])
                && (side.length.get() < side.high_water_mark.get() || side.is_flowing() && side.is_empty())
            {
                let before = side.length.get();
                stream.read(Some(0), context)?;
                if side.length.get() == before {
                    break;
                }
            }
            stream.set(ReadingMore, false);
            Ok(())
        });
    }

    /// How much a read of `asked` gets from the buffer as it is.
    fn available(&self, asked: Option<usize>) -> usize {
        let length = self.read.length.get();
        match asked {
            Some(0) => 0,
            _ if self.is(ReadsObjects) => length.min(1),
            None if self.read.is_flowing() => self.read.buffer.borrow().front().map_or(0, |chunk| chunk.size),
            Some(asked) if asked <= length => asked,
            Some(_) if !self.is(PushEnded) => 0,
            _ => length,
        }
    }

    /// A read of 0 only asks the source for more.
    pub fn read(&self, asked: Option<usize>, context: &mut Context) -> JsResult<JsValue> {
        let (side, mark) = (&self.read, &self.read.high_water_mark);
        if let Some(more) = asked.filter(|asked| *asked > mark.get()) {
            mark.set(more.next_power_of_two());
        }
        let is_exhausted = self.is(PushEnded) && side.is_empty();
        if asked != Some(0) {
            self.set(ReadableQueued, false);
        } else if self.is(NeedsReadable) && !is_exhausted && (self.is(PushEnded) || !side.has_room()) {
            self.announce_soon(context);
            return Ok(JsValue::null());
        }
        let mut size = self.available(asked);
        if size == 0 && self.is(PushEnded) {
            if is_exhausted {
                self.end_soon(context);
            }
            return Ok(JsValue::null());
        }

        let wants_more = self.is(NeedsReadable) || side.is_empty() || side.length.get() - size < mark.get();
        if wants_more && !self.any(&[PushEnded, Reading, Constructing]) && !self.is_broken() {
            self.ask_source(context)?;
            if !self.is(Reading) {
                size = self.available(asked);
            }
        }

        let value = if size > 0 { side.take(size, context)? } else { JsValue::null() };
        if size == 0 || side.is_empty() && !self.is(PushEnded) {
            self.want_readable_unless_full();
        }
        if side.is_empty() && self.is(PushEnded) && asked != Some(size) {
            self.end_soon(context);
        }
        if size > 0 && !self.any(&[ErrorEmitted, CloseEmitted]) {
            self.emit_data(&value, context)?;
        }
        Ok(value)
    }

    fn ask_source(&self, context: &mut Context) -> JsResult<()> {
        self.set(Reading, true);
        self.set(InRead, true);
        self.set(NeedsReadable, self.is(NeedsReadable) || self.read.is_empty());
        let result = call(&self.object, "_read", &[self.read.high_water_mark.get().into()], context);
        if let Err(error) = attempt(result, context)? {
            self.fail(error, false, context)?;
        }
        self.set(InRead, false);
        Ok(())
    }

    fn end_soon(&self, context: &Context) {
        if !self.is(EndEmitted) {
            self.tick("emit end", context, Self::emit_end);
        }
    }

    fn emit_end(&self, context: &mut Context) -> JsResult<()> {
        if self.errored.is_set() || self.any(&[CloseEmitted, EndEmitted]) || !self.read.is_empty() {
            return Ok(());
        }
        self.set(EndEmitted, true);
        self.emit("end", &[], context)?;
        if self.is_writable() && get(&self.object, "allowHalfOpen", context)? == false.into() {
            self.tick("end", context, |stream, context| match stream.is_writable() {
                true => call(&stream.object, "end", &[], context).map(drop),
                false => Ok(()),
            });
        } else if self.is(AutoDestroy) && (!self.is(HasWriteSide) || self.is(Finished)) {
            self.destroy(None, context)?;
        }
        Ok(())
    }

    pub fn resume(&self, context: &Context) {
        self.set(Paused, false);
        if self.read.is_flowing() {
            return;
        }
        self.read.flowing.set(Some(!self.is(ReadableListening)));
        if self.set(ResumeQueued, true) {
            return;
        }
        self.tick("resume", context, |stream, context| {
            if !stream.is(Reading) {
                stream.read(Some(0), context)?;
            }
            stream.set(ResumeQueued, false);
            stream.emit("resume", &[], context)?;
            stream.flow(context)?;
            if stream.read.is_flowing() && !stream.is(Reading) {
                stream.read(Some(0), context)?;
            }
            Ok(())
        });
    }

    pub(super) fn pause(&self, context: &mut Context) -> JsResult<()> {
        if self.read.flowing.replace(Some(false)) != Some(false) {
            self.emit("pause", &[], context)?;
        }
        self.set(Paused, true);
        Ok(())
    }

    pub fn is_paused(&self) -> bool {
        self.is(Paused) || self.read.flowing.get() == Some(false)
    }

    /// Listening for `data` starts the flow, and listening for `readable` stops it.
    pub(super) fn listener_added(&self, name: &JsValue, context: &mut Context) -> JsResult<()> {
        let Some(name) = name.as_string() else { return Ok(()) };
        if name == "data" {
            self.set(DataListening, true);
            if self.read.flowing.get() != Some(false) {
                self.resume(context);
            }
        } else if name == "readable" && !self.is(EndEmitted) && !self.set(ReadableListening, true) {
            self.set(NeedsReadable, true);
            self.set(ReadableQueued, false);
            self.read.flowing.set(Some(false));
            if !self.read.is_empty() {
                self.announce_soon(context);
            } else if !self.is(Reading) {
                self.tick("read", context, |stream, context| stream.read(Some(0), context).map(drop));
            }
        }
        Ok(())
    }

    /// `name` is undefined when all listeners went.
    pub(super) fn listener_removed(&self, name: &JsValue, context: &mut Context) -> JsResult<()> {
        self.set(DataListening, has_listener(&self.object, "data", context)?);
        if name.is_undefined() || name.as_string().is_some_and(|name| name == "readable") {
            self.tick("choose mode", context, |stream, context| {
                stream.set(ReadableListening, has_listener(&stream.object, "readable", context)?);
                if stream.is(ResumeQueued) && !stream.is(Paused) {
                    stream.read.flowing.set(Some(true));
                } else if stream.is(DataListening) {
                    stream.resume(context);
                } else if !stream.is(ReadableListening) {
                    stream.read.flowing.set(None);
                }
                Ok(())
            });
        }
        Ok(())
    }
}
