//! `http.Server`, and its side of each connection.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, GcRefCell, Trace};
use loopscope_model::costs;

use super::incoming::{Incoming, reset_error};
use super::outgoing::Outgoing;
use super::parser::{Head, Parser, Part};
use super::response;
use crate::agent::{Agent, once, unwind};
use crate::common::api::{Class, Members, option, text};
use crate::common::unmodelled::not_modelled;
use crate::node::evented::{Evented, Slot, State, emit, emitter_class, error, failure, get, last_callback, on};
use crate::node::net::{self, Server, Socket};
use crate::node::stream::bytes_of_chunk;

/// Scripts may set these two, but they are not enforced: Node looks for such stalled requests only every 30 s.
const HEADERS_TIMEOUT_MS: u32 = 60_000;
const REQUEST_TIMEOUT_MS: u32 = 300_000;
const KEEP_ALIVE_MS: u32 = 5_000;
/// The server waits this much longer than it tells clients.
const KEEP_ALIVE_GRACE_MS: f64 = 1_000.0;

#[derive(Default, Trace, Finalize)]
pub struct Connections(GcRefCell<Vec<Connection>>);

impl State for Connections {
    const KEY: &'static str = "_connections";
}

#[derive(Trace, Finalize)]
pub struct ConnectionState {
    server: JsObject,
    pub socket: Socket,
    #[unsafe_ignore_trace]
    parser: RefCell<Parser>,
    /// The request whose body is arriving.
    receiving: Slot<Incoming>,
    /// The requests whose responses have not finished. The first has the socket.
    exchanges: GcRefCell<VecDeque<(Incoming, Outgoing)>>,
    has_served: Cell<bool>,
}

impl State for ConnectionState {
    const KEY: &'static str = "_parser";
}

pub type Connection = Evented<ConnectionState>;

type Steps = fn(&Connection, &[JsValue], &mut Context) -> JsResult<()>;

fn accept(server: &Evented<Connections>, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
    let socket = Socket::this(arguments.get_or_undefined(0))?;
    let (parser, receiving, exchanges, has_served) = Default::default();
    let state = ConnectionState {
        server: server.object.clone(),
        socket: socket.clone(),
        parser,
        receiving,
        exchanges,
        has_served,
    };
    let connection = Connection::attach(&socket.object, state, context);
    server.0.borrow_mut().push(connection.clone());
    connection.start_timer("timeout", 0.0, context)?;
    let listeners: [(_, Steps); 6] = [
        ("data", |connection, data, context| {
            connection.parser.borrow_mut().feed(&bytes_of_chunk(
                data.get_or_undefined(0),
                &JsValue::undefined(),
                context,
            )?);
            connection.parse(context)
        }),
        ("end", |connection, _, context| connection.socket.stream().end(&[], context)),
        ("drain", |connection, _, context| {
            connection.current().map_or(Ok(()), |(_, response)| response.drained(context))
        }),
        ("error", |connection, error, context| {
            emit(&connection.server, "clientError", &[failure(error).unwrap_or_default(), connection.value()], context)
                .map(drop)
        }),
        ("timeout", |connection, _, context| connection.timed_out(context)),
        ("close", |connection, _, context| connection.closed(context)),
    ];
    listeners
        .into_iter()
        .try_for_each(|(name, steps)| on(&socket.object, name, connection.bind(context, steps), context))
}

impl Connection {
    fn current(&self) -> Option<(Incoming, Outgoing)> {
        self.exchanges.borrow().front().cloned()
    }

    /// Times the socket by one of the server's settings.
    fn start_timer(&self, setting: &str, grace: f64, context: &mut Context) -> JsResult<()> {
        // The scenario's clients keep their connections for as long as they send.
        if grace == 0.0 || self.socket.handle.get().is_some() {
            let milliseconds = get(&self.server, setting, context)?.to_number(context)?;
            self.socket.set_timeout(if milliseconds > 0.0 { milliseconds + grace } else { 0.0 }, context);
        }
        Ok(())
    }

    fn parse(&self, context: &mut Context) -> JsResult<()> {
        loop {
            let Some(part) = self.parser.borrow_mut().next_part() else { return Ok(()) };
            match part {
                Part::Head(head) => self.serve(&head, |_, _| Ok(()), context)?,
                Part::Body(bytes) => {
                    // Node's parser lets ticks and microtasks run after each piece of a request's body.
                    self.socket
                        .continue_poll("data", context, |socket, context| Self::this(&socket.value())?.parse(context));
                    return self.receiving.get().map_or(Ok(()), |request| request.push(&bytes, context));
                }
                Part::End => self.end_request(context)?,
                Part::Malformed => return self.reject(context),
            }
        }
    }

    pub fn end_request(&self, context: &mut Context) -> JsResult<()> {
        self.receiving.take().map_or(Ok(()), |request| request.complete(context))
    }

    fn reject(&self, context: &mut Context) -> JsResult<()> {
        self.parser.take();
        let error = error("HPE_INVALID_METHOD", "Parse Error", context);
        if !emit(&self.server, "clientError", &[error, self.value()], context)? {
            let _refused = self
                .socket
                .stream()
                .write(&[text("HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\n")], context)?;
            self.socket.stream().destroy(None, context)?;
        }
        Ok(())
    }

