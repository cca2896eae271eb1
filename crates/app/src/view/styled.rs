//! Passes numbers to the style sheet. The Content Security Policy blocks `style` attributes, but not the CSSOM.

use wasm_bindgen::JsCast;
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
            // JavaScript prints the number: Rust's code for that would be a tenth of the light player.
            let value = String::from(js_sys::Number::from(*value).unchecked_ref::<js_sys::Object>().to_string());
            element.style().set_property(name, &value).expect("inline styles are writable");
        }
    });
    html! { <span ref={node} class={class.clone()} {title}>{ children }</span> }
}
