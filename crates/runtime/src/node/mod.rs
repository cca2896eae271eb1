//! The Node host: its globals and modules, and its side of the event loop.

mod buffer;
mod emitter;
pub mod errors;
mod fs;
mod lifecycle;
mod modules;
mod process;
mod timer_promises;
mod timers;

use boa_engine::{Context, JsResult};

pub use lifecycle::{report_exception, run};
pub use modules::{describe_module, import, schedule_import};

use crate::common::api::Members;
use crate::common::unmodelled::GLOBAL;

pub fn install(context: &mut Context) -> JsResult<()> {
    context.insert_data(lifecycle::Life::default());
    let global = context.global_object();
    let members = Members::of(&global, context)
        .value("global", global.clone())
        .lazy("process", process::object)
        .lazy("Buffer", buffer::class)
        .to_string_tag("global");
    timers::define(members).guarded_as(GLOBAL).map(drop)
}
