//! `http.ClientRequest`.

mod target;

use std::cell::{Cell, RefCell};

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_model::costs;

use super::agent::{self, Pool};
use super::incoming::{Incoming, reset_error};
use super::outgoing::{self, Outgoing, OutgoingState};
use super::parser::{Expects, Head, Parser, Part};
use crate::agent::{Agent, once, unwind};
use crate::common::api::{Class, Members, option, text};
use crate::common::values::string;
use crate::node::evented::{
    Evented, Slot, State, Subscriptions, emit, emitter_class, error, failure, get, is, last_callback, on, once_on,
};
use crate::node::net::Socket;
use crate::node::stream::{Flag, bytes_of_chunk, destroy_on_abort};
use target::Target;

#[derive(Trace, Finalize)]
pub struct RequestState {
    pub host: String,
    pub port: u16,
    pub message: Outgoing,
    pool: Pool,
    #[unsafe_ignore_trace]
    parser: RefCell<Parser>,
    response: Slot<Incoming>,
    timeout: Cell<f64>,
    server_keeps: Cell<Option<f64>>,
    has_failed: Cell<bool>,
    socket_listeners: Subscriptions,
}

impl State for RequestState {
    const KEY: &'static str = "_request";
}

pub type Request = Evented<RequestState>;

type Steps = fn(&Request, &[JsValue], &mut Context) -> JsResult<()>;

fn initialize(object: &JsObject, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
    let Target { host, port, method, path, options } = Target::from_arguments(arguments, context)?;
    let pool = Pool::this(&match option(&options, "agent", context)? {
        own if own == false.into() => agent::class(context)?.construct(&[], None, context)?.into(),
        unset if unset.is_null_or_undefined() => agent::global(context)?.into(),
        given => given,
    })?;
    Agent::of(context).world.spend(costs::NODE_HTTP_REQUEST).map_err(unwind)?;
    let message = Outgoing::attach(object, OutgoingState::default(), context);
    let is_limited = get(&pool.object, "maxSockets", context)?.to_number(context)?.is_finite();
    message.keeps_alive.set(is_limited || is(&pool.object, "keepAlive", context)?);
    message.chunks_by_default.set(!matches!(method.as_str(), "GET" | "HEAD" | "DELETE" | "OPTIONS" | "TRACE"));
    message.set_headers(&option(&options, "headers", context)?, context)?;
    if message.header("host").is_none() {
        message.set_header("Host", text(&if port == 80 { host.clone() } else { format!("{host}:{port}") }), context)?;
    }
    Members::of(object, context)
        .value("agent", pool.value())
        .value("method", text(&method))
        .value("path", text(&path))
        .value("host", text(&host))
        .value("protocol", text("http:"))
        .value("reusedSocket", false)
        .value("aborted", false)
        .value("res", JsValue::null());

    let (parser, response, timeout, server_keeps, has_failed, socket_listeners) = Default::default();
    let state = RequestState {
        host,
        port,
        message,
        pool,
        parser,
        response,
        timeout,
        server_keeps,
        has_failed,
        socket_listeners,
    };
    let request = Request::attach(object, state, context);
    request.parser.borrow_mut().expects = if method == "HEAD" { Expects::ResponseToHead } else { Expects::Response };
    request.timeout.set(option(&options, "timeout", context)?.as_number().unwrap_or(request.pool.timeout.get()));
    once_on(object, "response", last_callback(arguments), context)?;
    destroy_on_abort(object, &options, context)?;
    request.pool.add(&request, context)
}

impl Request {
    pub fn use_socket(&self, socket: &Socket, context: &Context) {
        let socket = socket.clone();
        self.tick("use socket", context, move |request, context| {
            if request.message.destroyed.get() {
                socket.stream().destroy(None, context)?;
                request.fail(request.message.errored.get(), context)?;
                return request.message.emit_close(context);
            }
            let listeners: [(_, Steps); 6] = [
                ("error", |request, error, context| request.fail(failure(error), context)),
                ("data", |request, data, context| {
                    request.parser.borrow_mut().feed(&bytes_of_chunk(
                        data.get_or_undefined(0),
                        &JsValue::undefined(),
                        context,
                    )?);
                    request.parse(context)
                }),
                ("end", |request, _, context| request.socket_ended(context)),
                ("drain", |request, _, context| request.message.drained(context)),
                ("timeout", |request, _, context| request.emit("timeout", &[], context)),
                ("close", |request, _, context| request.socket_closed(context)),
            ];
            for (name, steps) in listeners {
                request.socket_listeners.add((&socket.object, "on", name), request.bind(context, steps), context)?;
            }
            socket.set_timeout(request.timeout.get(), context);
            request.message.assign_socket(&socket, context)
        });
    }

    /// Emits `error`, once. With no error given, the server hung up.
    fn fail(&self, error: Option<JsValue>, context: &mut Context) -> JsResult<()> {
        if self.has_failed.replace(true)
            || error.is_none() && is(&self.object, "aborted", context)? && !self.message.socket.is_set()
        {
            return Ok(());
        }
        self.emit("error", &[error.unwrap_or_else(|| reset_error("socket hang up", context))], context)
    }

