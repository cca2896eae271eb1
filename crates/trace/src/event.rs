//! What happens in a run, and why.

use serde::{Deserialize, Serialize};

use crate::{
    Call, Card, Ending, Frame, Host, JobId, Measurement, Nanos, PageEvent, Phase, Place, Preparation, RenderStep, Span,
    Text,
};

/// A thread with a loop of its own: the main one, or a worker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AgentId(pub u32);

impl AgentId {
    pub const MAIN: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub at: Nanos,
    /// Where the top of the call stack is, if the snippet's code caused the event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    /// The first event, unless the snippet cannot start.
    Began {
        host: Host,
        module: bool,
    },
    /// The text was repaired, or given stand-ins. Follows `Began`, or is first if the snippet cannot start.
    Prepared(Box<Preparation>),

    /// The entries from here on are this agent's. A trace starts with the main one's.
    Switched(AgentId),
    /// A worker's first event.
    WorkerStarted {
        name: Text,
    },
    /// A worker's last event. Whatever it had waiting or running is gone.
    WorkerEnded {
        terminated: bool,
    },

    /// A new job waits or joins a lane.
    Added {
        job: JobId,
        card: Card,
        place: Place,
    },
    /// A job changes place. A promise reaction gets a new card here once its outcome picks the handler.
    Moved {
        job: JobId,
        place: Place,
        why: MoveReason,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        card: Option<Card>,
    },
    /// A job leaves its place without running.
    Cancelled {
        job: JobId,
    },
    /// A timer, an immediate or a handle starts or stops keeping Node's process alive. Each starts out ref'd.
    RefChanged {
        job: JobId,
        refed: bool,
    },
    /// A job leaves its lane for the call stack.
    Started {
        job: JobId,
        why: StartReason,
    },
    /// The host calls something that was never in a lane: the script, or a listener.
    Invoked {
        job: JobId,
        card: Card,
    },
    /// The job on top of the call stack is over.
    Finished {
        job: JobId,
    },

    Entered(Call),
    /// The call on top of the stack leaves it.
    Left(Exit),
    /// A call was refused with a `RangeError`.
    Overflowed {
        depth: u32,
    },
    /// The loop or call at the entry's span has kept the thread busy since then, with nothing else to show.
    Worked {
        since: Nanos,
    },

    /// Console output as written, line ends included.
    Logged {
        level: Level,
        text: String,
    },

    /// Node's loop reaches a phase. Turn 0 is the timers pass before the first turn.
    PhaseEntered {
        phase: Phase,
        turn: u32,
    },
    /// Node's loop has nothing left that keeps it alive.
    LoopEmptied,
    /// Node takes up a request of the scenario's traffic, which has been there `since` then. Never folded.
    RequestArrived {
        request: u32,
        path: Text,
        since: Nanos,
    },
    /// Its response has been sent, or, with no status, its connection has closed first. Never folded.
    RequestEnded {
        request: u32,
        status: Option<u16>,
    },
    /// A loop-delay monitor has measured this time between two of its firings, `count` times over.
    Sampled {
        delay: Nanos,
        count: u32,
    },
    /// A rendering task reaches a step. Frames count from 1.
    Rendered {
        step: RenderStep,
        frame: u32,
    },
    Page(PageEvent),
    /// Nothing can run, so the clock jumps to when `job` is due.
    Slept {
        until: Nanos,
        job: JobId,
    },
    /// The browser has finished measuring something.
    Measured(Box<Measurement>),
    /// Real timing decides here.
    Chose {
        choice: Choice,
        answer: bool,
    },

