//! The links of a chain of causes, and the rule that orders two lines.

use loopscope_trace::{Actor, Card, Cause, Delay, JobKind, Label, Lane, MoveReason, Order, Phase, Rule, Tie, Wait};

use crate::messages::{Arg, Message, message};
use crate::{Tone, clock, excerpt, phase_name};

/// How a sentence quotes a console line.
pub(crate) fn quote(text: &str, tone: Tone) -> Arg {
    match excerpt(text) {
        text if text.is_empty() => message("logged-blank").into(),
        text => Arg::code(text, tone),
    }
}

/// Names a job by its kind and its line, which tells two anonymous callbacks apart.
pub(crate) fn actor(card: &Card) -> Message {
    use JobKind::*;
    let noun = match card.kind {
        Script if card.label != Label::None => message("actor-page-script"),
        Script | Module => return message("actor-top-level"),
        Timeout(Delay { ms, asked }) => message("actor-timer").with("ms", asked.unwrap_or(ms)),
        Interval(Delay { ms, asked }) => message("actor-interval").with("ms", asked.unwrap_or(ms)),
        Request(number) => return message("actor-request").with("number", number),
        Rendering => return message("actor-frame"),
        RejectionReport => return message("actor-rejection-report"),
        Then => message("actor-then"),
        Catch => message("actor-catch"),
        Finally => message("actor-finally"),
        Await => message("actor-await"),
        Microtask => message("actor-microtask"),
        Engine(_) => message("actor-engine"),
        NextTick => message("actor-tick"),
        Immediate => message("actor-immediate"),
        Message => message("actor-message"),
        Io | Socket | Handle(_) => message("actor-io"),
        Close => message("actor-close"),
        Network => message("actor-network"),
        Posted(_) => message("actor-posted"),
        Continuation(_) => message("actor-continuation"),
        IdleCallback => message("actor-idle"),
        Input(_) => message("actor-click"),
        Loading => message("actor-loading"),
        Mutations | Resizes | Intersections | PerformanceReport => message("actor-observer"),
        AnimationFrame => message("actor-animation-frame"),
        Listener => message("actor-listener"),
    };
    let named =
        |name: &str| message("actor-named").with("job", noun.clone()).with("text", quote(name, Tone::of(card.kind)));
    let noun = match (&card.label, card.kind) {
        (Label::Function(name), kind) if !matches!(kind, Engine(_) | Await) => named(name),
        (Label::Code(code), Input(_) | Io | Socket | Script) => named(code),
        (Label::Code(code), Listener | Message) if card.span.is_none() => named(code),
        _ => noun,
    };
    match card.span {
        Some(span) => message("actor-at").with("job", noun).with("line", span.line),
        None => noun,
    }
}

pub fn cause_caption(cause: &Cause) -> Message {
    let about = |id, job: &Actor| message(id).with("job", actor(&job.card));
    match cause {
        Cause::Logged { by } => about("cause-logged", by),
        Cause::LoggedByHost { after: Some(job) } => about("cause-logged-by-host-after", job),
        Cause::LoggedByHost { after: None } => message("cause-logged-by-host"),
        Cause::Arrived { job, why } => about(arrival(*why), job),
        Cause::Tied { job, tie, by } => about(tied(*tie, job.card.kind), job).with("by", actor(&by.card)),
        Cause::Repeated { job, times } => about("cause-repeated", job).with("count", *times),
        Cause::Script(Actor { card: Card { label: Label::None, .. }, .. }) => message("cause-script"),
        Cause::Script(script) => about("cause-page-script", script),
        Cause::Scenario(Some(job)) if matches!(job.card.kind, JobKind::Input(_)) => about("cause-click", job),
        Cause::Scenario(Some(job)) if matches!(job.card.kind, JobKind::Request(_)) => about("cause-request", job),
        Cause::Scenario(_) => message("cause-page"),
    }
}

/// The job that a link is about.
pub fn cause_subject(cause: &Cause) -> Option<&Card> {
    match cause {
        Cause::Logged { by: job } | Cause::Arrived { job, .. } | Cause::Tied { job, .. } => Some(&job.card),
        Cause::Repeated { job, .. } | Cause::Script(job) | Cause::Scenario(Some(job)) => Some(&job.card),
        Cause::LoggedByHost { .. } | Cause::Scenario(None) => None,
    }
}

