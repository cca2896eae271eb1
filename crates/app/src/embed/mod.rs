//! What `<loop-scope>` mounts, and the markup that asks for one.

mod full;
mod markup;

pub use full::embed;
pub use markup::{element_markup, iframe_markup};

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::BaseComponent;

use crate::messages::{Patterns, Value};

#[wasm_bindgen]
extern "C" {
    /// `Embedder` in `web/embed/frame.ts`.
    #[derive(Clone, PartialEq)]
    pub type Embedder;

    /// Where the views go, and where their keys are heard.
    #[wasm_bindgen(method, getter)]
    pub fn root(this: &Embedder) -> Element;

    #[wasm_bindgen(method, getter, js_name = firstStep)]
    pub fn first_step(this: &Embedder) -> Option<usize>;

    /// The views are in the DOM, and take commands.
    #[wasm_bindgen(method)]
    pub fn mounted(this: &Embedder);

    #[wasm_bindgen(method)]
    pub fn stepped(this: &Embedder, step: usize);

    /// `args` holds pairs of a name and a value.
    #[wasm_bindgen(method)]
    fn translate(this: &Embedder, id: &str, args: &Array) -> String;
}

/// The browser's Fluent knows every language's plurals and digits, and weighs a tenth of Rust's.
impl Patterns for Embedder {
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

/// Returns the function that unmounts it.
pub fn mount<View: BaseComponent>(root: Element, props: View::Properties) -> JsValue {
    let app = yew::Renderer::<View>::with_root_and_props(root, props).render();
    Closure::once_into_js(move || app.destroy())
}
