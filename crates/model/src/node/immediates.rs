//! `setImmediate` and the check phase.

use std::collections::BTreeMap;

use loopscope_trace::{Card, Event, JobId, Lane, Phase, Place, StartReason};

use super::{NodeLoop, ProcessHost};
use crate::{Completion, Halt, Job};

struct Immediate<C> {
    callback: C,
    refed: bool,
}

pub(super) struct Immediates<C> {
    /// Ids rise, so this is in order of creation.
    queued: BTreeMap<JobId, Immediate<C>>,
    refed: usize,
}

impl<C> Immediates<C> {
    pub fn new() -> Self {
        Self { queued: BTreeMap::new(), refed: 0 }
    }

    pub fn any_refed(&self) -> bool {
        self.refed > 0
    }

    fn remove(&mut self, id: JobId) -> Option<C> {
        let immediate = self.queued.remove(&id)?;
        self.refed -= usize::from(immediate.refed);
        Some(immediate.callback)
    }
}

impl<C: Clone> NodeLoop<C> {
    pub fn set_immediate(&self, card: Card, callback: C) -> JobId {
        let id = self.world.add(card, Place::back_of(Lane::Phase(Phase::Check)));
        let mut immediates = self.immediates.borrow_mut();
        immediates.queued.insert(id, Immediate { callback, refed: true });
        immediates.refed += 1;
        id
    }

    pub fn clear_immediate(&self, id: JobId) {
        if self.immediates.borrow_mut().remove(id).is_some() {
            self.world.record(Event::Cancelled { job: id });
        }
    }

    /// An unref'd immediate neither keeps the loop alive nor stops poll from sleeping.
    pub fn set_immediate_ref(&self, id: JobId, refed: bool) {
        let immediates = &mut *self.immediates.borrow_mut();
        if let Some(immediate) = immediates.queued.get_mut(&id).filter(|immediate| immediate.refed != refed) {
            self.world.record(Event::RefChanged { job: id, refed });
            immediates.refed = immediates.refed + usize::from(refed) - usize::from(immediate.refed);
            immediate.refed = refed;
        }
    }

    /// Runs the immediates queued so far. Those that they add wait a turn.
    pub(super) fn run_immediates(&self, host: &mut impl ProcessHost<Callback = C>) -> Result<(), Halt> {
        // Whatever a handled throw left behind runs here at the latest.
        self.drain(host)?;
        let mut last = None;
        // When the last of a batch throws, Node starts over, on the next batch.
        while last != Some(Completion::Returned) {
            let batch: Vec<JobId> = self.immediates.borrow().queued.keys().copied().collect();
            if batch.is_empty() {
                break;
            }
            for id in batch {
                // After a throw, the next immediate runs before the thrower's ticks.
                if last.take() == Some(Completion::Returned) {
                    self.drain(host)?;
                }
                let callback = self.immediates.borrow_mut().remove(id);
                let run = |callback| self.world.run(host, Job { id, callback }, StartReason::InPhase(Phase::Check));
                last = Some(callback.map_or(Ok(Completion::Returned), run)?);
            }
        }
        self.drain(host)
    }
}
