//! `EventEmitter`. Listeners live in the emitter's `_events`, as in Node, where code looks for them.

use boa_engine::object::builtins::{JsArray, JsProxy};
use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsSymbol, JsValue, NativeFunction, js_string,
};
use loopscope_inspect::{InspectOptions, inspect};
use loopscope_trace::Label;

use super::errors::{boolean_argument, callback_argument, coded, number_argument, out_of_range, shown, throw};
use super::{events, process, warnings};
use crate::agent::once;
use crate::callback::Callback;
use crate::common::api::{Class, Members, Native, closure, function, option, prototype_of, registered_symbol, text};
use crate::common::values::{array, call_method, elements, has_method, instance_of, is_error, own_symbol, string};

const DEFAULT_MAX_LISTENERS: i32 = 10;
const CAPTURE: &str = "kCapture";
const ERROR_MONITOR: &str = "events.errorMonitor";
const REJECTION: &str = "nodejs.rejection";

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("EventEmitter", context, |context| {
        let Class { constructor, prototype } =
            Class::around("EventEmitter", 1, NativeFunction::from_fn_ptr(construct), None, context)?;
        let public = callable_without_new(&constructor, apply, context)?;
        define_methods(&prototype, context)?;
        let (monitor, rejection) = (own_symbol(ERROR_MONITOR, context)?, registered_symbol(REJECTION, context)?);
        events::define(Members::of(&constructor, context))
            .value("EventEmitter", public.clone())
            .value("usingDomains", false)
            .value("captureRejectionSymbol", rejection)
            .accessor(
                "captureRejections",
                |_, _, context| prototype_of(&class(context)?, context)?.get(own_symbol(CAPTURE, context)?, context),
                Some(|_, all, context| {
                    let capture = boolean_argument("EventEmitter.captureRejections", all.get_or_undefined(0), context)?;
                    set_capture(&prototype_of(&class(context)?, context)?, capture, context).map(Into::into)
                }),
            )
            .value("errorMonitor", monitor)
            .accessor(
                "defaultMaxListeners",
                |_, _, context| default_max(context),
                Some(|_, all, context| set_default_max("defaultMaxListeners", all.get_or_undefined(0), context)),
            )
            .guarded_as("node:events")?;
        Ok(public)
    })
}

fn define_methods(prototype: &JsObject, context: &mut Context) -> JsResult<()> {
    let on = function("addListener", 2, |this, all, context| add(this, all, false, context), context);
    let (off, capture) = (function("removeListener", 2, remove, context), own_symbol(CAPTURE, context)?);
    Members::of(prototype, context)
        .keyed(capture, false, false)
        .value("_events", JsValue::undefined())
        .value("_eventsCount", 0)
        .value("_maxListeners", JsValue::undefined())
        .method("setMaxListeners", 1, |this, all, context| {
            let limit = limit_argument("setMaxListeners", all.get_or_undefined(0), context)?;
            this.to_object(context)?.set(js_string!("_maxListeners"), limit, true, context).map(|_| this.clone())
        })
        .method("getMaxListeners", 0, |this, _, context| max_listeners(this, context))
        .method("emit", 1, |this, all, context| emit(&this.to_object(context)?, all, context).map(Into::into))
        .value("addListener", on.clone())
        .value("on", on)
        .method("prependListener", 2, |this, all, context| add(this, all, true, context))
        .method("once", 2, |this, all, context| add_once(this, all, "on", context))
        .method("prependOnceListener", 2, |this, all, context| add_once(this, all, "prependListener", context))
        .value("removeListener", off.clone())
        .value("off", off)
        .method("removeAllListeners", 1, remove_all)
        .method("listeners", 1, |this, all, context| Ok(array(registered(this, all, context)?, context)))
        .method("rawListeners", 1, |this, all, context| {
            Ok(array(listeners(&this.to_object(context)?, all.get_or_undefined(0), context)?, context))
        })
        .method("listenerCount", 2, |this, all, context| {
            let (mut matching, wanted) = (registered(this, all, context)?, all.get_or_undefined(1));
            matching.retain(|listener| wanted.is_null_or_undefined() || wanted.as_object().as_ref() == Some(listener));
            Ok(matching.len().into())
        })
        .method("eventNames", 0, |this, _, context| {
            Ok(array(event_names(&this.to_object(context)?, context)?, context))
        });
    Ok(())
}

