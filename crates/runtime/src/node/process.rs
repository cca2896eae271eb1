//! The `process` object.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use loopscope_trace::{ExitReason, JobKind, Level};

use super::errors::{callback_argument, invalid_argument};
use super::{emitter, lifecycle, modules};
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, Native, prototype_of, text};
use crate::common::console;
use crate::script::label_of;

pub fn object(context: &mut Context) -> JsResult<JsObject> {
    once("process", context, |context| {
        let (env, emitter) = (JsObject::with_object_proto(context.intrinsics()), emitter::class(context)?);
        let process = JsObject::with_null_proto();
        process.set_prototype(Some(prototype_of(&emitter, context)?));
        Members::of(&process, context)
            .method("nextTick", 1, next_tick)
            .method("exit", 1, exit)
            .method("cwd", 0, |_, _, _| Ok(text(modules::DIRECTORY)))
            .lazy("stdout", |context| {
                stream("process.stdout", |_, all, context| write(Level::Log, all, context), context)
            })
            .lazy("stderr", |context| {
                stream("process.stderr", |_, all, context| write(Level::Error, all, context), context)
            })
            .value("exitCode", JsValue::undefined())
            .value("platform", text("linux"))
            .value("env", env)
            .to_string_tag("process")
            .guarded_as("node:process")
    })
}

fn next_tick(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let function = callback_argument("callback", arguments.get_or_undefined(0), context)?;
    queue_tick(function, &arguments[1..], context);
    Ok(JsValue::undefined())
}

fn queue_tick(function: JsObject, arguments: &[JsValue], context: &mut Context) {
    if !lifecycle::is_exiting(context) {
        let agent = Agent::of(context);
        let card = agent.card(JobKind::NextTick, label_of(&function, context));
        agent.node().ticks.add(&agent.world, card, Callback::function(function, JsValue::undefined(), arguments));
    }
}

fn exit(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if let Some(code) = arguments.first().filter(|code| !code.is_undefined()) {
        lifecycle::set_exit_code(code.clone(), context)?;
    }
    Err(lifecycle::exit_now(ExitReason::ExitCalled, context)?)
}

fn stream(owner: &'static str, write: Native, context: &mut Context) -> JsResult<JsObject> {
    Members::of_new_object(context).method("write", 3, write).guarded_as(owner)
}

/// Output goes out at once, and the callback follows as a tick.
fn write(level: Level, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let chunk = arguments.get_or_undefined(0);
    let expected = "of type string or an instance of Buffer, TypedArray, or DataView";
    let written =
        super::buffer::text_of(chunk, context)?.ok_or_else(|| invalid_argument("chunk", expected, chunk, context))?;
    console::write(level, &written, context)?;
    if let Some(callback) = arguments.iter().skip(1).find_map(JsValue::as_callable) {
        queue_tick(callback, &[JsValue::null()], context);
    }
    Ok(true.into())
}
