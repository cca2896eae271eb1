//! Why a write or a `delete` failed. Boa has one message for every cause.

use boa_engine::builtins::proxy::Proxy;
use boa_engine::{Context, JsString, JsValue};

use crate::checks::{Lookup, look_up};
use crate::describe;

/// `None` if nothing keeps `target` from taking the key, so that it cannot be the object that failed.
pub(super) fn failed_write(target: &JsValue, key: &str, context: &mut Context) -> Option<String> {
    let shown = describe::plain(target, context);
    let kind = target.type_of();
    let Some(object) = target.as_object() else {
        let length = target.as_string().map(|text| text.len());
        return Some(
            if length.is_some_and(|length| key == "length" || key.parse().is_ok_and(|index: usize| index < length)) {
                format!("Cannot assign to read only property '{key}' of string '{shown}'")
            } else {
                format!("Cannot create property '{key}' on {kind} '{shown}'")
            },
        );
    };
    match look_up(&object, &JsString::from(key).into()) {
        Lookup::Proxied => Some(format!("'set' on proxy: trap returned falsish for property '{key}'")),
        Lookup::Found(property) if property.is_accessor_descriptor() => property
            .set()
            .is_none_or(JsValue::is_undefined)
            .then(|| format!("Cannot set property {key} of {shown} which has only a getter")),
        Lookup::Found(property) if property.writable() == Some(false) => {
            Some(format!("Cannot assign to read only property '{key}' of {kind} '{shown}'"))
        }
        _ => (!object.is_extensible(context).ok()?)
            .then(|| format!("Cannot add property {key}, object is not extensible")),
    }
}

pub(super) fn failed_delete(target: &JsValue, key: &str, context: &mut Context) -> String {
    if target.as_object().is_some_and(|object| object.is::<Proxy>()) {
        return format!("'deleteProperty' on proxy: trap returned falsish for property '{key}'");
    }
    format!("Cannot delete property '{key}' of {}", describe::plain(target, context))
}
