//! The stage by keyboard. Each row of cards is one stop for Tab, and ↑ and ↓ move along it, as ← and → step the run.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::Scene;

pub fn tab_index(is_first: bool) -> &'static str {
    if is_first { "0" } else { "-1" }
}

/// The element before or after `item`, if the key asks for one.
pub fn neighbour(item: &Element, event: &KeyboardEvent) -> Option<Element> {
    let found = match event.key().as_str() {
        "ArrowUp" => item.previous_element_sibling(),
        "ArrowDown" => item.next_element_sibling(),
        _ => return None,
    };
    event.prevent_default();
    found
}

/// Returns the handler of the panel's keys.
#[hook]
pub fn use_roving(panel: &NodeRef, scene: &Scene) -> Callback<KeyboardEvent> {
    // A card that leaves would take the focus with it, and an embed would hear no more keys.
    use_memo(scene.clone(), |_| {
        let panel = panel.cast::<HtmlElement>()?;
        panel.query_selector(":focus").ok()??;
        panel.focus().ok()
    });
    Callback::from(|event| {
        move_focus(&event);
    })
}

fn move_focus(event: &KeyboardEvent) -> Option<()> {
    let item = event.target_dyn_into::<Element>()?.closest("[role=listitem], li").ok()??;
    neighbour(&item, event)?.unchecked_ref::<HtmlElement>().focus().ok()
}
