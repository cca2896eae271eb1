//! A run as a sequence of steps, built while its entries arrive.

use crate::activity::Activities;
use crate::frames::Frames;
use crate::step::{Role, Step, role};
use crate::{
    AgentId, Ending, Entry, Event, Frame, Inconsistency, JobKind, Level, Measurement, Nanos, Service, SmallMap,
    Snapshot, Span, Text,
};

/// The fewest entries between two kept snapshots.
const KEYFRAME_GAP: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playback {
    entries: Vec<Entry>,
    pub(crate) steps: Vec<Step>,
    pub(crate) activities: Activities,
    service: Service,
    pub(crate) workers: SmallMap<AgentId, (Text, Activities)>,
    head: Snapshot,
    pub(crate) frames: Frames,
    /// The entries that hold a measurement.
    measured: Vec<usize>,
    /// Snapshots to replay from, each with the number of entries behind it.
    keyframes: Vec<(usize, Snapshot)>,
    /// The steps at which a task starts.
    task_starts: Vec<usize>,
    /// The step of each write to the console, and the job that made it.
    writes: Vec<(usize, Option<JobKind>, Option<Span>)>,
    scheduling_lines: SmallMap<u32, JobKind>,
}

/// Everything that a view needs to draw one step.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub step: usize,
    /// The clock once the step is over.
    pub at: Nanos,
    /// The entry that the step is about.
    pub entry: Entry,
    /// The job or call that the entry is about.
    pub subject: Option<Frame>,
    /// How many like events the step stands for, as when three timers fall due together.
    pub count: u32,
    /// The state once the step is over.
    pub snapshot: Snapshot,
}

/// One write to the console.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConsoleWrite<'a> {
    pub step: usize,
    pub at: Nanos,
    pub span: Option<Span>,
    pub job: Option<JobKind>,
    pub level: Level,
    pub text: &'a str,
}

