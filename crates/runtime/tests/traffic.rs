//! The scenario's traffic, and the figures derived from it.

use loopscope_trace::{
    Ending, Event, ExitReason, Host, JobKind, Limit, MILLISECOND, Nanos, Options, Playback, Scenario,
};
use serde_json::{Value, json};

const SERVER: &str = "require('http').createServer((req, res) => res.end('ok')).listen(3000);";

fn play(source: &str, traffic: Value) -> (Playback, Vec<String>) {
    let scenario = Scenario { traffic: serde_json::from_value(traffic).unwrap(), ..Scenario::default() };
    let source = source.to_owned();
    let run = move || {
        let trace = loopscope_runtime::run(&source, &Options { host: Host::Node, scenario, ..Options::default() });
        serde_json::to_string(&trace).unwrap()
    };
    let written = std::thread::Builder::new().stack_size(64 << 20).spawn(run).unwrap().join().unwrap();
    let trace: loopscope_trace::Trace = serde_json::from_str(&written).unwrap();
    let (mut playback, output) = (Playback::default(), trace.output());
    playback.ingest(trace.entries).unwrap();
    (playback, output)
}

fn milliseconds(time: Nanos) -> f64 {
    time as f64 / MILLISECOND as f64
}

#[test]
fn one_block_gives_the_figures_of_real_node() {
    let recording: Value = serde_json::from_str(include_str!("../../../tests/load/one-block.json")).unwrap();
    let (playback, output) = play(include_str!("../../../tests/load/one-block.js"), recording["traffic"].clone());
    assert_eq!(playback.ending(), Some(&Ending::Exited { status: 0, why: ExitReason::LoopEmpty }));

    let (service, printed) = (playback.service(), serde_json::from_str::<Value>(&output[1]).unwrap());
    let (latency, delay) = (service.figures().latency.unwrap(), service.figures().delay.unwrap());
    let modelled = [
        ("requestP99", milliseconds(latency.p99)),
        ("requestMax", milliseconds(latency.max)),
        ("monitorMax", milliseconds(delay.max)),
        ("monitorMax", printed["monitorMax"].as_f64().unwrap()),
    ];
    for (name, figure) in modelled {
        let real = recording["figures"][name].as_f64().unwrap();
        assert!((figure / real - 1.0).abs() < 0.1, "{name} is {figure} ms, and {real} ms on real Node");
    }
    assert!(milliseconds(delay.p99) < 20.0);
    assert!((0.1..0.12).contains(&service.figures().utilization.unwrap()));

    let held_up = &service.requests[260];
    let culprit = playback.moment(service.culprit(held_up)).unwrap();
    assert!(matches!(culprit.entry.event, Event::Worked { .. }));
    assert_eq!(culprit.snapshot.running().unwrap().kind, JobKind::Request(251));
}

#[test]
fn ten_thousand_requests_are_all_answered_within_the_budget() {
    let (playback, _) = play(SERVER, json!([{ "every": 1, "count": 10_000 }]));
    assert!(matches!(playback.ending(), Some(Ending::StillWaiting { count: 1, .. })));
    assert_eq!(playback.service().requests.iter().filter_map(|served| served.latency).count(), 10_000);
}

#[test]
fn a_request_that_only_waits_is_its_own_culprit() {
    let source = "require('http').createServer((req, res) => setTimeout(() => res.end(), 50)).listen(3000);";
    let (playback, _) = play(source, json!([{ "every": 10, "count": 3 }]));
    let service = playback.service();
    let second = &service.requests[1];
    assert!((49.0..52.0).contains(&milliseconds(second.latency.unwrap())));
    assert_eq!(service.culprit(second), second.step);
}

#[test]
fn too_much_traffic_is_refused() {
    let (playback, _) = play(SERVER, json!([{ "count": u32::MAX }, { "count": 2 }]));
    assert!(matches!(playback.ending(), Some(Ending::Refused(Limit::Requests(_)))));
}

#[test]
fn only_refed_work_is_listed_as_keeping_the_process_alive() {
    let source = format!(
        "{SERVER} for (let i = 0; i < 300; i++) setTimeout(() => {{}}, 5).unref(); setImmediate(() => console.log());"
    );
    let (playback, _) = play(&source, json!([]));
    let snapshot = playback.moment(playback.console_write(0).unwrap().step).unwrap().snapshot;
    let kinds: Vec<_> = snapshot.keeping_alive().map(|pending| pending.card.kind).collect();
    assert_eq!(snapshot.board.len(), 301);
    assert!(matches!(kinds[..], [JobKind::Handle(_)]), "{kinds:?}");
}
