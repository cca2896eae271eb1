//! Who runs next, and when: the window loop, Node's loop and the virtual clock.
//!
//! The loops know nothing of JavaScript. They hold opaque callbacks and hand them to a [`Host`]. A callback
//! schedules more work while a loop is running it, so every method takes `&self` and no borrow spans a call.

mod agents;
pub mod browser;
pub mod costs;
pub mod node;
mod ports;
mod queue;
mod world;

pub use agents::{Agents, Mailbox};
pub use ports::PortId;
pub use queue::{Job, Queue};
pub use world::{BusyWait, Filing, Patience, Scope, Watcher, World};

/// The run is over, and its ending is already in the trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completion {
    Returned,
    /// The callback threw, the host reported it, and the run goes on.
    Threw,
}

/// Whatever runs the callbacks.
pub trait Host {
    type Callback: Clone;

    fn call(&mut self, callback: Self::Callback) -> Result<Completion, Halt>;
}
