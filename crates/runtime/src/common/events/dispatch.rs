//! <https://dom.spec.whatwg.org/#dispatching-events>

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue, js_string};
use loopscope_trace::{Card, Host, JobKind, Label};

use super::event::{AT_TARGET, BUBBLING_PHASE, CAPTURING_PHASE};
use super::target::{Action, listeners, remove};
use super::{ERROR_EVENT, EVENT, Event, event_data};
use crate::agent::{Agent, Engine, caught, unwind};
use crate::callback::Callback;
use crate::common::api::function;
use crate::{browser, script};

/// What a document adds to dispatch. It lives in the context's data.
#[derive(Clone, Copy)]
pub struct Tree {
    /// The targets that an event passes through, from this one outwards.
    pub path: fn(&JsObject, &Event, &mut Context) -> JsResult<Vec<JsObject>>,
    /// Runs before any listener, given the path. Returns the steps to run after the last.
    pub activate: fn(&[JsObject], &JsObject, &mut Context) -> JsResult<Option<Callback>>,
}

#[derive(Default)]
pub(super) struct Dispatching {
    current: RefCell<JsValue>,
    cleanup_held: Cell<bool>,
}

fn dispatching(context: &Context) -> &Dispatching {
    context.get_data().expect("events are installed")
}

/// The value of `window.event`.
pub fn current_event(context: &Context) -> JsValue {
    dispatching(context).current.borrow().clone()
}

/// Fires a plain, trusted `Event`.
pub fn fire(target: &JsObject, kind: &str, context: &mut Context) -> JsResult<()> {
    EVENT.fire(target, kind, &[], context)
}

/// Returns false if a listener cancelled the event.
pub fn dispatch(target: &JsObject, object: &JsObject, context: &mut Context) -> JsResult<bool> {
    dispatch_for(target, target, object, context)
}

/// The window's `load` event names the document as its target.
pub fn dispatch_for(target: &JsObject, named: &JsObject, object: &JsObject, context: &mut Context) -> JsResult<bool> {
    let (event, tree) = (event_data(&object.clone().into())?, context.get_data::<Tree>().copied());
    let path = tree.map_or_else(|| Ok(vec![target.clone()]), |tree| (tree.path)(target, &event, context))?;
    *event.target.borrow_mut() = Some(named.clone());
    event.path.borrow_mut().clone_from(&path);
    let activation = tree.map_or(Ok(None), |tree| (tree.activate)(&path, object, context))?;

    let visited = if Agent::of(context).host() == Host::Node {
        // Node has no phases: listeners run in the order they were added.
        visit(target, AT_TARGET, None, object, context)
    } else {
        let inwards = path.iter().enumerate().rev().map(|stop| (stop, CAPTURING_PHASE));
        let reach = if event.spread.bubbles { path.len() } else { 1 };
        let outwards = path.iter().enumerate().take(reach).map(|stop| (stop, BUBBLING_PHASE));
        inwards.chain(outwards).try_for_each(|((index, current), way)| {
            visit(current, if index == 0 { AT_TARGET } else { way }, Some(way == CAPTURING_PHASE), object, context)
        })
    };

    event.phase.set(0);
    *event.current_target.borrow_mut() = None;
    event.path.borrow_mut().clear();
    event.stopped.set(false);
    event.stopped_at_once.set(false);
    visited?;
    activation.map(|steps| steps.call(&[], context)).transpose()?;
    Ok(!event.cancelled.get())
}

fn visit(
    current: &JsObject,
    phase: u8,
    capture: Option<bool>,
    object: &JsObject,
    context: &mut Context,
) -> JsResult<()> {
    let argument = JsValue::from(object.clone());
    let event = event_data(&argument)?;
    if event.stopped.get() {
        return Ok(());
    }
    event.phase.set(phase);
    *event.current_target.borrow_mut() = Some(current.clone());
    let (mut all, mut next) = (listeners(current, &event.kind, context), 0);
    while let Some(listener) = all.get(next).cloned() {
        next += 1;
        if listener.removed.get() || capture.is_some_and(|capture| capture != listener.flags.capture) {
            continue;
        }
        if listener.flags.once {
            remove(current, &listener, context)?;
        }
        let (action, card) = listener.action.borrow().clone();
        let outer = dispatching(context).current.replace(argument.clone());
        event.in_passive_listener.set(listener.flags.passive);
        let began = Agent::of(context).world.now();
        let called = call_back(card, context, |context| act(&action, current, &argument, context));
        browser::note_listener(began, current, &event.kind, context);
        event.in_passive_listener.set(false);
        dispatching(context).current.replace(outer);
        called?;
        if event.stopped_at_once.get() {
            break;
        }
        // Node walks a linked list, so it finds a listener added meanwhile unless it had reached the end.
        if next < all.len() && Agent::of(context).host() == Host::Node {
            let present = listeners(current, &event.kind, context);
            let added =
                present.iter().rev().take_while(|new| !all.iter().rev().any(|known| Rc::ptr_eq(known, new))).count();
            all.extend_from_slice(&present[present.len() - added..]);
        }
    }
    Ok(())
}

