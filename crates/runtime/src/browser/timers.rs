//! A window's timers and animation frames.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use loopscope_source::excerpt;
use loopscope_trace::JobKind;

use super::callback_argument;
use crate::agent::Agent;
use crate::callback::Callback;
use crate::common::api::Members;
use crate::script::{evaluate_string, label_of};

pub fn define(window: Members) -> Members {
    window
        .method("setTimeout", 1, |_, arguments, context| set_timer(false, arguments, context))
        .method("setInterval", 1, |_, arguments, context| set_timer(true, arguments, context))
        .method("clearTimeout", 0, clear_timer)
        .method("clearInterval", 0, clear_timer)
}

pub fn define_frames(window: Members) -> Members {
    window.method("requestAnimationFrame", 1, request_animation_frame).method(
        "cancelAnimationFrame",
        1,
        cancel_animation_frame,
    )
}

fn set_timer(repeats: bool, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (label, callback) = match arguments.first().filter(|handler| !handler.is_callable()) {
        Some(handler) => {
            let code = handler.to_string(context)?;
            (excerpt(&code.to_std_string_lossy()), Callback::new(move |_, context| evaluate_string(&code, context)))
        }
        None => {
            let function = callback_argument(if repeats { "setInterval" } else { "setTimeout" }, arguments)?;
            let (label, extra) = (label_of(&function, context), arguments.get(2..).unwrap_or_default());
            (label, Callback::function(function, context.global_object().into(), extra))
        }
    };
    let delay = arguments.get_or_undefined(1).to_i32(context)?;
    Ok(Agent::of(context).window().set_timer(label, delay, repeats, callback).into())
}

fn clear_timer(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Agent::of(context).window().clear_timer(arguments.get_or_undefined(0).to_i32(context)?.max(0));
    Ok(JsValue::undefined())
}

fn request_animation_frame(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, function) = (Agent::of(context), callback_argument("requestAnimationFrame", arguments)?);
    let card = agent.card(JobKind::AnimationFrame, label_of(&function, context));
    let callback = Callback::new(move |time, context| function.call(&JsValue::undefined(), time, context));
    Ok(agent.window().request_animation_frame(card, callback).into())
}

fn cancel_animation_frame(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Agent::of(context).window().cancel_animation_frame(arguments.get_or_undefined(0).to_i32(context)?);
    Ok(JsValue::undefined())
}
