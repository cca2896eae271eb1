//! `node:timers/promises`, on the same lists and queue as the callback timers.

use std::cell::Cell;

use boa_engine::builtins::iterable::create_iter_result_object;
use boa_engine::object::builtins::{JsFunction, JsPromise};
use boa_engine::{Context, JsArgs, JsData, JsNativeError, JsObject, JsResult, JsSymbol, JsValue};
use boa_gc::{Finalize, GcRefCell, Trace};
use loopscope_model::node::TimerId;
use loopscope_trace::{JobId, JobKind, Label};

use super::errors::{boolean_argument, check_options, fail, number_argument, throw};
use super::{signals, timers};
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, Native, class, closure, function, option, type_error};
use crate::common::values::{call_method, instance_of, rejecting};
use crate::promises;

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    once("node:timers/promises", context, |context| {
        let refuse: Native =
            |_, _, context| Err(fail(JsNativeError::typ(), "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor", context));
        let scheduler = Members::of(&class("Scheduler", 0, refuse, None, context)?.prototype, context)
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
            .value("scheduler", instance_of(Some(scheduler)))
            .guarded_as("node:timers/promises")
    })
}

fn resolves() -> Label {
    Label::Code("resolve".into())
}

#[derive(Trace, Finalize)]
struct TimerOptions {
    /// Whether the timer keeps the loop alive.
    refed: bool,
    signal: Option<JsObject>,
}

impl TimerOptions {
    fn read(options: &JsValue, context: &mut Context) -> JsResult<Self> {
        check_options(options, context)?;
        let (signal, refed) = (signals::in_options(options, context)?, option(options, "ref", context)?);
        let refed = refed.is_undefined() || boolean_argument("options.ref", &refed, context)?;
        signals::throw_if_aborted(signal.as_ref(), context)?;
        Ok(Self { refed, signal })
    }
}

fn delay_of(delay: &JsValue, context: &mut Context) -> JsResult<f64> {
    if !delay.is_undefined() {
        number_argument("delay", delay, context)?;
    }
    timers::delay_argument(delay, context)
}

#[derive(Clone, Copy)]
enum Scheduled {
    Timer(TimerId),
    Immediate(JobId),
}

/// A promise that `schedule`'s callback resolves with `value`, unless the signal comes first.
fn promise_of(
    value: &JsValue,
    options: &TimerOptions,
    context: &mut Context,
    schedule: impl FnOnce(Callback, &Agent) -> Scheduled,
) -> JsResult<JsValue> {
    let (agent, (promise, settle)) = (Agent::of(context), JsPromise::new_pending(context));
    let resolve = Callback::function(settle.resolve.clone().into(), JsValue::undefined(), std::slice::from_ref(value));
    let scheduled = schedule(resolve, &agent);
    match scheduled {
        Scheduled::Timer(id) => agent.node().set_timer_ref(id, options.refed),
        Scheduled::Immediate(id) => agent.node().set_immediate_ref(id, options.refed),
    }
    let Some(signal) = &options.signal else { return Ok(promise.into()) };

    let cancel = closure("", 0, (signal.clone(), settle), context, move |_, _, (signal, settle), context| {
        match scheduled {
            Scheduled::Timer(id) => Agent::of(context).node().clear_timer(id),
            Scheduled::Immediate(id) => Agent::of(context).node().clear_immediate(id),
        }
        settle.reject.call(&JsValue::undefined(), &[signals::abort_error(signal, context)?.into()], context)
    });
    signals::listen(signal, &cancel, context)?;
    let tidy = closure("", 0, (signal.clone(), cancel), context, |_, _, (signal, cancel), context| {
        signals::stop_listening(signal, cancel, context).map(|()| JsValue::undefined())
    });
    // Node's tamper-proof `finally` has a further link on either side.
    let links = [("then", JsValue::undefined()), ("finally", tidy.into()), ("then", JsValue::undefined())];
    links.into_iter().try_fold(JsValue::from(promise), |promise, (method, handler)| {
        call_method(&promise.to_object(context)?, method, &[handler], context)
    })
}

fn sleep(delay: &JsValue, value: &JsValue, options: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let promise = TimerOptions::read(options, context).and_then(|options| {
        let delay = delay_of(delay, context)?;
        promise_of(value, &options, context, |callback, agent| {
            Scheduled::Timer(agent.node().set_timer(resolves(), delay, false, callback))
        })
    });
    rejecting(promise, context)
}

fn set_immediate(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let promise = TimerOptions::read(arguments.get_or_undefined(1), context).and_then(|options| {
        promise_of(arguments.get_or_undefined(0), &options, context, |callback, agent| {
            Scheduled::Immediate(agent.node().set_immediate(agent.card(JobKind::Immediate, resolves()), callback))
        })
    });
    rejecting(promise, context)
}

/// The async iterator of `setInterval`. Unlike a callback interval, it counts the beats that nobody waited for.
#[derive(Trace, Finalize, JsData)]
struct Beats {
    value: JsValue,
    delay: JsValue,
    options: JsValue,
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
        delay: arguments.get_or_undefined(0).clone(),
        options: arguments.get_or_undefined(2).clone(),
        timer: Cell::new(None),
        unclaimed: Cell::new(0),
        done: Cell::new(false),
        waiting: GcRefCell::default(),
    };
    let itself = function("[Symbol.asyncIterator]", 0, |this, _, _| Ok(this.clone()), context);
    let members = Members::of_new_object(context).method("next", 1, next_beat).method("return", 1, stop_beats);
    let prototype = members.keyed(JsSymbol::async_iterator(), itself, false).tagged("AsyncGenerator").object;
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
    let started = if state.timer.get().is_none() { start_beats(&iterator, context) } else { Ok(()) };
    let may_go_on = started.and_then(|()| match state.unclaimed.get() {
        0 => signals::throw_if_aborted(signals::in_options(&state.options, context)?.as_ref(), context),
        _ => Ok(()),
    });
    if let Err(error) = may_go_on {
        state.done.set(true);
        return rejecting(Err(error), context);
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

fn start_beats(iterator: &JsObject<Beats>, context: &mut Context) -> JsResult<()> {
    let (agent, held) = (Agent::of(context), iterator.borrow());
    let (options, delay) = (TimerOptions::read(&held.data().options, context)?, delay_of(&held.data().delay, context)?);
    let beating = iterator.clone();
    let id = agent.node().set_timer(resolves(), delay, true, Callback::new(move |_, context| beat(&beating, context)));
    agent.node().set_timer_ref(id, options.refed);
    held.data().timer.set(Some(id.0));
    let Some(signal) = &options.signal else { return Ok(()) };
    let cancel =
        closure("", 0, (signal.clone(), iterator.clone()), context, move |_, _, (signal, iterator), context| {
            Agent::of(context).node().clear_timer(id);
            let waiting = std::mem::take(&mut *iterator.borrow().data().waiting.borrow_mut());
            for resolve in waiting {
                let aborted = rejecting(Err(throw(signals::abort_error(signal, context)?)), context)?;
                resolve.call(&JsValue::undefined(), &[aborted], context)?;
            }
            Ok(JsValue::undefined())
        });
    signals::listen(signal, &cancel, context)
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
