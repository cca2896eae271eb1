//! The one owner of virtual time, the budget, the choices and the record.

mod budget;
mod busy_wait;
mod fold;
mod profile;
mod recorder;
mod scopes;

use std::cell::{Cell, RefCell};

use loopscope_trace::{
    Blame, Card, Choice, Ending, Entry, Event, JobId, Limit, MILLISECOND, MoveReason, Nanos, Place, ScriptRun, Span,
    StartReason, Verdict,
};

pub use busy_wait::{BusyWait, Patience};
pub use scopes::{Scope, Scopes};

use crate::costs::{self, Cost};
use crate::{Completion, Halt, Host, Job};
use budget::Budget;
use profile::Profile;
use recorder::Recorder;

/// Keeps every time exact as a JavaScript number.
const MAX_DAYS: u32 = 100;
const MAX_TIME: Nanos = MAX_DAYS as Nanos * 86_400_000 * MILLISECOND;

pub struct World {
    now: Cell<Nanos>,
    clock_readings: Cell<u64>,
    here: Cell<Option<Span>>,
    /// The loop that has run since the last event, and since when.
    looping: Cell<Option<(Option<Span>, Nanos)>>,
    halted: Cell<bool>,
    last_job: Cell<u32>,
    answers: RefCell<std::vec::IntoIter<bool>>,
    budget: Budget,
    pub scopes: Scopes,
    recorder: RefCell<Recorder>,
}

impl World {
    /// `sink` gets the trace in chunks, while the run goes on.
    pub fn new(answers: Vec<bool>, sink: impl FnMut(Vec<Entry>) + 'static) -> Self {
        Self {
            now: Cell::new(0),
            clock_readings: Cell::new(0),
            here: Cell::new(None),
            looping: Cell::new(None),
            halted: Cell::new(false),
            last_job: Cell::new(0),
            answers: RefCell::new(answers.into_iter()),
            budget: Budget::default(),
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

    /// Notes an iteration, so that time spent in a loop can be shown at that loop.
    pub fn note_loop(&self, span: Option<Span>) {
        let since = self.looping.get().map_or(self.now(), |(_, since)| since);
        self.looping.set(Some((span, since)));
    }

    pub fn check(&self) -> Result<(), Halt> {
        if self.halted.get() { Err(Halt) } else { Ok(()) }
    }

    pub fn spend(&self, cost: Cost) -> Result<(), Halt> {
        self.check()?;
        self.advance(cost.time);
        if self.budget.spend(cost.budget) { self.pass_milestone() } else { Ok(()) }
    }

    #[cold]
    fn pass_milestone(&self) -> Result<(), Halt> {
        // A long run's first steps can be played while it goes on.
        self.recorder.borrow_mut().flush();
        let Some(culprit) = self.budget.culprit() else { return Ok(()) };
        let recorder = self.recorder.borrow();
        let (starved, starved_count) = recorder.starved_by(culprit);
        let span = recorder.blame(culprit, self.looping.get().and_then(|(span, _)| span).or(self.here()));
        drop(recorder);
        Err(self.end(Ending::Runaway(Verdict { culprit, span, starved, starved_count })))
    }

    /// Ends the run. The first ending stands, and it leaves at once, since the engine may not survive unwinding.
    pub fn end(&self, ending: Ending) -> Halt {
        self.record(Event::Ended(ending));
        self.halted.set(true);
        Halt
    }

    pub fn record(&self, event: Event) {
        if self.halted.get() {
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

    pub(crate) fn choose(&self, choice: Choice, usual: bool) -> bool {
        let answer = self.answers.borrow_mut().next().unwrap_or(usual);
        self.record(Event::Chose { choice, answer });
        answer
    }

    fn next_job(&self) -> JobId {
        self.last_job.set(self.last_job.get() + 1);
        JobId(self.last_job.get())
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
