//! Puts printed entries on one line, on a line each, or in columns.

use crate::Compact;
use crate::printer::Printer;
use crate::style::without_colors;
use crate::text::{self, new_line};

/// A list this short is never put in columns.
const MOST_UNGROUPED: usize = 6;
const MOST_COLUMNS: usize = 15;
/// A comma and a space.
const SEPARATOR: usize = 2;
/// Room left on a line for the key that may come before a value.
const KEY_ALLOWANCE: usize = 10;
/// How much taller than wide a character is taken to be.
const CHARACTER_ASPECT: f64 = 2.5;

pub struct Block {
    /// What comes before the opening without being part of it: `[Function: f]`, `<ref *1>`.
    pub lead: String,
    /// `{`, `[` or `Map(1) {`.
    pub opening: String,
    pub entries: Vec<String>,
    pub is_list: bool,
    pub is_numeric: bool,
}

impl Block {
    pub fn new(label: &str, is_list: bool, entries: Vec<String>) -> Self {
        let opening = format!("{}{}", spaced(label), if is_list { '[' } else { '{' });
        Self { lead: String::new(), opening, entries, is_list, is_numeric: false }
    }

    pub fn closing(&self) -> char {
        if self.is_list { ']' } else { '}' }
    }
}

fn spaced(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{text} ") }
}

impl Printer<'_> {
    /// `level` is that of the entries.
    pub fn lay_out(&self, block: Block, level: usize) -> String {
        let Compact::Levels(levels) = self.options.compact else { return self.lay_out_tightly(&block) };
        let (start, closing) = (spaced(&block.lead) + &block.opening, block.closing());
        let rows = self.rows(&block, levels);

        let is_shallow = levels > 0 && self.latest_level < level.saturating_add(levels);
        let margin = self.indentation + text::length(&block.opening) + text::length(&block.lead) + KEY_ALLOWANCE;
        if rows.is_none()
            && is_shallow
            && self.fits(&block, margin + block.entries.len())
            && !block.entries.iter().any(|entry| entry.contains('\n'))
        {
            return format!("{start} {} {closing}", block.entries.join(", "));
        }
        let line = new_line(self.indentation);
        format!("{start}{line}  {}{line}{closing}", rows.unwrap_or(block.entries).join(&format!(",{line}  ")))
    }

    fn lay_out_tightly(&self, block: &Block) -> String {
        let start =
            if block.lead.is_empty() { block.opening.clone() } else { format!("{} {}", block.opening, block.lead) };
        if self.fits(block, 0) {
            return format!("{start} {} {}", block.entries.join(", "), block.closing());
        }
        let line = new_line(self.indentation + 2);
        let gap = if start.len() == 1 { " " } else { &line };
        format!("{start}{gap}{} {}", block.entries.join(&format!(",{line}")), block.closing())
    }

    fn fits(&self, block: &Block, margin: usize) -> bool {
        let lengths: usize = block.entries.iter().map(|entry| self.measure(entry, text::length)).sum();
        let count = block.entries.len();
        margin + count + lengths.max(count) <= self.options.break_length && !block.lead.contains('\n')
    }

    pub fn width(&self, entry: &str) -> usize {
        self.measure(entry, text::width)
    }

    fn measure(&self, entry: &str, by: fn(&str) -> usize) -> usize {
        if self.options.colors { by(&without_colors(entry)) } else { by(entry) }
    }

    /// A list's entries joined into aligned rows, if they are many, short and alike enough.
    fn rows(&self, block: &Block, levels: usize) -> Option<Vec<String>> {
        let entries = &block.entries;
        if !block.is_list || entries.len() <= MOST_UNGROUPED {
            return None;
        }
        // "... 5 more items" gets a row of its own.
        let (cells, rest) =
            entries.split_at(entries.len() - usize::from(entries.len() > self.options.max_array_length));
        let widths: Vec<usize> = cells.iter().map(|cell| self.width(cell)).collect();
        let columns = self.column_count(&widths, entries.len())?.min(levels.saturating_mul(4));
        if columns <= 1 {
            return None;
        }
        let widest_in = |column: usize| widths.iter().skip(column).step_by(columns).copied().max().unwrap_or(0);
        let column_widths: Vec<usize> = (0..columns).map(widest_in).collect();

        let rows = cells.chunks(columns).zip(widths.chunks(columns)).map(|(cells, widths)| {
            let mut row = String::new();
            for (column, cell) in cells.iter().enumerate() {
                let padding = " ".repeat(column_widths[column] - widths[column]);
                let (before, after) = if block.is_numeric { (padding.as_str(), "") } else { ("", padding.as_str()) };
                row.extend([before, cell]);
                if column + 1 < cells.len() {
                    row.extend([", ", after]);
                }
            }
            row
        });
        Some(rows.chain(rest.iter().cloned()).collect())
    }

    /// Aims at a block that looks square, with more columns when the widest cell is unusual.
    fn column_count(&self, widths: &[usize], entries: usize) -> Option<usize> {
        let widest = *widths.iter().max()?;
        let pitch = widest + SEPARATOR;
        let total = widths.iter().sum::<usize>() + SEPARATOR * widths.len();
        let room = self.options.break_length.saturating_sub(self.indentation);
        let one_cell_dominates = total <= pitch * 5 && widest > 6;
        if pitch * 3 >= room || one_cell_dominates {
            return None;
        }
        let unevenness = (pitch as f64 - total as f64 / entries as f64).sqrt();
        let typical = (pitch as f64 - 3.0 - unevenness).max(1.0);
        let square = ((CHARACTER_ASPECT * typical * widths.len() as f64).sqrt() / typical).round() as usize;
        Some(square.min(room / pitch).min(MOST_COLUMNS))
    }
}
