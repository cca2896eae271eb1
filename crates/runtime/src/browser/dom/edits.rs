//! Every change to the tree goes through here, so that observers, scripts and the screen hear of it.
//!
//! <https://dom.spec.whatwg.org/#mutation-algorithms>

use boa_engine::{Context, JsResult};
use dom_query::{Document, NodeData};
use html5ever::tendril::TendrilSink;
use html5ever::{ParseOpts, QualName, local_name, ns};

use super::css::Declarations;
use super::mutations::Mutation;
use super::node::Node;
use super::{Dom, input, loading, window};
use crate::common::events::dom_error;
use crate::common::unmodelled::not_modelled;

impl Node {
    /// Inserts `nodes` before `anchor`, or at the end, in place of the children in `replaced`.
    pub fn splice(
        &self,
        nodes: &[Node],
        mut anchor: Option<Node>,
        replaced: &[Node],
        context: &mut Context,
    ) -> JsResult<()> {
        if !self.at().may_have_children() || nodes.iter().any(|node| node.contains(self) || node.at().is_document()) {
            let message = "Failed to execute 'appendChild' on 'Node': The new child element contains the parent.";
            return Err(dom_error("HierarchyRequestError", message, context));
        }
        while let Some(moving) = anchor.take_if(|anchor| nodes.contains(anchor)) {
            anchor = moving.to(|node| node.next_sibling());
        }
        let mut added = Vec::new();
        for node in nodes {
            if node.at().is_fragment() {
                added.extend(node.children());
                node.replace_children(&[], context)?;
            } else {
                node.remove(context)?;
                added.retain(|earlier| earlier != node);
                added.push(node.clone());
            }
        }
        let removed: Vec<_> = replaced.iter().filter(|child| child.parent().as_ref() == Some(self)).cloned().collect();
        if added.is_empty() && removed.is_empty() {
            return Ok(());
        }
        for child in &removed {
            child.at().remove_from_parent();
        }
        let previous =
            anchor.as_ref().map_or_else(|| self.to(|it| it.last_child()), |it| it.to(|it| it.prev_sibling()));
        for node in &added {
            match &anchor {
                Some(anchor) => anchor.at().insert_before(&node.id),
                None => self.at().append_child(&node.id),
            }
        }
        let moved: Vec<_> = removed.iter().chain(&added).flat_map(Node::subtree).filter(Node::is_element).collect();
        if self.is("style") || moved.iter().any(|element| element.is("style")) {
            self.dom.sheets.forget();
        }
        self.mutated(&Mutation::Children { added: &added, removed: &removed, previous, next: anchor }, context)?;
        if !self.is_connected() {
            return Ok(());
        }
        let visible = !self.is("script") && removed.iter().chain(&added).any(|node| !node.is("script"));
        self.changed("", || self.preview(), visible, context)?;
        for id in moved.iter().filter_map(|element| element.attribute("id")) {
            window::expose(&id, context)?;
        }
        std::iter::once(self).chain(&moved).try_for_each(|element| loading::connected(element, context))
    }

    pub fn replace_children(&self, nodes: &[Node], context: &mut Context) -> JsResult<()> {
        self.splice(nodes, None, &self.children(), context)
    }

    pub fn replace_with(&self, nodes: &[Node], context: &mut Context) -> JsResult<()> {
        let next = self.to(|node| node.next_sibling());
        self.parent().map_or(Ok(()), |parent| parent.splice(nodes, next, std::slice::from_ref(self), context))
    }

    pub fn remove(&self, context: &mut Context) -> JsResult<()> {
        self.replace_with(&[], context)
    }

    pub fn set_text(&self, text: &str, context: &mut Context) -> JsResult<()> {
        let Some(old) = self.data() else {
            let node = (!text.is_empty()).then(|| self.dom.new_text(text));
            return self.replace_children(node.as_slice(), context);
        };
        self.at().update(|node| {
            if let NodeData::Text { contents } | NodeData::Comment { contents } = &mut node.data {
                *contents = text.into();
            }
        });
        self.mutated(&Mutation::Data { old: &old }, context)?;
        let Some(parent) = self.parent() else { return Ok(()) };
        if parent.is("style") {
            self.dom.sheets.forget();
        }
        parent.changed("", || parent.preview(), old != text, context)
    }

