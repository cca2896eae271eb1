//! <https://xhr.spec.whatwg.org/>

use boa_engine::{Context, JsArgs, JsData, JsError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_trace::{JobId, Nanos};
use url::{Position, Url};

use super::fetch::{due, network_card, report_offline};
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{self, Members, text};
use crate::common::clock::nanos;
use crate::common::events::{PROGRESS_EVENT, dom_error, fire, target_class};
use crate::common::unmodelled::not_modelled;
use crate::common::values::{parse_json, string_at, text_or_null};
use crate::common::web::answers::look_up;
use crate::common::web::blob::Blob;
use crate::common::web::decode_utf8;
use crate::common::web::idl::{Doing, Interface, array_buffer};
use crate::common::web::request::normalize_method;
use crate::common::web::response::Answer;
use crate::common::web::url::resolve;

const NAME: &str = "XMLHttpRequest";
const STATES: [&str; 5] = ["UNSENT", "OPENED", "HEADERS_RECEIVED", "LOADING", "DONE"];
const UNSENT: u8 = 0;
const OPENED: u8 = 1;
const HEADERS_RECEIVED: u8 = 2;
const LOADING: u8 = 3;
const DONE: u8 = 4;

#[derive(Clone)]
struct Opened {
    method: String,
    url: Url,
    is_async: bool,
}

#[derive(Default, Trace, Finalize, JsData)]
struct Xhr {
    state: u8,
    #[unsafe_ignore_trace]
    opened: Option<Opened>,
    /// Set from `send()` until the request ends.
    sent_at: Option<Nanos>,
    /// Rises whenever a request is dropped, so that its remaining steps can tell.
    attempt: u32,
    #[unsafe_ignore_trace]
    task: Option<JobId>,
    #[unsafe_ignore_trace]
    answer: Option<Answer>,
    timeout: u32,
    with_credentials: bool,
    response_type: String,
    response: Option<JsValue>,
}

fn with<R>(this: &JsValue, look: impl FnOnce(&mut Xhr) -> R) -> JsResult<R> {
    let looked = this.as_object().and_then(|this| this.downcast_mut::<Xhr>().map(|mut xhr| look(&mut xhr)));
    looked.ok_or_else(|| api::type_error("Illegal invocation"))
}

fn answered<R: Default>(this: &JsValue, look: impl FnOnce(&Answer) -> R) -> JsResult<R> {
    with(this, |xhr| xhr.answer.as_ref().map(look).unwrap_or_default())
}

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once(NAME, context, |context| {
        let construct = |prototype: &JsValue, _: &[JsValue], _: &mut Context| {
            Ok(JsObject::from_proto_and_data(prototype.as_object(), Xhr::default()).into())
        };
        let class = api::class(NAME, 0, construct, Some(&target_class(context)?), context)?;
        for (state, name) in STATES.into_iter().enumerate() {
            Members::of(&class.constructor, context).value(name, state);
            Members::of(&class.prototype, context).value(name, state);
        }
        define_response(Members::of(&class.prototype, context))
            .handlers(&["readystatechange", "loadstart", "progress", "abort", "error", "load", "timeout", "loadend"])
            .accessor("readyState", |this, _, _| with(this, |xhr| xhr.state.into()), None)
            .accessor("timeout", |this, _, _| with(this, |xhr| xhr.timeout.into()), Some(set_timeout))
            .accessor(
                "withCredentials",
                |this, _, _| with(this, |xhr| xhr.with_credentials.into()),
                Some(|this, given, _| {
                    with(this, |xhr| xhr.with_credentials = given.get_or_undefined(0).to_boolean()).map(Into::into)
                }),
            )
            .method("open", 2, open)
            // A scenario's answer does not depend on a request's headers.
            .method("setRequestHeader", 2, |this, _, context| {
                unsent(this, "setRequestHeader", context).map(|_| JsValue::undefined())
            })
            .method("send", 0, send)
            .method("abort", 0, abort)
            .tagged(NAME)
            .printed_with(&["readyState", "status"])?
            .guarded_as(NAME)?;
        Ok(class.constructor)
    })
}

fn define_response(prototype: Members) -> Members {
    prototype
        .accessor("status", |this, _, _| answered(this, |answer| answer.status).map(Into::into), None)
        .accessor("statusText", |this, _, _| Ok(text(&answered(this, |answer| answer.status_text.clone())?)), None)
        .accessor("responseType", |this, _, _| with(this, |xhr| text(&xhr.response_type)), Some(set_response_type))
        .accessor("responseText", response_text, None)
        .accessor("response", response, None)
        .accessor(
            "responseURL",
            |this, _, _| {
                with(this, |xhr| {
                    text(xhr.answer.as_ref().and(xhr.opened.as_ref()).map_or("", |it| &it.url[..Position::AfterQuery]))
                })
            },
            None,
        )
        .method("getResponseHeader", 1, |this, arguments, context| {
            let name = string_at(arguments, 0, context)?;
            Ok(text_or_null(answered(this, |answer| answer.headers.get(&name))?.as_deref()))
        })
        .method("getAllResponseHeaders", 0, |this, _, _| {
            let lines = answered(this, |answer| answer.headers.sorted())?
                .into_iter()
                .map(|(name, value)| format!("{name}: {value}\r\n"));
            Ok(text(&lines.collect::<String>()))
        })
}

