//! What the model did with a case, held against what the real runtime did.

use std::fmt;

use loopscope_cases::Case;
use loopscope_trace::{Ending, Event};
use serde::{Deserialize, Serialize};

/// How much of a long output a failure shows.
const LINES_SHOWN: usize = 60;

pub struct Failure(pub String);

/// The test harness prints errors with `Debug`, which would put the report in quotes on one line.
impl fmt::Debug for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    output: Vec<String>,
    errors: Vec<String>,
    ending: Ending,
}

impl Outcome {
    pub fn of(case: &Case) -> Self {
        let trace = loopscope_runtime::run(case.source, &case.options);
        let errors = trace.entries.iter().filter_map(|entry| match &entry.event {
            Event::Logged { level, text } if !level.is_standard_output() => Some(text.clone()),
            _ => None,
        });
        let ending = trace.ending().expect("a finished run has an ending").clone();
        Self { output: trace.output(), errors: errors.take(LINES_SHOWN).collect(), ending }
    }

    pub fn check(&self, case: &Case) -> Result<(), Failure> {
        let status = self.ending.status();
        if case.outputs.contains(&self.output) && case.exit.is_none_or(|exit| exit == status) && self.ends_like(case) {
            return Ok(());
        }
        let expected_status = case.exit.map(|exit| format!(" (expected {exit})")).unwrap_or_default();
        Err(Failure(format!(
            "{} ended with status {status}{expected_status}: {:?}\n{}{}",
            case.name,
            self.ending,
            compare(&case.outputs[0], &self.output),
            self.errors.concat(),
        )))
    }

    /// An endless case needs its verdict, and a lesson that ends must not be cut short after its last line.
    fn ends_like(&self, case: &Case) -> bool {
        match (case.endless, &self.ending) {
            (Some(culprit), ending) => matches!(ending, Ending::Runaway(verdict) if verdict.culprit == culprit),
            (None, ending) => !case.name.starts_with("lessons/") || ending.status() == 0,
        }
    }
}

/// Line by line, from a little before the first difference: `-` was expected, `+` was printed.
fn compare(expected: &[String], actual: &[String]) -> String {
    let agreed = expected.iter().zip(actual).take_while(|(expected, actual)| expected == actual).count();
    let shown = (agreed.saturating_sub(LINES_SHOWN / 4)..expected.len().max(actual.len())).take(LINES_SHOWN);
    let marked = |mark: char, line: Option<&String>| line.map(|line| format!("{mark} {line}\n")).unwrap_or_default();
    shown
        .map(|index| match (expected.get(index), actual.get(index)) {
            (expected, actual) if expected == actual => marked(' ', actual),
            (expected, actual) => marked('-', expected) + &marked('+', actual),
        })
        .collect()
}
