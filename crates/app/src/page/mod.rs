//! The page: a workbench, with the reader's draft in storage and a link's in the address.

mod desk;
mod language;
mod lessons;
mod share;
mod storage;

use loopscope_trace::link::Link;
use yew::prelude::*;

use crate::messages::{Catalogue, use_catalogue};
use crate::predict::PredictSwitch;
use crate::theme::Theme;
use crate::view::{KeyListButton, ThemeSwitch};
use crate::window;
use crate::workbench::Workbench;
use desk::{Change, use_desk};
use language::{LanguageSwitch, use_language};
use lessons::{LessonMenu, LessonStrip, Opening};
use share::{Embed, Share};

#[component]
pub fn Page() -> Html {
    let (language, on_language) = use_language();
    let theme = use_state_eq(Theme::load);
    let on_theme = use_callback(theme.setter(), |chosen: Theme, theme| {
        chosen.save();
        theme.set(Some(chosen));
    });
    let (desk, change) = use_desk();
    let on_draft = use_callback(change.clone(), |draft, change| change.emit(Change::Edit(draft)));

    let step = use_mut_ref(|| 0);
    let link = use_callback(desk.draft.clone(), {
        let step = step.clone();
        move |(), draft| Link { draft: draft.clone(), step: *step.borrow() }
    });
    let is_at_start = use_state_eq(|| true);
    let on_step = use_callback(is_at_start.setter(), move |shown, is_at_start| {
        step.replace(shown);
        is_at_start.set(shown == 0);
    });

    let source = AttrValue::from(desk.draft.source.clone());
    let predict = use_state_eq(|| false);
    let on_switch = use_callback(predict.setter(), |is_on, predict| predict.set(is_on));
    let switch = html! {
        if desk.draft.compare.is_none() {
            <PredictSwitch is_on={*predict} {on_switch} />
        }
    };
    let menu = html! {
        <>
            <LessonMenu opened={desk.lesson.clone()} source={&source}>{ switch.clone() }</LessonMenu>
            { switch }
        </>
    };
    let strip = html! {
        if let Some(name) = &desk.lesson {
            <LessonStrip
                {name}
                {source}
                is_at_start={*is_at_start}
                takes_focus={desk.opened > 0}
                is_away={desk.is_away()}
                on_close={change.reform(|()| Change::CloseLesson)}
            />
        }
    };
    let Some((catalogue, language)) = language else { return Html::default() };
    let tools = html! {
        <>
            <LanguageSwitch {language} {on_language} />
            <KeyListButton />
            <ThemeSwitch theme={theme.unwrap_or_else(Theme::of_system)} {on_theme} />
            <Embed link={link.clone()} />
            <Share {link} />
        </>
    };
    let banner = html! {
        if desk.needs_banner() {
            <Away change={&change} />
        }
    };
    html! {
        <ContextProvider<Catalogue> context={catalogue}>
            <div class="ls" data-theme={theme.map(Theme::name)}>
                if let Some(name) = &desk.awaited {
                    <Opening {name} {change} />
                } else {
                    <Workbench
                        key={desk.opened}
                        draft={desk.draft.clone()}
                        {on_draft}
                        keys={web_sys::EventTarget::from(window())}
                        first_step={desk.first_step}
                        {on_step}
                        predict={*predict}
                        notices={desk.notices()}
                        {menu}
                        {tools}
                        {strip}
                        {banner}
                    />
                }
            </div>
        </ContextProvider<Catalogue>>
    }
}

#[derive(Properties, PartialEq)]
struct AwayProps {
    change: Callback<Change>,
}

/// Says that the snippet on show is not the reader's own draft.
#[component]
fn Away(AwayProps { change }: &AwayProps) -> Html {
    let say = use_catalogue();
    html! {
        <div class="away">
            <span>{ say.text("away") }</span>
            <button onclick={change.reform(|_| Change::Return)}>{ say.text("away-return") }</button>
            <button onclick={change.reform(|_| Change::Adopt)}>{ say.text("away-adopt") }</button>
        </div>
    }
}
