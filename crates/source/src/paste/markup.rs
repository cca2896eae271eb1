//! Code that was copied from a page's source: a highlighter's tags, and entities.

use super::text::Text;
use crate::origin::Edit;

const HIGHLIGHTER_TAGS: [&str; 5] = ["pre", "code", "span", "div", "br"];

#[rustfmt::skip]
const ENTITIES: [(&str, char); 16] = [
    ("lt", '<'), ("gt", '>'), ("amp", '&'), ("quot", '"'), ("apos", '\''), ("nbsp", ' '), ("grave", '`'), ("lsquo", '‘'),
    ("rsquo", '’'), ("ldquo", '“'), ("rdquo", '”'), ("ndash", '–'), ("mdash", '—'), ("hellip", '…'), ("times", '×'),
    ("equals", '='),
];

pub(super) fn remove_highlighting(text: &Text) -> Vec<Edit> {
    let all = text.all;
    // TypeScript takes `<br>` for a type assertion.
    let has_breaks = all.match_indices(";<br").any(|(at, _)| text.is_code_at(at));
    if !(has_breaks || !text.is_code && is_highlighted(all)) || all.contains("<script") {
        return Vec::new();
    }
    let tag = |(at, _): (usize, &str)| {
        let inside = &all[at + 1..];
        let inside = &inside[..inside.find(['<', '>']).filter(|end| inside[*end..].starts_with('>'))?];
        let name = inside.trim_start_matches('/').split([' ', '/']).next()?;
        let end = at + inside.len() + 2;
        let breaks = (name == "br" || inside == "/div") && !all[end..].starts_with(['\r', '\n']);
        HIGHLIGHTER_TAGS.contains(&name).then(|| Edit::replace(at..end, if breaks { "\n" } else { "" }))
    };
    let tags = all.match_indices('<').filter_map(tag);
    // Whatever is left is the text of HTML, even where it would parse as it is.
    tags.chain(entities(all)).collect()
}

fn is_highlighted(text: &str) -> bool {
    let opens = ["<pre", "<code", "<div class=\"highlight"].iter().any(|tag| text.trim_start().starts_with(tag));
    let closes = ["</pre>", "</code>", "</div>"].iter().any(|tag| text.trim_end().ends_with(tag));
    opens && closes || ["<span class=\"hljs-", "<span class=\"token "].iter().any(|tag| text.contains(tag))
}

/// One in the code shows that the whole text was escaped, strings and all.
pub(super) fn decode_entities(text: &Text) -> Vec<Edit> {
    let edits: Vec<_> = entities(text.all).collect();
    if edits.iter().any(|edit| text.is_code_at(edit.range.start)) { edits } else { Vec::new() }
}

fn entities(text: &str) -> impl Iterator<Item = Edit> {
    text.match_indices('&').filter_map(|(at, _)| {
        let name = &text[at + 1..];
        let name = &name[..name.bytes().take(10).position(|byte| byte == b';')?];
        let character = match name.strip_prefix('#') {
            Some(number) => {
                let hex = number.strip_prefix(['x', 'X']);
                char::from_u32(hex.map_or(number.parse(), |hex| u32::from_str_radix(hex, 16)).ok()?)?
            }
            None => ENTITIES.iter().find(|(known, _)| *known == name)?.1,
        };
        Some(Edit::replace(at..at + name.len() + 2, character))
    })
}
