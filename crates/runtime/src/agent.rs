//! One thread of JavaScript: a Boa context, the loop that drives it, and what the runtime knows about it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use boa_engine::error::EngineError;
use boa_engine::optimizer::OptimizerOptions;
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue};
use loopscope_model::browser::WindowLoop;
use loopscope_model::costs::{BUDGET, Cost};
use loopscope_model::node::NodeLoop;
use loopscope_model::{Agents, Completion, Halt, Mailbox, Queue, World};
use loopscope_source::Runnable;
use loopscope_trace::{Card, Ending, Event, Host, JobKind, Label, Options, Preparation, Scenario};
use rustc_hash::FxHashMap;

use crate::callback::Callback;
use crate::common::workers::Parent;
use crate::inspecting::{self, Inspector};
use crate::paste::{self, Rehearsal};
use crate::promises::{PromiseHooks, Reactions, Rejections};
use crate::script::{CallStack, EntryScript, Loader, Scripts};
use crate::{browser, common, node, promises, script};

/// Boa's own limits are only a backstop for code that has no hooks.
const BACKSTOP_FRAMES: usize = 30_000;
const BACKSTOP_STACK_SLOTS: usize = 1 << 24;

pub enum EventLoop {
    Window(Box<WindowLoop<Callback>>),
    Node(Box<NodeLoop<Callback>>),
}

/// Lives in the context's data. No JavaScript value may own it: it owns such values, so the cycle would leak.
pub struct Agent {
    pub world: Rc<World>,
    pub agents: Rc<Agents>,
    pub event_loop: EventLoop,
    pub scenario: Scenario,
    /// How a worker reaches whoever made it.
    pub parent: Option<Parent>,
    /// Set in a run whose only purpose is to find what the scenario lacks.
    pub rehearsal: OnceCell<Rc<Rehearsal>>,
    /// Set in an inspecting run.
    pub inspector: OnceCell<Rc<Inspector>>,
    pub scripts: Scripts,
    pub stack: CallStack,
    pub reactions: Reactions,
    pub rejections: Rejections,
    /// Prototypes and modules, each built on first use.
    built: RefCell<FxHashMap<&'static str, JsObject>>,
}

impl Agent {
    pub fn of(context: &Context) -> Rc<Self> {
        Rc::clone(context.get_data().expect("a context is made with its agent"))
    }

    /// The loop, for an API that only the browser host installs.
    pub fn window(&self) -> &WindowLoop<Callback> {
        let EventLoop::Window(window) = &self.event_loop else { unreachable!("a browser API in Node") };
        window
    }

    /// The loop, for an API that only the Node host installs.
    pub fn node(&self) -> &NodeLoop<Callback> {
        let EventLoop::Node(node) = &self.event_loop else { unreachable!("a Node API in a browser") };
        node
    }

    pub fn host(&self) -> Host {
        match self.event_loop {
            EventLoop::Window(_) => Host::Browser,
            EventLoop::Node(_) => Host::Node,
        }
    }

    pub fn microtasks(&self) -> &Queue<Callback> {
        match &self.event_loop {
            EventLoop::Window(window) => &window.microtasks,
            EventLoop::Node(node) => &node.microtasks,
        }
    }

    pub fn mailbox(&self) -> &Rc<Mailbox<Callback>> {
        match &self.event_loop {
            EventLoop::Window(window) => &window.mailbox,
            EventLoop::Node(node) => &node.mailbox,
        }
    }

    /// A card for a job that the running code is making.
    pub fn card(&self, kind: JobKind, label: Label) -> Card {
        Card { kind, label, span: self.world.here() }
    }

    /// Ends the run from inside JavaScript.
    pub fn stop(&self, ending: Ending) -> JsError {
        unwind(self.world.end(ending))
    }

