//! One pass over a trace that notes who made each job.

use std::collections::BTreeMap;

use super::Causes;
use super::lives::{Actor, Fork, Life, Mark, Origin, Placement, Tie, Write};
use crate::{
    AgentId, Card, Entry, Event, Fold, Frame, InputAction, JobId, JobKind, MoveReason, Phase, Place, Playback,
};

#[derive(Default)]
struct Thread {
    /// The jobs on the stack, each with its depth there.
    running: Vec<(usize, usize)>,
    depth: usize,
    last_finished: Option<usize>,
    last_started: Option<usize>,
    timer_passes: u32,
    loop_emptied: bool,
}

impl Thread {
    fn top(&self) -> Option<usize> {
        self.running.last().map(|(_, life)| *life)
    }
}

#[derive(Default)]
struct Reader {
    causes: Causes,
    known: BTreeMap<JobId, usize>,
    /// The first job from each place in the code.
    first_from: BTreeMap<Option<(u32, u32)>, usize>,
    threads: BTreeMap<AgentId, Thread>,
    agent: AgentId,
    now: Mark,
    last_moved: Option<usize>,
}

pub(super) fn read(playback: &Playback) -> Causes {
    let mut reader = Reader::default();
    for (index, entry) in playback.entries().iter().enumerate() {
        let (tick, timer_passes) = (reader.now.tick + 1, reader.thread().timer_passes);
        reader.now = Mark { tick, step: playback.step_of_entry(index), at: entry.at, timer_passes, folded: false };
        reader.take(entry);
    }
    reader.causes
}

fn site(card: &Card) -> Option<(u32, u32)> {
    card.span.map(|span| (span.start, span.end))
}

impl Reader {
    fn thread(&mut self) -> &mut Thread {
        self.threads.entry(self.agent).or_default()
    }

    fn take(&mut self, entry: &Entry) {
        let (mark, agent) = (self.now, self.agent);
        match &entry.event {
            Event::Switched(next) => self.agent = *next,
            Event::Added { job, card, place } => {
                let origin = self.origin(card, Tie::Scheduled, entry.span.is_some());
                let life = self.add(*job, card, origin);
                self.place(life, *place, None);
            }
            Event::Moved { job, place, why, card } => self.take_move(*job, *place, *why, card.as_ref()),
            Event::Started { job, .. } => self.start(self.known[job]),
            Event::Invoked { job, card } => {
                let origin = self.origin(card, Tie::Called, true);
                let life = self.add(*job, card, origin);
                self.start(life);
            }
            Event::Entered(_) => self.thread().depth += 1,
            Event::Left(_) | Event::Finished { .. } => {
                let depth = self.thread().depth - 1;
                self.unwind_to(depth);
            }
            Event::Logged { level, .. } => {
                let (job, after) = (self.thread().top(), self.thread().last_finished);
                self.causes.writes.push(Write { mark, agent, level: *level, job, after });
            }
            &Event::Chose { choice, answer } => {
                self.causes.forks.push(Fork { mark, agent, choice, answer, next_task: None })
            }
            Event::PhaseEntered { phase, .. } => {
                let thread = self.thread();
                thread.timer_passes += u32::from(*phase == Phase::Timers);
                thread.loop_emptied = false;
            }
            Event::LoopEmptied => self.thread().loop_emptied = true,
            Event::Folded(fold) => self.take_fold(fold),
            _ => {}
        }
    }

    fn tied(&self, tie: Tie, by: usize) -> Origin {
        Origin { tie, by, step: self.now.step }
    }

    fn origin(&mut self, card: &Card, tie: Tie, by_code: bool) -> Option<Origin> {
        let thread = self.thread();
        let (top, last) = (thread.top(), thread.last_finished);
        if matches!(card.kind, JobKind::Input(_) | JobKind::Request(_)) {
            return None;
        }
        // The browser sets the next beat as this one starts, and Node once it is over.
        let is_beat = |life: &usize| {
            let earlier = &self.causes.life(*life).actor.card;
            let is_interval = |card: &Card| matches!(card.kind, JobKind::Interval(_));
            !by_code && is_interval(card) && is_interval(earlier) && card.span == earlier.span
        };
        match (top.or(last).filter(is_beat), top) {
            (Some(beat), _) => Some(self.tied(Tie::Beat, beat)),
            (None, Some(top)) => Some(self.tied(tie, top)),
            (None, None) if card.kind.is_top_level() && self.agent == AgentId::MAIN => None,
            (None, None) => {
                let has_crossed = card.kind.is_top_level() || card.kind == JobKind::Message;
                let crossing = self.latest_elsewhere().filter(|_| has_crossed).map(|by| self.tied(Tie::Crossed, by));
                crossing.or(last.map(|last| self.tied(Tie::After, last)))
            }
        }
    }

