//! Turns what the model measured into performance entries.

use std::cell::RefCell;

use boa_engine::{Context, JsObject, JsResult, JsSymbol, JsValue};
use loopscope_model::browser::Observation;
use loopscope_trace::{EventTiming, Host, JobKind, LONG_SCRIPT, Label, LongFrame, MILLISECOND, Nanos, ScriptRun};
use rustc_hash::FxHashMap;

use super::dom::Node;
use crate::agent::{Agent, state};
use crate::common::api::text;
use crate::common::clock::timestamp;
use crate::common::performance::{EntryClass, queue_entry};
use crate::common::values::{array, string};
use crate::common::web::url::page_url;

/// An event's duration is told to this precision.
const EVENT_GRAIN: Nanos = 8 * MILLISECOND;
/// Chromium's ids start anywhere, and step by this.
const INTERACTION_ID_STEP: usize = 7;

static LONG_TASK: EntryClass = EntryClass { name: "PerformanceLongTaskTiming", fields: &["attribution"] };
static ATTRIBUTION: EntryClass = EntryClass {
    name: "TaskAttributionTiming",
    fields: &["containerType", "containerSrc", "containerId", "containerName"],
};
static LONG_FRAME: EntryClass = EntryClass {
    name: "PerformanceLongAnimationFrameTiming",
    fields: &["renderStart", "styleAndLayoutStart", "firstUIEventTimestamp", "blockingDuration", "scripts"],
};
static SCRIPT: EntryClass = EntryClass {
    name: "PerformanceScriptTiming",
    fields: &["invoker", "invokerType", "executionStart", "sourceURL", "sourceFunctionName"],
};
static EVENT: EntryClass = EntryClass {
    name: "PerformanceEventTiming",
    fields: &["interactionId", "processingStart", "processingEnd", "cancelable", "target"],
};

/// What entries tell of that the model does not know, by the time at which each began.
#[derive(Default)]
struct Subjects {
    clicked: RefCell<FxHashMap<Nanos, JsObject>>,
    /// The target and the type of each listener that took long.
    listeners: RefCell<FxHashMap<Nanos, (JsObject, String)>>,
}

pub fn note_click_target(at: Nanos, target: JsObject, context: &mut Context) {
    state::<Subjects>(context).clicked.borrow_mut().insert(at, target);
}

pub fn note_listener(began: Nanos, target: &JsObject, kind: &str, context: &mut Context) {
    if Agent::of(context).world.now() - began > LONG_SCRIPT {
        state::<Subjects>(context).listeners.borrow_mut().insert(began, (target.clone(), kind.to_owned()));
    }
}

/// Such as `BUTTON#go.onclick`.
fn listener_invoker(began: Nanos, context: &mut Context) -> JsResult<String> {
    let Some((target, kind)) = state::<Subjects>(context).listeners.borrow_mut().remove(&began) else {
        return Ok(String::new());
    };
    let name = match Node::of(&target.clone().into(), context) {
        Some(node) if node.tag().is_empty() => "#document".to_owned(),
        Some(node) => node.tag().to_uppercase() + &node.attribute("id").map(|id| format!("#{id}")).unwrap_or_default(),
        None if target == context.global_object() => "DOMWindow".to_owned(),
        None => string(&target.get(JsSymbol::to_string_tag(), context)?, context)?,
    };
    Ok(format!("{name}.on{kind}"))
}

fn ms(time: Nanos) -> f64 {
    timestamp(time, Host::Browser)
}

pub fn queue_entries(observation: Observation, context: &mut Context) -> JsResult<()> {
    match observation {
        Observation::LongTask { since, until } => queue_entry(long_task(since, until, context)?, 0, context),
        Observation::LongFrame(frame) => queue_entry(long_frame(&frame, context)?, 0, context),
        Observation::Interaction(number, interaction) => interaction.events.iter().try_for_each(|timing| {
            queue_entry(event("event", number, timing, context)?, timing.presented, context)?;
            if number > 0 || &*timing.name != "pointerdown" {
                return Ok(());
            }
            queue_entry(event("first-input", 0, timing, context)?, timing.presented, context)
        }),
    }
}

fn long_task(since: Nanos, until: Nanos, context: &mut Context) -> JsResult<JsObject> {
    let culprit =
        ATTRIBUTION.create("unknown", "taskattribution", 0.0, 0.0, ["window", "", "", ""].map(text), context)?;
    let attribution = array([culprit], context);
    LONG_TASK.create("self", "longtask", ms(since), ms(until - since).floor(), [attribution], context)
}

fn long_frame(frame: &LongFrame, context: &mut Context) -> JsResult<JsObject> {
    let scripts =
        frame.scripts.iter().map(|run| script(run, context).map(JsValue::from)).collect::<JsResult<Vec<_>>>()?;
    let (rendering, layout) = frame.rendering.unwrap_or_default();
    let times = [rendering, layout, frame.first_input.unwrap_or(0), frame.blocking].map(|time| ms(time).into());
    let (fields, kind) = (times.into_iter().chain([array(scripts, context)]), "long-animation-frame");
    LONG_FRAME.create(kind, kind, ms(frame.since), ms(frame.until - frame.since), fields, context)
}

fn script(run: &ScriptRun, context: &mut Context) -> JsResult<JsObject> {
    let (page, listener) = (page_url(), listener_invoker(run.since, context)?);
    let (invoker, kind) = match run.kind {
        JobKind::Script => (page.as_str(), "classic-script"),
        JobKind::Module => (page.as_str(), "module-script"),
        JobKind::Timeout(_) => ("TimerHandler:setTimeout", "user-callback"),
        JobKind::Interval(_) => ("TimerHandler:setInterval", "user-callback"),
        JobKind::AnimationFrame => ("FrameRequestCallback", "user-callback"),
        JobKind::IdleCallback => ("IdleRequestCallback", "user-callback"),
        JobKind::Posted(_) => ("SchedulerPostTaskCallback", "user-callback"),
        JobKind::Continuation(_) => ("Scheduler.yield.then", "resolve-promise"),
        JobKind::Network => ("", "resolve-promise"),
        JobKind::Listener if !listener.is_empty() => (listener.as_str(), "event-listener"),
        _ => ("", "user-callback"),
    };
    let function = match &run.function {
        Some(Label::Function(name)) if kind != "resolve-promise" => name,
        _ => "",
    };
    // An invoker that the model cannot name is left out, so that reading it stops the run.
    let invoker = if invoker.is_empty() { JsValue::undefined() } else { text(invoker) };
    let fields = [invoker, text(kind), ms(run.since).into(), text(page.as_str()), text(function)];
    SCRIPT.create("script", "script", ms(run.since), ms(run.until - run.since), fields, context)
}

fn event(kind: &str, interaction: usize, timing: &EventTiming, context: &mut Context) -> JsResult<JsObject> {
    let id = if timing.name.starts_with("mouse") { 0 } else { (interaction + 1) * INTERACTION_ID_STEP };
    let duration = (timing.duration() + EVENT_GRAIN / 2) / EVENT_GRAIN * EVENT_GRAIN;
    let target =
        state::<Subjects>(context).clicked.borrow().get(&timing.start).map_or(JsValue::null(), |it| it.clone().into());
    let fields = [id.into(), ms(timing.processing_start).into(), ms(timing.processing_end).into(), true.into(), target];
    EVENT.create(&timing.name, kind, ms(timing.start), ms(duration), fields, context)
}
