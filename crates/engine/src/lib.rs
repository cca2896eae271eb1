//! The runtime as WebAssembly. A call can trap or hang, so `web/engine` makes it in a worker and watches it.
//!
//! Each export takes its input as JSON, and a function that it hands each of its reports to, as JSON. It may
//! take a second function, for its pulses.

mod exchange;
mod orders;
mod paste;
mod sights;

use js_sys::Function;
use loopscope_trace::{Request, Trace};
use wasm_bindgen::prelude::*;

use exchange::{read, send};

/// Reports each array of entries as it is made. The last entry is the ending.
#[wasm_bindgen]
pub fn stream(input: &str, report: Function, pulse: Function) -> Result<(), JsError> {
    let Request { source, options } = read(input)?;
    let supervisor = move |beat| send(&pulse, &beat);
    loopscope_runtime::stream_supervised(&source, &options, move |chunk| send(&report, &chunk), supervisor);
    Ok(())
}

/// Reports a trace with no entries yet, and then does as [`stream`] does.
#[wasm_bindgen]
pub fn trace(input: &str, report: Function, pulse: Function) -> Result<(), JsError> {
    let Request { source, options } = read(input)?;
    send(&report, &Trace::new(source, options, Vec::new()));
    stream(input, report, pulse)
}
