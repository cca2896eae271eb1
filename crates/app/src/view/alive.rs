//! What keeps a Node process alive.

use loopscope_trace::Pending;
use yew::prelude::*;

use super::marks::Pointer;
use super::roving::tab_index;
use super::stage::SceneProps;
use crate::messages::{message, use_catalogue};
use crate::wording::{Tone, kind_name, label_text};

const NAMED: usize = 6;

#[component]
pub fn Alive(SceneProps { scene }: &SceneProps) -> Html {
    let say = use_catalogue();
    let pointer = use_context::<Pointer>().unwrap_or_default();
    let holders: Vec<_> = scene.snapshot().keeping_alive().collect();
    let item = |(index, Pending { job, card, .. }): (usize, &&Pending)| {
        let tone = Tone::of(card.kind);
        html! {
            <li
                key={job.0}
                class={tone.class()}
                tabindex={tab_index(index == 0)}
                onmouseenter={pointer.at(card.span, tone)}
                onmouseleave={pointer.away()}
            >
                <i class="mark" />
                { say.text(kind_name(card.kind)) }
                if let Some(label) = label_text(&card.label, "") {
                    <code>{ label }</code>
                }
            </li>
        }
    };
    html! {
        <section class="alive">
            <h2 class="note">{ say.text("alive") }</h2>
            <ul aria-label={say.text("alive")}>{ for holders.iter().take(NAMED).enumerate().map(item) }</ul>
            if holders.is_empty() {
                <span class="note"><b>{ say.text("alive-nothing") }</b></span>
            } else if holders.len() > NAMED {
                <span class="note">{ say.text(message("more").with("count", holders.len() - NAMED)) }</span>
            }
        </section>
    }
}
