//! `http.IncomingMessage`: the request that a server gets, or the response that a client gets.

use std::cell::Cell;

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};

use super::parser::Head;
use crate::agent::once;
use crate::common::api::{Class, Members, text};
use crate::common::unmodelled::not_modelled;
use crate::common::values::array;
use crate::node::errors::with_code;
use crate::node::evented::{
    Evented, State, bound, call, call_back, call_in_tick, emitter_class, failure, get, has_listener, instance, is,
    last_callback, on,
};
use crate::node::net::Socket;
use crate::node::stream::{Flag, Sides, Stream, Watch, readable_class};

#[derive(Trace, Finalize)]
pub struct IncomingState {
    socket: Socket,
    pub stream: Stream,
    pub is_complete: Cell<bool>,
    is_consumed: Cell<bool>,
    is_discarded: Cell<bool>,
}

impl State for IncomingState {
    const KEY: &'static str = "_incoming";
}

pub type Incoming = Evented<IncomingState>;

pub fn reset_error(message: &str, context: &mut Context) -> JsValue {
    with_code(JsNativeError::error(), "ECONNRESET", message.to_owned(), context).into()
}

impl Incoming {
    pub fn new(head: &Head, socket: &Socket, context: &mut Context) -> JsResult<Self> {
        let object = instance(&class(context)?, context)?;
        let stream = Stream::create(&object, &[Flag::HasReadSide], &JsValue::undefined(), context)?;
        // Nothing is read ahead until the script consumes the body.
        stream.set(Flag::ReadingMore, true);
        let is_request = head.status == 0;
        let only = |applies: bool, value: JsValue| if applies { value } else { JsValue::null() };
        let raw = array(head.headers.iter().flat_map(|(name, value)| [text(name), text(value)]), context);
        let headers = combined(head, context)?;
        Members::of(&object, context)
            .value("socket", socket.value())
            .value("httpVersionMajor", 1)
            .value("httpVersionMinor", head.minor_version)
            .value("httpVersion", text(&format!("1.{}", head.minor_version)))
            .value("rawHeaders", raw)
            .value("headers", headers)
            .value("aborted", false)
            .value("url", text(&head.target))
            .value("method", only(is_request, text(&head.method)))
            .value("statusCode", only(!is_request, head.status.into()))
            .value("statusMessage", only(!is_request, text(&head.reason)));
        let (is_complete, is_consumed, is_discarded) = Default::default();
        Ok(Self::attach(
            &object,
            IncomingState { socket: socket.clone(), stream, is_complete, is_consumed, is_discarded },
            context,
        ))
    }

    pub fn push(&self, bytes: &[u8], context: &mut Context) -> JsResult<()> {
        if !self.is_discarded.get() && !self.stream.push_bytes(bytes, context)? {
            call(&self.socket.object, "pause", &[], context)?;
        }
        Ok(())
    }

    pub fn complete(&self, context: &mut Context) -> JsResult<()> {
        self.is_complete.set(true);
        self.stream.push_end(context)?;
        self.resume_socket(context);
        Ok(())
    }

    fn resume_socket(&self, context: &Context) {
        if self.socket.stream().is_readable() {
            self.socket.stream().resume(context);
        }
    }

    /// Lets the body flow away.
    pub fn discard(&self, context: &mut Context) -> JsResult<()> {
        if !self.is_discarded.replace(true) {
            call(&self.object, "removeAllListeners", &[text("data")], context)?;
            self.stream.resume(context);
        }
        Ok(())
    }

    pub fn discard_if_unread(&self, context: &mut Context) -> JsResult<()> {
        if self.is_consumed.get() || self.stream.is(Flag::ResumeQueued) { Ok(()) } else { self.discard(context) }
    }

    /// A message that is cut short takes its socket with it. Its error is reported only if something listens.
    fn tear_down(&self, error: Option<JsValue>, done: Option<JsObject>, context: &mut Context) -> JsResult<()> {
        let report = bound((self.clone(), error.clone(), done), context, |(message, error, done), _, context| {
            let is_heard = error.is_some() && has_listener(&message.object, "error", context)?;
            call_back(done.as_ref(), if is_heard { error.as_slice() } else { &[] }, context)
        });
        if !self.stream.is(Flag::EndEmitted) || !self.is_complete.get() {
            Members::of(&self.object, context).value("aborted", true);
            self.emit("aborted", &[], context)?;
            if is(&self.object, "socket", context)? && !self.socket.stream().is(Flag::Destroyed) {
                self.socket.stream().destroy(error, context)?;
                let closed = bound(report, context, |report, _, context| {
                    call_in_tick(Some(report.clone()), JsValue::undefined(), context);
                    Ok(())
                });
                return Watch::start(&self.socket.object, Sides { readable: true, writable: true }, closed, context)
                    .map(drop);
            }
        }
        self.tick("destroyed", context, move |_, context| call_back(Some(&report), &[], context));
        Ok(())
    }
}

/// Repeated headers are joined, but for `set-cookie`, which is always a list.
fn combined(head: &Head, context: &mut Context) -> JsResult<JsObject> {
    let headers = JsObject::with_object_proto(context.intrinsics());
    for (name, _) in &head.headers {
        let name = name.to_ascii_lowercase();
        let values =
            head.headers.iter().filter(|(other, _)| other.eq_ignore_ascii_case(&name)).map(|(_, value)| value.as_str());
        let value = match name.as_str() {
            "set-cookie" => array(values.map(text), context),
            "cookie" => text(&values.collect::<Vec<_>>().join("; ")),
            _ => text(&values.collect::<Vec<_>>().join(", ")),
        };
        Members::of(&headers, context).value(&name, value);
    }
    Ok(headers)
}

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("http.IncomingMessage", context, |context| {
        let refuse = |_: &_, _: &_, context: &mut _| Err(not_modelled("new http.IncomingMessage", context));
        let Class { constructor, prototype } =
            emitter_class("IncomingMessage", &readable_class(context)?, refuse, context)?;
        Members::of(&prototype, context)
            .method("_read", 1, |this, _, context| {
                let message = Incoming::this(this)?;
                if !message.is_consumed.replace(true) {
                    message.stream.set(Flag::ReadingMore, false);
                }
                message.resume_socket(context);
                Ok(JsValue::undefined())
            })
            .method("_destroy", 2, |this, arguments, context| {
                Incoming::this(this)?
                    .tear_down(failure(arguments), last_callback(arguments), context)
                    .map(|()| JsValue::undefined())
            })
            .method("setTimeout", 2, |this, arguments, context| {
                let message = Incoming::this(this)?;
                message.socket.set_timeout(arguments.get_or_undefined(0).to_number(context)?, context);
                last_callback(arguments)
                    .map_or(Ok(()), |listener| on(&message.object, "timeout", listener, context))?;
                Ok(this.clone())
            })
            .accessor("complete", |this, _, _| Ok(Incoming::this(this)?.is_complete.get().into()), None)
            .accessor("connection", |this, _, context| get(&this.to_object(context)?, "socket", context), None)
            .guarded_as("http.IncomingMessage")?;
        Ok(constructor)
    })
}
