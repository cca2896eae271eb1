//! The `signal` option of Node's APIs.

use boa_engine::{Context, JsNativeError, JsObject, JsResult, JsValue, js_string};

use super::errors::{invalid_argument, throw, with_code};
use crate::common::api::{Members, option, text};
use crate::common::values::call_method;

/// Like Node, takes any object that has `aborted` for a signal.
pub fn argument(name: &str, signal: &JsValue, context: &mut Context) -> JsResult<Option<JsObject>> {
    match signal.as_object() {
        Some(signal) if signal.has_property(js_string!("aborted"), context)? => Ok(Some(signal)),
        None if signal.is_undefined() => Ok(None),
        _ => Err(invalid_argument(name, "an instance of AbortSignal", signal, context)),
    }
}

pub fn in_options(options: &JsValue, context: &mut Context) -> JsResult<Option<JsObject>> {
    argument("options.signal", &option(options, "signal", context)?, context)
}

pub fn is_aborted(signal: &JsObject, context: &mut Context) -> JsResult<bool> {
    Ok(signal.get(js_string!("aborted"), context)?.to_boolean())
}

pub fn throw_if_aborted(signal: Option<&JsObject>, context: &mut Context) -> JsResult<()> {
    match signal {
        Some(signal) if is_aborted(signal, context)? => Err(throw(abort_error(signal, context)?)),
        _ => Ok(()),
    }
}

/// Node's own error, whose `cause` is the signal's reason.
pub fn abort_error(signal: &JsObject, context: &mut Context) -> JsResult<JsObject> {
    let reason = signal.get(js_string!("reason"), context)?;
    Ok(Members::of(&plain_abort_error(context), context).hidden("cause", reason).object)
}

pub fn plain_abort_error(context: &mut Context) -> JsObject {
    let error = with_code(JsNativeError::error(), "ABORT_ERR", "The operation was aborted".into(), context);
    Members::of(&error, context).value("name", text("AbortError")).object
}

pub fn listen(signal: &JsObject, listener: &JsObject, context: &mut Context) -> JsResult<()> {
    let once = Members::of_new_object(context).value("once", true).object;
    call_method(signal, "addEventListener", &[text("abort"), listener.clone().into(), once.into()], context).map(drop)
}

pub fn stop_listening(signal: &JsObject, listener: &JsObject, context: &mut Context) -> JsResult<()> {
    call_method(signal, "removeEventListener", &[text("abort"), listener.clone().into()], context).map(drop)
}
