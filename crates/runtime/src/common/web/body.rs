//! <https://fetch.spec.whatwg.org/#body-mixin>

use std::rc::Rc;

use boa_engine::builtins::promise::ResolvingFunctions;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Gc, Trace};
use loopscope_model::costs;
use loopscope_trace::{Card, EngineJob, JobId, JobKind, Label, Nanos};

use super::Arrival;
use super::blob::Blob;
use super::headers::Headers;
use super::idl::{Doing, Interface, array_buffer, buffer_source, is_node, uint8_array};
use super::search_params::SearchParams;
use crate::agent::Agent;
use crate::callback::Callback;
use crate::common::api::{Members, closure, text};
use crate::common::events::{abort_reason, on_abort};
use crate::common::unmodelled::{not_modelled, stand_in};
use crate::common::values::{parse_json, string};
use crate::promises;

/// How many promise jobs Node's streams take to read a body, and how many more each `clone()` adds.
const NODE_READ_MICROTASKS: u32 = 2;

/// When the bytes of a read are there.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    AtOnce,
    Microtasks(u32),
    /// In a networking task, once it is this late.
    Task(Nanos),
    /// After a trip to another thread.
    Blob,
}

#[derive(Clone, Trace, Finalize)]
pub struct Body {
    #[unsafe_ignore_trace]
    pub bytes: Option<Rc<[u8]>>,
    #[unsafe_ignore_trace]
    pace: Pace,
    used: bool,
    /// That of the fetch which brought it.
    signal: Option<JsObject>,
    /// Set where the bytes come after the head, over a socket.
    pub(super) arrival: Option<Gc<Arrival>>,
}

impl Body {
    pub const NONE: Self = Self { bytes: None, pace: Pace::AtOnce, used: false, signal: None, arrival: None };

    /// In a browser it can be read after `delay`.
    pub(super) fn new(bytes: Rc<[u8]>, delay: Nanos, signal: Option<JsObject>, context: &Context) -> Self {
        let ready = Agent::of(context).world.now() + delay;
        let pace = if is_node(context) { Pace::Microtasks(NODE_READ_MICROTASKS) } else { Pace::Task(ready) };
        Self { bytes: Some(bytes), pace, used: false, signal, arrival: None }
    }

    /// Gives the body and its media type.
    ///
    /// <https://fetch.spec.whatwg.org/#concept-bodyinit-extract>
    pub fn extract(init: &JsValue, context: &mut Context) -> JsResult<(Self, Option<String>)> {
        if init.is_null_or_undefined() {
            return Ok((Self::NONE, None));
        }
        if let Some(blob) = Blob::of(init) {
            let body = Self {
                bytes: Some(Rc::clone(&blob.bytes)),
                pace: Pace::Blob,
                used: false,
                signal: None,
                arrival: None,
            };
            return Ok((body, Some(blob.media_type.clone()).filter(|media_type| !media_type.is_empty())));
        }
        let (bytes, media_type) = if let Some(bytes) = buffer_source(init, context)? {
            (bytes, None)
        } else if let Some(query) = SearchParams::peek(init, SearchParams::serialized) {
            (query.into_bytes(), Some("application/x-www-form-urlencoded;charset=UTF-8"))
        } else if is_node(context) && is_async_iterable(init, context)? {
            return Err(not_modelled("a streamed body", context));
        } else {
            (string(init, context)?.into_bytes(), Some("text/plain;charset=UTF-8"))
        };
        Ok((Self::new(bytes.into(), 0, None, context), media_type.map(str::to_owned)))
    }

    /// Uses the body up. `None` if that has happened before.
    pub(super) fn take(&mut self) -> Option<Self> {
        let taken = (!self.used).then(|| self.clone());
        self.used = self.bytes.is_some();
        taken
    }

    /// A second body with the same bytes, which both now get through one more stream.
    pub(super) fn tee(&mut self) -> Option<Self> {
        if let Pace::Microtasks(count) = &mut self.pace {
            *count += NODE_READ_MICROTASKS;
        }
        (!self.used).then(|| self.clone())
    }
}

fn is_async_iterable(value: &JsValue, context: &mut Context) -> JsResult<bool> {
    value.as_object().map_or(Ok(false), |object| object.has_property(boa_engine::JsSymbol::async_iterator(), context))
}

pub trait HasBody: Interface {
    fn body(&mut self) -> &mut Body;
    fn headers(&self) -> JsObject;
}

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
    ArrayBuffer,
    Bytes,
    Blob,
}

impl Format {
    fn method(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::ArrayBuffer => "arrayBuffer",
            Self::Bytes => "bytes",
            Self::Blob => "blob",
        }
    }

    fn convert(self, content: Blob, context: &mut Context) -> JsResult<JsValue> {
        match self {
            Self::Text => Ok(text(&content.text())),
            Self::Json => parse_json(&content.text(), context),
            Self::ArrayBuffer => array_buffer(&content.bytes, context),
            Self::Bytes => uint8_array(&content.bytes, context),
            Self::Blob => content.wrap(context).map(Into::into),
        }
    }
}

