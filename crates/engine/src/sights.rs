//! Variables and promises, from an inspecting run.

use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::exchange::{read, send};

/// Reports the sight at each of the spots asked for.
#[wasm_bindgen]
pub fn inspect(input: &str, report: Function, pulse: Function) -> Result<(), JsError> {
    loopscope_runtime::inspect(
        &read(input)?,
        move |sight| send(&report, &sight),
        drop,
        move |beat| send(&pulse, &beat),
    );
    Ok(())
}
