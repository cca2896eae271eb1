//! The `loopscope` command.

mod compare;
mod engine;
mod input;
mod orders;
mod preparation;
mod report;
mod supervisor;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use loopscope_trace::{Ending, Event};

use engine::Request;
use input::Input;

const BAD_USAGE: u8 = 2;

/// Runs JavaScript in a model of the browser's or Node's event loop
#[derive(Parser)]
#[command(name = "loopscope", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print what a snippet prints
    Run(Runs),
    /// Print every step of a snippet's run, as JSON
    Trace(Runs),
    /// Print what a snippet prints in the browser and in Node, and why that differs
    Compare(compare::Sides),
    #[command(name = engine::SUBCOMMAND, hide = true)]
    Engine,
    #[command(name = engine::SEARCH_SUBCOMMAND, hide = true)]
    Search,
}

#[derive(Args)]
struct Runs {
    #[command(flatten)]
    input: Input,
    /// Print a JSON array with an element for each output that the snippet's races allow, the usual one first
    #[arg(long)]
    all_orders: bool,
}

fn main() -> ExitCode {
    let status = match Arguments::parse().command {
        Command::Run(Runs { input, all_orders: false }) => execute(&input, print_output),
        Command::Run(Runs { input, all_orders: true }) => execute(&input, orders::print_outputs),
        Command::Trace(Runs { input, all_orders: false }) => execute(&input, print_trace),
        Command::Trace(Runs { input, all_orders: true }) => execute(&input, orders::print_traces),
        Command::Compare(sides) => compare::execute(&sides),
        Command::Engine => engine::serve(engine::run).map(|()| 0),
        Command::Search => engine::serve(engine::search).map(|()| 0),
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
            return 0;
        }
        print_aside(&format!("loopscope: {error:#}\n"));
        BAD_USAGE
    }))
}

fn execute(input: &Input, print: fn(&Request) -> Result<Ending>) -> Result<u8> {
    let request = input.read()?;
    let ending = print(&request)?;
    if let Some(explanation) = report::explain(&ending, &input.name(), &request.source) {
        print_aside(&format!("loopscope: {explanation}\n"));
    }
    Ok(ending.status())
}

fn print_output(request: &Request) -> Result<Ending> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    supervisor::run(request, |chunk| {
        for entry in chunk {
            match entry.event {
                Event::Logged { level, text } if level.is_standard_output() => stdout.write_all(text.as_bytes())?,
                Event::Logged { text, .. } => {
                    // On a terminal the two streams must interleave as they were written.
                    stdout.flush()?;
                    print_aside(&text);
                }
                _ => {}
            }
        }
        stdout.flush()
    })
}

fn print_trace(request: &Request) -> Result<Ending> {
    let (trace, ending) = supervisor::trace(request)?;
    writeln!(io::stdout(), "{}", serde_json::to_string(&trace)?)?;
    Ok(ending)
}

/// Unlike `eprint!`, carries on when standard error is closed: the output and the status still count.
fn print_aside(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
