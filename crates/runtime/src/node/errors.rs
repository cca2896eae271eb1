//! The errors that Node's own APIs throw.

use std::ops::RangeInclusive;

use boa_engine::{Context, JsError, JsNativeError, JsObject, JsResult, JsValue, js_string};
use loopscope_inspect::{InspectOptions, inspect};

use crate::common::api::{Members, bare_function, option, text};
use crate::common::values::string;

pub const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;
const MAX_SHOWN_CHARACTERS: usize = 28;

/// Made by its constructor, since only that gives it the stack of the running code before it is thrown.
pub fn traced(kind: JsNativeError, message: String, context: &mut Context) -> JsObject {
    let all = context.intrinsics().constructors();
    let class = match () {
        () if kind.is_type() => all.type_error(),
        () if kind.is_range() => all.range_error(),
        () => all.error(),
    };
    let made = class.constructor().construct(&[text(&message)], None, context);
    made.unwrap_or_else(|_| kind.with_message(message).into_opaque(context))
}

/// An error that only has a `code`, as those from Node's C++ side do.
pub fn with_code(error: JsNativeError, code: &str, message: String, context: &mut Context) -> JsObject {
    let error = traced(error, message, context);
    Members::of(&error, context).value("code", text(code)).object
}

/// An error that also shows its code when it is turned into text.
pub fn coded(error: JsNativeError, code: &str, message: String, context: &mut Context) -> JsObject {
    let error = with_code(error, code, message, context);
    show_code(&error, context);
    error
}

pub fn show_code(error: &JsObject, context: &mut Context) {
    fn heading(error: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
        let [name, code, message] =
            ["name", "code", "message"].map(|key| option(error, key, context).and_then(|part| string(&part, context)));
        Ok(text(&format!("{} [{}]: {}", name?, code?, message?)))
    }
    let to_string = bare_function("toString", 0, heading, context);
    Members::of(error, context).hidden("toString", to_string);
    let plain = loopscope_dialect::stack_of(error, context).ok().flatten().and_then(|stack| stack.as_string());
    let code = error.get(js_string!("code"), context).ok().and_then(|code| code.as_string());
    if let (Some(plain), Some(code)) = (plain, code) {
        let stack = plain.to_std_string_lossy().replacen(": ", &format!(" [{}]: ", code.display_lossy()), 1);
        Members::of(error, context).hidden("stack", text(&stack));
    }
}

pub fn fail(error: JsNativeError, code: &str, message: impl Into<String>, context: &mut Context) -> JsError {
    throw(coded(error, code, message.into(), context))
}

pub fn shown(value: &JsValue, context: &mut Context) -> JsResult<String> {
    inspect(value, &InspectOptions::default(), context)
}

/// `range` completes "must be", as in ">= 0".
pub fn out_of_range(name: &str, range: &str, value: &JsValue, context: &mut Context) -> JsError {
    let message = |value| format!("The value of \"{name}\" is out of range. It must be {range}. Received {value}");
    shown(value, context)
        .map_or_else(|error| error, |value| fail(JsNativeError::range(), "ERR_OUT_OF_RANGE", message(value), context))
}

/// `reason` follows the name, as in "is invalid".
pub fn invalid_value(name: &str, reason: &str, value: &JsValue, context: &mut Context) -> JsError {
    let message = |value| format!("The {} '{name}' {reason}. Received {value}", noun(name));
    shown(value, context).map_or_else(
        |error| error,
        |value| fail(JsNativeError::typ(), "ERR_INVALID_ARG_VALUE", message(value), context),
    )
}

fn noun(name: &str) -> &'static str {
    if name.contains('.') { "property" } else { "argument" }
}

pub fn string_argument(name: &str, value: &JsValue, context: &mut Context) -> JsResult<String> {
    let string = value.as_string().ok_or_else(|| invalid_argument(name, "of type string", value, context))?;
    Ok(string.to_std_string_lossy())
}

pub fn number_argument(name: &str, value: &JsValue, context: &mut Context) -> JsResult<f64> {
    value.as_number().ok_or_else(|| invalid_argument(name, "of type number", value, context))
}

pub fn boolean_argument(name: &str, value: &JsValue, context: &mut Context) -> JsResult<bool> {
    value.as_boolean().ok_or_else(|| invalid_argument(name, "of type boolean", value, context))
}

pub fn integer_argument(
    name: &str,
    value: &JsValue,
    range: RangeInclusive<i64>,
    context: &mut Context,
) -> JsResult<i64> {
    let number = number_argument(name, value, context)?;
    if number.fract() != 0.0 {
        return Err(out_of_range(name, "an integer", value, context));
    }
    if !range.contains(&(number as i64)) {
        return Err(out_of_range(name, &format!(">= {} && <= {}", range.start(), range.end()), value, context));
    }
    Ok(number as i64)
}

/// An options argument is an object, or is left out.
pub fn check_options(options: &JsValue, context: &mut Context) -> JsResult<()> {
    let fits = options.is_undefined() || options.as_object().is_some_and(|it| !it.is_callable() && !it.is_array());
    if fits { Ok(()) } else { Err(invalid_argument("options", "of type object", options, context)) }
}

pub fn throw(error: JsObject) -> JsError {
    JsError::from_opaque(error.into())
}

/// `expected` completes "must be", as in "of type function".
pub fn invalid_argument(name: &str, expected: &str, value: &JsValue, context: &mut Context) -> JsError {
    let subject = if name.ends_with(" argument") { name.to_owned() } else { format!("\"{name}\" {}", noun(name)) };
    received(value, context).map_or_else(
        |error| error,
        |received| {
            let message = format!("The {subject} must be {expected}. Received {received}");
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
    let short = match value.as_string().map(|text| text.to_std_string_lossy()) {
        Some(long) if long.chars().count() > MAX_SHOWN_CHARACTERS => {
            text(&format!("{}...", long.chars().take(MAX_SHOWN_CHARACTERS - 3).collect::<String>()))
        }
        _ => value.clone(),
    };
    let shown = shown(&short, context)?;
    Ok(if value.is_null_or_undefined() || value.is_object() {
        shown
    } else {
        format!("type {} ({shown})", value.type_of())
    })
}
