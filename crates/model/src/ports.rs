//! The queues of message ports. A port holds its messages until it is started; then each loop serves it its own way.

use std::collections::{BTreeMap, VecDeque};

use loopscope_trace::{Card, Event, Place, Wait};

use crate::{Job, World};

/// Ids rise in order of creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PortId(u32);

pub(crate) struct PortQueue<C> {
    pub messages: VecDeque<Job<C>>,
    pub started: bool,
    /// How many of its messages the trace shows in a lane.
    pub in_lane: usize,
}

pub(crate) struct Ports<C> {
    pub open: BTreeMap<PortId, PortQueue<C>>,
    last_id: u32,
}

impl<C> Ports<C> {
    pub fn new() -> Self {
        Self { open: BTreeMap::new(), last_id: 0 }
    }

    pub fn add(&mut self) -> PortId {
        self.last_id += 1;
        self.open.insert(PortId(self.last_id), PortQueue { messages: VecDeque::new(), started: false, in_lane: 0 });
        PortId(self.last_id)
    }

    pub fn hold(&mut self, world: &World, id: PortId, card: Card, callback: C) {
        if let Some(port) = self.open.get_mut(&id) {
            port.messages.push_back(Job { id: world.add(card, Place::Waiting(Wait::Port)), callback });
        }
    }

    pub fn set_started(&mut self, id: PortId, started: bool) {
        self.open.entry(id).and_modify(|port| port.started = started);
    }

    pub fn remove(&mut self, world: &World, id: PortId) {
        for message in self.open.remove(&id).into_iter().flat_map(|port| port.messages) {
            world.record(Event::Cancelled { job: message.id });
        }
    }
}
