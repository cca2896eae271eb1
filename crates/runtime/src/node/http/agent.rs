//! `http.Agent`: hands requests their sockets, and keeps idle ones open without keeping the process alive.

use std::cell::Cell;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, GcRefCell, Trace};

use super::client::Request;
use crate::agent::once;
use crate::common::api::{Class, Members, option};
use crate::node::emitter;
use crate::node::evented::{Evented, State, bound, emitter_class, get, is, on};
use crate::node::net::{Socket, connect_to};

const GLOBAL_TIMEOUT_MS: u32 = 5_000;

#[derive(Clone, Trace, Finalize)]
struct Pooled {
    socket: Socket,
    port: u16,
    is_free: bool,
}

#[derive(Default, Trace, Finalize)]
pub struct PoolState {
    /// Of the free ones, the last was freed last.
    sockets: GcRefCell<Vec<Pooled>>,
    /// Requests beyond `maxSockets`.
    waiting: GcRefCell<Vec<Request>>,
    pub timeout: Cell<f64>,
}

impl State for PoolState {
    const KEY: &'static str = "_pool";
}

pub type Pool = Evented<PoolState>;

impl Pool {
    pub fn add(&self, request: &Request, context: &mut Context) -> JsResult<()> {
        let limit = get(&self.object, "maxSockets", context)?.to_number(context)?;
        let mut sockets = self.sockets.borrow_mut();
        let is_usable = |pooled: &&mut Pooled| {
            pooled.port == request.port && pooled.is_free && pooled.socket.stream().is_writable()
        };
        if let Some(pooled) = sockets.iter_mut().rev().find(is_usable) {
            pooled.is_free = false;
            pooled.socket.set_ref(true, context);
            Members::of(&request.object, context).value("reusedSocket", true);
            request.use_socket(&pooled.socket, context);
            return Ok(());
        }
        let in_use = sockets.iter().filter(|pooled| pooled.port == request.port).count();
        drop(sockets);
        if in_use as f64 >= limit {
            self.waiting.borrow_mut().push(request.clone());
            return Ok(());
        }
        let socket = connect_to(&request.host, request.port, context)?;
        self.sockets.borrow_mut().push(Pooled { socket: socket.clone(), port: request.port, is_free: false });
        self.follow(&socket, context)?;
        request.use_socket(&socket, context);
        Ok(())
    }

    fn follow(&self, socket: &Socket, context: &mut Context) -> JsResult<()> {
        let captures = (self.clone(), socket.clone());
        let closed = bound(captures.clone(), context, |(pool, socket), _, context| {
            pool.remove(socket)
                .and_then(|port| pool.next_waiting(port))
                .map_or(Ok(()), |request| pool.add(&request, context))
        });
        let drop_if_free = bound(captures, context, |(pool, socket), _, context| {
            let is_free =
                pool.sockets.borrow().iter().any(|pooled| pooled.is_free && pooled.socket.object == socket.object);
            if is_free { socket.stream().destroy(None, context) } else { Ok(()) }
        });
        on(&socket.object, "close", closed, context)?;
        on(&socket.object, "timeout", drop_if_free.clone(), context)?;
        on(&socket.object, "error", drop_if_free, context)
    }

    /// Returns the port that it was connected to.
    fn remove(&self, socket: &Socket) -> Option<u16> {
        let mut sockets = self.sockets.borrow_mut();
        let index = sockets.iter().position(|pooled| pooled.socket.object == socket.object)?;
        Some(sockets.remove(index).port)
    }

    fn next_waiting(&self, port: u16) -> Option<Request> {
        let mut waiting = self.waiting.borrow_mut();
        let index = waiting.iter().position(|request| request.port == port)?;
        Some(waiting.remove(index))
    }

    /// Takes a socket back. `server_keeps` is how long the server has said that it will keep it, in milliseconds.
    pub fn release(&self, socket: &Socket, server_keeps: Option<f64>, context: &mut Context) -> JsResult<()> {
        let Some(port) = self.remove(socket) else { return Ok(()) };
        let next = self.next_waiting(port);
        self.sockets.borrow_mut().push(Pooled { socket: socket.clone(), port, is_free: true });
        if let Some(request) = next {
            return self.add(&request, context);
        }
        // It gives the socket up a second before the server would.
        let safe = server_keeps.map_or(f64::INFINITY, |keeps| keeps - 1_000.0);
        if safe <= 0.0 || !is(&self.object, "keepAlive", context)? {
            return socket.stream().destroy(None, context);
        }
        socket.set_ref(false, context);
        socket.set_timeout(self.timeout.get().min(safe), context);
        Ok(())
    }
}

fn initialize(object: &JsObject, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
    let options = arguments.get_or_undefined(0);
    let (keeps_alive, limit) =
        (option(options, "keepAlive", context)?.to_boolean(), option(options, "maxSockets", context)?.as_number());
    Members::of(object, context)
        .value("keepAlive", keeps_alive)
        .value("maxSockets", limit.filter(|limit| *limit > 0.0).unwrap_or(f64::INFINITY));
    Pool::attach(object, PoolState::default(), context)
        .timeout
        .set(option(options, "timeout", context)?.as_number().unwrap_or(0.0));
    Ok(())
}

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("http.Agent", context, |context| {
        let Class { constructor, prototype } = emitter_class("Agent", &emitter::class(context)?, initialize, context)?;
        Members::of(&prototype, context)
            .method("destroy", 0, |this, _, context| {
                let sockets = Pool::this(this)?.sockets.borrow().clone();
                sockets
                    .iter()
                    .try_for_each(|pooled| pooled.socket.stream().destroy(None, context))
                    .map(|()| JsValue::undefined())
            })
            .guarded_as("http.Agent")?;
        Ok(constructor)
    })
}

pub fn global(context: &mut Context) -> JsResult<JsObject> {
    once("http.globalAgent", context, keeping_alive)
}

pub fn keeping_alive(context: &mut Context) -> JsResult<JsObject> {
    let options = Members::of_new_object(context).value("keepAlive", true).value("timeout", GLOBAL_TIMEOUT_MS).object;
    class(context)?.construct(&[options.into()], None, context)
}
