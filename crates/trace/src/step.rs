//! Which entries are worth a step of their own.

use crate::{Entry, Event, Exit, Frame, InputAction, JobKind, Nanos, PageEvent, RenderStep, Snapshot};

/// A stop of the playhead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    /// The entry that the step is about.
    pub cause: usize,
    /// How many entries have been applied once the step is shown.
    pub end: usize,
    /// How many like events the step stands for.
    pub count: u32,
    pub at: Nanos,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// Makes a new step.
    Leads,
    /// Completes the step before it.
    Completes,
    /// Does again what the step before it did.
    Repeats,
    /// Takes effect with the next step.
    Silent,
}

/// The role of `entry`, given the state `before` it and the entries so far of the step that it directly follows.
/// Nothing here looks ahead, so steps do not depend on where a stream is cut into chunks.
pub(crate) fn role(entry: &Entry, before: &Snapshot, adjoining: &[Entry]) -> Role {
    let top = before.stack.last();
    let earlier = adjoining.first().map(|cause| &cause.event);
    let job_just_started = matches!(earlier, Some(Event::Started { .. } | Event::Invoked { .. }));
    let just_added = |kind| matches!(earlier, Some(Event::Added { card, .. }) if card.kind == kind);

    match &entry.event {
        Event::Entered(call) if job_just_started && top.is_some_and(|top| call.is_callback_of(top)) => Role::Completes,
        Event::Left(Exit::Awaited) if just_added(JobKind::Await) => Role::Completes,
        Event::Left(Exit::Threw) if earlier == Some(&Event::Left(Exit::Threw)) => Role::Repeats,
        Event::Left(Exit::Returned(_) | Exit::Unknown) if before.is_callback(before.stack.len().saturating_sub(1)) => {
            Role::Silent
        }
        Event::Finished { .. } => match top {
            // A module that pauses at its own `await`.
            _ if just_added(JobKind::Await) && adjoining.len() == 1 => Role::Completes,
            Some(Frame::Job { card, .. }) if card.kind.is_top_level() => Role::Leads,
            _ if just_added(JobKind::Await) => Role::Completes,
            _ => Role::Silent,
        },

        Event::Added { card, .. } => match card.kind {
            // The browser sets an interval's next beat as this one starts.
            JobKind::Interval(_) if job_just_started && entry.span.is_none() => Role::Completes,
            JobKind::Rendering if matches!(earlier, Some(Event::Page(PageEvent::Changed(_)))) => Role::Completes,
            JobKind::Input(InputAction::Release) if matches!(earlier, Some(Event::Moved { .. })) => Role::Completes,
            JobKind::Rendering if just_added(JobKind::AnimationFrame) => Role::Completes,
            _ => Role::Leads,
        },
        Event::RefChanged { job, .. } if matches!(earlier, Some(Event::Added { job: added, .. }) if added == job) => {
            Role::Completes
        }
        Event::RequestArrived { .. } if job_just_started => Role::Completes,
        Event::Moved { why, .. } => match adjoining.first() {
            Some(Entry { event: Event::Moved { why: same, .. }, span, .. }) if same == why && *span == entry.span => {
                Role::Repeats
            }
            _ => Role::Leads,
        },

        // Once the loop has started, a phase or a rendering step shows when something happens in it.
        Event::PhaseEntered { .. } if before.phase.is_some() => Role::Silent,
        Event::Rendered { step: RenderStep::Paint, .. } => Role::Leads,
        Event::Rendered { step: RenderStep::Events, .. } if job_just_started => Role::Completes,
        Event::Prepared(_) => Role::Completes,
        Event::Sampled { .. } | Event::Switched(_) => Role::Silent,
        Event::Rendered { .. } | Event::Measured(_) | Event::Page(PageEvent::Painted(_)) => Role::Silent,

        _ => Role::Leads,
    }
}
