//! The keys of the transport controls, and the commands of an embed's API.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{CustomEvent, Event, EventTarget, HtmlElement, KeyboardEvent};
use yew::Callback;

use crate::player::Action;

/// Listens until the result is dropped.
pub fn listen(target: &EventTarget, on_action: Callback<Action>) -> [EventListener; 2] {
    let listen = |name, read: fn(&Event) -> Option<Action>| {
        let on_action = on_action.clone();
        EventListener::new_with_options(target, name, EventListenerOptions::enable_prevent_default(), move |event| {
            if let Some(action) = read(event) {
                event.prevent_default();
                on_action.emit(action);
            }
        })
    };
    [listen("keydown", |event| action_for(event.dyn_ref()?)), listen("loopscope-command", command)]
}

/// `Command` in `web/embed/contract.ts`.
fn command(event: &Event) -> Option<Action> {
    let detail = event.unchecked_ref::<CustomEvent>().detail();
    detail.as_bool().map(Action::SetPlaying).or_else(|| Some(Action::Seek(detail.as_f64()? as usize)))
}

/// The key and the element in focus, unless that takes text.
pub fn pressed_outside_text(event: &KeyboardEvent) -> Option<(String, HtmlElement)> {
    let focused: HtmlElement = event.composed_path().get(0).dyn_into().ok()?;
    let takes_text = focused.is_content_editable() || matches!(focused.tag_name().as_str(), "INPUT" | "TEXTAREA");
    // On a Cyrillic layout a letter goes by its place.
    let code = event.code();
    let letter = code.strip_prefix("Key").filter(|_| !event.key().is_ascii());
    (!takes_text).then(|| (letter.map_or_else(|| event.key(), str::to_owned), focused))
}

fn action_for(event: &KeyboardEvent) -> Option<Action> {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return (event.key() == "Enter" && !event.alt_key()).then_some(Action::TogglePlay);
    }
    let (key, focused) = pressed_outside_text(event)?;
    // A focused control keeps the keys that operate it.
    match (key.as_str(), focused.tag_name().as_str()) {
        (" ", "BUTTON" | "SELECT") => None,
        (" " | "k" | "K", _) => Some(Action::TogglePlay),
        ("ArrowLeft", _) => Some(Action::Back),
        ("ArrowRight", _) => Some(Action::Forward),
        ("n" | "N", _) => Some(Action::NextTask),
        ("Home", _) => Some(Action::Restart),
        ("End", _) => Some(Action::GoToEnd),
        ("-", _) => Some(Action::Slower),
        ("+" | "=", _) => Some(Action::Faster),
        _ => None,
    }
}
