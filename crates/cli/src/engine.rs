//! The child process. It reads a request as one line of JSON, and writes each report as another.

use std::alloc::System;
use std::io::{self, Write};
use std::{process, thread};

use anyhow::Result;
use cap::Cap;
use loopscope_runtime::{STACK_BYTES, explore, stream_supervised};
pub use loopscope_trace::Request;
use loopscope_trace::{Entry, Pulse};
use serde::{Deserialize, Serialize};

pub const SUBCOMMAND: &str = "supervised-engine";
pub const SEARCH_SUBCOMMAND: &str = "supervised-search";

/// Past this an allocation aborts the engine, before a greedy snippet can exhaust the machine.
const HEAP_BYTES: usize = 2 << 30;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, HEAP_BYTES);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Report {
    Entries(Vec<Entry>),
    Pulse(Pulse),
}

pub fn serve(work: fn(Request)) -> Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let request = serde_json::from_str(&line)?;
    thread::spawn(exit_with_supervisor);
    let engine =
        thread::Builder::new().name("engine".to_owned()).stack_size(STACK_BYTES).spawn(move || work(request))?;
    // A panic has printed itself, and the supervisor sees that the trace has no ending.
    let _ = engine.join();
    Ok(())
}

pub fn run(Request { source, options }: Request) {
    stream_supervised(&source, &options, |chunk| send(Report::Entries(chunk)), |pulse| send(Report::Pulse(pulse)));
}

pub fn search(Request { source, options }: Request) {
    send(explore(&source, &options));
}

fn send(report: impl Serialize) {
    let line = serde_json::to_string(&report).expect("reports have a JSON form");
    writeln!(io::stdout(), "{line}").expect("the supervisor reads until the run ends");
}

/// The supervisor holds standard input open, so even its death by signal leaves no engine spinning.
fn exit_with_supervisor() {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    process::exit(1);
}
