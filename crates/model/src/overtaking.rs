//! Work that is handed to other threads at nearly the same moment comes back in any order.

use loopscope_trace::{Choice, MICROSECOND, Nanos};

use crate::World;

/// Handing a job to another thread. It also leaves room for an overtaker between any two that are handed over.
pub(crate) const HAND_OVER: Nanos = MICROSECOND;

impl World {
    /// Lets something that is `due` just after its `rivals`, latest first, pass any number of them.
    /// Returns when it is due then.
    pub(crate) fn overtake(&self, choice: Choice, mut due: Nanos, rivals: impl Iterator<Item = Nanos>) -> Nanos {
        let mut rivals = rivals.peekable();
        while let Some(rival) = rivals.next().filter(|_| self.choose(choice, false)) {
            due = rivals.peek().map_or(rival - HAND_OVER, |next| next.midpoint(rival));
        }
        due
    }
}
