//! Each test runs its case in a copy of this program, so that a hang or an abort fails that case alone.

use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, io, thread};

use loopscope_cases::Case;
use loopscope_runtime::STACK_BYTES;

use crate::outcome::{Failure, Outcome};

/// Set in the copy.
const IS_COPY: &str = "LOOPSCOPE_CASE_COPY";
const PATIENCE: Duration = Duration::from_secs(120);

pub fn check(test: &str, case: &Case) -> Result<(), Failure> {
    if env::var_os(IS_COPY).is_some() {
        report_outcome(case);
        return Ok(());
    }
    run_copy(test, case)?.check(case)
}

/// On standard error, since the harness has standard output.
fn report_outcome(case: &Case) {
    thread::scope(|scope| {
        let report = || eprintln!("{}", serde_json::to_string(&Outcome::of(case)).unwrap());
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, report).unwrap();
    });
}

fn run_copy(test: &str, case: &Case) -> Result<Outcome, Failure> {
    let mut copy = Command::new(env::current_exe().unwrap())
        .args([test, "--exact", "--nocapture"])
        .env(IS_COPY, "1")
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let stderr = copy.stderr.take().unwrap();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(io::read_to_string(stderr).unwrap()));

    let report = receiver.recv_timeout(PATIENCE);
    copy.kill().unwrap();
    let status = copy.wait().unwrap();
    let report = report.map_err(|_| Failure(format!("{} was still running after {PATIENCE:?}", case.name)))?;
    let outcome = report.lines().find_map(|line| serde_json::from_str(line).ok());
    outcome.ok_or_else(|| Failure(format!("{} crashed the engine ({status})\n{report}", case.name)))
}