    fn parse(&self, context: &mut Context) -> JsResult<()> {
        let Some(socket) = self.message.socket.get() else { return Ok(()) };
        loop {
            let Some(part) = self.parser.borrow_mut().next_part() else { return Ok(()) };
            match (part, self.response.get()) {
                (Part::Head(head), None) => self.receive(&head, &socket, context)?,
                (Part::Body(bytes), Some(response)) => response.push(&bytes, context)?,
                (Part::End, Some(response)) => return response.complete(context),
                _ => {
                    socket.stream().destroy(None, context)?;
                    return self.fail(
                        Some(error("HPE_INVALID_CONSTANT", "Parse Error: Expected HTTP/, RTSP/ or ICE/", context)),
                        context,
                    );
                }
            }
        }
    }

    fn receive(&self, head: &Head, socket: &Socket, context: &mut Context) -> JsResult<()> {
        Agent::of(context).world.spend(costs::NODE_HTTP_MESSAGE).map_err(unwind)?;
        let response = Incoming::new(head, socket, context)?;
        self.response.set(response.clone());
        self.message.keeps_alive.set(self.message.keeps_alive.get() && head.keeps_alive());
        let seconds = head.header("keep-alive").and_then(|hint| hint.strip_prefix("timeout=")?.parse::<f64>().ok());
        self.server_keeps.set(seconds.map(|seconds| seconds * 1_000.0));
        Members::of(&self.object, context).value("res", response.value());
        Members::of(&response.object, context).value("req", self.value());
        let done = self.bind(context, |request, _, context| request.let_socket_go(context));
        on(&response.object, "end", done.clone(), context)?;
        on(&self.object, "finish", done, context)?;
        if emit(&self.object, "response", &[response.value()], context)? { Ok(()) } else { response.discard(context) }
    }

    fn let_socket_go(&self, context: &mut Context) -> JsResult<()> {
        let response = self.response.get().filter(|response| response.stream.is(Flag::EndEmitted));
        let (Some(response), Some(socket)) = (response, self.message.socket.get()) else { return Ok(()) };
        if !self.message.keeps_alive.get() {
            return if socket.stream().is_writable() { socket.destroy_soon(context) } else { Ok(()) };
        }
        if self.message.is_finished() && !self.message.destroyed.replace(true) {
            self.socket_listeners.clear(context)?;
            Members::of(&response.object, context).value("socket", JsValue::null());
            self.tick("free socket", context, move |request, context| {
                request.message.emit_close(context)?;
                request.pool.release(&socket, request.server_keeps.get(), context)
            });
        }
        Ok(())
    }

    fn socket_ended(&self, context: &mut Context) -> JsResult<()> {
        if !self.response.is_set() {
            self.fail(None, context)?;
        }
        self.parser.borrow_mut().close();
        self.parse(context)?;
        self.message.socket.get().map_or(Ok(()), |socket| socket.stream().destroy(None, context))
    }

    fn socket_closed(&self, context: &mut Context) -> JsResult<()> {
        match self.response.get() {
            Some(response) if response.is_complete.get() => {}
            Some(response) => response.stream.destroy(Some(reset_error("aborted", context)), context)?,
            None => self.fail(None, context)?,
        }
        self.message.emit_close(context)
    }

    pub fn destroy(&self, error: Option<JsValue>, context: &mut Context) -> JsResult<()> {
        if let Some(response) = self.response.get().filter(|_| !self.message.destroyed.get()) {
            response.discard(context)?;
        }
        self.message.destroy(error, context)
    }
}

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("http.ClientRequest", context, |context| {
        let Class { constructor, prototype } =
            emitter_class("ClientRequest", &outgoing::class(context)?, initialize, context)?;
        Members::of(&prototype, context)
            .method("_implicitHeader", 0, |this, _, context| {
                let message = Outgoing::this(this)?;
                let [method, path] = [get(&message.object, "method", context)?, get(&message.object, "path", context)?];
                let line = format!("{} {} HTTP/1.1", string(&method, context)?, string(&path, context)?);
                message.store_head(&line, "", "", context).map(|()| JsValue::undefined())
            })
            .method("destroy", 1, |this, arguments, context| {
                Request::this(this)?.destroy(failure(arguments), context).map(|()| this.clone())
            })
            .method("abort", 0, |this, _, context| {
                let request = Request::this(this)?;
                if !is(&request.object, "aborted", context)? {
                    request.tick("emit abort", context, |request, context| request.emit("abort", &[], context));
                }
                Members::of(&request.object, context).value("aborted", true);
                request.destroy(None, context).map(|()| JsValue::undefined())
            })
            .method("setTimeout", 2, |this, arguments, context| {
                let request = Request::this(this)?;
                request.timeout.set(arguments.get_or_undefined(0).to_number(context)?);
                if let Some(socket) = request.message.socket.get().filter(|_| !request.message.destroyed.get()) {
                    socket.set_timeout(request.timeout.get(), context);
                }
                once_on(&request.object, "timeout", last_callback(arguments), context).map(|()| this.clone())
            })
            .method("setNoDelay", 1, |_, _, _| Ok(JsValue::undefined()))
            .guarded_as("http.ClientRequest")?;
        Ok(constructor)
    })
}
