//! Spans point into the snippet, so the entries of a worker that runs other code must lose theirs.

use crate::{Call, Card, Ending, Entry, Event, Frame};

impl Entry {
    pub fn without_spans(mut self) -> Self {
        self.span = None;
        match &mut self.event {
            Event::Added { card, .. } | Event::Invoked { card, .. } | Event::Moved { card: Some(card), .. } => {
                strip_card(card);
            }
            Event::Entered(call) => strip_call(call),
            Event::Folded(fold) => {
                fold.placed.iter_mut().for_each(|(_, card, _)| strip_card(card));
                fold.pushed.iter_mut().for_each(|frame| match frame {
                    Frame::Job { card, .. } => strip_card(card),
                    Frame::Call(call) => strip_call(call),
                });
            }
            Event::Ended(Ending::NotModelled { span, .. }) => *span = None,
            Event::Ended(Ending::Runaway(verdict)) => {
                verdict.span = None;
                verdict.starved.iter_mut().for_each(strip_card);
            }
            _ => {}
        }
        self
    }
}

fn strip_card(card: &mut Card) {
    card.span = None;
}

fn strip_call(call: &mut Call) {
    (call.span, call.from) = (None, None);
}
