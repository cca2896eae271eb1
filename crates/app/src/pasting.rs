//! Has the engine repair each paste and fill in its scenario, and lets the editor's undo take both back.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Function;
use loopscope_trace::{Draft, Entry, Event, Paste, Pasted};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::engine::{self, Call, Reply, Urgency};
use crate::wording::{Notice, paste_notice, repair_notice};

/// A paste, as `web/editor/pasting.ts` tells of it.
pub struct Insertion {
    pub before: String,
    pub text: String,
    pub after: String,
    pub replace: Function,
}

pub struct Pasting {
    pub on_paste: Callback<Insertion>,
    /// For every change of the editor's text.
    pub on_source: Callback<String>,
    /// About the last paste, until the text is edited.
    pub notice: Option<Notice>,
}

/// The draft as it was, with the text just pasted, and as the engine made it.
struct Change {
    earlier: Rc<str>,
    raw: Draft,
    made: Draft,
    notice: Option<Notice>,
}

#[derive(Default)]
struct State {
    draft: Draft,
    edit: Callback<Draft>,
    /// The text before its latest change.
    earlier: Rc<str>,
    last: Option<Change>,
    call: Option<Call>,
}

#[hook]
pub fn use_pasting(draft: &Draft, edit: &Callback<Draft>) -> Pasting {
    let state = use_mut_ref(State::default);
    {
        let mut state = state.borrow_mut();
        (state.draft, state.edit) = (draft.clone(), edit.clone());
    }
    // The call's callback holds the state, which holds the call.
    use_effect_with((), {
        let state = state.clone();
        move |()| move || drop(state.take())
    });
    let on_paste = use_callback((), {
        let state = state.clone();
        move |insertion, ()| ask_engine(&state, insertion)
    });
    let on_source = use_callback((), {
        let state = state.clone();
        move |source, ()| follow_text(&state, source)
    });
    let state = state.borrow();
    let notice = state.last.as_ref().filter(|last| last.made.source == draft.source).and_then(|it| it.notice.clone());
    Pasting { on_paste, on_source, notice }
}

/// About a text that reached the engine unrepaired: it was typed, linked to, or its repair was undone.
pub fn notice_of_repairs(entries: &[Entry]) -> Option<Notice> {
    entries.iter().take(2).find_map(|entry| match &entry.event {
        Event::Prepared(preparation) => repair_notice(&preparation.repairs),
        _ => None,
    })
}

fn apply(state: &RefCell<State>, draft: Draft) {
    state.borrow_mut().draft = draft.clone();
    let edit = state.borrow().edit.clone();
    edit.emit(draft);
}

/// The settings of a paste come and go with its text, unless the user has changed them since.
fn follow_text(state: &RefCell<State>, source: String) {
    let next = {
        let State { draft, earlier, last, .. } = &mut *state.borrow_mut();
        *earlier = draft.source.clone();
        let has_settings_of = |other: &Draft| draft.with_source(String::new()) == other.with_source(String::new());
        let settings = match last {
            Some(last) if *last.made.source == source && has_settings_of(&last.raw) => &last.made,
            Some(last)
                if (*last.raw.source == source || *last.earlier == source)
                    && *last.made.source != source
                    && has_settings_of(&last.made) =>
            {
                &last.raw
            }
            _ => &*draft,
        };
        settings.with_source(source)
    };
    apply(state, next);
}

fn ask_engine(state: &Rc<RefCell<State>>, Insertion { before, text, after, replace }: Insertion) {
    let (raw, earlier) = (state.borrow().draft.clone(), state.borrow().earlier.clone());
    let is_whole = before.trim().is_empty() && after.trim().is_empty();
    let base = if is_whole { raw.without_pasted() } else { raw.clone() };
    let paste = Paste { before: before.clone(), text, after: after.clone(), options: base.request().options };
    let on_reply = Callback::from({
        let state = state.clone();
        move |reply| {
            // If the engine fails on this text, its run will say so.
            let Reply::Report(Pasted { text, options, preparation }) = reply else { return };
            if state.borrow().draft != raw {
                return;
            }
            let made = base.with_paste(format!("{before}{text}{after}"), options);
            let notice = paste_notice(&preparation, Some(made.host).filter(|host| *host != raw.host));
            state.borrow_mut().last =
                Some(Change { earlier: earlier.clone(), raw: raw.clone(), made: made.clone(), notice });
            if made.source == raw.source {
                apply(&state, made);
            } else {
                replace.call1(&JsValue::UNDEFINED, &text.into()).expect("replacing does not throw");
            }
        }
    });
    state.borrow_mut().call.take();
    let call = engine::call("paste", &paste, Urgency::Awaited, on_reply);
    state.borrow_mut().call = Some(call);
}
