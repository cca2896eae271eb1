//! The lessons: their menu, the strip with the open one's words, and opening one by its address.

mod course;
mod menu;
mod strip;

pub use course::FRAGMENT;
pub use menu::LessonMenu;
pub use strip::LessonStrip;

use yew::prelude::*;

use super::desk::Change;
use crate::messages::{Arg, Message, message};
use crate::wording::Notice;
use course::use_course;

#[derive(Properties, PartialEq)]
pub struct OpeningProps {
    /// Empty for the first lesson.
    pub name: AttrValue,
    pub change: Callback<Change>,
}

/// Stands in for the workbench until the lesson is here, so that nothing can be typed and then replaced.
#[component]
pub fn Opening(OpeningProps { name, change }: &OpeningProps) -> Html {
    let course = use_course(1);
    use_effect_with((course, name.clone(), change.clone()), |(course, name, change)| {
        let Some(course) = course else { return };
        let found = course.as_ref().map_err(|cause| not_loaded(cause)).and_then(|course| {
            let lesson = course.iter().find(|lesson| name.is_empty() || lesson.name == **name);
            lesson.ok_or_else(|| message("lesson-unknown").with("text", Arg::text(&**name)))
        });
        change.emit(match found {
            Ok(lesson) => Change::Study(lesson.name.clone().into(), lesson.draft.clone()),
            Err(why) => Change::Miss(Notice::new(message("lesson-unopened"), why)),
        });
    });
    Html::default()
}

fn not_loaded(cause: &str) -> Message {
    message("lessons-not-loaded").with("cause", Arg::text(cause))
}
