//! The APIs that both hosts have, and the tools that every API is built with.

pub mod api;
pub mod clock;
pub mod console;
pub mod events;
mod heavy_built_ins;
mod matching;
pub mod performance;
pub mod ports;
pub mod structured;
pub mod unmodelled;
pub mod values;
pub mod web;
pub mod workers;

use std::cell::RefCell;

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use loopscope_trace::{Host, JobKind};

use crate::agent::Agent;
use crate::callback::Callback;
use crate::node;
use crate::script::{label_of, note_math};
use api::{Members, replace_method};

const RANDOM_SEED: u64 = 2026;

pub fn install(context: &mut Context) -> JsResult<()> {
    context.insert_data(RefCell::new(fastrand::Rng::with_seed(RANDOM_SEED)));
    let math = context.intrinsics().objects().math();
    replace_method(&math, "random", context, |_, _, _, context| Ok(with_random(context, fastrand::Rng::f64).into()))?;
    note_math(context);
    heavy_built_ins::install(context)?;
    matching::install(context)?;
    events::install(context)?;
    let console = console::create(context)?;
    web::define(Members::of(&context.global_object(), context))
        .lazy("PerformanceObserver", performance::observer_class)
        .hidden("console", console)
        .method("structuredClone", 1, structured::structured_clone)
        .lazy("MessageChannel", ports::channel_class)
        .lazy("MessagePort", ports::port_class)
        .method("queueMicrotask", 1, queue_microtask)
        .lazy("performance", clock::performance);
    Ok(())
}

/// The run's one source of chance, which is seeded so that a run can be repeated.
pub fn with_random<T>(context: &Context, draw: impl FnOnce(&mut fastrand::Rng) -> T) -> T {
    draw(&mut context.get_data::<RefCell<fastrand::Rng>>().expect("the common APIs are installed").borrow_mut())
}

fn queue_microtask(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let function = match agent.host() {
        Host::Node => node::errors::callback_argument("callback", arguments.get_or_undefined(0), context)?,
        Host::Browser => crate::browser::callback_argument("queueMicrotask", arguments)?,
    };
    let card = agent.card(JobKind::Microtask, label_of(&function, context));
    let origin = agent.reactions.task_origin.get();
    let callback = Callback::once(move |context| {
        Agent::of(context).reactions.descending_from(origin, || function.call(&JsValue::undefined(), &[], context))
    });
    agent.microtasks().add(&agent.world, card, callback);
    Ok(JsValue::undefined())
}
