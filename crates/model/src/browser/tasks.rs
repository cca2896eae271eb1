//! How Chromium picks a task: strictly by priority, then by the moment of queueing, across all sources.

use std::collections::BTreeMap;

use loopscope_trace::{Card, Event, JobId, Lane, MoveReason, Place, StartReason};

use super::WindowLoop;
use crate::Job;

/// <https://html.spec.whatwg.org/multipage/webappapis.html#task-source>
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskSource {
    UserInteraction,
    Timer,
    DomManipulation,
    Networking,
    PostedMessage,
    Rendering,
    /// `scheduler.postTask` and `scheduler.yield`, which name their own priority.
    Scheduler(Priority),
    Idle,
}

/// Most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Input,
    OverdueFrame,
    UserBlockingContinuation,
    UserBlocking,
    Continuation,
    Normal,
    BackgroundContinuation,
    Background,
    Idle,
}

impl TaskSource {
    pub(super) fn priority(self) -> Priority {
        match self {
            Self::UserInteraction => Priority::Input,
            Self::Timer | Self::DomManipulation | Self::Networking | Self::PostedMessage | Self::Rendering => {
                Priority::Normal
            }
            Self::Scheduler(priority) => priority,
            Self::Idle => Priority::Idle,
        }
    }
}

pub(super) enum Steps<C> {
    Call(C),
    Input(C),
    Timer(i32),
    Idle(i32),
    UpdateTheRendering,
}

/// A task's place in line.
pub(super) type Ticket = (Priority, u64);

pub(super) struct TaskQueues<C> {
    queued: BTreeMap<Ticket, Job<Steps<C>>>,
    issued: u64,
}

impl<C> TaskQueues<C> {
    pub fn new() -> Self {
        Self { queued: BTreeMap::new(), issued: 0 }
    }

    fn insert(&mut self, priority: Priority, task: Job<Steps<C>>) -> Ticket {
        self.issued += 1;
        self.queued.insert((priority, self.issued), task);
        (priority, self.issued)
    }

    pub fn next_priority(&self) -> Option<Priority> {
        self.queued.keys().next().map(|(priority, _)| *priority)
    }

    pub fn is_next(&self, ticket: Ticket) -> bool {
        self.queued.keys().next() == Some(&ticket)
    }

    pub fn remove(&mut self, ticket: Ticket) {
        self.queued.remove(&ticket);
    }

    pub fn is_empty(&self) -> bool {
        self.queued.is_empty()
    }

    pub fn take(&mut self, job: JobId) -> Option<(Ticket, Job<Steps<C>>)> {
        self.queued.extract_if(.., |_, task| task.id == job).next()
    }

    pub fn take_next(&mut self) -> Option<(Job<Steps<C>>, StartReason)> {
        let ((mut priority, number), task) = self.queued.pop_first()?;
        // Only the head of each lower priority can be older.
        while let Some((&(lower, head), _)) = self.queued.range((priority, u64::MAX)..).next() {
            if head < number {
                return Some((task, StartReason::HigherPriority));
            }
            priority = lower;
        }
        Some((task, StartReason::OldestTask))
    }
}

fn place(priority: Priority) -> Place {
    Place::Queued { lane: Lane::Tasks, rank: priority as u8 }
}

impl<C: Clone> WindowLoop<C> {
    pub(super) fn add_task(&self, source: TaskSource, card: Card, steps: Steps<C>) -> (JobId, Ticket) {
        self.queue_arrived_responses();
        self.let_frame_race();
        let id = self.world.add(card, place(source.priority()));
        (id, self.tasks.borrow_mut().insert(source.priority(), Job { id, callback: steps }))
    }

    /// A task keeps its age when its priority changes.
    pub(super) fn rerank_queued(&self, job: JobId, priority: Priority, card: Card) {
        let tasks = &mut *self.tasks.borrow_mut();
        let Some(((_, number), task)) = tasks.take(job) else { return };
        tasks.queued.insert((priority, number), task);
        let (place, why) = (place(priority), MoveReason::Reranked);
        self.world.record(Event::Moved { job, place, why, card: Some(card) });
        // The trace puts a job at the back of its rank, so the younger ones there must follow it.
        for (_, younger) in tasks.queued.range((priority, number + 1)..(priority, u64::MAX)) {
            self.world.move_job(younger.id, place, why);
        }
    }

    /// Queues a job that the trace already shows elsewhere.
    pub(super) fn move_task(&self, priority: Priority, id: JobId, steps: Steps<C>, why: MoveReason) -> Ticket {
        self.world.move_job(id, place(priority), why);
        self.tasks.borrow_mut().insert(priority, Job { id, callback: steps })
    }
}
