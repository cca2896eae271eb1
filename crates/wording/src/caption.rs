//! One sentence for each step: what happened, and why.

use loopscope_trace::{
    Call, Card, Delay, EngineJob, Event, Exit, Frame, HandleKind, Host, InputAction, JobKind, Label, Lane, Level,
    Moment, MoveReason, PageEvent, Phase, Place, Snapshot, StartReason,
};

use super::{Tone, duration, ending_caption, excerpt, label_text, phase_name};
use crate::messages::{Arg, Message, message};

pub fn caption(moment: &Moment) -> Message {
    let (snapshot, at) = (&moment.snapshot, moment.entry.at);
    let others = moment.count - 1;
    let sentence = match (&moment.entry.event, &moment.subject) {
        (Event::Began { host: Host::Browser, .. }, _) => message("began-browser"),
        (Event::Began { host: Host::Node, .. }, _) => message("began-node"),
        (Event::Prepared(_), _) => message("repaired-to-run"),
        (Event::Switched(_) | Event::WorkerStarted { .. }, _) => about_worker("worker-started", snapshot),
        (Event::WorkerEnded { terminated: true }, _) => about_worker("worker-terminated", snapshot),
        (Event::WorkerEnded { terminated: false }, _) => about_worker("worker-ended", snapshot),
        (Event::Added { card, place, .. }, _) => added(card.kind, *place, snapshot),
        (Event::Moved { why, .. }, _) => message(moved(*why, snapshot.host)).with("count", moment.count),
        (Event::Cancelled { .. }, Some(Frame::Job { card: Card { kind: JobKind::Handle(_), .. }, .. })) => {
            message("handle-closed")
        }
        (Event::Cancelled { .. }, _) => message("cancelled"),
        (Event::Started { why, .. }, subject) => started(*why, subject.as_ref().and_then(card_of), snapshot),
        (Event::Invoked { card, .. }, _) => message(match card.kind {
            JobKind::Script if card.label != Label::None => "page-script-starts",
            JobKind::Resizes => "invoked-resizes",
            JobKind::Script if snapshot.worker.is_some() => "script-starts-worker",
            JobKind::Script => "script-starts",
            JobKind::Module => "module-starts",
            _ if outer_job(snapshot).is_some() => "invoked-in-task",
            _ => "invoked",
        }),
        (Event::Finished { .. }, _) if snapshot.board.is_empty() => message("top-level-left-nothing"),
        (Event::Finished { .. }, _) => message("top-level-left"),

        (Event::Entered(Call { resumed: true, .. }), _) => message("resumed"),
        (Event::Entered(_), _) if snapshot.is_callback(snapshot.stack.len() - 1) => message("entered-by-host"),
        (Event::Entered(_), _) => message("entered"),
        (Event::Left(exit), _) => left(exit, tone(snapshot)),
        (Event::Overflowed { depth }, _) => message("overflowed").with("depth", *depth),
        (Event::Worked { since }, _) => {
            message(if snapshot.others.is_empty() { "worked" } else { "worked-one-thread" })
                .with("ms", duration(at.saturating_sub(*since)))
        }
        (Event::Folded(fold), _) => message("folded").with("jobs", fold.jobs).with("calls", fold.calls),
        (Event::Logged { level, text }, _) => return logged(*level, text, snapshot),

        (Event::PhaseEntered { .. }, _) => message("loop-starts"),
        (Event::RefChanged { refed, .. }, _) => message(if *refed { "refed" } else { "unrefed" }),
        (Event::RequestArrived { request, since, .. }, _) => {
            message("request-arrived").with("number", *request).with("ms", duration(at.saturating_sub(*since)))
        }
        (Event::RequestEnded { request, status: Some(status) }, _) => {
            message("request-answered").with("number", *request).with("status", u32::from(*status))
        }
        (Event::RequestEnded { request, status: None }, _) => message("request-dropped").with("number", *request),
        (Event::Sampled { delay, .. }, _) => message("sampled").with("ms", duration(*delay)),
        (Event::LoopEmptied, _) => message("loop-emptied"),
        (Event::Rendered { frame, .. }, _) if snapshot.screen.frame != Some(*frame) => {
            message("painted-nothing").with("frame", *frame)
        }
        (Event::Rendered { frame, .. }, _) => message("painted").with("frame", *frame),
        (Event::Page(event), _) => page(event, snapshot),
        (Event::Slept { until, .. }, subject) => {
            let id = match (subject.as_ref().and_then(card_of).map(|card| card.kind), snapshot.host) {
                (Some(JobKind::Rendering), _) => "slept-frame",
                (Some(JobKind::Network), _) => "slept-network",
                (Some(JobKind::IdleCallback), _) => "slept-idle",
                (Some(JobKind::Posted(_) | JobKind::PerformanceReport), _) => "slept-delay",
                (Some(JobKind::Input(_)), _) => "slept-input",
                (Some(JobKind::Io), _) => "slept-pool",
                (Some(JobKind::Socket | JobKind::Request(_)), _) => "slept-io",
                (_, Host::Browser) => "slept-browser",
                (_, Host::Node) => "slept-node",
            };
            message(id).with("ms", duration(until.saturating_sub(at)))
        }
        (Event::Measured(_), _) => message("measured"),
        (Event::Chose { choice, answer }, _) => message(crate::races::chose(*choice, *answer)),
        (Event::Ended(ending), _) => return ending_caption(ending),
    };
    let sentence = sentence.with("others", others);
    match &moment.subject {
        Some(Frame::Job { card, .. }) => sentence.with("job", mention(card)),
        Some(Frame::Call(call)) => sentence.with("call", mention_call(call, tone(snapshot))),
        None => sentence,
    }
}

