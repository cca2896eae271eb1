//! `readUInt32BE`, `writeDoubleLE` and the rest of their family.

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};

use super::View;
use super::methods::this_view;
use crate::common::api::{Members, closure};
use crate::node::errors::{fail, number_argument, out_of_range};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy)]
struct Field {
    kind: Kind,
    size: usize,
    big_endian: bool,
}

pub fn define(prototype: &JsObject, context: &mut Context) {
    let integers = [("UInt", Kind::Unsigned), ("Uint", Kind::Unsigned), ("Int", Kind::Signed)]
        .into_iter()
        .flat_map(|(name, kind)| [1, 2, 4].map(|size| (format!("{name}{}", size * 8), kind, size)));
    for (name, kind, size) in integers.chain([("Float".into(), Kind::Float, 4), ("Double".into(), Kind::Float, 8)]) {
        for order in if size == 1 { [""].as_slice() } else { &["LE", "BE"] } {
            let field = Field { kind, size, big_endian: *order == "BE" };
            let (reader, writer) = (format!("read{name}{order}"), format!("write{name}{order}"));
            let read = closure(&reader, 0, (), context, move |this, all, (), context| field.read(this, all, context));
            let write = closure(&writer, 1, (), context, move |this, all, (), context| field.write(this, all, context));
            Members::of(prototype, context).value(&reader, read).value(&writer, write);
        }
    }
}

impl Field {
    /// The field's bytes, and the offset that follows them.
    fn place(self, this: &JsValue, offset: &JsValue, context: &mut Context) -> JsResult<(View, usize)> {
        let view = this_view(this, context)?;
        let start = if offset.is_undefined() { 0.0 } else { number_argument("offset", offset, context)? };
        if start.floor() != start {
            return Err(out_of_range("offset", "an integer", offset, context));
        }
        let Some(last) = view.len().checked_sub(self.size) else {
            let message = "Attempt to access memory outside buffer bounds";
            return Err(fail(JsNativeError::range(), "ERR_BUFFER_OUT_OF_BOUNDS", message, context));
        };
        if !(0.0..=last as f64).contains(&start) {
            return Err(out_of_range("offset", &format!(">= 0 and <= {last}"), &start.into(), context));
        }
        let end = start as usize + self.size;
        Ok((view.part(start as usize, end), end))
    }

    /// Turns little-endian bytes into the field's order, or back.
    fn ordered(self, mut bytes: Vec<u8>) -> Vec<u8> {
        if self.big_endian {
            bytes.reverse();
        }
        bytes
    }

    fn read(self, this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
        let bytes = self.ordered(self.place(this, arguments.get_or_undefined(0), context)?.0.bytes());
        let bits = bytes.iter().rfold(0, |bits, byte| bits << 8 | u64::from(*byte));
        let unused = 64 - 8 * self.size;
        Ok(JsValue::from(match (self.kind, self.size) {
            (Kind::Unsigned, _) => bits as f64,
            (Kind::Signed, _) => ((bits << unused) as i64 >> unused) as f64,
            (Kind::Float, 4) => f32::from_bits(bits as u32).into(),
            (Kind::Float, _) => f64::from_bits(bits),
        }))
    }

    fn write(self, this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
        let number = arguments.get_or_undefined(0).to_number(context)?;
        let bits = match (self.kind, self.size) {
            (Kind::Float, 4) => (number as f32).to_bits().into(),
            (Kind::Float, _) => number.to_bits(),
            (kind, size) => {
                let count = 1_i64 << (8 * size);
                let least = if kind == Kind::Signed { -count / 2 } else { 0 };
                let most = least + count - 1;
                if number < least as f64 || number > most as f64 {
                    return Err(out_of_range("value", &format!(">= {least} and <= {most}"), &number.into(), context));
                }
                number as i64 as u64
            }
        };
        let (place, end) = self.place(this, arguments.get_or_undefined(1), context)?;
        place.write(self.ordered(bits.to_le_bytes()[..self.size].to_vec()));
        Ok(end.into())
    }
}