    /// Hands an exception that nothing caught to the host. Fails if that is the end of the run.
    pub fn report_exception(&self, error: JsError, context: &mut Context) -> JsResult<()> {
        let exception = caught(error, context)?;
        match self.host() {
            Host::Browser => browser::report_exception(&exception, context),
            Host::Node => node::report_exception(&exception, context),
        }
    }

    /// Takes the result of the runtime's own steps back to the loop.
    pub fn halt_on_error<T>(&self, result: JsResult<T>) -> Result<T, Halt> {
        self.world.check()?;
        result.map_err(|error| match error.as_engine() {
            Some(EngineError::RuntimeLimit(_)) => self.world.run_away(),
            _ => self.world.end(Ending::Crashed { message: error.to_string() }),
        })
    }
}

/// Builds an object once a run.
pub fn once(
    key: &'static str,
    context: &mut Context,
    build: impl FnOnce(&mut Context) -> JsResult<JsObject>,
) -> JsResult<JsObject> {
    let agent = Agent::of(context);
    if let Some(object) = agent.built.borrow().get(key) {
        return Ok(object.clone());
    }
    let object = build(context)?;
    agent.built.borrow_mut().insert(key, object.clone());
    Ok(object)
}

/// An API's own Rust state, made on first use.
pub fn state<T: Default + 'static>(context: &mut Context) -> Rc<T> {
    if !context.has_data::<Rc<T>>() {
        context.insert_data(Rc::<T>::default());
    }
    context.get_data().cloned().unwrap_or_default()
}

/// An ordinary exception, since Boa panics on an uncatchable one in async code. Catching it achieves nothing:
/// the world remembers the halt, records no more, and has every hook and API throw again.
pub fn unwind(_: Halt) -> JsError {
    JsError::from_opaque(JsValue::null())
}

/// What a `catch` block would get. A halt stays an error.
pub fn caught(error: JsError, context: &mut Context) -> JsResult<JsValue> {
    let exception = error.into_opaque(context)?;
    script::catch_up(context)?;
    loopscope_dialect::reword(&exception, context);
    Ok(exception)
}

/// Boa, as the loops see it.
pub struct Engine<'c> {
    pub agent: Rc<Agent>,
    pub context: &'c mut Context,
}

impl<'c> Engine<'c> {
    pub fn new(context: &'c mut Context) -> Self {
        Self { agent: Agent::of(context), context }
    }
}

impl loopscope_model::Host for Engine<'_> {
    type Callback = Callback;

    fn call(&mut self, callback: Callback) -> Result<Completion, Halt> {
        let result = match callback.call(&[], self.context) {
            Ok(_) => script::catch_up(self.context).map(|()| Completion::Returned),
            Err(error) => self.agent.report_exception(error, self.context).map(|()| Completion::Threw),
        };
        self.agent.halt_on_error(result)
    }
}

impl Agent {
    pub fn new(
        agents: &Rc<Agents>,
        world: Rc<World>,
        host: Host,
        scenario: Scenario,
        parent: Option<Parent>,
    ) -> Rc<Self> {
        Rc::new(Self {
            event_loop: match host {
                Host::Browser => EventLoop::Window(Box::new(WindowLoop::new(Rc::clone(&world)))),
                Host::Node => EventLoop::Node(Box::new(NodeLoop::new(Rc::clone(&world)))),
            },
            world,
            agents: Rc::clone(agents),
            scenario,
            parent,
            rehearsal: OnceCell::new(),
            inspector: OnceCell::new(),
            scripts: Scripts::default(),
            stack: CallStack::default(),
            reactions: Reactions::default(),
            rejections: Rejections::default(),
            built: RefCell::default(),
        })
    }

    /// A rehearsal gets a tenth of the budget, so that a runaway does not hold up a paste.
    pub fn rehearse(&self, rehearsal: &Rc<Rehearsal>) {
        self.rehearsal.get_or_init(|| Rc::clone(rehearsal));
        self.world.spend(Cost { time: 0, budget: BUDGET - BUDGET / 10 }).ok();
    }

