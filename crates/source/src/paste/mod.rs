//! Undoes what blogs, chats, slides and consoles do to code.
//!
//! Each pass knows one kind of damage, and acts only on evidence of it. Most run only while the text does not parse.

mod characters;
mod fences;
mod files;
mod labels;
mod margins;
mod markup;
mod page;
mod prose;
mod text;

use std::collections::BTreeMap;

use loopscope_trace::{Options, Repair, Scenario};

use self::text::Text;
use crate::origin::{Edit, Rewrite};
use crate::reading::Reading;

/// What a text held besides the snippet.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    html: String,
    files: BTreeMap<String, String>,
    module: bool,
}

impl Extras {
    pub fn add_to(self, options: &mut Options) {
        options.scenario.add(&Scenario { html: self.html, files: self.files, ..Scenario::default() });
        if self.module {
            options.module = Some(true);
        }
    }
}

#[derive(Clone)]
pub(crate) struct Repaired {
    pub rewrite: Rewrite,
    pub extras: Extras,
    pub repairs: Vec<Repair>,
}

#[derive(Clone, Copy, PartialEq)]
enum When {
    /// Its evidence is certain, and the damage may parse: a fence is three template literals.
    Always,
    /// As above, but only for a text that is no code.
    NoCode,
    /// A guess, which stands only if the text then parses, or parses further.
    IfItHelps,
}

type Pass = (Repair, When, fn(&Text, &mut Extras) -> Vec<Edit>);

/// From the outermost wrapping inwards.
const PASSES: [Pass; 14] = [
    (Repair::Fences, When::Always, |text, _| fences::unwrap(text)),
    (Repair::Labels, When::Always, |text, _| labels::remove(text)),
    (Repair::LineNumbers, When::Always, |text, _| margins::remove_numbers(text)),
    (Repair::Prompts, When::IfItHelps, |text, _| margins::remove_prompts(text)),
    (Repair::Diff, When::IfItHelps, |text, _| margins::apply_diff(text)),
    (Repair::Highlighting, When::Always, |text, _| markup::remove_highlighting(text)),
    (Repair::Files, When::Always, files::split),
    (Repair::Labels, When::Always, |text, _| labels::remove_title(text)),
    (Repair::Page, When::NoCode, page::split),
    (Repair::Entities, When::IfItHelps, |text, _| markup::decode_entities(text)),
    (Repair::Invisible, When::IfItHelps, |text, _| characters::remove_invisible(text)),
    (Repair::Prose, When::Always, |text, _| prose::comment_out(text)),
    (Repair::Quotes, When::IfItHelps, |text, _| characters::straighten_quotes(text)),
    (Repair::Symbols, When::IfItHelps, |text, _| characters::retype_symbols(text)),
];

/// Wrappings come in any order, as with a fence in a quotation.
const ROUNDS: usize = 3;

/// Repairs a text for an editor, moving any page and files to `options`. `None` if it is to stay as it is.
pub fn repair_paste(given: &str, options: &mut Options) -> Option<(String, Vec<Repair>)> {
    let Repaired { rewrite, extras, repairs } = repair(given).1?;
    extras.add_to(options);
    Some((rewrite.text, repairs))
}

/// Whether a text is code that needs no repair.
pub fn is_clean(text: &str) -> bool {
    matches!(repair(text), (reading, None) if reading.is_code())
}

/// The repair, if there is one, and how the text reads after it.
pub(crate) fn repair(given: &str) -> (Reading, Option<Repaired>) {
    repair_with(given, |_| true)
}

/// For the code of one of a paste's files.
fn repair_file(given: &str) -> String {
    let (_, repaired) = repair_with(given, |kind| !matches!(kind, Repair::Files | Repair::Page));
    repaired.map_or_else(|| given.to_owned(), |repaired| repaired.rewrite.text)
}

fn repair_with(given: &str, allows: fn(Repair) -> bool) -> (Reading, Option<Repaired>) {
    let mut reading = Reading::of(given);
    let (mut best, mut trial) = ((reading, None), None::<Repaired>);
    let mut passes = PASSES.iter().filter(|(kind, ..)| allows(*kind)).cycle().take(PASSES.len() * ROUNDS);
    while reading != Reading::Refused {
        let text = Text::scan(trial.as_ref().map_or(given, |trial| &trial.rewrite.text), reading.is_code());
        let mut extras = trial.as_ref().map(|trial| trial.extras.clone()).unwrap_or_default();
        let mut due = passes.by_ref().take(PASSES.len()).filter(|(_, when, _)| *when == When::Always || !text.is_code);
        let found = due.find_map(|(kind, when, pass)| {
            Some((*kind, *when, pass(&text, &mut extras))).filter(|(.., edits)| !edits.is_empty())
        });
        let Some((kind, when, edits)) = found else { break };

        let trial = trial.get_or_insert_with(|| Repaired {
            rewrite: Rewrite::of(given),
            extras: Extras::default(),
            repairs: Vec::new(),
        });
        trial.rewrite.apply(edits);
        trial.extras = extras;
        if !trial.repairs.contains(&kind) {
            trial.repairs.push(kind);
        }
        reading = Reading::of(&trial.rewrite.text);
        if when != When::IfItHelps || reach(reading, Some(trial)) > reach(best.0, best.1.as_ref()) {
            best = (reading, Some(trial.clone()));
        }
    }
    best
}

/// How much of the given text parses.
fn reach(reading: Reading, repaired: Option<&Repaired>) -> u32 {
    match reading {
        Reading::Broken { at, .. } => repaired.map_or(at as u32, |repaired| repaired.rewrite.given_byte(at)),
        Reading::Refused => 0,
        Reading::JavaScript | Reading::TypeScript => u32::MAX,
    }
}
