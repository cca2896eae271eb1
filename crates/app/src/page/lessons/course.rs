//! The lessons as data. `web/lessons.mjs` writes one file for each language, which is fetched when first needed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use js_sys::JsString;
use loopscope_trace::Draft;
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::messages::use_catalogue;

/// What the fragment of a lesson's address starts with.
pub const FRAGMENT: &str = "lesson=";

#[derive(Deserialize, PartialEq)]
pub struct Lesson {
    pub name: String,
    /// The title of its chapter.
    pub chapter: String,
    pub title: String,
    /// With code between backticks.
    pub text: String,
    pub draft: Draft,
}

impl Lesson {
    pub fn address(&self) -> String {
        format!("#{FRAGMENT}{}", self.name)
    }

    /// Whether `source` is still this lesson's snippet, give or take an experiment.
    pub fn describes(&self, source: &str) -> bool {
        let lines = || self.draft.source.lines().filter(|line| line.contains(char::is_alphabetic));
        2 * lines().filter(|line| source.contains(line.trim())).count() >= lines().count()
    }
}

/// Every lesson, in order.
pub type Course = Rc<[Lesson]>;

thread_local! {
    static BY_LANGUAGE: RefCell<BTreeMap<String, Course>> = const { RefCell::new(BTreeMap::new()) };
}

/// The course in the catalogue's language, or why it did not load. It is tried whenever `asks` rises above zero.
#[hook]
pub fn use_course(asks: u32) -> Option<Result<Course, String>> {
    let language = use_catalogue().text("lessons-language");
    let known = BY_LANGUAGE.with_borrow(|courses| courses.get(&language).cloned());
    let outcome = use_state(|| None);
    use_effect_with((language, asks, known.is_some()), {
        let outcome = outcome.setter();
        move |(language, asks, is_known)| {
            let language = language.clone();
            if *asks > 0 && !is_known {
                spawn_local(async move { outcome.set(Some(load(language).await)) });
            }
        }
    });
    known.map(Ok).or_else(|| Option::clone(&outcome))
}

async fn load(language: String) -> Result<Course, String> {
    let path = format!("lessons/{language}.json");
    let explain = |error: JsValue| String::from(error.unchecked_into::<js_sys::Error>().message());
    let response = fetch(&path).await.map_err(explain)?;
    if !response.ok() {
        return Err(format!("{path}: HTTP {}", response.status()));
    }
    let json = String::from(response.text().await.map_err(explain)?);
    let course: Course = serde_json::from_str(&json).map_err(|error| format!("{path}: {error}"))?;
    BY_LANGUAGE.with_borrow_mut(|courses| courses.insert(language, course.clone()));
    Ok(course)
}

#[wasm_bindgen]
extern "C" {
    type Response;

    #[wasm_bindgen(catch)]
    async fn fetch(path: &str) -> Result<Response, JsValue>;

    #[wasm_bindgen(method, getter)]
    fn ok(this: &Response) -> bool;

    #[wasm_bindgen(method, getter)]
    fn status(this: &Response) -> u16;

    #[wasm_bindgen(method, catch)]
    async fn text(this: &Response) -> Result<JsString, JsValue>;
}
