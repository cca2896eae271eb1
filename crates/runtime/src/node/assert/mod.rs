//! `node:assert`.

mod exceptions;
mod messages;

use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue};

use super::errors::{fail, invalid_argument, show_code, shown, throw, traced};
use super::util::{Strictness, deeply_equal};
use crate::agent::once;
use crate::common::api::{Members, Native, class, closure, function, option, prototype_of, text};
use crate::common::values::{call_method, is_error, string};

#[derive(Clone, Copy)]
struct Comparison {
    name: &'static str,
    strict: bool,
    deep: bool,
    /// Whether the values should be equal.
    equal: bool,
}

/// Each loose comparison's name, its strict twin's, and whether it is deep and wants equality.
const COMPARISONS: [(&str, &str, bool, bool); 4] = [
    ("equal", "strictEqual", false, true),
    ("notEqual", "notStrictEqual", false, false),
    ("deepEqual", "deepStrictEqual", true, true),
    ("notDeepEqual", "notDeepStrictEqual", true, false),
];

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    create(false, context)?.lazy("strict", strict_module).guarded_as("node:assert")
}

pub fn strict_module(context: &mut Context) -> JsResult<JsObject> {
    once("node:assert/strict", context, |context| {
        create(true, context)?.lazy("strict", strict_module).guarded_as("node:assert/strict")
    })
}

fn create(always_strict: bool, context: &mut Context) -> JsResult<Members<'_>> {
    let assert = function("ok", 0, ok, context);
    for (loose, strict, deep, equal) in COMPARISONS {
        for (key, is_strict) in [(loose, always_strict), (strict, true)] {
            let comparison =
                Comparison { name: if is_strict { strict } else { loose }, strict: is_strict, deep, equal };
            let method =
                closure(comparison.name, 3, (), context, move |_, all, (), context| comparison.check(all, context));
            Members::of(&assert, context).value(key, method);
        }
    }
    Ok(exceptions::define(Members::of(&assert, context))
        .lazy("AssertionError", error_class)
        .method("ok", 0, ok)
        .method("fail", 1, |_, all, context| {
            let nothing = &JsValue::undefined();
            Err(Failure::new("fail", nothing, nothing).raise(all.get_or_undefined(0), "Failed", context)?)
        })
        .method("ifError", 1, if_error)
        .method("match", 3, |_, all, context| check_match("match", all, context))
        .method("doesNotMatch", 3, |_, all, context| check_match("doesNotMatch", all, context)))
}

fn error_class(context: &mut Context) -> JsResult<JsObject> {
    once("AssertionError", context, |context| {
        let construct: Native = |_, all, context| {
            let [actual, expected, operator, message] =
                ["actual", "expected", "operator", "message"].map(|key| option(all.get_or_undefined(0), key, context));
            let (actual, expected, operator, message) = (actual?, expected?, string(&operator?, context)?, message?);
            let generated = messages::comparison(&operator, &actual, &expected, None, context)?;
            let words = if message.is_undefined() { generated } else { string(&message, context)? };
            Failure::new(&operator, &actual, &expected).to_error(words, message.is_undefined(), context).map(Into::into)
        };
        let parent = context.intrinsics().constructors().error().constructor();
        Ok(class("AssertionError", 1, construct, Some(&parent), context)?.constructor)
    })
}

struct Failure<'a> {
    operator: &'a str,
    actual: &'a JsValue,
    expected: &'a JsValue,
}

impl<'a> Failure<'a> {
    fn new(operator: &'a str, actual: &'a JsValue, expected: &'a JsValue) -> Self {
        Self { operator, actual, expected }
    }

    fn to_error(&self, message: String, generated: bool, context: &mut Context) -> JsResult<JsObject> {
        let error = traced(JsNativeError::error(), message, context);
        error.set_prototype(Some(prototype_of(&error_class(context)?, context)?));
        Members::of(&error, context)
            .value("generatedMessage", generated)
            .hidden("name", text("AssertionError"))
            .value("code", text("ERR_ASSERTION"))
            .value("actual", self.actual.clone())
            .value("expected", self.expected.clone())
            .value("operator", text(self.operator))
            .value("diff", text("simple"));
        show_code(&error, context);
        Ok(error)
    }

