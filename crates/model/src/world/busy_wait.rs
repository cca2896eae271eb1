//! Lets code that waits on the clock get there without millions of readings.

use loopscope_trace::{MICROSECOND, MILLISECOND, Nanos};

use crate::World;

/// How sure the source makes us that only the clock can end the wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// `while (Date.now() < end);`
    Short,
    /// A counted loop with a deadline, or a chain of jobs: it may well end by itself, in real time.
    Long,
}

impl Patience {
    fn readings(self) -> u32 {
        match self {
            Self::Short => 4,
            Self::Long => 20_000,
        }
    }
}

/// The history of one test that depends on the clock.
#[derive(Clone, Debug, Default)]
pub struct BusyWait {
    outcome: bool,
    streak: u32,
    since: Nanos,
    last: Nanos,
    readings_seen: u64,
}

impl BusyWait {
    pub fn decided(&mut self, outcome: bool, patience: Patience, world: &World) {
        let (now, readings_seen) = (world.now(), world.clock_readings.get());
        if std::mem::replace(&mut self.readings_seen, readings_seen) == readings_seen {
            return;
        }
        if outcome != self.outcome || now - self.last > MILLISECOND {
            *self = Self { outcome, streak: 0, since: now, last: now, readings_seen };
        }
        self.streak += 1;
        if self.streak > patience.readings() {
            // Growing with the wait bounds the overshoot. Stopping at each millisecond lands `Date.now()` exactly.
            let step = (now - self.since) / 16 + MICROSECOND;
            world.advance(step.min(MILLISECOND - now % MILLISECOND));
        }
        self.last = world.now();
    }
}