impl Playback {
    /// Takes the next chunk of a trace, up to the first entry that cannot follow those before it.
    pub fn ingest(&mut self, chunk: impl IntoIterator<Item = Entry>) -> Result<(), Inconsistency> {
        chunk.into_iter().try_for_each(|entry| self.push(entry))
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// The state after every entry so far.
    pub fn head(&self) -> &Snapshot {
        &self.head
    }

    pub fn service(&self) -> &Service {
        &self.service
    }

    /// Whether the snippet got as far as starting.
    pub fn began(&self) -> bool {
        matches!(self.entries.first(), Some(Entry { event: Event::Began { .. }, .. }))
    }

    /// `None` while the run goes on.
    pub fn ending(&self) -> Option<&Ending> {
        match &self.entries.last()?.event {
            Event::Ended(ending) => Some(ending),
            _ => None,
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The first step at which the entry with this index has taken effect, or the last step.
    pub fn step_of_entry(&self, index: usize) -> usize {
        self.steps.partition_point(|step| step.end <= index).min(self.steps.len().saturating_sub(1))
    }

    /// How many entries have taken effect at `step`.
    pub fn entries_applied(&self, step: usize) -> Option<usize> {
        Some(self.steps.get(step)?.end)
    }

    /// Seeks to `step`, in time proportional to the size of the snapshot and not to the length of the run.
    pub fn moment(&self, step: usize) -> Option<Moment> {
        let Step { cause, end, count, at } = *self.steps.get(step)?;
        let earlier = self.keyframes.partition_point(|(applied, _)| *applied <= cause);
        let (applied, mut snapshot) = self.keyframes[..earlier].last().cloned().unwrap_or_default();
        replay(&mut snapshot, &self.entries[applied..cause]);
        let entry = self.entries[cause].clone();
        let subject = subject(&entry.event, &snapshot);
        replay(&mut snapshot, &self.entries[cause..end]);
        Some(Moment { step, at, entry, subject, count, snapshot })
    }

    /// The first step after `step` at which a task starts.
    pub fn next_task(&self, step: usize) -> Option<usize> {
        self.task_starts.get(self.task_starts.partition_point(|start| *start <= step)).copied()
    }

    pub fn console_write(&self, index: usize) -> Option<ConsoleWrite<'_>> {
        let (step, job, job_span) = *self.writes.get(index)?;
        match &self.entries[self.steps[step].cause] {
            Entry { at, span, event: Event::Logged { level, text } } => {
                Some(ConsoleWrite { step, at: *at, span: span.or(job_span), job, level: *level, text })
            }
            _ => None,
        }
    }

    /// The first step by whose end the clock has reached `time`, or the last step.
    pub fn first_step_reaching(&self, time: Nanos) -> usize {
        self.steps.partition_point(|step| step.at < time).min(self.steps.len().saturating_sub(1))
    }

    pub fn measurements(&self) -> impl Iterator<Item = &Measurement> {
        self.measured.iter().filter_map(|index| match &self.entries[*index].event {
            Event::Measured(measurement) => Some(&**measurement),
            _ => None,
        })
    }

    /// The workers that have started so far, with their names.
    pub fn workers(&self) -> impl Iterator<Item = (AgentId, &Text)> {
        self.workers.iter().map(|(agent, (name, _))| (*agent, name))
    }

    /// The lines that make jobs, each with the kind of its first.
    pub fn scheduling_lines(&self) -> &SmallMap<u32, JobKind> {
        &self.scheduling_lines
    }

    fn push(&mut self, entry: Entry) -> Result<(), Inconsistency> {
        let index = self.entries.len();
        let adjoining = self.steps.last().filter(|step| step.end == index).map(|step| &self.entries[step.cause..]);
        let role = role(&entry, &self.head, adjoining.unwrap_or_default());
        self.head.apply(&entry)?;

        let at = if let Event::Slept { until, .. } = entry.event { until } else { entry.at };
        match (role, self.steps.last_mut()) {
            (Role::Leads, _) => self.steps.push(Step { cause: index, end: index + 1, count: 1, at }),
            (Role::Completes | Role::Repeats, Some(step)) => {
                (step.end, step.at) = (index + 1, at);
                step.count += u32::from(role == Role::Repeats);
            }
            _ => {}
        }
        let step = self.steps.len().saturating_sub(1);
        self.frames.record(&entry);
        self.index(&entry.event, step);
        match (&self.head.worker, &entry.event) {
            (_, Event::Switched(_)) => {}
            (Some(name), _) => {
                let (_, activities) =
                    self.workers.get_or_insert_with(self.head.agent, || (name.clone(), Activities::default()));
                activities.record(&entry, step, &self.head);
            }
            (None, _) => {
                self.activities.record(&entry, step, &self.head);
                self.service.record(&entry, step, &self.head);
            }
        }
        self.entries.push(entry);
        self.keep_keyframe();
        Ok(())
    }

    fn index(&mut self, event: &Event, step: usize) {
        match event {
            Event::Started { .. } | Event::Invoked { .. } => {
                if matches!(&self.head.stack[..], [Frame::Job { card, .. }] if !card.kind.is_between_tasks()) {
                    self.task_starts.push(step);
                }
            }
            Event::Measured(_) => self.measured.push(self.entries.len()),
            Event::Logged { .. } => {
                let job = self.head.running();
                self.writes.push((step, job.map(|card| card.kind), job.and_then(|card| card.span)));
            }
            Event::Added { card, .. } if !matches!(card.kind, JobKind::Engine(_) | JobKind::RejectionReport) => {
                if let Some(span) = card.span {
                    self.scheduling_lines.get_or_insert_with(span.line, || card.kind);
                }
            }
            _ => {}
        }
    }

    /// Keyframes lie at least their own size apart, so together they are no larger than the trace.
    fn keep_keyframe(&mut self) {
        let gap = self.entries.len() - self.keyframes.last().map_or(0, |(applied, _)| *applied);
        if gap >= KEYFRAME_GAP.max(self.head.board.len() + self.head.stack.len()) {
            self.keyframes.push((self.entries.len(), self.head.clone()));
        }
    }
}

fn replay(snapshot: &mut Snapshot, entries: &[Entry]) {
    for entry in entries {
        snapshot.apply(entry).expect("a playback keeps only entries that applied");
    }
}

fn subject(event: &Event, before: &Snapshot) -> Option<Frame> {
    match event {
        Event::Added { job, card, .. } | Event::Invoked { job, card } | Event::Moved { job, card: Some(card), .. } => {
            Some(Frame::Job { job: *job, card: card.clone() })
        }
        Event::RefChanged { job, .. }
        | Event::Moved { job, .. }
        | Event::Cancelled { job }
        | Event::Started { job, .. }
        | Event::Slept { job, .. } => {
            before.board.get(*job).map(|pending| Frame::Job { job: *job, card: pending.card.clone() })
        }
        Event::Entered(call) => Some(Frame::Call(call.clone())),
        _ => before.stack.last().cloned(),
    }
}
