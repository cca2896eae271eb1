//! The two runs of Compare, under one cursor.

use std::cell::RefCell;
use std::rc::Rc;

use loopscope_trace::{Compared, Comparison, Draft, Lockstep, Row};
use yew::prelude::*;

use crate::attempt::{Control, use_attempt};
use crate::player::Action;
use crate::{Run, Scene};

#[derive(Debug, PartialEq)]
pub struct Pair {
    pub drafts: [Draft; 2],
    pub runs: [Run; 2],
    /// Set once both runs have ended.
    pub comparison: Option<Comparison>,
    pub lockstep: Lockstep,
}

impl Pair {
    /// Lines that share a row are logged at the same joint step, as are the two that differ first.
    pub fn new(drafts: [Draft; 2], runs: [Run; 2]) -> Self {
        let comparison = runs.iter().all(Run::has_ended).then(|| {
            let (requests, playbacks) = (drafts.each_ref().map(Draft::request), runs.each_ref().map(Run::playback));
            Comparison::of([0, 1].map(|side| Compared {
                source: &requests[side].source,
                options: &requests[side].options,
                playback: &playbacks[side],
            }))
        });
        let step = |side: usize, write: Option<usize>| Some(runs[side].playback().console_write(write?)?.step);
        let meetings = comparison.iter().flat_map(|Comparison { rows, difference, .. }| {
            rows.iter().enumerate().filter_map(move |(index, row)| match difference {
                Some(difference) if difference.row == index => Some(difference.steps),
                _ => Some([step(0, row[0])?, step(1, row[1])?]),
            })
        });
        let lockstep = Lockstep::new(meetings, runs.each_ref().map(Run::last_step));
        Self { drafts, runs, comparison, lockstep }
    }

    /// Two empty stages, for while the runs are on their way.
    pub fn blank(drafts: [Draft; 2]) -> Self {
        let runs = drafts.each_ref().map(|draft| Run::blank(draft.host));
        Self::new(drafts, runs)
    }

    /// A side that could not start shows its host's empty stage.
    pub fn scene(&self, side: usize, joint: usize) -> Scene {
        let run = &self.runs[side];
        let scene = Scene::new(run, self.lockstep.sides(joint)[side]).filter(|_| run.playback().began());
        scene.or_else(|| Scene::new(&Run::blank(self.drafts[side].host), 0)).expect("a blank run has a step")
    }

    /// The joint step that shows the first difference.
    pub fn parting(&self) -> Option<usize> {
        let steps = self.comparison.as_ref()?.difference.as_ref()?.steps;
        Some(self.lockstep.joint(0, steps[0]).max(self.lockstep.joint(1, steps[1])))
    }

    /// The first joint step after this one at which either side starts a task.
    pub fn next_task(&self, joint: usize) -> Option<usize> {
        let steps = self.lockstep.sides(joint);
        let start = |side: usize| Some(self.lockstep.joint(side, self.runs[side].playback().next_task(steps[side])?));
        [0, 1].into_iter().filter_map(start).min()
    }

    /// Until both runs have ended, lines pair off in turn.
    pub fn row(&self, index: usize) -> Option<Row> {
        match &self.comparison {
            Some(comparison) => comparison.rows.get(index).copied(),
            None => {
                let row = self.runs.each_ref().map(|run| (index < run.playback().head().console_len).then_some(index));
                Some(row).filter(|row| *row != [None, None])
            }
        }
    }
}

/// Runs the draft, or both of its sides, and hands what there is to show to the player.
///
/// `latest` is the draft as last edited. A run can report between an edit and the redraw that stops it, and is then ignored.
#[hook]
pub fn use_runs(draft: &Draft, latest: Rc<RefCell<Draft>>, act: &Callback<Action>) -> Control {
    let [left, right] = Rc::unwrap_or_clone(use_memo((draft.clone(), act.clone()), |(draft, act)| {
        let (own, act) = (draft.clone(), act.clone());
        let act = Callback::from(move |action| {
            let is_latest = *latest.borrow() == own;
            if is_latest {
                act.emit(action);
            }
        });
        let Some(right) = draft.right() else { return [act.reform(Action::Progressed), Callback::noop()] };
        let (drafts, runs) = ([draft.clone(), right], Rc::new(RefCell::new([None, None])));
        [0, 1].map(|side: usize| {
            let (drafts, runs, act) = (drafts.clone(), runs.clone(), act.clone());
            Callback::from(move |run| {
                runs.borrow_mut()[side] = Some(run);
                let latest = runs.borrow().clone();
                if let [Some(left), Some(right)] = latest {
                    act.emit(Action::Paired(Rc::new(Pair::new(drafts.clone(), [left, right]))));
                }
            })
        })
    }));
    let (left, right) = (use_attempt(Some(draft.clone()), left), use_attempt(draft.right(), right));
    let both = |callbacks: [Callback<()>; 2]| Callback::from(move |()| callbacks.iter().for_each(|it| it.emit(())));
    Control {
        percent_spent: left.percent_spent.into_iter().chain(right.percent_spent).min(),
        stop: both([left.stop, right.stop]),
        again: both([left.again, right.again]),
    }
}
