//! Runs a draft on the engine, and hands the growing run to the page.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use loopscope_trace::{Draft, Entry};
use yew::prelude::*;

use crate::Run;
use crate::engine::{self, Call, Reply, Urgency};

/// How long typing must pause before the snippet runs.
const DEBOUNCE_MILLIS: u32 = 220;
/// Chunks can come by the thousand, so the page redraws for them only this often.
const DELIVERY_MILLIS: u32 = 80;

/// Runs each draft once typing pauses. The next draft stops that run.
#[hook]
pub fn use_attempt(draft: Option<Draft>, on_progress: Callback<Run>) {
    let texts = draft.as_ref().map(|draft| (draft.source.clone(), draft.scenario.clone()));
    let last_texts = use_mut_ref(|| None);
    use_effect_with((draft, on_progress), move |(draft, on_progress)| {
        let typed = last_texts.replace(texts.clone()).is_some_and(|last| Some(last) != texts);
        let call = Rc::new(RefCell::new(None));
        let debounce = draft.clone().map(|draft| {
            let (call, on_progress) = (call.clone(), on_progress.clone());
            Timeout::new(if typed { DEBOUNCE_MILLIS } else { 0 }, move || {
                call.replace(Some(start(&draft, on_progress)));
            })
        });
        move || drop((debounce, call))
    });
}

fn start(draft: &Draft, on_progress: Callback<Run>) -> Call {
    let attempt = Rc::new(Attempt { on_progress, ..Attempt::default() });
    engine::call("stream", &draft.request(), Urgency::Awaited, Callback::from(move |reply| attempt.receive(reply)))
}

#[derive(Default)]
struct Attempt {
    run: RefCell<Run>,
    on_progress: Callback<Run>,
    inbox: RefCell<Vec<Entry>>,
    delivery: RefCell<Option<Timeout>>,
}

impl Attempt {
    fn receive(self: &Rc<Self>, reply: Reply<Vec<Entry>>) {
        match reply {
            Reply::Report(entries) => {
                self.inbox.borrow_mut().extend(entries);
                let attempt = Rc::downgrade(self);
                let deliver = move || drop(attempt.upgrade().inspect(|attempt| attempt.deliver()));
                self.delivery.borrow_mut().get_or_insert_with(|| Timeout::new(DELIVERY_MILLIS, deliver));
            }
            Reply::Finished => self.deliver(),
            // What the engine had sent is kept.
            Reply::Failed(ending) => {
                self.run.borrow_mut().extend(self.inbox.take());
                self.run.borrow_mut().end(ending);
                self.deliver();
            }
        }
    }

    fn deliver(&self) {
        self.delivery.take();
        self.run.borrow_mut().extend(self.inbox.take());
        let run = self.run.borrow().clone();
        self.on_progress.emit(run);
    }
}
