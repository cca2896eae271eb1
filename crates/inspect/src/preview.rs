//! A value in a few characters, for a card on the call stack.

use boa_engine::builtins::proxy::Proxy;
use boa_engine::{JsObject, JsString, JsValue, JsVariant};

use crate::kind::Kind;
use crate::primitive::primitive;
use crate::reflect::{array_length, find, key, own_value};
use crate::text::escape;
use crate::{InspectOptions, cursor};

const MOST_CHARACTERS: usize = 20;
const MOST_ELEMENTS: u32 = 3;

/// One short line. It takes no context, so it cannot run user code, and its cost does not grow with the value.
pub fn preview(value: &JsValue) -> String {
    match value.as_object() {
        Some(array) if array.is_array() => elements(&array),
        _ => atom(value),
    }
}

fn elements(array: &JsObject) -> String {
    let length = array_length(array);
    let element = |index: u32| own_value(array, &index.into()).map(|element| atom(&element));
    let shown: Option<Vec<String>> = (0..length.min(MOST_ELEMENTS)).map(element).collect();
    match shown.map(|shown| shown.join(", ")).filter(|shown| shown.chars().count() <= MOST_CHARACTERS) {
        Some(shown) if length > MOST_ELEMENTS => format!("[{shown}, …]"),
        Some(shown) => format!("[{shown}]"),
        None => format!("Array({length})"),
    }
}

/// The value with nothing inside it shown.
pub fn atom(value: &JsValue) -> String {
    match value.variant() {
        JsVariant::Object(object) => object_atom(&object),
        JsVariant::String(text) => format!("'{}'", clipped(&text, '\'', MOST_CHARACTERS)),
        JsVariant::Symbol(symbol) => format!("Symbol({})", bare(&symbol.description().unwrap_or_default())),
        JsVariant::BigInt(integer) if integer.to_f64().abs() >= 1e20 => "BigInt".to_owned(),
        _ => primitive(value, &InspectOptions::default(), 0),
    }
}

fn object_atom(object: &JsObject) -> String {
    if object.is::<Proxy>() {
        return "Proxy".to_owned();
    }
    let kind = Kind::of(object);
    let class = || class_name(object, kind);
    match kind {
        Kind::Function => stored_text(object, "name").map_or("ƒ".to_owned(), |name| format!("ƒ {name}")),
        Kind::Array => format!("Array({})", array_length(object)),
        Kind::Map | Kind::Set => format!("{}({})", class(), cursor::size(object)),
        Kind::Iterator => "Iterator".to_owned(),
        Kind::Error => stored_text(object, "message").map_or_else(class, |message| format!("{}: {message}", class())),
        Kind::Object => match class() {
            class if class == "Object" => "{…}".to_owned(),
            class => format!("{class} {{…}}"),
        },
        _ => class(),
    }
}

pub fn class_name(object: &JsObject, kind: Kind) -> String {
    let constructor = stored(object, "constructor").and_then(|constructor| constructor.as_object());
    constructor.and_then(|constructor| stored_text(&constructor, "name")).unwrap_or_else(|| kind.name().to_owned())
}

fn stored(object: &JsObject, name: &str) -> Option<JsValue> {
    find(object, &key(name))?.value().cloned()
}

fn stored_text(object: &JsObject, name: &str) -> Option<String> {
    stored(object, name)?.as_string().filter(|text| !text.is_empty()).map(|text| bare(&text))
}

/// For text outside quotes, where there is no quotation mark to escape.
fn bare(text: &JsString) -> String {
    clipped(text, '\\', MOST_CHARACTERS)
}

pub fn clipped(text: &JsString, mark: char, most: usize) -> String {
    let mut units: Vec<u16> = text.iter().take(most).collect();
    if units.len() == text.len() {
        return escape(&units, mark);
    }
    // Never cut between the halves of a surrogate pair.
    units.pop_if(|last| (0xD800..0xDC00).contains(last));
    escape(&units, mark) + "…"
}
