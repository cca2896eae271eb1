//! Each kind of divergence, on two runs whose outputs were recorded from the real runtimes.

use loopscope_trace::{Compared, Comparison, Divergence, Host, Level, Options, Rule, Side, Summary};
use loopscope_wording::{comparison_summary, difference_headline, finding};

use crate::{play, say, with_engine_stack};

fn compare(runs: [(&str, &Options); 2]) -> Comparison {
    let playbacks = runs.map(|(source, options)| play(source, options));
    Comparison::of([0, 1].map(|side| Compared {
        source: runs[side].0,
        options: runs[side].1,
        playback: &playbacks[side],
    }))
}

/// Checks the reason both ways round, since nothing may depend on which side is which.
fn check(runs: [(&str, &Options); 2], is_expected: impl Fn(&Divergence) -> bool, words: &str) {
    let comparison = compare(runs);
    let divergence = &comparison.difference.as_ref().expect("the outputs differ").divergence;
    let sentence = say(&finding(&comparison));
    assert!(is_expected(divergence), "{divergence:?}");
    assert!(sentence.contains(words), "{sentence}");
    assert!(say(&difference_headline(&comparison).unwrap()).starts_with("Here "));
    let mirrored = compare([runs[1], runs[0]]);
    assert_eq!(finding(&mirrored).id, finding(&comparison).id);
    assert_eq!(mirrored.rows, comparison.rows.iter().map(|[left, right]| [*right, *left]).collect::<Vec<_>>());
}

fn check_recorded(names: [&str; 2], is_expected: impl Fn(&Divergence) -> bool, words: &str) {
    let cases = names.map(|name| loopscope_cases::named(name).unwrap_or_else(|| panic!("no case {name}")));
    for case in &cases {
        assert_eq!(case.outputs, [loopscope_runtime::run(case.source, &case.options).output()], "{}", case.name);
    }
    check(cases.each_ref().map(|case| (case.source, &case.options)), is_expected, words);
}

macro_rules! recorded {
    ($($test:ident: $($name:literal)and+ => $divergence:pat $(if $guard:expr)?, $words:literal;)*) => {$(
        #[test]
        fn $test() {
            with_engine_stack(|| {
                check_recorded(recorded!(@names $($name)+), |found| matches!(found, $divergence $(if $guard)?), $words);
            });
        }
    )*};
    (@names $name:literal) => { [concat!("browser/compare/", $name), concat!("node/compare/", $name)] };
    (@names $left:literal $right:literal) => { [$left, $right] };
}

recorded! {
    zero_is_raised: "zero-raised" => Divergence::ZeroRaised(Side::Right), "so zero loses the head start over one";
    nested_timers_are_clamped: "nesting-clamp" => Divergence::NestingClamp(Side::Left), "chain falls behind timer";
    timers_run_by_list: "timer-lists" => Divergence::TimerLists(Side::Right), "c goes ahead of b";
    a_zero_timer_passes_an_overdue_one: "overdue-timer" => Divergence::OverdueTimer(Side::Left), "zero gets ahead of overdue";
    ports_have_their_own_phase: "port-phase" => Divergence::PortPhase(Side::Right), "the one for timer first";
    a_port_is_emptied_at_one_go: "port-batch" => Divergence::PortBatch(Side::Right), "b1 gets in ahead of a2";
    microtasks_run_between_listeners: "listener-checkpoint" => Divergence::ListenerCheckpoint(Side::Left),
        "In Node they have to wait until after second listener";
    a_rejection_is_reported_from_a_task: "rejection-timing" => Divergence::RejectionTiming(Side::Right), "timer gets in first";
    a_module_runs_microtasks_first: "node/compare/ticks" and "node/compare/ticks-module"
        => Divergence::ModuleMicrotasks(Side::Right), "then beats tick. In CommonJS,";
    twins_each_have_their_rule: "twin" => Divergence::Rules(orders) if matches!(orders[1].rule, Rule::Phases(_)),
        "the frame has to wait for the display";

    a_caught_error_names_the_missing_api: "no-set-immediate" => Divergence::MissingApi { side: Side::Left, .. },
        "gets ReferenceError: setImmediate is not defined. The nearest counterpart is setTimeout(callback, 0).";
    a_late_report_names_the_missing_api: "no-animation-frame" => Divergence::MissingApi { side: Side::Right, .. },
        "ReferenceError: requestAnimationFrame is not defined. The nearest counterpart is setImmediate.";
    the_browser_has_no_next_tick: "no-next-tick" => Divergence::MissingApi { side: Side::Left, .. }, "is queueMicrotask.";
    node_has_no_page: "no-document" => Divergence::MissingApi { side: Side::Right, .. }, "It has no page";
    a_module_has_no_require: "node/compare/require" and "node/compare/require-module"
        => Divergence::MissingApi { side: Side::Right, counterpart: Some("import"), .. }, "no require in the ES module";
    an_exception_ends_only_node: "fatal-exception" => Divergence::FatalInNode(Side::Right, Level::Uncaught), "uncaught exception";
    a_rejection_ends_only_node: "fatal-rejection" => Divergence::FatalInNode(Side::Right, Level::Unhandled), "unhandled rejection";
    a_module_is_strict: "browser/compare/strict" and "browser/compare/strict-module"
        => Divergence::StrictMode { side: Side::Right, .. }, "Cannot assign to read only property 'x'";
    a_timer_id_has_no_methods: "timer-method" => Divergence::TimerMethod { side: Side::Left, .. }, "timer.hasRef is not a function";
    an_unrefed_timer_is_dropped: "unrefed" => Divergence::Unrefed(Side::Right, _), "the 300 ms timer from line 1 is unref’d";

    top_level_this_differs: "top-level-this" => Divergence::TopLevelThis,
        "window in a browser’s classic script and module.exports in CommonJS";
    the_code_probes_its_host: "probe" => Divergence::Probed { side: Side::Right, .. }, "tests for window, which Node lacks";
    one_call_logs_two_values: "same-call" => Divergence::SameCall { line: 1 }, "number in the browser and object in Node";
}

