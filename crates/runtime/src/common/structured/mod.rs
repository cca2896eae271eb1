//! Structured cloning: a value becomes plain data, which any agent can turn back into a value of its own.
//!
//! <https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data>

mod read;
mod write;

use boa_engine::builtins::typed_array::TypedArrayKind;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use loopscope_trace::{Host, Label};

use super::api::{option, type_error};
use super::ports::Port;
use super::values::elements;
use crate::agent::Agent;

#[derive(Clone)]
enum Slot {
    /// Primitives belong to no context.
    Primitive(JsValue),
    Object(usize),
}

enum Shape {
    Plain,
    Array(u64),
    Map,
    Set,
    Date(JsValue),
    RegExp([JsValue; 2]),
    Boxed(JsValue),
    Error(JsValue),
    Bytes(Vec<u8>),
    /// A `DataView` has no kind. The bounds are its offset and length.
    View {
        kind: Option<TypedArrayKind>,
        buffer: usize,
        bounds: [JsValue; 2],
    },
    Port(Port),
}

struct Node {
    shape: Shape,
    /// With whether each is enumerable.
    properties: Vec<(PropertyKey, Slot, bool)>,
    /// A set's members, or a map's keys and values in turn.
    items: Vec<Slot>,
}

/// It holds nothing that the collector manages, so it can cross from one agent to another.
pub struct Message {
    root: Slot,
    /// The transferred objects come first.
    nodes: Vec<Node>,
    /// What its card says.
    pub label: Label,
}

/// The second argument of `postMessage` or `structuredClone`: a list, or options that hold one.
pub fn transfer_list(argument: &JsValue, context: &mut Context) -> JsResult<Vec<JsObject>> {
    let is_list = argument.as_object().is_some_and(|list| list.is_array());
    let list = if is_list { argument.clone() } else { option(argument, "transfer", context)? };
    elements(&list, context)?.unwrap_or_default().iter().map(|item| item.to_object(context)).collect()
}

/// Chromium opens an error's message with the call that failed, given as `'method' on 'Interface'`.
fn in_words_of_host(call: &str, problem: &str, context: &Context) -> String {
    match Agent::of(context).host() {
        Host::Browser => format!("Failed to execute {call}: {problem}"),
        Host::Node => problem.to_owned(),
    }
}

impl Message {
    /// Takes the arguments of a call whose first is the value and whose second says what to transfer.
    pub fn from_arguments(call: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        let missing = || type_error(in_words_of_host(call, "1 argument required, but only 0 present.", context));
        let value = arguments.first().ok_or_else(missing)?;
        let transfer = transfer_list(arguments.get_or_undefined(1), context)?;
        Self::write(call, value, &transfer, context)
    }
}

pub fn structured_clone(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Ok(Message::from_arguments("'structuredClone' on 'Window'", arguments, context)?.read(context)?.0)
}
