//! The page drives its search for orders one short call at a time, so that no other call waits behind it.

use js_sys::Function;
use loopscope_trace::Request;
use wasm_bindgen::prelude::*;

use crate::exchange::{read, send};

/// Reports what a search learns from one run.
#[wasm_bindgen]
pub fn probe(input: &str, report: Function) -> Result<(), JsError> {
    let Request { source, options } = read(input)?;
    send(&report, &loopscope_runtime::probe(&source, &options));
    Ok(())
}
