//! `process.emitWarning`. A warning is an event on the next tick, and a line on standard error.

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};
use loopscope_trace::{Label, Level};

use super::errors::{invalid_argument, string_argument};
use super::{emitter, process};
use crate::callback::Callback;
use crate::common::api::{Members, option, text};
use crate::common::console::write;
use crate::common::values::{is_error, string};

pub fn create(name: &str, message: &str, context: &mut Context) -> JsObject {
    let warning = JsNativeError::error().with_message(message.to_owned()).into_opaque(context);
    Members::of(&warning, context).value("name", text(name)).object
}

pub fn emit(warning: JsObject, context: &mut Context) {
    let deliver = Callback::once(|context| {
        emitter::emit(&process::object(context)?, &[text("warning"), warning.into()], context)
    });
    process::queue_tick(Label::Step("emit 'warning'".into()), deliver, context);
}

/// Takes an error, or a message with either options or a type and a code.
pub fn emit_warning(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let [subject, second, third] = [0, 1, 2].map(|index| arguments.get_or_undefined(index));
    let (kind, code) = match second.is_object() {
        true => (option(second, "type", context)?, option(second, "code", context)?),
        false => (second.clone(), if third.is_callable() { JsValue::undefined() } else { third.clone() }),
    };
    let warning = if let Some(message) = subject.as_string() {
        let name = if kind.is_undefined() { "Warning".into() } else { string_argument("type", &kind, context)? };
        let warning = create(&name, &message.to_std_string_lossy(), context);
        for (key, value) in [("code", code), ("detail", option(second, "detail", context)?)] {
            if !value.is_undefined() {
                string_argument(key, &value, context)?;
                Members::of(&warning, context).value(key, value);
            }
        }
        warning
    } else if is_error(subject, context)? {
        subject.to_object(context)?
    } else {
        return Err(invalid_argument("warning", "of type string or an instance of Error", subject, context));
    };
    emit(warning, context);
    Ok(JsValue::undefined())
}

/// The listener that every process starts with.
pub fn print(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let warning = arguments.get_or_undefined(0);
    let mut part = |key| option(warning, key, context).map(|part| part.as_string().map(|it| it.to_std_string_lossy()));
    let code = part("code")?.map(|code| format!("[{code}] ")).unwrap_or_default();
    let detail = part("detail")?.map(|detail| format!("{detail}\n")).unwrap_or_default();
    let line = format!("(node:{}) {code}{}\n{detail}", process::PID, string(warning, context)?);
    write(Level::Warn, &line, context).map(|()| JsValue::undefined())
}
