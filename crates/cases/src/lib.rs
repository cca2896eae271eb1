//! The snippets of `tests/cases`, each with what a real runtime printed for it.

use loopscope_trace::{Host, Options, Scenario};
use serde::Deserialize;

pub struct Case {
    /// The path under `tests/cases`, without `.js`.
    pub name: &'static str,
    pub source: &'static str,
    pub options: Options,
    /// Each standard output that was seen, as lines, the most frequent first.
    pub outputs: Vec<Vec<String>>,
    /// The status of the Node process.
    pub exit: Option<u8>,
    /// Listed in `waiting.txt`. Running it may take minutes or abort the process.
    pub waiting: bool,
}

/// Every case, in order of name.
pub fn all() -> impl Iterator<Item = Case> {
    EMBEDDED.iter().map(Embedded::parse)
}

pub fn named(name: &str) -> Option<Case> {
    EMBEDDED.iter().find(|case| case.name == name).map(Embedded::parse)
}

static EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));

struct Embedded {
    name: &'static str,
    source: &'static str,
    recording: &'static str,
    waiting: bool,
}

#[derive(Deserialize)]
struct Recording {
    host: Host,
    module: bool,
    outputs: Vec<Vec<String>>,
    exit: Option<u8>,
    #[serde(flatten)]
    scenario: Scenario,
}

impl Embedded {
    fn parse(&self) -> Case {
        let Recording { host, module, outputs, exit, scenario } =
            serde_json::from_str(self.recording).unwrap_or_else(|error| panic!("{}.json: {error}", self.name));
        // As with the command's `--module`, a case that does not ask for one leaves it to the source.
        let options = Options { host, module: module.then_some(true), scenario, ..Options::default() };
        Case { name: self.name, source: self.source, options, outputs, exit, waiting: self.waiting }
    }
}
