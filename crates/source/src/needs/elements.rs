//! The elements that a snippet looks up, or takes for granted by their ids.

use std::collections::BTreeMap;

use oxc_ast::AstKind;
use oxc_syntax::node::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{Flow, Use, argument, callee_name};

const MAX_ELEMENTS: usize = 64;
const CLICK_EVENTS: [&str; 5] = ["click", "mousedown", "mouseup", "pointerdown", "pointerup"];
/// An undeclared name with one of these is an element.
#[rustfmt::skip]
const ELEMENT_MEMBERS: [&str; 28] = [
    "addEventListener", "append", "appendChild", "checked", "children", "classList", "className", "click", "dataset",
    "disabled", "focus", "getAttribute", "getBoundingClientRect", "hidden", "innerHTML", "innerText",
    "insertAdjacentHTML", "offsetHeight", "offsetWidth", "onclick", "onsubmit", "prepend", "querySelector",
    "querySelectorAll", "setAttribute", "style", "textContent", "value",
];
/// These take an element.
const ELEMENT_TAKERS: [&str; 3] = ["observe", "getComputedStyle", "appendChild"];

#[derive(Clone, Default)]
pub struct ElementNeed {
    pub selector: String,
    /// The tag that its use suggests.
    pub tag: Option<&'static str>,
    /// It is one of several that are looked up together.
    pub is_plural: bool,
    /// It is reached as a global, through its id.
    pub is_global: bool,
    /// The snippet makes it.
    pub is_made: bool,
    pub hears_clicks: bool,
    pub hears_submit: bool,
}

impl ElementNeed {
    fn used<'a>(mut self, uses: &[Use<'a>], flow: &Flow<'a, '_>) -> Self {
        let has = |members: &[&str]| uses.iter().any(|it| !it.is_argument && members.contains(&it.member));
        self.hears_clicks = hears(uses, &CLICK_EVENTS, flow);
        self.hears_submit = hears(uses, &["submit"], flow);
        self.tag = match () {
            () if self.hears_submit => Some("form"),
            () if has(&["getContext"]) => Some("canvas"),
            () if has(&["max"]) => Some("progress"),
            () if has(&["value", "checked"]) || hears(uses, &["input", "change", "keyup", "keydown"], flow) => {
                Some("input")
            }
            () if has(&["appendChild", "append", "querySelector", "querySelectorAll", "children"]) => Some("div"),
            () if self.hears_clicks || has(&["click", "disabled"]) => Some("button"),
            () => None,
        };
        self
    }
}

fn hears<'a>(uses: &[Use<'a>], events: &[&str], flow: &Flow<'a, '_>) -> bool {
    uses.iter().filter(|it| !it.is_argument).any(|it| match (it.member, it.call.and_then(|call| argument(call, 0))) {
        ("addEventListener", Some(event)) => flow.texts(event).iter().any(|name| events.contains(&&**name)),
        (member, _) => member.strip_prefix("on").is_some_and(|name| events.contains(&name)),
    })
}

