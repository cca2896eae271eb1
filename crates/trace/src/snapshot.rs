//! The state of a run after some of its entries.

use std::{fmt, mem};

use crate::{
    AgentId, Board, Call, Card, Entry, Event, Fold, Frame, Host, JobId, JobKind, Nanos, Pending, Phase, Place,
    RenderStep, Screen, SmallMap, Span, Text,
};

/// Its stack, board and phase are those of the agent that the last entry came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub agent: AgentId,
    /// The agent's name, if it is a worker.
    pub worker: Option<Text>,
    /// The other agents, each as its last entry left it.
    pub others: SmallMap<AgentId, Snapshot>,
    pub at: Nanos,
    pub host: Host,
    pub module: bool,
    /// Bottom first.
    pub stack: Vec<Frame>,
    /// Where the top of the stack was last seen.
    pub position: Option<Span>,
    pub board: Board,
    /// Node's phase and turn, while its loop runs.
    pub phase: Option<(Phase, u32)>,
    /// The last rendering step reached, and its frame.
    pub rendering: Option<(RenderStep, u32)>,
    pub screen: Screen,
    /// How many writes the console has had.
    pub console_len: usize,
    /// How many threads Node's pool has: none until it is given something to do.
    pub pool_threads: u16,
    pub ended: bool,
}

/// Why an entry cannot follow those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inconsistency {
    AfterEnd,
    TimeWentBack,
    AlreadyPending(JobId),
    NotPending(JobId),
    NotQueued(JobId),
    NotOnTop(JobId),
    NoCallOnTop,
    FoldKeepsTooMuch,
}

impl fmt::Display for Inconsistency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AfterEnd => write!(f, "an entry follows the ending"),
            Self::TimeWentBack => write!(f, "the clock went back"),
            Self::AlreadyPending(JobId(job)) => write!(f, "job {job} was added twice"),
            Self::NotPending(JobId(job)) => write!(f, "job {job} is neither waiting nor queued"),
            Self::NotQueued(JobId(job)) => write!(f, "job {job} started without joining a lane"),
            Self::NotOnTop(JobId(job)) => write!(f, "job {job} finished while not on top of the stack"),
            Self::NoCallOnTop => write!(f, "a call left the stack without being on top of it"),
            Self::FoldKeepsTooMuch => write!(f, "a fold keeps more frames than the stack has"),
        }
    }
}

impl std::error::Error for Inconsistency {}

impl Snapshot {
    pub fn apply(&mut self, entry: &Entry) -> Result<(), Inconsistency> {
        if self.ended {
            return Err(Inconsistency::AfterEnd);
        }
        if entry.at < self.at {
            return Err(Inconsistency::TimeWentBack);
        }
        self.at = entry.at;
        self.position = entry.span.or(self.position);

        match &entry.event {
            Event::Began { host, module } => (self.host, self.module) = (*host, *module),
            Event::Switched(agent) => self.switch_to(*agent),
            Event::WorkerStarted { name } => self.worker = Some(name.clone()),
            Event::WorkerEnded { .. } => (self.stack, self.board, self.phase, self.position) = Default::default(),
            Event::Added { job, card, place } => self.place(*job, card.clone(), *place)?,
            Event::Moved { job, place, card, .. } => {
                let old = self.take(*job)?;
                self.place(*job, card.clone().unwrap_or(old.card), *place)?;
            }
            Event::RefChanged { job, refed } => self.board.set_ref(*job, *refed),
            Event::RequestArrived { .. } | Event::RequestEnded { .. } => {}
            Event::Cancelled { job } => drop(self.take(*job)?),
            Event::Started { job, .. } => match self.take(*job)? {
                Pending { card, place: Place::Queued { .. }, .. } => self.push(Frame::Job { job: *job, card }),
                _ => return Err(Inconsistency::NotQueued(*job)),
            },
            Event::Invoked { job, card } => self.push(Frame::Job { job: *job, card: card.clone() }),
            Event::Finished { job } => match self.stack.pop() {
                Some(Frame::Job { job: top, .. }) if top == *job => self.position = None,
                _ => return Err(Inconsistency::NotOnTop(*job)),
            },
            Event::Entered(call) => {
                self.stack.push(Frame::Call(call.clone()));
                // A resumed call carries on from its pause, not from its first line.
                self.position = entry.span.or(call.span);
            }
            Event::Left(_) => match self.stack.pop() {
                Some(Frame::Call(call)) => self.position = call.from.or(self.position),
                _ => return Err(Inconsistency::NoCallOnTop),
            },
            Event::Logged { .. } => self.console_len += 1,
            Event::PhaseEntered { phase, turn } => self.phase = Some((*phase, *turn)),
            Event::LoopEmptied => self.phase = None,
            Event::Rendered { step, frame } => self.rendering = Some((*step, *frame)),
            Event::Page(event) => self.screen.apply(event),
            Event::Folded(fold) => self.apply_fold(fold, entry.span)?,
            Event::Ended(_) => self.ended = true,
            Event::Measured(_) | Event::Sampled { .. } => {}
            Event::Prepared(_) => {}
            Event::Overflowed { .. } | Event::Worked { .. } | Event::Slept { .. } | Event::Chose { .. } => {}
        }
        Ok(())
    }

