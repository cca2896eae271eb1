//! <https://dom.spec.whatwg.org/#interface-event>, and the subclasses that only add fields to it.

use std::cell::Cell;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsData, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction};
use boa_gc::{Finalize, Gc, GcRefCell, Trace};
use loopscope_trace::{Host, Nanos};

use crate::agent::{Agent, once};
use crate::common::api::{Class, Members, closure, option, prototype_of, text, type_error};
use crate::common::clock::timestamp;
use crate::node::errors::{coded, throw};

pub(super) const CAPTURING_PHASE: u8 = 1;
pub(super) const AT_TARGET: u8 = 2;
pub(super) const BUBBLING_PHASE: u8 = 3;

/// A field's value when nobody gives one, which also says what a given one is converted to.
#[derive(Clone, Copy)]
pub enum Initial {
    Undefined,
    Null,
    False,
    Zero,
    EmptyText,
    EmptyList,
}

pub struct EventClass {
    /// Also its owner in the recorded names.
    pub name: &'static str,
    pub parent: Option<&'static EventClass>,
    pub fields: &'static [(&'static str, Initial)],
}

pub static EVENT: EventClass = EventClass { name: "Event", parent: None, fields: &[] };
pub static CUSTOM_EVENT: EventClass =
    EventClass { name: "CustomEvent", parent: Some(&EVENT), fields: &[("detail", Initial::Null)] };
pub static MESSAGE_EVENT: EventClass = EventClass {
    name: "MessageEvent",
    parent: Some(&EVENT),
    fields: &[
        ("data", Initial::Null),
        ("origin", Initial::EmptyText),
        ("lastEventId", Initial::EmptyText),
        ("source", Initial::Null),
        ("ports", Initial::EmptyList),
    ],
};
pub static PROGRESS_EVENT: EventClass = EventClass {
    name: "ProgressEvent",
    parent: Some(&EVENT),
    fields: &[("lengthComputable", Initial::False), ("loaded", Initial::Zero), ("total", Initial::Zero)],
};
pub static ERROR_EVENT: EventClass = EventClass {
    name: "ErrorEvent",
    parent: Some(&EVENT),
    // In the order that `onerror` takes them.
    fields: &[
        ("message", Initial::EmptyText),
        ("filename", Initial::EmptyText),
        ("lineno", Initial::Zero),
        ("colno", Initial::Zero),
        ("error", Initial::Undefined),
    ],
};

/// How an event travels, and whether it can be cancelled.
#[derive(Clone, Copy, Default)]
pub struct Spread {
    pub bubbles: bool,
    pub cancelable: bool,
    pub composed: bool,
}

impl Spread {
    pub const PLAIN: Self = Self { bubbles: false, cancelable: false, composed: false };
    pub const BUBBLES: Self = Self { bubbles: true, ..Self::PLAIN };
    pub const CANCELABLE: Self = Self { cancelable: true, ..Self::PLAIN };
    pub const INPUT: Self = Self { bubbles: true, cancelable: true, composed: true };
}

#[derive(Trace, Finalize)]
pub struct Event {
    #[unsafe_ignore_trace]
    pub class: &'static EventClass,
    pub kind: String,
    #[unsafe_ignore_trace]
    pub spread: Spread,
    pub time: Cell<Nanos>,
    pub trusted: Cell<bool>,
    pub cancelled: Cell<bool>,
    pub(super) phase: Cell<u8>,
    pub(super) stopped: Cell<bool>,
    pub(super) stopped_at_once: Cell<bool>,
    pub(super) in_passive_listener: Cell<bool>,
    pub(super) target: GcRefCell<Option<JsObject>>,
    pub(super) current_target: GcRefCell<Option<JsObject>>,
    /// From the target outwards. Empty except during a dispatch.
    pub(super) path: GcRefCell<Vec<JsObject>>,
    fields: Vec<(&'static str, JsValue)>,
}

#[derive(Trace, Finalize, JsData)]
struct Slot(Gc<Event>);

pub fn event_data(event: &JsValue) -> JsResult<Gc<Event>> {
    let data = event.as_object().and_then(|event| event.downcast_ref::<Slot>().map(|slot| slot.0.clone()));
    data.ok_or_else(|| type_error("Illegal invocation"))
}

impl Event {
    pub fn field(&self, name: &str) -> JsValue {
        self.fields.iter().find(|(field, _)| *field == name).map(|(_, value)| value.clone()).unwrap_or_default()
    }

