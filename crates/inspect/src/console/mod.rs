//! The `console` object.

mod table;

use std::collections::BTreeMap;

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction};

use crate::builtins::{function_named, method};
use crate::primitive::number;
use crate::reflect::{as_text, key};
use crate::text::hang;
use crate::{InspectOptions, format, inspect};

const GROUP_INDENTATION: usize = 2;

/// `Log` goes to standard output, the others to standard error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Log,
    Warn,
    Error,
}

#[derive(Clone, Copy)]
pub struct ConsoleHost {
    /// The text comes with its group indentation and its line end.
    pub write: fn(Severity, &str, &mut Context) -> JsResult<()>,
    pub now_ms: fn(&mut Context) -> f64,
    /// The `    at ...` lines for `console.trace`.
    pub stack: fn(&mut Context) -> String,
}

struct State {
    host: ConsoleHost,
    console: JsObject,
    indentation: usize,
    counts: BTreeMap<String, u64>,
    timer_starts: BTreeMap<String, f64>,
}

type Method = fn(&[JsValue], &mut Context) -> JsResult<()>;

const METHODS: [(&str, Method); 19] = [
    ("log", log),
    ("info", log),
    ("debug", log),
    ("warn", |args, context| print(Severity::Warn, args, context)),
    ("error", |args, context| print(Severity::Error, args, context)),
    ("dir", dir),
    ("time", time),
    ("timeEnd", time_end),
    ("timeLog", time_log),
    ("trace", trace),
    ("assert", assert),
    // Node clears only a terminal, and output here is not one.
    ("clear", |_, _| Ok(())),
    ("count", count),
    ("countReset", count_reset),
    ("group", group),
    ("groupEnd", group_end),
    ("table", table::table),
    ("dirxml", log),
    ("groupCollapsed", group),
];

/// Makes the context's console. The caller puts it on the global object.
pub fn console(host: ConsoleHost, context: &mut Context) -> JsResult<JsObject> {
    let console = JsObject::with_object_proto(context.intrinsics());
    for (name, run) in METHODS {
        let body = NativeFunction::from_copy_closure(move |_, args, context| {
            run(args, context).map(|()| JsValue::undefined())
        });
        console.create_data_property_or_throw(key(name), function_named(name, 0, body, context), context)?;
    }
    let tag = PropertyDescriptor::builder().value(JsString::from("console")).configurable(true);
    console.define_property_or_throw(JsSymbol::to_string_tag(), tag, context)?;

    let (counts, timer_starts) = Default::default();
    context.insert_data(State { host, console: console.clone(), indentation: 0, counts, timer_starts });
    Ok(console)
}

fn state(context: &mut Context) -> &mut State {
    context.host_defined_mut().get_mut().expect("the console's methods are made with its state")
}

fn write(severity: Severity, text: &str, context: &mut Context) -> JsResult<()> {
    let State { host, indentation, .. } = *state(context);
    (host.write)(severity, &format!("{}{}\n", " ".repeat(indentation), hang(text, indentation)), context)
}

fn print(severity: Severity, args: &[JsValue], context: &mut Context) -> JsResult<()> {
    write(severity, &format(args, context)?, context)
}

fn log(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    print(Severity::Log, args, context)
}

/// As in Node, the other methods print through `log`, `warn` and `error`, so replacing one of those catches them too.
fn forward(name: &str, args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let console = state(context).console.clone();
    method(&console, name, context)?.call(&console.into(), args, context).map(drop)
}

fn string(text: &str) -> JsValue {
    JsString::from(text).into()
}

/// A complaint about misuse, which belongs to no group.
fn complain(complaint: &str, context: &mut Context) -> JsResult<()> {
    (state(context).host.write)(Severity::Warn, &format!("Warning: {complaint}\n"), context)
}

fn dir(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let mut options = InspectOptions { custom_inspect: false, ..InspectOptions::default() };
    if let Some(given) = args.get(1).filter(|given| given.is_object()) {
        options = options.overridden_by(given, context)?;
    }
    write(Severity::Log, &inspect(args.get_or_undefined(0), &options, context)?, context)
}

fn trace(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let message = format(args, context)?;
    let mut text = if message.is_empty() { "Trace".to_owned() } else { format!("Trace: {message}") };
    for frame in (state(context).host.stack)(context).lines().filter(|line| !line.is_empty()) {
        text.extend(["\n", frame]);
    }
    forward("error", &[string(&text)], context)
}

fn assert(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    if args.get_or_undefined(0).to_boolean() {
        return Ok(());
    }
    let mut data = args.get(1..).unwrap_or_default().to_vec();
    match data.first().and_then(as_text) {
        Some(message) => data[0] = string(&format!("Assertion failed: {message}")),
        None => data.insert(0, string("Assertion failed")),
    }
    forward("warn", &data, context)
}

fn group(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    if !args.is_empty() {
        forward("log", args, context)?;
    }
    state(context).indentation += GROUP_INDENTATION;
    Ok(())
}

fn group_end(_: &[JsValue], context: &mut Context) -> JsResult<()> {
    let state = state(context);
    state.indentation = state.indentation.saturating_sub(GROUP_INDENTATION);
    Ok(())
}

fn label(args: &[JsValue], context: &mut Context) -> JsResult<String> {
    match args.first().filter(|label| !label.is_undefined()) {
        Some(label) => Ok(label.to_string(context)?.to_std_string_lossy()),
        None => Ok("default".to_owned()),
    }
}

fn count(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let label = label(args, context)?;
    let count = state(context).counts.entry(label.clone()).or_default();
    *count += 1;
    forward("log", &[string(&format!("{label}: {count}"))], context)
}

fn count_reset(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let label = label(args, context)?;
    match state(context).counts.remove(&label) {
        Some(_) => Ok(()),
        None => complain(&format!("Count for '{label}' does not exist"), context),
    }
}

fn time(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let label = label(args, context)?;
    if state(context).timer_starts.contains_key(&label) {
        return complain(&format!("Label '{label}' already exists for console.time()"), context);
    }
    let now = (state(context).host.now_ms)(context);
    state(context).timer_starts.insert(label, now);
    Ok(())
}

fn time_log(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    report_time("timeLog", &label(args, context)?, args.get(1..).unwrap_or_default(), context)
}

fn time_end(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let label = label(args, context)?;
    report_time("timeEnd", &label, &[], context)?;
    state(context).timer_starts.remove(&label);
    Ok(())
}

fn report_time(method: &str, label: &str, data: &[JsValue], context: &mut Context) -> JsResult<()> {
    let Some(&start) = state(context).timer_starts.get(label) else {
        return complain(&format!("No such label '{label}' for console.{method}()"), context);
    };
    let elapsed = duration((state(context).host.now_ms)(context) - start);
    forward("log", &[&["%s: %s", label, &elapsed].map(string), data].concat(), context)
}

fn duration(ms: f64) -> String {
    let (hours, minutes, seconds) = ((ms / 3_600_000.0) as u64, (ms / 60_000.0) as u64 % 60, ms % 60_000.0 / 1000.0);
    if hours > 0 {
        format!("{hours}:{minutes:02}:{seconds:06.3} (h:mm:ss.mmm)")
    } else if minutes > 0 {
        format!("{minutes}:{seconds:06.3} (m:ss.mmm)")
    } else if seconds >= 1.0 {
        format!("{seconds:.3}s")
    } else {
        format!("{}ms", number((ms * 1000.0).round() / 1000.0))
    }
}
