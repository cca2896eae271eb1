//! `net.Socket`: a duplex stream on one end of a connection.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_model::node::{HandleId, TimerId};
use loopscope_trace::{JobKind, Label, Span};

use super::address::Address;
use super::{Server, connect};
use crate::agent::{Agent, once};
use crate::common::api::{Class, Members, option, text};
use crate::node::errors::with_code;
use crate::node::evented::{
    Evented, Slot, State, bound, call_back, call_in_tick, emitter_class, error, failure, instance, is, last_callback,
    once_on,
};
use crate::node::stream::{Flag, Stream, bytes_of_chunk, destroy_on_abort, duplex_class, joined_entries};

#[derive(Default, Trace, Finalize)]
pub struct SocketState {
    /// A connection of the scenario's traffic has none, and no peer.
    #[unsafe_ignore_trace]
    pub handle: Cell<Option<HandleId>>,
    #[unsafe_ignore_trace]
    pub(super) origin: Cell<Option<Span>>,
    #[unsafe_ignore_trace]
    pub(super) local: RefCell<Address>,
    #[unsafe_ignore_trace]
    pub(super) remote: RefCell<Address>,
    #[unsafe_ignore_trace]
    pub(super) inbox: RefCell<VecDeque<u8>>,
    #[unsafe_ignore_trace]
    idle_timer: Cell<Option<TimerId>>,
    pub(super) peer: Slot<Socket>,
    pub(super) server: Slot<Server>,
    pub(super) blocked_write: Slot<JsObject>,
    pub(super) connecting: Cell<bool>,
    pub(super) unrefed: Cell<bool>,
    pub(super) reading: Cell<bool>,
    /// A poll is due to read.
    pub(super) watched: Cell<bool>,
    /// This end has sent its end of file.
    pub(super) shut: Cell<bool>,
    pub(super) peer_ended: Cell<bool>,
    pub(super) was_reset: Cell<bool>,
    /// Writes fail.
    pub(super) is_refused: Cell<bool>,
    pub(super) bytes_read: Cell<usize>,
    pub(super) bytes_written: Cell<usize>,
}

impl State for SocketState {
    const KEY: &'static str = "_socket";
}

pub type Socket = Evented<SocketState>;

impl Socket {
    /// The server's end of a connection that it has yet to accept.
    pub fn unopened(context: &mut Context) -> JsResult<Self> {
        Ok(Self::attach(&instance(&class(context)?, context)?, SocketState::default(), context))
    }

    pub(super) fn become_stream(&self, half_open: bool, context: &mut Context) -> JsResult<Stream> {
        let stream =
            Stream::create(&self.object, &[Flag::HasReadSide, Flag::HasWriteSide], &JsValue::undefined(), context)?;
        stream.set(Flag::KeepsStrings, true);
        // Its `close` comes from the close phase instead.
        stream.set(Flag::EmitClose, false);
        Members::of(&self.object, context).value("allowHalfOpen", half_open);
        Ok(stream)
    }

    pub fn stream(&self) -> Stream {
        Stream::of(&self.object).expect("a socket that scripts can reach is a stream")
    }

    pub fn set_ref(&self, refed: bool, context: &Context) -> JsValue {
        self.unrefed.set(!refed);
        if let Some(handle) = self.handle.get() {
            Agent::of(context).node().set_handle_ref(handle, refed);
        }
        self.value()
    }

    /// Emits `timeout` after that long without activity. 0 turns it off.
    pub fn set_timeout(&self, milliseconds: f64, context: &Context) {
        let agent = Agent::of(context);
        if let Some(timer) = self.idle_timer.take() {
            agent.node().clear_timer(timer);
        }
        if milliseconds > 0.0 && !self.stream().is(Flag::Destroyed) {
            let socket = self.clone();
            let emit = crate::callback::Callback::new(move |_, context| {
                socket.emit("timeout", &[], context).map(|()| JsValue::undefined())
            });
            let timer = agent.node().set_timer(Label::Code("idle socket".into()), milliseconds, false, emit);
            agent.node().set_timer_ref(timer, false);
            self.idle_timer.set(Some(timer));
        }
    }

    pub(super) fn note_activity(&self, context: &Context) {
        if let Some(timer) = self.idle_timer.get() {
            Agent::of(context).node().refresh_timer(timer);
        }
    }

