//! One level of an object, for a picture of the heap. It reads only what is stored: no getter and no trap runs.

use boa_engine::builtins::promise::PromiseState;
use boa_engine::builtins::proxy::Proxy;
use boa_engine::native_function::NativeFunctionObject;
use boa_engine::object::builtins::{JsDate, JsPromise, JsRegExp, JsTypedArray};
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsObject, JsValue};

use crate::kind::{Kind, unboxed};
use crate::preview::{atom, class_name, clipped};
use crate::reflect::{all_keys, array_length, as_text, key, named_keys, own, own_value};
use crate::{cursor, proxy};

const MOST_CHARACTERS: usize = 80;
const SUMMARISED_MEMBERS: usize = 4;

pub struct Outline {
    pub heading: String,
    /// An accessor has no value.
    pub members: Vec<(String, Option<JsValue>)>,
    /// How many more members it has.
    pub more: usize,
}

/// False while the engine is in the middle of changing the object, when nothing else here may be asked about it.
pub fn is_readable(object: &JsObject) -> bool {
    object.try_borrow().is_ok()
}

/// A value with nothing inside it shown.
pub fn brief(value: &JsValue) -> String {
    match (value.as_string(), value.as_object()) {
        (Some(text), _) => format!("'{}'", clipped(&text, '\'', MOST_CHARACTERS)),
        (_, Some(object)) if !is_readable(&object) => "{…}".to_owned(),
        _ => atom(value),
    }
}

/// A value on one line, with its first few members.
pub fn summary(value: &JsValue, context: &mut Context) -> String {
    let Some(object) = value.as_object().filter(is_readable) else { return brief(value) };
    let (Outline { heading, members, more }, kind) = (outline(&object, SUMMARISED_MEMBERS, context), Kind::of(&object));
    let message = own_value(&object, &key("message")).and_then(|message| message.as_string());
    if let Some(message) = message.filter(|_| kind == Kind::Error) {
        return format!("{heading}: {}", clipped(&message, '\\', MOST_CHARACTERS));
    }
    let member = |(name, value): &(String, Option<JsValue>)| {
        let value = value.as_ref().map_or("[Getter]".to_owned(), brief);
        if kind.is_list() || kind == Kind::Set { value } else { format!("{name}: {value}") }
    };
    let members = members.iter().map(member).chain((more > 0).then(|| "…".to_owned())).collect::<Vec<_>>().join(", ");
    match (kind, heading.as_str()) {
        (Kind::Array, _) => format!("[{members}]"),
        (_, "Object") if members.is_empty() => "{}".to_owned(),
        (_, "Object") => format!("{{ {members} }}"),
        _ if members.is_empty() => heading,
        _ => format!("{heading} {{ {members} }}"),
    }
}

/// Lists at most `most` members.
pub fn outline(object: &JsObject, most: usize, context: &mut Context) -> Outline {
    if object.is::<Proxy>() {
        let target = proxy::target(object).map(|target| ("[[Target]]".to_owned(), Some(target.into())));
        return Outline { heading: "Proxy".to_owned(), members: target.into_iter().collect(), more: 0 };
    }
    let kind = Kind::of(object);
    let (mut members, unlisted) = contents(object, kind, most, context);
    let is_host_object = has_proxy_ancestor(object);
    let is_shown = |key: &PropertyKey, property: &PropertyDescriptor| {
        let is_errors_own = kind == Kind::Error && matches!(key.to_string().as_str(), "message" | "cause" | "errors");
        let function = property.value().or(property.get()).and_then(JsValue::as_object);
        let is_api = is_host_object && function.is_some_and(|function| function.is::<NativeFunctionObject>());
        (property.enumerable() == Some(true) || is_errors_own) && !is_api
    };
    let keys = if kind.is_list() { named_keys(object) } else { all_keys(object) };
    let mut properties = keys.into_iter().filter_map(|key| {
        let property = own(object, &key).filter(|property| is_shown(&key, property))?;
        Some((key, property.value().cloned()))
    });
    let room = most.saturating_sub(members.len());
    members.extend(properties.by_ref().take(room).map(|(key, value)| (key_name(&key), value)));
    Outline { heading: heading(object, kind, context), members, more: unlisted + properties.count() }
}

/// The members that are not plain properties, and how many more of them there are.
fn contents(
    object: &JsObject,
    kind: Kind,
    most: usize,
    context: &mut Context,
) -> (Vec<(String, Option<JsValue>)>, usize) {
    let slot = |name: &str, value| (vec![(name.to_owned(), Some(value))], 0);
    match kind {
        Kind::Array => {
            let length = array_length(object) as usize;
            let element = |index: usize| Some((index.to_string(), own(object, &index.into())?.value().cloned()));
            ((0..length.min(most)).filter_map(element).collect(), length.saturating_sub(most))
        }
        Kind::TypedArray => {
            let length = typed_length(object, context);
            let elements = (0..length.min(most)).map(|index| (index.to_string(), object.get(index, context).ok()));
            (elements.collect(), length.saturating_sub(most))
        }
        Kind::Map | Kind::Set => {
            let name = |index: usize, key| if kind == Kind::Map { brief(&key) } else { index.to_string() };
            let entries = cursor::entries(object).take(most).enumerate();
            let entries = entries.map(|(index, (key, value))| (name(index, key), Some(value)));
            (entries.collect(), cursor::size(object).saturating_sub(most))
        }
        Kind::Promise => match JsPromise::from_object(object.clone()).map(|promise| promise.state()) {
            Ok(PromiseState::Fulfilled(value)) => slot("value", value),
            Ok(PromiseState::Rejected(reason)) => slot("reason", reason),
            _ => Default::default(),
        },
        Kind::Boxed => unboxed(object).map(|(_, value)| slot("value", value)).unwrap_or_default(),
        _ => Default::default(),
    }
}

fn heading(object: &JsObject, kind: Kind, context: &mut Context) -> String {
    let detail = match kind {
        Kind::Function | Kind::Array | Kind::Map | Kind::Set => return atom(&object.clone().into()),
        Kind::TypedArray => return format!("{}({})", class_name(object, kind), typed_length(object, context)),
        Kind::Date => JsDate::from_object(object.clone()).and_then(|date| date.to_iso_string(context)).ok(),
        Kind::RegExp => {
            let source = JsRegExp::from_object(object.clone()).and_then(|pattern| pattern.source(context));
            source.ok().map(|source| boa_engine::JsString::from(format!("/{source}/")).into())
        }
        _ => None,
    };
    let class = class_name(object, kind);
    detail.as_ref().and_then(as_text).map_or(class.clone(), |detail| format!("{class} {detail}"))
}

fn typed_length(array: &JsObject, context: &mut Context) -> usize {
    JsTypedArray::from_object(array.clone()).and_then(|array| array.length(context)).unwrap_or(0)
}

/// The hosts guard their objects with one.
fn has_proxy_ancestor(object: &JsObject) -> bool {
    std::iter::successors(object.prototype(), JsObject::prototype).any(|ancestor| ancestor.is::<Proxy>())
}

fn key_name(key: &PropertyKey) -> String {
    match key {
        PropertyKey::String(name) => clipped(name, '\\', MOST_CHARACTERS),
        PropertyKey::Symbol(symbol) => format!("[{}]", atom(&symbol.clone().into())),
        PropertyKey::Index(index) => index.get().to_string(),
    }
}
