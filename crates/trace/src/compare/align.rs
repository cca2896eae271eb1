//! Sets two consoles side by side.

use std::collections::BTreeMap;

use crate::{ConsoleWrite, Level};

/// The index of each side's console write, where it has one in this row.
pub type Row = [Option<usize>; 2];

/// Two writes with the same key count as the same line.
pub(super) type Key<'a> = (u8, &'a str);

/// Each host frames the report of an error in its own way, so only the error's first line counts.
pub(super) fn key<'a>(write: &ConsoleWrite<'a>) -> Key<'a> {
    let text = match write.level {
        Level::Uncaught | Level::Unhandled => headline(write.text),
        _ => write.text,
    };
    (write.level as u8, text)
}

pub(super) fn headline(report: &str) -> &str {
    let line = report.lines().next().unwrap_or_default();
    let line = line.strip_prefix("Uncaught ").unwrap_or(line);
    let line = line.strip_prefix("(in promise) ").unwrap_or(line);
    // An error with no stack is printed in brackets.
    line.strip_prefix('[').and_then(|line| line.strip_suffix(']')).filter(|line| line.contains("Error")).unwrap_or(line)
}

/// Lines pair off in turn. One that the other side never logs gets a row to itself, unless it meets another such line.
pub(super) fn align(sides: &[Vec<Key>; 2]) -> Vec<Row> {
    // How many more times the left side has each line than the right, among the lines not yet given a row alone.
    let mut surplus: BTreeMap<Key, isize> = BTreeMap::new();
    for (keys, sign) in sides.iter().zip([1, -1]) {
        keys.iter().for_each(|key| *surplus.entry(*key).or_default() += sign);
    }
    let (mut rows, mut next) = (Vec::new(), [0, 0]);
    loop {
        let keys = [0, 1].map(|side| sides[side].get(next[side]));
        let is_spare = [(0, 1), (1, -1)].map(|(side, sign)| keys[side].is_some_and(|key| surplus[key] * sign > 0));
        let takes = match keys {
            [None, None] => return rows,
            [Some(left), Some(right)] if left != right && is_spare[0] != is_spare[1] => is_spare,
            _ => keys.map(|key| key.is_some()),
        };
        for (side, sign) in [(0, 1), (1, -1)] {
            if let Some(key) = keys[side].filter(|_| is_spare[side] && keys[0] != keys[1]) {
                *surplus.entry(*key).or_default() -= sign;
            }
        }
        rows.push([0, 1].map(|side| takes[side].then_some(next[side])));
        next = [0, 1].map(|side| next[side] + usize::from(takes[side]));
    }
}
