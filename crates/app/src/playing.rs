//! A run being played: what the workbench and the light player have in common.

use gloo_timers::callback::Interval;
use loopscope_trace::Host;
use web_sys::EventTarget;
use yew::prelude::*;

use crate::messages::{Message, message};
use crate::player::{Action, Freshness, Player};
use crate::view::{Marks, Pointed, Pointer};
use crate::wording::{self, Notice};
use crate::{Run, Scene, keys};

pub struct Playing {
    pub player: UseReducerHandle<Player>,
    pub act: Callback<Action>,
    pub scene: Scene,
    /// For the views' context.
    pub pointer: Pointer,
    pub caption: Message,
    pub notice: Option<Notice>,
    /// `None` while no run matches the text.
    pub marks: Option<Marks>,
}

/// `keys` is where the player's keys are heard. The stage is that of `host` until a run arrives.
#[hook]
pub fn use_playing(first_step: usize, host: Host, keys: &EventTarget, on_step: &Callback<usize>) -> Playing {
    let player = use_reducer_eq(|| Player::opening_at(first_step));
    let act = use_callback(player.dispatcher(), |action, player| player.dispatch(action));
    use_clock(&player, &act);
    use_effect_with((keys.clone(), act.clone()), |(target, act)| {
        let listeners = keys::listen(target, act.clone());
        move || drop(listeners)
    });
    let step = player.run.is_some().then(|| player.step());
    use_effect_with((step, on_step.clone()), |(step, on_step)| step.iter().for_each(|step| on_step.emit(*step)));

    let scene = use_memo((player.run.clone(), player.own_step(), host), |(run, step, host)| {
        let run = run.clone().unwrap_or_else(|| Run::blank(*host));
        Scene::new(&run, *step).expect("the player stays within its run")
    });
    let scene = Scene::clone(&scene);
    let pointed = use_state_eq(|| None::<Pointed>);
    let pointer = Pointer(use_callback(pointed.setter(), |target, pointed| pointed.set(target)));
    // A card that leaves from under the mouse never says so.
    use_effect_with((scene.clone(), pointer.clone()), |(_, pointer)| pointer.0.emit(None));

    let (caption, notice) = match &player.freshness {
        Freshness::Current => {
            (wording::caption(&scene.moment), scene.run.playback().ending().and_then(wording::notice))
        }
        Freshness::Rejected(ending) => (wording::ending_caption(ending), wording::notice(ending)),
        Freshness::Awaited(_) if player.run.is_some() => (message("awaited-run"), None),
        Freshness::Awaited(_) => (message("loading"), None),
    };
    let marks = match &player.freshness {
        Freshness::Current => Some(Marks::of(&scene, *pointed).blaming(notice.as_ref())),
        Freshness::Rejected(_) => Some(Marks::default().blaming(notice.as_ref())),
        Freshness::Awaited(_) => None,
    };
    Playing { player, act, scene, pointer, caption, notice, marks }
}

/// Ticks while the player plays.
#[hook]
fn use_clock(player: &Player, act: &Callback<Action>) {
    use_effect_with((player.playing.then(|| player.step_millis()), act.clone()), |(millis, act)| {
        let act = act.clone();
        let interval = millis.map(|millis| Interval::new(millis, move || act.emit(Action::Tick)));
        move || drop(interval)
    });
}
