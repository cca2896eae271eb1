//! What a page knows of the browser around it: `location`, `navigator` and `alert`.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use loopscope_trace::Level;

use crate::agent::once;
use crate::common::api::{Members, closure, function, text};
use crate::common::console;
use crate::common::unmodelled::not_modelled;
use crate::common::values::{array, string};
use crate::common::web::url::{PARTS, page_url};

const USER_AGENT: &str =
    "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36";
const CORES: u32 = 4;

pub fn define(window: Members) -> Members {
    window
        .unforgeable("location", |_, _, context| location(context).map(Into::into), Some(navigate))
        .method("alert", 0, alert)
}

fn navigate(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Err(not_modelled("navigation", context))
}

fn location(context: &mut Context) -> JsResult<JsObject> {
    once("location", context, |context| {
        let mut location = Members::of_new_object(context);
        for (name, part) in PARTS {
            let get = closure(name, 0, (), location.context, move |_, _, (), _| Ok(text(part(&page_url()))));
            let set = function(name, 1, navigate, location.context);
            location = location.accessor_of(name, get, Some(set));
        }
        location
            .value("origin", text(&page_url().origin().ascii_serialization()))
            .method("toString", 0, |_, _, _| Ok(text(page_url().as_str())))
            .tagged("Location")
            .printed_with(&["href"])?
            .guarded_as("location")
    })
}

pub fn navigator(context: &mut Context) -> JsResult<JsObject> {
    let languages = array(["en-US", "en"].map(text), context);
    Members::of_new_object(context)
        .value("userAgent", text(USER_AGENT))
        .value("platform", text("Linux x86_64"))
        .value("language", text("en-US"))
        .value("languages", languages)
        .value("onLine", true)
        .value("hardwareConcurrency", CORES)
        .tagged("Navigator")
        .guarded_as("navigator")
}

/// The dialog is closed at once, so no time passes.
fn alert(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let message = arguments.first().map(|message| string(message, context)).transpose()?.unwrap_or_default();
    console::write(Level::Alert, &format!("{message}\n"), context).map(Into::into)
}
