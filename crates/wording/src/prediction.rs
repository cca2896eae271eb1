//! Predict first: what the reader is asked, and how a guess compares with the possible orders.

use std::cmp::Reverse;
use std::rc::Rc;

use loopscope_trace::{Causes, Playback};

use crate::messages::{Message, message};
use crate::order_caption;

/// Of a longer output, only the start is asked for.
pub const MOST_LINES: usize = 12;

/// One write to standard output.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// With its line break.
    pub text: Rc<str>,
    /// The line of the code that wrote it.
    pub from: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    /// In the order of the code, which gives nothing away.
    pub lines: Rc<[Line]>,
    /// The run printed more than these.
    pub is_partial: bool,
}

impl Question {
    pub fn of(playback: &Playback) -> Self {
        let mut output = output(playback).map(|(_, line)| line);
        let mut lines: Vec<_> = output.by_ref().take(MOST_LINES).collect();
        lines.sort_by(|one, other| (one.from, &one.text).cmp(&(other.from, &other.text)));
        Self { lines: lines.into(), is_partial: output.next().is_some() }
    }

    pub fn has_several_answers(&self) -> bool {
        self.lines.windows(2).any(|pair| pair[0].text != pair[1].text)
    }
}

/// The first place where a guess leaves a run.
#[derive(Debug, PartialEq)]
pub struct Mistake {
    /// The step that decides it.
    pub step: usize,
    pub rule: Message,
}

pub fn mistake(guess: &[Line], playback: &Playback) -> Option<Mistake> {
    let mut output = output(playback);
    let (guessed, (index, actual)) =
        guess.iter().zip(output.by_ref()).find(|(guessed, (_, actual))| guessed.text != actual.text)?;
    // Two lines of code can print the same text, and the rule should be about the one that the reader picked.
    let alike = output.filter(|(_, line)| line.text == guessed.text);
    let later = alike.min_by_key(|(_, line)| line.from != guessed.from);
    Some(match later.and_then(|(later, _)| Causes::of(playback).order(index, later)) {
        Some(order) => Mistake { step: order.step, rule: order_caption(&order, [&actual.text, &guessed.text]) },
        None => Mistake { step: playback.console_write(index)?.step, rule: message("predict-another-line") },
    })
}

/// Which of `outputs` follows a guess the furthest, if further than the run on show does. Of equals, the first.
pub fn closer<'a>(guess: &[Line], shown: &Playback, outputs: impl Iterator<Item = &'a Vec<String>>) -> Option<usize> {
    let agreed = |text: String| {
        let mut rest = text.as_str();
        guess.iter().map_while(|line| rest.strip_prefix(&*line.text).map(|after| rest = after)).count()
    };
    let to_beat = agreed(output(shown).take(guess.len()).map(|(_, line)| line.text.to_string()).collect());
    let scores = outputs.map(|lines| agreed(lines.join("\n") + "\n")).enumerate();
    scores.filter(|(_, score)| *score > to_beat).min_by_key(|(_, score)| Reverse(*score)).map(|(index, _)| index)
}

/// Each line with its place among all writes to the console.
fn output(playback: &Playback) -> impl Iterator<Item = (usize, Line)> {
    let writes = (0..).map_while(|index| Some((index, playback.console_write(index)?)));
    writes
        .filter(|(_, write)| write.level.is_standard_output())
        .map(|(index, write)| (index, Line { text: write.text.into(), from: write.span.map(|span| span.line) }))
}
