//! Objects whose properties are worked out when asked for, and the first of them: lists of nodes.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::object::builtins::{JsArray, JsProxy};
use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsString, JsSymbol, JsValue};
use boa_gc::{Finalize, Trace};
use dom_query::NodeId;

use super::Dom;
use super::node::Node;
use crate::agent::once;
use crate::common::api::{Members, class, custom_inspect, function, illegal_constructor, option, prototype_of, text};
use crate::common::unmodelled::forward;
use crate::script::catch_up;

/// An implementation holds node ids, never a [`Node`], since a JavaScript object owns it.
pub trait Properties {
    fn read(&self, key: &str, context: &mut Context) -> JsResult<Option<JsValue>>;

    fn keys(&self, context: &mut Context) -> Vec<String>;

    /// Assigns, or with `None` deletes. Returns whether the key is one of these properties.
    fn write(&self, _key: &str, _value: Option<&JsValue>, _: &mut Context) -> JsResult<bool> {
        Ok(false)
    }
}

#[derive(Trace, Finalize, JsData)]
struct Backing(#[unsafe_ignore_trace] Rc<dyn Properties>);

fn properties(arguments: &[JsValue]) -> Option<Rc<dyn Properties>> {
    Some(Rc::clone(&arguments.first()?.as_object()?.downcast_ref::<Backing>()?.0))
}

/// What a trap was asked about, unless that is a symbol.
fn asked(arguments: &[JsValue]) -> Option<(Rc<dyn Properties>, String)> {
    properties(arguments).zip(arguments.get(1)?.as_string().map(|key| key.to_std_string_lossy()))
}

fn read(arguments: &[JsValue], context: &mut Context) -> JsResult<Option<JsValue>> {
    asked(arguments).map_or(Ok(None), |(properties, key)| properties.read(&key, context))
}

fn write(trap: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    catch_up(context)?;
    let written =
        asked(arguments).map_or(Ok(false), |(properties, key)| properties.write(&key, arguments.get(2), context))?;
    if written { Ok(true.into()) } else { forward(trap, arguments, context) }
}

pub fn exotic(prototype: JsObject, source: impl Properties + 'static, context: &mut Context) -> JsResult<JsObject> {
    let target = JsObject::from_proto_and_data(prototype, Backing(Rc::new(source)));
    let proxy = JsProxy::builder(target.clone())
        .get(|_, asked, context| read(asked, context)?.map_or_else(|| forward("get", asked, context), Ok))
        .has(|_, asked, context| {
            read(asked, context)?.map_or_else(|| forward("has", asked, context), |_| Ok(true.into()))
        })
        .set(|_, asked, context| write("set", asked, context))
        .delete_property(|_, asked, context| write("deleteProperty", asked, context))
        .own_keys(|_, asked, context| {
            let keys = properties(asked).map(|properties| properties.keys(context)).unwrap_or_default();
            Ok(JsArray::from_iter(keys.iter().map(|key| text(key)), context).into())
        })
        .get_own_property_descriptor(|_, asked, context| {
            let Some(value) = read(asked, context)? else { return forward("getOwnPropertyDescriptor", asked, context) };
            let descriptor = Members::of_new_object(context).value("value", value).value("writable", true);
            Ok(descriptor.value("enumerable", true).value("configurable", true).object.into())
        });
    let proxy = JsObject::from(proxy.build(context)?);
    loopscope_inspect::register_proxy(&proxy, &target, context);
    Ok(proxy)
}

/// A class whose instances are [`exotic`].
pub fn exotic_class(
    name: &'static str,
    define: fn(Members) -> JsResult<Members>,
    context: &mut Context,
) -> JsResult<JsObject> {
    let print = |this: &JsValue, _: &[JsValue], context: &mut Context| {
        let this = this.to_object(context)?;
        let is_list = this.has_property(JsSymbol::iterator(), context)?;
        let shown =
            if is_list { JsArray::from_iter([], context).into() } else { Members::of_new_object(context).object };
        for key in this.own_property_keys(context)? {
            shown.set(key.clone(), this.get(key, context)?, true, context)?;
        }
        Ok(shown.into())
    };
    once(name, context, |context| {
        let class = class(name, 0, illegal_constructor, None, context)?;
        let (inspect, print) = (custom_inspect(context)?, function("", 0, print, context));
        define(Members::of(&class.prototype, context))?.keyed(inspect, print, false).tagged(name).guarded_as(name)?;
        Ok(class.constructor)
    })
}

/// For an object with indices and a `length`. Web IDL lends it these methods of arrays.
pub fn define_list<'c>(mut members: Members<'c>, borrowed: &[&str]) -> JsResult<Members<'c>> {
    let arrays = members.context.intrinsics().constructors().array().prototype();
    for name in borrowed {
        let method = arrays.get(JsString::from(*name), members.context)?;
        members = members.value(name, method);
    }
    let values = arrays.get(JsSymbol::iterator(), members.context)?;
    Ok(members.keyed(JsSymbol::iterator(), values, false).method("item", 1, |this, index, context| {
        let item = option(this, &index.get_or_undefined(0).to_u32(context)?.to_string(), context)?;
        Ok(if item.is_undefined() { JsValue::null() } else { item })
    }))
}