pub fn define<T: HasBody>(prototype: Members) -> Members {
    prototype
        .accessor("headers", |this, _, _| T::with(this, |message| message.headers().into()), None)
        .accessor("bodyUsed", |this, _, _| T::with(this, |message| message.body().used.into()), None)
        .accessor("body", stream::<T>, None)
        .method("text", 0, |this, _, context| consume::<T>(this, Format::Text, context))
        .method("json", 0, |this, _, context| consume::<T>(this, Format::Json, context))
        .method("arrayBuffer", 0, |this, _, context| consume::<T>(this, Format::ArrayBuffer, context))
        .method("bytes", 0, |this, _, context| consume::<T>(this, Format::Bytes, context))
        .method("blob", 0, |this, _, context| consume::<T>(this, Format::Blob, context))
}

fn stream<T: HasBody>(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    match T::with(this, |message| message.body().bytes.is_some())? {
        true => stand_in(&format!("{}.body", T::NAME), false, context).map(Into::into),
        false => Ok(JsValue::null()),
    }
}

pub fn already_used<T: HasBody>(context: &Context) -> JsError {
    let in_chromium = format!("{} body is already used", T::NAME);
    let in_node = format!("{}.clone: Body has already been consumed.", T::NAME);
    Doing::Execute("clone", T::NAME).type_error(&in_chromium, &in_node, context)
}

fn consume<T: HasBody>(this: &JsValue, format: Format, context: &mut Context) -> JsResult<JsValue> {
    let (body, headers) = T::with(this, |message| (message.body().take(), message.headers()))?;
    let Some(body) = body else {
        let in_node = "Body is unusable: Body has already been read";
        let error = Doing::Execute(format.method(), T::NAME).type_error("body stream already read", in_node, context);
        return JsPromise::reject(error, context).map(Into::into);
    };
    let media_type = Headers::list_of(&headers).get("content-type").map(|media_type| media_type.replace("; ", ";"));
    let bytes = match body.arrival.as_ref().map(|arrival| (arrival, arrival.outcome())) {
        None => body.bytes.clone().unwrap_or_default(),
        Some((_, Some(Ok(bytes)))) => bytes,
        Some((_, Some(Err(error)))) => return JsPromise::reject(error, context).map(Into::into),
        Some((arrival, None)) => return Ok(deliver_on_arrival(arrival, media_type, format, context)),
    };
    let content = Blob::new(bytes, media_type);
    deliver(content, format, body.pace, body.signal.clone(), context)
}

fn deliver_on_arrival(
    arrival: &Gc<Arrival>,
    media_type: Option<String>,
    format: Format,
    context: &mut Context,
) -> JsValue {
    let (promise, resolvers) = JsPromise::new_pending(context);
    let captures = (arrival.clone(), media_type, resolvers);
    arrival.readers.borrow_mut().push(closure(
        "",
        0,
        captures,
        context,
        move |_, _, (arrival, media_type, resolvers), context| {
            let bytes = arrival.outcome().transpose().map(Option::unwrap_or_default);
            let value = bytes.and_then(|bytes| format.convert(Blob::new(bytes, media_type.clone()), context));
            promises::settle(resolvers, value, context).map(|()| JsValue::undefined())
        },
    ));
    promise.into()
}

/// A promise for `content` in `format`, which settles when the host would have read it.
pub fn deliver(
    content: Blob,
    format: Format,
    pace: Pace,
    signal: Option<JsObject>,
    context: &mut Context,
) -> JsResult<JsValue> {
    let (promise, resolvers) = JsPromise::new_pending(context);
    if let Some(reason) = signal.as_ref().and_then(abort_reason) {
        return promises::settle(&resolvers, Err(JsError::from_opaque(reason)), context).map(|()| promise.into());
    }
    let on_read = resolvers.clone();
    let settle = Callback::once(move |context| promises::settle(&on_read, format.convert(content, context), context));
    let agent = Agent::of(context);
    let card = |kind| agent.card(kind, Label::Code(format!("{}()", format.method()).into()));
    let mut task = None;
    match pace {
        Pace::AtOnce => drop(settle.call(&[], context)?),
        Pace::Microtasks(count) => after_microtasks(count, card(JobKind::Engine(EngineJob::Internal)), settle, &agent),
        Pace::Blob if is_node(context) => drop(agent.node().submit_to_pool(card(JobKind::Io), 0, settle)),
        Pace::Blob => {
            agent.window().await_network(card(JobKind::Network), agent.world.now() + costs::BODY_DELAY, settle);
        }
        Pace::Task(ready) => task = Some(agent.window().await_network(card(JobKind::Network), ready, settle)),
    }
    if let Some(signal) = signal {
        reject_on_abort(&signal, resolvers, task, context)?;
    }
    Ok(promise.into())
}

/// An abort rejects the promise at once, and removes the page's task that would have settled it.
pub fn reject_on_abort(
    signal: &JsObject,
    resolvers: ResolvingFunctions,
    task: Option<JobId>,
    context: &mut Context,
) -> JsResult<()> {
    let aborted = signal.clone();
    let steps = Callback::once(move |context| {
        if let Some(task) = task {
            Agent::of(context).window().cancel_task(task);
        }
        promises::settle(&resolvers, Err(JsError::from_opaque(abort_reason(&aborted).unwrap_or_default())), context)
    });
    on_abort(signal, steps, context)
}

fn after_microtasks(count: u32, card: Card, last: Callback, agent: &Agent) {
    let next = card.clone();
    let callback = match count {
        ..=1 => last,
        _ => Callback::once(move |context| {
            after_microtasks(count - 1, next, last, &Agent::of(context));
            Ok(())
        }),
    };
    agent.microtasks().add(&agent.world, card, callback);
}
