//! The one owner of virtual time, the budget, the choices and the record.

mod budget;
mod busy_wait;
mod choices;
mod fold;
mod profile;
mod recorder;
mod scopes;
mod watcher;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use loopscope_trace::{
    AgentId, Blame, Card, Ending, Entry, Event, Fold, JobId, Limit, MILLISECOND, MoveReason, Nanos, Place, Pulse,
    ScriptRun, Span, StartReason, Verdict,
};

pub use busy_wait::{BusyWait, Patience};
pub(crate) use choices::Chooser;
pub use scopes::{Scope, Scopes};
pub use watcher::{Filing, Watcher};

use crate::agents::{Pace, Shared};
use crate::costs::{self, Cost};
use crate::{Completion, Halt, Host, Job};
use budget::Budget;
use profile::Profile;
use recorder::Recorder;

/// Keeps every time exact as a JavaScript number.
const MAX_DAYS: u32 = 100;
const MAX_TIME: Nanos = MAX_DAYS as Nanos * 86_400_000 * MILLISECOND;

/// Each agent has one.
pub struct World {
    pub agent: AgentId,
    pub(crate) pace: Pace,
    shared: Rc<Shared>,
    now: Cell<Nanos>,
    clock_readings: Cell<u64>,
    here: Cell<Option<Span>>,
    /// The loop that has run since the last event, and since when.
    looping: Cell<Option<(Option<Span>, Nanos)>>,
    ending: OnceCell<Ending>,
    budget: Budget,
    pub scopes: Scopes,
    recorder: RefCell<Recorder>,
}

impl World {
    pub(crate) fn new(agent: AgentId, shared: Rc<Shared>, sink: impl FnMut(Vec<Entry>) + 'static) -> Self {
        Self {
            agent,
            pace: Pace::default(),
            budget: Budget::of(shared.budget.get()),
            shared,
            now: Cell::new(0),
            clock_readings: Cell::new(0),
            here: Cell::new(None),
            looping: Cell::new(None),
            ending: OnceCell::new(),
            scopes: Scopes::default(),
            recorder: RefCell::new(Recorder::new(Box::new(sink))),
        }
    }

    pub fn now(&self) -> Nanos {
        self.now.get()
    }

    /// The time, as the script asks for it.
    pub fn read_clock(&self) -> Nanos {
        self.clock_readings.set(self.clock_readings.get() + 1);
        self.advance(costs::CLOCK_READ);
        self.now()
    }

    pub fn advance(&self, time: Nanos) {
        self.now.set(self.now() + time);
    }

    /// Waits for a job's turn. `job` is absent when the wake-up is for nothing that the trace shows.
    pub(crate) fn sleep_until(&self, until: Nanos, job: Option<JobId>) -> Result<(), Halt> {
        if until > MAX_TIME {
            return Err(self.end(Ending::Refused(Limit::VirtualDays(MAX_DAYS))));
        }
        if until > self.now() {
            if let Some(job) = job {
                self.record(Event::Slept { until, job });
            }
            self.now.set(until);
        }
        Ok(())
    }

    /// Where the top of the call stack is.
    pub fn here(&self) -> Option<Span> {
        self.here.get()
    }

    pub fn set_here(&self, span: Option<Span>) {
        self.here.set(span);
    }

    /// Notes an iteration, so that time spent in a loop can be shown at that loop. Returns that time so far.
    pub fn note_loop(&self, span: Option<Span>) -> Nanos {
        let since = self.looping.get().map_or(self.now(), |(_, since)| since);
        self.looping.set(Some((span, since)));
        self.now() - since
    }

    /// Spends time inside one call. If that is long, it is shown at the call.
    pub fn block_for(&self, time: Nanos) {
        if time >= MILLISECOND {
            self.note_loop(self.here());
        }
        self.advance(time);
    }

    /// Spends time on work that was done with no hooks, and shows its calls as folded.
    pub fn pass_unseen(&self, time: Nanos, calls: u64) {
        if calls == 0 {
            return self.advance(time);
        }
        let fold = |calls| self.record(Event::Folded(Box::new(Fold { calls, ..Fold::default() })));
        // The fold opens first, so that the time falls inside it.
        fold(0);
        self.advance(time);
        fold(calls);
    }

    pub fn time_left(&self) -> Nanos {
        MAX_TIME.saturating_sub(self.now())
    }

    pub fn can_afford(&self, cost: Cost) -> bool {
        cost.budget < self.budget.left()
    }

    pub fn check(&self) -> Result<(), Halt> {
        if self.ending().is_some() { Err(Halt) } else { Ok(()) }
    }

    pub fn spend(&self, cost: Cost) -> Result<(), Halt> {
        self.check()?;
        self.advance(cost.time);
        if self.budget.spend(cost.budget) { self.pass_milestone() } else { Ok(()) }
    }

    /// Spends only in a task that has gone on for long, so that an animation or a short loop never pays.
    pub fn spend_if_starving(&self, cost: Cost) -> Result<(), Halt> {
        if self.budget.is_in_long_task() { self.spend(cost) } else { Ok(()) }
    }

    /// All that this agent may spend.
    pub fn budget(&self) -> u64 {
        self.budget.limit
    }

    /// Sends the trace so far ahead of it, since the supervisor may end the run at any moment from here on.
    pub fn pulse(&self, pulse: Pulse) {
        self.flush();
        self.shared.supervisor.get().inspect(|supervisor| supervisor(pulse));
    }