    pub fn is_a(&self, class: &EventClass) -> bool {
        self.class.lineage().any(|ancestor| std::ptr::eq(ancestor, class))
    }

    pub(super) fn cancel(&self) {
        if self.spread.cancelable && !self.in_passive_listener.get() {
            self.cancelled.set(true);
        }
    }
}

impl Initial {
    fn or(self, given: JsValue, context: &mut Context) -> JsResult<JsValue> {
        Ok(match (self, given.is_undefined()) {
            (Self::Null, true) => JsValue::null(),
            (Self::Zero, true) => 0.into(),
            (Self::EmptyText, true) => text(""),
            (Self::EmptyList, true) => JsArray::from_iter([], context).into(),
            (Self::False, _) => given.to_boolean().into(),
            (Self::Zero, false) => given.to_number(context)?.into(),
            (Self::EmptyText, false) => given.to_string(context)?.into(),
            _ => given,
        })
    }
}

impl EventClass {
    fn lineage(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |class| class.parent)
    }

    /// An event of the host's own, so `isTrusted` is true.
    pub fn create(
        &'static self,
        kind: &str,
        spread: Spread,
        fields: &[(&str, JsValue)],
        context: &mut Context,
    ) -> JsResult<JsObject> {
        let prototype = prototype_of(&self.constructor(context)?, context)?;
        let given = |name: &str, _: &mut Context| {
            Ok(fields.iter().find(|(field, _)| *field == name).map(|(_, value)| value.clone()).unwrap_or_default())
        };
        self.instance(prototype, kind.to_owned(), spread, true, &given, context)
    }

    /// Fires a trusted event that neither bubbles nor can be cancelled.
    pub fn fire(
        &'static self,
        target: &JsObject,
        kind: &str,
        fields: &[(&str, JsValue)],
        context: &mut Context,
    ) -> JsResult<()> {
        super::dispatch(target, &self.create(kind, Spread::PLAIN, fields, context)?, context).map(drop)
    }

    fn instance(
        &'static self,
        prototype: JsObject,
        kind: String,
        spread: Spread,
        trusted: bool,
        given: &dyn Fn(&str, &mut Context) -> JsResult<JsValue>,
        context: &mut Context,
    ) -> JsResult<JsObject> {
        let fields = self.lineage().flat_map(|class| class.fields);
        let fields = fields.map(|&(name, initial)| Ok((name, initial.or(given(name, context)?, context)?)));
        let event = Event {
            class: self,
            kind,
            spread,
            fields: fields.collect::<JsResult<_>>()?,
            time: Cell::new(Agent::of(context).world.now()),
            trusted: Cell::new(trusted),
            cancelled: Cell::default(),
            phase: Cell::default(),
            stopped: Cell::default(),
            stopped_at_once: Cell::default(),
            in_passive_listener: Cell::default(),
            target: GcRefCell::default(),
            current_target: GcRefCell::default(),
            path: GcRefCell::default(),
        };
        Ok(JsObject::from_proto_and_data(prototype, Slot(Gc::new(event))))
    }

    fn construct(
        &'static self,
        new_target: &JsValue,
        arguments: &[JsValue],
        context: &mut Context,
    ) -> JsResult<JsValue> {
        let refusal = |problem: &str| type_error(format!("Failed to construct '{}': {problem}", self.name));
        let new_target = new_target.as_constructor().ok_or_else(|| {
            refusal("Please use the 'new' operator, this DOM object constructor cannot be called as a function.")
        })?;
        let kind = match (arguments.first(), Agent::of(context).host()) {
            (Some(kind), _) => kind.to_string(context)?.to_std_string_lossy(),
            (None, Host::Browser) => return Err(refusal("1 argument required, but only 0 present.")),
            (None, Host::Node) => {
                let message = "The \"type\" argument must be specified".into();
                return Err(throw(coded(JsNativeError::typ(), "ERR_MISSING_ARGS", message, context)));
            }
        };
        let given = |name: &str, context: &mut Context| option(arguments.get_or_undefined(1), name, context);
        let mut flag = |name| given(name, context).map(|flag| flag.to_boolean());
        let spread = Spread { bubbles: flag("bubbles")?, cancelable: flag("cancelable")?, composed: flag("composed")? };
        self.instance(prototype_of(&new_target, context)?, kind, spread, false, &given, context).map(Into::into)
    }

