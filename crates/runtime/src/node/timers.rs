//! `setTimeout`, `setInterval`, `setImmediate`, and the objects that they return.

use std::cell::{Cell, RefCell};

use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeObject, js_string};
use boa_gc::{Finalize, Trace};
use loopscope_inspect::{InspectOptions, inspect};
use loopscope_model::costs;
use loopscope_model::node::TimerId;
use loopscope_trace::{JobId, JobKind, MILLISECOND};
use rustc_hash::FxHashMap;

use super::errors::callback_argument;
use super::{timer_promises, util, warnings};
use crate::agent::{Agent, once, unwind};
use crate::callback::Callback;
use crate::common::api::{Members, Native, class, custom_inspect, function, illegal_constructor, text, type_error};
use crate::common::values::{array, elements, instance_of, own_symbol, string};
use crate::script::label_of;

const FUNCTIONS: [(&str, usize, Native); 6] = [
    ("setTimeout", 2, |_, arguments, context| set_timer(false, arguments, context)),
    ("clearTimeout", 1, |_, arguments, context| clear_timer(arguments.get_or_undefined(0), context)),
    ("setInterval", 2, |_, arguments, context| set_timer(true, arguments, context)),
    ("clearInterval", 1, |_, arguments, context| clear_timer(arguments.get_or_undefined(0), context)),
    ("setImmediate", 1, set_immediate),
    ("clearImmediate", 1, |_, arguments, context| clear_immediate(arguments.get_or_undefined(0), context)),
];

#[derive(Trace, Finalize, JsData)]
struct Timeout(u32);

#[derive(Trace, Finalize, JsData)]
struct Immediate(u32);

#[derive(Default)]
struct Timers {
    /// The script itself is 1.
    made: Cell<u32>,
    /// The timers that the script has turned into numbers.
    by_number: RefCell<FxHashMap<String, JsObject>>,
    warned_of_negative: Cell<bool>,
    warned_of_nan: Cell<bool>,
}

fn timers(context: &Context) -> &Timers {
    context.get_data().expect("the Node host is installed")
}

pub fn install(context: &mut Context) -> JsResult<()> {
    context.insert_data(Timers::default());
    let (functions, global) = (functions(context)?, context.global_object());
    for (name, ..) in FUNCTIONS {
        let function = functions.get(JsString::from(name), context)?;
        Members::of(&global, context).value(name, function);
    }
    Ok(())
}

fn functions(context: &mut Context) -> JsResult<JsObject> {
    once("timer functions", context, |context| {
        let define = |all, (name, length, native)| Members::method(all, name, length, native);
        Ok(FUNCTIONS.into_iter().fold(Members::of_new_object(context), define).object)
    })
}

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    Members::of(&functions(context)?, context).lazy("promises", timer_promises::module).guarded_as("node:timers")
}

pub fn add_promise_forms(context: &mut Context) -> JsResult<()> {
    for name in [js_string!("setTimeout"), js_string!("setImmediate")] {
        let form = timer_promises::module(context)?.get(name.clone(), context)?.to_object(context)?;
        util::set_promise_form(&functions(context)?.get(name, context)?.to_object(context)?, form, context)?;
    }
    Ok(())
}

/// A delay as a number, with Node's warning if it is about to become 1.
pub fn delay_argument(delay: &JsValue, context: &mut Context) -> JsResult<f64> {
    let number = if delay.is_undefined() { 0.0 } else { delay.to_number(context)? };
    let (name, fault) = match number {
        _ if number > i32::MAX.into() => ("TimeoutOverflowWarning", "does not fit into a 32-bit signed integer"),
        ..0.0 if !timers(context).warned_of_negative.replace(true) => {
            ("TimeoutNegativeWarning", "is a negative number")
        }
        _ if number.is_nan() && !timers(context).warned_of_nan.replace(true) => {
            ("TimeoutNaNWarning", "is not a number")
        }
        _ => return Ok(number),
    };
    let message = format!("{} {fault}.\nTimeout duration was set to 1.", string(&number.into(), context)?);
    warnings::emit(warnings::create(name, &message, context), context);
    Ok(number)
}

fn list_or_nothing(arguments: Option<&[JsValue]>, context: &mut Context) -> JsValue {
    arguments.filter(|all| !all.is_empty()).map(|all| array(all.to_vec(), context)).unwrap_or_default()
}

fn set_own(handle: &JsObject, name: &str, value: impl Into<JsValue>, context: &mut Context) -> JsResult<()> {
    let key = own_symbol(name, context)?;
    Members::of(handle, context).keyed(key, value, true);
    Ok(())
}

