//! Moves each card from where it was to where it now is: measure, let the views redraw, then animate the difference.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::{Scene, window};

const FLIGHT_MILLIS: u32 = 420;

#[wasm_bindgen]
extern "C" {
    /// web-sys keeps `Element.animate` behind an unstable flag.
    type Animatable;

    #[wasm_bindgen(method)]
    fn animate(element: &Animatable, keyframes: JsValue, timing: JsValue);
}

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Keyframe {
    #[serde(skip_serializing_if = "Option::is_none")]
    translate: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opacity: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    z_index: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    overflow: Option<&'static str>,
}

#[derive(Serialize)]
struct Timing {
    duration: u32,
    easing: &'static str,
}

/// The top left corner of each job's card.
type Positions = Vec<(String, (f64, f64))>;

/// Animates the cards under the returned node whenever `scene` moves on within its run.
#[hook]
pub fn use_card_motion(scene: &Scene, step_millis: u32) -> NodeRef {
    let panel = use_node_ref();
    let drawn = use_mut_ref(|| scene.clone());
    // The DOM still shows the last scene while this one renders.
    let before = use_memo(scene.clone(), |scene| {
        let last = drawn.replace(scene.clone());
        let moves = last.run.is_same_run(&scene.run) && last.moment.step != scene.moment.step && !prefers_stillness();
        moves.then(|| cards(&panel).map(|(job, card)| (job, corner(&card))).collect::<Positions>())
    });
    use_effect_with((scene.clone(), panel.clone()), move |(_, panel)| {
        if let Some(before) = &*before {
            fly(panel, before, FLIGHT_MILLIS.min(step_millis * 3 / 4));
        }
    });
    panel
}

fn fly(panel: &NodeRef, before: &Positions, duration: u32) {
    let animate = |element: &Element, keyframes: [Keyframe; 2]| {
        let timing = Timing { duration, easing: "cubic-bezier(.3, .7, .2, 1)" };
        element.unchecked_ref::<Animatable>().animate(super::to_js(&keyframes), super::to_js(&timing));
    };
    let earlier = |job: &str| before.iter().find(|(known, _)| known == job).map(|(_, corner)| corner);
    // Everything is measured before anything moves.
    let now: Vec<_> = cards(panel)
        .map(|(job, card)| (earlier(&job), corner(&card), card.parent_element().filter(fits), card))
        .collect();
    for (was, (x, y), roomy_list, card) in now {
        let shifted = |x: f64, y: f64| Keyframe {
            // In layout's own unit, since printing a float would weigh on the light player.
            translate: Some(format!("calc({}px / 64) calc({}px / 64)", (x * 64.0) as i32, (y * 64.0) as i32)),
            z_index: Some(2),
            ..Keyframe::default()
        };
        match was {
            Some(was) if *was == (x, y) => continue,
            Some((was_x, was_y)) => animate(&card, [shifted(was_x - x, was_y - y), shifted(0.0, 0.0)]),
            None => animate(&card, [Keyframe { opacity: Some(0.0), ..shifted(-14.0, 0.0) }, shifted(0.0, 0.0)]),
        }
        // A list scrolls, and so would clip a card on its way in.
        if let Some(list) = roomy_list {
            let open = Keyframe { overflow: Some("visible"), ..Keyframe::default() };
            animate(&list, [open.clone(), open]);
        }
    }
}

fn cards(panel: &NodeRef) -> impl Iterator<Item = (String, HtmlElement)> {
    let found = panel.cast::<Element>().and_then(|panel| panel.query_selector_all("[data-job]").ok());
    found.into_iter().flat_map(|list| (0..list.length()).filter_map(move |index| list.get(index))).filter_map(|node| {
        let card: HtmlElement = node.unchecked_into();
        Some((card.get_attribute("data-job")?, card))
    })
}

fn corner(card: &Element) -> (f64, f64) {
    let rect = card.get_bounding_client_rect();
    (rect.left(), rect.top())
}

fn fits(list: &Element) -> bool {
    list.scroll_width() <= list.client_width() && list.scroll_height() <= list.client_height()
}

fn prefers_stillness() -> bool {
    window().match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|query| query.matches())
}