    /// Closes the socket once what has been written is sent.
    pub fn destroy_soon(&self, context: &mut Context) -> JsResult<()> {
        let stream = self.stream();
        if stream.is_writable() {
            stream.end(&[], context)?;
        }
        if stream.is(Flag::Finished) {
            return stream.destroy(None, context);
        }
        once_on(
            &self.object,
            "finish",
            stream.bind(context, |stream, _, context| stream.destroy(None, context)),
            context,
        )
    }

    fn write(&self, bytes: Vec<u8>, done: Option<JsObject>, context: &mut Context) -> JsResult<JsValue> {
        if self.connecting.get() {
            let captures = (self.clone(), bytes, done);
            let send =
                bound(captures, context, |(socket, bytes, done), _, context| socket.send(bytes, done.clone(), context));
            once_on(&self.object, "connect", send, context)?;
        } else if self.handle.get().is_none() && !self.server.is_set() {
            call_back(done.as_ref(), &[error("ERR_SOCKET_CLOSED", "Socket is closed", context)], context)?;
        } else {
            self.send(&bytes, done, context)?;
        }
        Ok(JsValue::undefined())
    }

    fn finish(&self, done: Option<JsObject>, context: &mut Context) -> JsResult<()> {
        if self.connecting.get() {
            let again =
                bound((self.clone(), done), context, |(socket, done), _, context| socket.finish(done.clone(), context));
            return once_on(&self.object, "connect", again, context);
        }
        self.shut_down(done, context);
        Ok(())
    }

    fn close(&self, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
        self.connecting.set(false);
        self.set_timeout(0.0, context);
        self.hang_up(false, context);
        let had_error = failure(arguments).is_some();
        let emit_close = move |socket: &Self, context: &mut Context| socket.emit("close", &[had_error.into()], context);
        call_back(last_callback(arguments).as_ref(), failure(arguments).as_slice(), context)?;
        match self.handle.take() {
            Some(handle) => {
                let on_closed = (self.card(JobKind::Close, "socket"), self.later(emit_close));
                Agent::of(context).node().close_handle(handle, Some(on_closed));
            }
            None => self.tick("emit close", context, emit_close),
        }
        if let Some(server) = self.server.take() {
            server.connection_closed(context);
        }
        Ok(())
    }

    /// Something about the connection, or `undefined` while there is none.
    fn detail(this: &JsValue, read: fn(&SocketState) -> JsValue) -> JsResult<JsValue> {
        let socket = Self::this(this)?;
        Ok(if socket.local.borrow().port == 0 || socket.connecting.get() {
            JsValue::undefined()
        } else {
            read(&socket)
        })
    }

    /// The server's end of a connection from outside the process.
    pub fn from_outside(server: &Server, context: &mut Context) -> JsResult<Self> {
        let socket = Self::unopened(context)?;
        let host = super::address::LOOPBACK.to_owned();
        socket.remote.replace(Address { host: host.clone(), port: super::Ports::of(context).free_port() });
        socket.local.replace(Address { host, port: server.address.borrow().port });
        server.adopt(&socket, context).map(|()| socket)
    }
}

fn initialize(object: &JsObject, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
    let options = arguments.get_or_undefined(0);
    let half_open = option(options, "allowHalfOpen", context)?.to_boolean();
    Socket::attach(object, SocketState::default(), context).become_stream(half_open, context)?;
    destroy_on_abort(object, options, context)
}

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("net.Socket", context, |context| {
        let Class { constructor, prototype } = emitter_class("Socket", &duplex_class(context)?, initialize, context)?;
        define_details(define_hooks(Members::of(&prototype, context)))
            .method("write", 3, write_unless_ended)
            .method("connect", 0, connect::connect)
            .method("setTimeout", 2, |this, arguments, context| {
                let socket = Socket::this(this)?;
                socket.set_timeout(arguments.get_or_undefined(0).to_number(context)?, context);
                once_on(&socket.object, "timeout", last_callback(arguments), context).map(|()| this.clone())
            })
            .method("destroySoon", 0, |this, _, context| {
                Socket::this(this)?.destroy_soon(context).map(|()| JsValue::undefined())
            })
            .method("resetAndDestroy", 0, |this, _, context| {
                let socket = Socket::this(this)?;
                socket.hang_up(true, context);
                socket.stream().destroy(None, context).map(|()| this.clone())
            })
            .method("ref", 0, |this, _, context| Ok(Socket::this(this)?.set_ref(true, context)))
            .method("unref", 0, |this, _, context| Ok(Socket::this(this)?.set_ref(false, context)))
            // Neither changes anything on loopback.
            .method("setNoDelay", 1, |this, _, _| Ok(this.clone()))
            .method("setKeepAlive", 2, |this, _, _| Ok(this.clone()))
            .guarded_as("net.Socket")?;
        Ok(constructor)
    })
}

