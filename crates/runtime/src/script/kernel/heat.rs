//! Decides when a loop or a function is handed over: once it is hot, and for as long as that pays.

use loopscope_kernel::{End, Outcome};

/// By then the trace has shown all the calls that it would, and is folding the rest.
const HOT: u32 = 250;
const LONGEST_WAIT: u32 = 50_000;

/// Gains and losses are in statements that the engine runs, each of which takes it about this many nanoseconds.
const STATEMENT: u64 = 100;
const HANDOVER: i64 = 20;
const LOOKUP: i64 = 3;
const COMPILING: i64 = 200;
const MOST_CREDIT: i64 = 5_000;

#[derive(Clone, Copy)]
pub(super) struct Heat {
    /// Arrivals until the next handover.
    wait: u32,
    /// The wait after the next one that does not pay.
    patience: u32,
    credit: i64,
}

impl Default for Heat {
    fn default() -> Self {
        Self { wait: HOT, patience: 1, credit: 0 }
    }
}

impl Heat {
    /// Returns whether to hand over. That counts as a failure until it is weighed, since it may never get that far.
    pub fn arrive(&mut self) -> bool {
        if self.wait > 0 {
            self.wait -= 1;
            return false;
        }
        (self.wait, self.patience) = (self.patience, (self.patience * 2).min(LONGEST_WAIT));
        true
    }

    pub fn weigh(&mut self, outcome: &Outcome, lookups: u32, compiled: bool) {
        let overhead = HANDOVER + LOOKUP * i64::from(lookups) + if compiled { COMPILING } else { 0 };
        let gain = outcome.tally.time as i64 - (outcome.effort / STATEMENT) as i64 - overhead;
        self.credit = (self.credit + gain).min(MOST_CREDIT);
        // Most calls of a recursion are its smallest, and waiting would pass over the few that matter.
        if self.credit > 0 || outcome.recurses && !compiled && matches!(outcome.end, End::Returned(_)) {
            (self.wait, self.patience) = (0, 1);
        } else if outcome.end == End::Declined {
            self.wait = self.wait.max((outcome.effort / STATEMENT).min(LONGEST_WAIT.into()) as u32);
        }
        self.credit = self.credit.max(0);
    }
}
