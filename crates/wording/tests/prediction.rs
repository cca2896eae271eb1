//! What Predict first asks, and how it judges a guess.

use loopscope_trace::{Host, Options, Playback};
use loopscope_wording::messages::Catalogue;
use loopscope_wording::prediction::{Line, MOST_LINES, Question, closer, mistake};

fn play(source: &str, options: &Options) -> Playback {
    let mut playback = Playback::default();
    playback.ingest(loopscope_runtime::run(source, options).entries).unwrap();
    playback
}

/// The question's lines, picked by their place in it.
fn guess(playback: &Playback, picks: &[usize]) -> Vec<Line> {
    let lines = Question::of(playback).lines;
    picks.iter().map(|pick| lines[*pick].clone()).collect()
}

#[test]
fn it_asks_for_the_start_of_standard_output_in_the_order_of_the_code() {
    let source = "setTimeout(() => console.log('late'));\nconsole.error('aside');\nconsole.log('early');";
    let question = Question::of(&play(source, &Options::default()));
    assert_eq!(question.lines.iter().map(|line| &*line.text).collect::<Vec<_>>(), ["late\n", "early\n"]);
    assert!(question.has_several_answers() && !question.is_partial);

    let question = Question::of(&play("for (let i = 0; i < 20; i++) console.log('same')", &Options::default()));
    assert_eq!((question.lines.len(), question.is_partial, question.has_several_answers()), (MOST_LINES, true, false));
}

#[test]
fn lines_that_read_alike_can_stand_for_each_other() {
    let playback =
        play("setTimeout(() => console.log('x'));\nconsole.log('x');\nconsole.log('y');", &Options::default());
    assert_eq!(mistake(&guess(&playback, &[0, 2, 1]), &playback), None);
    assert!(mistake(&guess(&playback, &[0, 1, 2]), &playback).is_some());
}

#[test]
fn the_first_mistake_gets_its_rule_and_the_step_that_decides_it() {
    let source =
        "setTimeout(() => console.log('timer'));\nqueueMicrotask(() => console.log('micro'));\nconsole.log('sync');";
    let playback = play(source, &Options::default());
    let found = mistake(&guess(&playback, &[2, 0, 1]), &playback).unwrap();
    assert!(Catalogue::english().text(found.rule).starts_with("micro comes before timer because"));
    assert_eq!(found.step + 1, playback.console_write(1).unwrap().step);
}

#[test]
fn a_guess_is_held_against_the_order_that_it_follows_furthest() {
    let source = "console.log('a');\nconsole.log('b');\nconsole.log('c');\nconsole.log('d');";
    let playback = play(source, &Options { host: Host::Node, ..Options::default() });
    let outputs = ["abcd", "bacd", "badc", "badc"].map(|order| order.chars().map(String::from).collect::<Vec<_>>());
    let closest = |picks| closer(&guess(&playback, picks), &playback, outputs.iter());
    assert_eq!(closest(&[0, 1, 2, 3]), None);
    assert_eq!(closest(&[0, 2, 1, 3]), None);
    assert_eq!(closest(&[1, 0, 3, 2]), Some(2));
    assert_eq!(closest(&[1, 2, 0, 3]), Some(1));
}
