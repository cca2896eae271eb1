//! The Node host: its globals and modules, and its side of the event loop.

mod assert;
mod async_hooks;
pub mod buffer;
mod crypto;
pub mod emitter;
pub mod errors;
mod evented;
mod events;
mod fs;
mod http;
mod lifecycle;
mod module_files;
mod modules;
mod net;
mod os;
mod path;
pub mod perf_hooks;
mod process;
mod signals;
mod stream;
mod timer_promises;
mod timers;
mod url;
mod util;
mod warnings;
mod worker_threads;

use boa_engine::{Context, JsResult};

pub use lifecycle::{report_exception, run};
pub use modules::{describe_module, import, schedule_import};
pub use worker_threads::forward_output;

use crate::common::api::Members;
use crate::common::unmodelled::GLOBAL;

pub fn install(context: &mut Context) -> JsResult<()> {
    context.insert_data(lifecycle::Life::default());
    let global = context.global_object();
    timers::install(context)?;
    Members::of(&global, context)
        .value("global", global.clone())
        .lazy("process", process::object)
        .method("fetch", 1, http::fetch)
        .lazy("Buffer", buffer::class)
        .tagged("global")
        .guarded_as(GLOBAL)
        .map(drop)
}
