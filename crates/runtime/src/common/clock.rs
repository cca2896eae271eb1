//! The virtual clock, as a script reads it.

use std::rc::Rc;

use boa_engine::context::time::{Clock, JsInstant};
use boa_engine::{Context, JsObject, JsResult};
use loopscope_model::World;
use loopscope_trace::{Host, MICROSECOND, MILLISECOND, Nanos};

use super::api::Members;
use super::performance;
use crate::agent::{Agent, once};

/// Every run starts at noon on 1 January 2026, UTC.
pub const EPOCH_MS: i64 = 1_767_268_800_000;
/// Chromium blunts its clock on a page that is not isolated.
const BROWSER_RESOLUTION: Nanos = 100 * MICROSECOND;
const SECOND: Nanos = 1_000 * MILLISECOND;

pub struct VirtualClock(pub Rc<World>);

impl Clock for VirtualClock {
    fn now(&self) -> JsInstant {
        JsInstant::new(self.0.now() / SECOND, (self.0.now() % SECOND) as u32)
    }

    fn system_time_millis(&self) -> i64 {
        EPOCH_MS + (self.0.read_clock() / MILLISECOND) as i64
    }
}

/// A time in milliseconds, as finely as the host tells it.
pub fn timestamp(time: Nanos, host: Host) -> f64 {
    let told = if host == Host::Browser { time - time % BROWSER_RESOLUTION } else { time };
    told as f64 / MILLISECOND as f64
}

/// A script's milliseconds, with anything negative as none.
pub fn nanos(ms: f64) -> Nanos {
    (ms * MILLISECOND as f64) as Nanos
}

pub fn now_ms(context: &mut Context) -> f64 {
    let agent = Agent::of(context);
    timestamp(agent.world.read_clock(), agent.host())
}

pub fn performance(context: &mut Context) -> JsResult<JsObject> {
    once("performance", context, |context| {
        let performance = performance::define(Members::of_new_object(context))
            .method("now", 0, |_, _, context| Ok(now_ms(context).into()))
            .value("timeOrigin", EPOCH_MS as f64)
            .guarded_as("performance")?;
        if Agent::of(context).host() == Host::Node {
            Members::of(&performance, context).method(
                "eventLoopUtilization",
                2,
                crate::node::perf_hooks::event_loop_utilization,
            );
        }
        Ok(performance)
    })
}
