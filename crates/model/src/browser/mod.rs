//! The window event loop, with the choices that Chromium makes where the standard leaves them open.

mod awaited;
mod idle;
mod monitor;
mod page;
mod ports;
mod rendering;
mod tasks;
mod timers;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use loopscope_trace::{Card, JobId, JobKind, Label, Lane, Nanos, StartReason};

pub use idle::IdleDeadline;
pub use monitor::Observation;
pub use page::PageHost;
pub use tasks::{Priority, TaskSource};

use crate::ports::Ports;
use crate::{Halt, Mailbox, Queue, World};
use awaited::Awaited;
use idle::Idleness;
use monitor::Monitor;
use page::Clicks;
use rendering::Display;
use tasks::{Steps, TaskQueues};
use timers::Timers;

pub trait WindowHost: PageHost {
    /// The steps that report the promises rejected without a handler since the last call, if there are any.
    fn take_rejections(&mut self) -> Option<Self::Callback>;

    /// `callback`, given the time of its frame.
    fn at_frame_time(&mut self, callback: Self::Callback, time: Nanos) -> Self::Callback;

    /// Queues performance entries for it.
    fn observe(&mut self, observation: Observation) -> Result<(), Halt>;
}

pub struct WindowLoop<C> {
    world: Rc<World>,
    pub microtasks: Queue<C>,
    pub mailbox: Rc<Mailbox<C>>,
    /// A worker that has called `close()` takes no further task.
    pub closing: Cell<bool>,
    ports: RefCell<Ports<C>>,
    in_checkpoint: Cell<bool>,
    tasks: RefCell<TaskQueues<C>>,
    timers: RefCell<Timers<C>>,
    awaited: RefCell<Awaited<C>>,
    idleness: RefCell<Idleness<C>>,
    monitor: RefCell<Monitor>,
    display: RefCell<Display<C>>,
    clicks: RefCell<Clicks<C>>,
}

impl<C: Clone> WindowLoop<C> {
    pub fn new(world: Rc<World>) -> Self {
        Self {
            mailbox: Mailbox::new(Rc::clone(&world)),
            closing: Cell::new(false),
            ports: RefCell::new(Ports::new()),
            world,
            microtasks: Queue::new(Lane::Microtasks),
            in_checkpoint: Cell::new(false),
            tasks: RefCell::new(TaskQueues::new()),
            timers: RefCell::new(Timers::new()),
            awaited: RefCell::new(Awaited::new()),
            idleness: RefCell::new(Idleness::new()),
            monitor: RefCell::default(),
            display: RefCell::new(Display::new()),
            clicks: RefCell::new(Clicks::new()),
        }
    }

    /// Runs the page's script, then the loop until nothing is left to wait for.
    ///
    /// <https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model>
    pub async fn run(&self, host: &mut impl WindowHost<Callback = C>, script: Card, callback: C) -> Result<(), Halt> {
        self.monitored(host, |host| self.load_page(host, script, callback))?;
        while !self.closing.get() {
            self.mailbox.keep_pace(host).await?;
            self.notice_due_work();
            let next = self.take_next_task();
            let Some((task, why)) = next else {
                self.idleness.borrow_mut().has_rested = true;
                let wake_up = self.next_wake_up().map(|(due, job)| (due, Some(job)));
                if self.mailbox.sleep(host, wake_up).await? { continue } else { break }
            };
            self.monitored(host, |host| {
                self.world.run_as(task.id, why, || match task.callback {
                    Steps::Call(callback) => host.call(callback).map(drop),
                    Steps::Input(steps) => self.handle_input(host, steps),
                    Steps::Timer(timer) => self.fire_timer(host, timer),
                    Steps::Idle(request) => self.run_idle_callback(host, request),
                    Steps::UpdateTheRendering => self.update_the_rendering(host),
                })?;
                self.perform_microtask_checkpoint(host)
            })?;
            // Chromium keeps a timer's nesting level through its microtasks.
            self.timers.borrow_mut().nesting_level = 0;
        }
        Ok(())
    }

    /// What Chromium's scheduler looks for between two tasks.
    fn notice_due_work(&self) {
        self.queue_arrived_input();
        self.let_frame_lag();
        self.queue_frame_if_due();
        self.queue_arrived_responses();
        self.queue_delayed_tasks();
        self.queue_timers_due_by(self.world.now());
        self.promote_overdue_frame();
        self.start_idle_period_if_free();
        self.let_frame_overtake();
    }

    fn next_wake_up(&self) -> Option<(Nanos, JobId)> {
        let wake_ups = [
            self.timers.borrow().next_due(),
            self.awaited.borrow().next_due(),
            self.idleness.borrow().next_due(self.world.now()),
            self.display.borrow().next_due(),
            self.clicks.borrow().next_due(),
        ];
        wake_ups.into_iter().flatten().min()
    }

    pub fn queue_task(&self, source: TaskSource, card: Card, callback: C) {
        self.add_task(source, card, Steps::Call(callback));
    }

    /// <https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint>
    pub fn perform_microtask_checkpoint(&self, host: &mut impl WindowHost<Callback = C>) -> Result<(), Halt> {
        // Steps 1-2. A microtask's own callback cleanup leads back here; do not nest.
        if self.in_checkpoint.replace(true) {
            return Ok(());
        }
        // Step 3. Late arrivals run too, so only the budget stops an endless chain.
        let mut why = StartReason::StackEmptied;
        while let Some(microtask) = self.microtasks.pop() {
            self.world.run(host, microtask, why)?;
            why = StartReason::MicrotasksDrain;
        }
        // Step 4. Rejections still unhandled are announced from one later task.
        if let Some(report) = host.take_rejections() {
            let card = Card { kind: JobKind::RejectionReport, label: Label::None, span: None };
            self.queue_task(TaskSource::DomManipulation, card, report);
        }
        // Steps 5-6 are not modelled: no IndexedDB, and nothing that a WeakRef holds is ever collected.
        // Step 7. Allow the next checkpoint.
        self.in_checkpoint.set(false);
        Ok(())
    }
}