    /// Emits `request`. `observe` sees the response first.
    pub fn serve(
        &self,
        head: &Head,
        observe: impl FnOnce(&Outgoing, &mut Context) -> JsResult<()>,
        context: &mut Context,
    ) -> JsResult<()> {
        if let Some(name) = ["upgrade", "expect"].into_iter().find(|name| head.header(name).is_some()) {
            return Err(not_modelled(&format!("the HTTP header {name}"), context));
        }
        Agent::of(context).world.spend(costs::NODE_HTTP_MESSAGE).map_err(unwind)?;
        if self.has_served.replace(true) {
            self.start_timer("timeout", 0.0, context)?;
        }
        let request = Incoming::new(head, &self.socket, context)?;
        let keep_alive = get(&self.server, "keepAliveTimeout", context)?.to_number(context)?;
        let response = response::create(&request, head, keep_alive, context)?;
        self.receiving.set(request.clone());
        self.exchanges.borrow_mut().push_back((request.clone(), response.clone()));
        if self.exchanges.borrow().len() == 1 {
            response.socket.set(self.socket.clone());
        }
        on(
            &response.object,
            "finish",
            self.bind(context, |connection, _, context| connection.answered(context)),
            context,
        )?;
        observe(&response, context)?;
        if head.minor_version > 0 && head.header("host").is_none() {
            Members::of(&response.object, context).value("statusCode", 400);
            response.keeps_alive.set(false);
            return response.end(&[], context);
        }
        emit(&self.server, "request", &[request.value(), response.value()], context).map(drop)
    }

    fn answered(&self, context: &mut Context) -> JsResult<()> {
        let Some((request, response)) = self.exchanges.borrow_mut().pop_front() else { return Ok(()) };
        request.discard_if_unread(context)?;
        response.socket.take();
        response.tick("emit close", context, Outgoing::emit_close);
        match self.current() {
            _ if !response.keeps_alive.get() => self.socket.destroy_soon(context),
            Some((_, next)) => next.assign_socket(&self.socket, context),
            None => self.start_timer("keepAliveTimeout", KEEP_ALIVE_GRACE_MS, context),
        }
    }

    fn timed_out(&self, context: &mut Context) -> JsResult<()> {
        let request = self.receiving.get().map(|request| request.object.clone());
        let response = self.current().map(|(_, response)| response.object.clone());
        let mut is_handled = false;
        for target in request.iter().chain(&response).chain([&self.server]) {
            is_handled |= emit(target, "timeout", &[self.value()], context)?;
        }
        if is_handled { Ok(()) } else { self.socket.stream().destroy(None, context) }
    }

    fn closed(&self, context: &mut Context) -> JsResult<()> {
        Evented::<Connections>::this(&self.server.clone().into())?
            .0
            .borrow_mut()
            .retain(|other| other.object != self.object);
        let exchanges = std::mem::take(&mut *self.exchanges.borrow_mut());
        for (request, _) in &exchanges {
            request.stream.destroy(Some(reset_error("aborted", context)), context)?;
        }
        exchanges.front().map_or(Ok(()), |(_, response)| response.emit_close(context))
    }

    pub fn is_idle(&self) -> bool {
        self.has_served.get()
            && !self.receiving.is_set()
            && self.current().is_none_or(|(_, response)| response.ended.get())
    }
}

fn close_connections(this: &JsValue, which: fn(&Connection) -> bool, context: &mut Context) -> JsResult<JsValue> {
    let all = Evented::<Connections>::this(this)?.0.borrow().clone();
    all.iter()
        .filter(|connection| which(connection))
        .try_for_each(|connection| connection.socket.stream().destroy(None, context))?;
    Ok(JsValue::undefined())
}

fn initialize(object: &JsObject, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
    net::initialize_server(object, "request", arguments, context)?;
    let keep_alive = option(arguments.get_or_undefined(0), "keepAliveTimeout", context)?.as_number();
    Members::of(object, context)
        .value("allowHalfOpen", true)
        .value("timeout", 0)
        .value("headersTimeout", HEADERS_TIMEOUT_MS)
        .value("requestTimeout", REQUEST_TIMEOUT_MS)
        .value("keepAliveTimeout", keep_alive.unwrap_or(KEEP_ALIVE_MS.into()));
    let connections = Evented::attach(object, Connections::default(), context);
    on(object, "connection", connections.bind(context, accept), context)
}

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("http.Server", context, |context| {
        let Class { constructor, prototype } =
            emitter_class("Server", &net::server_class(context)?, initialize, context)?;
        Members::of(&prototype, context)
            .method("close", 1, |this, arguments, context| {
                close_connections(this, Connection::is_idle, context)?;
                Server::this(this)?.close(last_callback(arguments), context).map(|()| this.clone())
            })
            .method("closeIdleConnections", 0, |this, _, context| close_connections(this, Connection::is_idle, context))
            .method("closeAllConnections", 0, |this, _, context| close_connections(this, |_| true, context))
            .method("setTimeout", 2, |this, arguments, context| {
                let server = Members::of(&this.to_object(context)?, context)
                    .value("timeout", arguments.get_or_undefined(0).clone())
                    .object;
                last_callback(arguments).map_or(Ok(()), |listener| on(&server, "timeout", listener, context))?;
                Ok(this.clone())
            })
            .guarded_as("http.Server")?;
        Ok(constructor)
    })
}
