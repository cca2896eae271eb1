//! Makes the language that a snippet sees V8's, although Boa runs it: error messages, stacks,
//! dates, en-US formats and the set of built-ins. `docs/differences.md` lists what is left.

mod backtrace;
mod builtin;
mod checks;
mod date;
mod depth;
mod describe;
mod headroom;
mod json;
mod larger_stack;
mod locale;
mod members;
mod numbers;
mod reword;
mod sizes;
mod sort;
mod stack;

use boa_engine::{Context, JsError, JsResult};

pub use checks::checks;
pub use depth::{descend, stack_overflow};
pub use headroom::has_room;
pub use larger_stack::on_larger_stack;
pub use reword::reword;
pub use stack::stack_of;

/// What the dialect needs from the runtime around it.
#[derive(Clone, Copy)]
pub struct DialectHost {
    /// Stops the run, naming what the real runtime has and we lack.
    pub not_modelled: fn(&str, &mut Context) -> JsError,
    /// Stops the run at a limit that V8 does not have.
    pub refuse: fn(Excess, &mut Context) -> JsError,
    /// Charges the run for a built-in that is about to go through this many elements.
    pub work: fn(u64, &mut Context) -> JsResult<()>,
    /// Maps a position in the hooked text to the user's text.
    pub locate: fn(path: &str, line: u32, column: u32, &mut Context) -> Option<Location>,
    /// Chromium's V8 is newer than Node's, and has more built-ins.
    pub browser: bool,
}

/// What is too large, with its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    StringLength(u32),
    ArrayLength(u32),
    /// For the machine's stack.
    Depth,
}

/// A place in the user's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub sites: Vec<Site>,
}

/// What stands at a place, with the words that V8 quotes when it fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Site {
    Call {
        callee: String,
    },
    New {
        callee: String,
    },
    /// A use of a `let`, `const` or `class` that may not be initialised yet.
    EarlyUse {
        name: String,
    },
    /// A use of a private member, such as `#count`.
    Private {
        name: String,
        written: bool,
    },
}

/// Corrects the built-ins of a fresh context. Call it once, before any script runs.
pub fn install(host: DialectHost, context: &mut Context) -> JsResult<()> {
    context.insert_data(host);
    stack::install(context)?;
    date::install(context);
    json::install(context);
    locale::install(context);
    numbers::install(context);
    sizes::install(context);
    sort::install(context);
    checks::install(context);
    reword::install(context);
    members::install(context)
}

fn host(context: &Context) -> DialectHost {
    *context.get_data().expect("the dialect is installed")
}

pub fn refuse(excess: Excess, context: &mut Context) -> JsError {
    (host(context).refuse)(excess, context)
}

fn not_modelled(what: &str, context: &mut Context) -> JsError {
    (host(context).not_modelled)(what, context)
}
