//! The window event loop, with the choices that Chromium makes where the standard leaves them open.

mod rendering;
mod tasks;
mod timers;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use loopscope_trace::{Card, JobKind, Label, Lane, Nanos, StartReason};

pub use tasks::{Priority, TaskSource};

use crate::{Halt, Host, Queue, World};
use rendering::Display;
use tasks::{Steps, TaskQueues};
use timers::Timers;

pub trait WindowHost: Host {
    /// The steps that report the promises rejected without a handler since the last call, if there are any.
    fn take_rejections(&mut self) -> Option<Self::Callback>;

    /// `callback`, given the time of its frame.
    fn at_frame_time(&mut self, callback: Self::Callback, time: Nanos) -> Self::Callback;
}

pub struct WindowLoop<C> {
    world: Rc<World>,
    pub microtasks: Queue<C>,
    in_checkpoint: Cell<bool>,
    tasks: RefCell<TaskQueues<C>>,
    timers: RefCell<Timers<C>>,
    display: RefCell<Display<C>>,
}

impl<C: Clone> WindowLoop<C> {
    pub fn new(world: Rc<World>) -> Self {
        Self {
            world,
            microtasks: Queue::new(Lane::Microtasks),
            in_checkpoint: Cell::new(false),
            tasks: RefCell::new(TaskQueues::new()),
            timers: RefCell::new(Timers::new()),
            display: RefCell::new(Display::new()),
        }
    }

    /// Runs the page's script, then the loop until nothing is left to wait for.
    ///
    /// <https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model>
    pub fn run(&self, host: &mut impl WindowHost<Callback = C>, script: Card, callback: C) -> Result<(), Halt> {
        self.world.invoke(script, || host.call(callback))?;
        self.perform_microtask_checkpoint(host)?;
        loop {
            self.notice_due_work();
            let next = self.tasks.borrow_mut().take_next();
            let Some((task, why)) = next else {
                let wake_ups = [self.timers.borrow().next_due(), self.display.borrow().next_due()];
                let Some((due, job)) = wake_ups.into_iter().flatten().min() else { return Ok(()) };
                self.world.sleep_until(due, Some(job))?;
                continue;
            };
            self.world.run_as(task.id, why, || match task.callback {
                Steps::Call(callback) => host.call(callback).map(drop),
                Steps::Timer(timer) => self.fire_timer(host, timer),
                Steps::UpdateTheRendering => self.update_the_rendering(host),
            })?;
            self.perform_microtask_checkpoint(host)?;
            // Chromium keeps a timer's nesting level through its microtasks.
            self.timers.borrow_mut().nesting_level = 0;
        }
    }

    /// What Chromium's scheduler looks for between two tasks.
    fn notice_due_work(&self) {
        self.queue_frame_if_due();
        self.queue_due_timers();
        self.promote_overdue_frame();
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
