//! Reads parsed JSON into the trace's types, in a fifth of the code that a general deserializer takes.
//!
//! The saving is in what `derive` no longer instantiates: fields are fed in order and variants by number, so no name is
//! matched in generated code, and a fault is thrown straight to JavaScript, so there is no error path to clean up on.

use std::fmt::{self, Display};

use js_sys::{Array, Object, Reflect};
use serde::de::value::U64Deserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Expected, Unexpected, Visitor};
use wasm_bindgen::prelude::*;

/// Throws if `value` is not a `T`.
pub fn read<T: DeserializeOwned>(value: JsValue) -> T {
    let Ok(read) = T::deserialize(Json(value));
    read
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON, js_name = stringify)]
    fn describe(value: &JsValue) -> Option<String>;
}

#[derive(Debug)]
enum Thrown {}

impl Display for Thrown {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        match *self {}
    }
}

impl std::error::Error for Thrown {}

impl de::Error for Thrown {
    fn custom<T: Display>(_: T) -> Self {
        wasm_bindgen::throw_str("a value is not what its field holds")
    }

    fn invalid_value(_: Unexpected, _: &dyn Expected) -> Self {
        wasm_bindgen::throw_str("a number is out of range")
    }

    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        wasm_bindgen::throw_str("a field is missing")
    }
}

struct Json(JsValue);

impl Json {
    fn refuse(&self, expected: &str) -> ! {
        const SHOWN_CHARS: usize = 60;
        let found: String = describe(&self.0).unwrap_or_default().chars().take(SHOWN_CHARS).collect();
        wasm_bindgen::throw_str(&format!("expected {expected} but found {found}"))
    }

    fn number(self) -> f64 {
        self.0.as_f64().unwrap_or_else(|| self.refuse("a number"))
    }

    fn count(self) -> u64 {
        let is_count = |number: &f64| *number >= 0.0 && number.trunc() == *number;
        self.0.as_f64().filter(is_count).unwrap_or_else(|| self.refuse("a whole number")) as u64
    }

    fn text(self) -> String {
        self.0.as_string().unwrap_or_else(|| self.refuse("text"))
    }

    fn items(self) -> Items {
        if !self.0.is_array() {
            self.refuse("a list");
        }
        Items { values: self.0.unchecked_into(), next: 0 }
    }

    fn fields(self, names: &[&str]) -> Items {
        let field = |name: &&str| Reflect::get(&self.0, &(*name).into()).unwrap_or_else(|_| self.refuse("an object"));
        Items { values: names.iter().map(field).collect(), next: 0 }
    }

    /// A variant is its name, or an object whose one key is its name.
    fn variant(self, kind: &str, names: &[&str]) -> Variant {
        let object = self.0.is_object();
        let key = if object { Object::keys(self.0.unchecked_ref::<Object>()).get(0) } else { self.0.clone() };
        let name = key.as_string();
        let number =
            names.iter().position(|known| Some(*known) == name.as_deref()).unwrap_or_else(|| self.refuse(kind));
        Variant { number, content: Json(Reflect::get(&self.0, &key).unwrap_or(JsValue::NULL)) }
    }
}

macro_rules! forward {
    ($to:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Thrown> {
            self.$to(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Json {
    type Error = Thrown;

    /// The trace's vocabulary has no maps, and nothing untagged or flattened.
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Thrown> {
        self.refuse("a part of a trace")
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Thrown> {
        visitor.visit_bool(self.0.as_bool().unwrap_or_else(|| self.refuse("true or false")))
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Thrown> {
        visitor.visit_u64(self.count())
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Thrown> {
        visitor.visit_i64(self.number() as i64)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Thrown> {
        visitor.visit_f64(self.number())
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Thrown> {
        visitor.visit_string(self.text())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Thrown> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Thrown> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Thrown> {
        visitor.visit_seq(self.items())
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Thrown> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value, Thrown> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, names: &[&str], visitor: V) -> Result<V::Value, Thrown> {
        visitor.visit_seq(self.fields(names))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, kind: &str, names: &[&str], visitor: V) -> Result<V::Value, Thrown> {
        visitor.visit_enum(self.variant(kind, names))
    }

    forward!(deserialize_u64: deserialize_u8 deserialize_u16 deserialize_u32);
    forward!(deserialize_i64: deserialize_i8 deserialize_i16 deserialize_i32);
    forward!(deserialize_f64: deserialize_f32);
    forward!(deserialize_string: deserialize_char deserialize_str);
    serde::forward_to_deserialize_any!(bytes byte_buf unit unit_struct map identifier ignored_any);
}

struct Items {
    values: Array,
    next: u32,
}

impl Items {
    /// `None` past the end of a list, and for a missing field, which then takes its default.
    fn take(&mut self) -> Option<Json> {
        self.next += 1;
        Some(Json(self.values.get(self.next - 1))).filter(|item| !item.0.is_undefined())
    }
}

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Thrown;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Thrown> {
        self.take().map(|item| seed.deserialize(item)).transpose()
    }
}

struct Variant {
    number: usize,
    content: Json,
}

impl<'de> de::EnumAccess<'de> for Variant {
    type Error = Thrown;
    type Variant = Json;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Json), Thrown> {
        Ok((seed.deserialize(U64Deserializer::new(self.number as u64))?, self.content))
    }
}

impl<'de> de::VariantAccess<'de> for Json {
    type Error = Thrown;

    fn unit_variant(self) -> Result<(), Thrown> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Thrown> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Thrown> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: &'static [&'static str], visitor: V) -> Result<V::Value, Thrown> {
        visitor.visit_seq(self.fields(names))
    }
}
