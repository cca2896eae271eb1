//! The rule that put one console line before another.
//!
//! The later line's causes are followed back to the job that was already in play when the earlier line's job started.
//! The loop chose between those two, and where each of them stood says by which rule.

use super::Causes;
use super::lives::{Actor, Life, Tie, Write};
use crate::{AgentId, JobKind, Lane, Level, Nanos, Phase, Place, Wait};

#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub rule: Rule,
    /// The step at which the order was decided.
    pub step: usize,
    /// The job that went first, and the job that had to wait. `None` stands for the host, where it wrote the line.
    pub jobs: [Option<Actor>; 2],
    /// Whether each of those only led to its line, and did not log it.
    pub indirect: [bool; 2],
}

/// In each of these, "the first" and "the second" are the jobs of an [`Order`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// One job logged both lines.
    SameJob,
    /// The host called one job while it was running the other.
    Nested,
    /// The first scheduled the second, which had to wait for the stack to empty.
    RunToCompletion,
    /// The first is top-level code, which nothing interrupts.
    TopLevelFirst,
    /// The first settled the promise that the second waited for.
    Unblocked,
    /// The second is the next beat of the first.
    NextBeat,
    /// Both were in this lane, and the first had joined it earlier.
    QueuedFirst(Lane),

    /// The first is a microtask or a tick, and the second is neither.
    MicrotasksFirst,
    /// The same, where the second is a listener of the task that is still running.
    BetweenListeners,
    TicksFirst,
    /// The second is a tick that was queued while Node was running microtasks.
    MicrotasksDrain,
    /// The same, where those microtasks began with an ES module's top-level code.
    ModuleIsMicrotask,
    /// The second is a queued microtask or tick, but the host ran none before it called the first.
    NoCheckpoint,

    /// Timers of one delay run in the order they were set.
    SetFirst,
    /// When each timer was due. The two can be equal.
    DueFirst([Nanos; 2]),
    /// The browser queued a 0 ms timer before it noticed that the second had fallen due.
    ZeroQueuedAtOnce,
    /// The second was due earlier, but Node was serving the list of the first's delay.
    TimerList,
    /// Node's loop reached the first's phase before the second's.
    Phases([Phase; 2]),
    /// The second became ready only after the poll phase that runs the first had looked.
    MissedPoll,
    /// Node runs close callbacks newest first.
    NewestFirst,
    /// The first is a browser task of a higher priority.
    Priority,
    /// They belong to two steps of one frame.
    RenderSteps,
    /// The host called both directly, one after the other.
    InTurn,
    /// The second was scheduled during the task that the first is a part of.
    WithinTask,
    /// The host called the first directly, without going back to its queues.
    CalledDirectly,
    /// The host called the second directly, once Node's loop had ended.
    AfterLoop,
    /// The second was still waiting for this.
    StillWaiting(Wait),
    /// Real timing decides.
    Race,

    /// They ran on two threads.
    Threads,
    /// The second had yet to arrive from another thread.
    NotArrived,
    /// One line is Node's report of a rejection, which it looks for once the microtasks have run out.
    RejectionCheck,
    /// The host wrote one of the lines between two jobs.
    HostWrote,
    /// The second did not exist yet.
    NotYetScheduled,
    /// Both were ready, in places that the host serves in a fixed order.
    ServedFirst,
    /// It was decided in a folded stretch.
    Folded,
}

/// A rule, its step, and the two jobs that it is about.
pub(super) type Ruling<'a> = (Rule, usize, [&'a Life; 2]);

impl Causes {
    /// Why the earlier of two console writes is the earlier. `None` unless they are two writes of this run.
    pub fn order(&self, one: usize, other: usize) -> Option<Order> {
        let late = self.writes.get(one.max(other)).filter(|_| one != other)?;
        Some(self.order_of_writes(&self.writes[one.min(other)], late))
    }

    /// The same for the starts of two of the main thread's jobs.
    pub(crate) fn order_of_starts(&self, jobs: [usize; 2]) -> Order {
        let [early, late] = jobs.map(|job| Write {
            mark: self.life(job).start,
            agent: AgentId::MAIN,
            level: Level::Log,
            job: Some(job),
            after: None,
        });
        self.order_of_writes(&early, &late)
    }

    fn order_of_writes(&self, early: &Write, late: &Write) -> Order {
        let loggers = [early, late].map(|write| write.job.map(|job| self.life(job)));
        let [Some(first), Some(second)] = loggers else {
            let is_check = |write: &Write| write.job.is_none() && write.level == Level::Unhandled;
            let rule = match (early.agent == late.agent, is_check(early) != is_check(late)) {
                (false, _) => Rule::Threads,
                (true, true) => Rule::RejectionCheck,
                (true, false) => Rule::HostWrote,
            };
            let jobs = loggers.map(|life| Some(life?.actor.clone()));
            return Order { rule, step: early.mark.step, jobs, indirect: [false; 2] };
        };
        let (rule, step, jobs) = self.rule(early, late, [first, second]);
        let indirect = [!jobs[0].is(first), !jobs[1].is(second)];
        Order { rule, step, jobs: jobs.map(|life| Some(life.actor.clone())), indirect }
    }

