//! `finished`: one callback for when a stream is done, has failed, or has closed too early.

use std::cell::Cell;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Gc, Trace};
use loopscope_trace::Label;

use super::Flag::*;
use super::Stream;
use crate::callback::Callback;
use crate::common::api::option;
use crate::common::unmodelled::not_modelled;
use crate::node::errors::invalid_argument;
use crate::node::evented::{Slot, Subscriptions, bound, call, call_back, error, failure, get, is};
use crate::node::process::queue_tick;
use crate::node::signals::plain_abort_error;

pub const PREMATURE_CLOSE: &str = "ERR_STREAM_PREMATURE_CLOSE";

pub fn premature_close(context: &mut Context) -> JsValue {
    error(PREMATURE_CLOSE, "Premature close", context)
}

#[derive(Clone, Copy, PartialEq)]
pub struct Sides {
    pub readable: bool,
    pub writable: bool,
}

impl Sides {
    pub const READABLE: Self = Self { readable: true, writable: false };
    pub const WRITABLE: Self = Self { readable: false, writable: true };

    /// `None` for what is no stream. An outgoing HTTP message writes like one, without being a `Writable`.
    pub fn of(object: &JsObject, context: &mut Context) -> JsResult<Option<Self>> {
        if let Some(stream) = Stream::of(object) {
            return Ok(Some(Self { readable: stream.is(HasReadSide), writable: stream.is(HasWriteSide) }));
        }
        let writes = get(object, "write", context)?.is_callable() && get(object, "on", context)?.is_callable();
        Ok(writes.then_some(Self::WRITABLE))
    }
}

#[derive(Trace, Finalize)]
pub struct Watch {
    object: JsObject,
    callback: Slot<JsObject>,
    awaits_end: Cell<bool>,
    awaits_finish: Cell<bool>,
    /// A stream that is going to close by itself is done only then.
    awaits_close: Cell<bool>,
    listeners: Subscriptions,
}

type Steps = fn(&Gc<Watch>, &[JsValue], &mut Context) -> JsResult<()>;

impl Watch {
    pub fn start(object: &JsObject, sides: Sides, callback: JsObject, context: &mut Context) -> JsResult<Gc<Self>> {
        let stream = Stream::of(object);
        let closes = match &stream {
            Some(stream) => stream.is(AutoDestroy) && stream.is(EmitClose) && !stream.is(Closed),
            None => get(object, "writeHead", context)?.is_callable(),
        };
        let watch = Gc::new(Self {
            object: object.clone(),
            callback: Slot::default(),
            awaits_end: Cell::new(sides.readable && !stream.as_ref().is_some_and(|stream| stream.is(EndEmitted))),
            awaits_finish: Cell::new(sides.writable && !is(object, "writableFinished", context)?),
            awaits_close: Cell::new(closes && Sides::of(object, context)? == Some(sides)),
            listeners: Subscriptions::default(),
        });
        watch.callback.set(callback);
        let listeners: [(_, Steps); 4] = [
            ("end", |watch, _, context| watch.side_done(&watch.awaits_end, context)),
            ("finish", |watch, _, context| watch.side_done(&watch.awaits_finish, context)),
            ("error", |watch, error, context| watch.report(failure(error), context)),
            ("close", |watch, _, context| watch.closed(context)),
        ];
        for (name, steps) in listeners {
            watch.listeners.add((object, "on", name), bound(watch.clone(), context, steps), context)?;
        }
        let has_failed = stream.is_some_and(|stream| stream.is(ErrorEmitted));
        if is(object, "closed", context)? || !watch.awaits_close.get() && (has_failed || watch.is_complete()) {
            let watch = watch.clone();
            queue_tick(Label::Step("finished".into()), Callback::once(move |context| watch.closed(context)), context);
        }
        Ok(watch)
    }

    pub fn stop(&self, context: &mut Context) -> JsResult<()> {
        self.callback.take();
        self.listeners.clear(context)
    }

    fn is_complete(&self) -> bool {
        !self.awaits_end.get() && !self.awaits_finish.get()
    }

    fn side_done(&self, side: &Cell<bool>, context: &mut Context) -> JsResult<()> {
        side.set(false);
        if is(&self.object, "destroyed", context)? {
            self.awaits_close.set(false);
        }
        if self.is_complete() && !self.awaits_close.get() { self.report(None, context) } else { Ok(()) }
    }

    fn closed(&self, context: &mut Context) -> JsResult<()> {
        let is_drained = |stream: Stream| stream.is(PushEnded) && stream.read.length.get() == 0;
        let cut_short = self.awaits_end.get() && !Stream::of(&self.object).is_some_and(is_drained)
            || self.awaits_finish.get()
                && (!is(&self.object, "writableEnded", context)? || is(&self.object, "writableLength", context)?);
        let errored = failure(&[get(&self.object, "errored", context)?]);
        self.report(errored.or_else(|| cut_short.then(|| premature_close(context))), context)
    }

    fn report(&self, error: Option<JsValue>, context: &mut Context) -> JsResult<()> {
        call_back(self.callback.take().as_ref(), error.as_slice(), context)
    }
}

pub fn watch_for_script(
    stream: &JsValue,
    options: &JsValue,
    callback: JsObject,
    context: &mut Context,
) -> JsResult<Gc<Watch>> {
    let found = stream.as_object().map(|object| Sides::of(&object, context)).transpose()?.flatten();
    let expected = "an instance of ReadableStream, WritableStream, or Stream";
    let Sides { readable, writable } = found.ok_or_else(|| invalid_argument("stream", expected, stream, context))?;
    for name in ["signal", "error"] {
        if !option(options, name, context)?.is_undefined() {
            return Err(not_modelled(&format!("options.{name} of finished"), context));
        }
    }
    let sides = Sides {
        readable: option(options, "readable", context)?.as_boolean().unwrap_or(readable),
        writable: option(options, "writable", context)?.as_boolean().unwrap_or(writable),
    };
    Watch::start(&stream.to_object(context)?, sides, callback, context)
}

/// Destroys a stream that its consumer has given up on. One that is not done gets an `AbortError`.
pub fn abandon(object: &JsObject, error: Option<JsValue>, context: &mut Context) -> JsResult<()> {
    if is(object, "destroyed", context)? {
        return Ok(());
    }
    let is_open = Stream::of(object).is_none_or(|stream| stream.is_readable() || stream.is_writable());
    let error = error.or_else(|| is_open.then(|| plain_abort_error(context).into()));
    // A request that a server is reading leaves its socket open for the response.
    if object.has_own_property(boa_engine::js_string!("method"), context)? && is(object, "url", context)? {
        crate::common::api::Members::of(object, context).value("socket", JsValue::null());
    }
    call(object, "destroy", error.as_slice(), context).map(drop)
}
