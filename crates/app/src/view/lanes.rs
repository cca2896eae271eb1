//! The queues of each host.

use loopscope_trace::{Event, Frame, Host, JobKind, Lane, Moment, Phase, Snapshot};
use yew::prelude::*;

use super::card::card_row;
use super::icon::{self, icon};
use super::stage::SceneProps;
use crate::Scene;
use crate::messages::{Message, message, use_catalogue};
use crate::wording::{Tone, duration, kind_name, phase_name};

const PHASES: [Phase; 6] = [Phase::Timers, Phase::Pending, Phase::IdlePrepare, Phase::Poll, Phase::Check, Phase::Close];

#[component]
pub fn Lanes(SceneProps { scene }: &SceneProps) -> Html {
    let say = use_catalogue();
    let lane = |lane| html! { <LaneView scene={scene.clone()} {lane} /> };
    let turn = match scene.snapshot().phase {
        None => message("phases-stopped"),
        Some((_, 0)) => message("phases-first-pass"),
        Some((_, turn)) => message("phases-turn").with("turn", turn),
    };
    html! {
        <div class="lanes">
            if scene.snapshot().host == Host::Browser {
                { for [Lane::Microtasks, Lane::Tasks, Lane::AnimationFrames].map(lane) }
            } else {
                { for [Lane::NextTick, Lane::Microtasks].map(lane) }
                <div class="phases-head">
                    <h2 class="note">{ say.text("phases") }</h2>
                    <span class="note wide-only">{ say.text("phases-hint") }</span>
                    <span class="note push"><b>{ say.text(turn) }</b></span>
                </div>
                // Together the phases are Node's one list of tasks.
                <div class="phases" role="list" aria-label={say.text("lane-tasks")}>
                    { for PHASES.map(Lane::Phase).map(lane) }
                </div>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct LaneProps {
    scene: Scene,
    lane: Lane,
}

#[component]
fn LaneView(LaneProps { scene, lane }: &LaneProps) -> Html {
    let say = use_catalogue();
    let (snapshot, lane) = (scene.snapshot(), *lane);
    let (name, hint) = names(lane, snapshot.host);
    let (tone, count, state) = (Tone::of_lane(lane), snapshot.board.queued_count(lane), state(lane, snapshot));
    let sleep = sleep(&scene.moment);
    let nth = PHASES.iter().position(|phase| lane == Lane::Phase(*phase));
    let is_thin = count == 0 && matches!(lane, Lane::Phase(Phase::Pending | Phase::IdlePrepare | Phase::Close));
    let class = classes!(
        "lane",
        tone.class(),
        state.map(|_| "is-now"),
        (count == 0).then_some("is-empty"),
        is_thin.then_some("is-thin"),
    );
    html! {
        <div {class}>
            <h2 class="head" aria-hidden={nth.map(|_| "true")}>
                if let Some(nth) = nth {
                    <span class="nth">{ nth + 1 }</span>
                } else {
                    <i class="mark" />
                }
                { say.text(name) }
                if count > 1 {
                    <span class="count">{ say.text(message("number").with("value", count)) }</span>
                }
                <span class="note hint">{ say.text(hint) }</span>
                if let Some(state) = state {
                    <span class={classes!("state", "push", sleep.is_some().then_some("is-asleep"))}>
                        { say.text(sleep.unwrap_or(state.into())) }
                    </span>
                }
            </h2>
            <div class="queue">
                <span class="gate">{ icon(icon::LEFT) }</span>
                <div class="cards" role={nth.is_none().then_some("list")} aria-label={nth.is_none().then(|| say.text(name))}>
                    { card_row(&say, snapshot.board.queued(lane), count, tone, scene.moment.at) }
                </div>
            </div>
        </div>
    }
}

/// The ids of a lane's name and of its subtitle.
fn names(lane: Lane, host: Host) -> (&'static str, &'static str) {
    match (lane, host) {
        (Lane::NextTick, _) => ("lane-next-tick", "lane-next-tick-hint"),
        (Lane::Microtasks, Host::Browser) => ("lane-microtasks", "lane-microtasks-hint"),
        (Lane::Microtasks, Host::Node) => ("lane-microtasks", "lane-microtasks-hint-node"),
        (Lane::Tasks, _) => ("lane-tasks", "lane-tasks-hint"),
        (Lane::AnimationFrames, _) => ("lane-frames", "lane-frames-hint"),
        (Lane::Phase(phase), _) => phase_name(phase),
    }
}

/// What the loop is doing with this lane, if anything.
fn state(lane: Lane, snapshot: &Snapshot) -> Option<&'static str> {
    if let Lane::Phase(phase) = lane {
        return snapshot.phase.is_some_and(|(current, _)| current == phase).then_some("lane-current-phase");
    }
    let feeding = snapshot.stack.iter().rev().find_map(|frame| match frame {
        Frame::Job { card, .. } => source_lane(card.kind, snapshot.host),
        Frame::Call(_) => None,
    });
    let drains = matches!(lane, Lane::NextTick | Lane::Microtasks);
    (feeding == Some(lane)).then_some(if drains { "lane-draining" } else { "lane-running" })
}

/// How long poll sleeps at this step, and for what.
fn sleep(moment: &Moment) -> Option<Message> {
    let (Event::Slept { until, .. }, Some(Frame::Job { card, .. })) = (&moment.entry.event, &moment.subject) else {
        return None;
    };
    Some(message("lane-sleeps").with("ms", duration(until - moment.entry.at)).with("kind", kind_name(card.kind)))
}

/// The lane that a running job of this kind came from, Node's phases aside.
fn source_lane(kind: JobKind, host: Host) -> Option<Lane> {
    match (kind, host) {
        (JobKind::Module, Host::Node) => Some(Lane::Microtasks),
        (JobKind::Script | JobKind::Module | JobKind::Listener | JobKind::Resizes, _) => None,
        (JobKind::NextTick, _) => Some(Lane::NextTick),
        (JobKind::AnimationFrame, _) => Some(Lane::AnimationFrames),
        _ if kind.is_between_tasks() => Some(Lane::Microtasks),
        _ => Some(Lane::Tasks),
    }
}
