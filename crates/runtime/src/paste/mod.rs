//! Makes a pasted snippet ready to run: its host, and stand-ins for what it refers to.
//!
//! Stand-ins are ordinary entries of a scenario, so the run that uses them is as strict as any other.

mod elements;
mod probe;
mod rehearsal;
mod samples;

use std::collections::BTreeSet;

use loopscope_source::{Needs, Runnable, is_clean, repair_paste};
use loopscope_trace::{Host, Paste, Pasted, Preparation, Repair, Scenario};

pub use self::probe::install_probes;
pub use self::rehearsal::Rehearsal;
use crate::common::unmodelled::{GLOBAL, real_names};

/// What Node gives a file without their being globals.
const FILE_SCOPE: [&str; 5] = ["require", "module", "exports", "__dirname", "__filename"];

/// Repairs only what was pasted, and finds the needs of the whole text.
pub fn take_paste(Paste { before, text, after, mut options }: Paste) -> Pasted {
    let whole = |text: &str| format!("{before}{text}{after}");
    // What would be damage on its own may be meant where it lands, as in a string.
    let repaired = if is_clean(&whole(&text)) { None } else { repair_paste(&text, &mut options) };
    let (text, repairs) = repaired.unwrap_or((text, Vec::new()));

    let mut runnable = Runnable::of(&whole(&text), &options);
    let needs = needs_of(&runnable);
    options.host = only_host(&needs, repairs.contains(&Repair::Page)).unwrap_or(options.host);
    if needs.globals.contains("require") && needs.imports.is_empty() {
        options.module = None;
    }
    (runnable.options.host, runnable.options.module) = (options.host, runnable.options.module.and(options.module));
    let stand_ins = stand_ins_for(&needs, &runnable);
    options.scenario.add(&stand_ins);
    Pasted { text, options, preparation: Preparation { repairs, stand_ins } }
}

/// What the snippet refers to and its scenario lacks.
pub fn stand_ins(runnable: &Runnable) -> Scenario {
    stand_ins_for(&needs_of(runnable), runnable)
}

fn needs_of(runnable: &Runnable) -> Needs {
    runnable.source.as_deref().map(Needs::of).unwrap_or_default()
}

fn stand_ins_for(needs: &Needs, runnable: &Runnable) -> Scenario {
    let (host, given) = (runnable.options.host, &runnable.options.scenario);
    let mut added = if host == Host::Browser { elements::stand_ins(needs, given) } else { Scenario::default() };
    for name in needs.workers.iter().map(|path| path.trim_start_matches("./").trim_start_matches('/')) {
        let is_file = !name.contains([':', ' ', '(']) && [".js", ".mjs", ".cjs"].iter().any(|end| name.ends_with(end));
        if is_file && !given.files.contains_key(name) {
            added.files.insert(name.to_owned(), samples::worker(host, name));
        }
    }
    if needs.reads || given.files.values().any(|file| Needs::of(file).reads) {
        let mut staged = runnable.clone();
        staged.options.scenario.add(&added);
        added.add(&rehearsal::stand_ins(needs, staged));
    }
    added
}

/// The host whose names the snippet uses, if it uses none of the other's and does not test for either.
fn only_host(needs: &Needs, has_page: bool) -> Option<Host> {
    let names = |host| real_names(GLOBAL, host).chain(FILE_SCOPE.into_iter().filter(move |_| host == Host::Node));
    let (browser, node): (BTreeSet<_>, BTreeSet<_>) = (names(Host::Browser).collect(), names(Host::Node).collect());
    if needs.tested.iter().any(|name| browser.contains(&**name) != node.contains(&**name)) {
        return None;
    }
    // A window has many plain names, such as `name` and `status`, that a snippet may just have failed to declare.
    let is_telling = |name: &str| name.contains(char::is_uppercase) || ["document", "window", "alert"].contains(&name);
    let uses_browser = browser.difference(&node).any(|name| is_telling(name) && needs.globals.contains(*name));
    let is_built_in =
        |from: &String| from.starts_with("node:") || real_names("builtinModules", Host::Node).any(|it| it == from);
    let uses_node =
        node.difference(&browser).any(|name| needs.globals.contains(*name)) || needs.imports.iter().any(is_built_in);
    let has_page = has_page || needs.elements.iter().any(|need| need.hears_clicks);
    match (uses_browser || has_page, uses_node) {
        (true, false) => Some(Host::Browser),
        (false, true) => Some(Host::Node),
        // Node's fetch takes no relative URL.
        (false, false) if needs.urls.iter().any(|url| !url.contains(':')) => Some(Host::Browser),
        _ => None,
    }
}
