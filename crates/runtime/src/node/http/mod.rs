//! `node:http` and `fetch`: HTTP/1.1 as real bytes, over the simulated sockets.

mod agent;
mod client;
mod fetch;
mod headers;
mod incoming;
mod outgoing;
mod parser;
mod response;
mod server;
mod status;
mod traffic;

use boa_engine::{Context, JsObject, JsResult};

pub use fetch::fetch;
pub use traffic::send_traffic;

use super::evented::call;
use crate::common::api::Members;

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    Members::of_new_object(context)
        .lazy("Agent", agent::class)
        .lazy("ClientRequest", client::class)
        .lazy("IncomingMessage", incoming::class)
        .lazy("OutgoingMessage", outgoing::class)
        .lazy("Server", server::class)
        .lazy("ServerResponse", response::class)
        .lazy("STATUS_CODES", status::table)
        .lazy("globalAgent", agent::global)
        .method("createServer", 2, |_, arguments, context| {
            server::class(context)?.construct(arguments, None, context).map(Into::into)
        })
        .method("request", 3, |_, arguments, context| {
            client::class(context)?.construct(arguments, None, context).map(Into::into)
        })
        .method("get", 3, |_, arguments, context| {
            call(&client::class(context)?.construct(arguments, None, context)?, "end", &[], context)
        })
        .guarded_as("node:http")
}
