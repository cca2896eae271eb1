//! The reasons why two consoles part.

use crate::{Card, Ending, Level, Order, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// Where a variant has a [`Side`], its comment is about that side.
#[derive(Clone, Debug, PartialEq)]
pub enum Divergence {
    // Both sides log both lines, in opposite orders.
    /// Real timing decides the order.
    Race(Side, Box<Order>),
    /// Node raised a 0 ms delay to 1 ms, and that cost the timer its place.
    ZeroRaised(Side),
    /// The browser raised a nested timer's delay to 4 ms, and that cost it its place.
    NestingClamp(Side),
    /// Node ran every due timer of one delay before a timer that was due earlier.
    TimerLists(Side),
    /// The browser queued a 0 ms timer ahead of one that had already fallen due.
    OverdueTimer(Side),
    /// An ES module's microtasks beat its ticks. The other side ran the ticks first.
    ModuleMicrotasks(Side),
    /// Node serves ports in the poll phase. The other side, a browser, queues a message among its other tasks.
    PortPhase(Side),
    /// Node empties a port at one go. The other side, a browser, queues its messages one at a time.
    PortBatch(Side),
    /// Microtasks ran between two listeners.
    ListenerCheckpoint(Side),
    /// Node reports a rejection straight after the microtasks. The other side, a browser, queues a task for it.
    RejectionTiming(Side),
    /// Each side's own rule.
    Rules(Box<[Order; 2]>),
    /// Before the lines that differ, two callbacks ran in opposite orders, for one of the reasons above.
    /// `jobs` holds the one that each side ran first.
    Earlier { jobs: Box<[Card; 2]>, reason: Box<Divergence> },
    /// The runs answer the choice point at this step differently.
    OtherAnswer { step: usize },

    // One side fails, or stops.
    /// It does not parse.
    Syntax { side: Side, error: String },
    /// It lacks a global, and throws for that.
    MissingApi { side: Side, name: Text, error: String, counterpart: Option<&'static str> },
    /// The browser's timer id is a number, and the code called a method of Node's `Timeout` on it.
    TimerMethod { side: Side, error: String },
    /// It is a module, and so strict mode code, and throws for that.
    StrictMode { side: Side, error: String },
    /// Both sides meet the error, which ends only Node. The level tells an exception from a rejection.
    FatalInNode(Side, Level),
    /// It has an error to report that the other side never has.
    Throws { side: Side, error: String },
    /// It ended, or was stopped, with nothing more logged.
    Ended(Side, Ending),
    /// Node exited without waiting for this unref'd job.
    Unrefed(Side, Card),
    /// Its line comes of a click or a request, which the other host does not get.
    Input(Side, Card),

    // The code sees different values.
    /// It logs a `Timeout` object where the other side logs a number.
    TimerId(Side),
    /// The lines differ only in their stack traces.
    StackTrace,
    /// The call that logs the line reads top-level `this`.
    TopLevelThis,
    /// The code tests for a global that it lacks and the other side has.
    Probed { side: Side, name: &'static str },
    /// One call logs two different texts.
    SameCall { line: u32 },

    /// The other side never logs its line.
    OnlyHere(Side),
    /// The two snippets differ, and no rule of a host is to blame.
    OtherCode,
    /// One snippet took two paths, and the traces do not show why.
    Unexplained,
}
