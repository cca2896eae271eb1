//! Reading the backtrace that Boa attaches to an error, which it gives out only as text.

use boa_engine::{Context, JsObject};

use crate::Location;

const HOOK_PREFIX: &str = "$ls";

/// Boa's own getter of `Error.prototype.stack`.
pub(crate) struct BacktraceGetter(pub JsObject);

pub(crate) struct Frame {
    /// Empty for an anonymous function and for the top level.
    pub function: String,
    /// `None` in a built-in.
    pub location: Option<Location>,
}

/// The innermost `limit` frames of an error that are the user's or a built-in's.
pub(crate) fn frames(error: &JsObject, limit: usize, context: &mut Context) -> Vec<Frame> {
    let getter = context.get_data::<BacktraceGetter>().expect("the dialect is installed").0.clone();
    let backtrace = getter.call(&error.clone().into(), &[], context).ok().and_then(|text| text.as_string());
    let backtrace = backtrace.map(|text| text.to_std_string_lossy()).unwrap_or_default();
    backtrace.lines().filter_map(|line| frame(line, context)).take(limit).collect()
}

fn frame(line: &str, context: &mut Context) -> Option<Frame> {
    let (name, place) = line.strip_prefix("    at ")?.strip_suffix(')')?.rsplit_once(" (")?;
    let unnamed = matches!(name, "" | "<main>" | "<anonymous>") || name.starts_with(HOOK_PREFIX);
    let function = if unnamed { String::new() } else { name.to_owned() };
    if place == "native" {
        return (!unnamed).then_some(Frame { function, location: None });
    }
    let (place, column) = place.rsplit_once(':')?;
    let (path, line) = place.rsplit_once(':')?;
    let location = (crate::host(context).locate)(path, line.parse().ok()?, column.parse().ok()?, context)?;
    Some(Frame { function, location: Some(location) })
}
