//! <https://fetch.spec.whatwg.org/#fetch-method>

use boa_engine::builtins::promise::ResolvingFunctions;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsResult, JsValue};
use loopscope_trace::{Card, JobKind, Label, Level, Nanos};
use url::{Position, Url};

use crate::agent::Agent;
use crate::callback::Callback;
use crate::common::api::type_error;
use crate::common::console;
use crate::common::events::abort_reason;
use crate::common::unmodelled::not_modelled;
use crate::common::web::answers::{Exchange, look_up};
use crate::common::web::idl::Doing;
use crate::common::web::reject_on_abort;
use crate::common::web::request::Request;
use crate::common::web::response::Response;
use crate::common::web::url::page_url;
use crate::promises::settle;

pub fn fetch(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (promise, resolvers) = JsPromise::new_pending(context);
    if let Err(error) = start(arguments, resolvers.clone(), context) {
        settle(&resolvers, Err(error), context)?;
    }
    Ok(promise.into())
}

fn start(arguments: &[JsValue], resolvers: ResolvingFunctions, context: &mut Context) -> JsResult<()> {
    let request = Request::from_arguments(arguments, Doing::Execute("fetch", "Window"), context)?;
    if let Some(reason) = request.signal.as_ref().and_then(abort_reason) {
        return Err(JsError::from_opaque(reason));
    }
    let is_foreign = request.url.has_host() && request.url.origin() != page_url().origin();
    if is_foreign && request.mode() != "cors" {
        return Err(not_modelled(&format!("fetch with mode '{}'", request.mode()), context));
    }
    let (agent, exchange) = (Agent::of(context), look_up(&request.url, context));
    let (card, due) = (network_card(&request.method, &request.url, &agent), due(&exchange, &agent));
    let (signal, on_arrival) = (request.signal.clone(), resolvers.clone());
    let arrive = Callback::once(move |context| {
        let outcome = match exchange.answer {
            Some(answer) => Response::fetched(&request, answer, if is_foreign { "cors" } else { "basic" }, context),
            None => report_offline(&request.url, context).and(Err(type_error("Failed to fetch"))),
        };
        settle(&on_arrival, outcome.map(Into::into), context)
    });
    let task = agent.window().await_network(card, due, arrive);
    signal.map_or(Ok(()), |signal| reject_on_abort(&signal, resolvers, Some(task), context))
}

pub fn due(exchange: &Exchange, agent: &Agent) -> Nanos {
    exchange.after.map_or(agent.world.now(), |after| agent.window().response_due(after))
}

pub fn network_card(verb: &str, url: &Url, agent: &Agent) -> Card {
    let is_own = url.has_host() && url.origin() == page_url().origin();
    let shown = if is_own { &url[Position::BeforePath..] } else { url.as_str() };
    agent.card(JobKind::Network, Label::Code(format!("{verb} {shown:.60}").into()))
}

/// Chromium's console says why a request failed, since the script is not told.
pub fn report_offline(url: &Url, context: &mut Context) -> JsResult<()> {
    console::write(Level::Error, &format!("Failed to load {url}: the scenario lists no response for it\n"), context)
}
