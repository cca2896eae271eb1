//! One snippet that sees different values on the two sides.

use super::globals::Global;
use super::words::words;
use super::{Divergence, Parting, Side, Witness};
use crate::{Frame, Host, Span};

impl Parting<'_> {
    pub(super) fn by_value(&self) -> Option<Divergence> {
        let source = self.shared_source?;
        let [left, right] = self.witnesses.each_ref().map(|witness| witness.next()?.span);
        let call = left.filter(|_| left == right);
        call.and_then(|call| self.by_call(&text_of(call, source)))
            .or_else(|| self.by_earlier_order())
            .or_else(|| self.by_choice())
            .or_else(|| self.by_probe(&words(source)))
            .or(call.map(|call| Divergence::SameCall { line: call.line }))
    }

    /// `code` is the call that logs the line on both sides.
    fn by_call(&self, code: &str) -> Option<Divergence> {
        let [left, right] = &self.witnesses;
        if without_stack(left.next()?.text).eq(without_stack(right.next()?.text)) {
            return Some(Divergence::StackTrace);
        }
        let words = words(code);
        self.either(timer_id).or_else(|| self.by_probe(&words)).or_else(|| self.by_this(&words))
    }

    /// Top-level `this` is `undefined` in any module, and otherwise the host's choice.
    fn by_this(&self, call: &[&str]) -> Option<Divergence> {
        let [left, right] =
            self.witnesses.each_ref().map(|witness| (!witness.setting.module).then_some(witness.setting.host));
        // With no braces, the call holds no function that could have a `this` of its own.
        let reads_this = call.windows(2).any(|pair| pair[0] != "." && pair[1] == "this") && !call.contains(&"{");
        let witness = &self.witnesses[0];
        let is_top_level = matches!(
            &witness.playback.moment(witness.step())?.snapshot.stack[..],
            [Frame::Job { card, .. }] if card.kind.is_top_level()
        );
        (left != right && reads_this && is_top_level).then_some(Divergence::TopLevelThis)
    }

    fn by_probe(&self, code: &[&str]) -> Option<Divergence> {
        let whole = words(self.shared_source?);
        let declares = |name| {
            whole.windows(2).any(|pair| pair[1] == name && ["const", "let", "var", "function"].contains(&pair[0]))
        };
        let mut seen = Vec::new();
        (0..code.len()).find_map(|start| {
            let (["typeof", name, ..] | ["globalThis", ".", name, ..]) = code[start..] else { return None };
            let global = Global::named(name).filter(|_| !seen.contains(&name))?;
            seen.push(name);
            self.either(|side, own, other| {
                let is_lacking = !global.is_in(own.setting) && global.is_in(other.setting) && !declares(name);
                is_lacking.then_some(Divergence::Probed { side, name: global.name })
            })
        })
    }
}

fn text_of(span: Span, source: &str) -> String {
    let units: Vec<_> = source.encode_utf16().take(span.end as usize).skip(span.start as usize).collect();
    String::from_utf16_lossy(&units)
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
