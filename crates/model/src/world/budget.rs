//! Counts work, so that a runaway stops at the same step on every machine, and says what used it up.

use std::cell::Cell;

use loopscope_trace::{Culprit, StartReason};

use crate::costs::{self, BUDGET, Cost};

/// Work between two looks at the budget.
const MILESTONE: u64 = BUDGET / 500;
/// A task that has done this much work is a long one.
const LONG_TASK: u64 = BUDGET / 50;

#[derive(Default)]
pub(super) struct Budget {
    pub limit: u64,
    spent: Cell<u64>,
    at_milestone: Cell<u64>,
    at_job_start: Cell<u64>,
    at_task_start: Cell<u64>,
    /// Ticks less microtasks, since the task began.
    tick_lead: Cell<i64>,
}

impl Budget {
    pub fn of(limit: u64) -> Self {
        Self { limit, ..Self::default() }
    }

    /// In ordinary budgets.
    pub fn progress(&self) -> f64 {
        self.spent.get().min(self.limit) as f64 / BUDGET as f64
    }

    pub fn is_in_long_task(&self) -> bool {
        self.spent.get() - self.at_task_start.get() >= LONG_TASK
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent.get())
    }

    /// Returns whether a milestone was passed.
    pub fn spend(&self, work: u64) -> bool {
        let spent = self.spent.get() + work;
        self.spent.set(spent);
        let passed = spent - self.at_milestone.get() >= MILESTONE;
        if passed {
            self.at_milestone.set(spent);
        }
        passed
    }

    /// Returns what starting the job costs.
    pub fn start_job(&self, why: StartReason) -> Cost {
        use StartReason::*;
        self.at_job_start.set(self.spent.get());
        let (tick_lead, cost) = match why {
            TicksGoFirst | TicksDrain | MicrotasksDone => (self.tick_lead.get() + 1, costs::MICROTASK),
            StackEmptied | MicrotasksDrain | TicksDone => (self.tick_lead.get() - 1, costs::MICROTASK),
            OldestTask | HigherPriority | FrameCallback | InPhase(_) => {
                self.at_task_start.set(self.spent.get());
                (0, costs::TASK)
            }
        };
        self.tick_lead.set(tick_lead);
        cost
    }

    /// `None` while there is budget left.
    pub fn culprit(&self) -> Option<Culprit> {
        let spent = self.spent.get();
        // Whatever has gone on for the last tenth is what never ended.
        let runs_since = |start: &Cell<u64>| spent - start.get() >= self.limit / 10;
        (spent >= self.limit).then(|| match (runs_since(&self.at_job_start), runs_since(&self.at_task_start)) {
            (true, _) => Culprit::Blocking,
            (false, true) if self.tick_lead.get() > 0 => Culprit::Ticks,
            (false, true) => Culprit::Microtasks,
            (false, false) => Culprit::Tasks,
        })
    }
}
