//! Two runs side by side: where their consoles part, and why.

mod align;
mod divergence;
mod failures;
mod globals;
mod orders;
mod values;
mod words;

pub use align::Row;
pub use divergence::{Divergence, Side};

use crate::{Causes, ConsoleWrite, Host, Options, Playback};
use align::Key;

/// One of the two runs. Compare them once both have ended.
#[derive(Clone, Copy)]
pub struct Compared<'a> {
    pub source: &'a str,
    pub options: &'a Options,
    pub playback: &'a Playback,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// Every console write of both sides, each side's in order.
    pub rows: Vec<Row>,
    pub summary: Summary,
    pub settings: [Setting; 2],
    /// The first one. `None` when the summary is `Same`.
    pub difference: Option<Difference>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summary {
    Same,
    /// The same lines in another order.
    Reordered,
    Different,
}

/// What a side ran as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub host: Host,
    pub module: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub row: usize,
    /// The step that shows it on each side: that side's next write, or its last step if it writes no more.
    pub steps: [usize; 2],
    /// What each side writes next.
    pub lines: [Option<String>; 2],
    pub divergence: Divergence,
}

impl Comparison {
    pub fn of(runs: [Compared; 2]) -> Self {
        let writes = runs.map(|run| (0..).map_while(|index| run.playback.console_write(index)).collect::<Vec<_>>());
        let keys = writes.each_ref().map(|writes| writes.iter().map(align::key).collect::<Vec<_>>());
        let (rows, settings) = (align::align(&keys), runs.map(|run| run.setting()));
        let row = keys[0].iter().zip(&keys[1]).take_while(|(left, right)| left == right).count();
        if row == rows.len() {
            return Self { rows, summary: Summary::Same, settings, difference: None };
        }
        let [left, right] = keys.clone().map(|mut keys| {
            keys.sort_unstable();
            keys
        });
        let summary = if left == right { Summary::Reordered } else { Summary::Different };

        let witnesses = [0, 1].map(|side| Witness {
            playback: runs[side].playback,
            setting: settings[side],
            causes: Causes::of(runs[side].playback),
            writes: &writes[side],
            keys: &keys[side],
            row,
        });
        let parting = Parting { witnesses, shared_source: Some(runs[0].source).filter(|left| *left == runs[1].source) };
        let difference = Difference {
            row,
            steps: parting.witnesses.each_ref().map(Witness::step),
            lines: parting.witnesses.each_ref().map(|witness| Some(witness.next()?.text.to_owned())),
            divergence: parting.divergence(),
        };
        Self { rows, summary, settings, difference: Some(difference) }
    }
}

impl Compared<'_> {
    fn setting(&self) -> Setting {
        let module =
            if self.playback.began() { self.playback.head().module } else { self.options.module == Some(true) };
        Setting { host: self.options.host, module }
    }
}

/// One side, seen from the first row that differs. All rows before it pair off, so `row` indexes `writes` too.
struct Witness<'a> {
    playback: &'a Playback,
    setting: Setting,
    causes: Causes,
    writes: &'a [ConsoleWrite<'a>],
    keys: &'a [Key<'a>],
    row: usize,
}

impl<'a> Witness<'a> {
    fn next(&self) -> Option<&'a ConsoleWrite<'a>> {
        self.writes.get(self.row)
    }

    fn rest(&self) -> &'a [ConsoleWrite<'a>] {
        &self.writes[self.row..]
    }

    fn step(&self) -> usize {
        self.next().map_or(self.playback.step_count().saturating_sub(1), |write| write.step)
    }
}

struct Parting<'a> {
    witnesses: [Witness<'a>; 2],
    /// The code, if both sides run the same.
    shared_source: Option<&'a str>,
}

impl<'a> Parting<'a> {
    fn is_same_code(&self) -> bool {
        self.shared_source.is_some()
    }

    /// The most specific reason that the traces bear out.
    fn divergence(&self) -> Divergence {
        let reasons = [Self::by_order, Self::by_failure, Self::by_value, Self::by_absence];
        reasons.into_iter().find_map(|reason| reason(self)).unwrap_or(match self.is_same_code() {
            true => Divergence::Unexplained,
            false => Divergence::OtherCode,
        })
    }

    /// Asks about each side in turn, along with the other one.
    fn either<T>(&self, ask: impl Fn(Side, &Witness<'a>, &Witness<'a>) -> Option<T>) -> Option<T> {
        let [left, right] = &self.witnesses;
        ask(Side::Left, left, right).or_else(|| ask(Side::Right, right, left))
    }
}
