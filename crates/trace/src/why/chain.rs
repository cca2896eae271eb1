//! From a console line back to the script, or to something that the scenario brought.

use std::collections::BTreeMap;

use super::Causes;
use super::lives::{Actor, Life, Origin, Tie};
use crate::{MoveReason, Place};

/// One link of a chain of causes.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The step that shows it.
    pub step: usize,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Logged {
        by: Actor,
    },
    /// With no job on the stack.
    LoggedByHost {
        after: Option<Actor>,
    },
    /// The wait of `job` ended, and it joined a lane.
    Arrived {
        job: Actor,
        why: MoveReason,
    },
    Tied {
        job: Actor,
        tie: Tie,
        by: Actor,
    },
    /// The same code had led to itself `times` times before. The chain goes on from its first run, at the link's step.
    Repeated {
        job: Actor,
        times: usize,
    },
    /// The last link: the top-level code starts.
    Script(Actor),
    /// The last link: a click, a request, or, with any other job or none, the page's markup.
    Scenario(Option<Actor>),
}

impl Causes {
    /// The latest cause first. Empty if there is no such write.
    pub fn chain(&self, write: usize) -> Vec<Link> {
        let Some(write) = self.writes.get(write) else { return Vec::new() };
        let actor = |life| self.life(life).actor.clone();
        let cause = match write.job {
            Some(job) => Cause::Logged { by: actor(job) },
            None => Cause::LoggedByHost { after: write.after.map(actor) },
        };
        let mut links = vec![Link { step: write.mark.step, cause }];
        match write.job.or(write.after) {
            Some(job) => self.follow(&self.ancestry(job), &mut links),
            None => links.push(Link { step: 0, cause: Cause::Scenario(None) }),
        }
        links
    }

    fn ancestry(&self, job: usize) -> Vec<Forebear<'_>> {
        let forebear = |life: usize, ran: bool| {
            let life = self.life(life);
            Forebear { life, ran, origin: if ran { life.cause() } else { life.origin } }
        };
        let next = |later: &Forebear| later.origin.map(|origin| forebear(origin.by, origin.tie != Tie::Folded));
        std::iter::successors(Some(forebear(job, true)), next).collect()
    }

    fn follow(&self, ancestry: &[Forebear], links: &mut Vec<Link>) {
        let mut runs: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, forebear) in ancestry.iter().enumerate().filter(|(_, forebear)| forebear.ran) {
            runs.entry(forebear.site()).or_default().push(index);
        }
        let mut index = 0;
        while let Some(forebear @ &Forebear { life, ran, origin }) = ancestry.get(index) {
            let job = life.actor.clone();
            let runs = runs.get(&forebear.site()).filter(|_| ran && job.card.span.is_some());
            let earlier = runs.map_or(&[][..], |runs| &runs[runs.partition_point(|run| *run <= index)..]);
            if let [_, .., first] = *earlier {
                let step = ancestry[first].life.start.step;
                links.push(Link { step, cause: Cause::Repeated { job, times: earlier.len() } });
                index = first;
                continue;
            }
            links.extend(arrival(life).filter(|_| ran));
            links.push(match origin {
                Some(Origin { tie, by, step, .. }) => {
                    Link { step, cause: Cause::Tied { job, tie, by: self.life(by).actor.clone() } }
                }
                None if job.card.kind.is_top_level() => Link { step: life.start.step, cause: Cause::Script(job) },
                None => {
                    let step = life.placements.last().filter(|_| ran).map_or(life.start, |placed| placed.mark).step;
                    Link { step, cause: Cause::Scenario(Some(job)) }
                }
            });
            index += 1;
        }
    }
}

struct Forebear<'a> {
    life: &'a Life,
    /// Unset for the first job from some place in the code, which is in the chain only for who made it.
    ran: bool,
    origin: Option<Origin>,
}

impl Forebear<'_> {
    /// The engine's own jobs share the span of the call that led to them.
    fn site(&self) -> (Option<(u32, u32)>, bool) {
        let card = &self.life.actor.card;
        (card.span.map(|span| (span.start, span.end)), matches!(card.kind, crate::JobKind::Engine(_)))
    }
}

/// The end of a wait that no job ended.
fn arrival(life: &Life) -> Option<Link> {
    let (waited, _) = life.wait().filter(|_| life.settled.is_none() && life.origin.is_some())?;
    let is_arrival = |place, tick| matches!(place, Place::Queued { .. }) && tick > waited.tick;
    let arrived = life.placements.iter().find(|placed| is_arrival(placed.place, placed.mark.tick))?;
    Some(Link { step: arrived.mark.step, cause: Cause::Arrived { job: life.actor.clone(), why: arrived.why? } })
}
