//! How a run ended, in plain sentences.

use loopscope_trace::{Card, Culprit, Ending, ExitReason, HandleKind, JobKind, Label, Limit, Span, Verdict};

use crate::supervisor::TIMEOUT_VARIABLE;

/// `None` when the run ended well, and so needs no comment.
pub fn explain(ending: &Ending, file: &str, source: &str) -> Option<String> {
    let (span, sentence) = match ending {
        Ending::Idle | Ending::Exited { status: 0, .. } => return None,
        Ending::Exited { status, why } => (None, format!("the process exited with status {status} {}", exit(*why))),
        Ending::StillWaiting { on, count } => {
            (None, format!("nothing more will happen, but the process would keep waiting on:{}", list(on, *count)))
        }
        Ending::SyntaxError { message, span } => (Some(*span), format!("SyntaxError: {message}")),
        Ending::NotModelled { name, span } => (*span, format!("{name} is not modelled, so the run stopped")),
        Ending::Runaway(verdict) => (verdict.span, runaway(verdict)),
        Ending::Refused(limit @ Limit::Backtracking { span, .. }) => (*span, refusal(*limit)),
        Ending::Refused(limit) => (None, refusal(*limit)),
        Ending::Stopped => (None, "the run was stopped before its end".to_owned()),
        Ending::Crashed { message } => (None, format!("the engine crashed, so the run is incomplete: {message}")),
        Ending::TimedOut { seconds } => (
            None,
            format!(
                "the run was stopped, still busy after {seconds} s of real time ({TIMEOUT_VARIABLE} sets this limit)"
            ),
        ),
    };
    Some(match span {
        Some(span) => format!("{file}:{}:{}: {sentence}", span.line, column(source, span)),
        None => format!("{file}: {sentence}"),
    })
}

/// Counts UTF-16 units from 1, as V8 does.
fn column(source: &str, span: Span) -> usize {
    let is_line_end = |unit: u16| matches!(unit, 0x0A | 0x0D | 0x2028 | 0x2029);
    source
        .encode_utf16()
        .take(span.start as usize)
        .fold(1, |column, unit| if is_line_end(unit) { 1 } else { column + 1 })
}

fn exit(why: ExitReason) -> &'static str {
    match why {
        ExitReason::LoopEmpty => "when nothing was left to do",
        ExitReason::ExitCalled => "by calling process.exit()",
        ExitReason::UncaughtException => "after an uncaught exception",
        ExitReason::UnhandledRejection => "after an unhandled promise rejection",
        ExitReason::UnsettledAwait => "while a top-level await had not settled",
    }
}

fn refusal(limit: Limit) -> String {
    match limit {
        Limit::SourceBytes(bytes) => format!("the snippet is longer than the limit of {bytes} bytes"),
        Limit::Nesting(levels) => format!("the snippet nests deeper than the limit of {levels} levels"),
        Limit::Chain(links) => format!("the snippet chains more operators or calls than the limit of {links}"),
        Limit::OutputBytes(bytes) => format!("the run was stopped at the limit of {bytes} bytes of output"),
        Limit::Requests(count) => format!("the scenario's traffic is more than the limit of {count} requests"),
        Limit::Workers(workers) => format!("the run was stopped at the limit of {workers} workers"),
        Limit::VirtualDays(days) => format!("the run was stopped at the limit of {days} days of virtual time"),
        Limit::StringLength(units) => format!("the run was stopped at the limit of {units} characters in a string"),
        Limit::ArrayLength(items) => format!("the run was stopped at the limit of {items} elements in an array"),
        Limit::Memory => "the run was stopped at the limit of 2 GiB of memory".to_owned(),
        Limit::EngineStack => "the code or its data nests deeper than the limit of the engine's stack".to_owned(),
        Limit::BuiltInRecursion(levels) => {
            format!("recursion through built-ins met the limit of the engine's stack, at {levels} levels")
        }
        Limit::Backtracking { seconds, .. } => {
            format!("a regular expression was still backtracking at the limit of {seconds} s of real time")
        }
    }
}

