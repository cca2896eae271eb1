//! Borrows a second stack from the browser, about twice the size of a worker's own.

/// Where the browser can switch stacks, `WebAssembly.promising` calls a function on a new one, at once.
/// [`has_room`](crate::has_room) cannot measure that stack, so `steps` must not run the snippet.
#[cfg(target_arch = "wasm32")]
pub fn on_larger_stack<T>(steps: impl FnOnce() -> T) -> T {
    use js_sys::wasm_bindgen::{self, JsCast, JsValue};
    use js_sys::{Function, Reflect, WebAssembly};

    /// The call below is over before the closure that it points to is.
    extern "C" fn enter(steps: &mut &mut dyn FnMut()) {
        steps();
    }
    let promising = || -> Result<Function, JsValue> {
        let promising = Reflect::get(&Reflect::get(&js_sys::global(), &"WebAssembly".into())?, &"promising".into())?;
        let table: WebAssembly::Table = wasm_bindgen::function_table().unchecked_into();
        let enter = table.get((enter as *const ()).addr() as u32)?;
        promising.dyn_into::<Function>()?.call1(&JsValue::UNDEFINED, &enter)?.dyn_into()
    };
    let Ok(enter) = promising() else { return steps() };
    let (mut steps, mut result) = (Some(steps), None);
    let mut run: &mut dyn FnMut() = &mut || result = steps.take().map(|steps| steps());
    let (Ok(outcome) | Err(outcome)) = enter.call1(&JsValue::UNDEFINED, &(&raw mut run).expose_provenance().into());
    // A trap rejects the promise, which is the only way to its cause.
    result.unwrap_or_else(|| wasm_bindgen::throw_val(outcome))
}

/// A native caller's thread is large enough.
#[cfg(not(target_arch = "wasm32"))]
pub fn on_larger_stack<T>(steps: impl FnOnce() -> T) -> T {
    steps()
}
