//! Which frames were painted, and which were wanted in vain.

use crate::{Entry, Event, FRAME_PERIOD, Nanos, Place, RenderStep, Scale, Timeline, Wait};

/// Closer marks are left out, which bounds how many there are.
const MARK_GAP: f64 = 1.0 / 160.0;
/// The room that a count of dropped frames needs.
const LABEL_GAP: f64 = 0.14;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Painted {
    /// From when it could have been made.
    due: Nanos,
    at: Nanos,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Frames {
    next_due: Option<Nanos>,
    /// That of the frame being rendered.
    current_due: Option<Nanos>,
    painted: Vec<Painted>,
}

impl Frames {
    pub fn record(&mut self, entry: &Entry) {
        match entry.event {
            Event::Added { place: Place::Waiting(Wait::Display { due, .. }), .. } => self.next_due = Some(due),
            Event::Rendered { step: RenderStep::Events, .. } => self.current_due = self.next_due.take(),
            Event::Rendered { step: RenderStep::Paint, .. } => {
                let earliest = self.painted.last().map_or(0, |last| last.at);
                let due = self.current_due.take().unwrap_or(entry.at).max(earliest).min(entry.at);
                self.painted.push(Painted { due, at: entry.at });
            }
            // A fold may hide any number of frames.
            Event::Folded(ref fold) if fold.rendering.is_some() => (self.next_due, self.current_due) = (None, None),
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FrameMark {
    Painted,
    /// The first of a run says how long the run is, where there is room.
    Dropped(Option<u32>),
}

impl Timeline<'_> {
    /// A bounded number of marks, each with its position. Where steps set the scale, the ruler shows painted frames.
    pub fn frame_marks(self) -> Vec<(f64, FrameMark)> {
        let (mut marks, mut labelled) = (Vec::<(f64, FrameMark)>::new(), f64::NEG_INFINITY);
        let mut add = |position: f64, mark| {
            let is_counted = matches!(mark, FrameMark::Dropped(Some(_)));
            if is_counted || marks.last().is_none_or(|(last, _)| position - last >= MARK_GAP) {
                marks.push((position, mark));
            }
        };
        for frame in &self.playback.frames.painted {
            let dropped = (frame.at - frame.due) / FRAME_PERIOD;
            for index in (0..dropped).step_by((dropped as f64 * MARK_GAP) as usize + 1) {
                let position = self.position_at(frame.due + index * FRAME_PERIOD);
                let has_room = index == 0 && position - labelled >= LABEL_GAP;
                labelled = if has_room { position } else { labelled };
                add(position, FrameMark::Dropped(has_room.then_some(dropped as u32)));
            }
            if self.scale == Scale::Time {
                add(self.position_at(frame.at), FrameMark::Painted);
            }
        }
        marks
    }

    /// Within a step that takes time, position follows the clock.
    fn position_at(self, time: Nanos) -> f64 {
        let step = self.playback.first_step_reaching(time);
        let (before, steps) = (step.saturating_sub(1), &self.playback.steps);
        let Some((from, to)) = steps.get(before).zip(steps.get(step)) else { return 0.0 };
        let share = (time.saturating_sub(from.at) as f64 / to.at.saturating_sub(from.at).max(1) as f64).min(1.0);
        self.position(before) + share * (self.position(step) - self.position(before))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Card, JobId, JobKind, Label, MILLISECOND, Playback};

    /// The marks of a run with one frame, which is due at 0 ms.
    fn marks(painted_at_ms: Nanos) -> Vec<FrameMark> {
        let card = Card { kind: JobKind::Rendering, label: Label::None, span: None };
        let wanted = Event::Added { job: JobId(1), card, place: Place::Waiting(Wait::Display { since: 0, due: 0 }) };
        let late = |step| (painted_at_ms * MILLISECOND, Event::Rendered { step, frame: 1 });
        let events = [(0, wanted), late(RenderStep::Events), late(RenderStep::Paint)];
        let mut playback = Playback::default();
        playback.ingest(events.map(|(at, event)| Entry { at, span: None, event })).unwrap();
        Timeline { playback: &playback, scale: Scale::Time }.frame_marks().into_iter().map(|(_, mark)| mark).collect()
    }

    #[test]
    fn each_whole_refresh_that_a_frame_waits_is_dropped() {
        assert_eq!(marks(16), [FrameMark::Painted]);
        assert_eq!(marks(40), [FrameMark::Dropped(Some(2)), FrameMark::Dropped(None), FrameMark::Painted]);
    }

    #[test]
    fn a_long_freeze_has_a_bounded_number_of_marks() {
        assert!(marks(3_600_000).len() < 200);
    }
}
