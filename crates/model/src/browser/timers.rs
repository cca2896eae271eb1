//! <https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps>

use std::collections::BTreeMap;

use loopscope_trace::{Card, Delay, Event, JobId, JobKind, Label, MILLISECOND, MoveReason, Nanos, Place, Span, Wait};
use rustc_hash::FxHashMap;

use super::tasks::{Steps, Ticket};
use super::{TaskSource, WindowLoop};
use crate::{Halt, Host};

const FIRST_CLAMPED_LEVEL: u32 = 7;
const CLAMPED_MS: u32 = 4;

struct Timer<C> {
    callback: C,
    label: Label,
    span: Option<Span>,
    ms: u32,
    repeats: bool,
    nesting_level: u32,
}

/// A timer's next firing.
struct Armed<C> {
    timer: Timer<C>,
    job: JobId,
    due: Nanos,
    ticket: Option<Ticket>,
}

pub(super) struct Timers<C> {
    active: FxHashMap<i32, Armed<C>>,
    waiting: BTreeMap<(Nanos, JobId), i32>,
    last_id: i32,
    /// These count down from 0.
    last_host_id: i32,
    /// That of the running timer task, or 0.
    pub nesting_level: u32,
}

impl<C> Timers<C> {
    pub fn new() -> Self {
        Self { active: FxHashMap::default(), waiting: BTreeMap::new(), last_id: 0, last_host_id: 0, nesting_level: 0 }
    }

    pub fn next_due(&self) -> Option<(Nanos, JobId)> {
        self.waiting.keys().next().copied()
    }
}

impl<C: Clone> WindowLoop<C> {
    /// Returns the id that the script sees. Timeouts and intervals share one pool of them.
    pub fn set_timer(&self, label: Label, delay: i32, repeats: bool, callback: C) -> i32 {
        let (id, nesting_level) = {
            let mut timers = self.timers.borrow_mut();
            timers.last_id += 1;
            (timers.last_id, timers.nesting_level + 1)
        };
        let timer = Timer { callback, label, span: self.world.here(), ms: delay.max(0) as u32, repeats, nesting_level };
        self.arm_timer(id, timer, self.world.now());
        id
    }

    /// A timeout of the host's own, which takes no id from the script's pool and no nesting level.
    pub fn set_host_timer(&self, label: Label, ms: u32, callback: C) {
        let id = {
            let mut timers = self.timers.borrow_mut();
            timers.last_host_id -= 1;
            timers.last_host_id
        };
        let timer = Timer { callback, label, span: self.world.here(), ms, repeats: false, nesting_level: 0 };
        self.arm_timer(id, timer, self.world.now());
    }

    /// Aims at the first beat after now, on a grid that starts at `origin`: missed beats collapse into one.
    fn arm_timer(&self, id: i32, timer: Timer<C>, origin: Nanos) {
        let clamped = timer.nesting_level >= FIRST_CLAMPED_LEVEL && timer.ms < CLAMPED_MS;
        let delay =
            if clamped { Delay { ms: CLAMPED_MS, asked: Some(timer.ms) } } else { Delay { ms: timer.ms, asked: None } };
        let kind = if timer.repeats { JobKind::Interval(delay) } else { JobKind::Timeout(delay) };
        let card = Card { kind, label: timer.label.clone(), span: timer.span };
        let (now, period) = (self.world.now(), Nanos::from(delay.ms) * MILLISECOND);

        // A timer with no delay is queued by the call itself; any other is noticed only between tasks.
        let armed = if period == 0 {
            let (job, ticket) = self.add_task(TaskSource::Timer, card, Steps::Timer(id));
            Armed { timer, job, due: now, ticket: Some(ticket) }
        } else {
            let due = now + period - (now - origin) % period;
            let job = self.world.add(card, Place::Waiting(Wait::Timer { since: now, due }));
            self.timers.borrow_mut().waiting.insert((due, job), id);
            Armed { timer, job, due, ticket: None }
        };
        self.timers.borrow_mut().active.insert(id, armed);
    }

    /// Works until the callback starts.
    pub fn clear_timer(&self, id: i32) {
        let mut timers = self.timers.borrow_mut();
        let Some(Armed { job, due, ticket, .. }) = timers.active.remove(&id) else { return };
        match ticket {
            Some(ticket) => self.tasks.borrow_mut().remove(ticket),
            None => drop(timers.waiting.remove(&(due, job))),
        }
        self.world.record(Event::Cancelled { job });
    }

    pub(super) fn queue_timers_due_by(&self, time: Nanos) {
        let timers = &mut *self.timers.borrow_mut();
        while let Some(first) = timers.waiting.first_entry().filter(|first| first.key().0 <= time) {
            let ((_, job), id) = first.remove_entry();
            let ticket = self.move_task(TaskSource::Timer.priority(), job, Steps::Timer(id), MoveReason::TimerDue);
            timers.active.entry(id).and_modify(|armed| armed.ticket = Some(ticket));
        }
    }

    pub(super) fn fire_timer(&self, host: &mut impl Host<Callback = C>, id: i32) -> Result<(), Halt> {
        let Some(Armed { mut timer, due, .. }) = self.timers.borrow_mut().active.remove(&id) else { return Ok(()) };
        let callback = timer.callback.clone();
        if timer.repeats {
            // The standard re-arms after the callback. Chromium does it first, one level deeper.
            timer.nesting_level += 1;
            self.timers.borrow_mut().nesting_level = timer.nesting_level;
            self.arm_timer(id, timer, due);
        } else {
            self.timers.borrow_mut().nesting_level = timer.nesting_level;
        }
        host.call(callback).map(drop)
    }
}
