//! Runs a draft on the engine, and hands the growing run to the page.

use std::cell::{Cell, RefCell};
use std::num::NonZeroU16;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use loopscope_trace::{Draft, Ending, Entry};
use yew::prelude::*;

use crate::Run;
use crate::engine::{self, Call, Reply, Urgency};

/// How long typing must pause before the snippet runs.
const DEBOUNCE_MILLIS: u32 = 220;
/// Chunks can come by the thousand, so the page redraws for them only this often.
const DELIVERY_MILLIS: u32 = 80;
/// A run that is over sooner shows no progress, so that typing does not make it flicker.
const LONG_RUN_MILLIS: u32 = 400;

/// The user's hold on the present run.
#[derive(Clone, PartialEq)]
pub struct Control {
    /// Of the budget. `None` until the run has proved to be a long one.
    pub percent_spent: Option<u32>,
    pub stop: Callback<()>,
    pub again: Callback<()>,
}

/// Runs each draft once typing pauses. The next draft stops that run.
#[hook]
pub fn use_attempt(draft: Option<Draft>, on_progress: Callback<Run>) -> Control {
    let texts = draft.as_ref().map(|draft| (draft.source.clone(), draft.scenario.clone()));
    let last_texts = use_mut_ref(|| None);
    let (percent_spent, round) = (use_state_eq(|| None), use_state(|| 0_u32));
    let running = use_mut_ref(|| None::<(Rc<Attempt>, Call)>);
    let stop = use_callback((), {
        let running = running.clone();
        move |(), ()| drop(running.take().inspect(|(attempt, _)| attempt.end(Ending::Stopped)))
    });
    let again = use_callback(round.clone(), |(), round| round.set(**round + 1));
    let spent = percent_spent.setter();
    use_effect_with((draft, on_progress, *round), move |(draft, on_progress, _)| {
        let typed = last_texts.replace(texts.clone()).is_some_and(|last| Some(last) != texts);
        spent.set(None);
        let debounce = draft.clone().map(|draft| {
            let (running, on_progress) = (running.clone(), on_progress.clone());
            let on_percent = Callback::from(move |percent| spent.set(Some(percent)));
            Timeout::new(if typed { DEBOUNCE_MILLIS } else { 0 }, move || {
                running.replace(Some(start(&draft, Attempt { on_progress, on_percent, ..Attempt::default() })));
            })
        });
        move || drop((debounce, running.take()))
    });
    Control { percent_spent: *percent_spent, stop, again }
}

fn start(draft: &Draft, attempt: Attempt) -> (Rc<Attempt>, Call) {
    let (attempt, allowed) = (Rc::new(attempt), draft.budget.map_or(1, NonZeroU16::get));
    attempt.run.replace(Run::answering(draft.request()));
    let (replied, spending) = (attempt.clone(), attempt.clone());
    let on_reply = Callback::from(move |reply| replied.receive(reply));
    let on_spent = Callback::from(move |budgets: f64| spending.advance((100.0 * budgets / f64::from(allowed)) as u32));
    (attempt, engine::call_with_progress("stream", &draft.request(), Urgency::Awaited, on_reply, on_spent))
}

#[derive(Default)]
struct Attempt {
    run: RefCell<Run>,
    on_progress: Callback<Run>,
    inbox: RefCell<Vec<Entry>>,
    delivery: RefCell<Option<Timeout>>,
    on_percent: Callback<u32>,
    percent: Cell<u32>,
    /// Runs from the engine's first word, so that loading it does not count.
    until_long: RefCell<Option<Timeout>>,
    is_long: Cell<bool>,
}

impl Attempt {
    fn receive(self: &Rc<Self>, reply: Reply<Vec<Entry>>) {
        match reply {
            Reply::Report(entries) => {
                self.inbox.borrow_mut().extend(entries);
                self.delivery.borrow_mut().get_or_insert_with(|| self.after(DELIVERY_MILLIS, Self::deliver));
                self.until_long.borrow_mut().get_or_insert_with(|| self.after(LONG_RUN_MILLIS, Self::turn_long));
            }
            Reply::Finished => self.finish(),
            Reply::Failed(ending) => self.end(ending),
        }
    }

    /// What the engine had sent is kept.
    fn end(&self, ending: Ending) {
        self.run.borrow_mut().extend(self.inbox.take());
        self.run.borrow_mut().end(ending);
        self.finish();
    }

    fn finish(&self) {
        self.until_long.take();
        self.deliver();
    }

    fn turn_long(&self) {
        self.is_long.set(true);
        self.advance(self.percent.get());
    }

    fn advance(&self, percent: u32) {
        self.percent.set(percent);
        if self.is_long.get() {
            self.on_percent.emit(percent);
        }
    }

    fn after(self: &Rc<Self>, millis: u32, act: fn(&Self)) -> Timeout {
        let attempt = Rc::downgrade(self);
        Timeout::new(millis, move || drop(attempt.upgrade().inspect(|attempt| act(attempt))))
    }

    fn deliver(&self) {
        self.delivery.take();
        self.run.borrow_mut().extend(self.inbox.take());
        let run = self.run.borrow().clone();
        self.on_progress.emit(run);
    }
}
