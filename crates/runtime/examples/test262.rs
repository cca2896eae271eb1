//! Measures how much of what plain Boa passes in test262 still passes with Loopscope's hooks and dialect.
//!
//!     cargo run -p loopscope-runtime --example test262 -- CHECKOUT [PATH...]
//!
//! Both get the same single text: the harness, then the test, in one mode. Loopscope runs it in the browser host,
//! where a script is global code. Each loss is printed with its reason, and the share comes last.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, io, thread};

use boa_engine::builtins::promise::PromiseState;
use boa_engine::module::IdleModuleLoader;
use boa_engine::{Context, JsError, JsResult, Module, Script, Source};
use loopscope_trace::{Ending, Event, Host, Level, Options};

const USUAL_PATHS: [&str; 2] = ["test/language", "test/built-ins/Promise"];
const REQUIRED_SHARE: f64 = 99.0;
/// Set in a worker, to the first step that it should take. Each test is two steps: Boa's run, then Loopscope's.
const FIRST_STEP: &str = "TEST262_FIRST_STEP";
const PASSED: &str = "passed";
const PATIENCE: Duration = Duration::from_secs(60);
const STACK_BYTES: usize = 64 << 20;

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let Some((checkout, paths)) = arguments.split_first() else {
        eprintln!("usage: test262 CHECKOUT [PATH...]");
        return Ok(ExitCode::from(2));
    };
    let checkout = PathBuf::from(checkout);
    let mut tests = Vec::new();
    let usual_paths = USUAL_PATHS.map(String::from);
    for path in if paths.is_empty() { &usual_paths } else { paths } {
        find_tests(checkout.join(path), &mut tests)?;
    }
    tests.sort();
    if let Some(first) = env::var(FIRST_STEP).ok().and_then(|step| step.parse().ok()) {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&checkout, &tests, first))?;
        return worker.join().map_or(Ok(ExitCode::FAILURE), |result| result.map(|()| ExitCode::SUCCESS));
    }

    let results = supervise(&arguments, tests.len() * 2)?;
    let in_boa: Vec<_> = tests.iter().zip(results.chunks(2)).filter(|(_, pair)| pair[0] == PASSED).collect();
    let lost: Vec<_> = in_boa.iter().filter(|(_, pair)| pair[1] != PASSED).collect();
    for (test, pair) in &lost {
        println!("{}: {}", test.strip_prefix(&checkout).unwrap_or(test).display(), pair[1]);
    }
    let kept = in_boa.len() - lost.len();
    let share = 100.0 * kept as f64 / in_boa.len() as f64;
    println!("{} tests; Boa passes {}; of those Loopscope passes {kept} ({share:.2}%)", tests.len(), in_boa.len());
    Ok(if share >= REQUIRED_SHARE { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn find_tests(path: PathBuf, tests: &mut Vec<PathBuf>) -> io::Result<()> {
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| find_tests(entry?.path(), tests));
    }
    if path.to_str().is_some_and(|name| name.ends_with(".js") && !name.contains("_FIXTURE")) {
        tests.push(path);
    }
    Ok(())
}

/// Collects a line for each step. A step that kills or hangs its worker fails, and a new worker goes on from there.
fn supervise(arguments: &[String], steps: usize) -> io::Result<Vec<String>> {
    let mut results = Vec::new();
    while results.len() < steps {
        let mut command = Command::new(env::current_exe()?);
        let mut worker =
            command.args(arguments).env(FIRST_STEP, results.len().to_string()).stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(worker.stdout.take().expect("the output is piped")).lines();
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        results.extend(std::iter::from_fn(|| receiver.recv_timeout(PATIENCE).ok()));
        worker.kill()?;
        worker.wait()?;
        if results.len() < steps {
            results.push("crashed or hung".to_owned());
        }
    }
    Ok(results)
}

fn work(checkout: &Path, tests: &[PathBuf], first: usize) -> io::Result<()> {
    for step in first..tests.len() * 2 {
        let test = Test::read(checkout, &tests[step / 2])?;
        let outcome = if step % 2 == 0 { run_in_boa(&test) } else { run_in_loopscope(&test) };
        println!("{}", if test.is_passed_by(&outcome) { PASSED.to_owned() } else { outcome.describe() });
    }
    Ok(())
}

struct Test {
    source: String,
    module: bool,
    asynchronous: bool,
    /// The phase and the type of the error that it expects.
    negative: Option<(String, String)>,
}

