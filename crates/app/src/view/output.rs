//! The pane under the code: the console, and the tabs beside it.

pub(super) mod inspection;

use loopscope_trace::Host;
use yew::prelude::*;

use self::inspection::{Aspect, Inspection};
use super::console::Console;
use super::responsiveness::Responsiveness;
use super::tabs::{Tab, use_tabs};
use crate::Scene;
use crate::messages::use_catalogue;
use crate::player::Action;

#[derive(Properties, PartialEq)]
pub struct OutputProps {
    pub scene: Scene,
    /// The run is of earlier code.
    pub stale: bool,
    pub act: Callback<Action>,
    /// For the end of the head.
    #[prop_or_default]
    pub badge: Html,
}

#[component]
pub fn Output(OutputProps { scene, stale, act, badge }: &OutputProps) -> Html {
    let say = use_catalogue();
    let metrics = Tab { name: "metrics", count: scene.run.playback().measurements().count() };
    let metrics = (scene.snapshot().host == Host::Browser).then_some(metrics);
    let (tab, tabs) =
        use_tabs(["console", "variables", "promises"].map(Tab::from).into_iter().chain(metrics).collect());
    let (scene, act) = (scene.clone(), act.clone());
    let content = match tab {
        "variables" => html! { <Inspection {scene} aspect={Aspect::Variables} /> },
        "promises" => html! { <Inspection {scene} aspect={Aspect::Promises} /> },
        "metrics" => html! { <Responsiveness {scene} {act} /> },
        _ => html! { <Console {scene} {act} /> },
    };
    html! {
        <section class="out">
            <div class="pane-head">
                { tabs }
                { badge.clone() }
            </div>
            if *stale {
                <p class="note stale">{ say.text("stale") }</p>
            }
            { content }
        </section>
    }
}
