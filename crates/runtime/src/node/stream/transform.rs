//! `Transform` and `PassThrough`: a write is held back until its output has been read.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};

use super::classes::{create_duplex, duplex_class, not_implemented};
use super::{Flag, Stream};
use crate::agent::once;
use crate::common::api::{Class, Members};
use crate::node::evented::{Evented, Slot, State, bound, call, call_back, call_in_tick, emitter_class, failure, get};

#[derive(Default, Trace, Finalize)]
struct HeldWrite(Slot<JsObject>);

impl State for HeldWrite {
    const KEY: &'static str = "_transforming";
}

fn initialize(object: &JsObject, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
    let options = arguments.get_or_undefined(0);
    let stream = create_duplex(object, options, context)?;
    stream.set(Flag::InRead, false);
    Evented::attach(object, HeldWrite::default(), context);
    stream.adopt_methods(&["transform", "flush"], options, context)?;
    // A `_final` of the script's own replaces the one that flushes.
    let flush_anyway = stream.bind(context, |stream, _, context| {
        let usual = get(&crate::common::api::prototype_of(&class(context)?, context)?, "_final", context)?;
        if get(&stream.object, "_final", context)? == usual { Ok(()) } else { flush(stream, None, context) }
    });
    crate::node::evented::on(object, "prefinish", flush_anyway, context)
}

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("Transform", context, |context| {
        let Class { constructor, prototype } =
            emitter_class("Transform", &duplex_class(context)?, initialize, context)?;
        Members::of(&prototype, context)
            .method("_transform", 3, |_, _, context| Err(not_implemented("_transform", context)))
            .method("_write", 3, write)
            .method("_read", 0, |this, _, context| {
                call_back(Evented::<HeldWrite>::this(this)?.0.take().as_ref(), &[], context)
                    .map(|()| JsValue::undefined())
            })
            .method("_final", 1, |this, arguments, context| {
                flush(&Stream::this(this)?, arguments.get_or_undefined(0).as_callable(), context)
                    .map(|()| JsValue::undefined())
            });
        Ok(constructor)
    })
}

pub fn pass_through_class(context: &mut Context) -> JsResult<JsObject> {
    once("PassThrough", context, |context| {
        let Class { constructor, prototype } = emitter_class("PassThrough", &class(context)?, initialize, context)?;
        Members::of(&prototype, context).method("_transform", 3, |_, arguments, context| {
            let outcome = [JsValue::null(), arguments.get_or_undefined(0).clone()];
            arguments.get_or_undefined(2).to_object(context)?.call(&JsValue::undefined(), &outcome, context)
        });
        Ok(constructor)
    })
}

fn push_output(stream: &Stream, outcome: &[JsValue], context: &mut Context) -> JsResult<()> {
    match outcome.get(1).filter(|output| !output.is_null_or_undefined()) {
        Some(output) => call(&stream.object, "push", std::slice::from_ref(output), context).map(drop),
        None => Ok(()),
    }
}

fn write(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (stream, [chunk, encoding, done]) =
        (Stream::this(this)?, [0, 1, 2].map(|index| arguments.get_or_undefined(index)));
    let captures = (stream.clone(), done.as_callable(), stream.read.length.get());
    let transformed = bound(captures, context, |(stream, done, length_before), outcome, context| {
        if let Some(error) = failure(outcome) {
            return call_back(done.as_ref(), &[error], context);
        }
        push_output(stream, outcome, context)?;
        let length = stream.read.length.get();
        if stream.is(Flag::PushEnded) {
            call_in_tick(done.clone(), JsValue::undefined(), context);
        } else if stream.is(Flag::Ended) || length == *length_before || length < stream.read.high_water_mark.get() {
            call_back(done.as_ref(), &[], context)?;
        } else {
            Evented::<HeldWrite>::this(&stream.value())?.0.set(done.clone());
        }
        Ok(())
    });
    call(&stream.object, "_transform", &[chunk.clone(), encoding.clone(), transformed.into()], context)
}

fn flush(stream: &Stream, done: Option<JsObject>, context: &mut Context) -> JsResult<()> {
    let flushed = bound((stream.clone(), done), context, |(stream, done), outcome, context| match failure(outcome) {
        Some(error) if done.is_some() => call_back(done.as_ref(), &[error], context),
        Some(error) => stream.destroy(Some(error), context),
        None => {
            push_output(stream, outcome, context)?;
            stream.push_end(context)?;
            call_back(done.as_ref(), &[], context)
        }
    });
    if get(&stream.object, "_flush", context)?.is_callable() && !stream.is(Flag::Destroyed) {
        return call(&stream.object, "_flush", &[flushed.into()], context).map(drop);
    }
    call_back(Some(&flushed), &[], context)
}
