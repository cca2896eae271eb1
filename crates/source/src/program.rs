//! A hooked script, and the way back from it to the user's text.

use std::ops::Range;

use loopscope_trace::Span;
use oxc_syntax::identifier::is_identifier_part;

use crate::offsets::Offsets;
use crate::{Anchor, AnchorKind, Mark};

/// Text to go in before the source's byte `at`.
pub(crate) struct Insertion {
    pub at: u32,
    pub text: String,
}

#[derive(Debug)]
pub struct Program {
    source: String,
    hooked: String,
    source_offsets: Offsets,
    hooked_offsets: Offsets,
    /// Where each insertion lies in the hooked text, and where it went into the source.
    inserted: Vec<(Range<u32>, u32)>,
    anchors: Vec<Anchor>,
    marks: Vec<Mark>,
}

/// A place in the user's text.
#[derive(Clone, Copy, Debug)]
pub struct Position<'p> {
    /// The anchor's span, or else that of the word there.
    pub span: Span,
    pub line: u32,
    pub column: u32,
    pub anchor: Option<&'p Anchor>,
    pub marks: &'p [Mark],
}

impl Program {
    /// Insertions at one offset keep their order.
    pub(crate) fn new(
        source: &str,
        offsets: Offsets,
        mut insertions: Vec<Insertion>,
        mut anchors: Vec<Anchor>,
        mut marks: Vec<Mark>,
    ) -> Self {
        insertions.sort_by_key(|insertion| insertion.at);
        anchors.sort_by_key(|anchor| anchor.at.start);
        marks.sort_by_key(|mark| mark.at);
        let mut hooked = String::with_capacity(source.len() * 2);
        let mut inserted = Vec::with_capacity(insertions.len());
        let mut copied = 0;
        for Insertion { at, text } in insertions {
            hooked.push_str(&source[copied..at as usize]);
            copied = at as usize;
            let start = hooked.len() as u32;
            hooked.push_str(&text);
            inserted.push((start..hooked.len() as u32, at));
        }
        hooked.push_str(&source[copied..]);
        let hooked_offsets = Offsets::of(&hooked);
        Self { source: source.to_owned(), hooked, source_offsets: offsets, hooked_offsets, inserted, anchors, marks }
    }

    /// Puts in further text, at offsets of the hooked text.
    pub(crate) fn with_more(self, mut more: Vec<Insertion>) -> Self {
        more.sort_by_key(|insertion| insertion.at);
        let (mut all, mut more) = (Vec::new(), more.into_iter().peekable());
        let piece = |at, bytes: Range<u32>| Insertion {
            at,
            text: self.hooked[bytes.start as usize..bytes.end as usize].to_owned(),
        };
        let in_source = |next: Insertion| Insertion { at: self.source_byte(next.at), ..next };
        for (range, at) in &self.inserted {
            let mut copied = range.start;
            while let Some(next) = more.next_if(|next| next.at < range.end) {
                if next.at > copied {
                    all.push(piece(*at, copied..next.at));
                    copied = next.at;
                }
                all.push(in_source(next));
            }
            all.push(piece(*at, copied..range.end));
        }
        all.extend(more.map(in_source));
        Self::new(&self.source, self.source_offsets, all, self.anchors, self.marks)
    }

    /// What the user wrote for these bytes of the hooked text.
    pub(crate) fn written(&self, hooked: Range<u32>) -> &str {
        self.text(&(self.source_byte(hooked.start)..self.source_byte(hooked.end)))
    }

    pub(crate) fn line_at(&self, hooked_byte: u32) -> u32 {
        let byte = self.source_byte(hooked_byte);
        self.source_offsets.span(byte, byte).line
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn hooked(&self) -> &str {
        &self.hooked
    }

    pub fn text(&self, bytes: &Range<u32>) -> &str {
        &self.source[bytes.start as usize..bytes.end as usize]
    }

    fn source_byte(&self, hooked_byte: u32) -> u32 {
        let before = &self.inserted[..self.inserted.partition_point(|(range, _)| range.start <= hooked_byte)];
        let byte = before.last().map_or(hooked_byte, |(range, at)| at + hooked_byte.saturating_sub(range.end));
        self.source.floor_char_boundary(byte as usize) as u32
    }

    /// Takes one of Boa's positions in the hooked text.
    pub fn locate(&self, line: u32, column: u32) -> Option<Position<'_>> {
        let byte = self.source_byte(self.hooked_offsets.byte(line, column)?);
        let before = &self.anchors[..self.anchors.partition_point(|anchor| anchor.at.start <= byte)];
        let anchor = before.last().filter(|anchor| anchor.at.contains(&byte));
        let offsets = &self.source_offsets;
        let span = anchor.map_or_else(|| offsets.span(byte, self.end_of_word(byte)), |anchor| anchor.span);
        let marks = &self.marks[self.marks.partition_point(|mark| mark.at < byte)..];
        let marks = &marks[..marks.partition_point(|mark| mark.at == byte)];
        // V8 places a call at the name that it calls.
        let byte = match anchor.map(|anchor| &anchor.kind) {
            Some(AnchorKind::Call { callee, .. }) if byte >= callee.end => {
                callee.start + self.text(callee).trim_end_matches(is_identifier_part).len() as u32
            }
            _ => byte,
        };
        Some(Position { span, line: offsets.line(byte), column: offsets.column(byte), anchor, marks })
    }

    fn end_of_word(&self, byte: u32) -> u32 {
        let rest = &self.source[byte as usize..];
        let word = rest.strip_prefix('.').unwrap_or(rest);
        (self.source.len() - word.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_').len())
            as u32
    }

    /// The first string literal with this text.
    pub fn find_literal(&self, text: &str) -> Option<Span> {
        let start =
            ['\'', '"'].into_iter().filter_map(|quote| self.source.find(&format!("{quote}{text}{quote}"))).min()?;
        Some(self.source_offsets.span(start as u32, (start + text.len() + 2) as u32))
    }

    /// What the user wrote for a function or class of the hooked text.
    pub fn unhook(&self, hooked: &str) -> Option<&str> {
        let start = self.hooked.find(hooked)? as u32;
        Some(self.written(start..start + hooked.len() as u32))
    }
}
