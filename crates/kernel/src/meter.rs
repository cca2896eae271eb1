//! Charges the host for the kernel's own work. That is estimated from counts, never timed, so that a run repeats.

use crate::Host;

pub(crate) type Effort = u64;
pub(crate) const NANOSECOND: Effort = 4;
/// Fetching and decoding an instruction.
pub(crate) const DISPATCH: Effort = NANOSECOND;
/// How much is done between two payments.
pub(crate) const INSTALMENT: Effort = 100_000 * NANOSECOND;
/// A loop whose end is in sight is no runaway, and pays this many times less.
const DISCOUNT: Effort = 8;

pub(crate) struct Exhausted;

pub(crate) struct Meter<'h> {
    pub host: &'h mut dyn Host,
    pub total: Effort,
    pub end_in_sight: bool,
    owed: Effort,
}

impl<'h> Meter<'h> {
    pub fn new(host: &'h mut dyn Host) -> Self {
        Self { host, total: 0, end_in_sight: false, owed: 0 }
    }

    pub fn add(&mut self, effort: Effort) -> Result<(), Exhausted> {
        self.total += effort;
        self.owed += if self.end_in_sight { effort / DISCOUNT } else { effort };
        if self.owed >= INSTALMENT { self.settle() } else { Ok(()) }
    }

    pub fn settle(&mut self) -> Result<(), Exhausted> {
        if self.host.pay(std::mem::take(&mut self.owed) / NANOSECOND) { Ok(()) } else { Err(Exhausted) }
    }
}
