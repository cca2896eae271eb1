//! Loopscope's page. The views are pure functions of a [`Scene`]: a run and a step of it.

mod attempt;
pub mod embed;
pub mod engine;
mod keys;
pub mod messages;
pub mod orders;
mod page;
pub mod pair;
pub mod pasting;
pub mod platform;
pub mod player;
pub mod playing;
mod predict;
mod run;
mod theme;
pub mod view;
pub mod workbench;

pub use loopscope_wording as wording;
pub use run::{Run, Scene};

/// Mounts the page.
#[cfg_attr(feature = "full", wasm_bindgen::prelude::wasm_bindgen)]
pub fn start(platform: platform::Platform) {
    platform::install(platform);
    yew::Renderer::<page::Page>::new().render();
}

fn window() -> web_sys::Window {
    web_sys::window().expect("the app runs in a window")
}

/// `None` where the browser withholds storage.
fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}
