//! The components. Props flow down and actions flow up.

mod alive;
mod allowed;
mod bar;
mod card;
mod code;
mod compare;
mod console;
mod dock;
mod editor;
mod focus;
pub(crate) mod icon;
mod key_list;
mod lanes;
mod marks;
mod motion;
mod orders;
mod output;
mod painted;
mod pool;
mod rendering;
mod responsiveness;
mod roving;
mod run_control;
mod scenario;
mod screen;
mod service;
mod stage;
mod styled;
mod tabs;
mod text;
mod threads;
mod timeline;
mod write;

pub use bar::brand;
pub(crate) use bar::{Bar, ThemeSwitch};
pub use code::{CodePane, NoticeView};
pub(crate) use compare::{Compare, Twin, use_sight};
pub use console::{Console, Log};
pub use dock::Dock;
pub(crate) use focus::use_focus;
pub(crate) use key_list::KeyListButton;
pub use marks::{Marks, Pointed, Pointer};
pub(crate) use orders::OrdersBadge;
pub use output::Output;
pub use responsiveness::Responsiveness;
pub(crate) use run_control::RunControl;
pub use service::ServiceMetrics;
pub use stage::Stage;
pub use text::Caption;
pub(crate) use text::sentence;

pub fn to_js(value: &impl serde::Serialize) -> wasm_bindgen::JsValue {
    serde_wasm_bindgen::to_value(value).expect("plain data")
}
