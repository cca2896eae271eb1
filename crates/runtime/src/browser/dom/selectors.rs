//! Matching selectors against the tree.

use boa_engine::{Context, JsResult, JsValue};
use dom_query::Matcher;

use super::node::Node;
use crate::common::events::dom_error;
use crate::common::unmodelled::not_modelled;
use crate::common::values::string_at;

/// The library accepts these, but knows nothing of the state that they ask about.
const STATEFUL: [&str; 5] = [":focus", ":hover", ":active", ":scope", ":indeterminate"];

pub struct Selector {
    matcher: Matcher,
    reads_checkedness: bool,
}

impl Selector {
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self { matcher: Matcher::new(text).ok()?, reads_checkedness: text.contains(":checked") })
    }

    fn search<T>(&self, node: &Node, steps: impl FnOnce(&dyn Fn(&Node) -> bool) -> T) -> T {
        let steps = || steps(&|node| node.is_element() && node.at().is_match(&self.matcher));
        if self.reads_checkedness { node.dom.with_checkedness_as_attributes(steps) } else { steps() }
    }

    pub fn matches(&self, node: &Node) -> bool {
        self.search(node, |matches| matches(node))
    }

    pub fn first_in(&self, root: &Node) -> Option<Node> {
        self.search(root, |matches| root.subtree().skip(1).find(matches))
    }

    pub fn all_in(&self, root: &Node) -> Vec<Node> {
        self.search(root, |matches| root.subtree().skip(1).filter(matches).collect())
    }
}

pub fn argument(node: &Node, method: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<Selector> {
    let text = string_at(arguments, 0, context)?;
    match Selector::parse(&text).filter(|_| !STATEFUL.iter().any(|state| text.contains(state))) {
        Some(selector) => Ok(selector),
        None if text.contains(':') => Err(not_modelled(&format!("the selector {text}"), context)),
        None => {
            let owner = if node.is_element() { "Element" } else { "Document" };
            let message = format!("Failed to execute '{method}' on '{owner}': '{text}' is not a valid selector.");
            Err(dom_error("SyntaxError", &message, context))
        }
    }
}
