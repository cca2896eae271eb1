//! The runs of a search for orders, which keep only what tells one order from another.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use loopscope_model::Agents;
use loopscope_trace::{Entry, Event, JobId, Options, Orders, PROBE_WORK, Probe, Search, ends_naturally, output_of};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::agent;

/// Every output that the snippet's races allow.
pub fn explore(source: &str, options: &Options) -> Orders {
    let (mut search, mut options) = (Search::default(), options.clone());
    while let Some(choices) = search.next_choices() {
        options.choices = choices;
        search.learn(probe(source, &options));
    }
    search.orders()
}

/// `None` if the run is too long for a search, or stops before its end.
pub fn probe(source: &str, options: &Options) -> Option<Probe> {
    let digest = Rc::new(RefCell::new(Digest::default()));
    let taker = Rc::clone(&digest);
    let sink = move |chunk: Vec<Entry>| chunk.into_iter().for_each(|entry| taker.borrow_mut().take(entry));
    let agents = Rc::new(Agents::new(options.choices.clone(), sink).probing(PROBE_WORK));
    agent::run(&agents, source, &Options { budget: None, ..options.clone() });

    let Digest { kept, history, .. } = digest.take();
    let output = output_of(&kept);
    // Neither a long source nor long lines cost much budget, but each probe parses the one and keeps the other.
    let bytes = source.len() + output.iter().map(String::len).sum::<usize>();
    let work = agents.spent() + bytes as u64;
    ends_naturally(&kept).then(|| Probe { questions: agents.take_questions(), output, history, work })
}

/// Job ids vary with the order, so a job is known here by the job that made it and its place among that one's.
#[derive(Default)]
struct Digest {
    /// The output and the ending.
    kept: Vec<Entry>,
    lineages: FxHashMap<JobId, u64>,
    running: u64,
    children: u32,
    history: u64,
}

impl Digest {
    fn take(&mut self, entry: Entry) {
        match &entry.event {
            Event::Added { job, .. } => {
                self.children += 1;
                self.lineages.insert(*job, mix(self.running, self.children));
            }
            Event::Started { job, .. } => {
                (self.running, self.children) = (self.lineages.remove(job).unwrap_or_default(), 0);
            }
            Event::Entered(_) => self.history = mix(self.history, self.running),
            Event::Folded(fold) => self.history = mix(self.history, fold.calls),
            Event::Logged { .. } => {
                self.history = mix(self.history, self.running);
                self.kept.push(entry);
            }
            Event::Ended(_) => self.kept.push(entry),
            _ => {}
        }
    }
}

fn mix(hash: u64, with: impl Hash) -> u64 {
    FxBuildHasher.hash_one((hash, with))
}
