//! `setTimeout`, `setInterval` and the timers phase.

use loopscope_trace::{
    Card, Delay, Event, JobKind, Label, Lane, MILLISECOND, MoveReason, Phase, Place, StartReason, Wait,
};

use super::timer_lists::{Millis, Timer};
use super::{NodeLoop, ProcessHost, TimerId};
use crate::{Completion, Halt, Job};

const TIMERS_LANE: Place = Place::back_of(Lane::Phase(Phase::Timers));

fn delay_for(asked: f64) -> Delay {
    if (1.0..=f64::from(i32::MAX)).contains(&asked) {
        Delay { ms: asked as u32, asked: None }
    } else {
        Delay { ms: 1, asked: (asked < 1.0 || asked.is_nan()).then_some(0) }
    }
}

impl<C: Clone> NodeLoop<C> {
    pub fn set_timer(&self, label: Label, delay: f64, repeats: bool, callback: C) -> TimerId {
        let delay = delay_for(delay);
        let kind = if repeats { JobKind::Interval(delay) } else { JobKind::Timeout(delay) };
        let card = Card { kind, label, span: self.world.here() };
        let timer = Timer { callback, card, duration: delay.ms.into(), repeats, refed: true, link: None };
        let id = self.timers.borrow_mut().create(timer);
        self.let_clock_tick_before_timer(delay.ms.into());
        self.start_timer(id, self.read_clock());
        id
    }

    /// Moves a timer to the back of its list. Revives one that has fired, but never a cleared one.
    pub fn refresh_timer(&self, id: TimerId) {
        self.start_timer(id, self.read_clock());
    }

    pub fn clear_timer(&self, id: TimerId) {
        let mut lists = self.timers.borrow_mut();
        if let Some(link) = lists.unlink(id) {
            self.world.record(Event::Cancelled { job: link.job });
        }
        if let Some(timer) = lists.timers.remove(&id).filter(|timer| timer.refed) {
            lists.delete_list_if_empty(timer.duration);
        }
    }

    pub fn set_timer_ref(&self, id: TimerId, refed: bool) {
        let mut lists = self.timers.borrow_mut();
        if let Some(link) = lists.timers.get(&id).filter(|timer| timer.refed != refed).and_then(|timer| timer.link) {
            self.world.record(Event::RefChanged { job: link.job, refed });
        }
        lists.set_ref(id, refed);
    }

    /// Whether its list holds an older timer, and a newer one. `None` when it is in no list.
    pub fn timer_neighbours(&self, id: TimerId) -> Option<[bool; 2]> {
        self.timers.borrow().neighbours(id)
    }

    fn read_clock(&self) -> Millis {
        let now = self.world.now() / MILLISECOND;
        self.timers.borrow_mut().cached_now = now;
        now
    }

    fn start_timer(&self, id: TimerId, start: Millis) {
        let mut lists = self.timers.borrow_mut();
        let old_link = lists.unlink(id);
        let Some(timer) = lists.timers.get(&id) else { return };
        let due = (start + timer.duration) * MILLISECOND;
        let place = Place::Waiting(Wait::Timer { since: self.world.now().min(due), due });
        let job = match old_link {
            Some(link) => {
                self.world.move_job(link.job, place, MoveReason::TimerRefreshed);
                link.job
            }
            None => self.world.add(timer.card.clone(), place),
        };
        if old_link.is_none() && !timer.refed {
            self.world.record(Event::RefChanged { job, refed: false });
        }
        lists.append(id, job, start, self.turn.get() == 0);
    }

    /// libuv's timers in the order they fell due: the delay monitors, and the one that stands for all the lists.
    pub(super) fn run_due_timers(&self, host: &mut impl ProcessHost<Callback = C>) -> Result<(), Halt> {
        self.let_clock_race();
        let now = self.read_clock();
        let armed_for = self.timers.borrow().armed_for;
        if let Some(armed) = armed_for.filter(|armed| *armed <= now) {
            self.fire_monitors(armed);
            self.process_timers(host, now)?;
        }
        self.fire_monitors(now + 1);
        Ok(())
    }

    /// Node's `processTimers`. The clock is read once, so a timer that falls due meanwhile waits a turn.
    fn process_timers(&self, host: &mut impl ProcessHost<Callback = C>, now: Millis) -> Result<(), Halt> {
        let due: Vec<_> = self.timers.borrow().due_at(now).collect();
        due.into_iter().for_each(|(id, _)| self.show_in_lane(id));

        let mut drain_first = false;
        while let Some(duration) = self.expired_list(now) {
            if std::mem::take(&mut drain_first) {
                self.drain(host)?;
            }
            drain_first = self.run_list(host, duration, now)?;
        }

        let mut lists = self.timers.borrow_mut();
        lists.armed_for = lists.first_list().map(|(expiry, _)| expiry.max(lists.cached_now + 1));
        drop(lists);
        self.drain(host)
    }

    fn expired_list(&self, now: Millis) -> Option<Millis> {
        self.timers.borrow().first_list().filter(|(expiry, _)| *expiry <= now).map(|(_, duration)| duration)
    }

    /// Runs every due timer of one duration, however long other lists have waited. Returns whether a drain is owed.
    fn run_list(&self, host: &mut impl ProcessHost<Callback = C>, duration: Millis, now: Millis) -> Result<bool, Halt> {
        let mut drain_first = false;
        let mut last_start = None;
        loop {
            let head = self.timers.borrow().head(duration);
            let Some((id, link)) = head else {
                self.timers.borrow_mut().delete_list_if_empty(duration);
                return Ok(drain_first);
            };
            if link.start + duration > now {
                self.timers.borrow_mut().postpone_list(duration, link.start + duration);
                return Ok(drain_first);
            }
            if last_start.replace(link.start) == Some(link.start) && self.let_tick_split_list(link, duration, now) {
                continue;
            }
            if drain_first {
                self.drain(host)?;
            }
            // After a throw, the next timer runs before the thrower's ticks.
            drain_first = self.fire_timer(host, id)? == Completion::Returned;
        }
    }

    fn fire_timer(&self, host: &mut impl ProcessHost<Callback = C>, id: TimerId) -> Result<Completion, Halt> {
        // The drain before it may have refreshed it, which is too late, or cleared it, which is not.
        self.show_in_lane(id);
        let mut lists = self.timers.borrow_mut();
        let (Some(link), Some(timer)) = (lists.unlink(id), lists.timers.get(&id)) else {
            return Ok(Completion::Returned);
        };
        let (job, repeats) = (Job { id: link.job, callback: timer.callback.clone() }, timer.repeats);
        let duration = timer.duration;
        drop(lists);

        // An interval counts from the start of its callback, but rejoins its list after it.
        let next_start = repeats.then(|| {
            self.let_clock_tick_before_timer(duration);
            self.read_clock()
        });
        let completion = self.world.run(host, job, StartReason::InPhase(Phase::Timers))?;
        if let Some(start) = next_start {
            self.start_timer(id, start);
        }
        Ok(completion)
    }

    fn show_in_lane(&self, id: TimerId) {
        if let Some(Timer { link: Some(link), .. }) = self.timers.borrow_mut().timers.get_mut(&id)
            && !std::mem::replace(&mut link.in_lane, true)
        {
            self.world.move_job(link.job, TIMERS_LANE, MoveReason::TimerDue);
        }
    }
}