#[test]
fn the_two_recorded_orders_of_a_race_differ_by_that_race() {
    with_engine_stack(|| {
        let case = loopscope_cases::named("node/timers/main-timeout-vs-immediate").unwrap();
        let options = [false, true].map(|answer| Options { choices: vec![answer], ..case.options.clone() });
        for options in &options {
            assert!(case.outputs.contains(&loopscope_runtime::run(case.source, options).output()));
        }
        let runs = options.each_ref().map(|options| (case.source, options));
        let is_race = |found: &Divergence| matches!(found, Divergence::Race(..));
        check(runs, |found| matches!(found, Divergence::Earlier { reason, .. } if is_race(reason)), "are in a race");
    });
}

fn hosts() -> [Options; 2] {
    [Host::Browser, Host::Node].map(|host| Options { host, ..Options::default() })
}

/// What cannot be recorded: objects and stack traces have no text form in a browser, and limits are our own.
#[test]
fn values_and_endings_get_their_own_reasons() {
    with_engine_stack(|| {
        let [browser, node] = &hosts();
        let both = |source| [(source, browser), (source, node)];
        check(
            both("console.log('id', setTimeout(() => {}))"),
            |found| *found == Divergence::TimerId(Side::Right),
            "Timeout",
        );
        check(both("console.log(new Error('x'))"), |found| *found == Divergence::StackTrace, "stack traces");
        let long = both("console.log('a long start that both hosts share, then', typeof setTimeout(() => {}))");
        check(long, |found| *found == Divergence::SameCall { line: 1 }, "…number in the browser and …object in Node");
        let warns = both(
            "setTimeout(() => {}, 0); setTimeout(() => {}, -1);
             setTimeout(() => console.log(typeof setTimeout(() => {})), 200)",
        );
        check(warns, |found| !matches!(found, Divergence::Earlier { .. }), "show no rule");
        let exits = [("console.log(1)", node), ("process.exit(3); console.log(1)", node)];
        check(exits, |found| matches!(found, Divergence::Ended(Side::Right, _)), "second run never gets as far as 1");
        let broken = [("console.log(1)", browser), ("console.log(1", browser)];
        check(broken, |found| matches!(found, Divergence::Syntax { side: Side::Right, .. }), "syntax error");
        let throws = [("console.log(1)", browser), ("null.x", browser)];
        check(throws, |found| matches!(found, Divergence::Throws { side: Side::Right, .. }), "reading 'x'");
        check(
            [("console.log(1)", node), ("console.log(2)", browser)],
            |found| *found == Divergence::OtherCode,
            "two snippets",
        );
    });
}

#[test]
fn a_line_that_one_side_lacks_gets_a_row_to_itself() {
    with_engine_stack(|| {
        let [browser, _] = &hosts();
        let logs = |lines: &str| format!("for (const line of '{lines}') console.log(line)");
        let (left, right) = (logs("abxcdy"), logs("abcdz"));
        let comparison = compare([(&left, browser), (&right, browser)]);
        let rows = [(0, Some(0)), (1, Some(1)), (2, None), (3, Some(2)), (4, Some(3)), (5, Some(4))];
        assert_eq!(comparison.rows, rows.map(|(left, right)| [Some(left), right]));
        let difference = comparison.difference.unwrap();
        assert_eq!((difference.row, difference.divergence), (2, Divergence::OnlyHere(Side::Left)));
        assert_eq!(play(&left, browser).console_write(2).unwrap().step, difference.steps[0]);
    });
}

#[test]
fn one_error_in_each_hosts_own_frame_is_no_difference() {
    with_engine_stack(|| {
        let source = "console.log(1); throw new RangeError('no')";
        let comparison = compare(hosts().each_ref().map(|options| (source, options)));
        assert_eq!((comparison.summary, &comparison.difference), (Summary::Same, &None));
        assert_eq!(say(&comparison_summary(&comparison)), "Same 2 lines, same order");
    });
}

/// The cases were written for one host, so on the other they fail in all manner of ways.
#[test]
fn every_case_against_the_other_host_is_aligned_and_nearly_always_explained() {
    with_engine_stack(|| {
        let (mut differing, mut unexplained) = (0, Vec::new());
        for case in crate::truth::cases() {
            let options = hosts().map(|Options { host, .. }| Options { host, ..case.options.clone() });
            let playbacks = options.each_ref().map(|options| play(case.source, options));
            let comparison = Comparison::of([0, 1].map(|side| Compared {
                source: case.source,
                options: &options[side],
                playback: &playbacks[side],
            }));
            for (side, playback) in playbacks.iter().enumerate() {
                let writes = comparison.rows.iter().filter_map(|row| row[side]);
                assert!(writes.eq(0..playback.head().console_len), "{}", case.name);
            }
            assert!(!say(&finding(&comparison)).is_empty());
            let Some(difference) = comparison.difference else { continue };
            differing += 1;
            if matches!(difference.divergence, Divergence::Unexplained | Divergence::OnlyHere(_)) {
                unexplained.push(case.name);
            }
        }
        assert!(unexplained.len() * 20 < differing, "of {differing}: {unexplained:?}");
    });
}
