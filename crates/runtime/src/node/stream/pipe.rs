//! `pipe` and `unpipe`: the source pauses while any destination is full.

use std::cell::Cell;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Gc, Trace};

use super::{Flag, Stream, standard};
use crate::common::api::option;
use crate::node::evented::{Subscriptions, bound, call, emit, has_listener, is};
use crate::node::process::queue_tick;

#[derive(Trace, Finalize)]
pub struct Pipe {
    source: Stream,
    destination: JsObject,
    pub awaits_drain: Cell<bool>,
    listeners: Subscriptions,
}

type Steps = fn(&Gc<Pipe>, &[JsValue], &mut Context) -> JsResult<()>;

pub fn pipe(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let destination = arguments.get_or_undefined(0).to_object(context)?;
    let ends =
        option(arguments.get_or_undefined(1), "end", context)? != false.into() && !standard::is_standard(&destination);
    Stream::this(this)?.pipe(&destination, ends, context).map(|()| destination.into())
}

impl Stream {
    pub(super) fn pipe(&self, destination: &JsObject, ends: bool, context: &mut Context) -> JsResult<()> {
        let (awaits_drain, listeners) = Default::default();
        let pipe = Gc::new(Pipe { source: self.clone(), destination: destination.clone(), awaits_drain, listeners });
        self.read.pipes.borrow_mut().push(pipe.clone());
        let on_end: Steps =
            if ends { |pipe, _, context| call(&pipe.destination, "end", &[], context).map(drop) } else { detach };
        if self.is(Flag::EndEmitted) {
            let pipe = pipe.clone();
            let label = loopscope_trace::Label::Step("end".into());
            queue_tick(label, crate::callback::Callback::once(move |context| on_end(&pipe, &[], context)), context);
        }
        let listeners: [(_, Steps); 6] = [
            ((&self.object, "once", "end"), on_end),
            ((&self.object, "on", "data"), forward),
            ((destination, "on", "drain"), drained),
            ((destination, "prependListener", "error"), failed),
            ((destination, "once", "close"), detach),
            ((destination, "once", "finish"), detach),
        ];
        for (event, steps) in listeners {
            pipe.listeners.add(event, bound(pipe.clone(), context, steps), context)?;
        }
        emit(destination, "pipe", &[self.value()], context)?;
        if is(destination, "writableNeedDrain", context)? {
            return wait_for_drain(&pipe, context);
        }
        if self.read.flowing.get() != Some(true) {
            self.resume(context);
        }
        Ok(())
    }

    /// Detaches one destination, or all.
    pub(super) fn unpipe(&self, destination: Option<&JsObject>, context: &mut Context) -> JsResult<()> {
        let all = std::mem::take(&mut *self.read.pipes.borrow_mut());
        let (gone, kept): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|pipe| destination.is_none_or(|destination| *destination == pipe.destination));
        let is_last = kept.is_empty();
        *self.read.pipes.borrow_mut() = kept;
        if is_last && !gone.is_empty() {
            self.pause(context)?;
        }
        for pipe in gone {
            pipe.listeners.clear(context)?;
            if pipe.awaits_drain.get() {
                drained(&pipe, &[], context)?;
            }
            emit(&pipe.destination, "unpipe", &[self.value()], context)?;
        }
        Ok(())
    }
}

fn forward(pipe: &Gc<Pipe>, chunk: &[JsValue], context: &mut Context) -> JsResult<()> {
    let is_full = call(&pipe.destination, "write", chunk, context)? == false.into();
    let is_attached = pipe.source.read.pipes.borrow().iter().any(|attached| Gc::ptr_eq(attached, pipe));
    if is_full && is_attached { wait_for_drain(pipe, context) } else { Ok(()) }
}

fn wait_for_drain(pipe: &Pipe, context: &mut Context) -> JsResult<()> {
    pipe.awaits_drain.set(true);
    pipe.source.pause(context)
}

fn drained(pipe: &Gc<Pipe>, _: &[JsValue], context: &mut Context) -> JsResult<()> {
    let source = &pipe.source;
    let was_waiting = pipe.awaits_drain.replace(false);
    let others_wait = source.read.pipes.borrow().iter().any(|other| other.awaits_drain.get());
    if was_waiting && !others_wait && source.is(Flag::DataListening) {
        source.resume(context);
    }
    Ok(())
}

fn detach(pipe: &Gc<Pipe>, _: &[JsValue], context: &mut Context) -> JsResult<()> {
    pipe.source.unpipe(Some(&pipe.destination), context)
}

/// The pipe's own listener must not swallow an error that nothing else handles.
fn failed(pipe: &Gc<Pipe>, error: &[JsValue], context: &mut Context) -> JsResult<()> {
    detach(pipe, &[], context)?;
    if !has_listener(&pipe.destination, "error", context)? {
        emit(&pipe.destination, "error", error, context)?;
    }
    Ok(())
}
