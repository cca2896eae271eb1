//! What the app asks of JavaScript. Its side of this is `web/platform.ts`.

use std::cell::RefCell;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Platform;

    #[wasm_bindgen(method, js_name = createEditor)]
    pub fn create_editor(
        this: &Platform,
        host: &HtmlElement,
        source: &str,
        on_edit: &Closure<dyn Fn(String)>,
        on_paste: &Closure<dyn Fn(String, String, String, Function)>,
    ) -> Editor;

    /// Returns the function that drops the call.
    #[wasm_bindgen(method, js_name = callEngine)]
    pub fn call_engine(
        this: &Platform,
        name: &str,
        input: &str,
        background: bool,
        on_report: &Closure<dyn Fn(String)>,
        on_spent: &Closure<dyn Fn(f64)>,
        on_end: &Closure<dyn Fn(Option<String>)>,
    ) -> Function;

    /// `Editor` in `web/editor/editor.ts`.
    pub type Editor;

    #[wasm_bindgen(method)]
    pub fn mark(editor: &Editor, marks: JsValue);

    #[wasm_bindgen(method)]
    pub fn word(editor: &Editor, words: JsValue);

    #[wasm_bindgen(method)]
    pub fn destroy(editor: &Editor);
}

thread_local! {
    static PLATFORM: RefCell<Option<Platform>> = const { RefCell::new(None) };
}

pub fn install(platform: Platform) {
    PLATFORM.set(Some(platform));
}

pub fn platform() -> Platform {
    PLATFORM.with_borrow(Clone::clone).expect("the platform is installed before anything is mounted")
}
