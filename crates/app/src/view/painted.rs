//! Draws the last painted page from the trace, element by element. No markup is ever parsed.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use loopscope_trace::{PaintedElement, PaintedNode};
use web_sys::HtmlElement;
use yew::prelude::*;
use yew::virtual_dom::VTag;

use super::allowed;

#[derive(Clone, Properties, PartialEq)]
pub struct PaintedProps {
    pub nodes: Rc<HashMap<u32, PaintedNode>>,
    /// The elements that the DOM has changed since.
    pub changed: Rc<[u32]>,
    pub number: u32,
    /// Finds this element in the simulated page.
    pub selector: AttrValue,
    pub on_click: Callback<String>,
}

fn attribute<'a>(element: &'a PaintedElement, name: &str) -> Option<&'a str> {
    element.attributes.iter().find(|(known, _)| &**known == name).map(|(_, value)| &**value)
}

/// Its id where that needs no escaping and is its alone, or else its place under its parent.
fn selector(props: &PaintedProps, element: &PaintedElement, nth: usize) -> String {
    let is_plain = |name: &&str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it))
    };
    let has_id = |node: &&PaintedNode, id| matches!(node, PaintedNode::Element(it) if attribute(it, "id") == Some(id));
    let id = attribute(element, "id")
        .filter(is_plain)
        .filter(|id| props.nodes.values().filter(|it| has_id(it, id)).count() == 1);
    id.map_or_else(|| format!("{} > {}:nth-of-type({nth})", props.selector, element.tag), |id| format!("#{id}"))
}

fn children(props: &PaintedProps, parent: &PaintedElement) -> Vec<Html> {
    let mut seen = BTreeMap::new();
    let child = |&number: &u32| match props.nodes.get(&number)? {
        PaintedNode::Text(text) => Some(html! { { &**text } }),
        PaintedNode::Element(element) => {
            let nth = *seen.entry(&element.tag).and_modify(|count| *count += 1).or_insert(1);
            let child = PaintedProps { number, selector: selector(props, element, nth).into(), ..props.clone() };
            Some(html! { <Painted ..child /> })
        }
    };
    attribute(parent, "alt")
        .map(|alt| html! { { alt } })
        .into_iter()
        .chain(parent.children.iter().filter_map(child))
        .collect()
}

/// Through the CSSOM, since the page's policy forbids `style` attributes.
fn apply_style(drawn: &HtmlElement, element: &PaintedElement) {
    let style = drawn.style();
    style.set_css_text("");
    for (name, value) in element.style.iter().filter(|(name, value)| allowed::is_declaration(name, value)) {
        // They come weakest first, so order alone settles importance.
        style.set_property(name, value.trim_end_matches("!important")).ok();
    }
    let [left, top] = element.scroll.map(f64::from);
    drawn.scroll_to_with_x_and_y(left, top);
}

#[component]
pub fn Painted(props: &PaintedProps) -> Html {
    let element = match props.nodes.get(&props.number) {
        Some(PaintedNode::Element(element)) => element.clone(),
        _ => PaintedElement::default(),
    };
    let drawn = use_node_ref();
    use_effect_with((drawn.clone(), element.clone()), |(drawn, element)| {
        drawn.cast().inspect(|drawn| apply_style(drawn, element));
    });
    let selector = props.selector.clone();
    let onclick = props.on_click.reform(move |event: MouseEvent| {
        event.prevent_default();
        event.stop_propagation();
        selector.to_string()
    });

    let mut tag = VTag::new(allowed::tag(&element.tag));
    tag.node_ref = drawn;
    tag.add_listener(Rc::new(yew::html::onclick::Wrapper::new(onclick)));
    for (name, value) in &element.attributes {
        if let Some(name) = allowed::attribute(name, value) {
            tag.add_attribute(name, value.to_string());
        }
    }
    if matches!(&*element.tag, "input" | "textarea") {
        tag.add_attribute("readonly", "");
        tag.set_value(attribute(&element, "value").map(str::to_owned));
        tag.set_checked(attribute(&element, "checked").is_some());
    }
    if props.changed.contains(&props.number) {
        tag.add_attribute("class", "is-changed");
    }
    tag.add_children(children(props, &element));
    tag.into()
}