    fn latest_elsewhere(&self) -> Option<usize> {
        let others = self.threads.iter().filter(|(agent, _)| **agent != self.agent);
        others.filter_map(|(_, thread)| thread.last_started).max_by_key(|life| self.causes.life(*life).start.tick)
    }

    fn add(&mut self, job: JobId, card: &Card, origin: Option<Origin>) -> usize {
        let index = self.causes.lives.len();
        self.causes.lives.push(Life {
            actor: Actor { job, card: card.clone() },
            origin,
            settled: None,
            placements: Vec::new(),
            start: self.now,
            has_started: false,
            press: self.last_moved.filter(|_| card.kind == JobKind::Input(InputAction::Release)),
            outer: None,
            after_loop: false,
        });
        self.known.insert(job, index);
        self.first_from.entry(site(card)).or_insert(index);
        index
    }

    fn place(&mut self, life: usize, place: Place, why: Option<MoveReason>) {
        self.causes.lives[life].placements.push(Placement { mark: self.now, place, why });
    }

    fn take_move(&mut self, job: JobId, place: Place, why: MoveReason, card: Option<&Card>) {
        let index = self.known[&job];
        self.last_moved = Some(index);
        let tie = match why {
            MoveReason::PromiseFulfilled => Some(Tie::Fulfilled),
            MoveReason::PromiseRejected => Some(Tie::Rejected),
            _ => None,
        };
        let settled = tie.zip(self.thread().top()).map(|(tie, by)| self.tied(tie, by));
        self.place(index, place, Some(why));
        let life = &mut self.causes.lives[index];
        life.settled = settled.or(life.settled);
        if let Some(card) = card {
            life.actor.card = card.clone();
        }
    }

    fn start(&mut self, index: usize) {
        let now = self.now;
        let thread = self.thread();
        let (outer, after_loop) = (thread.top(), thread.loop_emptied);
        thread.running.push((thread.depth, index));
        thread.last_started = Some(index);
        thread.depth += 1;
        let life = &mut self.causes.lives[index];
        (life.start, life.has_started, life.outer, life.after_loop) = (now, true, outer, after_loop);
        if !life.kind().is_between_tasks() {
            let open = self.causes.forks.iter_mut().rev().take_while(|fork| fork.next_task.is_none());
            open.for_each(|fork| fork.next_task = Some(life.actor.job));
        }
    }

    fn unwind_to(&mut self, depth: usize) {
        let thread = self.thread();
        thread.depth = depth;
        while let Some((_, life)) = thread.running.pop_if(|(its_depth, _)| *its_depth >= depth) {
            thread.last_finished = Some(life);
        }
    }

    fn take_fold(&mut self, fold: &Fold) {
        self.now.folded = true;
        // With no other job in the stretch, whatever it placed is the running job's doing.
        let only_job = self.thread().top().filter(|_| fold.jobs == 0);
        self.thread().timer_passes += u32::from(fold.phase.is_some());
        self.unwind_to(fold.kept_frames as usize);
        let only_job = only_job.filter(|job| self.thread().top() == Some(*job));
        for frame in &fold.pushed {
            match frame {
                Frame::Job { job, card } => {
                    let life = self.met_in_fold(*job, card, None);
                    self.now.tick += 1;
                    self.start(life);
                }
                Frame::Call(_) => self.thread().depth += 1,
            }
        }
        for (job, card, place) in &fold.placed {
            let life = self.met_in_fold(*job, card, only_job);
            self.now.tick += 1;
            self.place(life, *place, None);
        }
    }

    fn met_in_fold(&mut self, job: JobId, card: &Card, maker: Option<usize>) -> usize {
        if let Some(known) = self.known.get(&job) {
            self.causes.lives[*known].actor.card = card.clone();
            return *known;
        }
        let origin = match (maker, self.first_from.get(&site(card)).filter(|_| card.span.is_some()).copied()) {
            _ if matches!(card.kind, JobKind::Input(_) | JobKind::Request(_)) => None,
            (Some(maker), _) => Some(self.tied(Tie::Scheduled, maker)),
            (None, Some(first)) => Some(self.tied(Tie::Folded, first)),
            (None, None) => self.thread().last_finished.map(|last| self.tied(Tie::After, last)),
        };
        self.add(job, card, origin)
    }
}
