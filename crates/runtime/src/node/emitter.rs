//! `EventEmitter`. Listeners live in the emitter's `_events`, as in Node, where code looks for them.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue, NativeFunction, js_string};
use loopscope_inspect::{InspectOptions, inspect};

use super::errors::{callback_argument, coded, throw};
use crate::agent::once;
use crate::common::api::{Class, Members, closure, function, text};

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("EventEmitter", context, |context| {
        let Class { constructor, prototype } =
            Class::around("EventEmitter", 1, NativeFunction::from_fn_ptr(construct), None, context)?;
        let on =
            function("addListener", 2, |this, arguments, context| add(this, arguments, false, false, context), context);
        let off = function("removeListener", 2, remove, context);
        Members::of(&prototype, context)
            .value("addListener", on.clone())
            .value("on", on)
            .value("removeListener", off.clone())
            .value("off", off)
            .method("prependListener", 2, |this, arguments, context| add(this, arguments, false, true, context))
            .method("once", 2, |this, arguments, context| add(this, arguments, true, false, context))
            .method("prependOnceListener", 2, |this, arguments, context| add(this, arguments, true, true, context))
            .method("emit", 1, |this, arguments, context| {
                emit(&this.to_object(context)?, arguments, context).map(Into::into)
            })
            .method("listenerCount", 2, |this, arguments, context| {
                Ok(listeners(&this.to_object(context)?, arguments.get_or_undefined(0), context)?.len().into())
            })
            .guarded_as("EventEmitter")?;
        Members::of(&constructor, context).value("EventEmitter", constructor.clone()).guarded_as("node:events")
    })
}

/// Old code calls it on an object of its own, without `new`.
fn construct(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let emitter = match this.as_constructor() {
        Some(new_target) => {
            JsObject::from_proto_and_data(new_target.get(js_string!("prototype"), context)?.as_object(), OrdinaryObject)
        }
        None => this.to_object(context)?,
    };
    events(&emitter, context)?;
    Ok(emitter.into())
}

fn events(emitter: &JsObject, context: &mut Context) -> JsResult<JsObject> {
    let existing = emitter.get(js_string!("_events"), context)?.as_object();
    Ok(existing.unwrap_or_else(|| {
        let events = JsObject::with_null_proto();
        Members::of(emitter, context).value("_events", events.clone()).value("_eventsCount", 0);
        events
    }))
}

pub fn listeners(emitter: &JsObject, name: &JsValue, context: &mut Context) -> JsResult<Vec<JsObject>> {
    let Some(stored) = events(emitter, context)?.get(name.to_property_key(context)?, context)?.as_object() else {
        return Ok(Vec::new());
    };
    if stored.is_callable() {
        return Ok(vec![stored]);
    }
    let list = JsArray::from_object(stored)?;
    (0..list.length(context)?).map(|index| list.get(index, context)?.to_object(context)).collect()
}

fn store(emitter: &JsObject, name: &JsValue, listeners: Vec<JsObject>, context: &mut Context) -> JsResult<()> {
    let (events, key) = (events(emitter, context)?, name.to_property_key(context)?);
    match listeners.as_slice() {
        [] => events.delete_property_or_throw(key, context)?,
        [only] => events.set(key, only.clone(), true, context)?,
        _ => events.set(key, JsArray::from_iter(listeners.into_iter().map(Into::into), context), true, context)?,
    };
    emitter.set(js_string!("_eventsCount"), events.own_property_keys(context)?.len(), true, context).map(drop)
}

fn add(this: &JsValue, arguments: &[JsValue], once: bool, first: bool, context: &mut Context) -> JsResult<JsValue> {
    let (emitter, name) = (this.to_object(context)?, arguments.get_or_undefined(0));
    let listener = callback_argument("listener", arguments.get_or_undefined(1), context)?;
    emit(&emitter, &[text("newListener"), name.clone(), listener.clone().into()], context)?;
    let mut all = listeners(&emitter, name, context)?;
    all.insert(
        if first { 0 } else { all.len() },
        if once { only_once(&emitter, name, listener, context) } else { listener },
    );
    store(&emitter, name, all, context)?;
    Ok(this.clone())
}

fn only_once(emitter: &JsObject, name: &JsValue, listener: JsObject, context: &mut Context) -> JsObject {
    let state = JsObject::with_null_proto();
    let captures = (emitter.clone(), name.clone(), listener.clone(), state.clone());
    let wrapper = closure(
        "bound onceWrapper",
        0,
        captures,
        context,
        |_, arguments, (emitter, name, listener, state), context| {
            let wrapper = state.get(0, context)?;
            if !state.delete_property_or_throw(0, context).map(|_| wrapper.is_object())? {
                return Ok(JsValue::undefined());
            }
            remove(&emitter.clone().into(), &[name.clone(), wrapper], context)?;
            listener.call(&emitter.clone().into(), arguments, context)
        },
    );
    Members::of(&state, context).keyed(0, wrapper.clone(), true);
    Members::of(&wrapper, context).value("listener", listener).object
}

/// The function that the script registered, which `once` wraps.
pub fn unwrapped(listener: &JsObject, context: &mut Context) -> JsResult<JsObject> {
    Ok(listener.get(js_string!("listener"), context)?.as_callable().unwrap_or_else(|| listener.clone()))
}

fn remove(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (emitter, name) = (this.to_object(context)?, arguments.get_or_undefined(0));
    let unwanted = callback_argument("listener", arguments.get_or_undefined(1), context)?;
    let mut all = listeners(&emitter, name, context)?;
    for index in (0..all.len()).rev() {
        let registered = unwrapped(&all[index], context)?;
        if all[index] == unwanted || registered == unwanted {
            all.remove(index);
            store(&emitter, name, all, context)?;
            emit(&emitter, &[text("removeListener"), name.clone(), registered.into()], context)?;
            break;
        }
    }
    Ok(this.clone())
}

/// Takes the event's name, then its arguments. Returns whether anything listened.
pub fn emit(emitter: &JsObject, event: &[JsValue], context: &mut Context) -> JsResult<bool> {
    let (name, arguments) = (event.get_or_undefined(0), event.get(1..).unwrap_or_default());
    let all = listeners(emitter, name, context)?;
    if all.is_empty() && *name == text("error") {
        return Err(unhandled_error(arguments.get_or_undefined(0), context)?);
    }
    for listener in &all {
        listener.call(&emitter.clone().into(), arguments, context)?;
    }
    Ok(!all.is_empty())
}

fn unhandled_error(value: &JsValue, context: &mut Context) -> JsResult<JsError> {
    if value.instance_of(&context.intrinsics().constructors().error().constructor().into(), context)? {
        return Ok(JsError::from_opaque(value.clone()));
    }
    let message = format!("Unhandled error. ({})", inspect(value, &InspectOptions::default(), context)?);
    let error = coded(JsNativeError::error(), "ERR_UNHANDLED_ERROR", message, context);
    Ok(throw(Members::of(&error, context).value("context", value.clone()).object))
}
