//! Two runs side by side, under one set of controls.

mod consoles;
mod dock;
mod map;
mod side;

use std::rc::Rc;

use loopscope_trace::{Draft, Ending, Host, RightSide};
use yew::prelude::*;

use super::editor::CodeEditor;
use super::marks::Marks;
use super::output::inspection::{Aspect, Inspection};
use super::tabs::{Tab, use_tabs};
use super::text::sentence;
use crate::Scene;
use crate::messages::{Catalogue, Message, message, use_catalogue};
use crate::pair::Pair;
use crate::player::{Action, Freshness, Player};
use crate::wording::{self, Notice};
use consoles::Consoles;
use dock::PairDock;
use map::LoopMap;
use side::SidePanel;

/// A pair at one joint step.
#[derive(Clone, PartialEq)]
pub struct Sight {
    pair: Rc<Pair>,
    step: usize,
    scenes: [Scene; 2],
}

/// `None` outside Compare.
#[hook]
pub fn use_sight(draft: &Draft, player: &Player) -> Option<Sight> {
    let sight = use_memo((draft.clone(), player.pair.clone(), player.step()), |(draft, pair, step)| {
        let right = draft.right()?;
        let (pair, step) = match pair {
            Some(pair) => (pair.clone(), *step),
            None => (Rc::new(Pair::blank([draft.clone(), right])), 0),
        };
        Some(Sight { scenes: [0, 1].map(|side| pair.scene(side, step)), pair, step })
    });
    Rc::unwrap_or_clone(sight)
}

impl Sight {
    /// What is marked in each editor.
    pub fn marks(&self, say: &Catalogue) -> [Marks; 2] {
        let [left, right] = [0, 1].map(|side| {
            let notice = self.notice(side);
            let marks = Marks::of(&self.scenes[side], None).blaming(notice.as_ref());
            marks.signed(say.text(self.name(side)))
        });
        let is_unlinked = self.pair.drafts[0].compare.is_some_and(|right| right.unlinked);
        [if is_unlinked { left } else { left.joined(right.clone()) }, right]
    }

    /// Once both sides have ended, the ending of one that was cut short, if either was.
    pub fn ending(&self) -> Option<Ending> {
        let [left, right] = self.pair.runs.each_ref().map(|run| run.playback().ending().cloned());
        [left?, right?].into_iter().max_by_key(|ending| matches!(ending, Ending::Stopped | Ending::Runaway(_)))
    }

    /// Of the sides that did not end cleanly.
    pub fn notices(&self) -> impl Iterator<Item = Notice> {
        (0..2).filter_map(|side| {
            let notice = self.notice(side)?;
            let title = message("compare-notice").with("side", self.name(side)).with("title", notice.title.clone());
            Some(Notice { title, ..notice })
        })
    }

    fn notice(&self, side: usize) -> Option<Notice> {
        self.pair.runs[side].playback().ending().and_then(wording::notice)
    }

    fn name(&self, side: usize) -> Message {
        message(match self.pair.drafts.each_ref().map(|draft| draft.host) {
            [left, right] if left == right => ["compare-left-name", "compare-right-name"][side],
            hosts if hosts[side] == Host::Browser => "host-browser",
            _ => "host-node",
        })
    }

    fn caption(&self, side: usize) -> Message {
        match self.pair.runs[side].playback() {
            playback if playback.began() => wording::caption(&self.scenes[side].moment),
            playback => playback.ending().map_or_else(|| message("loading"), wording::ending_caption),
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct CompareProps {
    pub sight: Sight,
    pub draft: Draft,
    pub on_draft: Callback<Draft>,
    pub player: Player,
    /// Stands in for the sides' captions while no run matches the code.
    pub caption: Message,
    pub act: Callback<Action>,
}

/// The panes that take the place of the caption, the stage, the output and the dock.
#[component]
pub fn Compare(CompareProps { sight, draft, on_draft, player, caption, act }: &CompareProps) -> Html {
    let say = use_catalogue();
    let (tab, tabs) = use_tabs(["console", "variables", "promises", "map"].map(Tab::from).to_vec());
    let comparison = sight.pair.comparison.as_ref();
    let parting =
        comparison.filter(|_| sight.pair.parting() == Some(sight.step)).and_then(wording::difference_headline);
    let captions = match parting {
        _ if player.freshness != Freshness::Current => html! { <p>{ sentence(&say, caption) }</p> },
        Some(headline) => html! { <p>{ sentence(&say, &headline) }</p> },
        None => (0..2)
            .map(|side| {
                html! {
                    <p class="half">
                        <span class="whose">{ say.text(sight.name(side)) }{ ": " }</span>
                        { sentence(&say, &sight.caption(side)) }
                    </p>
                }
            })
            .collect(),
    };
    let inspections = |aspect| {
        let panes = sight.scenes.iter().map(|scene| html! { <div><Inspection scene={scene.clone()} {aspect} /></div> });
        html! { <div class="inspections">{ for panes }</div> }
    };
    let content = match tab {
        "variables" => inspections(Aspect::Variables),
        "promises" => inspections(Aspect::Promises),
        "map" => html! { <LoopMap scenes={sight.scenes.clone()} /> },
        _ => html! { <Consoles sight={sight.clone()} act={act.clone()} /> },
    };
    html! {
        <>
            <section class="caption" tabindex="0" aria-live={if player.playing { "off" } else { "polite" }} aria-atomic="true">
                { captions }
            </section>
            <div class="sides">
                for side in 0..2 {
                    <SidePanel
                        {side}
                        scene={sight.scenes[side].clone()}
                        draft={draft.clone()}
                        on_draft={on_draft.clone()}
                        step_millis={player.step_millis()}
                    />
                }
            </div>
            <section class="out">
                <div class="pane-head">
                    { tabs }
                    if let Some(comparison) = comparison {
                        <span class="note push wide-only">{ say.text(wording::comparison_summary(comparison)) }</span>
                    }
                </div>
                { content }
            </section>
            <PairDock sight={sight.clone()} playing={player.playing} speed={player.speed} act={act.clone()} />
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct TwinProps {
    pub draft: Draft,
    pub on_draft: Callback<Draft>,
    pub marks: Option<Marks>,
}

/// The switch that unlinks the editors, and the right side's own editor once they are.
#[component]
pub fn Twin(TwinProps { draft, on_draft, marks }: &TwinProps) -> Html {
    let say = use_catalogue();
    let Some(right) = draft.compare else { return Html::default() };
    let twin = draft.twin.clone().unwrap_or_else(|| draft.source.clone());
    let switched = Draft {
        twin: Some(twin.clone()),
        ..draft.with_compare(Some(RightSide { unlinked: !right.unlinked, ..right }))
    };
    let on_source = {
        let draft = draft.clone();
        on_draft.reform(move |source| draft.with_twin(source))
    };
    html! {
        <>
            <div class="pane-head twin-head">
                <span class="note">{ say.text(if right.unlinked { "compare-twin" } else { "compare-linked" }) }</span>
                <button class="btn push" onclick={on_draft.reform(move |_| switched.clone())}>
                    { say.text(if right.unlinked { "compare-link" } else { "compare-unlink" }) }
                </button>
            </div>
            if right.unlinked {
                <CodeEditor source={twin} label="compare-twin" marks={marks.clone()} {on_source} />
            }
        </>
    }
}
