//! A process from start to exit, and what it does about errors that nothing handled.

use std::cell::{Cell, RefCell};

use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsNativeError, JsResult, JsValue, js_string};
use loopscope_model::node::ProcessHost;
use loopscope_model::{Halt, Host};
use loopscope_trace::{Card, Ending, EngineJob, ExitReason, JobKind, Label, Level};

use super::errors::with_code;
use super::{emitter, modules, process, warnings};
use crate::agent::{Agent, Engine, caught, unwind};
use crate::callback::Callback;
use crate::common::api::{Members, text};
use crate::common::console::{write, write_failure};
use crate::script::{self, EntryScript, label_of};

const FAILURE: u8 = 1;
const HANDLER_FAILED: u8 = 7;
const UNSETTLED_AWAIT: u8 = 13;

#[derive(Default)]
pub struct Life {
    exiting: Cell<bool>,
    exit_code: Cell<Option<i32>>,
    /// The entry module's promise, if it reached a top-level `await`.
    evaluation: RefCell<Option<JsPromise>>,
}

fn life(context: &Context) -> &Life {
    context.get_data().expect("the Node host is installed")
}

pub fn is_exiting(context: &Context) -> bool {
    life(context).exiting.get()
}

pub async fn run(card: Card, entry: EntryScript, context: &mut Context) -> Result<Ending, Halt> {
    let script = Callback::once(move |context| match entry {
        EntryScript::Script(script) => modules::run_common_js(&script, context),
        EntryScript::Module(module) => {
            match EntryScript::evaluate_module(&module, context) {
                Ok(evaluation) => drop(life(context).evaluation.replace(evaluation)),
                Err(error) => Agent::of(context).throw_from_microtask(JsError::from_opaque(caught(error, context)?)),
            }
            Ok(())
        }
    });
    let (agent, engine) = (Agent::of(context), &mut Engine::new(context));
    agent.node().run(engine, card, script).await?;

    let evaluation = life(engine.context).evaluation.take();
    let unsettled = evaluation.is_some_and(|promise| promise.state() == PromiseState::Pending);
    engine.call(Callback::once(move |context| {
        if unsettled && given_exit_code(context).is_none() {
            write(Level::Warn, "Warning: Detected unsettled top-level await\n", context)?;
            set_exit_code(Some(UNSETTLED_AWAIT.into()), context);
        }
        emit_exit(context)
    }))?;
    agent.node().run_microtasks(engine)?;
    let status = status(0, engine.context);
    Ok(Ending::Exited { status, why: if unsettled { ExitReason::UnsettledAwait } else { ExitReason::LoopEmpty } })
}

pub fn given_exit_code(context: &Context) -> Option<i32> {
    life(context).exit_code.get()
}

pub fn set_exit_code(code: Option<i32>, context: &Context) {
    life(context).exit_code.set(code);
}

/// The system keeps only the code's low byte.
fn status(otherwise: u8, context: &Context) -> u8 {
    given_exit_code(context).map_or(otherwise, |code| code as u8)
}

