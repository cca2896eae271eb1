//! Captions that say the right thing about the right job, read off the lessons.

use loopscope_trace::Playback;
use loopscope_wording::caption;
use loopscope_wording::messages::Catalogue;

fn assert_says(lesson: &str, sentences: &[&str]) {
    let case = loopscope_cases::named(&format!("lessons/{lesson}")).unwrap();
    let mut playback = Playback::default();
    playback.ingest(loopscope_runtime::run(case.source, &case.options).entries).unwrap();
    let say = Catalogue::english();
    let captions: Vec<_> = (0..).map_while(|step| Some(say.text(caption(&playback.moment(step)?)))).collect();
    for sentence in sentences {
        assert!(captions.iter().any(|caption| caption.contains(sentence)), "{sentence:?} is not in {captions:#?}");
    }
}

#[test]
fn a_line_is_credited_to_whoever_logs_it() {
    assert_says("call-stack", &["square 3 is logged by square(3).", "result 25 is logged by the top-level code."]);
    assert_says(
        "real-click",
        &["script listener A is logged by an anonymous function", "user listener A is logged by a listener"],
    );
    assert_says("long-frames", &["is logged by an observer"]);
}

#[test]
fn a_worker_and_its_messages_are_named_as_such() {
    assert_says("worker", &["the worker’s own call stack", "the message 300 is delivered", "by a message handler"]);
}

#[test]
fn sockets_and_pool_jobs_are_named_by_what_they_are() {
    assert_says(
        "six-phases",
        &[
            "Node opens the server on port",
            "Node handles a socket’s data",
            "Node defers a socket’s shut down to the pending phase",
            "Node finishes the closing of a socket",
            "Node’s own step use address joins the nextTick queue",
        ],
    );
    assert_says("thread-pool", &["Node hands stat main.cjs to the thread pool"]);
}

#[test]
fn a_phase_is_told_with_its_turn() {
    assert_says(
        "frames-and-phases.right",
        &["In turn 2, the loop takes the next callback of its check phase: 'round 2'"],
    );
    assert_says("both-hosts.right", &["Before its first turn, the loop takes the next callback of its timers phase"]);
}

#[test]
fn neighbouring_text_nodes_read_as_one() {
    assert_says("mutation-observer", &["#list now says one two three."]);
}
