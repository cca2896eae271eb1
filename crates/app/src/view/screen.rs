//! What the user sees, beside what the DOM holds by now.

use loopscope_trace::{DomChange, PAGE_ROOT};
use yew::prelude::*;

use super::icon::{self, icon};
use super::painted::Painted;
use crate::Scene;
use crate::messages::{Catalogue, message, use_catalogue};

#[derive(Properties, PartialEq)]
pub struct ScreenProps {
    pub scene: Scene,
    /// Takes the selector of what was clicked.
    pub on_click: Callback<String>,
}

#[component]
pub fn Screen(ScreenProps { scene, on_click }: &ScreenProps) -> Html {
    let say = use_catalogue();
    let enlarged = use_state_eq(|| false);
    let toggle = use_callback(enlarged.clone(), |_, enlarged| enlarged.set(!**enlarged));
    let screen = &scene.snapshot().screen;
    let differs = !screen.unpainted.is_empty();
    html! {
        <div class={classes!("screen", enlarged.then_some("is-large"), differs.then_some("differs"))}>
            <h2 class="head">
                { say.text("screen") }
                <span class="note hint">{ say.text("screen-hint") }</span>
                <button class="push" aria-label={say.text("screen-enlarge")} aria-pressed={enlarged.to_string()} onclick={toggle}>
                    { icon(if *enlarged { icon::SHRINK } else { icon::ENLARGE }) }
                </button>
            </h2>
            <div class="view window" role="region" aria-label={say.text("screen")} title={say.text("screen-click-hint")}>
                if screen.nodes.is_empty() {
                    <p class="note">{ say.text("screen-blank") }</p>
                } else {
                    <div class="paper" tabindex="0">
                        <Painted
                            nodes={screen.nodes.clone()}
                            changed={screen.unpainted.iter().map(|change| change.node).collect::<std::rc::Rc<[_]>>()}
                            number={PAGE_ROOT}
                            selector="body"
                            on_click={on_click.clone()}
                        />
                    </div>
                }
            </div>
            <span class="sign" aria-hidden="true">{ if differs { "≠" } else { "=" } }</span>
            <h2 class="head dom-head">
                { say.text("screen-dom") }
                <span class="note hint">{ say.text("screen-dom-hint") }</span>
            </h2>
            <div class="view dom" role="region" aria-label={say.text("screen-dom")}>
                { latest_change(&say, &screen.unpainted, screen.nodes.is_empty()) }
            </div>
        </div>
    }
}

fn latest_change(say: &Catalogue, changes: &[DomChange], is_blank: bool) -> Html {
    let Some((change, earlier)) = changes.split_last() else {
        return html! { <p class="note">{ say.text(if is_blank { "screen-dom-unpainted" } else { "screen-dom-same" }) }</p> };
    };
    html! {
        <>
            <code class="note">{ format!("{} {}", change.target, change.part).trim_end() }</code>
            <code><b>{ &*change.value }</b></code>
            if !earlier.is_empty() {
                <p class="note">{ say.text(message("screen-dom-more").with("count", earlier.len())) }</p>
            }
        </>
    }
}
