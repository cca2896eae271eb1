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
}

impl<C> Pool<C> {
    pub fn new() -> Self {
        Self { size: USUAL_THREADS, free_at: None, unfinished: BTreeMap::new() }
    }

    pub fn next_due(&self) -> Option<(Nanos, JobId)> {
        self.unfinished.keys().next().copied()
    }

    /// Has a job finish at another time, and frees its thread then.
    fn reschedule(&mut self, (was_due, job): (Nanos, JobId), due: Nanos) {
        if let Some(free_at) = self.free_at.iter_mut().flatten().find(|free_at| **free_at == was_due) {
            *free_at = due;
        }
        let callback = self.unfinished.remove(&(was_due, job));
        self.unfinished.extend(callback.map(|callback| ((due, job), callback)));
    }
}

impl<C: Clone> NodeLoop<C> {
    /// `UV_THREADPOOL_SIZE`, which counts only until the pool's first job.
    pub fn set_pool_size(&self, threads: usize) {
        self.pool.borrow_mut().size = threads.clamp(1, MOST_THREADS);
    }

    /// Sends `work` on one trip through the pool. Poll calls back once it finds the job finished.
    /// Returns when it usually will be, and the job.
    pub fn submit_to_pool(&self, card: Card, work: Nanos, callback: C) -> (Nanos, JobId) {
        let pool = &mut *self.pool.borrow_mut();
        let free_at = pool.free_at.get_or_insert_with(|| {
            if self.imminent_timer().is_none() || self.world.choose(Choice::PoolStartedSlowly, true) {
                self.world.advance(costs::NODE_POOL_START);
            }
            vec![0; pool.size]
        });
        self.world.advance(costs::NODE_POOL_SUBMIT);
        let now = self.world.now();
        let thread = (0..free_at.len()).min_by_key(|&thread| free_at[thread].max(now)).unwrap_or_default();
        let starts = free_at[thread].max(now);
        let mut due = starts + costs::NODE_POOL_TRIP + work;
        // Of the jobs that a script starts for about the same length, any may finish first.
        if self.world.here().is_some() {
            let close = (starts + costs::NODE_POOL_SUBMIT).max(due - costs::NODE_POOL_TRIP - work / 10) + 1..=due;
            let mut rivals: Vec<_> = free_at.iter().copied().filter(|other| close.contains(other)).collect();
            rivals.sort_unstable();
            while let Some(rival) = rivals.pop().filter(|_| self.world.choose(Choice::PoolOvertook, false)) {
                due = rivals.last().map_or(rival - costs::NODE_POOL_SUBMIT, |next| next.midpoint(rival));
            }
        }
        free_at[thread] = due;
        let wait = Wait::Pool { thread: thread as u16, threads: free_at.len() as u16, starts, due };
        let id = self.world.add(card, Place::Waiting(wait));
        pool.unfinished.insert((due, id), callback);
        (due, id)
    }

    /// A job that is within one trip of its end may or may not be finished when poll has to move on: at once if
    /// other work is ready, or else when a 1 ms timer is due.
    pub(super) fn let_pool_race(&self) {
        let mut pool = self.pool.borrow_mut();
        let Some((first_due, _)) = pool.next_due() else { return };
        let now = self.world.now();
        if self.can_sleep() && self.imminent_timer().is_none_or(|tick| first_due <= tick) {
            return;
        }
        let near = pool.unfinished.keys().copied().take_while(|(due, _)| *due <= now + costs::NODE_POOL_TRIP);
        let near: Vec<_> = near.filter(|(due, _)| due + costs::NODE_POOL_TRIP > now).collect();
        for key @ (due, _) in near {
            match (due <= now, self.world.choose(Choice::PoolFinished, due <= now)) {
                (true, true) => {}
                (false, true) => {
                    // A time of its own keeps its place in the order.
                    self.world.advance(1);
                    pool.reschedule(key, self.world.now().min(due));
                }
                (true, false) => {
                    let behind: Vec<_> = pool.unfinished.range(key..).map(|(key, _)| *key).rev().collect();
                    return behind.into_iter().for_each(|key| pool.reschedule(key, key.0 + costs::NODE_POOL_TRIP));
                }
                (false, false) => return,
            }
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