/// The question that a line's chain of causes answers.
pub fn line_title(text: &str) -> Message {
    message("why-line").with("text", quote(text, Tone::Sync))
}

fn arrival(why: MoveReason) -> &'static str {
    use MoveReason::*;
    match why {
        TimerDue | DelayOver | IdleTimedOut => "cause-due",
        ResponseArrived => "cause-response",
        IdlePeriod => "cause-idle",
        PoolFinished => "cause-pool",
        IoReady => "cause-io",
        PortServed => "cause-port",
        FrameDue => "cause-frame",
        PromiseFulfilled | PromiseRejected => "cause-settled",
        _ => "cause-queued",
    }
}

fn tied(tie: Tie, kind: JobKind) -> &'static str {
    match (tie, kind) {
        (Tie::Scheduled, JobKind::Timeout(_) | JobKind::Interval(_)) => "cause-set",
        (Tie::Scheduled, JobKind::AnimationFrame | JobKind::Rendering | JobKind::IdleCallback) => "cause-requested",
        (Tie::Scheduled, JobKind::Await) => "cause-awaited",
        (Tie::Scheduled, _) => "cause-scheduled",
        (Tie::Fulfilled, _) => "cause-fulfilled",
        (Tie::Rejected, _) => "cause-rejected",
        (Tie::Called, _) => "cause-called",
        (Tie::Beat, _) => "cause-beat",
        (Tie::Crossed, JobKind::Script | JobKind::Module) => "cause-worker",
        (Tie::Crossed, _) => "cause-crossed",
        (Tie::After, _) => "cause-after",
        (Tie::Folded, _) => "cause-folded",
    }
}

/// Why one line came before the other. `lines` holds their texts, the earlier first.
pub fn order_caption(order: &Order, lines: [&str; 2]) -> Message {
    let id = match order.indirect {
        [false, false] => "order-direct",
        [true, false] => "order-first-indirect",
        [false, true] => "order-second-indirect",
        [true, true] => "order-both-indirect",
    };
    let [early, late] = [0, 1].map(|line| quote(lines[line], Tone::within(kinds(order)[line])));
    with_actors(message(id), order).with("early", early).with("late", late).with("rule", rule_clause(order))
}

fn kinds(order: &Order) -> [Option<JobKind>; 2] {
    order.jobs.each_ref().map(|job| Some(job.as_ref()?.card.kind))
}

pub(crate) fn with_actors(sentence: Message, order: &Order) -> Message {
    let [first, second] =
        order.jobs.each_ref().map(|job| job.as_ref().map_or(message("actor-host"), |job| actor(&job.card)));
    let second = match order.jobs[1].as_ref().and_then(|job| job.card.span) {
        _ if first != second => second,
        Some(span) => message("actor-at").with("job", message("actor-other")).with("line", span.line),
        None => message("actor-other"),
    };
    sentence.with("first", first).with("second", second)
}

