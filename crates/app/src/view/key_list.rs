//! The list of keys, which `?` opens.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::icon::{self, icon};
use crate::keys::pressed_outside_text;
use crate::messages::use_catalogue;

/// With the id of what they do. Every language's keyboards label these alike.
const KEYS: [(&[&str], &str); 10] = [
    (&["Space", "K"], "keys-play"),
    (&["Ctrl+Enter", "⌘+Enter"], "keys-play-anywhere"),
    (&["→", "←"], "keys-step"),
    (&["N"], "next-task"),
    (&["Home", "End"], "keys-ends"),
    (&["+", "−"], "keys-speed"),
    (&["↑", "↓", "Enter"], "keys-why"),
    (&["↑", "↓"], "keys-cards"),
    (&["Esc"], "keys-leave"),
    (&["?"], "keys-list"),
];

#[component]
pub fn KeyList() -> Html {
    let say = use_catalogue();
    let sheet = use_node_ref();
    use_effect_with(sheet.clone(), |sheet| {
        let sheet = sheet.cast::<HtmlElement>().expect("the sheet is mounted");
        let listener = EventListener::new(&sheet.get_root_node(), "keydown", move |event| {
            if event.dyn_ref().and_then(pressed_outside_text).is_some_and(|(key, _)| key == "?") {
                sheet.toggle_popover().ok();
            }
        });
        move || drop(listener)
    });
    html! {
        <div class="sheet keys" id="keys" popover="auto" ref={sheet} role="dialog" aria-label={say.text("keys")}>
            <b>{ say.text("keys") }</b>
            <dl tabindex="0" autofocus=true>
                for (keys, action) in KEYS {
                    <dt>
                        for key in keys {
                            <kbd>{ if *key == "Space" { say.text("key-space") } else { (*key).to_owned() } }</kbd>
                        }
                    </dt>
                    <dd>{ say.text(action) }</dd>
                }
            </dl>
        </div>
    }
}

#[component]
pub fn KeyListButton() -> Html {
    let label = use_catalogue().text("keys");
    html! { <button class="btn" popovertarget="keys" aria-label={label.clone()} title={label}>{ icon(icon::KEYBOARD) }</button> }
}
