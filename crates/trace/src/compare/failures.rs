//! A side that throws, stops, or never gets to a line.

use super::align::headline;
use super::globals::Global;
use super::{Divergence, Parting, Side, Witness};
use crate::{Cause, ConsoleWrite, Ending, Entry, Event, ExitReason, Host, JobKind, Level};

/// V8 raises these for a write that sloppy code would skip in silence.
const STRICT_ERRORS: [&str; 5] = [
    "Cannot assign to read only property",
    "Cannot add property",
    "Cannot delete property",
    "Cannot create property",
    "which has only a getter",
];

/// How many lines after the first difference an error can still be its cause.
const LATEST_ERROR: usize = 100;

const TIMEOUT_METHODS: [&str; 4] = ["ref", "unref", "hasRef", "refresh"];

fn is_report(write: &ConsoleWrite) -> bool {
    matches!(write.level, Level::Uncaught | Level::Unhandled)
}

impl Parting<'_> {
    pub(super) fn by_failure(&self) -> Option<Divergence> {
        self.either(unparsed)
            .or_else(|| self.either(|side, own, other| missing_api(side, own, other, self.is_same_code())))
            .or_else(|| self.either(|side, own, other| self.own_error(side, own, other)))
            .or_else(|| self.either(fatal_in_node))
            .or_else(|| self.either(thrown))
            .or_else(|| self.either(cut_short))
    }

    pub(super) fn by_absence(&self) -> Option<Divergence> {
        let only_here = |side, own: &Witness, other: &Witness| {
            let key = own.keys.get(own.row)?;
            let is_answered = other.keys.get(other.row).is_none_or(|theirs| own.keys[own.row..].contains(theirs));
            (is_answered && !other.keys[other.row..].contains(key)).then_some(Divergence::OnlyHere(side))
        };
        self.either(from_input)
            .or_else(|| self.either(|side, own, other| self.unrefed(side, own, other)))
            .or_else(|| self.either(only_here))
    }

    /// An error, reported or logged, that comes of the host or the module kind.
    fn own_error(&self, side: Side, own: &Witness, other: &Witness) -> Option<Divergence> {
        let write = own.next_error().or(own.next()).filter(|write| !other.says(headline(write.text)))?;
        let error = headline(write.text).to_owned();
        let calls_timeout =
            TIMEOUT_METHODS.iter().any(|method| error.ends_with(&format!(".{method} is not a function")));
        if calls_timeout
            && [own.setting.host, other.setting.host] == [Host::Browser, Host::Node]
            && own.has_added(is_timer)
        {
            return Some(Divergence::TimerMethod { side, error });
        }
        // In a module, and only there, assigning to an undeclared name throws.
        let is_strict = STRICT_ERRORS.iter().any(|text| error.contains(text))
            || error.ends_with(" is not defined") && own.setting.host == other.setting.host;
        (is_strict && self.is_same_code() && own.setting.module && !other.setting.module)
            .then_some(Divergence::StrictMode { side, error })
    }

    fn unrefed(&self, side: Side, own: &Witness, other: &Witness) -> Option<Divergence> {
        let exited = matches!(own.playback.ending()?, Ending::Exited { why: ExitReason::LoopEmpty, .. });
        let logger =
            other.causes.life(other.causes.writes.get(other.row)?.job.filter(|_| exited && self.is_same_code())?);
        let board = &own.playback.head().main().board;
        let phases = [crate::Phase::Timers, crate::Phase::Check].map(crate::Lane::Phase);
        let left_behind = board.waiting().chain(phases.into_iter().flat_map(|lane| board.queued(lane)));
        let mut unrefed = left_behind.filter(|pending| !board.is_refed(pending.job) && pending.card.span.is_some());
        let job = unrefed
            .find(|pending| other.causes.lineage(logger).any(|life| life.actor.card.span == pending.card.span))?;
        (!own.keys[own.row..].contains(&other.keys[other.row])).then(|| Divergence::Unrefed(side, job.card.clone()))
    }
}

fn is_timer(kind: JobKind) -> bool {
    matches!(kind, JobKind::Timeout(_) | JobKind::Interval(_))
}

