//! What both sides of a stream share: its construction, its errors and its destruction.

use std::cell::Cell;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};

use super::readable::ReadSide;
use super::writable::WriteSide;
use crate::common::api::{Members, option};
use crate::node::errors::invalid_value;
use crate::node::evented::{Evented, Slot, State, attempt, bound, call, call_back, error, failure, get, or_null};
use crate::node::signals;
use Flag::*;

pub const HIGH_WATER_MARK: usize = 64 << 10;
const OBJECT_HIGH_WATER_MARK: usize = 16;

pub fn default_high_water_mark(object_mode: bool) -> usize {
    if object_mode { OBJECT_HIGH_WATER_MARK } else { HIGH_WATER_MARK }
}

#[derive(Clone, Copy)]
pub enum Flag {
    HasReadSide,
    HasWriteSide,
    AutoDestroy,
    EmitClose,
    Constructing,
    Destroyed,
    Closed,
    ErrorEmitted,
    CloseEmitted,

    ReadsObjects,
    /// `push(null)` has been called.
    PushEnded,
    EndEmitted,
    DataEmitted,
    /// `_read` has been called and has not pushed yet.
    Reading,
    /// `_read` is on the stack, or has never been called.
    InRead,
    ReadingMore,
    NeedsReadable,
    ReadableQueued,
    ReadableListening,
    DataListening,
    ResumeQueued,
    Paused,

    WritesObjects,
    KeepsStrings,
    /// `_write` has been called and has not called back yet.
    Writing,
    /// `_write` or `_final` is on the stack.
    InWrite,
    Flushing,
    NeedsDrain,
    AfterWriteQueued,
    /// `end()` has been called.
    Ending,
    /// `end()` has returned.
    Ended,
    FinalCalled,
    Prefinished,
    Finished,
}

#[derive(Default, Trace, Finalize)]
pub struct StreamState {
    flags: Cell<u64>,
    pub errored: Slot<JsValue>,
    /// The callback of a `destroy()` that waits for `_construct`.
    after_destroy: Slot<JsObject>,
    pub(super) read: ReadSide,
    pub(super) write: WriteSide,
}

impl State for StreamState {
    const KEY: &'static str = "_stream";
}

pub type Stream = Evented<StreamState>;

impl StreamState {
    pub fn is(&self, flag: Flag) -> bool {
        self.any(&[flag])
    }

    pub fn any(&self, flags: &[Flag]) -> bool {
        flags.iter().any(|flag| self.flags.get() >> *flag as u8 & 1 == 1)
    }

    /// Returns what the flag was.
    pub fn set(&self, flag: Flag, on: bool) -> bool {
        let (was, bit) = (self.is(flag), 1 << flag as u8);
        self.flags.set(if on { self.flags.get() | bit } else { self.flags.get() & !bit });
        was
    }

    pub fn is_broken(&self) -> bool {
        self.is(Destroyed) || self.errored.is_set()
    }

    pub fn is_readable(&self) -> bool {
        self.is(HasReadSide) && !self.any(&[Destroyed, ErrorEmitted, EndEmitted])
    }

    pub fn is_writable(&self) -> bool {
        self.is(HasWriteSide) && !self.is_broken() && !self.is(Ending)
    }

    pub(super) fn note_error(&self, error: Option<&JsValue>) {
        self.errored.set(self.errored.get().or(error.cloned()));
    }
}

impl Stream {
    /// Makes `object` a stream with the given sides.
    pub fn create(object: &JsObject, sides: &[Flag], options: &JsValue, context: &mut Context) -> JsResult<Self> {
        let stream = Self::attach(object, StreamState::default(), context);
        for side in sides {
            stream.set(*side, true);
        }
        stream.set(AutoDestroy, option(options, "autoDestroy", context)? != false.into());
        stream.set(EmitClose, option(options, "emitClose", context)? != false.into());
        stream.adopt_methods(&["destroy", "construct"], options, context)?;
        if stream.is(HasReadSide) {
            stream.set_up_reading(options, context)?;
        }
        if stream.is(HasWriteSide) {
            stream.set_up_writing(options, context)?;
        }
        if sides.len() == 2 {
            let half_open = option(options, "allowHalfOpen", context)? != false.into();
            Members::of(object, context).value("allowHalfOpen", half_open);
        }
        destroy_on_abort(object, options, context)?;
        if get(object, "_construct", context)?.is_callable() {
            stream.set(Constructing, true);
            stream.tick("construct", context, Self::construct);
        }
        Ok(stream)
    }

    /// The option `read` becomes the method `_read`, and so on.
    pub(super) fn adopt_methods(&self, names: &[&str], options: &JsValue, context: &mut Context) -> JsResult<()> {
        for name in names {
            if let Some(method) = option(options, name, context)?.as_callable() {
                Members::of(&self.object, context).value(&format!("_{name}"), method);
            }
        }
        Ok(())
    }

