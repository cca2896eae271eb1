//! The steps of the browser's rendering task.

use std::cmp::Ordering;

use loopscope_trace::{Event, FRAME_PERIOD, JobKind, Lane, PageEvent, Place, RenderStep, Wait};
use yew::prelude::*;

use super::screen::{Screen, ScreenProps};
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
pub fn Rendering(ScreenProps { scene, on_click }: &ScreenProps) -> Html {
    let say = use_catalogue();
    let current = scene.snapshot().main().rendering.filter(|_| scene.snapshot().main().is_rendering());
    let is_forced = matches!(scene.moment.entry.event, Event::Page(PageEvent::ForcedLayout { .. }));
    let has_page = {
        let playback = scene.run.playback();
        playback.head().screen.frame.is_some() || !playback.head().screen.unpainted.is_empty()
    };
    let reached = current.and_then(|(current, _)| STEPS.iter().position(|(step, _)| *step == current));
    let steps = STEPS.iter().enumerate().map(|(index, (step, name))| {
        let (class, is_current) = match Some(index).cmp(&reached) {
            _ if is_forced && matches!(step, RenderStep::Style | RenderStep::Layout) => ("is-forced", None),
            _ if has_nothing_to_paint(scene)
                && matches!(step, RenderStep::Style | RenderStep::Layout | RenderStep::Paint) =>
            {
                ("is-skipped", None)
            }
            Ordering::Less => ("is-done", None),
            Ordering::Equal => ("is-now", Some("step")),
            Ordering::Greater => ("", None),
        };
        html! { <li {class} aria-current={is_current}>{ say.text(*name) }</li> }
    });
    html! {
        <section class="panel render k-frame">
            <div class="track">
                <h2 class="head">
                    <span>{ say.text("rendering") }</span>
                    if let Some((_, frame)) = current {
                        <span class="note">{ say.text(message("rendering-frame").with("frame", frame)) }</span>
                    }
                    <span class="note push">{ say.text(outlook(scene)) }</span>
                </h2>
                <ol class="steps" aria-label={say.text("rendering")}>{ for steps }</ol>
            </div>
            if has_page && cfg!(feature = "full") {
                <Screen scene={scene.clone()} on_click={on_click.clone()} />
            } else if has_page {
                // The light player cannot draw a page, and answers a click by loading the embed that can.
                <button class="btn outline show-screen" onclick={on_click.reform(|_| String::new())}>
                    { say.text("embed-show-screen") }
                </button>
            }
        </section>
    }
}

fn has_nothing_to_paint(scene: &Scene) -> bool {
    let painted = scene.snapshot().screen.frame;
    matches!(scene.moment.entry.event, Event::Rendered { step: RenderStep::Paint, frame } if painted != Some(frame))
}

fn outlook(scene: &Scene) -> Message {
    match scene.moment.entry.event {
        Event::Page(PageEvent::ForcedLayout { .. }) => return message("rendering-forced"),
        Event::Page(PageEvent::FramesSkipped { count }) => return message("rendering-skipping").with("count", count),
        _ if has_nothing_to_paint(scene) => return message("rendering-unchanged"),
        _ => {}
    }
    let (board, now) = (&scene.snapshot().main().board, scene.moment.at);
    let frame = board.waiting().chain(board.queued(Lane::Tasks)).find(|job| job.card.kind == JobKind::Rendering);
    match frame.map(|job| job.place) {
        Some(Place::Waiting(Wait::Display { due, .. })) if due > now => {
            message("rendering-requested").with("ms", duration(due - now))
        }
        Some(Place::Waiting(Wait::Display { due, .. })) if now - due >= FRAME_PERIOD => {
            message("rendering-skipping").with("count", ((now - due) / FRAME_PERIOD) as u32)
        }
        Some(_) => message("rendering-due"),
        None if scene.snapshot().main().is_rendering() => message("rendering-now"),
        None => message("rendering-unwanted"),
    }
}
