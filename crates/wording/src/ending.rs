//! What is said about the way a run ends.

use loopscope_trace::{Card, Culprit, Ending, ExitReason, Limit, Span, Verdict};

use super::Tone;
use super::caption::mention;
use crate::messages::{Arg, Message, message};

/// Warns of an ending that is not a clean one, wherever the playhead is.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub tone: Tone,
    pub title: Message,
    pub detail: Message,
    /// The code to blame.
    pub span: Option<Span>,
    pub starved: Vec<Card>,
}

impl Notice {
    pub fn new(title: Message, detail: Message) -> Self {
        Self { tone: Tone::Bad, title, detail, span: None, starved: Vec::new() }
    }
}

pub fn ending_caption(ending: &Ending) -> Message {
    match ending {
        Ending::Idle => message("ended-idle"),
        Ending::StillWaiting { count, .. } => message("ended-still-waiting").with("count", *count),
        Ending::Exited { status, why } => message(match why {
            ExitReason::LoopEmpty => "ended-loop-empty",
            ExitReason::ExitCalled => "ended-exit-called",
            ExitReason::UncaughtException => "ended-uncaught",
            ExitReason::UnhandledRejection => "ended-unhandled",
            ExitReason::UnsettledAwait => "ended-unsettled",
        })
        .with("status", u32::from(*status)),
        Ending::SyntaxError { span, .. } => message("ended-syntax").with("line", span.line),
        Ending::NotModelled { name, .. } => message("ended-not-modelled").with("text", Arg::code(name, Tone::Bad)),
        Ending::Runaway(verdict) => message(runaway(verdict.culprit).0).with("starved", starved(verdict)),
        Ending::Refused(limit) => refusal(*limit),
        Ending::Crashed { .. } => message("ended-crashed"),
        Ending::TimedOut { seconds } => message("ended-timed-out").with("seconds", *seconds),
        Ending::Stopped => message("ended-stopped"),
    }
}

fn refusal(limit: Limit) -> Message {
    let (id, limit) = match limit {
        Limit::SourceBytes(limit) => ("ended-source-limit", limit),
        Limit::Nesting(limit) => ("ended-nesting-limit", limit),
        Limit::Chain(limit) => ("ended-chain-limit", limit),
        Limit::OutputBytes(limit) => ("ended-output-limit", limit),
        Limit::Requests(limit) => ("ended-request-limit", limit),
        Limit::Workers(limit) => ("ended-worker-limit", limit),
        Limit::VirtualDays(limit) => ("ended-time-limit", limit),
        Limit::StringLength(limit) => ("ended-string-limit", limit),
        Limit::ArrayLength(limit) => ("ended-array-limit", limit),
        Limit::BuiltInRecursion(limit) => ("ended-recursion-limit", limit),
        Limit::Backtracking { seconds, .. } => ("ended-backtracking-limit", seconds),
        Limit::Memory => return message("ended-memory-limit"),
        Limit::EngineStack => return message("ended-stack-limit"),
    };
    message(id).with("limit", limit)
}

pub fn notice(ending: &Ending) -> Option<Notice> {
    let titled = |title| Notice::new(title, ending_caption(ending));
    Some(match ending {
        Ending::Idle | Ending::Exited { why: ExitReason::LoopEmpty | ExitReason::ExitCalled, .. } => return None,
        Ending::StillWaiting { .. } => Notice { tone: Tone::Io, ..titled(message("ended-still-waiting-title")) },
        Ending::Exited { status, .. } => titled(message("ended-exited-title").with("status", u32::from(*status))),
        Ending::SyntaxError { message: text, span } => Notice {
            detail: message("ended-syntax-detail").with("message", Arg::text(text)),
            span: Some(*span),
            ..titled(message("ended-syntax-title").with("line", span.line))
        },
        Ending::NotModelled { span: None, .. } => titled(message("ended-not-modelled-title")),
        Ending::NotModelled { span: Some(span), .. } => {
            Notice { span: Some(*span), ..titled(message("ended-not-modelled-line-title").with("line", span.line)) }
        }
        // An interval or an animation that goes on is no mistake.
        Ending::Runaway(Verdict { culprit: Culprit::Tasks, .. }) => {
            Notice { tone: Tone::Task, ..titled(message(runaway(Culprit::Tasks).1)) }
        }
        Ending::Runaway(Verdict { culprit, span, starved, .. }) => {
            Notice { span: *span, starved: starved.clone(), ..titled(message(runaway(*culprit).1)) }
        }
        Ending::Refused(Limit::Backtracking { span, .. }) => {
            Notice { span: *span, ..titled(message("ended-limit-title")) }
        }
        Ending::Refused(_) => titled(message("ended-limit-title")),
        Ending::Crashed { message: text } => Notice::new(
            message("ended-crashed-title"),
            message("ended-crashed-detail").with("message", Arg::text(text)),
        ),
        Ending::TimedOut { .. } => titled(message("ended-timed-out-title")),
        Ending::Stopped => Notice { tone: Tone::Task, ..titled(message("ended-stopped-title")) },
    })
}

/// The ids of the sentence and of the title.
fn runaway(culprit: Culprit) -> (&'static str, &'static str) {
    match culprit {
        Culprit::Blocking => ("ended-blocking", "ended-blocking-title"),
        Culprit::Microtasks => ("ended-microtasks", "ended-microtasks-title"),
        Culprit::Ticks => ("ended-ticks", "ended-ticks-title"),
        Culprit::Tasks => ("ended-tasks", "ended-tasks-title"),
    }
}

fn starved(verdict: &Verdict) -> Message {
    verdict.starved.first().map_or(message("starved-nothing"), |first| {
        message("starved").with("job", mention(first)).with("others", verdict.starved_count.saturating_sub(1))
    })
}
