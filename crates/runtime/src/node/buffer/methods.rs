//! What a Buffer can do with its bytes and their text.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, js_string};

use super::{Encoding, View, buffer_argument, bytes_of, decode, over};
use crate::common::api::{Members, custom_inspect, function, text, type_error};
use crate::common::values::array;
use crate::node::errors::{MAX_SAFE_INTEGER, integer_argument, invalid_argument, invalid_value};

const SHOWN_BYTES: usize = 50;

pub fn define<'c>(prototype: &JsObject, context: &'c mut Context) -> JsResult<Members<'c>> {
    // Read so often that it should not have to pass the guard.
    let typed_array = context.intrinsics().constructors().typed_array().prototype();
    if let Some(length) = typed_array.borrow().properties().get(&js_string!("length").into()) {
        prototype.insert_property(js_string!("length"), length);
    }
    let (key, inspect) = (custom_inspect(context)?, function("inspect", 2, inspect, context));
    Ok(Members::of(prototype, context)
        .method("toString", 3, to_string)
        .method("toJSON", 0, |this, _, context| {
            let data = array(this_view(this, context)?.bytes(), context);
            Ok(Members::of_new_object(context).value("type", text("Buffer")).value("data", data).object.into())
        })
        .method("equals", 1, |this, arguments, context| {
            let other = buffer_argument("otherBuffer", arguments.get_or_undefined(0), context)?;
            Ok((this_view(this, context)?.bytes() == other.bytes()).into())
        })
        .method("compare", 5, compare)
        .method("copy", 4, copy)
        .method("slice", 2, subarray)
        .method("subarray", 2, subarray)
        .method("write", 4, write)
        .method("fill", 4, fill)
        .method("indexOf", 3, |this, all, context| Ok(find(this, all, true, context)?.map_or((-1).into(), Into::into)))
        .method("lastIndexOf", 3, |this, all, context| {
            Ok(find(this, all, false, context)?.map_or((-1).into(), Into::into))
        })
        .method("includes", 3, |this, all, context| Ok(find(this, all, true, context)?.is_some().into()))
        .keyed(key, inspect, false))
}

pub fn this_view(this: &JsValue, context: &mut Context) -> JsResult<View> {
    View::of(this, context)?.ok_or_else(|| type_error("argument must be a buffer"))
}

/// The part that the arguments from `first` on give as a start and an end.
fn part(view: &View, arguments: &[JsValue], first: usize, context: &mut Context) -> JsResult<View> {
    let mut bound = |index, otherwise| match arguments.get_or_undefined(index) {
        bound if bound.is_undefined() => Ok(otherwise),
        bound => bound.to_number(context).map(|bound| bound as usize),
    };
    Ok(view.part(bound(first, 0)?, bound(first + 1, view.len())?))
}

/// A position that counts from the end when it is negative.
fn position(value: &JsValue, length: usize, otherwise: usize, context: &mut Context) -> JsResult<f64> {
    let at = if value.is_undefined() { otherwise as f64 } else { value.to_number(context)?.trunc() };
    Ok(if at < 0.0 { at + length as f64 } else { at })
}

/// Splits off the encoding, which may stand in for any of the numbers before it.
fn with_encoding<'a>(arguments: &'a [JsValue], context: &mut Context) -> JsResult<(&'a [JsValue], Encoding)> {
    let rest = arguments.get(1..).unwrap_or_default();
    let (numbers, named) = rest.split_at(rest.iter().position(JsValue::is_string).unwrap_or(rest.len()));
    Ok((numbers, Encoding::argument(named.get_or_undefined(0), context)?))
}

/// The bytes that a string, a number or other bytes stand for.
fn pattern(value: &JsValue, encoding: Encoding, context: &mut Context) -> JsResult<Vec<u8>> {
    if let Some(string) = value.as_string() {
        return Ok(encoding.encode(&string));
    }
    bytes_of(value, context)?.map_or_else(|| Ok(vec![value.to_uint8(context)?]), Ok)
}

fn to_string(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes = part(&this_view(this, context)?, arguments, 1, context)?.bytes();
    decode(&bytes, arguments.get_or_undefined(0), context)
}

