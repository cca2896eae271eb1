//! Runs a file operation, which is a chain of system calls: all at once, or each as a trip through the thread pool.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use loopscope_model::costs;
use loopscope_trace::{Card, JobId, JobKind, Label, Nanos, Span};

use super::store::{Outcome, Store};
use crate::agent::{Agent, unwind};
use crate::callback::Callback;
use crate::node::errors::throw;
use crate::node::{modules, signals};

type Effect = Box<dyn FnOnce(&mut Store)>;

pub struct Disk {
    store: RefCell<Store>,
    /// Calls that a pool thread has yet to make, by when it will.
    in_flight: RefCell<BTreeMap<(Nanos, JobId), Effect>>,
}

impl Disk {
    pub fn of(context: &mut Context) -> Rc<Self> {
        if let Some(disk) = context.get_data::<Rc<Self>>() {
            return Rc::clone(disk);
        }
        let (agent, mut store) = (Agent::of(context), Store::default());
        let (entry, program) = agent.scripts.entry();
        store.seed(modules::DIRECTORY, None);
        store.seed("/tmp", None);
        for (name, text) in &agent.scenario.files {
            store.seed(name, Some(text.clone().into_bytes()));
        }
        store.seed(entry, Some(program.source().into()));
        let disk = Rc::new(Self { store: store.into(), in_flight: RefCell::default() });
        context.insert_data(Rc::clone(&disk));
        disk
    }

    /// The files as they are by now, whether or not poll has heard of the latest changes.
    pub fn at(&self, now: Nanos) -> RefMut<'_, Store> {
        let (mut store, mut in_flight) = (self.store.borrow_mut(), self.in_flight.borrow_mut());
        while let Some(first) = in_flight.first_entry().filter(|first| first.key().0 <= now) {
            store.now = first.key().0;
            first.remove()(&mut store);
        }
        store.now = now;
        store
    }
}

pub fn with_store<T>(context: &mut Context, steps: impl FnOnce(&mut Store) -> T) -> T {
    steps(&mut Disk::of(context).at(Agent::of(context).world.now()))
}

/// Turns a result into what the script gets.
pub type Deliver = Box<dyn FnOnce(&mut Context) -> JsResult<JsValue>>;

pub enum Step {
    Done(Outcome<Deliver>),
    /// A system call's name, how many bytes it moves, and the call, which says what comes next.
    Call(&'static str, usize, Box<dyn FnOnce(&mut Store) -> Step>),
}

impl Step {
    pub fn call(name: &'static str, call: impl FnOnce(&mut Store) -> Self + 'static) -> Self {
        Self::Call(name, 0, Box::new(call))
    }

    pub fn giving<T: 'static>(
        outcome: Outcome<T>,
        deliver: impl FnOnce(T, &mut Context) -> JsResult<JsValue> + 'static,
    ) -> Self {
        Self::Done(outcome.map(|result| Box::new(|context: &mut Context| deliver(result, context)) as Deliver))
    }

    pub fn done<T: 'static>(outcome: Outcome<T>) -> Self {
        Self::giving(outcome, |_, _| Ok(JsValue::undefined()))
    }

    pub fn after<T>(outcome: Outcome<T>, next: impl FnOnce(T) -> Self) -> Self {
        outcome.map_or_else(|failure| Self::Done(Err(failure)), next)
    }

    /// Carries on once this chain has ended, however it did.
    pub fn then(self, next: impl FnOnce(Outcome<Deliver>) -> Self + 'static) -> Self {
        match self {
            Self::Done(outcome) => next(outcome),
            Self::Call(name, bytes, call) => Self::Call(name, bytes, Box::new(|store| call(store).then(next))),
        }
    }
}

fn deliver(outcome: Outcome<Deliver>, context: &mut Context) -> JsResult<JsValue> {
    outcome.map_err(|failure| throw(failure.to_error(context)))?(context)
}

pub fn run_now(mut step: Step, context: &mut Context) -> JsResult<JsValue> {
    loop {
        match step {
            Step::Done(outcome) => return deliver(outcome, context),
            Step::Call(_, bytes, call) => {
                let cost = costs::Cost { time: costs::FILE_CALL.time + costs::moving(bytes), ..costs::FILE_CALL };
                Agent::of(context).world.spend(cost).map_err(unwind)?;
                step = with_store(context, call);
            }
        }
    }
}

type Finish = Box<dyn FnOnce(JsResult<JsValue>, &mut Context) -> JsResult<JsValue>>;

/// An operation on its way through the pool.
pub struct Journey {
    /// What follows the call's name on each card: the file, and where the result goes.
    pub caption: String,
    pub span: Option<Span>,
    pub signal: Option<JsObject>,
    pub finish: Finish,
}

impl Journey {
    /// Each trip's callback submits the next, and the last one's finishes.
    pub fn take(self, step: Step, context: &mut Context) -> JsResult<JsValue> {
        let (name, bytes, call) = match step {
            Step::Done(outcome) => return (self.finish)(deliver(outcome, context), context),
            Step::Call(name, bytes, call) => (name, bytes, call),
        };
        // Node looks at the signal before it moves any data.
        if matches!(name, "read" | "write")
            && let Err(aborted) = signals::throw_if_aborted(self.signal.as_ref(), context)
        {
            let finish = self.finish;
            let closing = Self { signal: None, finish: Box::new(|_, context| finish(Err(aborted), context)), ..self };
            return closing.take(Step::call("close", |_| Step::done(Ok(()))), context);
        }
        let card =
            Card { kind: JobKind::Io, label: Label::Code(format!("{name} {}", self.caption).into()), span: self.span };
        let (next, due) = (Rc::new(Cell::new(None)), Rc::new(Cell::new(0)));
        let (made, made_at) = (Rc::clone(&next), Rc::clone(&due));
        let callback = Callback::once(move |context| {
            // A race can have the pool finish early.
            drop(Disk::of(context).at(made_at.get().max(Agent::of(context).world.now())));
            self.take(next.take().expect("poll collects a call once it is made"), context)
        });
        let key = Agent::of(context).node().submit_to_pool(card, costs::moving(bytes), callback);
        due.set(key.0);
        Disk::of(context).in_flight.borrow_mut().insert(key, Box::new(move |store| made.set(Some(call(store)))));
        Ok(JsValue::undefined())
    }
}
