//! Runs the engine in a child process, so that a crash or a hang still leaves a trace with an ending.

use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::num::NonZeroU32;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use loopscope_trace::{Ending, Entry, Event, Limit, Orders, Pulse, Trace};

use crate::engine::{self, Report, Request};

pub const TIMEOUT_VARIABLE: &str = "LOOPSCOPE_TIMEOUT";
const DEFAULT_TIMEOUT_SECONDS: u32 = 30;
/// How far the engine may run ahead of a slow reader.
const CHUNKS_AHEAD: usize = 16;

/// Hands `sink` the trace as it is made. However the engine fares, the last entry is `Event::Ended`.
pub fn run(request: &Request, mut sink: impl FnMut(Vec<Entry>) -> io::Result<()>) -> Result<Ending> {
    supervise(command(engine::SUBCOMMAND)?, request, timeout_seconds()?, |chunk| {
        crate::preparation::tell(&chunk);
        sink(chunk)
    })
}

pub fn trace(request: &Request) -> Result<(Trace, Ending)> {
    let mut trace = Trace::new(request.source.clone(), request.options.clone(), Vec::new());
    let ending = run(request, |chunk| {
        trace.entries.extend(chunk);
        Ok(())
    })?;
    Ok((trace, ending))
}

/// A search that crashes or hangs has found nothing.
pub fn search(request: &Request) -> Result<Orders> {
    let (_engine, lines) = start(command(engine::SEARCH_SUBCOMMAND)?, request)?;
    let line = lines.recv_timeout(Duration::from_secs(timeout_seconds()?.into()));
    Ok(line.ok().and_then(|line| serde_json::from_str(&line).ok()).unwrap_or_default())
}

fn command(subcommand: &str) -> Result<Command> {
    let mut command = Command::new(env::current_exe().context("cannot find the engine")?);
    command.arg(subcommand).env("RUST_BACKTRACE", "0");
    Ok(command)
}

fn timeout_seconds() -> Result<u32> {
    let Some(text) = env::var_os(TIMEOUT_VARIABLE) else { return Ok(DEFAULT_TIMEOUT_SECONDS) };
    let seconds = text.to_string_lossy().parse().map(NonZeroU32::get);
    seconds.with_context(|| format!("{TIMEOUT_VARIABLE} must be a whole number of seconds, not {text:?}"))
}

fn start(mut command: Command, request: &Request) -> Result<(Engine, Receiver<String>)> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut engine = Engine(command.spawn().context("cannot start the engine")?);
    let lines = read_lines(engine.0.stdout.take().expect("piped"));
    // An engine that dies before it has read this is reported like any other death.
    let _ = writeln!(engine.0.stdin.as_mut().expect("piped"), "{}", serde_json::to_string(request)?);
    Ok((engine, lines))
}

fn supervise(
    command: Command,
    request: &Request,
    seconds: u32,
    mut sink: impl FnMut(Vec<Entry>) -> io::Result<()>,
) -> Result<Ending> {
    let (mut engine, lines) = start(command, request)?;
    let mut watchdog = Watchdog::new(seconds);
    let mut at = 0;
    let ending = loop {
        let (waiting_since, (patience, verdict)) = (Instant::now(), watchdog.next_due());
        let line = match lines.recv_timeout(patience) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => break verdict,
            Err(RecvTimeoutError::Disconnected) => break engine.cause_of_death()?,
        };
        watchdog.count(waiting_since.elapsed());
        let chunk = match serde_json::from_str(&line) {
            Ok(Report::Entries(chunk)) => chunk,
            Ok(Report::Pulse(pulse)) => {
                watchdog.follow(pulse);
                continue;
            }
            // A line is cut short when the engine dies while writing it.
            Err(_) => break engine.cause_of_death()?,
        };
        let Some(last) = chunk.last().cloned() else { continue };
        sink(chunk)?;
        if let Event::Ended(ending) = last.event {
            return Ok(ending);
        }
        at = last.at;
    };
    drop(engine);
    sink(vec![Entry { at, span: None, event: Event::Ended(ending.clone()) }])?;
    Ok(ending)
}

/// Only waiting for the engine counts against it: a paused pager is no hang.
struct Watchdog {
    /// For each ordinary budget that the run spends.
    seconds: u32,
    budgets: f64,
    waited: Duration,
    deadline: Option<(Duration, Ending)>,
}

impl Watchdog {
    fn new(seconds: u32) -> Self {
        Self { seconds, budgets: 0.0, waited: Duration::ZERO, deadline: None }
    }

    /// How much longer to wait, and the ending to give then.
    fn next_due(&self) -> (Duration, Ending) {
        let own = (Duration::from_secs(self.seconds.into()), Ending::TimedOut { seconds: self.seconds });
        let (due, ending) = self.deadline.clone().filter(|(due, _)| *due < own.0).unwrap_or(own);
        (due.saturating_sub(self.waited), ending)
    }

