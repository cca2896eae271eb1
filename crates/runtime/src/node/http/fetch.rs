//! Node's `fetch`: to a server of the snippet's over a socket, and to any other URL from the scenario.

use std::cell::{Cell, RefCell};

use boa_engine::builtins::promise::ResolvingFunctions;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Gc, GcRefCell, Trace};
use loopscope_model::costs;
use loopscope_trace::{HandleKind, JobKind, Label};
use url::Position;

use super::{agent, client};
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, text};
use crate::common::events::{abort_reason, on_abort};
use crate::common::unmodelled::not_modelled;
use crate::common::values::{elements, string};
use crate::common::web::answers::look_up;
use crate::common::web::idl::Doing;
use crate::common::web::request::Request;
use crate::common::web::response::{Answer, Response};
use crate::common::web::{Arrival, Body, HeaderList};
use crate::node::buffer;
use crate::node::evented::{Slot, bound, call, get, on};
use crate::node::net::{Ports, is_loopback};
use crate::node::process::queue_tick;
use crate::promises::{awaiting, settle};

const MAX_REDIRECTS: u32 = 20;
const DEFAULT_HEADERS: [(&str, &str); 5] = [
    ("accept", "*/*"),
    ("accept-language", "*"),
    ("sec-fetch-mode", "cors"),
    ("user-agent", "node"),
    ("accept-encoding", "gzip, deflate"),
];

#[derive(Trace, Finalize)]
struct Fetch {
    request: GcRefCell<Request>,
    resolvers: ResolvingFunctions,
    redirects: Cell<u32>,
    /// The `http.ClientRequest` that is under way.
    exchange: Slot<JsObject>,
    /// Set once the head of the response has come.
    body: Slot<Gc<Arrival>>,
    #[unsafe_ignore_trace]
    received: RefCell<Vec<u8>>,
}

pub fn fetch(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (promise, resolvers) = JsPromise::new_pending(context);
    if let Err(error) = start(arguments, resolvers.clone(), context) {
        settle(&resolvers, Err(error), context)?;
    }
    Ok(promise.into())
}

fn pool(context: &mut Context) -> JsResult<JsObject> {
    once("fetch pool", context, |context| {
        Agent::of(context).world.advance(costs::NODE_FIRST_FETCH);
        agent::keeping_alive(context)
    })
}

fn start(arguments: &[JsValue], resolvers: ResolvingFunctions, context: &mut Context) -> JsResult<()> {
    pool(context)?;
    let request = Request::from_arguments(arguments, Doing::Execute("fetch", "Window"), context)?;
    let signal = request.signal.clone();
    if let Some(reason) = signal.as_ref().and_then(abort_reason) {
        return Err(JsError::from_opaque(reason));
    }
    let (redirects, exchange, body, received) = Default::default();
    let fetch = Gc::new(Fetch { request: GcRefCell::new(request), resolvers, redirects, exchange, body, received });
    send(&fetch, context)?;
    when_aborted(&fetch, context, |fetch, reason, context| {
        fetch.reject(reason, context)?;
        fetch.exchange.take().map_or(Ok(()), |exchange| call(&exchange, "destroy", &[], context).map(drop))
    })
}

fn when_aborted(
    fetch: &Gc<Fetch>,
    context: &mut Context,
    steps: impl FnOnce(&Fetch, JsValue, &mut Context) -> JsResult<()> + 'static,
) -> JsResult<()> {
    let Some(signal) = fetch.request.borrow().signal.clone() else { return Ok(()) };
    let (fetch, aborted) = (fetch.clone(), signal.clone());
    on_abort(
        &signal,
        Callback::once(move |context| steps(&fetch, abort_reason(&aborted).unwrap_or_default(), context)),
        context,
    )
}

fn send(fetch: &Gc<Fetch>, context: &mut Context) -> JsResult<()> {
    let request = fetch.request.borrow().clone();
    let (url, listed) = (&request.url, look_up(&request.url, context));
    let is_local = url.scheme() == "http" && url.host_str().is_some_and(is_loopback);
    let is_served = is_local && Ports::of(context).listeners.borrow().contains_key(&url.port().unwrap_or(80));
    match listed.answer {
        Some(answer) if !is_served => answer_from_scenario(fetch, answer, listed.after.unwrap_or(0), context),
        _ if is_local => send_over_socket(fetch, &request, context),
        _ => Err(not_modelled(&format!("fetching {url:.80}, for which the scenario lists no response,"), context)),
    }
}

/// The wait is shown as a socket, which keeps the process alive as the real one would.
fn answer_from_scenario(fetch: &Gc<Fetch>, answer: Answer, after: u64, context: &mut Context) -> JsResult<()> {
    let (agent, request) = (Agent::of(context), fetch.request.borrow().clone());
    let card = |kind, label: String| agent.card(kind, Label::Code(label.into()));
    let host = request.url.host_str().unwrap_or(request.url.scheme());
    let handle = agent.node().open_handle(card(JobKind::Handle(HandleKind::Socket), format!("to {host}")));
    let (arrival, resolvers) =
        (card(JobKind::Socket, format!("{} {:.60}", request.method, request.url.as_str())), fetch.resolvers.clone());
    let arrive = Callback::once(move |context| {
        Agent::of(context).node().close_handle(handle, None);
        let response = Response::fetched(&request, answer, "basic", context);
        settle(&resolvers, response.map(Into::into), context)
    });
    agent.node().add_io(handle, agent.world.now().saturating_add(after), arrival, arrive);
    when_aborted(fetch, context, move |_, _, context| {
        Agent::of(context).node().close_handle(handle, None);
        Ok(())
    })
}