fn runaway(verdict: &Verdict) -> String {
    let culprit = match verdict.culprit {
        Culprit::Blocking => "synchronous code never left the call stack",
        Culprit::Microtasks => "the microtask queue never emptied",
        Culprit::Ticks => "the process.nextTick queue never emptied",
        Culprit::Tasks => "the event loop never ran out of tasks",
    };
    let starved = list(&verdict.starved, verdict.starved_count);
    let consequence = if starved.is_empty() { String::new() } else { format!(". It starved:{starved}") };
    format!("the run was stopped at its budget: {culprit}{consequence}")
}

/// A line for each of the first few of `count` jobs.
fn list(named: &[Card], count: u32) -> String {
    let unnamed = (count as usize).saturating_sub(named.len());
    let rest = (unnamed > 0).then(|| format!("and {unnamed} more"));
    named.iter().map(job).chain(rest).fold(String::new(), |lines, line| lines + "\n  " + &line)
}

fn job(card: &Card) -> String {
    let label = match &card.label {
        Label::None => String::new(),
        Label::Logs(text) => format!(" that logs {text:?}"),
        Label::Function(name) => format!(" {name}()"),
        Label::Code(code) | Label::Step(code) => format!(" `{code}`"),
    };
    let line = card.span.map(|span| format!(" (line {})", span.line)).unwrap_or_default();
    format!("the {}{label}{line}", kind(card.kind))
}

fn kind(kind: JobKind) -> &'static str {
    match kind {
        JobKind::Script => "script",
        JobKind::Module => "module",
        JobKind::Input(_) => "click",
        JobKind::Loading => "loading task",
        JobKind::Mutations => "mutation observer",
        JobKind::Resizes => "resize observer",
        JobKind::Intersections => "intersection observer",
        JobKind::Then => "then callback",
        JobKind::Catch => "catch callback",
        JobKind::Finally => "finally callback",
        JobKind::Await => "code after an await",
        JobKind::Microtask => "queueMicrotask callback",
        JobKind::Engine(_) => "engine's own promise job",
        JobKind::NextTick => "process.nextTick callback",
        JobKind::Timeout(_) => "setTimeout callback",
        JobKind::Interval(_) => "setInterval callback",
        JobKind::Immediate => "setImmediate callback",
        JobKind::Message => "message",
        JobKind::Network => "network response",
        JobKind::Posted(_) => "scheduler.postTask callback",
        JobKind::Continuation(_) => "code after scheduler.yield()",
        JobKind::IdleCallback => "requestIdleCallback callback",
        JobKind::PerformanceReport => "delivery of performance entries",
        JobKind::Io => "I/O callback",
        JobKind::Handle(HandleKind::Server) => "server",
        JobKind::Handle(HandleKind::Socket) => "socket",
        JobKind::Handle(HandleKind::Port) => "message port",
        JobKind::Handle(HandleKind::Worker) => "worker",
        JobKind::Socket => "socket callback",
        JobKind::Request(_) => "request",
        JobKind::Close => "close callback",
        JobKind::AnimationFrame => "requestAnimationFrame callback",
        JobKind::Rendering => "rendering of the page",
        JobKind::RejectionReport => "report of unhandled rejections",
        JobKind::Listener => "listener",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_from_the_line_start() {
        let ending = Ending::SyntaxError { message: "no".to_owned(), span: Span { start: 8, end: 9, line: 2 } };
        assert_eq!(explain(&ending, "a.js", "a\r\n'😀' )").unwrap(), "a.js:2:6: SyntaxError: no");
    }

    #[test]
    fn a_verdict_counts_the_starved_jobs_that_it_does_not_name() {
        let span = Some(Span { start: 0, end: 1, line: 3 });
        let starved = vec![Card { kind: JobKind::Immediate, label: Label::Function("save".into()), span }];
        let text = runaway(&Verdict { culprit: Culprit::Ticks, span: None, starved, starved_count: 4 });
        assert!(text.ends_with("It starved:\n  the setImmediate callback save() (line 3)\n  and 3 more"), "{text}");
    }
}
