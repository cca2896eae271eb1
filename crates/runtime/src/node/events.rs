//! The functions of `node:events`, which wait on an emitter or an `EventTarget`.

use std::collections::VecDeque;

use boa_engine::builtins::iterable::create_iter_result_object;
use boa_engine::builtins::promise::ResolvingFunctions;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsData, JsError, JsObject, JsResult, JsSymbol, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_trace::{JobKind, Label};

use super::errors::{callback_argument, check_options, invalid_argument};
use super::{emitter, signals};
use crate::agent::Agent;
use crate::callback::Callback;
use crate::common::api::{Members, closure, option, text};
use crate::common::unmodelled::not_modelled;
use crate::common::values::{array, call_method, elements, has_method, rejecting};

pub fn define(module: Members) -> Members {
    module
        .method("addAbortListener", 2, add_abort_listener)
        .method("once", 2, |_, arguments, context| rejecting(once(arguments, context), context))
        .method("on", 2, on)
        .method("getEventListeners", 2, |_, all, context| ask_emitter("listeners", all, context))
        .method("getMaxListeners", 1, |_, all, context| ask_emitter("getMaxListeners", all, context))
        .method("listenerCount", 2, |_, all, context| ask_emitter("listenerCount", all, context))
        .method("setMaxListeners", 0, |_, all, context| {
            let limit = all.get_or_undefined(0);
            if all.len() < 2 {
                return emitter::set_default_max("setMaxListeners", limit, context);
            }
            for target in &all[1..] {
                // The model's `EventTarget` never warns, so it has no limit to raise.
                if !is_event_target(target, context)? {
                    ask_emitter("setMaxListeners", &[target.clone(), limit.clone()], context)?;
                }
            }
            Ok(JsValue::undefined())
        })
}

fn is_event_target(value: &JsValue, context: &mut Context) -> JsResult<bool> {
    Ok(!option(value, "on", context)?.is_callable() && option(value, "addEventListener", context)?.is_callable())
}

fn ask_emitter(method: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let target = arguments.get_or_undefined(0);
    match target.as_object() {
        Some(emitter) if has_method(&emitter, method, context)? => {
            call_method(&emitter, method, &arguments[1..], context)
        }
        _ if is_event_target(target, context)? => Err(not_modelled(&format!("{method} of an EventTarget"), context)),
        _ => Err(invalid_argument("emitter", "an instance of EventEmitter or EventTarget", target, context)),
    }
}

fn add_abort_listener(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let given = arguments.get_or_undefined(0);
    let signal = signals::argument("signal", given, context)?
        .ok_or_else(|| invalid_argument("signal", "an instance of AbortSignal", given, context))?;
    let listener = callback_argument("listener", arguments.get_or_undefined(1), context)?;
    if signals::is_aborted(&signal, context)? {
        let agent = Agent::of(context);
        let callback = Callback::function(listener.clone(), JsValue::undefined(), &[]);
        agent.microtasks().add(&agent.world, agent.card(JobKind::Microtask, Label::Code("abort".into())), callback);
    } else {
        signals::listen(&signal, &listener, context)?;
    }
    let dispose = closure("[Symbol.dispose]", 0, (signal, listener), context, |_, _, (signal, listener), context| {
        signals::stop_listening(signal, listener, context).map(|()| JsValue::undefined())
    });
    Ok(Members::of_new_object(context).keyed(JsSymbol::dispose(), dispose, true).object.into())
}

