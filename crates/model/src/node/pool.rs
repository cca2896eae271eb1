//! libuv's thread pool: four threads that take jobs from one queue.

use std::collections::BTreeMap;

use loopscope_trace::{Card, Choice, JobId, Lane, MoveReason, Nanos, Phase, Place, Wait};

use super::NodeLoop;
use crate::{Job, costs};

const THREADS: usize = 4;

pub(super) struct Pool<C> {
    /// When each thread is next free. `None` until the threads are started.
    free_at: Option<[Nanos; THREADS]>,
    unfinished: BTreeMap<(Nanos, JobId), C>,
    /// The last job whose race with poll was decided.
    raced: Option<JobId>,
}

impl<C> Pool<C> {
    pub fn new() -> Self {
        Self { free_at: None, unfinished: BTreeMap::new(), raced: None }
    }

    pub fn next_due(&self) -> Option<(Nanos, JobId)> {
        self.unfinished.keys().next().copied()
    }
}

impl<C: Clone> NodeLoop<C> {
    /// Sends `work` on one trip through the pool. Poll calls back once it finds the job finished.
    pub fn submit_to_pool(&self, card: Card, work: Nanos, callback: C) {
        let mut pool = self.pool.borrow_mut();
        let free_at = pool.free_at.get_or_insert_with(|| {
            self.world.advance(costs::NODE_POOL_START);
            [0; THREADS]
        });
        let now = self.world.now();
        free_at.sort_unstable();
        let due = free_at[0].max(now) + costs::NODE_POOL_TRIP + work;
        free_at[0] = due;
        let id = self.world.add(card, Place::Waiting(Wait::Pool { since: now, due }));
        pool.unfinished.insert((due, id), callback);
    }

    /// A quick job may or may not be finished by a poll that cannot wait for it.
    pub(super) fn let_pool_race(&self) {
        let mut pool = self.pool.borrow_mut();
        let Some((due, job)) = pool.next_due() else { return };
        let left = due.saturating_sub(self.world.now());
        if (1..=costs::NODE_POOL_TRIP).contains(&left)
            && pool.raced.replace(job) != Some(job)
            && self.world.choose(Choice::PoolFinished, false)
        {
            self.world.advance(left);
        }
    }

    /// The jobs finished by now, in the order they finished.
    pub(super) fn collect_finished_work(&self) -> Vec<Job<C>> {
        let mut pool = self.pool.borrow_mut();
        let mut finished = Vec::new();
        while let Some(first) = pool.unfinished.first_entry().filter(|first| first.key().0 <= self.world.now()) {
            let ((_, id), callback) = first.remove_entry();
            self.world.move_job(id, Place::back_of(Lane::Phase(Phase::Poll)), MoveReason::PoolFinished);
            finished.push(Job { id, callback });
        }
        finished
    }
}
