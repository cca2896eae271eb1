//! The members of `Document` and `DocumentFragment`.

use boa_engine::{Context, JsResult, JsValue};
use dom_query::NodeData;

use super::node::{Node, node_or_null};
use super::traversal::define_parent;
use super::{Dom, input, loading};
use crate::common::api::{Members, option, text};
use crate::common::events::dom_error;
use crate::common::unmodelled::not_modelled;
use crate::common::values::{string, string_at};

pub fn define_fragment(members: Members) -> JsResult<Members> {
    Ok(define_parent(members)
        .action("getElementById", |root, id, context| node_or_null(root.by_id(&string_at(id, 0, context)?), context)))
}

/// The constructor of the nodes that have one.
pub fn construct(prototype: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let contents = arguments.first().map_or(Ok(String::new()), |data| string(data, context))?.into();
    let data = match &*string(&option(&option(prototype, "constructor", context)?, "name", context)?, context)? {
        "Text" => NodeData::Text { contents },
        "Comment" => NodeData::Comment { contents },
        "DocumentFragment" => NodeData::Fragment,
        other => return Err(not_modelled(&format!("new {other}"), context)),
    };
    Dom::of(context).new_node(data).value(context)
}

fn create_element(root: &Node, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let tag = string_at(arguments, 0, context)?;
    if !tag.starts_with(char::is_alphabetic) || tag.contains([' ', '/', '>']) {
        let problem = format!("The tag name provided ('{tag}') is not a valid name.");
        return Err(dom_error(
            "InvalidCharacterError",
            &format!("Failed to execute 'createElement' on 'Document': {problem}"),
            context,
        ));
    }
    root.dom.new_element(&tag.to_ascii_lowercase()).value(context)
}

fn first(root: &Node, tag: &str) -> Option<Node> {
    root.subtree().find(|node| node.is(tag))
}

fn set_title(root: &Node, title: &JsValue, context: &mut Context) -> JsResult<()> {
    let element = first(root, "title").unwrap_or_else(|| root.dom.new_element("title"));
    element.set_text(&string(title, context)?, context)?;
    first(root, "head")
        .filter(|_| !element.is_connected())
        .map_or(Ok(()), |head| head.splice(&[element], None, &[], context))
}

pub fn define(members: Members) -> JsResult<Members> {
    Ok(define_fragment(members)?
        .unscopable()
        .handlers(input::HANDLERS)
        .handlers(&["readystatechange", "visibilitychange"])
        .value("hidden", false)
        .value("visibilityState", text("visible"))
        .reads("defaultView", |_, context| Ok(context.global_object().into()))
        .reads("readyState", |_, context| Ok(text(loading::ready_state(context))))
        .leads_to("documentElement", |root| root.to(|it| it.first_element_child()))
        .leads_to("head", |root| first(root, "head"))
        .leads_to("body", |root| root.dom.body())
        .leads_to("activeElement", |root| root.dom.focused().or_else(|| root.dom.body()))
        .property(
            "title",
            |root, _| Ok(text(first(root, "title").map(|it| it.text()).unwrap_or_default().trim())),
            set_title,
        )
        .action("createElement", create_element)
        .action("createTextNode", |root, data, context| root.dom.new_text(&string_at(data, 0, context)?).value(context))
        .action("createComment", |root, data, context| {
            root.dom.new_node(NodeData::Comment { contents: string_at(data, 0, context)?.into() }).value(context)
        })
        .action("createDocumentFragment", |root, _, context| root.dom.new_node(NodeData::Fragment).value(context)))
}
