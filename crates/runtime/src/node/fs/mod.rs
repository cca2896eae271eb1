//! `node:fs` in its three styles: with callbacks, with promises, and blocking.

mod handle;
mod operations;
mod stats;
mod store;
mod trips;

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use loopscope_trace::{Label, Level};

pub use operations::path_argument;
pub use trips::with_store;

use super::errors::callback_argument;
use super::{buffer, signals, util};
use crate::agent::{Agent, caught, once};
use crate::common::api::{Members, closure, function};
use crate::common::console;
use crate::common::values::{instance_of, rejecting};
use crate::script::label_of;
use operations::Operation;
use trips::{Journey, run_now};

const COPYFILE_EXCL: u32 = 1;

/// These take a path, and have a promise form.
const ON_PATHS: [(&str, Operation); 15] = [
    ("readFile", operations::read_file),
    ("writeFile", operations::write_file),
    ("appendFile", operations::append_file),
    ("stat", |arguments, context| operations::stat_as("stat", arguments, context)),
    ("lstat", |arguments, context| operations::stat_as("lstat", arguments, context)),
    ("access", operations::access),
    ("readdir", operations::readdir),
    ("unlink", operations::unlink),
    ("mkdir", operations::mkdir),
    ("mkdtemp", operations::mkdtemp),
    ("rmdir", operations::rmdir),
    ("rm", operations::rm),
    ("rename", operations::rename),
    ("copyFile", operations::copy_file),
    ("open", operations::open),
];

const WITHOUT_PROMISES: [(&str, Operation); 6] = [
    ("exists", operations::exists),
    ("read", operations::read),
    ("write", operations::write),
    ("fstat", operations::fstat),
    ("fsync", operations::fsync),
    ("close", operations::close),
];

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    let module = JsObject::with_object_proto(context.intrinsics());
    for (name, operation) in ON_PATHS.into_iter().chain(WITHOUT_PROMISES) {
        let sync_name = format!("{name}Sync");
        let sync =
            closure(&sync_name, 2, (), context, move |_, all, (), context| blocking(name, operation, all, context));
        let plain =
            closure(name, 3, (), context, move |_, all, (), context| with_callback(name, operation, all, context));
        if let Some(count) = count_name(name) {
            util::name_results(&plain, &[count, "buffer"], context)?;
        } else if name == "exists" {
            let promised =
                function(name, 1, |_, all, context| with_promise("exists", operations::exists, all, context), context);
            util::set_promise_form(&plain, promised, context)?;
        }
        Members::of(&module, context).value(name, plain).value(&sync_name, sync);
    }
    Members::of(&module, context)
        .method("createReadStream", 2, super::stream::create_read_stream)
        .method("createWriteStream", 2, super::stream::create_write_stream)
        .lazy("Stats", stats::stats_class)
        .lazy("Dirent", stats::entry_class)
        .lazy("constants", constants)
        .lazy("promises", promises_module)
        .guarded_as("node:fs")
}

pub fn promises_module(context: &mut Context) -> JsResult<JsObject> {
    once("node:fs/promises", context, |context| {
        let module = JsObject::with_object_proto(context.intrinsics());
        for (name, operation) in ON_PATHS {
            let method = closure(name, 2, (), context, move |_, all, (), context| {
                rejecting(with_promise(name, operation, all, context), context)
            });
            Members::of(&module, context).value(name, method);
        }
        Members::of(&module, context).lazy("constants", constants).guarded_as("node:fs/promises")
    })
}

fn constants(context: &mut Context) -> JsResult<JsObject> {
    once("fs.constants", context, |context| {
        let all = [("F_OK", 0), ("R_OK", 4), ("W_OK", 2), ("X_OK", 1), ("COPYFILE_EXCL", COPYFILE_EXCL)];
        all.into_iter()
            .fold(Members::of_new_object(context), |constants, (name, value)| constants.value(name, value))
            .guarded_as("fs.constants")
    })
}

/// `read` and `write` give back the buffer too, beside a count that has this name.
fn count_name(operation: &str) -> Option<&'static str> {
    match operation {
        "read" => Some("bytesRead"),
        "write" => Some("bytesWritten"),
        _ => None,
    }
}

