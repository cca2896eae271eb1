//! <https://wicg.github.io/scheduling-apis/>

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use boa_engine::builtins::promise::ResolvingFunctions;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsData, JsError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_model::browser::Priority;
use loopscope_trace::{Card, JobId, JobKind, Label, Nanos, TaskPriority};
use rustc_hash::FxHashMap;

use crate::agent::{Agent, once, state};
use crate::callback::Callback;
use crate::common::api::{Members, class, illegal_constructor, option, prototype_of, text, type_error};
use crate::common::clock::nanos;
use crate::common::events::{
    EVENT, EventClass, Initial, abort_reason, controller_class, new_controller, new_signal, signal_class, signal_option,
};
use crate::common::unmodelled::not_modelled;
use crate::common::values::string_at;
use crate::common::web::idl::{Doing, Interface, number_option, string_option};
use crate::common::web::reject_on_abort;
use crate::promises::settle;
use crate::script::label_of;

static PRIORITY_CHANGE_EVENT: EventClass = EventClass {
    name: "TaskPriorityChangeEvent",
    parent: Some(&EVENT),
    fields: &[("previousPriority", Initial::EmptyText)],
};

pub fn define(window: Members) -> Members {
    window
        .lazy("scheduler", |context| Scheduler.wrap(context))
        .lazy("Scheduler", Scheduler::class)
        .lazy("TaskController", task_controller_class)
        .lazy("TaskSignal", task_signal_class)
        .lazy("TaskPriorityChangeEvent", |context| PRIORITY_CHANGE_EVENT.constructor(context))
}

/// What a task was posted with, which a `yield()` that descends from it takes over.
#[derive(Clone, Default)]
struct Origin {
    /// `None` follows the signal.
    priority: Option<TaskPriority>,
    signal: Option<JsObject>,
}

struct TaskSignal {
    priority: TaskPriority,
    /// The tasks that follow its priority. Some may have run.
    followers: BTreeMap<JobId, Card>,
}

#[derive(Default)]
struct Scheduling {
    signals: RefCell<FxHashMap<JsObject, TaskSignal>>,
    /// Promise reactions hold an index into this.
    origins: RefCell<Vec<Origin>>,
}

fn scheduling(context: &mut Context) -> Rc<Scheduling> {
    state(context)
}

fn priority_of(signal: &JsObject, context: &mut Context) -> Option<TaskPriority> {
    Some(scheduling(context).signals.borrow().get(signal)?.priority)
}

/// Runs `steps` so that a `yield()` in them, or after any `await` of theirs, has this priority.
pub fn with_priority<T>(priority: TaskPriority, context: &mut Context, steps: impl FnOnce(&mut Context) -> T) -> T {
    with_origin(Origin { priority: Some(priority), signal: None }, context, steps)
}

fn with_origin<T>(origin: Origin, context: &mut Context, steps: impl FnOnce(&mut Context) -> T) -> T {
    let (agent, scheduling) = (Agent::of(context), scheduling(context));
    let index = scheduling.origins.borrow().len();
    scheduling.origins.borrow_mut().push(origin);
    agent.reactions.descending_from(Some(index), || steps(context))
}

#[derive(Trace, Finalize, JsData)]
struct Scheduler;

impl Interface for Scheduler {
    const NAME: &'static str = "Scheduler";

    fn members(prototype: Members) -> Members {
        prototype
            .method("postTask", 1, |_, arguments, context| {
                promised(context, |to, context| post_task(arguments, to, context))
            })
            .method("yield", 0, |_, _, context| promised(context, yield_to_loop))
    }
}

fn promised(
    context: &mut Context,
    steps: impl FnOnce(ResolvingFunctions, &mut Context) -> JsResult<()>,
) -> JsResult<JsValue> {
    let (promise, resolvers) = JsPromise::new_pending(context);
    if let Err(error) = steps(resolvers.clone(), context) {
        settle(&resolvers, Err(error), context)?;
    }
    Ok(promise.into())
}

fn parse_priority(name: &str, refuse: impl FnOnce(&str) -> String) -> JsResult<TaskPriority> {
    TaskPriority::ALL.into_iter().find(|priority| priority.name() == name).ok_or_else(|| {
        type_error(refuse(&format!("The provided value '{name}' is not a valid enum value of type TaskPriority.")))
    })
}

fn priority_option(
    options: &JsValue,
    dictionary: &str,
    doing: Doing,
    context: &mut Context,
) -> JsResult<Option<TaskPriority>> {
    let refuse =
        |problem: &str| doing.failed(&format!("Failed to read the 'priority' property from '{dictionary}': {problem}"));
    string_option(options, "priority", context)?.map(|name| parse_priority(&name, refuse)).transpose()
}

