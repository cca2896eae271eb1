//! Lays a run out along one axis. Positions are fractions of the width.

use crate::activity::Extent;
use crate::{Doing, JobKind, MILLISECOND, Nanos, Playback, TIMELINE_ROWS, Text};

/// Narrower bars are widened to this and merged where they meet, which bounds how many a row holds.
const MIN_WIDTH: f64 = 1.0 / 240.0;
/// The room that a label of the ruler needs.
const TICK_GAP: f64 = 0.06;
const WORKER_ROWS: usize = 4;
/// The ruler tells times apart to this precision.
const TICK_PRECISION: Nanos = MILLISECOND / 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    /// Every step is equally wide.
    #[default]
    Steps,
    /// Width is virtual time.
    Time,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub doing: Doing,
    /// How many activities the bar stands for. `doing` is the first.
    pub count: u32,
    pub row: usize,
    pub left: f64,
    pub right: f64,
    pub first_step: usize,
    pub last_step: usize,
}

/// A mark on the ruler.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    pub position: f64,
    pub at: Nanos,
    pub is_frame: bool,
}

/// A playback seen at one scale.
#[derive(Clone, Copy)]
pub struct Timeline<'a> {
    pub playback: &'a Playback,
    pub scale: Scale,
}

impl Timeline<'_> {
    /// Where the playhead stands at `step`: at the end of what the step did.
    pub fn position(self, step: usize) -> f64 {
        match self.scale {
            Scale::Steps => self.step_position(step),
            Scale::Time => self.playback.steps.get(step).map_or(0.0, |step| self.time_position(step.at)),
        }
    }

    /// The step under a pointer at `position`.
    pub fn step_at(self, position: f64) -> usize {
        let last = self.playback.step_count().saturating_sub(1);
        match self.scale {
            _ if position <= 0.0 => 0,
            Scale::Steps => last.min((position * last as f64).ceil() as usize),
            Scale::Time => {
                self.playback.steps.partition_point(|step| self.time_position(step.at) <= position).saturating_sub(1)
            }
        }
    }

    /// A bounded number of bars, row by row. A long task takes the top row and pushes its contents down.
    pub fn bars(self) -> Vec<Bar> {
        let mut rows: [Vec<Bar>; TIMELINE_ROWS] = Default::default();
        let mut long_tasks = self.playback.activities.long_tasks().peekable();
        let mut long_until = None;
        for activity in &self.playback.activities.all {
            while let Some(task) = long_tasks.next_if(|task| task.first <= activity.extent.first) {
                self.append(&mut rows[0], 0, &Doing::LongTask(task.until - task.since), task);
                long_until = Some(task.last);
            }
            let row = activity.row + usize::from(long_until.is_some_and(|last| activity.extent.first <= last));
            if let Some(bars) = rows.get_mut(row) {
                self.append(bars, row, &activity.doing, activity.extent);
            }
        }
        rows.concat()
    }

    /// One row for each of the first few workers, below the main thread's rows.
    pub fn worker_rows(self) -> Vec<(Text, Vec<Bar>)> {
        let workers = self.playback.workers.values().take(WORKER_ROWS);
        workers
            .map(|(name, activities)| {
                let mut bars = Vec::new();
                for activity in
                    activities.all.iter().filter(|activity| activity.row == 0 && activity.doing != Doing::Idle)
                {
                    self.append(&mut bars, 0, &activity.doing, activity.extent);
                }
                (name.clone(), bars)
            })
            .collect()
    }

    pub fn ticks(self) -> Vec<Tick> {
        match self.scale {
            Scale::Steps => self.ticks_at_tasks(),
            Scale::Time => self.ticks_at_round_times(),
        }
    }

    fn append(self, bars: &mut Vec<Bar>, row: usize, doing: &Doing, extent: Extent) {
        let (left, right) = self.edges(extent);
        let is_narrow = right - left < MIN_WIDTH;
        let mut left = left.min(1.0 - MIN_WIDTH);
        if let Some(last) = bars.last_mut() {
            let is_sliver = last.count > 1 || last.right - last.left < 2.0 * MIN_WIDTH;
            if is_narrow && is_sliver && left <= last.right {
                (last.count, last.right, last.last_step) = (last.count + 1, last.right.max(right), extent.last);
                return;
            }
            left = left.max(last.right).min(1.0 - MIN_WIDTH);
        }
        let right = right.max(left + MIN_WIDTH);
        bars.push(Bar {
            doing: doing.clone(),
            count: 1,
            row,
            left,
            right,
            first_step: extent.first,
            last_step: extent.last,
        });
    }

    fn edges(self, extent: Extent) -> (f64, f64) {
        match self.scale {
            Scale::Steps => (self.step_position(extent.first.saturating_sub(1)), self.step_position(extent.last)),
            Scale::Time => (self.time_position(extent.since), self.time_position(extent.until)),
        }
    }

    fn step_position(self, step: usize) -> f64 {
        step as f64 / self.playback.step_count().saturating_sub(1).max(1) as f64
    }

    fn time_position(self, at: Nanos) -> f64 {
        (at as f64 / self.duration() as f64).min(1.0)
    }

    fn duration(self) -> Nanos {
        self.playback.head().at.max(1)
    }

    /// Marks each frame, and each job that starts at a new time, as far as there is room.
    fn ticks_at_tasks(self) -> Vec<Tick> {
        let mut ticks = vec![Tick { position: 0.0, at: 0, is_frame: false }];
        for activity in self.playback.activities.all.iter().filter(|activity| activity.row == 0) {
            let Doing::Job(kind, _) = activity.doing else { continue };
            let (position, at) = (self.edges(activity.extent).0, activity.extent.since);
            let (last, is_frame) = (ticks[ticks.len() - 1], kind == JobKind::Rendering);
            let has_room = (last.position + TICK_GAP..1.0 - TICK_GAP).contains(&position);
            if has_room && (is_frame || at >= last.at + TICK_PRECISION) {
                ticks.push(Tick { position, at, is_frame });
            }
        }
        ticks
    }

    /// Marks the multiples of 1, 2 or 5 times a power of ten.
    fn ticks_at_round_times(self) -> Vec<Tick> {
        let least = (self.duration() / 8).max(TICK_PRECISION);
        let decade = Nanos::pow(10, least.ilog10());
        let gap = [1, 2, 5].map(|digit| digit * decade).into_iter().find(|gap| *gap >= least).unwrap_or(10 * decade);
        (0..)
            .map(|index| Tick { position: self.time_position(index * gap), at: index * gap, is_frame: false })
            .take_while(|tick| tick.position < 1.0 - TICK_GAP)
            .collect()
    }
}
