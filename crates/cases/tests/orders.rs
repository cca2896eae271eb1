//! The search for orders, held against what the real runtimes printed: it must miss none and invent none.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::BTreeSet;
use std::thread;

use loopscope_cases::{Case, Evidence};
use loopscope_runtime::{STACK_BYTES, explore, probe, run};
use loopscope_trace::{Event, Host, Options, Orders, Playback};

fn with_engine_stack(test: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(test).unwrap().join().unwrap();
}

fn cases() -> impl Iterator<Item = Case> {
    loopscope_cases::all().filter(|case| case.name.starts_with("node/") || case.name.starts_with("browser/"))
}

/// As the command and the page find them.
fn orders_of(source: &str, options: &Options) -> Orders {
    let usual = run(source, options);
    let orders = Orders::without_search(&usual.entries).unwrap_or_else(|| explore(source, options));
    assert_eq!(orders.outputs().next(), Some(&usual.output()));
    orders
}

fn in_node(source: &'static str) -> Orders {
    explore(source, &Options { host: Host::Node, ..Options::default() })
}

#[test]
fn each_case_has_the_recorded_orders_and_those_that_it_gives_evidence_for() {
    with_engine_stack(|| {
        let mut faults = Vec::new();
        for case in cases() {
            let orders = orders_of(case.source, &case.options);
            let found: BTreeSet<_> = orders.outputs().collect();
            let pinned: BTreeSet<_> =
                case.outputs.iter().chain(case.unseen.iter().map(|order| &order.output)).collect();
            faults.extend(pinned.difference(&found).map(|order| format!("{} misses {order:?}", case.name)));
            faults.extend(found.difference(&pinned).map(|order| format!("{} invents {order:?}", case.name)));
            if !case.race && orders.found.len() != 1 {
                faults.push(format!("{} is no race, but has {} orders", case.name, orders.found.len()));
            }
            if case.race && !orders.is_complete {
                faults.push(format!("{} has more orders than the search gets to", case.name));
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    });
}

#[test]
fn a_witness_only_adds_lines_to_its_case_and_was_seen_to_give_the_order() {
    let unseen: Vec<_> =
        cases().flat_map(|case| case.unseen.into_iter().map(move |order| (case.source, order))).collect();
    assert!(unseen.iter().any(|(_, order)| matches!(order.evidence, Evidence::Witness(_))));
    for (source, order) in unseen {
        let Evidence::Witness(name) = order.evidence else { continue };
        let witness = loopscope_cases::named(&name).unwrap_or_else(|| panic!("there is no case {name}"));
        assert!(witness.outputs.contains(&order.output), "{name} never gave {:?}", order.output);
        let mut lines = witness.source.lines();
        for line in source.lines().filter(|line| !line.starts_with("//")) {
            assert!(lines.any(|kept| kept == line), "{name} lacks {line:?}");
        }
    }
}

#[test]
fn each_order_replays_from_its_choices_and_has_a_step_at_its_fork() {
    with_engine_stack(|| {
        let mut forks = 0;
        for case in cases().filter(|case| case.race) {
            for (index, order) in explore(case.source, &case.options).found.into_iter().enumerate() {
                let trace = run(case.source, &Options { choices: order.choices, ..case.options.clone() });
                assert_eq!(trace.output(), order.output, "{}", case.name);
                let mut playback = Playback::default();
                playback.ingest(trace.entries).unwrap();
                let Some(fork) = order.fork else { continue };
                let shown = playback.moment(playback.step_of_fork(fork)).unwrap().entry.event;
                let answer = fork.answer == (index == 0);
                assert_eq!(shown, Event::Chose { choice: fork.choice, answer }, "{}, order {index}", case.name);
                forks += 1;
            }
        }
        assert!(forks > 40, "{forks}");
    });
}

#[test]
fn a_search_that_meets_its_cap_says_so() {
    let hashes =
        in_node("for (let i = 0; i < 8; i++) require('crypto').pbkdf2('', '', 1e5, 8, 'sha1', () => console.log(i));");
    assert!(!hashes.is_complete && hashes.found.len() > 24, "{}", hashes.found.len());
}

#[test]
fn races_that_change_nothing_are_not_multiplied() {
    // Tried in every combination, these would take thousands of runs.
    let orders = in_node(
        "const { stat } = require('fs/promises');
        (async () => {
            for (let round = 0; round < 12; round++) {
                await Promise.all([stat(__filename), stat(__filename)]);
                await new Promise((resolve) => setTimeout(resolve, 20));
            }
            console.log('done');
        })();",
    );
    assert_eq!((orders.found.len(), orders.is_complete), (1, true));
}

#[test]
fn other_timings_in_the_same_order_are_not_another_order() {
    let orders = in_node(
        "setTimeout(() => console.log('took', performance.now(), 'ms'));
        require('fs').stat(__filename, Function.prototype);",
    );
    assert_eq!((orders.found.len(), orders.is_complete), (1, true));
}

#[test]
fn a_long_run_is_probed_once_and_an_endless_one_never() {
    with_engine_stack(|| {
        let options = Options { host: Host::Node, ..Options::default() };
        let race = "setTimeout(() => console.log(1)); setImmediate(() => console.log(2));";
        let long = format!("{race} setTimeout(() => {{ for (let i = 0; i < 1e6; i++) [i]; }}, 50);");
        assert_eq!(probe(&long, &options), None);
        assert_eq!(explore(&long, &options), Orders::default());

        let endless = run(&format!("{race} setTimeout(() => {{ while (true); }}, 50);"), &options);
        let orders = Orders::without_search(&endless.entries).unwrap();
        assert_eq!((orders.found.len(), orders.is_complete), (1, false));
    });
}
