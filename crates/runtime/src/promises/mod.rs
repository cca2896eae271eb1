//! Boa's promises, seen from outside: which job each reaction is, and which rejections nobody handles.

mod methods;
mod reactions;
mod rejections;

use std::rc::Rc;

use boa_engine::builtins::promise::{OperationType, Promise, ResolvingFunctions};
use boa_engine::context::HostHooks;
use boa_engine::job::{Job, JobCallback, JobExecutor};
use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

pub use methods::{after, awaiting, install};
pub use reactions::Reactions;
pub use rejections::Rejections;

use crate::agent::{Agent, caught};
use crate::common::unmodelled::not_modelled;
use crate::script;

/// Fulfils or rejects a promise that the host made. A halt stays an error.
pub fn settle(resolvers: &ResolvingFunctions, outcome: JsResult<JsValue>, context: &mut Context) -> JsResult<()> {
    let (function, value) = match outcome {
        Ok(value) => (&resolvers.resolve, value),
        Err(error) => (&resolvers.reject, caught(error, context)?),
    };
    function.call(&JsValue::undefined(), &[value], context).map(drop)
}

pub struct PromiseHooks;

impl HostHooks for PromiseHooks {
    fn make_job_callback(&self, callback: JsFunction, context: &mut Context) -> JobCallback {
        Agent::of(context).tag_callback(callback, context)
    }

    fn call_job_callback(
        &self,
        job: &JobCallback,
        this: &JsValue,
        arguments: &[JsValue],
        context: &mut Context,
    ) -> JsResult<JsValue> {
        loopscope_dialect::reword(arguments.get_or_undefined(0), context);
        job.callback().call(this, arguments, context)
    }

    fn promise_rejection_tracker(&self, promise: &JsObject<Promise>, operation: OperationType, context: &mut Context) {
        Agent::of(context).track_rejection(promise.clone().into(), operation, context);
    }

    fn local_timezone_offset_seconds(&self, _: i64) -> i32 {
        0
    }
}

impl JobExecutor for PromiseHooks {
    fn enqueue_job(self: Rc<Self>, job: Job, context: &mut Context) {
        let agent = Agent::of(context);
        match job {
            Job::PromiseJob(job) => agent.enqueue_promise_job(job, context),
            // A failure here is a halt, which the world remembers.
            Job::AsyncJob(job) if agent.scripts.loading.get() => drop(script::run_load_job(job, context)),
            Job::AsyncJob(job) => {
                agent.follow_stack_inside_promises(context);
                script::start_import(job, context);
            }
            // The standard never promises a cleanup callback, and one would make a run unrepeatable.
            Job::FinalizationRegistryCleanupJob(_) => {}
            _ => drop(not_modelled("Atomics.waitAsync", context)),
        }
    }

    /// The model's loops run the jobs.
    fn run_jobs(self: Rc<Self>, _: &mut Context) -> JsResult<()> {
        Ok(())
    }
}