pub fn compare(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let theirs = part(&buffer_argument("target", arguments.get_or_undefined(0), context)?, arguments, 1, context)?;
    let ours = part(&this_view(this, context)?, arguments, 3, context)?;
    Ok((ours.bytes().cmp(&theirs.bytes()) as i32).into())
}

fn copy(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let target = buffer_argument("target", arguments.get_or_undefined(0), context)?;
    let start = arguments.get_or_undefined(1).to_number(context)? as usize;
    let bytes = part(&this_view(this, context)?, arguments, 2, context)?.bytes();
    Ok(target.part(start, usize::MAX).write(bytes).into())
}

fn subarray(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let view = this_view(this, context)?;
    let start = position(arguments.get_or_undefined(0), view.len(), 0, context)?;
    let end = position(arguments.get_or_undefined(1), view.len(), view.len(), context)?;
    over(&view.part(start as usize, end as usize), context).map(Into::into)
}

fn offset(name: &str, value: &JsValue, otherwise: usize, most: i64, context: &mut Context) -> JsResult<usize> {
    if value.is_undefined() { Ok(otherwise) } else { Ok(integer_argument(name, value, 0..=most, context)? as usize) }
}

fn write(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (view, (numbers, encoding)) = (this_view(this, context)?, with_encoding(arguments, context)?);
    let string = arguments.get_or_undefined(0).as_string().ok_or_else(|| type_error("argument must be a string"))?;
    let start = offset("offset", numbers.get_or_undefined(0), 0, view.len() as i64, context)?;
    let length = offset("length", numbers.get_or_undefined(1), view.len(), view.len() as i64, context)?;
    let (room, mut bytes) = (view.part(start, start + length), encoding.encode(&string));
    // Half a character is never written.
    bytes.truncate(match encoding {
        Encoding::Utf8 => string.to_std_string_lossy().floor_char_boundary(room.len()),
        Encoding::Utf16 => room.len() / 2 * 2,
        _ => room.len(),
    });
    Ok(room.write(bytes).into())
}

pub fn fill(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (view, (numbers, encoding)) = (this_view(this, context)?, with_encoding(arguments, context)?);
    let start = offset("offset", numbers.get_or_undefined(0), 0, MAX_SAFE_INTEGER, context)?;
    let end = offset("end", numbers.get_or_undefined(1), view.len(), view.len() as i64, context)?;
    let value = arguments.get_or_undefined(0);
    let bytes = if *value == text("") { vec![0] } else { pattern(value, encoding, context)? };
    if bytes.is_empty() {
        return Err(invalid_value("value", "is invalid", value, context));
    }
    view.part(start, end).write(bytes.into_iter().cycle());
    Ok(this.clone())
}

fn find(this: &JsValue, arguments: &[JsValue], forwards: bool, context: &mut Context) -> JsResult<Option<usize>> {
    let (bytes, (numbers, encoding)) = (this_view(this, context)?.bytes(), with_encoding(arguments, context)?);
    let value = arguments.get_or_undefined(0);
    if !value.is_number() && !value.is_string() && View::of(value, context)?.is_none() {
        let expected = "one of type number or string or an instance of Buffer or Uint8Array";
        return Err(invalid_argument("value", expected, value, context));
    }
    let sought = pattern(value, encoding, context)?;
    let from = position(numbers.get_or_undefined(0), bytes.len(), if forwards { 0 } else { bytes.len() }, context)?;
    let (start, matches) = ((from as usize).min(bytes.len()), |at: &usize| bytes[*at..].starts_with(&sought));
    Ok(if forwards { (start..=bytes.len()).find(matches) } else { (0..=start).rfind(matches).filter(|_| from >= 0.0) })
}

fn inspect(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let view = this_view(this, context)?;
    let shown: Vec<_> = view.part(0, SHOWN_BYTES).bytes().iter().map(|byte| format!("{byte:02x}")).collect();
    let rest = match view.len().saturating_sub(SHOWN_BYTES) {
        0 => String::new(),
        1 => " ... 1 more byte".to_owned(),
        more => format!(" ... {more} more bytes"),
    };
    Ok(text(&format!("<Buffer {}{rest}>", shown.join(" "))))
}
