//! `Buffer`: a `Uint8Array` that reads as text.

mod deferred;
mod encoding;
mod methods;
mod numbers;
mod view;

use boa_engine::object::builtins::{JsArrayBuffer, JsUint8Array};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction, js_string};

pub use deferred::{deferred, filled};
pub use encoding::Encoding;
pub use view::View;

use super::errors::{MAX_SAFE_INTEGER, integer_argument, invalid_argument, number_argument, out_of_range};
use crate::agent::once;
use crate::common::api::{Class, Members, Native, option, prototype_of, text};
use crate::common::unmodelled::not_modelled;
use crate::common::values::elements;

/// Real Node has no such limit, but the simulation has little memory.
const MAX_BYTES: usize = 256 << 20;

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("Buffer", context, |context| {
        let parent = context.intrinsics().constructors().typed_uint8_array().constructor();
        let construct: Native = |this, arguments, context| match arguments.get_or_undefined(0).is_number() {
            true => alloc(this, &arguments[..1], context),
            false => from(this, arguments, context),
        };
        let Class { constructor, prototype } =
            Class::around("Buffer", 3, NativeFunction::from_fn_ptr(construct), Some(&parent), context)?;
        numbers::define(&prototype, context);
        methods::define(&prototype, context)?.guarded_as("Buffer.prototype")?;
        Members::of(&constructor, context)
            .method("from", 3, from)
            .method("of", 0, |_, bytes, context| from_numbers(bytes, context))
            .method("alloc", 3, alloc)
            .method("allocUnsafe", 1, |this, all, context| alloc(this, all.get(..1).unwrap_or_default(), context))
            .method("concat", 2, concat)
            .method("byteLength", 2, byte_length)
            .method("compare", 2, |_, all, context| {
                methods::compare(all.get_or_undefined(0), all.get(1..).unwrap_or_default(), context)
            })
            .method("isBuffer", 1, |_, all, context| is_buffer(all.get_or_undefined(0), context).map(Into::into))
            .method("isEncoding", 1, |_, all, _| {
                let name = all.get_or_undefined(0).as_string();
                Ok(name.and_then(|name| Encoding::named(&name.to_std_string_lossy())).is_some().into())
            })
            .guarded_as("Buffer")
    })
}

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    Members::of_new_object(context).lazy("Buffer", class).guarded_as("node:buffer")
}

pub fn is_buffer(value: &JsValue, context: &mut Context) -> JsResult<bool> {
    value.instance_of(&class(context)?.into(), context)
}

/// A Buffer on the same memory.
fn over(view: &View, context: &mut Context) -> JsResult<JsObject> {
    let arguments = [view.memory.clone().into(), view.range.start.into(), view.len().into()];
    uint8_array(&arguments, context)
}

fn uint8_array(arguments: &[JsValue], context: &mut Context) -> JsResult<JsObject> {
    let constructor = context.intrinsics().constructors().typed_uint8_array().constructor();
    let array = constructor.construct(arguments, None, context)?;
    array.set_prototype(Some(prototype_of(&class(context)?, context)?));
    Ok(array)
}

pub fn check_size(length: usize, context: &mut Context) -> JsResult<()> {
    if length > MAX_BYTES { Err(not_modelled("a Buffer over 256 MiB", context)) } else { Ok(()) }
}

fn allocate(length: usize, context: &mut Context) -> JsResult<JsObject> {
    check_size(length, context)?;
    uint8_array(&[length.into()], context)
}

pub fn from_bytes(bytes: &[u8], context: &mut Context) -> JsResult<JsValue> {
    let view = View { memory: JsArrayBuffer::new(bytes.len(), context)?, range: 0..bytes.len() };
    view.write(bytes.iter().copied());
    over(&view, context).map(Into::into)
}

fn from_numbers(numbers: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes: JsResult<Vec<u8>> = numbers.iter().map(|number| number.to_uint8(context)).collect();
    from_bytes(&bytes?, context)
}

/// The bytes of a Buffer, a typed array or a DataView.
pub fn bytes_of(value: &JsValue, context: &mut Context) -> JsResult<Option<Vec<u8>>> {
    Ok(View::of(value, context)?.map(|view| view.bytes()))
}