/// How a sentence refers to a job.
pub(super) fn mention(card: &Card) -> Arg {
    let Some(text) = label_text(&card.label, "") else { return message(unlabelled(card.kind)).into() };
    let code = |text| Arg::code(excerpt(text), Tone::of(card.kind));
    let phrase = |id| message(id).with("text", code(&text)).into();
    match (card.kind, &card.label, card.span) {
        (JobKind::Engine(_), ..) => message("mention-hidden").into(),
        (JobKind::Handle(HandleKind::Server), ..) => phrase("mention-server"),
        (JobKind::Handle(HandleKind::Socket), ..) => phrase("mention-socket"),
        (JobKind::Handle(HandleKind::Port), ..) => message("mention-port").into(),
        (JobKind::Handle(HandleKind::Worker), ..) => phrase("mention-worker"),
        (JobKind::Socket, ..) => phrase("mention-socket-event"),
        (JobKind::Close, ..) => phrase("mention-closing"),
        (JobKind::Message, Label::Code(_), _) => phrase("mention-message"),
        (_, Label::Step(_), _) => phrase("mention-step"),
        // The card goes on to name the callback that the work leads to.
        (JobKind::Io, ..) => code(text.split(" → ").next().unwrap_or_default()),
        // A cut-off piece of a callback's code would not read as its name.
        (kind, Label::Code(_), Some(span)) if excerpt(&text) != text && Tone::of(kind) != Tone::Io => {
            message("mention-line").with("line", span.line).into()
        }
        _ => code(&text),
    }
}

fn unlabelled(kind: JobKind) -> &'static str {
    match kind {
        JobKind::Engine(_) => "mention-hidden",
        JobKind::Handle(_) => "mention-handle",
        JobKind::Continuation(_) => "mention-continuation",
        JobKind::PerformanceReport => "mention-performance-report",
        JobKind::Loading => "mention-loading",
        JobKind::Await => "mention-await",
        JobKind::Rendering => "mention-frame",
        JobKind::RejectionReport => "mention-report",
        _ => "mention-callback",
    }
}

fn mention_call(call: &Call, tone: Tone) -> Arg {
    match (&call.label, label_text(&call.label, &call.arguments)) {
        (Label::Logs(_), Some(text)) => message("mention-logger").with("text", Arg::code(excerpt(&text), tone)).into(),
        (Label::Function(_), Some(text)) => Arg::code(excerpt(&text), tone),
        _ => message("mention-function").into(),
    }
}

