//! The runtime as WebAssembly. A run can trap or hang, so call it from a worker that something watches.

use js_sys::Function;
use loopscope_trace::{Entry, Options};
use wasm_bindgen::prelude::*;

/// Runs `source` and calls `on_chunk` with each array of entries as it is made. The last entry is the ending.
#[wasm_bindgen]
pub fn stream(source: &str, options: JsValue, on_chunk: Function) -> Result<(), JsError> {
    // Without this a panic would reach the supervisor as a bare "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(panic.payload_as_str().unwrap_or("panic"))));

    let options: Options = serde_wasm_bindgen::from_value(options)?;
    loopscope_runtime::stream(source, &options, move |chunk: Vec<Entry>| {
        let chunk = serde_wasm_bindgen::to_value(&chunk).expect("entries are plain data");
        on_chunk.call1(&JsValue::UNDEFINED, &chunk).unwrap_or_else(|error| wasm_bindgen::throw_val(error));
    });
    Ok(())
}
