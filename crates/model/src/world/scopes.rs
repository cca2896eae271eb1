//! What a job inherits from the code that made it: the context behind `AsyncLocalStorage`.

use std::cell::{Cell, RefCell};

use loopscope_trace::JobId;
use rustc_hash::FxHashMap;

/// The model carries it, and only the runtime knows what it stands for.
pub type Scope = Option<u32>;

#[derive(Default)]
pub struct Scopes {
    /// That of the running code.
    pub current: Cell<Scope>,
    of_jobs: RefCell<FxHashMap<JobId, u32>>,
}

impl Scopes {
    pub(super) fn capture(&self, job: JobId) {
        if let Some(scope) = self.current.get() {
            self.of_jobs.borrow_mut().insert(job, scope);
        }
    }

    pub(super) fn enter(&self, job: JobId) {
        self.current.set(self.of_jobs.borrow_mut().remove(&job));
    }

    /// I/O runs in the scope that its handle was opened in, whoever caused it.
    pub(crate) fn inherit(&self, job: JobId, handle: JobId) {
        let mut of_jobs = self.of_jobs.borrow_mut();
        match of_jobs.get(&handle).copied() {
            Some(scope) => of_jobs.insert(job, scope),
            None => of_jobs.remove(&job),
        };
    }
}
