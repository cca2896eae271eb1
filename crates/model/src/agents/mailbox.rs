//! How one agent reaches another, and how an agent waits without holding the others up.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use loopscope_trace::{JobId, Nanos};

use crate::{Halt, Host, World};

/// What the scheduler needs to know about an agent.
#[derive(Default)]
pub(crate) struct Pace {
    /// When its own work next needs it, if ever.
    pub waits_until: Cell<Option<Nanos>>,
    pub next_letter: Cell<Option<Nanos>>,
    pub terminated_at: Cell<Option<Nanos>>,
    /// It is in a loop that cannot end, so it is as good as running for the rest of the run.
    pub is_stuck: Cell<bool>,
}

struct Letter<C> {
    sender: Rc<World>,
    sent: Nanos,
    steps: C,
}

/// Letters are steps that the receiver takes between two tasks, such as queueing a task for a message.
pub struct Mailbox<C> {
    world: Rc<World>,
    letters: RefCell<BTreeMap<(Nanos, u64), Letter<C>>>,
    posted: Cell<u64>,
}

impl<C> Mailbox<C> {
    pub(crate) fn new(world: Rc<World>) -> Rc<Self> {
        Rc::new(Self { world, letters: RefCell::default(), posted: Cell::new(0) })
    }

    pub fn post(&self, sender: &Rc<World>, delay: Nanos, steps: C) {
        let sent = sender.now();
        let letter = Letter { sender: Rc::clone(sender), sent, steps };
        self.letters.borrow_mut().insert((sent + delay, self.posted.replace(self.posted.get() + 1)), letter);
        self.publish_next();
    }

    fn publish_next(&self) {
        self.world.pace.next_letter.set(self.letters.borrow().keys().next().map(|(due, _)| *due));
    }

    /// Lets the agents whose clocks are behind catch up, then takes in what they have sent.
    pub(crate) async fn keep_pace(&self, host: &mut impl Host<Callback = C>) -> Result<(), Halt> {
        self.sleep(host, Some((self.world.now(), None))).await.map(drop)
    }

    /// Sleeps until `wake_up` or a letter, whichever comes first. Returns false if neither ever will.
    pub(crate) async fn sleep(
        &self,
        host: &mut impl Host<Callback = C>,
        wake_up: Option<(Nanos, Option<JobId>)>,
    ) -> Result<bool, Halt> {
        let (world, pace) = (&self.world, &self.world.pace);
        pace.waits_until.set(wake_up.map(|(until, _)| until));
        let mut gives_way = world.has_company();
        poll_fn(|_| if std::mem::take(&mut gives_way) { Poll::Pending } else { Poll::Ready(()) }).await;

        let letter = pace.next_letter.get().map(|due| (due, None));
        let Some((until, job)) = wake_up.into_iter().chain(letter).min_by_key(|(until, _)| *until) else {
            return Ok(false);
        };
        world.sleep_until(until, job)?;
        while let Some(Letter { sender, sent, steps }) = self.take_due() {
            if sender.pace.terminated_at.get().is_none_or(|terminated| sent <= terminated) {
                host.call(steps)?;
            }
        }
        Ok(true)
    }

    fn take_due(&self) -> Option<Letter<C>> {
        let letter =
            self.letters.borrow_mut().first_entry().filter(|first| first.key().0 <= self.world.now())?.remove();
        self.publish_next();
        Some(letter)
    }
}
