//! Runs a snippet on Boa inside a simulated browser or Node.
//!
//! An API here converts its arguments and asks the model to schedule. It never decides an order.
//! Hostile input can still overflow the native stack or exhaust memory, so callers run this under a supervisor.

mod agent;
mod browser;
mod callback;
mod common;
mod inspecting;
mod node;
mod paste;
mod probe;
mod promises;
mod script;

use std::cell::RefCell;
use std::rc::Rc;

use loopscope_model::Agents;
use loopscope_trace::{Entry, Options, Pulse, Sight, SightRequest, Trace};

pub use paste::take_paste;
pub use probe::{explore, probe};

/// A thread with this much stack holds recursion through built-ins as deep as V8 allows it.
pub const STACK_BYTES: usize = 512 << 20;

pub fn run(source: &str, options: &Options) -> Trace {
    let entries = Rc::new(RefCell::new(Vec::new()));
    let sink = Rc::clone(&entries);
    stream(source, options, move |chunk| sink.borrow_mut().extend(chunk));
    Trace::new(source.to_owned(), options.clone(), entries.take())
}

/// Hands the trace to `sink` in chunks, while the run goes on. The last entry is always the ending.
pub fn stream(source: &str, options: &Options, sink: impl FnMut(Vec<Entry>) + 'static) {
    stream_supervised(source, options, sink, drop);
}

/// The same, telling `supervisor` how the run is getting on.
pub fn stream_supervised(
    source: &str,
    options: &Options,
    sink: impl FnMut(Vec<Entry>) + 'static,
    supervisor: impl Fn(Pulse) + 'static,
) {
    agent::run(&Rc::new(Agents::new(options.choices.clone(), sink).supervised_by(supervisor)), source, options);
}

/// Makes the same run again, and hands `see` the variables and promises at each spot. It may stop after the last.
pub fn inspect(
    SightRequest { run, spots }: &SightRequest,
    see: impl Fn(Sight) + 'static,
    sink: impl FnMut(Vec<Entry>) + 'static,
    supervisor: impl Fn(Pulse) + 'static,
) {
    let agents = Rc::new(Agents::new(run.options.choices.clone(), sink).supervised_by(supervisor));
    inspecting::Inspection::new(spots.iter().copied(), see)
        .follow(&agent::add_main(&agents, &run.source, &run.options), true);
    agents.run();
}
