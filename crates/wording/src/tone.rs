//! The kinds of work that have a colour and a shape of their own.

use loopscope_trace::{JobKind, Lane, Phase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Sync,
    Tick,
    Micro,
    Task,
    Io,
    Frame,
    Bad,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Sync => "k-sync",
            Self::Tick => "k-tick",
            Self::Micro => "k-micro",
            Self::Task => "k-task",
            Self::Io => "k-io",
            Self::Frame => "k-frame",
            Self::Bad => "k-bad",
        }
    }

    /// The tone that a tag of the catalogue names.
    pub fn named(name: &str) -> Option<Self> {
        let all = [Self::Sync, Self::Tick, Self::Micro, Self::Task, Self::Io, Self::Frame, Self::Bad];
        all.into_iter().find(|tone| tone.class().strip_prefix("k-") == Some(name))
    }

    pub fn of(kind: JobKind) -> Self {
        use JobKind::*;
        match kind {
            Script | Module => Self::Sync,
            Then | Catch | Finally | Await | Microtask | Engine(_) => Self::Micro,
            Mutations => Self::Micro,
            Input(_) | Loading | Intersections => Self::Task,
            Resizes => Self::Frame,
            NextTick => Self::Tick,
            Timeout(_) | Interval(_) | Immediate | Message | RejectionReport | Listener => Self::Task,
            Posted(_) | Continuation(_) | IdleCallback | PerformanceReport => Self::Task,
            Network => Self::Io,
            Io | Handle(_) | Socket | Request(_) | Close => Self::Io,
            AnimationFrame | Rendering => Self::Frame,
        }
    }

    /// The tone of code that runs inside `job`.
    pub fn within(job: Option<JobKind>) -> Self {
        job.map_or(Self::Sync, Self::of)
    }

    pub fn of_lane(lane: Lane) -> Self {
        match lane {
            Lane::NextTick => Self::Tick,
            Lane::Microtasks => Self::Micro,
            Lane::Tasks | Lane::Phase(Phase::Timers | Phase::Check) => Self::Task,
            Lane::AnimationFrames => Self::Frame,
            Lane::Phase(Phase::Pending | Phase::Poll | Phase::Close) => Self::Io,
            Lane::Phase(Phase::IdlePrepare) => Self::Sync,
        }
    }
}
