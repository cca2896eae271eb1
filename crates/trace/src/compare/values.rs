//! One snippet that sees different values on the two sides.

use super::{Divergence, Parting, Side, Witness};
use crate::{Host, Quirk};

impl Parting<'_> {
    pub(super) fn by_value(&self) -> Option<Divergence> {
        if !self.same_code {
            return None;
        }
        let [left, right] = self.witnesses.each_ref().map(Witness::next);
        let call = left
            .zip(right)
            .and_then(|(left, right)| Some((left.span.filter(|_| left.span == right.span)?, left, right)));
        if let Some((_, left, right)) = call {
            if let Some(timer_id) = self.either(timer_id) {
                return Some(timer_id);
            }
            if without_stack(left.text).eq(without_stack(right.text)) {
                return Some(Divergence::StackTrace);
            }
        }
        // What the logging job has just met is nearer to the line than any order of earlier jobs.
        self.either(|side, own, other| self.latest_quirk(side, own, other, own.logger_start()))
            .or_else(|| self.by_earlier_order())
            .or_else(|| self.by_choice())
            .or_else(|| self.either(|side, own, other| self.latest_quirk(side, own, other, 0)))
            .or(call.map(|(span, ..)| Divergence::SameCall { line: span.line }))
    }

    /// Top-level `this` is `undefined` in any module, and otherwise the host's choice.
    pub(super) fn this_differs(&self) -> bool {
        let [left, right] =
            self.witnesses.each_ref().map(|witness| (!witness.setting.module).then_some(witness.setting.host));
        left != right
            && self.witnesses.iter().any(|witness| witness.quirks().any(|quirk| *quirk == Quirk::TopLevelThis))
    }

    fn latest_quirk(&self, side: Side, own: &Witness, other: &Witness, since: usize) -> Option<Divergence> {
        own.quirks_since(since).find_map(|quirk| match quirk {
            Quirk::TopLevelThis => self.this_differs().then_some(Divergence::TopLevelThis),
            Quirk::Lacks(name) => {
                let is_alone = own.setting != other.setting && !other.quirks().any(|theirs| theirs == quirk);
                is_alone.then(|| Divergence::Probed { side, name: name.clone() })
            }
        })
    }
}

impl Witness<'_> {
    /// The step at which the job behind the next write started.
    fn logger_start(&self) -> usize {
        let logger = self.causes.writes.get(self.row).and_then(|write| write.job);
        logger.map_or(self.step(), |job| self.causes.life(job).start.step)
    }
}

fn without_stack(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !(line.starts_with(' ') && line.trim_start().starts_with("at ")))
}

fn timer_id(side: Side, own: &Witness, other: &Witness) -> Option<Divergence> {
    let (before, _) = own.next()?.text.split_once("Timeout {\n")?;
    let is_number = other.next()?.text.strip_prefix(before)?.starts_with(|first: char| first.is_ascii_digit());
    (is_number && [own.setting.host, other.setting.host] == [Host::Node, Host::Browser])
        .then_some(Divergence::TimerId(side))
}
