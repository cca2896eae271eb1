//! Asks the engine what a run's variables and promises are, for a window of steps at a time.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use loopscope_trace::{Request, Sight, SightRequest, Spot};
use yew::prelude::*;

use crate::engine::{self, Call, Reply, Urgency};
use crate::{Run, Scene};

const WINDOW_STEPS: usize = 120;
/// This close to the edge of a window, the next one is asked for.
const LOOK_AHEAD: usize = 40;
const KEPT_WINDOWS: usize = 4;

#[derive(Clone, PartialEq)]
pub enum Seen {
    /// With its changes since the step before marked.
    Sight(Rc<Sight>),
    Awaited,
    /// The engine did not get as far, or not by itself.
    Never,
}

/// The sights of one inspecting run, which alone can be compared with each other.
struct Window {
    /// The step before the window's first, where there is one.
    first_step: usize,
    spots: Vec<Option<Spot>>,
    /// How far the plain run had got in this window when it was asked for.
    entries: usize,
    answers: Rc<Answers>,
    _call: Call,
}

#[derive(Default)]
struct Answers {
    sights: RefCell<BTreeMap<Spot, Sight>>,
    are_complete: Cell<bool>,
    /// The spot that the view is waiting for.
    awaited: Cell<Option<Spot>>,
}

#[derive(Default)]
struct Windows {
    run: Run,
    by_number: BTreeMap<usize, Window>,
}

/// Nothing is asked of the engine except while a component that uses this is mounted.
#[hook]
pub fn use_inspection(scene: &Scene) -> Seen {
    let (windows, redraw) = (use_mut_ref(Windows::default), use_force_update());
    let redraw = Callback::from(move |()| redraw.force_update());
    let (windows, step) = (&mut *windows.borrow_mut(), scene.moment.step);
    if !windows.run.is_same_run(&scene.run) {
        *windows = Windows { run: scene.run.clone(), by_number: BTreeMap::new() };
    }
    let Some(request) = scene.run.request() else { return Seen::Never };
    windows.cover(step, request, Urgency::Awaited, &redraw);
    let window = &windows.by_number[&(step / WINDOW_STEPS)];
    let seen = window.at(step);
    if matches!(seen, Seen::Sight(_)) {
        for near in [step.saturating_sub(LOOK_AHEAD), (step + LOOK_AHEAD).min(scene.run.last_step())] {
            if !windows.by_number.contains_key(&(near / WINDOW_STEPS)) {
                windows.cover(near, request, Urgency::Background, &redraw);
            }
        }
    }
    seen
}

impl Windows {
    fn cover(&mut self, step: usize, request: &Request, urgency: Urgency, redraw: &Callback<()>) {
        let (number, playback) = (step / WINDOW_STEPS, self.run.playback());
        if self.by_number.get(&number).is_some_and(|window| Some(window.entries) >= playback.entries_applied(step)) {
            return;
        }
        let first_step = (number * WINDOW_STEPS).saturating_sub(1);
        let spots = playback.spots(first_step..(number + 1) * WINDOW_STEPS);
        let entries = playback.entries_applied(first_step + spots.len() - 1).unwrap_or_default();
        let input = SightRequest { run: request.clone(), spots: spots.iter().flatten().copied().collect() };
        let answers = Rc::<Answers>::default();
        let on_reply = {
            let (answers, redraw) = (Rc::clone(&answers), redraw.clone());
            Callback::from(move |reply| {
                if answers.take(reply) {
                    redraw.emit(());
                }
            })
        };
        let call = engine::call("inspect", &input, urgency, on_reply);
        self.by_number.insert(number, Window { first_step, spots, entries, answers, _call: call });
        if self.by_number.len() > KEPT_WINDOWS {
            let farthest = self.by_number.keys().copied().max_by_key(|kept| kept.abs_diff(number));
            farthest.and_then(|farthest| self.by_number.remove(&farthest));
        }
    }
}

impl Answers {
    /// Returns whether the view was waiting for it.
    fn take(&self, reply: Reply<Sight>) -> bool {
        match reply {
            Reply::Report(sight) => {
                let was_awaited = self.awaited.get() == Some(sight.spot);
                self.sights.borrow_mut().insert(sight.spot, sight);
                was_awaited
            }
            Reply::Finished | Reply::Failed(_) => !self.are_complete.replace(true),
        }
    }
}

impl Window {
    fn at(&self, step: usize) -> Seen {
        let sights = self.answers.sights.borrow();
        let spot = |step: usize| *self.spots.get(step.checked_sub(self.first_step)?)?;
        self.answers.awaited.set(spot(step));
        match spot(step).map(|spot| sights.get(&spot)) {
            Some(Some(sight)) => {
                let mut sight = sight.clone();
                if let Some(earlier) = step.checked_sub(1).and_then(spot).and_then(|spot| sights.get(&spot)) {
                    sight.mark_changes(earlier);
                }
                Seen::Sight(Rc::new(sight))
            }
            Some(None) if !self.answers.are_complete.get() => Seen::Awaited,
            _ => Seen::Never,
        }
    }
}
