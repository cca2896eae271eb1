//! One labelled box of a form.

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::messages::use_catalogue;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Line,
    /// A line that is taken only once the user leaves it.
    Name,
    Number,
    Text,
}

#[derive(Properties, PartialEq)]
pub struct FieldProps {
    pub label: &'static str,
    pub kind: Kind,
    pub value: AttrValue,
    /// Returns false to refuse the text, which then stays in the box, marked.
    pub accept: Callback<String, bool>,
    /// The id of the message that says what it accepts.
    #[prop_or_default]
    pub rule: &'static str,
}

#[component]
pub fn Field(FieldProps { label, kind, value, accept, rule }: &FieldProps) -> Html {
    let say = use_catalogue();
    // While the box has the focus it shows what was typed, so that "1." is not rewritten to "1".
    let typed = use_state_eq(|| None::<AttrValue>);
    let refused = use_state_eq(|| false);
    let on_event = {
        let (typed, refused, accept, kind) = (typed.clone(), refused.clone(), accept.clone(), *kind);
        Callback::from(move |event: Event| {
            let from_area = || event.target_unchecked_into::<HtmlTextAreaElement>().value();
            let text = event.target_dyn_into::<HtmlInputElement>().map_or_else(from_area, |input| input.value());
            let is_leaving = event.type_() != "input";
            let is_refused = if is_leaving == (kind == Kind::Name) { !accept.emit(text.clone()) } else { *refused };
            refused.set(is_refused);
            typed.set((!is_leaving || is_refused).then(|| text.into()));
        })
    };
    let (oninput, onblur) =
        (on_event.reform(|event: InputEvent| event.into()), on_event.reform(|event: FocusEvent| event.into()));
    let (value, invalid) = (typed.as_ref().unwrap_or(value).clone(), refused.then_some("true"));
    html! {
        <label class={classes!("field", (*kind == Kind::Number).then_some("is-number"), (*kind == Kind::Text).then_some("is-text"))}>
            <span class="note">{ say.text(*label) }</span>
            if *kind == Kind::Text {
                <textarea {value} {oninput} {onblur} spellcheck="false" />
            } else {
                <input {value} {oninput} {onblur} spellcheck="false" aria-invalid={invalid} inputmode={(*kind == Kind::Number).then_some("decimal")} />
            }
            if *refused {
                <span class="rule" role="alert">{ say.text(*rule) }</span>
            }
        </label>
    }
}
