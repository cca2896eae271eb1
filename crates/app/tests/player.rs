//! The playback reducer.
#![cfg(not(target_arch = "wasm32"))]

use std::rc::Rc;

use loopscope_app::Run;
use loopscope_app::player::Action::{self, *};
use loopscope_app::player::{Freshness, Player};
use loopscope_trace::{Ending, Entry, Event, Host, JobId, Level, Span};
use yew::Reducible;

fn entry(event: Event) -> Entry {
    Entry { at: 0, span: None, event }
}

fn logs(count: usize) -> Vec<Entry> {
    vec![entry(Event::Logged { level: Level::Log, text: "x\n".into() }); count]
}

/// A run that has ended at step 5.
fn finished() -> Run {
    let mut run = Run::blank(Host::Browser);
    run.extend(logs(4));
    run.end(Ending::Idle);
    run
}

fn after(player: &Player, actions: impl IntoIterator<Item = Action>) -> Player {
    Rc::unwrap_or_clone(actions.into_iter().fold(Rc::new(player.clone()), Player::reduce))
}

fn showing(run: Run) -> Player {
    after(&Player::default(), [Progressed(run)])
}

#[test]
fn stepping_stops_at_both_ends() {
    let player = showing(finished());
    assert_eq!(after(&player, [Back, Forward]).step(), 1);
    assert_eq!(after(&player, [GoToEnd, Forward, Forward, Back]).step(), 4);
}

#[test]
fn playing_stops_at_the_end_and_starts_over_from_there() {
    let ended = after(&showing(finished()), [Seek(3), TogglePlay, Tick, Tick]);
    assert_eq!((ended.step(), ended.playing), (5, false));
    let again = after(&ended, [TogglePlay]);
    assert_eq!((again.step(), again.playing), (0, true));
}

#[test]
fn playing_waits_for_a_run_that_goes_on_and_the_end_follows_it() {
    let mut run = Run::blank(Host::Node);
    run.extend(logs(1));
    let playing = after(&showing(run.clone()), [TogglePlay, Tick, Tick, Tick]);
    assert_eq!((playing.step(), playing.playing), (1, true));
    let at_end = after(&playing, [GoToEnd]);
    run.extend(logs(5));
    assert_eq!(after(&at_end, [Progressed(run)]).step(), 6);
}

#[test]
fn new_code_opens_at_the_start_unless_the_user_has_already_moved() {
    let edited = after(&showing(finished()), [Seek(3), Edited]);
    assert_eq!(after(&edited, [Progressed(finished())]).step(), 0);
    assert_eq!(after(&edited, [Forward, Forward, Progressed(finished())]).step(), 2);
    assert_eq!(after(&edited, [GoToEnd, Progressed(finished())]).step(), 5);
}

#[test]
fn code_that_cannot_start_leaves_the_last_run_on_show_as_stale() {
    let error = Ending::SyntaxError { message: "Unexpected token".into(), span: Span { start: 0, end: 1, line: 1 } };
    let (good, bad) = (finished(), Run::of(vec![entry(Event::Ended(error.clone()))]));
    let player = after(&showing(good.clone()), [Seek(3), Edited, Progressed(bad)]);
    assert_eq!((player.step(), player.run, player.freshness), (3, Some(good), Freshness::Rejected(error)));
}

#[test]
fn a_crash_after_the_ending_changes_nothing() {
    let mut run = finished();
    run.end(Ending::Crashed { message: "unreachable".into() });
    assert_eq!(run.playback().ending(), Some(&Ending::Idle));
}

#[test]
fn a_trace_that_contradicts_itself_ends_as_a_crash() {
    let mut run = Run::blank(Host::Browser);
    run.extend(vec![entry(Event::Cancelled { job: JobId(1) })]);
    assert!(matches!(run.playback().ending(), Some(Ending::Crashed { .. })));
}
