//! `net.Server`. Like libuv, it accepts one connection a turn.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, GcRefCell, Trace};
use loopscope_model::costs;
use loopscope_model::node::HandleId;
use loopscope_trace::{Card, HandleKind, JobKind, Label, Span};

use super::address::{ANY, Address, Errno};
use super::{Ports, Socket};
use crate::agent::{Agent, once};
use crate::common::api::{Class, Members, option};
use crate::common::unmodelled::not_modelled;
use crate::node::evented::{
    Evented, State, bound, call_back, call_in_tick, emitter_class, error, is, last_callback, on, once_on,
};
use crate::node::{emitter, http};

#[derive(Default, Trace, Finalize)]
pub struct ServerState {
    #[unsafe_ignore_trace]
    pub handle: Cell<Option<HandleId>>,
    #[unsafe_ignore_trace]
    pub(super) address: RefCell<Address>,
    /// Where it was made.
    #[unsafe_ignore_trace]
    pub origin: Cell<Option<Span>>,
    unrefed: Cell<bool>,
    /// The server's ends of connections that it has yet to accept.
    backlog: GcRefCell<VecDeque<Socket>>,
    connections: Cell<usize>,
}

impl State for ServerState {
    const KEY: &'static str = "_server";
}

pub type Server = Evented<ServerState>;

