//! The entries that are not properties: elements, Map and Set contents, bytes, a promise's result.

use boa_engine::builtins::array_buffer::ArrayBuffer;
use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::{JsDataView, JsPromise, JsSharedArrayBuffer, JsTypedArray, JsUint8Array};
use boa_engine::{JsObject, JsResult, JsValue};

use crate::cursor::{self, Cursor, Entry, Yields};
use crate::kind::Kind;
use crate::layout::Block;
use crate::printer::Printer;
use crate::reflect::{array_length, catch, get, indices, key, own, own_value};
use crate::style::Style;
use crate::text::{counted, more};

impl Printer<'_> {
    /// Whether there is nothing to print between the brackets, properties aside.
    pub fn is_empty(&mut self, object: &JsObject, kind: Kind) -> JsResult<bool> {
        Ok(match kind {
            Kind::Array => array_length(object) == 0,
            Kind::TypedArray => !self.options.show_hidden && self.typed_length(object)? == 0,
            Kind::Map | Kind::Set => cursor::size(object) == 0,
            _ => kind == Kind::Object,
        })
    }

    /// Whether a list holds a number for each of its `entries`, so that its columns align to the right.
    pub fn is_numeric(&mut self, object: &JsObject, kind: Kind, entries: usize) -> JsResult<bool> {
        let holds_number =
            |index: usize| own_value(object, &index.into()).is_some_and(|it| it.is_number() || it.is_bigint());
        Ok(match kind {
            Kind::Array => (0..entries).all(holds_number),
            Kind::TypedArray => entries <= self.typed_length(object)?,
            _ => false,
        })
    }

    pub fn contents(&mut self, object: &JsObject, kind: Kind, level: usize) -> JsResult<Vec<String>> {
        match kind {
            Kind::Array => self.elements(object, level),
            Kind::TypedArray => self.typed_elements(object, level),
            Kind::Map => self.listed(cursor::entries(object), cursor::size(object), |printer, (key, value)| {
                Ok(format!("{} => {}", printer.value(&key, level)?, printer.value(&value, level)?))
            }),
            Kind::Set => self.listed(cursor::entries(object), cursor::size(object), |printer, (value, _)| {
                printer.value(&value, level)
            }),
            Kind::Iterator => self.remaining(object, level),
            Kind::ArrayBuffer | Kind::SharedArrayBuffer => self.buffer(object),
            Kind::DataView => self.view(object, level),
            Kind::Promise => Ok(vec![self.outcome(object, level)?]),
            Kind::WeakMap | Kind::WeakSet => Ok(vec![self.special("<items unknown>")]),
            _ => Ok(Vec::new()),
        }
    }

    fn elements(&mut self, array: &JsObject, level: usize) -> JsResult<Vec<String>> {
        let (length, limit) = (array_length(array), self.options.max_array_length);
        let mut entries = Vec::new();
        // Looked up at the first hole, so that a run of holes costs one step however long it is.
        let mut occupied = None;
        let mut index = 0;
        while index < length && entries.len() < limit {
            if let Some(element) = own(array, &index.into()) {
                entries.push(self.property_value(array, &element, level, 2)?);
                index += 1;
            } else {
                let occupied = occupied.get_or_insert_with(|| indices(array, index, limit).into_iter());
                let end = occupied.find(|&next| next > index).map_or(length, |next| next.min(length));
                let holes = counted((end - index) as usize, "empty item");
                entries.push(self.options.paint(format!("<{holes}>"), Style::Undefined));
                index = end;
            }
        }
        entries.extend(more((length - index) as usize, "item"));
        Ok(entries)
    }

    fn typed_length(&mut self, array: &JsObject) -> JsResult<usize> {
        JsTypedArray::from_object(array.clone())?.length(self.context)
    }

    fn typed_elements(&mut self, array: &JsObject, level: usize) -> JsResult<Vec<String>> {
        let length = self.typed_length(array)?;
        let mut entries = self.listed(0..length, length, |printer, index| {
            let element = array.get(index, printer.context)?;
            printer.value(&element, level)
        })?;
        if self.options.show_hidden {
            for name in ["BYTES_PER_ELEMENT", "length", "byteLength", "byteOffset"] {
                let value = get(array, &key(name), self.context)?;
                entries.push(self.slot(name, &value, level)?);
            }
            // The elements have shown the bytes already.
            let buffer = JsTypedArray::from_object(array.clone())?.buffer(self.context)?.to_object(self.context)?;
            let label = self.name(&buffer, level)?.label(Kind::of(&buffer).name(), None);
            let size = get(&buffer, &key("byteLength"), self.context)?;
            let size = self.value(&size, level)?;
            entries.push(format!("{}: {label} {{ [byteLength]: {size} }}", self.slot_name("buffer")));
        }
        Ok(entries)
    }

    /// Prints as many of `total` items as the options allow, then says how many are left.
    fn listed<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        total: usize,
        mut print: impl FnMut(&mut Self, T) -> JsResult<String>,
    ) -> JsResult<Vec<String>> {
        self.indentation += 2;
        let shown = items.take(self.options.max_array_length);
        let mut entries = shown.map(|item| print(self, item)).collect::<JsResult<Vec<_>>>()?;
        self.indentation -= 2;
        entries.extend(more(total.saturating_sub(entries.len()), "item"));
        Ok(entries)
    }

    fn remaining(&mut self, iterator: &JsObject, level: usize) -> JsResult<Vec<String>> {
        let cursor = iterator.downcast_ref::<Cursor>().expect("only cursors are of this kind").clone();
        self.listed(cursor.remaining(), cursor.remaining().count(), |printer, (key, value): Entry| {
            match cursor.yields {
                Yields::Keys => printer.value(&key, level),
                Yields::Values => printer.value(&value, level),
                Yields::Entries => {
                    let pair = vec![printer.value(&key, level)?, printer.value(&value, level)?];
                    Ok(printer.lay_out(Block::new("", true, pair), level))
                }
            }
        })
    }

    fn buffer(&mut self, buffer: &JsObject) -> JsResult<Vec<String>> {
        let (contents, length) = match self.leading_bytes(buffer)? {
            Some((bytes, length)) => {
                let hex: Vec<_> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
                let rest = more(length - bytes.len(), "byte").map(|rest| format!(" {rest}")).unwrap_or_default();
                (format!("{}: <{}{rest}>", self.special("[Uint8Contents]"), hex.join(" ")), length)
            }
            None => (self.special("(detached)"), 0),
        };
        Ok(vec![contents, self.slot("byteLength", &length.into(), 0)?])
    }

    /// The bytes to show and the buffer's full length, or `None` if it is detached.
    fn leading_bytes(&mut self, buffer: &JsObject) -> JsResult<Option<(Vec<u8>, usize)>> {
        let limit = self.options.max_array_length;
        if let Some(buffer) = buffer.downcast_ref::<ArrayBuffer>() {
            return Ok(buffer.data().map(|bytes| (bytes.iter().copied().take(limit).collect(), bytes.len())));
        }
        let shared = JsSharedArrayBuffer::from_object(buffer.clone())?;
        let length = shared.byte_length();
        let view = JsUint8Array::from_shared_array_buffer(shared, self.context)?;
        let bytes = (0..length.min(limit)).map(|index| view.get(index, self.context)?.to_uint8(self.context));
        Ok(Some((bytes.collect::<JsResult<_>>()?, length)))
    }

    fn view(&mut self, view: &JsObject, level: usize) -> JsResult<Vec<String>> {
        let view = JsDataView::from_object(view.clone())?;
        // Both throw once the buffer is detached.
        let length = catch(view.byte_length(self.context))?.unwrap_or(0).into();
        let offset = catch(view.byte_offset(self.context))?.map_or(JsValue::undefined(), JsValue::from);
        let slots = [("byteLength", length), ("byteOffset", offset), ("buffer", view.buffer(self.context)?)];
        slots.iter().map(|(name, value)| self.slot(name, value, level)).collect()
    }

    fn slot(&mut self, name: &str, value: &JsValue, level: usize) -> JsResult<String> {
        Ok(format!("{}: {}", self.slot_name(name), self.indented(value, level, 2)?))
    }

    fn slot_name(&self, name: &str) -> String {
        self.options.paint(format!("[{name}]"), Style::String)
    }

    fn outcome(&mut self, promise: &JsObject, level: usize) -> JsResult<String> {
        Ok(match JsPromise::from_object(promise.clone())?.state() {
            PromiseState::Pending => self.special("<pending>"),
            PromiseState::Fulfilled(value) => self.indented(&value, level, 2)?,
            PromiseState::Rejected(reason) => {
                format!("{} {}", self.special("<rejected>"), self.indented(&reason, level, 2)?)
            }
        })
    }
}
