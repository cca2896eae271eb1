//! What the trace tells of a page.

use std::collections::BTreeMap;

use loopscope_trace::{Click, Event, Options, PageEvent, PaintedNode, Scenario, Snapshot, Trace};

fn run(source: &str, clicked: &[&str]) -> Trace {
    let html = r#"<div id="box" style="width:10px;height:10px">old</div><p id="text">words</p>"#.to_owned();
    let clicks = clicked.iter().map(|selector| Click { selector: (*selector).to_owned(), at: 50.0 }).collect();
    loopscope_runtime::run(
        source,
        &Options { scenario: Scenario { html, clicks, ..Scenario::default() }, ..Options::default() },
    )
}

fn lines_of(trace: &Trace, wanted: fn(&PageEvent) -> bool) -> Vec<u32> {
    let entries = trace.entries.iter().filter(|entry| matches!(&entry.event, Event::Page(event) if wanted(event)));
    entries.filter_map(|entry| Some(entry.span?.line)).collect()
}

#[test]
fn only_a_read_after_a_visible_write_forces_layout() {
    let source = "box.style.width = '20px';\nbox.offsetWidth;\nbox.offsetWidth;\nbox.title = 'unseen';\nbox.offsetWidth;\n\
        box.textContent = 'new';\nbox.getBoundingClientRect();";
    let trace = run(source, &[]);
    assert_eq!(lines_of(&trace, |event| matches!(event, PageEvent::Changed(_))), [1, 6]);
    assert_eq!(lines_of(&trace, |event| matches!(event, PageEvent::ForcedLayout { .. })), [2, 7]);
}

#[test]
fn a_read_that_needs_fonts_stops_the_run() {
    let ending = format!("{:?}", run("console.log(text.offsetHeight)", &[]).ending());
    assert!(ending.contains("offsetHeight beyond explicit pixel sizes"), "{ending}");
}

#[test]
fn a_click_on_nothing_names_its_selector() {
    let trace = run("", &["#missing"]);
    assert!(
        trace
            .entries
            .iter()
            .any(|entry| matches!(&entry.event, Event::Logged { text, .. } if text.contains("#missing")))
    );
}

#[test]
fn a_long_animation_is_folded_and_still_ends_on_its_last_paint() {
    let trace = run(
        "let n = 0; (function step() { box.textContent = ++n; if (n < 2000) requestAnimationFrame(step); })()",
        &[],
    );
    assert!(trace.entries.len() < 3_000, "{}", trace.entries.len());
    let mut snapshot = Snapshot::default();
    trace.entries.iter().for_each(|entry| snapshot.apply(entry).unwrap());
    let in_order: BTreeMap<_, _> = snapshot.screen.nodes.iter().collect();
    let texts = in_order.into_values().filter(|node| matches!(node, PaintedNode::Text(_)));
    assert_eq!(texts.collect::<Vec<_>>(), [&PaintedNode::Text("words".into()), &PaintedNode::Text("2000".into())]);
    assert_eq!(snapshot.screen.unpainted, []);
}