/// The rule, as a clause that can follow "because".
pub(crate) fn rule_clause(order: &Order) -> Message {
    let [first, second] = kinds(order);
    let is_raised =
        |kind| matches!(kind, Some(JobKind::Timeout(delay) | JobKind::Interval(delay)) if delay.asked.is_some());
    let clause = match order.rule {
        Rule::SameJob => message("because-same-job"),
        Rule::Nested => message("because-nested"),
        Rule::RunToCompletion if second == Some(JobKind::Await) => message("because-await-pauses"),
        Rule::RunToCompletion => message("because-run-to-completion"),
        Rule::TopLevelFirst => message("because-top-level-first"),
        Rule::Unblocked => message("because-unblocked"),
        Rule::NextBeat => message("because-next-beat"),
        Rule::QueuedFirst(lane) => message("because-queued-first").with("lane", lane_name(lane)),
        Rule::MicrotasksFirst if first == Some(JobKind::NextTick) => message("because-ticks-before-loop"),
        Rule::MicrotasksFirst => message("because-microtasks-first"),
        Rule::BetweenListeners => message("because-between-listeners"),
        Rule::TicksFirst => message("because-ticks-first"),
        Rule::MicrotasksDrain => message("because-microtasks-drain"),
        Rule::ModuleIsMicrotask => message("because-module-is-microtask"),
        Rule::NoCheckpoint => message("because-no-checkpoint"),
        Rule::SetFirst => match first {
            Some(JobKind::Timeout(delay) | JobKind::Interval(delay)) if is_raised(first) || is_raised(second) => {
                message("because-raised-alike").with("ms", delay.ms)
            }
            _ => message("because-set-first"),
        },
        Rule::DueFirst([own, other]) if clock(own) == clock(other) => {
            message("because-due-together").with("ms", clock(own))
        }
        Rule::DueFirst([own, other]) => match second {
            Some(JobKind::Timeout(delay) | JobKind::Interval(delay)) if is_raised(second) => {
                message("because-due-first-raised").with("raised", delay.ms)
            }
            _ => message("because-due-first"),
        }
        .with("ms", clock(own))
        .with("later", clock(other)),
        Rule::ZeroQueuedAtOnce => message("because-zero-queued"),
        Rule::TimerList => message("because-timer-list"),
        Rule::Phases([own, other]) => message("because-phases").with("phase", phase(own)).with("later", phase(other)),
        Rule::MissedPoll => message("because-missed-poll"),
        Rule::NewestFirst => message("because-newest-first"),
        Rule::Priority => message(match (first, second) {
            (Some(JobKind::Input(_)), _) => "because-input-first",
            (Some(JobKind::Rendering), _) => "because-frame-outranks",
            (_, Some(JobKind::IdleCallback)) => "because-idle-last",
            _ => "because-priority",
        }),
        Rule::RenderSteps => message("because-render-steps"),
        Rule::InTurn => message("because-in-turn"),
        Rule::WithinTask => message("because-within-task"),
        Rule::CalledDirectly => message("because-called-directly"),
        Rule::AfterLoop => message("because-after-loop"),
        Rule::StillWaiting(wait) => still_waiting(wait),
        Rule::Race => message("because-race"),
        Rule::Threads => message("because-threads"),
        Rule::NotArrived => message("because-not-arrived"),
        Rule::RejectionCheck => message("because-rejection-check"),
        Rule::HostWrote => message("because-host-wrote"),
        Rule::NotYetScheduled if second == Some(JobKind::Listener) => message("because-called-later"),
        Rule::NotYetScheduled => message("because-not-yet-scheduled"),
        Rule::ServedFirst => message("because-served-first"),
        Rule::Folded => message("because-folded"),
    };
    with_actors(clause, order)
}

fn phase(phase: Phase) -> Message {
    let id = if Tone::of_lane(Lane::Phase(phase)) == Tone::Task { "queue-phase" } else { "queue-io-phase" };
    message(id).with("phase", message(phase_name(phase).0))
}

fn lane_name(lane: Lane) -> Message {
    match lane {
        Lane::NextTick => message("queue-ticks"),
        Lane::Microtasks => message("queue-microtasks"),
        Lane::Tasks => message("queue-tasks"),
        Lane::AnimationFrames => message("queue-frames"),
        Lane::Phase(own) => message("queue-of-phase").with("phase", phase(own)),
    }
}

fn still_waiting(wait: Wait) -> Message {
    let until = |id, due| message(id).with("ms", clock(due));
    match wait {
        Wait::Timer { due, .. } => until("because-not-due", due),
        Wait::Input { due, .. } => until("because-awaits-input", due),
        Wait::Network { due, .. } => until("because-awaits-network", due),
        Wait::Pool { due, .. } => until("because-awaits-pool", due),
        Wait::Display { .. } => message("because-awaits-display"),
        Wait::Io { .. } | Wait::Handle => message("because-awaits-io"),
        Wait::Idle => message("because-awaits-idle"),
        Wait::Port => message("because-awaits-port"),
        Wait::Promise => message("because-awaits-promise"),
    }
}
