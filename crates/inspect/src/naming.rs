//! What an object is called: its constructor and its `Symbol.toStringTag`.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsSymbol};

use crate::InspectOptions;
use crate::kind::Kind;
use crate::printer::Printer;
use crate::reflect::{as_text, catch, chain, get, inherits, is_enumerable, key, own, own_value, prototype, to_text};

/// How many nameless prototypes are spelt out when there is no depth limit.
const MOST_NAMELESS_LEVELS: usize = 100;

/// The language's own constructors. Node counts a class as built in by its name alone.
const BUILT_IN_NAMES: &str = "Object Function Array Number Boolean String Symbol Date Promise RegExp Error \
    AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError ArrayBuffer Uint8Array Int8Array \
    Uint16Array Int16Array Uint32Array Int32Array Float32Array Float64Array Uint8ClampedArray BigUint64Array \
    BigInt64Array DataView Map BigInt Set WeakMap WeakSet Proxy FinalizationRegistry WeakRef Iterator \
    SharedArrayBuffer";

pub struct Name {
    /// `None` for an object with no prototype.
    pub constructor: Option<String>,
    /// Empty if there is none, or if it will be listed as a property anyway.
    pub tag: String,
}

impl Name {
    pub fn is(&self, constructor: &str) -> bool {
        self.constructor.as_deref() == Some(constructor)
    }

    /// `Map(2)`, `Queue(2) [Map]` or `[Map(2): null prototype]`.
    pub fn label(&self, fallback: &str, size: Option<usize>) -> String {
        let size = size.map(|size| format!("({size})")).unwrap_or_default();
        let (label, implies_tag) = match &self.constructor {
            Some(constructor) => (format!("{constructor}{size}"), has_word(constructor, &self.tag)),
            None => (format!("[{fallback}{size}: null prototype]"), fallback == self.tag),
        };
        if self.tag.is_empty() || implies_tag { label } else { format!("{label} [{}]", self.tag) }
    }

    /// The label of an object whose contents say nothing of its kind.
    pub fn bare_label(&self, kind: Kind) -> String {
        self.label(if kind.name() == self.tag { "Object" } else { kind.name() }, None)
    }

    /// ` [tag]`, unless that only repeats the constructor.
    pub fn tag_suffix(&self) -> String {
        if self.tag.is_empty() || self.is(&self.tag) { String::new() } else { format!(" [{}]", self.tag) }
    }
}

/// Whether `word` occurs in a camel-case name and ends where a word does: `Map` in `MapView`, but not in `Mapper`.
fn has_word(name: &str, word: &str) -> bool {
    name.split_once(word).is_some_and(|(_, rest)| rest.chars().next().is_none_or(char::is_uppercase))
}

fn own_constructor(object: &JsObject) -> Option<JsObject> {
    own_value(object, &key("constructor"))?.as_callable()
}

pub fn is_built_in_prototype(object: &JsObject, context: &mut Context) -> JsResult<bool> {
    let Some(constructor) = own_constructor(object) else { return Ok(false) };
    let name = as_text(&get(&constructor, &key("name"), context)?);
    Ok(name.is_some_and(|name| BUILT_IN_NAMES.split(' ').any(|built_in| built_in == name)))
}

impl Printer<'_> {
    pub fn name(&mut self, object: &JsObject, level: usize) -> JsResult<Name> {
        let constructor = self.constructor_name(object, level)?;
        let key = PropertyKey::from(JsSymbol::to_string_tag());
        let tag = catch(get(object, &key, self.context))?.ok().and_then(|tag| as_text(&tag));
        let is_listed =
            if self.options.show_hidden { own(object, &key).is_some() } else { is_enumerable(object, &key) };
        Ok(Name { constructor, tag: tag.filter(|_| !is_listed).unwrap_or_default() })
    }

    fn constructor_name(&mut self, object: &JsObject, level: usize) -> JsResult<Option<String>> {
        for constructor in chain(object).filter_map(|link| own_constructor(&link)) {
            let name = to_text(&get(&constructor, &key("name"), self.context)?, self.context)?;
            let instances = get(&constructor, &key("prototype"), self.context)?.as_object();
            if !name.is_empty() && instances.is_some_and(|instances| inherits(object, &instances)) {
                return Ok(Some(name));
            }
        }
        let Some(prototype) = prototype(object) else { return Ok(None) };
        let ancestry = if self.options.is_too_deep(level) || level > MOST_NAMELESS_LEVELS {
            "Complex prototype".to_owned()
        } else if let Some(name) = self.constructor_name(&prototype, level + 1)? {
            name
        } else {
            let closed = InspectOptions { depth: Some(-1.0), custom_inspect: false, ..self.options.clone() };
            crate::inspect(&prototype.into(), &closed, self.context)?
        };
        Ok(Some(format!("{} <{ancestry}>", Kind::of(object).name())))
    }
}
