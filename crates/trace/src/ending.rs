//! How a run ends.

use serde::{Deserialize, Serialize};

use crate::{Card, Span};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// The page has nothing left to do.
    Idle,
    /// The Node process is over.
    Exited {
        status: u8,
        why: ExitReason,
    },
    /// The Node process would wait for ever: it has ref'd handles, but nothing will arrive on them.
    StillWaiting {
        /// The first few of them.
        on: Vec<Card>,
        count: u32,
    },
    /// The snippet never started.
    SyntaxError {
        message: String,
        span: Span,
    },
    /// The snippet reached something that the real host has and the model lacks.
    NotModelled {
        name: String,
        span: Option<Span>,
    },
    /// The budget ran out.
    Runaway(Verdict),
    Refused(Limit),
    /// The engine died, and its supervisor says how.
    Crashed {
        message: String,
    },
    /// The supervisor gave up on work that no hook can interrupt.
    TimedOut {
        seconds: u32,
    },
    /// The user stopped it.
    Stopped,
}

impl Ending {
    /// The status of the `loopscope` command.
    pub fn status(&self) -> u8 {
        match self {
            Self::Idle | Self::StillWaiting { .. } => 0,
            Self::Exited { status, .. } => *status,
            Self::SyntaxError { .. } => 1,
            Self::NotModelled { .. } => 125,
            Self::Runaway(_) | Self::Refused(_) | Self::Crashed { .. } | Self::TimedOut { .. } | Self::Stopped => 124,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ExitReason {
    LoopEmpty,
    /// The snippet called `process.exit()`.
    ExitCalled,
    UncaughtException,
    UnhandledRejection,
    /// The loop emptied while the module still waited on a top-level `await`.
    UnsettledAwait,
}

/// What had not ended when the budget did, and what it kept from running.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub culprit: Culprit,
    /// The loop, function or scheduling call that kept repeating.
    pub span: Option<Span>,
    /// The first few jobs that never got their turn. Empty for `Culprit::Tasks`, which starves nothing.
    pub starved: Vec<Card>,
    pub starved_count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Culprit {
    /// Synchronous code that never left the stack.
    Blocking,
    Microtasks,
    Ticks,
    /// The loop kept turning: an interval, an animation or a chain of tasks.
    Tasks,
}

/// A stated limit that the input went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Limit {
    SourceBytes(u32),
    /// Brackets or functions inside one another.
    Nesting(u32),
    /// Operators, calls or `else` branches that hang one from another.
    Chain(u32),
    OutputBytes(u32),
    VirtualDays(u32),
    /// In the scenario's traffic.
    Requests(u32),
    Workers(u32),
    StringLength(u32),
    ArrayLength(u32),
    Memory,
    /// Code, data or prototypes nest deeper than the engine's own stack holds.
    EngineStack,
    /// That stack filled after this many calls through built-ins, in a recursion that V8 might finish.
    BuiltInRecursion(u32),
    /// One match of a regular expression took this much real time.
    Backtracking {
        seconds: u32,
        span: Option<Span>,
    },
}