    pub fn constructor(&'static self, context: &mut Context) -> JsResult<JsObject> {
        once(self.name, context, |context| {
            let parent = self.parent.map(|parent| parent.constructor(context)).transpose()?;
            let construct = NativeFunction::from_copy_closure(move |new_target, arguments, context| {
                self.construct(new_target, arguments, context)
            });
            let class = Class::around(self.name, 1, construct, parent.as_ref(), context)?;
            for &(name, _) in self.fields {
                let get = closure(name, 0, (), context, move |this, _, (), _| Ok(event_data(this)?.field(name)));
                Members::of(&class.prototype, context).accessor_of(name, get, None);
            }
            if parent.is_none() {
                define_event(&class, context)?;
            }
            Members::of(&class.prototype, context).tagged(self.name).guarded_as(self.name)?;
            Ok(class.constructor)
        })
    }
}

fn or_null(object: &GcRefCell<Option<JsObject>>) -> JsValue {
    object.borrow().clone().map_or(JsValue::null(), Into::into)
}

fn act(this: &JsValue, steps: impl FnOnce(&Event)) -> JsResult<JsValue> {
    steps(&*event_data(this)?);
    Ok(JsValue::undefined())
}

fn define_event(class: &Class, context: &mut Context) -> JsResult<()> {
    for object in [&class.constructor, &class.prototype] {
        Members::of(object, context)
            .value("NONE", 0)
            .value("CAPTURING_PHASE", CAPTURING_PHASE)
            .value("AT_TARGET", AT_TARGET)
            .value("BUBBLING_PHASE", BUBBLING_PHASE);
    }
    Members::of(&class.prototype, context)
        .accessor("type", |this, _, _| Ok(JsString::from(event_data(this)?.kind.as_str()).into()), None)
        .accessor("target", |this, _, _| Ok(or_null(&event_data(this)?.target)), None)
        .accessor("srcElement", |this, _, _| Ok(or_null(&event_data(this)?.target)), None)
        .accessor("currentTarget", |this, _, _| Ok(or_null(&event_data(this)?.current_target)), None)
        .accessor("eventPhase", |this, _, _| Ok(event_data(this)?.phase.get().into()), None)
        .accessor("bubbles", |this, _, _| Ok(event_data(this)?.spread.bubbles.into()), None)
        .accessor("cancelable", |this, _, _| Ok(event_data(this)?.spread.cancelable.into()), None)
        .accessor("composed", |this, _, _| Ok(event_data(this)?.spread.composed.into()), None)
        .accessor("defaultPrevented", |this, _, _| Ok(event_data(this)?.cancelled.get().into()), None)
        .accessor("isTrusted", |this, _, _| Ok(event_data(this)?.trusted.get().into()), None)
        .accessor(
            "timeStamp",
            |this, _, context| Ok(timestamp(event_data(this)?.time.get(), Agent::of(context).host()).into()),
            None,
        )
        .accessor(
            "cancelBubble",
            |this, _, _| Ok(event_data(this)?.stopped.get().into()),
            Some(|this, stop, _| {
                act(this, |event| event.stopped.set(event.stopped.get() || stop.get_or_undefined(0).to_boolean()))
            }),
        )
        .method("preventDefault", 0, |this, _, _| act(this, Event::cancel))
        .method("stopPropagation", 0, |this, _, _| act(this, |event| event.stopped.set(true)))
        .method("stopImmediatePropagation", 0, |this, _, _| {
            act(this, |event| {
                event.stopped.set(true);
                event.stopped_at_once.set(true);
            })
        })
        .method("composedPath", 0, |this, _, context| {
            let path = event_data(this)?.path.borrow().clone();
            Ok(JsArray::from_iter(path.into_iter().map(Into::into), context).into())
        })
        .printed_with(&["type", "defaultPrevented", "cancelable", "timeStamp"])
        .map(drop)
}
