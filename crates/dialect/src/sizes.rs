//! Huge strings and huge or endless arrays, on which Boa would run out of memory or stack, and abort.

use std::cell::RefCell;

use boa_engine::string::JsStrVariant;
use boa_engine::{Context, JsError, JsResult, JsStr, JsString, JsValue, js_error, js_string};

use crate::builtin::{Call, own_value, wrap_at};

/// V8's limit on 64-bit machines.
const MAX_STRING_LENGTH: f64 = ((1 << 29) - 24) as f64;
/// Beyond these, the memory of a browser's worker may not last.
const MAX_MODELLED_STRING: f64 = (1 << 28) as f64;
const MAX_MODELLED_ARRAY: f64 = (1 << 25) as f64;

/// Arrays nested deeper would overflow the native stack.
const MAX_NESTING: usize = 400;

/// The arrays whose `join` is running.
struct Joining(RefCell<Vec<JsValue>>);

pub(crate) fn install(context: &mut Context) {
    context.insert_data(Joining(RefCell::default()));
    wrap_at("String.prototype.repeat", repeat, context);
    for path in ["String.prototype.padStart", "String.prototype.padEnd"] {
        wrap_at(path, pad, context);
    }
    wrap_at("Array.prototype.join", join, context);
    wrap_at("Array.prototype.flat", flat, context);
    wrap_at("Array.prototype.fill", fill, context);
    wrap_at("Array.from", from, context);
}

fn check_string(length: f64, context: &mut Context) -> JsResult<()> {
    if length > MAX_STRING_LENGTH {
        Err(js_error!(RangeError: "Invalid string length"))
    } else if length > MAX_MODELLED_STRING {
        Err(crate::not_modelled(&format!("a string of {length} characters"), context))
    } else {
        Ok(())
    }
}

fn check_array(length: f64, context: &mut Context) -> JsResult<()> {
    // A greater length is a RangeError, which Boa throws itself.
    if length > MAX_MODELLED_ARRAY && length <= f64::from(u32::MAX) {
        return Err(crate::not_modelled(&format!("an array of {length} elements"), context));
    }
    Ok(())
}

fn length_of(list: &JsValue) -> f64 {
    list.as_object().and_then(|list| own_value(&list, "length")?.as_number()).unwrap_or_default()
}

/// Boa's own spends some twenty bytes on each repetition.
fn repeat(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let count = call.arg(0).as_number().filter(|count| count.is_finite() && *count >= 0.0);
    let (Some(text), Some(count)) = (call.this.as_string(), count) else { return call.proceed(call.args, context) };
    check_string(text.len() as f64 * count.trunc(), context)?;
    Ok(match text.as_str().variant() {
        JsStrVariant::Latin1(units) => JsString::from(JsStr::latin1(&units.repeat(count as usize))),
        JsStrVariant::Utf16(units) => JsString::from(&units.repeat(count as usize)[..]),
    }
    .into())
}

fn pad(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    if !call.arg(1).as_string().is_some_and(|filler| filler.is_empty()) {
        check_string(call.arg(0).as_number().unwrap_or_default(), context)?;
    }
    call.proceed(call.args, context)
}

fn join(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let separator = call.arg(0).as_string().map_or(1, |separator| separator.len());
    check_string((length_of(call.this) - 1.0) * separator as f64, context)?;
    check_array(length_of(call.this), context)?;
    match &mut *joining(context).borrow_mut() {
        open if open.contains(call.this) => return Ok(js_string!().into()),
        open if open.len() >= MAX_NESTING => return Err(stack_overflow()),
        open => open.push(call.this.clone()),
    }
    let text = call.proceed(call.args, context);
    joining(context).borrow_mut().pop();
    text
}

fn joining(context: &Context) -> &RefCell<Vec<JsValue>> {
    &context.get_data::<Joining>().expect("the dialect is installed").0
}

fn flat(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    fn nests_deeper(value: &JsValue, levels: usize) -> bool {
        value.as_object().filter(|object| object.is_array()).is_some_and(|array| {
            let deeper = |item: &JsValue| nests_deeper(item, levels - 1);
            levels == 0
                || array.borrow().properties().index_property_values().any(|item| item.value().is_some_and(deeper))
        })
    }
    if call.arg(0).as_number().is_some_and(|depth| depth > MAX_NESTING as f64) && nests_deeper(call.this, MAX_NESTING) {
        return Err(stack_overflow());
    }
    call.proceed(call.args, context)
}

/// V8's catchable error for a full stack.
pub fn stack_overflow() -> JsError {
    js_error!(RangeError: "Maximum call stack size exceeded")
}

fn fill(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    if call.args.len() < 2 {
        check_array(length_of(call.this), context)?;
    }
    call.proceed(call.args, context)
}

fn from(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    check_array(length_of(&call.arg(0)), context)?;
    call.proceed(call.args, context)
}
