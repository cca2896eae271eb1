//! Reads objects straight from their storage, looking through proxies so that no trap runs.

use std::iter;

use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsError, JsObject, JsResult, JsString, JsValue};

use crate::proxy::unwrapped;

/// A proxy can close a prototype chain into a ring, so walks need an end.
const LONGEST_CHAIN: usize = 1000;

pub fn key(name: &str) -> PropertyKey {
    JsString::from(name).into()
}

pub fn prototype(object: &JsObject) -> Option<JsObject> {
    object.prototype().map(|prototype| unwrapped(&prototype))
}

/// The object, then its prototypes.
pub fn chain(object: &JsObject) -> impl Iterator<Item = JsObject> + use<> {
    iter::successors(Some(unwrapped(object)), prototype).take(LONGEST_CHAIN)
}

pub fn inherits(object: &JsObject, ancestor: &JsObject) -> bool {
    chain(object).skip(1).any(|link| link == *ancestor)
}

pub fn own(object: &JsObject, key: &PropertyKey) -> Option<PropertyDescriptor> {
    object.borrow().properties().get(key)
}

pub fn own_value(object: &JsObject, key: &PropertyKey) -> Option<JsValue> {
    own(object, key)?.value().cloned()
}

pub fn is_enumerable(object: &JsObject, key: &PropertyKey) -> bool {
    own(object, key).is_some_and(|property| property.enumerable() == Some(true))
}

pub fn find(object: &JsObject, key: &PropertyKey) -> Option<PropertyDescriptor> {
    chain(object).find_map(|link| own(&link, key))
}

/// Reads a property, running its getter if it has one.
pub fn get(object: &JsObject, key: &PropertyKey, context: &mut Context) -> JsResult<JsValue> {
    let Some(property) = find(object, key) else { return Ok(JsValue::undefined()) };
    match property.get().and_then(JsValue::as_callable) {
        Some(getter) => getter.call(&object.clone().into(), &[], context),
        None => Ok(property.value().cloned().unwrap_or_default()),
    }
}

/// Own keys other than indices: strings, then symbols.
pub fn named_keys(object: &JsObject) -> Vec<PropertyKey> {
    object.borrow().shape().keys()
}

/// The lowest `limit` stored indices from `start` on, in order.
pub fn indices(object: &JsObject, start: u32, limit: usize) -> Vec<u32> {
    let mut indices: Vec<u32> =
        object.borrow().properties().index_property_keys().filter(|&index| index >= start).collect();
    if limit < indices.len() {
        indices.select_nth_unstable(limit);
        indices.truncate(limit);
    }
    indices.sort_unstable();
    indices
}

pub fn all_keys(object: &JsObject) -> Vec<PropertyKey> {
    indices(object, 0, usize::MAX).into_iter().map(PropertyKey::from).chain(named_keys(object)).collect()
}

pub fn array_length(array: &JsObject) -> u32 {
    own_value(array, &key("length")).and_then(|length| length.as_number()).unwrap_or_default() as u32
}

/// A `try` block: the inner result is what JavaScript could catch, the outer what must end the run.
pub fn catch<T>(result: JsResult<T>) -> JsResult<Result<T, JsError>> {
    match result {
        Err(error) if error.as_engine().is_some() => Err(error),
        caught => Ok(caught),
    }
}

/// `String(value)`.
pub fn to_text(value: &JsValue, context: &mut Context) -> JsResult<String> {
    let text = match value.as_symbol() {
        Some(symbol) => symbol.descriptive_string(),
        None => value.to_string(context)?,
    };
    Ok(text.to_std_string_lossy())
}

pub fn as_text(value: &JsValue) -> Option<String> {
    value.as_string().map(|text| text.to_std_string_lossy())
}

/// Swaps a built-in's value, keeping its place and attributes.
pub fn replace(owner: &JsObject, key: PropertyKey, value: &JsObject, context: &mut Context) -> JsResult<()> {
    owner.define_property_or_throw(key, PropertyDescriptor::builder().value(value.clone()), context).map(drop)
}
