//! Where real timing decides, the loops ask. A run is given its answers, and a search varies them.

use std::collections::BTreeMap;

use loopscope_trace::{Choice, Event, MILLISECOND, Nanos, Question};

use super::World;

#[derive(Default)]
pub(crate) struct Chooser {
    answers: std::vec::IntoIter<bool>,
    last_shown: BTreeMap<Choice, Nanos>,
    /// Kept only for a search, which needs those that the trace leaves out too.
    pub asked: Option<Vec<Question>>,
}

impl Chooser {
    pub fn giving(answers: Vec<bool>) -> Self {
        Self { answers: answers.into_iter(), ..Self::default() }
    }
}

impl World {
    /// Ask only if the other answer would change which job goes next: each question can cost a search a run.
    pub(crate) fn choose(&self, choice: Choice, usual: bool) -> bool {
        let (chooser, at) = (&mut *self.shared.chooser.borrow_mut(), self.now());
        let answer = chooser.answers.next().unwrap_or(usual);
        if let Some(asked) = &mut chooser.asked {
            asked.push(Question { at, choice, answer });
        }
        // A spinning loop asks on every turn. That is one race, so it is one step until the answer changes.
        let is_repeat = chooser.last_shown.get(&choice).is_some_and(|shown| shown.abs_diff(at) < MILLISECOND);
        if answer != usual || !is_repeat {
            chooser.last_shown.insert(choice, at);
            self.record(Event::Chose { choice, answer });
        }
        answer
    }
}