    /// Stands for a stretch of repetition that was run but not recorded.
    Folded(Box<Fold>),
    /// The last event.
    Ended(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MoveReason {
    PromiseFulfilled,
    PromiseRejected,
    InputArrived,
    /// The frame that follows real input ranks with it.
    FrameAnswersInput,
    TimerDue,
    /// `refresh()` started the timer's wait again.
    TimerRefreshed,
    /// The timer turns out to have been set a tick later than the one before it.
    TimerNotDue,
    ResponseArrived,
    /// A posted task's delay has run out.
    DelayOver,
    /// `setPriority` gave a queued task another rank.
    Reranked,
    IdlePeriod,
    /// An idle callback has waited out its `timeout`, and becomes an ordinary task.
    IdleTimedOut,
    PoolFinished,
    IoReady,
    /// A port passes on a message that it held.
    PortServed,
    FrameDue,
    /// A frame that has waited 100 ms goes ahead of ordinary tasks.
    FrameOverdue,
}

/// Why this job runs now, and not another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum StartReason {
    /// The first microtask after a script or callback left the JavaScript stack empty.
    StackEmptied,
    /// A later microtask: the queue is run until it is empty.
    MicrotasksDrain,
    /// The first tick after a script or callback: Node serves ticks before microtasks.
    TicksGoFirst,
    /// A later tick: the queue is run until it is empty.
    TicksDrain,
    /// The first microtask once the ticks have run out.
    TicksDone,
    /// The first tick of those that had to wait for the microtasks to run out.
    MicrotasksDone,
    /// The browser's oldest task.
    OldestTask,
    /// A browser task that outranks an older one.
    HigherPriority,
    /// A frame callback, requested before this frame began.
    FrameCallback,
    /// The next callback of Node's current phase.
    InPhase(Phase),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Exit {
    /// With a short preview of the value, unless that is `undefined`.
    Returned(Option<String>),
    Threw,
    Awaited,
    Yielded,
    /// Through a `finally` block or a `yield*`, which hide whether it returned, threw or paused.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Level {
    Log,
    Warn,
    Error,
    /// The message of an `alert()`.
    Alert,
    /// The host's report of an exception that nothing caught.
    Uncaught,
    /// The host's report of a rejection that nothing handled.
    Unhandled,
}

impl Level {
    pub fn is_standard_output(self) -> bool {
        self == Self::Log
    }
}

/// A question that real timing answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Choice {
    /// Has Node's millisecond clock ticked before this timers pass?
    ClockTicked,
    /// Does the page finish loading before the tasks that its script queued?
    PageLoadsFirst,
    /// Has the thread pool finished its next job before this poll?
    PoolFinished,
    /// Does this job finish before one more of those that the pool started just ahead of it?
    PoolOvertook,
    /// Is the requested frame queued before this task is?
    FrameQueuedFirst,
    /// Does the frame run before the next task?
    FrameRunsFirst,
    /// Does Node's clock tick just before this timer starts?
    TimerSetAfterTick,
    /// Did Node's clock tick between the setting of the timer that has just run and of the next in its list?
    TimersSplitByTick,
    /// Does starting the pool's threads last until a 1 ms timer is due?
    PoolStartedSlowly,
}

/// The net effect of a folded stretch. Apply the fields in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Fold {
    pub since: Nanos,
    /// How many calls and jobs ran unrecorded.
    pub calls: u64,
    pub jobs: u32,
    /// How long the call stack was not empty.
    pub busy: Nanos,
    /// Jobs that are no longer where the last recorded event left them.
    pub removed: Vec<JobId>,
    /// Jobs that took their present place during the fold, oldest first.
    pub placed: Vec<(JobId, Card, Place)>,
    /// Jobs that were ref'd or unref'd, and which they are now.
    pub refs: Vec<(JobId, bool)>,
    /// How much of the call stack, from the bottom, stayed as it was.
    pub kept_frames: u32,
    pub pushed: Vec<Frame>,
    /// Node's phase and turn afterwards, if they changed.
    pub phase: Option<(Phase, u32)>,
    /// The last rendering step reached and its frame, if they changed.
    pub rendering: Option<(RenderStep, u32)>,
    /// What was painted, and what has changed since.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub page: Vec<PageEvent>,
}
