//! Which scope each frame of the trace is in, which calls are suspended, and which scope each closure keeps.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use boa_engine::JsObject;
use loopscope_source::ScopeSite;
use loopscope_trace::{Call, EngineJob, Event, Exit, JobId, JobKind, Label, Sight, Suspension};
use rustc_hash::FxHashMap;

use super::promises::Promises;
use super::scope::Scope;

const MOST_SUSPENSIONS: usize = 20;
/// Remembering a closure keeps it alive, so of those made from one function only the latest are.
const MOST_CLOSURES: usize = 1_000;

pub struct Frame {
    /// Boa's, while this frame is on top.
    depth: usize,
    pub label: Label,
    /// Absent in evaluated code, and in a generator that only passes on what another yields.
    pub scope: Option<Scope>,
}

#[derive(Default)]
pub struct Frames {
    pub top_level_site: usize,
    pub top_level: Option<Scope>,
    top_level_runs: bool,
    /// Bottom first.
    pub stack: Vec<Frame>,
    /// The depth of the call that is about to be recorded.
    pub entering: usize,
    /// Calls that a probe has seen running and the trace does not have yet, by depth.
    arrivals: FxHashMap<usize, Scope>,
    /// The job that will resume the running function, should that now pause.
    continuation: Option<JobId>,
    pub suspended: BTreeMap<JobId, Scope>,
    closures: FxHashMap<JsObject, (Rc<ScopeSite>, Scope)>,
    /// By the site of their scope, oldest first.
    closures_made: FxHashMap<usize, VecDeque<JsObject>>,
}

impl Frames {
    pub fn height(&self) -> usize {
        self.stack.len()
    }

    pub fn is_top_level(&self, scope: &Scope) -> bool {
        self.top_level.as_ref().is_some_and(|top_level| top_level.id == scope.id)
    }

    /// The code at this depth is in this scope.
    pub fn arrive(&mut self, scope: &Scope, depth: usize) {
        let owner = scope.owner();
        *owner.innermost.borrow_mut() = scope.site.is_block.then(|| scope.clone());
        if self.is_top_level(owner) {
            self.top_level_runs = true;
        } else if !owner.is_on_stack.get() {
            self.arrivals.insert(depth, owner.clone());
        }
    }

    /// The same, after a pause that the trace may not have heard of yet. `look` sees the stack as it really is.
    pub fn resume<T>(&mut self, scope: &Scope, depth: usize, look: impl FnOnce(&Self) -> T) -> T {
        let owner = scope.owner();
        self.arrivals.insert(depth, owner.clone());
        let below = self.stack.partition_point(|frame| frame.depth < depth);
        let gone = self.stack.split_off(below);
        self.stack.push(Frame { depth, label: owner.site.label.clone(), scope: Some(owner.clone()) });
        let seen = look(self);
        self.stack.splice(below.., gone);
        seen
    }

    /// The call that this job resumes.
    pub fn wake(&mut self, job: JobId) -> Option<Scope> {
        let scope = self.suspended.remove(&job)?;
        self.top_level_runs = self.is_top_level(&scope);
        (!self.top_level_runs).then_some(scope)
    }

    pub fn enter(&mut self, call: &Call) {
        let scope = self.arrivals.remove(&self.entering).filter(|scope| scope.site.label == call.label);
        scope.iter().for_each(|scope| scope.is_on_stack.set(true));
        self.stack.push(Frame { depth: self.entering, label: call.label.clone(), scope });
        self.continuation = None;
    }

    pub fn leave(&mut self, exit: &Exit) {
        let continuation = self.continuation.take().filter(|_| *exit == Exit::Awaited);
        if let Some(scope) = self.stack.pop().and_then(|frame| frame.scope) {
            scope.is_on_stack.set(false);
            self.suspended.extend(continuation.map(|job| (job, scope)));
        }
    }

    pub fn follow(&mut self, event: &Event) {
        match event {
            Event::Added { job, card, .. }
                if matches!(card.kind, JobKind::Await | JobKind::Engine(EngineJob::AsyncIteration)) =>
            {
                let earlier = self.continuation.replace(*job);
                // No entry says that a top level leaves the stack.
                if let Some(top_level) =
                    self.top_level.as_ref().filter(|_| self.top_level_runs && self.stack.is_empty())
                {
                    earlier.and_then(|earlier| self.suspended.remove(&earlier));
                    self.suspended.insert(*job, top_level.clone());
                }
            }
            Event::Finished { .. } => (self.top_level_runs, self.continuation) = (false, None),
            _ => {}
        }
    }

    pub fn add_suspensions(&self, sight: &mut Sight, promises: &Promises) {
        let suspension = |(&job, scope): (&JobId, &Scope)| Suspension {
            label: scope.site.label.clone(),
            job,
            promise: promises.awaited_by(job),
        };
        sight.suspended = self.suspended.iter().take(MOST_SUSPENSIONS).map(suspension).collect();
        sight.more_suspended = self.suspended.len() - sight.suspended.len();
    }

    /// `function`, whose own scope has this site and index, was made in `scope`.
    pub fn close(&mut self, function: JsObject, (index, site): (usize, Rc<ScopeSite>), scope: Scope) {
        let made = self.closures_made.entry(index).or_default();
        made.push_back(function.clone());
        self.closures.insert(function, (site, scope));
        if made.len() > MOST_CLOSURES {
            made.pop_front().and_then(|oldest| self.closures.remove(&oldest));
        }
    }

    pub fn closure_of(&self, function: &JsObject) -> Option<&(Rc<ScopeSite>, Scope)> {
        self.closures.get(function)
    }
}
