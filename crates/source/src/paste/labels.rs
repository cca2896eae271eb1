//! The buttons and captions that a site puts around a block of code, and that get selected with it.

use oxc_syntax::identifier::is_identifier_part;
use rustc_hash::FxHashMap;

use super::files::file_name_in;
use super::text::{Line, Text};
use crate::origin::Edit;

/// No JavaScript has these words side by side. A phrase comes before any that it starts with.
#[rustfmt::skip]
const PHRASES: [&str; 20] = [
    "Copy code", "Copy Code", "Copy to clipboard", "Copy to Clipboard", "Enter fullscreen mode", "Exit fullscreen mode",
    "Use code with caution.", "Use code with caution", "Run code snippet", "Expand snippet", "Hide results",
    "Show code snippet", "Try it Yourself »", "Try it Yourself", "Run Code", "Run code", "Always show details",
    "Open in playground", "Code kopieren", "Copiar código",
];
/// These could be names.
#[rustfmt::skip]
const BUTTONS: [&str; 14] = [
    "Copied!", "Copied", "Copy", "COPY", "Edit", "Download", "Collapse", "Wrap", "Run", "content_copy", "复制代码", "复制",
    "コードをコピーする", "Копировать",
];
#[rustfmt::skip]
const LANGUAGES: [&str; 17] = [
    "javascript", "JavaScript", "Javascript", "JAVASCRIPT", "typescript", "TypeScript", "Typescript", "jsx", "js", "JS",
    "tsx", "ts", "TS", "mjs", "cjs", "html", "HTML",
];
/// These go on to the end of their line.
const FOOTERS: [&str; 2] = ["view raw", "Code language: "];
/// How code begins, when nothing but a language's name is stuck to it.
const OPENINGS: [&str; 9] =
    ["console.", "const ", "let ", "var ", "function ", "async ", "import ", "setTimeout(", "//"];

fn strip_any<'t>(text: &'t str, lists: &[&[&str]]) -> Option<&'t str> {
    lists.iter().flat_map(|list| *list).find_map(|word| text.strip_prefix(word))
}

/// What is left of `text` after any run of labels.
fn after_labels(mut text: &str) -> &str {
    let mut rest = text;
    while let Some(shorter) = strip_any(text, &[&PHRASES, &BUTTONS, &LANGUAGES]) {
        (rest, text) = (shorter, shorter.trim_start());
    }
    rest
}

pub(super) fn remove(text: &Text) -> Vec<Edit> {
    let (mut edits, mut names) = (Vec::new(), None);
    let (mut is_between_statements, mut is_first) = (true, true);
    for line in text.filled_lines().filter(|line| line.is_free) {
        let name = line.words.split(|it| !is_identifier_part(it)).next().unwrap_or_default();
        let mut could_be_code = || !*names.get_or_insert_with(|| only_in_labels(text)).get(name).unwrap_or(&true);
        let has_phrase = || PHRASES.iter().any(|phrase| line.words.contains(phrase));
        if is_label(line) && (has_phrase() || (is_between_statements && !could_be_code())) {
            edits.push(line.removed());
            continue;
        }
        if let Some(code) = after_glued_label(line).filter(|_| is_first || !text.is_code) {
            edits.push(Edit::remove(line.start..line.start_of(code.trim_start())));
        }
        let kept = std::iter::successors(Some(line.text), |text| {
            PHRASES.iter().find_map(|phrase| text.trim_end().strip_suffix(phrase))
        });
        let end = line.start + kept.last().unwrap_or_default().len();
        if end < line.end() && text.is_code_at(end) && text.all[..end].trim_end().ends_with([';', ')', '}']) {
            edits.push(Edit::remove(end..line.end()));
        }
        is_first = false;
        is_between_statements = !line.words.ends_with(|last| ",([{=>+-*.:?&|".contains(last));
    }
    edits
}

/// A file's name, as the title of a block.
pub(super) fn remove_title(text: &Text) -> Vec<Edit> {
    let mut lines = text.filled_lines();
    let title = lines.next().filter(|line| line.words.ends_with('s') && file_name_in(line.words) == Some(line.words));
    let is_code = |next: &Line| next.words.starts_with(|first: char| first.is_alphabetic() || first == '/');
    title.filter(|_| lines.next().is_some_and(is_code)).map(Line::removed).into_iter().collect()
}

fn is_label(line: &Line) -> bool {
    let is_footer = strip_any(line.words, &[&FOOTERS]).is_some();
    is_footer || after_labels(line.words).is_empty()
}

/// For each name in the code, whether it is found only on lines that are labels.
fn only_in_labels<'t>(text: &Text<'t>) -> FxHashMap<&'t str, bool> {
    let mut names = FxHashMap::default();
    for line in text.filled_lines() {
        let (mut at, is_label) = (line.start, is_label(line));
        for piece in line.text.split_inclusive(|it| !is_identifier_part(it)) {
            let is_member = text.all[..at].ends_with('.');
            if text.is_code_at(at) && !is_member {
                *names.entry(piece.trim_end_matches(|it| !is_identifier_part(it))).or_insert(true) &= is_label;
            }
            at += piece.len();
        }
    }
    names
}

/// Some chats copy as `javascriptCopy codeconsole.log(1)`.
fn after_glued_label<'l>(line: &'l Line) -> Option<&'l str> {
    let words = line.unindented();
    let after_language = strip_any(words, &[&LANGUAGES]);
    let after_button = strip_any(after_language.unwrap_or(words), &[&PHRASES, &BUTTONS]);
    let mut code = after_button.or(after_language)?;
    while let Some(rest) = strip_any(code, &[&PHRASES, &BUTTONS]) {
        code = rest;
    }
    let label = &words[..words.len() - code.len()];
    let is_plain = strip_any(code, &[&OPENINGS]).is_some() && label.len() > "tsx".len();
    let starts_code = code.starts_with(|first: char| first.is_alphabetic() || first == '<');
    let is_certain = label.contains(' ') || (label.contains("CopyEdit") && (after_language.is_some() || starts_code));
    (is_plain || is_certain).then_some(code)
}
