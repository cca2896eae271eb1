//! What a stream carries: objects, text or bytes.

use boa_engine::object::builtins::JsUint8Array;
use boa_engine::{Context, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};

use crate::node::buffer::{self, Encoding};

#[derive(Clone, Trace, Finalize)]
pub struct Chunk {
    pub value: JsValue,
    /// What it counts for against the high-water mark.
    pub size: usize,
}

impl Chunk {
    pub fn object(value: &JsValue) -> Self {
        Self { value: value.clone(), size: 1 }
    }

    pub fn text(text: JsString) -> Self {
        Self { size: text.len(), value: text.into() }
    }

    pub fn bytes(bytes: &[u8], context: &mut Context) -> JsResult<Self> {
        Ok(Self { value: buffer::from_bytes(bytes, context)?, size: bytes.len() })
    }

    /// A `Buffer` stays the same object. Text and other bytes become one.
    pub fn buffer(value: &JsValue, encoding: &JsValue, context: &mut Context) -> JsResult<Self> {
        match value.as_object().and_then(|object| JsUint8Array::from_object(object).ok()) {
            Some(array) if buffer::is_buffer(value, context)? => {
                Ok(Self { value: value.clone(), size: array.length(context)? })
            }
            _ => Self::bytes(&bytes_of_chunk(value, encoding, context)?, context),
        }
    }

    /// Joins chunks that are all text or all bytes, and cuts the result in two.
    pub fn recut(chunks: &[Self], at: usize, context: &mut Context) -> JsResult<[Self; 2]> {
        if chunks.iter().all(|chunk| chunk.value.is_string()) {
            let units: Vec<u16> =
                chunks.iter().filter_map(|chunk| chunk.value.as_string()).flat_map(|text| text.to_vec()).collect();
            return Ok([&units[..at], &units[at..]].map(|part| Self::text(part.into())));
        }
        let mut bytes = Vec::new();
        for chunk in chunks {
            bytes.extend(bytes_of_chunk(&chunk.value, &JsValue::undefined(), context)?);
        }
        let (head, tail) = bytes.split_at(at.min(bytes.len()));
        Ok([Self::bytes(head, context)?, Self::bytes(tail, context)?])
    }
}

pub fn bytes_of_chunk(value: &JsValue, encoding: &JsValue, context: &mut Context) -> JsResult<Vec<u8>> {
    buffer::data_argument("chunk", value, encoding, context)
}

/// Turns bytes into text, holding back those of a character that the next chunk completes.
pub struct Decoder {
    encoding: Encoding,
    held: Vec<u8>,
}

impl Decoder {
    pub fn new(encoding: Encoding) -> Self {
        Self { encoding, held: Vec::new() }
    }

    pub fn name(&self) -> &'static str {
        match self.encoding {
            Encoding::Utf8 => "utf8",
            Encoding::Utf16 => "utf16le",
            Encoding::Latin1 => "latin1",
            Encoding::Ascii => "ascii",
            Encoding::Hex => "hex",
            Encoding::Base64 => "base64",
            Encoding::Base64Url => "base64url",
        }
    }

    /// `None` is the end of the input.
    pub fn decode(&mut self, bytes: Option<&[u8]>) -> Chunk {
        self.held.extend(bytes.unwrap_or_default());
        let incomplete = match self.encoding {
            _ if bytes.is_none() => 0,
            Encoding::Utf8 => self.held.utf8_chunks().last().map_or(0, |last| last.invalid().len()),
            Encoding::Utf16 => self.held.len() % 2,
            Encoding::Base64 | Encoding::Base64Url => self.held.len() % 3,
            _ => 0,
        };
        let ready: Vec<u8> = self.held.drain(..self.held.len() - incomplete).collect();
        Chunk::text(self.encoding.decode(&ready))
    }
}
