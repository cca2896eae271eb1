//! The Share button, and the sheet that hands a text over.

use loopscope_trace::link::{self, Link};
use wasm_bindgen::prelude::*;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::desk::{home, replace_address};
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

#[derive(Properties, PartialEq)]
struct HandoutProps {
    /// These three are ids of messages.
    name: &'static str,
    field: &'static str,
    hint: &'static str,
    icon: &'static str,
    /// Makes the text, unless the draft is too large for it.
    text: Callback<(), Option<String>>,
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
    let select_all = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    html! {
        <>
            <button class="btn outline" popovertarget={props.name} onclick={copy.clone()}>
                { icon(props.icon) }{ say.text(props.name) }
            </button>
            <div class="sheet" id={props.name} popover="auto" role="dialog" aria-label={say.text(props.name)}>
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
