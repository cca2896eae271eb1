//! `http.ServerResponse`.

use boa_engine::object::builtins::JsDate;
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};

use super::incoming::Incoming;
use super::outgoing::{self, Outgoing, OutgoingState};
use super::parser::{Head, status_has_body};
use super::status;
use crate::agent::once;
use crate::common::api::{Class, Members, text};
use crate::common::unmodelled::not_modelled;
use crate::common::values::string;
use crate::node::errors::fail;
use crate::node::evented::{call, emitter_class, get, instance, is, last_callback, on};

/// `keep_alive` is how long the server keeps an idle connection, in milliseconds.
pub fn create(request: &Incoming, head: &Head, keep_alive: f64, context: &mut Context) -> JsResult<Outgoing> {
    let response = Outgoing::attach(&instance(&class(context)?, context)?, OutgoingState::default(), context);
    response.lacks_body.set(head.method == "HEAD");
    response.chunks_by_default.set(head.minor_version > 0);
    response.keeps_alive.set(head.keeps_alive() && head.minor_version > 0);
    Members::of(&response.object, context).value("req", request.value()).hidden("_keepAliveTimeout", keep_alive);
    Ok(response)
}

fn write_head(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (response, [given, second, third]) =
        (Outgoing::this(this)?, [0, 1, 2].map(|index| arguments.get_or_undefined(index)));
    response.check_headers_unsent("write", context)?;
    let Ok(status @ 100..1000) = u16::try_from(given.to_i32(context)?) else {
        let message = format!("Invalid status code: {}", string(given, context)?);
        return Err(fail(JsNativeError::range(), "ERR_HTTP_INVALID_STATUS_CODE", message, context));
    };
    if status < 200 {
        return Err(not_modelled("an informational HTTP response", context));
    }
    let said = if second.is_string() { second.clone() } else { get(&response.object, "statusMessage", context)? };
    let reason = if said.to_boolean() { string(&said, context)? } else { status::reason(status).to_owned() };
    Members::of(&response.object, context).value("statusMessage", text(&reason)).value("statusCode", status);
    response.set_headers(if second.is_object() { second } else { third }, context)?;
    response.lacks_body.set(response.lacks_body.get() || !status_has_body(status));

    let date = match is(&response.object, "sendDate", context)? && response.header("date").is_none() {
        true => format!("Date: {}\r\n", string(&JsDate::new(context).to_utc_string(context)?, context)?),
        false => String::new(),
    };
    let seconds = get(&response.object, "_keepAliveTimeout", context)?.to_u32(context)? / 1000;
    let hint = if seconds > 0 && response.header("keep-alive").is_none() {
        format!("Keep-Alive: timeout={seconds}\r\n")
    } else {
        String::new()
    };
    response.store_head(&format!("HTTP/1.1 {status} {reason}"), &date, &hint, context).map(|()| this.clone())
}

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("http.ServerResponse", context, |context| {
        let refuse = |_: &_, _: &_, context: &mut _| Err(not_modelled("new http.ServerResponse", context));
        let Class { constructor, prototype } =
            emitter_class("ServerResponse", &outgoing::class(context)?, refuse, context)?;
        Members::of(&prototype, context)
            .value("statusCode", 200)
            .value("statusMessage", JsValue::undefined())
            .value("sendDate", true)
            .method("writeHead", 3, write_head)
            .method("_implicitHeader", 0, |this, _, context| {
                let response = this.to_object(context)?;
                call(&response, "writeHead", &[get(&response, "statusCode", context)?], context)
            })
            .method("setTimeout", 2, |this, arguments, context| {
                let (response, milliseconds) =
                    (Outgoing::this(this)?, arguments.get_or_undefined(0).to_number(context)?);
                if let Some(socket) = response.socket.get() {
                    socket.set_timeout(milliseconds, context);
                }
                last_callback(arguments)
                    .map_or(Ok(()), |listener| on(&response.object, "timeout", listener, context))?;
                Ok(this.clone())
            })
            .guarded_as("http.ServerResponse")?;
        Ok(constructor)
    })
}
