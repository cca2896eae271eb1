//! Hands hot loops and functions over to the numeric kernel, and charges for them what the engine would have.

mod heat;
mod host;
mod math;

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsError, JsResult, JsValue};
use loopscope_kernel::syntax::Unit;
use loopscope_kernel::{End, Kernel, Outcome, Room};
use rustc_hash::FxHashMap;

use super::stack::{MAX_FRAMES, depth};
use crate::agent::{Agent, unwind};
use crate::common::with_random;
use heat::Heat;
use host::{BoaHost, Probe, to_value};
pub use math::note_math;

#[derive(Default)]
pub struct Kernels {
    /// By site.
    heat: RefCell<Vec<Heat>>,
    compiled: RefCell<FxHashMap<usize, Kernel>>,
    math: math::Builtins,
    /// Set while a function is being called only to get at its variables.
    probe: RefCell<Option<Probe>>,
}

impl Kernels {
    pub(super) fn is_probing(&self) -> bool {
        self.probe.borrow().is_some()
    }
}

impl Agent {
    fn unit_at(&self, site: usize) -> Option<Rc<Unit>> {
        self.scripts.sites.borrow().get(site)?.unit.clone()
    }

    /// What the hook that starts an iteration or a call returns: true to ask for a handover.
    pub(super) fn wants_handover(&self, site: usize) -> JsValue {
        if self.unit_at(site).is_none() {
            return JsValue::undefined();
        }
        let heat = &mut *self.scripts.kernels.heat.borrow_mut();
        heat.resize(heat.len().max(site + 1), Heat::default());
        if heat[site].arrive() { true.into() } else { JsValue::undefined() }
    }
}

fn decline() -> JsError {
    JsError::from_opaque(JsValue::null())
}

pub(super) fn hand_over(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let kernels = &agent.scripts.kernels;
    let Some((_, given)) = arguments.split_first() else {
        // The function is about to run its body, which a probe must never do.
        return if kernels.is_probing() {
            Err(decline())
        } else {
            agent.world.check().map_err(unwind).map(|()| JsValue::undefined())
        };
    };
    if let Some(probe) = &mut *kernels.probe.borrow_mut() {
        return Ok(answer(probe.exchange(given), JsValue::undefined(), context));
    }
    let site = super::hooks::site_index(arguments);
    let unit = agent.unit_at(site).ok_or_else(decline)?;
    let (outcome, values) = run(&agent, site, &unit, given, context).ok_or_else(decline)?;
    agent.world.pass_unseen(outcome.tally.time, outcome.tally.calls);
    let result = match outcome.end {
        End::Paused => JsValue::undefined(),
        End::Returned(result) => {
            super::hooks::returned(&JsValue::undefined(), &[result.map(to_value).unwrap_or_default()], context)?
        }
        End::Declined => return Err(decline()),
        End::Endless => return Err(unwind(agent.world.get_stuck())),
        End::Exhausted => return Err(unwind(agent.world.run_away())),
    };
    Ok(answer(values, result, context))
}

fn answer(values: Vec<JsValue>, result: JsValue, context: &mut Context) -> JsValue {
    JsArray::from_iter(values.into_iter().chain([result]), context).into()
}

/// Compiles the unit if its code does not fit what the names hold now. Returns the given values as they are afterwards.
fn run(
    agent: &Agent,
    site: usize,
    unit: &Rc<Unit>,
    given: &[JsValue],
    context: &mut Context,
) -> Option<(Outcome, Vec<JsValue>)> {
    let kernels = &agent.scripts.kernels;
    let room = Room { frames: MAX_FRAMES.saturating_sub(depth(context)), time: agent.world.time_left() };
    let mut host = BoaHost::new(agent, given, context);
    let known = kernels.compiled.borrow_mut().remove(&site);
    let fitting = known.and_then(|mut kernel| kernel.load(&mut host).then_some(kernel));
    let compiles = fitting.is_none();
    let mut kernel = fitting.or_else(|| {
        host.start_over();
        let mut kernel = Kernel::compile(unit, &mut host)?;
        kernel.load(&mut host).then_some(kernel)
    })?;

    let mut random = with_random(host.context, |random| random.clone());
    let outcome = kernel.run(&mut host, room, &mut random);
    with_random(host.context, |shared| *shared = random);
    kernels.compiled.borrow_mut().insert(site, kernel);
    kernels.heat.borrow_mut().get_mut(site)?.weigh(&outcome, host.lookups, compiles);
    Some((outcome, host.given))
}