    /// The script's own message wins, and is thrown as it is if it is an error.
    fn raise(&self, given: &JsValue, generated: &str, context: &mut Context) -> JsResult<JsError> {
        if is_error(given, context)? {
            return Ok(JsError::from_opaque(given.clone()));
        }
        let message = if given.is_null_or_undefined() { generated.to_owned() } else { string(given, context)? };
        self.to_error(message, given.is_null_or_undefined(), context).map(throw)
    }
}

impl Comparison {
    fn check(self, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
        let [actual, expected, ..] = arguments else {
            let message = "The \"actual\" and \"expected\" arguments must be specified";
            return Err(fail(JsNativeError::typ(), "ERR_MISSING_ARGS", message, context));
        };
        let are_equal = match (self.deep, self.strict) {
            (true, true) => deeply_equal(actual, expected, Strictness::Strict, context)?,
            (true, false) => deeply_equal(actual, expected, Strictness::Loose, context)?,
            (false, strict) => {
                JsValue::same_value(actual, expected) || (!strict && actual.equals(expected, context)?)
            }
        };
        if are_equal == self.equal {
            return Ok(JsValue::undefined());
        }
        let operator = match self.name {
            "equal" => "==",
            "notEqual" => "!=",
            name => name,
        };
        let (given, failure) = (arguments.get_or_undefined(2), Failure::new(operator, actual, expected));
        // These two keep their difference under the script's own message.
        if let Some(heading) = given.as_string().filter(|_| self.strict && self.equal) {
            let message =
                messages::comparison(operator, actual, expected, Some(&heading.to_std_string_lossy()), context)?;
            return Err(throw(failure.to_error(message, false, context)?));
        }
        Err(failure.raise(given, &messages::comparison(operator, actual, expected, None, context)?, context)?)
    }
}

fn ok(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = arguments.get_or_undefined(0);
    if value.to_boolean() {
        return Ok(JsValue::undefined());
    }
    let generated = match messages::running_call(context) {
        _ if arguments.is_empty() => "No value argument passed to `assert.ok()`".to_owned(),
        Some(call) => format!("The expression evaluated to a falsy value:\n\n  {call}\n"),
        None => format!("{} == true", shown(value, context)?),
    };
    Err(Failure::new("==", value, &true.into()).raise(arguments.get_or_undefined(1), &generated, context)?)
}

fn if_error(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = arguments.get_or_undefined(0);
    if value.is_null_or_undefined() {
        return Ok(JsValue::undefined());
    }
    let own = option(value, "message", context)?.as_string().map(|message| message.to_std_string_lossy());
    let message = format!("ifError got unwanted exception: {}", own.map_or_else(|| shown(value, context), Ok)?);
    Err(throw(Failure::new("ifError", value, &JsValue::null()).to_error(message, false, context)?))
}

fn is_pattern(value: &JsValue) -> bool {
    value.as_object().is_some_and(|object| object.is::<boa_engine::builtins::regexp::RegExp>())
}

fn matches(pattern: &JsValue, input: &JsValue, context: &mut Context) -> JsResult<bool> {
    Ok(call_method(&pattern.to_object(context)?, "test", std::slice::from_ref(input), context)?.to_boolean())
}

fn check_match(operator: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let [input, pattern, given] = [0, 1, 2].map(|index| arguments.get_or_undefined(index));
    if !is_pattern(pattern) {
        return Err(invalid_argument("regexp", "an instance of RegExp", pattern, context));
    }
    let generated = if !input.is_string() {
        format!(
            "The \"string\" argument must be of type string. Received type {} ({})",
            input.type_of(),
            shown(input, context)?
        )
    } else if matches(pattern, input, context)? != (operator == "match") {
        messages::mismatch(operator == "match", pattern, input, context)?
    } else {
        return Ok(JsValue::undefined());
    };
    Err(Failure::new(operator, input, pattern).raise(given, &generated, context)?)
}
