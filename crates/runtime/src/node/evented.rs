//! What streams, sockets and servers are made of: an emitter that scripts can subclass, with its state in Rust.

use std::ops::Deref;

use boa_engine::{Context, JsArgs, JsData, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction};
use boa_gc::{Finalize, Gc, GcRefCell, Trace};
use loopscope_trace::Label;

use super::emitter;
use super::errors::coded;
use super::process::{queue_call, queue_tick};
use crate::agent::caught;
use crate::callback::Callback;
use crate::common::api::{Class, Members, Native, closure, custom_inspect, option, prototype_of, text, type_error};
use crate::common::unmodelled::not_modelled;
use crate::common::values::{call_method, elements, instance_of, string};
use crate::script::catch_up;

pub trait State: Trace + 'static {
    /// The hidden property that holds it. A script may bring its own object, as in `Readable.call(this)`.
    const KEY: &'static str;
}

/// An object, and one kind of state that it has.
#[derive(Trace, Finalize)]
pub struct Evented<T: State> {
    pub object: JsObject,
    state: Gc<T>,
}

impl<T: State> JsData for Evented<T> {}

impl<T: State> Clone for Evented<T> {
    fn clone(&self) -> Self {
        Self { object: self.object.clone(), state: self.state.clone() }
    }
}

impl<T: State> Deref for Evented<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.state
    }
}

impl<T: State> Evented<T> {
    pub fn attach(object: &JsObject, state: T, context: &mut Context) -> Self {
        let evented = Self { object: object.clone(), state: Gc::new(state) };
        Members::of(object, context).hidden(T::KEY, JsObject::from_proto_and_data(None, evented.clone()));
        evented
    }

    pub fn of(object: &JsObject) -> Option<Self> {
        let property = object.borrow().properties().get(&JsString::from(T::KEY).into())?;
        property.value()?.as_object()?.downcast_ref::<Self>().map(|evented| evented.clone())
    }

    pub fn this(this: &JsValue) -> JsResult<Self> {
        this.as_object().and_then(|object| Self::of(&object)).ok_or_else(|| type_error("Illegal invocation"))
    }

    pub fn value(&self) -> JsValue {
        self.object.clone().into()
    }

    pub fn emit(&self, name: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
        emit(&self.object, name, arguments, context).map(drop)
    }

    /// A function that runs `steps` on this object.
    pub fn bind(
        &self,
        context: &Context,
        steps: impl Fn(&Self, &[JsValue], &mut Context) -> JsResult<()> + Copy + 'static,
    ) -> JsObject {
        bound(self.clone(), context, steps)
    }

    /// Steps for the loop to run on this object.
    pub fn later(&self, steps: impl FnOnce(&Self, &mut Context) -> JsResult<()> + 'static) -> Callback {
        let evented = self.clone();
        Callback::once(move |context| steps(&evented, context))
    }

    pub fn tick(
        &self,
        label: &str,
        context: &Context,
        steps: impl FnOnce(&Self, &mut Context) -> JsResult<()> + 'static,
    ) {
        queue_tick(Label::Step(label.into()), self.later(steps), context);
    }
}

/// Calls a script's callback, if it gave one, from a tick.
pub fn call_in_tick(callback: Option<JsObject>, argument: JsValue, context: &mut Context) {
    if let Some(callback) = callback {
        queue_call(&callback, &JsValue::undefined(), &[argument], context);
    }
}

pub fn bound<T: Trace + 'static>(
    captures: T,
    context: &Context,
    steps: impl Fn(&T, &[JsValue], &mut Context) -> JsResult<()> + Copy + 'static,
) -> JsObject {
    closure("", 0, captures, context, move |_, arguments, captures, context| {
        steps(captures, arguments, context).map(|()| JsValue::undefined())
    })
}

pub fn get(object: &JsObject, name: &str, context: &mut Context) -> JsResult<JsValue> {
    object.get(JsString::from(name), context)
}

pub fn is(object: &JsObject, name: &str, context: &mut Context) -> JsResult<bool> {
    Ok(get(object, name, context)?.to_boolean())
}

/// Looks the method up, since a script may have replaced it.
pub fn call(object: &JsObject, name: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let result = call_method(object, name, arguments, context)?;
    // The script's frames are gone before the host's next steps are recorded.
    catch_up(context).map(|()| result)
}

pub fn call_back(callback: Option<&JsObject>, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
    let Some(callback) = callback else { return Ok(()) };
    callback.call(&JsValue::undefined(), arguments, context)?;
    catch_up(context)
}

