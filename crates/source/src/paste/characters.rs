//! Characters that no keyboard typed. Those inside ordinary strings and comments may be meant, and stay.

use oxc_syntax::identifier::is_identifier_part;

use super::text::{Text, is_invisible, is_space, straight};
use crate::origin::Edit;

fn replace(at: usize, character: char, text: impl Into<String>) -> Edit {
    Edit::replace(at..at + character.len_utf8(), text)
}

pub(super) fn remove_invisible(text: &Text) -> Vec<Edit> {
    let invisible = text.code(0..text.all.len()).filter(|(_, character)| is_invisible(*character));
    // A byte-order mark is harmless, except before a hashbang.
    let harmful =
        invisible.filter(|(at, character)| *character != '\u{FEFF}' || *at > 0 || text.all[3..].starts_with("#!"));
    harmful.map(|(at, character)| replace(at, character, "")).collect()
}

/// Whatever curled a string's quotes curled those inside it too, unless a straight one could not have stood there.
pub(super) fn straighten_quotes(text: &Text) -> Vec<Edit> {
    let mut edits = Vec::new();
    for bytes in &text.curled {
        let string = &text.all[bytes.clone()];
        let own = string.chars().next().and_then(straight);
        for (at, character) in string.char_indices() {
            let Some(plain) = straight(character) else { continue };
            let is_bound = at == 0 || at + character.len_utf8() == string.len();
            let is_safe = Some(plain) != own || string[..at].ends_with('\\');
            if is_bound || (is_safe && "‘’“”".contains(character)) {
                edits.push(replace(bytes.start + at, character, plain));
            } else if !is_safe && character == plain {
                edits.push(Edit::insert(bytes.start + at, "\\"));
            }
        }
    }
    edits
}

pub(super) fn retype_symbols(text: &Text) -> Vec<Edit> {
    let edit = |(at, character): (usize, char)| {
        let (before, after) = (&text.all[..at], &text.all[at + character.len_utf8()..]);
        let typed = match character {
            '.' if after.starts_with("..") && is_elision(before, &after[2..]) => {
                return Some(Edit::replace(at..at + 3, "/* ... */"));
            }
            '…' if is_elision(before, after) => "/* ... */",
            '…' => "...",
            '–' | '—' if is_decrement(before, character, after) => "--",
            '‐'..='―' | '−' => "-",
            '×' | '∗' => "*",
            '÷' => "/",
            '≤' | '⩽' => "<=",
            '≥' | '⩾' => ">=",
            '≠' => "!=",
            '≡' => "===",
            '⇒' | '⟹' | '→' => "=>",
            'ﬀ' => "ff",
            'ﬁ' => "fi",
            'ﬂ' => "fl",
            'ﬃ' => "ffi",
            'ﬄ' => "ffl",
            // Full-width forms, from an East Asian keyboard.
            '！'..='～' => return Some(replace(at, character, char::from_u32(character as u32 - 0xFEE0)?)),
            // A PDF spaces out an arrow.
            ' ' if before.ends_with('=') && after.starts_with('>') => "",
            // Markdown's escapes.
            '\\' if after.starts_with(|next| "_*[]<>=+-.!{}()|$".contains(next)) => "",
            _ => return None,
        };
        Some(replace(at, character, typed))
    };
    text.code(0..text.all.len()).filter_map(edit).collect()
}

/// Dots that stand for code left out, as against a spread.
fn is_elision(before: &str, after: &str) -> bool {
    let on_line = |character| is_space(character) && character != '\n';
    let (before, after) = (before.trim_end_matches(on_line), after.trim_start_matches(on_line));
    (before.is_empty() || before.ends_with(['\n', '{', '(', ';', ',']))
        && (after.is_empty() || after.starts_with(['\n', '}', ')']) || after.starts_with("//"))
}

/// Blogs set `--` as one dash, and a minus between spaces as one too.
fn is_decrement(before: &str, dash: char, after: &str) -> bool {
    let follows_name = before.ends_with(|last| is_identifier_part(last) || last == ']');
    let next = after.trim_start_matches(' ');
    let is_postfix = follows_name && (next.is_empty() || next.starts_with(|next| ");,<>=!]}\r\n".contains(next)));
    let starts_statement = before.trim_end_matches(is_space).ends_with([';', '{']);
    let is_prefix = !follows_name && after.starts_with(char::is_alphabetic) && (dash == '—' || starts_statement);
    is_postfix || is_prefix
}
