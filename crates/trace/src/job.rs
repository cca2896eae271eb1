//! Jobs, which the page draws as cards, and the places they pass through.

use serde::{Deserialize, Serialize};

use crate::{Nanos, Span, Text};

/// One run of one callback. Each beat of an interval is a job of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct JobId(pub u32);

/// What a job looks like, wherever it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub kind: JobKind,
    pub label: Label,
    /// The call or `await` that made the job.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum JobKind {
    /// A classic script or a CommonJS module.
    Script,
    /// The body of an ES module.
    Module,
    Then,
    Catch,
    Finally,
    /// The rest of an async function or module, after an `await`.
    Await,
    /// From `queueMicrotask`.
    Microtask,
    /// A promise job that the snippet has no callback for.
    Engine(EngineJob),
    NextTick,
    Timeout(Delay),
    Interval(Delay),
    Immediate,
    /// From `postMessage`, or a worker's news of itself.
    Message,
    /// One trip through Node's thread pool.
    Io,
    /// One of Node's open handles. It stays in Waiting, and never runs.
    Handle(HandleKind),
    /// Something that happened on a socket: a connection, data, or a write that finished.
    Socket,
    /// A request of the scenario's traffic, counted from 1.
    Request(u32),
    /// The callback of a handle that was closed.
    Close,
    /// A browser's networking task: a response, a body or a module arrives.
    Network,
    /// From `scheduler.postTask`.
    Posted(TaskPriority),
    /// What follows a `scheduler.yield()`.
    Continuation(TaskPriority),
    IdleCallback,
    /// The browser task that hands entries to each `PerformanceObserver`.
    PerformanceReport,
    /// A task of real input. Its label is the selector of what is clicked.
    Input(InputAction),
    /// A task that finishes loading the page, or a script or image that it names.
    Loading,
    /// The microtask that calls mutation observers.
    Mutations,
    /// The call of one resize observer.
    Resizes,
    /// The task that calls intersection observers.
    Intersections,
    AnimationFrame,
    /// The browser task that runs the rendering steps.
    Rendering,
    /// The browser task that reports promises rejected with no handler.
    RejectionReport,
    /// A listener that the host calls, such as one for `exit`.
    Listener,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum HandleKind {
    Server,
    Socket,
    Port,
    Worker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum InputAction {
    /// `pointerdown` and `mousedown`.
    Press,
    /// `pointerup`, `mouseup` and `click`.
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TaskPriority {
    UserBlocking,
    UserVisible,
    Background,
}

impl TaskPriority {
    pub const ALL: [Self; 3] = [Self::UserBlocking, Self::UserVisible, Self::Background];

    /// As a script spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::UserBlocking => "user-blocking",
            Self::UserVisible => "user-visible",
            Self::Background => "background",
        }
    }
}

/// A timer's delay in whole milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Delay {
    pub ms: u32,
    /// Set when the host raised a smaller delay to `ms`: Node's 1 ms floor, or the browser's nesting clamp.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asked: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum EngineJob {
    /// A promise was resolved with a thenable, whose `then` this job calls.
    Adopt,
    /// Copies the outcome of an adopted promise to the promise that adopted it.
    Settle,
    /// A link with no handler for this outcome hands it down the chain.
    PassThrough,
    /// Records one input of `Promise.all`, `race`, `any` or `allSettled`.
    Combinator,
    /// After a `finally` callback, restores the original outcome.
    AfterFinally,
    /// An await that `for await` or an async generator makes by itself.
    AsyncIteration,
    /// A step of loading or evaluating a module.
    Import,
    /// A step inside a built-in or a host API.
    Internal,
}

/// What tells a card apart from its neighbours.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Label {
    /// The kind says it all.
    #[default]
    None,
    /// The text that an anonymous callback logs, without quotes.
    Logs(Text),
    /// A function's name, without brackets.
    Function(Text),
    /// Shown as it is: the start of an anonymous callback's code, or `open data.txt`.
    Code(Text),
    /// Work of the host's own that passes through a queue of the snippet's, such as `emit close`.
    Step(Text),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Lane {
    NextTick,
    Microtasks,
    Tasks,
    AnimationFrames,
    /// The callbacks that are ready for one of Node's phases.
    Phase(Phase),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Timers,
    Pending,
    IdlePrepare,
    Poll,
    Check,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RenderStep {
    Events,
    AnimationFrames,
    Style,
    Layout,
    Observers,
    Paint,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    /// In no queue yet.
    Waiting(Wait),
    /// In a lane, behind every job there whose `rank` is the same or lower.
    Queued { lane: Lane, rank: u8 },
}

impl Place {
    /// The back of a lane that has no priorities.
    pub const fn back_of(lane: Lane) -> Self {
        Self::Queued { lane, rank: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Wait {
    /// For a promise to settle.
    Promise,
    /// For the user, who acts at `due` whether or not the thread is free.
    Input { since: Nanos, due: Nanos },
    /// For a timer. It can be overdue: the loop notices only between callbacks.
    Timer { since: Nanos, due: Nanos },
    /// For a server, or for the rest of its response.
    Network { since: Nanos, due: Nanos },
    /// For an idle period.
    Idle,
    /// For the thread pool: in its queue until it `starts`, on a thread until it is `due`, and then for poll.
    Pool { thread: u16, threads: u16, starts: Nanos, due: Nanos },
    /// For its port to be started, or to have its turn.
    Port,
    /// A handle, for as long as it is open.
    Handle,
    /// For I/O on a handle. It can be overdue: only poll looks.
    Io { since: Nanos, due: Nanos },
    /// For the display to ask for a frame.
    Display { since: Nanos, due: Nanos },
}

/// One entry of the call stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Frame {
    /// A job at the bottom of the calls it makes. Jobs nest: a rendering task runs frame callbacks.
    Job {
        job: JobId,
        card: Card,
    },
    Call(Call),
}

/// A call of one of the snippet's functions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub label: Label,
    /// A short preview of the arguments, such as `'a', 2`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub arguments: String,
    /// The function's code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    /// Where the frame below made this call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Span>,
    /// An async function or generator that carries on from where it paused.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resumed: bool,
}
