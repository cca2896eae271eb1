//! One side of Compare: what it runs as, and its stage.

use loopscope_trace::{Draft, Host, RightSide};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::Scene;
use crate::messages::{message, use_catalogue};
use crate::view::Stage;
use crate::view::icon::{self, icon};
use crate::wording::clock;

const SETTINGS: [(Host, bool, &str); 4] = [
    (Host::Browser, false, "compare-browser-script"),
    (Host::Browser, true, "compare-browser-module"),
    (Host::Node, false, "compare-node-script"),
    (Host::Node, true, "compare-node-module"),
];

#[derive(Properties, PartialEq)]
pub struct SidePanelProps {
    pub side: usize,
    pub scene: Scene,
    pub draft: Draft,
    pub on_draft: Callback<Draft>,
    pub step_millis: u32,
}

#[component]
pub fn SidePanel(SidePanelProps { side, scene, draft, on_draft, step_millis }: &SidePanelProps) -> Html {
    let say = use_catalogue();
    let right = draft.compare.filter(|_| *side == 1);
    let (host, module) = right.map_or((draft.host, draft.module), |right| (right.host, right.module));
    // A snippet that parses only as a module runs as one.
    let shown = (host, module || scene.snapshot().module);
    let chosen = SETTINGS.iter().position(|(host, module, _)| (*host, *module) == shown).unwrap_or_default();

    // Once the user has chosen an option, its `selected` attribute no longer decides.
    let select = use_node_ref();
    use_effect({
        let select = select.clone();
        move || drop(select.cast::<HtmlSelectElement>().inspect(|select| select.set_selected_index(chosen as i32)))
    });
    let choose = {
        let draft = draft.clone();
        on_draft.reform(move |event: Event| {
            let (host, module, _) =
                SETTINGS[event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize];
            match right {
                Some(right) => draft.with_compare(Some(RightSide { host, module, ..right })),
                None => draft.with_host(host).with_module(module),
            }
        })
    };
    let label = say.text(if *side == 0 { "compare-left" } else { "compare-right" });
    html! {
        <section class="side" aria-label={label.clone()}>
            <header>
                <span class="speed">
                    <select class="btn" ref={select} aria-label={label} onchange={choose}>
                        for (_, _, name) in SETTINGS {
                            <option>{ say.text(name) }</option>
                        }
                    </select>
                    { icon(icon::DOWN) }
                </span>
                <span class="note push">{ say.text(message("time").with("ms", clock(scene.moment.at))) }</span>
            </header>
            <div class="side-body">
                <Stage scene={scene.clone()} step_millis={*step_millis} />
            </div>
        </section>
    }
}