/// Handles have many fields, so they share one shape, and the budget bounds how many a run can hold.
fn new_handle(prototype: JsObject, id: impl NativeObject, context: &Context) -> JsResult<JsObject> {
    Agent::of(context).world.spend(costs::NODE_TIMER).map_err(unwind)?;
    Ok(JsObject::new(context.root_shape(), prototype, id).upcast())
}

fn give_async_id(handle: &JsObject, context: &mut Context) -> JsResult<()> {
    timers(context).made.update(|made| made + 1);
    set_own(handle, "asyncId", timers(context).made.get() + 1, context)?;
    set_own(handle, "triggerId", 1, context)?;
    set_own(handle, "kAsyncContextFrame", JsValue::undefined(), context)
}

fn set_timer(repeats: bool, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, function) =
        (Agent::of(context), callback_argument("callback", arguments.get_or_undefined(0), context)?);
    let (label, delay) = (label_of(&function, context), delay_argument(arguments.get_or_undefined(1), context)?);
    let duration = JsValue::from(if (1.0..=i32::MAX.into()).contains(&delay) { delay } else { 1.0 });
    let timeout = new_handle(once("Timeout", context, timeout_prototype)?, Timeout(0), context)?;
    let passed = list_or_nothing(arguments.get(2..), context);
    Members::of(&timeout, context)
        .value("_idleTimeout", duration.clone())
        .value("_idlePrev", JsValue::null())
        .value("_idleNext", JsValue::null())
        .value("_idleStart", (agent.world.now() / MILLISECOND) as f64)
        .value("_onTimeout", function)
        .value("_timerArgs", passed)
        .value("_repeat", if repeats { duration } else { JsValue::null() })
        .value("_destroyed", false);
    set_own(&timeout, "refed", true, context)?;
    set_own(&timeout, "kHasPrimitive", false, context)?;
    give_async_id(&timeout, context)?;

    let fired = JsValue::from(timeout.clone());
    let TimerId(id) =
        agent.node().set_timer(label, delay, repeats, Callback::new(move |_, context| fire(&fired, repeats, context)));
    if let Some(mut held) = timeout.downcast_mut::<Timeout>() {
        held.0 = id;
    }
    Ok(timeout.into())
}

/// Goes by the object's fields, as Node does, since old code changes them.
fn fire(this: &JsValue, repeats: bool, context: &mut Context) -> JsResult<JsValue> {
    let (agent, timeout, id) = (Agent::of(context), this.to_object(context)?, timer_id(this)?);
    let Some(function) = timeout.get(js_string!("_onTimeout"), context)?.as_callable() else {
        return clear_timer(this, context);
    };
    let arguments = elements(&timeout.get(js_string!("_timerArgs"), context)?, context)?.unwrap_or_default();
    let result = function.call(this, &arguments, context);
    let again = timeout.get(js_string!("_repeat"), context)?.to_boolean();
    if timeout.get(js_string!("_idleTimeout"), context)? == (-1).into() || (repeats && !again) {
        clear_timer(this, context)?;
    } else if again && !repeats {
        agent.node().refresh_timer(id);
    } else if !again && agent.node().timer_neighbours(id).is_none() {
        Members::of(&timeout, context).value("_destroyed", true);
    }
    result
}

fn timer_id(this: &JsValue) -> JsResult<TimerId> {
    let id = this.as_object().and_then(|object| Some(object.downcast_ref::<Timeout>()?.0));
    id.map(TimerId).ok_or_else(|| type_error("Illegal invocation"))
}

/// Takes a `Timeout`, or the number or string that one was turned into.
fn clear_timer(timer: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let mut timer = timer.clone();
    if timer.is_number() || timer.is_string() {
        let number = string(&timer, context)?;
        timer = timers(context).by_number.borrow_mut().remove(&number).map(Into::into).unwrap_or_default();
    }
    if let (Ok(id), Some(timeout)) = (timer_id(&timer), timer.as_object()) {
        Agent::of(context).node().clear_timer(id);
        Members::of(&timeout, context)
            .value("_idleTimeout", -1)
            .value("_onTimeout", JsValue::null())
            .value("_destroyed", true);
    }
    Ok(JsValue::undefined())
}

fn set_immediate(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, function) =
        (Agent::of(context), callback_argument("callback", arguments.get_or_undefined(0), context)?);
    let prototype = once("Immediate", context, |context| {
        handle_prototype("Immediate", |this, _, context| clear_immediate(this, context), context)?
            .guarded_as("Immediate")
    })?;
    let (immediate, passed) =
        (new_handle(prototype, Immediate(0), context)?, list_or_nothing(arguments.get(1..), context));
    Members::of(&immediate, context)
        .value("_idleNext", JsValue::null())
        .value("_idlePrev", JsValue::null())
        .value("_onImmediate", function.clone())
        .value("_argv", passed)
        .value("_destroyed", false);
    set_own(&immediate, "refed", true, context)?;
    give_async_id(&immediate, context)?;

    let card = agent.card(JobKind::Immediate, label_of(&function, context));
    let (running, call) = (immediate.clone(), Callback::function(function, immediate.clone().into(), &arguments[1..]));
    let run =
        Callback::once(move |context| destroy_immediate(&running, context).and_then(|()| call.call(&[], context)));
    let JobId(job) = agent.node().set_immediate(card, run);
    if let Some(mut held) = immediate.downcast_mut::<Immediate>() {
        held.0 = job;
    }
    Ok(immediate.into())
}

