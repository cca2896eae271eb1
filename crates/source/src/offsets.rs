//! Converts between oxc's bytes, Boa's lines and code points, and the editor's UTF-16 units.

use loopscope_trace::Span;

use crate::Origin;

/// The counts just past a character that is not ASCII.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    bytes: u32,
    points: u32,
    units: u32,
}

#[derive(Debug)]
pub(crate) struct Offsets {
    line_starts: Vec<u32>,
    marks: Vec<Mark>,
    /// Where spans, lines and columns point instead, if the text is not the user's own.
    origin: Option<Origin>,
}

impl Offsets {
    pub fn of(text: &str) -> Self {
        let (mut line_starts, mut marks, mut reached) = (vec![0], vec![Mark::default()], Mark::default());
        for character in text.chars() {
            reached.bytes += character.len_utf8() as u32;
            reached.points += 1;
            reached.units += character.len_utf16() as u32;
            if !character.is_ascii() {
                marks.push(reached);
            }
            let ends_line = match character {
                '\n' | '\u{2028}' | '\u{2029}' => true,
                '\r' => text.as_bytes().get(reached.bytes as usize) != Some(&b'\n'),
                _ => false,
            };
            if ends_line {
                line_starts.push(reached.bytes);
            }
        }
        Self { line_starts, marks, origin: None }
    }

    pub fn leading_to(self, origin: Option<Origin>) -> Self {
        Self { origin, ..self }
    }

    fn mark_at(&self, byte: u32) -> Mark {
        let mark = self.marks[self.marks.partition_point(|mark| mark.bytes <= byte) - 1];
        let plain = byte - mark.bytes;
        Mark { bytes: byte, points: mark.points + plain, units: mark.units + plain }
    }

    pub fn line(&self, byte: u32) -> u32 {
        if let Some(origin) = &self.origin {
            return origin.span(byte, byte).line;
        }
        self.line_starts.partition_point(|&start| start <= byte) as u32
    }

    /// From 1, in UTF-16 units.
    pub fn column(&self, byte: u32) -> u32 {
        if let Some(origin) = &self.origin {
            return origin.column(byte);
        }
        self.mark_at(byte).units - self.mark_at(self.line_starts[self.line(byte) as usize - 1]).units + 1
    }

    pub fn span(&self, start: u32, end: u32) -> Span {
        if let Some(origin) = &self.origin {
            return origin.span(start, end);
        }
        Span { start: self.mark_at(start).units, end: self.mark_at(end).units, line: self.line(start) }
    }

    /// `line` and `column` count from 1, the column in code points.
    pub fn byte(&self, line: u32, column: u32) -> Option<u32> {
        let line_start = *self.line_starts.get(line.checked_sub(1)? as usize)?;
        let point = self.mark_at(line_start).points + column.checked_sub(1)?;
        let mark = self.marks[self.marks.partition_point(|mark| mark.points <= point) - 1];
        Some(mark.bytes + point - mark.points)
    }
}
