//! Measures long tasks, long animation frames and interactions, as Chromium does.

use loopscope_trace::{AgentId, Event, EventTiming, Interaction, LONG_TASK, LongFrame, Measurement, Nanos, Text};

use super::{Priority, WindowHost, WindowLoop};
use crate::{Halt, costs};

/// What the host's observers are told.
pub enum Observation {
    LongTask {
        since: Nanos,
        until: Nanos,
    },
    LongFrame(LongFrame),
    /// With its number, counted from 0.
    Interaction(usize, Interaction),
}

#[derive(Default)]
pub(super) struct Monitor {
    /// The tasks since the first that needed the coming frame.
    frame: Option<LongFrame>,
    longest_task: Nanos,
    /// When the running task, if it renders, reached style and layout.
    pub layout_began: Option<Nanos>,
    /// The interactions that the coming frame answers.
    unanswered: Vec<Interaction>,
    answered: usize,
}

/// The event that begins a click.
const FIRST_EVENT: &str = "pointerdown";

impl<C: Clone> WindowLoop<C> {
    /// Notes that the listeners for an event of real input ran from `processing_start` until now.
    pub fn time_input_event(&self, name: &str, target: Text, start: Nanos, processing_start: Nanos) {
        let monitor = &mut *self.monitor.borrow_mut();
        let now = self.world.now();
        let event = EventTiming { name: name.into(), start, processing_start, processing_end: now, presented: now };
        match monitor.unanswered.last_mut().filter(|_| name != FIRST_EVENT) {
            Some(interaction) => interaction.events.push(event),
            None => monitor.unanswered.push(Interaction { target, events: vec![event] }),
        }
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
        // A busy worker holds up neither input nor frames.
        if self.world.agent != AgentId::MAIN {
            return task(host);
        }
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
            // A press is answered together with its release, which is already queued.
            if self.display.borrow().wants_frame() || self.tasks.borrow().next_priority() == Some(Priority::Input) {
                return Ok(());
            }
        }
        self.answer_interactions(host, until + rendering.map_or(0, |_| costs::PRESENTATION))?;
        self.end_frame(host, rendering)
    }

    fn answer_interactions(&self, host: &mut impl WindowHost<Callback = C>, presented: Nanos) -> Result<(), Halt> {
        let (interactions, first) = {
            let Monitor { unanswered, answered, .. } = &mut *self.monitor.borrow_mut();
            let first = std::mem::replace(answered, *answered + unanswered.len());
            (std::mem::take(unanswered), first)
        };
        for (number, mut interaction) in (first..).zip(interactions) {
            interaction.events.iter_mut().for_each(|event| event.presented = presented);
            self.world.record(Event::Measured(Box::new(Measurement::Interaction(interaction.clone()))));
            host.observe(Observation::Interaction(number, interaction))?;
        }
        Ok(())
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
