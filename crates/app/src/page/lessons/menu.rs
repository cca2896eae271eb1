//! The button in the top bar, and the list of lessons that it opens.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::course::{Lesson, use_course};
use super::not_loaded;
use crate::messages::use_catalogue;
use crate::view::icon::{self, icon};

const BOOK: &str = "M8 4v9M8 4C6.8 3 4.6 2.8 2 3v9c2.6-.2 4.8 0 6 1 1.2-1 3.4-1.2 6-1V3c-2.6-.2-4.8 0-6 1";

#[derive(Properties, PartialEq)]
pub struct LessonMenuProps {
    /// The name of the lesson that was opened.
    pub opened: Option<AttrValue>,
    /// The code on show.
    pub source: AttrValue,
    /// Shown above the list where the top bar has no room for it.
    pub children: Html,
}

#[component]
pub fn LessonMenu(LessonMenuProps { opened, source, children }: &LessonMenuProps) -> Html {
    let say = use_catalogue();
    let asks = use_state(|| u32::from(opened.is_some()));
    let course = use_course(*asks);
    let panel = use_node_ref();
    // A link to the lesson that is open leads nowhere, so nothing else would close the panel.
    let close = use_callback(panel.clone(), |_: MouseEvent, panel| {
        panel.cast::<HtmlElement>().and_then(|panel| panel.hide_popover().ok());
    });

    let lessons = course.as_ref().and_then(|course| course.as_deref().ok()).unwrap_or_default();
    let current = lessons.iter().find(|lesson| opened.as_deref() == Some(&lesson.name) && lesson.describes(source));
    let item = |lesson: &Lesson| {
        let is_current = current.is_some_and(|current| current.name == lesson.name);
        html! {
            <li>
                <a href={lesson.address()} aria-current={is_current.then_some("page")} autofocus={is_current} onclick={&close}>
                    { &lesson.title }
                </a>
            </li>
        }
    };
    html! {
        <>
            <button class="btn lessons-button" popovertarget="lessons" onclick={move |_| asks.set(*asks + 1)}>
                { icon(BOOK) }
                <span>{ say.text("lessons") }</span>
                if let Some(lesson) = current {
                    <span class="note" aria-hidden="true">{ &lesson.chapter }</span>
                }
                { icon(icon::DOWN) }
            </button>
            <nav id="lessons" class="lessons" popover="auto" aria-label={say.text("lessons")} ref={panel}>
                <div class="lessons-tools" onclick={&close}>{ children.clone() }</div>
                <div class="lessons-chapters">
                    for chapter in lessons.chunk_by(|one, next| one.chapter == next.chapter) {
                        <section>
                            <h2>{ &chapter[0].chapter }</h2>
                            <ol>{ for chapter.iter().map(item) }</ol>
                        </section>
                    }
                </div>
                if let Some(Err(cause)) = &course {
                    <p role="alert">{ say.text(not_loaded(cause)) }</p>
                } else if course.is_none() {
                    <p>{ say.text("lessons-loading") }</p>
                }
            </nav>
        </>
    }
}
