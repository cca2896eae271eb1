//! The `loopscope` binary, driven as a shell would.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use loopscope_trace::{Ending, Host, Trace};

/// Searches for longer than anyone will wait, inside one call that no hook can interrupt.
const HANG: &str = "[].indexOf.call({ length: 2 ** 50 }, 1);";

struct Finished {
    stdout: String,
    stderr: String,
    status: i32,
}

impl Finished {
    #[track_caller]
    fn assert(&self, status: i32, stdout: &str, stderr_mentions: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (status, stdout), "{}", self.stderr);
        for words in stderr_mentions {
            assert!(self.stderr.contains(words), "{words:?} is not in {:?}", self.stderr);
        }
    }
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loopscope"));
    // A loaded machine must not set off the watchdog.
    command.env("LOOPSCOPE_TIMEOUT", "300").current_dir(env!("CARGO_TARGET_TMPDIR")).args(arguments.split(' '));
    command
}

fn start(command: &mut Command, stdin: &str) -> Child {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    child
}

fn finish(child: Child) -> Finished {
    let output = child.wait_with_output().unwrap();
    Finished {
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        status: output.status.code().unwrap(),
    }
}

fn loopscope(arguments: &str, stdin: &str) -> Finished {
    finish(start(&mut command(arguments), stdin))
}

fn write_file(name: &str, contents: impl AsRef<[u8]>) {
    fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), contents).unwrap();
}

#[test]
fn a_file_runs_with_nothing_added_to_its_output() {
    write_file("order.js", "setTimeout(() => console.log(3)); queueMicrotask(() => console.log(2)); console.log(1)");
    let run = loopscope("run order.js", "");
    run.assert(0, "1\n2\n3\n", &[]);
    assert_eq!(run.stderr, "");
}

#[test]
fn the_host_is_the_browser_unless_named() {
    let source = "console.log(typeof setImmediate)";
    loopscope("run -", source).assert(0, "undefined\n", &[]);
    loopscope("run - --host node", source).assert(0, "function\n", &[]);
}

#[test]
fn a_snippet_is_a_module_by_flag_or_by_necessity() {
    let source = "console.log(typeof this);";
    loopscope("run -", source).assert(0, "object\n", &[]);
    loopscope("run - --module", source).assert(0, "undefined\n", &[]);
    loopscope("run -", &format!("{source} await 0")).assert(0, "undefined\n", &[]);
}

