//! Node's event loop: libuv's phases, and the tick and microtask queues that Node drains after each callback.

mod handles;
mod immediates;
mod monitors;
mod pool;
mod ports;
mod races;
mod timer_lists;
mod timers;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use loopscope_trace::{Card, Event, JobId, JobKind, Lane, Nanos, Phase, StartReason};

pub use handles::HandleId;
pub use hdrhistogram::Histogram;
pub use monitors::MonitorId;
pub use timer_lists::TimerId;

use crate::ports::Ports;
use crate::{Completion, Halt, Host, Job, Mailbox, Queue, World, costs};
use handles::Handles;
use immediates::Immediates;
use monitors::Monitors;
use pool::Pool;
use timer_lists::TimerLists;

/// How often libuv runs the pending callbacks straight after poll, at most.
const PENDING_ROUNDS: usize = 8;

pub trait ProcessHost: Host {
    /// Reports the rejections that are still unhandled. Returns whether that may have queued more work.
    fn report_rejections(&mut self) -> Result<bool, Halt>;

    fn emit_before_exit(&mut self) -> Result<(), Halt>;
}

pub struct NodeLoop<C> {
    world: Rc<World>,
    pub ticks: Queue<C>,
    pub microtasks: Queue<C>,
    /// Completions that libuv put off, such as a write that it finished at once.
    pub pending: Queue<C>,
    /// The callbacks of handles that were closed.
    pub closing: Queue<C>,
    pub mailbox: Rc<Mailbox<C>>,
    ports: RefCell<Ports<C>>,
    timers: RefCell<TimerLists<C>>,
    immediates: RefCell<Immediates<C>>,
    pool: RefCell<Pool<C>>,
    handles: RefCell<Handles<C>>,
    monitors: RefCell<Monitors>,
    turn: Cell<u32>,
}

impl<C: Clone> NodeLoop<C> {
    pub fn new(world: Rc<World>) -> Self {
        Self {
            mailbox: Mailbox::new(Rc::clone(&world)),
            ports: RefCell::new(Ports::new()),
            world,
            ticks: Queue::new(Lane::NextTick),
            microtasks: Queue::new(Lane::Microtasks),
            pending: Queue::new(Lane::Phase(Phase::Pending)),
            closing: Queue::new(Lane::Phase(Phase::Close)),
            timers: RefCell::new(TimerLists::new()),
            immediates: RefCell::new(Immediates::new()),
            pool: RefCell::new(Pool::new()),
            handles: RefCell::new(Handles::new()),
            monitors: RefCell::default(),
            turn: Cell::new(0),
        }
    }

    /// Runs the entry script, then the loop until the process is ready to exit.
    pub async fn run(&self, host: &mut impl ProcessHost<Callback = C>, script: Card, callback: C) -> Result<(), Halt> {
        if script.kind == JobKind::Module {
            // Node's loader evaluates a module from a promise job, so there microtasks beat ticks.
            self.microtasks.add(&self.world, script, callback);
        } else {
            self.world.invoke(script, || host.call(callback))?;
        }
        self.drain(host)?;
        self.note_loop_start();
        self.world.advance(costs::NODE_LOOP_START);
        loop {
            self.run_until_empty(host).await?;
            self.world.record(Event::LoopEmptied);
            host.emit_before_exit()?;
            self.drain(host)?;
            if !self.is_alive() {
                return Ok(());
            }
        }
    }

    /// Mirrors `uv_run` from libuv 1.45 on: timers run once up front, then close each turn.
    async fn run_until_empty(&self, host: &mut impl ProcessHost<Callback = C>) -> Result<(), Halt> {
        if !self.is_alive() {
            return Ok(());
        }
        self.enter(Phase::Timers).run_due_timers(host)?;
        loop {
            self.turn.set(self.turn.get() + 1);
            self.enter(Phase::Pending).run_pending(host)?;
            // Scripts cannot queue callbacks for idle and prepare.
            self.enter(Phase::IdlePrepare);
            self.enter(Phase::Poll).poll(host).await?;
            for _ in (0..PENDING_ROUNDS).take_while(|_| !self.pending.is_empty()) {
                self.enter(Phase::Pending).run_pending(host)?;
            }
            self.enter(Phase::Check).run_immediates(host)?;
            self.enter(Phase::Close).run_close_callbacks(host)?;
            self.enter(Phase::Timers).run_due_timers(host)?;
            if !self.is_alive() {
                return Ok(());
            }
        }
    }

