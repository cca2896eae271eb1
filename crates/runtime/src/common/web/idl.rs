//! Web IDL's conversions and errors, for classes whose state is a Rust value.

use boa_engine::object::NativeObject;
use boa_engine::object::builtins::{JsArray, JsArrayBuffer, JsDataView, JsTypedArray, JsUint8Array};
use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsString, JsSymbol, JsValue, js_string};
use loopscope_trace::Host;

use crate::agent::{Agent, once};
use crate::common::api::{self, Members, Native, option, prototype_of, type_error};
use crate::common::unmodelled::guard;
use crate::common::values::string;
use crate::node;

pub trait Interface: NativeObject + Sized {
    const NAME: &'static str;
    /// The attributes that `console.log` prints.
    const SHOWN: &'static [&'static str] = &[];

    fn construct(_arguments: &[JsValue], _context: &mut Context) -> JsResult<Self> {
        Err(type_error("Illegal constructor"))
    }

    fn members(prototype: Members) -> Members;

    fn statics(constructor: Members) -> Members {
        constructor
    }

    /// Defines the members that other interfaces have too.
    fn mix_in(_prototype: &JsObject, _context: &mut Context) -> JsResult<()> {
        Ok(())
    }

    fn class(context: &mut Context) -> JsResult<JsObject> {
        once(Self::NAME, context, |context| {
            let construct: Native = |prototype, arguments, context| {
                Ok(JsObject::from_proto_and_data(prototype.as_object(), Self::construct(arguments, context)?).into())
            };
            let class = api::class(Self::NAME, 0, construct, None, context)?;
            Self::members(Members::of(&class.prototype, context)).tagged(Self::NAME).printed_with(Self::SHOWN)?;
            Self::mix_in(&class.prototype, context)?;
            guard(&class.prototype, Self::NAME, context)?;
            Ok(Self::statics(Members::of(&class.constructor, context)).object)
        })
    }

    fn wrap(self, context: &mut Context) -> JsResult<JsObject> {
        Ok(JsObject::from_proto_and_data(prototype_of(&Self::class(context)?, context)?, self))
    }

    /// `None` if the value is something else. `look` must not call JavaScript.
    fn peek<R>(value: &JsValue, look: impl FnOnce(&mut Self) -> R) -> Option<R> {
        Some(look(&mut *value.as_object()?.downcast_mut::<Self>()?))
    }

    /// The same for a method's `this`.
    fn with<R>(this: &JsValue, look: impl FnOnce(&mut Self) -> R) -> JsResult<R> {
        Self::peek(this, look).ok_or_else(|| type_error("Illegal invocation"))
    }
}

/// What was being done, which is how Chromium's messages begin.
#[derive(Clone, Copy)]
pub enum Doing {
    Construct(&'static str),
    /// A method, and its interface.
    Execute(&'static str, &'static str),
    Set(&'static str, &'static str),
}

impl Doing {
    pub fn failed(self, problem: &str) -> String {
        match self {
            Self::Construct(interface) => format!("Failed to construct '{interface}': {problem}"),
            Self::Execute(method, interface) => format!("Failed to execute '{method}' on '{interface}': {problem}"),
            Self::Set(name, interface) => format!("Failed to set the '{name}' property on '{interface}': {problem}"),
        }
    }

    pub fn message(self, in_chromium: &str, in_node: &str, context: &Context) -> String {
        if is_node(context) { in_node.to_owned() } else { self.failed(in_chromium) }
    }

    pub fn type_error(self, in_chromium: &str, in_node: &str, context: &Context) -> JsError {
        type_error(self.message(in_chromium, in_node, context))
    }

    /// A `TypeError` to which Node gives a code.
    pub fn coded_error(self, in_chromium: &str, code: &str, in_node: &str, context: &mut Context) -> JsError {
        if !is_node(context) {
            return type_error(self.failed(in_chromium));
        }
        node::errors::throw(node::errors::coded(JsNativeError::typ(), code, in_node.to_owned(), context))
    }
}

pub fn is_node(context: &Context) -> bool {
    Agent::of(context).host() == Host::Node
}

pub fn optional_string(value: &JsValue, context: &mut Context) -> JsResult<Option<String>> {
    (!value.is_undefined()).then(|| string(value, context)).transpose()
}

pub fn string_option(options: &JsValue, name: &str, context: &mut Context) -> JsResult<Option<String>> {
    optional_string(&option(options, name, context)?, context)
}

pub fn number_option(options: &JsValue, name: &str, context: &mut Context) -> JsResult<Option<f64>> {
    let value = option(options, name, context)?;
    (!value.is_undefined()).then(|| value.to_number(context)).transpose()
}

/// The items of an iterable object, or `None` for any other value.
pub fn sequence(value: &JsValue, context: &mut Context) -> JsResult<Option<Vec<JsValue>>> {
    let Some(object) = value.as_object() else { return Ok(None) };
    if object.get(JsSymbol::iterator(), context)?.is_null_or_undefined() {
        return Ok(None);
    }
    let from = context.intrinsics().constructors().array().constructor().get(js_string!("from"), context)?;
    let array = from.to_object(context)?.call(&JsValue::undefined(), std::slice::from_ref(value), context)?;
    let array = JsArray::from_object(array.to_object(context)?)?;
    (0..array.length(context)?).map(|index| array.get(index, context)).collect::<JsResult<_>>().map(Some)
}

/// A copy of the bytes of an `ArrayBuffer` or a view of one, or `None` for any other value.
pub fn buffer_source(value: &JsValue, context: &mut Context) -> JsResult<Option<Vec<u8>>> {
    let Some(object) = value.as_object() else { return Ok(None) };
    let (buffer, offset, length) = if let Ok(view) = JsTypedArray::from_object(object.clone()) {
        (view.buffer(context)?, view.byte_offset(context)?, view.byte_length(context)?)
    } else if let Ok(view) = JsDataView::from_object(object) {
        (view.buffer(context)?, view.byte_offset(context)? as usize, view.byte_length(context)? as usize)
    } else {
        (value.clone(), 0, usize::MAX)
    };
    let buffer = buffer.as_object().and_then(|buffer| JsArrayBuffer::from_object(buffer).ok());
    let bytes = |data: &[u8]| data.iter().skip(offset).take(length).copied().collect();
    Ok(buffer.map(|buffer| buffer.data().as_deref().map(bytes).unwrap_or_default()))
}

pub fn uint8_array(bytes: &[u8], context: &mut Context) -> JsResult<JsValue> {
    JsUint8Array::from_iter(bytes.iter().copied(), context).map(Into::into)
}

pub fn array_buffer(bytes: &[u8], context: &mut Context) -> JsResult<JsValue> {
    JsUint8Array::from_iter(bytes.iter().copied(), context)?.buffer(context)
}

/// Prints `name`, then `shown`. `arguments` are those that a custom inspector is given.
pub fn inspect_as(name: &str, shown: JsObject, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let inspect = loopscope_inspect::inspect_function(context);
    let body = inspect.call(&JsValue::undefined(), &[shown.into(), arguments.get_or_undefined(1).clone()], context)?;
    Ok(JsString::concat(JsString::from(format!("{name} ")).as_str(), body.to_string(context)?.as_str()).into())
}
