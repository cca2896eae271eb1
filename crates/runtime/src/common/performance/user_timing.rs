//! <https://w3c.github.io/user-timing/>

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use super::entry::{Entry, EntryClass};
use super::{queue_entry, timeline};
use crate::common::api::{Members, option};
use crate::common::clock::now_ms;
use crate::common::events::dom_error;
use crate::common::unmodelled::not_modelled;
use crate::common::values::{string, string_at};
use crate::common::web::idl::{Doing, number_option, optional_string};

static MARK: EntryClass = EntryClass { name: "PerformanceMark", fields: &["detail"] };
static MEASURE: EntryClass = EntryClass { name: "PerformanceMeasure", fields: &["detail"] };

pub fn define(performance: Members) -> Members {
    performance
        .method("mark", 1, mark)
        .method("measure", 1, measure)
        .method("clearMarks", 0, |_, arguments, context| clear("mark", arguments, context))
        .method("clearMeasures", 0, |_, arguments, context| clear("measure", arguments, context))
}

fn add(
    class: &'static EntryClass,
    kind: &str,
    (start, duration): (f64, f64),
    arguments: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let detail =
        Some(option(arguments.get_or_undefined(1), "detail", context)?).filter(|detail| !detail.is_undefined());
    let name = string_at(arguments, 0, context)?;
    let entry = class.create(&name, kind, start, duration, [detail.unwrap_or(JsValue::null())], context)?;
    queue_entry(entry.clone(), 0, context).map(|()| entry.into())
}

fn mark(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let start = number_option(arguments.get_or_undefined(1), "startTime", context)?.unwrap_or_else(|| now_ms(context));
    if start < 0.0 {
        let in_chromium = format!("'{}' cannot have a negative start time.", string_at(arguments, 0, context)?);
        let (code, in_node) = ("ERR_PERFORMANCE_INVALID_TIMESTAMP", format!("{start} is not a valid timestamp"));
        return Err(Doing::Execute("mark", "Performance").coded_error(&in_chromium, code, &in_node, context));
    }
    add(&MARK, "mark", (start, 0.0), arguments, context)
}

fn measure(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (second, third) = (arguments.get_or_undefined(1), arguments.get_or_undefined(2));
    let (start, end) = match second.is_object() {
        true => (option(second, "start", context)?, option(second, "end", context)?),
        false => (second.clone(), third.clone()),
    };
    let (start, end) = (time_of(&start, context)?, time_of(&end, context)?);
    let span = match (start, end, number_option(second, "duration", context)?) {
        (Some(start), None, Some(duration)) => (start, duration),
        (None, Some(end), Some(duration)) => (end - duration, duration),
        (start, end, None) => (start.unwrap_or(0.0), end.unwrap_or_else(|| now_ms(context)) - start.unwrap_or(0.0)),
        _ => return Err(not_modelled("performance.measure with these options", context)),
    };
    add(&MEASURE, "measure", span, arguments, context)
}

/// A time, or that of the latest mark with a name.
fn time_of(given: &JsValue, context: &mut Context) -> JsResult<Option<f64>> {
    if given.is_null_or_undefined() || given.is_number() {
        return Ok(given.as_number());
    }
    let name = string(given, context)?;
    let is_it = |entry: &&_| Entry::of(entry).is(Some(&name), Some("mark"));
    let start = timeline(context).entries.borrow().iter().rfind(is_it).map(|mark| Entry::of(mark).start);
    start.or((name == "navigationStart").then_some(0.0)).map(Some).ok_or_else(|| {
        let (in_chromium, in_node) =
            (format!("The mark '{name}' does not exist."), format!("The \"{name}\" performance mark has not been set"));
        let message = Doing::Execute("measure", "Performance").message(&in_chromium, &in_node, context);
        dom_error("SyntaxError", &message, context)
    })
}

fn clear(kind: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let name = optional_string(arguments.get_or_undefined(0), context)?;
    timeline(context).entries.borrow_mut().retain(|entry| !Entry::of(entry).is(name.as_deref(), Some(kind)));
    Ok(JsValue::undefined())
}
