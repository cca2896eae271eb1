//! <https://dom.spec.whatwg.org/#aborting-ongoing-activities>

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsData, JsError, JsObject, JsResult, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use loopscope_trace::{Host, Label};

use super::target::{Action, Flags, add, with_target};
use super::{dom_exception, fire, target_class};
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, class, illegal_constructor, option, prototype_of, type_error};
use crate::node::errors::invalid_argument;

#[derive(Default, Trace, Finalize, JsData)]
struct Signal {
    reason: Option<JsValue>,
    /// For a signal from `any`, the original signals that it follows.
    sources: Option<Vec<JsObject>>,
    dependents: Vec<JsObject>,
}

#[derive(Trace, Finalize, JsData)]
struct Controller(JsObject);

/// `prototype` is that of [`signal_class`] or of a subclass.
pub fn new_signal(prototype: JsObject) -> JsObject {
    JsObject::from_proto_and_data(prototype, Signal::default())
}

fn plain_signal(context: &mut Context) -> JsResult<JsObject> {
    Ok(new_signal(prototype_of(&signal_class(context)?, context)?))
}

fn with_signal<T: Default>(signal: &JsObject, steps: impl FnOnce(&mut Signal) -> T) -> T {
    signal.downcast_mut::<Signal>().map(|mut signal| steps(&mut signal)).unwrap_or_default()
}

/// `None` until the signal is aborted.
pub fn abort_reason(signal: &JsObject) -> Option<JsValue> {
    with_signal(signal, |signal| signal.reason.clone())
}

fn signal_argument(name: &str, value: &JsValue, context: &mut Context) -> JsResult<JsObject> {
    value.as_object().filter(JsObject::is::<Signal>).ok_or_else(|| match Agent::of(context).host() {
        Host::Browser => type_error("Failed to convert value to 'AbortSignal'."),
        Host::Node => invalid_argument(name, "an instance of AbortSignal", value, context),
    })
}

/// The `signal` of an options argument.
pub fn signal_option(options: &JsValue, context: &mut Context) -> JsResult<Option<JsObject>> {
    let signal = Some(option(options, "signal", context)?).filter(|signal| !signal.is_null_or_undefined());
    signal.map(|signal| signal_argument("options.signal", &signal, context)).transpose()
}

/// Runs `steps`, with no arguments, when the signal is aborted: in a browser before its listeners, and in Node,
/// whose APIs listen like anyone else, among them.
pub fn on_abort(signal: &JsObject, steps: Callback, context: &mut Context) -> JsResult<()> {
    match Agent::of(context).host() {
        Host::Browser => with_target(signal, context, |target| target.abort_steps.push(steps)),
        Host::Node => {
            drop(add(signal, "abort", Action::Host(steps), Flags { once: true, ..Flags::default() }, context)?)
        }
    }
    Ok(())
}

/// An `undefined` reason stands for an `AbortError`.
pub fn signal_abort(signal: &JsObject, reason: &JsValue, context: &mut Context) -> JsResult<()> {
    if abort_reason(signal).is_some() {
        return Ok(());
    }
    let reason = match (reason.is_undefined(), Agent::of(context).host()) {
        (false, _) => reason.clone(),
        (true, Host::Browser) => dom_exception("AbortError", "signal is aborted without reason", context)?,
        (true, Host::Node) => dom_exception("AbortError", "This operation was aborted", context)?,
    };
    let mut aborted = with_signal(signal, |signal| std::mem::take(&mut signal.dependents));
    aborted.retain(|dependent| abort_reason(dependent).is_none());
    aborted.insert(0, signal.clone());
    for signal in &aborted {
        with_signal(signal, |signal| signal.reason = Some(reason.clone()));
    }
    for signal in &aborted {
        for steps in with_target(signal, context, |target| std::mem::take(&mut target.abort_steps)) {
            steps.call(&[], context)?;
        }
        fire(signal, "abort", context)?;
    }
    Ok(())
}