/// Old code calls the constructor on an object of its own. Boa hides that object from a native one, but not from a proxy.
pub fn callable_without_new(constructor: &JsObject, apply: Native, context: &mut Context) -> JsResult<JsObject> {
    let proxy = JsObject::from(JsProxy::builder(constructor.clone()).apply(apply).build(context)?);
    Members::of(&prototype_of(constructor, context)?, context).hidden("constructor", proxy.clone());
    loopscope_inspect::register_proxy(&proxy, constructor, context);
    Ok(proxy)
}

fn apply(_: &JsValue, trap: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let arguments = elements(trap.get_or_undefined(2), context)?.unwrap_or_default();
    set_up(trap.get_or_undefined(1).to_object(context)?, &arguments, context).map(|_| JsValue::undefined())
}

fn construct(new_target: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    set_up(instance_of(option(new_target, "prototype", context)?.as_object()), arguments, context)
}

fn set_up(emitter: JsObject, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    initialize(&emitter, context)?;
    let capture = option(arguments.get_or_undefined(0), "captureRejections", context)?;
    if capture.to_boolean() {
        set_capture(&emitter, boolean_argument("options.captureRejections", &capture, context)?, context)?;
    }
    Ok(emitter.into())
}

/// Gives an object the properties of a new emitter.
pub fn initialize(emitter: &JsObject, context: &mut Context) -> JsResult<()> {
    let has_events = emitter.has_own_property(js_string!("_events"), context)? && table(emitter, context)?.is_some();
    if !has_events {
        reset(emitter, context);
    }
    let (limit, capture) = (emitter.get(js_string!("_maxListeners"), context)?, own_symbol(CAPTURE, context)?);
    let (shape, captures) = (own_symbol("shapeMode", context)?, emitter.get(capture.clone(), context)?);
    Members::of(emitter, context)
        .value("_maxListeners", limit)
        .keyed(shape, has_events, true)
        .keyed(capture, captures, true);
    Ok(())
}

fn reset(emitter: &JsObject, context: &mut Context) -> JsObject {
    let events = instance_of(None);
    Members::of(emitter, context).value("_events", events.clone()).value("_eventsCount", 0);
    events
}

fn set_capture(emitter: &JsObject, capture: bool, context: &mut Context) -> JsResult<bool> {
    emitter.set(own_symbol(CAPTURE, context)?, capture, true, context)
}

fn settings(context: &mut Context) -> JsResult<JsObject> {
    once("EventEmitter settings", context, |context| {
        Ok(Members::of_new_object(context).value("limit", DEFAULT_MAX_LISTENERS).object)
    })
}

fn default_max(context: &mut Context) -> JsResult<JsValue> {
    settings(context)?.get(js_string!("limit"), context)
}

pub fn set_default_max(name: &str, limit: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let limit = limit_argument(name, limit, context)?;
    settings(context)?.set(js_string!("limit"), limit, true, context).map(|_| JsValue::undefined())
}

fn limit_argument(name: &str, value: &JsValue, context: &mut Context) -> JsResult<f64> {
    let limit = number_argument(name, value, context)?;
    if limit >= 0.0 { Ok(limit) } else { Err(out_of_range(name, ">= 0", value, context)) }
}

fn max_listeners(emitter: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let own = option(emitter, "_maxListeners", context)?;
    if own.is_undefined() { default_max(context) } else { Ok(own) }
}

fn table(emitter: &JsObject, context: &mut Context) -> JsResult<Option<JsObject>> {
    Ok(emitter.get(js_string!("_events"), context)?.as_object())
}

/// One function, an array of them, or undefined.
fn stored(emitter: &JsObject, name: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    table(emitter, context)?
        .map_or(Ok(JsValue::undefined()), |events| events.get(name.to_property_key(context)?, context))
}

fn event_names(emitter: &JsObject, context: &mut Context) -> JsResult<Vec<JsValue>> {
    let keys = table(emitter, context)?.map_or(Ok(Vec::new()), |events| events.own_property_keys(context))?;
    Ok(keys.into_iter().map(Into::into).collect())
}

pub fn listeners(emitter: &JsObject, name: &JsValue, context: &mut Context) -> JsResult<Vec<JsObject>> {
    let stored = stored(emitter, name, context)?;
    Ok(elements(&stored, context)?.unwrap_or(vec![stored]).iter().filter_map(JsValue::as_callable).collect())
}

