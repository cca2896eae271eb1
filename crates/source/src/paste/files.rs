//! Several files in one paste, each under a heading such as `// worker.js`.

use std::ops::Range;

use super::text::{Line, Text, is_space};
use super::{Extras, page, repair_file};
use crate::origin::Edit;

const SCRIPT_ENDINGS: [&str; 6] = ["js", "mjs", "cjs", "ts", "mts", "cts"];
const OTHER_ENDINGS: [&str; 4] = ["html", "css", "json", "txt"];
const ENTRY_NAMES: [&str; 5] = ["main", "index", "app", "script", "parent"];
/// Past this, the headings are taken for ordinary comments.
const MAX_FILES: usize = 32;

struct Section<'t> {
    /// Empty for what comes before the first heading.
    name: &'t str,
    body: Range<usize>,
}

impl Section<'_> {
    fn stem(&self) -> &str {
        self.name.rsplit('/').next().and_then(|name| name.rsplit_once('.')).map_or("", |(stem, _)| stem)
    }

    fn ending(&self) -> &str {
        self.name.rsplit_once('.').map_or("js", |(_, ending)| ending)
    }

    fn is_script(&self) -> bool {
        SCRIPT_ENDINGS.contains(&self.ending())
    }

    /// As in `'./worker.js'` or `"./math"`.
    fn is_named_in(&self, code: &str) -> bool {
        let is_quote = |it: char| "'\"`‘’“”".contains(it);
        let is_path = |(at, stem): (usize, &str)| {
            let (before, after) = (&code[..at], &code[at + stem.len()..]);
            match after.strip_prefix('.').and_then(|rest| rest.strip_prefix(self.ending())) {
                Some(rest) => rest.starts_with(is_quote) && before.ends_with(|it| is_quote(it) || it == '/'),
                None => after.starts_with(is_quote) && before.ends_with("./"),
            }
        };
        !self.stem().is_empty() && code.match_indices(self.stem()).any(is_path)
    }
}

pub(super) fn file_name_in(text: &str) -> Option<&str> {
    let words = text.split(|it: char| !it.is_alphanumeric() && !"._-/".contains(it));
    words.map(|word| word.trim_matches(['.', '/', '-'])).find(|word| {
        let Some((stem, ending)) = word.rsplit_once('.') else { return false };
        !stem.is_empty() && stem != "Node" && (SCRIPT_ENDINGS.contains(&ending) || OTHER_ENDINGS.contains(&ending))
    })
}

/// A line that holds a file's name and little else.
fn heading<'t>(line: &Line<'t>) -> Option<&'t str> {
    let is_comment = ["//", "/*", "<!--", "#"].iter().any(|start| line.words.starts_with(start));
    if !line.is_free || line.words.len() > 100 || !(is_comment || line.words.ends_with(['s', ':', '*', 'l'])) {
        return None;
    }
    let name = file_name_in(line.words)?;
    let (before, after) = line.words.split_once(name)?;
    let is_decoration = |it: char| !it.is_alphanumeric() && !"'\"(;".contains(it);
    let words = |text: &str| text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty()).count();
    let is_introduced = words(before) == 0
        || before.contains([':', '(']) && words(before) <= 3
        || ["in", "inside", "file"].contains(&&*before.trim_matches(is_decoration).to_lowercase());
    let is_set_off =
        words(after) == 0 || after.trim_start().starts_with(['(', '-', '–', '—', ':']) || after.trim() == "file";
    let is_alone = before.chars().chain(after.chars()).all(|it| "*:` ".contains(it));
    (is_alone || is_comment && is_introduced && is_set_off && !before.contains(['\'', '"'])).then_some(name)
}

fn sections<'t>(text: &Text<'t>) -> Vec<Section<'t>> {
    let mut sections = vec![Section { name: "", body: 0..text.all.len() }];
    for line in &text.lines {
        if let (Some(name), Some(last)) = (heading(line), sections.last_mut()) {
            last.body.end = line.start;
            sections.push(Section { name, body: line.next..text.all.len() });
        }
    }
    sections.retain(|section| text.has_code(section.body.clone()));
    sections
}

/// Headings are ordinary comments unless the sections need each other, or cannot be one script.
pub(super) fn split(text: &Text, extras: &mut Extras) -> Vec<Edit> {
    let mut sections = sections(text);
    let body = |section: &Section| &text.all[section.body.clone()];
    // An introduction is no file.
    sections.retain(|section| !section.name.is_empty() || body(section).contains(['(', '=']));
    if !(2..=MAX_FILES).contains(&sections.len()) {
        return Vec::new();
    }
    let is_page = |section: &Section| section.ending() == "html" || page::is_markup(body(section));
    let is_needed = |section: &Section| {
        let mut others = sections.iter().filter(|other| other.name != section.name && !is_page(other));
        others.any(|other| section.is_named_in(body(other)))
    };
    let is_entry_name = |section: &Section| ENTRY_NAMES.contains(&section.stem());
    let is_pair = sections.iter().any(is_entry_name) && sections.iter().any(|section| section.stem() == "worker");
    if !is_pair && !sections.iter().any(|section| is_needed(section) || (!text.is_code && is_page(section))) {
        return Vec::new();
    }
    let page = sections.iter().find(|section| is_page(section));
    let scripts = sections.iter().filter(|section| section.is_script() && !is_page(section));
    let script =
        scripts.min_by_key(|section| (is_needed(section), !is_entry_name(section), section.stem() == "worker"));
    // A page's own script comes first when the others are only what it starts or imports.
    let is_started = |script: &Section| {
        script.stem() == "worker" || page.is_some_and(|page| page::starts(body(page), |code| script.is_named_in(code)))
    };
    let Some(entry) = script.filter(|script| page.is_none() || !is_started(script)).or(page) else { return Vec::new() };

    let folder = entry.name.rfind('/').map_or("", |slash| &entry.name[..=slash]);
    let (mut edits, mut end) = (Vec::new(), 0);
    for section in &sections {
        let content = body(section).trim_start_matches(['\r', '\n']).trim_end_matches(is_space);
        if section.name == entry.name {
            edits.push(Edit::remove(end..section.body.start));
            end = section.body.end;
        } else if is_page(section) {
            let (html, is_module) = page::without_script(content, entry.name);
            extras.html.insert_str(0, &html);
            extras.module |= is_module;
        } else if section.ending() == "css" {
            extras.html += &format!("\n<style>\n{content}\n</style>");
        } else {
            let name = section.name.strip_prefix(folder).filter(|name| !name.is_empty()).unwrap_or("file.js");
            let name = if section.name.starts_with(folder) { name } else { section.name };
            let content = if section.is_script() { repair_file(content) } else { content.to_owned() };
            *extras.files.entry(name.to_owned()).or_default() += &format!("{content}\n");
        }
    }
    extras.module |= matches!(entry.ending(), "mjs" | "mts");
    edits.push(Edit::remove(end..text.all.len()));
    edits
}