fn immediate_job(value: &JsValue) -> Option<JobId> {
    Some(JobId(value.as_object()?.downcast_ref::<Immediate>()?.0))
}

fn destroy_immediate(immediate: &JsObject, context: &mut Context) -> JsResult<()> {
    set_own(&Members::of(immediate, context).value("_destroyed", true).object, "refed", JsValue::null(), context)
}

fn clear_immediate(immediate: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    if let (Some(job), Some(object)) = (immediate_job(immediate), immediate.as_object()) {
        Agent::of(context).node().clear_immediate(job);
        destroy_immediate(&Members::of(&object, context).value("_onImmediate", JsValue::null()).object, context)?;
    }
    Ok(JsValue::undefined())
}

fn refed(this: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    this.to_object(context)?.get(own_symbol("refed", context)?, context)
}

fn set_ref(this: &JsValue, is_refed: bool, context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    match (immediate_job(this), timer_id(this)) {
        (Some(_), _) if refed(this, context)?.is_null() => return Ok(this.clone()),
        (Some(job), _) => agent.node().set_immediate_ref(job, is_refed),
        (_, Ok(id)) => agent.node().set_timer_ref(id, is_refed),
        _ => {}
    }
    set_own(&this.to_object(context)?, "refed", is_refed, context).map(|()| this.clone())
}

fn handle_prototype<'c>(name: &str, clear: Native, context: &'c mut Context) -> JsResult<Members<'c>> {
    let (prototype, dispose) = (
        class(name, 0, illegal_constructor, None, context)?.prototype,
        function("[Symbol.dispose]", 0, clear, context),
    );
    Ok(Members::of(&prototype, context)
        .method("ref", 0, |this, _, context| set_ref(this, true, context))
        .method("unref", 0, |this, _, context| set_ref(this, false, context))
        .method("hasRef", 0, |this, _, context| Ok(refed(this, context)?.to_boolean().into()))
        .keyed(JsSymbol::dispose(), dispose, false))
}

fn timeout_prototype(context: &mut Context) -> JsResult<JsObject> {
    let to_number = function("[Symbol.toPrimitive]", 0, to_number, context);
    let (key, show) = (custom_inspect(context)?, function("inspect", 2, show, context));
    handle_prototype("Timeout", |this, _, context| clear_timer(this, context), context)?
        .method("refresh", 0, |this, _, context| {
            let (agent, id) = (Agent::of(context), timer_id(this)?);
            agent.node().refresh_timer(id);
            let is_cleared = agent.node().timer_neighbours(id).is_none();
            Ok(Members::of(&this.to_object(context)?, context).value("_destroyed", is_cleared).object.into())
        })
        .method("close", 0, |this, _, context| clear_timer(this, context).map(|_| this.clone()))
        .keyed(JsSymbol::to_primitive(), to_number, false)
        .keyed(key, show, false)
        .guarded_as("Timeout")
}

fn to_number(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let timeout = this.to_object(context)?;
    let number = timeout.get(own_symbol("asyncId", context)?, context)?;
    let key = string(&number, context)?;
    timers(context).by_number.borrow_mut().insert(key, timeout.clone());
    set_own(&timeout, "kHasPrimitive", true, context).map(|()| number)
}

/// Node prints one level, where a timer's neighbours in its list show only as their class.
fn show(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (timeout, neighbours) = (this.to_object(context)?, Agent::of(context).node().timer_neighbours(timer_id(this)?));
    for (key, is_timer) in ["_idleNext", "_idlePrev"].into_iter().zip(neighbours.into_iter().flatten()) {
        let prototype =
            class(if is_timer { "Timeout" } else { "TimersList" }, 0, illegal_constructor, None, context)?.prototype;
        let neighbour = Members::of(&instance_of(Some(prototype)), context).value(key, JsValue::null()).object;
        Members::of(&timeout, context).value(key, neighbour);
    }
    let options = InspectOptions::from_js(arguments.get_or_undefined(1), context)?;
    let shown = inspect(this, &InspectOptions { depth: Some(0.0), custom_inspect: false, ..options }, context);
    Members::of(&timeout, context).value("_idlePrev", JsValue::null()).value("_idleNext", JsValue::null());
    Ok(text(&shown?))
}
