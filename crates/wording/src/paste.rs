//! What is said about a text that had to be repaired, or given stand-ins.

use loopscope_trace::{Host, Preparation, Repair, Scenario};

use crate::messages::{Arg, Message, message};
use crate::{Notice, Tone};

/// A sentence for each repair.
pub fn repairs_made(repairs: &[Repair]) -> Option<Message> {
    sentences(repairs.iter().map(|repair| message(repair_made(*repair))))
}

/// For a text that was repaired only in order to run it.
pub fn repair_notice(repairs: &[Repair]) -> Option<Notice> {
    Some(calm("repaired-to-run", repairs_made(repairs)?))
}

/// For a paste in the editor. `host` is the one that it changed to.
pub fn paste_notice(Preparation { repairs, stand_ins }: &Preparation, host: Option<Host>) -> Option<Notice> {
    let switched = host.map(|host| message(if host == Host::Node { "paste-to-node" } else { "paste-to-browser" }));
    let undo = (!repairs.is_empty()).then(|| message("paste-undo"));
    let detail = sentences([repairs_made(repairs), switched, stand_ins_made(stand_ins), undo].into_iter().flatten())?;
    let title = match (repairs.is_empty(), stand_ins.is_empty()) {
        (false, _) => "paste-repaired",
        (true, false) => "paste-stood-in",
        (true, true) => "paste-switched",
    };
    Some(calm(title, detail))
}

fn calm(title: &'static str, detail: Message) -> Notice {
    Notice { tone: Tone::Sync, ..Notice::new(message(title), detail) }
}

fn sentences(all: impl Iterator<Item = Message>) -> Option<Message> {
    all.reduce(|first, next| message("paste-sentences").with("first", first).with("next", next))
}

fn stand_ins_made(added: &Scenario) -> Option<Message> {
    let naming = |id, first: Option<&String>, count: usize| {
        Some(message(id).with("first", Arg::code(first?, Tone::Sync)).with("others", count - 1))
    };
    let all = [
        (!added.html.is_empty()).then(|| message("stand-in-elements")),
        naming("stand-in-clicks", added.clicks.first().map(|click| &click.selector), added.clicks.len()),
        naming("stand-in-responses", added.responses.first().map(|response| &response.url), added.responses.len()),
        naming("stand-in-files", added.files.keys().next(), added.files.len()),
    ];
    sentences(all.into_iter().flatten())
}

fn repair_made(repair: Repair) -> &'static str {
    match repair {
        Repair::Fences => "repair-fences",
        Repair::Labels => "repair-labels",
        Repair::LineNumbers => "repair-line-numbers",
        Repair::Prompts => "repair-prompts",
        Repair::Diff => "repair-diff",
        Repair::Highlighting => "repair-highlighting",
        Repair::Files => "repair-files",
        Repair::Page => "repair-page",
        Repair::Entities => "repair-entities",
        Repair::Invisible => "repair-invisible",
        Repair::Quotes => "repair-quotes",
        Repair::Symbols => "repair-symbols",
        Repair::Prose => "repair-prose",
    }
}
