//! Poll serves message ports in order of creation, each until it is empty.

use loopscope_trace::{Card, Lane, MoveReason, Phase, Place};

use super::{NodeLoop, ProcessHost};
use crate::{Halt, Job, PortId};

/// A port that keeps refilling is left after this many messages, or as many as it began with.
const MESSAGES_AT_A_GO: usize = 1_000;

impl<C: Clone> NodeLoop<C> {
    pub fn open_port(&self) -> PortId {
        self.ports.borrow_mut().add()
    }

    pub fn post_to_port(&self, id: PortId, card: Card, callback: C) {
        self.ports.borrow_mut().hold(&self.world, id, card, callback);
    }

    /// A port is started for as long as it has a `message` listener.
    pub fn set_port_started(&self, id: PortId, started: bool) {
        self.ports.borrow_mut().set_started(id, started);
    }

    pub fn close_port(&self, id: PortId) {
        self.ports.borrow_mut().remove(&self.world, id);
    }

    /// The ports that have something to deliver, each with how much.
    pub(super) fn ready_ports(&self) -> Vec<(PortId, usize)> {
        let ports = self.ports.borrow();
        let ready = ports.open.iter().filter(|(_, port)| port.started && !port.messages.is_empty());
        ready.map(|(id, port)| (*id, port.messages.len())).collect()
    }

    pub(super) fn serve_ports(&self, host: &mut impl ProcessHost<Callback = C>) -> Result<(), Halt> {
        let mut served = None;
        // A message for a later port is in time for this poll.
        while let Some((id, queued)) = self.ready_ports().into_iter().find(|(id, _)| Some(*id) > served) {
            let messages = std::iter::from_fn(|| self.next_message(id));
            self.run_each(host, Phase::Poll, messages.take(queued.max(MESSAGES_AT_A_GO)))?;
            served = Some(id);
        }
        Ok(())
    }

    fn next_message(&self, id: PortId) -> Option<Job<C>> {
        let mut ports = self.ports.borrow_mut();
        let port = ports.open.get_mut(&id).filter(|port| port.started)?;
        for message in port.messages.range(port.in_lane..) {
            self.world.move_job(message.id, Place::back_of(Lane::Phase(Phase::Poll)), MoveReason::PortServed);
        }
        port.in_lane = port.messages.len().saturating_sub(1);
        port.messages.pop_front()
    }
}