    #[cold]
    fn pass_milestone(&self) -> Result<(), Halt> {
        // A long run's first steps can be played while it goes on.
        self.shared.progress.update(|furthest| furthest.max(self.budget.progress()));
        self.pulse(Pulse::Spent(self.shared.progress.get()));
        if self.recorder.borrow().watcher.as_ref().is_some_and(|watcher| watcher.has_seen_enough()) {
            return Err(self.end(Ending::Stopped));
        }
        let Some(culprit) = self.budget.culprit() else { return Ok(()) };
        let recorder = self.recorder.borrow();
        let (starved, starved_count) = recorder.starved_by(culprit);
        let span = recorder.blame(culprit, self.looping.get().and_then(|(span, _)| span).or(self.here()));
        drop(recorder);
        Err(self.end(Ending::Runaway(Verdict { culprit, span, starved, starved_count })))
    }

    /// Ends the run. The first ending stands, and it leaves at once, since the engine may not survive unwinding.
    pub fn end(&self, ending: Ending) -> Halt {
        self.record(Event::Ended(ending.clone()));
        self.ending.get_or_init(|| ending);
        Halt
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.get()
    }

    /// Gives the verdict that spending the rest of the budget on the running code would give.
    pub fn run_away(&self) -> Halt {
        self.spend(Cost { time: 0, budget: self.budget() }).err().unwrap_or(Halt)
    }

    /// The running loop has no way out. Nothing more will come of this agent, though another can still terminate it.
    pub fn get_stuck(&self) -> Halt {
        self.pace.is_stuck.set(true);
        self.run_away()
    }

    /// Stops a worker as of that moment, wherever its own clock is.
    pub fn terminate(&self, at: Nanos) {
        self.pace.terminated_at.set(Some(self.pace.terminated_at.get().map_or(at, |earlier| earlier.min(at))));
    }

    pub(crate) fn has_company(&self) -> bool {
        self.shared.has_workers.get()
    }

    /// When this agent next has something to do.
    pub(crate) fn next_turn(&self) -> Option<Nanos> {
        let first = self.pace.waits_until.get().into_iter().chain(self.pace.next_letter.get()).min()?;
        Some(first.max(self.now()))
    }

    pub(crate) fn flush(&self) {
        self.recorder.borrow_mut().flush();
    }

    pub fn record(&self, event: Event) {
        if self.ending().is_some() {
            return;
        }
        let at = self.now();
        let mut recorder = self.recorder.borrow_mut();
        if let Some((span, since)) = self.looping.take()
            && at - since >= MILLISECOND
        {
            recorder.record(Entry { at, span, event: Event::Worked { since } });
        }
        recorder.record(Entry { at, span: self.here(), event });
    }

    pub fn set_watcher(&self, watcher: Rc<dyn Watcher>) {
        self.recorder.borrow_mut().watcher = Some(watcher);
    }

    /// Whether a call of this function would go unrecorded, so that describing it is wasted work.
    pub fn would_fold_call(&self, function: Option<Span>) -> bool {
        self.recorder.borrow().would_fold_call(function)
    }

    /// Starts over at noting where time goes.
    pub(crate) fn start_profile(&self) {
        self.recorder.borrow_mut().profile = Some(Profile::starting_at(self.now()));
    }

    pub(crate) fn finish_profile(&self) -> (Vec<ScriptRun>, Option<Blame>) {
        self.recorder.borrow_mut().profile.take().unwrap_or_default().finish()
    }

    fn next_job(&self) -> JobId {
        self.shared.last_job.update(|last| last + 1);
        JobId(self.shared.last_job.get())
    }

    pub fn add(&self, card: Card, place: Place) -> JobId {
        let job = self.next_job();
        self.scopes.capture(job);
        self.record(Event::Added { job, card, place });
        job
    }

    pub(crate) fn move_job(&self, job: JobId, place: Place, why: MoveReason) {
        self.record(Event::Moved { job, place, why, card: None });
    }

    pub(crate) fn run<H: Host>(
        &self,
        host: &mut H,
        job: Job<H::Callback>,
        why: StartReason,
    ) -> Result<Completion, Halt> {
        self.run_as(job.id, why, || host.call(job.callback))
    }

    /// Shows `steps` as the running of a queued job.
    pub(crate) fn run_as<T>(
        &self,
        job: JobId,
        why: StartReason,
        steps: impl FnOnce() -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.set_here(None);
        self.spend(self.budget.start_job(why))?;
        self.scopes.enter(job);
        self.record(Event::Started { job, why });
        self.finish(job, None, steps)
    }

    /// Shows `steps` as a job that the host calls directly, with no queue in between.
    pub fn invoke<T>(&self, card: Card, steps: impl FnOnce() -> Result<T, Halt>) -> Result<T, Halt> {
        let (job, caller) = (self.next_job(), self.here());
        self.record(Event::Invoked { job, card });
        self.finish(job, caller, steps)
    }

    fn finish<T>(&self, job: JobId, caller: Option<Span>, steps: impl FnOnce() -> Result<T, Halt>) -> Result<T, Halt> {
        let result = steps()?;
        self.check()?;
        self.set_here(caller);
        self.record(Event::Finished { job });
        Ok(result)
    }
}
