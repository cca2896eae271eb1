//! How Node measures its own loop: `monitorEventLoopDelay` and `eventLoopUtilization`.
//!
//! A monitor is a repeating, unref'd libuv timer that records the time since it last fired. The turns that it
//! alone would wake the loop for run nothing else, so they are counted and not played.

use hdrhistogram::Histogram;
use loopscope_trace::{Event, MILLISECOND, Nanos};

use super::NodeLoop;
use super::timer_lists::Millis;
use crate::costs;

/// Node's bounds: it cannot tell apart what is under a microsecond.
const LOWEST_DISCERNIBLE: Nanos = 1_000;
const SIGNIFICANT_DIGITS: u8 = 3;

#[derive(Clone, Copy)]
pub struct MonitorId(pub usize);

struct Monitor {
    resolution: Millis,
    /// When it fires next. `None` while it is disabled.
    due: Option<Millis>,
    last_fired: Option<Nanos>,
    samples: Histogram<u64>,
}

#[derive(Default)]
pub(super) struct Monitors {
    all: Vec<Monitor>,
    loop_started: Option<Nanos>,
    idle: Nanos,
}

impl<C: Clone> NodeLoop<C> {
    pub fn create_monitor(&self, resolution: Millis) -> MonitorId {
        let mut samples = Histogram::new_with_bounds(LOWEST_DISCERNIBLE, 2 * LOWEST_DISCERNIBLE, SIGNIFICANT_DIGITS)
            .expect("the bounds are valid");
        samples.auto(true);
        let all = &mut self.monitors.borrow_mut().all;
        all.push(Monitor { resolution, due: None, last_fired: None, samples });
        MonitorId(all.len() - 1)
    }

    /// Returns whether that changed anything.
    pub fn set_monitoring(&self, id: MonitorId, enabled: bool) -> bool {
        let monitors = &mut *self.monitors.borrow_mut();
        // libuv counts from its cached clock, which until the first timer or turn dates from Node's start-up.
        let is_stale = monitors.loop_started.is_none() && self.timers.borrow().armed_for.is_none();
        let monitor = &mut monitors.all[id.0];
        let due = match is_stale {
            true => monitor.resolution.saturating_sub(costs::NODE_START_UP / MILLISECOND),
            false => self.world.now() / MILLISECOND + monitor.resolution,
        };
        let changes = monitor.due.is_some() != enabled;
        if changes {
            monitor.due = enabled.then_some(due);
        }
        changes
    }

    /// Also forgets the last firing, so the next one only sets a baseline.
    pub fn reset_monitor(&self, id: MonitorId) {
        let monitor = &mut self.monitors.borrow_mut().all[id.0];
        monitor.samples.reset();
        monitor.last_fired = None;
    }

    pub fn read_monitor<T>(&self, id: MonitorId, read: impl FnOnce(&Histogram<u64>) -> T) -> T {
        read(&self.monitors.borrow().all[id.0].samples)
    }

    /// The time that poll has slept, and all the rest since the loop started. `None` until it has.
    pub fn idle_and_active(&self) -> Option<(Nanos, Nanos)> {
        let monitors = self.monitors.borrow();
        Some((monitors.idle, self.world.read_clock() - monitors.loop_started? - monitors.idle))
    }

    pub(super) fn note_loop_start(&self) {
        self.monitors.borrow_mut().loop_started = Some(self.world.now());
    }

    /// Fires the monitors that were due before that time.
    pub(super) fn fire_monitors(&self, before: Millis) {
        for monitor in &mut self.monitors.borrow_mut().all {
            if monitor.due.is_some_and(|due| due < before) {
                self.fire_monitor(monitor, self.world.now());
            }
        }
    }

    /// Poll has slept from then until now, and the monitors fired on time meanwhile.
    pub(super) fn note_sleep(&self, since: Nanos) {
        let (now, monitors) = (self.world.now(), &mut *self.monitors.borrow_mut());
        monitors.idle += now - since;
        for monitor in &mut monitors.all {
            let woken_for = |monitor: &Monitor| Some((monitor.due? * MILLISECOND).max(since)).filter(|at| *at < now);
            // The first firing can be late, and the second is back on the millisecond.
            for _ in 0..2 {
                woken_for(monitor).into_iter().for_each(|at| self.fire_monitor(monitor, at));
            }
            if let Some(next) = woken_for(monitor) {
                let period = monitor.resolution * MILLISECOND;
                let count = (now - next).div_ceil(period);
                self.sample(monitor, period, count);
                monitor.last_fired = Some(next + (count - 1) * period);
                monitor.due = Some(next / MILLISECOND + count * monitor.resolution);
            }
        }
    }

    fn fire_monitor(&self, monitor: &mut Monitor, at: Nanos) {
        monitor.due = Some(at / MILLISECOND + monitor.resolution);
        if let Some(last) = monitor.last_fired.replace(at) {
            self.sample(monitor, at - last, 1);
        }
    }

    fn sample(&self, monitor: &mut Monitor, delay: Nanos, count: u64) {
        monitor.samples.record_n(delay, count).expect("the histogram grows to fit");
        let (delay, count) = (monitor.samples.highest_equivalent(delay), u32::try_from(count).unwrap_or(u32::MAX));
        self.world.record(Event::Sampled { delay, count });
    }
}
