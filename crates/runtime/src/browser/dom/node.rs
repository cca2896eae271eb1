//! A handle on one node, and the way from it to its JavaScript object and back.

use std::rc::Rc;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use dom_query::{NodeData, NodeId, NodeRef};

use super::{Dom, classes};
use crate::common::api::{Members, closure, type_error};

/// It owns the whole DOM, so no JavaScript object may hold one.
#[derive(Clone)]
pub struct Node {
    pub dom: Rc<Dom>,
    pub id: NodeId,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Dom {
    pub fn node(self: &Rc<Self>, id: NodeId) -> Node {
        Node { dom: Rc::clone(self), id }
    }

    pub fn root(self: &Rc<Self>) -> Node {
        self.node(self.document.root().id)
    }

    pub fn body(self: &Rc<Self>) -> Option<Node> {
        self.document.body().map(|body| self.node(body.id))
    }

    pub fn new_node(self: &Rc<Self>, data: NodeData) -> Node {
        self.node(self.document.tree.create_node(data))
    }

    pub fn new_element(self: &Rc<Self>, tag: &str) -> Node {
        self.node(self.document.tree.new_element(tag).id)
    }

    pub fn new_text(self: &Rc<Self>, text: &str) -> Node {
        self.new_node(NodeData::Text { contents: text.into() })
    }
}

impl Node {
    pub fn of(value: &JsValue, context: &Context) -> Option<Self> {
        let dom = Dom::if_used(context)?;
        let id = *dom.owners.borrow().get(&value.as_object()?)?;
        Some(dom.node(id))
    }

    pub fn this(this: &JsValue, context: &Context) -> JsResult<Self> {
        Self::of(this, context).ok_or_else(|| type_error("Illegal invocation"))
    }

    /// `method` is as in `'appendChild' on 'Node'`.
    pub fn argument(method: &str, arguments: &[JsValue], index: usize, context: &Context) -> JsResult<Self> {
        let refusal =
            || type_error(format!("Failed to execute {method}: parameter {} is not of type 'Node'.", index + 1));
        arguments.get(index).and_then(|value| Self::of(value, context)).ok_or_else(refusal)
    }

    pub fn at(&self) -> NodeRef<'_> {
        self.dom.document.tree.get_unchecked(&self.id)
    }

    pub fn to(&self, step: impl for<'a> FnOnce(&NodeRef<'a>) -> Option<NodeRef<'a>>) -> Option<Self> {
        step(&self.at()).map(|node| self.dom.node(node.id))
    }

    pub fn parent(&self) -> Option<Self> {
        self.to(|node| node.parent())
    }

    pub fn children(&self) -> Vec<Self> {
        self.at().children_it(false).map(|child| self.dom.node(child.id)).collect()
    }

    /// Itself, then its ancestors.
    pub fn lineage(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), Self::parent)
    }

    /// Itself, then its descendants in tree order.
    pub fn subtree(&self) -> impl Iterator<Item = Self> {
        let below = self.dom.document.tree.descendant_ids_of_it(&self.id);
        std::iter::once(self.id).chain(below).map(|id| self.dom.node(id))
    }

    pub fn contains(&self, other: &Self) -> bool {
        other.lineage().any(|ancestor| ancestor == *self)
    }

    pub fn is_connected(&self) -> bool {
        self.dom.root().contains(self)
    }

    pub fn is_element(&self) -> bool {
        self.at().is_element()
    }

    pub fn is(&self, tag: &str) -> bool {
        self.at().has_name(tag)
    }

    /// Empty for anything but an element.
    pub fn tag(&self) -> String {
        self.at().node_name().map(String::from).unwrap_or_default()
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        self.at().attr(name).map(String::from)
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.at().has_attr(attribute)
    }

    /// The content of a text or a comment.
    pub fn data(&self) -> Option<String> {
        self.at().query_or(None, |node| match &node.data {
            NodeData::Text { contents } | NodeData::Comment { contents } => Some(contents.to_string()),
            _ => None,
        })
    }

    pub fn text(&self) -> String {
        self.data().unwrap_or_else(|| self.at().text().into())
    }

    pub fn by_id(&self, id: &str) -> Option<Self> {
        self.subtree().find(|node| node.at().id_attr().is_some_and(|own| !id.is_empty() && &*own == id))
    }

    /// How a caption refers to it.
    pub fn describe(&self) -> String {
        self.attribute("id").filter(|id| !id.is_empty()).map_or_else(|| self.tag(), |id| format!("#{id}"))
    }

    /// The object for a part of this node, which is the same one each time.
    pub fn part(
        &self,
        name: &'static str,
        context: &mut Context,
        build: impl FnOnce(&mut Context) -> JsResult<JsObject>,
    ) -> JsResult<JsObject> {
        if let Some(object) = self.dom.objects.borrow().get(&(self.id, name)) {
            return Ok(object.clone());
        }
        let object = build(context)?;
        self.dom.objects.borrow_mut().insert((self.id, name), object.clone());
        self.dom.owners.borrow_mut().insert(object.clone(), self.id);
        Ok(object)
    }

    pub fn object(&self, context: &mut Context) -> JsResult<JsObject> {
        self.part("", context, |context| classes::instance(self, context))
    }

    pub fn value(&self, context: &mut Context) -> JsResult<JsValue> {
        self.object(context).map(Into::into)
    }
}

pub fn node_or_null(node: Option<Node>, context: &mut Context) -> JsResult<JsValue> {
    node.map_or(Ok(JsValue::null()), |node| node.value(context))
}

/// Members whose `this` is a node, or a part of one.
impl Members<'_> {
    pub(super) fn action(
        self,
        name: &str,
        steps: impl Fn(&Node, &[JsValue], &mut Context) -> JsResult<JsValue> + Copy + 'static,
    ) -> Self {
        let method = closure(name, 0, (), self.context, move |this, arguments, (), context| {
            steps(&Node::this(this, context)?, arguments, context)
        });
        self.value(name, method)
    }

    pub(super) fn reads(
        self,
        name: &str,
        get: impl Fn(&Node, &mut Context) -> JsResult<JsValue> + Copy + 'static,
    ) -> Self {
        let get =
            closure(name, 0, (), self.context, move |this, _, (), context| get(&Node::this(this, context)?, context));
        self.accessor_of(name, get, None)
    }

    pub(super) fn leads_to(self, name: &str, step: fn(&Node) -> Option<Node>) -> Self {
        self.reads(name, move |node, context| node_or_null(step(node), context))
    }

    pub(super) fn property(
        self,
        name: &str,
        get: impl Fn(&Node, &mut Context) -> JsResult<JsValue> + Copy + 'static,
        set: impl Fn(&Node, &JsValue, &mut Context) -> JsResult<()> + Copy + 'static,
    ) -> Self {
        let get_or_set = closure(name, 0, (), self.context, move |this, assigned, (), context| {
            let node = Node::this(this, context)?;
            match assigned.first() {
                Some(value) => super::done(set(&node, value, context)),
                None => get(&node, context),
            }
        });
        self.accessor_of(name, get_or_set.clone(), Some(get_or_set))
    }
}
