//! The simulated machine's addresses, and who listens on its ports.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsNativeError, JsResult, JsValue};
use loopscope_trace::{JobKind, Label};

use super::Server;
use crate::agent::Agent;
use crate::callback::Callback;
use crate::common::api::{Members, option, text};
use crate::common::unmodelled::not_modelled;
use crate::common::values::string;
use crate::node::errors::{fail, shown};
use crate::node::process::queue_tick;

pub const LOOPBACK: &str = "127.0.0.1";
pub const ANY: &str = "::";
/// Linux hands out ports from here up.
const FIRST_FREE_PORT: u16 = 32_768;

#[derive(Default)]
pub struct Ports {
    pub listeners: RefCell<BTreeMap<u16, Server>>,
    handed_out: Cell<u16>,
}

impl Ports {
    pub fn of(context: &mut Context) -> Rc<Self> {
        if !context.has_data::<Rc<Self>>() {
            context.insert_data(Rc::<Self>::default());
        }
        context.get_data::<Rc<Self>>().cloned().unwrap_or_default()
    }

    pub fn free_port(&self) -> u16 {
        self.handed_out.set((self.handed_out.get() + 1) % FIRST_FREE_PORT);
        FIRST_FREE_PORT + self.handed_out.get()
    }
}

pub fn is_loopback(host: &str) -> bool {
    matches!(host.trim_matches(['[', ']']), "localhost" | LOOPBACK | "0.0.0.0" | "::1" | ANY)
}

#[derive(Clone, Default)]
pub struct Address {
    pub host: String,
    pub port: u16,
}

impl Address {
    /// Reads `port, host` or `{ port, host }`. The host is empty if none is given.
    pub fn from_arguments(arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        let first = arguments.get_or_undefined(0);
        let (port, host) = match first.is_object() {
            true => (option(first, "port", context)?, option(first, "host", context)?),
            false => (first.clone(), arguments.get_or_undefined(1).clone()),
        };
        let number = if port.is_null_or_undefined() { 0.0 } else { port.to_number(context)? };
        if port.is_string() && number.is_nan() || port.is_undefined() && option(first, "path", context)?.is_string() {
            return Err(not_modelled("a Unix domain socket", context));
        }
        if number != f64::from(number as u16) {
            let message = format!(
                "options.port should be >= 0 and < 65536. Received type {} ({}).",
                port.type_of(),
                shown(&port, context)?
            );
            return Err(fail(JsNativeError::range(), "ERR_SOCKET_BAD_PORT", message, context));
        }
        Self::new(&if host.is_string() { string(&host, context)? } else { String::new() }, number as u16, context)
    }

    pub fn new(host: &str, port: u16, context: &mut Context) -> JsResult<Self> {
        if !host.is_empty() && !is_loopback(host) {
            return Err(not_modelled(&format!("the network beyond this machine ({host})"), context));
        }
        Ok(Self { host: host.trim_matches(['[', ']']).to_owned(), port })
    }

    /// Looks the host up: a name on the thread pool, an IP address in a tick.
    pub fn resolve(self, context: &mut Context, then: impl FnOnce(Self, &mut Context) -> JsResult<()> + 'static) {
        let is_name = matches!(self.host.as_str(), "" | "localhost");
        let resolved = if is_name { Self { host: LOOPBACK.to_owned(), ..self } } else { self };
        let (agent, callback) = (Agent::of(context), Callback::once(move |context| then(resolved, context)));
        if is_name {
            agent.node().submit_to_pool(agent.card(JobKind::Io, Label::Code("look up localhost".into())), 0, callback);
        } else {
            queue_tick(Label::Step("use address".into()), callback, context);
        }
    }

    pub fn family(&self) -> &'static str {
        if self.host.contains(':') { "IPv6" } else { "IPv4" }
    }

    pub fn to_object(&self, context: &mut Context) -> JsValue {
        let members = Members::of_new_object(context).value("address", text(&self.host));
        members.value("family", text(self.family())).value("port", self.port).object.into()
    }
}

#[derive(Clone, Copy)]
pub enum Errno {
    BrokenPipe = -32,
    AddressInUse = -98,
    ConnectionReset = -104,
    ConnectionRefused = -111,
}

impl Errno {
    pub fn to_error(self, syscall: &str, address: Option<&Address>, context: &mut Context) -> JsValue {
        let (code, detail) = match self {
            Self::BrokenPipe => ("EPIPE", ""),
            Self::AddressInUse => ("EADDRINUSE", ": address already in use"),
            Self::ConnectionReset => ("ECONNRESET", ""),
            Self::ConnectionRefused => ("ECONNREFUSED", ""),
        };
        let place = address.map(|address| format!(" {}:{}", address.host, address.port)).unwrap_or_default();
        let error =
            JsNativeError::error().with_message(format!("{syscall} {code}{detail}{place}")).into_opaque(context);
        let members = Members::of(&error, context)
            .value("errno", self as i32)
            .value("code", text(code))
            .value("syscall", text(syscall));
        if let Some(address) = address {
            members.value("address", text(&address.host)).value("port", address.port);
        }
        error.into()
    }
}
