//! `setTimeout`, `setInterval`, `setImmediate`, and the objects that they return.

use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsString, JsSymbol, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_model::node::TimerId;
use loopscope_trace::{JobId, JobKind};

use super::errors::callback_argument;
use super::timer_promises;
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Class, Members, class, function, illegal_constructor, type_error};
use crate::script::label_of;

const FUNCTIONS: [&str; 6] =
    ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "setImmediate", "clearImmediate"];

#[derive(Clone, Trace, Finalize, JsData)]
#[boa_gc(empty_trace)]
#[derive(Copy)]
enum Handle {
    Timeout { id: u32, refed: bool },
    Immediate { job: u32 },
}

pub fn define(global: Members) -> Members {
    global
        .method("setTimeout", 2, |_, arguments, context| set_timer(false, arguments, context))
        .method("setInterval", 2, |_, arguments, context| set_timer(true, arguments, context))
        .method("setImmediate", 1, set_immediate)
        .method("clearTimeout", 1, |_, arguments, context| clear_timer(arguments.get_or_undefined(0), context))
        .method("clearInterval", 1, |_, arguments, context| clear_timer(arguments.get_or_undefined(0), context))
        .method("clearImmediate", 1, clear_immediate)
}

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    let module = JsObject::with_object_proto(context.intrinsics());
    for name in FUNCTIONS {
        let function = context.global_object().get(JsString::from(name), context)?;
        Members::of(&module, context).value(name, function);
    }
    Members::of(&module, context).lazy("promises", timer_promises::module).guarded_as("node:timers")
}

fn handle(value: &JsValue) -> Option<Handle> {
    value.as_object()?.downcast_ref().map(|handle| *handle)
}

fn this_handle(this: &JsValue) -> JsResult<Handle> {
    handle(this).ok_or_else(|| type_error("Illegal invocation"))
}

fn set_timer(repeats: bool, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let function = callback_argument("callback", arguments.get_or_undefined(0), context)?;
    let (label, delay) = (label_of(&function, context), arguments.get_or_undefined(1).to_number(context)?);
    let timeout = JsObject::from_proto_and_data(timeout_prototype(context)?, Handle::Timeout { id: 0, refed: true });
    let callback = Callback::function(function, timeout.clone().into(), arguments.get(2..).unwrap_or_default());
    let TimerId(id) = Agent::of(context).node().set_timer(label, delay, repeats, callback);
    Ok(with_handle(&timeout, Handle::Timeout { id, refed: true }))
}

fn set_immediate(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, function) =
        (Agent::of(context), callback_argument("callback", arguments.get_or_undefined(0), context)?);
    let card = agent.card(JobKind::Immediate, label_of(&function, context));
    let prototype =
        once("Immediate", context, |context| handle_prototype("Immediate", context)?.guarded_as("Immediate"))?;
    let immediate = JsObject::from_proto_and_data(prototype, Handle::Immediate { job: 0 });
    let JobId(job) =
        agent.node().set_immediate(card, Callback::function(function, immediate.clone().into(), &arguments[1..]));
    Ok(with_handle(&immediate, Handle::Immediate { job }))
}

/// The callback needs its object before the loop has given it an id.
fn with_handle(object: &JsObject, handle: Handle) -> JsValue {
    if let Some(mut held) = object.downcast_mut() {
        *held = handle;
    }
    object.clone().into()
}

/// Takes a `Timeout`, or the number or string that one converts to.
fn clear_timer(timer: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let id = match handle(timer) {
        Some(Handle::Timeout { id, .. }) => id,
        _ if timer.is_number() || timer.is_string() => timer.to_u32(context)?,
        _ => return Ok(JsValue::undefined()),
    };
    Agent::of(context).node().clear_timer(TimerId(id));
    Ok(JsValue::undefined())
}

fn clear_immediate(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if let Some(Handle::Immediate { job }) = handle(arguments.get_or_undefined(0)) {
        Agent::of(context).node().clear_immediate(JobId(job));
    }
    Ok(JsValue::undefined())
}

fn set_ref(this: &JsValue, refed: bool, context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    match this_handle(this)? {
        Handle::Timeout { id, .. } => {
            agent.node().set_timer_ref(TimerId(id), refed);
            with_handle(&this.to_object(context)?, Handle::Timeout { id, refed });
        }
        Handle::Immediate { job } => agent.node().set_immediate_ref(JobId(job), refed),
    }
    Ok(this.clone())
}

fn handle_prototype<'c>(name: &str, context: &'c mut Context) -> JsResult<Members<'c>> {
    let Class { prototype, .. } = class(name, 0, illegal_constructor, None, context)?;
    Ok(Members::of(&prototype, context)
        .method("ref", 0, |this, _, context| set_ref(this, true, context))
        .method("unref", 0, |this, _, context| set_ref(this, false, context))
        .method("hasRef", 0, |this, _, context| match this_handle(this)? {
            Handle::Timeout { refed, .. } => Ok(refed.into()),
            Handle::Immediate { job } => Ok(Agent::of(context).node().immediate_has_ref(JobId(job)).into()),
        }))
}

fn timeout_prototype(context: &mut Context) -> JsResult<JsObject> {
    fn id(this: &JsValue) -> JsResult<u32> {
        let Handle::Timeout { id, .. } = this_handle(this)? else { return Err(type_error("Illegal invocation")) };
        Ok(id)
    }
    once("Timeout", context, |context| {
        let to_primitive = function("[Symbol.toPrimitive]", 0, |this, _, _| id(this).map(Into::into), context);
        handle_prototype("Timeout", context)?
            .method("refresh", 0, |this, _, context| {
                Agent::of(context).node().refresh_timer(TimerId(id(this)?));
                Ok(this.clone())
            })
            .method("close", 0, |this, _, context| clear_timer(this, context).map(|_| this.clone()))
            .keyed(JsSymbol::to_primitive(), to_primitive, false)
            .guarded_as("Timeout")
    })
}
