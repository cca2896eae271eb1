//! The editor or one of the scenario's forms, and the notices under it.

use std::rc::Rc;

use loopscope_trace::{Host, Scenario};
use yew::prelude::*;

use super::card::CardView;
use super::editor::CodeEditor;
use super::marks::Marks;
use super::scenario::{self, ScenarioForm};
use super::tabs::use_tabs;
use super::text::sentence;
use crate::messages::use_catalogue;
use crate::pasting::Insertion;
use crate::wording::{Face, Notice};

#[derive(Properties, PartialEq)]
pub struct CodePaneProps {
    pub banner: Html,
    #[prop_or_default]
    pub footer: Html,
    /// Compare's second editor.
    pub twin: Html,
    /// What the editor opens with. From then on the editor owns the text.
    pub source: Rc<str>,
    /// `None` while no run matches the text.
    pub marks: Option<Marks>,
    pub notices: Vec<Notice>,
    pub on_source: Callback<String>,
    pub on_paste: Callback<Insertion>,
    pub host: Host,
    pub scenario: Rc<Scenario>,
    pub on_scenario: Callback<Scenario>,
}

#[component]
pub fn CodePane(props: &CodePaneProps) -> Html {
    let say = use_catalogue();
    let (tab, tabs) = use_tabs([vec!["code".into()], scenario::tabs(&props.scenario, props.host)].concat());
    html! {
        <section class="code">
            { props.banner.clone() }
            <div class="pane-head">
                { tabs }
                <span class="note push leave-hint">{ say.text("code-leave") }</span>
            </div>
            <CodeEditor
                source={props.source.clone()}
                label="code"
                marks={props.marks.clone()}
                on_source={props.on_source.clone()}
                on_paste={props.on_paste.clone()}
                hidden={tab != "code"}
            />
            if tab != "code" {
                <ScenarioForm {tab} scenario={props.scenario.clone()} on_scenario={props.on_scenario.clone()} />
            }
            { props.twin.clone() }
            <div class="notices" role="status" tabindex={(!props.notices.is_empty()).then_some("0")}>
                for notice in &props.notices {
                    <NoticeView notice={notice.clone()} />
                }
            </div>
            { props.footer.clone() }
        </section>
    }
}

#[derive(Properties, PartialEq)]
pub struct NoticeProps {
    pub notice: Notice,
}

#[component]
pub fn NoticeView(NoticeProps { notice }: &NoticeProps) -> Html {
    let say = use_catalogue();
    html! {
        <div class={classes!("notice", notice.tone.class())}>
            <strong><i class="mark" />{ say.text(notice.title.clone()) }</strong>
            <p>{ sentence(&say, &notice.detail) }</p>
            if !notice.starved.is_empty() {
                <div class="cards" role="list" aria-label={say.text("starved-list")}>
                    for card in &notice.starved {
                        <CardView face={Face::of_card(None, card)} />
                    }
                </div>
            }
        </div>
    }
}
