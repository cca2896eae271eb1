//! libuv's handles: servers, sockets, ports and workers, and the I/O that poll finds ready on them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use loopscope_trace::{Card, Ending, Event, JobId, Lane, MoveReason, Nanos, Phase, Place, Wait};

use super::{NodeLoop, ProcessHost};
use crate::{Halt, Job};

/// How many of the handles left open an ending names.
const NAMED_HANDLES: usize = 5;

/// Behind any callback that continues the one before it.
const READY: Place = Place::Queued { lane: Lane::Phase(Phase::Poll), rank: 1 };

/// I/O in order of time, of which only the next is shown waiting.
type Series<C> = Box<dyn Iterator<Item = (Nanos, Card, C)>>;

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
    /// What this poll has collected and not yet run.
    batch: VecDeque<JobId>,
    /// The rest of each series, by the job that is its next.
    series: BTreeMap<JobId, Series<C>>,
    last_reported: BTreeMap<HandleId, usize>,
    /// The newest handle that the last poll knew of.
    last_watched: Option<HandleId>,
}

/// The order of epoll's ready list.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// What one poll reports stays on the list for the next.
    StillListed(usize),
    /// In the order they became ready.
    Watched,
    /// libuv tells epoll of a new handle only as the next poll begins.
    New(HandleId),
}

impl<C> Handles<C> {
    pub fn new() -> Self {
        let (open, uncollected, callbacks, batch, series, last_reported) = Default::default();
        Self { open, refed: 0, uncollected, callbacks, batch, series, last_reported, last_watched: None }
    }

    pub fn any_refed(&self) -> bool {
        self.refed > 0
    }

    pub fn next_due(&self) -> Option<(Nanos, JobId)> {
        self.uncollected.first().copied()
    }

    fn standing(&self, handle: HandleId) -> Standing {
        match self.last_reported.get(&handle) {
            Some(index) => Standing::StillListed(*index),
            None if Some(handle) > self.last_watched => Standing::New(handle),
            None => Standing::Watched,
        }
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
        if let Some(handle) = handles.open.get_mut(&id).filter(|handle| handle.refed != refed) {
            self.world.record(Event::RefChanged { job: id.0, refed });
            handles.refed = handles.refed + usize::from(refed) - usize::from(handle.refed);
            handle.refed = refed;
        }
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
            handles.series.remove(&job);
            self.world.record(Event::Cancelled { job });
        }
        self.world.record(Event::Cancelled { job: id.0 });
        if let Some((card, callback)) = on_closed {
            self.closing.add(&self.world, card, callback);
        }
    }

    /// The first poll to look at `due` or later calls back. Nothing arrives on a closed handle.
    pub fn add_io(&self, id: HandleId, due: Nanos, card: Card, callback: C) {
        self.expect_io(id, (due, card, callback));
    }

    /// For a long run of I/O whose times are known, and rise.
    pub fn add_io_series(&self, id: HandleId, series: impl Iterator<Item = (Nanos, Card, C)> + 'static) {
        self.advance_series(id, Box::new(series));
    }

    /// One more callback for the event that poll is serving, once the running one has had its drain.
    pub fn continue_io(&self, id: HandleId, card: Card, callback: C) {
        if let Some(job) =
            self.attach_io(id, (self.world.now(), card, callback), Place::back_of(Lane::Phase(Phase::Poll)))
        {
            self.handles.borrow_mut().batch.push_front(job);
        }
    }

    fn advance_series(&self, id: HandleId, mut series: Series<C>) {
        if let Some(job) = series.next().and_then(|io| self.expect_io(id, io)) {
            self.handles.borrow_mut().series.insert(job, series);
        }
    }

    fn expect_io(&self, id: HandleId, io: (Nanos, Card, C)) -> Option<JobId> {
        let due = io.0;
        let job = self.attach_io(id, io, Place::Waiting(Wait::Io { since: self.world.now().min(due), due }))?;
        self.handles.borrow_mut().uncollected.insert((due, job));
        Some(job)
    }

    fn attach_io(&self, id: HandleId, (due, card, callback): (Nanos, Card, C), place: Place) -> Option<JobId> {
        let handles = &mut *self.handles.borrow_mut();
        let handle = handles.open.get_mut(&id)?;
        let job = self.world.add(card, place);
        self.world.scopes.inherit(job, id.0);
        handle.io.insert(job, due);
        handles.callbacks.insert(job, (id, callback));
        Some(job)
    }

    /// Takes the I/O that is ready by now.
    pub(super) fn collect_ready_io(&self) {
        let mut ready: Vec<_> = std::iter::from_fn(|| self.take_ready_io()).collect();
        let handles = &mut *self.handles.borrow_mut();
        ready.sort_by_key(|(handle, _)| handles.standing(*handle));
        handles.last_reported = ready.iter().enumerate().map(|(index, (handle, _))| (*handle, index)).collect();
        handles.last_watched = handles.open.keys().next_back().copied();
        for (_, job) in ready {
            handles.batch.push_back(job);
            self.world.move_job(job, READY, MoveReason::IoReady);
        }
    }

    fn take_ready_io(&self) -> Option<(HandleId, JobId)> {
        let mut handles = self.handles.borrow_mut();
        let (_, job) = handles.next_due().filter(|(due, _)| *due <= self.world.now())?;
        handles.uncollected.pop_first();
        let (handle, series) = (handles.callbacks.get(&job)?.0, handles.series.remove(&job));
        drop(handles);
        if let Some(series) = series {
            self.advance_series(handle, series);
        }
        Some((handle, job))
    }

    pub(super) fn run_io(&self, host: &mut impl ProcessHost<Callback = C>) -> Result<(), Halt> {
        let batch = std::iter::from_fn(|| self.handles.borrow_mut().batch.pop_front());
        let still_open = batch.filter_map(|id| {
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
