//! Measures long tasks, long animation frames and interactions, as Chromium does.

use loopscope_trace::{Event, EventTiming, Interaction, LONG_TASK, LongFrame, Measurement, Nanos, Text};

use super::{Priority, WindowHost, WindowLoop};
use crate::{Halt, costs};

/// What the host's observers are told.
pub enum Observation {
    LongTask {
        since: Nanos,
        until: Nanos,
    },
    LongFrame(LongFrame),
    /// The events that one frame answers, each with the number of its interaction, counted from 0.
    Events(Vec<(usize, EventTiming)>),
}

#[derive(Default)]
pub(super) struct Monitor {
    /// The tasks since the first that needed the coming frame.
    frame: Option<LongFrame>,
    longest_task: Nanos,
    /// When the running task, if it renders, reached style and layout.
    pub layout_began: Option<Nanos>,
    /// Those that still have events to come or to be answered, each with its number.
    interactions: Vec<(usize, Interaction)>,
    interactions_begun: usize,
    unanswered: Vec<(usize, EventTiming)>,
}

/// The events that begin and end a click.
const FIRST_EVENT: &str = "pointerdown";
const LAST_EVENT: &str = "pointerup";

impl<C: Clone> WindowLoop<C> {
    /// Notes that the listeners for an event of real input ran from `processing_start` until now.
    pub fn time_input_event(&self, name: &str, target: Text, start: Nanos, processing_start: Nanos) {
        let monitor = &mut *self.monitor.borrow_mut();
        if name == FIRST_EVENT || monitor.interactions.is_empty() {
            monitor.interactions.push((monitor.interactions_begun, Interaction { target, events: Vec::new() }));
            monitor.interactions_begun += 1;
        }
        let now = self.world.now();
        let event = EventTiming { name: name.into(), start, processing_start, processing_end: now, presented: now };
        monitor.unanswered.push((monitor.interactions_begun - 1, event));
        if let Some(frame) = &mut monitor.frame {
            frame.first_input.get_or_insert(start);
        }
    }

    /// Runs a task with its microtasks, then reports on it.
    pub(super) fn monitored<H: WindowHost<Callback = C>>(
        &self,
        host: &mut H,
        task: impl FnOnce(&mut H) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let since = self.world.now();
        self.monitor.borrow_mut().frame.get_or_insert_with(|| {
            self.world.start_profile();
            LongFrame { since, ..LongFrame::default() }
        });
        task(host)?;
        let until = self.world.now();
        if until - since >= LONG_TASK {
            host.observe(Observation::LongTask { since, until })?;
        }
        let rendering = self.monitor.borrow_mut().layout_began.take().map(|layout_began| (since, layout_began));
        if rendering.is_none() {
            self.monitor.borrow_mut().count_task(until - since);
            if self.display.borrow().wants_frame() {
                return Ok(());
            }
        }
        self.answer_events(host, rendering.map(|_| until + costs::PRESENTATION))?;
        self.end_frame(host, rendering)
    }

    fn answer_events(&self, host: &mut impl WindowHost<Callback = C>, presented: Option<Nanos>) -> Result<(), Halt> {
        let mut events = std::mem::take(&mut self.monitor.borrow_mut().unanswered);
        if events.is_empty() {
            return Ok(());
        }
        {
            let interactions = &mut self.monitor.borrow_mut().interactions;
            for (number, event) in &mut events {
                event.presented = presented.unwrap_or(self.world.now());
                if let Some((_, interaction)) = interactions.iter_mut().find(|(open, _)| open == number) {
                    interaction.events.push(event.clone());
                }
            }
            // A click whose target has gone has no last event.
            let more_input = self.tasks.borrow().next_priority() == Some(Priority::Input);
            let is_over = |(_, open): &mut (usize, Interaction)| {
                !more_input || open.events.iter().any(|it| &*it.name == LAST_EVENT)
            };
            for (_, interaction) in interactions.extract_if(.., is_over) {
                self.world.record(Event::Measured(Box::new(Measurement::Interaction(interaction))));
            }
        }
        host.observe(Observation::Events(events))
    }

    /// <https://w3c.github.io/long-animation-frames/#queue-a-long-animation-frame-entry>
    fn end_frame(
        &self,
        host: &mut impl WindowHost<Callback = C>,
        rendering: Option<(Nanos, Nanos)>,
    ) -> Result<(), Halt> {
        let until = self.world.now();
        let (frame, longest_task) = {
            let monitor = &mut *self.monitor.borrow_mut();
            (monitor.frame.take(), std::mem::take(&mut monitor.longest_task))
        };
        let Some(frame) = frame.filter(|frame| until - frame.since >= LONG_TASK) else { return Ok(()) };
        // Rendering counts as part of the longest task.
        let longest = longest_task + rendering.map_or(0, |(began, _)| until - began);
        let blocking = frame.blocking - excess(longest_task) + excess(longest);
        let (scripts, blame) = self.world.finish_profile();
        let frame = LongFrame { until, rendering, blocking, scripts, blame, ..frame };
        self.world.record(Event::Measured(Box::new(Measurement::LongFrame(frame.clone()))));
        host.observe(Observation::LongFrame(frame))
    }
}

impl Monitor {
    fn count_task(&mut self, duration: Nanos) {
        self.longest_task = self.longest_task.max(duration);
        if let Some(frame) = &mut self.frame {
            frame.blocking += excess(duration);
        }
    }
}

fn excess(duration: Nanos) -> Nanos {
    duration.saturating_sub(LONG_TASK)
}
