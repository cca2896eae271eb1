//! `TextEncoder`, `TextDecoder`, `atob` and `btoa`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use boa_engine::{Context, JsArgs, JsData, JsError, JsResult, JsValue};
use boa_gc::{Finalize, Trace};

use super::idl::{Doing, Interface, buffer_source, optional_string, uint8_array};
use crate::common::api::{Members, option, text};
use crate::common::events::dom_error;
use crate::common::unmodelled::not_modelled;
use crate::common::values::string_at;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// <https://encoding.spec.whatwg.org/#utf-8-decode>
pub fn decode_utf8(bytes: &[u8]) -> String {
    let decoded = String::from_utf8_lossy(bytes);
    decoded.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&decoded).to_owned()
}

#[derive(Trace, Finalize, JsData)]
pub struct Encoder;

impl Interface for Encoder {
    const NAME: &'static str = "TextEncoder";
    const SHOWN: &'static [&'static str] = &["encoding"];

    fn construct(_: &[JsValue], _: &mut Context) -> JsResult<Self> {
        Ok(Self)
    }

    fn members(prototype: Members) -> Members {
        prototype.accessor("encoding", |_, _, _| Ok(text("utf-8")), None).method(
            "encode",
            0,
            |_, arguments, context| {
                uint8_array(
                    optional_string(arguments.get_or_undefined(0), context)?.unwrap_or_default().as_bytes(),
                    context,
                )
            },
        )
    }
}

#[derive(Trace, Finalize, JsData)]
pub struct Decoder {
    fatal: bool,
    ignore_bom: bool,
    /// The start of a character that the last chunk of a stream cut in two.
    held: Vec<u8>,
    mid_stream: bool,
}

impl Decoder {
    /// `None` if the bytes are invalid and that is fatal.
    fn decode(&mut self, chunk: &[u8], more_to_come: bool) -> Option<String> {
        let mut bytes = [std::mem::take(&mut self.held).as_slice(), chunk].concat();
        let tail = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
        if more_to_come && str::from_utf8(tail).is_err_and(|error| error.error_len().is_none()) {
            self.held = bytes.split_off(bytes.len() - tail.len());
        }
        let keeps_bom = self.ignore_bom || self.mid_stream;
        self.mid_stream = more_to_come && (self.mid_stream || !bytes.is_empty());
        (!self.fatal || str::from_utf8(&bytes).is_ok())
            .then(|| if keeps_bom { String::from_utf8_lossy(&bytes).into_owned() } else { decode_utf8(&bytes) })
    }
}

impl Interface for Decoder {
    const NAME: &'static str = "TextDecoder";
    const SHOWN: &'static [&'static str] = &["encoding", "fatal", "ignoreBOM"];

    fn construct(arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        let label = optional_string(arguments.get_or_undefined(0), context)?.map(|label| label.trim().to_lowercase());
        if let Some(label) = label.filter(|label| label != "utf-8" && label != "utf8") {
            return Err(not_modelled(&format!("the encoding {label}"), context));
        }
        let mut flag = |name| option(arguments.get_or_undefined(1), name, context).map(|flag| flag.to_boolean());
        Ok(Self { fatal: flag("fatal")?, ignore_bom: flag("ignoreBOM")?, held: Vec::new(), mid_stream: false })
    }

    fn members(prototype: Members) -> Members {
        prototype
            .accessor("encoding", |_, _, _| Ok(text("utf-8")), None)
            .accessor("fatal", |this, _, _| Self::with(this, |decoder| decoder.fatal.into()), None)
            .accessor("ignoreBOM", |this, _, _| Self::with(this, |decoder| decoder.ignore_bom.into()), None)
            .method("decode", 0, decode)
    }
}

fn decode(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (doing, input) = (Doing::Execute("decode", Decoder::NAME), arguments.get_or_undefined(0));
    let bytes = buffer_source(input, context)?.or_else(|| input.is_undefined().then(Vec::new)).ok_or_else(|| {
        let in_node = "The \"list\" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.";
        doing.coded_error("parameter 1 is not of type 'ArrayBuffer'.", "ERR_INVALID_ARG_TYPE", in_node, context)
    })?;
    let more_to_come = option(arguments.get_or_undefined(1), "stream", context)?.to_boolean();
    Decoder::with(this, |decoder| decoder.decode(&bytes, more_to_come))?.map(|decoded| text(&decoded)).ok_or_else(
        || {
            let in_node = "The encoded data was not valid for encoding utf-8";
            doing.coded_error("The encoded data was not valid.", "ERR_ENCODING_INVALID_ENCODED_DATA", in_node, context)
        },
    )
}

fn invalid_character(method: &'static str, in_chromium: &str, in_node: &str, context: &mut Context) -> JsError {
    let message = Doing::Execute(method, "Window").message(in_chromium, in_node, context);
    dom_error("InvalidCharacterError", &message, context)
}

pub fn btoa(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes: Result<Vec<u8>, _> = string_at(arguments, 0, context)?.chars().map(u8::try_from).collect();
    let problem = "The string to be encoded contains characters outside of the Latin1 range.";
    Ok(text(
        &BASE64_STANDARD.encode(bytes.map_err(|_| invalid_character("btoa", problem, "Invalid character", context))?),
    ))
}

pub fn atob(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let encoded = string_at(arguments, 0, context)?;
    let bytes = data_url::forgiving_base64::decode_to_vec(encoded.as_bytes()).map_err(|_| {
        let problem = "The string to be decoded is not correctly encoded.";
        let is_only_cut_short = encoded.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/ ".contains(&byte));
        invalid_character("atob", problem, if is_only_cut_short { problem } else { "Invalid character" }, context)
    })?;
    Ok(text(&bytes.into_iter().map(char::from).collect::<String>()))
}
