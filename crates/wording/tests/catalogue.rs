//! Everything that the page can say resolves in the catalogue.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, thread};

use loopscope_trace::*;
use loopscope_wording::messages::{Catalogue, ENGLISH, Message, Part, Style, message};
use loopscope_wording::{Tone, caption, ending_caption, notice, stack_faces};

fn message_ids() -> BTreeSet<&'static str> {
    let definitions = ENGLISH.lines().filter(|line| line.starts_with(char::is_alphabetic));
    definitions.filter_map(|line| Some(line.split_once(" =")?.0)).collect()
}

fn source_text(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { source_text(path) } else { fs::read_to_string(path).unwrap() };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

fn moments(source: &str, options: &Options) -> impl Iterator<Item = Moment> + use<> {
    let mut playback = Playback::default();
    playback.ingest(loopscope_runtime::run(source, options).entries).unwrap();
    (0..).map_while(move |step| playback.moment(step))
}

fn with_engine_stack(test: fn()) {
    thread::Builder::new().stack_size(loopscope_runtime::STACK_BYTES).spawn(test).unwrap().join().unwrap();
}

#[test]
fn the_code_and_the_catalogue_name_the_same_messages() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let source = ["wording/src", "app/src", "player/src"].map(|folder| source_text(&crates.join(folder))).concat();
    let ids = message_ids();
    let users = source_text(&crates.join("../web/embed")) + &source;
    let unused: Vec<_> = ids.iter().filter(|id| !users.contains(&format!("\"{id}\""))).collect();
    assert_eq!(unused, [&""; 0]);

    // A literal that starts as some id does is taken for an id.
    let families: BTreeSet<_> = ids.iter().filter_map(|id| Some(id.split_once('-')?.0)).collect();
    let is_id = |text: &&str| text.split_once('-').is_some_and(|(family, _)| families.contains(family));
    let literals =
        source.lines().filter(|line| !line.contains("class=")).flat_map(|line| line.split('"').skip(1).step_by(2));
    let missing: Vec<_> = literals.filter(is_id).filter(|id| !ids.contains(id)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_message_resolves_in_each_plural_form() {
    let say = Catalogue::english();
    let variables: BTreeSet<_> =
        ENGLISH.split('$').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphabetic()).next()).collect();
    for id in message_ids() {
        for number in [0_u32, 1, 2] {
            let filled = variables.iter().fold(message(id), |message, name| message.with(name, number));
            assert!(!say.resolve(&filled).unwrap().is_empty(), "{id}");
        }
    }
}

#[test]
fn every_step_of_every_case_has_a_caption_and_cards() {
    with_engine_stack(|| {
        let say = Catalogue::english();
        let mut said = BTreeSet::new();
        for case in loopscope_cases::all().filter(|case| !case.name.starts_with("heavy/")) {
            for moment in moments(case.source, &case.options) {
                let caption = caption(&moment);
                assert_ne!(caption.id, "ended-crashed", "{}: {:?}", case.name, moment.entry);
                said.insert(caption.id);
                for message in stack_faces(&moment).into_iter().map(|face| face.kind).chain([caption]) {
                    assert_eq!(say.resolve(&message).err(), None, "{}, step {}", case.name, moment.step);
                }
            }
        }
        assert!(said.len() > 40, "the cases reach only {said:?}");
    });
}

#[test]
fn every_ending_has_a_caption_and_the_unclean_ones_a_notice() {
    let span = Span { start: 0, end: 1, line: 3 };
    let timer = Card { kind: JobKind::Immediate, label: Label::Function("save".into()), span: Some(span) };
    let runaway =
        |culprit| Ending::Runaway(Verdict { culprit, span: None, starved: vec![timer.clone()], starved_count: 3 });
    let exited = |why| Ending::Exited { status: 13, why };
    let say = Catalogue::english();
    let text = |message: Message| say.resolve(&message).map(|_| say.text(message)).unwrap();

    for clean in [Ending::Idle, exited(ExitReason::LoopEmpty), exited(ExitReason::ExitCalled)] {
        assert!(!text(ending_caption(&clean)).is_empty() && notice(&clean).is_none());
    }
    for (ending, fact) in [
        (exited(ExitReason::UncaughtException), "uncaught exception"),
        (exited(ExitReason::UnhandledRejection), "unhandled rejection"),
        (exited(ExitReason::UnsettledAwait), "status 13"),
        (Ending::SyntaxError { message: "Unexpected token".into(), span }, "Unexpected token"),
        (Ending::NotModelled { name: "fs.watch".into(), span: Some(span) }, "fs.watch"),
        (Ending::NotModelled { name: "fetch".into(), span: None }, "fetch"),
        (runaway(Culprit::Blocking), "save() and 2 more"),
        (runaway(Culprit::Microtasks), "save() and 2 more"),
        (runaway(Culprit::Ticks), "save() and 2 more"),
        (runaway(Culprit::Tasks), "nothing was starved"),
        (Ending::Refused(Limit::SourceBytes(7)), "7 bytes"),
        (Ending::Refused(Limit::Nesting(7)), "7 levels"),
        (Ending::Refused(Limit::Chain(7)), "limit is 7"),
        (Ending::Refused(Limit::StringLength(7)), "7 characters"),
        (Ending::Refused(Limit::ArrayLength(7)), "7 elements"),
        (Ending::Refused(Limit::BuiltInRecursion(7)), "7 levels"),
        (Ending::Refused(Limit::Backtracking { seconds: 7, span: Some(span) }), "7 seconds"),
        (Ending::Refused(Limit::Memory), "2 GiB"),
        (Ending::Refused(Limit::EngineStack), "stack"),
        (Ending::Stopped, "steps so far"),
        (Ending::Refused(Limit::OutputBytes(7)), "7 bytes"),
        (Ending::Refused(Limit::VirtualDays(7)), "7 days"),
        (Ending::Crashed { message: "out of memory".into() }, "out of memory"),
        (Ending::StillWaiting { on: Vec::new(), count: 2 }, "2 open handles"),
        (Ending::TimedOut { seconds: 7 }, "7 seconds"),
    ] {
        let notice = notice(&ending).unwrap();
        assert!(!text(ending_caption(&ending)).is_empty() && !text(notice.title).is_empty());
        assert!(text(notice.detail).contains(fact), "{ending:?}");
    }
}

#[test]
fn the_snippets_text_is_never_read_as_markup() {
    with_engine_stack(|| {
        let text = "<bad>{ $job }</bad><0>";
        let logged = moments(&format!("console.log('{text}')"), &Options::default()).nth(2).unwrap();
        let parts = Catalogue::english().resolve(&caption(&logged)).unwrap();
        assert_eq!(parts[0], Part { text: text.into(), style: Style::Code(Tone::Sync) });
    });
}
