//! `node:timers/promises`, on the same lists and queue as the callback timers.

use std::cell::Cell;

use boa_engine::builtins::iterable::create_iter_result_object;
use boa_engine::object::builtins::{JsFunction, JsPromise};
use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsSymbol, JsValue};
use boa_gc::{Finalize, GcRefCell, Trace};
use loopscope_model::node::TimerId;
use loopscope_trace::{JobKind, Label};

use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, function, option, type_error};
use crate::common::unmodelled::not_modelled;
use crate::promises;

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    once("node:timers/promises", context, |context| {
        let scheduler = Members::of_new_object(context)
            .method("wait", 2, |_, arguments, context| {
                sleep(arguments.get_or_undefined(0), &JsValue::undefined(), arguments.get_or_undefined(1), context)
            })
            .method("yield", 0, |this, _, context| set_immediate(this, &[], context))
            .object;
        Members::of_new_object(context)
            .method("setTimeout", 2, |_, arguments, context| {
                let [delay, value, options] = [0, 1, 2].map(|index| arguments.get_or_undefined(index));
                sleep(delay, value, options, context)
            })
            .method("setImmediate", 1, set_immediate)
            .method("setInterval", 2, set_interval)
            .value("scheduler", scheduler)
            .guarded_as("node:timers/promises")
    })
}

fn resolves() -> Label {
    Label::Code("resolve".into())
}

/// Whether the timer keeps the loop alive.
fn is_refed(options: &JsValue, context: &mut Context) -> JsResult<bool> {
    if !option(options, "signal", context)?.is_undefined() {
        return Err(not_modelled("options.signal", context));
    }
    Ok(option(options, "ref", context)? != false.into())
}

fn resolving_with(value: &JsValue, context: &mut Context) -> (JsValue, Callback) {
    let (promise, settle) = JsPromise::new_pending(context);
    (
        promise.into(),
        Callback::function(settle.resolve.clone().into(), JsValue::undefined(), std::slice::from_ref(value)),
    )
}

fn sleep(delay: &JsValue, value: &JsValue, options: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let (agent, delay, refed) = (Agent::of(context), delay.to_number(context)?, is_refed(options, context)?);
    let (promise, callback) = resolving_with(value, context);
    agent.node().set_timer_ref(agent.node().set_timer(resolves(), delay, false, callback), refed);
    Ok(promise)
}

fn set_immediate(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, refed) = (Agent::of(context), is_refed(arguments.get_or_undefined(1), context)?);
    let (promise, callback) = resolving_with(arguments.get_or_undefined(0), context);
    agent
        .node()
        .set_immediate_ref(agent.node().set_immediate(agent.card(JobKind::Immediate, resolves()), callback), refed);
    Ok(promise)
}

/// The async iterator of `setInterval`. Unlike a callback interval, it counts the beats that nobody waited for.
#[derive(Trace, Finalize, JsData)]
struct Beats {
    value: JsValue,
    delay: f64,
    refed: bool,
    /// Set by the first `next()`.
    timer: Cell<Option<u32>>,
    unclaimed: Cell<u32>,
    done: Cell<bool>,
    /// Resolves the promise of each `next()` that waits for a beat.
    waiting: GcRefCell<Vec<JsFunction>>,
}

fn set_interval(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let beats = Beats {
        value: arguments.get_or_undefined(1).clone(),
        delay: arguments.get_or_undefined(0).to_number(context)?,
        refed: is_refed(arguments.get_or_undefined(2), context)?,
        timer: Cell::new(None),
        unclaimed: Cell::new(0),
        done: Cell::new(false),
        waiting: GcRefCell::default(),
    };
    let itself = function("[Symbol.asyncIterator]", 0, |this, _, _| Ok(this.clone()), context);
    let members = Members::of_new_object(context).method("next", 1, next_beat).method("return", 1, stop_beats);
    let prototype = members.keyed(JsSymbol::async_iterator(), itself, false).to_string_tag("AsyncGenerator").object;
    Ok(JsObject::from_proto_and_data(prototype, beats).into())
}

fn beats(this: &JsValue) -> JsResult<JsObject<Beats>> {
    this.as_object().and_then(|object| object.downcast().ok()).ok_or_else(|| type_error("Illegal invocation"))
}

/// Node writes this as an async generator: it awaits a beat if it has none, and its `yield` awaits once more.
fn next_beat(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let iterator = beats(this)?;
    let held = iterator.borrow();
    let state = held.data();
    if state.done.get() {
        return JsPromise::resolve(create_iter_result_object(JsValue::undefined(), true, context), context)
            .map(Into::into);
    }
    if state.timer.get().is_none() {
        let (agent, iterator) = (Agent::of(context), iterator.clone());
        let id = agent.node().set_timer(
            resolves(),
            state.delay,
            true,
            Callback::new(move |_, context| beat(&iterator, context)),
        );
        agent.node().set_timer_ref(id, state.refed);
        state.timer.set(Some(id.0));
    }
    let result = create_iter_result_object(state.value.clone(), false, context);
    let ready = if state.unclaimed.get() > 0 {
        state.unclaimed.set(state.unclaimed.get() - 1);
        JsPromise::resolve(result, context)?
    } else {
        let (beat, settle) = JsPromise::new_pending(context);
        state.waiting.borrow_mut().push(settle.resolve.clone());
        promises::after(&beat, result, context, |_, result, _| Ok(result.clone()))?
    };
    promises::after(&ready, (), context, |result, (), _| Ok(result.clone())).map(Into::into)
}

fn beat(iterator: &JsObject<Beats>, context: &mut Context) -> JsResult<JsValue> {
    let held = iterator.borrow();
    let state = held.data();
    if state.waiting.borrow().is_empty() {
        state.unclaimed.set(state.unclaimed.get() + 1);
        return Ok(JsValue::undefined());
    }
    let resolve = state.waiting.borrow_mut().remove(0);
    resolve.call(&JsValue::undefined(), &[], context)
}

fn stop_beats(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let iterator = beats(this)?;
    let held = iterator.borrow();
    held.data().done.set(true);
    if let Some(id) = held.data().timer.get() {
        Agent::of(context).node().clear_timer(TimerId(id));
    }
    let awaited = JsPromise::resolve(arguments.get_or_undefined(0).clone(), context)?;
    promises::after(&awaited, (), context, |value, (), context| {
        Ok(create_iter_result_object(value.clone(), true, context))
    })
    .map(Into::into)
}
