//! Markdown: keeps what is in the fences of code, and heads each block that is a file of its own.

use std::ops::Range;

use super::files::file_name_in;
use super::text::{Line, Text, is_space};
use crate::origin::Edit;

const SCRIPTS: [&str; 12] =
    ["js", "javascript", "mjs", "cjs", "jsx", "node", "nodejs", "es6", "ts", "typescript", "tsx", "diff"];

struct Block<'t> {
    language: String,
    /// From the fence, or from the line above it.
    name: Option<&'t str>,
    body: Range<usize>,
}

/// What follows the fence that this line starts with.
fn after_fence<'t>(line: &Line<'t>) -> Option<&'t str> {
    let text = line.text.trim_start_matches(is_space);
    ['`', '~'].into_iter().map(|mark| text.trim_start_matches(mark)).find(|rest| text.len() - rest.len() >= 3)
}

pub(super) fn unwrap(text: &Text) -> Vec<Edit> {
    // In code, a fence inside a comment or a template is meant, and `~~~x` is an expression.
    let is_stray =
        |line: &Line| line.is_free && after_fence(line).is_some() && !(text.is_code && line.words.starts_with('~'));
    let Some(first) = text.lines.iter().position(is_stray) else { return Vec::new() };
    let blocks = find_blocks(text, first);
    let kept: Vec<_> = blocks.iter().filter(|block| is_wanted(block, text.all)).collect();
    let kept = if kept.is_empty() { blocks.iter().take(1).collect() } else { kept };

    let (mut edits, mut end, mut file) = (Vec::new(), 0, None);
    for (index, block) in kept.iter().enumerate() {
        let body = text.all[block.body.clone()].trim_start();
        let name = block.name.or(match &*block.language {
            "html" => Some("index.html"),
            "css" => Some("style.css"),
            _ => file.filter(|name: &&str| name.ends_with(".html") || name.ends_with(".css")).map(|_| "main.js"),
        });
        let has_heading = body.starts_with(['/', '<']) && body.lines().next().and_then(file_name_in).is_some();
        let mut between = if index == 0 { String::new() } else { "\n".to_owned() };
        match name.filter(|_| kept.len() > 1 && !has_heading) {
            Some(name) => between += &format!("// {name}\n"),
            None if index > 0 && body.starts_with(['(', '[']) => between.push(';'),
            None => {}
        }
        edits.push(Edit::replace(end..block.body.start, between));
        (end, file) = (block.body.end, name);
    }
    edits.push(Edit::remove(end..text.all.len()));
    edits
}

fn find_blocks<'t>(text: &Text<'t>, first: usize) -> Vec<Block<'t>> {
    let (lines, mut blocks) = (&text.lines, Vec::new());
    let mut index = first;
    // A selection that began below the opening fence.
    let is_code_line =
        |line: &Line| line.words.ends_with([';', '}']) || line.words.ends_with(')') && line.words.contains("console.");
    if lines[first].words.trim_matches(['`', '~']).is_empty()
        && lines[..first].iter().rfind(|it| !it.is_blank()).is_some_and(is_code_line)
    {
        blocks.push(Block { language: "js".to_owned(), name: None, body: 0..lines[first].start });
        index += 1;
    }
    while let Some(opener) = lines.get(index) {
        index += 1;
        let Some(info) = after_fence(opener) else { continue };
        let caption = lines[..index - 1].iter().rev().take(2).find(|line| !line.is_blank());
        let tag = info.trim_start().split(|it: char| !it.is_ascii_alphanumeric()).next().unwrap_or_default();
        let mut language = tag.to_ascii_lowercase();
        // A chat lets code start on the fence's own line.
        let start = match (info.contains('('), SCRIPTS.contains(&&*language)) {
            (false, _) => opener.next,
            (true, true) => opener.start_of(info.trim_start()[tag.len()..].trim_start()),
            (true, false) => {
                language.clear();
                opener.start_of(info)
            }
        };
        let fence = if opener.words.starts_with('`') { "```" } else { "~~~" };
        let close = |line: &Line| {
            let code = line.text.trim_end_matches(is_space).strip_suffix(fence)?.trim_end_matches(['`', '~']);
            let end = line.start + if code.trim_matches(is_space).is_empty() { 0 } else { code.len() };
            (end >= start).then_some(end)
        };
        let closer = lines.iter().enumerate().skip(index - 1).find_map(|(at, line)| Some((at, close(line)?)));
        let (last, end) = closer.unwrap_or((lines.len(), text.all.len()));
        let caption = caption.filter(|line| after_fence(line).is_none() && line.words.split(' ').count() <= 8);
        let name = file_name_in(&opener.text[..start.min(opener.end()) - opener.start])
            .or_else(|| file_name_in(caption?.words));
        blocks.push(Block { language, name, body: start..end });
        index = last + 1;
    }
    blocks
}

/// As against a command to type, or what the code prints.
fn is_wanted(block: &Block, all: &str) -> bool {
    let body = &all[block.body.clone()];
    let calls = body.match_indices('(').any(|(at, _)| body[..at].ends_with(char::is_alphanumeric));
    let ends_statement = body.lines().any(|line| line.trim_end().ends_with(';'));
    match &*block.language {
        "html" | "css" => true,
        "json" => block.name.is_some_and(|name| name.ends_with(".json")),
        "" => calls || ends_statement || body.contains(" = ") || body.contains("</"),
        language => SCRIPTS.contains(&language) && body.contains(['(', '=', ';']),
    }
}
