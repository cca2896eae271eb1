//! Tasks that wait before they are queued: for the network, or for a delay that is not a timer's.

use std::collections::BTreeMap;

use loopscope_trace::{Card, Event, JobId, MoveReason, Nanos, Place, TaskPriority, Wait};

use super::tasks::Steps;
use super::{Priority, TaskSource, WindowLoop};
use crate::costs;

pub(super) enum Delayed<C> {
    Task(Priority, C),
    /// The timeout of the idle callback with this id.
    IdleTimeout(i32),
}

pub(super) struct Awaited<C> {
    responses: BTreeMap<(Nanos, JobId), C>,
    pub delayed: BTreeMap<(Nanos, JobId), Delayed<C>>,
}

impl<C> Awaited<C> {
    pub fn new() -> Self {
        Self { responses: BTreeMap::new(), delayed: BTreeMap::new() }
    }

    pub fn next_due(&self) -> Option<(Nanos, JobId)> {
        self.responses.keys().next().into_iter().chain(self.delayed.keys().next()).min().copied()
    }
}

impl Priority {
    /// What follows a `yield()` goes ahead of the tasks that have its priority.
    pub fn of_posted(priority: TaskPriority, is_continuation: bool) -> Self {
        match (priority, is_continuation) {
            (TaskPriority::UserBlocking, true) => Self::UserBlockingContinuation,
            (TaskPriority::UserBlocking, false) => Self::UserBlocking,
            (TaskPriority::UserVisible, true) => Self::Continuation,
            (TaskPriority::UserVisible, false) => Self::Normal,
            (TaskPriority::Background, true) => Self::BackgroundContinuation,
            (TaskPriority::Background, false) => Self::Background,
        }
    }
}

impl<C: Clone> WindowLoop<C> {
    /// A networking task, for data that is there at `due`.
    pub fn await_network(&self, card: Card, due: Nanos, callback: C) -> JobId {
        let since = self.world.now();
        if due <= since {
            return self.add_task(TaskSource::Networking, card, Steps::Call(callback)).0;
        }
        let job = self.world.add(card, Place::Waiting(Wait::Network { since, due }));
        self.awaited.borrow_mut().responses.insert((due, job), callback);
        job
    }

    /// When the answer to a request made now will be here, if the server takes `after` to give it.
    pub fn response_due(&self, after: Nanos) -> Nanos {
        self.world.now().saturating_add(after).saturating_add(costs::ROUND_TRIP)
    }

    /// Another thread queues these, so they get in line even while JavaScript runs.
    pub(super) fn queue_arrived_responses(&self) {
        let responses = &mut self.awaited.borrow_mut().responses;
        while let Some(first) = responses.first_entry().filter(|first| first.key().0 <= self.world.now()) {
            let ((_, job), callback) = first.remove_entry();
            self.move_task(TaskSource::Networking.priority(), job, Steps::Call(callback), MoveReason::ResponseArrived);
        }
    }

    /// <https://wicg.github.io/scheduling-apis/#schedule-a-posttask-task>
    pub fn post_task(&self, card: Card, priority: Priority, delay: Nanos, callback: C) -> JobId {
        if delay == 0 {
            return self.add_task(TaskSource::Scheduler(priority), card, Steps::Call(callback)).0;
        }
        let (since, due) = (self.world.now(), self.world.now().saturating_add(delay));
        let job = self.world.add(card, Place::Waiting(Wait::Timer { since, due }));
        self.awaited.borrow_mut().delayed.insert((due, job), Delayed::Task(priority, callback));
        job
    }

    /// Delays are noticed between tasks, along with the timers, in the order they ran out.
    pub(super) fn queue_delayed_tasks(&self) {
        let delayed = &mut self.awaited.borrow_mut().delayed;
        while let Some(first) = delayed.first_entry().filter(|first| first.key().0 <= self.world.now()) {
            let ((due, job), task) = first.remove_entry();
            self.queue_timers_due_by(due);
            match task {
                Delayed::Task(priority, callback) => {
                    self.move_task(priority, job, Steps::Call(callback), MoveReason::DelayOver);
                }
                Delayed::IdleTimeout(id) => self.time_out_idle_callback(id),
            }
        }
    }

    /// Gives a posted task a new priority, unless it has started. `card` is what it now says.
    pub fn rerank_task(&self, job: JobId, priority: Priority, card: Card) {
        let waiting = self.awaited.borrow_mut().delayed.iter_mut().find(|((_, id), _)| *id == job).map(|(_, task)| {
            if let Delayed::Task(old, _) = task {
                *old = priority;
            }
        });
        if waiting.is_none() {
            self.rerank_queued(job, priority, card);
        }
    }

    /// Removes a networking or posted task, unless it has started.
    pub fn cancel_task(&self, job: JobId) {
        let Awaited { responses, delayed } = &mut *self.awaited.borrow_mut();
        let is_it = |(_, id): &(Nanos, JobId)| *id == job;
        if responses.extract_if(.., |key, _| is_it(key)).next().is_some()
            || delayed.extract_if(.., |key, _| is_it(key)).next().is_some()
            || self.tasks.borrow_mut().take(job).is_some()
        {
            self.world.record(Event::Cancelled { job });
        }
    }
}