    fn count(&mut self, wait: Duration) {
        self.waited += wait;
    }

    fn follow(&mut self, pulse: Pulse) {
        match pulse {
            Pulse::Spent(budgets) if budgets.floor() > self.budgets => {
                (self.budgets, self.waited) = (budgets.floor(), Duration::ZERO);
            }
            Pulse::Spent(_) => {}
            Pulse::Deadline { seconds, ending } => {
                self.deadline = Some((self.waited + Duration::from_secs(seconds.into()), ending));
            }
            Pulse::DeadlineMet => self.deadline = None,
        }
    }
}

fn read_lines(stdout: ChildStdout) -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(CHUNKS_AHEAD);
    thread::spawn(move || BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    lines
}

/// Killed when dropped, which also spares a finished engine the time it takes to free its heap.
struct Engine(Child);

impl Engine {
    fn cause_of_death(&mut self) -> io::Result<Ending> {
        self.0.kill()?;
        let status = self.0.wait()?;
        let mut stderr = String::new();
        self.0.stderr.as_mut().expect("piped").read_to_string(&mut stderr)?;
        // Rust's notes are about backtraces, which the engine is run without.
        let last_words: Vec<_> = stderr.lines().filter(|line| !line.is_empty() && !line.starts_with("note:")).collect();
        let message = if last_words.is_empty() { status.to_string() } else { last_words.join(" ") };
        Ok(if message.contains("has overflowed its stack") {
            Ending::Refused(Limit::EngineStack)
        } else if message.starts_with("memory allocation of") || message.ends_with("capacity overflow") {
            Ending::Refused(Limit::Memory)
        } else {
            Ending::Crashed { message }
        })
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const LOG: &str = r#"echo '{"entries":[{"at":7,"event":{"logged":{"level":"log","text":"so far"}}}]}'"#;

    /// Supervises a shell script in the engine's place.
    fn trace_of(script: &str, seconds: u32) -> (Vec<Entry>, Ending) {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        let mut entries = Vec::new();
        let ending = supervise(command, &Request::default(), seconds, |chunk| {
            entries.extend(chunk);
            Ok(())
        })
        .unwrap();
        assert_eq!(entries.last().unwrap().event, Event::Ended(ending.clone()));
        (entries, ending)
    }

    #[test]
    fn a_crash_keeps_the_trace_and_quotes_the_engine() {
        let (entries, ending) = trace_of(&format!("{LOG}; echo 'out of stack' >&2; kill -KILL $$"), 60);
        assert_eq!(ending, Ending::Crashed { message: "out of stack".to_owned() });
        assert!(matches!(&entries[0].event, Event::Logged { text, .. } if text == "so far"));
        assert_eq!(entries[1].at, 7);
    }

    #[test]
    fn a_death_in_the_middle_of_a_chunk_names_the_signal() {
        let (entries, ending) = trace_of(&format!("{LOG}; printf '[{{'; kill -TERM $$"), 60);
        assert!(matches!(ending, Ending::Crashed { message } if message.contains("SIGTERM")));
        assert_eq!(entries.len(), 2);
    }

    #[test]
    fn a_death_after_the_ending_is_ignored() {
        let (entries, ending) =
            trace_of(r#"echo '{"entries":[{"at":0,"event":{"ended":"idle"}}]}'; kill -KILL $$"#, 60);
        assert_eq!((entries.len(), ending), (1, Ending::Idle));
    }

    #[test]
    fn a_deadline_holds_until_it_is_met_and_each_whole_budget_earns_more_time() {
        let (seconds, timed_out) = (Duration::from_secs, Ending::TimedOut { seconds: 30 });
        let mut watchdog = Watchdog::new(30);
        watchdog.count(seconds(20));
        watchdog.follow(Pulse::Deadline { seconds: 3, ending: Ending::Stopped });
        assert_eq!(watchdog.next_due(), (seconds(3), Ending::Stopped));
        watchdog.follow(Pulse::DeadlineMet);
        watchdog.follow(Pulse::Spent(0.9));
        assert_eq!(watchdog.next_due(), (seconds(10), timed_out.clone()));
        watchdog.follow(Pulse::Spent(1.1));
        assert_eq!(watchdog.next_due(), (seconds(30), timed_out));
    }

    #[test]
    fn a_trickle_of_chunks_does_not_hold_off_the_watchdog() {
        let (_, ending) = trace_of(&format!("while {LOG}; do sleep 0.2; done"), 1);
        assert_eq!(ending, Ending::TimedOut { seconds: 1 });
    }
}
