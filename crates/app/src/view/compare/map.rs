//! A browser's tasks and rendering steps set against Node's six phases.

use loopscope_trace::{Host, JobKind, Phase, RenderStep, Snapshot};
use yew::prelude::*;

use crate::Scene;
use crate::messages::{message, use_catalogue};
use crate::view::text::sentence;
use crate::wording::{Tone, phase_name};

#[derive(Clone, Copy, PartialEq)]
enum Station {
    Timers,
    Input,
    FrameCallbacks,
    Drawing,
    Phase(Phase),
}

/// Where each host stands, or nowhere, with the id of what the row says.
const ROWS: [(Option<Station>, Option<Phase>, Tone, &str); 7] = [
    (Some(Station::Timers), Some(Phase::Timers), Tone::Task, "map-timers"),
    (None, Some(Phase::Pending), Tone::Io, "map-pending"),
    (None, Some(Phase::IdlePrepare), Tone::Sync, "map-idle"),
    (Some(Station::Input), Some(Phase::Poll), Tone::Io, "map-poll"),
    (Some(Station::FrameCallbacks), Some(Phase::Check), Tone::Frame, "map-check"),
    (Some(Station::Drawing), None, Tone::Frame, "map-drawing"),
    (None, Some(Phase::Close), Tone::Io, "map-close"),
];

#[derive(Properties, PartialEq)]
pub struct LoopMapProps {
    pub scenes: [Scene; 2],
}

#[component]
pub fn LoopMap(LoopMapProps { scenes }: &LoopMapProps) -> Html {
    let say = use_catalogue();
    let now = scenes.each_ref().map(|scene| station(scene.snapshot()));
    let cell = |station: Option<Station>| {
        let name = match station {
            None => return html! { <td class="is-none">{ say.text("map-none") }</td> },
            Some(Station::Timers) => message("map-timer-tasks"),
            Some(Station::Input) => message("map-input"),
            Some(Station::FrameCallbacks) => message("map-frame-callbacks"),
            Some(Station::Drawing) => message("map-drawing-steps"),
            Some(Station::Phase(phase)) => message(phase_name(phase).0),
        };
        html! { <td aria-current={now.contains(&station).then_some("step")}><i class="mark" />{ say.text(name) }</td> }
    };
    html! {
        <div class="log-scroll" tabindex="0" role="group" aria-label={say.text("map")}>
            <table class="map">
                <thead>
                    <tr>
                        for name in ["host-browser", "host-node", "map-how"] {
                            <th scope="col">{ say.text(name) }</th>
                        }
                    </tr>
                </thead>
                <tbody>
                    for (browser, phase, tone, text) in ROWS {
                        <tr class={tone.class()}>
                            { cell(browser) }
                            { cell(phase.map(Station::Phase)) }
                            <td>{ sentence(&say, &message(text)) }</td>
                        </tr>
                    }
                </tbody>
            </table>
        </div>
    }
}

fn station(snapshot: &Snapshot) -> Option<Station> {
    if snapshot.host == Host::Node {
        return snapshot.phase.map(|(phase, _)| Station::Phase(phase));
    }
    match snapshot.rendering {
        Some((RenderStep::Events, _)) => Some(Station::Input),
        Some((RenderStep::AnimationFrames, _)) => Some(Station::FrameCallbacks),
        Some(_) => Some(Station::Drawing),
        None => match snapshot.running()?.kind {
            JobKind::Timeout(_) | JobKind::Interval(_) => Some(Station::Timers),
            JobKind::Input(_) | JobKind::Network | JobKind::Message => Some(Station::Input),
            _ => None,
        },
    }
}
