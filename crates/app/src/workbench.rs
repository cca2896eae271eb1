//! A draft at work: runs it, plays the run and lays the views out. The page and the embed both mount this.

use loopscope_trace::Draft;
use web_sys::EventTarget;
use yew::prelude::*;

use crate::messages::use_catalogue;
use crate::orders::{Possible, use_search};
use crate::pair::use_runs;
use crate::pasting::{Pasting, notice_of_repairs, use_pasting};
use crate::player::{Action, Freshness};
use crate::playing::{Playing, use_playing};
use crate::predict::{Bench, Quiz, use_quiz};
use crate::view::{
    Bar, Caption, CodePane, Compare, Dock, OrdersBadge, Output, Pointer, RunControl, ServiceMetrics, Stage, Twin,
    use_sight,
};
use crate::wording::Notice;

/// To show another snippet, mount a new workbench: its editor owns the text from the start.
#[derive(Properties, PartialEq)]
pub struct WorkbenchProps {
    pub draft: Draft,
    pub on_draft: Callback<Draft>,
    /// Where the player's keys are heard.
    pub keys: EventTarget,
    /// Inside another site's page, whose own are the main landmark and the top heading.
    #[prop_or_default]
    pub is_embedded: bool,
    #[prop_or_default]
    pub first_step: usize,
    #[prop_or_default]
    pub on_step: Callback<usize>,
    /// Hides each run until the reader has guessed the order of its output. Compare passes it over.
    #[prop_or_default]
    pub predict: bool,
    /// Shown under the code, after the run's own.
    #[prop_or_default]
    pub notices: Vec<Notice>,
    /// For the top bar, after the name and at its end.
    #[prop_or_default]
    pub menu: Html,
    #[prop_or_default]
    pub tools: Html,
    /// A second row of the top bar.
    #[prop_or_default]
    pub strip: Html,
    /// A strip above the code.
    #[prop_or_default]
    pub banner: Html,
}

#[component]
pub fn Workbench(props: &WorkbenchProps) -> Html {
    let draft = &props.draft;
    let Playing { player, act, scene, pointer, caption, notice, marks } =
        use_playing(props.first_step, draft.host, &props.keys, &props.on_step);
    let latest = use_mut_ref(|| draft.clone());
    use_memo(draft.clone(), |draft| drop(latest.replace(draft.clone())));
    let control = use_runs(draft, latest.clone(), &act);
    let sight = use_sight(draft, &player);
    let say = use_catalogue();

    let edit = use_callback((props.on_draft.clone(), act.clone()), move |next: Draft, (on_draft, act)| {
        if latest.replace(next.clone()) != next {
            act.emit(Action::Edited);
            on_draft.emit(next);
        }
    });
    let Pasting { on_source, on_paste, notice: pasted } = use_pasting(draft, &edit);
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

    let on_further = {
        let (edit, act, step) = (edit.clone(), act.clone(), player.step());
        Callback::from(move |further| {
            edit.emit(further);
            act.emit(Action::Seek(step));
        })
    };

    let is_current = player.freshness == Freshness::Current;
    let is_rejected = matches!(player.freshness, Freshness::Rejected(_));
    let (ending, notices, [marks, twin_marks]) = match sight.as_ref().filter(|_| is_current) {
        Some(sight) => (sight.ending(), sight.notices().collect(), sight.marks(&say).map(Some)),
        None => (scene.run.playback().ending().cloned(), Vec::from_iter(notice), [marks, None]),
    };
    let repaired = pasted.or_else(|| notice_of_repairs(scene.run.playback().entries()).filter(|_| is_current));
    let footer = html! {
        if is_current {
            <RunControl {control} draft={draft.clone()} {ending} {on_further} />
        }
    };

    let ended = player.run.clone().filter(|_| is_current && player.has_ended());
    let orders = use_search(draft, ended.clone());
    let on_choices = {
        let draft = draft.clone();
        edit.reform(move |choices| draft.with_choices(choices))
    };
    let badge = html! { <OrdersBadge choices={draft.choices.clone()} run={ended} {on_choices} act={act.clone()} /> };
    let bench = Bench { draft, player: &player, caption: &caption, orders: &orders, act: &act, edit: &edit };
    let quiz = use_quiz(props.predict && draft.compare.is_none(), bench);

    html! {
        <ContextProvider<Pointer> context={pointer}>
        <ContextProvider<Possible> context={orders}>
            <@{if props.is_embedded { "div" } else { "main" }}
                class={classes!("app", sight.is_some().then_some("is-compare"), (!is_current && player.run.is_some()).then_some("is-stale"))}
                aria-busy={(!is_rejected && (!is_current || !player.has_ended())).to_string()}
            >
                <Bar
                    is_embedded={props.is_embedded}
                    draft={draft.clone()}
                    needs_module={is_current && scene.snapshot().module && !draft.module}
                    on_draft={edit.clone()}
                    menu={props.menu.clone()}
                    tools={props.tools.clone()}
                    strip={props.strip.clone()}
                />
                <CodePane
                    banner={props.banner.clone()}
                    {footer}
                    twin={html! { <Twin draft={draft.clone()} on_draft={edit.clone()} marks={twin_marks} /> }}
                    source={draft.source.clone()}
                    {marks}
                    notices={[notices, Vec::from_iter(repaired), props.notices.clone()].concat()}
                    {on_source}
                    {on_paste}
                    host={draft.host}
                    scenario={draft.scenario.clone()}
                    {on_scenario}
                />
                if let Some(sight) = sight {
                    <Compare {sight} draft={draft.clone()} on_draft={edit} player={(*player).clone()} {caption} {act} />
                } else if let Quiz::Asking(question) = quiz {
                    { question }
                } else {
                    if let Quiz::Verdict(verdict) = quiz {
                        { verdict }
                    } else {
                        <Caption {caption} quiet={player.playing} />
                    }
                    <Stage scene={scene.clone()} step_millis={player.step_millis()} {on_click} />
                    <Output scene={scene.clone()} stale={is_rejected && player.run.is_some()} act={act.clone()} {badge} />
                    <ServiceMetrics scene={scene.clone()} act={act.clone()} />
                    <Dock {scene} playing={player.playing} speed={player.speed} {act} />
                }
            </@>
        </ContextProvider<Possible>>
        </ContextProvider<Pointer>>
    }
}
