//! The call stack, the lanes and Waiting, with the rendering steps under them in a browser.

use loopscope_trace::Host;
use yew::prelude::*;

use super::alive::Alive;
use super::card::{CardView, card_row, more};
use super::lanes::Lanes;
use super::motion::use_card_motion;
use super::pool::{Pool, seat};
use super::rendering::Rendering;
use super::roving::use_roving;
use super::threads::Threads;
use crate::Scene;
use crate::messages::{message, use_catalogue};
use crate::wording::{Face, Tone, stack_faces};

/// From this depth the stack's cards take one line each.
const DEEP_STACK: usize = 6;
/// A deeper stack shows its top and its bottom, with a count between them.
const STACK_LIMIT: usize = 10;

#[derive(Properties, PartialEq)]
pub struct StageProps {
    pub scene: Scene,
    /// How long a step lasts, which bounds how long a card may take to move.
    pub step_millis: u32,
    /// Takes the selector of an element that was clicked on the screen.
    #[prop_or_default]
    pub on_click: Callback<String>,
}

#[derive(Properties, PartialEq)]
pub struct SceneProps {
    pub scene: Scene,
}

#[component]
pub fn Stage(StageProps { scene, step_millis, on_click }: &StageProps) -> Html {
    let panel = use_card_motion(scene, *step_millis);
    let onkeydown = use_roving(&panel, scene);
    let label = use_catalogue().text("stage");
    let host = scene.snapshot().host;
    html! {
        <div class={classes!("stage", (host == Host::Node).then_some("in-node"))}>
            <div class="panel loop" ref={panel} tabindex="0" role="group" aria-label={label} {onkeydown}>
                <Threads scene={scene.clone()} />
                <Stack scene={scene.clone()} />
                <Lanes scene={scene.clone()} />
                <Waiting scene={scene.clone()} />
                if scene.run.playback().head().pool_threads > 0 {
                    <Pool scene={scene.clone()} />
                }
                if host == Host::Node {
                    <Alive scene={scene.clone()} />
                }
            </div>
            if host == Host::Browser {
                <Rendering scene={scene.clone()} on_click={on_click.clone()} />
            }
        </div>
    }
}

#[component]
fn Stack(SceneProps { scene }: &SceneProps) -> Html {
    let say = use_catalogue();
    let faces = stack_faces(&scene.moment);
    let card = |(depth, face): (usize, &Face)| {
        let key = face.job.map_or_else(|| format!("call {depth}"), |job| job.0.to_string());
        let is_top = depth + 1 == faces.len();
        html! { <CardView {key} face={face.clone()} running={is_top} is_first={is_top} /> }
    };
    let top_first = faces.iter().enumerate().rev();
    let cards: Html = match faces.first() {
        Some(bottom) if faces.len() > STACK_LIMIT => {
            let rest = [more(&say, faces.len() - STACK_LIMIT + 1, bottom.tone), card((0, bottom))];
            top_first.take(STACK_LIMIT - 2).map(card).chain(rest).collect()
        }
        _ => top_first.map(card).collect(),
    };
    html! {
        <section class="stack">
            <h2 class="head">{ say.text("stack") }</h2>
            <div
                class={classes!("cards", (faces.len() >= DEEP_STACK).then_some("is-deep"))}
                role="list"
                aria-label={say.text("stack")}
            >
                { cards }
            </div>
        </section>
    }
}

#[component]
fn Waiting(SceneProps { scene }: &SceneProps) -> Html {
    let say = use_catalogue();
    let board = &scene.snapshot().board;
    let outside_pool = || board.waiting().filter(|job| seat(job, scene.moment.at).is_none());
    let count = outside_pool().count();
    html! {
        <section class="waiting">
            <h2 class="head">
                { say.text("waiting") }
                if count > 1 {
                    <span class="count">{ say.text(message("number").with("value", count)) }</span>
                }
                <span class="note hint">{ say.text("waiting-hint") }</span>
            </h2>
            <div class="cards" role="list" aria-label={say.text("waiting")}>
                { card_row(&say, outside_pool(), count, Tone::Sync, scene.moment.at) }
            </div>
        </section>
    }
}
