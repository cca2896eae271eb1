//! Pastes in the editor.

use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::exchange::{read, send};

/// Takes a `Paste`, and reports one `Pasted`.
#[wasm_bindgen]
pub fn paste(input: &str, report: Function) -> Result<(), JsError> {
    send(&report, &loopscope_runtime::take_paste(read(input)?));
    Ok(())
}
