//! `node:stream`. Which steps are ticks, and in what order, is what scripts can observe, so that follows Node exactly.

mod chunk;
mod classes;
mod files;
mod finished;
mod from;
mod iterator;
mod life;
mod pipe;
mod pipeline;
mod readable;
mod standard;
mod transform;
mod writable;

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

pub use chunk::{Chunk, bytes_of_chunk};
pub use classes::{base_class, duplex_class, readable_class};
pub use files::{create_read_stream, create_write_stream};
pub use finished::{Sides, Watch};
pub use life::{Flag, HIGH_WATER_MARK, Stream, destroy_on_abort};
pub use standard::standard_stream;
pub use writable::{already_finished, destroyed_error, joined_entries, write_after_end};

use super::errors::callback_argument;
use super::evented::{attempt, bound, call_back, failure, subclassable};
use crate::agent::once;
use crate::common::api::Members;

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    let (base, module) = (base_class(context)?, subclassable(base_class, context)?);
    Members::of(&base, context)
        .value("Stream", module.clone())
        .lazy("Readable", |context| subclassable(readable_class, context))
        .lazy("Writable", |context| subclassable(classes::writable_class, context))
        .lazy("Duplex", |context| subclassable(duplex_class, context))
        .lazy("Transform", |context| subclassable(transform::class, context))
        .lazy("PassThrough", |context| subclassable(transform::pass_through_class, context))
        .lazy("promises", promises_module)
        .method("getDefaultHighWaterMark", 1, |_, arguments, _| {
            Ok(life::default_high_water_mark(arguments.get_or_undefined(0).to_boolean()).into())
        })
        .method("finished", 3, |_, arguments, context| {
            let (options, callback) = match arguments {
                [_, callback] => (&JsValue::undefined(), callback),
                _ => (arguments.get_or_undefined(1), arguments.get_or_undefined(2)),
            };
            let callback = callback_argument("callback", callback, context)?;
            let watch = finished::watch_for_script(arguments.get_or_undefined(0), options, callback, context)?;
            Ok(bound(watch, context, |watch, _, context| watch.stop(context)).into())
        })
        .method("pipeline", 0, |_, arguments, context| {
            let (last, stages) = arguments
                .split_last()
                .map_or((JsValue::undefined(), arguments), |(last, stages)| (last.clone(), stages));
            let callback = callback_argument("streams[stream.length - 1]", &last, context)?;
            pipeline::run(stages, &JsValue::undefined(), callback, context)
        })
        .guarded_as("node:stream")?;
    Ok(module)
}

pub fn promises_module(context: &mut Context) -> JsResult<JsObject> {
    once("node:stream/promises", context, |context| {
        Members::of_new_object(context)
            .method("finished", 2, |_, arguments, context| {
                promised(context, |callback, context| {
                    let [stream, options] = [0, 1].map(|index| arguments.get_or_undefined(index));
                    finished::watch_for_script(stream, options, callback, context).map(drop)
                })
            })
            .method("pipeline", 0, |_, arguments, context| {
                promised(context, |callback, context| match arguments.split_last() {
                    Some((options, stages)) if pipeline::is_options(options, context)? => {
                        pipeline::run(stages, options, callback, context).map(drop)
                    }
                    _ => pipeline::run(arguments, &JsValue::undefined(), callback, context).map(drop),
                })
            })
            .guarded_as("node:stream/promises")
    })
}

/// A promise for what `start` hands its callback, or throws.
fn promised(context: &mut Context, start: impl FnOnce(JsObject, &mut Context) -> JsResult<()>) -> JsResult<JsValue> {
    let (promise, settle) = JsPromise::new_pending(context);
    let callback = bound(settle.clone(), context, |settle, outcome, context| match failure(outcome) {
        Some(error) => call_back(Some(&settle.reject), &[error], context),
        None => call_back(Some(&settle.resolve), outcome.get(1..).unwrap_or_default(), context),
    });
    if let Err(error) = attempt(start(callback, context), context)? {
        call_back(Some(&settle.reject), &[error], context)?;
    }
    Ok(promise.into())
}
