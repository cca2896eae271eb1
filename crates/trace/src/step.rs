//! Which entries are worth a step of their own.

use crate::{Entry, Event, Exit, Frame, JobKind, Nanos, RenderStep, Snapshot};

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

/// The role of `entry`, given the state `before` it and the cause of the step that ends right before it, if one does.
/// Nothing here looks ahead, so steps do not depend on where a stream is cut into chunks.
pub(crate) fn role(entry: &Entry, before: &Snapshot, adjoining: Option<&Event>) -> Role {
    let top = before.stack.last();
    let awaits = matches!(adjoining, Some(Event::Added { card, .. }) if card.kind == JobKind::Await);
    match (&entry.event, adjoining) {
        (Event::Entered(call), _) => match top {
            Some(Frame::Job { card, .. }) if call.from.is_none() && !card.kind.is_top_level() => match adjoining {
                Some(Event::Started { .. } | Event::Invoked { .. }) => Role::Completes,
                _ => Role::Leads,
            },
            _ => Role::Leads,
        },

        (Event::Left(Exit::Awaited) | Event::Finished { .. }, _) if awaits => Role::Completes,
        (Event::Left(Exit::Threw), Some(Event::Left(Exit::Threw))) => Role::Repeats,
        (Event::Left(Exit::Returned(_)), _) if before.is_callback(before.stack.len().saturating_sub(1)) => Role::Silent,
        (Event::Finished { .. }, _) => match top {
            Some(Frame::Job { card, .. }) if card.kind.is_top_level() => Role::Leads,
            _ => Role::Silent,
        },

        (Event::Moved { why, .. }, Some(Event::Moved { why: earlier, .. })) if why == earlier => Role::Repeats,

        // A phase or a rendering step shows once something happens in it.
        (Event::PhaseEntered { .. }, _) => Role::Silent,
        (Event::Rendered { step: RenderStep::Paint, .. }, _) => Role::Leads,
        (Event::Rendered { step: RenderStep::Events, .. }, Some(Event::Started { .. })) => Role::Completes,
        (Event::Rendered { .. }, _) => Role::Silent,

        _ => Role::Leads,
    }
}
