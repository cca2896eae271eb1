//! Why a console line was logged, and why one line came before another.

mod chain;
mod lives;
mod order;
mod races;
mod reader;
mod tasks;

pub use chain::{Cause, Link};
pub use lives::{Actor, Tie};
pub use order::{Order, Rule};

pub(crate) use lives::{Life, Write};

use crate::{Choice, Playback};

/// Who made each job of a run, and when. Takes one pass over the trace, so keep it for as long as the run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Causes {
    lives: Vec<Life>,
    pub(crate) writes: Vec<Write>,
    forks: Vec<lives::Fork>,
}

impl Causes {
    pub fn of(playback: &Playback) -> Self {
        reader::read(playback)
    }

    pub(crate) fn life(&self, index: usize) -> &Life {
        &self.lives[index]
    }

    /// The jobs that started, in that order.
    pub(crate) fn started(&self) -> Vec<usize> {
        let mut started: Vec<_> = (0..self.lives.len()).filter(|life| self.life(*life).has_started).collect();
        started.sort_unstable_by_key(|life| self.life(*life).start.tick);
        started
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = (usize, Choice, bool)> {
        self.forks.iter().map(|fork| (fork.mark.step, fork.choice, fork.answer))
    }

    /// A job, then the one that led to it, and so on for as long as the trace shows a cause.
    pub(crate) fn lineage<'a>(&'a self, life: &'a Life) -> impl Iterator<Item = &'a Life> {
        std::iter::successors(Some(life), |life| {
            life.cause().filter(|origin| origin.tie.is_causal()).map(|origin| self.life(origin.by))
        })
    }

    /// A job, then those that were below it on the stack.
    pub(crate) fn enclosing<'a>(&'a self, life: &'a Life) -> impl Iterator<Item = &'a Life> {
        std::iter::successors(Some(life), |life| Some(self.life(life.outer?)))
    }
}
