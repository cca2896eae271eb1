//! `node:url`: the global classes, and the way between file URLs and paths.

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsValue};

use super::errors::{fail, invalid_argument, string_argument};
use super::path;
use crate::common::api::{Members, option, text};
use crate::common::values::{call_method, string};

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    Members::of_new_object(context)
        .lazy("URL", |context| global("URL", context))
        .lazy("URLSearchParams", |context| global("URLSearchParams", context))
        .method("fileURLToPath", 1, |_, all, context| Ok(text(&file_path(all.get_or_undefined(0), context)?)))
        .method("pathToFileURL", 2, |_, all, context| {
            let path = path::absolute(&string_argument("path", all.get_or_undefined(0), context)?);
            let escaped = path.replace('%', "%25").replace('?', "%3F").replace('#', "%23");
            global("URL", context)?.construct(&[text(&format!("file://{escaped}"))], None, context).map(Into::into)
        })
        .guarded_as("node:url")
}

pub fn global(name: &str, context: &mut Context) -> JsResult<JsObject> {
    context.global_object().get(JsString::from(name), context)?.to_object(context)
}

pub fn file_path(url: &JsValue, context: &mut Context) -> JsResult<String> {
    let url = match url.is_string() {
        true => global("URL", context)?.construct(std::slice::from_ref(url), None, context)?.into(),
        false if option(url, "href", context)?.is_string() => url.clone(),
        false => return Err(invalid_argument("path", "of type string or an instance of URL", url, context)),
    };
    if option(&url, "protocol", context)? != text("file:") {
        return Err(fail(JsNativeError::typ(), "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file", context));
    }
    let escaped = option(&url, "pathname", context)?;
    string(&call_method(&context.global_object(), "decodeURIComponent", &[escaped], context)?, context)
}
