//! The performance timeline of both hosts: its entries, marks and measures, and `PerformanceObserver`.

mod entry;
mod observer;
mod user_timing;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

pub use entry::EntryClass;
pub use observer::{observer_class, queue_entry};

use super::api::Members;
use super::unmodelled::not_modelled;
use super::web::idl::{is_node, optional_string};
use crate::agent::state;
use crate::common::values::{array, string_at};
use entry::Entry;

/// The entry types that each host has and the model lacks.
const UNMODELLED_IN_BROWSER: [&str; 9] = [
    "element",
    "interaction-contentful-paint",
    "largest-contentful-paint",
    "layout-shift",
    "navigation",
    "paint",
    "resource",
    "soft-navigation",
    "visibility-state",
];
const UNMODELLED_IN_NODE: [&str; 7] = ["dns", "function", "gc", "http", "http2", "net", "resource"];

#[derive(Default)]
struct Timeline {
    entries: RefCell<Vec<JsObject>>,
    registrations: RefCell<Vec<observer::Registration>>,
    delivery_queued: Cell<bool>,
}

fn timeline(context: &mut Context) -> Rc<Timeline> {
    state(context)
}

pub fn define(performance: Members) -> Members {
    define_queries(user_timing::define(performance))
}

fn unmodelled_types(context: &Context) -> &'static [&'static str] {
    if is_node(context) { &UNMODELLED_IN_NODE } else { &UNMODELLED_IN_BROWSER }
}

fn check_modelled(kind: &str, context: &mut Context) -> JsResult<()> {
    match unmodelled_types(context).contains(&kind) {
        true => Err(not_modelled(&format!("the performance entry type '{kind}'"), context)),
        false => Ok(()),
    }
}

/// `performance` and an observer's list of entries answer the same three questions.
fn define_queries(members: Members) -> Members {
    members
        .method("getEntries", 0, |this, _, context| query(this, None, None, context))
        .method("getEntriesByType", 1, |this, arguments, context| {
            query(this, None, Some(string_at(arguments, 0, context)?), context)
        })
        .method("getEntriesByName", 1, |this, arguments, context| {
            let name = string_at(arguments, 0, context)?;
            query(this, Some(name), optional_string(arguments.get_or_undefined(1), context)?, context)
        })
}

fn query(this: &JsValue, name: Option<String>, kind: Option<String>, context: &mut Context) -> JsResult<JsValue> {
    let mut entries = match observer::listed_entries(this) {
        Some(entries) => entries,
        None => {
            kind.as_ref().map_or(Ok(()), |kind| check_modelled(kind, context))?;
            let mut entries = timeline(context).entries.borrow().clone();
            // Only an observer is told of these.
            entries.retain(|entry| !matches!(Entry::of(entry).kind.as_str(), "longtask" | "event"));
            entries
        }
    };
    entries.retain(|entry| Entry::of(entry).is(name.as_deref(), kind.as_deref()));
    entries.sort_by(|a, b| Entry::of(a).start.total_cmp(&Entry::of(b).start));
    Ok(array(entries, context))
}
