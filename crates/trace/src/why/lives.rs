//! What is known about each job, from its making to its start.

use crate::{AgentId, Card, Choice, Delay, JobId, JobKind, Lane, Level, MoveReason, Nanos, Place, Wait};

/// A job that an explanation names.
#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    pub job: JobId,
    pub card: Card,
}

/// How a job comes of an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    Scheduled,
    /// The earlier job fulfilled the promise that this one waited for.
    Fulfilled,
    Rejected,
    /// The host called it while running the earlier job.
    Called,
    /// It is the next beat of an interval.
    Beat,
    /// It is a message from another thread, or a worker's script. The earlier job is the latest on the other threads,
    /// since a trace does not say who sent what.
    Crossed,
    /// The host made it by itself, and the earlier job is the last to have run.
    After,
    /// It was made in a folded stretch. The earlier job is the first from the same place in the code.
    Folded,
}

impl Tie {
    pub(crate) fn is_causal(self) -> bool {
        !matches!(self, Self::Crossed | Self::After | Self::Folded)
    }
}

/// A point in the run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mark {
    /// Rises with every event, and with every job that a fold places.
    pub tick: usize,
    pub step: usize,
    pub at: Nanos,
    /// How often Node's loop may have looked at its timers by then.
    pub timer_passes: u32,
    /// It happened somewhere in the folded stretch at `step`.
    pub folded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Origin {
    pub tie: Tie,
    pub by: usize,
    pub step: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub mark: Mark,
    pub place: Place,
    pub why: Option<MoveReason>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Life {
    pub actor: Actor,
    /// `None` for the script, and for what the scenario brings.
    pub origin: Option<Origin>,
    /// Who settled the promise that it waited for.
    pub settled: Option<Origin>,
    /// Empty for a job that the host calls directly.
    pub placements: Vec<Placement>,
    /// Until it starts, when it was made.
    pub start: Mark,
    pub has_started: bool,
    /// The job below it on the stack.
    pub outer: Option<usize>,
    /// For the release of a click, its press, which stands for both until then.
    pub press: Option<usize>,
    /// It started once Node's loop had run out of work.
    pub after_loop: bool,
}

/// One write to the console.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Write {
    pub mark: Mark,
    pub agent: AgentId,
    pub level: Level,
    pub job: Option<usize>,
    /// The last job to finish before it.
    pub after: Option<usize>,
}

/// A choice point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fork {
    pub mark: Mark,
    pub agent: AgentId,
    pub choice: Choice,
    pub answer: bool,
    /// The next task, or callback of a phase, to start.
    pub next_task: Option<JobId>,
}

#[derive(Clone, Copy)]
pub(crate) struct Timer {
    pub delay: Delay,
    pub set: Mark,
    pub due: Nanos,
}

impl Life {
    pub fn kind(&self) -> JobKind {
        self.actor.card.kind
    }

    pub fn is(&self, other: &Self) -> bool {
        self.actor.job == other.actor.job
    }

    /// The last thing that had to happen before it could run.
    pub fn cause(&self) -> Option<Origin> {
        self.settled.or(self.origin)
    }

    pub fn placed_before(&self, mark: Mark) -> Option<&Placement> {
        self.placements[..self.placements.partition_point(|placed| placed.mark.tick < mark.tick)].last()
    }

    /// The lane that it started from.
    pub fn lane(&self) -> Option<Lane> {
        match self.placements.last()?.place {
            Place::Queued { lane, .. } => Some(lane),
            Place::Waiting(_) => None,
        }
    }

    /// What it last waited for.
    pub fn wait(&self) -> Option<(Mark, Wait)> {
        self.placements.iter().rev().find_map(|placed| match placed.place {
            Place::Waiting(wait) => Some((placed.mark, wait)),
            Place::Queued { .. } => None,
        })
    }

    pub fn timer(&self) -> Option<Timer> {
        let (JobKind::Timeout(delay) | JobKind::Interval(delay)) = self.kind() else { return None };
        match (self.wait(), self.placements.first()) {
            (Some((set, Wait::Timer { due, .. })), _) => Some(Timer { delay, set, due }),
            (None, Some(first)) if delay.ms == 0 => Some(Timer { delay, set: first.mark, due: first.mark.at }),
            _ => None,
        }
    }
}
