//! The snippets of `tests/runaways.json`, through the command. `tests/e2e/runaways.spec.ts` pastes them in the page.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde::Deserialize;

#[derive(Deserialize)]
struct Table {
    endings: HashMap<String, Words>,
    snippets: Vec<Snippet>,
}

#[derive(Deserialize)]
struct Words {
    command: String,
}

#[derive(Deserialize)]
struct Snippet {
    name: String,
    host: Option<String>,
    source: Source,
    ends: Option<String>,
    prints: Option<String>,
    starts: Option<bool>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Whole(String),
    Parts(Vec<(String, usize)>),
}

/// What is wrong with the run, if anything.
fn fault(snippet: &Snippet, endings: &HashMap<String, Words>) -> Option<String> {
    let source = match &snippet.source {
        Source::Whole(source) => source.clone(),
        Source::Parts(parts) => parts.iter().map(|(text, count)| text.repeat(*count)).collect(),
    };
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("runaway.js");
    fs::write(&file, format!("console.log('before');\n{source}")).unwrap();
    let run = Command::new(env!("CARGO_BIN_EXE_loopscope"))
        .args(["run", "--host", snippet.host.as_deref().unwrap_or("browser")])
        .arg(file)
        // A loaded machine must not set off the watchdog.
        .env("LOOPSCOPE_TIMEOUT", "300")
        .output()
        .unwrap();
    let (stdout, stderr) = (String::from_utf8(run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap());
    let (status, first, last) = (run.status.code(), stdout.lines().next(), stdout.lines().last());
    let ended_well = match &snippet.ends {
        Some(ending) => status == Some(124) && stderr.contains(&endings[ending].command),
        None => status == Some(0) && last == snippet.prints.as_deref(),
    };
    let kept_output = first == snippet.starts.unwrap_or(true).then_some("before");
    (!ended_well || !kept_output).then(|| format!("{}: {status:?}, from {first:?} to {last:?}\n{stderr}", snippet.name))
}

#[test]
fn every_runaway_ends_with_its_message_and_its_output_so_far() {
    let Table { endings, snippets } = serde_json::from_str(include_str!("../../../tests/runaways.json")).unwrap();
    let faults: Vec<_> = snippets.iter().filter_map(|snippet| fault(snippet, &endings)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
