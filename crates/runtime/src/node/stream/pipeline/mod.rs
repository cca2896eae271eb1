//! `pipeline`: joins streams, iterables and generator functions, and destroys them all if one fails.

mod pump;

use std::cell::Cell;

use boa_engine::{Context, JsNativeError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Gc, GcRefCell, Trace};

use super::finished::{PREMATURE_CLOSE, abandon, premature_close};
use super::from::Source;
use super::{Flag, Sides, Stream, Watch, destroyed_error, transform};
use crate::common::api::{Members, option, text};
use crate::common::unmodelled::not_modelled;
use crate::common::values::elements;
use crate::node::errors::{coded, throw};
use crate::node::evented::{Slot, bound, call, call_in_tick, failure, get, has_code, on, once_on};
use crate::node::process::queue_call;
use crate::node::{signals, url};
use crate::promises::awaiting;

#[derive(Default, Trace, Finalize)]
struct Pipeline {
    callback: Slot<JsObject>,
    error: Slot<JsValue>,
    /// What a last stage that is an async function returned.
    value: Slot<JsValue>,
    /// How many reports are still to come.
    awaited: Cell<usize>,
    /// The streams to destroy on failure, each with whether it is done anyway.
    streams: GcRefCell<Vec<(JsObject, Gc<Cell<bool>>)>>,
    /// Made for the first stage that is a function.
    controller: Slot<JsObject>,
}

/// Whether the last argument of the promise form is its options, and not a stage.
pub fn is_options(value: &JsValue, context: &mut Context) -> JsResult<bool> {
    let Some(object) = value.as_object().filter(|object| !object.is_callable()) else { return Ok(false) };
    Ok(Sides::of(&object, context)?.is_none() && Source::method(value, context)?.is_none())
}

/// Returns the last stream.
pub fn run(stages: &[JsValue], options: &JsValue, callback: JsObject, context: &mut Context) -> JsResult<JsValue> {
    let listed = if let [only] = stages { elements(only, context)? } else { None };
    let stages = listed.unwrap_or_else(|| stages.to_vec());
    if stages.len() < 2 {
        let message = "The \"streams\" argument must be specified".to_owned();
        return Err(throw(coded(JsNativeError::typ(), "ERR_MISSING_ARGS", message, context)));
    }
    let pipeline = Gc::new(Pipeline::default());
    pipeline.callback.set(callback);
    let mut output = JsValue::undefined();
    for (index, stage) in stages.iter().enumerate() {
        let sides = Sides { readable: index + 1 < stages.len(), writable: index > 0 };
        let ends = sides.readable || option(options, "end", context)? != false.into();
        output = add_stage(&pipeline, stage, &output, (sides, ends), context)?;
    }
    if let Some(signal) = signals::in_options(options, context)? {
        let abort = bound((pipeline, signal.clone()), context, |(pipeline, signal), _, context| {
            pipeline.note(Some(signals::abort_error(signal, context)?.into()), false, context)
        });
        match signals::is_aborted(&signal, context)? {
            true => call_in_tick(Some(abort), JsValue::undefined(), context),
            false => signals::listen(&signal, &abort, context)?,
        }
    }
    Ok(output)
}

/// Returns what the next stage reads.
fn add_stage(
    pipeline: &Gc<Pipeline>,
    stage: &JsValue,
    input: &JsValue,
    (sides, ends): (Sides, bool),
    context: &mut Context,
) -> JsResult<JsValue> {
    if let Some(function) = stage.as_callable() {
        let options = pipeline.stage_options(context)?;
        let arguments = if sides.writable { vec![input.clone(), options] } else { vec![options] };
        let output = function.call(&JsValue::undefined(), &arguments, context)?;
        return if sides.readable { Ok(output) } else { collect(pipeline, &output, ends, context) };
    }
    let object = stage.to_object(context)?;
    if Sides::of(&object, context)?.is_none() {
        let is_source = !sides.writable && Source::method(stage, context)?.is_some();
        return if is_source { Ok(stage.clone()) } else { Err(not_modelled("this kind of pipeline stage", context)) };
    }
    if ends {
        destroy_on_failure(pipeline, &object, sides, context)?;
    }
    let failed = bound(pipeline.clone(), context, |pipeline, error, context| match failure(error) {
        Some(error) if !is_consequence(&error, context)? => pipeline.note(Some(error), false, context),
        _ => Ok(()),
    });
    on(&object, "error", failed, context)?;
    if sides.writable {
        match input.as_object().and_then(|input| Stream::of(&input)) {
            Some(source) => join(pipeline, &source, &object, ends, context)?,
            None => pump::start(input, &object, ends, report(pipeline, context), context)?,
        }
    }
    Ok(stage.clone())
}

