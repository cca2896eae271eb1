//! An inspecting run: the same run again, with probes in its code, to see variables and promises at chosen entries.
//!
//! Entries are recorded where no context is at hand, often in the middle of an operation of Boa's. So the scopes'
//! getters are called in a spare context, which also keeps them off the stack of the run that they look at.

mod frames;
mod probes;
mod promises;
mod scope;
mod survey;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use boa_engine::{Context, JsResult, JsValue};
use loopscope_model::{Filing, Watcher};
use loopscope_source::{CallSite, Goal, ProbeSites, Program, Site};
use loopscope_trace::{AgentId, Event, JobKind, Sight, Spot, Standing};

use self::frames::Frames;
use self::promises::Promises;
use self::scope::Scope;
use self::survey::{Lens, Survey};
use crate::agent::Agent;

/// How many entries can come between a function's last probe and the record of its leaving.
const ENTRIES_BEFORE_LEAVING: usize = 3;

/// What is asked of a run, which all its agents share.
pub struct Inspection {
    unseen: RefCell<BTreeSet<Spot>>,
    sink: Box<dyn Fn(Sight)>,
}

impl Inspection {
    pub fn new(spots: impl IntoIterator<Item = Spot>, sink: impl Fn(Sight) + 'static) -> Rc<Self> {
        Rc::new(Self { unseen: RefCell::new(spots.into_iter().collect()), sink: Box::new(sink) })
    }

    /// With `has_lines` off, the agent's code is not the snippet's.
    pub fn follow(self: &Rc<Self>, agent: &Agent, has_lines: bool) {
        let inspector = Rc::new(Inspector {
            inspection: Rc::clone(self),
            agent: agent.world.agent,
            has_lines,
            state: RefCell::default(),
        });
        agent.world.set_watcher(agent.inspector.get_or_init(|| inspector).clone());
    }
}

/// Follows one agent.
pub struct Inspector {
    pub inspection: Rc<Inspection>,
    agent: AgentId,
    has_lines: bool,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    sites: ProbeSites,
    frames: Frames,
    promises: Promises,
    lens: Option<Lens>,
    /// The index of the next entry, or `None` inside a fold.
    next: Option<usize>,
    settled: usize,
    /// By entry, until they are whole and their entry is settled.
    surveys: BTreeMap<usize, Survey>,
    /// A function is recorded as leaving, or as resuming, only at the next hook, when other code may have run.
    /// These were taken at the moment itself.
    at_leaving: Option<Survey>,
    at_resuming: Option<(usize, Survey)>,
}

pub fn install(context: &mut Context) -> JsResult<()> {
    let Some(inspector) = Agent::of(context).inspector.get().cloned() else { return Ok(()) };
    inspector.state.borrow_mut().lens = Some(Lens::new(context)?);
    probes::install(context)
}

impl Agent {
    /// Adds probes to a program, if this is an inspecting run.
    pub fn probed(&self, program: Program, goal: Goal, sites: &[Site], is_entry: bool) -> Program {
        let Some(inspector) = self.inspector.get() else { return program };
        let state = &mut *inspector.state.borrow_mut();
        if is_entry {
            state.frames.top_level_site = state.sites.scopes.len();
        }
        let has_lines = is_entry && inspector.has_lines;
        loopscope_source::probe(program, goal, has_lines, sites, &mut state.sites)
    }

    /// The call about to be recorded is at this depth of Boa's stack.
    pub fn note_entering(&self, depth: usize) {
        if let Some(inspector) = self.inspector.get() {
            inspector.state.borrow_mut().frames.entering = depth;
        }
    }

    /// The reaction about to be made is to this promise.
    pub fn note_subscription(&self, promise: &JsValue, by_snippet: bool) {
        if let Some(inspector) = self.inspector.get() {
            let line = self.world.here().filter(|_| inspector.has_lines).map(|span| span.line);
            let origin = by_snippet.then(|| CallSite { line, ..CallSite::default() });
            inspector.state.borrow_mut().promises.subscribe(promise, origin.as_ref());
        }
    }
}

impl Inspector {
    fn wants(&self, entry: usize, within: usize) -> bool {
        let spot = |entry| Spot { agent: self.agent, entry };
        self.inspection.unseen.borrow().range(spot(entry)..=spot(entry + within)).next().is_some()
    }

