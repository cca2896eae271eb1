//! The members of `Element` and `HTMLElement`.

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsResult, JsSymbol, JsValue};

use super::node::{Node, node_or_null};
use super::traversal::{Side, define_child, define_parent, insert, text_property};
use super::{done, forms, geometry, input, layout, selectors, string_or_empty, style, tokens};
use crate::common::api::{Members, text, type_error};
use crate::common::events::dom_error;
use crate::common::unmodelled::not_modelled;
use crate::common::values::{string, string_at, text_or_null};

/// Methods that an inline handler does not see as bare names.
const UNSCOPABLE: [&str; 7] = ["after", "append", "before", "prepend", "remove", "replaceChildren", "replaceWith"];

/// Properties that mirror attributes.
impl Members<'_> {
    pub(super) fn reflects_as(self, name: &str, attribute: &'static str) -> Self {
        self.property(
            name,
            move |node, _| Ok(text(&node.attribute(attribute).unwrap_or_default())),
            move |node, value, context| node.set_attribute(attribute, Some(&string(value, context)?), context),
        )
    }

    pub(super) fn reflects(self, names: &[&'static str]) -> Self {
        names.iter().fold(self, |members, name| members.reflects_as(name, name))
    }

    pub(super) fn reflects_flag(self, name: &'static str) -> Self {
        self.property(
            name,
            move |node, _| Ok(node.has(name).into()),
            move |node, value, context| node.set_attribute(name, value.to_boolean().then_some(""), context),
        )
    }

    pub(super) fn unscopable(self) -> Self {
        let names =
            UNSCOPABLE.iter().fold(Members::of_new_object(self.context), |names, name| names.value(name, true)).object;
        names.set_prototype(None);
        self.keyed(JsSymbol::unscopables(), names, false)
    }
}

fn attribute_name(arguments: &[JsValue], context: &mut Context) -> JsResult<String> {
    Ok(string_at(arguments, 0, context)?.to_ascii_lowercase())
}

fn side(arguments: &[JsValue], context: &mut Context) -> JsResult<Side> {
    match &*attribute_name(arguments, context)? {
        "beforebegin" => Ok(Side::Before),
        "afterbegin" => Ok(Side::First),
        "beforeend" => Ok(Side::Last),
        "afterend" => Ok(Side::After),
        other => {
            let sides = "'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'";
            Err(dom_error("SyntaxError", &format!("The value provided ('{other}') is not one of {sides}."), context))
        }
    }
}

fn parse_beside(node: &Node, html: &str, context: &mut Context) -> JsResult<Vec<Node>> {
    node.parent().as_ref().unwrap_or(node).parse(html, context)
}

