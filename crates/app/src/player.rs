//! The one reducer behind playback.

use std::rc::Rc;

use loopscope_trace::Ending;
use yew::Reducible;

use crate::Run;
use crate::pair::Pair;

pub const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 16.0];
const NORMAL_SPEED: usize = 2;
/// A snippet of 15 lines makes some 25 steps, so it plays in about 20 seconds.
const STEP_MILLIS: f64 = 850.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cursor {
    Step(usize),
    /// Stays on the last step while the run grows.
    End,
}

/// How the run on show relates to the code in the editor.
#[derive(Clone, Debug, PartialEq)]
pub enum Freshness {
    Current,
    /// The code's own run is on its way, and will open at this cursor.
    Awaited(Cursor),
    /// The code could not start, for this reason.
    Rejected(Ending),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// The latest run that started.
    pub run: Option<Run>,
    /// Set in Compare, where `run` is the left side and the cursor counts joint steps.
    pub pair: Option<Rc<Pair>>,
    pub freshness: Freshness,
    pub playing: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    cursor: Cursor,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// The code or its settings changed.
    Edited,
    /// The run of the present code has more to show.
    Progressed(Run),
    Paired(Rc<Pair>),
    TogglePlay,
    SetPlaying(bool),
    /// It is time for the next step of playing.
    Tick,
    Restart,
    Back,
    Forward,
    NextTask,
    GoToEnd,
    Seek(usize),
    SetSpeed(usize),
    Slower,
    Faster,
}

impl Default for Player {
    fn default() -> Self {
        Self::opening_at(0)
    }
}

impl Reducible for Player {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}

impl Player {
    pub fn opening_at(step: usize) -> Self {
        let start = Cursor::Step(step);
        Self {
            run: None,
            pair: None,
            freshness: Freshness::Awaited(start),
            playing: false,
            speed: NORMAL_SPEED,
            cursor: start,
        }
    }

    /// The step that is on show.
    pub fn step(&self) -> usize {
        let last = self.last_step();
        match self.cursor {
            Cursor::Step(step) => step.min(last),
            Cursor::End => last,
        }
    }

    /// The step of `run` that is on show.
    pub fn own_step(&self) -> usize {
        self.pair.as_ref().map_or(self.step(), |pair| pair.lockstep.sides(self.step())[0])
    }

    /// Whether nothing more will come of what is on show.
    pub fn has_ended(&self) -> bool {
        self.pair
            .as_ref()
            .map_or_else(|| self.run.as_ref().is_none_or(Run::has_ended), |pair| pair.comparison.is_some())
    }

    fn last_step(&self) -> usize {
        self.pair.as_ref().map_or_else(|| self.run.as_ref().map_or(0, Run::last_step), |pair| pair.lockstep.last_step())
    }

    pub fn step_millis(&self) -> u32 {
        (STEP_MILLIS / SPEEDS[self.speed]) as u32
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Edited => self.freshness = Freshness::Awaited(Cursor::Step(0)),
            Action::Progressed(run) => self.show(run, None),
            Action::Paired(pair) => self.show(pair.runs[0].clone(), Some(pair)),
            Action::TogglePlay if self.playing => self.playing = false,
            Action::TogglePlay if self.is_at_end() => (self.playing, self.cursor) = (true, Cursor::Step(0)),
            Action::TogglePlay => {
                self.playing = true;
                self.tick();
            }
            Action::SetPlaying(playing) if playing == self.playing => {}
            Action::SetPlaying(_) => self.apply(Action::TogglePlay),
            Action::Tick => self.tick(),
            Action::Restart => self.go(Cursor::Step(0)),
            Action::Back => self.go(self.offset(-1)),
            Action::Forward => self.go(self.offset(1)),
            Action::NextTask => self.go(self.next_task()),
            Action::GoToEnd => self.go(Cursor::End),
            Action::Seek(step) => self.go(Cursor::Step(step)),
            Action::SetSpeed(speed) => self.speed = speed.min(SPEEDS.len() - 1),
            Action::Slower => self.apply(Action::SetSpeed(self.speed.saturating_sub(1))),
            Action::Faster => self.apply(Action::SetSpeed(self.speed + 1)),
        }
    }

    fn show(&mut self, run: Run, pair: Option<Rc<Pair>>) {
        if run.playback().began() || pair.as_ref().is_some_and(|pair| pair.runs[1].playback().began()) {
            if let Freshness::Awaited(cursor) = self.freshness {
                self.cursor = cursor;
            }
            (self.run, self.pair, self.freshness) = (Some(run), pair, Freshness::Current);
        } else if let Some(ending) = run.playback().ending() {
            (self.freshness, self.playing) = (Freshness::Rejected(ending.clone()), false);
        }
    }

    fn tick(&mut self) {
        if self.playing && !self.is_awaiting() {
            self.cursor = self.offset(1);
            self.playing = !self.is_at_end();
        }
    }

    /// A move made before the run arrives is meant for that run.
    fn go(&mut self, cursor: Cursor) {
        self.playing = false;
        match &mut self.freshness {
            Freshness::Awaited(opening) => *opening = cursor,
            _ => self.cursor = cursor,
        }
    }

    fn offset(&self, by: isize) -> Cursor {
        match self.freshness {
            Freshness::Awaited(Cursor::Step(step)) => Cursor::Step(step.saturating_add_signed(by)),
            Freshness::Awaited(Cursor::End) => Cursor::End,
            _ => Cursor::Step(self.step().saturating_add_signed(by)),
        }
    }

    fn next_task(&self) -> Cursor {
        let next = match (&self.pair, &self.run) {
            _ if self.is_awaiting() => return self.offset(1),
            (Some(pair), _) => pair.next_task(self.step()),
            (None, run) => run.as_ref().and_then(|run| run.playback().next_task(self.step())),
        };
        next.map_or(Cursor::End, Cursor::Step)
    }

    fn is_awaiting(&self) -> bool {
        matches!(self.freshness, Freshness::Awaited(_))
    }

    fn is_at_end(&self) -> bool {
        !self.is_awaiting() && self.has_ended() && self.step() == self.last_step()
    }
}
