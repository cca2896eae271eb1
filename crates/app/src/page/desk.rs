//! Which draft is on show, and where its edits are kept.
//!
//! The reader's own draft is in storage. One that visits from a link or a lesson never replaces it: its edits go into
//! the address.

use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use loopscope_trace::link::{self, Link};
use loopscope_trace::{Draft, Unreadable};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::{lessons, storage};
use crate::messages::{Arg, message};
use crate::window;
use crate::wording::Notice;

/// Browsers limit how often the address may change.
const ADDRESS_MILLIS: u32 = 300;

#[derive(Clone, Default, PartialEq)]
pub struct Desk {
    pub draft: Draft,
    pub first_step: usize,
    /// Counts the drafts that have been opened.
    pub opened: u32,
    /// The lesson that is to open once it has loaded. An empty name stands for the first.
    pub awaited: Option<AttrValue>,
    /// The lesson that the draft came from.
    pub lesson: Option<AttrValue>,
    is_visiting: bool,
    /// The reader has a draft in storage.
    has_own: bool,
    is_edited: bool,
    is_unsaved: bool,
    /// Why what should have opened did not.
    trouble: Option<Notice>,
}

pub enum Change {
    Edit(Draft),
    /// Back to the reader's own draft.
    Return,
    /// The visiting draft becomes the reader's own.
    Adopt,
    /// The awaited lesson is here, with its name and its draft.
    Study(AttrValue, Draft),
    /// It cannot be opened.
    Miss(Notice),
    CloseLesson,
}

impl Desk {
    /// Whether the reader's own draft is set aside for another.
    pub fn is_away(&self) -> bool {
        self.is_visiting && self.has_own
    }

    /// An untouched lesson says so itself.
    pub fn needs_banner(&self) -> bool {
        self.is_away() && (self.lesson.is_none() || self.is_edited)
    }

    pub fn notices(&self) -> Vec<Notice> {
        let unsaved = self.is_unsaved.then(|| Notice::new(message("draft-unsaved"), message("draft-unsaved-detail")));
        self.trouble.clone().into_iter().chain(unsaved).collect()
    }

    /// Opens what the address names, or else the reader's own draft, or else the first lesson.
    fn open(opened: u32) -> Self {
        let mut desk = Self { opened, ..Self::default() };
        match storage::load() {
            Some(Ok(draft)) => (desk.draft, desk.has_own) = (draft, true),
            Some(Err(why)) => desk.trouble = Some(unreadable("draft-unreadable", "draft-set-aside", &why)),
            None => {}
        }
        let named = fragment().strip_prefix(lessons::FRAGMENT).map(|name| name.to_owned().into());
        desk.awaited = named.or_else(|| (!desk.has_own).then(AttrValue::default));
        match link::decode(&fragment()) {
            Some(Ok(Link { draft, step })) => {
                (desk.is_visiting, desk.draft, desk.first_step) = (draft != desk.draft, draft, step);
                desk.awaited = None;
            }
            Some(Err(why)) => desk.trouble = Some(unreadable("link-unreadable", "link-ask-again", &why)),
            None => {}
        }
        desk
    }

    fn changed(&self, change: Change) -> Self {
        match change {
            Change::Edit(draft) if self.is_away() => Self { draft, is_edited: true, trouble: None, ..self.clone() },
            Change::Edit(draft) => self.owning(draft),
            Change::Adopt => self.owning(self.draft.clone()),
            Change::Study(name, draft) => {
                Self { draft, lesson: Some(name), awaited: None, is_visiting: true, ..self.clone() }
            }
            Change::Miss(why) => Self { awaited: None, trouble: Some(why), ..self.clone() },
            Change::CloseLesson if !self.is_away() => Self { lesson: None, ..self.clone() },
            Change::Return | Change::CloseLesson => {
                // As a new entry of the history, so that Back brings the visitor and its edits back.
                self.write_address();
                window()
                    .history()
                    .and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(&home())))
                    .ok();
                Self::open(self.opened + 1)
            }
        }
    }

    fn owning(&self, draft: Draft) -> Self {
        let is_unsaved = !storage::save(&draft);
        if !fragment().is_empty() {
            replace_address(&home());
        }
        Self { draft, opened: self.opened, lesson: self.lesson.clone(), has_own: true, is_unsaved, ..Self::default() }
    }

    /// Returns whether the address holds the draft as it is now.
    fn write_address(&self) -> bool {
        let written = || link::encode(&Link { draft: self.draft.clone(), step: 0 });
        !self.is_edited || written().inspect(|fragment| replace_address(&format!("#{fragment}"))).is_some()
    }
}

#[hook]
pub fn use_desk() -> (Rc<Desk>, Callback<Change>) {
    // Not a reducer, since a change writes to storage and to the address.
    let desk = use_mut_ref(|| Rc::new(Desk::open(0)));
    let redraw = use_force_update();
    let update = use_callback((), {
        let desk = desk.clone();
        move |make: Box<dyn FnOnce(&Desk) -> Desk>, ()| {
            let current = desk.borrow().clone();
            desk.replace(Rc::new(make(&current)));
            redraw.force_update();
        }
    });
    use_effect_with(update.clone(), |update| {
        let update = update.clone();
        let reopen = move |_: &Event| update.emit(Box::new(|desk| Desk::open(desk.opened + 1)));
        let listener = EventListener::new(&window(), "hashchange", reopen);
        move || drop(listener)
    });
    let desk = desk.borrow().clone();
    use_effect_with((desk.draft.clone(), desk.is_edited, update.clone()), |(_, is_edited, update)| {
        let update = update.clone();
        let write = move || update.emit(Box::new(|desk| Desk { is_unsaved: !desk.write_address(), ..desk.clone() }));
        let debounce = is_edited.then(|| Timeout::new(ADDRESS_MILLIS, write));
        move || drop(debounce)
    });
    (desk, use_callback(update, |change, update| update.emit(Box::new(|desk| desk.changed(change)))))
}

fn unreadable(title: &'static str, advice: &'static str, why: &Unreadable) -> Notice {
    let cause = match why {
        Unreadable::Newer(version) => message("unreadable-newer").with("version", *version),
        Unreadable::Damaged(cause) => message("unreadable-damaged").with("cause", Arg::text(cause)),
    };
    Notice::new(message(title), message(advice).with("cause", cause).with("key", Arg::text(storage::UNREAD_KEY)))
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// The page's address, without a fragment.
pub fn home() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().to_owned()
}

pub fn replace_address(address: &str) {
    window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(address))).ok();
}