fn about_worker(id: &'static str, snapshot: &Snapshot) -> Message {
    message(id).with("text", Arg::code(excerpt(snapshot.worker.as_deref().unwrap_or_default()), Tone::Task))
}

fn card_of(frame: &Frame) -> Option<&Card> {
    match frame {
        Frame::Job { card, .. } => Some(card),
        Frame::Call(_) => None,
    }
}

/// The job that the running one was called from.
fn outer_job(snapshot: &Snapshot) -> Option<&Card> {
    snapshot.stack.iter().rev().filter_map(card_of).nth(1)
}

fn tone(snapshot: &Snapshot) -> Tone {
    Tone::within(snapshot.running().map(|card| card.kind))
}

fn added(kind: JobKind, place: Place, snapshot: &Snapshot) -> Message {
    let queued = matches!(place, Place::Queued { .. });
    let either = |if_queued, if_waiting| message(if queued { if_queued } else { if_waiting });
    let in_microtask =
        tone(snapshot) == Tone::Micro || snapshot.running().is_some_and(|job| job.kind == JobKind::Module);
    match kind {
        JobKind::Then | JobKind::Catch | JobKind::Finally => either("added-reaction-queued", "added-reaction-waiting"),
        JobKind::Await => either("added-await-queued", "added-await-waiting"),
        JobKind::Microtask => message("added-microtask"),
        JobKind::Mutations => message("added-mutations"),
        JobKind::Intersections => message("added-intersections"),
        JobKind::Input(_) => either("added-job", "added-input"),
        JobKind::Loading | JobKind::Resizes => message("added-job"),
        JobKind::Engine(job) => either("added-engine-queued", "added-engine-waiting").with("purpose", purpose(job)),
        JobKind::NextTick if in_microtask => message("added-tick-in-microtask"),
        JobKind::NextTick => message("added-tick"),
        JobKind::Interval(delay) if snapshot.stack.is_empty() => message("added-interval-again").with("ms", delay.ms),
        JobKind::Timeout(Delay { ms, asked }) | JobKind::Interval(Delay { ms, asked }) => {
            match (asked, snapshot.host) {
                (None, _) => either("added-timer-queued", "added-timer").with("ms", ms),
                (Some(_), Host::Node) => message("added-timer-floor"),
                (Some(asked), Host::Browser) => message("added-timer-clamped").with("asked", asked).with("ms", ms),
            }
        }
        JobKind::Immediate => message("added-immediate"),
        JobKind::Network => either("added-network-queued", "added-network-waiting"),
        JobKind::Posted(priority) => {
            either("added-posted", "added-posted-delayed").with("priority", Arg::text(priority.name()))
        }
        JobKind::Continuation(priority) => message("added-continuation").with("priority", Arg::text(priority.name())),
        JobKind::IdleCallback => message("added-idle-callback"),
        JobKind::PerformanceReport => either("added-performance-report", "added-performance-report-waiting"),
        JobKind::Message => either("added-message-queued", "added-message-waiting"),
        JobKind::Io => message("added-io"),
        JobKind::AnimationFrame => message("added-animation-frame"),
        JobKind::Rendering => message("added-rendering"),
        JobKind::RejectionReport => message("added-rejection-report"),
        JobKind::Module => message("added-module"),
        JobKind::Handle(_) => message("added-handle"),
        JobKind::Socket if matches!(place, Place::Queued { lane: Lane::Phase(Phase::Pending), .. }) => {
            message("added-deferred")
        }
        JobKind::Socket | JobKind::Request(_) => either("added-job", "added-io-waiting"),
        JobKind::Close => message("added-close"),
        JobKind::Script | JobKind::Listener => message("added-job"),
    }
}

