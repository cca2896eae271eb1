//! What Why? says about some well-known snippets, word for word.

use loopscope_trace::{Causes, Host, Options};
use loopscope_wording::{cause_caption, order_caption};

use crate::{play, say, with_engine_stack};

fn chain(source: &str, options: &Options, line: &str) -> Vec<String> {
    let playback = play(source, options);
    let mut writes = (0..).map_while(|index| playback.console_write(index));
    let write = writes.position(|write| write.text.trim_end() == line).unwrap();
    Causes::of(&playback).chain(write).iter().map(|link| say(&cause_caption(&link.cause))).collect()
}

fn order(source: &str, host: Host) -> String {
    let playback = play(source, &Options { host, ..Options::default() });
    let lines = [0, 1].map(|index| playback.console_write(index).unwrap().text);
    say(&order_caption(&Causes::of(&playback).order(0, 1).unwrap(), lines))
}

#[test]
fn a_chain_goes_through_whoever_settled_the_promise() {
    with_engine_stack(|| {
        let source =
            "const later = new Promise((resolve) => setTimeout(resolve, 100));\nlater.then(() => console.log('done'));";
        assert_eq!(
            chain(source, &Options::default(), "done"),
            [
                "Logged by the then callback from line 2.",
                "It was queued when its promise was fulfilled, by the 100 ms timer from line 1.",
                "That was queued when its wait ran out.",
                "It was set by the top-level code.",
                "That is where the run starts.",
            ]
        );
    });
}

#[test]
fn a_chain_crosses_to_a_worker_and_back() {
    with_engine_stack(|| {
        let mut options = Options::default();
        options.scenario.files.insert("echo.js".into(), "onmessage = ({ data }) => postMessage(data)".into());
        let source = "const worker = new Worker('echo.js');\nworker.onmessage = ({ data }) => console.log(data);\n\
            setTimeout(() => worker.postMessage('ping'), 50);";
        let links = chain(source, &options, "ping");
        let sent: Vec<_> =
            links.iter().filter_map(|link| Some(link.split_once("outside this thread was ")?.1)).collect();
        assert!(
            matches!(sent[..], [echo, "the 50 ms timer from line 3."] if echo.starts_with("the listener")),
            "{links:#?}"
        );
    });
}

#[test]
fn a_long_chain_is_told_in_a_few_links() {
    with_engine_stack(|| {
        let source = |beats| {
            format!(
                "let n = 0;\nconst id = setInterval(() => {{ if (++n === {beats}) {{ clearInterval(id); console.log('last'); }} }}, 5);"
            )
        };
        for host in [Host::Browser, Host::Node] {
            let options = Options { host, ..Options::default() };
            let [short, folded] = [30, 3000].map(|beats| chain(&source(beats), &options, "last"));
            assert_eq!(short[1], "It comes of 29 earlier runs of the same code. The first of them is next.");
            assert!(folded.iter().any(|link| link.contains("folded stretch")), "{folded:#?}");
            for links in [short, folded] {
                assert!(
                    links.len() <= 6 && links[links.len() - 2] == "It was set by the top-level code.",
                    "{links:#?}"
                );
            }
        }
    });
}

#[test]
fn the_rule_is_about_the_jobs_that_the_loop_chose_between() {
    with_engine_stack(|| {
        let sleeps = "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));\n\
            sleep(200).then(() => console.log('b'));\nsleep(100).then(() => console.log('a'));";
        assert_eq!(
            order(sleeps, Host::Browser),
            "a comes of the 100 ms timer from line 1, and b has to wait for the 200 ms timer from line 1. They are in \
             this order because the 100 ms timer from line 1 is due at 100 ms, and the 200 ms timer from line 1 not \
             until 200 ms."
        );
        let quiz = "setTimeout(() => console.log('b'), 0);\nPromise.resolve().then(() => console.log('a'));";
        for host in [Host::Browser, Host::Node] {
            assert_eq!(
                order(quiz, host),
                "a comes before b because the microtask queue is emptied before the host goes on to anything else, so \
                 the then callback from line 2 runs ahead of the 0 ms timer from line 1."
            );
        }
    });
}
