//! Why the loop took one task, or one of Node's callbacks, before another.

use super::Causes;
use super::lives::{Life, Placement, Tie};
use super::order::{Rule, Ruling, in_one_lane};
use crate::{AgentId, JobKind, Lane, Phase, Place, Wait};

impl Causes {
    pub(super) fn between_tasks<'a>(&'a self, agent: AgentId, jobs @ [first, rival]: [&'a Life; 2]) -> Ruling<'a> {
        let at_start = |rule| (rule, first.start.step, jobs);
        let is_frame_callback = |life: &Life| life.lane() == Some(Lane::AnimationFrames);
        if is_frame_callback(first) && is_frame_callback(rival) && rival.placed_before(first.start).is_some() {
            return in_one_lane(Lane::AnimationFrames, jobs);
        }
        // A listener or a frame callback gets its turn when its task does.
        let [task, other] = jobs.map(|life| match life.kind().is_between_tasks() {
            true => life,
            false => self.enclosing(life).last().unwrap_or(life),
        });
        if task.is(other) {
            let in_two_steps = task.kind() == JobKind::Rendering && first.kind() != rival.kind();
            return at_start(if in_two_steps { Rule::RenderSteps } else { Rule::InTurn });
        }
        let other =
            other.press.filter(|_| other.placed_before(task.start).is_none()).map_or(other, |press| self.life(press));
        let tasks = [task, other];
        if task.start.folded {
            return (Rule::Folded, task.start.step, jobs);
        }
        let Some(placed) = other.placed_before(task.start) else {
            return at_start(match other.origin.map(|origin| origin.tie) {
                _ if other.placed_before(first.start).is_some() => Rule::WithinTask,
                Some(Tie::Crossed) => Rule::NotArrived,
                _ if !other.placements.is_empty() || other.start.folded => Rule::NotYetScheduled,
                _ if task.placements.is_empty() => Rule::InTurn,
                _ if other.after_loop => Rule::AfterLoop,
                _ => Rule::NotYetScheduled,
            });
        };
        if !task.is(first) && (task.kind().is_top_level() || task.kind().is_between_tasks()) {
            return self.contest(agent, tasks);
        }
        if let Some(fork) = self.forks.iter().rev().find(|fork| fork.agent == agent && fork.decides(task, other)) {
            return (Rule::Race, fork.mark.step, tasks);
        }
        between_timers(tasks).unwrap_or_else(|| by_place(placed, tasks))
    }
}

fn between_timers(jobs @ [first, rival]: [&Life; 2]) -> Option<Ruling<'_>> {
    let (own, other) = (first.timer()?, rival.timer()?);
    let (rule, step) = match first.lane()? {
        _ if own.due <= other.due && own.delay.ms == other.delay.ms && own.set.tick < other.set.tick => {
            (Rule::SetFirst, own.set.step)
        }
        _ if own.due <= other.due => (Rule::DueFirst([own.due, other.due]), first.placements.last()?.mark.step),
        Lane::Tasks if own.delay.ms == 0 => (Rule::ZeroQueuedAtOnce, own.set.step),
        Lane::Phase(_) if own.delay.ms != other.delay.ms => (Rule::TimerList, first.start.step),
        _ => return None,
    };
    Some((rule, step, jobs))
}

fn by_place<'a>(placed: &Placement, jobs @ [first, rival]: [&'a Life; 2]) -> Ruling<'a> {
    let start = first.start;
    let rule = match (first.placements.last().map(|own| own.place), placed.place) {
        (Some(Place::Queued { lane, rank }), Place::Queued { lane: other_lane, rank: other_rank }) => {
            match (lane, other_lane) {
                (Lane::Phase(own), Lane::Phase(other)) if own != other => Rule::Phases([own, other]),
                _ if lane != other_lane => Rule::ServedFirst,
                _ if rank < other_rank => Rule::Priority,
                _ => return in_one_lane(lane, jobs),
            }
        }
        (Some(Place::Queued { lane: Lane::Phase(own), .. }), Place::Waiting(wait)) => {
            let is_shortest = rival.timer().is_some_and(|timer| timer.delay.ms == 1);
            let has_had_no_pass = is_shortest && placed.mark.timer_passes == start.timer_passes;
            let awaited_phase = match wait {
                Wait::Timer { due, .. } if due <= start.at || has_had_no_pass => Some(Phase::Timers),
                Wait::Pool { due, .. } | Wait::Io { due, .. } if due <= start.at => Some(Phase::Poll),
                Wait::Port => Some(Phase::Poll),
                _ => None,
            };
            match awaited_phase {
                Some(other) if other != own => Rule::Phases([own, other]),
                Some(Phase::Poll) if wait != Wait::Port => Rule::MissedPoll,
                Some(Phase::Timers) => Rule::ServedFirst,
                _ => Rule::StillWaiting(wait),
            }
        }
        (Some(_), Place::Waiting(wait)) => Rule::StillWaiting(wait),
        _ => Rule::CalledDirectly,
    };
    (rule, start.step, jobs)
}
