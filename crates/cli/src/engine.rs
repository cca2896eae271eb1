//! The child process. It reads a request as one line of JSON, and writes each report as another.

use std::alloc::System;
use std::io::{self, Write};
use std::{process, thread};

use anyhow::Result;
use cap::Cap;
use loopscope_runtime::{STACK_BYTES, stream_supervised};
pub use loopscope_trace::Request;
use loopscope_trace::{Entry, Pulse};
use serde::{Deserialize, Serialize};

pub const SUBCOMMAND: &str = "supervised-engine";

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

pub fn serve() -> Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let Request { source, options } = serde_json::from_str(&line)?;
    thread::spawn(exit_with_supervisor);
    let (sink, supervisor) = (|chunk| send(Report::Entries(chunk)), |pulse| send(Report::Pulse(pulse)));
    let engine = thread::Builder::new()
        .name("engine".to_owned())
        .stack_size(STACK_BYTES)
        .spawn(move || stream_supervised(&source, &options, sink, supervisor))?;
    // A panic has printed itself, and the supervisor sees that the trace has no ending.
    let _ = engine.join();
    Ok(())
}

fn send(report: Report) {
    let line = serde_json::to_string(&report).expect("reports have a JSON form");
    writeln!(io::stdout(), "{line}").expect("the supervisor reads until the run ends");
}

/// The supervisor holds standard input open, so even its death by signal leaves no engine spinning.
fn exit_with_supervisor() {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    process::exit(1);
}
