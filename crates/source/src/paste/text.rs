//! A text's lines, and which of its bytes are code. It guesses where a parser would give up.

use std::ops::Range;

use oxc_syntax::identifier::is_identifier_part;

use crate::origin::Edit;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Region {
    Code,
    Comment,
    /// A string, the text of a template, or a regular expression.
    Literal,
}

pub(super) struct Text<'t> {
    pub all: &'t str,
    /// Whether it parses.
    pub is_code: bool,
    pub lines: Vec<Line<'t>>,
    /// The strings that open or close with a typeset quote.
    pub curled: Vec<Range<usize>>,
    regions: Vec<Region>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    /// Without its line end.
    pub text: &'t str,
    /// Without the space around it either.
    pub words: &'t str,
    pub start: usize,
    /// Where the next line starts.
    pub next: usize,
    /// It does not begin inside a template or a comment.
    pub is_free: bool,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.words.is_empty()
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// The byte at which this tail of the line's text starts.
    pub fn start_of(&self, tail: &str) -> usize {
        self.end() - tail.len()
    }

    pub fn unindented(&self) -> &str {
        self.text.trim_start_matches(is_space)
    }

    pub fn removed(&self) -> Edit {
        Edit::remove(self.start..self.next)
    }
}

pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\0' | '\u{85}' | '\u{AD}' | '\u{61C}' | '\u{180E}' | '\u{FEFF}' | '\u{FFFC}')
}

pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// The quote that a keyboard has for this one.
pub(super) fn straight(quote: char) -> Option<char> {
    match quote {
        '\'' | '‘' | '’' | '‚' | '‛' | '′' | '´' | '＇' => Some('\''),
        '"' | '“' | '”' | '„' | '‟' | '″' | '«' | '»' | '＂' => Some('"'),
        _ => None,
    }
}

impl<'t> Text<'t> {
    pub fn scan(all: &'t str, is_code: bool) -> Self {
        let mut text =
            Self { all, is_code, lines: Vec::new(), curled: Vec::new(), regions: vec![Region::Code; all.len()] };
        text.find_regions();
        let mut start = 0;
        for whole in all.split_inclusive('\n') {
            let (line, next) = (whole.trim_end_matches(['\r', '\n']), start + whole.len());
            let is_free = start == 0 || text.is_code_at(start - 1);
            text.lines.push(Line { text: line, words: line.trim_matches(is_space), start, next, is_free });
            start = next;
        }
        text
    }

    pub fn is_code_at(&self, byte: usize) -> bool {
        self.regions[byte] == Region::Code
    }

    pub fn code(&self, bytes: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, char)> {
        let start = bytes.start;
        self.all[bytes].char_indices().map(move |(at, it)| (start + at, it)).filter(|(at, _)| self.is_code_at(*at))
    }

    /// Whether these bytes hold more than space and comments.
    pub fn has_code(&self, bytes: Range<usize>) -> bool {
        self.code(bytes).any(|(_, character)| !is_space(character))
    }

    pub fn filled_lines(&self) -> impl DoubleEndedIterator<Item = &Line<'t>> + Clone {
        self.lines.iter().filter(|line| !line.is_blank())
    }

    /// How many more brackets these bytes open than they close.
    pub fn opened_in(&self, bytes: Range<usize>) -> i32 {
        self.code(bytes).map(|(_, it)| i32::from("([{".contains(it)) - i32::from(")]}".contains(it))).sum()
    }

    fn find_regions(&mut self) {
        // For each open brace, whether it is a template's `${`.
        let mut braces = Vec::new();
        let (mut at, mut last_token_end) = (0, 0);
        while let Some(first) = self.all[at..].chars().next() {
            let (before, rest) = (&self.all[..last_token_end], &self.all[at..]);
            let (region, length) = match first {
                '/' if rest.starts_with("//") => (Region::Comment, line_of(rest).len()),
                '/' if rest.starts_with("/*") => {
                    (Region::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
                }
                '/' if expects_value(before) => (Region::Literal, regex_length(rest)),
                '{' => {
                    braces.push(false);
                    (Region::Code, 1)
                }
                '`' | '}' if first == '`' || braces.pop() == Some(true) => {
                    let (length, opens) = template_length(rest);
                    braces.extend(opens.then_some(true));
                    (Region::Literal, length)
                }
                _ if straight(first).is_some() => {
                    let (length, is_curled) = string_length(rest, first);
                    self.curled.extend(is_curled.then_some(at..at + length));
                    (Region::Literal, length)
                }
                _ => (Region::Code, first.len_utf8()),
            };
            self.regions[at..at + length].fill(region);
            at += length;
            if region != Region::Comment && !is_space(first) {
                last_token_end = at;
            }
        }
    }
}

