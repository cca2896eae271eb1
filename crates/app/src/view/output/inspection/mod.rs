//! The Variables and Promises tabs.

mod diagram;
mod promises;
mod sights;
mod variables;

use std::rc::Rc;

use loopscope_trace::{Label, Settlement, Sight};
use web_sys::Element;
use yew::prelude::*;

use self::promises::Promises;
use self::sights::{Seen, use_inspection};
use self::variables::Variables;
use crate::Scene;
use crate::messages::{Catalogue, use_catalogue};
use crate::wording::{Tone, label_text};

#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    Variables,
    Promises,
}

#[derive(Properties, PartialEq)]
pub struct InspectionProps {
    pub scene: Scene,
    pub aspect: Aspect,
}

#[derive(Clone, Properties, PartialEq)]
struct SightProps {
    scene: Scene,
    sight: Rc<Sight>,
}

/// Both tabs draw on the same inspecting run, so it lasts for as long as either is open.
#[component]
pub fn Inspection(InspectionProps { scene, aspect }: &InspectionProps) -> Html {
    let say = use_catalogue();
    let seen = use_inspection(scene);
    // The last picture stays while the next is on its way, so that a short wait does not flicker.
    let latest = use_mut_ref(|| None);
    match &seen {
        Seen::Sight(sight) => *latest.borrow_mut() = Some(SightProps { scene: scene.clone(), sight: Rc::clone(sight) }),
        Seen::Never => *latest.borrow_mut() = None,
        Seen::Awaited => {}
    }
    let scroller = use_node_ref();
    use_effect_with((scroller.clone(), seen.clone(), *aspect), |(scroller, ..)| {
        scroller.cast().inspect(|scroller| reveal(scroller, ".is-changed"));
    });

    let content = match (latest.borrow().clone(), aspect) {
        (Some(props), Aspect::Variables) => html! { <Variables ..props /> },
        (Some(props), Aspect::Promises) => html! { <Promises ..props /> },
        (None, _) => Html::default(),
    };
    let note = match seen {
        Seen::Sight(_) => None,
        Seen::Awaited => Some("sight-awaited"),
        Seen::Never => Some("sight-never"),
    };
    let tone = Tone::within(scene.snapshot().running().map(|card| card.kind));
    html! {
        <div
            ref={scroller}
            class={classes!("inspection", tone.class())}
            role="region"
            tabindex="0"
            aria-label={say.text(if *aspect == Aspect::Variables { "variables" } else { "promises" })}
            aria-busy={(seen == Seen::Awaited).to_string()}
        >
            if let Some(note) = note {
                <p key="note" class="note absence">{ say.text(note) }</p>
            }
            <div key="sight" class="sight">{ content }</div>
        </div>
    }
}

/// Scrolls just far enough to show the first match, and leaves the page around the pane where it is.
fn reveal(scroller: &Element, selector: &str) {
    const MARGIN: f64 = 8.0;
    let Ok(Some(target)) = scroller.query_selector(selector) else { return };
    let (pane, target) = (scroller.get_bounding_client_rect(), target.get_bounding_client_rect());
    let distance = (target.bottom() + MARGIN - pane.bottom()).max(0.0).min(target.top() - MARGIN - pane.top());
    scroller.scroll_by_with_x_and_y(0.0, distance);
}

/// A function's name, or the top level's.
fn name_of(say: &Catalogue, label: &Label) -> Html {
    match label_text(label, "") {
        Some(code) => html! { <code class="title" title={code.clone()}>{ code }</code> },
        None => html! { <span class="title">{ say.text("what-top-level") }</span> },
    }
}

/// A promise's state, as a shape and a word.
fn settlement(say: &Catalogue, state: Settlement) -> Html {
    let (name, class, path) = match state {
        Settlement::Pending => ("promise-pending", "is-pending", "M8 3.5a4.5 4.5 0 1 0 .01 0"),
        Settlement::Fulfilled => ("promise-fulfilled", "is-fulfilled", "M3.5 8.5l3 3 6-7"),
        Settlement::Rejected => ("promise-rejected", "is-rejected", "M4.5 4.5l7 7m0-7l-7 7"),
    };
    html! {
        <span class={classes!("settlement", class)}>
            <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg>
            { say.text(name) }
        </span>
    }
}

/// For a screen reader, what the highlight says.
fn change_note(say: &Catalogue, changed: bool) -> Html {
    html! {
        if changed {
            <span class="spoken">{ say.text("sight-changed") }</span>
        }
    }
}
