//! `assert.throws` and `assert.rejects`, and their opposites.

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue, js_string};

use super::{Failure, is_pattern, matches, messages};
use crate::agent::caught;
use crate::common::api::{Members, class, closure, illegal_constructor, option};
use crate::common::values::{call_method, instance_of, is_error, rejecting, string};
use crate::node::errors::{callback_argument, invalid_argument, shown, throw};
use crate::node::util::{Strictness, deeply_equal, enumerable_keys};

pub fn define(assert: Members) -> Members {
    assert
        .method("throws", 1, |_, all, context| call_and_judge("throws", all, context))
        .method("doesNotThrow", 1, |_, all, context| call_and_judge("doesNotThrow", all, context))
        .method("rejects", 1, |_, all, context| rejecting(await_and_judge("rejects", all, context), context))
        .method("doesNotReject", 1, |_, all, context| {
            rejecting(await_and_judge("doesNotReject", all, context), context)
        })
}

fn call_and_judge(operator: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let result =
        callback_argument("fn", arguments.get_or_undefined(0), context)?.call(&JsValue::undefined(), &[], context);
    judge(operator, result.err().map(|error| caught(error, context)).transpose()?, &arguments[1..], context)
}

/// Node awaits the promise in one async function, and that function in another.
fn await_and_judge(operator: &'static str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let subject = arguments.get_or_undefined(0);
    let awaited =
        subject.as_callable().map_or(Ok(subject.clone()), |start| start.call(&JsValue::undefined(), &[], context))?;
    if !option(&awaited, "then", context)?.is_callable() {
        return Err(invalid_argument("promiseFn", "of type function or an instance of Promise", &awaited, context));
    }
    let handlers = [false, true].map(|threw| {
        JsValue::from(closure("", 1, arguments[1..].to_vec(), context, move |_, all, expectation, context| {
            judge(operator, threw.then(|| all.get_or_undefined(0).clone()), expectation, context)
        }))
    });
    let passed_on = call_method(&JsPromise::resolve(awaited, context)?.into(), "then", &[], context)?;
    call_method(&passed_on.to_object(context)?, "then", &handlers, context)
}

/// `expectation` is what the error should be, then the message; either may be left out.
fn judge(operator: &str, thrown: Option<JsValue>, expectation: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let nothing = JsValue::undefined();
    let (expected, given) = match expectation.get_or_undefined(0) {
        message if message.is_string() => (&nothing, message),
        expected => (expected, expectation.get_or_undefined(1)),
    };
    let noun = if matches!(operator, "throws" | "doesNotThrow") { "exception" } else { "rejection" };
    let ending = if given.to_boolean() { format!(": {}", string(given, context)?) } else { ".".to_owned() };
    let message = match (&thrown, operator.starts_with("doesNot")) {
        (None, true) => return Ok(nothing),
        (None, false) => {
            let name = option(expected, "name", context)?.as_string().filter(|name| !name.is_empty());
            let name = name.map(|name| format!(" ({})", name.display_lossy())).unwrap_or_default();
            format!("Missing expected {noun}{name}{ending}")
        }
        (Some(actual), true) if difference(actual, expected, context)?.is_some() => {
            return Err(JsError::from_opaque(actual.clone()));
        }
        (Some(actual), true) => {
            let own = string(&option(actual, "message", context)?, context)?;
            format!("Got unwanted {noun}{ending}\nActual message: \"{own}\"")
        }
        (Some(actual), false) => {
            let Some(generated) = difference(actual, expected, context)? else { return Ok(nothing) };
            return Err(Failure::new(operator, actual, expected).raise(given, &generated, context)?);
        }
    };
    Err(throw(Failure::new(operator, thrown.as_ref().unwrap_or(&nothing), expected).to_error(message, false, context)?))
}

/// How an error falls short of a pattern, a class, a validating function or an example.
fn difference(actual: &JsValue, expected: &JsValue, context: &mut Context) -> JsResult<Option<String>> {
    let Some(example) = expected.as_object() else { return Ok(None) };
    if is_pattern(expected) {
        let input = actual.to_string(context)?.into();
        return (!matches(expected, &input, context)?)
            .then(|| messages::mismatch(true, expected, &input, context))
            .transpose();
    }
    if !example.is_callable() {
        return unlike_example(actual, &example, context);
    }
    let prototype = option(expected, "prototype", context)?;
    if prototype.is_object() && actual.instance_of(expected, context)? {
        return Ok(None);
    }
    let name = string(&option(expected, "name", context)?, context)?;
    if is_error(&prototype, context)? || example == context.intrinsics().constructors().error().constructor() {
        let received = match is_error(actual, context)? {
            true => format!(
                "\"{}\"\n\nError message:\n\n{}",
                string(&option(&option(actual, "constructor", context)?, "name", context)?, context)?,
                string(&option(actual, "message", context)?, context)?,
            ),
            false => format!("\"{}\"", shown(actual, context)?),
        };
        return Ok(Some(format!("The error is expected to be an instance of \"{name}\". Received {received}")));
    }
    let verdict = example.call(&instance_of(None).into(), std::slice::from_ref(actual), context)?;
    if verdict == true.into() {
        return Ok(None);
    }
    let named = if name.is_empty() { name } else { format!("\"{name}\" ") };
    let mut message = format!(
        "The {named}validation function is expected to return \"true\". Received {}",
        shown(&verdict, context)?
    );
    if is_error(actual, context)? {
        message += &format!("\n\nCaught error:\n\n{}", string(actual, context)?);
    }
    Ok(Some(message))
}

fn unlike_example(actual: &JsValue, example: &JsObject, context: &mut Context) -> JsResult<Option<String>> {
    let Some(error) = actual.as_object() else {
        return messages::comparison("deepStrictEqual", actual, &example.clone().into(), None, context).map(Some);
    };
    let mut keys = enumerable_keys(example, context)?;
    if is_error(&example.clone().into(), context)? {
        keys.extend([js_string!("name").into(), js_string!("message").into()]);
    }
    let prototype = class("Comparison", 0, illegal_constructor, None, context)?.prototype;
    let [found, wanted] = [(); 2].map(|()| instance_of(Some(prototype.clone())));
    for key in keys {
        let (ours, theirs) = (error.get(key.clone(), context)?, example.get(key.clone(), context)?);
        let fits_pattern = ours.is_string() && is_pattern(&theirs) && matches(&theirs, &ours, context)?;
        Members::of(&wanted, context).keyed(key.clone(), if fits_pattern { ours.clone() } else { theirs }, true);
        if error.has_property(key.clone(), context)? {
            Members::of(&found, context).keyed(key, ours, true);
        }
    }
    let (found, wanted) = (found.into(), wanted.into());
    let differs = !deeply_equal(&found, &wanted, Strictness::Strict, context)?;
    differs.then(|| messages::comparison("deepStrictEqual", &found, &wanted, None, context)).transpose()
}
