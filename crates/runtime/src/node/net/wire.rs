//! What the kernel and libuv do with a connection: buffers, readiness, end of file and resets.

use boa_engine::{Context, JsObject, JsResult};
use loopscope_model::costs;
use loopscope_trace::{Card, HandleKind, JobKind, Label};

use super::Socket;
use super::address::Errno;
use crate::agent::Agent;
use crate::node::evented::call_back;

/// About what Linux buffers on a loopback connection before a write has to wait.
const KERNEL_BUFFER: usize = 2_560 << 10;
/// libuv reads this much at a time, and this many times a turn.
const READ_SIZE: usize = 64 << 10;
const READS_A_TURN: u32 = 32;

impl Socket {
    pub(super) fn card(&self, kind: JobKind, label: &str) -> Card {
        Card { kind, label: Label::Code(label.into()), span: self.origin.get() }
    }

    /// `direction` is `to` or `from`.
    pub(super) fn open(&self, direction: &str, context: &Context) {
        let card =
            self.card(JobKind::Handle(HandleKind::Socket), &format!("{direction} port {}", self.remote.borrow().port));
        self.handle.set(Some(Agent::of(context).node().open_handle(card)));
        self.set_ref(!self.unrefed.get(), context);
    }

    pub(super) fn when_polled(
        &self,
        label: &str,
        context: &Context,
        steps: impl FnOnce(&Self, &mut Context) -> JsResult<()> + 'static,
    ) {
        if let Some(handle) = self.handle.get() {
            let agent = Agent::of(context);
            agent.node().add_io(handle, agent.world.now(), self.card(JobKind::Socket, label), self.later(steps));
        }
    }

    /// Runs `steps` as the next callback of this same poll, after the ticks and microtasks of the present one.
    pub fn continue_poll(
        &self,
        label: &str,
        context: &Context,
        steps: impl FnOnce(&Self, &mut Context) -> JsResult<()> + 'static,
    ) {
        if let Some(handle) = self.handle.get() {
            Agent::of(context).node().continue_io(handle, self.card(JobKind::Socket, label), self.later(steps));
        }
    }

    /// Has the next poll read, if there is something to read and the stream wants it.
    pub(super) fn watch(&self, context: &Context) {
        let has_data = !self.inbox.borrow().is_empty();
        let is_ready = (has_data || self.peer_ended.get()) && self.reading.get() && !self.connecting.get();
        if is_ready && self.handle.get().is_some() && !self.watched.replace(true) {
            self.when_polled(if has_data { "data" } else { "end" }, context, |socket, context| {
                socket.watched.set(false);
                socket.receive(READS_A_TURN, context)
            });
        }
    }

    fn receive(&self, reads_left: u32, context: &mut Context) -> JsResult<()> {
        if !self.reading.get() {
            return Ok(());
        }
        let stream = self.stream();
        let size = self.inbox.borrow().len().min(READ_SIZE);
        if size == 0 {
            return if self.peer_ended.get() { self.receive_end(context) } else { Ok(()) };
        }
        let bytes: Vec<u8> = self.inbox.borrow_mut().drain(..size).collect();
        self.bytes_read.set(self.bytes_read.get() + size);
        self.note_activity(context);
        if let Some(peer) = self.peer.get().filter(|_| self.inbox.borrow().len() <= KERNEL_BUFFER) {
            peer.unblock(None, context);
        }
        // After a short read, libuv sees the end in the same turn only if both directions are shut.
        let has_more = !self.inbox.borrow().is_empty();
        if has_more && reads_left > 1 || !has_more && self.peer_ended.get() && self.shut.get() {
            self.continue_poll(if has_more { "data" } else { "end" }, context, move |socket, context| {
                socket.receive(reads_left - 1, context)
            });
        } else {
            self.watch(context);
        }
        let wants_more = stream.push_bytes(&bytes, context)?;
        self.reading.set(wants_more);
        Ok(())
    }

    fn receive_end(&self, context: &mut Context) -> JsResult<()> {
        let stream = self.stream();
        self.reading.set(false);
        if self.was_reset.get() {
            return stream.destroy(Some(Errno::ConnectionReset.to_error("read", None, context)), context);
        }
        stream.push_end(context)?;
        stream.read(Some(0), context).map(drop)
    }

    /// `done` is called at once, unless the other end has too much unread.
    pub(super) fn send(&self, bytes: &[u8], done: Option<JsObject>, context: &mut Context) -> JsResult<()> {
        Agent::of(context).world.advance(costs::NODE_SOCKET_WRITE);
        self.note_activity(context);
        if self.is_refused.get() {
            return call_back(done.as_ref(), &[Errno::BrokenPipe.to_error("write", None, context)], context);
        }
        self.bytes_written.set(self.bytes_written.get() + bytes.len());
        if let Some(peer) = self.peer.get() {
            peer.inbox.borrow_mut().extend(bytes);
            peer.watch(context);
            if peer.inbox.borrow().len() > KERNEL_BUFFER {
                self.blocked_write.set(done);
                return Ok(());
            }
        } else {
            // The first write to a closed end succeeds, and brings the reset that fails the next.
            self.is_refused.set(self.peer_ended.get() && !bytes.is_empty());
        }
        call_back(done.as_ref(), &[], context)
    }

    fn unblock(&self, failure: Option<Errno>, context: &Context) {
        if let Some(done) = self.blocked_write.take() {
            self.when_polled("written", context, move |_, context| {
                call_back(Some(&done), failure.map(|errno| errno.to_error("write", None, context)).as_slice(), context)
            });
        }
    }

    /// libuv puts a shutdown off until the pending phase.
    pub(super) fn shut_down(&self, done: Option<JsObject>, context: &Context) {
        let agent = Agent::of(context);
        let shut = self.later(move |socket, context| {
            socket.shut.set(true);
            if let Some(peer) = socket.peer.get() {
                peer.peer_ended.set(true);
                peer.watch(context);
            }
            call_back(done.as_ref(), &[], context)
        });
        agent.node().pending.add(&agent.world, self.card(JobKind::Socket, "shut down"), shut);
    }

    /// Tells the other end that this one is closed. Closing with data unread resets the connection.
    pub(super) fn hang_up(&self, reset: bool, context: &Context) {
        let Some(peer) = self.peer.take() else { return };
        let reset = reset || !self.inbox.borrow().is_empty();
        peer.peer.take();
        let had_ended = peer.peer_ended.replace(true);
        peer.was_reset.set(reset && !had_ended);
        peer.is_refused.set(reset);
        peer.unblock(Some(Errno::ConnectionReset), context);
        peer.watch(context);
    }
}
