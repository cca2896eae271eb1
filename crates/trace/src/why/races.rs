//! Whether a choice point stands between two jobs.

use super::lives::{Fork, Life};
use crate::{Choice, JobKind, Lane, MILLISECOND, Nanos, Phase, Place, Wait};

/// A frame on a quiet page comes no later than this after its request.
const FRAME_LAG: Nanos = 5 * MILLISECOND;

impl Fork {
    /// Whether the other answer would have let `rival` start before `first`.
    pub(super) fn decides(&self, first: &Life, rival: &Life) -> bool {
        self.mark.tick < first.start.tick && (self.swaps(first, rival, true) || self.swaps(rival, first, false))
    }

    fn place(&self, life: &Life) -> Option<Place> {
        life.placed_before(self.mark).map(|placed| placed.place)
    }

    /// Whether Node's next turn has it, however the clock stands.
    fn is_ready(&self, life: &Life) -> bool {
        use Phase::*;
        matches!(self.place(life), Some(Place::Queued { lane: Lane::Phase(Pending | Check | Close), .. }))
    }

    fn made_next(&self, life: &Life) -> bool {
        life.placements.first().is_some_and(|made| made.mark.tick == self.mark.tick + 1)
    }

    fn runs_next(&self, life: &Life) -> bool {
        self.next_task == Some(life.actor.job)
    }

    /// `subject` is the job that the question is about, and `won` whether it went first.
    fn swaps(&self, subject: &Life, other: &Life, won: bool) -> bool {
        let now = self.mark.at;
        let wait = |life: &Life| life.wait().map(|(_, wait)| wait);
        match (self.choice, self.place(subject)) {
            (Choice::ClockTicked, Some(Place::Waiting(Wait::Timer { due, .. }))) => {
                won == self.answer && due == (now / MILLISECOND + 1) * MILLISECOND && self.is_ready(other)
            }
            (Choice::TimersSplitByTick, Some(Place::Queued { lane: Lane::Phase(Phase::Timers), .. })) => {
                won != self.answer && (self.answer || self.runs_next(subject)) && self.is_ready(other)
            }
            (Choice::TimerSetAfterTick, None) => subject.timer().zip(other.timer()).is_some_and(|(own, older)| {
                let due_after_tick = own.due + if self.answer { 0 } else { MILLISECOND };
                won != self.answer
                    && self.made_next(subject)
                    && older.set.tick < own.set.tick
                    && older.due == due_after_tick
            }),
            (Choice::PoolFinished, Some(Place::Waiting(Wait::Pool { due, starts, .. }))) => {
                // A longer job may be in the pool too, but the choice is about one that is all but done.
                let is_nearly_done = starts <= now && due.abs_diff(now) < MILLISECOND / 3;
                won == self.answer
                    && is_nearly_done
                    && self.is_ready(other)
                    && other.lane() != Some(Lane::Phase(Phase::Pending))
            }
            (Choice::PoolOvertook, None) if self.made_next(subject) => match (wait(subject), self.place(other)) {
                (Some(Wait::Pool { starts, due: own, .. }), Some(Place::Waiting(Wait::Pool { due, .. }))) => {
                    own.abs_diff(due) <= (own - starts) / 10
                }
                _ => false,
            },
            (Choice::FrameQueuedFirst, Some(Place::Waiting(Wait::Display { .. }))) => {
                let is_queued_later = self.place(other).is_none() && other.wait().is_none();
                let [own, others] = [subject, other].map(|life| life.placements.last().map(|placed| placed.place));
                won == self.answer && is_queued_later && own == others
            }
            (Choice::FrameRunsFirst, Some(_)) if subject.kind() == JobKind::Rendering && won == self.answer => {
                match (wait(subject), self.place(other)) {
                    _ if !won => self.runs_next(other),
                    (
                        Some(Wait::Display { since, .. }),
                        Some(Place::Waiting(Wait::Timer { due, .. } | Wait::Network { due, .. })),
                    ) => due < since + FRAME_LAG,
                    (_, place) => matches!(place, Some(Place::Queued { lane: Lane::Tasks, .. })),
                }
            }
            (Choice::PageLoadsFirst, None) => {
                let is_loading = if won { subject.placements.is_empty() } else { subject.kind() == JobKind::Loading };
                won == self.answer
                    && is_loading
                    && matches!(self.place(other), Some(Place::Queued { lane: Lane::Tasks, .. }))
            }
            _ => false,
        }
    }
}
