//! From callbacks to promises, and back.

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue, js_string};

use crate::agent::caught;
use crate::common::api::{Members, closure, function, registered_symbol, text};
use crate::common::values::{array, call_method, elements, own_symbol, string};
use crate::node::errors::{callback_argument, coded};
use crate::node::process;

const CUSTOM: &str = "nodejs.util.promisify.custom";
const RESULT_NAMES: &str = "customPromisifyArgs";

pub fn create(context: &mut Context) -> JsResult<JsObject> {
    let (promisify, custom) = (function("promisify", 1, promisify, context), registered_symbol(CUSTOM, context)?);
    Ok(Members::of(&promisify, context).value("custom", custom).object)
}

/// What `promisify` gives for `original`.
pub fn set_promise_form(original: &JsObject, form: JsObject, context: &mut Context) -> JsResult<()> {
    let key = registered_symbol(CUSTOM, context)?;
    Members::of(original, context).keyed(key, form, false);
    Ok(())
}

/// Makes `promisify` gather all the results of `original` in an object.
pub fn name_results(original: &JsObject, names: &[&str], context: &mut Context) -> JsResult<()> {
    let (key, names) = (own_symbol(RESULT_NAMES, context)?, array(names.iter().map(|name| text(name)), context));
    Members::of(original, context).keyed(key, names, false);
    Ok(())
}

fn name_and_length(function: &JsObject, context: &mut Context) -> JsResult<(String, usize)> {
    let name = string(&function.get(js_string!("name"), context)?, context)?;
    Ok((name, function.get(js_string!("length"), context)?.to_length(context)? as usize))
}

fn promisify(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let original = callback_argument("original", arguments.get_or_undefined(0), context)?;
    let custom = original.get(registered_symbol(CUSTOM, context)?, context)?;
    let promised = if custom.to_boolean() {
        callback_argument("util.promisify.custom", &custom, context)?
    } else {
        let (name, length) = name_and_length(&original, context)?;
        closure(&name, length, original, context, call_with_promise)
    };
    set_promise_form(&promised, promised.clone(), context).map(|()| promised.into())
}

fn call_with_promise(this: &JsValue, all: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let (promise, settle) = JsPromise::new_pending(context);
    let names = elements(&original.get(own_symbol(RESULT_NAMES, context)?, context)?, context)?;
    let callback = closure("", 1, (settle.clone(), names), context, |_, results, (settle, names), context| {
        if results.get_or_undefined(0).to_boolean() {
            return settle.reject.call(&JsValue::undefined(), results, context);
        }
        let mut value = results.get_or_undefined(1).clone();
        if let Some(names) = names.as_ref().filter(|_| results.len() > 2) {
            let gathered = JsObject::with_object_proto(context.intrinsics());
            for (name, result) in names.iter().zip(&results[1..]) {
                gathered.set(name.to_property_key(context)?, result.clone(), true, context)?;
            }
            value = gathered.into();
        }
        settle.resolve.call(&JsValue::undefined(), &[value], context)
    });
    if let Err(error) = original.call(this, &[all, &[callback.into()]].concat(), context) {
        settle.reject.call(&JsValue::undefined(), &[caught(error, context)?], context)?;
    }
    Ok(promise.into())
}

pub fn callbackify(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let original = callback_argument("original", arguments.get_or_undefined(0), context)?;
    let (name, length) = name_and_length(&original, context)?;
    Ok(closure(&format!("{name}Callbackified"), length + 1, original, context, call_with_callback).into())
}

/// The callback runs as a tick, so that what it throws is not taken for a rejection.
fn call_with_callback(
    this: &JsValue,
    all: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let target =
        (callback_argument("last argument", all.last().unwrap_or(&JsValue::undefined()), context)?, this.clone());
    let on_fulfilled = closure("", 1, target.clone(), context, |_, all, (callback, this), context| {
        process::queue_call(callback, this, &[JsValue::null(), all.get_or_undefined(0).clone()], context);
        Ok(JsValue::undefined())
    });
    let on_rejected = closure("", 1, target, context, |_, all, (callback, this), context| {
        let mut reason = all.get_or_undefined(0).clone();
        if !reason.to_boolean() {
            let message = "Promise was rejected with falsy value".to_owned();
            let error = coded(JsNativeError::error(), "ERR_FALSY_VALUE_REJECTION", message, context);
            reason = Members::of(&error, context).value("reason", reason).object.into();
        }
        process::queue_call(callback, this, &[reason], context);
        Ok(JsValue::undefined())
    });
    let promise = original.call(this, &all[..all.len() - 1], context)?.to_object(context)?;
    call_method(&promise, "then", &[on_fulfilled.into(), on_rejected.into()], context).map(|_| JsValue::undefined())
}
