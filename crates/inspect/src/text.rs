//! Quoting and measuring text.

use unicode_width::UnicodeWidthChar;

/// JavaScript's `length`, which decides where lines break.
pub fn length(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// Terminal columns, which decide how things line up. Node adds up code points, even within one emoji.
pub fn width(text: &str) -> usize {
    let columns = |character: char| match character {
        '\u{1F1E6}'..='\u{1F1FF}' => 2, // Each half of a flag.
        '\u{AD}' => 1,                  // The soft hyphen.
        _ => character.width().unwrap_or(0),
    };
    text.chars().map(columns).sum()
}

/// Wraps text in the first kind of quote that it does not contain.
pub fn quote(units: &[u16]) -> String {
    let has = |character: u8| units.contains(&character.into());
    let has_placeholder = || units.windows(2).any(|pair| pair == [b'$', b'{'].map(u16::from));
    let mark = if !has(b'\'') {
        '\''
    } else if !has(b'"') {
        '"'
    } else if !has(b'`') && !has_placeholder() {
        '`'
    } else {
        '\''
    };
    format!("{mark}{}{mark}", escape(units, mark))
}

pub fn escape(units: &[u16], mark: char) -> String {
    let mut escaped = String::with_capacity(units.len());
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok('\n') => escaped.push_str("\\n"),
            Ok('\t') => escaped.push_str("\\t"),
            Ok('\r') => escaped.push_str("\\r"),
            Ok('\x08') => escaped.push_str("\\b"),
            Ok('\x0c') => escaped.push_str("\\f"),
            Ok(character) if character == mark || character == '\\' => escaped.extend(['\\', character]),
            Ok(character) if character.is_control() => escaped += &format!("\\x{:02X}", u32::from(character)),
            Ok(character) => escaped.push(character),
            Err(lone) => escaped += &format!("\\u{:x}", lone.unpaired_surrogate()),
        }
    }
    escaped
}

pub fn new_line(indentation: usize) -> String {
    format!("\n{}", " ".repeat(indentation))
}

/// Indents every line but the first.
pub fn hang(text: &str, indentation: usize) -> String {
    text.replace('\n', &new_line(indentation))
}

/// "1 empty item", "2 empty items".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "... 3 more items", or nothing when nothing was left out.
pub fn more(count: usize, noun: &str) -> Option<String> {
    (count > 0).then(|| format!("... {}", counted(count, &format!("more {noun}"))))
}
