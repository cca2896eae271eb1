//! What stands to the left of each line: numbers, prompts and a diff's signs.

use super::text::{Line, Text, is_space};
use crate::origin::Edit;

pub(super) fn remove_numbers(text: &Text) -> Vec<Edit> {
    let mut lines = text.lines.iter().skip_while(|line| line.is_blank() || line.words.starts_with("//"));
    let Some(first) = lines.next() else { return Vec::new() };
    let lines: Vec<&Line> = std::iter::once(first).chain(lines).collect();
    let digits = first.unindented().trim_start_matches(is_before_number);
    let digits = &digits[..digits.find(|it: char| !it.is_ascii_digit()).unwrap_or(digits.len())];
    let Ok(start) = digits.parse::<u32>() else {
        return if text.is_code { Vec::new() } else { gutter_in_a_row(first) };
    };

    let numbered = find_numbered(&lines, start.into());
    let filled: Vec<_> = numbered.iter().filter(|(_, rest)| !rest.trim_matches(is_space).is_empty()).collect();
    let unnumbered = lines.iter().filter(|line| !line.is_blank()).count() - numbered.len();
    if filled.is_empty() {
        // The gutter came as a column of its own, or between the lines. Then it parses, but `3` may call `(next)`.
        let is_gutter = numbered.len() > 1 && unnumbered > 0;
        let in_a_row = || if text.is_code { Vec::new() } else { gutter_in_a_row(first) };
        return if is_gutter { numbered.iter().map(|(line, _)| line.removed()).collect() } else { in_a_row() };
    }
    if text.is_code {
        return Vec::new();
    }
    let row = gutter_in_a_row(first);
    let is_lone = numbered.len() == 1
        && (start != 1 || !filled[0].1.trim_start_matches(['.', ':', ' ', '\t']).starts_with(char::is_alphabetic));
    if !row.is_empty() || is_lone || unnumbered > numbered.len() + 2 {
        return row;
    }
    let is_separator =
        |mark: &char| filled.iter().all(|(_, rest)| rest.trim_start_matches(is_space).starts_with(*mark));
    let separator = ['.', ':', '|', '│', ')', ']', '→', '-'].into_iter().find(is_separator);
    let past = |rest| past_separator(rest, separator);
    let indent = |rest: &str| rest.chars().take_while(|it| is_space(*it)).count();
    let margin = filled.iter().map(|(_, rest)| indent(past(rest))).min().unwrap_or(0);
    let edit = |(line, rest): &(&Line, _)| {
        let code = past(*rest);
        let padding: usize = code.chars().take(margin).map(char::len_utf8).sum();
        Edit::remove(line.start..line.start_of(code) + padding)
    };
    numbered.iter().map(edit).collect()
}

fn is_before_number(character: char) -> bool {
    is_space(character) || "Line[>".contains(character)
}

fn past_separator(rest: &str, separator: Option<char>) -> &str {
    separator.and_then(|mark| rest.trim_start_matches(is_space).strip_prefix(mark)).unwrap_or(rest)
}

/// The lines that count up from `next`, each with what follows its number. Blank lines may be counted or not.
fn find_numbered<'l, 't>(lines: &[&'l Line<'t>], mut next: u64) -> Vec<(&'l Line<'t>, &'t str)> {
    let (mut numbered, mut blanks) = (Vec::new(), 0);
    for line in lines {
        if line.is_blank() {
            blanks += 1;
            continue;
        }
        let number = line.text.trim_start_matches(is_before_number).trim_start_matches('0');
        let rest_after = |expected: u64| Some((expected, number.strip_prefix(&expected.to_string())?));
        if let Some((found, rest)) = (next..=next + blanks + 1).find_map(rest_after) {
            numbered.push((*line, rest));
            next = found + 1;
        }
        blanks = 0;
    }
    numbered
}

/// As in `123456console.log(1)`.
fn gutter_in_a_row(first: &Line) -> Vec<Edit> {
    let (mut rest, mut next) = (first.unindented(), 1);
    while let Some(shorter) = rest.strip_prefix(&next.to_string()) {
        (rest, next) = (shorter.trim_start(), next + 1);
    }
    if next > 3 { vec![Edit::remove(first.start..first.start_of(rest))] } else { Vec::new() }
}

fn after_prompt<'l>(line: &'l Line, prompts: &[&str]) -> Option<&'l str> {
    let rest = prompts.iter().find_map(|prompt| line.unindented().strip_prefix(prompt))?;
    Some(rest.strip_prefix([' ', '\u{A0}']).unwrap_or(rest))
}

/// In a transcript, a line with no prompt is an answer, unless it continues an unfinished input.
pub(super) fn remove_prompts(text: &Text) -> Vec<Edit> {
    const INPUT: [&str; 7] = [">>>", ">>", ">", "›", "❯", "js>", "node>"];
    const MORE: [&str; 4] = [".....", "...", "…", "|"];
    let is_banner =
        |line: &&Line| ["$ ", "% ", "Welcome to ", "Type \"", "//"].iter().any(|it| line.words.starts_with(it));
    if text.filled_lines().find(|line| !is_banner(line)).is_none_or(|line| after_prompt(line, &INPUT).is_none()) {
        return Vec::new();
    }
    let mut open = 0;
    let edit = |line: &Line| {
        let is_unfinished = open > 0 || !line.is_free;
        let is_spread = line.words.starts_with("...") && !line.words.trim_start_matches('.').starts_with(' ');
        let is_chained = line.words.starts_with('.') && !line.words.starts_with("..");
        let more =
            after_prompt(line, &MORE).filter(|rest| (!is_spread || rest.is_empty()) && !line.words.starts_with("||"));
        let code = match after_prompt(line, &INPUT).or(more) {
            Some(".exit" | ".editor") => return line.removed(),
            Some(code) => code,
            None if is_unfinished || is_chained => line.text,
            None => return line.removed(),
        };
        open += text.opened_in(line.start..line.end());
        Edit::remove(line.start..line.start_of(code))
    };
    text.lines.iter().map(edit).collect()
}

pub(super) fn apply_diff(text: &Text) -> Vec<Edit> {
    let is_heading =
        |line: &Line| ["@@ ", "--- ", "+++ ", "diff --", "index "].iter().any(|it| line.text.starts_with(it));
    let is_added = |line: &Line| line.text.starts_with('+') && !line.text.starts_with("++");
    if !text.filled_lines().any(is_added)
        || !text.filled_lines().all(|line| is_heading(line) || line.text.starts_with(['+', '-', ' ']))
    {
        return Vec::new();
    }
    let edit = |line: &Line| match is_heading(line) || line.text.starts_with('-') {
        true => line.removed(),
        false => Edit::remove(line.start..line.start + 1),
    };
    text.filled_lines().map(edit).collect()
}