/// A callback that the pipeline waits for.
fn report(pipeline: &Gc<Pipeline>, context: &Context) -> JsObject {
    pipeline.awaited.set(pipeline.awaited.get() + 1);
    bound(pipeline.clone(), context, |pipeline, outcome, context| {
        pipeline.awaited.set(pipeline.awaited.get().saturating_sub(1));
        pipeline.note(failure(outcome), pipeline.awaited.get() == 0, context)
    })
}

fn destroy_on_failure(pipeline: &Pipeline, object: &JsObject, sides: Sides, context: &mut Context) -> JsResult<()> {
    let done = Gc::new(Cell::new(false));
    pipeline.streams.borrow_mut().push((object.clone(), done.clone()));
    let note = bound(done, context, |done, outcome, _| {
        done.set(failure(outcome).is_none());
        Ok(())
    });
    Watch::start(object, sides, note, context).map(drop)
}

fn join(
    pipeline: &Gc<Pipeline>,
    source: &Stream,
    destination: &JsObject,
    ends: bool,
    context: &mut Context,
) -> JsResult<()> {
    let closed = bound((pipeline.clone(), source.clone()), context, |(pipeline, source), _, context| {
        if source.is(Flag::EndEmitted) { Ok(()) } else { pipeline.note(Some(premature_close(context)), false, context) }
    });
    on(destination, "close", closed, context)?;
    source.pipe(destination, false, context)?;
    if ends {
        let end = bound(destination.clone(), context, |destination, _, context| {
            call(destination, "end", &[], context).map(drop)
        });
        match source.is(Flag::EndEmitted) {
            true => call_in_tick(Some(end), JsValue::undefined(), context),
            false => once_on(&source.object, "end", end, context)?,
        }
    }
    Watch::start(&source.object, Sides::READABLE, report(pipeline, context), context)?;
    if ends {
        Watch::start(destination, Sides::WRITABLE, report(pipeline, context), context)?;
    }
    Ok(())
}

/// Takes what a last stage that is a function returned: a promise, or an async iterable.
fn collect(pipeline: &Gc<Pipeline>, output: &JsValue, ends: bool, context: &mut Context) -> JsResult<JsValue> {
    let options = Members::of_new_object(context).value("objectMode", true).object;
    let sink = transform::pass_through_class(context)?.construct(&[options.into()], None, context)?;
    let done = report(pipeline, context);
    if option(output, "then", context)?.is_callable() {
        awaiting(
            output,
            (pipeline.clone(), sink.clone(), done),
            context,
            |result, (pipeline, sink, done), context| {
                match &result {
                    Ok(value) => {
                        pipeline.value.set(value.clone());
                        call(sink, "end", std::slice::from_ref(value), context)?
                    }
                    Err(error) => call(sink, "destroy", std::slice::from_ref(error), context)?,
                };
                call_in_tick(Some(done.clone()), result.err().unwrap_or_default(), context);
                Ok(())
            },
        )?;
    } else {
        pump::start(output, &sink, ends, done, context)?;
    }
    destroy_on_failure(pipeline, &sink, Sides::WRITABLE, context)?;
    Ok(sink.into())
}

/// Whether the error only follows from another stream's, which should be reported instead.
fn is_consequence(error: &JsValue, context: &mut Context) -> JsResult<bool> {
    Ok(has_code(error, PREMATURE_CLOSE, context)? || option(error, "name", context)? == text("AbortError"))
}

impl Pipeline {
    fn stage_options(&self, context: &mut Context) -> JsResult<JsValue> {
        let controller = match self.controller.get() {
            Some(controller) => controller,
            None => url::global("AbortController", context)?.construct(&[], None, context)?,
        };
        let signal = get(&controller, "signal", context)?;
        self.controller.set(controller);
        Ok(Members::of_new_object(context).value("signal", signal).object.into())
    }

    fn note(&self, error: Option<JsValue>, is_last: bool, context: &mut Context) -> JsResult<()> {
        if error.is_some() && self.error.get().map_or(Ok(true), |known| is_consequence(&known, context))? {
            self.error.set(error);
        }
        if !self.error.is_set() && !is_last {
            return Ok(());
        }
        let streams = std::mem::take(&mut *self.streams.borrow_mut());
        for (stream, _) in streams.iter().filter(|(_, done)| !done.get()) {
            abandon(stream, Some(self.error.get().unwrap_or_else(|| destroyed_error("pipe", context))), context)?;
        }
        if let Some(controller) = self.controller.take() {
            call(&controller, "abort", &[], context)?;
        }
        if is_last && let Some(callback) = self.callback.take() {
            let outcome = [self.error.get().unwrap_or_default(), self.value.get().unwrap_or_default()];
            queue_call(&callback, &JsValue::undefined(), &outcome, context);
        }
        Ok(())
    }
}
