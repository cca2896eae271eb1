//! The steps of the browser's rendering task.

use std::cmp::Ordering;

use loopscope_trace::{JobKind, Lane, Place, RenderStep, Wait};
use yew::prelude::*;

use super::stage::SceneProps;
use crate::Scene;
use crate::messages::{Message, message, use_catalogue};
use crate::wording::duration;

const STEPS: [(RenderStep, &str); 6] = [
    (RenderStep::Events, "render-events"),
    (RenderStep::AnimationFrames, "render-frames"),
    (RenderStep::Style, "render-style"),
    (RenderStep::Layout, "render-layout"),
    (RenderStep::Observers, "render-observers"),
    (RenderStep::Paint, "render-paint"),
];

#[component]
pub fn Rendering(SceneProps { scene }: &SceneProps) -> Html {
    let say = use_catalogue();
    let current = scene.snapshot().rendering.filter(|_| scene.snapshot().is_rendering());
    let reached = current.and_then(|(current, _)| STEPS.iter().position(|(step, _)| *step == current));
    let steps = STEPS.iter().enumerate().map(|(index, (_, name))| {
        let (class, is_current) = match Some(index).cmp(&reached) {
            Ordering::Less => ("is-done", None),
            Ordering::Equal => ("is-now", Some("step")),
            Ordering::Greater => ("", None),
        };
        html! { <li {class} aria-current={is_current}>{ say.text(*name) }</li> }
    });
    html! {
        <section class="panel render k-frame">
            <h2 class="head">
                <span>{ say.text("rendering") }</span>
                if let Some((_, frame)) = current {
                    <span class="note">{ say.text(message("rendering-frame").with("frame", frame)) }</span>
                }
                <span class="note push">{ say.text(outlook(scene)) }</span>
            </h2>
            <ol class="steps" aria-label={say.text("rendering")}>{ for steps }</ol>
        </section>
    }
}

fn outlook(scene: &Scene) -> Message {
    let (board, now) = (&scene.snapshot().board, scene.moment.at);
    let frame = board.waiting().chain(board.queued(Lane::Tasks)).find(|job| job.card.kind == JobKind::Rendering);
    match frame.map(|job| job.place) {
        Some(Place::Waiting(Wait::Display { due, .. })) if due > now => {
            message("rendering-requested").with("ms", duration(due - now))
        }
        Some(_) => message("rendering-due"),
        None if scene.snapshot().is_rendering() => message("rendering-now"),
        None => message("rendering-unwanted"),
    }
}