/// `event` is the one that a listener among the arguments is for.
pub fn initialize(object: &JsObject, event: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<Server> {
    let (server, options) = (Server::attach(object, ServerState::default(), context), arguments.get_or_undefined(0));
    server.origin.set(Agent::of(context).world.here());
    if option(options, "pauseOnConnect", context)?.to_boolean() {
        return Err(not_modelled("options.pauseOnConnect", context));
    }
    let half_open = option(options, "allowHalfOpen", context)?.to_boolean();
    Members::of(object, context).value("allowHalfOpen", half_open);
    last_callback(arguments).map_or(Ok(()), |listener| on(object, event, listener, context))?;
    Ok(server)
}

pub fn server_class(context: &mut Context) -> JsResult<JsObject> {
    once("net.Server", context, |context| {
        let initialize =
            |object: &_, arguments: &_, context: &mut _| initialize(object, "connection", arguments, context).map(drop);
        let Class { constructor, prototype } = emitter_class("Server", &emitter::class(context)?, initialize, context)?;
        Members::of(&prototype, context)
            .method("listen", 0, listen)
            .method("close", 1, |this, arguments, context| {
                Server::this(this)?.close(last_callback(arguments), context).map(|()| this.clone())
            })
            .method("address", 0, |this, _, context| {
                let server = Server::this(this)?;
                Ok(server.handle.get().map_or(JsValue::null(), |_| server.address.borrow().to_object(context)))
            })
            .method("getConnections", 1, |this, arguments, context| {
                let answer = bound(
                    (Server::this(this)?.connections.get(), last_callback(arguments)),
                    context,
                    |(count, callback), _, context| {
                        call_back(callback.as_ref(), &[JsValue::null(), (*count).into()], context)
                    },
                );
                call_in_tick(Some(answer), JsValue::undefined(), context);
                Ok(this.clone())
            })
            .method("ref", 0, |this, _, context| Ok(Server::this(this)?.set_ref(true, context)))
            .method("unref", 0, |this, _, context| Ok(Server::this(this)?.set_ref(false, context)))
            .accessor("listening", |this, _, _| Ok(Server::this(this)?.handle.get().is_some().into()), None)
            .accessor(
                "maxConnections",
                |_, _, _| Ok(JsValue::undefined()),
                Some(|_, _, context| Err(not_modelled("server.maxConnections", context))),
            )
            .guarded_as("net.Server")?;
        Ok(constructor)
    })
}

fn listen(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (server, address) = (Server::this(this)?, Address::from_arguments(arguments, context)?);
    if server.handle.get().is_some() {
        let message = "Listen method has been called more than once without closing.";
        return Err(JsError::from_opaque(error("ERR_SERVER_ALREADY_LISTEN", message, context)));
    }
    once_on(&server.object, "listening", last_callback(arguments), context)?;
    let call = Agent::of(context).world.here();
    if address.host.is_empty() {
        server.bind_to(Address { host: ANY.to_owned(), ..address }, call, context)?;
    } else {
        address.resolve(context, move |address, context| server.bind_to(address, call, context));
    }
    Ok(this.clone())
}

impl Server {
    fn bind_to(&self, mut address: Address, call: Option<Span>, context: &mut Context) -> JsResult<()> {
        let (agent, ports) = (Agent::of(context), Ports::of(context));
        agent.world.advance(costs::NODE_LISTEN);
        if address.port == 0 {
            address.port = ports.free_port();
        }
        if ports.listeners.borrow().contains_key(&address.port) {
            let error = Errno::AddressInUse.to_error("listen", Some(&address), context);
            self.tick("emit error", context, |server, context| server.emit("error", &[error], context));
            return Ok(());
        }
        ports.listeners.borrow_mut().insert(address.port, self.clone());
        let label = Label::Code(format!("port {}", address.port).into());
        self.handle.set(Some(agent.node().open_handle(Card {
            kind: JobKind::Handle(HandleKind::Server),
            label,
            span: call,
        })));
        self.address.replace(address);
        self.set_ref(!self.unrefed.get(), context);
        self.tick("emit listening", context, |server, context| match server.handle.get() {
            Some(_) => server.emit("listening", &[], context).and_then(|()| http::send_traffic(server, context)),
            None => Ok(()),
        });
        Ok(())
    }

    fn set_ref(&self, refed: bool, context: &Context) -> JsValue {
        self.unrefed.set(!refed);
        if let Some(handle) = self.handle.get() {
            Agent::of(context).node().set_handle_ref(handle, refed);
        }
        self.value()
    }

    pub(super) fn enqueue(&self, socket: Socket, context: &Context) {
        self.backlog.borrow_mut().push_back(socket);
        if self.backlog.borrow().len() == 1 {
            self.accept_next_turn(context);
        }
    }

    fn accept_next_turn(&self, context: &Context) {
        let (agent, Some(handle)) = (Agent::of(context), self.handle.get()) else { return };
        let card = Card { kind: JobKind::Socket, label: Label::Code("connection".into()), span: self.origin.get() };
        let accept = self.later(|server, context| {
            let Some(socket) = server.backlog.borrow_mut().pop_front() else { return Ok(()) };
            if !server.backlog.borrow().is_empty() {
                server.accept_next_turn(context);
            }
            socket.origin.set(server.origin.get());
            socket.open("from", context);
            server.adopt(&socket, context)
        });
        agent.node().add_io(handle, agent.world.now(), card, accept);
    }

    /// Takes over the server's end of a connection.
    pub fn adopt(&self, socket: &Socket, context: &mut Context) -> JsResult<()> {
        socket.become_stream(is(&self.object, "allowHalfOpen", context)?, context)?.read(Some(0), context)?;
        socket.server.set(self.clone());
        self.connections.set(self.connections.get() + 1);
        Members::of(&socket.object, context).value("server", self.value());
        self.emit("connection", &[socket.value()], context)
    }

    pub(super) fn connection_closed(&self, context: &Context) {
        self.connections.set(self.connections.get() - 1);
        self.emit_close_if_drained(context);
    }

    pub fn close(&self, callback: Option<JsObject>, context: &mut Context) -> JsResult<()> {
        if let Some(handle) = self.handle.take() {
            once_on(&self.object, "close", callback, context)?;
            Agent::of(context).node().close_handle(handle, None);
            Ports::of(context).listeners.borrow_mut().remove(&self.address.borrow().port);
            let backlog = std::mem::take(&mut *self.backlog.borrow_mut());
            backlog.iter().for_each(|socket| socket.hang_up(true, context));
        } else {
            let refuse = bound(callback, context, |callback, _, context| {
                call_back(
                    callback.as_ref(),
                    &[error("ERR_SERVER_NOT_RUNNING", "Server is not running.", context)],
                    context,
                )
            });
            once_on(&self.object, "close", refuse, context)?;
        }
        self.emit_close_if_drained(context);
        Ok(())
    }

    fn emit_close_if_drained(&self, context: &Context) {
        if self.handle.get().is_none() && self.connections.get() == 0 {
            self.tick("emit close", context, |server, context| server.emit("close", &[], context));
        }
    }
}
