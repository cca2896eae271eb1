//! The members for walking and editing the tree: `Node`, `ParentNode` and `ChildNode`.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use dom_query::NodeData;

use super::exotic::{Source, node_list};
use super::node::{Node, node_or_null};
use super::{done, selectors, string_or_empty};
use crate::common::api::{Members, custom_inspect, function, text};
use crate::common::events::dom_error;
use crate::common::values::{string, string_at, text_or_null};

/// Its `nodeType`, and its `nodeName` unless it is an element.
pub fn node_type(node: &Node) -> (u8, &'static str) {
    node.at().query_or((0, ""), |node| match node.data {
        NodeData::Element(_) => (1, ""),
        NodeData::Text { .. } => (3, "#text"),
        NodeData::Comment { .. } | NodeData::ProcessingInstruction { .. } => (8, "#comment"),
        NodeData::Document => (9, "#document"),
        NodeData::Doctype { .. } => (10, "html"),
        NodeData::Fragment => (11, "#document-fragment"),
    })
}

pub fn define_node_types(members: Members) -> Members {
    let types = [("ELEMENT", 1), ("TEXT", 3), ("COMMENT", 8), ("DOCUMENT", 9), ("DOCUMENT_FRAGMENT", 11)];
    types.into_iter().fold(members, |members, (name, value)| members.value(&format!("{name}_NODE"), value))
}

fn child_argument(parent: &Node, method: &str, child: Node, role: &str, context: &mut Context) -> JsResult<Node> {
    if child.parent().as_ref() == Some(parent) {
        return Ok(child);
    }
    let message = format!("Failed to execute {method}: The node {role} is not a child of this node.");
    Err(dom_error("NotFoundError", &message, context))
}

/// A node prints as its markup.
fn print(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let Some(node) = Node::of(this, context) else { return Ok(this.clone()) };
    Ok(text(&if node.is_element() { node.at().html().into() } else { node_type(&node).1.to_owned() }))
}

pub fn define_node(members: Members) -> JsResult<Members> {
    let (inspect, print) = (custom_inspect(members.context)?, function("", 0, print, members.context));
    Ok(define_node_types(members)
        .keyed(inspect, print, false)
        .reads("nodeType", |node, _| Ok(node_type(node).0.into()))
        .reads("nodeName", |node, _| Ok(text(&(node.tag().to_uppercase() + node_type(node).1))))
        .reads("isConnected", |node, _| Ok(node.is_connected().into()))
        .leads_to("ownerDocument", |node| Some(node.dom.root()).filter(|root| root != node))
        .leads_to("parentNode", Node::parent)
        .leads_to("parentElement", |node| node.parent().filter(Node::is_element))
        .leads_to("firstChild", |node| node.to(|it| it.first_child()))
        .leads_to("lastChild", |node| node.to(|it| it.last_child()))
        .leads_to("nextSibling", |node| node.to(|it| it.next_sibling()))
        .leads_to("previousSibling", |node| node.to(|it| it.prev_sibling()))
        .reads("childNodes", |node, context| {
            node.part("childNodes", context, |context| node_list(Source::Children(node.id), context)).map(Into::into)
        })
        .property(
            "textContent",
            |node, _| Ok(text_or_null((!node.at().is_document()).then(|| node.text()))),
            |node, value, context| match value.is_undefined() {
                true => node.set_text("", context),
                false => node.set_text(&string_or_empty(value, context)?, context),
            },
        )
        .property(
            "nodeValue",
            |node, _| Ok(text_or_null(node.data())),
            |node, value, context| match node.data() {
                Some(_) => node.set_text(&string_or_empty(value, context)?, context),
                None => Ok(()),
            },
        )
        .action("hasChildNodes", |node, _, _| Ok(node.at().first_child().is_some().into()))
        .action("contains", |node, arguments, context| {
            Ok(Node::of(arguments.get_or_undefined(0), context).is_some_and(|other| node.contains(&other)).into())
        })
        .action("cloneNode", |node, deep, context| {
            node.copy(deep.get_or_undefined(0).to_boolean(), context)?.value(context)
        })
        .action("appendChild", |node, arguments, context| {
            node.splice(&[Node::argument("'appendChild' on 'Node'", arguments, 0, context)?], None, &[], context)?;
            Ok(arguments[0].clone())
        })
        .action("insertBefore", |node, arguments, context| {
            let (method, role) = ("'insertBefore' on 'Node'", "before which the new node is to be inserted");
            let anchor = match arguments.get(1) {
                Some(anchor) if anchor.is_null_or_undefined() => None,
                _ => Some(child_argument(node, method, Node::argument(method, arguments, 1, context)?, role, context)?),
            };
            node.splice(&[Node::argument(method, arguments, 0, context)?], anchor, &[], context)?;
            Ok(arguments[0].clone())
        })
        .action("removeChild", |node, arguments, context| {
            let method = "'removeChild' on 'Node'";
            let child = Node::argument(method, arguments, 0, context)?;
            child_argument(node, method, child, "to be removed", context)?.remove(context)?;
            Ok(arguments[0].clone())
        })
        .action("replaceChild", |node, arguments, context| {
            let method = "'replaceChild' on 'Node'";
            let [new, old] = [0, 1].map(|index| Node::argument(method, arguments, index, context));
            child_argument(node, method, old?, "to be replaced", context)?.replace_with(&[new?], context)?;
            Ok(arguments[1].clone())
        }))
}

