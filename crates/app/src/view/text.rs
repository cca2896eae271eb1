//! Sentences, and the caption that shows one for each step.

use yew::prelude::*;

use crate::messages::{Catalogue, Message, Part, Style, use_catalogue};

pub fn sentence(say: &Catalogue, message: &Message) -> Html {
    let mut parts = say.parts(message);
    // A sentence can open with a phrase that was written for the middle of one.
    if let Some(Part { text, style: Style::Plain }) = parts.first_mut()
        && let Some(first) = text.chars().next()
    {
        text.replace_range(..first.len_utf8(), &String::from(js_sys::JsString::from(first).to_upper_case()));
    }
    parts
        .into_iter()
        .map(|Part { text, style }| match style {
            Style::Plain => html! { { text } },
            Style::Strong(tone) => html! { <b class={tone.class()}>{ text }</b> },
            Style::Code(tone) => html! { <code class={tone.class()}>{ text }</code> },
        })
        .collect()
}

#[derive(Properties, PartialEq)]
pub struct CaptionProps {
    pub caption: Message,
    /// Set while steps go by faster than a screen reader can speak them.
    pub quiet: bool,
}

#[component]
pub fn Caption(CaptionProps { caption, quiet }: &CaptionProps) -> Html {
    let say = use_catalogue();
    html! {
        <section class="caption" tabindex="0" aria-live={if *quiet { "off" } else { "polite" }} aria-atomic="true">
            <p>{ sentence(&say, caption) }</p>
        </section>
    }
}
