//! `node:net`: TCP between the snippet's own servers and clients. No real socket is opened.

mod address;
mod connect;
mod server;
mod socket;
mod wire;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

pub use address::{Ports, is_loopback};
pub use connect::connect_to;
pub use server::{Server, initialize as initialize_server, server_class};
pub use socket::Socket;

use crate::common::api::Members;
use crate::common::values::string;

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    Members::of_new_object(context)
        .lazy("Server", server_class)
        .lazy("Socket", socket::class)
        .method("createServer", 2, |_, arguments, context| {
            server_class(context)?.construct(arguments, None, context).map(Into::into)
        })
        .method("connect", 0, create_connection)
        .method("createConnection", 0, create_connection)
        .method("isIP", 1, |_, arguments, context| ip_version(arguments, context).map(Into::into))
        .method("isIPv4", 1, |_, arguments, context| Ok((ip_version(arguments, context)? == 4).into()))
        .method("isIPv6", 1, |_, arguments, context| Ok((ip_version(arguments, context)? == 6).into()))
        .guarded_as("node:net")
}

fn create_connection(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let socket = socket::class(context)?.construct(arguments, None, context)?;
    connect::connect(&socket.into(), arguments, context)
}

fn ip_version(arguments: &[JsValue], context: &mut Context) -> JsResult<u8> {
    let parsed = string(arguments.get_or_undefined(0), context)?.parse::<std::net::IpAddr>();
    Ok(parsed.map_or(0, |address| if address.is_ipv4() { 4 } else { 6 }))
}