fn page(event: &PageEvent, snapshot: &Snapshot) -> Message {
    let code = |text: &str| Arg::code(excerpt(text), tone(snapshot));
    match event {
        PageEvent::Changed(change) => {
            let id = match (change.part.is_empty(), change.value.is_empty()) {
                (true, false) => "dom-changed-text",
                (true, true) => "dom-changed-content",
                (false, _) => "dom-changed-part",
            };
            message(id)
                .with("target", code(&change.target))
                .with("part", code(&change.part))
                .with("text", code(&change.value))
        }
        PageEvent::Painted(paint) => message("painted").with("frame", paint.frame),
        PageEvent::ForcedLayout { read } => message("forced-layout").with("text", code(read)),
        PageEvent::FramesSkipped { count } => message("frames-skipped").with("count", *count),
        PageEvent::TasksHeld => message("tasks-held"),
    }
}

fn purpose(job: EngineJob) -> Message {
    message(match job {
        EngineJob::Adopt => "purpose-adopt",
        EngineJob::Settle => "purpose-settle",
        EngineJob::PassThrough => "purpose-pass-through",
        EngineJob::Combinator => "purpose-combinator",
        EngineJob::AfterFinally => "purpose-after-finally",
        EngineJob::AsyncIteration => "purpose-async-iteration",
        EngineJob::Import => "purpose-import",
        EngineJob::Internal => "purpose-internal",
    })
}

fn moved(why: MoveReason, host: Host) -> &'static str {
    match (why, host) {
        (MoveReason::PromiseFulfilled, _) => "moved-fulfilled",
        (MoveReason::PromiseRejected, _) => "moved-rejected",
        (MoveReason::InputArrived, _) => "moved-input",
        (MoveReason::FrameAnswersInput, _) => "moved-frame-input",
        (MoveReason::TimerDue, Host::Browser) => "moved-timer-browser",
        (MoveReason::TimerDue, Host::Node) => "moved-timer-node",
        (MoveReason::TimerRefreshed, _) => "moved-refreshed",
        (MoveReason::TimerNotDue, _) => "moved-not-due",
        (MoveReason::ResponseArrived, _) => "moved-response",
        (MoveReason::DelayOver, _) => "moved-delay-over",
        (MoveReason::Reranked, _) => "moved-reranked",
        (MoveReason::IdlePeriod, _) => "moved-idle-period",
        (MoveReason::IdleTimedOut, _) => "moved-idle-timed-out",
        (MoveReason::PoolFinished, _) => "moved-pool",
        (MoveReason::IoReady, _) => "moved-io",
        (MoveReason::PortServed, Host::Browser) => "moved-port-browser",
        (MoveReason::PortServed, Host::Node) => "moved-port-node",
        (MoveReason::FrameDue, _) => "moved-frame",
        (MoveReason::FrameOverdue, _) => "moved-frame-overdue",
    }
}

fn started(why: StartReason, card: Option<&Card>, snapshot: &Snapshot) -> Message {
    let action = match (card.map(|card| card.kind), snapshot.host) {
        (Some(JobKind::Module), Host::Node) => return message("module-starts-node"),
        (Some(JobKind::Await), _) => message("action-resumes"),
        (Some(JobKind::Input(InputAction::Press)), _) => message("action-press"),
        (Some(JobKind::Input(InputAction::Release)), _) => message("action-release"),
        (Some(JobKind::Engine(job)), _) => message("action-engine").with("purpose", purpose(job)),
        (Some(JobKind::Network), _) => message("action-network"),
        (Some(JobKind::Continuation(_)), _) => message("action-continuation"),
        (Some(JobKind::PerformanceReport), _) => message("action-performance-report"),
        (Some(JobKind::Interval(_)), Host::Browser) => message("action-beats"),
        (Some(JobKind::Io), _) => message("action-pool"),
        (Some(JobKind::Socket | JobKind::Request(_)), _) => message("action-io"),
        (Some(JobKind::Message), _) => message("action-message"),
        (Some(JobKind::Close), _) => message("action-close"),
        (Some(JobKind::Rendering), _) => message("action-rendering"),
        (Some(JobKind::RejectionReport), _) => message("action-rejection-report"),
        _ => message("action-runs"),
    };
    let sentence = match why {
        StartReason::StackEmptied => message("started-stack-emptied"),
        StartReason::MicrotasksDrain => message("started-microtasks-drain"),
        StartReason::TicksGoFirst => message("started-ticks-first"),
        StartReason::TicksDrain => message("started-ticks-drain"),
        StartReason::TicksDone => message("started-ticks-done"),
        StartReason::MicrotasksDone => message("started-microtasks-done"),
        StartReason::OldestTask => message("started-oldest-task"),
        StartReason::HigherPriority => message("started-higher-priority"),
        StartReason::FrameCallback => message("started-frame-callback"),
        StartReason::InPhase(phase) => {
            let id = if Tone::of_lane(Lane::Phase(phase)) == Tone::Task {
                "started-in-phase"
            } else {
                "started-in-io-phase"
            };
            let turn = snapshot.phase.map_or(0, |(_, turn)| turn);
            message(id).with("phase", message(phase_name(phase).0)).with("turn", turn)
        }
    };
    sentence.with("action", card.into_iter().fold(action, |action, card| action.with("job", mention(card))))
}

