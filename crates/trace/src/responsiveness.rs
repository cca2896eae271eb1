//! What a browser measures of a page's responsiveness. A `PerformanceObserver` and the Metrics view read the same records.

use serde::{Deserialize, Serialize};

use crate::{JobKind, Label, MILLISECOND, Nanos, Span, Text};

/// A task, or a frame with the tasks that led to it, is long from here on.
pub const LONG_TASK: Nanos = 50 * MILLISECOND;
/// A long frame lists the scripts that took longer than this.
pub const LONG_SCRIPT: Nanos = 5 * MILLISECOND;

const GOOD_INP: Nanos = 200 * MILLISECOND;
const POOR_INP: Nanos = 500 * MILLISECOND;
/// INP ignores the worst of every this many interactions.
const INTERACTIONS_PER_OUTLIER: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Measurement {
    LongFrame(LongFrame),
    Interaction(Interaction),
}

/// <https://w3c.github.io/long-animation-frames/>
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LongFrame {
    pub since: Nanos,
    pub until: Nanos,
    /// When rendering, and then its style and layout, began. `None` if nothing needed rendering.
    pub rendering: Option<(Nanos, Nanos)>,
    pub first_input: Option<Nanos>,
    /// How long input would have had to wait beyond 50 ms, summed over the tasks.
    pub blocking: Nanos,
    pub scripts: Vec<ScriptRun>,
    pub blame: Option<Blame>,
}

/// One callback or script that took over 5 ms, its microtasks included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptRun {
    pub kind: JobKind,
    /// The first function that it called.
    pub function: Option<Label>,
    pub since: Nanos,
    pub until: Nanos,
}

/// Where the most time went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blame {
    pub span: Span,
    /// The function that `span` is in, and the call of it.
    pub function: Label,
    pub from: Option<Span>,
    pub time: Nanos,
}

/// One click, from the press to the frame that answers it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interaction {
    /// What was clicked.
    pub target: Text,
    /// In order. Never empty.
    pub events: Vec<EventTiming>,
}

/// <https://w3c.github.io/event-timing/>
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EventTiming {
    pub name: Text,
    /// When the user acted.
    pub start: Nanos,
    pub processing_start: Nanos,
    pub processing_end: Nanos,
    /// When the next frame was shown, or the end of processing if none was needed.
    pub presented: Nanos,
}

impl EventTiming {
    pub fn duration(&self) -> Nanos {
        self.presented - self.start
    }
}

/// The three parts of an interaction's duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phases {
    pub input_delay: Nanos,
    pub processing: Nanos,
    pub presentation: Nanos,
}

impl Phases {
    pub fn total(self) -> Nanos {
        self.input_delay + self.processing + self.presentation
    }
}

impl Interaction {
    pub fn start(&self) -> Nanos {
        self.events.first().map_or(0, |event| event.start)
    }

    /// Those of its longest event, whose processing takes in every event that the same frame answers.
    pub fn phases(&self) -> Phases {
        let Some(longest) = self.events.iter().rev().max_by_key(|event| event.duration()) else {
            return Phases::default();
        };
        let together = self.events.iter().filter(|event| event.presented == longest.presented);
        let processed = together.map(|event| event.processing_end).fold(longest.processing_end, Nanos::max);
        Phases {
            input_delay: longest.processing_start - longest.start,
            processing: processed - longest.processing_start,
            presentation: longest.presented - processed,
        }
    }
}

/// Interaction to Next Paint. `None` if there was no interaction.
pub fn inp<'a>(interactions: impl IntoIterator<Item = &'a Interaction>) -> Option<Nanos> {
    let mut durations: Vec<_> = interactions.into_iter().map(|interaction| interaction.phases().total()).collect();
    durations.sort_unstable();
    durations.iter().rev().nth(durations.len() / INTERACTIONS_PER_OUTLIER).copied()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rating {
    Good,
    NeedsImprovement,
    Poor,
}

impl Rating {
    pub fn of(interaction: Nanos) -> Self {
        match interaction {
            _ if interaction <= GOOD_INP => Self::Good,
            _ if interaction <= POOR_INP => Self::NeedsImprovement,
            _ => Self::Poor,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn click(times: &[[Nanos; 4]]) -> Interaction {
        let event = |&[start, processing_start, processing_end, presented]: &[Nanos; 4]| EventTiming {
            name: "click".into(),
            start,
            processing_start,
            processing_end,
            presented,
        };
        Interaction { target: "#go".into(), events: times.iter().map(event).collect() }
    }

    #[test]
    fn processing_takes_in_every_event_of_the_frame() {
        let phases = click(&[[0, 30, 31, 100], [0, 31, 90, 100]]).phases();
        assert_eq!(phases, Phases { input_delay: 30, processing: 60, presentation: 10 });
    }

    #[test]
    fn an_interaction_lasts_as_long_as_its_longest_event() {
        let phases = click(&[[0, 1, 2, 16], [10, 20, 90, 100]]).phases();
        assert_eq!(phases, Phases { input_delay: 10, processing: 70, presentation: 10 });
    }

    #[test]
    fn inp_ignores_the_worst_of_every_fifty() {
        let clicks: Vec<_> = (1..=50).map(|duration| click(&[[0, 0, 0, duration]])).collect();
        assert_eq!([inp(&clicks[..0]), inp(&clicks[..49]), inp(&clicks)], [None, Some(49), Some(49)]);
    }
}
