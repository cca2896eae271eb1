//! An error's heading: its stack, named after its class and cleared of repetition.

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};

use crate::kind::is_error;
use crate::naming::Name;
use crate::printer::Printer;
use crate::proxy::unwrapped;
use crate::reflect::{as_text, catch, get, key, own, to_text};
use crate::style::Style;
use crate::text::hang;

const FRAME_START: &str = "\n    at";
/// Fewer frames in common with the cause are printed in full.
const FEWEST_SHARED: usize = 4;
/// Stacks of the default length are never searched for repeats.
const MOST_UNCOLLAPSED: usize = 10;
const FEWEST_REPEATED: usize = 3;

impl Printer<'_> {
    pub fn error(&mut self, error: &JsObject, name: &Name, keys: &mut Vec<PropertyKey>) -> JsResult<String> {
        let Ok(stack) = catch(self.stack(error))? else { return Ok("[object Error]".to_owned()) };
        let message = self.readable(error, "message")?;
        let own_name = self.readable(error, "name")?;

        if !self.options.show_hidden {
            let is_in_stack = |value: &JsValue| as_text(value).is_none_or(|text| stack.contains(&text));
            keys.retain(|listed| {
                let repeats =
                    |name, value: &Option<JsValue>| *listed == key(name) && value.as_ref().is_some_and(is_in_stack);
                *listed != key("stack") && !repeats("message", &message) && !repeats("name", &own_name)
            });
        }
        let has_errors = self.readable(error, "errors")?.and_then(|it| it.as_object()).is_some_and(|it| it.is_array());
        for (hidden, applies) in [(key("cause"), true), (key("errors"), has_errors)] {
            if applies && own(error, &hidden).is_some() && !keys.contains(&hidden) {
                keys.push(hidden);
            }
        }

        let stack = match own_name.filter(|own_name| !own_name.is_null_or_undefined()) {
            None => named_after_class(stack, "Error", name),
            Some(own_name) => match to_text(&own_name, self.context)? {
                text if own_name.is_string() => named_after_class(stack, &text, name),
                text => stack.replacen(&text, &format!("{text} [{}]", name.label("Error", None)), 1),
            },
        };
        // A message may itself hold lines that look like frames.
        let message = message.as_ref().and_then(as_text).unwrap_or_default();
        let message_end = stack.find(&message).filter(|&start| start > 0).map_or(0, |start| start + message.len());
        let text = match stack[message_end..].find(FRAME_START) {
            Some(offset) => {
                let (summary, frames) = stack.split_at(message_end + offset + 1);
                summary.to_owned() + &self.frames(error, frames)?.join("\n")
            }
            None => format!("[{stack}]"),
        };
        Ok(hang(&text, self.indentation))
    }

    /// A property's value, or `None` if its getter throws.
    fn readable(&mut self, error: &JsObject, name: &str) -> JsResult<Option<JsValue>> {
        Ok(catch(get(error, &key(name), self.context))?.ok())
    }

    fn stack(&mut self, error: &JsObject) -> JsResult<String> {
        let Some(stack) = self.readable(error, "stack")?.filter(JsValue::to_boolean) else {
            return self.summary(error);
        };
        if let Some(text) = as_text(&stack) {
            return Ok(text);
        }
        self.open.push(error.clone());
        let stack = self.indented(&stack, 0, 4);
        self.open.pop();
        Ok(format!("{}\n    {}", self.summary(error)?, stack?))
    }

    /// What `Error.prototype.toString` would give.
    fn summary(&mut self, error: &JsObject) -> JsResult<String> {
        let mut parts = Vec::new();
        for (name, default) in [("name", "Error"), ("message", "")] {
            let value = get(error, &key(name), self.context)?;
            parts.push(if value.is_undefined() { default.to_owned() } else { to_text(&value, self.context)? });
        }
        parts.retain(|part| !part.is_empty());
        Ok(parts.join(": "))
    }

    fn frames(&mut self, error: &JsObject, frames: &str) -> JsResult<Vec<String>> {
        let mut frames: Vec<String> = frames.split('\n').map(str::to_owned).collect();
        let cause = self.readable(error, "cause")?.and_then(|cause| cause.as_object()).map(|cause| unwrapped(&cause));
        if let Some(cause) = cause.filter(|cause| is_error(cause, self.context)) {
            let stack = self.stack(&cause)?;
            let theirs: Vec<&str> = stack.find(FRAME_START).map_or(vec![], |at| stack[at + 1..].split('\n').collect());
            if let Some((start, length)) = shared_run(&frames, &theirs) {
                let note = format!("    ... {} lines matching cause stack trace ...", length - 2);
                frames.splice(start + 1..start + length - 1, [self.options.paint(note, Style::Undefined)]);
            }
        }
        Ok(if frames.len() > MOST_UNCOLLAPSED { self.collapse_repeats(&frames) } else { frames })
    }

    fn collapse_repeats(&self, mut frames: &[String]) -> Vec<String> {
        let mut kept = Vec::new();
        while !frames.is_empty() {
            let (period, repeats) = longest_repetition(frames).unwrap_or((1, 0));
            kept.extend_from_slice(&frames[..period]);
            if repeats > 0 {
                let what = if repeats > 1 { format!("{period} lines {repeats} times...") } else { "lines ...".into() };
                let note = format!("    ... collapsed {} duplicate lines matching above {what}", period * repeats);
                kept.push(self.options.paint(note, Style::Undefined));
            }
            frames = &frames[period * (repeats + 1)..];
        }
        kept
    }
}

/// A subclass that sets no `name` has a stack starting with `Error`; this puts the class there.
fn named_after_class(stack: String, own_name: &str, name: &Name) -> String {
    let written = if name.constructor.is_none() {
        let head = &stack[..stack.find([':', '\n']).unwrap_or(stack.len())];
        let is_name = head.starts_with(char::is_uppercase) && (head.len() < stack.len() || head.ends_with("Error"));
        if is_name { head } else { "" }
    } else {
        let leads = stack.strip_prefix(own_name).is_some_and(|rest| rest.is_empty() || rest.starts_with([':', '\n']));
        if !(leads && own_name.ends_with("Error")) {
            return stack;
        }
        own_name
    };
    let label = name.label(if written.is_empty() { "Error" } else { written }, None);
    let rest = &stack[written.len()..];
    if !label.contains(own_name) {
        format!("{label} [{own_name}]{rest}")
    } else if written.is_empty() {
        format!("{label}: {rest}")
    } else {
        format!("{label}{rest}")
    }
}

/// The start and length of the first long run of our frames that the cause has too.
fn shared_run(ours: &[String], theirs: &[&str]) -> Option<(usize, usize)> {
    (0..ours.len()).find_map(|start| {
        let from_match = theirs.iter().skip_while(|frame| **frame != ours[start]);
        let length = ours[start..].iter().zip(from_match).take_while(|(ours, theirs)| ours == *theirs).count();
        (length >= FEWEST_SHARED).then_some((start, length))
    })
}

/// The length of the leading group of frames whose repeats cover the most lines, and how often it repeats.
fn longest_repetition(frames: &[String]) -> Option<(usize, usize)> {
    let mut best = None;
    let mut most_covered = FEWEST_REPEATED - 1;
    for period in 1..=frames.len() / 2 {
        if frames.len() - period <= most_covered {
            break;
        }
        let repeats = frames.chunks(period).skip(1).take_while(|group| *group == &frames[..period]).count();
        if period * repeats > most_covered {
            (best, most_covered) = (Some((period, repeats)), period * repeats);
        }
    }
    best
}