/// Takes text in an encoding, or bytes.
pub fn data_argument(name: &str, value: &JsValue, encoding: &JsValue, context: &mut Context) -> JsResult<Vec<u8>> {
    if let Some(string) = value.as_string() {
        return Ok(Encoding::argument(encoding, context)?.encode(&string));
    }
    let expected = "of type string or an instance of Buffer, TypedArray, or DataView";
    bytes_of(value, context)?.ok_or_else(|| invalid_argument(name, expected, value, context))
}

fn buffer_argument(name: &str, value: &JsValue, context: &mut Context) -> JsResult<View> {
    View::of(value, context)?
        .ok_or_else(|| invalid_argument(name, "an instance of Buffer or Uint8Array", value, context))
}

/// A string as it is, or bytes as UTF-8.
pub fn text_of(value: &JsValue, context: &mut Context) -> JsResult<Option<String>> {
    let decoded = bytes_of(value, context)?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(decoded.or(value.as_string().map(|text| text.to_std_string_lossy())))
}

pub fn decode(bytes: &[u8], encoding: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    Ok(Encoding::argument(encoding, context)?.decode(bytes).into())
}

fn from(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let source = arguments.get_or_undefined(0);
    if let Some(string) = source.as_string() {
        // `['a'].map(Buffer.from)` passes an index here.
        let named = arguments.get(1).filter(|name| name.is_string()).cloned().unwrap_or_default();
        return from_bytes(&Encoding::argument(&named, context)?.encode(&string), context);
    }
    if let Some(object) = source.as_object() {
        let object = filled(object, context)?;
        if JsArrayBuffer::from_object(object.clone()).is_ok() {
            return uint8_array(arguments, context).map(Into::into);
        }
        if JsUint8Array::from_object(object.clone()).is_ok() {
            return uint8_array(&[object.into()], context).map(Into::into);
        }
        let length = object.get(js_string!("length"), context)?;
        if !length.is_undefined() {
            let length = length.as_number().unwrap_or_default() as usize;
            check_size(length, context)?;
            let numbers: JsResult<Vec<_>> = (0..length).map(|index| object.get(index, context)).collect();
            return from_numbers(&numbers?, context);
        }
        if option(source, "type", context)? == text("Buffer")
            && let Some(numbers) = elements(&option(source, "data", context)?, context)?
        {
            return from_numbers(&numbers, context);
        }
    }
    let expected = "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
    Err(invalid_argument("first argument", expected, source, context))
}

fn alloc(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let size = arguments.get_or_undefined(0);
    let length = number_argument("size", size, context)?;
    if !(0.0..=MAX_SAFE_INTEGER as f64).contains(&length) {
        return Err(out_of_range("size", &format!(">= 0 && <= {MAX_SAFE_INTEGER}"), size, context));
    }
    let buffer = allocate(length as usize, context)?.into();
    if arguments.get_or_undefined(1).is_undefined() {
        Ok(buffer)
    } else {
        methods::fill(&buffer, &arguments[1..], context)
    }
}

fn concat(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let list = arguments.get_or_undefined(0);
    let parts =
        elements(list, context)?.ok_or_else(|| invalid_argument("list", "an instance of Array", list, context))?;
    let mut bytes = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        bytes.extend(buffer_argument(&format!("list[{index}]"), part, context)?.bytes());
        check_size(bytes.len(), context)?;
    }
    if let Some(length) = arguments.get(1).filter(|length| !length.is_undefined() && !parts.is_empty()) {
        let length = integer_argument("length", length, 0..=MAX_SAFE_INTEGER, context)? as usize;
        check_size(length, context)?;
        bytes.resize(length, 0);
    }
    from_bytes(&bytes, context)
}

fn byte_length(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = arguments.get_or_undefined(0);
    if let Some(string) = value.as_string() {
        let named =
            arguments.get_or_undefined(1).as_string().and_then(|name| Encoding::named(&name.to_std_string_lossy()));
        return Ok(named.unwrap_or(Encoding::Utf8).encode(&string).len().into());
    }
    let length = option(value, "byteLength", context)?;
    let expected = "of type string or an instance of Buffer or ArrayBuffer";
    if length.is_number() { Ok(length) } else { Err(invalid_argument("string", expected, value, context)) }
}
