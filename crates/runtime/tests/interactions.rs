//! Holds the simulated time of a click to what `npm run record:interactions` measured in Chromium.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, thread};

use loopscope_trace::{Event, FRAME_PERIOD, MILLISECOND, Measurement, Nanos, Options, Playback, Scenario, inp};
use serde::Deserialize;

#[derive(Deserialize)]
struct Figures {
    scenario: Scenario,
    /// Each run's duration in milliseconds, in rising order.
    pages: BTreeMap<String, Vec<u64>>,
}

fn simulate(source: &str, scenario: Scenario) -> Nanos {
    let mut playback = Playback::default();
    playback.ingest(loopscope_runtime::run(source, &Options { scenario, ..Options::default() }).entries).unwrap();
    let interactions = playback.measurements().filter_map(|measurement| match measurement {
        Measurement::Interaction(interaction) => Some(interaction),
        Measurement::LongFrame(_) => None,
    });
    inp(interactions).expect("the click is measured")
}

fn check_pages() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/interactions");
    let Figures { scenario, pages } = serde_json::from_slice(&fs::read(folder.join("chromium.json")).unwrap()).unwrap();
    assert!(!pages.is_empty());
    for (page, runs) in pages {
        let real = runs[runs.len() / 2] * MILLISECOND;
        let simulated = simulate(&fs::read_to_string(folder.join(&page)).unwrap(), scenario.clone());
        let report = format!("{page}: {} ms simulated, {} ms real", simulated / MILLISECOND, real / MILLISECOND);
        println!("{report}");
        assert!(simulated.abs_diff(real) <= FRAME_PERIOD.max(real * 15 / 100), "{report}");
    }
}

#[test]
fn a_click_takes_as_long_as_in_chromium_within_15_percent_or_a_frame() {
    thread::Builder::new().stack_size(64 << 20).spawn(check_pages).unwrap().join().unwrap();
}

#[test]
fn a_busy_worker_makes_no_long_frame() {
    let long_frames = |source: String| {
        let count = move || {
            let entries = loopscope_runtime::run(&source, &Options::default()).entries;
            entries.iter().filter(|entry| matches!(entry.event, Event::Measured(_))).count()
        };
        thread::Builder::new().stack_size(64 << 20).spawn(count).unwrap().join().unwrap()
    };
    let busy = "const end = Date.now() + 90; while (Date.now() < end);";
    assert_eq!(long_frames(busy.to_owned()), 1);
    assert_eq!(long_frames(format!("new Worker(URL.createObjectURL(new Blob(['{busy}'])))")), 0);
}
