//! The ways in which Node turns text into bytes and back.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{self, GeneralPurpose, NO_PAD};
use boa_engine::{Context, JsNativeError, JsResult, JsString, JsValue};

use crate::common::values::string;
use crate::node::errors::fail;

const FORGIVING_BASE64: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Utf8,
    Utf16,
    Latin1,
    Ascii,
    Hex,
    Base64,
    Base64Url,
}

impl Encoding {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "utf8" | "utf-8" => Self::Utf8,
            "utf16le" | "utf-16le" | "ucs2" | "ucs-2" => Self::Utf16,
            "latin1" | "binary" => Self::Latin1,
            "ascii" => Self::Ascii,
            "hex" => Self::Hex,
            "base64" => Self::Base64,
            "base64url" => Self::Base64Url,
            _ => return None,
        })
    }

    /// UTF-8 when the argument is left out.
    pub fn argument(name: &JsValue, context: &mut Context) -> JsResult<Self> {
        if !name.to_boolean() {
            return Ok(Self::Utf8);
        }
        let name = string(name, context)?;
        let message = || format!("Unknown encoding: {name}");
        Self::named(&name).ok_or_else(|| fail(JsNativeError::typ(), "ERR_UNKNOWN_ENCODING", message(), context))
    }

    pub fn encode(self, text: &JsString) -> Vec<u8> {
        let low_bytes = || text.iter().map(|unit| unit as u8);
        match self {
            Self::Utf8 => text.to_std_string_lossy().into_bytes(),
            Self::Utf16 => text.iter().flat_map(u16::to_le_bytes).collect(),
            Self::Latin1 | Self::Ascii => low_bytes().collect(),
            // Node reads whole pairs up to the first mistake.
            Self::Hex => {
                let digits: Vec<u8> = low_bytes().take_while(u8::is_ascii_hexdigit).collect();
                hex::decode(&digits[..digits.len() / 2 * 2]).unwrap_or_default()
            }
            // Node takes either alphabet, and skips whatever is in neither.
            Self::Base64 | Self::Base64Url => {
                let standard = |digit: u8| match digit {
                    b'-' | b'+' => Some(b'+'),
                    b'_' | b'/' => Some(b'/'),
                    _ => digit.is_ascii_alphanumeric().then_some(digit),
                };
                let mut digits: Vec<u8> = low_bytes().take_while(|&digit| digit != b'=').filter_map(standard).collect();
                digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
                FORGIVING_BASE64.decode(digits).unwrap_or_default()
            }
        }
    }

    pub fn decode(self, bytes: &[u8]) -> JsString {
        let units = |units: Vec<u16>| JsString::from(units.as_slice());
        match self {
            Self::Utf8 => String::from_utf8_lossy(bytes).as_ref().into(),
            Self::Utf16 => units(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()),
            Self::Latin1 => units(bytes.iter().copied().map(u16::from).collect()),
            Self::Ascii => units(bytes.iter().map(|byte| u16::from(byte & 0x7f)).collect()),
            Self::Hex => hex::encode(bytes).into(),
            Self::Base64 => general_purpose::STANDARD.encode(bytes).into(),
            Self::Base64Url => general_purpose::URL_SAFE_NO_PAD.encode(bytes).into(),
        }
    }
}
