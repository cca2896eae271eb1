//! A whole run, as `loopscope trace` writes it.

use serde::{Deserialize, Serialize};

use crate::{Ending, Entry, Event, Options};

/// Rises whenever a stored trace would no longer read as it is.
pub const TRACE_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub version: u32,
    pub source: String,
    pub options: Options,
    pub entries: Vec<Entry>,
}

impl Trace {
    pub fn new(source: String, options: Options, entries: Vec<Entry>) -> Self {
        Self { version: TRACE_VERSION, source, options, entries }
    }

    /// `None` while the run goes on.
    pub fn ending(&self) -> Option<&Ending> {
        match &self.entries.last()?.event {
            Event::Ended(ending) => Some(ending),
            _ => None,
        }
    }

    /// The lines of standard output.
    pub fn output(&self) -> Vec<String> {
        output_of(&self.entries)
    }
}

/// The lines of standard output.
pub fn output_of(entries: &[Entry]) -> Vec<String> {
    let written: String = entries
        .iter()
        .filter_map(|entry| match &entry.event {
            Event::Logged { level, text } if level.is_standard_output() => Some(text.as_str()),
            _ => None,
        })
        .collect();
    written.split_terminator('\n').map(str::to_owned).collect()
}
