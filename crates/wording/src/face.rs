//! What is written on a card.

use loopscope_trace::{
    Call, Card, Delay, EngineJob, Event, Frame, HandleKind, InputAction, JobId, JobKind, Label, Level, Moment,
    PageEvent, Phase, Span,
};

use super::{Tone, excerpt};
use crate::messages::{Arg, Message, message};

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// Lets a card be followed from place to place.
    pub job: Option<JobId>,
    pub tone: Tone,
    pub kind: Message,
    pub what: What,
    pub span: Option<Span>,
    /// A job of the engine's own.
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum What {
    Code(String),
    Words(&'static str),
}

impl Face {
    pub fn of_card(job: Option<JobId>, card: &Card) -> Self {
        let hidden = matches!(card.kind, JobKind::Engine(_));
        let code = label_text(&card.label, "").filter(|_| !hidden);
        let what = code.map_or(What::Words(unlabelled(card.kind)), What::Code);
        Self { job, tone: Tone::of(card.kind), kind: kind_name(card.kind), what, span: card.span, hidden }
    }

    fn of_call(call: &Call, tone: Tone) -> Self {
        let what = label_text(&call.label, &call.arguments).map_or(What::Words("what-callback"), What::Code);
        let kind = message(match call.label {
            _ if call.resumed => "kind-resumed",
            Label::Function(_) => "kind-call",
            _ => "kind-anonymous",
        });
        Self { job: None, tone, kind, what, span: call.span, hidden: false }
    }
}

/// The cards of the call stack, bottom first, each at the line that its frame has reached.
pub fn stack_faces(moment: &Moment) -> Vec<Face> {
    let snapshot = &moment.snapshot;
    let mut faces: Vec<Face> = Vec::new();
    for (depth, frame) in snapshot.stack.iter().enumerate() {
        match (frame, faces.last_mut()) {
            (Frame::Job { job, card }, _) => faces.push(Face::of_card(Some(*job), card)),
            (Frame::Call(call), Some(job)) if snapshot.is_callback(depth) && !job.hidden => {
                if matches!(call.label, Label::Function(_)) {
                    job.what = Face::of_call(call, job.tone).what;
                }
            }
            (Frame::Call(call), Some(caller)) => {
                caller.span = call.from.or(caller.span);
                let tone = caller.tone;
                faces.push(Face::of_call(call, tone));
            }
            (Frame::Call(call), None) => faces.push(Face::of_call(call, Tone::Sync)),
        }
    }
    if let Some(top) = faces.last_mut() {
        top.span = snapshot.position.or(top.span);
        let tone = top.tone;
        faces.extend(api_call(moment, tone));
    }
    faces
}

/// The call into the host that this step makes, if it makes one.
fn api_call(moment: &Moment, tone: Tone) -> Option<Face> {
    let (kind, code, tone) = match &moment.entry.event {
        Event::Logged { level: Level::Log | Level::Warn | Level::Error, text } => {
            ("kind-log", format!("'{}'", excerpt(text)), tone)
        }
        Event::Page(PageEvent::Changed(change)) => ("kind-dom-write", change.target.to_string(), tone),
        Event::Page(PageEvent::ForcedLayout { read }) => ("kind-forced-layout", read.to_string(), Tone::Frame),
        Event::Added { card, .. } => ("kind-api", api_name(card.kind)?.to_owned(), Tone::of(card.kind)),
        _ => return None,
    };
    let span = Some(moment.entry.span?);
    Some(Face { job: None, tone, kind: message(kind), what: What::Code(code), span, hidden: false })
}

fn api_name(kind: JobKind) -> Option<&'static str> {
    Some(match kind {
        JobKind::Then => ".then",
        JobKind::Catch => ".catch",
        JobKind::Finally => ".finally",
        JobKind::Microtask => "queueMicrotask",
        JobKind::NextTick => "nextTick",
        JobKind::Timeout(_) => "setTimeout",
        JobKind::Interval(_) => "setInterval",
        JobKind::Immediate => "setImmediate",
        JobKind::Posted(_) => "postTask",
        JobKind::Continuation(_) => "scheduler.yield",
        JobKind::IdleCallback => "requestIdleCallback",
        JobKind::AnimationFrame => "requestAnimationFrame",
        _ => return None,
    })
}

