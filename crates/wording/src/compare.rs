//! What is said about two runs side by side.

use loopscope_trace::{Comparison, Difference, Divergence, Host, JobKind, Level, Setting, Side, Summary};

use crate::messages::{Arg, Message, message};
use crate::why::{actor, quote, rule_clause, with_actors};
use crate::{Tone, ending_caption};

/// A few words, such as "Same 7 lines, different order".
pub fn comparison_summary(comparison: &Comparison) -> Message {
    let id = match comparison.summary {
        Summary::Same => "finding-summary-same",
        Summary::Reordered => "finding-summary-reordered",
        Summary::Different => "finding-summary-different",
    };
    message(id).with("count", comparison.rows.len())
}

/// How a sentence names each side: by whatever tells the two apart.
pub fn side_names([left, right]: [Setting; 2]) -> [Message; 2] {
    let name = |Setting { host, module }| match host {
        Host::Browser if left.host != right.host => "party-browser",
        Host::Node if left.host != right.host => "party-node",
        _ if module => "party-module",
        Host::Browser => "party-script",
        Host::Node => "party-common-js",
    };
    if left == right { ["party-first", "party-second"] } else { [left, right].map(name) }.map(message)
}

/// What each side logs at the first difference. `None` when there is no difference.
pub fn difference_headline(comparison: &Comparison) -> Option<Message> {
    let lines = &comparison.difference.as_ref()?.lines;
    let (id, side) = match lines {
        [Some(_), Some(_)] => ("finding-both-log", Side::Left),
        [Some(_), None] => ("finding-one-logs", Side::Left),
        [None, _] => ("finding-one-logs", Side::Right),
    };
    Some(about(id, side, comparison.settings, &quotes(lines)))
}

/// The rule behind the first difference, or that there is none.
pub fn finding(comparison: &Comparison) -> Message {
    match &comparison.difference {
        Some(Difference { lines, divergence, .. }) => explain(divergence, comparison.settings, &quotes(lines)),
        None => message("finding-none").with("count", comparison.rows.len()),
    }
}

/// A quote is short, so it passes over a long start that the two lines share.
fn quotes(lines: &[Option<String>; 2]) -> [Arg; 2] {
    const KEPT_BYTES: usize = 16;
    let lines @ [left, right] = lines.each_ref().map(|line| line.as_deref().unwrap_or_default());
    let shared = &left[..left.floor_char_boundary(left.bytes().zip(right.bytes()).take_while(|(a, b)| a == b).count())];
    let last_word = shared.rfind([' ', '\n']).map_or(0, |space| space + 1);
    let start = last_word.max(shared.floor_char_boundary(shared.len().saturating_sub(KEPT_BYTES)));
    let is_cut = shared.len() > KEPT_BYTES || shared.trim_end().contains('\n');
    lines.map(|line| if is_cut { quote(&format!("…{}", &line[start..]), Tone::Sync) } else { quote(line, Tone::Sync) })
}

/// `subjects` holds what each side has first: a line, or a job.
fn explain(divergence: &Divergence, settings: [Setting; 2], subjects: &[Arg; 2]) -> Message {
    let about = |id, side: &Side| about(id, *side, settings, subjects);
    let failing = |id, side, error: &str| about(id, side).with("error", Arg::code(error, Tone::Bad));
    let code = |text: &str| Arg::code(text, Tone::Sync);
    match divergence {
        Divergence::Race(side, order) => with_actors(about("finding-race", side), order),
        Divergence::ZeroRaised(side) => about("finding-zero-raised", side),
        Divergence::NestingClamp(side) => about("finding-nesting-clamp", side),
        Divergence::TimerLists(side) => about("finding-timer-lists", side),
        Divergence::OverdueTimer(side) => about("finding-overdue-timer", side),
        Divergence::ModuleMicrotasks(side) => about("finding-module-microtasks", side),
        Divergence::PortPhase(side) => about("finding-port-phase", side),
        Divergence::PortBatch(side) => about("finding-port-batch", side),
        Divergence::ListenerCheckpoint(side) => about("finding-listener-checkpoint", side),
        Divergence::RejectionTiming(side) => about("finding-rejection-timing", side),
        Divergence::Rules(orders) => about("finding-rules", &Side::Left)
            .with("rule", rule_clause(&orders[0]))
            .with("rival", rule_clause(&orders[1])),
        Divergence::Earlier { jobs, reason } => message("finding-earlier")
            .with("reason", explain(reason, settings, &jobs.each_ref().map(|job| actor(job).into()))),
        Divergence::OtherAnswer { step } => message("finding-other-answer").with("step", *step),
        Divergence::Syntax { side, error } => failing("finding-syntax", side, error),
        Divergence::MissingApi { side, name, error, counterpart } => {
            let advice = match (counterpart, &**name) {
                (Some(counterpart), _) => message("finding-counterpart").with("text", code(counterpart)),
                (None, "document") => message("finding-no-page"),
                (None, _) => message("finding-no-counterpart"),
            };
            failing("finding-missing", side, error).with("name", code(name)).with("advice", advice)
        }
        Divergence::TimerMethod { side, error } => failing("finding-timer-method", side, error),
        Divergence::StrictMode { side, error } => failing("finding-strict", side, error),
        Divergence::FatalInNode(side, Level::Unhandled) => about("finding-fatal-rejection", side),
        Divergence::FatalInNode(side, _) => about("finding-fatal-exception", side),
        Divergence::Throws { side, error } => failing("finding-throws", side, error),
        Divergence::Ended(side, ending) => about("finding-ended", side).with("ending", ending_caption(ending)),
        Divergence::Unrefed(side, card) => about("finding-unrefed", side).with("job", actor(card)),
        Divergence::Input(side, card) if matches!(card.kind, JobKind::Input(_)) => about("finding-click", side),
        Divergence::Input(side, _) => about("finding-request", side),
        Divergence::TimerId(side) => about("finding-timer-id", side),
        Divergence::StackTrace => message("finding-stack-trace"),
        Divergence::TopLevelThis => {
            let [own, theirs] = settings.map(top_level_this);
            message("finding-this").with("own", own).with("theirs", theirs)
        }
        Divergence::Probed { side, name } => about("finding-probed", side).with("name", code(name)),
        Divergence::SameCall { line } => about("finding-same-call", &Side::Left).with("line", *line),
        Divergence::OnlyHere(side) => about("finding-only-here", side),
        Divergence::OtherCode => message("finding-other-code"),
        Divergence::Unexplained => message("finding-unexplained"),
    }
}

fn about(id: &'static str, side: Side, settings: [Setting; 2], subjects: &[Arg; 2]) -> Message {
    let name = |side: Side| side_names(settings)[side.index()].clone();
    let line = |side: Side| subjects[side.index()].clone();
    message(id)
        .with("side", name(side))
        .with("other", name(side.other()))
        .with("own", line(side))
        .with("theirs", line(side.other()))
}

fn top_level_this(setting: Setting) -> Message {
    let (id, value) = match (setting.module, setting.host) {
        (true, _) => ("finding-this-module", "undefined"),
        (false, Host::Browser) => ("finding-this-script", "window"),
        (false, Host::Node) => ("finding-this-common-js", "module.exports"),
    };
    message(id).with("text", Arg::code(value, Tone::Sync))
}
