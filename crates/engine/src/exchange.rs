//! What every export does with its input and its reports.

use js_sys::Function;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn name_panics() {
    // Without this a panic would reach the supervisor as a bare "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(panic.payload_as_str().unwrap_or("panic"))));
}

pub fn read<T: DeserializeOwned>(input: &str) -> Result<T, JsError> {
    Ok(serde_json::from_str(input)?)
}

pub fn send(report: &Function, value: &impl Serialize) {
    let json = serde_json::to_string(value).expect("reports are plain data");
    report.call1(&JsValue::UNDEFINED, &json.into()).unwrap_or_else(|error| wasm_bindgen::throw_val(error));
}
