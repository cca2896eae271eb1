//! How a page reports what nothing caught.

use std::cell::Cell;

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsResult, JsValue};
use loopscope_model::browser::TaskSource;
use loopscope_trace::{JobKind, Label, Level};

use super::workers;
use crate::agent::{Agent, caught};
use crate::callback::Callback;
use crate::common::api::{Members, option, text};
use crate::common::console::write_failure;
use crate::common::events::{
    ERROR_EVENT, EVENT, EventClass, Initial, Spread, dispatch, listener_count, without_cleanup,
};

static REJECTION_EVENT: EventClass = EventClass {
    name: "PromiseRejectionEvent",
    parent: Some(&EVENT),
    fields: &[("promise", Initial::Undefined), ("reason", Initial::Undefined)],
};

/// Whether an `error` event is on its way round the listeners.
#[derive(Default)]
struct Reporting(Cell<bool>);

pub fn define(global: Members) -> Members {
    global.context.insert_data(Reporting::default());
    global
        .handlers(&["error", "unhandledrejection", "rejectionhandled"])
        .lazy("PromiseRejectionEvent", |context| REJECTION_EVENT.constructor(context))
        .method("reportError", 1, |_, arguments, context| {
            report_exception(arguments.get_or_undefined(0), context).map(|()| JsValue::undefined())
        })
}

fn is_heard(kind: &str, context: &Context) -> bool {
    listener_count(&context.global_object(), kind, context) > 0
}

/// Returns false if a listener cancelled it. Chromium runs no microtask until every listener has had it.
fn fire_error(fields: &[(&str, JsValue)], context: &mut Context) -> JsResult<bool> {
    let set_reporting =
        |reporting, context: &Context| context.get_data().is_some_and(|it: &Reporting| it.0.replace(reporting));
    let event = ERROR_EVENT.create("error", Spread::CANCELABLE, fields, context)?;
    if set_reporting(true, context) {
        return Ok(true);
    }
    let unhandled = without_cleanup(context, |context| dispatch(&context.global_object(), &event, context));
    set_reporting(false, context);
    unhandled
}

/// An `error` event with no exception behind it.
pub fn report_message(message: &str, context: &mut Context) -> JsResult<()> {
    fire_error(&[("message", text(message)), ("error", JsValue::null())], context).map(drop)
}

/// The file, line and column of the first frame in an error's stack.
fn origin(stack: &str) -> Option<[JsValue; 3]> {
    let frame = stack.lines().find_map(|line| line.strip_prefix("    at "))?;
    let mut parts = frame.trim_end_matches(')').rsplit('(').next()?.rsplitn(3, ':').map(text);
    let (column, line) = (parts.next()?, parts.next()?);
    Some([parts.next()?, line, column])
}

/// <https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception>
pub fn report_exception(exception: &JsValue, context: &mut Context) -> JsResult<()> {
    let is_worker = Agent::of(context).parent.is_some();
    if is_worker || is_heard("error", context) {
        // Both can run the snippet's code, which can throw in turn.
        let read = |value: JsResult<JsValue>, context: &mut Context| match value.and_then(|it| it.to_string(context)) {
            Ok(text) => Ok(text.to_std_string_lossy()),
            Err(error) => caught(error, context).map(|_| "exception".to_owned()),
        };
        let message = text(&format!("Uncaught {}", read(Ok(exception.clone()), context)?));
        let [file, line, column] = origin(&read(option(exception, "stack", context), context)?).unwrap_or_default();
        let fields = [
            ("message", message),
            ("filename", file),
            ("lineno", line),
            ("colno", column),
            ("error", exception.clone()),
        ];
        if !fire_error(&fields, context)? {
            return Ok(());
        }
        if is_worker {
            // The exception itself stays in the worker.
            let [message, file, line, column, _] = fields;
            workers::pass_error_to_parent(vec![message, file, line, column, ("error", JsValue::null())], context);
            return Ok(());
        }
    }
    write_failure(Level::Uncaught, "Uncaught ", exception, context)
}

/// For an error that nothing cancelled in a worker or at its `Worker`. The first field is its message.
pub fn report_from_worker(fields: Vec<(&'static str, JsValue)>, context: &mut Context) -> JsResult<()> {
    match (fire_error(&fields, context)?, Agent::of(context).parent.is_some()) {
        (true, false) => return write_failure(Level::Uncaught, "", &fields[0].1, context),
        (true, true) => workers::pass_error_to_parent(fields, context),
        (false, _) => {}
    }
    Ok(())
}

fn fire_rejection(kind: &str, spread: Spread, promise: &JsPromise, context: &mut Context) -> JsResult<bool> {
    let reason = promise.state().as_rejected().cloned().unwrap_or_default();
    let event =
        REJECTION_EVENT.create(kind, spread, &[("promise", promise.clone().into()), ("reason", reason)], context)?;
    dispatch(&context.global_object(), &event, context)
}

/// <https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises>
pub fn rejection_report(agent: &Agent) -> Option<Callback> {
    let rejected = Some(agent.rejections.take_fresh()).filter(|rejected| !rejected.is_empty())?;
    Some(Callback::once(move |context| {
        let agent = Agent::of(context);
        for promise in &rejected {
            if let Some(reason) = agent.rejections.begin_report(promise)
                && fire_rejection("unhandledrejection", Spread::CANCELABLE, promise, context)?
            {
                write_failure(Level::Unhandled, "Uncaught (in promise) ", &reason, context)?;
            }
        }
        Ok(())
    }))
}

/// For a promise that gains a handler after its report.
pub fn report_handled_late(promise: JsPromise, context: &Context) {
    const KIND: &str = "rejectionhandled";
    if is_heard(KIND, context) {
        let agent = Agent::of(context);
        let steps = Callback::once(move |context| fire_rejection(KIND, Spread::PLAIN, &promise, context));
        agent.window().queue_task(
            TaskSource::DomManipulation,
            agent.card(JobKind::Listener, Label::Code(KIND.into())),
            steps,
        );
    }
}
