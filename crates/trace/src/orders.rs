//! The search for every output that a snippet's races allow. Each try is a whole run, with other answers.

use std::collections::VecDeque;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::step::Step;
use crate::{Choice, Ending, Entry, Event, Nanos, Playback, output_of};

/// The most runs that a search makes.
const MOST_PROBES: usize = 256;
/// The units of budget that one of them may spend: little enough that nobody is kept waiting behind it.
pub const PROBE_WORK: u64 = 300_000;
/// What they may spend together.
const SEARCH_WORK: u64 = 2_000_000;

/// A choice point that a run reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub at: Nanos,
    pub choice: Choice,
    pub answer: bool,
}

/// What the search needs to know of a run that reached its natural end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    /// All of them, whether or not the trace shows them.
    pub questions: Vec<Question>,
    pub output: Vec<String>,
    /// Equal for two runs in which the snippet's callbacks ran in the same order.
    pub history: u64,
    pub work: u64,
}

impl Probe {
    /// A snippet that prints how long something took prints other figures in the very same order.
    fn is_same_order(&self, other: &Self) -> bool {
        fn words(line: &str) -> impl Iterator<Item = char> {
            line.chars().filter(|letter| !letter.is_ascii_digit() && *letter != '.')
        }
        let reads_alike = || {
            self.output.len() == other.output.len()
                && self.output.iter().zip(&other.output).all(|(one, other)| words(one).eq(words(other)))
        };
        self.output == other.output || (self.history == other.history && reads_alike())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PossibleOrder {
    /// The lines of standard output.
    pub output: Vec<String>,
    /// The `Options::choices` that give it.
    pub choices: Vec<bool>,
    /// Where it parts from the usual order. For that one, where the first other order does.
    pub fork: Option<Question>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    /// The usual order first, then by how much unusual timing each takes. Empty if the usual run was too long to probe.
    pub found: Vec<PossibleOrder>,
    /// If not, there are at least these.
    pub is_complete: bool,
}

impl Orders {
    /// The answer for a run that needs no search, since it met no race, or allows none, since it was cut short.
    pub fn without_search(entries: &[Entry]) -> Option<Self> {
        let may_race = entries.iter().any(|entry| matches!(entry.event, Event::Chose { .. } | Event::Folded(_)));
        let usual = || PossibleOrder { output: output_of(entries), choices: Vec::new(), fork: None };
        (!may_race || !ends_naturally(entries)).then(|| Self { found: vec![usual()], is_complete: !may_race })
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Vec<String>> {
        self.found.iter().map(|order| &order.output)
    }
}

/// Otherwise the output is only the start of one that a real run gives.
pub fn ends_naturally(entries: &[Entry]) -> bool {
    let last = entries.last().map(|entry| &entry.event);
    matches!(last, Some(Event::Ended(Ending::Idle | Ending::Exited { .. } | Ending::StillWaiting { .. })))
}

impl Playback {
    /// The step that shows this question, however it was answered here. A repeated one is shown when first asked.
    pub fn step_of_fork(&self, fork: Question) -> usize {
        let shows_it = |step: &Step| {
            step.at <= fork.at
                && matches!(self.entries()[step.cause].event, Event::Chose { choice, .. } if choice == fork.choice)
        };
        self.steps.iter().rposition(shows_it).unwrap_or_else(|| self.first_step_reaching(fork.at))
    }
}

/// A run to make: as an earlier one up to a question, then the other answer, then usual ones.
struct Branch {
    from: Rc<Probe>,
    question: usize,
    fork: Question,
}

/// Breadth first, so that a search cut short has still found the likeliest orders.
/// It makes no run itself: the command and the page each probe what [`Self::next_choices`] asks for.
#[derive(Default)]
pub struct Search {
    /// The first is the next to probe, once the usual run has been.
    branches: VecDeque<Branch>,
    found: Vec<(Rc<Probe>, PossibleOrder)>,
    probes: usize,
    work: u64,
    has_gaps: bool,
}

impl Search {
    /// `None` once the search is over.
    pub fn next_choices(&self) -> Option<Vec<bool>> {
        if self.probes == 0 {
            return Some(Vec::new());
        }
        let Branch { from, question, .. } = self.branches.front().filter(|_| self.work < SEARCH_WORK)?;
        let answers = from.questions[..=*question].iter().enumerate();
        Some(answers.map(|(index, asked)| asked.answer != (index == *question)).collect())
    }

    /// Takes what came of those choices: `None` if the run was too long, or stopped before its end.
    pub fn learn(&mut self, probe: Option<Probe>) {
        let choices = self.next_choices().unwrap_or_default();
        let branch = self.branches.pop_front();
        self.probes += 1;
        self.work += probe.as_ref().map_or(PROBE_WORK, |probe| probe.work);
        let Some(probe) = probe.map(Rc::new) else {
            self.has_gaps = true;
            return;
        };
        self.branch_from(&probe, branch.as_ref());
        if !self.found.iter().any(|(known, _)| known.is_same_order(&probe)) {
            let order = PossibleOrder { output: probe.output.clone(), choices, fork: branch.map(|branch| branch.fork) };
            self.found.push((probe, order));
        }
    }

    pub fn orders(&self) -> Orders {
        let mut found: Vec<_> = self.found.iter().map(|(_, order)| order.clone()).collect();
        if let [usual, others @ ..] = &mut found[..] {
            usual.fork = others.iter().filter_map(|other| other.fork).min_by_key(|fork| fork.at);
        }
        Orders { found, is_complete: self.probes > 0 && self.branches.is_empty() && !self.has_gaps }
    }

    fn branch_from(&mut self, probe: &Rc<Probe>, origin: Option<&Branch>) {
        let first_free = origin.map_or(0, |origin| origin.question + 1);
        // An answer that changed nothing leads to the same questions as its opposite, and those are tried there.
        let changed_nothing = |from: &&Rc<Probe>| from.history == probe.history && from.output == probe.output;
        let covered = origin.map(|origin| &origin.from).filter(changed_nothing);
        let mut covered = covered.map_or(&[][..], |from| &from.questions[first_free..]).iter().peekable();

        for (question, asked) in probe.questions.iter().enumerate().skip(first_free) {
            while covered.next_if(|other| other.at < asked.at).is_some() {}
            if covered.next_if_eq(&asked).is_some() {
                continue;
            }
            if self.probes + self.branches.len() >= MOST_PROBES {
                self.has_gaps = true;
                return;
            }
            let fork = origin.map_or(*asked, |origin| origin.fork);
            self.branches.push_back(Branch { from: Rc::clone(probe), question, fork });
        }
    }
}
