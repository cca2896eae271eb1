//! Works out which reaction an opaque promise job belongs to, at the moment it is queued.
//!
//! Boa asks the host to wrap a reaction's two handlers, one straight after the other. If the promise has
//! settled, the job follows at once. Otherwise, when the promise does settle, Boa drops the handlers for the
//! other outcome, in order, just before it queues the jobs in that same order. A lone wrapped callback that is
//! followed by a job is the `then` of a thenable.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use boa_engine::job::{JobCallback, PromiseJob};
use boa_engine::native_function::NativeFunctionObject;
use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsData};
use boa_gc::{Finalize, Trace};
use loopscope_model::Job;
use loopscope_trace::{Card, EngineJob, Event, Exit, JobId, JobKind, Label, Lane, MoveReason, Place, Span, Wait};

use crate::agent::Agent;
use crate::callback::Callback;
use crate::script;

const QUEUED: Place = Place::back_of(Lane::Microtasks);

/// How a reaction will look.
#[derive(Clone)]
pub(super) struct Cards {
    pub waiting: Card,
    /// `None` where the waiting card still fits.
    pub fulfilled: Option<Card>,
    pub rejected: Option<Card>,
}

impl From<Card> for Cards {
    fn from(waiting: Card) -> Self {
        Self { waiting, fulfilled: None, rejected: None }
    }
}

struct Reaction {
    cards: Cards,
    /// Set while the trace shows it waiting.
    job: Cell<Option<JobId>>,
    task_origin: Option<usize>,
}

/// Reactions whose promise is settling, each with whether it was fulfilled.
type Settling = Rc<RefCell<VecDeque<(JobId, Rc<Reaction>, bool)>>>;

#[derive(Default)]
pub struct Reactions {
    /// The cards for the reaction that `then` is about to make.
    pub(super) described: Cell<Option<Cards>>,
    /// What `then` is being called for by a built-in, at this depth of the stack.
    pub(super) on_behalf_of: RefCell<Option<(usize, Card)>>,
    /// A reaction with one handler wrapped so far.
    half_made: Cell<Option<Rc<Reaction>>>,
    /// A whole reaction, before we know whether it waits or is queued at once.
    unannounced: Cell<Option<Rc<Reaction>>>,
    settling: Settling,
    running: Cell<Option<(JobKind, Option<Span>)>>,
    /// The scheduler's task that the running code descends from, across any number of awaits.
    pub task_origin: Cell<Option<usize>>,
}

impl Reactions {
    /// Where the running promise job was made.
    pub fn running_span(&self) -> Option<Span> {
        self.running.get()?.1
    }

    pub fn descending_from<T>(&self, task_origin: Option<usize>, steps: impl FnOnce() -> T) -> T {
        let outer = self.task_origin.replace(task_origin);
        let result = steps();
        self.task_origin.set(outer);
        result
    }

    pub(super) fn running_kind(&self) -> Option<JobKind> {
        Some(self.running.get()?.0)
    }
}

#[derive(Trace, Finalize, JsData)]
struct Tag {
    #[unsafe_ignore_trace]
    _handler: Handler,
}

struct Handler {
    reaction: Rc<Reaction>,
    is_for_rejection: bool,
    settling: Settling,
}

impl Drop for Handler {
    fn drop(&mut self) {
        // The collector also drops handlers, of promises that will never settle.
        if boa_gc::finalizer_safe()
            && let Some(job) = self.reaction.job.take()
        {
            self.settling.borrow_mut().push_back((job, Rc::clone(&self.reaction), self.is_for_rejection));
        }
    }
}

impl Agent {
    /// A card for a job that the promise machinery makes, at the place that led to it.
    pub(super) fn promise_card(&self, kind: JobKind, label: Label) -> Card {
        Card { kind, label, span: self.world.here().or(self.reactions.running_span()) }
    }

