//! Carries what a script prints into the trace.

use std::cell::Cell;

use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};
use loopscope_inspect::{ConsoleHost, Severity};
use loopscope_model::costs;
use loopscope_trace::{Ending, Event, Host, Level, Limit};

use super::{clock, unmodelled};
use crate::agent::{Agent, unwind};
use crate::{node, script};

const MAX_OUTPUT_BYTES: u32 = 8 << 20;

#[derive(Default)]
struct Written {
    bytes: Cell<usize>,
    to_standard_output: Cell<bool>,
}

pub fn create(context: &mut Context) -> JsResult<JsObject> {
    context.insert_data(Written::default());
    let write = |severity, text: &str, context: &mut Context| {
        let level = match severity {
            Severity::Log => Level::Log,
            Severity::Warn => Level::Warn,
            Severity::Error => Level::Error,
        };
        write(level, text, context)
    };
    let host = ConsoleHost { write, now_ms: clock::now_ms, stack: running_stack };
    let console = loopscope_inspect::console(host, context)?;
    unmodelled::guard(&console, "console", context)?;
    Ok(console)
}

/// The "at" lines of an error made here.
fn running_stack(context: &mut Context) -> String {
    let error = context.intrinsics().constructors().error().constructor().construct(&[], None, context);
    let stack =
        error.and_then(|error| error.get(js_string!("stack"), context)).ok().and_then(|stack| stack.as_string());
    stack.and_then(|stack| Some(stack.to_std_string_lossy().split_once('\n')?.1.to_owned())).unwrap_or_default()
}

pub fn write(level: Level, text: &str, context: &mut Context) -> JsResult<()> {
    script::catch_up(context)?;
    let agent = Agent::of(context);
    let written: &Written = context.get_data().expect("the console is installed");
    written.bytes.set(written.bytes.get() + text.len());
    if written.bytes.get() > MAX_OUTPUT_BYTES as usize {
        return Err(agent.stop(Ending::Refused(Limit::OutputBytes(MAX_OUTPUT_BYTES))));
    }
    if !node::forward_output(level, text, context) {
        agent.world.record(Event::Logged { level, text: text.to_owned() });
    }
    if agent.host() == Host::Node && level.is_standard_output() && !written.to_standard_output.replace(true) {
        agent.world.advance(costs::NODE_FIRST_WRITE);
    }
    agent.world.spend(costs::LOG).map_err(unwind)
}

/// Prints the host's report of a value that was thrown or rejected.
pub fn write_failure(level: Level, heading: &str, value: &JsValue, context: &mut Context) -> JsResult<()> {
    // Printing can run the snippet's getters, and those can throw in turn.
    let shown = match loopscope_inspect::format(std::slice::from_ref(value), context) {
        Ok(shown) => shown,
        Err(error) => error.into_opaque(context).map(|_| loopscope_inspect::preview(value))?,
    };
    write(level, &format!("{heading}{shown}\n"), context)
}