    fn enter(&self, phase: Phase) -> &Self {
        self.world.record(Event::PhaseEntered { phase, turn: self.turn.get() });
        self
    }

    fn is_alive(&self) -> bool {
        self.has_ready_work()
            || self.timers.borrow().any_refed()
            || self.handles.borrow().any_refed()
            || self.pool.borrow().next_due().is_some()
    }

    /// Whether something can run without the clock moving.
    fn has_ready_work(&self) -> bool {
        self.immediates.borrow().any_refed() || !self.pending.is_empty() || !self.closing.is_empty()
    }

    fn can_sleep(&self) -> bool {
        !self.has_ready_work() && self.ready_ports().is_empty()
    }

    /// What the pool or a handle has next.
    fn next_io(&self) -> Option<(Nanos, JobId)> {
        self.pool.borrow().next_due().into_iter().chain(self.handles.borrow().next_due()).min()
    }

    fn run_pending(&self, host: &mut impl ProcessHost<Callback = C>) -> Result<(), Halt> {
        self.run_each(host, Phase::Pending, self.pending.take_batch())
    }

    /// Sleeps until a timer, the pool or a handle has something, unless work is ready, then delivers one batch.
    async fn poll(&self, host: &mut impl ProcessHost<Callback = C>) -> Result<(), Halt> {
        self.mailbox.keep_pace(host).await?;
        self.let_pool_race();
        if self.can_sleep() && self.is_alive() {
            let io = self.next_io().map(|(due, job)| (due, Some(job)));
            let wake_up = io.into_iter().chain(self.timers.borrow().wake_up()).min();
            let since = self.world.now();
            if !self.mailbox.sleep(host, wake_up).await? {
                return Err(self.wait_for_ever());
            }
            self.note_sleep(since);
        }
        let finished = self.collect_finished_work();
        self.collect_ready_io();
        self.run_each(host, Phase::Poll, finished)?;
        self.run_io(host)?;
        self.serve_ports(host)
    }

    /// Newest first. A handle closed meanwhile waits a turn.
    fn run_close_callbacks(&self, host: &mut impl ProcessHost<Callback = C>) -> Result<(), Halt> {
        self.run_each(host, Phase::Close, self.closing.take_batch().into_iter().rev())
    }

    /// Runs callbacks that libuv calls one by one. A throw skips that callback's drain.
    fn run_each(
        &self,
        host: &mut impl ProcessHost<Callback = C>,
        phase: Phase,
        jobs: impl IntoIterator<Item = Job<C>>,
    ) -> Result<(), Halt> {
        for job in jobs {
            if self.world.run(host, job, StartReason::InPhase(phase))? == Completion::Returned {
                self.drain(host)?;
            }
        }
        Ok(())
    }

    /// Node's `processTicksAndRejections`. It follows callbacks, not phases.
    fn drain(&self, host: &mut impl ProcessHost<Callback = C>) -> Result<(), Halt> {
        let mut first_tick = StartReason::TicksGoFirst;
        loop {
            let (mut why, mut first_microtask) = (first_tick, StartReason::StackEmptied);
            while let Some(tick) = self.ticks.pop() {
                if self.world.run(host, tick, why)? == Completion::Threw {
                    // The rest waits for the next drain.
                    return Ok(());
                }
                (why, first_microtask) = (StartReason::TicksDrain, StartReason::TicksDone);
            }
            self.run_microtasks_because(host, first_microtask)?;
            first_tick = if !self.ticks.is_empty() {
                StartReason::MicrotasksDone
            } else if host.report_rejections()? {
                StartReason::TicksGoFirst
            } else {
                return Ok(());
            };
        }
    }

    /// All that still runs after the `exit` event of a natural exit.
    pub fn run_microtasks(&self, host: &mut impl Host<Callback = C>) -> Result<(), Halt> {
        self.run_microtasks_because(host, StartReason::StackEmptied)
    }

    fn run_microtasks_because(&self, host: &mut impl Host<Callback = C>, mut why: StartReason) -> Result<(), Halt> {
        while let Some(microtask) = self.microtasks.pop() {
            self.world.run(host, microtask, why)?;
            why = StartReason::MicrotasksDrain;
        }
        Ok(())
    }
}
