//! Runs that do not end well must still say why, where, and at whose expense.

use loopscope_runtime::run;
use loopscope_trace::{Culprit, Ending, Event, Host, JobKind, Label, Limit, Options, Trace, Verdict};

fn trace(host: Host, source: &str) -> Trace {
    run(source, &Options { host, ..Options::default() })
}

fn verdict(host: Host, source: &str) -> Verdict {
    let trace = trace(host, source);
    assert!(trace.entries.len() < 5_000, "repetition is folded");
    match trace.ending() {
        Some(Ending::Runaway(verdict)) => verdict.clone(),
        other => panic!("{other:?}"),
    }
}

fn starved(verdict: &Verdict) -> Vec<Label> {
    verdict.starved.iter().map(|card| card.label.clone()).collect()
}

fn logs(text: &str) -> Label {
    Label::Logs(text.into())
}

#[test]
fn an_endless_loop_starves_even_microtasks() {
    let source =
        "setTimeout(() => console.log('timer'));\nqueueMicrotask(() => console.log('micro'));\nwhile (true) {}";
    let verdict = verdict(Host::Browser, source);
    assert_eq!((verdict.culprit, verdict.span.map(|span| span.line)), (Culprit::Blocking, Some(3)));
    assert_eq!(starved(&verdict), [logs("timer"), logs("micro")]);
}

#[test]
fn a_halt_is_not_caught_or_swallowed() {
    let source = "(async () => { await null; try { for (;;); } catch { console.log('caught') } finally { console.log('finally') } })();
        setTimeout(() => console.log('timer'))";
    let trace = trace(Host::Node, source);
    assert!(matches!(trace.ending(), Some(Ending::Runaway(_))));
    assert!(trace.output().is_empty());
}

#[test]
fn an_endless_microtask_chain_starves_tasks_but_not_itself() {
    let source = "setTimeout(() => console.log('timer'));\nconst again = () => queueMicrotask(again);\nagain()";
    let verdict = verdict(Host::Browser, source);
    assert_eq!((verdict.culprit, verdict.span.map(|span| span.line)), (Culprit::Microtasks, Some(2)));
    assert_eq!(starved(&verdict), [logs("timer")]);
}

#[test]
fn an_endless_tick_chain_starves_microtasks() {
    let source =
        "Promise.resolve().then(() => console.log('then')); const again = () => process.nextTick(again); again()";
    let verdict = verdict(Host::Node, source);
    assert_eq!((verdict.culprit, starved(&verdict)), (Culprit::Ticks, vec![logs("then")]));
}

#[test]
fn long_work_that_looks_endless_is_left_to_finish() {
    // Enough to make the task a long one, and to leave the clock at a loop.
    let before =
        "let x = 0, done = false; for (let i = 0; i < 8; i++) 'x'.repeat(2 ** 24); for (let i = 0; i < 2e5; i++);";
    for source in [
        "do { x = 1 } while (done)",
        "while (!done) { var again = 1; done = again }",
        "while (x < 2e5) x++",
        "const o = { n: 0 }; while (o.n++ < 2e4) {}",
        "const o = { get n() { return ++x } }; while (o.n < 2e4) {}",
        "var n = 0; while (globalThis.n < 2e4) n++",
        "for (; x < 2e5; x += 1);",
        "try { while (true) x = missing } catch {}",
        "const limit = { valueOf: () => ++x }; while (limit < 2e4) {}",
        "outer: while (true) for (;;) if (++x > 2e5) break outer",
        "(async function next() { await null; if (++x < 7e4) next() })()",
    ] {
        let trace = trace(Host::Browser, &format!("{before} {source}; console.log('done')"));
        assert_eq!((trace.ending(), trace.output()), (Some(&Ending::Idle), vec!["done".to_owned()]), "{source}");
    }
}

#[test]
fn an_interval_starves_nothing() {
    let verdict = verdict(Host::Node, "setInterval(() => {}, 1000)");
    assert_eq!((verdict.culprit, verdict.starved_count), (Culprit::Tasks, 0));
}

#[test]
fn a_worker_that_nothing_terminates_gets_the_verdict_after_the_rest_has_run() {
    let source = "new (require('worker_threads').Worker)('while (true) {}', { eval: true }); setTimeout(() => console.log('main'), 500)";
    let trace = trace(Host::Node, source);
    assert!(matches!(trace.ending(), Some(Ending::Runaway(Verdict { culprit: Culprit::Blocking, span: None, .. }))));
    assert_eq!(trace.output(), ["main"]);
}

#[test]
fn what_is_not_modelled_stops_the_run_by_name_at_its_line() {
    for (host, source, expected) in [
        (Host::Browser, "console.log(typeof indexedDB);\ntry { indexedDB.open('x') } catch {}", "indexedDB.open"),
        (
            Host::Node,
            "const { watch } = require('fs'); console.log(typeof [watch]);\ntry { watch('.') } catch {}",
            "fs.watch",
        ),
        (Host::Node, "console.log(typeof Intl);\nawait import('node:dgram').catch(() => {})", "node:dgram"),
    ] {
        let trace = trace(host, &format!("{source};\nconsole.log('carried on')"));
        let Some(Ending::NotModelled { name, span }) = trace.ending() else { panic!("{:?}", trace.ending()) };
        assert_eq!((name.as_str(), span.map(|span| span.line)), (expected, Some(2)));
        assert_eq!(trace.output(), ["object"]);
    }
}

#[test]
fn a_syntax_error_is_placed_in_utf16_units() {
    let source = "'😀';\nlet é = ;";
    let Some(Ending::SyntaxError { span, .. }) = trace(Host::Browser, source).ending().cloned() else { panic!() };
    assert_eq!((span.line, span.start as usize), (2, source.encode_utf16().count() - 1));
}

#[test]
fn output_past_the_limit_is_refused() {
    let trace = trace(Host::Node, "const line = 'x'.repeat(1e6); for (;;) console.log(line)");
    assert!(matches!(trace.ending(), Some(Ending::Refused(Limit::OutputBytes(_)))));
}

#[test]
fn a_returned_promise_shows_its_two_hidden_jobs() {
    use loopscope_trace::EngineJob::{Adopt, Settle};
    let trace = trace(Host::Browser, "Promise.resolve().then(() => Promise.resolve())");
    let added = trace.entries.iter().filter_map(|entry| match &entry.event {
        Event::Added { card, .. } => Some(card.kind),
        _ => None,
    });
    assert_eq!(added.collect::<Vec<_>>(), [JobKind::Then, JobKind::Engine(Adopt), JobKind::Engine(Settle)]);
}
