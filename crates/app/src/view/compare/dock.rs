//! The controls of both sides, and their tasks along the joint steps.

use loopscope_trace::{Bar, Scale, Timeline};
use yew::prelude::*;

use super::Sight;
use crate::messages::{message, use_catalogue};
use crate::pair::Pair;
use crate::player::Action;
use crate::view::dock::{Transport, legend};
use crate::view::timeline::{Scrubber, named_row};

#[derive(Properties, PartialEq)]
pub struct PairDockProps {
    pub sight: Sight,
    pub playing: bool,
    pub speed: usize,
    pub act: Callback<Action>,
}

#[component]
pub fn PairDock(PairDockProps { sight, playing, speed, act }: &PairDockProps) -> Html {
    let say = use_catalogue();
    let rows = use_memo(sight.pair.clone(), |pair| [0, 1].map(|side| bars(pair, side)));
    let (step, last) = (sight.step, sight.pair.lockstep.last_step());
    let on_scrub = act.reform(move |position: f64| Action::Seek((position * last as f64).ceil() as usize));
    let value = message("compare-step").with("step", step).with("total", last);
    html! {
        <footer class="dock">
            <div class="dock-top">
                <Transport {step} {last} has_ended={sight.pair.comparison.is_some()} playing={*playing} speed={*speed} act={act.clone()} />
                { legend(&say, &sight.scenes.each_ref().map(|scene| scene.snapshot().host)) }
            </div>
            <Scrubber {step} {last} position={position(&sight.pair, step)} value={say.text(value)} flag={step.to_string()} {on_scrub}>
                for side in 0..2 {
                    { named_row(&say.text(sight.name(side)), &rows[side], sight.scenes[side].moment.step) }
                }
            </Scrubber>
        </footer>
    }
}

fn position(pair: &Pair, joint: usize) -> f64 {
    joint as f64 / pair.lockstep.last_step().max(1) as f64
}

/// The top row of a side's own timeline, stretched over the steps at which it waits for the other.
fn bars(pair: &Pair, side: usize) -> Vec<Bar> {
    let edge = |step| position(pair, pair.lockstep.joint(side, step));
    let own = Timeline { playback: &pair.runs[side].playback(), scale: Scale::Steps }.bars();
    let stretch = |bar: Bar| Bar { left: edge(bar.first_step.saturating_sub(1)), right: edge(bar.last_step), ..bar };
    own.into_iter().filter(|bar| bar.row == 0).map(stretch).collect()
}
