//! What a window has and a worker lacks: a page that loads, is clicked, and takes part in rendering.

use std::collections::BTreeMap;

use loopscope_trace::{
    AgentId, Card, Choice, Event, JobId, JobKind, Label, MoveReason, Nanos, PageEvent, Place, StartReason, Wait,
};

use super::tasks::Steps;
use super::{Priority, TaskSource, WindowHost, WindowLoop};
use crate::{Halt, Host, Job};

pub trait PageHost: Host {
    /// Takes in the markup before the snippet, and runs its scripts.
    fn parse_page(&mut self) -> Result<(), Halt>;
    /// The document becomes `interactive`.
    fn stop_parsing(&mut self) -> Result<(), Halt>;
    /// Whether anything listens for the end of loading.
    fn awaits_loading(&self) -> bool;
    /// The steps from `interactive` to the `load` event.
    fn loading_events(&self) -> Self::Callback;

    fn fire_scroll_events(&mut self) -> Result<(), Halt>;
    /// Tells observers of the resized elements deeper than `depth`. Returns the depth of the shallowest.
    fn deliver_resizes(&mut self, depth: usize) -> Result<Option<usize>, Halt>;
    /// Returns whether there were any.
    fn report_undelivered_resizes(&mut self) -> Result<bool, Halt>;
    fn update_intersections(&mut self) -> Result<(), Halt>;
    /// Returns whether the page is already owed another frame.
    fn paint(&mut self, frame: u32) -> Result<bool, Halt>;
}

/// The clicks still to come: the steps of each press, and its release.
pub(super) struct Clicks<C>(BTreeMap<(Nanos, JobId), (C, (Card, C))>);

impl<C> Clicks<C> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn next_due(&self) -> Option<(Nanos, JobId)> {
        self.0.keys().next().copied()
    }
}

impl<C: Clone> WindowLoop<C> {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#the-end>
    pub(super) fn load_page(
        &self,
        host: &mut impl WindowHost<Callback = C>,
        script: Card,
        callback: C,
    ) -> Result<(), Halt> {
        if self.world.agent != AgentId::MAIN {
            self.world.invoke(script, || host.call(callback))?;
            return self.perform_microtask_checkpoint(host);
        }
        host.parse_page()?;
        // A module waits for the whole document.
        if script.kind == JobKind::Module {
            host.stop_parsing()?;
        }
        self.world.invoke(script, || host.call(callback))?;
        self.perform_microtask_checkpoint(host)?;

        // The parser usually carries straight on, but it may pause and let the script's tasks in first.
        let races = host.awaits_loading() && self.tasks.borrow().next_priority().is_some();
        if races && !self.world.choose(Choice::PageLoadsFirst, true) {
            let card = Card { kind: JobKind::Loading, label: Label::None, span: None };
            self.queue_task(TaskSource::DomManipulation, card, host.loading_events());
            return Ok(());
        }
        host.call(host.loading_events()).map(drop)
    }

    /// A click is two tasks.
    pub fn expect_click(&self, due: Nanos, (card, press): (Card, C), release: (Card, C)) {
        let job = self.world.add(card, Place::Waiting(Wait::Input { since: self.world.now(), due }));
        self.clicks.borrow_mut().0.insert((due, job), (press, release));
    }

    pub(super) fn queue_arrived_input(&self) {
        let clicks = &mut self.clicks.borrow_mut().0;
        while let Some(first) = clicks.first_entry().filter(|first| first.key().0 <= self.world.now()) {
            let ((_, job), (press, (card, release))) = first.remove_entry();
            self.move_task(Priority::Input, job, Steps::Input(press), MoveReason::InputArrived);
            self.add_task(TaskSource::UserInteraction, card, Steps::Input(release));
        }
    }

    pub(super) fn handle_input(&self, host: &mut impl Host<Callback = C>, steps: C) -> Result<(), Halt> {
        host.call(steps)?;
        self.rank_frame_with_input();
        Ok(())
    }

    /// After input that needs a frame, Chromium runs nothing but more input until that frame is made.
    /// Its 50 ms limit on the wait never applies here, since the frame is at most one refresh away.
    pub(super) fn take_next_task(&self) -> Option<(Job<Steps<C>>, StartReason)> {
        let is_outranked = self.tasks.borrow().next_priority()? != Priority::Input;
        if is_outranked && self.display.borrow().answers_input {
            self.world.record(Event::Page(PageEvent::TasksHeld));
            return None;
        }
        self.tasks.borrow_mut().take_next()
    }
}