    /// Whether what happens now may be wanted once it is recorded.
    fn is_near(&self, state: &State) -> bool {
        state.next.is_some_and(|next| self.wants(next, ENTRIES_BEFORE_LEAVING))
    }

    fn file(&self, entry: usize, survey: Option<Survey>, state: &mut State) {
        if let Some(mut survey) = survey {
            survey.sight.spot = Spot { agent: self.agent, entry };
            state.promises.add_waiters(&mut survey.sight);
            state.frames.add_suspensions(&mut survey.sight, &state.promises);
            state.surveys.insert(entry, survey);
        }
    }

    fn hand_over(&self, state: &mut State, is_over: bool) {
        while let Some(first) = state.surveys.first_entry()
            && (is_over || *first.key() < state.settled && first.get().is_whole())
        {
            let sight = first.remove().sight;
            self.inspection.unseen.borrow_mut().remove(&sight.spot);
            (self.inspection.sink)(sight);
        }
    }
}

impl State {
    fn survey(&mut self) -> Option<Survey> {
        Some(Survey::of(&self.frames, &self.promises, self.lens.as_mut()?))
    }

    /// Reads what Boa was in the middle of changing, before anything else can change it.
    fn complete_surveys(&mut self) {
        if let Some(lens) = &mut self.lens {
            self.surveys.values_mut().for_each(|survey| survey.proceed(&self.frames, lens));
        }
    }

    fn resume(&mut self, scope: &Scope, depth: usize, is_near: bool) {
        let lens = self.lens.as_mut().filter(|_| is_near);
        let look = |frames: &Frames| Some((frames.height(), Survey::of(frames, &self.promises, lens?)));
        self.at_resuming = self.frames.resume(scope, depth, look);
    }

    /// Takes in an event. Returns how things stand after it, if that is wanted.
    fn follow(&mut self, event: &Event, is_wanted: bool, is_near: bool) -> Option<Survey> {
        let survey_or =
            |state: &mut Self, taken: Option<Survey>| is_wanted.then(|| taken.or_else(|| state.survey()))?;
        self.promises.follow(event);
        match event {
            Event::Left(exit) => {
                let taken = self.at_leaving.take();
                let mut survey = survey_or(self, taken);
                if let Some(frame) = survey.as_mut().and_then(|survey| survey.sight.frames.first_mut()) {
                    frame.standing = Standing::Leaving;
                }
                self.frames.leave(exit);
                survey
            }
            Event::Entered(call) => {
                self.at_leaving = None;
                self.frames.enter(call);
                let taken = self.at_resuming.take_if(|(height, _)| *height == self.frames.height());
                survey_or(self, taken.filter(|_| call.resumed).map(|(_, survey)| survey))
            }
            Event::Worked { .. } => survey_or(self, self.at_leaving.clone()),
            _ => {
                if !matches!(event, Event::Added { card, .. } if card.kind == JobKind::Await) {
                    (self.at_leaving, self.at_resuming) = (None, None);
                }
                self.frames.follow(event);
                if let Event::Started { job, .. } = event
                    && let Some(scope) = self.frames.wake(*job)
                {
                    self.resume(&scope, 1, is_near);
                }
                survey_or(self, None)
            }
        }
    }
}

impl Watcher for Inspector {
    fn see(&self, event: &Event, Filing { settled, index }: Filing) {
        let state = &mut *self.state.borrow_mut();
        state.complete_surveys();
        match (state.next, index) {
            // A fold has swallowed these.
            (Some(_), None) => drop(state.surveys.split_off(&settled)),
            // The entry that stands for a fold is the first since the fold began.
            (None, Some(_)) if settled > state.settled && self.wants(state.settled, 0) => {
                let survey = state.survey();
                self.file(state.settled, survey, state);
            }
            _ => {}
        }
        (state.settled, state.next) = (settled, index.map(|index| index + 1));
        let wanted = index.filter(|&index| self.wants(index, 0));
        let is_near = self.is_near(state);
        let survey = state.follow(event, wanted.is_some(), is_near);
        self.file(wanted.unwrap_or_default(), survey, state);
        self.hand_over(state, matches!(event, Event::Ended(_)));
    }

    fn has_seen_enough(&self) -> bool {
        self.inspection.unseen.borrow().is_empty()
    }
}
