//! Lets something look on as an agent's record is made.

use loopscope_trace::Event;

/// Where an entry stands in its agent's record.
#[derive(Clone, Copy, Debug)]
pub struct Filing {
    /// How many entries can no longer change. This one is among them, unless it is part of a repetition.
    pub settled: usize,
    /// `None` inside a fold. From `settled` on, a fold may yet swallow the entry, and others then take its index.
    pub index: Option<usize>,
}

/// It is called in the middle of recording, so it must leave the world alone.
pub trait Watcher {
    fn see(&self, event: &Event, filing: Filing);

    /// Once it has, the run may be cut short.
    fn has_seen_enough(&self) -> bool;
}