fn post_task(arguments: &[JsValue], resolvers: ResolvingFunctions, context: &mut Context) -> JsResult<()> {
    let (doing, options) = (Doing::Execute("postTask", Scheduler::NAME), arguments.get_or_undefined(1));
    let function = arguments.get_or_undefined(0).as_callable();
    let function = function.ok_or_else(|| type_error(doing.failed("parameter 1 is not of type 'Function'.")))?;
    let delay = nanos(number_option(options, "delay", context)?.unwrap_or(0.0).trunc());
    let priority = priority_option(options, "SchedulerPostTaskOptions", doing, context)?;
    let origin = Origin { priority, signal: signal_option(options, context)? };
    let (label, own_origin, on_run) = (label_of(&function, context), origin.clone(), resolvers.clone());
    let run = Callback::once(move |context| {
        let outcome = with_origin(own_origin, context, |context| function.call(&JsValue::undefined(), &[], context));
        settle(&on_run, outcome, context)
    });
    schedule(Some((label, delay)), &origin, run, resolvers, context)
}

fn yield_to_loop(resolvers: ResolvingFunctions, context: &mut Context) -> JsResult<()> {
    let inherited = Agent::of(context).reactions.task_origin.get();
    let origin =
        inherited.and_then(|index| scheduling(context).origins.borrow().get(index).cloned()).unwrap_or_default();
    let on_run = resolvers.clone();
    let run = Callback::once(move |context| settle(&on_run, Ok(JsValue::undefined()), context));
    schedule(None, &origin, run, resolvers, context)
}

/// `posted` is a task's label and delay, and `None` for a continuation.
fn schedule(
    posted: Option<(Label, Nanos)>,
    origin: &Origin,
    run: Callback,
    resolvers: ResolvingFunctions,
    context: &mut Context,
) -> JsResult<()> {
    if let Some(reason) = origin.signal.as_ref().and_then(abort_reason) {
        return Err(JsError::from_opaque(reason));
    }
    let followed = origin.signal.as_ref().filter(|_| origin.priority.is_none());
    let priority = origin.priority.or_else(|| priority_of(followed?, context)).unwrap_or(TaskPriority::UserVisible);
    let (agent, (kind, rank)) = (Agent::of(context), ranked(priority, posted.is_none()));
    let (label, delay) = posted.unwrap_or_default();
    let card = agent.card(kind, label);
    let task = agent.window().post_task(card.clone(), rank, delay, run);
    if let Some(followed) = followed
        && let Some(signal) = scheduling(context).signals.borrow_mut().get_mut(followed)
    {
        signal.followers.insert(task, card);
    }
    origin.signal.as_ref().map_or(Ok(()), |signal| reject_on_abort(signal, resolvers, Some(task), context))
}

fn ranked(priority: TaskPriority, is_continuation: bool) -> (JobKind, Priority) {
    let kind = if is_continuation { JobKind::Continuation(priority) } else { JobKind::Posted(priority) };
    (kind, Priority::of_posted(priority, is_continuation))
}

fn task_signal_class(context: &mut Context) -> JsResult<JsObject> {
    once("TaskSignal", context, |context| {
        let class = class("TaskSignal", 0, illegal_constructor, Some(&signal_class(context)?), context)?;
        let priority = |this: &JsValue, _: &[JsValue], context: &mut Context| {
            let priority = priority_of(&this.to_object(context)?, context);
            priority.map(|priority| text(priority.name())).ok_or_else(|| type_error("Illegal invocation"))
        };
        Members::of(&class.prototype, context)
            .accessor("priority", priority, None)
            .handlers(&["prioritychange"])
            .tagged("TaskSignal");
        Ok(Members::of(&class.constructor, context)
            .method("any", 1, |_, _, context| Err(not_modelled("TaskSignal.any", context)))
            .object)
    })
}

fn task_controller_class(context: &mut Context) -> JsResult<JsObject> {
    once("TaskController", context, |context| {
        let class = class("TaskController", 0, construct_controller, Some(&controller_class(context)?), context)?;
        Members::of(&class.prototype, context).method("setPriority", 1, set_priority).tagged("TaskController");
        Ok(class.constructor)
    })
}

fn construct_controller(prototype: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let given = priority_option(
        arguments.get_or_undefined(0),
        "TaskControllerInit",
        Doing::Construct("TaskController"),
        context,
    )?;
    let signal = new_signal(prototype_of(&task_signal_class(context)?, context)?);
    let state = TaskSignal { priority: given.unwrap_or(TaskPriority::UserVisible), followers: BTreeMap::new() };
    scheduling(context).signals.borrow_mut().insert(signal.clone(), state);
    Ok(new_controller(prototype, signal).into())
}

fn set_priority(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let refuse = |problem: &str| Doing::Execute("setPriority", "TaskController").failed(problem);
    let priority = parse_priority(&string_at(arguments, 0, context)?, refuse)?;
    let (agent, signal) = (Agent::of(context), option(this, "signal", context)?.to_object(context)?);
    let previous = {
        let scheduling = scheduling(context);
        let mut signals = scheduling.signals.borrow_mut();
        let Some(state) = signals.get_mut(&signal).filter(|state| state.priority != priority) else {
            return Ok(JsValue::undefined());
        };
        for (task, card) in &state.followers {
            let (kind, rank) = ranked(priority, matches!(card.kind, JobKind::Continuation(_)));
            agent.window().rerank_task(*task, rank, Card { kind, ..card.clone() });
        }
        std::mem::replace(&mut state.priority, priority)
    };
    let fields = [("previousPriority", text(previous.name()))];
    PRIORITY_CHANGE_EVENT.fire(&signal, "prioritychange", &fields, context).map(Into::into)
}
