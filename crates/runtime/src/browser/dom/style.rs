//! `element.style` and `getComputedStyle`.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use dom_query::NodeId;

use super::css::{Declarations, camel_case, kebab_case};
use super::exotic::{Properties, exotic, exotic_class};
use super::geometry::known;
use super::node::Node;
use super::{Dom, done, layout, string_or_empty};
use crate::common::api::{Members, option, prototype_of, text, type_error};
use crate::common::unmodelled::{is_real, not_modelled};
use crate::common::values::string_at;

/// The recorded names of every CSS property.
const PROPERTIES: &str = "CSSProperties";

/// The CSS property that a key of a style object names.
fn property(key: &str, context: &mut Context) -> Option<String> {
    is_real(PROPERTIES, &camel_case(key), context).then(|| kebab_case(key))
}

fn store(node: &Node, declarations: &Declarations, context: &mut Context) -> JsResult<()> {
    node.set_attribute("style", Some(&declarations.text()), context)
}

fn get(node: &Node, name: &str, context: &mut Context) -> JsResult<JsValue> {
    let style = node.inline_style();
    match style.get(name) {
        None if style.has_relative_of(name) => {
            Err(not_modelled(&format!("reading style.{name} through a shorthand"), context))
        }
        value => Ok(text(value.unwrap_or_default())),
    }
}

fn set(node: &Node, name: &str, value: &str, context: &mut Context) -> JsResult<()> {
    let old = node.inline_style();
    let mut new = old.clone();
    new.set(name, value);
    if new == old { Ok(()) } else { store(node, &new, context) }
}

pub fn set_text(node: &Node, value: &JsValue, context: &mut Context) -> JsResult<()> {
    store(node, &Declarations::parse(&string_or_empty(value, context)?), context)
}

struct Inline(NodeId);

impl Properties for Inline {
    fn read(&self, key: &str, context: &mut Context) -> JsResult<Option<JsValue>> {
        property(key, context).map(|name| get(&Dom::of(context).node(self.0), &name, context)).transpose()
    }

    fn keys(&self, context: &mut Context) -> Vec<String> {
        Dom::of(context).node(self.0).inline_style().0.iter().map(|(name, _)| camel_case(name)).collect()
    }

    fn write(&self, key: &str, value: Option<&JsValue>, context: &mut Context) -> JsResult<bool> {
        let Some((name, value)) = property(key, context).zip(value) else { return Ok(false) };
        set(&Dom::of(context).node(self.0), &name, &string_or_empty(value, context)?, context).map(|()| true)
    }
}

fn define(members: Members) -> JsResult<Members> {
    Ok(members
        .property("cssText", |node, _| Ok(text(&node.inline_style().text())), set_text)
        .action("getPropertyValue", |node, name, context| get(node, &string_at(name, 0, context)?, context))
        .action("setProperty", |node, arguments, context| {
            let value = string_or_empty(arguments.get_or_undefined(1), context)?;
            let priority = if string_at(arguments, 2, context)? == "important" { " !important" } else { "" };
            done(set(node, &string_at(arguments, 0, context)?, &(value + priority), context))
        })
        .action("removeProperty", |node, name, context| {
            let name = string_at(name, 0, context)?;
            let old = get(node, &name, context)?;
            set(node, &name, "", context).map(|()| old)
        }))
}

pub fn inline(node: &Node, context: &mut Context) -> JsResult<JsObject> {
    node.part("style", context, |context| {
        exotic(prototype_of(&exotic_class("CSSStyleDeclaration", define, context)?, context)?, Inline(node.id), context)
    })
}

struct Computed(NodeId);

impl Properties for Computed {
    fn read(&self, key: &str, context: &mut Context) -> JsResult<Option<JsValue>> {
        let Some(name) = property(key, context) else { return Ok(None) };
        let (node, read) = (Dom::of(context).node(self.0), format!("getComputedStyle().{key}"));
        let style = node.style();
        let declared =
            |initial: &str| Some(style.get(&name).unwrap_or(initial).to_owned()).filter(|it| !it.contains(['?', '(']));
        let value = match &*name {
            _ if !node.is_connected() => Some(String::new()),
            _ if layout::is_animated(&style) => None,
            "width" | "height" if layout::is_rendered(&node) => {
                node.dom.force_layout(&read, context)?;
                layout::used_size(&node, usize::from(name == "height")).map(|size| format!("{size}px"))
            }
            "display" => declared("inline"),
            "position" => declared("static"),
            "opacity" => declared("1"),
            "left" | "top" => declared("?").filter(|value| layout::pixels(value).is_some()),
            "color" | "background-color" => style.get(&name).filter(|it| it.starts_with("rgb(")).map(Into::into),
            _ => None,
        };
        Ok(Some(text(&known(value, &read, context)?)))
    }

    fn keys(&self, _: &mut Context) -> Vec<String> {
        Vec::new()
    }
}

pub fn computed(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let refusal =
        || type_error("Failed to execute 'getComputedStyle' on 'Window': parameter 1 is not of type 'Element'.");
    let node = Node::of(arguments.get_or_undefined(0), context).ok_or_else(refusal)?;
    if arguments.get_or_undefined(1).to_boolean() {
        return Err(not_modelled("the style of a pseudo-element", context));
    }
    let prototype = Members::of_new_object(context).method("getPropertyValue", 1, |this, name, context| {
        let name = string_at(name, 0, context)?;
        let value = option(this, &name, context)?;
        known(Some(value).filter(JsValue::is_string), &format!("getComputedStyle() of {name}"), context)
    });
    exotic(prototype.guarded_as("CSSStyleDeclaration")?, Computed(node.id), context).map(Into::into)
}