    fn rule<'a>(&'a self, early: &Write, late: &Write, jobs @ [first, second]: [&'a Life; 2]) -> Ruling<'a> {
        let encloses = |outer: &Life, inner| self.enclosing(inner).any(|life| life.is(outer));
        if first.is(second) {
            return (Rule::SameJob, early.mark.step, jobs);
        }
        if encloses(first, second) || encloses(second, first) {
            return (Rule::Nested, first.start.step.max(second.start.step), jobs);
        }
        if early.agent != late.agent {
            return (Rule::Threads, early.mark.step, jobs);
        }

        let mut rival = second;
        while !is_in_play(rival, first)
            && let Some(cause) = rival.cause().filter(|cause| cause.tie.is_causal())
        {
            let maker = self.life(cause.by);
            if maker.is(first) {
                let rule = match cause.tie {
                    Tie::Fulfilled | Tie::Rejected => Rule::Unblocked,
                    Tie::Beat => Rule::NextBeat,
                    Tie::Called => Rule::Nested,
                    _ => Rule::RunToCompletion,
                };
                return (rule, cause.step, [first, rival]);
            }
            if maker.start.tick < first.start.tick {
                break;
            }
            rival = maker;
        }
        self.contest(early.agent, [first, rival])
    }

    pub(super) fn contest<'a>(&'a self, agent: AgentId, jobs @ [first, rival]: [&'a Life; 2]) -> Ruling<'a> {
        let at_start = |rule| (rule, first.start.step, jobs);
        let is_microtask = |life: &Life| match life.lane() {
            Some(lane) => matches!(lane, Lane::Microtasks | Lane::NextTick),
            None => life.kind().is_between_tasks(),
        };
        if first.kind().is_top_level() {
            return at_start(Rule::TopLevelFirst);
        }
        if is_microtask(first) && !is_microtask(rival) {
            return self.microtask_against_task(agent, jobs);
        }
        if first.start.folded {
            return at_start(Rule::Folded);
        }
        let place = rival.placed_before(first.start).map(|placed| placed.place);
        let Some(Place::Queued { lane: lane @ (Lane::Microtasks | Lane::NextTick), .. }) = place else {
            return self.between_tasks(agent, jobs);
        };
        let by_module = rival.origin.is_some_and(|origin| self.life(origin.by).kind() == JobKind::Module);
        match first.lane() {
            Some(own) if own == lane => in_one_lane(lane, jobs),
            Some(Lane::NextTick) => at_start(Rule::TicksFirst),
            Some(Lane::Microtasks) if by_module => at_start(Rule::ModuleIsMicrotask),
            Some(Lane::Microtasks) => at_start(Rule::MicrotasksDrain),
            _ => at_start(Rule::NoCheckpoint),
        }
    }

    fn microtask_against_task<'a>(&'a self, agent: AgentId, jobs @ [first, rival]: [&'a Life; 2]) -> Ruling<'a> {
        if rival.kind() == JobKind::Listener && rival.outer.is_some() && rival.outer == first.outer {
            return (Rule::BetweenListeners, first.start.step, jobs);
        }
        // A task that is not even ready lost to the task that these microtasks follow.
        let is_waiting = |at| rival.placed_before(at).is_some_and(|placed| matches!(placed.place, Place::Waiting(_)));
        match self.lineage(first).find(|life| !life.kind().is_between_tasks()) {
            Some(task)
                if !task.kind().is_top_level()
                    && !task.start.folded
                    && is_waiting(task.start)
                    && is_waiting(first.start) =>
            {
                self.between_tasks(agent, [task, rival])
            }
            _ => (Rule::MicrotasksFirst, first.start.step, jobs),
        }
    }
}

pub(super) fn in_one_lane<'a>(lane: Lane, jobs @ [first, _]: [&'a Life; 2]) -> Ruling<'a> {
    match jobs.map(|life| life.placed_before(first.start).map(|placed| placed.mark)) {
        [Some(own), Some(other)] if own.tick < other.tick => (Rule::QueuedFirst(lane), own.step, jobs),
        _ if lane == Lane::Phase(Phase::Close) => (Rule::NewestFirst, first.start.step, jobs),
        _ => (Rule::ServedFirst, first.start.step, jobs),
    }
}

/// Whether only the host stood between `life` and its turn when `other` started.
fn is_in_play(life: &Life, other: &Life) -> bool {
    life.placed_before(other.start).is_some_and(|placed| placed.place != Place::Waiting(Wait::Promise))
}
