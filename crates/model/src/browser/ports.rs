//! Chromium queues one message of a port at a time, and the next when that one has run.

use loopscope_trace::{Card, MoveReason};

use super::tasks::Steps;
use super::{TaskSource, WindowLoop};
use crate::PortId;

impl<C: Clone> WindowLoop<C> {
    pub fn open_port(&self) -> PortId {
        self.ports.borrow_mut().add()
    }

    /// `callback` must end by calling [`Self::port_delivered`].
    pub fn post_to_port(&self, id: PortId, card: Card, callback: C) {
        let mut ports = self.ports.borrow_mut();
        match ports.open.get_mut(&id) {
            Some(port) if port.started && port.in_lane == 0 => {
                port.in_lane = 1;
                self.queue_task(TaskSource::PostedMessage, card, callback);
            }
            _ => ports.hold(&self.world, id, card, callback),
        }
    }

    pub fn start_port(&self, id: PortId) {
        self.ports.borrow_mut().set_started(id, true);
        self.queue_next_message(id);
    }

    pub fn port_delivered(&self, id: PortId) {
        self.ports.borrow_mut().open.entry(id).and_modify(|port| port.in_lane = 0);
        self.queue_next_message(id);
    }

    pub fn close_port(&self, id: PortId) {
        self.ports.borrow_mut().remove(&self.world, id);
    }

    fn queue_next_message(&self, id: PortId) {
        if let Some(port) = self.ports.borrow_mut().open.get_mut(&id).filter(|port| port.started && port.in_lane == 0)
            && let Some(message) = port.messages.pop_front()
        {
            port.in_lane = 1;
            let priority = TaskSource::PostedMessage.priority();
            self.move_task(priority, message.id, Steps::Call(message.callback), MoveReason::PortServed);
        }
    }
}
