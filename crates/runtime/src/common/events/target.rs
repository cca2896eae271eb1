//! <https://dom.spec.whatwg.org/#interface-eventtarget>, and HTML's `on...` handler attributes.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue};
use loopscope_trace::{Card, Host, JobKind, Label};
use rustc_hash::FxHashMap;

use super::{abort_reason, dispatch, dom_error, event_data, on_abort, signal_option};
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, class, closure, option, text, type_error};
use crate::node::errors::invalid_argument;
use crate::script::label_of;

#[derive(Clone)]
pub(super) enum Action {
    /// A function, or an object with `handleEvent`.
    Listener(JsObject),
    /// The value of an `on...` attribute.
    Handler(JsObject),
    Host(Callback),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Flags {
    pub capture: bool,
    pub once: bool,
    pub passive: bool,
}

pub(super) struct Listener {
    kind: String,
    pub flags: Flags,
    pub action: RefCell<(Action, Card)>,
    pub removed: Cell<bool>,
}

#[derive(Default)]
pub(super) struct Target {
    listeners: Vec<Rc<Listener>>,
    watcher: Option<Callback>,
    pub abort_steps: Vec<Callback>,
}

/// Kept beside the objects, so that they are free to hold native data of their own.
#[derive(Default)]
pub(super) struct Targets(RefCell<FxHashMap<JsObject, Target>>);

fn targets(context: &Context) -> &RefCell<FxHashMap<JsObject, Target>> {
    &context.get_data::<Targets>().expect("events are installed").0
}

pub(super) fn with_target<T>(target: &JsObject, context: &Context, steps: impl FnOnce(&mut Target) -> T) -> T {
    steps(targets(context).borrow_mut().entry(target.clone()).or_default())
}

pub(super) fn listeners(target: &JsObject, kind: &str, context: &Context) -> Vec<Rc<Listener>> {
    let targets = targets(context).borrow();
    let all = targets.get(target).into_iter().flat_map(|target| &target.listeners);
    all.filter(|listener| listener.kind == kind).cloned().collect()
}

pub fn listener_count(target: &JsObject, kind: &str, context: &Context) -> usize {
    listeners(target, kind, context).len()
}

/// Whether any target at all has a listener for this type.
pub fn is_heard(kind: &str, context: &Context) -> bool {
    targets(context).borrow().values().flat_map(|target| &target.listeners).any(|listener| listener.kind == kind)
}

/// Calls `watcher` after a listener is added or removed, with its type and whether it is an `on...` handler.
pub fn watch_listeners(target: &JsObject, watcher: Callback, context: &Context) {
    with_target(target, context, |target| target.watcher = Some(watcher));
}

fn tell_watcher(target: &JsObject, listener: &Listener, context: &mut Context) -> JsResult<()> {
    let Some(watcher) = with_target(target, context, |target| target.watcher.clone()) else { return Ok(()) };
    watcher.call(&[text(&listener.kind), listener.handler().is_some().into()], context).map(drop)
}

impl Listener {
    fn handler(&self) -> Option<JsObject> {
        match &self.action.borrow().0 {
            Action::Handler(handler) => Some(handler.clone()),
            _ => None,
        }
    }
}

fn with_card(action: Action, kind: &str, context: &mut Context) -> (Action, Card) {
    let label = match &action {
        Action::Listener(callback) | Action::Handler(callback) => label_of(callback, context),
        Action::Host(_) => Label::None,
    };
    let label = if label == Label::None { Label::Code(kind.into()) } else { label };
    (action, Agent::of(context).card(JobKind::Listener, label))
}

pub(super) fn add(
    target: &JsObject,
    kind: &str,
    action: Action,
    flags: Flags,
    context: &mut Context,
) -> JsResult<Rc<Listener>> {
    let action = RefCell::new(with_card(action, kind, context));
    let listener = Rc::new(Listener { kind: kind.to_owned(), flags, action, removed: Cell::new(false) });
    with_target(target, context, |target| target.listeners.push(Rc::clone(&listener)));
    tell_watcher(target, &listener, context).map(|()| listener)
}

pub(super) fn remove(target: &JsObject, listener: &Rc<Listener>, context: &mut Context) -> JsResult<()> {
    listener.removed.set(true);
    with_target(target, context, |target| target.listeners.retain(|other| !Rc::ptr_eq(other, listener)));
    tell_watcher(target, listener, context)
}

/// Anything but an object clears the handler. A new value keeps the slot that the first one took.
pub fn set_handler(target: &JsObject, kind: &str, handler: &JsValue, context: &mut Context) -> JsResult<()> {
    let slot = listeners(target, kind, context).into_iter().find(|listener| listener.handler().is_some());
    match (slot, handler.as_object().map(Action::Handler)) {
        (Some(slot), Some(action)) => drop(slot.action.replace(with_card(action, kind, context))),
        (Some(slot), None) => remove(target, &slot, context)?,
        (None, Some(action)) => drop(add(target, kind, action, Flags::default(), context)?),
        (None, None) => {}
    }
    Ok(())
}

impl Members<'_> {
    /// Defines the `on...` attribute for each type of event.
    pub fn handlers(self, kinds: &[&'static str]) -> Self {
        kinds.iter().fold(self, |members, &kind| {
            let name = format!("on{kind}");
            let get_or_set = closure(&name, 0, (), members.context, move |this, assigned, (), context| {
                let target = this_target(this, context);
                if let Some(handler) = assigned.first() {
                    set_handler(&target, kind, handler, context)?;
                }
                let handler = listeners(&target, kind, context).iter().find_map(|listener| listener.handler());
                Ok(handler.map_or(JsValue::null(), Into::into))
            });
            members.accessor_of(&name, get_or_set.clone(), Some(get_or_set))
        })
    }
}

/// A bare `addEventListener(...)` means the global object's.
fn this_target(this: &JsValue, context: &Context) -> JsObject {
    this.as_object().unwrap_or_else(|| context.global_object())
}

pub fn target_class(context: &mut Context) -> JsResult<JsObject> {
    once("EventTarget", context, |context| {
        let construct = |prototype: &JsValue, _: &[JsValue], _: &mut Context| {
            let target = JsObject::with_null_proto();
            target.set_prototype(prototype.as_object());
            Ok(target.into())
        };
        let class = class("EventTarget", 0, construct, None, context)?;
        Members::of(&class.prototype, context)
            .method("addEventListener", 2, add_event_listener)
            .method("removeEventListener", 2, remove_event_listener)
            .method("dispatchEvent", 1, dispatch_event)
            .tagged("EventTarget");
        Ok(class.constructor)
    })
}

fn failure(method: &str, problem: &str) -> String {
    format!("Failed to execute '{method}' on 'EventTarget': {problem}")
}

fn wrong_type(
    method: &str,
    (position, name, class): (u8, &str, &str),
    value: &JsValue,
    context: &mut Context,
) -> JsError {
    match Agent::of(context).host() {
        Host::Browser => type_error(failure(method, &format!("parameter {position} is not of type '{class}'."))),
        Host::Node => invalid_argument(name, &format!("an instance of {class}"), value, context),
    }
}

/// What identifies a listener: its type, its callback and whether it captures.
fn identity(method: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<Option<(String, JsObject, bool)>> {
    let [kind, callback, ..] = arguments else {
        return Err(type_error(failure(
            method,
            &format!("2 arguments required, but only {} present.", arguments.len()),
        )));
    };
    let (kind, options) = (kind.to_string(context)?.to_std_string_lossy(), arguments.get_or_undefined(2));
    let capture = if options.is_object() { option(options, "capture", context)? } else { options.clone() };
    if callback.is_null_or_undefined() {
        return Ok(None);
    }
    let class = if Agent::of(context).host() == Host::Node { "EventListener" } else { "Object" };
    let callback = callback.as_object().ok_or_else(|| wrong_type(method, (2, "listener", class), callback, context))?;
    Ok(Some((kind, callback, capture.to_boolean())))
}

fn find(
    target: &JsObject,
    (kind, callback, capture): &(String, JsObject, bool),
    context: &Context,
) -> Option<Rc<Listener>> {
    listeners(target, kind, context).into_iter().find(|listener| {
        listener.flags.capture == *capture
            && matches!(&listener.action.borrow().0, Action::Listener(known) if known == callback)
    })
}

fn add_event_listener(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (target, options) = (this_target(this, context), arguments.get_or_undefined(2));
    let identity = identity("addEventListener", arguments, context)?;
    let (once, passive) = (option(options, "once", context)?, option(options, "passive", context)?);
    let signal = signal_option(options, context)?;
    if let Some((kind, callback, capture)) = identity.filter(|identity| find(&target, identity, context).is_none())
        && signal.as_ref().and_then(abort_reason).is_none()
    {
        let flags = Flags { capture, once: once.to_boolean(), passive: passive.to_boolean() };
        let listener = add(&target, &kind, Action::Listener(callback), flags, context)?;
        if let Some(signal) = signal {
            on_abort(&signal, Callback::once(move |context| remove(&target, &listener, context)), context)?;
        }
    }
    Ok(JsValue::undefined())
}

fn remove_event_listener(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let target = this_target(this, context);
    let identity = identity("removeEventListener", arguments, context)?;
    if let Some(listener) = identity.and_then(|identity| find(&target, &identity, context)) {
        remove(&target, &listener, context)?;
    }
    Ok(JsValue::undefined())
}

fn dispatch_event(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let event = arguments.get_or_undefined(0);
    let data = event_data(event).map_err(|_| wrong_type("dispatchEvent", (1, "event", "Event"), event, context))?;
    if !data.path.borrow().is_empty() {
        let message = failure("dispatchEvent", "The event is already being dispatched.");
        return Err(dom_error("InvalidStateError", &message, context));
    }
    data.trusted.set(false);
    dispatch(&this_target(this, context), &event.to_object(context)?, context).map(Into::into)
}
