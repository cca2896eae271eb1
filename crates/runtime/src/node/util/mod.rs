//! `node:util`.

mod equality;
mod promisify;
mod types;

use std::cell::Cell;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, js_string};

pub use equality::{Strictness, deeply_equal, enumerable_keys};
pub use promisify::{name_results, set_promise_form};

use super::errors::{callback_argument, invalid_argument};
use super::{timers, url, warnings};
use crate::common::api::{Members, closure, option, prototype_of, text};

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    timers::add_promise_forms(context)?;
    let (inspect, promisify) = (loopscope_inspect::inspect_function(context), promisify::create(context)?);
    Members::of_new_object(context)
        .method("callbackify", 1, promisify::callbackify)
        .method("deprecate", 3, deprecate)
        .method("format", 0, |_, all, context| Ok(text(&loopscope_inspect::format(all, context)?)))
        .method("inherits", 2, inherits)
        .value("inspect", inspect)
        .method("isArray", 1, |_, all, _| {
            Ok(all.get_or_undefined(0).as_object().is_some_and(|it| it.is_array()).into())
        })
        .method("isDeepStrictEqual", 2, |_, all, context| {
            deeply_equal(all.get_or_undefined(0), all.get_or_undefined(1), Strictness::Strict, context).map(Into::into)
        })
        .value("promisify", promisify)
        .lazy("TextDecoder", |context| url::global("TextDecoder", context))
        .lazy("TextEncoder", |context| url::global("TextEncoder", context))
        .lazy("types", types::module)
        .guarded_as("node:util")
}

pub use types::module as types_module;

fn inherits(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let child = callback_argument("ctor", arguments.get_or_undefined(0), context)?;
    let parent = callback_argument("superCtor", arguments.get_or_undefined(1), context)?;
    let inherited = option(&arguments[1], "prototype", context)?;
    if inherited.is_undefined() {
        return Err(invalid_argument("superCtor.prototype", "of type object", &inherited, context));
    }
    Members::of(&child, context).hidden("super_", parent);
    prototype_of(&child, context)?.set_prototype(inherited.as_object());
    Ok(JsValue::undefined())
}

fn deprecate(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let function = callback_argument("fn", arguments.get_or_undefined(0), context)?;
    let warning =
        vec![arguments.get_or_undefined(1).clone(), text("DeprecationWarning"), arguments.get_or_undefined(2).clone()];
    let length = function.get(js_string!("length"), context)?.to_length(context)? as usize;
    let captures = (function, warning, Cell::new(false));
    let deprecated =
        closure("deprecated", length, captures, context, |this, all, (function, warning, warned), context| {
            if !warned.replace(true) {
                warnings::emit_warning(this, warning, context)?;
            }
            function.call(this, all, context)
        });
    Ok(deprecated.into())
}
