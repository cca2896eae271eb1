//! What Why? and Compare say, held against traces and against the real runtimes' output.

mod compare;
mod sentences;
mod truth;

use std::thread;

use loopscope_trace::{Options, Playback};
use loopscope_wording::messages::{Catalogue, Message};

fn play(source: &str, options: &Options) -> Playback {
    let mut playback = Playback::default();
    playback.ingest(loopscope_runtime::run(source, options).entries).unwrap();
    playback
}

fn with_engine_stack(test: impl FnOnce() + Send) {
    thread::scope(|scope| {
        thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, test).unwrap().join().unwrap()
    });
}

fn say(message: &Message) -> String {
    thread_local!(static CATALOGUE: Catalogue = Catalogue::english());
    CATALOGUE.with(|say| say.resolve(message).unwrap().into_iter().map(|part| part.text).collect())
}
