//! The editor or one of the scenario's forms, and the notices under it.

use std::rc::Rc;

use loopscope_trace::{Host, Scenario};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::card::CardView;
use super::marks::Marks;
use super::scenario::{self, ScenarioForm};
use super::tabs::use_tabs;
use super::text::sentence;
use super::to_js;
use crate::messages::use_catalogue;
use crate::platform::{Editor, platform};
use crate::wording::{Face, Notice};

#[derive(Serialize)]
struct EditorSetup {
    source: Rc<str>,
    label: String,
    placeholder: String,
}

#[derive(Properties, PartialEq)]
pub struct CodePaneProps {
    pub banner: Html,
    #[prop_or_default]
    pub footer: Html,
    /// What the editor opens with. From then on the editor owns the text.
    pub source: Rc<str>,
    /// `None` while no run matches the text.
    pub marks: Option<Marks>,
    pub notices: Vec<Notice>,
    pub on_source: Callback<String>,
    pub host: Host,
    pub scenario: Rc<Scenario>,
    pub on_scenario: Callback<Scenario>,
}

#[component]
pub fn CodePane(props: &CodePaneProps) -> Html {
    let say = use_catalogue();
    let (tab, tabs) = use_tabs([vec!["code".into()], scenario::tabs(&props.scenario, props.host)].concat());
    let host = use_node_ref();
    let editor = use_mut_ref(|| None::<Editor>);
    let on_source = use_mut_ref(Callback::noop);
    on_source.replace(props.on_source.clone());

    let setup = EditorSetup {
        source: props.source.clone(),
        label: say.text("code"),
        placeholder: say.text("code-placeholder"),
    };
    use_effect_with(host.clone(), {
        let editor = editor.clone();
        move |host| {
            let on_edit = Closure::<dyn Fn(String)>::new(move |source| {
                let on_source = on_source.borrow().clone();
                on_source.emit(source);
            });
            let host = host.cast::<HtmlElement>().expect("the host is mounted");
            editor.replace(Some(platform().create_editor(&host, to_js(&setup), &on_edit)));
            move || {
                editor.take().inspect(Editor::destroy);
                drop(on_edit);
            }
        }
    });
    use_effect_with(props.marks.clone(), move |marks| {
        if let (Some(editor), Some(marks)) = (&*editor.borrow(), marks) {
            editor.mark(to_js(marks));
        }
    });

    html! {
        <section class="code">
            { props.banner.clone() }
            <div class="pane-head">
                { tabs }
                <span class="note push leave-hint">{ say.text("code-leave") }</span>
            </div>
            <div class="editor" ref={host} hidden={tab != "code"} />
            if tab != "code" {
                <ScenarioForm {tab} scenario={props.scenario.clone()} on_scenario={props.on_scenario.clone()} />
            }
            <div class="notices" role="status">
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
