//! Frames: when Chromium asks for one, and the steps of the task that makes it.

use std::collections::BTreeMap;

use loopscope_trace::{
    Card, Choice, Event, FRAME_PERIOD, JobId, JobKind, Label, Lane, MILLISECOND, MoveReason, Nanos, PageEvent, Place,
    RenderStep, StartReason, Wait,
};

use super::tasks::{Steps, Ticket};
use super::{Priority, TaskSource, WindowHost, WindowLoop};
use crate::{Halt, Job, costs};

/// A queued frame jumps ahead of ordinary tasks once the last one is this old.
const OVERDUE_AFTER: Nanos = 100 * MILLISECOND;
/// How long after its request a quiet page's frame can come. One that ends loading can take a whole refresh.
const LATEST_QUIET_FRAME: Nanos = 5 * MILLISECOND;

/// At most one frame is ever on its way.
#[derive(Clone, Copy)]
enum NextFrame {
    Unwanted,
    Requested {
        job: JobId,
        due: Nanos,
        /// On a quiet page it comes so soon that it races with the next task to be queued.
        races: bool,
    },
    Queued {
        job: JobId,
        ticket: Ticket,
    },
}

pub(super) struct Display<C> {
    next: NextFrame,
    /// When the last frame ran.
    last: Option<Nanos>,
    frames: u32,
    callbacks: BTreeMap<i32, Job<C>>,
    last_id: i32,
    /// When the frame on its way was first due.
    wanted_at: Nanos,
    /// Whether that frame follows real input.
    pub answers_input: bool,
    /// Whether it is the first, and was requested while the page loaded.
    pub ends_loading: bool,
    /// Unless the page is animating, that frame can come at any moment before this one.
    latest: Nanos,
    is_rendering: bool,
}

impl<C> Display<C> {
    pub fn new() -> Self {
        Self {
            next: NextFrame::Unwanted,
            last: None,
            frames: 0,
            callbacks: BTreeMap::new(),
            last_id: 0,
            wanted_at: 0,
            answers_input: false,
            ends_loading: false,
            latest: 0,
            is_rendering: false,
        }
    }

    pub fn wants_frame(&self) -> bool {
        !matches!(self.next, NextFrame::Unwanted)
    }

    fn is_overdue(&self, now: Nanos) -> bool {
        now - self.last.unwrap_or(0) >= OVERDUE_AFTER
    }

    /// Whether a script could tell an early frame from a late one, and no input has settled which it is.
    fn is_contested(&self) -> bool {
        !self.callbacks.is_empty() && !self.answers_input
    }

    pub fn next_due(&self) -> Option<(Nanos, JobId)> {
        match self.next {
            NextFrame::Requested { job, due, .. } => Some((due, job)),
            _ => None,
        }
    }
}

fn latest_refresh(time: Nanos) -> Nanos {
    time - time % FRAME_PERIOD
}

impl<C: Clone> WindowLoop<C> {
    pub fn request_animation_frame(&self, card: Card, callback: C) -> i32 {
        let id = self.world.add(card, Place::back_of(Lane::AnimationFrames));
        self.request_frame();
        let display = &mut *self.display.borrow_mut();
        display.last_id += 1;
        display.callbacks.insert(display.last_id, Job { id, callback });
        display.last_id
    }

    pub fn cancel_animation_frame(&self, id: i32) {
        if let Some(job) = self.display.borrow_mut().callbacks.remove(&id) {
            self.world.record(Event::Cancelled { job: job.id });
        }
    }

    /// For a change to the page. One made during a frame is in time for that frame.
    pub fn request_rendering(&self) {
        if !self.display.borrow().is_rendering {
            self.request_frame();
        }
    }

    /// Chromium makes frames on demand, one for each refresh of the display at most.
    fn request_frame(&self) {
        let mut display = self.display.borrow_mut();
        if !matches!(display.next, NextFrame::Unwanted) {
            return;
        }
        let now = self.world.now();
        let quiet = display.last.is_none_or(|last| last < latest_refresh(now));
        let due = if quiet { now + costs::FIRST_FRAME_DELAY } else { latest_refresh(now) + FRAME_PERIOD };
        let card = Card { kind: JobKind::Rendering, label: Label::None, span: None };
        let job = self.world.add(card, Place::Waiting(Wait::Display { since: now, due }));
        display.next = NextFrame::Requested { job, due, races: quiet };
        display.wanted_at = due;
        display.ends_loading = display.frames == 0 && !self.idleness.borrow().has_rested;
        display.latest = match (quiet, display.ends_loading) {
            (false, _) => now,
            (true, false) => now + LATEST_QUIET_FRAME,
            (true, true) => now + FRAME_PERIOD,
        };
    }

    /// Another thread queues frames, so one can get in ahead of a task even while JavaScript runs.
    pub(super) fn let_frame_race(&self) {
        if let NextFrame::Requested { due, races, .. } = &mut self.display.borrow_mut().next
            && *due > self.world.now()
            && std::mem::take(races)
            && self.world.choose(Choice::FrameQueuedFirst, false)
        {
            *due = self.world.now();
        }
        self.queue_frame_if_due();
    }

    /// A frame that is due may be late enough for a timer or a response to get in first.
    pub(super) fn let_frame_lag(&self) {
        let (now, display) = (self.world.now(), &mut *self.display.borrow_mut());
        let is_open = display.is_contested() && now < display.latest;
        if let NextFrame::Requested { due, .. } = &mut display.next
            && is_open
            && *due <= now
            && let Some((rival, _)) =
                self.timers.borrow().next_due().into_iter().chain(self.awaited.borrow().next_due()).min()
            && rival < display.latest
            && !self.world.choose(Choice::FrameRunsFirst, true)
        {
            *due = rival.max(now) + 1;
        }
    }

