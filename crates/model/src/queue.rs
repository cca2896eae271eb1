//! A first-in, first-out lane of jobs.

use std::cell::RefCell;
use std::collections::VecDeque;

use loopscope_trace::{Card, JobId, Lane, Place};

use crate::World;

#[derive(Clone)]
pub struct Job<C> {
    pub id: JobId,
    pub callback: C,
}

pub struct Queue<C> {
    lane: Lane,
    jobs: RefCell<VecDeque<Job<C>>>,
}

impl<C> Queue<C> {
    pub(crate) fn new(lane: Lane) -> Self {
        Self { lane, jobs: RefCell::default() }
    }

    pub fn add(&self, world: &World, card: Card, callback: C) {
        let id = world.add(card, Place::back_of(self.lane));
        self.push(Job { id, callback });
    }

    /// Takes a job whose arrival the caller has recorded.
    pub fn push(&self, job: Job<C>) {
        self.jobs.borrow_mut().push_back(job);
    }

    pub(crate) fn pop(&self) -> Option<Job<C>> {
        self.jobs.borrow_mut().pop_front()
    }

    /// Detaches the present jobs; any added from now on form the next batch.
    pub(crate) fn take_batch(&self) -> VecDeque<Job<C>> {
        self.jobs.take()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.jobs.borrow().is_empty()
    }
}
