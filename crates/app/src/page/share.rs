//! The Share and Embed buttons, and the sheet in which each hands its text over.

use loopscope_trace::link::{self, Link};
use wasm_bindgen::prelude::*;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::desk::{home, replace_address};
use crate::embed::{element_markup, iframe_markup};
use crate::messages::use_catalogue;
use crate::view::icon::{self, icon};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_clipboard(text: &str) -> Result<js_sys::Promise, JsValue>;
}

#[derive(Properties, PartialEq)]
pub struct ShareProps {
    /// Gives the draft and the step that are on show.
    pub link: Callback<(), Link>,
}

#[component]
pub fn Share(ShareProps { link }: &ShareProps) -> Html {
    let link = link.clone();
    let address = Callback::from(move |()| {
        let address = format!("{}#{}", home(), link::encode(&link.emit(()))?);
        replace_address(&address);
        Some(address)
    });
    html! { <Handout name="share" icon={icon::SHARE} field="share-link" hint="share-hint" text={address} /> }
}

#[component]
pub fn Embed(ShareProps { link }: &ShareProps) -> Html {
    let is_frame = use_state_eq(|| false);
    let say = use_catalogue();
    let markup = if *is_frame { iframe_markup } else { element_markup };
    let text = use_callback((link.clone(), *is_frame), move |(), (link, _)| markup(&link.emit(()), &home()));
    let form = |name, frame: bool| {
        let is_frame = is_frame.clone();
        html! {
            <button aria-pressed={(*is_frame == frame).to_string()} onclick={move |_| is_frame.set(frame)}>
                { say.text(name) }
            </button>
        }
    };
    let hint = if *is_frame { "share-frame-hint" } else { "share-element-hint" };
    html! {
        <Handout name="share-embed" icon={icon::EMBED} field="share-markup" {hint} {text}>
            <div class="seg small" role="group" aria-label={say.text("share-form")}>
                { form("share-element", false) }{ form("share-frame", true) }
            </div>
        </Handout>
    }
}

#[derive(Properties, PartialEq)]
struct HandoutProps {
    /// These three are ids of messages.
    name: &'static str,
    field: &'static str,
    hint: &'static str,
    icon: &'static str,
    /// Makes the text, unless the draft is too large for it.
    text: Callback<(), Option<String>>,
    #[prop_or_default]
    children: Html,
}

#[component]
fn Handout(props: &HandoutProps) -> Html {
    let say = use_catalogue();
    let text = use_state_eq(|| None::<String>);
    let outcome = use_state_eq(|| None::<&'static str>);
    let copy = {
        let (make, text, outcome) = (props.text.clone(), text.setter(), outcome.setter());
        Callback::from(move |_| {
            let made = make.emit(());
            outcome.set(made.is_none().then_some("share-too-large"));
            if let Some(writing) = made.as_deref().map(write_clipboard) {
                let outcome = outcome.clone();
                yew::platform::spawn_local(async move {
                    let is_copied = async { writing?.await }.await.is_ok();
                    outcome.set(Some(if is_copied { "share-copied" } else { "share-not-copied" }));
                });
            }
            text.set(made);
        })
    };
    // Another form was chosen in the open sheet.
    use_effect_with(props.hint, {
        let (make, text, outcome) = (props.text.clone(), text.clone(), outcome.setter());
        move |_| {
            if text.is_some() {
                let made = make.emit(());
                outcome.set(made.is_none().then_some("share-too-large"));
                text.set(made);
            }
        }
    });
    let select_all = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    html! {
        <>
            <button class="btn outline" popovertarget={props.name} onclick={copy.clone()}>
                { icon(props.icon) }<span class="btn-name">{ say.text(props.name) }</span>
            </button>
            <div class="sheet" id={props.name} popover="auto" role="dialog" aria-label={say.text(props.name)}>
                { props.children.clone() }
                if let Some(text) = &*text {
                    <label class="field is-text">
                        <b>{ say.text(props.field) }</b>
                        <textarea readonly=true spellcheck="false" value={text.clone()} onfocus={select_all} />
                    </label>
                    <p class="note">{ say.text(props.hint) }</p>
                }
                <div class="sheet-end">
                    <span aria-live="polite">{ outcome.map(|id| say.text(id)) }</span>
                    if text.is_some() {
                        <button class="btn outline" onclick={copy}>{ say.text("share-copy") }</button>
                    }
                </div>
            </div>
        </>
    }
}
