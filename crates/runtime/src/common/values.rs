//! Small ways of reading and making a script's values.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::object::builtins::{JsArray, JsPromise};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue};

use crate::agent::once;
use crate::common::api::{Members, text, type_error};

pub fn string(value: &JsValue, context: &mut Context) -> JsResult<String> {
    Ok(value.to_string(context)?.to_std_string_lossy())
}

pub fn string_at(arguments: &[JsValue], index: usize, context: &mut Context) -> JsResult<String> {
    string(arguments.get_or_undefined(index), context)
}

pub fn text_or_null(value: Option<impl AsRef<str>>) -> JsValue {
    value.map_or(JsValue::null(), |value| text(value.as_ref()))
}

pub fn parse_json(source: &str, context: &mut Context) -> JsResult<JsValue> {
    call_method(&context.intrinsics().objects().json(), "parse", &[text(source)], context)
}

pub fn call_method(object: &JsObject, name: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let method = object.get(JsString::from(name), context)?.as_callable();
    method.ok_or_else(|| type_error(format!("{name} is not a function")))?.call(
        &object.clone().into(),
        arguments,
        context,
    )
}

pub fn has_method(object: &JsObject, name: &str, context: &mut Context) -> JsResult<bool> {
    Ok(object.get(JsString::from(name), context)?.is_callable())
}

pub fn array<T: Into<JsValue>>(items: impl IntoIterator<Item = T>, context: &mut Context) -> JsValue {
    JsArray::from_iter(items.into_iter().map(Into::into), context).into()
}

/// The elements of an array, or `None` for anything else.
pub fn elements(value: &JsValue, context: &mut Context) -> JsResult<Option<Vec<JsValue>>> {
    let Some(list) = value.as_object().and_then(|object| JsArray::from_object(object).ok()) else { return Ok(None) };
    (0..list.length(context)?).map(|index| list.get(index, context)).collect::<JsResult<_>>().map(Some)
}

pub fn instance_of(prototype: Option<JsObject>) -> JsObject {
    JsObject::from_proto_and_data(prototype, OrdinaryObject)
}

pub fn is_error(value: &JsValue, context: &mut Context) -> JsResult<bool> {
    value.instance_of(&context.intrinsics().constructors().error().constructor().into(), context)
}

/// One of the symbols that Node keeps to itself: the same one for the whole run.
pub fn own_symbol(name: &str, context: &mut Context) -> JsResult<JsSymbol> {
    let (made, key) = (once("symbols", context, |_| Ok(JsObject::with_null_proto()))?, JsString::from(name));
    if let Some(symbol) = made.get(key.clone(), context)?.as_symbol() {
        return Ok(symbol);
    }
    let symbol = JsSymbol::new(Some(key)).ok_or_else(|| type_error("Too many symbols"))?;
    Members::of(&made, context).value(name, symbol.clone());
    Ok(symbol)
}

/// How an async function reports a mistake in its arguments.
pub fn rejecting(result: JsResult<JsValue>, context: &mut Context) -> JsResult<JsValue> {
    result.or_else(|error| JsPromise::reject(error, context).map(Into::into))
}
