//! Calls of `crates/engine`, which `web/engine/supervisor.ts` makes in a worker.

use js_sys::Function;
use loopscope_trace::Ending;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use yew::Callback;

use crate::platform::platform;

#[derive(Clone, Copy, PartialEq)]
pub enum Urgency {
    Awaited,
    /// Other calls go first.
    Background,
}

pub enum Reply<T> {
    Report(T),
    Finished,
    /// The engine crashed or hung.
    Failed(Ending),
}

/// A call in progress. Dropping it stops the engine.
pub struct Call {
    stop: Function,
    _on_report: Closure<dyn Fn(String)>,
    _on_spent: Closure<dyn Fn(f64)>,
    _on_end: Closure<dyn Fn(Option<String>)>,
}

impl Drop for Call {
    fn drop(&mut self) {
        self.stop.call0(&JsValue::UNDEFINED).expect("stopping does not throw");
    }
}

/// Calls the engine's export of this `name`.
pub fn call<T: DeserializeOwned + 'static>(
    name: &str,
    input: &impl Serialize,
    urgency: Urgency,
    on_reply: Callback<Reply<T>>,
) -> Call {
    call_with_progress(name, input, urgency, on_reply, Callback::noop())
}

/// The same, telling `on_spent` how many ordinary budgets the run has spent.
pub fn call_with_progress<T: DeserializeOwned + 'static>(
    name: &str,
    input: &impl Serialize,
    urgency: Urgency,
    on_reply: Callback<Reply<T>>,
    on_spent: Callback<f64>,
) -> Call {
    let on_spent = Closure::new(move |budgets| on_spent.emit(budgets));
    let garbled = |error: serde_json::Error| Reply::Failed(Ending::Crashed { message: error.to_string() });
    let on_report = Closure::new({
        let on_reply = on_reply.clone();
        move |json: String| on_reply.emit(serde_json::from_str(&json).map_or_else(garbled, Reply::Report))
    });
    let on_end = Closure::new(move |failure: Option<String>| {
        let failed = |json: String| serde_json::from_str(&json).map_or_else(garbled, Reply::Failed);
        on_reply.emit(failure.map_or(Reply::Finished, failed));
    });
    let input = serde_json::to_string(input).expect("inputs are plain data");
    let stop = platform().call_engine(name, &input, urgency == Urgency::Background, &on_report, &on_spent, &on_end);
    Call { stop, _on_report: on_report, _on_spent: on_spent, _on_end: on_end }
}
