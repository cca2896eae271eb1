//! The errors that Node's own APIs throw.

use boa_engine::{Context, JsError, JsNativeError, JsObject, JsResult, JsValue, js_string};
use loopscope_inspect::{InspectOptions, inspect};

use crate::common::api::{Members, text};

const MAX_SHOWN_CHARACTERS: usize = 28;

pub fn coded(error: JsNativeError, code: &str, message: String, context: &mut Context) -> JsObject {
    let error = error.with_message(message).into_opaque(context);
    Members::of(&error, context).value("code", text(code)).object
}

pub fn throw(error: JsObject) -> JsError {
    JsError::from_opaque(error.into())
}

/// `expected` completes "must be", as in "of type function".
pub fn invalid_argument(name: &str, expected: &str, value: &JsValue, context: &mut Context) -> JsError {
    let noun = if name.contains('.') { "property" } else { "argument" };
    received(value, context).map_or_else(
        |error| error,
        |received| {
            let message = format!("The \"{name}\" {noun} must be {expected}. Received {received}");
            throw(coded(JsNativeError::typ(), "ERR_INVALID_ARG_TYPE", message, context))
        },
    )
}

pub fn callback_argument(name: &str, value: &JsValue, context: &mut Context) -> JsResult<JsObject> {
    value.as_callable().ok_or_else(|| invalid_argument(name, "of type function", value, context))
}

fn received(value: &JsValue, context: &mut Context) -> JsResult<String> {
    let name_of = |function: &JsObject, context: &mut Context| -> JsResult<String> {
        Ok(function.get(js_string!("name"), context)?.to_string(context)?.to_std_string_lossy())
    };
    if let Some(function) = value.as_callable() {
        return Ok(format!("function {}", name_of(&function, context)?));
    }
    if let Some(object) = value.as_object()
        && let Some(constructor) = object.get(js_string!("constructor"), context)?.as_object()
    {
        return Ok(format!("an instance of {}", name_of(&constructor, context)?));
    }
    let shown = match value.as_string().map(|text| text.to_std_string_lossy()) {
        Some(long) if long.chars().count() > MAX_SHOWN_CHARACTERS => {
            text(&format!("{}...", long.chars().take(MAX_SHOWN_CHARACTERS - 3).collect::<String>()))
        }
        _ => value.clone(),
    };
    let shown = inspect(&shown, &InspectOptions::default(), context)?;
    Ok(if value.is_null_or_undefined() || value.is_object() {
        shown
    } else {
        format!("type {} ({shown})", value.type_of())
    })
}
