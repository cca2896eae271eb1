//! libuv's thread pool: threads that take jobs from one queue.

use std::collections::BTreeMap;

use loopscope_trace::{Card, Choice, JobId, Lane, MoveReason, Nanos, Phase, Place, Wait};

use super::NodeLoop;
use crate::{Job, costs};

const USUAL_THREADS: usize = 4;
const MOST_THREADS: usize = 1024;

pub(super) struct Pool<C> {
    size: usize,
    /// When each thread is next free. `None` until the threads are started.
    free_at: Option<Vec<Nanos>>,
    unfinished: BTreeMap<(Nanos, JobId), C>,
    /// The last job whose race with poll was decided.
    raced: Option<JobId>,
}

impl<C> Pool<C> {
    pub fn new() -> Self {
        Self { size: USUAL_THREADS, free_at: None, unfinished: BTreeMap::new(), raced: None }
    }

    pub fn next_due(&self) -> Option<(Nanos, JobId)> {
        self.unfinished.keys().next().copied()
    }
}

impl<C: Clone> NodeLoop<C> {
    /// `UV_THREADPOOL_SIZE`, which counts only until the pool's first job.
    pub fn set_pool_size(&self, threads: usize) {
        self.pool.borrow_mut().size = threads.clamp(1, MOST_THREADS);
    }

    /// Sends `work` on one trip through the pool. Poll calls back once it finds the job finished.
    /// Returns when it will be, and the job.
    pub fn submit_to_pool(&self, card: Card, work: Nanos, callback: C) -> (Nanos, JobId) {
        let pool = &mut *self.pool.borrow_mut();
        let free_at = pool.free_at.get_or_insert_with(|| {
            self.world.advance(costs::NODE_POOL_START);
            vec![0; pool.size]
        });
        let now = self.world.now();
        let thread = (0..free_at.len()).min_by_key(|&thread| free_at[thread].max(now)).unwrap_or_default();
        let starts = free_at[thread].max(now);
        let mut due = starts + costs::NODE_POOL_TRIP + work;
        // Of two jobs that a script starts for about the same length, either may finish first.
        let close = due - (costs::NODE_POOL_TRIP + work) / 10..=due;
        let rival = free_at.iter().copied().filter(|other| close.contains(other) && *other > starts + 1).min();
        if let Some(rival) = rival.filter(|_| self.world.here().is_some())
            && self.world.choose(Choice::PoolOvertook, false)
        {
            due = rival - 1;
        }
        free_at[thread] = due;
        let wait = Wait::Pool { thread: thread as u16, threads: free_at.len() as u16, starts, due };
        let id = self.world.add(card, Place::Waiting(wait));
        pool.unfinished.insert((due, id), callback);
        (due, id)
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