/// Also says whether the page as a whole is listened to.
pub(super) fn find<'a>(flow: &Flow<'a, '_>) -> (Vec<ElementNeed>, bool) {
    let (mut needs, made) = (Vec::new(), names_made(flow));
    // For a lookup that is made on an element, that element's selector.
    let mut scopes = FxHashMap::<NodeId, String>::default();
    let mut add = |need: ElementNeed, uses: &[Use<'a>], scopes: &mut FxHashMap<_, _>| {
        let calls = uses.iter().filter(|it| !it.is_argument).filter_map(|it| it.call);
        scopes.extend(calls.map(|call| (call.node_id(), format!("{} ", need.selector))));
        needs.extend((needs.len() < MAX_ELEMENTS).then(|| need.used(uses, flow)));
    };

    let mut globals = BTreeMap::<&str, Vec<NodeId>>::new();
    let mut page = Vec::new();
    for node in flow.semantic.nodes().iter() {
        match node.kind() {
            AstKind::IdentifierReference(name) if flow.is_global(name) => match name.name.as_str() {
                "document" | "window" => page.push(node.id()),
                name => globals.entry(name).or_default().push(node.id()),
            },
            AstKind::StaticMemberExpression(it)
                if it.property.name == "body" && it.object.is_specific_id("document") =>
            {
                page.push(node.id());
            }
            _ => {}
        }
    }
    for (name, references) in globals {
        let is_assigned = |node: &NodeId| matches!(flow.parent(*node), AstKind::AssignmentExpression(it) if it.right.node_id() != *node);
        let (is_variable, uses) = (references.iter().any(is_assigned), flow.uses(references));
        let shows = |it: &Use| if it.is_argument { &ELEMENT_TAKERS[..] } else { &ELEMENT_MEMBERS }.contains(&it.member);
        if !is_variable && !name.contains('$') && uses.iter().any(shows) {
            add(
                ElementNeed { selector: format!("#{name}"), is_global: true, ..ElementNeed::default() },
                &uses,
                &mut scopes,
            );
        }
    }
    for node in flow.semantic.nodes().iter() {
        let AstKind::CallExpression(call) = node.kind() else { continue };
        let method = callee_name(&call.callee);
        let Some(first) = argument(call, 0).filter(|_| selector(method, "").is_some()) else { continue };
        for found in flow.strings(first) {
            let own = selector(method, &found.text).unwrap_or_default();
            let is_made = method == "createElement"
                || made.contains(own.rsplit(|it| !is_name_part(it)).find(|name| !name.is_empty()).unwrap_or_default());
            let scope = scopes.get(&node.id()).map_or("", String::as_str);
            let is_plural = method.ends_with("All") || method.starts_with("getElements");
            let need = ElementNeed { selector: format!("{scope}{own}"), is_plural, is_made, ..ElementNeed::default() };
            add(need, &flow.uses(found.call.into_iter().chain([node.id()]).collect()), &mut scopes);
        }
    }
    (needs, hears(&flow.uses(page), &CLICK_EVENTS, flow))
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || "-_".contains(character)
}

fn selector(method: &str, given: &str) -> Option<String> {
    let is_plain = given.chars().all(is_name_part) && !given.starts_with(|first: char| first.is_ascii_digit());
    Some(match method {
        "querySelector" | "querySelectorAll" | "getElementsByTagName" | "createElement" => given.to_owned(),
        "getElementById" if is_plain => format!("#{given}"),
        "getElementById" => format!("[id=\"{given}\"]"),
        "getElementsByClassName" => given.split_whitespace().flat_map(|name| [".", name]).collect(),
        "getElementsByName" => format!("[name=\"{given}\"]"),
        _ => return None,
    })
}

/// The ids, classes and tags of the elements that the snippet makes for itself.
fn names_made(flow: &Flow) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    for node in flow.semantic.nodes().iter() {
        let lists = match node.kind() {
            AstKind::AssignmentExpression(it) if matches!(it.left.get_identifier_name(), Some("id" | "className")) => {
                flow.texts(&it.right)
            }
            AstKind::CallExpression(call) => {
                let texts = |index| argument(call, index).map(|it| flow.texts(it)).unwrap_or_default();
                match callee_name(&call.callee) {
                    "add" => texts(0),
                    "createElement" => {
                        texts(0).into_iter().filter(|tag| !["div", "button"].contains(&&**tag)).collect()
                    }
                    "setAttribute" if texts(0).iter().any(|name| name == "id" || name == "class") => texts(1),
                    _ => continue,
                }
            }
            AstKind::StringLiteral(text) => names_in_markup(&text.value),
            AstKind::TemplateElement(text) => names_in_markup(&text.value.raw),
            _ => continue,
        };
        names.extend(lists.iter().flat_map(|list| list.split_whitespace()).map(str::to_owned));
    }
    names
}

fn names_in_markup(markup: &str) -> Vec<String> {
    let values = [" id=", " class="].into_iter().flat_map(|attribute| markup.split(attribute).skip(1));
    let values = values.filter_map(|value| value.trim_start_matches(['"', '\'']).split(['"', '\'', '>']).next());
    let tags = markup.split('<').skip(1).filter_map(|tag| tag.split(|it| !is_name_part(it)).next());
    values.chain(tags).map(str::to_owned).collect()
}
