//! Node's clock counts whole milliseconds, and nothing says where in one a script runs. These are the races of that.

use loopscope_trace::{Choice, MICROSECOND, MILLISECOND, MoveReason, Nanos, Place, Wait};

use super::NodeLoop;
use super::timer_lists::{Link, Millis};
use crate::costs;

/// What a short callback takes after it has set a timer.
const REST_OF_CALLBACK: Nanos = 100 * MICROSECOND;

impl<C: Clone> NodeLoop<C> {
    fn next_tick(&self) -> Nanos {
        (self.world.now() / MILLISECOND + 1) * MILLISECOND
    }

    fn wait_for_tick(&self) {
        self.world.advance(self.next_tick() - self.world.now());
    }

    /// A 1 ms timer is due at the next tick, which for all anyone knows is microseconds away. Returns that tick.
    pub(super) fn imminent_timer(&self) -> Option<Nanos> {
        let (lists, tick) = (self.timers.borrow(), self.next_tick());
        (lists.armed_for == Some(tick / MILLISECOND) && lists.head(1).is_some()).then_some(tick)
    }

    /// That tick may come before this timers pass, or after the work that the next turn has.
    pub(super) fn let_clock_race(&self) {
        let Some(tick) = self.imminent_timer() else { return };
        let has_rival = !self.can_sleep() || self.next_io().is_some_and(|(due, _)| due < tick);
        // An entry script that logs has usually taken long enough; one that only schedules has not.
        let usual = self.turn.get() == 0 && self.has_ready_work() && self.world.now() >= costs::NODE_FIRST_WRITE;
        if has_rival && self.world.choose(Choice::ClockTicked, usual) {
            self.wait_for_tick();
        }
    }

    /// A tick just before a timer starts matters if the timer then ties with an older one, which goes first.
    /// It also does if a 1 ms timer would otherwise be due by the next pass only because the tick happens to be near.
    pub(super) fn let_clock_tick_before_timer(&self, duration: Millis) {
        let (lists, tick) = (self.timers.borrow(), self.next_tick());
        let until_pass = REST_OF_CALLBACK + if self.turn.get() == 0 { costs::NODE_LOOP_START } else { 0 };
        let is_cut_short = duration == 1 && tick - self.world.now() <= until_pass;
        if (is_cut_short || lists.any_list_expires_at(tick / MILLISECOND + duration))
            && lists.head(duration).is_none()
            && self.world.choose(Choice::TimerSetAfterTick, false)
        {
            self.wait_for_tick();
        }
    }

    /// Two timers of one list that were set a moment apart are due in different passes if the clock ticked between.
    /// That matters if the first has left work for the turn in between. Returns whether `next` has to wait.
    ///
    /// Only the first calls of a process are slow enough for a tick to fall between them with any likelihood.
    pub(super) fn let_tick_split_list(&self, next: Link, duration: Millis, now: Millis) -> bool {
        let is_open = next.is_from_entry && next.start + duration == now && self.has_ready_work();
        if !is_open || !self.world.choose(Choice::TimersSplitByTick, false) {
            return false;
        }
        let mut lists = self.timers.borrow_mut();
        lists.tick_before(next);
        let wait = Wait::Timer { since: self.world.now(), due: ((now + 1) * MILLISECOND).max(self.world.now()) };
        for job in lists.leave_lane(duration) {
            self.world.move_job(job, Place::Waiting(wait), MoveReason::TimerNotDue);
        }
        true
    }
}
