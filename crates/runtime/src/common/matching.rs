//! Sets the supervisor a deadline around a regular expression's match, which can backtrack for ever unseen.

use std::cell::RefCell;

use boa_engine::{Context, JsArgs, JsResult};
use loopscope_model::costs::BUDGET;
use loopscope_trace::{Ending, Limit, Pulse, Span};
use rustc_hash::FxHashMap;

use super::api::replace_method;
use crate::agent::{Agent, state};
use crate::script::catch_up;

/// For each ordinary budget.
const SECONDS: u32 = 3;
/// Backtracking over a shorter text ends soon by itself.
const SHORTEST_WATCHED: usize = 16;
/// A pulse costs more than most matches, so a place that has matched this often is watched only on a longer text.
const WATCHED_MATCHES: u32 = 200;

/// How often each place has matched, and its longest text.
type History = RefCell<FxHashMap<Option<Span>, (u32, usize)>>;

/// Every method that matches calls `exec`.
pub fn install(context: &mut Context) -> JsResult<()> {
    let prototype = context.intrinsics().constructors().regexp().prototype();
    replace_method(&prototype, "exec", context, |original, this, arguments, context| {
        let length = arguments.get_or_undefined(0).as_string().map_or(0, |text| text.len());
        if length < SHORTEST_WATCHED || !deserves_watching(length, context)? {
            return original.call(this, arguments, context);
        }
        let world = &Agent::of(context).world;
        let (seconds, span) = (SECONDS * (world.budget() / BUDGET) as u32, world.here());
        world.pulse(Pulse::Deadline { seconds, ending: Ending::Refused(Limit::Backtracking { seconds, span }) });
        let found = original.call(this, arguments, context);
        world.pulse(Pulse::DeadlineMet);
        found
    })
}

fn deserves_watching(length: usize, context: &mut Context) -> JsResult<bool> {
    catch_up(context)?;
    let history = state::<History>(context);
    let mut history = history.borrow_mut();
    let (matches, longest) = history.entry(Agent::of(context).world.here()).or_default();
    let deserves = *matches < WATCHED_MATCHES || length > *longest;
    (*matches, *longest) = (matches.saturating_add(1), length.max(*longest));
    Ok(deserves)
}
