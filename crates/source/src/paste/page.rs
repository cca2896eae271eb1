//! An HTML page: the script that runs last is the snippet, and the rest is its page.

use std::ops::Range;

use super::Extras;
use super::text::{Text, is_space};
use crate::origin::Edit;

struct Script {
    element: Range<usize>,
    code: Range<usize>,
    /// The opening tag, in lower case.
    tag: String,
}

impl Script {
    fn attribute(&self, name: &str) -> Option<&str> {
        let value = |(at, _)| {
            let value = self.tag[at + name.len()..].trim_start().strip_prefix('=')?.trim_start();
            let value = value.trim_start_matches(['"', '\'', '“', '”']).split(['"', '\'', '“', '”', ' ', '>']).next();
            value.filter(|_| self.tag[..at].ends_with(is_space))
        };
        self.tag.match_indices(name).find_map(value)
    }

    fn is_module(&self) -> bool {
        self.attribute("type") == Some("module")
    }

    fn is_inline_code(&self, html: &str) -> bool {
        let is_code =
            self.attribute("type").is_none_or(|kind| ["", "module"].contains(&kind) || kind.ends_with("/javascript"));
        is_code && self.attribute("src").is_none() && !html[self.code.clone()].trim().is_empty()
    }

    /// With its line, if it has one to itself.
    fn cut_from(&self, html: &str) -> String {
        let (before, after) = (&html[..self.element.start], &html[self.element.end..]);
        let before = before.trim_end_matches([' ', '\t']).strip_suffix('\n').map_or(before, str::trim_end);
        format!("{before}{after}").trim_matches(is_space).to_owned()
    }
}

pub(super) fn is_markup(text: &str) -> bool {
    let tag = text.trim_start_matches(is_space).strip_prefix('<');
    tag.is_some_and(|tag| {
        tag.starts_with(|first: char| first.is_ascii_alphabetic() || first == '!') && tag.contains('>')
    })
}

fn scripts(html: &str) -> Vec<Script> {
    let (lower, mut scripts, mut at) = (html.to_ascii_lowercase(), Vec::new(), 0);
    let find = |needle, from: usize| lower[from..].find(needle).map(|found| from + found);
    let past = |needle, from| find(needle, from).map_or(lower.len(), |found| found + str::len(needle));
    while let Some(start) = find("<", at) {
        let rest = &lower[start..];
        at = if rest.starts_with("<!--") {
            past("-->", start)
        } else if rest
            .strip_prefix("<script")
            .is_some_and(|rest| rest.starts_with(|next| is_space(next) || next == '>'))
        {
            let code_start = past(">", start);
            let code = code_start..find("</script", code_start).unwrap_or(lower.len());
            let end = past(">", code.end);
            scripts.push(Script { element: start..end, code, tag: lower[start..code_start].to_owned() });
            end
        } else {
            start + 1
        };
    }
    scripts
}

/// Whether the code of one of the page's own scripts passes this test.
pub(super) fn starts(html: &str, names_it: impl Fn(&str) -> bool) -> bool {
    scripts(html).iter().any(|script| names_it(&html[script.code.clone()]))
}

/// The page without the element that loads the snippet, and whether that made it a module.
pub(super) fn without_script(html: &str, name: &str) -> (String, bool) {
    let name = name.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    let scripts = scripts(html);
    let local = || scripts.iter().rev().filter(|script| script.attribute("src").is_some_and(|url| !url.contains("//")));
    let loader =
        local().find(|script| script.attribute("src").is_some_and(|url| url.ends_with(&name))).or(local().next());
    loader.map_or((html.trim_matches(is_space).to_owned(), false), |script| (script.cut_from(html), script.is_module()))
}

pub(super) fn split(text: &Text, extras: &mut Extras) -> Vec<Edit> {
    let all = text.all;
    let is_tag_line =
        |line: &&super::text::Line| line.is_free && line.words.starts_with('<') && line.words.ends_with('>');
    // A sentence or a heading may come first.
    let mut opening =
        text.filled_lines().take_while(|line| line.words.starts_with('<') || !line.words.contains(['(', '=', ';']));
    let Some(start) = opening.find(|line| is_markup(&all[line.start..])).map(|line| line.start) else {
        return Vec::new();
    };
    let html = &all[start..];
    let scripts = scripts(html);
    // A module is deferred, so it runs after every classic script.
    let last = scripts.iter().filter(|script| script.is_inline_code(html)).max_by_key(|script| script.is_module());

    let (code, page, is_module) = match last {
        Some(script) => (start + script.code.start..start + script.code.end, script.cut_from(html), script.is_module()),
        None => {
            let Some(last) = text.filled_lines().rfind(is_tag_line).filter(|line| line.start >= start) else {
                return Vec::new();
            };
            let (page, is_module) = without_script(&all[start..last.next], "");
            (last.next..all.len(), page, is_module)
        }
    };
    extras.html.insert_str(0, &page);
    extras.module |= is_module;
    isolate(text, code)
}

/// Leaves only these bytes, less the indentation that the markup gave them.
fn isolate(text: &Text, code: Range<usize>) -> Vec<Edit> {
    let script = &text.all[code.clone()];
    let first = script.len() - script.trim_start().len();
    let start = code.start + script[..first].rfind('\n').map_or(first, |line_end| line_end + 1);
    let end = start.max(code.start + script.trim_end().len());
    let inner = Text::scan(&text.all[start..end], false);
    let lines = || inner.filled_lines().filter(|line| line.is_free);
    let indent =
        lines().map(|line| line.text.len() - line.text.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0);
    let dedent = lines().map(|line| Edit::remove(start + line.start..start + line.start + indent));
    std::iter::once(Edit::remove(0..start)).chain(dedent).chain([Edit::replace(end..text.all.len(), "\n")]).collect()
}
