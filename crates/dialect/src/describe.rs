//! How V8's messages quote a value. None of the user's code runs.

use boa_engine::builtins::error::Error;
use boa_engine::{Context, JsObject, JsValue, JsVariant};

use crate::builtin::{own_text, own_value};

/// `3`, `text`, `#<User>` or `[object Array]`.
pub(crate) fn plain(value: &JsValue, context: &mut Context) -> String {
    match value.variant() {
        JsVariant::Symbol(symbol) => symbol.descriptive_string().to_std_string_lossy(),
        JsVariant::Object(object) => plain_object(&object, context),
        _ => value.to_string(context).map(|text| text.to_std_string_lossy()).unwrap_or_default(),
    }
}

/// `number 3`, `string "text"` or `object`: V8's words for a value where it cannot quote the source.
pub(crate) fn typed(value: &JsValue, context: &mut Context) -> String {
    match value.variant() {
        JsVariant::String(text) => format!("string \"{}\"", text.to_std_string_lossy()),
        JsVariant::Null | JsVariant::Boolean(_) | JsVariant::Integer32(_) | JsVariant::Float64(_) => {
            format!("{} {}", value.type_of(), plain(value, context))
        }
        _ => value.type_of().to_owned(),
    }
}

fn plain_object(object: &JsObject, context: &mut Context) -> String {
    if object.is_callable() {
        let to_string = own_value(&context.intrinsics().constructors().function().prototype(), "toString");
        let native = to_string
            .and_then(|f| f.as_object())
            .filter(|f| f.is::<boa_engine::native_function::NativeFunctionObject>());
        if let Some(source) = native.and_then(|f| f.call(&object.clone().into(), &[], context).ok()) {
            return plain(&source, context);
        }
    }
    if object.is::<Error>() {
        let parts = ["name", "message"].map(|key| inherited(object, key).map(|part| plain(&part, context)));
        return parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
    }
    let usual = own_value(&context.intrinsics().constructors().object().prototype(), "toString");
    match constructor_name(object) {
        Some(name) if inherited(object, "toString") == usual => format!("#<{name}>"),
        Some(name) if matches!(name.as_str(), "Array" | "Date" | "RegExp" | "String") => format!("[object {name}]"),
        _ => "[object Object]".to_owned(),
    }
}

pub(crate) fn constructor_name(object: &JsObject) -> Option<String> {
    own_text(&inherited(object, "constructor")?.as_object()?, "name").filter(|name| !name.is_empty())
}

fn inherited(object: &JsObject, name: &str) -> Option<JsValue> {
    std::iter::successors(Some(object.clone()), JsObject::prototype).find_map(|holder| own_value(&holder, name))
}