fn completed(name: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<Vec<JsValue>> {
    if name == "read" { operations::with_read_buffer(arguments, context) } else { Ok(arguments.to_vec()) }
}

/// The first argument, as a card names it.
fn file_name(arguments: &[JsValue], context: &mut Context) -> String {
    let file = arguments.get_or_undefined(0);
    let path = match handle::descriptor_of(file).unwrap_or(file.clone()).as_number() {
        Some(descriptor) => with_store(context, |store| store.name_of(descriptor as u32).map(str::to_owned)),
        None => operations::path_argument("path", file, context).ok(),
    };
    super::path::basename(&path.unwrap_or_default()).to_owned()
}

fn signal_for(name: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<Option<JsObject>> {
    match name {
        "readFile" => signals::in_options(arguments.get_or_undefined(1), context),
        "writeFile" | "appendFile" => signals::in_options(arguments.get_or_undefined(2), context),
        _ => Ok(None),
    }
}

fn blocking(name: &str, operation: Operation, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    // The way to log from where `console.log` would itself start asynchronous work.
    if let ("write" | "writeFile", [stream, data, ..]) = (name, arguments)
        && let Some((_, level)) =
            [(1, Level::Log), (2, Level::Error)].into_iter().find(|(it, _)| *stream == (*it).into())
    {
        let bytes = buffer::data_argument("buffer", data, &JsValue::undefined(), context)?;
        console::write(level, &String::from_utf8_lossy(&bytes), context)?;
        return Ok(if name == "write" { bytes.len().into() } else { JsValue::undefined() });
    }
    run_now(operation(&completed(name, arguments, context)?, context)?, context)
}

fn with_callback(
    name: &'static str,
    operation: Operation,
    all: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let (callback, arguments) = match all.iter().rposition(JsValue::is_callable) {
        Some(last) => (all[last].to_object(context)?, &all[..last]),
        None if name == "close" => (function("", 1, |_, _, _| Ok(JsValue::undefined()), context), all),
        None => (
            callback_argument("cb", all.get(1..).and_then(<[_]>::last).unwrap_or(&JsValue::undefined()), context)?,
            all,
        ),
    };
    let (arguments, label) = (completed(name, arguments, context)?, label_of(&callback, context));
    let signal = signal_for(name, &arguments, context)?;
    if let Err(aborted) = signals::throw_if_aborted(signal.as_ref(), context) {
        return callback
            .call(&JsValue::undefined(), &[caught(aborted, context)?], context)
            .map(|_| JsValue::undefined());
    }
    let (first, buffer) = (operation(&arguments, context)?, count_name(name).and(arguments.get(1).cloned()));
    let caption = leading_to(&file_name(&arguments, context), &label);
    let finish = Box::new(move |result: JsResult<JsValue>, context: &mut Context| {
        let results = match result {
            Err(error) => vec![caught(error, context)?],
            Ok(answer) if name == "exists" => vec![answer],
            Ok(nothing) if nothing.is_undefined() => vec![JsValue::null()],
            Ok(value) => [JsValue::null(), value].into_iter().chain(buffer).collect(),
        };
        callback.call(&JsValue::undefined(), &results, context)
    });
    Journey { caption, span: Agent::of(context).world.here(), signal, finish }.take(first, context)
}

fn with_promise(name: &'static str, operation: Operation, all: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let arguments = completed(name, all, context)?;
    let signal = signal_for(name, &arguments, context)?;
    signals::throw_if_aborted(signal.as_ref(), context)?;
    let (first, buffer) = (operation(&arguments, context)?, arguments.get_or_undefined(1).clone());
    let (promise, settle) = JsPromise::new_pending(context);
    let finish = Box::new(move |result: JsResult<JsValue>, context: &mut Context| {
        let value = match (result, count_name(name)) {
            (Err(error), _) => return settle.reject.call(&JsValue::undefined(), &[caught(error, context)?], context),
            (Ok(count), Some(key)) => {
                Members::of(&instance_of(None), context).value(key, count).value("buffer", buffer).object.into()
            }
            (Ok(descriptor), None) if name == "open" => handle::create(descriptor, context)?,
            (Ok(value), None) => value,
        };
        settle.resolve.call(&JsValue::undefined(), &[value], context)
    });
    let caption = leading_to(&file_name(&arguments, context), &Label::Code("resolve".into()));
    Journey { caption, span: Agent::of(context).world.here(), signal, finish }.take(first, context)?;
    Ok(promise.into())
}

/// The words for a pool job's card, which end in the callback that the job leads to.
pub fn leading_to(work: &str, callback: &Label) -> String {
    match callback {
        Label::None => work.to_owned(),
        Label::Logs(logged) => format!("{work} → '{logged}'"),
        Label::Function(name) => format!("{work} → {name}()"),
        Label::Code(code) | Label::Step(code) => format!("{work} → {code}"),
    }
}
