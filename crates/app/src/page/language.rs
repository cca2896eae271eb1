//! The page's language, and the switch for it.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::messages::{Catalogue, Translator, use_catalogue};
use crate::platform::{Platform, platform};
use crate::storage;
use crate::view::icon::{self, icon};

const KEY: &str = "loopscope.language";
/// Each is named in itself, so that it can be found from any other.
const LANGUAGES: [(&str, &str); 3] = [("en", "English"), ("uk", "Українська"), ("ru", "Русский")];

#[wasm_bindgen]
extern "C" {
    /// In `web/language.ts`. It never rejects.
    #[wasm_bindgen(method, js_name = loadLanguage)]
    fn load_language(this: &Platform, chosen: Option<&str>) -> Promise;

    #[wasm_bindgen(extends = Translator)]
    type Loaded;

    #[wasm_bindgen(method, getter)]
    fn language(this: &Loaded) -> String;
}

/// The catalogue and its language, once they have loaded, and the way to choose another.
#[hook]
pub fn use_language() -> (Option<(Catalogue, String)>, Callback<&'static str>) {
    let loaded = use_state(|| None);
    let load = use_callback(loaded.setter(), |chosen: Option<String>, loaded| {
        let (loading, loaded) = (platform().load_language(chosen.as_deref()), loaded.clone());
        yew::platform::spawn_local(async move {
            let found: Loaded = loading.await.expect("English is built in").unchecked_into();
            loaded.set(Some((Catalogue::new(Translator::clone(&found)), found.language())));
        });
    });
    use_effect_with(load.clone(), |load| load.emit(storage().and_then(|storage| storage.get_item(KEY).ok()?)));
    let choose = use_callback(load, |chosen: &'static str, load| {
        // Without storage the choice lasts until the page is closed.
        storage().and_then(|storage| storage.set_item(KEY, chosen).ok());
        load.emit(Some(chosen.to_owned()));
    });
    ((*loaded).clone(), choose)
}

#[derive(Properties, PartialEq)]
pub struct LanguageSwitchProps {
    pub language: AttrValue,
    pub on_language: Callback<&'static str>,
}

#[component]
pub fn LanguageSwitch(LanguageSwitchProps { language, on_language }: &LanguageSwitchProps) -> Html {
    let say = use_catalogue();
    let choose = on_language.reform(|event: Event| {
        LANGUAGES[event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize].0
    });
    html! {
        <span class="btn language">
            { icon(icon::GLOBE) }
            <span aria-hidden="true">{ language }</span>
            <select aria-label={say.text("language")} onchange={choose}>
                for (tag, name) in LANGUAGES {
                    <option lang={tag} value={tag} selected={*language == tag}>{ name }</option>
                }
            </select>
        </span>
    }
}
