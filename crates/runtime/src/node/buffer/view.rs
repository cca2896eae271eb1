//! The memory behind a Buffer, a typed array or a DataView.

use std::ops::Range;

use boa_engine::object::builtins::{JsArrayBuffer, JsDataView, JsTypedArray};
use boa_engine::{Context, JsResult, JsValue};

use super::deferred;
use crate::common::unmodelled::not_modelled;

pub struct View {
    pub memory: JsArrayBuffer,
    pub range: Range<usize>,
}

impl View {
    pub fn of(value: &JsValue, context: &mut Context) -> JsResult<Option<Self>> {
        let Some(object) = value.as_object() else { return Ok(None) };
        let object = deferred::filled(object, context)?;
        let (memory, start, length) = if let Ok(array) = JsTypedArray::from_object(object.clone()) {
            (array.buffer(context)?, array.byte_offset(context)?, array.byte_length(context)?)
        } else if let Ok(view) = JsDataView::from_object(object) {
            (view.buffer(context)?, view.byte_offset(context)? as usize, view.byte_length(context)? as usize)
        } else {
            return Ok(None);
        };
        let memory = JsArrayBuffer::from_object(memory.to_object(context)?)
            .map_err(|_| not_modelled("a Buffer on shared memory", context))?;
        Ok(Some(Self { memory, range: start..start + length }))
    }

    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// The part between two offsets, as much of it as there is.
    pub fn part(&self, start: usize, end: usize) -> Self {
        let end = end.min(self.len());
        Self { memory: self.memory.clone(), range: self.range.start + start.min(end)..self.range.start + end }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.memory.data().and_then(|data| Some(data.get(self.range.clone())?.to_vec())).unwrap_or_default()
    }

    /// Writes from the start, for as long as both last. Returns how many bytes that was.
    pub fn write(&self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let Some(mut data) = self.memory.data_mut() else { return 0 };
        let places = data.get_mut(self.range.clone()).unwrap_or_default();
        places.iter_mut().zip(bytes).map(|(place, byte)| *place = byte).count()
    }
}