enum Outcome {
    Printed(String),
    DidNotParse(String),
    Threw(String),
    Stopped(String),
}

impl Outcome {
    /// On one line.
    fn describe(&self) -> String {
        match self {
            Self::Printed(text) => format!("printed {text:?}"),
            Self::DidNotParse(message) => format!("did not parse: {message:?}"),
            Self::Threw(error) => format!("threw {error:?}"),
            Self::Stopped(ending) => format!("stopped: {ending}"),
        }
    }
}

impl Test {
    fn read(checkout: &Path, path: &Path) -> io::Result<Self> {
        let body = fs::read_to_string(path)?;
        let header = body.split_once("/*---").and_then(|(_, rest)| rest.split_once("---*/")).unwrap_or_default().0;
        let field =
            |name: &str| header.split(['\n', '\r']).find_map(|line| line.trim().strip_prefix(name)).map(str::trim);
        let list = |name| field(name).unwrap_or_default().split(['[', ']', ',', ' ']).filter(|item| !item.is_empty());
        let flag = |name| list("flags:").any(|flag| flag == name);

        let mut source = String::new();
        if !flag("raw") {
            source += if flag("onlyStrict") { "'use strict';\n" } else { "" };
            source += "var print = console.log;\n";
            let done = flag("async").then_some("doneprintHandle.js");
            for file in ["assert.js", "sta.js"].into_iter().chain(done).chain(list("includes:")) {
                source += &fs::read_to_string(checkout.join("harness").join(file))?;
            }
        }
        let negative = field("phase:").zip(field("type:")).map(|(phase, kind)| (phase.to_owned(), kind.to_owned()));
        Ok(Self { source: source + &body, module: flag("module"), asynchronous: flag("async"), negative })
    }

    fn is_passed_by(&self, outcome: &Outcome) -> bool {
        match (outcome, &self.negative) {
            (Outcome::Printed(text), None) => !self.asynchronous || text.contains("Test262:AsyncTestComplete"),
            (Outcome::DidNotParse(_), Some((phase, _))) => phase == "parse",
            (Outcome::Threw(error), Some((phase, kind))) => phase != "parse" && error.contains(kind),
            _ => false,
        }
    }
}

fn run_in_boa(test: &Test) -> Outcome {
    let context = &mut Context::builder().module_loader(Rc::new(IdleModuleLoader)).build().expect("a context");
    let console = "let printed$ = ''; var console = { log(text) { printed$ += text } }";
    context.eval(Source::from_bytes(console)).expect("a console");
    let source = Source::from_bytes(&test.source);
    let ran = if test.module {
        Module::parse(source, None, context).map(|module| evaluate_module(&module, context))
    } else {
        Script::parse(source, None, context).map(|script| script.evaluate(context).and_then(|_| context.run_jobs()))
    };
    match ran.map(|ran| ran.and_then(|()| context.eval(Source::from_bytes("printed$")))) {
        Ok(Ok(printed)) => Outcome::Printed(printed.display().to_string()),
        Ok(Err(error)) => Outcome::Threw(error.to_string()),
        Err(error) => Outcome::DidNotParse(error.to_string()),
    }
}

fn evaluate_module(module: &Module, context: &mut Context) -> JsResult<()> {
    let evaluation = module.load_link_evaluate(context);
    context.run_jobs()?;
    match evaluation.state() {
        PromiseState::Rejected(reason) => Err(JsError::from_opaque(reason)),
        _ => Ok(()),
    }
}

fn run_in_loopscope(test: &Test) -> Outcome {
    let options = Options { host: Host::Browser, module: Some(test.module), ..Options::default() };
    let trace = loopscope_runtime::run(&test.source, &options);
    let uncaught = trace.entries.iter().find_map(|entry| match &entry.event {
        Event::Logged { level: Level::Uncaught, text } => Some(text.clone()),
        _ => None,
    });
    match (trace.ending(), uncaught) {
        (Some(Ending::SyntaxError { message, .. }), _) => Outcome::DidNotParse(message.clone()),
        (Some(Ending::Idle), Some(error)) => Outcome::Threw(error),
        (Some(Ending::Idle), None) => Outcome::Printed(trace.output().join("\n")),
        (ending, _) => Outcome::Stopped(format!("{ending:?}")),
    }
}