/// The arguments of `append` and its like, where anything but a node is text.
fn nodes(beside: &Node, arguments: &[JsValue], context: &mut Context) -> JsResult<Vec<Node>> {
    let node = |value| Node::of(value, context).map_or_else(|| Ok(beside.dom.new_text(&string(value, context)?)), Ok);
    arguments.iter().map(node).collect()
}

#[derive(Clone, Copy)]
pub enum Side {
    Before,
    First,
    Last,
    After,
}

pub fn insert(node: &Node, side: Side, nodes: &[Node], context: &mut Context) -> JsResult<()> {
    let (parent, anchor) = match side {
        Side::Before => (node.parent(), Some(node.clone())),
        Side::First => (Some(node.clone()), node.to(|it| it.first_child())),
        Side::Last => (Some(node.clone()), None),
        Side::After => (node.parent(), node.to(|it| it.next_sibling())),
    };
    parent.map_or(Ok(()), |parent| parent.splice(nodes, anchor, &[], context))
}

fn inserts<'c>(members: Members<'c>, name: &str, side: Side) -> Members<'c> {
    members.action(name, move |node, arguments, context| {
        done(insert(node, side, &nodes(node, arguments, context)?, context))
    })
}

pub fn define_parent(members: Members) -> Members {
    inserts(inserts(members, "prepend", Side::First), "append", Side::Last)
        .action("replaceChildren", |node, arguments, context| {
            done(node.replace_children(&nodes(node, arguments, context)?, context))
        })
        .reads("children", |node, context| {
            node.part("children", context, |context| node_list(Source::Elements(node.id), context)).map(Into::into)
        })
        .reads("childElementCount", |node, _| Ok(node.at().element_children().len().into()))
        .leads_to("firstElementChild", |node| node.to(|it| it.first_element_child()))
        .leads_to("lastElementChild", |node| node.to(|it| it.children_it(true).find(|child| child.is_element())))
        .action("querySelector", |node, arguments, context| {
            let selector = selectors::argument(node, "querySelector", arguments, context)?;
            node_or_null(selector.first_in(node), context)
        })
        .action("querySelectorAll", |node, arguments, context| {
            let found = selectors::argument(node, "querySelectorAll", arguments, context)?.all_in(node);
            node_list(Source::Fixed(found.iter().map(|node| node.id).collect()), context).map(Into::into)
        })
        .action("getElementsByTagName", |node, arguments, context| {
            node_list(Source::Tagged(node.id, string_at(arguments, 0, context)?.to_lowercase()), context)
                .map(Into::into)
        })
        .action("getElementsByClassName", |node, arguments, context| {
            node_list(Source::Classed(node.id, string_at(arguments, 0, context)?), context).map(Into::into)
        })
}

pub fn define_child(members: Members) -> Members {
    inserts(inserts(members, "before", Side::Before), "after", Side::After)
        .action("remove", |node, _, context| done(node.remove(context)))
        .action("replaceWith", |node, arguments, context| {
            done(node.replace_with(&nodes(node, arguments, context)?, context))
        })
        .leads_to("nextElementSibling", |node| node.to(|it| it.next_element_sibling()))
        .leads_to("previousElementSibling", |node| node.to(|it| it.prev_element_sibling()))
}

pub fn text_property<'c>(members: Members<'c>, name: &str) -> Members<'c> {
    members.property(
        name,
        |node, _| Ok(text(&node.text())),
        |node, value, context| node.set_text(&string_or_empty(value, context)?, context),
    )
}

pub fn define_character_data(members: Members) -> JsResult<Members> {
    Ok(text_property(define_child(members), "data")
        .reads("length", |node, _| Ok(node.text().encode_utf16().count().into()))
        .action("appendData", |node, more, context| {
            done(node.set_text(&(node.text() + &string_at(more, 0, context)?), context))
        }))
}
