//! Whether the machine's own stack has room for another level of recursion inside the engine.
//!
//! WebAssembly runs on the browser's stack, which it can neither size nor measure, and running out of it is a trap.
//! Counting levels is not enough, since a level of `sort` or `JSON.stringify` takes several of `forEach`.

/// Asks the browser for calls that take up that same stack, and throw if they do not fit. V8 pushes a call's
/// arguments on it. SpiderMonkey does not, but it recurses through bound functions.
#[cfg(target_arch = "wasm32")]
pub fn has_room(level: usize) -> bool {
    use js_sys::{Array, Function, Object};

    /// This many levels of any built-in fit, so ordinary code never pays for the question.
    const SURE_LEVELS: usize = 32;
    /// For one more level, the error and its handler, and the 40 KiB in which V8 compiles a function.
    const RESERVE_BYTES: u32 = 96 << 10;
    const ARGUMENT_BYTES: u32 = 8;
    /// Each takes about half a KiB in Firefox.
    const BINDINGS: u32 = 256;

    thread_local! {
        static ARGUMENTS: Array = Array::new_with_length(RESERVE_BYTES / ARGUMENT_BYTES);
        static BOUND: Function = (0..BINDINGS).fold(Object::new().constructor(), |inner, _| inner.bind0(&inner));
    }
    level <= SURE_LEVELS
        || (ARGUMENTS.with(|arguments| Object::new().constructor().apply(arguments, arguments).is_ok())
            && BOUND.with(|bound| bound.call0(bound).is_ok()))
}

/// A native caller gives the engine a thread whose stack holds every level allowed.
#[cfg(not(target_arch = "wasm32"))]
pub fn has_room(_level: usize) -> bool {
    true
}
