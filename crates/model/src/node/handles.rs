//! libuv's handles: servers, sockets, ports and workers, and the I/O that poll finds ready on them.

use std::collections::{BTreeMap, BTreeSet};

use loopscope_trace::{Card, Ending, Event, JobId, Lane, MoveReason, Nanos, Phase, Place, Wait};

use super::{NodeLoop, ProcessHost};
use crate::{Halt, Job};

/// How many of the handles left open an ending names.
const NAMED_HANDLES: usize = 5;

/// The id of the handle's card in Waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HandleId(JobId);

struct Handle {
    card: Card,
    refed: bool,
    /// Its I/O that has yet to run, and when each is ready.
    io: BTreeMap<JobId, Nanos>,
}

pub(super) struct Handles<C> {
    open: BTreeMap<HandleId, Handle>,
    refed: usize,
    /// The I/O that no poll has collected.
    uncollected: BTreeSet<(Nanos, JobId)>,
    callbacks: BTreeMap<JobId, (HandleId, C)>,
}

impl<C> Handles<C> {
    pub fn new() -> Self {
        Self { open: BTreeMap::new(), refed: 0, uncollected: BTreeSet::new(), callbacks: BTreeMap::new() }
    }

    pub fn any_refed(&self) -> bool {
        self.refed > 0
    }

    pub fn next_due(&self) -> Option<(Nanos, JobId)> {
        self.uncollected.first().copied()
    }

    fn take_io(&mut self, job: JobId) -> Option<C> {
        let (handle, callback) = self.callbacks.remove(&job)?;
        self.open.get_mut(&handle)?.io.remove(&job);
        Some(callback)
    }
}

impl<C: Clone> NodeLoop<C> {
    /// A handle starts ref'd, so it keeps the loop alive until it is closed.
    pub fn open_handle(&self, card: Card) -> HandleId {
        let id = HandleId(self.world.add(card.clone(), Place::Waiting(Wait::Handle)));
        let mut handles = self.handles.borrow_mut();
        handles.open.insert(id, Handle { card, refed: true, io: BTreeMap::new() });
        handles.refed += 1;
        id
    }

    /// An unref'd handle still gets its I/O, for as long as something else keeps the loop alive.
    pub fn set_handle_ref(&self, id: HandleId, refed: bool) {
        let handles = &mut *self.handles.borrow_mut();
        if let Some(handle) = handles.open.get_mut(&id) {
            handles.refed = handles.refed + usize::from(refed) - usize::from(handle.refed);
            handle.refed = refed;
        }
    }

    pub fn handle_has_ref(&self, id: HandleId) -> bool {
        self.handles.borrow().open.get(&id).is_some_and(|handle| handle.refed)
    }

    /// Drops the handle's I/O, even what this poll has collected. `on_closed` runs in the close phase.
    /// Closing a handle twice does nothing.
    pub fn close_handle(&self, id: HandleId, on_closed: Option<(Card, C)>) {
        let mut handles = self.handles.borrow_mut();
        let Some(handle) = handles.open.remove(&id) else { return };
        handles.refed -= usize::from(handle.refed);
        for (job, due) in handle.io {
            handles.uncollected.remove(&(due, job));
            handles.callbacks.remove(&job);
            self.world.record(Event::Cancelled { job });
        }
        self.world.record(Event::Cancelled { job: id.0 });
        if let Some((card, callback)) = on_closed {
            self.closing.add(&self.world, card, callback);
        }
    }

    /// The first poll to look at `due` or later calls back. Nothing arrives on a closed handle.
    pub fn add_io(&self, id: HandleId, due: Nanos, card: Card, callback: C) {
        let handles = &mut *self.handles.borrow_mut();
        let Some(handle) = handles.open.get_mut(&id) else { return };
        let job = self.world.add(card, Place::Waiting(Wait::Io { since: self.world.now().min(due), due }));
        handle.io.insert(job, due);
        handles.uncollected.insert((due, job));
        handles.callbacks.insert(job, (id, callback));
    }

    /// The I/O that is ready by now, in the order it became so.
    pub(super) fn collect_ready_io(&self) -> Vec<JobId> {
        let mut handles = self.handles.borrow_mut();
        let mut ready = Vec::new();
        while let Some((_, job)) = handles.next_due().filter(|(due, _)| *due <= self.world.now()) {
            handles.uncollected.pop_first();
            self.world.move_job(job, Place::back_of(Lane::Phase(Phase::Poll)), MoveReason::IoReady);
            ready.push(job);
        }
        ready
    }

    pub(super) fn run_io(&self, host: &mut impl ProcessHost<Callback = C>, batch: Vec<JobId>) -> Result<(), Halt> {
        let still_open = batch.into_iter().filter_map(|id| {
            let callback = self.handles.borrow_mut().take_io(id)?;
            Some(Job { id, callback })
        });
        self.run_each(host, Phase::Poll, still_open)
    }

    /// Poll would sleep for ever, and a real process would sit there until it was killed.
    pub(super) fn wait_for_ever(&self) -> Halt {
        let handles = self.handles.borrow();
        let refed = handles.open.values().filter(|handle| handle.refed);
        let on = refed.take(NAMED_HANDLES).map(|handle| handle.card.clone()).collect();
        self.world.end(Ending::StillWaiting { on, count: handles.refed as u32 })
    }
}