    /// The main agent's state, which is the one that renders.
    pub fn main(&self) -> &Self {
        self.others.get(&AgentId::MAIN).unwrap_or(self)
    }

    /// The innermost job on the stack.
    pub fn running(&self) -> Option<&Card> {
        self.jobs_on_stack().next_back()
    }

    /// What Node's loop would go on for: ref'd timers, immediates and handles, and unfinished requests.
    pub fn keeping_alive(&self) -> impl Iterator<Item = &Pending> {
        let phases = [Phase::Timers, Phase::Pending, Phase::Poll, Phase::Check, Phase::Close];
        let queued = phases.into_iter().flat_map(|phase| self.board.queued(crate::Lane::Phase(phase)));
        queued.chain(self.board.waiting()).filter(|pending| {
            use JobKind::*;
            let counts = matches!(pending.card.kind, Timeout(_) | Interval(_) | Immediate | Handle(_) | Io | Close);
            counts && self.board.is_refed(pending.job)
        })
    }

    pub fn is_rendering(&self) -> bool {
        self.jobs_on_stack().any(|card| card.kind == JobKind::Rendering)
    }

    /// Whether the frame at `depth` is the callback of the job right below it, and so shares that job's card.
    pub fn is_callback(&self, depth: usize) -> bool {
        match depth.checked_sub(1).and_then(|below| self.stack.get(below..=depth)) {
            Some([below, Frame::Call(call)]) => call.is_callback_of(below),
            _ => false,
        }
    }

    fn jobs_on_stack(&self) -> impl DoubleEndedIterator<Item = &Card> {
        self.stack.iter().filter_map(|frame| match frame {
            Frame::Job { card, .. } => Some(card),
            Frame::Call(_) => None,
        })
    }

    fn switch_to(&mut self, agent: AgentId) {
        let mut others = mem::take(&mut self.others);
        let Self { at, host, module, console_len, .. } = *self;
        let screen = mem::take(&mut self.screen);
        let next = Self { agent, at, host, module, console_len, screen, ..others.remove(&agent).unwrap_or_default() };
        let last = mem::replace(self, next);
        others.get_or_insert_with(last.agent, || last);
        self.others = others;
    }

    fn push(&mut self, frame: Frame) {
        self.position = frame.span();
        self.stack.push(frame);
    }

    fn place(&mut self, job: JobId, card: Card, place: Place) -> Result<(), Inconsistency> {
        if self.board.get(job).is_some() {
            return Err(Inconsistency::AlreadyPending(job));
        }
        if let Place::Waiting(crate::Wait::Pool { threads, .. }) = place {
            self.pool_threads = threads;
        }
        self.board.insert(Pending { job, card, place });
        Ok(())
    }

    fn take(&mut self, job: JobId) -> Result<Pending, Inconsistency> {
        self.board.remove(job).ok_or(Inconsistency::NotPending(job))
    }

    fn apply_fold(&mut self, fold: &Fold, position: Option<Span>) -> Result<(), Inconsistency> {
        for job in &fold.removed {
            self.take(*job)?;
        }
        for (job, card, place) in &fold.placed {
            self.place(*job, card.clone(), *place)?;
        }
        for (job, refed) in &fold.refs {
            self.board.set_ref(*job, *refed);
        }
        if fold.kept_frames as usize > self.stack.len() {
            return Err(Inconsistency::FoldKeepsTooMuch);
        }
        self.stack.truncate(fold.kept_frames as usize);
        self.stack.extend(fold.pushed.iter().cloned());
        self.position = position.or_else(|| self.stack.last()?.span());
        self.phase = fold.phase.or(self.phase);
        self.rendering = fold.rendering.or(self.rendering);
        fold.page.iter().for_each(|event| self.screen.apply(event));
        Ok(())
    }
}

impl Frame {
    /// The function's code, or the call that made the job.
    pub fn span(&self) -> Option<Span> {
        match self {
            Self::Job { card, .. } => card.span,
            Self::Call(call) => call.span,
        }
    }
}

impl Call {
    pub(crate) fn is_callback_of(&self, below: &Frame) -> bool {
        self.from.is_none() && matches!(below, Frame::Job { card, .. } if !card.kind.is_top_level())
    }
}

impl JobKind {
    /// Whether the job is the snippet's own top-level code.
    pub fn is_top_level(self) -> bool {
        matches!(self, Self::Script | Self::Module)
    }

    /// Whether the job runs between tasks, from the microtask or nextTick queue.
    pub fn is_between_tasks(self) -> bool {
        matches!(
            self,
            Self::Then
                | Self::Catch
                | Self::Finally
                | Self::Await
                | Self::Microtask
                | Self::Mutations
                | Self::Engine(_)
                | Self::NextTick
        )
    }
}
