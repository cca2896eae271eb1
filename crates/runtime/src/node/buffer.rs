//! `Buffer`: a `Uint8Array` that reads as text.

use boa_engine::object::builtins::JsUint8Array;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

use crate::agent::once;
use crate::common::api::{self, Class, Members, custom_inspect, function, prototype_of, text, type_error};
use crate::common::unmodelled::not_modelled;

const SHOWN_BYTES: usize = 50;

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("Buffer", context, |context| {
        let parent = context.intrinsics().constructors().typed_uint8_array().constructor();
        let Class { constructor, prototype } =
            api::class("Buffer", 3, |_, _, context| Err(not_modelled("new Buffer", context)), Some(&parent), context)?;
        let (key, inspect) = (custom_inspect(context)?, function("inspect", 2, inspect, context));
        Members::of(&prototype, context)
            .method("toString", 3, to_string)
            .keyed(key, inspect, false)
            .guarded_as("Buffer.prototype")?;
        Members::of(&constructor, context)
            .method("from", 3, |_, _, context| Err(not_modelled("Buffer.from", context)))
            .guarded_as("Buffer")
    })
}

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    Members::of_new_object(context).lazy("Buffer", class).guarded_as("node:buffer")
}

pub fn from_bytes(bytes: &[u8], context: &mut Context) -> JsResult<JsValue> {
    let array = JsUint8Array::from_iter(bytes.iter().copied(), context)?;
    array.set_prototype(Some(prototype_of(&class(context)?, context)?));
    Ok(array.into())
}

fn bytes_of(value: &JsValue, context: &mut Context) -> Option<Vec<u8>> {
    Some(JsUint8Array::from_object(value.as_object()?).ok()?.iter(context).collect())
}

/// A string as it is, or bytes as UTF-8.
pub fn text_of(value: &JsValue, context: &mut Context) -> JsResult<Option<String>> {
    let from_bytes = || Some(String::from_utf8_lossy(&bytes_of(value, context)?).into_owned());
    Ok(value.as_string().map(|text| text.to_std_string_lossy()).or_else(from_bytes))
}

pub fn decode(bytes: &[u8], encoding: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    match encoding.to_string(context)?.to_std_string_lossy().to_lowercase().as_str() {
        "undefined" | "utf8" | "utf-8" => Ok(text(&String::from_utf8_lossy(bytes))),
        other => Err(not_modelled(&format!("the encoding {other}"), context)),
    }
}

fn this_bytes(this: &JsValue, context: &mut Context) -> JsResult<Vec<u8>> {
    bytes_of(this, context).ok_or_else(|| type_error("Illegal invocation"))
}

fn to_string(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes = this_bytes(this, context)?;
    let mut bound = |index: usize, otherwise: usize| match arguments.get(index).filter(|bound| !bound.is_undefined()) {
        Some(bound) => bound.to_length(context).map(|bound| bound.min(bytes.len() as u64) as usize),
        None => Ok(otherwise),
    };
    let range = bound(1, 0)?..bound(2, bytes.len())?;
    decode(bytes.get(range).unwrap_or_default(), arguments.get_or_undefined(0), context)
}

fn inspect(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes = this_bytes(this, context)?;
    let shown: Vec<_> = bytes.iter().take(SHOWN_BYTES).map(|byte| format!("{byte:02x}")).collect();
    let rest = match bytes.len().saturating_sub(SHOWN_BYTES) {
        0 => String::new(),
        1 => " ... 1 more byte".to_owned(),
        more => format!(" ... {more} more bytes"),
    };
    Ok(text(&format!("<Buffer {}{rest}>", shown.join(" "))))
}
