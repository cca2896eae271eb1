//! Wraps `then` and the built-ins that call it, to learn what each reaction is for.

use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::{JsFunction, JsPromise};
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue};
use boa_gc::Trace;
use loopscope_model::costs;
use loopscope_trace::{Card, EngineJob, JobKind, Label};

use super::reactions::Cards;
use crate::agent::{Agent, once, unwind};
use crate::common::api::{Native, bare_function, closure, replace_method};
use crate::script::{self, label_of};

pub fn install(context: &mut Context) -> JsResult<()> {
    let promise = context.intrinsics().constructors().promise().clone();
    replace_method(&promise.prototype(), "then", context, then)?;
    replace_method(&promise.prototype(), "finally", context, |original, this, arguments, context| {
        let Some(handler) = arguments.get_or_undefined(0).as_callable() else {
            return original.call(this, arguments, context);
        };
        let label = label_of(&handler, context);
        on_behalf_of(JobKind::Finally, label, context, |context| original.call(this, arguments, context))
    })?;
    for name in ["all", "allSettled", "any", "race"] {
        replace_method(&promise.constructor(), name, context, move |original, this, arguments, context| {
            let (kind, label) = (JobKind::Engine(EngineJob::Combinator), Label::Code(format!("Promise.{name}").into()));
            on_behalf_of(kind, label, context, |context| original.call(this, arguments, context))
        })?;
    }
    Ok(())
}

/// Gives this card to the reactions that `steps` make through `then`, but not to those of any code they call.
fn on_behalf_of<T>(
    kind: JobKind,
    label: Label,
    context: &mut Context,
    steps: impl FnOnce(&mut Context) -> JsResult<T>,
) -> JsResult<T> {
    script::catch_up(context)?;
    let agent = Agent::of(context);
    let outer = agent.reactions.on_behalf_of.replace(Some((script::depth(context), agent.promise_card(kind, label))));
    let result = steps(context);
    agent.reactions.on_behalf_of.replace(outer);
    result
}

fn then(original: &JsObject, this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    script::catch_up(context)?;
    let agent = Agent::of(context);
    agent.world.spend(costs::THEN).map_err(unwind)?;
    let handlers = [0, 1].map(|index| arguments.get_or_undefined(index).as_callable());
    let Cards { waiting, fulfilled, rejected } = describe(&agent, &handlers, context);
    let cards = match this.as_promise().map(|promise| promise.state()) {
        Some(PromiseState::Fulfilled(_)) => fulfilled.unwrap_or(waiting).into(),
        Some(PromiseState::Rejected(_)) => rejected.unwrap_or(waiting).into(),
        _ => Cards { waiting, fulfilled, rejected },
    };

    // A reaction is only seen through its handlers, so a missing one gets a stand-in that does the same.
    let [on_fulfilled, on_rejected] = handlers;
    let on_fulfilled = on_fulfilled.map_or_else(|| pass(context), Ok)?;
    let handlers = [on_fulfilled.into(), on_rejected.map_or_else(|| rethrow(context), Ok)?.into()];

    agent.note_subscription(this, script::depth(context) > 0);
    let outer = agent.reactions.described.replace(Some(cards));
    let result = original.call(this, &handlers, context);
    agent.reactions.described.set(outer);
    agent.announce_reaction();
    result
}

fn describe(agent: &Agent, [on_fulfilled, on_rejected]: &[Option<JsObject>; 2], context: &mut Context) -> Cards {
    let depth = script::depth(context);
    let engine = |job| agent.promise_card(JobKind::Engine(job), Label::None);
    if let Some((_, card)) = agent.reactions.on_behalf_of.borrow().as_ref().filter(|(at, _)| *at == depth) {
        return card.clone().into();
    }
    match agent.reactions.running_kind().filter(|_| depth == 0) {
        Some(JobKind::Engine(EngineJob::Adopt)) => return engine(EngineJob::Settle).into(),
        Some(JobKind::Finally) => return engine(EngineJob::AfterFinally).into(),
        _ => {}
    }
    let mut card = |kind, handler: &Option<JsObject>| -> Option<Card> {
        Some(agent.promise_card(kind, label_of(handler.as_ref()?, context)))
    };
    let passing = engine(EngineJob::PassThrough);
    match (card(JobKind::Then, on_fulfilled), card(JobKind::Catch, on_rejected)) {
        (Some(waiting), catch) => Cards { waiting, fulfilled: None, rejected: catch.or(Some(passing)) },
        (None, Some(waiting)) => Cards { waiting, fulfilled: Some(passing), rejected: None },
        (None, None) => passing.into(),
    }
}

/// A host API's own `then`, shown as an engine job. `steps` gets the value; a rejection passes through.
pub fn after<T: Trace + 'static>(
    promise: &JsPromise,
    captures: T,
    context: &mut Context,
    steps: impl Fn(&JsValue, &T, &mut Context) -> JsResult<JsValue> + Copy + 'static,
) -> JsResult<JsPromise> {
    let on_fulfilled = closure("", 1, captures, context, move |_, arguments, captures, context| {
        steps(arguments.get_or_undefined(0), captures, context)
    });
    let on_rejected = rethrow(context)?;
    react(promise, JsFunction::from_object(on_fulfilled), JsFunction::from_object(on_rejected), context)
}

fn react(
    promise: &JsPromise,
    on_fulfilled: Option<JsFunction>,
    on_rejected: Option<JsFunction>,
    context: &mut Context,
) -> JsResult<JsPromise> {
    let agent = Agent::of(context);
    agent.reactions.described.set(Some(agent.promise_card(JobKind::Engine(EngineJob::Internal), Label::None).into()));
    agent.note_subscription(&promise.clone().into(), false);
    let next = promise.then(on_fulfilled, on_rejected, context);
    agent.announce_reaction();
    next
}

/// The `await` of a host API that the real host writes as an async function. `steps` get the value or the reason.
pub fn awaiting<T: Trace + Clone + 'static>(
    value: &JsValue,
    captures: T,
    context: &mut Context,
    steps: impl Fn(Result<JsValue, JsValue>, &T, &mut Context) -> JsResult<()> + Copy + 'static,
) -> JsResult<()> {
    let promise = match value.as_promise() {
        Some(promise) => promise,
        None => JsPromise::resolve(value.clone(), context)?,
    };
    let [on_fulfilled, on_rejected] = [Ok, Err].map(|outcome: fn(JsValue) -> Result<JsValue, JsValue>| {
        JsFunction::from_object(closure("", 1, captures.clone(), context, move |_, arguments, captures, context| {
            steps(outcome(arguments.get_or_undefined(0).clone()), captures, context).map(|()| JsValue::undefined())
        }))
    });
    react(&promise, on_fulfilled, on_rejected, context).map(drop)
}

fn pass(context: &mut Context) -> JsResult<JsObject> {
    once("pass", context, |context| Ok(bare_function("", 1, |_, all, _| Ok(all.get_or_undefined(0).clone()), context)))
}

fn rethrow(context: &mut Context) -> JsResult<JsObject> {
    let native: Native = |_, arguments, _| Err(JsError::from_opaque(arguments.get_or_undefined(0).clone()));
    once("rethrow", context, |context| Ok(bare_function("", 1, native, context)))
}
