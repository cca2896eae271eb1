//! The snippet's code inside Boa: compiling it with hooks, and following it as it runs.

mod entry;
mod hooks;
mod kernel;
mod modules;
mod nullish;
mod overflow;
mod programs;
mod stack;

use boa_engine::{Context, JsError, JsResult};
use loopscope_dialect::{DialectHost, Excess};
use loopscope_model::costs;
use loopscope_trace::{Ending, Host, Limit};

pub use entry::{EntryScript, as_javascript, parse_common_js, prepare_entry};
pub use hooks::bind_hidden;
pub use kernel::note_math;
pub use modules::{Loader, evaluate_graph, parse_module, run_load_job, start_import};
pub use programs::{Scripts, evaluate_string, label_of, running_span};
pub use stack::{CallStack, catch_up, depth};

use crate::agent::{Agent, unwind};
use crate::common::unmodelled::not_modelled;

pub fn install(context: &mut Context) -> JsResult<()> {
    loopscope_inspect::install(context)?;
    let browser = Agent::of(context).host() == Host::Browser;
    loopscope_dialect::install(DialectHost { not_modelled, refuse, work, locate: programs::locate, browser }, context)?;
    programs::install(context)?;
    hooks::install(context)
}

fn refuse(excess: Excess, context: &mut Context) -> JsError {
    let limit = match excess {
        Excess::StringLength(limit) => Limit::StringLength(limit),
        Excess::ArrayLength(limit) => Limit::ArrayLength(limit),
        Excess::Depth => Limit::EngineStack,
    };
    stop_at(limit, context)
}

/// Ends the run at the call that is being made.
fn stop_at(limit: Limit, context: &mut Context) -> JsError {
    catch_up(context).err().unwrap_or_else(|| Agent::of(context).stop(Ending::Refused(limit)))
}

fn work(items: u64, context: &mut Context) -> JsResult<()> {
    Agent::of(context).world.spend(costs::in_bulk(items)).map_err(unwind)
}
