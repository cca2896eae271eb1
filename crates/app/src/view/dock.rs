//! The transport controls, the legend and the timeline.

use loopscope_trace::{Host, Scale};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::icon::{self, icon};
use super::text::sentence;
use super::timeline::TimelineView;
use crate::Scene;
use crate::messages::{Arg, Catalogue, message, use_catalogue};
use crate::player::{Action, SPEEDS};
use crate::wording::Tone;

#[derive(Properties, PartialEq)]
pub struct DockProps {
    pub scene: Scene,
    pub playing: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    pub act: Callback<Action>,
}

#[component]
pub fn Dock(DockProps { scene, playing, speed, act }: &DockProps) -> Html {
    let say = use_catalogue();
    let scale = use_state_eq(Scale::default);
    let scale_option = |name, option| {
        let setter = scale.setter();
        html! {
            <button aria-pressed={(*scale == option).to_string()} onclick={move |_| setter.set(option)}>
                { say.text(name) }
            </button>
        }
    };
    html! {
        <footer class="dock">
            <div class="dock-top">
                <Transport
                    step={scene.moment.step}
                    last={scene.run.last_step()}
                    has_ended={scene.run.has_ended()}
                    playing={*playing}
                    speed={*speed}
                    act={act.clone()}
                />
                { legend(&say, &[scene.snapshot().host]) }
                <div class="seg small wide-only" role="group" aria-label={say.text("scale")}>
                    { scale_option("scale-steps", Scale::Steps) }
                    { scale_option("scale-time", Scale::Time) }
                </div>
            </div>
            <TimelineView scene={scene.clone()} scale={*scale} on_seek={act.reform(Action::Seek)} />
        </footer>
    }
}

/// Each with the one host that has it, unless both do.
const LEGEND: [(Tone, &str, Option<Host>); 6] = [
    (Tone::Sync, "legend-sync", None),
    (Tone::Tick, "legend-tick", Some(Host::Node)),
    (Tone::Micro, "legend-micro", None),
    (Tone::Task, "legend-task", None),
    (Tone::Io, "legend-io", Some(Host::Node)),
    (Tone::Frame, "legend-frame", Some(Host::Browser)),
];

pub fn legend(say: &Catalogue, hosts: &[Host]) -> Html {
    html! {
        <ul class="legend push wide-only">
            for (tone, name, _) in LEGEND.iter().filter(|(.., only)| only.is_none_or(|host| hosts.contains(&host))) {
                <li><i class={classes!("mark", tone.class())} />{ say.text(*name) }</li>
            }
            <li><i class="hatch k-bad" />{ say.text("legend-long") }</li>
        </ul>
    }
}

#[derive(Properties, PartialEq)]
pub struct TransportProps {
    pub step: usize,
    pub last: usize,
    pub has_ended: bool,
    pub playing: bool,
    pub speed: usize,
    pub act: Callback<Action>,
}

#[component]
pub fn Transport(TransportProps { step, last, has_ended, playing, speed, act }: &TransportProps) -> Html {
    let say = use_catalogue();
    let tooltip =
        |name, key: &str| say.text(message("with-key").with("action", message(name)).with("key", Arg::text(key)));
    let button = |name, path, key: &str, action: Action| {
        let (is_play, is_labelled) = (action == Action::TogglePlay, action == Action::NextTask);
        html! {
            <button
                class={classes!("btn", is_play.then_some("play"))}
                aria-label={say.text(name)}
                title={tooltip(name, key)}
                onclick={act.reform(move |_| action.clone())}
            >
                { icon(path) }
                if is_labelled {
                    <span class="wide-only">{ say.text(name) }</span>
                }
            </button>
        }
    };
    let (play_name, play_icon) = if *playing { ("pause", icon::PAUSE) } else { ("play", icon::PLAY) };

    // Once the user has chosen an option, its `selected` attribute no longer decides.
    let select = use_node_ref();
    use_effect_with((select.clone(), *speed), |(select, speed)| {
        select.cast::<HtmlSelectElement>().inspect(|select| select.set_selected_index(*speed as i32));
    });
    let on_speed = act.reform(|event: Event| {
        Action::SetSpeed(event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize)
    });

    let count = message(if *has_ended { "step-count" } else { "step-count-so-far" });
    let count = count.with("step", *step).with("total", *last);
    html! {
        <div class="transport">
            { button("restart", icon::RESTART, "Home", Action::Restart) }
            { button("step-back", icon::BACK, "←", Action::Back) }
            { button(play_name, play_icon, &say.text("key-space"), Action::TogglePlay) }
            { button("step-forward", icon::FORWARD, "→", Action::Forward) }
            { button("next-task", icon::NEXT, "N", Action::NextTask) }
            { button("go-to-end", icon::END, "End", Action::GoToEnd) }
            <span class="speed">
                <select class="btn" ref={select} aria-label={say.text("speed")} title={tooltip("speed", "− +")} onchange={on_speed}>
                    for factor in SPEEDS {
                        <option>{ say.text(message("speed-factor").with("factor", factor)) }</option>
                    }
                </select>
                { icon(icon::DOWN) }
            </span>
            <span class="note wide-only">{ sentence(&say, &count) }</span>
        </div>
    }
}
