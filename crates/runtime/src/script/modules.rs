//! Loading and evaluating ES modules.

use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;
use std::task::{self, Poll, Waker};

use boa_engine::builtins::promise::PromiseState;
use boa_engine::job::NativeAsyncJob;
use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer};
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsObject, JsResult, Module};
use loopscope_source::Goal;
use loopscope_trace::Host;

use super::EntryScript;
use super::programs::{parsed, source_of};
use crate::agent::Agent;
use crate::{browser, node};

pub struct Loader;

impl ModuleLoader for Loader {
    async fn load_imported_module(
        self: Rc<Self>,
        referrer: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let context = &mut context.borrow_mut();
        let agent = Agent::of(context);
        agent.scripts.importing.replace(Some(request.specifier().to_std_string_lossy()));
        let module = match agent.host() {
            Host::Node => node::import(&referrer, &request, context),
            Host::Browser => browser::import(&referrer, &request, context),
        };
        agent.scripts.importing.take();
        module
    }

    fn init_import_meta(self: Rc<Self>, meta: &JsObject, module: &Module, context: &mut Context) {
        match Agent::of(context).host() {
            Host::Node => node::describe_module(meta, module, context),
            Host::Browser => browser::describe_module(meta, module, context),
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
        Host::Browser => browser::start_import(job, context),
    }
}

/// Compiles one of the scenario's files, with hooks.
pub fn parse_module(path: &str, source: &str, context: &mut Context) -> JsResult<Module> {
    let source = super::as_javascript(path, source, context)?;
    let agent = Agent::of(context);
    let program = agent.scripts.hook_file(&source, Goal::Module, &agent)?;
    parsed(&program, || Module::parse(source_of(path, &program), None, context))
}

/// Loads, links and evaluates a module. Returns its promise while it waits on a top-level `await`.
pub fn evaluate_graph(module: &Module, context: &mut Context) -> JsResult<Option<JsPromise>> {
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
    pending(module.evaluate(context)?)
}

impl EntryScript {
    /// Returns the module's promise while it waits on a top-level `await`.
    pub fn evaluate_module(module: &Module, context: &mut Context) -> JsResult<Option<JsPromise>> {
        let evaluation = evaluate_graph(module, context)?;
        Agent::of(context).rejections.treat_as_exception(evaluation.clone());
        Ok(evaluation)
    }
}
