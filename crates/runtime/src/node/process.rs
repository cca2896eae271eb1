//! The `process` object.

use boa_engine::object::builtins::{JsArray, JsProxy};
use boa_engine::{Context, JsArgs, JsBigInt, JsObject, JsResult, JsValue};
use loopscope_trace::{ExitReason, JobKind, Label, Level, MICROSECOND};

use super::errors::{MAX_SAFE_INTEGER, callback_argument, integer_argument, invalid_argument, out_of_range};
use super::stream::standard_stream;
use super::{emitter, lifecycle, modules, warnings};
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, function, option, prototype_of, text};
use crate::common::clock;
use crate::common::values::{array, call_method, elements, string};
use crate::script::label_of;

pub const PID: u32 = 4242;
const VERSION: &str = "24.16.0";
const EXECUTABLE: &str = "/usr/local/bin/node";
const SECOND: i64 = 1_000_000_000;

pub fn object(context: &mut Context) -> JsResult<JsObject> {
    once("process", context, |context| {
        let (env, emitter) = (environment(context)?, emitter::class(context)?);
        let process = JsObject::with_null_proto();
        process.set_prototype(Some(prototype_of(&emitter, context)?));
        emitter::initialize(&process, context)?;
        let print = function("onWarning", 1, warnings::print, context);
        call_method(&process, "on", &[text("warning"), print.into()], context)?;
        let hrtime = Members::of(&function("hrtime", 1, hrtime, context), context)
            .method("bigint", 0, |_, _, context| Ok(JsBigInt::from(Agent::of(context).world.read_clock()).into()))
            .object;
        Members::of(&process, context)
            .method("emitWarning", 4, warnings::emit_warning)
            .method("nextTick", 1, next_tick)
            .method("exit", 1, exit)
            .method("cwd", 0, |_, _, _| Ok(text(modules::DIRECTORY)))
            .lazy("stdout", |context| standard_stream("process.stdout", Level::Log, context))
            .lazy("stderr", |context| standard_stream("process.stderr", Level::Error, context))
            .accessor(
                "exitCode",
                |_, _, context| Ok(lifecycle::given_exit_code(context).map(Into::into).unwrap_or_default()),
                Some(set_exit_code),
            )
            .accessor("_exiting", |_, _, context| Ok(lifecycle::is_exiting(context).into()), None)
            .value("hrtime", hrtime)
            .method("uptime", 0, |_, _, context| Ok((clock::now_ms(context) / 1e3).into()))
            .method("cpuUsage", 1, cpu_usage)
            .lazy("argv", |context| {
                let entry = text(Agent::of(context).scripts.entry().0);
                array([text(EXECUTABLE), entry], context).to_object(context)
            })
            .lazy("execArgv", |context| Ok(JsArray::from_iter([], context).into()))
            .lazy("versions", |context| {
                let versions = Members::of_new_object(context).value("node", text(VERSION));
                versions.value("uv", text("1.52.1")).value("v8", text("13.6.233.17")).guarded_as("process.versions")
            })
            .value("version", text(&format!("v{VERSION}")))
            .value("execPath", text(EXECUTABLE))
            .value("pid", PID)
            .value("title", text("node"))
            .value("arch", text("x64"))
            .value("platform", text("linux"))
            .value("env", env)
            .tagged("process")
            .guarded_as("node:process")
    })
}

/// `process.env`, which starts empty and holds only text.
fn environment(context: &mut Context) -> JsResult<JsObject> {
    let variables = JsObject::with_object_proto(context.intrinsics());
    let builder = JsProxy::builder(variables.clone()).set(|_, trap, context| {
        let value = string(&trap[2], context)?;
        if trap[1] == text("UV_THREADPOOL_SIZE") {
            Agent::of(context).node().set_pool_size(value.parse().unwrap_or_default());
        }
        trap[0].to_object(context)?.set(trap[1].to_property_key(context)?, text(&value), true, context).map(Into::into)
    });
    let proxy = JsObject::from(builder.build(context)?);
    loopscope_inspect::register_proxy(&proxy, &variables, context);
    Ok(proxy)
}

fn next_tick(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let function = callback_argument("callback", arguments.get_or_undefined(0), context)?;
    queue_call(&function, &JsValue::undefined(), &arguments[1..], context);
    Ok(JsValue::undefined())
}

pub fn queue_call(function: &JsObject, this: &JsValue, arguments: &[JsValue], context: &mut Context) {
    queue_tick(label_of(function, context), Callback::function(function.clone(), this.clone(), arguments), context);
}

pub fn queue_tick(label: Label, callback: Callback, context: &Context) {
    if !lifecycle::is_exiting(context) {
        let agent = Agent::of(context);
        agent.node().ticks.add(&agent.world, agent.card(JobKind::NextTick, label), callback);
    }
}

/// Seconds and nanoseconds, since an earlier reading if it is given one.
fn hrtime(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let mut time = Agent::of(context).world.read_clock() as i64;
    if let Some(earlier) = arguments.first().filter(|earlier| !earlier.is_undefined()) {
        let parts = elements(earlier, context)?
            .ok_or_else(|| invalid_argument("time", "an instance of Array", earlier, context))?;
        let [seconds, nanos] = parts.as_slice() else {
            return Err(out_of_range("time", "2", &parts.len().into(), context));
        };
        time -= (seconds.to_number(context)? * SECOND as f64 + nanos.to_number(context)?) as i64;
    }
    Ok(array([time.div_euclid(SECOND) as f64, time.rem_euclid(SECOND) as f64], context))
}

/// The microseconds in which this thread was not asleep in poll.
fn cpu_usage(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let idle = agent.node().idle_and_active().unwrap_or_default().0;
    let earlier = option(arguments.get_or_undefined(0), "user", context)?.as_number().unwrap_or_default();
    let user = ((agent.world.now() - idle) / MICROSECOND) as f64 - earlier;
    Ok(Members::of_new_object(context).value("user", user).value("system", 0).object.into())
}

fn set_exit_code(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let mut code = arguments.get_or_undefined(0).clone();
    if let Some(number) = code.as_string().filter(|text| !text.is_empty()).map(|text| text.to_number()) {
        code = if number.is_nan() { code } else { number.into() };
    }
    let safe = -MAX_SAFE_INTEGER..=MAX_SAFE_INTEGER;
    let code = (!code.is_null_or_undefined()).then(|| integer_argument("code", &code, safe, context)).transpose()?;
    lifecycle::set_exit_code(code.map(|code| code as i32), context);
    Ok(JsValue::undefined())
}

fn exit(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if !arguments.get_or_undefined(0).is_undefined() {
        set_exit_code(this, arguments, context)?;
    }
    Err(lifecycle::exit_now(ExitReason::ExitCalled, context)?)
}