pub fn label_text(label: &Label, arguments: &str) -> Option<String> {
    match label {
        Label::None => None,
        Label::Logs(text) => Some(format!("'{text}'")),
        Label::Function(name) => Some(format!("{name}({arguments})")),
        Label::Code(code) | Label::Step(code) => Some(code.to_string()),
    }
}

pub fn kind_name(kind: JobKind) -> Message {
    let timer = |delay: Delay, exact, raised| match delay.asked {
        Some(asked) => message(raised).with("asked", asked).with("ms", delay.ms),
        None => message(exact).with("ms", delay.ms),
    };
    message(match kind {
        JobKind::Timeout(delay) => return timer(delay, "kind-timer", "kind-timer-raised"),
        JobKind::Interval(delay) => return timer(delay, "kind-interval", "kind-interval-raised"),
        JobKind::Posted(priority) | JobKind::Continuation(priority) => {
            return message("kind-posted").with("priority", Arg::text(priority.name()));
        }
        JobKind::Network => "kind-network",
        JobKind::IdleCallback => "kind-idle-callback",
        JobKind::PerformanceReport => "kind-performance-report",
        JobKind::Script => "kind-script",
        JobKind::Input(InputAction::Press) => "kind-press",
        JobKind::Input(InputAction::Release) => "kind-click",
        JobKind::Loading => "kind-loading",
        JobKind::Mutations => "kind-mutations",
        JobKind::Resizes => "kind-resizes",
        JobKind::Intersections => "kind-intersections",
        JobKind::Module => "kind-module",
        JobKind::Then => "kind-then",
        JobKind::Catch => "kind-catch",
        JobKind::Finally => "kind-finally",
        JobKind::Await => "kind-await",
        JobKind::Microtask => "kind-microtask",
        JobKind::Engine(_) => "kind-engine",
        JobKind::NextTick => "kind-next-tick",
        JobKind::Immediate => "kind-immediate",
        JobKind::Message => "kind-message",
        JobKind::Io => "kind-io",
        JobKind::AnimationFrame => "kind-animation-frame",
        JobKind::Rendering => "kind-rendering",
        JobKind::RejectionReport => "kind-rejection-report",
        JobKind::Listener => "kind-listener",
        JobKind::Handle(HandleKind::Server) => "kind-server",
        JobKind::Handle(HandleKind::Socket) | JobKind::Socket => "kind-socket",
        JobKind::Handle(HandleKind::Port) => "kind-port",
        JobKind::Handle(HandleKind::Worker) => "kind-worker",
        JobKind::Close => "kind-close",
        JobKind::Request(number) => return message("kind-request").with("number", number),
    })
}

/// The ids of a phase's name and of its subtitle.
pub fn phase_name(phase: Phase) -> (&'static str, &'static str) {
    match phase {
        Phase::Timers => ("phase-timers", "phase-timers-hint"),
        Phase::Pending => ("phase-pending", "phase-pending-hint"),
        Phase::IdlePrepare => ("phase-idle", "phase-idle-hint"),
        Phase::Poll => ("phase-poll", "phase-poll-hint"),
        Phase::Check => ("phase-check", "phase-check-hint"),
        Phase::Close => ("phase-close", "phase-close-hint"),
    }
}

fn unlabelled(kind: JobKind) -> &'static str {
    match kind {
        JobKind::Script | JobKind::Module | JobKind::Await => "what-top-level",
        JobKind::Continuation(_) => "what-continuation",
        JobKind::PerformanceReport => "what-performance-report",
        JobKind::Handle(_) => "what-handle",
        JobKind::Rendering => "what-rendering",
        JobKind::RejectionReport => "what-rejection-report",
        JobKind::Loading => "what-loading",
        JobKind::Engine(EngineJob::Adopt) => "what-adopt",
        JobKind::Engine(EngineJob::Settle) => "what-settle",
        JobKind::Engine(EngineJob::PassThrough) => "what-pass-through",
        JobKind::Engine(EngineJob::Combinator) => "what-combinator",
        JobKind::Engine(EngineJob::AfterFinally) => "what-after-finally",
        JobKind::Engine(EngineJob::AsyncIteration) => "what-async-iteration",
        JobKind::Engine(EngineJob::Import) => "what-import",
        JobKind::Engine(EngineJob::Internal) => "what-internal",
        _ => "what-callback",
    }
}
