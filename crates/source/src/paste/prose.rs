//! Sentences and sample output around the code. They become comments, so a wrong guess loses nothing.

use super::text::{Line, Text};
use crate::origin::Edit;

const OUTPUT_HEADINGS: [&str; 6] = ["output", "outputs", "result", "expected output", "console output", "prints"];
/// Words that may follow a name in code.
const OPERATORS: [&str; 5] = ["in", "instanceof", "as", "satisfies", "extends"];

pub(super) fn comment_out(text: &Text) -> Vec<Edit> {
    let lines: Vec<&Line> = text.filled_lines().collect();
    let code_lines = lines.iter().rposition(|line| is_plainly_code(line)).map_or(0, |last| last + 1);
    if code_lines == 0 {
        return Vec::new();
    }
    let (mut edits, mut open, mut in_output) = (Vec::new(), 0, false);
    for (index, line) in lines.iter().enumerate() {
        let is_outside = line.is_free && open <= 0;
        let is_last_part = index >= code_lines && is_outside;
        // `Output:` parses, as a label.
        in_output |= is_last_part && heads_output(line, text.is_code);
        if in_output || (!text.is_code && is_outside && is_sentence(line)) {
            edits.extend((!line.words.starts_with("//")).then(|| Edit::insert(line.start, "// ")));
        } else {
            open += text.opened_in(line.start..line.end());
        }
    }
    edits
}

fn is_plainly_code(line: &Line) -> bool {
    let calls = |(at, _): (usize, &str)| line.words[..at].ends_with(char::is_alphanumeric);
    let closes = line.words.starts_with(['}', ')']) && line.words.ends_with(')');
    !is_sentence(line)
        && (closes
            || line.words.contains(';')
            || line.words.contains(" = ")
            || line.words.match_indices('(').any(calls))
}

fn heads_output(line: &Line, is_code: bool) -> bool {
    let title = line.words.trim_matches(['*', '#', ':', ' ']);
    let is_title = line.words.starts_with(['O', 'R', 'E', 'C', 'P', '*', '#'])
        && OUTPUT_HEADINGS.iter().any(|it| it.eq_ignore_ascii_case(title));
    let is_heading = line.words.ends_with(':') || title.eq_ignore_ascii_case("output");
    is_title && is_heading || !is_code && (line.words.starts_with("$ ") || is_sentence(line))
}

/// Two words side by side are never JavaScript, unless one is a keyword, and keywords have no capital.
fn is_sentence(line: &Line) -> bool {
    let text = line.words;
    if text.starts_with("$ ") && text[2..].starts_with(char::is_alphabetic)
        || text.starts_with("# ")
        || text.starts_with("##")
    {
        return true;
    }
    if text.contains(['{', '}']) || text.contains(" = ") || text.ends_with([';', '(']) {
        return false;
    }
    let mut words = text.trim_start_matches(|it: char| it.is_ascii_digit() || "*-•.) ".contains(it)).split_whitespace();
    let is_word = |word: &&str| {
        let word = word.trim_end_matches([',', '.', ':', '?', '!', '*']);
        !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || "'’-".contains(it))
    };
    let Some(first) = words.next() else { return false };
    if first.contains(['，', '。', '：', '？']) && !first.contains(|it: char| it.is_ascii_punctuation()) {
        return true;
    }
    let opens = is_word(&first) && first.starts_with(|it: char| it.is_alphabetic() && !it.is_ascii_lowercase());
    opens
        && match words.next() {
            Some(second) => {
                !OPERATORS.contains(&second) && (is_word(&second) && second != "-" || second.starts_with('`'))
            }
            None => first.ends_with(':'),
        }
}
