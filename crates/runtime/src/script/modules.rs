//! Loading and evaluating ES modules.

use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;
use std::task::{self, Poll, Waker};

use boa_engine::builtins::promise::PromiseState;
use boa_engine::job::NativeAsyncJob;
use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer};
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsObject, JsResult, Module, js_error};
use loopscope_model::browser::TaskSource;
use loopscope_trace::{EngineJob, Host, JobKind, Label};

use super::EntryScript;
use crate::agent::Agent;
use crate::callback::Callback;
use crate::common::unmodelled::not_modelled;
use crate::node;

pub struct Loader;

impl ModuleLoader for Loader {
    async fn load_imported_module(
        self: Rc<Self>,
        _: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let context = &mut context.borrow_mut();
        let specifier = request.specifier().to_std_string_lossy();
        match Agent::of(context).host() {
            Host::Node => node::import(&specifier, context),
            Host::Browser => Err(fail_to_fetch(&specifier, context)),
        }
    }

    fn init_import_meta(self: Rc<Self>, meta: &JsObject, _: &Module, context: &mut Context) {
        if Agent::of(context).host() == Host::Node {
            node::describe_module(meta, context);
        }
    }
}

/// Our loader never waits, so one poll finishes the job, and with it those of the modules that it imports.
pub fn run_load_job(job: NativeAsyncJob, context: &mut Context) -> JsResult<()> {
    while_loading(context, |context| {
        let context = RefCell::new(context);
        match pin!(job.call(&context)).poll(&mut task::Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => result.map(drop),
            Poll::Pending => Ok(()),
        }
    })
}

fn while_loading<T>(context: &mut Context, steps: impl FnOnce(&mut Context) -> T) -> T {
    let agent = Agent::of(context);
    let was_loading = agent.scripts.loading.replace(true);
    let result = steps(context);
    agent.scripts.loading.set(was_loading);
    result
}

/// Schedules an `import()` as its host does.
pub fn start_import(job: NativeAsyncJob, context: &mut Context) {
    match Agent::of(context).host() {
        Host::Node => node::schedule_import(job, context),
        Host::Browser => fetch_import(job, context),
    }
}

/// The request leaves in one task and is answered in another, so timers with no delay come first, as they really do.
fn fetch_import(job: NativeAsyncJob, context: &mut Context) {
    let agent = Agent::of(context);
    let card = agent.card(JobKind::Engine(EngineJob::Import), Label::None);
    let answer = Callback::once(move |context| {
        let agent = Agent::of(context);
        agent.scripts.fetched.set(true);
        let loaded = run_load_job(job, context);
        agent.scripts.fetched.set(false);
        loaded
    });
    let request = move |context: &mut Context| {
        Agent::of(context).window().queue_task(TaskSource::Networking, card, answer);
        Ok(())
    };
    let card = agent.card(JobKind::Engine(EngineJob::Import), Label::None);
    agent.window().queue_task(TaskSource::Networking, card, Callback::once(request));
}

/// An `import()` of a file that the page lacks fails. Loading a module that may exist is not modelled.
fn fail_to_fetch(specifier: &str, context: &mut Context) -> JsError {
    let agent = Agent::of(context);
    match specifier.strip_prefix("./") {
        Some(file) if agent.scripts.fetched.get() && !agent.scenario.files.contains_key(file) => {
            js_error!(TypeError: "Failed to fetch dynamically imported module: http://localhost/{}", file)
        }
        _ => not_modelled(&format!("import '{specifier}'"), context),
    }
}

impl EntryScript {
    /// Loads, links and evaluates a module. Returns its promise while it waits on a top-level `await`.
    pub fn evaluate_module(module: &Module, context: &mut Context) -> JsResult<Option<JsPromise>> {
        let agent = Agent::of(context);
        let pending = |promise: JsPromise| match promise.state() {
            PromiseState::Pending => Ok(Some(promise)),
            PromiseState::Fulfilled(_) => Ok(None),
            PromiseState::Rejected(reason) => {
                agent.rejections.forget(&promise);
                Err(JsError::from_opaque(reason))
            }
        };
        pending(while_loading(context, |context| module.load(context)))?;
        agent.world.check().map_err(crate::agent::unwind)?;
        module.link(context)?;
        let evaluation = pending(module.evaluate(context)?)?;
        agent.rejections.treat_as_exception(evaluation.clone());
        Ok(evaluation)
    }
}