pub fn define_iterable(members: Members) -> JsResult<Members> {
    define_list(members, &["forEach", "keys", "values", "entries"])
}

pub fn indices(length: usize) -> Vec<String> {
    (0..length).map(|index| index.to_string()).collect()
}

pub enum Source {
    Fixed(Vec<NodeId>),
    Children(NodeId),
    Elements(NodeId),
    Tagged(NodeId, String),
    Classed(NodeId, String),
}

struct List {
    source: Source,
    /// The nodes, as of a version of the DOM.
    known: RefCell<Option<(u64, Rc<[NodeId]>)>>,
}

impl List {
    fn nodes(&self, dom: &Rc<Dom>) -> Rc<[NodeId]> {
        let mut known = self.known.borrow_mut();
        known.take_if(|(version, _)| *version != dom.version.get() && !matches!(self.source, Source::Fixed(_)));
        let below = |root: &NodeId, wanted: &dyn Fn(&Node) -> bool| {
            dom.node(*root)
                .subtree()
                .skip(1)
                .filter(|node| node.is_element() && wanted(node))
                .map(|node| node.id)
                .collect()
        };
        let find = || match &self.source {
            Source::Fixed(nodes) => nodes[..].into(),
            Source::Children(parent) => dom.document.tree.child_ids_of(parent).into(),
            Source::Elements(parent) => {
                dom.node(*parent).at().element_children().iter().map(|child| child.id).collect()
            }
            Source::Tagged(root, tag) => below(root, &|node| tag == "*" || node.is(tag)),
            Source::Classed(root, names) => below(root, &|node| {
                !names.trim().is_empty() && names.split_ascii_whitespace().all(|name| node.at().has_class(name))
            }),
        };
        Rc::clone(&known.get_or_insert_with(|| (dom.version.get(), find())).1)
    }
}

impl Properties for List {
    fn read(&self, key: &str, context: &mut Context) -> JsResult<Option<JsValue>> {
        let dom = Dom::of(context);
        if key == "length" {
            return Ok(Some(self.nodes(&dom).len().into()));
        }
        let id = key.parse().ok().and_then(|index: usize| self.nodes(&dom).get(index).copied());
        id.map(|id| dom.node(id).value(context)).transpose()
    }

    fn keys(&self, context: &mut Context) -> Vec<String> {
        indices(self.nodes(&Dom::of(context)).len())
    }
}

pub fn node_list_class(context: &mut Context) -> JsResult<JsObject> {
    exotic_class("NodeList", define_iterable, context)
}

pub fn collection_class(context: &mut Context) -> JsResult<JsObject> {
    exotic_class("HTMLCollection", |members| define_list(members, &[]), context)
}

pub fn node_list(source: Source, context: &mut Context) -> JsResult<JsObject> {
    let class = match source {
        Source::Fixed(_) | Source::Children(_) => node_list_class(context)?,
        _ => collection_class(context)?,
    };
    exotic(prototype_of(&class, context)?, List { source, known: RefCell::default() }, context)
}
