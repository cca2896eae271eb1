//! Text that is being rewritten, and the way back from it to the text that the user gave.

use std::ops::Range;
use std::rc::Rc;

use loopscope_trace::Span;

use crate::offsets::Offsets;

pub(crate) struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn remove(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }
}

/// A text that knows, for each of its bytes and for its end, which of the user's bytes it stands for.
#[derive(Clone)]
pub(crate) struct Rewrite {
    pub text: String,
    from: Vec<Range<u32>>,
}

impl Rewrite {
    pub fn of(text: &str) -> Self {
        let mut from = Vec::with_capacity(text.len() + 1);
        for (at, character) in text.char_indices() {
            let bytes = at as u32..(at + character.len_utf8()) as u32;
            from.extend(std::iter::repeat_n(bytes, character.len_utf8()));
        }
        from.push(text.len() as u32..text.len() as u32);
        Self { text: text.to_owned(), from }
    }

    /// An edit that begins inside an earlier one is passed over.
    pub fn apply(&mut self, mut edits: Vec<Edit>) {
        edits.sort_by_key(|edit| edit.range.start);
        let (mut text, mut from, mut copied) = (String::new(), Vec::new(), 0);
        for Edit { range, text: new } in edits {
            if range.start < copied {
                continue;
            }
            text.push_str(&self.text[copied..range.start]);
            from.extend_from_slice(&self.from[copied..range.start]);
            text.push_str(&new);
            from.extend(std::iter::repeat_n(given_bytes(&self.from, range.clone()), new.len()));
            copied = range.end;
        }
        text.push_str(&self.text[copied..]);
        from.extend_from_slice(&self.from[copied..]);
        *self = Self { text, from };
    }

    pub fn given_byte(&self, byte: usize) -> u32 {
        self.from[byte].start
    }

    pub fn origin(&self, given: &str) -> Origin {
        Origin(Rc::new((Offsets::of(given), self.from.clone())))
    }
}

fn given_bytes(from: &[Range<u32>], bytes: Range<usize>) -> Range<u32> {
    let start = from[bytes.start].start;
    start..if bytes.is_empty() { start } else { from[bytes.end - 1].end }
}

/// Turns places in a rewritten text into places in the user's.
#[derive(Clone, Debug)]
pub struct Origin(Rc<(Offsets, Vec<Range<u32>>)>);

impl Origin {
    pub(crate) fn span(&self, start: u32, end: u32) -> Span {
        let (offsets, from) = &*self.0;
        let given = given_bytes(from, start as usize..end as usize);
        offsets.span(given.start, given.end)
    }

    pub(crate) fn column(&self, byte: u32) -> u32 {
        let (offsets, from) = &*self.0;
        offsets.column(from[byte as usize].start)
    }
}
