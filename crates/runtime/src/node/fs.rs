//! `node:fs`, on the scenario's files. An operation makes as many trips through the thread pool as it does in Node.

use std::collections::VecDeque;

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue};
use loopscope_trace::{Card, JobKind, Label};

use super::errors::{callback_argument, invalid_argument};
use super::{buffer, modules};
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, option, text};

/// `readFile` reads this much a trip.
const READ_CHUNK: usize = 512 << 10;
const ENOENT: i32 = -2;

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    Members::of_new_object(context)
        .method("readFile", 3, read_file)
        .method("readFileSync", 2, |_, arguments, context| {
            Read::start(arguments, context)?.result.map_err(JsError::from_opaque)
        })
        .lazy("promises", promises_module)
        .guarded_as("node:fs")
}

pub fn promises_module(context: &mut Context) -> JsResult<JsObject> {
    once("node:fs/promises", context, |context| {
        Members::of_new_object(context).method("readFile", 2, read_file_promise).guarded_as("node:fs/promises")
    })
}

struct Read {
    trips: VecDeque<Card>,
    result: Result<JsValue, JsValue>,
}

impl Read {
    fn start(arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        let (path, options) = (arguments.get_or_undefined(0), arguments.get_or_undefined(1));
        let expected = "of type string or an instance of Buffer or URL";
        let path = buffer::text_of(path, context)?.ok_or_else(|| invalid_argument("path", expected, path, context))?;
        let encoding = if options.is_string() { options.clone() } else { option(options, "encoding", context)? };

        let agent = Agent::of(context);
        let (entry, program) = agent.scripts.entry();
        let name = relative(&path);
        let content =
            agent.scenario.files.get(name).map(String::as_str).or((name == relative(entry)).then(|| program.source()));
        let trip = |call: &str| agent.card(JobKind::Io, Label::Code(format!("{call} {name}").into()));
        let Some(bytes) = content.map(str::as_bytes) else {
            return Ok(Self { trips: [trip("open")].into(), result: Err(no_such_file(&path, context)) });
        };
        let reads = std::iter::repeat_n("read", bytes.len().div_ceil(READ_CHUNK).max(1));
        let value = match encoding.is_null_or_undefined() {
            true => buffer::from_bytes(bytes, context)?,
            false => buffer::decode(bytes, &encoding, context)?,
        };
        Ok(Self {
            trips: ["open", "fstat"].into_iter().chain(reads).chain(["close"]).map(trip).collect(),
            result: Ok(value),
        })
    }
}

fn relative(path: &str) -> &str {
    let inside = path.strip_prefix(modules::DIRECTORY).and_then(|rest| rest.strip_prefix('/'));
    inside.unwrap_or(path).trim_start_matches("./")
}

fn no_such_file(path: &str, context: &mut Context) -> JsValue {
    let message = format!("ENOENT: no such file or directory, open '{path}'");
    Members::of(&JsNativeError::error().with_message(message).into_opaque(context), context)
        .value("errno", ENOENT)
        .value("code", text("ENOENT"))
        .value("syscall", text("open"))
        .value("path", text(path))
        .object
        .into()
}

/// Each trip's callback submits the next, and the last one's is `done`.
fn make_trips(mut trips: VecDeque<Card>, done: Callback, agent: &Agent) {
    let Some(card) = trips.pop_front() else { return };
    let callback = match trips.is_empty() {
        true => done,
        false => Callback::once(move |context| {
            make_trips(trips, done, &Agent::of(context));
            Ok(())
        }),
    };
    agent.node().submit_to_pool(card, 0, callback);
}

fn read_file(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let callback = callback_argument("cb", arguments.get(2).unwrap_or(arguments.get_or_undefined(1)), context)?;
    let Read { trips, result } = Read::start(arguments, context)?;
    let outcome = result.map_or_else(|error| vec![error], |value| vec![JsValue::null(), value]);
    make_trips(trips, Callback::function(callback, JsValue::undefined(), &outcome), &Agent::of(context));
    Ok(JsValue::undefined())
}

fn read_file_promise(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let Read { trips, result } = match Read::start(arguments, context) {
        Ok(read) => read,
        Err(error) => return JsPromise::reject(error, context).map(Into::into),
    };
    let (promise, settle) = JsPromise::new_pending(context);
    let (settle, value) =
        result.map_or_else(|error| (settle.reject.clone(), error), |value| (settle.resolve.clone(), value));
    make_trips(trips, Callback::function(settle.into(), JsValue::undefined(), &[value]), &Agent::of(context));
    Ok(promise.into())
}
