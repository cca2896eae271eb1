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

/// The frames of an error that are the user's or a built-in's, innermost first.
pub(crate) fn frames(error: &JsObject, context: &mut Context) -> Vec<Frame> {
    backtrace(error, context).lines().filter_map(|line| frame(line, context)).collect()
}

/// Where an error was thrown, if that is in the user's text.
pub(crate) fn origin(error: &JsObject, context: &mut Context) -> Option<Location> {
    frame(backtrace(error, context).lines().find(|line| !line.ends_with("(native)"))?, context)?.location
}

fn backtrace(error: &JsObject, context: &mut Context) -> String {
    let getter = context.get_data::<BacktraceGetter>().expect("the dialect is installed").0.clone();
    let backtrace = getter.call(&error.clone().into(), &[], context).ok().and_then(|text| text.as_string());
    backtrace.map(|text| text.to_std_string_lossy()).unwrap_or_default()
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
