//! `socket.connect`. The kernel completes a loopback connection at once, and both ends learn of it in poll.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use loopscope_model::costs;

use super::address::{ANY, Address, Errno, LOOPBACK};
use super::{Ports, Socket, socket};
use crate::agent::Agent;
use crate::common::api::option;
use crate::common::unmodelled::not_modelled;
use crate::node::evented::{last_callback, once_on};
use crate::node::stream::Flag;

pub fn connect(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (socket, address) = (Socket::this(this)?, Address::from_arguments(arguments, context)?);
    if socket.handle.get().is_some() || socket.stream().is(Flag::Destroyed) {
        return Err(not_modelled("connecting a socket again", context));
    }
    once_on(&socket.object, "connect", last_callback(arguments), context)?;
    if let Some(timeout) = option(arguments.get_or_undefined(0), "timeout", context)?.as_number() {
        socket.set_timeout(timeout, context);
    }
    socket.start_connecting(address, context);
    Ok(this.clone())
}

/// A new socket, on its way to a port of this machine.
pub fn connect_to(host: &str, port: u16, context: &mut Context) -> JsResult<Socket> {
    let address = Address::new(host, port, context)?;
    let socket = Socket::this(&socket::class(context)?.construct(&[], None, context)?.into())?;
    socket.start_connecting(address, context);
    Ok(socket)
}

impl Socket {
    fn start_connecting(&self, address: Address, context: &mut Context) {
        self.origin.set(Agent::of(context).world.here());
        self.connecting.set(true);
        self.remote.replace(address.clone());
        self.open("to", context);
        let socket = self.clone();
        address.resolve(
            context,
            move |address, context| if socket.connecting.get() { socket.dial(address, context) } else { Ok(()) },
        );
    }

    fn dial(&self, address: Address, context: &mut Context) -> JsResult<()> {
        Agent::of(context).world.advance(costs::NODE_CONNECT);
        let ports = Ports::of(context);
        let server = ports.listeners.borrow().get(&address.port).cloned();
        let Some(server) = server else {
            self.when_polled("refused", context, move |socket, context| {
                socket
                    .stream()
                    .destroy(Some(Errno::ConnectionRefused.to_error("connect", Some(&address), context)), context)
            });
            return Ok(());
        };
        let local = Address { host: address.host.clone(), port: ports.free_port() };
        let other = Socket::unopened(context)?;
        // A server that listens on both families sees IPv4 addresses in IPv6 form.
        let is_mapped = server.address.borrow().host == ANY && address.host == LOOPBACK;
        let as_seen = |address: &Address| Address {
            host: format!("{}{}", if is_mapped { "::ffff:" } else { "" }, address.host),
            port: address.port,
        };
        other.local.replace(as_seen(&address));
        other.remote.replace(as_seen(&local));
        self.local.replace(local);
        self.remote.replace(address);
        other.peer.set(self.clone());
        self.peer.set(other.clone());
        server.enqueue(other, context);
        self.when_polled("connect", context, Self::connected);
        Ok(())
    }

    fn connected(&self, context: &mut Context) -> JsResult<()> {
        self.connecting.set(false);
        self.note_activity(context);
        self.emit("connect", &[], context)?;
        self.emit("ready", &[], context)?;
        if !self.stream().is_paused() {
            self.stream().read(Some(0), context)?;
        }
        self.watch(context);
        Ok(())
    }
}