/// The state of one `once` or `on`.
#[derive(Default, Trace, Finalize, JsData)]
struct Subscription {
    /// Each target, the method that stops listening, the event and the listener.
    listening: Vec<(JsObject, &'static str, JsValue, JsObject)>,
    unclaimed: VecDeque<JsValue>,
    waiting: VecDeque<ResolvingFunctions>,
    failure: Option<JsValue>,
    finished: bool,
}

type Shared = JsObject<Subscription>;
type Reaction = fn(&Shared, &[JsValue], &mut Context) -> JsResult<JsValue>;

fn bound(name: &str, state: &Shared, reaction: Reaction, context: &Context) -> JsObject {
    closure(name, 0, state.clone(), context, move |_, arguments, state, context| reaction(state, arguments, context))
}

fn listen(state: &Shared, target: &JsValue, name: &JsValue, listener: JsObject, context: &mut Context) -> JsResult<()> {
    let (add, remove) = match is_event_target(target, context)? {
        true => ("addEventListener", "removeEventListener"),
        false if option(target, "on", context)?.is_callable() => ("on", "removeListener"),
        false => return Err(invalid_argument("emitter", "an instance of EventEmitter", target, context)),
    };
    let target = target.to_object(context)?;
    state.borrow_mut().data_mut().listening.push((target.clone(), remove, name.clone(), listener.clone()));
    call_method(&target, add, &[name.clone(), listener.into()], context).map(drop)
}

/// Takes the target, the event and the options. An `error` event or the signal fails the subscription.
fn subscribe(arguments: &[JsValue], on_event: Reaction, context: &mut Context) -> JsResult<Shared> {
    let [target, name, options] = [0, 1, 2].map(|index| arguments.get_or_undefined(index));
    check_options(options, context)?;
    let signal = signals::in_options(options, context)?;
    signals::throw_if_aborted(signal.as_ref(), context)?;
    let state = JsObject::new_unique(None, Subscription::default());
    listen(&state, target, name, bound("", &state, on_event, context), context)?;
    if *name != text("error") && !is_event_target(target, context)? {
        listen(&state, target, &text("error"), bound("errorHandler", &state, fail, context), context)?;
    }
    if let Some(signal) = signal {
        let abort = closure("", 0, (state.clone(), signal.clone()), context, |_, _, (state, signal), context| {
            fail(state, &[signals::abort_error(signal, context)?.into()], context)
        });
        listen(&state, &signal.into(), &text("abort"), abort, context)?;
    }
    Ok(state)
}

fn stop_listening(state: &Shared, context: &mut Context) -> JsResult<()> {
    let listening = std::mem::take(&mut state.borrow_mut().data_mut().listening);
    for (target, remove, name, listener) in listening {
        call_method(&target, remove, &[name, listener.into()], context)?;
    }
    Ok(())
}

fn wait(state: &Shared, context: &mut Context) -> JsPromise {
    let (promise, settle) = JsPromise::new_pending(context);
    state.borrow_mut().data_mut().waiting.push_back(settle);
    promise
}

fn next_waiting(state: &Shared) -> Option<ResolvingFunctions> {
    state.borrow_mut().data_mut().waiting.pop_front()
}

fn fail(state: &Shared, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    match next_waiting(state) {
        Some(waiting) => drop(waiting.reject.call(&JsValue::undefined(), arguments, context)?),
        None => state.borrow_mut().data_mut().failure = Some(arguments.get_or_undefined(0).clone()),
    }
    finish(state, &[], context).map(|_| JsValue::undefined())
}

fn finish(state: &Shared, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    stop_listening(state, context)?;
    state.borrow_mut().data_mut().finished = true;
    let done = create_iter_result_object(JsValue::undefined(), true, context);
    while let Some(waiting) = next_waiting(state) {
        waiting.resolve.call(&JsValue::undefined(), std::slice::from_ref(&done), context)?;
    }
    JsPromise::resolve(done, context).map(Into::into)
}

fn once(arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let on_event: Reaction = |state, arguments, context| {
        stop_listening(state, context)?;
        let Some(waiting) = next_waiting(state) else { return Ok(JsValue::undefined()) };
        waiting.resolve.call(&JsValue::undefined(), &[array(arguments.to_vec(), context)], context)
    };
    let event = wait(&subscribe(arguments, on_event, context)?, context);
    // Node's is an async function that returns this promise, which takes its own microtasks to follow.
    let (result, settle) = JsPromise::new_pending(context);
    settle.resolve.call(&JsValue::undefined(), &[event.into()], context).map(|_| result.into())
}

fn on(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let on_event: Reaction = |state, arguments, context| {
        let result = create_iter_result_object(array(arguments.to_vec(), context), false, context);
        let Some(waiting) = next_waiting(state) else {
            state.borrow_mut().data_mut().unclaimed.push_back(result);
            return Ok(JsValue::undefined());
        };
        waiting.resolve.call(&JsValue::undefined(), &[result], context)
    };
    let options = arguments.get_or_undefined(2);
    if !option(options, "highWaterMark", context)?.is_undefined() {
        return Err(not_modelled("the highWaterMark option of events.on", context));
    }
    let state = subscribe(arguments, on_event, context)?;
    for name in elements(&option(options, "close", context)?, context)?.unwrap_or_default() {
        listen(&state, &arguments[0], &name, bound("closeHandler", &state, finish, context), context)?;
    }
    let iterator =
        crate::common::values::instance_of(Some(context.intrinsics().objects().iterator_prototypes().async_iterator()));
    for (name, reaction) in [("next", next as Reaction), ("return", finish), ("throw", fail)] {
        let method = bound(name, &state, reaction, context);
        Members::of(&iterator, context).value(name, method);
    }
    Ok(iterator.into())
}

fn next(state: &Shared, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let unclaimed = state.borrow_mut().data_mut().unclaimed.pop_front();
    if let Some(result) = unclaimed {
        return JsPromise::resolve(result, context).map(Into::into);
    }
    let failure = state.borrow_mut().data_mut().failure.take();
    if let Some(failure) = failure {
        return JsPromise::reject(JsError::from_opaque(failure), context).map(Into::into);
    }
    let finished = state.borrow().data().finished;
    if finished { finish(state, &[], context) } else { Ok(wait(state, context).into()) }
}
