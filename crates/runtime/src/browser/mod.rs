//! The browser host: a window's globals, and its side of the window event loop.

mod dom;
mod errors;
mod fetch;
mod idle;
mod messages;
mod modules;
mod observations;
mod scheduler;
mod surroundings;
mod timers;
mod workers;
mod xhr;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use loopscope_model::Halt;
use loopscope_model::browser::{Observation, WindowHost};
use loopscope_trace::{Card, Ending, Host, Nanos};

pub use errors::{report_exception, report_handled_late};
pub use modules::{describe_module, import, start_import};
pub use observations::note_listener;

use crate::agent::{Agent, Engine};
use crate::callback::Callback;
use crate::common::api::{Members, text, type_error};
use crate::common::clock::timestamp;
use crate::common::unmodelled::GLOBAL;
use crate::script::EntryScript;

pub fn install(context: &mut Context) -> JsResult<()> {
    let is_worker = Agent::of(context).parent.is_some();
    if !is_worker {
        dom::install(context)?;
    }
    let global = context.global_object();
    let members = Members::of(&global, context)
        .value("self", global.clone())
        .value("name", text(""))
        .method("fetch", 1, fetch::fetch)
        .lazy("XMLHttpRequest", xhr::class)
        .lazy("navigator", surroundings::navigator)
        .lazy("Worker", workers::worker_class);
    let members = timers::define(errors::define(scheduler::define(members)));
    if is_worker {
        return workers::define_scope(members).guarded_as("self").map(drop);
    }
    surroundings::define(idle::define(timers::define_frames(members)))
        .method("postMessage", 1, messages::post_message)
        .handlers(&["message", "messageerror"])
        .tagged("Window")
        .guarded_as(GLOBAL)
        .map(drop)
}

pub async fn run(card: Card, entry: EntryScript, context: &mut Context) -> Result<Ending, Halt> {
    let script = Callback::once(move |context| match entry {
        EntryScript::Script(script) => script.evaluate(context).map(drop),
        EntryScript::Module(module) => EntryScript::evaluate_module(&module, context).map(drop),
    });
    Agent::of(context).window().run(&mut Engine::new(context), card, script).await?;
    Ok(Ending::Idle)
}

impl WindowHost for Engine<'_> {
    fn take_rejections(&mut self) -> Option<Callback> {
        errors::rejection_report(&self.agent)
    }

    fn observe(&mut self, observation: Observation) -> Result<(), Halt> {
        self.agent.halt_on_error(observations::queue_entries(observation, self.context))
    }

    fn at_frame_time(&mut self, callback: Callback, time: Nanos) -> Callback {
        Callback::once(move |context| callback.call(&[timestamp(time, Host::Browser).into()], context))
    }
}

/// The first argument of one of the window's methods, which must be a function.
pub fn callback_argument(method: &str, arguments: &[JsValue]) -> JsResult<JsObject> {
    let problem = match arguments.first().map(JsValue::as_callable) {
        Some(Some(function)) => return Ok(function),
        Some(None) => "parameter 1 is not of type 'Function'.",
        None => "1 argument required, but only 0 present.",
    };
    Err(type_error(format!("Failed to execute '{method}' on 'Window': {problem}")))
}
