//! The strip that chooses what a pane shows.

use yew::prelude::*;

use crate::messages::{message, use_catalogue};

#[derive(Clone, Copy, PartialEq)]
pub struct Tab {
    /// The id of its name, which also identifies it.
    pub name: &'static str,
    /// How many things it holds, if that is worth saying.
    pub count: usize,
}

impl From<&'static str> for Tab {
    fn from(name: &'static str) -> Self {
        Self { name, count: 0 }
    }
}

/// The chosen tab, or the first while that one is not on offer, and the strip to choose with.
#[hook]
pub fn use_tabs(tabs: Vec<Tab>) -> (&'static str, Html) {
    let say = use_catalogue();
    let wish = use_state_eq(|| "");
    let chosen = tabs.iter().find(|tab| tab.name == *wish).or(tabs.first()).map_or("", |tab| tab.name);
    let button = |&Tab { name, count }: &Tab| {
        let wish = wish.setter();
        html! {
            <button class="tab" aria-current={(name == chosen).then_some("true")} onclick={move |_| wish.set(name)}>
                { say.text(name) }
                if count > 0 {
                    <span class="count" aria-hidden="true">{ say.text(message("number").with("value", count)) }</span>
                }
            </button>
        }
    };
    (chosen, tabs.iter().map(button).collect())
}
