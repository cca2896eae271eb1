//! Which properties are listed, and how one is written.

use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{JsObject, JsResult, JsValue};

use crate::kind::Kind;
use crate::naming::is_built_in_prototype;
use crate::printer::Printer;
use crate::reflect::{all_keys, catch, chain, find, is_enumerable, key, named_keys, own};
use crate::style::Style;
use crate::text::{escape, new_line, quote};
use crate::{Compact, Getters};

/// How many prototypes `showHidden` lists the properties of.
const INHERITED_LEVELS: usize = 3;

impl Printer<'_> {
    pub fn keys(&mut self, object: &JsObject, kind: Kind) -> JsResult<Vec<PropertyKey>> {
        let mut keys = match kind {
            Kind::Array | Kind::TypedArray => named_keys(object),
            Kind::Module => object.own_property_keys(self.context)?,
            _ => all_keys(object),
        };
        let is_export = |key: &PropertyKey| kind == Kind::Module && !matches!(key, PropertyKey::Symbol(_));
        keys.retain(|key| self.options.show_hidden || is_export(key) || is_enumerable(object, key));
        Ok(keys)
    }

    pub fn own_property(&mut self, object: &JsObject, kind: Kind, key: &PropertyKey, level: usize) -> JsResult<String> {
        let mut property = find(object, key).unwrap_or_default();
        // Exports and the elements of `arguments` follow variables, so storage does not hold their present value.
        let is_argument = kind == Kind::Object && matches!(key, PropertyKey::Index(_)) && property.value().is_some();
        if kind == Kind::Module || is_argument {
            let Ok(value) = catch(object.get(key.clone(), self.context))? else {
                return Ok(format!("{}: {}", self.key(key, true), self.special("<uninitialized>")));
            };
            property = PropertyDescriptor::builder().value(value).maybe_enumerable(property.enumerable()).build();
        }
        self.property(object, key, &property, level, kind.is_list())
    }

    /// The accessors and data that an instance gets from user-defined classes.
    pub fn inherited(&mut self, object: &JsObject, level: usize) -> JsResult<Vec<String>> {
        let mut entries = Vec::new();
        let mut shadowed = vec![key("constructor")];
        self.open.push(object.clone());
        for prototype in chain(object).skip(1).take(INHERITED_LEVELS) {
            if is_built_in_prototype(&prototype, self.context)? {
                break;
            }
            for key in all_keys(&prototype) {
                let property = own(&prototype, &key).unwrap_or_default();
                let is_method = property.value().is_some_and(JsValue::is_callable);
                if !is_method && !shadowed.contains(&key) && own(object, &key).is_none() {
                    let entry = self.property(object, &key, &property, level, false)?;
                    entries.push(self.options.paint(entry, Style::Inherited));
                }
                shadowed.push(key);
            }
        }
        self.open.pop();
        Ok(entries)
    }

    fn property(
        &mut self,
        receiver: &JsObject,
        key: &PropertyKey,
        property: &PropertyDescriptor,
        level: usize,
        in_list: bool,
    ) -> JsResult<String> {
        // With `compact: true`, a value too long for a line starts on one of its own.
        let may_drop = self.options.compact == Compact::Always && !in_list && property.value().is_some();
        let extra = if may_drop { 3 } else { 2 };
        let value = self.property_value(receiver, property, level, extra)?;
        let drops = may_drop && self.width(&value) > self.options.break_length;
        let gap = if drops { new_line(self.indentation + extra) } else { " ".to_owned() };
        Ok(format!("{}:{gap}{value}", self.key(key, property.enumerable() != Some(false))))
    }

    pub fn property_value(
        &mut self,
        receiver: &JsObject,
        property: &PropertyDescriptor,
        level: usize,
        extra: usize,
    ) -> JsResult<String> {
        let has_setter = property.set().is_some_and(JsValue::is_callable);
        match property.get().and_then(JsValue::as_callable) {
            Some(getter) => self.getter(receiver, &getter, has_setter, level),
            None if has_setter => Ok(self.special("[Setter]")),
            None => self.indented(&property.value().cloned().unwrap_or_default(), level, extra),
        }
    }

    fn getter(&mut self, receiver: &JsObject, getter: &JsObject, has_setter: bool, level: usize) -> JsResult<String> {
        let label = if has_setter { "Getter/Setter" } else { "Getter" };
        let runs = match self.options.getters {
            Getters::None => false,
            Getters::All => true,
            Getters::WithoutSetter => !has_setter,
            Getters::WithSetter => has_setter,
        };
        let alone = self.special(format!("[{label}]"));
        if !runs {
            return Ok(alone);
        }
        let inside = match catch(getter.call(&receiver.clone().into(), &[], self.context))? {
            Ok(value) if value.is_object() => return Ok(format!("{alone} {}", self.indented(&value, level, 2)?)),
            Ok(value) => self.indented(&value, level, 2)?,
            Err(error) => {
                let thrown = error.into_opaque(self.context)?;
                format!("<Inspection threw ({})>", self.indented(&thrown, level, 2)?)
            }
        };
        Ok(format!("{} {inside}{}", self.special(format!("[{label}:")), self.special("]")))
    }

    fn key(&self, key: &PropertyKey, is_enumerable: bool) -> String {
        let text = match key {
            PropertyKey::Symbol(symbol) => {
                self.options.paint(escape(&symbol.descriptive_string().to_vec(), '\''), Style::String)
            }
            PropertyKey::Index(index) => self.options.paint(format!("'{}'", index.get()), Style::String),
            PropertyKey::String(name) => match name.to_std_string_lossy() {
                text if text == "__proto__" => "['__proto__']".to_owned(),
                text if needs_no_quotes(&text) => text,
                _ => self.options.paint(quote(&name.to_vec()), Style::String),
            },
        };
        if is_enumerable { text } else { format!("[{text}]") }
    }
}

fn needs_no_quotes(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}
