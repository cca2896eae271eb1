//! Picking console lines to ask why, by mouse, touch or keyboard.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::why::Selection;
use crate::Run;
use crate::view::roving::neighbour;

/// Picking moves the rows, so a click waits this long to be sure that it is no double click.
const DOUBLE_CLICK_MILLIS: u32 = 250;
/// A press that moves further than this selects text.
const DRAG_PIXELS: i32 = 4;

#[derive(Default)]
struct Picked {
    run: Run,
    selection: Option<Selection>,
    latest: Option<usize>,
}

impl Reducible for Picked {
    /// A write of a run to toggle, or none to let all go.
    type Action = Option<(Run, usize)>;

    fn reduce(self: Rc<Self>, action: Self::Action) -> Rc<Self> {
        Rc::new(match action {
            Some((run, write)) => {
                let selection = Selection::toggled(self.selection.filter(|_| self.run.is_same_run(&run)), write);
                Self { run, selection, latest: Some(write) }
            }
            None => Self { run: self.run.clone(), selection: None, latest: self.latest },
        })
    }
}

#[derive(Default)]
struct Press {
    at: (i32, i32),
    pending: Option<Timeout>,
}

#[derive(Clone)]
pub struct Picking {
    pub selection: Option<Selection>,
    /// The line that was picked or let go last.
    pub latest: Option<usize>,
    run: Run,
    picked: UseReducerDispatcher<Picked>,
    press: Rc<RefCell<Press>>,
}

/// A selection lasts for as long as its run is on show.
#[hook]
pub fn use_picking(run: &Run) -> Picking {
    let (picked, press) = (use_reducer(Picked::default), use_mut_ref(Press::default));
    let (selection, latest) =
        if picked.run.is_same_run(run) { (picked.selection, picked.latest) } else { (None, None) };
    Picking { selection, latest, run: run.clone(), picked: picked.dispatcher(), press }
}

impl Picking {
    pub fn clear(&self) {
        self.picked.dispatch(None);
    }

    pub fn press(&self, event: &MouseEvent) {
        self.press.borrow_mut().at = (event.client_x(), event.client_y());
    }

    /// A click anywhere on a line. One on its own button needs no wait.
    pub fn click(&self, write: usize, event: &MouseEvent) {
        let (picked, run) = (self.picked.clone(), self.run.clone());
        let toggle = move || picked.dispatch(Some((run, write)));
        let mut press = self.press.borrow_mut();
        let moved = (event.client_x() - press.at.0).abs().max((event.client_y() - press.at.1).abs());
        match event.target_dyn_into::<Element>().and_then(|target| target.closest("button").ok()?) {
            Some(button) if button.class_list().contains("ask") => toggle(),
            None if event.detail() > 1 => press.pending = None,
            None if moved <= DRAG_PIXELS => {
                // A click on another line that is still waiting counts too.
                press.pending.replace(Timeout::new(DOUBLE_CLICK_MILLIS, toggle)).map(Timeout::forget);
            }
            _ => {}
        }
    }
}

/// Up and down move between the lines' buttons, which are one tab stop together.
pub fn move_focus(event: &KeyboardEvent) -> Option<()> {
    let row = event.target_dyn_into::<Element>()?.closest(".row").ok()??;
    focus(&neighbour(&row, event)?, ".ask")
}

pub fn focus(within: &Element, selector: &str) -> Option<()> {
    within.query_selector(selector).ok()??.dyn_into::<HtmlElement>().ok()?.focus().ok()
}