#[test]
fn the_scenario_supplies_files() {
    write_file("files.json", r#"{ "files": { "a.txt": "contents" } }"#);
    let source = "require('fs').readFile('a.txt', 'utf8', (error, text) => console.log(text))";
    loopscope("run - --host node --scenario files.json", source).assert(0, "contents\n", &[]);
}

#[test]
fn warnings_and_errors_go_to_standard_error() {
    let source = "console.warn('careful'); console.log('out'); console.error('wrong')";
    loopscope("run -", source).assert(0, "out\n", &["careful\nwrong\n"]);
}

#[test]
fn the_status_is_the_simulated_hosts() {
    loopscope("run - --host node", "process.exit(7)").assert(7, "", &["status 7"]);
    loopscope("run - --host node", "throw new Error('boom')").assert(1, "", &["boom", "uncaught exception"]);
    loopscope("run -", "throw new Error('boom')").assert(0, "", &["boom"]);
}

#[test]
fn a_syntax_error_names_file_line_and_column() {
    write_file("broken.js", "console.log(1);\nlet x = );\n");
    loopscope("run broken.js", "").assert(1, "", &["broken.js:2:9: SyntaxError"]);
}

#[test]
fn what_is_not_modelled_stops_the_run_by_name_and_line() {
    let source = "console.log('before');\ntry { require('fs').watch('.') } catch {}\nconsole.log('after')";
    loopscope("run - --host node", source).assert(125, "before\n", &["<stdin>:2:", "fs.watch"]);
}

#[test]
fn an_endless_chain_names_what_it_starved() {
    let source = "setTimeout(function save() {});\n(function spin() { queueMicrotask(spin) })()";
    loopscope("run -", source).assert(124, "", &["microtask queue never emptied", "save() (line 1)"]);
}

#[test]
fn trace_prints_the_run_as_json() {
    let source = "setTimeout(() => console.log('late'), 5); process.exitCode = 3";
    let run = loopscope("trace - --host node", source);
    let trace: Trace = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((trace.source.as_str(), trace.options.host), (source, Host::Node));
    assert_eq!(trace.output(), ["late"]);
    assert_eq!((run.status, trace.ending().map(Ending::status)), (3, Some(3)));
}

#[test]
fn bad_input_names_the_cause() {
    write_file("latin1.js", b"'caf\xe9'");
    write_file("typo.json", r#"{ "clickz": [] }"#);
    write_file("cut.json", "{\n");
    loopscope("run absent.js", "").assert(2, "", &["cannot read absent.js"]);
    loopscope("run latin1.js", "").assert(2, "", &["latin1.js", "UTF-8"]);
    loopscope("run - --scenario absent.json", "").assert(2, "", &["cannot read the scenario absent.json"]);
    loopscope("run - --scenario typo.json", "").assert(2, "", &["typo.json", "unknown field `clickz`"]);
    loopscope("trace - --scenario cut.json", "").assert(2, "", &["cut.json", "line 2"]);
    loopscope("run - --host deno", "").assert(2, "", &["deno", "browser, node"]);
    finish(start(command("run -").env("LOOPSCOPE_TIMEOUT", "soon"), "")).assert(2, "", &["LOOPSCOPE_TIMEOUT", "soon"]);
}

#[test]
fn a_scenario_that_cannot_happen_names_the_cause() {
    write_file("selector.json", r#"{ "clicks": [{ "selector": "a>>" }] }"#);
    write_file("status.json", r#"{ "responses": [{ "url": "/a", "status": 7 }] }"#);
    loopscope("run - --scenario selector.json", "").assert(0, "", &["selector a>> is not valid"]);
    loopscope("run - --scenario status.json", "fetch('/a')").assert(125, "", &["<stdin>:1:", "status 7"]);
}

#[test]
fn a_larger_budget_lets_a_long_run_finish() {
    let source = "for (let i = 0; i < 400; i++) 'x'.repeat(2 ** 24); console.log('done')";
    loopscope("run -", source).assert(124, "", &["budget"]);
    loopscope("run - --budget 2", source).assert(0, "done\n", &[]);
    loopscope("run - --budget 0", "").assert(2, "", &["--budget"]);
}

#[test]
fn output_appears_while_the_run_goes_on() {
    let mut child = start(&mut command("run -"), &format!("console.log('first'); console.log('second'); {HANG}"));
    let lines: Vec<_> = BufReader::new(child.stdout.take().unwrap()).lines().take(2).map(Result::unwrap).collect();
    let still_running = child.try_wait().unwrap().is_none();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(lines, ["first", "second"]);
    assert!(still_running);
}

#[test]
fn the_watchdog_ends_the_trace_of_a_hang() {
    let run = finish(start(command("trace -").env("LOOPSCOPE_TIMEOUT", "1"), HANG));
    let trace: Trace = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, trace.ending()), (124, Some(&Ending::TimedOut { seconds: 1 })));
    assert!(run.stderr.contains("after 1 s"), "{}", run.stderr);
}

#[test]
fn a_closed_pipe_is_quiet() {
    for arguments in ["run -", "trace -"] {
        // More than a pipe holds, so the command cannot finish before the pipe closes.
        let mut child = start(&mut command(arguments), "for (let i = 0; i < 200; i++) console.log('x'.repeat(1000))");
        drop(child.stdout.take());
        let run = finish(child);
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    }
}

const RACE: &str = "setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate'));";

#[test]
fn all_orders_prints_each_possible_output_with_the_usual_one_first() {
    let both = "[\n  [\"immediate\",\"timeout\"],\n  [\"timeout\",\"immediate\"]\n]\n";
    let failing = format!("{RACE} process.on('exit', () => console.error('bye')); process.exitCode = 3;");
    let finished = loopscope("run - --host node --all-orders", &failing);
    finished.assert(3, both, &["bye"]);
    assert!(!finished.stderr.contains("at least"));
    loopscope("run - --all-orders", "console.log(1)").assert(0, "[\n  [\"1\"]\n]\n", &[]);
}

#[test]
fn all_orders_of_a_run_that_was_cut_short_are_at_least_its_own() {
    let finished =
        loopscope("run - --host node --all-orders", &format!("{RACE} setTimeout(() => {{ for (;;); }}, 9);"));
    finished.assert(124, "[\n  [\"immediate\",\"timeout\"]\n]\n", &["at least 1"]);
}

#[test]
fn all_orders_gives_a_trace_for_each() {
    let traces: Vec<Trace> = serde_json::from_str(&loopscope("trace - --host node --all-orders", RACE).stdout).unwrap();
    let summary: Vec<_> =
        traces.iter().map(|trace| (trace.options.choices.clone(), trace.output().join(" "))).collect();
    assert_eq!(summary, [(vec![], "immediate timeout".to_owned()), (vec![true], "timeout immediate".to_owned())]);
}

#[test]
fn compare_marks_the_first_difference_and_names_its_rule() {
    let source = "console.log('go'); setTimeout(() => console.log('a'), 1); setTimeout(() => console.log('b'), 0)";
    let expected = "  Browser script | Node script
  -------------- | -----------
  go             | go
> b              | a
  a              | b

Same 3 lines, different order.
Here the browser logs `b`, while Node logs `a`.
Node turns a 0 ms delay into 1 ms, so `b` loses the head start over `a` that it has in the browser.
";
    loopscope("compare -", source).assert(0, expected, &[]);
}

#[test]
fn each_side_of_compare_has_its_own_file_host_and_module_kind() {
    let ticks = "queueMicrotask(() => console.log('micro')); process.nextTick(() => console.log('tick'))";
    let kinds = loopscope("compare - --host node --right-module", ticks);
    assert!(kinds.stdout.contains("Here CommonJS logs `tick`, while the ES module logs `micro`."), "{}", kinds.stdout);

    write_file("twin.js", "console.log(1)");
    let twins = loopscope("compare - twin.js --right-host browser", "console.log(2 - 1)");
    assert!(twins.stdout.contains("| Browser script (twin.js)\n") && twins.stdout.ends_with("\nSame line.\n"));
    loopscope("compare - -", "").assert(2, "", &["only one side"]);
}

#[test]
fn compare_fails_only_when_there_is_no_whole_run_to_compare() {
    assert_eq!(loopscope("compare -", "document.title").status, 0);
    assert_eq!(loopscope("compare -", "let = = 1").status, 1);
    assert_eq!(loopscope("compare -", "require('fs').watch('.')").status, 125);
}
