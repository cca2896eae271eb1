//! Where every job that has not run yet stands.

use std::collections::{BTreeMap, HashMap};

use crate::{Card, JobId, Lane, Place, SmallMap};

/// A job that is waiting or queued.
#[derive(Clone, Debug, PartialEq)]
pub struct Pending {
    pub job: JobId,
    pub card: Card,
    pub place: Place,
}

/// Rank, then arrival.
type Order = (u8, u64);

/// The lanes and Waiting. Adding or removing a job takes logarithmic time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    /// The row of `None` is Waiting.
    rows: SmallMap<Option<Lane>, BTreeMap<Order, Pending>>,
    index: HashMap<JobId, (Option<Lane>, Order)>,
    arrivals: u64,
    unrefed: SmallMap<JobId, ()>,
}

impl Board {
    /// The jobs of a lane, the next to run first.
    pub fn queued(&self, lane: Lane) -> impl Iterator<Item = &Pending> {
        self.row(Some(lane))
    }

    /// The jobs that are in no lane yet, oldest first.
    pub fn waiting(&self) -> impl Iterator<Item = &Pending> {
        self.row(None)
    }

    pub fn queued_count(&self, lane: Lane) -> usize {
        self.rows.get(&Some(lane)).map_or(0, BTreeMap::len)
    }

    pub fn waiting_count(&self) -> usize {
        self.rows.get(&None).map_or(0, BTreeMap::len)
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn is_empty(&self) -> bool {
        self.index.is_empty()
    }

    pub fn get(&self, job: JobId) -> Option<&Pending> {
        let (row, order) = self.index.get(&job)?;
        self.rows.get(row)?.get(order)
    }

    pub fn is_refed(&self, job: JobId) -> bool {
        self.unrefed.get(&job).is_none()
    }

    /// Also forgets the unref'd jobs that have gone.
    pub(crate) fn set_ref(&mut self, job: JobId, refed: bool) {
        self.unrefed.retain(|other| *other != job && self.index.contains_key(other));
        if !refed {
            self.unrefed.get_or_insert_with(job, || ());
        }
    }

    pub(crate) fn insert(&mut self, pending: Pending) {
        let (row, rank) = match pending.place {
            Place::Waiting(_) => (None, 0),
            Place::Queued { lane, rank } => (Some(lane), rank),
        };
        self.arrivals += 1;
        let order = (rank, self.arrivals);
        self.index.insert(pending.job, (row, order));
        self.rows.get_or_insert_with(row, BTreeMap::new).insert(order, pending);
    }

    pub(crate) fn remove(&mut self, job: JobId) -> Option<Pending> {
        let (row, order) = self.index.remove(&job)?;
        self.rows.get_or_insert_with(row, BTreeMap::new).remove(&order)
    }

    fn row(&self, row: Option<Lane>) -> impl Iterator<Item = &Pending> {
        self.rows.get(&row).into_iter().flat_map(BTreeMap::values)
    }
}
