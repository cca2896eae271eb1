//! Promises that were rejected with no handler. Each host decides when to look at them.

use std::cell::RefCell;

use boa_engine::builtins::promise::OperationType;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsObject, JsValue};
use loopscope_model::Scope;
use loopscope_trace::{Card, EngineJob, Host, JobKind, Label};
use rustc_hash::FxHashMap;

use crate::agent::Agent;
use crate::callback::Callback;

/// How many promise jobs Node's loader takes to pass a failure on.
const NODE_FAILURE_JOBS: u32 = 4;

#[derive(PartialEq)]
enum Standing {
    Unreported,
    Reported,
}

#[derive(Default)]
pub struct Rejections {
    unhandled: RefCell<FxHashMap<JsObject, Standing>>,
    /// In order of rejection, since the host last looked.
    fresh: RefCell<Vec<JsPromise>>,
    /// Where a rejection happened inside an `AsyncLocalStorage`, for its report to run there too.
    scopes: RefCell<FxHashMap<JsObject, u32>>,
    /// Those that gained a handler after their report.
    handled_late: RefCell<Vec<JsPromise>>,
    /// The entry module's own promise.
    evaluation: RefCell<Option<JsObject>>,
}

fn key(promise: &JsPromise) -> JsObject {
    promise.clone().into()
}

impl Rejections {
    pub fn take_fresh(&self) -> Vec<JsPromise> {
        let mut fresh = self.fresh.take();
        fresh.retain(|promise| self.unhandled.borrow().contains_key(&key(promise)));
        fresh
    }

    pub fn take_handled_late(&self) -> Vec<JsPromise> {
        self.handled_late.take()
    }

    /// The reason to report, unless the promise has gained a handler by now.
    pub fn begin_report(&self, promise: &JsPromise) -> Option<JsValue> {
        *self.unhandled.borrow_mut().get_mut(&key(promise))? = Standing::Reported;
        promise.state().as_rejected().cloned()
    }

    pub fn take_scope(&self, promise: &JsPromise) -> Scope {
        self.scopes.borrow_mut().remove(&key(promise))
    }

    /// For a promise whose rejection the runtime deals with itself.
    pub fn forget(&self, promise: &JsPromise) {
        self.unhandled.borrow_mut().remove(&key(promise));
    }

    /// A rejected top-level `await` is an uncaught exception, not an unhandled rejection.
    pub fn treat_as_exception(&self, evaluation: Option<JsPromise>) {
        self.evaluation.replace(evaluation.as_ref().map(key));
    }
}

impl Agent {
    pub(super) fn track_rejection(&self, promise: JsPromise, operation: OperationType, context: &mut Context) {
        let rejections = &self.rejections;
        if operation == OperationType::Handle {
            if rejections.unhandled.borrow_mut().remove(&key(&promise)) == Some(Standing::Reported) {
                match self.host() {
                    Host::Browser => crate::browser::report_handled_late(promise, context),
                    Host::Node => rejections.handled_late.borrow_mut().push(promise),
                }
            }
            return;
        }
        let reason = promise.state().as_rejected().cloned().unwrap_or_default();
        loopscope_dialect::reword(&reason, context);
        if *rejections.evaluation.borrow() == Some(key(&promise)) {
            self.throw_from_microtask(JsError::from_opaque(reason));
        } else {
            rejections.unhandled.borrow_mut().insert(key(&promise), Standing::Unreported);
            rejections.scopes.borrow_mut().extend(self.world.scopes.current.get().map(|scope| (key(&promise), scope)));
            rejections.fresh.borrow_mut().push(promise);
        }
    }

    /// How a module's failure reaches its host: through a reaction to its promise, or in Node through its loader.
    pub fn throw_from_microtask(&self, error: JsError) {
        let jobs = if self.host() == Host::Node { NODE_FAILURE_JOBS } else { 1 };
        self.after_loader_jobs(jobs, Callback::once(|_| Err::<(), _>(error)));
    }

    /// Takes `steps` in the last of a chain of hidden microtasks.
    pub fn after_loader_jobs(&self, count: u32, steps: Callback) {
        fn hop(agent: &Agent, left: u32, card: Card, steps: Callback) {
            let next = card.clone();
            let callback = match left {
                1 => steps,
                _ => Callback::once(move |context| {
                    hop(&Agent::of(context), left - 1, next, steps);
                    Ok(())
                }),
            };
            agent.microtasks().add(&agent.world, card, callback);
        }
        hop(self, count, self.promise_card(JobKind::Engine(EngineJob::Import), Label::None), steps);
    }
}