    pub(super) fn tag_callback(&self, callback: JsFunction, context: &mut Context) -> JobCallback {
        let reactions = &self.reactions;
        let (reaction, is_for_rejection) = match reactions.half_made.take() {
            Some(reaction) => {
                if reaction.cards.waiting.kind == JobKind::Await {
                    self.stack.awaiting.set(None);
                }
                reactions.unannounced.set(Some(Rc::clone(&reaction)));
                (reaction, true)
            }
            None => {
                self.follow_stack_inside_promises(context);
                let described = reactions.described.take();
                let is_then = described.is_none() && !is_engine_closure(&callback);
                let cards = described.unwrap_or_else(|| self.describe_implicit_reaction(is_then, context).into());
                let reaction =
                    Rc::new(Reaction { cards, job: Cell::new(None), task_origin: reactions.task_origin.get() });
                reactions.half_made.set(Some(Rc::clone(&reaction)));
                (reaction, false)
            }
        };
        JobCallback::new(
            callback,
            Tag { _handler: Handler { reaction, is_for_rejection, settling: Rc::clone(&reactions.settling) } },
        )
    }

    /// One that does not come through `then`.
    fn describe_implicit_reaction(&self, is_then: bool, context: &Context) -> Card {
        let engine = |job| self.promise_card(JobKind::Engine(job), Label::None);
        if is_then {
            return engine(EngineJob::Adopt);
        }
        if self.scripts.loading.get() {
            return engine(EngineJob::Import);
        }
        if let Some(span) = self.stack.awaiting.get() {
            return Card { kind: JobKind::Await, label: self.running_function(), span };
        }
        match self.reactions.running_kind() {
            _ if script::depth(context) > 0 => {
                self.expect_exit(context, |exit, _| exit.or(Some(Exit::Awaited)));
                self.promise_card(JobKind::Engine(EngineJob::AsyncIteration), self.running_function())
            }
            Some(JobKind::Engine(job @ (EngineJob::AsyncIteration | EngineJob::Import))) => engine(job),
            Some(_) => engine(EngineJob::Internal),
            None => engine(EngineJob::Import),
        }
    }

    /// No job followed the last reaction, so its promise is pending.
    pub fn announce_reaction(&self) {
        if let Some(reaction) = self.reactions.unannounced.take() {
            reaction.job.set(Some(self.world.add(reaction.cards.waiting.clone(), Place::Waiting(Wait::Promise))));
        }
    }

    pub(super) fn enqueue_promise_job(&self, job: PromiseJob, context: &Context) {
        let reactions = &self.reactions;
        let settled = reactions.settling.borrow_mut().pop_front();
        let task_origin = settled.as_ref().map_or(reactions.task_origin.get(), |(_, reaction, _)| reaction.task_origin);
        let (id, card) = if let Some((id, reaction, fulfilled)) = settled {
            self.follow_stack_inside_promises(context);
            let (why, card) = match fulfilled {
                true => (MoveReason::PromiseFulfilled, &reaction.cards.fulfilled),
                false => (MoveReason::PromiseRejected, &reaction.cards.rejected),
            };
            self.world.record(Event::Moved { job: id, place: QUEUED, why, card: card.clone() });
            (id, card.clone().unwrap_or_else(|| reaction.cards.waiting.clone()))
        } else {
            let reaction = reactions.half_made.take().or(reactions.unannounced.take());
            let unknown = || self.promise_card(JobKind::Engine(EngineJob::Internal), Label::None);
            let card = reaction.map_or_else(unknown, |reaction| reaction.cards.waiting.clone());
            (self.world.add(card.clone(), QUEUED), card)
        };
        let callback = Callback::once(move |context| {
            let agent = Agent::of(context);
            agent.reactions.running.set(Some((card.kind, card.span)));
            let result = agent.reactions.descending_from(task_origin, || job.call(context));
            agent.reactions.running.set(None);
            result
        });
        self.microtasks().push(Job { id, callback });
    }
}

/// Boa's own continuations are native and have no name.
fn is_engine_closure(callback: &JsFunction) -> bool {
    let name = callback.borrow().properties().get(&boa_engine::js_string!("name").into());
    callback.is::<NativeFunctionObject>()
        && name.and_then(|name| name.value()?.as_string()).is_some_and(|name| name.is_empty())
}
