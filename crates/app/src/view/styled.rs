//! Passes numbers to the style sheet. The Content Security Policy blocks `style` attributes, but not the CSSOM.

use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct StyledProps {
    pub class: Classes,
    /// Custom properties and their values.
    pub vars: Vec<(&'static str, f64)>,
    #[prop_or_default]
    pub title: Option<AttrValue>,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Styled(StyledProps { class, vars, title, children }: &StyledProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), vars.clone()), |(node, vars)| {
        let Some(element) = node.cast::<HtmlElement>() else { return };
        for (name, value) in vars {
            element.style().set_property(name, &value.to_string()).expect("inline styles are writable");
        }
    });
    html! { <span ref={node} class={class.clone()} {title}>{ children }</span> }
}
