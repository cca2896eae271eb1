//! What the page adds to the global object.

use std::cell::Cell;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue};

use super::input::{FOCUS_EVENT, KEYBOARD_EVENT, MOUSE_EVENT, POINTER_EVENT, SUBMIT_EVENT, UI_EVENT};
use super::layout::VIEWPORT;
use super::loading::Readiness;
use super::{Dom, classes, exotic, forms, geometry, input, mutations, observers, style};
use crate::agent::once;
use crate::common::api::{Members, Native, closure};
use crate::common::events::{Tree, current_event};
use crate::common::unmodelled::{GLOBAL, is_real};

pub fn install(context: &mut Context) -> JsResult<()> {
    context.insert_data(Tree { path: input::path, activate: forms::activate });
    context.insert_data(Cell::new(Readiness::Loading));
    let (window, named) = (context.global_object(), named_elements(context)?);
    named.set_prototype(window.prototype());
    window.set_prototype(Some(named));

    let itself: Native = |_, _, context| Ok(context.global_object().into());
    let mut members = geometry::define_window(Members::of(&window, context))
        .unforgeable("window", itself, None)
        .unforgeable("top", itself, None)
        .unforgeable("document", |_, _, context| Dom::of(context).root().value(context), None)
        .value("parent", window.clone())
        .value("frames", window.clone())
        .value("innerWidth", VIEWPORT[0])
        .value("innerHeight", VIEWPORT[1])
        .accessor(
            "event",
            |_, _, context| Ok(current_event(context)),
            Some(|_, value, context| shadow("event", value, context)),
        )
        .handlers(input::HANDLERS)
        .method("getComputedStyle", 1, style::computed)
        .lazy("NodeList", exotic::node_list_class)
        .lazy("HTMLCollection", exotic::collection_class)
        .lazy("MutationObserver", mutations::class)
        .lazy("ResizeObserver", observers::resize_class)
        .lazy("IntersectionObserver", observers::intersection_class);
    for class in [&UI_EVENT, &MOUSE_EVENT, &POINTER_EVENT, &KEYBOARD_EVENT, &FOCUS_EVENT, &SUBMIT_EVENT] {
        members = members.lazy(class.name, move |context| class.constructor(context));
    }
    for interface in classes::INTERFACES {
        members = members.lazy(interface.name, move |context| classes::constructor(interface.name, context));
    }
    Ok(())
}

/// Assigning to one of the host's replaceable names makes an ordinary global of it.
fn shadow(name: &str, assigned: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Members::of(&context.global_object(), context).value(name, assigned.get_or_undefined(0).clone());
    Ok(JsValue::undefined())
}

fn named_elements(context: &mut Context) -> JsResult<JsObject> {
    once("WindowProperties", context, |_| Ok(JsObject::with_null_proto()))
}

/// Makes an id a global for as long as an element of the page has it.
///
/// <https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object>
pub fn expose(id: &str, context: &mut Context) -> JsResult<()> {
    let (named, name) = (named_elements(context)?, JsString::from(id));
    if named.has_own_property(name.clone(), context)? {
        if Dom::of(context).root().by_id(id).is_none() {
            named.delete_property_or_throw(name, context)?;
        }
    } else if !is_real(GLOBAL, id, context) {
        let get_or_set = closure(id, 0, name, context, |_, assigned, name, context| {
            let id = name.to_std_string_lossy();
            if !assigned.is_empty() {
                return shadow(&id, assigned, context);
            }
            Dom::of(context).root().by_id(&id).map_or(Ok(JsValue::undefined()), |element| element.value(context))
        });
        Members::of(&named, context).accessor_of(id, get_or_set.clone(), Some(get_or_set));
    }
    Ok(())
}
