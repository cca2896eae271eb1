//! <https://w3c.github.io/FileAPI/#blob-section>

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsData, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use rustc_hash::FxHashMap;

use super::body::{self, Format, Pace};
use super::decode_utf8;
use super::idl::{Doing, Interface, buffer_source, is_node, optional_string, sequence, string_option};
use super::url::page_url;
use crate::agent::state;
use crate::common::api::{Members, text, type_error};
use crate::common::values::{string, string_at};
use crate::node;

#[derive(Clone, Trace, Finalize, JsData)]
pub struct Blob {
    #[unsafe_ignore_trace]
    pub bytes: Rc<[u8]>,
    pub media_type: String,
}

impl Blob {
    pub fn new(bytes: Rc<[u8]>, media_type: Option<String>) -> Self {
        let printable = media_type.filter(|given| given.bytes().all(|byte| matches!(byte, b' '..=b'~')));
        Self { bytes, media_type: printable.unwrap_or_default().to_ascii_lowercase() }
    }

    pub fn of(value: &JsValue) -> Option<Self> {
        Self::peek(value, |blob| blob.clone())
    }

    pub fn text(&self) -> String {
        decode_utf8(&self.bytes)
    }
}

impl Interface for Blob {
    const NAME: &'static str = "Blob";
    const SHOWN: &'static [&'static str] = &["size", "type"];

    fn construct(arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        let parts = match sequence(arguments.get_or_undefined(0), context)? {
            Some(parts) => parts,
            None if arguments.get_or_undefined(0).is_undefined() => Vec::new(),
            None => {
                return Err(Doing::Construct(Self::NAME).coded_error(
                    "The provided value cannot be converted to a sequence.",
                    "ERR_INVALID_ARG_TYPE",
                    "Value can not be converted to sequence.",
                    context,
                ));
            }
        };
        let mut bytes = Vec::new();
        for part in &parts {
            let binary = buffer_source(part, context)?.or_else(|| Self::peek(part, |blob| blob.bytes.to_vec()));
            bytes.extend(binary.map_or_else(|| string(part, context).map(String::into_bytes), Ok)?);
        }
        Ok(Self::new(bytes.into(), string_option(arguments.get_or_undefined(1), "type", context)?))
    }

    fn members(prototype: Members) -> Members {
        prototype
            .accessor("size", |this, _, _| Self::with(this, |blob| blob.bytes.len().into()), None)
            .accessor("type", |this, _, _| Self::with(this, |blob| text(&blob.media_type)), None)
            .method("slice", 0, slice)
            .method("text", 0, |this, _, context| read(this, Format::Text, context))
            .method("arrayBuffer", 0, |this, _, context| read(this, Format::ArrayBuffer, context))
            .method("bytes", 0, |this, _, context| read(this, Format::Bytes, context))
    }
}

fn read(this: &JsValue, format: Format, context: &mut Context) -> JsResult<JsValue> {
    let pace = match format {
        _ if !is_node(context) => Pace::Blob,
        Format::ArrayBuffer => Pace::Microtasks(1),
        _ => Pace::Microtasks(2),
    };
    body::deliver(Blob::with(this, |blob| blob.clone())?, format, pace, None, context)
}

fn slice(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes = Blob::with(this, |blob| Rc::clone(&blob.bytes))?;
    let mut bound = |index: usize, otherwise: usize| match arguments.get(index).filter(|bound| !bound.is_undefined()) {
        Some(bound) => Ok(match bound.to_number(context)? as isize {
            from_end @ ..0 => bytes.len().saturating_add_signed(from_end),
            from_start => bytes.len().min(from_start as usize),
        }),
        None => JsResult::Ok(otherwise),
    };
    let part = bytes.get(bound(0, 0)?..bound(1, bytes.len())?).unwrap_or_default();
    Blob::new(part.into(), optional_string(arguments.get_or_undefined(2), context)?).wrap(context).map(Into::into)
}

/// A revoked URL keeps its key, so that the count never repeats.
#[derive(Default)]
struct ObjectUrls(RefCell<FxHashMap<String, Option<Blob>>>);

/// The blob that `URL.createObjectURL` made this URL for, until it is revoked.
pub fn at_object_url(url: &str, context: &Context) -> Option<Blob> {
    context.get_data::<Rc<ObjectUrls>>()?.0.borrow().get(url)?.clone()
}

pub(super) fn create_object_url(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let Some(blob) = Blob::of(arguments.get_or_undefined(0)) else {
        return Err(match is_node(context) {
            true => {
                node::errors::invalid_argument("obj", "an instance of Blob", arguments.get_or_undefined(0), context)
            }
            false => type_error(Doing::Execute("createObjectURL", "URL").failed("Overload resolution failed.")),
        });
    };
    let origin = if is_node(context) { "nodedata:".to_owned() } else { page_url().into() };
    let urls = state::<ObjectUrls>(context);
    let url = format!("blob:{origin}00000000-0000-4000-8000-{:012x}", urls.0.borrow().len() + 1);
    urls.0.borrow_mut().insert(url.clone(), Some(blob));
    Ok(text(&url))
}

pub(super) fn revoke_object_url(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let url = string_at(arguments, 0, context)?;
    state::<ObjectUrls>(context).0.borrow_mut().entry(url).and_modify(|blob| *blob = None);
    Ok(JsValue::undefined())
}
