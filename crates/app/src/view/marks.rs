//! What a scene marks in the code.

use std::collections::BTreeSet;

use loopscope_trace::{Event, Exit, Frame, Span};
use serde::Serialize;
use yew::prelude::*;

use crate::Scene;
use crate::wording::{Notice, Tone};

/// The code behind the card or console line under the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointed {
    pub span: Span,
    pub tone: Tone,
}

/// The context through which views say what is pointed at.
#[derive(Clone, Default, PartialEq)]
pub struct Pointer(pub Callback<Option<Pointed>>);

impl Pointer {
    pub fn at<E: 'static>(&self, span: Option<Span>, tone: Tone) -> Callback<E> {
        self.0.reform(move |_| span.map(|span| Pointed { span, tone }))
    }

    pub fn away<E: 'static>(&self) -> Callback<E> {
        self.0.reform(|_| None)
    }
}

/// Mirrors `Marks` in `web/editor/marks.ts`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Marks {
    lines: Vec<LineMark>,
    spans: Vec<SpanMark>,
    gutter: Vec<LineMark>,
    reveal: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct LineMark {
    line: u32,
    class: String,
    /// Shown at the end of the line.
    label: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct SpanMark {
    start: u32,
    end: u32,
    class: String,
}

impl Marks {
    pub fn of(scene: &Scene, pointed: Option<Pointed>) -> Self {
        let mut marks = Self::default();
        for (line, kind) in scene.run.playback().scheduling_lines().iter() {
            marks.gutter.push(LineMark { line: *line, class: Tone::of(*kind).class().to_owned(), label: None });
        }
        if let Some((span, tone)) = focus(scene) {
            marks.light(span.line, "is-now", tone);
            marks.reveal = Some(span.line);
        }
        let tone = Tone::within(scene.snapshot().running().map(|card| card.kind));
        for frame in &scene.snapshot().stack {
            if let Frame::Call(call) = frame
                && let Some(from) = call.from
            {
                marks.light(from.line, "is-caller", tone);
            }
        }
        if let Some(Pointed { span, tone }) = pointed {
            marks.mark(span, "is-pointed", tone);
        }
        marks
    }

    /// Adds the code that `notice` blames.
    pub fn blaming(mut self, notice: Option<&Notice>) -> Self {
        if let Some(span) = notice.and_then(|notice| notice.span) {
            self.mark(span, "is-wrong", Tone::Bad);
            self.light(span.line, "is-caller", Tone::Bad);
            self.gutter.retain(|mark| mark.line != span.line);
            self.gutter.push(LineMark { line: span.line, class: Tone::Bad.class().to_owned(), label: None });
        }
        self
    }

    /// Says whose the current line is, in Compare.
    pub fn signed(mut self, name: String) -> Self {
        if let Some(mark) = self.lines.first_mut().filter(|_| self.reveal.is_some()) {
            mark.label = Some(name);
        }
        self
    }

    /// Both sides' marks on one text.
    pub fn joined(mut self, other: Self) -> Self {
        for mark in other.lines {
            match self.lines.iter_mut().find(|own| own.line == mark.line) {
                None => self.lines.push(mark),
                Some(LineMark { label: Some(label), .. }) => label.extend(mark.label.map(|name| format!(" · {name}"))),
                Some(own) => *own = mark,
            }
        }
        let marked: BTreeSet<_> = self.gutter.iter().map(|mark| mark.line).collect();
        self.gutter.extend(other.gutter.into_iter().filter(|mark| !marked.contains(&mark.line)));
        self.spans.extend(other.spans);
        Self { reveal: self.reveal.or(other.reveal), ..self }
    }

    /// The first light on a line stands.
    fn light(&mut self, line: u32, class: &str, tone: Tone) {
        if self.lines.iter().all(|mark| mark.line != line) {
            self.lines.push(LineMark { line, class: format!("{class} {}", tone.class()), label: None });
        }
    }

    fn mark(&mut self, span: Span, class: &str, tone: Tone) {
        self.spans.push(SpanMark { start: span.start, end: span.end, class: format!("{class} {}", tone.class()) });
    }
}

/// The code that the step is about.
fn focus(scene: &Scene) -> Option<(Span, Tone)> {
    let (entry, snapshot) = (&scene.moment.entry, scene.snapshot());
    let running = Tone::within(snapshot.running().map(|card| card.kind));
    match (&entry.event, &scene.moment.subject) {
        (Event::Ended(ending), _) => Some((crate::wording::notice(ending)?.span?, Tone::Bad)),
        (Event::Finished { .. }, _) => None,
        (Event::Left(Exit::Threw), _) => Some((entry.span?, Tone::Bad)),
        (Event::Added { card, .. }, _) => Some((card.span.or(entry.span)?, Tone::of(card.kind))),
        (Event::Moved { .. } | Event::Slept { .. }, Some(Frame::Job { card, .. })) => {
            Some((card.span?, Tone::of(card.kind)))
        }
        _ => Some((snapshot.position.filter(|_| !snapshot.stack.is_empty())?, running)),
    }
}
