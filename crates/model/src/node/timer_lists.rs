//! How Node stores timers: one list for each duration, and one libuv timer for all the lists.

use std::collections::{BTreeMap, BTreeSet};

use loopscope_trace::{Card, JobId, MILLISECOND, Nanos};
use rustc_hash::FxHashMap;

/// Node's timers count whole milliseconds.
pub(super) type Millis = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimerId(pub u32);

pub(super) struct Timer<C> {
    pub callback: C,
    pub card: Card,
    pub duration: Millis,
    pub repeats: bool,
    pub refed: bool,
    /// Absent once it has fired: `refresh()` can still revive it.
    pub link: Option<Link>,
}

/// A timer's place in its list.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub job: JobId,
    pub start: Millis,
    /// Whether the trace shows it in the timers lane.
    pub in_lane: bool,
    /// Whether it was set before the loop's first turn.
    pub is_from_entry: bool,
    order: u64,
}

struct List {
    expiry: Millis,
    id: u64,
    timers: BTreeMap<u64, TimerId>,
}

pub(super) struct TimerLists<C> {
    pub timers: FxHashMap<TimerId, Timer<C>>,
    lists: FxHashMap<Millis, List>,
    /// Each list's expiry, id and duration.
    by_expiry: BTreeSet<(Millis, u64, Millis)>,
    /// When the libuv timer fires.
    pub armed_for: Option<Millis>,
    /// The clock, as libuv last read it.
    pub cached_now: Millis,
    refed: usize,
    serial: u64,
    last_id: u32,
}

impl<C> TimerLists<C> {
    pub fn new() -> Self {
        Self {
            timers: FxHashMap::default(),
            lists: FxHashMap::default(),
            by_expiry: BTreeSet::new(),
            armed_for: None,
            cached_now: 0,
            refed: 0,
            serial: 0,
            last_id: 0,
        }
    }

    pub fn any_refed(&self) -> bool {
        self.refed > 0
    }

    pub fn create(&mut self, timer: Timer<C>) -> TimerId {
        self.last_id += 1;
        self.timers.insert(TimerId(self.last_id), timer);
        TimerId(self.last_id)
    }

    /// Puts an unlinked timer at the back of its list. Only a new list takes its expiry from the timer.
    pub fn append(&mut self, id: TimerId, job: JobId, start: Millis, is_from_entry: bool) {
        let Some(timer) = self.timers.get_mut(&id) else { return };
        self.serial += 1;
        timer.link = Some(Link { job, start, in_lane: false, is_from_entry, order: self.serial });
        self.refed += usize::from(timer.refed);
        let list = self.lists.entry(timer.duration).or_insert_with(|| {
            let expiry = start + timer.duration;
            self.by_expiry.insert((expiry, self.serial, timer.duration));
            self.armed_for = Some(self.armed_for.map_or(expiry, |armed| armed.min(expiry)));
            List { expiry, id: self.serial, timers: BTreeMap::new() }
        });
        list.timers.insert(self.serial, id);
    }

    /// Leaves the list's expiry alone, even when the timer was its head.
    pub fn unlink(&mut self, id: TimerId) -> Option<Link> {
        let timer = self.timers.get_mut(&id)?;
        let link = timer.link.take()?;
        self.refed -= usize::from(timer.refed);
        self.lists.get_mut(&timer.duration)?.timers.remove(&link.order);
        Some(link)
    }

    pub fn set_ref(&mut self, id: TimerId, refed: bool) {
        let Some(timer) = self.timers.get_mut(&id) else { return };
        if timer.link.is_some() {
            self.refed = self.refed + usize::from(refed) - usize::from(timer.refed);
        }
        timer.refed = refed;
    }

    pub fn delete_list_if_empty(&mut self, duration: Millis) {
        if let Some(list) = self.lists.get(&duration).filter(|list| list.timers.is_empty()) {
            self.by_expiry.remove(&(list.expiry, list.id, duration));
            self.lists.remove(&duration);
        }
    }

    /// Sends a list behind the others that expire at the same time.
    pub fn postpone_list(&mut self, duration: Millis, expiry: Millis) {
        let Some(list) = self.lists.get_mut(&duration) else { return };
        self.by_expiry.remove(&(list.expiry, list.id, duration));
        self.serial += 1;
        (list.expiry, list.id) = (expiry, self.serial);
        self.by_expiry.insert((expiry, self.serial, duration));
    }

    /// As if the clock had ticked just before this timer was set: it and those set after it start 1 ms later.
    pub fn tick_before(&mut self, first: Link) {
        for link in self.timers.values_mut().filter_map(|timer| timer.link.as_mut()) {
            link.start += u64::from(link.order >= first.order && link.start == first.start);
        }
        // A list takes its id from the timer that began it.
        for (duration, list) in &mut self.lists {
            if list.id >= first.order && list.expiry == first.start + duration {
                self.by_expiry.remove(&(list.expiry, list.id, *duration));
                list.expiry += 1;
                self.by_expiry.insert((list.expiry, list.id, *duration));
            }
        }
    }

    /// Returns the list's jobs that the trace showed in the timers lane.
    pub fn leave_lane(&mut self, duration: Millis) -> Vec<JobId> {
        let ids = self.lists.get(&duration).into_iter().flat_map(|list| list.timers.values());
        ids.filter_map(|id| {
            let link = self.timers.get_mut(id)?.link.as_mut()?;
            std::mem::take(&mut link.in_lane).then_some(link.job)
        })
        .collect()
    }

    pub fn any_list_expires_at(&self, expiry: Millis) -> bool {
        self.by_expiry.range((expiry, 0, 0)..(expiry + 1, 0, 0)).next().is_some()
    }

    /// The expiry and duration of the list that expires first.
    pub fn first_list(&self) -> Option<(Millis, Millis)> {
        self.by_expiry.first().map(|&(expiry, _, duration)| (expiry, duration))
    }

    fn members(&self, duration: Millis) -> impl Iterator<Item = (TimerId, Link)> {
        let ids = self.lists.get(&duration).into_iter().flat_map(|list| list.timers.values());
        ids.filter_map(|id| Some((*id, self.timers.get(id)?.link?)))
    }

    pub fn neighbours(&self, id: TimerId) -> Option<[bool; 2]> {
        let timer = self.timers.get(&id)?;
        let (order, list) = (timer.link?.order, &self.lists.get(&timer.duration)?.timers);
        Some([list.range(..order).next().is_some(), list.range(order + 1..).next().is_some()])
    }

    pub fn head(&self, duration: Millis) -> Option<(TimerId, Link)> {
        self.members(duration).next()
    }

    /// The timers that a pass at `now` finds due, in the order it will run them.
    pub fn due_at(&self, now: Millis) -> impl Iterator<Item = (TimerId, Link)> {
        let expired = self.by_expiry.iter().take_while(move |(expiry, ..)| *expiry <= now);
        expired.flat_map(move |&(.., duration)| {
            self.members(duration).take_while(move |(_, link)| link.start + duration <= now)
        })
    }

    /// When the libuv timer fires, and for which job. It can fire for a timer that has since been cleared.
    pub fn wake_up(&self) -> Option<(Nanos, Option<JobId>)> {
        let armed = self.armed_for?;
        Some((armed * MILLISECOND, self.due_at(armed).next().map(|(_, link)| link.job)))
    }
}