fn registered(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<Vec<JsObject>> {
    let all = listeners(&this.to_object(context)?, arguments.get_or_undefined(0), context)?;
    all.iter().map(|listener| unwrapped(listener, context)).collect()
}

/// The function that the script registered, which `once` wraps.
pub fn unwrapped(listener: &JsObject, context: &mut Context) -> JsResult<JsObject> {
    Ok(listener.get(js_string!("listener"), context)?.as_callable().unwrap_or_else(|| listener.clone()))
}

/// With `None`, the event has no listeners left.
fn store(emitter: &JsObject, name: &JsValue, listeners: Option<JsValue>, context: &mut Context) -> JsResult<()> {
    let events = table(emitter, context)?.unwrap_or_else(|| reset(emitter, context));
    let key = name.to_property_key(context)?;
    match listeners {
        Some(listeners) => events.set(key, listeners, true, context)?,
        None => events.delete_property_or_throw(key, context)?,
    };
    emitter.set(js_string!("_eventsCount"), events.own_property_keys(context)?.len(), true, context).map(drop)
}

/// Tells the emitter's own listeners for `newListener` or `removeListener`.
fn announce(
    emitter: &JsObject,
    change: &str,
    name: &JsValue,
    listener: &JsObject,
    context: &mut Context,
) -> JsResult<()> {
    if !stored(emitter, &text(change), context)?.is_undefined() {
        call_method(emitter, "emit", &[text(change), name.clone(), listener.clone().into()], context)?;
    }
    Ok(())
}

fn add(this: &JsValue, arguments: &[JsValue], first: bool, context: &mut Context) -> JsResult<JsValue> {
    let (emitter, name) = (this.to_object(context)?, arguments.get_or_undefined(0));
    let listener = callback_argument("listener", arguments.get_or_undefined(1), context)?;
    announce(&emitter, "newListener", name, &unwrapped(&listener, context)?, context)?;
    let Some(earlier) = stored(&emitter, name, context)?.as_object() else {
        return store(&emitter, name, Some(listener.into()), context).map(|()| this.clone());
    };
    let list = JsArray::from_object(earlier.clone()).unwrap_or_else(|_| JsArray::from_iter([earlier.into()], context));
    let count = if first { list.unshift(&[listener.into()], context)? } else { list.push(listener, context)? };
    store(&emitter, name, Some(list.clone().into()), context)?;

    let limit = max_listeners(this, context)?.to_number(context)?;
    if limit > 0.0 && count.to_number(context)? > limit && !list.get(js_string!("warned"), context)?.to_boolean() {
        list.set(js_string!("warned"), true, true, context)?;
        warn_of_leak(this, name, count, limit, context)?;
    }
    Ok(this.clone())
}

fn warn_of_leak(emitter: &JsValue, name: &JsValue, count: JsValue, limit: f64, context: &mut Context) -> JsResult<()> {
    let event = name.as_symbol().map_or_else(|| string(name, context), |symbol: JsSymbol| Ok(symbol.to_string()))?;
    let message = format!(
        "Possible EventEmitter memory leak detected. {} {event} listeners added to {}. MaxListeners is {limit}. \
         Use emitter.setMaxListeners() to increase limit",
        string(&count, context)?,
        inspect(emitter, &InspectOptions { depth: Some(-1.0), ..InspectOptions::default() }, context)?,
    );
    let warning = warnings::create("MaxListenersExceededWarning", &message, context);
    Members::of(&warning, context).value("emitter", emitter.clone()).value("type", name.clone()).value("count", count);
    warnings::emit(warning, context);
    Ok(())
}

/// Goes through the emitter's own `adder`, which a stream overrides.
fn add_once(this: &JsValue, arguments: &[JsValue], adder: &str, context: &mut Context) -> JsResult<JsValue> {
    let (emitter, name) = (this.to_object(context)?, arguments.get_or_undefined(0));
    let listener = callback_argument("listener", arguments.get_or_undefined(1), context)?;
    // Holds the wrapper until it has fired.
    let unfired = JsArray::from_iter([], context);
    let captures = (emitter.clone(), name.clone(), listener.clone(), unfired.clone());
    let wrapper =
        closure("bound onceWrapper", 0, captures, context, |_, all, (emitter, name, listener, unfired), context| {
            let wrapper = unfired.pop(context)?;
            if wrapper.is_undefined() {
                return Ok(wrapper);
            }
            call_method(emitter, "removeListener", &[name.clone(), wrapper], context)?;
            listener.call(&emitter.clone().into(), all, context)
        });
    unfired.push(Members::of(&wrapper, context).value("listener", listener).object, context)?;
    call_method(&emitter, adder, &[name.clone(), wrapper.into()], context).map(|_| this.clone())
}

fn remove(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (emitter, name) = (this.to_object(context)?, arguments.get_or_undefined(0));
    let unwanted = callback_argument("listener", arguments.get_or_undefined(1), context)?;
    let all = listeners(&emitter, name, context)?;
    for (index, listener) in all.iter().enumerate().rev() {
        if *listener != unwanted && unwrapped(listener, context)? != unwanted {
            continue;
        }
        match all.len() {
            1 => store(&emitter, name, None, context)?,
            2 => store(&emitter, name, Some(all[1 - index].clone().into()), context)?,
            _ => {
                let list = stored(&emitter, name, context)?.to_object(context)?;
                call_method(&list, "splice", &[index.into(), 1.into()], context)?;
            }
        }
        let removed = if all.len() == 1 { unwrapped(listener, context)? } else { unwanted };
        announce(&emitter, "removeListener", name, &removed, context)?;
        break;
    }
    Ok(this.clone())
}

/// Newest first, and the listeners for `removeListener` last, so that they hear of all the others.
fn remove_all(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let emitter = this.to_object(context)?;
    let mut names = arguments.first().map_or_else(|| event_names(&emitter, context), |name| Ok(vec![name.clone()]))?;
    names.sort_by_key(|name| *name == text("removeListener"));
    for name in names {
        for listener in listeners(&emitter, &name, context)?.into_iter().rev() {
            remove(this, &[name.clone(), listener.into()], context)?;
        }
    }
    if arguments.is_empty() {
        reset(&emitter, context);
    }
    Ok(this.clone())
}

/// Takes the event's name, then its arguments. Returns whether anything listened.
pub fn emit(emitter: &JsObject, event: &[JsValue], context: &mut Context) -> JsResult<bool> {
    let (name, arguments) = (event.get_or_undefined(0), event.get(1..).unwrap_or_default());
    let is_failure = name.as_string().is_some_and(|name| name == "error");
    if is_failure {
        emit(emitter, &[&[own_symbol(ERROR_MONITOR, context)?.into()], arguments].concat(), context)?;
    }
    let all = listeners(emitter, name, context)?;
    if all.is_empty() && is_failure {
        return Err(unhandled_error(arguments.get_or_undefined(0), context)?);
    }
    for listener in &all {
        if let Some(result) = listener.call(&emitter.clone().into(), arguments, context)?.as_object()
            && emitter.get(own_symbol(CAPTURE, context)?, context)?.to_boolean()
        {
            capture_rejection(emitter, &result, event, context)?;
        }
    }
    Ok(!all.is_empty())
}

fn capture_rejection(emitter: &JsObject, result: &JsObject, event: &[JsValue], context: &mut Context) -> JsResult<()> {
    let on_rejected =
        closure("", 1, (emitter.clone(), event.to_vec()), context, |_, all, (emitter, event), context| {
            let (emitter, event, error) = (emitter.clone(), event.clone(), all.get_or_undefined(0).clone());
            let report = Callback::once(move |context| report_rejection(&emitter, error, &event, context));
            process::queue_tick(Label::Step("emit 'error'".into()), report, context);
            Ok(JsValue::undefined())
        });
    if has_method(result, "then", context)? {
        call_method(result, "then", &[JsValue::undefined(), on_rejected.into()], context)?;
    }
    Ok(())
}

fn report_rejection(emitter: &JsObject, error: JsValue, event: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if let Some(handler) = emitter.get(registered_symbol(REJECTION, context)?, context)?.as_callable() {
        return handler.call(&emitter.clone().into(), &[&[error], event].concat(), context);
    }
    // An `error` listener that rejects in turn must not come back here.
    set_capture(emitter, false, context)?;
    let result = call_method(emitter, "emit", &[text("error"), error], context);
    set_capture(emitter, true, context).and(result)
}

fn unhandled_error(value: &JsValue, context: &mut Context) -> JsResult<JsError> {
    if is_error(value, context)? {
        return Ok(JsError::from_opaque(value.clone()));
    }
    let message = format!("Unhandled error. ({})", shown(value, context).or_else(|_| string(value, context))?);
    let error = coded(JsNativeError::error(), "ERR_UNHANDLED_ERROR", message, context);
    Ok(throw(Members::of(&error, context).value("context", value.clone()).object))
}
