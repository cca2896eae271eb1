//! Runs the engine in a worker, and gives every run an ending however the engine fares.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Promise, WebAssembly};
use loopscope_trace::{Ending, Entry, Options};
use serde::Deserialize;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Event, MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

use crate::{Run, window};

const ENGINE_URL: &str = "loopscope-engine_bg.wasm";
const WORKER_URL: &str = "worker.js";
const WATCHDOG_SECONDS: u32 = 30;
/// Chunks can come by the thousand, so the page redraws for them only this often.
const DELIVERY_MILLIS: u32 = 80;

/// What `web/worker.ts` posts.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Report {
    Entries(Vec<Entry>),
    /// The engine is fit for another run.
    Finished,
    Trapped(String),
}

#[derive(Default)]
pub struct Supervisor {
    /// The engine is fetched and compiled once, and handed to each new worker.
    compiled: RefCell<Option<Promise>>,
    idle: RefCell<Option<Thread>>,
}

/// A run in progress. Dropping it stops the engine.
pub struct Attempt {
    supervisor: Rc<Supervisor>,
    run: RefCell<Run>,
    on_progress: Callback<Run>,
    inbox: RefCell<Vec<Entry>>,
    delivery: RefCell<Option<Timeout>>,
    watch: RefCell<Option<Watch>>,
}

struct Watch {
    thread: Thread,
    _listeners: [EventListener; 2],
    _watchdog: Timeout,
}

/// A worker that is terminated when dropped.
struct Thread(Worker);

impl Thread {
    fn spawn() -> Result<Self, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        Worker::new_with_options(WORKER_URL, &options).map(Self)
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.0.terminate();
    }
}

impl Supervisor {
    pub fn start(self: Rc<Self>, source: Rc<str>, options: Options, on_progress: Callback<Run>) -> Rc<Attempt> {
        let (run, inbox, delivery, watch) = Default::default();
        let attempt = Rc::new(Attempt { supervisor: self.clone(), run, on_progress, inbox, delivery, watch });
        let weak = Rc::downgrade(&attempt);
        spawn_local(async move {
            let engine = self.engine().await;
            if let Some(attempt) = weak.upgrade()
                && let Err(error) = engine.and_then(|engine| attempt.launch(&engine, &source, &options))
            {
                attempt.crash(js_sys::Object::from(error).to_string().into());
            }
        });
        attempt
    }

    async fn engine(&self) -> Result<JsValue, JsValue> {
        let compile = || WebAssembly::compile_streaming(&window().fetch_with_str(ENGINE_URL));
        let compiled = self.compiled.borrow_mut().get_or_insert_with(compile).clone();
        // After a failed download the next run tries again.
        JsFuture::from(compiled).await.inspect_err(|_| drop(self.compiled.take()))
    }
}

impl Attempt {
    fn launch(self: &Rc<Self>, engine: &JsValue, source: &str, options: &Options) -> Result<(), JsValue> {
        let thread = self.supervisor.idle.take().map_or_else(Thread::spawn, Ok)?;
        thread.0.post_message(&Array::of3(engine, &source.into(), &serde_wasm_bindgen::to_value(options)?))?;

        let listen = |name, handle: fn(&Rc<Self>, &Event)| {
            let weak = Rc::downgrade(self);
            EventListener::new(&thread.0, name, move |event| with(&weak, |attempt| handle(attempt, event)))
        };
        let _listeners = [
            listen("message", Self::receive),
            listen("error", |attempt, _| attempt.crash(format!("{WORKER_URL} failed to load or run"))),
        ];
        let _watchdog = self.after(WATCHDOG_SECONDS * 1000, |attempt| {
            attempt.abandon(Ending::TimedOut { seconds: WATCHDOG_SECONDS });
        });
        self.watch.replace(Some(Watch { thread, _listeners, _watchdog }));
        Ok(())
    }

    fn receive(self: &Rc<Self>, event: &Event) {
        match serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data()) {
            Ok(Report::Entries(entries)) => {
                self.inbox.borrow_mut().extend(entries);
                self.delivery.borrow_mut().get_or_insert_with(|| self.after(DELIVERY_MILLIS, Self::deliver));
            }
            Ok(Report::Finished) => {
                self.supervisor.idle.replace(self.watch.take().map(|watch| watch.thread));
                self.deliver();
            }
            Ok(Report::Trapped(message)) => self.crash(message),
            Err(error) => self.crash(error.to_string()),
        }
    }

    fn deliver(&self) {
        self.delivery.take();
        self.run.borrow_mut().extend(self.inbox.take());
        let run = self.run.borrow().clone();
        self.on_progress.emit(run);
    }

    fn crash(&self, message: String) {
        self.abandon(Ending::Crashed { message });
    }

    /// Stops the worker and keeps what it had sent.
    fn abandon(&self, ending: Ending) {
        self.watch.take();
        self.run.borrow_mut().extend(self.inbox.take());
        self.run.borrow_mut().end(ending);
        self.deliver();
    }

    fn after(self: &Rc<Self>, millis: u32, act: fn(&Self)) -> Timeout {
        let weak = Rc::downgrade(self);
        Timeout::new(millis, move || with(&weak, |attempt| act(attempt)))
    }
}

fn with(attempt: &Weak<Attempt>, act: impl FnOnce(&Rc<Attempt>)) {
    if let Some(attempt) = attempt.upgrade() {
        act(&attempt);
    }
}
