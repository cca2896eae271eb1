//! Catches the focus when the control that had it has just left the page.

use web_sys::HtmlElement;
use yew::prelude::*;

/// For an element that, if `takes_focus`, is focused as it appears.
#[hook]
pub fn use_focus(takes_focus: bool) -> NodeRef {
    let element = use_node_ref();
    use_effect_with(element.clone(), move |element| {
        element.cast::<HtmlElement>().filter(|_| takes_focus).and_then(|element| element.focus().ok());
    });
    element
}
