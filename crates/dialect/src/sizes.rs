//! Huge strings and huge or endless arrays, on which Boa would run out of memory or stack, and abort.

use std::cell::RefCell;

use boa_engine::string::JsStrVariant;
use boa_engine::{Context, JsObject, JsResult, JsStr, JsString, JsValue, js_error, js_string};

use crate::builtin::{Call, own_value, wrap_at};
use crate::depth::{descend, reaches_past, stack_overflow};
use crate::{Excess, host, refuse};

/// V8's limit on 64-bit machines.
const MAX_STRING_LENGTH: f64 = ((1 << 29) - 24) as f64;
/// Beyond these, the memory of a browser's worker may not last.
const MAX_MODELLED_STRING: u32 = 1 << 28;
const MAX_MODELLED_ARRAY: u32 = 1 << 25;
/// Copying this many takes about as long as writing one element.
const CHARACTERS_PER_ELEMENT: u64 = 64;

/// About where V8's stack ends.
const DEEPEST_JOIN: usize = 3_200;
const DEEPEST_FLAT: usize = 6_300;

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
    wrap_at("Array.prototype.keys", keys, context);
    wrap_at("Array.from", from, context);
}

fn check_string(length: f64, context: &mut Context) -> JsResult<()> {
    check_against_v8(length)?;
    if length > f64::from(MAX_MODELLED_STRING) {
        return Err(refuse(Excess::StringLength(MAX_MODELLED_STRING), context));
    }
    (host(context).work)(length as u64 / CHARACTERS_PER_ELEMENT, context)
}

pub(crate) fn check_against_v8(length: f64) -> JsResult<()> {
    if length > MAX_STRING_LENGTH { Err(js_error!(RangeError: "Invalid string length")) } else { Ok(()) }
}

/// Returns its length.
pub(crate) fn check_array(list: &JsValue, context: &mut Context) -> JsResult<u64> {
    // A greater length is a RangeError, which Boa throws itself.
    match u32::try_from(length_of(list) as u64).unwrap_or_default() {
        length if length > MAX_MODELLED_ARRAY => Err(refuse(Excess::ArrayLength(MAX_MODELLED_ARRAY), context)),
        length => Ok(length.into()),
    }
}

fn go_through(list: &JsValue, context: &mut Context) -> JsResult<()> {
    (host(context).work)(check_array(list, context)?, context)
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
    go_through(call.this, context)?;
    if joining(context).borrow().contains(call.this) {
        return Ok(js_string!().into());
    }
    let depth = joining(context).borrow().len();
    descend(&call.this.to_object(context)?, depth, DEEPEST_JOIN, context)?;
    joining(context).borrow_mut().push(call.this.clone());
    let text = call.proceed(call.args, context);
    joining(context).borrow_mut().pop();
    text
}

fn joining(context: &Context) -> &RefCell<Vec<JsValue>> {
    &context.get_data::<Joining>().expect("the dialect is installed").0
}

/// Boa recurses with no way to stop it, so an array that V8 would overflow on must not get there.
fn flat(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let inner_arrays = |array: &JsObject| {
        let items: Vec<_> = array.borrow().properties().index_property_values().collect();
        items.iter().filter_map(|item| item.value()?.as_object()).filter(JsObject::is_array).collect()
    };
    if call.arg(0).as_number().is_some_and(|depth| depth > DEEPEST_FLAT as f64)
        && call.this.as_object().is_some_and(|array| reaches_past(&array, DEEPEST_FLAT, inner_arrays))
    {
        return Err(stack_overflow());
    }
    call.proceed(call.args, context)
}

fn fill(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    if call.args.len() < 2 {
        go_through(call.this, context)?;
    }
    call.proceed(call.args, context)
}

fn from(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    go_through(&call.arg(0), context)?;
    call.proceed(call.args, context)
}

fn keys(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    check_array(call.this, context)?;
    call.proceed(call.args, context)
}
