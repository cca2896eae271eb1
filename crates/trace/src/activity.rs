//! What kept the thread busy, and when: the raw material of the timeline.

use crate::{Entry, Event, Fold, Frame, JobKind, LONG_TASK, Label, Nanos, Snapshot};

/// How many levels of the call stack the timeline shows.
pub const TIMELINE_ROWS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Doing {
    Job(JobKind, Label),
    /// A call, with the kind of the job that made it.
    Call(Option<JobKind>, Label),
    Idle,
    /// Jobs and calls that ran unrecorded.
    Folded(u64),
    /// A task that, with its microtasks, lasted this long.
    LongTask(Nanos),
}

/// A run of steps, both ends included, and the time they took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    pub first: usize,
    pub last: usize,
    pub since: Nanos,
    pub until: Nanos,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Activity {
    pub doing: Doing,
    pub row: usize,
    pub extent: Extent,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Activities {
    /// In order of their start.
    pub all: Vec<Activity>,
    /// The activities still on the stack: the depth of each, and its index in `all`.
    open: Vec<(usize, usize)>,
    /// The latest task, with the microtasks that have followed it.
    task: Option<Extent>,
    long_tasks: Vec<Extent>,
}

impl Activities {
    /// Takes in an entry that belongs to `step` and has left the run in the state `after`.
    pub fn record(&mut self, entry: &Entry, step: usize, after: &Snapshot) {
        let now = Extent { first: step, last: step, since: entry.at, until: entry.at };
        match &entry.event {
            Event::Folded(fold) => return self.record_fold(fold, now, after),
            Event::Slept { until, .. } => self.add(Doing::Idle, Extent { until: *until, ..now }),
            Event::Started { .. } | Event::Invoked { .. } | Event::Entered(_) => {
                self.open_frame(after.stack.len() - 1, now, after);
            }
            _ => {}
        }
        self.extend_open(now);
        self.open.retain(|(depth, _)| *depth < after.stack.len());
    }

    pub fn long_tasks(&self) -> impl Iterator<Item = Extent> {
        self.long_tasks.iter().copied().chain(self.task.filter(Extent::is_long))
    }

    fn record_fold(&mut self, fold: &Fold, now: Extent, after: &Snapshot) {
        let kept = fold.kept_frames as usize;
        self.open.retain(|(depth, _)| *depth < kept);
        if kept == 0 {
            // A fold does not say where its tasks ended, so none is measured across it.
            self.end_task();
        }
        self.extend_open(now);
        self.add(Doing::Folded(fold.calls.max(fold.jobs.into())), Extent { since: fold.since, ..now });
        for depth in kept..after.stack.len() {
            self.open_frame(depth, Extent { first: now.last + 1, ..now }, after);
        }
    }

    fn open_frame(&mut self, depth: usize, now: Extent, after: &Snapshot) {
        if self.open.len() == TIMELINE_ROWS || after.is_callback(depth) {
            return;
        }
        let doing = match &after.stack[depth] {
            Frame::Job { card, .. } => {
                if depth == 0 && !card.kind.is_between_tasks() {
                    self.end_task();
                    self.task = Some(now);
                }
                Doing::Job(card.kind, card.label.clone())
            }
            Frame::Call(call) => Doing::Call(after.running().map(|card| card.kind), call.label.clone()),
        };
        self.add(doing, now);
        self.open.push((depth, self.all.len() - 1));
    }

    fn add(&mut self, doing: Doing, extent: Extent) {
        if self.open.len() < TIMELINE_ROWS {
            self.all.push(Activity { doing, row: self.open.len(), extent });
        }
    }

    fn extend_open(&mut self, now: Extent) {
        for (_, index) in &self.open {
            self.all[*index].extent.reach(now);
        }
        if let Some(task) = self.task.as_mut().filter(|_| !self.open.is_empty()) {
            task.reach(now);
        }
    }

    fn end_task(&mut self) {
        self.long_tasks.extend(self.task.take().filter(Extent::is_long));
    }
}

impl Extent {
    fn is_long(&self) -> bool {
        self.until - self.since >= LONG_TASK
    }

    fn reach(&mut self, later: Self) {
        (self.last, self.until) = (later.last, later.until);
    }
}