pub fn signal_class(context: &mut Context) -> JsResult<JsObject> {
    fn reason(this: &JsValue) -> Option<JsValue> {
        abort_reason(&this.as_object()?)
    }
    once("AbortSignal", context, |context| {
        let class = class("AbortSignal", 0, illegal_constructor, Some(&target_class(context)?), context)?;
        Members::of(&class.prototype, context)
            .accessor("aborted", |this, _, _| Ok(reason(this).is_some().into()), None)
            .accessor("reason", |this, _, _| Ok(reason(this).unwrap_or_default()), None)
            .method("throwIfAborted", 0, |this, _, _| {
                reason(this).map_or(Ok(JsValue::undefined()), |reason| Err(JsError::from_opaque(reason)))
            })
            .handlers(&["abort"])
            .tagged("AbortSignal")
            .printed_with(&["aborted"])?;
        let statics = Members::of(&class.constructor, context).method("abort", 0, |_, arguments, context| {
            let signal = plain_signal(context)?;
            signal_abort(&signal, arguments.get_or_undefined(0), context).map(|()| signal.into())
        });
        Ok(statics.method("timeout", 1, timeout).method("any", 1, any).object)
    })
}

fn timeout(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, signal) = (Agent::of(context), plain_signal(context)?);
    let (delay, host, aborted) = (arguments.get_or_undefined(0).to_number(context)?, agent.host(), signal.clone());
    if !(0.0..f64::INFINITY).contains(&delay) {
        let problem = "Value is outside the 'unsigned long long' value range.";
        return Err(type_error(format!("Failed to execute 'timeout' on 'AbortSignal': {problem}")));
    }
    let abort = Callback::once(move |context| {
        let message = if host == Host::Node { "The operation was aborted due to timeout" } else { "signal timed out" };
        signal_abort(&aborted, &dom_exception("TimeoutError", message, context)?, context)
    });
    let label = Label::Code("AbortSignal.timeout".into());
    match host {
        Host::Browser => agent.window().set_host_timer(label, delay as u32, abort),
        Host::Node => agent.node().set_timer_ref(agent.node().set_timer(label, delay, false, abort), false),
    }
    Ok(signal.into())
}

fn any(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let arrays = context.intrinsics().constructors().array().constructor();
    let from = arrays.get(js_string!("from"), context)?.to_object(context)?;
    let given = from.call(&arrays.into(), &[arguments.get_or_undefined(0).clone()], context)?;
    let given = JsArray::from_object(given.to_object(context)?)?;
    let (result, mut sources) = (plain_signal(context)?, Vec::new());
    for index in 0..given.length(context)? {
        let signal = signal_argument(&format!("signals[{index}]"), &given.get(index, context)?, context)?;
        if let Some(reason) = abort_reason(&signal) {
            return signal_abort(&result, &reason, context).map(|()| result.into());
        }
        for source in with_signal(&signal, |signal| signal.sources.clone()).unwrap_or_else(|| vec![signal]) {
            if !sources.contains(&source) {
                with_signal(&source, |source| source.dependents.push(result.clone()));
                sources.push(source);
            }
        }
    }
    with_signal(&result, |result| result.sources = Some(sources));
    Ok(result.into())
}

pub fn controller_class(context: &mut Context) -> JsResult<JsObject> {
    fn signal(this: &JsValue) -> JsResult<JsObject> {
        let signal = this.as_object().and_then(|this| this.downcast_ref::<Controller>().map(|held| held.0.clone()));
        signal.ok_or_else(|| type_error("Illegal invocation"))
    }
    once("AbortController", context, |context| {
        let construct = |prototype: &JsValue, _: &[JsValue], context: &mut Context| {
            Ok(new_controller(prototype, plain_signal(context)?).into())
        };
        let class = class("AbortController", 0, construct, None, context)?;
        Members::of(&class.prototype, context)
            .accessor("signal", |this, _, _| signal(this).map(Into::into), None)
            .method("abort", 0, |this, arguments, context| {
                signal_abort(&signal(this)?, arguments.get_or_undefined(0), context).map(|()| JsValue::undefined())
            })
            .tagged("AbortController")
            .printed_with(&["signal"])?;
        Ok(class.constructor)
    })
}

/// `prototype` is that of [`controller_class`] or of a subclass.
pub fn new_controller(prototype: &JsValue, signal: JsObject) -> JsObject {
    JsObject::from_proto_and_data(prototype.as_object(), Controller(signal))
}
