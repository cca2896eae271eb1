//! The snippets of `tests/cases` and of `web/lessons`, each with what a real runtime printed for it.

use loopscope_trace::{Culprit, Draft, Host, Options, Request, Scenario};
use serde::Deserialize;

pub struct Case {
    /// The path under `tests/cases`, without `.js`.
    pub name: &'static str,
    pub source: &'static str,
    pub options: Options,
    /// Each standard output that was seen, as lines, the most frequent first.
    pub outputs: Vec<Vec<String>>,
    /// Timing or the specification allows several orders.
    pub race: bool,
    /// The other orders that the model finds.
    pub unseen: Vec<Unseen>,
    /// The status of the Node process.
    pub exit: Option<u8>,
    /// It never ends, through this culprit. `outputs` has what was printed before it was stopped.
    pub endless: Option<Culprit>,
}

/// An order that no recorded run gave, and why it can happen all the same.
#[derive(Deserialize)]
pub struct Unseen {
    pub output: Vec<String>,
    #[serde(flatten)]
    pub evidence: Evidence,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Evidence {
    /// The name of a case that is this one with a delay added, and did give it.
    Witness(String),
    /// The rule of the host that allows it.
    Rule(String),
}

/// Every case but the lessons, in order of name.
pub fn all() -> impl Iterator<Item = Case> {
    EMBEDDED.iter().filter(|case| !case.is_lesson()).map(Embedded::parse)
}

pub fn lessons() -> impl Iterator<Item = Case> {
    EMBEDDED.iter().filter(|case| case.is_lesson()).map(Embedded::parse)
}

pub fn named(name: &str) -> Option<Case> {
    EMBEDDED.iter().find(|case| case.name == name).map(Embedded::parse)
}

static EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));

struct Embedded {
    name: &'static str,
    /// The snippet, or the whole file of a lesson.
    source: &'static str,
    recording: &'static str,
}

#[derive(Deserialize)]
struct Recording {
    outputs: Vec<Vec<String>>,
    #[serde(default)]
    race: bool,
    #[serde(default)]
    unseen: Vec<Unseen>,
    exit: Option<u8>,
    endless: Option<Culprit>,
}

/// What a snippet keeps beside its recording, and a lesson in its own file.
#[derive(Deserialize)]
struct Settings {
    host: Host,
    module: bool,
    #[serde(flatten)]
    scenario: Scenario,
}

impl Embedded {
    fn is_lesson(&self) -> bool {
        self.name.starts_with("lessons/")
    }

    fn parse(&self) -> Case {
        let Recording { outputs, race, unseen, exit, endless } = self.recorded();
        let (source, options) = if self.is_lesson() { self.lesson() } else { self.snippet() };
        Case { name: self.name, source, options, outputs, race, unseen, exit, endless }
    }

    fn recorded<T: Deserialize<'static>>(&self) -> T {
        serde_json::from_str(self.recording).unwrap_or_else(|error| panic!("{}.json: {error}", self.name))
    }

    fn snippet(&self) -> (&'static str, Options) {
        let Settings { host, module, scenario } = self.recorded();
        // As with the command's `--module`, a case that does not ask for one leaves it to the source.
        (self.source, Options { host, module: module.then_some(true), scenario, ..Options::default() })
    }

    fn lesson(&self) -> (&'static str, Options) {
        let draft: Draft = toml::from_str(self.source).unwrap_or_else(|error| panic!("{}: {error}", self.name));
        let side = draft.right().filter(|_| self.name.ends_with(".right")).unwrap_or(draft);
        let Request { source, options } = side.request();
        (source.leak(), options)
    }
}
