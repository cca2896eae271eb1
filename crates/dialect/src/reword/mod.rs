//! Puts the errors that Boa makes into V8's words.

mod rules;
mod writes;

use boa_engine::builtins::error::Error;
use boa_engine::builtins::promise::PromiseState;
use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use crate::builtin::{Call, hidden, own_property, own_text, text, wrap_at};
use crate::{Site, backtrace, checks, describe, stack};

/// What is known about a failure besides Boa's message.
struct Facts<'a> {
    sites: Vec<Site>,
    /// The call of a built-in that failed, and that built-in's path.
    call: Option<(&'a Call<'a>, &'static str)>,
}

pub(crate) fn install(context: &Context) {
    wrap_at("RegExp", same_regexp, context);
    for path in rules::QUOTING_BUILTINS {
        wrap_at(path, move |call, context| call_and_reword(call, path, context), context);
    }
}

/// Rewords an error that Boa made and gives it its stack. Any other value is left alone.
pub fn reword(value: &JsValue, context: &mut Context) {
    let Some(error) = made_by_boa(value) else { return };
    let sites = backtrace::origin(&error, context).map(|location| location.sites).unwrap_or_default();
    let facts = Facts { sites, call: None };
    if let Some(message) = own_text(&error, "message").and_then(|message| translate(&message, &facts, context)) {
        error.insert_property(js_string!("message"), hidden(text(message)));
    }
    // This fails only if the user froze the error, which then stays as it is.
    let _ = stack::attach_to_new(&error, None, context);
}

/// An error that the user constructed, or that has been reworded, has a stack.
fn made_by_boa(value: &JsValue) -> Option<JsObject> {
    value.as_object().filter(|object| object.is::<Error>() && own_property(object, "stack").is_none())
}

fn call_and_reword(call: &Call, path: &'static str, context: &mut Context) -> JsResult<JsValue> {
    let facts = Facts { sites: Vec::new(), call: Some((call, path)) };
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
        // A combinator rejects instead of throwing.
        Ok(value) if path.starts_with("Promise.") && !checks::may_be_iterable(&call.arg(0), context) => {
            if let Some(PromiseState::Rejected(reason)) = value.as_promise().map(|promise| promise.state())
                && let Some(error) = reason.as_object().filter(|reason| reason.is::<Error>())
                && let Some(message) = fill(rules::ARGUMENT_NOT_ITERABLE, "", &facts, context)
            {
                error.insert_property(js_string!("message"), hidden(text(message)));
            }
        }
        _ => {}
    }
    result
}

/// `RegExp(pattern)` gives back a pattern of its own making, which Boa can no longer tell once it is wrapped.
fn same_regexp(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let made_by = context.intrinsics().constructors().regexp().prototype();
    match call.arg(0).as_object().filter(|_| call.this.is_undefined() && call.arg(1).is_undefined()) {
        Some(pattern) if pattern.prototype() == Some(made_by) => Ok(pattern.into()),
        _ => call.proceed(call.args, context),
    }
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
        let (slot, detail) = slot.split_once(' ').unwrap_or((slot, ""));
        match self.call {
            Some((_, path)) if slot == "in" => holds(detail.split(' ').any(|start| path.starts_with(start))),
            Some((call, _)) => from_call(call, slot, detail, wildcard, context),
            None if slot == "otherwise" => holds(true),
            None => {
                let at_site = self.sites.iter().find_map(|site| from_site(site, slot, detail, wildcard));
                at_site.or_else(|| from_notes(slot, wildcard, context))
            }
        }
    }
}

fn holds(condition: bool) -> Option<String> {
    condition.then(String::new)
}

fn from_call(call: &Call, slot: &str, index: &str, wildcard: &str, context: &mut Context) -> Option<String> {
    let arg = index.parse().map_or_else(|_| call.this.clone(), |index| call.arg(index));
    match slot {
        "flags" if arg.is_undefined() => holds(true),
        "this" | "arg" | "flags" => Some(describe::plain(&arg, context)),
        "typed" => Some(describe::typed(&arg, context)),
        "lacks" => holds(own_property(&arg.as_object()?, wildcard).is_none()),
        "unwritable" => writes::failed_write(&arg, wildcard, context),
        "entry" => {
            let items = arg.as_object()?.borrow().properties().index_property_values().collect::<Vec<_>>();
            let first = items.iter().filter_map(|item| item.value()).find(|item| !item.is_object())?;
            Some(describe::plain(first, context))
        }
        _ => None,
    }
}

fn from_site(site: &Site, slot: &str, detail: &str, wildcard: &str) -> Option<String> {
    match (slot, site) {
        ("callee", Site::Call { callee }) | ("constructor", Site::New { callee }) => Some(callee.clone()),
        ("method", Site::Call { callee }) => callee.rsplit('.').next().map(str::to_owned),
        ("class", Site::Call { callee }) => {
            callee.rsplit('.').find(|name| name.starts_with(char::is_uppercase)).map(str::to_owned)
        }
        ("detached", Site::Call { callee }) => holds(!callee.contains(['.', '['])),
        ("calling", Site::Call { callee }) => {
            holds(detail.split(' ').any(|name| callee.rsplit('.').next() == Some(name)))
        }
        ("early", Site::EarlyUse { name }) => (wildcard.is_empty() || wildcard == name).then(|| name.clone()),
        ("private", Site::Private { name, written }) => (*written == (detail == "written")).then(|| name.clone()),
        _ => None,
    }
}

fn from_notes(slot: &str, wildcard: &str, context: &mut Context) -> Option<String> {
    let noted = |name, context: &mut Context| Some(describe::plain(&checks::note(name, context)?, context));
    match slot {
        "target" | "key" => noted(slot, context),
        "pattern" => Some(noted(slot, context)?.replace("{value}", wildcard)),
        "failed-write" => writes::failed_write(&checks::note("target", context)?, wildcard, context),
        "failed-delete" => {
            Some(writes::failed_delete(&checks::note("target", context)?, &noted("key", context)?, context))
        }
        _ => None,
    }
}
