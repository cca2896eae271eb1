//! Prints Boa's values as Node 24 prints them: `util.inspect`, `util.format` and `console`.
//!
//! Call [`install`] once on a fresh context, before any user code and before anything else here.

mod builtins;
mod collections;
mod console;
mod cursor;
mod error;
mod format;
mod heading;
mod kind;
mod layout;
mod naming;
mod options;
mod outline;
mod preview;
mod primitive;
mod printer;
mod properties;
mod proxy;
mod reflect;
mod style;
mod text;

use boa_engine::{Context, JsObject, JsResult, JsValue};

pub use console::{ConsoleHost, Severity, console};
pub use format::format;
pub use options::{Compact, Getters, InspectOptions, Sorted};
pub use outline::{Outline, brief, is_readable, outline, summary};
pub use preview::preview;
pub use proxy::register_proxy;

/// Starts keeping what Boa hides: the targets of proxies and the positions of Map and Set iterators.
pub fn install(context: &mut Context) -> JsResult<()> {
    builtins::capture(context)?;
    proxy::track_proxies(context)?;
    cursor::track_iterators(context)
}

/// `util.inspect`. Runs user code only where Node does, and never a proxy's traps.
pub fn inspect(value: &JsValue, options: &InspectOptions, context: &mut Context) -> JsResult<String> {
    printer::Printer::new(options.clone(), context).value(value, 0)
}

/// `util.inspect` as a JavaScript function: the same one that custom inspectors are handed.
pub fn inspect_function(context: &Context) -> JsObject {
    builtins::of(context).inspect.clone()
}
