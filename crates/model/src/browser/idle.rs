//! <https://w3c.github.io/requestidlecallback/#processing>

use std::collections::BTreeMap;

use loopscope_trace::{Card, Event, JobId, MILLISECOND, MoveReason, Nanos, Place, Wait};

use super::awaited::Delayed;
use super::tasks::{Steps, Ticket};
use super::{Priority, TaskSource, WindowLoop};
use crate::{Halt, Host};

const LONGEST_PERIOD: Nanos = 50 * MILLISECOND;

struct Request<C> {
    job: JobId,
    callback: C,
    timeout_at: Option<Nanos>,
    /// Set once it is queued.
    ticket: Option<Ticket>,
}

/// What a running idle callback is told.
#[derive(Clone, Copy, Default)]
pub struct IdleDeadline {
    pub at: Nanos,
    pub did_timeout: bool,
}

pub(super) struct Idleness<C> {
    requests: BTreeMap<i32, Request<C>>,
    last_id: i32,
    period_ends: Nanos,
    running: IdleDeadline,
    /// Whether the thread has ever been out of work.
    pub has_rested: bool,
}

impl<C> Idleness<C> {
    pub fn new() -> Self {
        let (requests, running) = Default::default();
        Self { requests, last_id: 0, period_ends: 0, running, has_rested: false }
    }

    /// A callback requested during an idle period waits for the next.
    pub fn next_due(&self, now: Nanos) -> Option<(Nanos, JobId)> {
        Some((self.period_ends, self.requests.values().next()?.job)).filter(|_| self.period_ends > now)
    }
}

impl<C: Clone> WindowLoop<C> {
    /// A `timeout` of zero is none.
    pub fn request_idle_callback(&self, card: Card, timeout: Nanos, callback: C) -> i32 {
        let job = self.world.add(card, Place::Waiting(Wait::Idle));
        let idleness = &mut *self.idleness.borrow_mut();
        idleness.last_id += 1;
        let timeout_at = (timeout > 0).then(|| self.world.now() + timeout);
        if let Some(due) = timeout_at {
            self.awaited.borrow_mut().delayed.insert((due, job), Delayed::IdleTimeout(idleness.last_id));
        }
        idleness.requests.insert(idleness.last_id, Request { job, callback, timeout_at, ticket: None });
        idleness.last_id
    }

    pub fn cancel_idle_callback(&self, id: i32) {
        if let Some(request) = self.withdraw_idle_request(id) {
            self.world.record(Event::Cancelled { job: request.job });
        }
    }

    pub fn idle_deadline(&self) -> IdleDeadline {
        self.idleness.borrow().running
    }

    fn withdraw_idle_request(&self, id: i32) -> Option<Request<C>> {
        let request = self.idleness.borrow_mut().requests.remove(&id)?;
        if let Some(due) = request.timeout_at {
            self.awaited.borrow_mut().delayed.remove(&(due, request.job));
        }
        if let Some(ticket) = request.ticket {
            self.tasks.borrow_mut().remove(ticket);
        }
        Some(request)
    }

    /// With nothing else to run, queues the callbacks requested so far.
    pub(super) fn start_idle_period_if_free(&self) {
        let is_free = {
            let idleness = self.idleness.borrow();
            // A page that is loading makes its first frame before it counts as idle.
            let display = self.display.borrow();
            let awaits_first_frame = (!idleness.has_rested || display.ends_loading) && display.next_due().is_some();
            !idleness.requests.is_empty() && idleness.period_ends <= self.world.now() && !awaits_first_frame
        };
        if !is_free || !self.tasks.borrow().is_empty() {
            return;
        }
        let period_ends = self.idle_period_end();
        let idleness = &mut *self.idleness.borrow_mut();
        idleness.period_ends = period_ends;
        for (id, request) in &mut idleness.requests {
            let priority = TaskSource::Idle.priority();
            request.ticket = Some(self.move_task(priority, request.job, Steps::Idle(*id), MoveReason::IdlePeriod));
        }
    }

    /// The earliest of 50 ms, the next timer and the next frame.
    fn idle_period_end(&self) -> Nanos {
        let wanted = [self.timers.borrow().next_due(), self.display.borrow().next_due()];
        wanted.into_iter().flatten().map(|(due, _)| due).fold(self.world.now() + LONGEST_PERIOD, Nanos::min)
    }

    pub(super) fn time_out_idle_callback(&self, id: i32) {
        if let Some(request) = self.idleness.borrow_mut().requests.get_mut(&id) {
            if let Some(ticket) = request.ticket {
                self.tasks.borrow_mut().remove(ticket);
            }
            request.ticket =
                Some(self.move_task(Priority::Normal, request.job, Steps::Idle(id), MoveReason::IdleTimedOut));
        }
    }

    pub(super) fn run_idle_callback(&self, host: &mut impl Host<Callback = C>, id: i32) -> Result<(), Halt> {
        let Some(Request { callback, ticket, .. }) = self.withdraw_idle_request(id) else { return Ok(()) };
        let (now, did_timeout) = (self.world.now(), matches!(ticket, Some((Priority::Normal, _))));
        let next_period_ends = self.idle_period_end();
        {
            let idleness = &mut *self.idleness.borrow_mut();
            // An earlier callback may have used the period up.
            if !did_timeout && idleness.period_ends <= now {
                idleness.period_ends = next_period_ends;
            }
            idleness.running = IdleDeadline { at: if did_timeout { now } else { idleness.period_ends }, did_timeout };
        }
        host.call(callback).map(drop)
    }
}