    /// `None` removes it.
    pub fn set_attribute(&self, name: &str, value: Option<&str>, context: &mut Context) -> JsResult<()> {
        let old = self.attribute(name);
        match value {
            Some(value) => self.at().set_attr(name, value),
            None if old.is_none() => return Ok(()),
            None => self.at().remove_attr(name),
        }
        self.mutated(&Mutation::Attribute { name, old: old.as_deref() }, context)?;
        let values = || old.as_deref().into_iter().chain(value);
        let visible = old.as_deref() != value && self.dom.is_styled_by(name, values());
        self.changed(
            name,
            || new_part(name, old.as_deref().unwrap_or_default(), value.unwrap_or_default()),
            visible,
            context,
        )?;
        match name {
            "id" if self.is_connected() => values().try_for_each(|id| window::expose(id, context)),
            "src" => loading::connected(self, context),
            _ => input::set_inline_handler(self, name, context),
        }
    }

    /// The start of the text that a reader sees.
    fn preview(&self) -> String {
        const NODES: usize = 40;
        const WORDS: usize = 100;
        let is_read = |node: &Node| node.parent().is_some_and(|parent| !parent.is("script") && !parent.is("style"));
        let texts = self.subtree().take(NODES).filter(|node| node.at().is_text() && is_read(node));
        // Neighbouring text nodes read as one. An element between two is taken for a gap.
        let gap = |node: &Node| if node.at().prev_sibling().is_some_and(|before| before.is_text()) { "" } else { " " };
        let text: String = texts.filter_map(|node| Some(format!("{}{}", gap(&node), node.data()?))).collect();
        text.split_whitespace().take(WORDS).collect::<Vec<_>>().join(" ")
    }

    pub fn copy(&self, deep: bool, context: &mut Context) -> JsResult<Node> {
        self.dom.import(&self.at(), deep, context)
    }

    /// Parses markup as this element's content. The scripts in it never run.
    pub fn parse(&self, html: &str, context: &mut Context) -> JsResult<Vec<Node>> {
        let name = self.at().qual_name_ref().map(|name| name.clone());
        let name = name.unwrap_or_else(|| QualName::new(None, ns!(html), local_name!("body")));
        let parsed =
            html5ever::parse_fragment(Document::fragment_sink(), ParseOpts::default(), name, vec![], true).one(html);
        parsed.html_root().children_it(false).map(|child| self.dom.import(&child, true, context)).collect()
    }
}

impl Dom {
    fn import(
        self: &std::rc::Rc<Self>,
        from: &dom_query::NodeRef,
        deep: bool,
        context: &mut Context,
    ) -> JsResult<Node> {
        let mut data = from.query_or(NodeData::Fragment, |node| node.data.clone());
        if let NodeData::Element(element) = &mut data {
            // The content would point into another tree.
            let content = element.template_contents.take().and_then(|id| from.tree.get(&id));
            if deep && content.is_some_and(|content| content.first_child().is_some()) {
                return Err(not_modelled("the content of a <template>", context));
            }
        }
        let copy = self.new_node(data);
        if copy.is("script") {
            self.started_scripts.borrow_mut().insert(copy.id);
        }
        input::set_inline_handlers(&copy, context)?;
        for child in from.children().iter().filter(|_| deep) {
            copy.at().append_child(&self.import(child, true, context)?.id);
        }
        Ok(copy)
    }
}

/// Of a `style`, only the declarations that are new.
fn new_part(name: &str, old: &str, value: &str) -> String {
    if name != "style" {
        return value.to_owned();
    }
    let (old, mut new) = (Declarations::parse(old), Declarations::parse(value));
    new.0.retain(|declaration| !old.0.contains(declaration));
    new.text()
}