fn line_of(rest: &str) -> &str {
    &rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())]
}

fn expects_value(before: &str) -> bool {
    let after_keyword = |word| before.strip_suffix(word).is_some_and(|rest| !rest.ends_with(is_identifier_part));
    before.is_empty()
        || before.ends_with(|last| "(,=:[!&|?{;".contains(last))
        || before.ends_with("=>")
        || after_keyword("return")
}

/// The characters after the first, less those that a backslash escapes.
fn unescaped(literal: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_escaped = false;
    literal.char_indices().skip(1).filter(move |(at, character)| {
        let is_kept = !is_escaped;
        is_escaped = if is_escaped { literal[*at..].starts_with("\r\n") } else { *character == '\\' };
        is_kept
    })
}

fn regex_length(rest: &str) -> usize {
    let mut in_class = false;
    for (at, character) in unescaped(rest) {
        match character {
            '[' | ']' => in_class = character == '[',
            '/' if !in_class => return at + 1,
            '\r' | '\n' => return at,
            _ => {}
        }
    }
    rest.len()
}

/// Up to its end or its next `${`, and whether it was the latter.
fn template_length(rest: &str) -> (usize, bool) {
    let end = unescaped(rest).find(|(at, character)| *character == '`' || rest[*at..].starts_with("${"));
    end.map_or((rest.len(), false), |(at, character)| if character == '`' { (at + 1, false) } else { (at + 2, true) })
}

/// Also says whether a typeset quote bounds it. One that never closes takes the rest of its line.
fn string_length(rest: &str, opener: char) -> (usize, bool) {
    let (mut quoted, mut fallback, mut line_end) = (0, None, rest.len());
    for (at, character) in unescaped(rest) {
        let end = at + character.len_utf8();
        if character == '\r' || character == '\n' {
            line_end = at;
            break;
        } else if character == opener && opener.is_ascii() {
            return (end, false);
        } else if straight(character) != straight(opener) {
            continue;
        }
        let (before, after) = (&rest[opener.len_utf8()..at], &rest[end..]);
        if before.ends_with(' ') && after.starts_with(char::is_alphanumeric) {
            quoted += 1;
        } else if quoted > 0 && !after.starts_with(char::is_alphanumeric) {
            quoted -= 1;
            fallback = fallback.or(may_follow_string(after).then_some(end));
        } else if may_follow_string(after) {
            if !opener.is_ascii() {
                return (end, true);
            }
            fallback = fallback.or(Some(end));
        }
    }
    // Going back is linear only if it happens once a line.
    let fallback = fallback.filter(|end| !rest[*end..line_end].contains(|it| straight(it).is_some()));
    fallback.map_or((line_end, false), |end| (end, true))
}

/// Tells a closing quote from an apostrophe.
fn may_follow_string(after: &str) -> bool {
    let next = after.trim_start_matches(|it| is_space(it) && it != '\n');
    let is_spaced = next.len() < after.len();
    match next.chars().next() {
        Some('.') => next[1..].starts_with(char::is_alphabetic),
        Some(first) if first.is_alphanumeric() => {
            is_spaced
                && ["in ", "as ", "with {", "satisfies "].iter().any(|word| next.starts_with(word))
                && !next[3..].starts_with("the ")
        }
        Some(first) => straight(first).is_none(),
        None => true,
    }
}