pub fn define(members: Members) -> JsResult<Members> {
    Ok(geometry::define(define_child(define_parent(members)))
        .unscopable()
        .reflects(&["id"])
        .reflects_as("className", "class")
        .reads("tagName", |node, _| Ok(text(&node.tag().to_uppercase())))
        .reads("localName", |node, _| Ok(text(&node.tag())))
        .reads("classList", |node, context| tokens::class_list(node, context).map(Into::into))
        .action("getAttribute", |node, name, context| Ok(text_or_null(node.attribute(&attribute_name(name, context)?))))
        .action("hasAttribute", |node, name, context| Ok(node.has(&attribute_name(name, context)?).into()))
        .action("getAttributeNames", |node, _, context| {
            Ok(JsArray::from_iter(node.at().attrs().iter().map(|it| text(&it.name.local)), context).into())
        })
        .action("setAttribute", |node, arguments, context| {
            if arguments.len() < 2 {
                let problem = format!("2 arguments required, but only {} present.", arguments.len());
                return Err(type_error(format!("Failed to execute 'setAttribute' on 'Element': {problem}")));
            }
            done(node.set_attribute(
                &attribute_name(arguments, context)?,
                Some(&string_at(arguments, 1, context)?),
                context,
            ))
        })
        .action("removeAttribute", |node, name, context| {
            done(node.set_attribute(&attribute_name(name, context)?, None, context))
        })
        .action("toggleAttribute", |node, arguments, context| {
            let name = attribute_name(arguments, context)?;
            let wanted =
                arguments.get(1).filter(|force| !force.is_undefined()).map_or(!node.has(&name), JsValue::to_boolean);
            if wanted != node.has(&name) {
                node.set_attribute(&name, wanted.then_some(""), context)?;
            }
            Ok(wanted.into())
        })
        .action("matches", |node, selector, context| {
            Ok(selectors::argument(node, "matches", selector, context)?.matches(node).into())
        })
        .action("closest", |node, selector, context| {
            let selector = selectors::argument(node, "closest", selector, context)?;
            node_or_null(node.lineage().find(|ancestor| selector.matches(ancestor)), context)
        })
        .property(
            "innerHTML",
            |node, _| Ok(text(&node.at().inner_html())),
            |node, html, context| {
                node.replace_children(&node.parse(&string_or_empty(html, context)?, context)?, context)
            },
        )
        .property(
            "outerHTML",
            |node, _| Ok(text(&node.at().html())),
            |node, html, context| {
                node.replace_with(&parse_beside(node, &string_or_empty(html, context)?, context)?, context)
            },
        )
        .action("insertAdjacentHTML", |node, arguments, context| {
            let (side, html) = (side(arguments, context)?, string_at(arguments, 1, context)?);
            let nodes = match side {
                Side::First | Side::Last => node.parse(&html, context)?,
                Side::Before | Side::After => parse_beside(node, &html, context)?,
            };
            done(insert(node, side, &nodes, context))
        })
        .action("insertAdjacentText", |node, arguments, context| {
            done(insert(
                node,
                side(arguments, context)?,
                &[node.dom.new_text(&string_at(arguments, 1, context)?)],
                context,
            ))
        })
        .action("insertAdjacentElement", |node, arguments, context| {
            let element = Node::argument("'insertAdjacentElement' on 'Element'", arguments, 1, context)?;
            insert(node, side(arguments, context)?, &[element], context).map(|()| arguments.get_or_undefined(1).clone())
        }))
}

/// Only for inline content, where line breaks do not depend on layout.
fn inner_text(node: &Node, context: &mut Context) -> JsResult<JsValue> {
    if !layout::is_rendered(node) {
        return Ok(text(&node.text()));
    }
    node.dom.force_layout("innerText", context)?;
    let is_plain = |inner: Node| {
        let style = inner.style();
        let is_inline = inner == *node || (style.get("display") == Some("inline") && !inner.is("br"));
        is_inline && style.get("white-space").or(style.get("text-transform")).is_none()
    };
    if !node.subtree().filter(Node::is_element).all(is_plain) {
        return Err(not_modelled("innerText of more than plain inline text", context));
    }
    Ok(text(&node.text().split_ascii_whitespace().collect::<Vec<_>>().join(" ")))
}

fn set_inner_text(node: &Node, value: &JsValue, context: &mut Context) -> JsResult<()> {
    let mut nodes = Vec::new();
    for (index, line) in string_or_empty(value, context)?.split('\n').enumerate() {
        nodes.extend((index > 0).then(|| node.dom.new_element("br")));
        nodes.extend((!line.is_empty()).then(|| node.dom.new_text(line)));
    }
    node.replace_children(&nodes, context)
}

pub fn define_html(members: Members) -> JsResult<Members> {
    Ok(members
        .reflects(&["title", "lang", "dir"])
        .reflects_flag("hidden")
        .handlers(input::HANDLERS)
        .reads("dataset", |node, context| tokens::dataset(node, context).map(Into::into))
        .property("style", |node, context| style::inline(node, context).map(Into::into), style::set_text)
        .property("innerText", inner_text, set_inner_text)
        .action("click", |node, _, context| done(input::simulate_click(node, false, context)))
        .action("focus", |node, _, context| done(forms::focus(node, context)))
        .action("blur", |node, _, context| done(forms::blur(node, context))))
}

pub fn define_script(members: Members) -> JsResult<Members> {
    Ok(text_property(members, "text").reflects(&["type"]).reflects_flag("defer").property(
        "src",
        |_, context| Err(not_modelled("reading script.src", context)),
        |node, url, context| node.set_attribute("src", Some(&string(url, context)?), context),
    ))
}
