//! What the trace says of Node's thread pool and delay monitor, which a recorded case cannot see.

use loopscope_trace::{Event, Host, Label, MILLISECOND, Options, Place, Playback, Trace, Wait};

fn run(source: &str, choices: &[bool]) -> Trace {
    loopscope_runtime::run(source, &Options { host: Host::Node, choices: choices.to_vec(), ..Options::default() })
}

fn hashes(count: u32) -> String {
    format!("for (let i = 0; i < {count}; i++) require('crypto').pbkdf2('', '', 1e6, 8, 'sha1', () => console.log(i));")
}

#[test]
fn a_fifth_job_starts_when_the_first_thread_is_free() {
    let seats = run(&hashes(5), &[]).entries.into_iter().filter_map(|entry| match entry.event {
        Event::Added { place: Place::Waiting(Wait::Pool { thread, starts, due, .. }), .. } => {
            Some((thread, starts, due))
        }
        _ => None,
    });
    let seats: Vec<_> = seats.collect();
    assert_eq!(seats.iter().map(|(thread, ..)| *thread).collect::<Vec<_>>(), [0, 1, 2, 3, 0]);
    assert_eq!(seats[4].1, seats[0].2);
}

#[test]
fn equal_jobs_can_finish_in_either_order() {
    assert_eq!(run(&hashes(2), &[]).output(), ["0", "1"]);
    assert_eq!(run(&hashes(2), &[true]).output(), ["1", "0"]);
}

#[test]
fn each_trip_names_the_callback_that_it_leads_to() {
    let trace = run("require('fs').writeFile('a.txt', '', function saved() {})", &[]);
    let labels = trace.entries.into_iter().filter_map(|entry| match entry.event {
        Event::Added { card, .. } => Some(card.label),
        _ => None,
    });
    let expected = ["open", "write", "close"].map(|call| Label::Code(format!("{call} a.txt → saved()").into()));
    assert_eq!(labels.collect::<Vec<_>>(), expected);
}

#[test]
fn a_key_that_nobody_reads_is_never_computed() {
    let trace = run("console.log(require('crypto').pbkdf2Sync('', '', 2e9, 64, 'sha512').length)", &[]);
    assert_eq!(trace.output(), ["64"]);
}

#[test]
fn the_monitors_samples_survive_folding() {
    let source = "const monitor = require('perf_hooks').monitorEventLoopDelay();
        monitor.enable();
        let beats = 0;
        const interval = setInterval(() => { if (++beats === 400) clearInterval(interval); }, 25);
        process.on('exit', () => console.log(monitor.count));";
    let trace = run(source, &[]);
    assert!(trace.entries.iter().any(|entry| matches!(entry.event, Event::Folded(_))));
    let (printed, mut playback) = (trace.output(), Playback::default());
    playback.ingest(trace.entries).unwrap();
    let delays = &playback.service().delays;
    assert_eq!(printed, [delays.values().sum::<u64>().to_string()]);
    assert!(delays.keys().all(|delay| *delay < 11 * MILLISECOND));
}
