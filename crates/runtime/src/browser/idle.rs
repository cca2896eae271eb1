//! `requestIdleCallback`.

use boa_engine::{Context, JsArgs, JsData, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_model::browser::IdleDeadline;
use loopscope_trace::{Host, JobKind, TaskPriority};

use super::{callback_argument, scheduler};
use crate::agent::Agent;
use crate::callback::Callback;
use crate::common::api::{Members, option};
use crate::common::clock::{nanos, timestamp};
use crate::common::web::idl::Interface;
use crate::script::label_of;

pub fn define(window: Members) -> Members {
    window
        .method("requestIdleCallback", 1, request)
        .method("cancelIdleCallback", 1, cancel)
        .lazy("IdleDeadline", Deadline::class)
}

#[derive(Trace, Finalize, JsData)]
struct Deadline(#[unsafe_ignore_trace] IdleDeadline);

impl Interface for Deadline {
    const NAME: &'static str = "IdleDeadline";
    const SHOWN: &'static [&'static str] = &["didTimeout"];

    fn members(prototype: Members) -> Members {
        prototype.accessor("didTimeout", |this, _, _| Self::with(this, |it| it.0.did_timeout.into()), None).method(
            "timeRemaining",
            0,
            |this, _, context| {
                let now = Agent::of(context).world.read_clock();
                Self::with(this, |deadline| timestamp(deadline.0.at.saturating_sub(now), Host::Browser).into())
            },
        )
    }
}

fn request(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, function) = (Agent::of(context), callback_argument("requestIdleCallback", arguments)?);
    let timeout = option(arguments.get_or_undefined(1), "timeout", context)?.to_u32(context)?;
    let card = agent.card(JobKind::IdleCallback, label_of(&function, context));
    let callback = Callback::once(move |context| {
        let deadline = Deadline(Agent::of(context).window().idle_deadline()).wrap(context)?;
        scheduler::with_priority(TaskPriority::Background, context, |context| {
            function.call(&JsValue::undefined(), &[deadline.into()], context)
        })
    });
    Ok(agent.window().request_idle_callback(card, nanos(timeout.into()), callback).into())
}

fn cancel(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Agent::of(context).window().cancel_idle_callback(arguments.get_or_undefined(0).to_i32(context)?);
    Ok(JsValue::undefined())
}
