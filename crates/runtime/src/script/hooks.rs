//! The functions that hooked code calls.

use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsResult, JsValue, Source};
use loopscope_model::Patience;
use loopscope_model::costs;
use loopscope_source::{CHECKS, Goal, Hook, LoopEnd, SiteKind, TEMPORARY};
use loopscope_trace::{Exit, MILLISECOND, Span};

use super::stack::depth;
use super::{kernel, nullish};
use crate::agent::{Agent, unwind};
use crate::common::api::{Native, bare_function};

pub fn install(context: &mut Context) -> JsResult<()> {
    let hooks = Hook::ALL.map(|hook| (hook.name(), bare_function(hook.name(), 0, native(hook), context).into()));
    let others = [(TEMPORARY, JsValue::undefined()), (CHECKS, loopscope_dialect::checks(context).into())];
    bind_hidden(&[&others[..], &hooks[..]].concat(), context)
}

/// Makes global lexicals, which no reflection can list.
pub fn bind_hidden(bindings: &[(&str, JsValue)], context: &mut Context) -> JsResult<()> {
    let (names, values): (Vec<_>, Vec<_>) = bindings.iter().cloned().unzip();
    let names = names.join(",");
    let bind = context.eval(Source::from_bytes(&format!("let {names};(...all)=>{{[{names}]=all}}")))?;
    bind.to_object(context)?.call(&JsValue::undefined(), &values, context).map(drop)
}

fn native(hook: Hook) -> Native {
    match hook {
        Hook::Enter => enter,
        Hook::Return => returned,
        Hook::Iterate => iterate,
        Hook::Kernel => kernel::hand_over,
        Hook::Await => |_, arguments, context| pause(Exit::Awaited, arguments, context),
        Hook::Yield => |_, arguments, context| pause(Exit::Yielded, arguments, context),
        Hook::Caught => caught,
        Hook::Decide => decide,
        Hook::Nullish => nullish::stand_in,
        Hook::Descend => |_, _, context| Agent::of(context).enter_initializer(context).map(|()| JsValue::undefined()),
        Hook::HookScript => |_, arguments, context| hook_code(Goal::Eval, arguments, context),
        Hook::HookBody => |_, arguments, context| hook_code(Goal::FunctionBody, arguments, context),
    }
}

pub(super) fn site_index(arguments: &[JsValue]) -> usize {
    arguments.first().and_then(JsValue::as_i32).map_or(usize::MAX, |index| index as usize)
}

fn arrive(context: &Context) -> JsResult<Rc<Agent>> {
    let agent = Agent::of(context);
    agent.world.check().map_err(unwind)?;
    agent.follow_stack(depth(context), context);
    Ok(agent)
}

/// Moves the running function to the site that the first argument names.
fn arrive_at(arguments: &[JsValue], context: &Context) -> JsResult<(Rc<Agent>, Option<Span>, SiteKind)> {
    let agent = arrive(context)?;
    let site = agent.scripts.sites.borrow().get(site_index(arguments)).cloned();
    let (span, kind) = site.map_or((None, SiteKind::Pause), |site| (site.span, site.kind));
    agent.move_to(span);
    Ok((agent, span, kind))
}

fn enter(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, site) = (Agent::of(context), site_index(arguments));
    if agent.scripts.kernels.is_probing() {
        return Ok(true.into());
    }
    agent.enter(site, arguments.get(1..).unwrap_or_default(), context)?;
    Ok(agent.wants_handover(site))
}

pub(super) fn returned(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = arguments.get_or_undefined(0);
    arrive(context)?.expect_exit(context, |_, shown| {
        Some(Exit::Returned((shown && !value.is_undefined()).then(|| loopscope_inspect::preview(value))))
    });
    Ok(value.clone())
}

fn iterate(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if let (agent, span, SiteKind::Loop { statements, end }) = arrive_at(arguments, context)? {
        let is_long = agent.world.note_loop(span) > MILLISECOND / 10;
        match end {
            // The time may have been another loop's, and a first turn may yet throw.
            LoopEnd::Never if agent.stack.has_turned_endlessly.replace(true) && is_long => {
                return Err(unwind(agent.world.get_stuck()));
            }
            LoopEnd::OnlyByThrow => agent.world.spend_if_starving(costs::LOOP_WITHOUT_EXIT).map_err(unwind)?,
            _ => {}
        }
        agent.world.spend(costs::iteration(statements)).map_err(unwind)?;
        return Ok(agent.wants_handover(site_index(arguments)));
    }
    Ok(JsValue::undefined())
}

fn pause(exit: Exit, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, ..) = arrive_at(arguments, context)?;
    if exit == Exit::Awaited {
        agent.stack.awaiting.set(Some(agent.world.here()));
    }
    agent.expect_exit(context, |_, _| Some(exit));
    Ok(arguments.get_or_undefined(1).clone())
}

fn caught(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = arrive(context)?;
    agent.expect_exit(context, |_, _| None);
    agent.stack.has_turned_endlessly.set(false);
    agent.world.spend(costs::CATCH).map_err(unwind)?;
    loopscope_dialect::reword(arguments.get_or_undefined(0), context);
    Ok(JsValue::undefined())
}

fn decide(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let outcome = arguments.get_or_undefined(1);
    if let (agent, _, SiteKind::ClockTest { alone }) = arrive_at(arguments, context)? {
        agent.world.spend(costs::CLOCK_TEST).map_err(unwind)?;
        let patience = if alone { Patience::Short } else { Patience::Long };
        let mut waits = agent.scripts.busy_waits.borrow_mut();
        waits.entry(site_index(arguments)).or_default().decided(outcome.to_boolean(), patience, &agent.world);
    }
    Ok(outcome.clone())
}

fn hook_code(goal: Goal, arguments: &[JsValue], context: &Context) -> JsResult<JsValue> {
    let code = arguments.get_or_undefined(0);
    let (agent, Some(text)) = (Agent::of(context), code.as_string()) else { return Ok(code.clone()) };
    agent.scripts.hook_generated(&text, goal, &agent.world).map(Into::into)
}
