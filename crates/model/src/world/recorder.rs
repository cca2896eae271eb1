//! Streams the trace. Knows what is on the stack and in the lanes, so that it can tell repetition from news.

use std::mem::{self, Discriminant};
use std::rc::Rc;

use loopscope_trace::{
    Card, Culprit, Entry, Event, Frame, JobId, JobKind, Lane, Measurement, PageEvent, Place, Span, Wait,
};
use rustc_hash::FxHashMap;

use super::fold::Folding;
use super::profile::Profile;
use super::watcher::{Filing, Watcher};

/// How often one place in the code is shown doing one thing before that counts as repetition.
const SHOWN_REPEATS: u32 = 100;
const CHUNK_ENTRIES: usize = 2_048;
const STARVED_NAMED: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Deed {
    Call,
    Schedule(Discriminant<JobKind>),
    Measure,
    /// Writes to the page, or reads its layout.
    Touch,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Interest {
    News,
    Repetition,
    /// The loop's own movements, which are shown or folded along with whatever surrounds them.
    Background,
}

pub(super) struct Placed {
    pub card: Card,
    pub place: Place,
    /// Rises with every placement.
    pub order: u64,
    interest: Interest,
}

/// What a player of the unfolded trace would know by now.
#[derive(Default)]
pub(super) struct State {
    pub placed: FxHashMap<JobId, Placed>,
    pub placements: u64,
    pub stack: Vec<Frame>,
    stack_interest: Vec<Interest>,
}

pub(super) struct Recorder {
    sink: Box<dyn FnMut(Vec<Entry>)>,
    chunk: Vec<Entry>,
    sent: usize,
    state: State,
    repeats: FxHashMap<(Deed, Option<Span>), u32>,
    folding: Option<Folding>,
    /// Where the last job to start was made.
    last_started: Option<Span>,
    pub profile: Option<Profile>,
    pub watcher: Option<Rc<dyn Watcher>>,
}

impl Recorder {
    pub fn new(sink: Box<dyn FnMut(Vec<Entry>)>) -> Self {
        let (state, repeats) = Default::default();
        Self {
            sink,
            chunk: Vec::new(),
            sent: 0,
            state,
            repeats,
            folding: None,
            last_started: None,
            profile: None,
            watcher: None,
        }
    }

    pub fn record(&mut self, entry: Entry) {
        let interest = self.interest_in(&entry);
        match interest {
            Interest::News => {
                if let Some(folding) = self.folding.take() {
                    folding.finish(&self.state, &mut self.chunk);
                }
            }
            Interest::Repetition if self.folding.is_none() => {
                self.folding = Some(Folding::new(entry.at, &self.state, self.sent));
            }
            _ => {}
        }
        if let Some(folding) = &mut self.folding {
            folding.note(&entry, &self.state);
        }
        if let Some(profile) = &mut self.profile {
            profile.sample(&entry, &self.state.stack);
        }
        self.follow(&entry.event, interest);
        if let Some(profile) = &mut self.profile {
            profile.follow(&entry, &self.state.stack);
        }
        if let Some(watcher) = &self.watcher {
            watcher.see(&entry.event, self.filing());
        }
        if let Some(folding) = &mut self.folding {
            return folding.hold(entry);
        }

        // Output must survive whatever kills the engine next.
        let urgent = matches!(entry.event, Event::Logged { .. } | Event::Ended(_));
        self.chunk.push(entry);
        if urgent || self.chunk.len() >= CHUNK_ENTRIES {
            self.flush();
        }
    }

    /// Where the entry in hand is about to go.
    fn filing(&self) -> Filing {
        let written = self.sent + self.chunk.len();
        match &self.folding {
            Some(folding) => Filing { settled: written, index: folding.next_held().map(|held| written + held) },
            None => Filing { settled: written + 1, index: Some(written) },
        }
    }

    pub fn flush(&mut self) {
        if !self.chunk.is_empty() {
            self.sent += self.chunk.len();
            (self.sink)(mem::take(&mut self.chunk));
        }
    }

    pub fn would_fold_call(&self, function: Option<Span>) -> bool {
        self.folding.as_ref().is_some_and(Folding::is_long)
            && self.repeats.get(&(Deed::Call, function)).is_some_and(|&count| count >= SHOWN_REPEATS)
    }

    fn interest_in(&mut self, entry: &Entry) -> Interest {
        let (deed, span) = match &entry.event {
            Event::Entered(call) => (Deed::Call, call.span),
            Event::Added { card, .. } | Event::Invoked { card, .. } => {
                (Deed::Schedule(mem::discriminant(&card.kind)), card.span)
            }
            Event::Worked { .. } | Event::Overflowed { .. } | Event::LoopEmptied => (Deed::Other, entry.span),
            Event::Measured(measurement) => match **measurement {
                Measurement::Interaction(_) => return Interest::News,
                Measurement::LongFrame(_) => (Deed::Measure, None),
            },
            Event::Page(PageEvent::Changed(_) | PageEvent::ForcedLayout { .. }) => (Deed::Touch, entry.span),
            Event::Page(_) => return Interest::Background,
            Event::RefChanged { .. } => (Deed::Other, entry.span),
            Event::RequestArrived { .. } | Event::RequestEnded { .. } => return Interest::News,
            // One timer can be refreshed without end.
            Event::Moved { place: Place::Waiting(_), .. } => (Deed::Other, entry.span),
            Event::Moved { job, .. } | Event::Cancelled { job } | Event::Started { job, .. } => {
                return self.state.placed.get(job).map_or(Interest::News, |placed| placed.interest);
            }
            Event::Finished { .. } | Event::Left(_) => {
                return self.state.stack_interest.last().copied().unwrap_or(Interest::News);
            }
            Event::PhaseEntered { .. } | Event::Rendered { .. } | Event::Slept { .. } | Event::Chose { .. } => {
                return Interest::Background;
            }
            Event::Sampled { .. } => return Interest::Background,
            Event::Folded(_) => return Interest::Repetition,
            Event::Began { .. } | Event::Logged { .. } | Event::Ended(_) => return Interest::News,
            Event::Prepared(_) => return Interest::News,
            Event::Switched(_) | Event::WorkerStarted { .. } | Event::WorkerEnded { .. } => return Interest::News,
        };
        let count = self.repeats.entry((deed, span)).or_default();
        *count += 1;
        if *count > SHOWN_REPEATS { Interest::Repetition } else { Interest::News }
    }

    fn follow(&mut self, event: &Event, interest: Interest) {
        let state = &mut self.state;
        let frame = match event {
            Event::Added { job, card, place } => {
                state.placements += 1;
                let placed = Placed { card: card.clone(), place: *place, order: state.placements, interest };
                state.placed.insert(*job, placed);
                return;
            }
            Event::Moved { job, place, card, .. } => {
                state.placements += 1;
                if let Some(placed) = state.placed.get_mut(job) {
                    (placed.place, placed.order) = (*place, state.placements);
                    if let Some(card) = card {
                        placed.card = card.clone();
                    }
                }
                return;
            }
            Event::Cancelled { job } => return drop(state.placed.remove(job)),
            Event::Finished { .. } | Event::Left(_) => {
                state.stack_interest.pop();
                return drop(state.stack.pop());
            }
            Event::Started { job, .. } => {
                let Some(Placed { card, .. }) = state.placed.remove(job) else { return };
                self.last_started = card.span.or(self.last_started);
                Frame::Job { job: *job, card }
            }
            Event::Invoked { job, card } => Frame::Job { job: *job, card: card.clone() },
            Event::Entered(call) => Frame::Call(call.clone()),
            _ => return,
        };
        state.stack.push(frame);
        state.stack_interest.push(interest);
    }

    /// The code that kept a runaway going, given where execution last was.
    pub fn blame(&self, culprit: Culprit, running: Option<Span>) -> Option<Span> {
        if culprit == Culprit::Blocking { running } else { self.last_started }
    }

    /// The first few jobs that the culprit kept from running, and how many there are.
    pub fn starved_by(&self, culprit: Culprit) -> (Vec<Card>, u32) {
        let is_starved = |placed: &&Placed| match (culprit, placed.place) {
            (Culprit::Tasks, _) | (_, Place::Waiting(Wait::Promise | Wait::Handle)) => false,
            // The chain's own next link is not its victim.
            (Culprit::Microtasks | Culprit::Ticks, Place::Queued { lane: Lane::Microtasks | Lane::NextTick, .. }) => {
                placed.interest == Interest::News
            }
            _ => true,
        };
        let mut starved: Vec<_> = self.state.placed.values().filter(is_starved).collect();
        starved.sort_unstable_by_key(|placed| placed.order);
        (starved.iter().take(STARVED_NAMED).map(|placed| placed.card.clone()).collect(), starved.len() as u32)
    }
}
