//! Says where time went: in which callbacks, and on which line. It sees every entry, folded or not.

use loopscope_trace::{Blame, Entry, Event, Frame, JobKind, LONG_SCRIPT, MILLISECOND, Nanos, ScriptRun};

#[derive(Default)]
pub(crate) struct Profile {
    scripts: Vec<ScriptRun>,
    /// A sample is taken each millisecond, and those at one place are summed.
    samples: Vec<Blame>,
    last: Nanos,
}

impl Profile {
    pub fn starting_at(now: Nanos) -> Self {
        Self { last: now, ..Self::default() }
    }

    /// Takes in the time that led up to an entry, during which `stack` was running.
    pub(super) fn sample(&mut self, entry: &Entry, stack: &[Frame]) {
        let time = (entry.at / MILLISECOND - std::mem::replace(&mut self.last, entry.at) / MILLISECOND) * MILLISECOND;
        let Some(top) = stack.last() else { return };
        if let Some(script) = self.scripts.last_mut() {
            script.until = entry.at;
        }
        let Some(span) = entry.span.filter(|_| time > 0) else { return };
        let (function, from) = match top {
            Frame::Call(call) => (call.label.clone(), call.from),
            Frame::Job { .. } => Default::default(),
        };
        match self.samples.iter_mut().find(|sample| sample.span.line == span.line && sample.from == from) {
            Some(sample) => sample.time += time,
            None => self.samples.push(Blame { span, function, from, time }),
        }
    }

    /// Takes in an entry that has left the call stack as `stack`.
    pub(super) fn follow(&mut self, entry: &Entry, stack: &[Frame]) {
        match (&entry.event, stack.last()) {
            (Event::Started { .. } | Event::Invoked { .. }, Some(Frame::Job { card, .. }))
                if !card.kind.is_between_tasks() =>
            {
                self.drop_short_script();
                self.scripts.push(ScriptRun { kind: card.kind, function: None, since: entry.at, until: entry.at });
            }
            (Event::Entered(call), _) => {
                if let Some(script) = self.scripts.last_mut().filter(|script| !script.kind.is_top_level()) {
                    script.function.get_or_insert_with(|| call.label.clone());
                }
            }
            _ => {}
        }
    }

    fn drop_short_script(&mut self) {
        self.scripts.pop_if(|script| script.until - script.since <= LONG_SCRIPT || script.kind == JobKind::Rendering);
    }

    pub fn finish(mut self) -> (Vec<ScriptRun>, Option<Blame>) {
        self.drop_short_script();
        (self.scripts, self.samples.into_iter().rev().max_by_key(|sample| sample.time))
    }
}
