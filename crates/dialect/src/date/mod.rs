//! Dates as text, in UTC.

mod parse;

use boa_engine::builtins::date::Date;
use boa_engine::value::PreferredType;
use boa_engine::{Context, JsResult, JsValue, js_string};

use crate::builtin::{Call, wrap_at};

pub(crate) const ZONE_NAME: &str = "Coordinated Universal Time";
pub(crate) const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

pub(crate) fn install(context: &Context) {
    wrap_at("Date", construct, context);
    wrap_at("Date.parse", |call, context| parse(&call.arg(0), context), context);
    wrap_at("Date.prototype.toString", with_zone_name, context);
    wrap_at("Date.prototype.toTimeString", with_zone_name, context);
}

fn construct(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    match call.args {
        _ if call.this.is_undefined() => with_zone_name(call, context),
        [value] if !value.as_object().is_some_and(|object| object.is::<Date>()) => {
            let value = value.to_primitive(context, PreferredType::Default)?;
            let time = if value.is_string() { parse(&value, context)? } else { value };
            call.proceed(&[time], context)
        }
        args => call.proceed(args, context),
    }
}

fn parse(text: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let time = parse::parse(&text.to_string(context)?.to_std_string_lossy());
    Ok(time.map_or(f64::NAN, |time| time as f64).into())
}

fn with_zone_name(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let text = call.proceed(call.args, context)?.to_string(context)?;
    if text == js_string!("Invalid Date") {
        return Ok(text.into());
    }
    Ok(js_string!(format!("{} ({ZONE_NAME})", text.to_std_string_lossy())).into())
}
