//! Starting a worker and writing to it, which both hosts do alike.

use std::rc::{Rc, Weak};

use boa_engine::{Context, JsObject, JsResult};
use loopscope_model::{Mailbox, World, costs};
use loopscope_trace::{AgentId, Ending, Event, Limit, Nanos};

use crate::agent::{Agent, new_context};
use crate::callback::Callback;
use crate::script;

const MAX_WORKERS: u32 = 64;

pub struct Code {
    pub name: String,
    pub source: String,
    pub module: Option<bool>,
}

/// A worker's way to whoever made it.
pub struct Parent {
    mailbox: Weak<Mailbox<Callback>>,
}

/// The way to a worker.
pub struct Child {
    pub id: AgentId,
    agent: Rc<Agent>,
}

/// The `Worker` object of each worker that this agent made.
#[derive(Default)]
struct Children(Vec<(AgentId, JsObject)>);

impl Child {
    /// It takes letters at once, but runs nothing until it is started.
    pub fn new(object: &JsObject, code: &Code, context: &mut Context) -> JsResult<Self> {
        let parent = Agent::of(context);
        if parent.agents.count() > MAX_WORKERS as usize {
            return Err(parent.stop(Ending::Refused(Limit::Workers(MAX_WORKERS))));
        }
        let runs_snippet = parent.parent.is_none() && code.source == parent.scripts.entry().1.source();
        let world = parent.agents.add(Some(&parent.world), runs_snippet);
        let (id, link) = (world.agent, Parent { mailbox: Rc::downgrade(parent.mailbox()) });
        let mut children = context.remove_data::<Children>().unwrap_or_default();
        children.0.push((id, object.clone()));
        context.insert_data(*children);
        let agent = Agent::new(&parent.agents, world, parent.host(), parent.scenario.clone(), Some(link));
        parent.inspector.get().inspect(|inspector| inspector.inspection.follow(&agent, runs_snippet));
        agent.scripts.origin.replace(parent.scripts.origin.borrow().clone().filter(|_| runs_snippet));
        parent.rehearsal.get().inspect(|rehearsal| agent.rehearse(rehearsal));
        Ok(Self { id, agent })
    }

    pub fn world(&self) -> &World {
        &self.agent.world
    }

    /// `prepare` runs in the worker before its script does, and `finish` after its ending.
    pub fn start(&self, at: Nanos, code: Code, prepare: Callback, finish: fn(&mut Context)) {
        let agent = Rc::clone(&self.agent);
        self.agent.agents.start(self.world(), at, async move {
            let Ok(context) = &mut agent.halt_on_error(new_context(&agent)) else { return };
            agent.world.record(Event::WorkerStarted { name: code.name.as_str().into() });
            // A mistake in a worker's text is its own uncaught error, not the snippet's.
            let source = script::as_javascript(&code.name, &code.source, context).unwrap_or(code.source);
            let entry = script::prepare_entry(&source, code.module, context).or_else(|ending| match ending {
                Ending::SyntaxError { message, .. } => {
                    script::prepare_entry(&format!("throw new SyntaxError({message:?})"), Some(false), context)
                }
                refusal => Err(refusal),
            });
            match entry.map_err(|ending| agent.world.end(ending)) {
                Ok(entry) if agent.halt_on_error(prepare.call(&[], context)).is_ok() => {
                    agent.live(entry, context).await
                }
                _ => return,
            }
            finish(context);
        });
    }

    /// Has the worker take `steps`, which must capture none of this agent's objects, between two of its tasks.
    pub fn tell(&self, context: &Context, steps: impl FnOnce(&mut Context) -> JsResult<()> + 'static) {
        self.agent.mailbox().post(&Agent::of(context).world, costs::MESSAGE_DELAY, Callback::once(steps));
    }
}

/// The same, from a worker to its parent. `steps` is handed the `Worker` object.
pub fn tell_parent(
    delay: Nanos,
    context: &Context,
    steps: impl FnOnce(JsObject, &mut Context) -> JsResult<()> + 'static,
) {
    let agent = Agent::of(context);
    let (id, Some(mailbox)) = (agent.world.agent, agent.parent.as_ref().and_then(|parent| parent.mailbox.upgrade()))
    else {
        return;
    };
    let letter = Callback::once(move |context| {
        let known =
            context.get_data::<Children>().and_then(|children| children.0.iter().find(|(child, _)| *child == id));
        known.map(|(_, object)| object.clone()).map_or(Ok(()), |object| steps(object, context))
    });
    mailbox.post(&agent.world, delay, letter);
}
