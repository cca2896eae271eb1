//! The page: owns the draft, the engine and the player, and lays the views out.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::{Interval, Timeout};
use yew::prelude::*;

use crate::draft::Draft;
use crate::messages::{Catalogue, message};
use crate::player::{Action, Freshness, Player};
use crate::supervisor::Supervisor;
use crate::theme::Theme;
use crate::view::{Bar, Caption, CodePane, Console, Dock, Marks, Pointed, Pointer, ServiceMetrics, Stage};
use crate::wording::{self, Notice};
use crate::{Run, Scene, keys, window};

/// How long typing must pause before the snippet runs.
const DEBOUNCE_MILLIS: u32 = 220;

#[derive(Properties, PartialEq)]
pub struct PageProps {
    pub create_editor: js_sys::Function,
}

#[component]
pub fn Page(PageProps { create_editor }: &PageProps) -> Html {
    let catalogue = use_memo((), |()| Catalogue::english());
    let theme = use_state_eq(Theme::load);
    let draft = use_state(|| Draft::load().unwrap_or_default());
    let saved = use_state_eq(|| true);
    let player = use_reducer_eq(Player::default);
    let act = use_callback(player.dispatcher(), |action, player| player.dispatch(action));
    use_engine(&draft, &act);
    use_clock(&player, &act);
    use_effect_with(act.clone(), |act| {
        let listener = keys::listen(&window(), act.clone());
        move || drop(listener)
    });

    let scene = use_memo((player.run.clone(), player.step(), draft.host), |(run, step, host)| {
        let run = run.clone().unwrap_or_else(|| Run::blank(*host));
        Scene::new(&run, *step).expect("the player stays within its run")
    });
    let scene = Scene::clone(&scene);
    let pointed = use_state_eq(|| None::<Pointed>);
    let pointer = Pointer(use_callback(pointed.setter(), |target, pointed| pointed.set(target)));
    // A card that leaves from under the mouse never says so.
    use_effect_with((scene.clone(), pointer.clone()), |(_, pointer)| pointer.0.emit(None));

    let edit = use_callback((draft.clone(), saved.setter(), act.clone()), |next: Draft, (draft, saved, act)| {
        if next != **draft {
            saved.set(next.save());
            draft.set(next);
            act.emit(Action::Edited);
        }
    });
    let on_source = {
        let draft = draft.clone();
        edit.reform(move |source: String| draft.with_source(source))
    };
    let on_scenario = {
        let draft = draft.clone();
        edit.reform(move |scenario| draft.with_scenario(scenario))
    };
    let on_click = {
        let (draft, edit, act, moment) = (draft.clone(), edit.clone(), act.clone(), scene.moment.clone());
        let was_playing = player.playing;
        Callback::from(move |selector| {
            edit.emit(draft.with_click(selector, moment.at));
            // The new run is the same up to here, but for the step that announces the click.
            act.emit(Action::Seek(moment.step + 1));
            if was_playing {
                act.emit(Action::TogglePlay);
            }
        })
    };
    let on_theme = use_callback(theme.setter(), |chosen: Theme, theme| {
        chosen.save();
        theme.set(Some(chosen));
    });

    let is_current = player.freshness == Freshness::Current;
    let is_rejected = matches!(player.freshness, Freshness::Rejected(_));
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
    let unsaved = (!*saved).then(|| Notice::new(message("draft-unsaved"), message("draft-unsaved-detail")));

    html! {
        <ContextProvider<Catalogue> context={Catalogue::clone(&catalogue)}>
        <ContextProvider<Pointer> context={pointer}>
            <div class="ls" data-theme={theme.map(Theme::name)}>
                <main
                    class={classes!("app", (!is_current && player.run.is_some()).then_some("is-stale"))}
                    aria-busy={(!is_rejected && (!is_current || !scene.run.has_ended())).to_string()}
                >
                    <Bar
                        draft={Draft::clone(&draft)}
                        needs_module={is_current && scene.snapshot().module && !draft.module}
                        theme={theme.unwrap_or_else(Theme::of_system)}
                        on_draft={edit}
                        {on_theme}
                    />
                    <CodePane
                        create_editor={create_editor.clone()}
                        source={draft.source.clone()}
                        {marks}
                        notices={notice.into_iter().chain(unsaved).collect::<Vec<_>>()}
                        {on_source}
                        host={draft.host}
                        scenario={draft.scenario.clone()}
                        on_scenario={on_scenario.clone()}
                    />
                    <Caption {caption} quiet={player.playing} />
                    <Stage scene={scene.clone()} step_millis={player.step_millis()} {on_click} />
                    <Console scene={scene.clone()} stale={is_rejected && player.run.is_some()} act={act.clone()} />
                    <ServiceMetrics scene={scene.clone()} act={act.clone()} />
                    <Dock {scene} playing={player.playing} speed={player.speed} {act} />
                </main>
            </div>
        </ContextProvider<Pointer>>
        </ContextProvider<Catalogue>>
    }
}

/// Runs each draft once typing pauses. The next draft stops that run.
#[hook]
fn use_engine(draft: &Draft, act: &Callback<Action>) {
    let supervisor = use_memo((), |()| Supervisor::default());
    let texts = |draft: &Draft| (draft.source.clone(), draft.scenario.clone());
    let last_texts = use_mut_ref(|| texts(draft));
    use_effect_with((draft.clone(), act.clone()), move |(draft, act)| {
        let typed = last_texts.replace(texts(draft)) != texts(draft);
        let (source, options, on_progress) = (draft.source.clone(), draft.options(), act.reform(Action::Progressed));
        let attempt = Rc::new(RefCell::new(None));
        let debounce = Timeout::new(if typed { DEBOUNCE_MILLIS } else { 0 }, {
            let attempt = attempt.clone();
            move || drop(attempt.replace(Some(supervisor.start(source, options, on_progress))))
        });
        move || drop((debounce, attempt))
    });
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
