//! `classList` and `dataset`: views of an element's attributes.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use dom_query::NodeId;

use super::css::{camel_case, kebab_case};
use super::exotic::{Properties, define_iterable, exotic, exotic_class, indices};
use super::node::Node;
use super::{Dom, done};
use crate::common::api::{Members, prototype_of, text};
use crate::common::events::dom_error;
use crate::common::values::{string, string_at};

struct Classes(NodeId);

fn unique<'a>(tokens: impl Iterator<Item = &'a str>) -> Vec<String> {
    tokens.fold(Vec::new(), |mut seen, token| {
        if !seen.iter().any(|known| known == token) {
            seen.push(token.to_owned());
        }
        seen
    })
}

fn classes(node: &Node) -> Vec<String> {
    unique(node.attribute("class").unwrap_or_default().split_ascii_whitespace())
}

impl Properties for Classes {
    fn read(&self, key: &str, context: &mut Context) -> JsResult<Option<JsValue>> {
        let index = key.parse::<usize>().ok();
        Ok(index.and_then(|index| classes(&Dom::of(context).node(self.0)).get(index).map(|class| text(class))))
    }

    fn keys(&self, context: &mut Context) -> Vec<String> {
        indices(classes(&Dom::of(context).node(self.0)).len())
    }
}

fn tokens(method: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<Vec<String>> {
    let token = |value| {
        let token = string(value, context)?;
        let (name, problem) = match &*token {
            "" => ("SyntaxError", "must not be empty".to_owned()),
            _ if token.contains(|it: char| it.is_ascii_whitespace()) => (
                "InvalidCharacterError",
                format!("('{token}') contains HTML space characters, which are not valid in tokens"),
            ),
            _ => return Ok(token),
        };
        Err(dom_error(
            name,
            &format!("Failed to execute '{method}' on 'DOMTokenList': The token provided {problem}."),
            context,
        ))
    };
    arguments.iter().map(token).collect()
}

fn update(node: &Node, context: &mut Context, edit: impl FnOnce(&mut Vec<String>)) -> JsResult<()> {
    let mut classes = classes(node);
    edit(&mut classes);
    let value = unique(classes.iter().map(String::as_str)).join(" ");
    node.set_attribute("class", (node.has("class") || !value.is_empty()).then_some(&value), context)
}

fn define_token_list(members: Members) -> JsResult<Members> {
    Ok(define_iterable(members)?
        .reflects_as("value", "class")
        .action("toString", |node, _, _| Ok(text(&node.attribute("class").unwrap_or_default())))
        .reads("length", |node, _| Ok(classes(node).len().into()))
        .action("contains", |node, token, context| Ok(classes(node).contains(&string_at(token, 0, context)?).into()))
        .action("add", |node, arguments, context| {
            let added = tokens("add", arguments, context)?;
            done(update(node, context, |classes| classes.extend(added)))
        })
        .action("remove", |node, arguments, context| {
            let removed = tokens("remove", arguments, context)?;
            done(update(node, context, |classes| classes.retain(|class| !removed.contains(class))))
        })
        .action("toggle", |node, arguments, context| {
            let token = tokens("toggle", &[arguments.get_or_undefined(0).clone()], context)?.remove(0);
            let had = classes(node).contains(&token);
            let wanted = arguments.get(1).filter(|force| !force.is_undefined()).map_or(!had, JsValue::to_boolean);
            if wanted != had {
                update(node, context, |all| if wanted { all.push(token) } else { all.retain(|it| *it != token) })?;
            }
            Ok(wanted.into())
        })
        .action("replace", |node, arguments, context| {
            let pair = tokens("replace", &[0, 1].map(|index| arguments.get_or_undefined(index).clone()), context)?;
            let Some(index) = classes(node).iter().position(|class| *class == pair[0]) else { return Ok(false.into()) };
            update(node, context, |classes| classes[index].clone_from(&pair[1])).map(|()| true.into())
        }))
}

pub fn class_list(node: &Node, context: &mut Context) -> JsResult<JsObject> {
    node.part("classList", context, |context| {
        let class = exotic_class("DOMTokenList", define_token_list, context)?;
        exotic(prototype_of(&class, context)?, Classes(node.id), context)
    })
}

struct Dataset(NodeId);

impl Properties for Dataset {
    fn read(&self, key: &str, context: &mut Context) -> JsResult<Option<JsValue>> {
        Ok(Dom::of(context).node(self.0).attribute(&format!("data-{}", kebab_case(key))).map(|value| text(&value)))
    }

    fn keys(&self, context: &mut Context) -> Vec<String> {
        let attributes = Dom::of(context).node(self.0).at().attrs();
        attributes.iter().filter_map(|attribute| attribute.name.local.strip_prefix("data-").map(camel_case)).collect()
    }

    fn write(&self, key: &str, value: Option<&JsValue>, context: &mut Context) -> JsResult<bool> {
        let (name, value) =
            (format!("data-{}", kebab_case(key)), value.map(|value| string(value, context)).transpose()?);
        Dom::of(context).node(self.0).set_attribute(&name, value.as_deref(), context).map(|()| true)
    }
}

pub fn dataset(node: &Node, context: &mut Context) -> JsResult<JsObject> {
    node.part("dataset", context, |context| {
        let class = exotic_class("DOMStringMap", |members| Ok(members), context)?;
        exotic(prototype_of(&class, context)?, Dataset(node.id), context)
    })
}