fn refuse(name: &str, method: &'static str, problem: &str, context: &mut Context) -> JsError {
    dom_error(name, &Doing::Execute(method, NAME).failed(problem), context)
}

fn unsent(this: &JsValue, method: &'static str, context: &mut Context) -> JsResult<Opened> {
    with(this, |xhr| xhr.opened.clone().filter(|_| xhr.state == OPENED && xhr.sent_at.is_none()))?
        .ok_or_else(|| refuse("InvalidStateError", method, "The object's state must be OPENED.", context))
}

/// Drops the request under way, and its answer.
fn terminate(this: &JsValue, context: &Context) -> JsResult<()> {
    let task = with(this, |xhr| {
        (xhr.attempt, xhr.sent_at, xhr.answer, xhr.response) = (xhr.attempt + 1, None, None, None);
        xhr.task.take()
    })?;
    if let Some(task) = task {
        Agent::of(context).window().cancel_task(task);
    }
    Ok(())
}

fn enter(this: &JsValue, state: u8, context: &mut Context) -> JsResult<()> {
    if with(this, |xhr| std::mem::replace(&mut xhr.state, state))? == state {
        return Ok(());
    }
    fire(&this.to_object(context)?, "readystatechange", context)
}

fn progress(this: &JsValue, kind: &str, loaded: usize, context: &mut Context) -> JsResult<()> {
    PROGRESS_EVENT.fire(&this.to_object(context)?, kind, &[("loaded", loaded.into())], context)
}

fn open(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (method, url) = (string_at(arguments, 0, context)?, string_at(arguments, 1, context)?);
    let method = normalize_method(&method)
        .ok_or_else(|| refuse("SyntaxError", "open", &format!("'{method}' is not a valid HTTP method."), context))?;
    let url = resolve(&url, context)?.ok_or_else(|| refuse("SyntaxError", "open", "Invalid URL", context))?;
    let is_async = arguments.get(2).is_none_or(JsValue::to_boolean);
    terminate(this, context)?;
    with(this, |xhr| xhr.opened = Some(Opened { method, url, is_async }))?;
    enter(this, OPENED, context).map(Into::into)
}

fn send(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, opened) = (Agent::of(context), unsent(this, "send", context)?);
    let attempt = with(this, |xhr| {
        xhr.sent_at = Some(agent.world.now());
        xhr.attempt
    })?;
    if !opened.is_async {
        return send_synchronously(this, &opened, context).map(Into::into);
    }
    progress(this, "loadstart", 0, context)?;
    if with(this, |xhr| xhr.attempt)? == attempt {
        await_outcome(this, context)?;
    }
    Ok(JsValue::undefined())
}

/// Waits for the response or for the timeout, whichever comes first.
fn await_outcome(this: &JsValue, context: &mut Context) -> JsResult<()> {
    let state = with(this, |xhr| (xhr.opened.clone(), xhr.sent_at, xhr.timeout, xhr.task.take()))?;
    let (Some(opened), Some(sent_at), timeout, earlier) = state else { return Ok(()) };
    let (agent, exchange) = (Agent::of(context), look_up(&opened.url, context));
    if let Some(task) = earlier {
        agent.window().cancel_task(task);
    }
    let arrives = due(&exchange, &agent) - (agent.world.now() - sent_at);
    let expires = Some(sent_at + nanos(timeout.into())).filter(|expires| timeout > 0 && *expires < arrives);
    let (card, xhr) = (network_card(&opened.method, &opened.url, &agent), this.clone());
    let conclude = Callback::once(move |context| {
        with(&xhr, |xhr| xhr.task = None)?;
        match (expires, exchange.answer) {
            (Some(_), _) => fail(&xhr, "timeout", context),
            (None, None) => report_offline(&opened.url, context).and_then(|()| fail(&xhr, "error", context)),
            (None, Some(answer)) => receive(&xhr, answer, &opened, context),
        }
    });
    let task = agent.window().await_network(card, expires.unwrap_or(arrives), conclude);
    with(this, |xhr| xhr.task = Some(task))
}

fn set_timeout(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let timeout = arguments.get_or_undefined(0).to_u32(context)?;
    with(this, |xhr| xhr.timeout = timeout)?;
    if with(this, |xhr| xhr.task.is_some())? {
        await_outcome(this, context)?;
    }
    Ok(JsValue::undefined())
}

