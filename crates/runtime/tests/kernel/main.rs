//! The numeric kernel gives what the engine would have, and a runaway in it still ends.

mod generate;

use loopscope_runtime::run;
use loopscope_trace::{Culprit, Ending, Event, Host, MILLISECOND, Nanos, Options, Playback, Trace, Verdict};

const SEEDS: u64 = 150;

fn trace(source: &str) -> Trace {
    run(source, &Options { host: Host::Node, ..Options::default() })
}

/// Shown or folded.
fn calls(trace: &Trace) -> u64 {
    let calls = trace.entries.iter().map(|entry| match &entry.event {
        Event::Entered(_) => 1,
        Event::Folded(fold) => fold.calls,
        _ => 0,
    });
    calls.sum()
}

fn end_time(trace: &Trace) -> Nanos {
    trace.entries.last().unwrap().at
}

fn verdict(trace: &Trace) -> &Verdict {
    let Some(Ending::Runaway(verdict)) = trace.ending() else { panic!("{:?}\n{}", trace.ending(), trace.source) };
    verdict
}

/// Each `§` becomes a statement that the kernel knows, and then one that keeps the code in the engine.
fn assert_as_in_engine(template: &str) {
    let [kernel, engine] = ["0;", "[];"].map(|statement| trace(&template.replace('§', statement)));
    assert!(matches!(engine.ending(), Some(Ending::Exited { status: 0, .. })), "{:?}\n{template}", engine.ending());
    let facts = |trace: &Trace| (trace.output(), end_time(trace), calls(trace));
    assert_eq!(facts(&kernel), facts(&engine), "{template}");
    Playback::default().ingest(kernel.entries).unwrap();
}

#[test]
fn generated_programs_give_the_engines_results_time_and_calls() {
    (0..SEEDS).for_each(|seed| assert_as_in_engine(&generate::program(seed)));
}

#[test]
fn the_stack_overflows_at_the_engines_depth() {
    assert_as_in_engine(
        "const leaf = (n) => { § return n; }, down = (n) => { § return n ? 1 + down(n - 1) : leaf(0); };
        let deepest = 0;
        try { for (let n = 10390; ; n++) { § deepest = down(n); } } catch (error) { console.log(error.name, deepest); }
        const under = (n, frames) => (frames ? [under(n, frames - 1)][0] : down(n));
        for (const frames of [0, 1, 2, 3, 4, 5]) try { console.log(under(deepest - 3, frames)); } catch { console.log('full'); }",
    );
}

#[test]
fn what_was_remembered_is_not_used_once_its_inputs_change() {
    assert_as_in_engine(
        "let base = 1, size = 0;
        function fib(n) { § return n < 2 ? base : fib(n - 1) + fib(n - 2); }
        function sum() { let total = 0; for (let i = 0; i < size; i++) { § total = (total * 3 + base) % 1e9; } return total; }
        for (const next of [1, 1, 1, 2, 2, 1]) { base = next; size = 15000; console.log(fib(15), sum()); }",
    );
}

#[test]
fn an_import_follows_its_variable() {
    let mut options = Options { host: Host::Node, ..Options::default() };
    options.scenario.files.insert("count.mjs".into(), "export let count = 0; export const bump = () => ++count".into());
    let source = "import { count as seen, bump } from './count.mjs';
        let total = 0; for (let i = 0; i < 1000; i++) { bump(); total += seen; } console.log(total);";
    assert_eq!(run(source, &options).output(), ["500500"]);
}

#[test]
fn generated_code_does_not_take_its_surroundings_for_globals() {
    assert_as_in_engine(
        "globalThis.step = 1;
        const loop = 'let total = 0; for (let i = 0; i < 600; i++) { § total += Math.abs(step); }';
        console.log(new Function('step', `${loop} return total`)(2), ((step) => eval(`${loop} total`))(3));",
    );
}

#[test]
fn a_recursion_can_pass_strings_on_and_find_itself_in_exports() {
    let source =
        "exports.hanoi = (n, a, b, c) => (n ? exports.hanoi(n - 1, a, c, b) + 1 + exports.hanoi(n - 1, c, b, a) : 0);
        console.log(exports.hanoi(30, 'A', 'B', 'C'));";
    assert_eq!(trace(source).output(), ["1073741823"]);
}

#[test]
fn a_loop_can_count_up_to_an_events_data() {
    let source = "onmessage = (event) => { let total = 0; for (let i = 0; i < event.data; i++) total += 2; console.log(total); };
        postMessage(1e9);";
    assert_eq!(run(source, &Options::default()).output(), ["2000000000"]);
}

#[test]
fn a_long_loop_is_one_step_at_its_line() {
    let trace = trace("let total = 0;\nfor (let i = 0; i < 5e9; i++) total += i;");
    let worked = trace.entries.iter().filter_map(|entry| match entry.event {
        Event::Worked { since } => Some((entry.span?.line, entry.at - since)),
        _ => None,
    });
    assert_eq!(worked.collect::<Vec<_>>(), [(2, 5_000 * MILLISECOND)]);
}

#[test]
fn recursion_shows_its_first_calls_and_counts_the_rest() {
    let trace = trace("const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)); console.log(fib(50));");
    assert_eq!(trace.output(), ["12586269025"]);
    let shown = trace.entries.iter().filter(|entry| matches!(entry.event, Event::Entered(_))).count();
    assert!((100..150).contains(&shown), "{shown}");
    // Working out fib(n) takes 2 fib(n + 1) - 1 calls.
    assert_eq!(calls(&trace), 2 * 20_365_011_074 - 1);
}

#[test]
fn numeric_work_without_end_gets_its_verdict() {
    for work in [
        "let x = 0; while (true) x += Math.random();",
        "for (let i = 0; i >= 0; i++) {}",
        "let x = 1; try { while (x > 0) x = (x * 5) % 7; } catch {} console.log('after');",
        "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)); console.log(fib(100));",
    ] {
        let trace = trace(&format!("setTimeout(() => {{}});\n{work}"));
        let Verdict { culprit, span, starved_count, .. } = verdict(&trace);
        assert_eq!((*culprit, span.map(|span| span.line), *starved_count), (Culprit::Blocking, Some(2), 1), "{work}");
        assert!(trace.output().is_empty());
    }
}

#[test]
fn a_worker_in_an_endless_numeric_loop_can_be_terminated() {
    let trace = trace(
        "const worker = new (require('worker_threads').Worker)('for (let x = 0; ; ) x += Math.sqrt(x + 1)', { eval: true });
        setTimeout(() => worker.terminate().then(() => console.log('stopped')), 60000);",
    );
    assert_eq!(trace.output(), ["stopped"]);
}