fn left(exit: &Exit, tone: Tone) -> Message {
    match exit {
        Exit::Returned(None) => message("returned"),
        Exit::Returned(Some(value)) => message("returned-value").with("text", Arg::code(excerpt(value), tone)),
        Exit::Threw => message("threw"),
        Exit::Awaited => message("awaited"),
        Exit::Yielded => message("yielded"),
        Exit::Unknown => message("left"),
    }
}

fn logged(level: Level, text: &str, snapshot: &Snapshot) -> Message {
    let text = match excerpt(text) {
        text if text.is_empty() => message("logged-blank").into(),
        text => Arg::code(text, tone(snapshot)),
    };
    let sentence = match (level, snapshot.running()) {
        (Level::Uncaught, _) if snapshot.host == Host::Browser => message("uncaught-browser"),
        (Level::Uncaught, _) => message("uncaught-node"),
        (Level::Alert, _) => message("alerted"),
        (Level::Unhandled, _) => message("unhandled"),
        (_, None) => message("logged-by-host"),
        (_, Some(running)) => {
            let phases = [Phase::Timers, Phase::Check].map(Lane::Phase);
            let mut lanes = [Lane::NextTick, Lane::Microtasks, Lane::Tasks].into_iter().chain(phases);
            let queued = lanes.find_map(|lane| snapshot.board.queued(lane).next());
            let sentence =
                queued.map_or(message("logged"), |next| message("logged-ahead").with("job", mention(&next.card)));
            sentence.with("source", source(running, snapshot))
        }
    };
    sentence.with("text", text)
}

/// Who logs: a function that the running job has called, or else that job.
fn source(running: &Card, snapshot: &Snapshot) -> Arg {
    match (snapshot.stack.last(), outer_job(snapshot).map(|outer| outer.kind)) {
        (Some(Frame::Call(call)), _) if !snapshot.is_callback(snapshot.stack.len() - 1) => match call.label {
            Label::Function(_) => mention_call(call, tone(snapshot)),
            _ => message("mention-function").into(),
        },
        (_, Some(outer @ (JobKind::PerformanceReport | JobKind::Message))) => message(logger(outer)).into(),
        _ => message(logger(running.kind)).into(),
    }
}

fn logger(kind: JobKind) -> &'static str {
    use JobKind::*;
    match kind {
        Script | Module => "by-top-level",
        Then | Catch | Finally | Await | Microtask | Engine(_) => "by-microtask",
        Mutations | Resizes | Intersections => "by-dom-observer",
        Input(_) | Loading => "by-listener",
        NextTick => "by-tick",
        Timeout(_) | Interval(_) => "by-timer",
        Posted(_) | Continuation(_) => "by-posted",
        IdleCallback => "by-idle",
        PerformanceReport => "by-observer",
        Network => "by-io",
        Immediate => "by-immediate",
        Message => "by-message",
        Io | Handle(_) | Socket | Request(_) | Close => "by-io",
        AnimationFrame | Rendering => "by-frame",
        RejectionReport | Listener => "by-listener",
    }
}