    /// A frame may be ready before the next task starts. That matters if it outranks that task: a frame does when
    /// it is overdue or ends loading, and any frame outranks background work.
    pub(super) fn let_frame_overtake(&self) {
        let (now, display) = (self.world.now(), self.display.borrow());
        if !display.is_contested() {
            return;
        }
        let rank =
            if display.ends_loading || display.is_overdue(now) { Priority::OverdueFrame } else { Priority::Normal };
        let (job, ticket) = match display.next {
            NextFrame::Requested { job, .. } if now < display.latest => (job, None),
            NextFrame::Queued { job, ticket } if !self.tasks.borrow().is_next(ticket) => (job, Some(ticket)),
            _ => return,
        };
        drop(display);
        let outranks = self.tasks.borrow().next_priority().is_some_and(|next| rank < next);
        if outranks && self.world.choose(Choice::FrameRunsFirst, false) {
            ticket.inspect(|ticket| self.tasks.borrow_mut().remove(*ticket));
            self.queue_frame(job, rank, MoveReason::FrameDue);
        }
    }

    pub(super) fn queue_frame_if_due(&self) {
        let next = self.display.borrow().next;
        if let NextFrame::Requested { job, due, .. } = next
            && due <= self.world.now()
        {
            let source =
                if self.display.borrow().answers_input { TaskSource::UserInteraction } else { TaskSource::Rendering };
            self.queue_frame(job, source.priority(), MoveReason::FrameDue);
        }
    }

    pub(super) fn promote_overdue_frame(&self) {
        let next = self.display.borrow().next;
        if let NextFrame::Queued { job, ticket: ticket @ (Priority::Normal, _) } = next
            && self.display.borrow().is_overdue(self.world.now())
        {
            self.tasks.borrow_mut().remove(ticket);
            self.queue_frame(job, Priority::OverdueFrame, MoveReason::FrameOverdue);
        }
    }

    pub(super) fn rank_frame_with_input(&self) {
        let next = self.display.borrow().next;
        self.display.borrow_mut().answers_input = !matches!(next, NextFrame::Unwanted);
        if let NextFrame::Queued { job, ticket } = next
            && ticket.0 != Priority::Input
        {
            self.tasks.borrow_mut().remove(ticket);
            self.queue_frame(job, Priority::Input, MoveReason::FrameAnswersInput);
        }
    }

    fn queue_frame(&self, job: JobId, priority: Priority, why: MoveReason) {
        let ticket = self.move_task(priority, job, Steps::UpdateTheRendering, why);
        self.display.borrow_mut().next = NextFrame::Queued { job, ticket };
    }

    /// <https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering>
    pub(super) fn update_the_rendering(&self, host: &mut impl WindowHost<Callback = C>) -> Result<(), Halt> {
        let began = self.world.now();
        let frame = {
            let mut display = self.display.borrow_mut();
            display.frames += 1;
            display.last = Some(began);
            (display.answers_input, display.ends_loading, display.is_rendering) = (false, false, true);
            let count = (began.saturating_sub(display.wanted_at) / FRAME_PERIOD) as u32;
            if count > 0 {
                self.world.record(Event::Page(PageEvent::FramesSkipped { count }));
            }
            display.frames
        };
        let reach = |step, cost| {
            self.world.record(Event::Rendered { step, frame });
            self.world.advance(cost);
        };
        reach(RenderStep::Events, 0);
        host.fire_scroll_events()?;
        reach(RenderStep::AnimationFrames, 0);
        self.run_animation_frame_callbacks(host, latest_refresh(began))?;
        self.monitor.borrow_mut().layout_began = Some(self.world.now());
        reach(RenderStep::Style, costs::RENDER_STEP);
        reach(RenderStep::Layout, costs::RENDER_STEP);
        reach(RenderStep::Observers, 0);
        // Each round goes deeper into the tree, so it ends. What is left waits for another frame.
        let mut depth = 0;
        while let Some(shallowest) = host.deliver_resizes(depth)? {
            depth = shallowest;
        }
        let resizes_left = host.report_undelivered_resizes()?;
        host.update_intersections()?;
        let scrolls_left = host.paint(frame)?;
        reach(RenderStep::Paint, costs::RENDER_STEP);
        self.display.borrow_mut().is_rendering = false;
        if resizes_left || scrolls_left {
            self.request_frame();
        }
        Ok(())
    }

    /// <https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#run-the-animation-frame-callbacks>
    fn run_animation_frame_callbacks(&self, host: &mut impl WindowHost<Callback = C>, time: Nanos) -> Result<(), Halt> {
        // A callback requested from here on needs a frame of its own.
        let ids: Vec<i32> = {
            let mut display = self.display.borrow_mut();
            display.next = NextFrame::Unwanted;
            display.callbacks.keys().copied().collect()
        };
        for id in ids {
            let Some(Job { id, callback }) = self.display.borrow_mut().callbacks.remove(&id) else { continue };
            let callback = host.at_frame_time(callback, time);
            self.world.run(host, Job { id, callback }, StartReason::FrameCallback)?;
            self.perform_microtask_checkpoint(host)?;
        }
        Ok(())
    }
}
