//! Turns a stretch of repetition into one event that holds its net effect.

use std::collections::BTreeMap;

use loopscope_trace::{Entry, Event, Fold, JobId, Nanos, PageSummary, Span};
use rustc_hash::FxHashSet;

use super::recorder::State;

/// A stretch this short is clearer played than summarised...
const SHORT_STRETCH: usize = 48;
/// ...unless the trace already has this many entries.
const LONG_TRACE: usize = 20_000;

pub(super) struct Folding {
    net: Fold,
    /// Placements up to this one are in the recorded trace.
    last_shown: u64,
    placed: FxHashSet<JobId>,
    page: PageSummary,
    refs: BTreeMap<JobId, bool>,
    /// How often the delay monitors took each sample, which outlives the fold.
    samples: BTreeMap<Nanos, u32>,
    /// The entries themselves, for as long as the stretch is short.
    held: Option<Vec<Entry>>,
    reached: (Nanos, Option<Span>),
}

impl Folding {
    pub fn new(since: Nanos, state: &State, trace_length: usize) -> Self {
        Self {
            net: Fold { since, kept_frames: state.stack.len() as u32, ..Fold::default() },
            last_shown: state.placements,
            placed: FxHashSet::default(),
            page: PageSummary::default(),
            refs: BTreeMap::new(),
            samples: BTreeMap::new(),
            held: (trace_length < LONG_TRACE).then(Vec::new),
            reached: (since, None),
        }
    }

    pub fn is_long(&self) -> bool {
        self.held.is_none()
    }

    /// Takes in an entry that `state` has yet to follow.
    pub fn note(&mut self, entry: &Entry, state: &State) {
        if !state.stack.is_empty() {
            self.net.busy += entry.at - self.reached.0;
        }
        self.reached = (entry.at, entry.span);
        match &entry.event {
            Event::Added { job, .. } => drop(self.placed.insert(*job)),
            Event::Moved { job, .. } => {
                self.displace(*job, state);
                self.placed.insert(*job);
            }
            Event::RefChanged { job, refed } => drop(self.refs.insert(*job, *refed)),
            Event::Cancelled { job } => self.displace(*job, state),
            Event::Started { job, .. } => {
                self.displace(*job, state);
                self.net.jobs += 1;
            }
            Event::Sampled { delay, count } => *self.samples.entry(*delay).or_default() += count,
            Event::Invoked { .. } => self.net.jobs += 1,
            Event::Entered(_) => self.net.calls += 1,
            // Calls that never had entries of their own.
            Event::Folded(unseen) => (self.net.calls, self.held) = (self.net.calls + unseen.calls, None),
            Event::Finished { .. } | Event::Left(_) => {
                self.net.kept_frames = self.net.kept_frames.min(state.stack.len().saturating_sub(1) as u32);
            }
            Event::PhaseEntered { phase, turn } => self.net.phase = Some((*phase, *turn)),
            Event::Page(event) => self.page.add(event),
            Event::Rendered { step, frame } => self.net.rendering = Some((*step, *frame)),
            _ => {}
        }
    }

    fn displace(&mut self, job: JobId, state: &State) {
        if !self.placed.remove(&job) && state.placed.get(&job).is_some_and(|placed| placed.order <= self.last_shown) {
            self.net.removed.push(job);
        }
    }

    /// The place of the next entry in the stretch, if that will still be short.
    pub fn next_held(&self) -> Option<usize> {
        self.held.as_ref().map(Vec::len).filter(|&held| held < SHORT_STRETCH)
    }

    pub fn hold(&mut self, entry: Entry) {
        match &mut self.held {
            Some(held) if held.len() < SHORT_STRETCH => held.push(entry),
            held => *held = None,
        }
    }

    pub fn finish(mut self, state: &State, trace: &mut Vec<Entry>) {
        if let Some(held) = self.held {
            return trace.extend(held);
        }
        let mut placed: Vec<_> = self.placed.iter().filter_map(|job| state.placed.get_key_value(job)).collect();
        placed.sort_unstable_by_key(|(_, placed)| placed.order);
        self.net.placed = placed.into_iter().map(|(job, placed)| (*job, placed.card.clone(), placed.place)).collect();
        self.net.page = self.page.into_events();
        self.net.refs = self.refs.into_iter().filter(|(job, _)| state.placed.contains_key(job)).collect();
        self.net.pushed = state.stack[self.net.kept_frames as usize..].to_vec();
        let (at, span) = self.reached;
        trace.push(Entry { at, span, event: Event::Folded(Box::new(self.net)) });
        trace.extend(self.samples.into_iter().map(|(delay, count)| Entry {
            at,
            span,
            event: Event::Sampled { delay, count },
        }));
    }
}