/// The thread is held until the answer is there.
fn send_synchronously(this: &JsValue, opened: &Opened, context: &mut Context) -> JsResult<()> {
    if with(this, |xhr| xhr.timeout > 0 || !xhr.response_type.is_empty())? {
        return Err(not_modelled("a synchronous XMLHttpRequest with a timeout or a responseType", context));
    }
    let (agent, exchange) = (Agent::of(context), look_up(&opened.url, context));
    agent.world.block_for(due(&exchange, &agent) - agent.world.now());
    let Some(answer) = exchange.answer else {
        report_offline(&opened.url, context)?;
        with(this, |xhr| (xhr.state, xhr.sent_at) = (DONE, None))?;
        return Err(refuse("NetworkError", "send", &format!("Failed to load '{}'.", opened.url), context));
    };
    receive(this, answer, opened, context)
}

/// A short response arrives whole, so Chromium takes it through every state in one task.
fn receive(this: &JsValue, mut answer: Answer, opened: &Opened, context: &mut Context) -> JsResult<()> {
    if opened.method == "HEAD" {
        answer.bytes = Default::default();
    }
    let size = answer.bytes.len();
    let attempt = with(this, |xhr| {
        xhr.answer = Some(answer);
        xhr.attempt
    })?;
    // Any listener can abort the request or open another.
    let goes_on = || with(this, |xhr| xhr.attempt == attempt);
    if opened.is_async {
        enter(this, HEADERS_RECEIVED, context)?;
        if size > 0 && goes_on()? {
            enter(this, LOADING, context)?;
        }
        if size > 0 && goes_on()? {
            progress(this, "progress", size, context)?;
        }
    }
    if goes_on()? {
        with(this, |xhr| xhr.sent_at = None)?;
        enter(this, DONE, context)?;
    }
    if goes_on()? {
        progress(this, "load", size, context)?;
        progress(this, "loadend", size, context)?;
    }
    Ok(())
}

/// <https://xhr.spec.whatwg.org/#request-error-steps>
fn fail(this: &JsValue, kind: &str, context: &mut Context) -> JsResult<()> {
    terminate(this, context)?;
    enter(this, DONE, context)?;
    progress(this, kind, 0, context)?;
    progress(this, "loadend", 0, context)
}

fn abort(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    match with(this, |xhr| xhr.sent_at.is_some())? {
        true => fail(this, "abort", context)?,
        false => terminate(this, context)?,
    }
    with(this, |xhr| xhr.state = if xhr.state == DONE { UNSENT } else { xhr.state }).map(Into::into)
}

fn set_response_type(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let wanted = string_at(arguments, 0, context)?;
    if with(this, |xhr| xhr.state >= LOADING)? {
        let problem = "The response type cannot be set if the object's state is LOADING or DONE.";
        return Err(dom_error("InvalidStateError", &Doing::Set("responseType", NAME).failed(problem), context));
    }
    match wanted.as_str() {
        "document" => Err(not_modelled("responseType 'document'", context)),
        "" | "text" | "json" | "arraybuffer" | "blob" => with(this, |xhr| xhr.response_type = wanted).map(Into::into),
        _ => Ok(JsValue::undefined()),
    }
}

fn response_text(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let wanted = with(this, |xhr| xhr.response_type.clone())?;
    if !matches!(wanted.as_str(), "" | "text") {
        let message = format!(
            "Failed to read the 'responseText' property from '{NAME}': \
             The value is only accessible if the object's 'responseType' is '' or 'text' (was '{wanted}')."
        );
        return Err(dom_error("InvalidStateError", &message, context));
    }
    response(this, &[], context)
}

fn response(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (wanted, state, answer, made) =
        with(this, |xhr| (xhr.response_type.clone(), xhr.state, xhr.answer.clone(), xhr.response.clone()))?;
    let value = match (wanted.as_str(), answer, made) {
        ("" | "text", Some(answer), _) if state >= LOADING => return Ok(text(&decode_utf8(&answer.bytes))),
        ("" | "text", ..) => return Ok(text("")),
        (_, _, Some(made)) => made,
        ("json", Some(answer), _) if state == DONE => {
            parse_json(&decode_utf8(&answer.bytes), context).unwrap_or(JsValue::null())
        }
        ("arraybuffer", Some(answer), _) if state == DONE => array_buffer(&answer.bytes, context)?,
        (_, Some(answer), _) if state == DONE => {
            let essence = answer.headers.get("content-type").and_then(|it| Some(it.split(';').next()?.to_owned()));
            Blob::new(answer.bytes, essence).wrap(context)?.into()
        }
        _ => return Ok(JsValue::null()),
    };
    with(this, |xhr| xhr.response.insert(value).clone())
}
