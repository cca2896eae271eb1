//! What `<loop-scope>` mounts, and the markup that asks for one.

mod full;
mod markup;

pub use full::embed;
pub use markup::{element_markup, iframe_markup};

use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::BaseComponent;

use crate::messages::Translator;

#[wasm_bindgen]
extern "C" {
    /// `Embedder` in `web/embed/frame.ts`.
    #[wasm_bindgen(extends = Translator)]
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
}

/// Returns the function that unmounts it.
pub fn mount<View: BaseComponent>(root: Element, props: View::Properties) -> JsValue {
    let app = yew::Renderer::<View>::with_root_and_props(root, props).render();
    Closure::once_into_js(move || app.destroy())
}