fn define_hooks(prototype: Members) -> Members {
    prototype
        .method("_read", 1, |this, _, context| {
            let socket = Socket::this(this)?;
            socket.reading.set(true);
            socket.watch(context);
            Ok(JsValue::undefined())
        })
        .method("_write", 3, |this, arguments, context| {
            let bytes = bytes_of_chunk(arguments.get_or_undefined(0), arguments.get_or_undefined(1), context)?;
            Socket::this(this)?.write(bytes, last_callback(arguments), context)
        })
        .method("_writev", 2, |this, arguments, context| {
            Socket::this(this)?.write(
                joined_entries(arguments.get_or_undefined(0), context)?,
                last_callback(arguments),
                context,
            )
        })
        .method("_final", 1, |this, arguments, context| {
            Socket::this(this)?.finish(last_callback(arguments), context).map(|()| JsValue::undefined())
        })
        .method("_destroy", 2, |this, arguments, context| {
            Socket::this(this)?.close(arguments, context).map(|()| JsValue::undefined())
        })
}

fn define_details(prototype: Members) -> Members {
    prototype
        .method("address", 0, |this, _, context| Ok(Socket::this(this)?.local.borrow().to_object(context)))
        .accessor("connecting", |this, _, _| Ok(Socket::this(this)?.connecting.get().into()), None)
        .accessor(
            "pending",
            |this, _, _| {
                Socket::this(this).map(|socket| (socket.connecting.get() || socket.handle.get().is_none()).into())
            },
            None,
        )
        .accessor("bytesRead", |this, _, _| Ok(Socket::this(this)?.bytes_read.get().into()), None)
        .accessor(
            "bytesWritten",
            |this, _, _| {
                Socket::this(this).map(|socket| (socket.bytes_written.get() + socket.stream().unwritten()).into())
            },
            None,
        )
        .accessor("localAddress", |this, _, _| Socket::detail(this, |socket| text(&socket.local.borrow().host)), None)
        .accessor("localPort", |this, _, _| Socket::detail(this, |socket| socket.local.borrow().port.into()), None)
        .accessor("remoteAddress", |this, _, _| Socket::detail(this, |socket| text(&socket.remote.borrow().host)), None)
        .accessor(
            "remoteFamily",
            |this, _, _| Socket::detail(this, |socket| text(socket.remote.borrow().family())),
            None,
        )
        .accessor("remotePort", |this, _, _| Socket::detail(this, |socket| socket.remote.borrow().port.into()), None)
        .accessor("readyState", ready_state, None)
}

/// A socket that ended because the other end did says so, where any other stream says `write after end`.
fn write_unless_ended(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let stream = Stream::this(this)?;
    if !stream.is(Flag::Ending) || !stream.is(Flag::EndEmitted) || is(&stream.object, "allowHalfOpen", context)? {
        return Ok((stream.write(arguments, context)? == Ok(true)).into());
    }
    let message = "This socket has been ended by the other party".to_owned();
    let error = JsValue::from(with_code(JsNativeError::error(), "EPIPE", message, context));
    call_in_tick(last_callback(arguments), error.clone(), context);
    stream.destroy(Some(error), context).map(|()| false.into())
}

fn ready_state(this: &JsValue, _: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let socket = Socket::this(this)?;
    Ok(text(match (socket.stream().is_readable(), socket.stream().is_writable()) {
        _ if socket.connecting.get() => "opening",
        (true, true) => "open",
        (true, false) => "readOnly",
        (false, true) => "writeOnly",
        (false, false) => "closed",
    }))
}
