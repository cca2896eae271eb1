//! The snippet's code inside Boa: compiling it with hooks, and following it as it runs.

mod entry;
mod hooks;
mod kernel;
mod modules;
mod nullish;
mod programs;
mod stack;

use boa_engine::{Context, JsResult};
use loopscope_dialect::DialectHost;
use loopscope_trace::Host;

pub use entry::{EntryScript, as_javascript, parse_common_js, prepare_entry};
pub use kernel::note_math;
pub use modules::{Loader, evaluate_graph, parse_module, run_load_job, start_import};
pub use programs::{Scripts, evaluate_string, label_of, running_span};
pub use stack::{CallStack, catch_up, depth};

use crate::agent::Agent;
use crate::common::unmodelled::not_modelled;

pub fn install(context: &mut Context) -> JsResult<()> {
    loopscope_inspect::install(context)?;
    let browser = Agent::of(context).host() == Host::Browser;
    loopscope_dialect::install(DialectHost { not_modelled, locate: programs::locate, browser }, context)?;
    programs::install(context)?;
    hooks::install(context)
}