fn send_over_socket(fetch: &Gc<Fetch>, request: &Request, context: &mut Context) -> JsResult<()> {
    let mut list = HeaderList(vec![("host".into(), request.url[Position::BeforeHost..Position::AfterPort].into())]);
    list.0.extend([("connection".into(), "keep-alive".into())].into_iter().chain(request.header_list().sorted()));
    for (name, value) in DEFAULT_HEADERS {
        list.set_default(name, Some(value.to_owned()));
    }
    list.set_default("content-length", request.body.bytes.as_ref().map(|bytes| bytes.len().to_string()));
    let headers = list
        .0
        .iter()
        .fold(Members::of_new_object(context), |headers, (name, value)| headers.value(name, text(value)))
        .object;
    let pool = pool(context)?;
    let options = Members::of_new_object(context).value("method", text(&request.method)).value("headers", headers);
    let options = options.value("agent", pool).value("timeout", 0).object;
    let received = bound(fetch.clone(), context, |fetch, response, context| {
        receive(fetch, &response.get_or_undefined(0).to_object(context)?, context)
    });
    let exchange = client::class(context)?.construct(
        &[text(request.url.as_str()), options.into(), received.into()],
        None,
        context,
    )?;
    fetch.exchange.set(exchange.clone());
    on(&exchange, "error", failure_listener(fetch, context), context)?;
    let body = request.body.bytes.as_ref().map(|bytes| buffer::from_bytes(bytes, context)).transpose()?;
    call(&exchange, "end", body.as_slice(), context).map(drop)
}

fn failure_listener(fetch: &Gc<Fetch>, context: &Context) -> JsObject {
    bound(fetch.clone(), context, |fetch, cause, context| fetch.fail(cause.get_or_undefined(0).clone(), context))
}

fn receive(fetch: &Gc<Fetch>, message: &JsObject, context: &mut Context) -> JsResult<()> {
    let status = get(message, "statusCode", context)?.to_uint16(context)?;
    let mut headers = HeaderList::default();
    for pair in elements(&get(message, "rawHeaders", context)?, context)?.unwrap_or_default().chunks_exact(2) {
        headers.0.push((string(&pair[0], context)?.to_ascii_lowercase(), string(&pair[1], context)?));
    }
    let location = headers.get("location").filter(|_| matches!(status, 301..=303 | 307 | 308));
    if let Some(location) = location.filter(|_| fetch.request.borrow().redirect() != "manual") {
        call(message, "resume", &[], context)?;
        return follow(fetch, status, &location, context);
    }
    let status_text = string(&get(message, "statusMessage", context)?, context)?;
    let response = Response::fetched(
        &fetch.request.borrow().clone(),
        Answer { status, status_text, headers, bytes: [].into() },
        "basic",
        context,
    )?;
    fetch.body.set(Response::await_body(&response, fetch.redirects.get() > 0));
    let collect = bound(fetch.clone(), context, |fetch, chunk, context| {
        fetch.received.borrow_mut().extend(buffer::bytes_of(chunk.get_or_undefined(0), context)?.unwrap_or_default());
        Ok(())
    });
    let complete = bound(fetch.clone(), context, |fetch, _, context| {
        fetch.exchange.take();
        // The body's stream takes a microtask and then a tick to close.
        awaiting(&JsValue::undefined(), fetch.clone(), context, |_, fetch, context| {
            let (body, bytes) = (fetch.body.get(), fetch.received.take());
            let close =
                Callback::once(move |context| body.map_or(Ok(()), |body| body.finish(Ok(bytes.into()), context)));
            queue_tick(Label::Step("end body".into()), close, context);
            Ok(())
        })
    });
    on(message, "data", collect, context)?;
    on(message, "end", complete, context)?;
    on(message, "error", failure_listener(fetch, context), context)?;
    settle(&fetch.resolvers, Ok(response.into()), context)
}

/// <https://fetch.spec.whatwg.org/#http-redirect-fetch>
fn follow(fetch: &Gc<Fetch>, status: u16, location: &str, context: &mut Context) -> JsResult<()> {
    let mut request = fetch.request.borrow().clone();
    let refusal = match request.url.join(location) {
        _ if request.redirect() == "error" => "unexpected redirect",
        _ if fetch.redirects.get() == MAX_REDIRECTS => "redirect count exceeded",
        Err(_) => "Invalid URL",
        Ok(url) => {
            request.url = url;
            if status == 303 && request.method != "HEAD" || status <= 302 && request.method == "POST" {
                (request.method, request.body) = ("GET".to_owned(), Body::NONE);
            }
            *fetch.request.borrow_mut() = request;
            fetch.redirects.set(fetch.redirects.get() + 1);
            return send(fetch, context);
        }
    };
    fetch.fail(JsNativeError::error().with_message(refusal).into_opaque(context).into(), context)
}

impl Fetch {
    fn fail(&self, cause: JsValue, context: &mut Context) -> JsResult<()> {
        let message = if self.body.is_set() { "terminated" } else { "fetch failed" };
        let error = JsNativeError::typ().with_message(message).into_opaque(context);
        self.reject(Members::of(&error, context).hidden("cause", cause).object.into(), context)
    }

    /// Fails the body if the promise has been fulfilled.
    fn reject(&self, error: JsValue, context: &mut Context) -> JsResult<()> {
        match self.body.get() {
            Some(body) => body.finish(Err(error), context),
            None => settle(&self.resolvers, Err(JsError::from_opaque(error)), context),
        }
    }
}