    /// Whether one side, `readable` or `writable`, carries objects, and its high-water mark.
    pub(super) fn side_options(&self, side: &str, options: &JsValue, context: &mut Context) -> JsResult<(bool, usize)> {
        if !options.is_object() {
            return Ok((false, HIGH_WATER_MARK));
        }
        let is_duplex = self.is(HasReadSide) && self.is(HasWriteSide);
        let mut either = |both: &str, one: &str| match option(options, both, context)? {
            unset if unset.is_null_or_undefined() && is_duplex => option(options, &format!("{side}{one}"), context),
            value => Ok(value),
        };
        let (objects, mark) =
            (either("objectMode", "ObjectMode")?.to_boolean(), either("highWaterMark", "HighWaterMark")?);
        match mark.as_number() {
            _ if mark.is_null_or_undefined() => Ok((objects, default_high_water_mark(objects))),
            Some(mark) if mark >= 0.0 && mark.fract() == 0.0 => Ok((objects, mark as usize)),
            _ => Err(invalid_value("options.highWaterMark", "is invalid", &mark, context)),
        }
    }

    fn construct(&self, context: &mut Context) -> JsResult<()> {
        let done = self.bind(context, |stream, outcome, context| {
            let error = failure(outcome);
            stream.tick("constructed", context, |stream, context| stream.constructed(error, context));
            Ok(())
        });
        self.call_hook("_construct", &[], done, context)
    }

    /// Calls a method that reports to `done`, whether by calling it or by throwing.
    pub(super) fn call_hook(
        &self,
        name: &str,
        first: &[JsValue],
        done: JsObject,
        context: &mut Context,
    ) -> JsResult<()> {
        let result = call(&self.object, name, &[first, &[done.clone().into()]].concat(), context);
        attempt(result, context)?.map_or_else(|error| call_back(Some(&done), &[error], context), |_| Ok(()))
    }

    fn constructed(&self, error: Option<JsValue>, context: &mut Context) -> JsResult<()> {
        if !self.set(Constructing, false) {
            return self.fail_for_second_callback(error, context);
        }
        if self.is(Destroyed) {
            return self.tear_down(error.or(self.errored.get()), context);
        }
        if let Some(error) = error {
            return self.fail(error, true, context);
        }
        if self.is(HasReadSide) && self.is(NeedsReadable) {
            self.read_more_soon(context);
        }
        self.resume_writing(context)
    }

    pub(super) fn fail_for_second_callback(&self, given: Option<JsValue>, context: &mut Context) -> JsResult<()> {
        let error = given.unwrap_or_else(|| error("ERR_MULTIPLE_CALLBACK", "Callback called multiple times", context));
        self.fail(error, false, context)
    }

    /// Destroys the stream with an error, or only reports the error if the stream does not destroy itself.
    pub(super) fn fail(&self, error: JsValue, in_tick: bool, context: &mut Context) -> JsResult<()> {
        if self.is(Destroyed) {
            return Ok(());
        }
        if self.is(AutoDestroy) {
            return self.destroy(Some(error), context);
        }
        self.note_error(Some(&error));
        if !in_tick {
            return self.emit_error(error, context);
        }
        self.tick("emit error", context, |stream, context| stream.emit_error(error, context));
        Ok(())
    }

    fn emit_error(&self, error: JsValue, context: &mut Context) -> JsResult<()> {
        if self.set(ErrorEmitted, true) { Ok(()) } else { self.emit("error", &[error], context) }
    }

    /// Goes through the object's own `destroy`.
    pub fn destroy(&self, error: Option<JsValue>, context: &mut Context) -> JsResult<()> {
        call(&self.object, "destroy", error.as_slice(), context).map(drop)
    }

    pub(super) fn begin_destroy(&self, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
        let (error, callback) = (failure(arguments), arguments.get(1).and_then(JsValue::as_callable));
        if self.set(Destroyed, true) {
            return call_back(callback.as_ref(), &[], context);
        }
        if self.write.has_waiting_callbacks() {
            self.tick("fail waiting writes", context, Self::fail_waiting_writes);
        }
        self.note_error(error.as_ref());
        self.after_destroy.set(callback);
        if self.is(Constructing) { Ok(()) } else { self.tear_down(error, context) }
    }

    fn tear_down(&self, error: Option<JsValue>, context: &mut Context) -> JsResult<()> {
        let done = bound((self.clone(), Cell::new(false)), context, |(stream, called), outcome, context| {
            if called.replace(true) {
                return Ok(());
            }
            let error = failure(outcome);
            stream.note_error(error.as_ref());
            stream.set(Closed, true);
            call_back(stream.after_destroy.take().as_ref(), outcome, context)?;
            stream.tick(
                if error.is_some() { "emit error, close" } else { "emit close" },
                context,
                |stream, context| {
                    error.map_or(Ok(()), |error| stream.emit_error(error, context))?;
                    stream.set(CloseEmitted, true);
                    if stream.is(EmitClose) { stream.emit("close", &[], context) } else { Ok(()) }
                },
            );
            Ok(())
        });
        self.call_hook("_destroy", &[or_null(error)], done, context)
    }
}

/// Follows the `signal` among the options.
pub fn destroy_on_abort(object: &JsObject, options: &JsValue, context: &mut Context) -> JsResult<()> {
    let Some(signal) = signals::in_options(options, context)? else { return Ok(()) };
    let destroy = bound((object.clone(), signal.clone()), context, |(object, signal), _, context| {
        call(object, "destroy", &[signals::abort_error(signal, context)?.into()], context).map(drop)
    });
    if signals::is_aborted(&signal, context)? {
        call_back(Some(&destroy), &[], context)
    } else {
        signals::listen(&signal, &destroy, context)
    }
}