    /// Runs the entry script and then the loop, to the agent's ending.
    pub async fn live(&self, entry: EntryScript, context: &mut Context) {
        let card = self.card(if entry.is_module() { JobKind::Module } else { JobKind::Script }, Label::None);
        let ending = match self.host() {
            Host::Browser => browser::run(card, entry, context).await,
            Host::Node => node::run(card, entry, context).await,
        };
        if let Ok(ending) = ending {
            self.world.end(ending);
        }
    }
}

pub fn run(agents: &Rc<Agents>, source: &str, options: &Options) {
    add_main(agents, source, options);
    agents.run();
}

/// Makes the agent that will run the snippet.
pub fn add_main(agents: &Rc<Agents>, source: &str, options: &Options) -> Rc<Agent> {
    let mut runnable = Runnable::of(source, options);
    let stand_ins = if options.stand_ins { paste::stand_ins(&runnable) } else { Scenario::default() };
    runnable.options.scenario.add(&stand_ins);
    add_prepared(agents, runnable, stand_ins, None)
}

pub fn start(agents: &Rc<Agents>, runnable: Runnable, stand_ins: Scenario, rehearsal: Option<Rc<Rehearsal>>) {
    add_prepared(agents, runnable, stand_ins, rehearsal);
    agents.run();
}

/// `stand_ins` are in the scenario already, and only to be told of.
fn add_prepared(
    agents: &Rc<Agents>,
    runnable: Runnable,
    stand_ins: Scenario,
    rehearsal: Option<Rc<Rehearsal>>,
) -> Rc<Agent> {
    let Runnable { source, options, repairs, origin } = runnable;
    options.budget.inspect(|&budgets| agents.allow(budgets));
    let agent = Agent::new(agents, agents.add(None, true), options.host, options.scenario, None);
    agent.scripts.origin.replace(origin);
    let (main, module) = (Rc::clone(&agent), options.module);
    agents.start(&main.world, 0, async move {
        rehearsal.inspect(|rehearsal| agent.rehearse(rehearsal));
        let Ok(context) = &mut agent.halt_on_error(new_context(&agent)) else { return };
        let entry = source.and_then(|source| script::prepare_entry(&source, module, context));
        if let Ok(entry) = &entry {
            agent.world.record(Event::Began { host: agent.host(), module: entry.is_module() });
        }
        if !repairs.is_empty() || !stand_ins.is_empty() {
            agent.world.record(Event::Prepared(Box::new(Preparation { repairs, stand_ins })));
        }
        match entry {
            Ok(entry) => agent.live(entry, context).await,
            Err(ending) => drop(agent.world.end(ending)),
        }
    });
    main
}

pub fn new_context(agent: &Rc<Agent>) -> JsResult<Context> {
    let hooks = Rc::new(PromiseHooks);
    let mut context = Context::builder()
        .host_hooks(Rc::clone(&hooks))
        .job_executor(hooks)
        .module_loader(Rc::new(Loader))
        .clock(Rc::new(common::clock::VirtualClock(Rc::clone(&agent.world))))
        .build()?;
    context.insert_data(Rc::clone(agent));
    // Folding constants would undo the brackets that keep positions exact.
    context.set_optimizer_options(OptimizerOptions::empty());
    let limits = context.runtime_limits_mut();
    limits.set_recursion_limit(BACKSTOP_FRAMES);
    limits.set_stack_size_limit(BACKSTOP_STACK_SLOTS);
    limits.set_loop_iteration_limit(agent.world.budget() * 2);

    script::install(&mut context)?;
    inspecting::install(&mut context)?;
    promises::install(&mut context)?;
    common::install(&mut context)?;
    match agent.host() {
        Host::Browser => browser::install(&mut context)?,
        Host::Node => node::install(&mut context)?,
    }
    if agent.rehearsal.get().is_some() {
        paste::install_probes(&mut context)?;
    }
    Ok(context)
}