/// Returns whether anything listened.
pub fn emit(object: &JsObject, name: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<bool> {
    Ok(call(object, "emit", &[&[text(name)], arguments].concat(), context)?.to_boolean())
}

pub fn on(object: &JsObject, name: &str, listener: JsObject, context: &mut Context) -> JsResult<()> {
    call(object, "on", &[text(name), listener.into()], context).map(drop)
}

/// Adds a listener for one event, if there is a listener to add.
pub fn once_on(
    object: &JsObject,
    name: &str,
    listener: impl Into<Option<JsObject>>,
    context: &mut Context,
) -> JsResult<()> {
    listener.into().map_or(Ok(()), |listener| call(object, "once", &[text(name), listener.into()], context).map(drop))
}

pub fn has_listener(object: &JsObject, name: &str, context: &mut Context) -> JsResult<bool> {
    Ok(call(object, "listenerCount", &[text(name)], context)?.to_boolean())
}

pub fn last_callback(arguments: &[JsValue]) -> Option<JsObject> {
    arguments.iter().rev().find_map(JsValue::as_callable)
}

/// The error that a Node-style callback was given.
pub fn failure(arguments: &[JsValue]) -> Option<JsValue> {
    arguments.first().filter(|error| error.to_boolean()).cloned()
}

pub fn or_null(value: Option<JsValue>) -> JsValue {
    value.unwrap_or(JsValue::null())
}

pub fn error(code: &str, message: impl Into<String>, context: &mut Context) -> JsValue {
    coded(JsNativeError::error(), code, message.into(), context).into()
}

pub fn has_code(error: &JsValue, code: &str, context: &mut Context) -> JsResult<bool> {
    error.as_object().map_or(Ok(false), |error| Ok(get(&error, "code", context)? == text(code)))
}

/// What a `try` block would make of `result`.
pub fn attempt<T>(result: JsResult<T>, context: &mut Context) -> JsResult<Result<T, JsValue>> {
    result.map_or_else(|error| caught(error, context).map(Err), |value| Ok(Ok(value)))
}

/// A place for a value that the collector must see.
#[derive(Trace, Finalize)]
pub struct Slot<T: Trace + 'static>(GcRefCell<Option<T>>);

impl<T: Trace> Default for Slot<T> {
    fn default() -> Self {
        Self(GcRefCell::new(None))
    }
}

impl<T: Trace + Clone> Slot<T> {
    pub fn get(&self) -> Option<T> {
        self.0.borrow().clone()
    }

    pub fn set(&self, value: impl Into<Option<T>>) {
        *self.0.borrow_mut() = value.into();
    }

    pub fn take(&self) -> Option<T> {
        self.0.borrow_mut().take()
    }

    pub fn is_set(&self) -> bool {
        self.0.borrow().is_some()
    }
}

/// Listeners that are removed together.
#[derive(Default, Trace, Finalize)]
pub struct Subscriptions(GcRefCell<Vec<(JsObject, &'static str, JsObject)>>);

impl Subscriptions {
    /// `method` is `on`, `once` or `prependListener`.
    pub fn add(
        &self,
        (object, method, name): (&JsObject, &str, &'static str),
        listener: JsObject,
        context: &mut Context,
    ) -> JsResult<()> {
        self.0.borrow_mut().push((object.clone(), name, listener.clone()));
        call(object, method, &[text(name), listener.into()], context).map(drop)
    }

    pub fn clear(&self, context: &mut Context) -> JsResult<()> {
        let all = std::mem::take(&mut *self.0.borrow_mut());
        all.into_iter().try_for_each(|(object, name, listener)| {
            call(&object, "removeListener", &[text(name), listener.into()], context).map(drop)
        })
    }
}

pub type Initialize = fn(&JsObject, &[JsValue], &mut Context) -> JsResult<()>;

/// The hidden member of a constructor that does its work on a given object.
const AS_CALL: &str = "_initialize";

/// A class in Node's old style, which works with `new` and without it.
pub fn emitter_class(
    name: &'static str,
    parent: &JsObject,
    initialize: Initialize,
    context: &mut Context,
) -> JsResult<Class> {
    let own_prototype = Gc::new(Slot::<JsObject>::default());
    let construct = move |this: &JsValue, arguments: &[JsValue], own: &Gc<Slot<JsObject>>, context: &mut Context| {
        catch_up(context)?;
        let inherits = |object: &JsObject| {
            std::iter::successors(object.prototype(), JsObject::prototype).any(|link| Some(link) == own.get())
        };
        let object = match (this.as_constructor(), this.as_object().filter(inherits)) {
            (Some(target), _) => instance_of(Some(prototype_of(&target, context)?)),
            (None, Some(object)) => object,
            (None, None) => instance_of(own.get()),
        };
        emitter::initialize(&object, context)?;
        initialize(&object, arguments, context).map(|()| object.into())
    };
    let native = NativeFunction::from_copy_closure_with_captures(construct, own_prototype.clone());
    let class = Class::around(name, 1, native, Some(parent), context)?;
    own_prototype.set(class.prototype.clone());
    let as_call = closure(name, 1, own_prototype, context, construct);
    Members::of(&class.constructor, context).hidden(AS_CALL, as_call);
    // The real objects print pages of internal state, unless they lie too deep to be opened.
    let refuse = closure("", 0, (), context, move |this, arguments, (), context| {
        if !arguments.get_or_undefined(0).as_number().is_some_and(|depth| depth < 0.0) {
            return Err(not_modelled(&format!("printing a {name}"), context));
        }
        let class = option(&option(this, "constructor", context)?, "name", context)?;
        Ok(text(&format!("[{}]", string(&class, context)?)))
    });
    let key = custom_inspect(context)?;
    Members::of(&class.prototype, context).keyed(key, refuse, false);
    Ok(class)
}

/// The class as a script gets it, where `Class.call(this)` is a way to subclass it.
pub fn subclassable(class: fn(&mut Context) -> JsResult<JsObject>, context: &mut Context) -> JsResult<JsObject> {
    let apply: Native = |_, trap, context| {
        let arguments = elements(trap.get_or_undefined(2), context)?.unwrap_or_default();
        option(trap.get_or_undefined(0), AS_CALL, context)?.to_object(context)?.call(
            trap.get_or_undefined(1),
            &arguments,
            context,
        )
    };
    emitter::callable_without_new(&class(context)?, apply, context)
}

/// A new emitter of `class`, for the host to give its state.
pub fn instance(class: &JsObject, context: &mut Context) -> JsResult<JsObject> {
    let object = instance_of(Some(prototype_of(class, context)?));
    emitter::initialize(&object, context).map(|()| object)
}
