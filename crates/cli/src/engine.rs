//! The child process. It reads a request as one line of JSON, and writes each chunk of the trace as another.

use std::alloc::System;
use std::io::{self, Write};
use std::{process, thread};

use anyhow::Result;
use cap::Cap;
use loopscope_trace::Entry;
pub use loopscope_trace::Request;

pub const SUBCOMMAND: &str = "supervised-engine";

const STACK_BYTES: usize = 64 << 20;
/// Past this an allocation aborts the engine, before a greedy snippet can exhaust the machine.
const HEAP_BYTES: usize = 2 << 30;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, HEAP_BYTES);

pub fn serve() -> Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let Request { source, options } = serde_json::from_str(&line)?;
    thread::spawn(exit_with_supervisor);
    let engine = thread::Builder::new()
        .name("engine".to_owned())
        .stack_size(STACK_BYTES)
        .spawn(move || loopscope_runtime::stream(&source, &options, send))?;
    // A panic has printed itself, and the supervisor sees that the trace has no ending.
    let _ = engine.join();
    Ok(())
}

fn send(chunk: Vec<Entry>) {
    let line = serde_json::to_string(&chunk).expect("entries have a JSON form");
    writeln!(io::stdout(), "{line}").expect("the supervisor reads until the run ends");
}

/// The supervisor holds standard input open, so even its death by signal leaves no engine spinning.
fn exit_with_supervisor() {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    process::exit(1);
}
