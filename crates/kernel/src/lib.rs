//! Runs loops and functions that touch only numbers, with the engine's results and the engine's virtual time.
//!
//! The kernel works on copies of the variables, so it can always give up: the iteration or the call that reaches
//! anything else is undone, and the engine runs it instead.

mod block;
mod code;
mod compile;
mod host;
mod kernel;
mod machine;
mod math;
mod meter;
mod operation;
pub mod syntax;

pub use host::{Builtin, Callee, Found, Handle, Host, Lookup, Primitive};
pub use kernel::{End, Kernel, Outcome};
pub use machine::{Room, Tally};
pub use math::{LIBRARY, Library};
pub use operation::{Operation, power};
