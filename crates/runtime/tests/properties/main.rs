//! What holds for every run: checked on generated programs and on the recorded cases.

mod generate;

use std::cell::RefCell;

use boa_engine::{Context, JsValue, NativeFunction, Source, js_string};
use loopscope_runtime::run;
use loopscope_trace::{
    Ending, Event, Frame, Host, JobKind, Label, Lane, Options, Phase, Place, Playback, Snapshot, Trace,
};

const SEEDS: u64 = 60;
const ENGINE_STACK_BYTES: usize = 64 << 20;

fn on_large_stack(test: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(ENGINE_STACK_BYTES).spawn_scoped(scope, test).unwrap();
    });
}

fn generated() -> impl Iterator<Item = Trace> {
    let inputs = (0..SEEDS).flat_map(|seed| [(seed, Host::Browser), (seed, Host::Node)]);
    inputs.map(|(seed, host)| {
        // Unusual answers to the choice points must give sound traces too.
        let choices = (0..4).map(|bit| seed >> bit & 1 == 1).collect();
        let trace = run(&generate::program(seed, Some(host)), &Options { host, choices, ..Options::default() });
        assert!(
            matches!(trace.ending(), Some(Ending::Idle | Ending::Exited { .. })),
            "{:?}\n{}",
            trace.ending(),
            trace.source
        );
        trace
    })
}

fn recorded() -> impl Iterator<Item = Trace> {
    let quick = loopscope_cases::all().filter(|case| !case.name.starts_with("heavy/"));
    quick.map(|case| run(case.source, &case.options))
}

/// Calls `look` with each entry's index and the state just before it.
fn play(trace: &Trace, mut look: impl FnMut(usize, &Snapshot)) {
    let mut snapshot = Snapshot::default();
    for (index, entry) in trace.entries.iter().enumerate() {
        look(index, &snapshot);
        snapshot.apply(entry).unwrap_or_else(|problem| panic!("{problem}: {entry:?}\n{}", trace.source));
    }
}

#[test]
fn the_same_input_gives_the_same_trace() {
    on_large_stack(|| {
        for trace in generated().chain(recorded()) {
            assert!(run(&trace.source, &trace.options) == trace, "{}", trace.source);
        }
    });
}

#[test]
fn seeking_to_a_step_equals_playing_to_it() {
    on_large_stack(|| {
        for trace in generated().step_by(5) {
            let mut playback = Playback::default();
            trace.entries.chunks(7).for_each(|chunk| playback.ingest(chunk.to_vec()).unwrap());
            let mut steps = (0..playback.step_count()).step_by(13).peekable();
            play(&trace, |applied, played| {
                while let Some(step) = steps.next_if(|step| playback.entries_applied(*step) == Some(applied)) {
                    assert_eq!(&playback.moment(step).unwrap().snapshot, played, "step {step} of\n{}", trace.source);
                }
            });
            assert!(steps.count() <= 1, "only the last step lies past the last entry");
        }
    });
}

#[test]
fn every_job_that_ran_was_queued_first_and_left_from_the_front() {
    on_large_stack(|| {
        for trace in generated().chain(recorded()) {
            play(&trace, |index, before| {
                let Event::Started { job, .. } = trace.entries[index].event else { return };
                let place = before.board.get(job).map(|pending| pending.place);
                let Some(Place::Queued { lane, .. }) = place else { panic!("{job:?} was {place:?}\n{}", trace.source) };
                // Close callbacks run newest first, and poll serves its sources in turn.
                if !matches!(lane, Lane::Phase(Phase::Close | Phase::Poll)) {
                    let front = before.board.queued(lane).next().map(|pending| pending.job);
                    assert_eq!(front, Some(job), "{lane:?}\n{}", trace.source);
                }
            });
        }
    });
}

#[test]
fn the_stack_is_empty_between_tasks() {
    on_large_stack(|| {
        for trace in generated().chain(recorded()) {
            play(&trace, |index, before| {
                let event = &trace.entries[index].event;
                let must_be_empty = match event {
                    Event::Started { job, .. } => {
                        assert!(!before.stack.iter().any(|frame| matches!(frame, Frame::Call(_))), "{}", trace.source);
                        let place = before.board.get(*job).map(|pending| pending.place);
                        matches!(place, Some(Place::Queued { lane: Lane::Tasks | Lane::Phase(_), .. }))
                    }
                    _ => matches!(event, Event::Slept { .. } | Event::PhaseEntered { .. } | Event::Ended(Ending::Idle)),
                };
                assert!(!must_be_empty || before.stack.is_empty(), "{event:?} on {:?}\n{}", before.stack, trace.source);
            });
        }
    });
}

/// The generated handlers log their own kind and label first, so a card on the wrong job would show.
#[test]
fn a_promise_card_names_the_handler_that_runs() {
    on_large_stack(|| {
        let mut checked = 0;
        for trace in generated() {
            play(&trace, |index, before| {
                let (Event::Logged { text, .. }, Some(card)) = (&trace.entries[index].event, before.running()) else {
                    return;
                };
                let kind = match text.split(' ').next() {
                    Some("then") => JobKind::Then,
                    Some("catch") => JobKind::Catch,
                    Some("finally") => JobKind::Finally,
                    _ => return,
                };
                assert_eq!((card.kind, &card.label), (kind, &Label::Logs(text.trim_end().into())), "{}", trace.source);
                checked += 1;
            });
        }
        assert!(checked > 100);
    });
}

#[test]
fn hooks_never_change_the_output() {
    thread_local!(static LINES: RefCell<Vec<String>> = RefCell::default());
    let log = |_: &JsValue, arguments: &[JsValue], context: &mut Context| {
        let words = arguments.iter().map(|word| word.to_string(context).unwrap().to_std_string_lossy());
        LINES.with_borrow_mut(|lines| lines.push(words.collect::<Vec<_>>().join(" ")));
        Ok(JsValue::undefined())
    };
    on_large_stack(|| {
        for source in (0..SEEDS * 2).map(|seed| generate::program(seed, None)) {
            let mut unhooked = Context::default();
            unhooked.register_global_callable(js_string!("print"), 0, NativeFunction::from_fn_ptr(log)).unwrap();
            unhooked.eval(Source::from_bytes(&format!("var console = {{ log: print }};{source}"))).unwrap();
            unhooked.run_jobs().unwrap();
            assert_eq!(run(&source, &Options::default()).output(), LINES.take(), "{source}");
        }
    });
}
