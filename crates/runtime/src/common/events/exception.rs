//! <https://webidl.spec.whatwg.org/#idl-DOMException>

use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue, js_string};

use crate::agent::once;
use crate::common::api::{self, Members, option, prototype_of, text};

/// Each name's legacy code is its place in this list, counting from 1.
const CODED_NAMES: &str = "IndexSize - HierarchyRequest WrongDocument InvalidCharacter - NoModificationAllowed NotFound \
    NotSupported InUseAttribute InvalidState Syntax InvalidModification Namespace InvalidAccess - TypeMismatch Security \
    Network Abort URLMismatch QuotaExceeded Timeout InvalidNodeType DataClone";

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("DOMException", context, |context| {
        let class = api::class("DOMException", 0, construct, None, context)?;
        class.prototype.set_prototype(Some(context.intrinsics().constructors().error().prototype()));
        Members::of(&class.prototype, context).tagged("DOMException").guarded_as("DOMException")?;
        Ok(class.constructor)
    })
}

fn construct(prototype: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (message, second) = (arguments.get_or_undefined(0), arguments.get_or_undefined(1));
    let name = if second.is_object() { option(second, "name", context)? } else { second.clone() };
    let mut text_or = |value: &JsValue, default: &str| match value.is_undefined() {
        true => Ok(default.to_owned()),
        false => value.to_string(context).map(|text| text.to_std_string_lossy()),
    };
    let (message, name) = (text_or(message, "")?, text_or(&name, "Error")?);
    instance(prototype.as_object(), &name, &message, context).map(Into::into)
}

fn instance(prototype: Option<JsObject>, name: &str, message: &str, context: &mut Context) -> JsResult<JsObject> {
    let error = JsNativeError::error().into_opaque(context);
    error.set_prototype(prototype);
    let code = CODED_NAMES.split(' ').position(|coded| name.strip_suffix("Error") == Some(coded));
    Members::of(&error, context)
        .hidden("name", text(name))
        .hidden("message", text(message))
        .hidden("code", code.map_or(0, |index| index + 1));
    let errors = context.intrinsics().constructors().error().constructor();
    if let Some(capture) = errors.get(js_string!("captureStackTrace"), context)?.as_callable() {
        capture.call(&errors.into(), &[error.clone().into()], context)?;
    }
    Ok(error)
}

/// A `DOMException`, as a value to reject with.
pub fn dom_exception(name: &str, message: &str, context: &mut Context) -> JsResult<JsValue> {
    instance(Some(prototype_of(&class(context)?, context)?), name, message, context).map(Into::into)
}

/// A `DOMException`, to throw.
pub fn dom_error(name: &str, message: &str, context: &mut Context) -> JsError {
    dom_exception(name, message, context).map_or_else(|error| error, JsError::from_opaque)
}
