//! Threads that run side by side, each with its own loop and clock.
//!
//! JavaScript cannot be paused inside a task, but an agent only looks at its messages between tasks. So each loop
//! is a future that gives way there, and the agent whose clock is earliest goes next: by then every message that
//! could have reached it has been sent.

mod mailbox;
mod merge;

use std::cell::{Cell, OnceCell, RefCell};
use std::num::NonZeroU16;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use loopscope_trace::{AgentId, Entry, Nanos, Pulse, Question};

pub use mailbox::Mailbox;
pub(crate) use mailbox::Pace;

use crate::World;
use crate::costs::BUDGET;
use crate::world::Chooser;
use merge::Merge;

/// What all the agents of a run draw on.
#[derive(Default)]
pub(crate) struct Shared {
    pub chooser: RefCell<Chooser>,
    pub last_job: Cell<u32>,
    pub has_workers: Cell<bool>,
    /// What each agent may spend.
    pub budget: Cell<u64>,
    /// That of the agent which has spent the most.
    pub progress: Cell<f64>,
    pub supervisor: OnceCell<Box<dyn Fn(Pulse)>>,
}

struct Thread {
    world: Rc<World>,
    parent: Option<Rc<World>>,
    /// Absent while it runs, and once it is over.
    life: Option<Pin<Box<dyn Future<Output = ()>>>>,
}

pub struct Agents {
    shared: Rc<Shared>,
    merge: Rc<RefCell<Merge>>,
    threads: RefCell<Vec<Thread>>,
}

impl Agents {
    /// `sink` gets the trace in chunks, while the run goes on.
    pub fn new(answers: Vec<bool>, sink: impl FnMut(Vec<Entry>) + 'static) -> Self {
        let chooser = RefCell::new(Chooser::giving(answers));
        Self {
            shared: Rc::new(Shared { chooser, budget: Cell::new(BUDGET), ..Shared::default() }),
            merge: Rc::new(RefCell::new(Merge::new(Box::new(sink)))),
            threads: RefCell::default(),
        }
    }

    /// Gives each agent that is added from now on this many ordinary budgets.
    pub fn allow(&self, budgets: NonZeroU16) {
        self.shared.budget.set(BUDGET * u64::from(budgets.get()));
    }

    pub fn supervised_by(self, supervisor: impl Fn(Pulse) + 'static) -> Self {
        self.shared.supervisor.get_or_init(|| Box::new(supervisor));
        self
    }

    /// For a run of a search: it notes every question, and each agent may spend only this much.
    pub fn probing(self, budget: u64) -> Self {
        self.shared.chooser.borrow_mut().asked = Some(Vec::new());
        self.shared.budget.set(budget);
        self
    }

    pub fn take_questions(&self) -> Vec<Question> {
        self.shared.chooser.borrow_mut().asked.take().unwrap_or_default()
    }

    /// What the agent that has spent the most had spent at its last milestone.
    pub fn spent(&self) -> u64 {
        (self.shared.progress.get() * BUDGET as f64) as u64
    }

    pub fn count(&self) -> usize {
        self.threads.borrow().len()
    }

    /// The first agent is the main one. With `shows_spans` off, its code is not the snippet's.
    pub fn add(&self, parent: Option<&Rc<World>>, shows_spans: bool) -> Rc<World> {
        let (id, merge) = (AgentId(self.count() as u32), Rc::clone(&self.merge));
        self.shared.has_workers.set(parent.is_some());
        merge.borrow_mut().add_agent(shows_spans);
        let world = Rc::new(World::new(id, Rc::clone(&self.shared), move |chunk| merge.borrow_mut().take(id, chunk)));
        self.threads.borrow_mut().push(Thread { world: Rc::clone(&world), parent: parent.cloned(), life: None });
        world
    }

    /// `life` must end the world before it returns.
    pub fn start(&self, world: &World, at: Nanos, life: impl Future<Output = ()> + 'static) {
        world.advance(at);
        world.pace.waits_until.set(Some(at));
        self.threads.borrow_mut()[world.agent.index()].life = Some(Box::pin(life));
    }

    /// Runs until the trace has its ending.
    pub fn run(&self) {
        loop {
            self.stop_terminated();
            let next = self.earliest();
            self.merge.borrow_mut().release(next.map(|(at, _)| at));
            if self.merge.borrow().has_ended() {
                break;
            }
            // When every agent waits for another, the main one is woken to find that nothing will come.
            let index = next.map_or(0, |(_, index)| index);
            let Some(mut life) = self.threads.borrow_mut()[index].life.take() else { break };
            let is_over = life.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready();
            let thread = &mut self.threads.borrow_mut()[index];
            thread.world.flush();
            if is_over {
                self.merge.borrow_mut().settle_ending(thread.world.agent, thread.world.pace.is_stuck.get());
            } else {
                thread.life = Some(life);
            }
        }
        // A life owns its agent, which owns this.
        drop(self.threads.take());
    }

    fn earliest(&self) -> Option<(Nanos, usize)> {
        let threads = self.threads.borrow();
        let living = threads.iter().enumerate().filter(|(_, thread)| thread.life.is_some());
        living.filter_map(|(index, thread)| Some((thread.world.next_turn()?, index))).min()
    }

    /// A worker may have been simulated past the moment of its `terminate()`, or not yet up to it.
    fn stop_terminated(&self) {
        let now = self.earliest().map(|(at, _)| at);
        for thread in self.threads.borrow_mut().iter_mut() {
            let Some(parent) = thread.parent.as_ref().map(|parent| &parent.pace) else { continue };
            if let Some(at) = parent.terminated_at.get() {
                thread.world.terminate(at);
            }
            let Some(at) = thread.world.pace.terminated_at.get() else { continue };
            if thread.life.is_none() || now.is_none_or(|now| now >= at) {
                thread.life = None;
                self.merge.borrow_mut().cut(thread.world.agent, at);
            }
        }
    }
}