impl Witness<'_> {
    fn next_error(&self) -> Option<&ConsoleWrite<'_>> {
        self.next().filter(|write| is_report(write))
    }

    fn says(&self, text: &str) -> bool {
        self.rest().iter().any(|write| write.text.contains(text))
    }

    fn has_added(&self, is_it: impl Fn(JobKind) -> bool) -> bool {
        self.playback
            .entries()
            .iter()
            .any(|Entry { event, .. }| matches!(event, Event::Added { card, .. } if is_it(card.kind)))
    }
}

fn unparsed(side: Side, own: &Witness, _: &Witness) -> Option<Divergence> {
    let Ending::SyntaxError { message, .. } = own.playback.ending()? else { return None };
    Some(Divergence::Syntax { side, error: message.clone() })
}

/// The error can show well after the first line that it costs, as when it rejects an async function.
fn missing_api(side: Side, own: &Witness, other: &Witness, is_same_code: bool) -> Option<Divergence> {
    const COMPLAINT: &str = " is not defined";
    own.rest().iter().enumerate().take(LATEST_ERROR).find_map(|(distance, write)| {
        let error = headline(write.text.lines().find(|line| line.contains(COMPLAINT))?);
        let name = error.split_once(COMPLAINT)?.0.rsplit(' ').next()?;
        let global = Global::named(name).filter(|global| !global.is_in(own.setting));
        let counterpart = match name {
            "process" => other.has_added(|kind| kind == JobKind::NextTick).then_some("queueMicrotask"),
            _ => global.and_then(|global| global.counterpart),
        };
        // Any other name that one snippet finds in only one of two hosts is that host's too.
        let is_api = global.is_some()
            || is_same_code && own.setting.host != other.setting.host && own.setting.module == other.setting.module;
        let is_cause = is_api && (distance == 0 || write.level == Level::Unhandled);
        (is_cause && !other.says(&format!("{name}{COMPLAINT}"))).then(|| Divergence::MissingApi {
            side,
            name: name.into(),
            error: error.to_owned(),
            counterpart,
        })
    })
}

fn fatal_in_node(side: Side, own: &Witness, other: &Witness) -> Option<Divergence> {
    let level = match own.playback.ending()? {
        Ending::Exited { why: ExitReason::UncaughtException, .. } => Level::Uncaught,
        Ending::Exited { why: ExitReason::UnhandledRejection, .. } => Level::Unhandled,
        _ => return None,
    };
    // Node's report is its last write but for those of `exit` listeners.
    let report = own.writes.iter().rposition(is_report).filter(|report| *report <= own.row)?;
    let error = headline(own.writes[report].text);
    let is_same_error = |write: &ConsoleWrite| {
        let theirs = headline(write.text);
        // Node wraps a reason that is no error in one of its own.
        write.level == level && (theirs == error || own.writes[report].text.contains(&format!("reason \"{theirs}\"")))
    };
    (other.setting.host == Host::Browser && other.writes[report..].iter().any(is_same_error))
        .then_some(Divergence::FatalInNode(side, level))
}

fn thrown(side: Side, own: &Witness, other: &Witness) -> Option<Divergence> {
    let error = headline(own.next_error()?.text);
    (!other.says(error)).then(|| Divergence::Throws { side, error: error.to_owned() })
}

fn cut_short(side: Side, own: &Witness, _: &Witness) -> Option<Divergence> {
    match own.playback.ending().filter(|_| own.next().is_none())? {
        Ending::Idle | Ending::StillWaiting { .. } | Ending::Exited { why: ExitReason::LoopEmpty, .. } => None,
        ending => Some(Divergence::Ended(side, ending.clone())),
    }
}

fn from_input(side: Side, own: &Witness, other: &Witness) -> Option<Divergence> {
    let Cause::Scenario(Some(input)) = own.causes.chain(own.row).pop()?.cause else { return None };
    let is_input = matches!(input.card.kind, JobKind::Input(_) | JobKind::Request(_));
    (is_input && own.setting.host != other.setting.host).then_some(Divergence::Input(side, input.card))
}