/// Calls the process's listeners for an event, each as a job of its own. Returns whether there were any.
fn emit(name: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<bool> {
    let (agent, process) = (Agent::of(context), process::object(context)?);
    let listeners = emitter::listeners(&process, &text(name), context)?;
    for listener in &listeners {
        let label = match label_of(&emitter::unwrapped(listener, context)?, context) {
            Label::None => Label::Code(name.into()),
            label => label,
        };
        let steps = || {
            let result = listener.call(&process.clone().into(), arguments, context);
            Ok(script::catch_up(context).and(result))
        };
        agent.world.invoke(Card { kind: JobKind::Listener, label, span: None }, steps).map_err(unwind)??;
    }
    Ok(!listeners.is_empty())
}

fn emit_exit(context: &mut Context) -> JsResult<()> {
    if !life(context).exiting.replace(true) {
        emit("exit", &[given_exit_code(context).unwrap_or(0).into()], context)?;
    }
    Ok(())
}

/// Leaves without `beforeExit`, and without running anything that is queued. Returns the error to unwind with.
pub fn exit_now(why: ExitReason, context: &mut Context) -> JsResult<JsError> {
    emit_exit(context)?;
    Ok(Agent::of(context).stop(Ending::Exited { status: status(0, context), why }))
}

pub fn report_exception(exception: &JsValue, context: &mut Context) -> JsResult<()> {
    raise(exception, ExitReason::UncaughtException, context)
}

fn raise(exception: &JsValue, why: ExitReason, context: &mut Context) -> JsResult<()> {
    let agent = Agent::of(context);
    let (origin, level) = match why {
        ExitReason::UnhandledRejection => ("unhandledRejection", Level::Unhandled),
        _ => ("uncaughtException", Level::Uncaught),
    };
    let arguments = [exception.clone(), text(origin)];
    let handled = emit("uncaughtExceptionMonitor", &arguments, context)
        .and_then(|_| emit("uncaughtException", &arguments, context));
    match handled {
        Ok(true) => {
            // Node's way to make sure that the ticks it is about to skip still get a drain.
            let card = Card { kind: JobKind::Engine(EngineJob::Internal), label: Label::None, span: None };
            agent.node().set_immediate(card, Callback::once(|_| Ok(())));
            Ok(())
        }
        Ok(false) => {
            if !super::worker_threads::forward_error(exception, context)? {
                write_failure(level, "", exception, context)?;
            }
            if !is_exiting(context) {
                set_exit_code(Some(FAILURE.into()), context);
            }
            // A throw from an `exit` listener changes nothing now.
            emit_exit(context).or_else(|error| caught(error, context).map(drop))?;
            Err(agent.stop(Ending::Exited { status: status(FAILURE, context), why }))
        }
        Err(error) => {
            write_failure(Level::Uncaught, "", &caught(error, context)?, context)?;
            Err(agent.stop(Ending::Exited { status: HANDLER_FAILED, why: ExitReason::UncaughtException }))
        }
    }
}

/// Node's `processPromiseRejections`. There is no drain between two reports.
fn report_rejections(context: &mut Context) -> JsResult<bool> {
    let agent = Agent::of(context);
    let (handled_late, rejected) = (agent.rejections.take_handled_late(), agent.rejections.take_fresh());
    let any = !handled_late.is_empty() || !rejected.is_empty();
    for promise in handled_late {
        if !emit("rejectionHandled", &[promise.into()], context)? {
            let message = "Promise rejection was handled asynchronously";
            warnings::emit(warnings::create("PromiseRejectionHandledWarning", message, context), context);
        }
    }
    for promise in rejected {
        agent.world.scopes.current.set(agent.rejections.take_scope(&promise));
        if let Some(reason) = agent.rejections.begin_report(&promise)
            && !emit("unhandledRejection", &[reason.clone(), promise.into()], context)?
        {
            raise(&as_error(reason, context)?, ExitReason::UnhandledRejection, context)?;
        }
    }
    Ok(any)
}

fn as_error(reason: JsValue, context: &mut Context) -> JsResult<JsValue> {
    if let Some(object) = reason.as_object()
        && object.has_property(js_string!("stack"), context)?
    {
        return Ok(reason);
    }
    let shown = if reason.is_object() { "#<Object>".into() } else { loopscope_inspect::format(&[reason], context)? };
    let message = format!(
        "This error originated either by throwing inside of an async function without a catch block, or by rejecting \
         a promise which was not handled with .catch(). The promise rejected with the reason \"{shown}\"."
    );
    let error = with_code(JsNativeError::error(), "ERR_UNHANDLED_REJECTION", message, context);
    Ok(Members::of(&error, context).hidden("name", text("UnhandledPromiseRejection")).object.into())
}

impl ProcessHost for Engine<'_> {
    fn report_rejections(&mut self) -> Result<bool, Halt> {
        let reported = report_rejections(self.context);
        let reported = reported.or_else(|error| self.agent.report_exception(error, self.context).map(|()| true));
        self.agent.halt_on_error(reported)
    }

    fn emit_before_exit(&mut self) -> Result<(), Halt> {
        self.agent.world.scopes.current.set(None);
        self.call(Callback::once(|context| {
            emit("beforeExit", &[given_exit_code(context).unwrap_or(0).into()], context)
        }))
        .map(drop)
    }
}
