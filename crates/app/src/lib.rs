//! Loopscope's page. The views are pure functions of a [`Scene`]: a run and a step of it.

mod draft;
mod keys;
pub mod messages;
mod page;
pub mod player;
mod run;
mod supervisor;
mod theme;
pub mod view;
pub mod wording;

pub use run::{Run, Scene};

use wasm_bindgen::prelude::*;

/// Mounts the page. `create_editor` is the function of that name in `web/editor/editor.ts`.
#[wasm_bindgen]
pub fn start(create_editor: js_sys::Function) {
    yew::Renderer::<page::Page>::with_props(page::PageProps { create_editor }).render();
}

fn window() -> web_sys::Window {
    web_sys::window().expect("the app runs in a window")
}

/// `None` where the browser withholds storage.
fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}