fn act(action: &Action, current: &JsObject, argument: &JsValue, context: &mut Context) -> JsResult<()> {
    let (this, arguments) = (JsValue::from(current.clone()), std::slice::from_ref(argument));
    let (event, host) = (event_data(argument)?, Agent::of(context).host());
    let result = match action {
        Action::Host(steps) => return steps.call(&[], context).map(drop),
        Action::Listener(function) if function.is_callable() => function.call(&this, arguments, context)?,
        Action::Listener(object) => match object.get(js_string!("handleEvent"), context)?.as_callable() {
            Some(method) => method.call(&object.clone().into(), arguments, context)?,
            None => return Ok(()),
        },
        Action::Handler(handler) if !handler.is_callable() => return Ok(()),
        // The global `onerror` has arguments of its own, and cancels with the opposite value.
        Action::Handler(handler) => {
            let special = event.is_a(&ERROR_EVENT) && event.kind == "error" && *current == context.global_object();
            let fields: Vec<_> = ERROR_EVENT.fields.iter().map(|(name, _)| event.field(name)).collect();
            let result = handler.call(&this, if special { &fields } else { arguments }, context)?;
            if host == Host::Browser && result == special.into() {
                event.cancel();
            }
            result
        }
    };
    if let Some(promise) = result.as_promise().filter(|_| host == Host::Node) {
        let rethrow = |_: &JsValue, reason: &[JsValue], context: &mut Context| {
            throw_from_tick(reason.get_or_undefined(0).clone(), context);
            Ok(JsValue::undefined())
        };
        promise.then(None, JsValue::from(function("", 1, rethrow, context)).as_function(), context)?;
    }
    Ok(())
}

fn throw_from_tick(exception: JsValue, context: &Context) {
    let agent = Agent::of(context);
    let card = agent.card(JobKind::NextTick, Label::Step("throw".into()));
    agent.node().ticks.add(&agent.world, card, Callback::once(|_| Err::<(), _>(JsError::from_opaque(exception))));
}

/// Calls the script on the host's behalf: reports what it throws, then cleans up after it.
/// With no script below it, the call shows as a job of its own.
pub fn call_back<T>(
    card: Card,
    context: &mut Context,
    steps: impl FnOnce(&mut Context) -> JsResult<T>,
) -> JsResult<()> {
    if script::depth(context) > 0 {
        return call_and_report(context, steps);
    }
    script::catch_up(context)?;
    Agent::of(context).world.invoke(card, || Ok(call_and_report(context, steps))).map_err(unwind)??;
    clean_up(context)
}

/// The same, when the running job's card already stands for the call.
pub fn call_within_job<T>(context: &mut Context, steps: impl FnOnce(&mut Context) -> JsResult<T>) -> JsResult<()> {
    call_and_report(context, steps).and_then(|()| clean_up(context))
}

fn call_and_report<T>(context: &mut Context, steps: impl FnOnce(&mut Context) -> JsResult<T>) -> JsResult<()> {
    let agent = Agent::of(context);
    match (steps(context), agent.host()) {
        (Ok(_), _) => script::catch_up(context),
        (Err(error), Host::Browser) => agent.report_exception(error, context),
        (Err(error), Host::Node) => caught(error, context).map(|exception| throw_from_tick(exception, context)),
    }
}

/// <https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script>
fn clean_up(context: &mut Context) -> JsResult<()> {
    let agent = Agent::of(context);
    if agent.host() == Host::Browser && !dispatching(context).cleanup_held.get() {
        agent.window().perform_microtask_checkpoint(&mut Engine::new(context)).map_err(unwind)?;
    }
    Ok(())
}

/// Runs `steps` as if a script were still on the stack, so that no microtask runs after a listener.
pub fn without_cleanup<T>(context: &mut Context, steps: impl FnOnce(&mut Context) -> T) -> T {
    let outer = dispatching(context).cleanup_held.replace(true);
    let result = steps(context);
    dispatching(context).cleanup_held.set(outer);
    result
}
