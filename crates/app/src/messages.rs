//! The catalogue, as views reach it.

use js_sys::Array;
pub use loopscope_wording::messages::*;
use wasm_bindgen::prelude::*;
use yew::{hook, use_context};

#[wasm_bindgen]
extern "C" {
    /// `Translator` in `web/messages/catalogue.ts`.
    #[derive(Clone, PartialEq)]
    pub type Translator;

    /// `args` holds pairs of a name and a value.
    #[wasm_bindgen(method)]
    fn translate(this: &Translator, id: &str, args: &Array) -> String;
}

/// The browser's Fluent knows every language's plurals and digits, and weighs a tenth of Rust's.
impl Patterns for Translator {
    fn format(&self, id: &str, args: &[(&str, Value)]) -> Result<String, String> {
        let list = Array::new();
        for (name, value) in args {
            let value = match value {
                Value::Number(number) => JsValue::from_f64(*number),
                Value::Text(text) => JsValue::from_str(text),
            };
            list.push(&Array::of2(&JsValue::from_str(name), &value));
        }
        Ok(self.translate(id, &list))
    }
}

#[hook]
pub fn use_catalogue() -> Catalogue {
    use_context().expect("views are mounted under a catalogue")
}
