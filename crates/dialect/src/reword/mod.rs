//! Puts the errors that Boa makes into V8's words.

mod rules;

use boa_engine::builtins::error::Error;
use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use crate::builtin::{Call, hidden, own_property, own_text, text, wrap_at};
use crate::{Site, backtrace, describe, stack};

/// What is known about a failure besides Boa's message.
struct Facts<'a> {
    site: Option<Site>,
    /// The call of a built-in that failed, and that built-in's path.
    call: Option<(&'a Call<'a>, &'static str)>,
}

pub(crate) fn install(context: &Context) {
    for path in rules::QUOTING_BUILTINS {
        wrap_at(path, move |call, context| call_and_reword(call, path, context), context);
    }
}

/// Rewords an error that Boa made and gives it its stack. Any other value is left alone.
pub fn reword(value: &JsValue, context: &mut Context) {
    let Some(error) = made_by_boa(value) else { return };
    let site = backtrace::frames(&error, 1, context).pop().and_then(|frame| frame.location?.site);
    reword_message(&error, &Facts { site, call: None }, context);
    // This fails only if the user froze the error, which then stays as it is.
    let _ = stack::attach_to_new(&error, None, context);
}

/// An error that the user constructed, or that has been reworded, has a stack.
fn made_by_boa(value: &JsValue) -> Option<JsObject> {
    value.as_object().filter(|object| object.is::<Error>() && own_property(object, "stack").is_none())
}

fn reword_message(error: &JsObject, facts: &Facts, context: &mut Context) {
    if let Some(message) = own_text(error, "message").and_then(|message| translate(&message, facts, context)) {
        error.insert_property(js_string!("message"), hidden(text(message)));
    }
}

fn call_and_reword(call: &Call, path: &'static str, context: &mut Context) -> JsResult<JsValue> {
    let facts = Facts { site: None, call: Some((call, path)) };
    let mut result = call.proceed(call.args, context);
    match &mut result {
        // An error that came through the user's code has frames in its text, and is not this call's.
        Err(error) if error.as_native().is_some() && !error.to_string().contains("\n    at ") => {
            if let Some(native) = error.as_native_mut()
                && let Some(message) = translate(native.message(), &facts, context)
            {
                *native = native.clone().with_message(message);
            }
        }
        Ok(value) if path.starts_with("Promise.") => {
            let promise = value.as_object().and_then(|object| JsPromise::from_object(object).ok());
            if let Some(PromiseState::Rejected(reason)) = promise.map(|promise| promise.state())
                && let Some(error) = made_by_boa(&reason)
            {
                reword_message(&error, &facts, context);
            }
        }
        _ => {}
    }
    result
}

fn translate(message: &str, facts: &Facts, context: &mut Context) -> Option<String> {
    rules::RULES.iter().find_map(|(pattern, template)| fill(template, matching(pattern, message)?, facts, context))
}

/// What the pattern's `*` stands for in the message.
fn matching<'a>(pattern: &str, message: &'a str) -> Option<&'a str> {
    match pattern.split_once('*') {
        Some((before, after)) => message.strip_prefix(before)?.strip_suffix(after),
        None => (pattern == message).then_some(""),
    }
}

/// `None` when the template asks for a fact that is not known, or for a condition that does not hold.
fn fill(template: &str, wildcard: &str, facts: &Facts, context: &mut Context) -> Option<String> {
    let mut pieces = template.split('{');
    let mut message = pieces.next()?.to_owned();
    for piece in pieces {
        let (slot, rest) = piece.split_once('}')?;
        message += &if slot == "*" { wildcard.to_owned() } else { facts.get(slot, wildcard, context)? };
        message += rest;
    }
    Some(message)
}

impl Facts<'_> {
    fn get(&self, slot: &str, wildcard: &str, context: &mut Context) -> Option<String> {
        let holds = |condition: bool| condition.then(String::new);
        if let Some((call, path)) = self.call {
            let (slot, detail) = slot.split_once(' ').unwrap_or((slot, ""));
            let arg = detail.parse().map(|index| call.arg(index)).unwrap_or_default();
            return match slot {
                "in" => holds(detail.split(' ').any(|start| path.starts_with(start))),
                "lacks" => holds(own_property(&arg.as_object()?, wildcard).is_none()),
                "this" => Some(describe::plain(call.this, context)),
                "flags" if arg.is_undefined() => holds(true),
                "arg" | "flags" => Some(describe::plain(&arg, context)),
                "typed" => Some(describe::typed(&arg, context)),
                "entry" => {
                    let items = arg.as_object()?.borrow().properties().index_property_values().collect::<Vec<_>>();
                    let first = items.iter().filter_map(|item| item.value()).find(|item| !item.is_object())?;
                    Some(describe::plain(first, context))
                }
                _ => None,
            };
        }
        match (slot, self.site.as_ref()) {
            ("otherwise", _) => holds(true),
            ("callee", Some(Site::Call { callee })) | ("constructor", Some(Site::New { callee })) => {
                Some(callee.clone())
            }
            ("method", Some(Site::Call { callee })) => callee.rsplit('.').next().map(str::to_owned),
            ("early", Some(Site::EarlyRead { name })) => {
                (wildcard.is_empty() || wildcard == name).then(|| name.clone())
            }
            ("subject", Some(Site::Iterate { subject })) => Some(subject.clone()),
            (_, Some(Site::Call { callee })) => {
                holds(callee.rsplit('.').next() == Some(slot.strip_prefix("calling ")?))
            }
            _ => None,
        }
    }
}
