//! The open lesson's words, under the top bar.

use yew::prelude::*;

use super::course::{Lesson, use_course};
use crate::messages::{Arg, message, use_catalogue};
use crate::view::icon::{self, icon};
use crate::view::use_focus;

const RIGHT: &str = "m6.5 4 4 4-4 4";
const CLOSE: &str = "m4.5 4.5 7 7M11.5 4.5l-7 7";

#[derive(Properties, PartialEq)]
pub struct LessonStripProps {
    pub name: AttrValue,
    /// The code on show. The strip goes once that is no longer the lesson's.
    pub source: AttrValue,
    /// The run is at its start, where a small screen has room for the words.
    pub is_at_start: bool,
    /// The reader came by a link on the page, which has just gone and taken the focus with it.
    pub takes_focus: bool,
    /// Closing brings back the reader's own draft.
    pub is_away: bool,
    pub on_close: Callback<()>,
}

#[component]
pub fn LessonStrip(props: &LessonStripProps) -> Html {
    let say = use_catalogue();
    let course = use_course(1).and_then(Result::ok).unwrap_or_default();
    let heading = use_focus(props.takes_focus);

    let found = course.iter().enumerate().find(|(_, lesson)| lesson.name == *props.name);
    let Some((index, lesson)) = found.filter(|(_, lesson)| lesson.describes(&props.source)) else {
        return Html::default();
    };
    let link = |id, path, lesson: Option<&Lesson>| match lesson {
        Some(lesson) => {
            let label = say.text(message(id).with("text", Arg::text(&lesson.title)));
            html! { <a class="btn" href={lesson.address()} aria-label={label.clone()} title={label}>{ icon(path) }</a> }
        }
        None => html! { <span class="btn is-spent">{ icon(path) }</span> },
    };
    let words = lesson.text.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => html! { { part } },
        _ => html! { <code>{ part }</code> },
    });
    let close = say.text(if props.is_away { "lesson-leave" } else { "lesson-close" });
    html! {
        <section class={classes!("lesson", props.is_at_start.then_some("is-at-start"))} aria-label={say.text("lesson")}>
            <div class="lesson-head">
                <h2 tabindex="-1" ref={heading}>{ &lesson.title }</h2>
                <span class="note">
                    <span class="lesson-chapter">{ &lesson.chapter }</span>
                    { say.text(message("lesson-count").with("number", index + 1).with("total", course.len())) }
                </span>
                { link("lesson-previous", icon::LEFT, index.checked_sub(1).and_then(|before| course.get(before))) }
                { link("lesson-next", RIGHT, course.get(index + 1)) }
            </div>
            <p>{ for words }</p>
            <button class="btn" aria-label={close.clone()} title={close} onclick={props.on_close.reform(|_| ())}>
                { icon(CLOSE) }
            </button>
        </section>
    }
}
