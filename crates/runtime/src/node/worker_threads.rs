//! `node:worker_threads`.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsData, JsNativeError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_model::costs;
use loopscope_model::node::HandleId;
use loopscope_trace::{AgentId, Ending, HandleKind, JobKind, Label, Level, Nanos};
use rustc_hash::FxHashMap;

use super::errors::{invalid_argument, throw, with_code};
use super::{emitter, module_files, url};
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, class, option, text, type_error};
use crate::common::console;
use crate::common::ports::{self, Port};
use crate::common::structured::{Message, transfer_list};
use crate::common::unmodelled::not_modelled;
use crate::common::workers::{Child, Code, tell_parent};

const TERMINATED: u8 = 1;
const UNMODELLED_OPTIONS: [&str; 5] = ["stdin", "stdout", "stderr", "resourceLimits", "argv"];

/// What the parent knows of a worker that has not exited.
struct Running {
    child: Child,
    port: Port,
    handle: HandleId,
    online_at: Nanos,
    /// Resolves the promise of each `terminate()`.
    awaiting_exit: RefCell<Vec<JsObject>>,
}

#[derive(Default)]
struct Workers(RefCell<FxHashMap<JsObject, Rc<Running>>>);

#[derive(Trace, Finalize, JsData)]
struct IsWorker;

/// What a worker knows of itself.
struct Inside {
    parent_port: JsObject,
    data: JsValue,
    /// Output that waits until the parent has taken the last lot, while one is on its way.
    unsent: RefCell<Option<Vec<(Level, String)>>>,
}

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    let inside = context.get_data::<Inside>().map(|inside| (inside.parent_port.clone().into(), inside.data.clone()));
    let (AgentId(id), is_main) = (Agent::of(context).world.agent, inside.is_none());
    let (port, data) = inside.unwrap_or((JsValue::null(), JsValue::null()));
    Members::of_new_object(context)
        .value("isMainThread", is_main)
        .value("threadId", id)
        .value("parentPort", port)
        .value("workerData", data)
        .lazy("Worker", worker_class)
        .lazy("MessageChannel", ports::channel_class)
        .lazy("MessagePort", ports::port_class)
        .guarded_as("node:worker_threads")
}

fn worker_class(context: &mut Context) -> JsResult<JsObject> {
    once("Worker", context, |context| {
        context.insert_data(Workers::default());
        let worker = class("Worker", 1, construct, Some(&emitter::class(context)?), context)?;
        Members::of(&worker.prototype, context)
            .method("postMessage", 1, |this, arguments, context| {
                let message = Message::from_arguments("postMessage", arguments, context)?;
                running(this, context)?.inspect(|running| ports::post(&running.port, Some(message), context));
                Ok(JsValue::undefined())
            })
            .method("terminate", 0, terminate)
            .method("ref", 0, |this, _, context| set_ref(this, true, context))
            .method("unref", 0, |this, _, context| set_ref(this, false, context))
            .guarded_as("Worker")?;
        Ok(worker.constructor)
    })
}

/// `None` once it has exited.
fn running(this: &JsValue, context: &Context) -> JsResult<Option<Rc<Running>>> {
    let worker = this.as_object().filter(JsObject::is::<IsWorker>).ok_or_else(|| type_error("Illegal invocation"))?;
    Ok(context.get_data::<Workers>().and_then(|workers| workers.0.borrow().get(&worker).cloned()))
}

fn set_ref(this: &JsValue, refed: bool, context: &mut Context) -> JsResult<JsValue> {
    running(this, context)?.inspect(|running| Agent::of(context).node().set_handle_ref(running.handle, refed));
    Ok(JsValue::undefined())
}

fn code(given: &JsValue, options: &JsValue, context: &mut Context) -> JsResult<Code> {
    let path = match given.as_string().map(|given| given.to_std_string_lossy()) {
        Some(source) if option(options, "eval", context)?.to_boolean() => {
            return Ok(Code { name: "[worker eval]".into(), source, module: None });
        }
        Some(path) if ["/", "./", "../"].iter().any(|start| path.starts_with(start)) => path,
        Some(path) => {
            let message = format!(
                "The worker script or module filename must be an absolute path or a relative path starting with './' \
                 or '../'. Received \"{path}\""
            );
            return Err(throw(with_code(JsNativeError::typ(), "ERR_WORKER_PATH", message, context)));
        }
        None if given.is_object() => url::file_path(given, context)?,
        None => return Err(invalid_argument("filename", "of type string or an instance of URL", given, context)),
    };
    let source = module_files::read(&path, context).unwrap_or_else(|| {
        let message = format!("Cannot find module '{path}'");
        format!("throw Object.assign(new Error({message:?}), {{ code: 'MODULE_NOT_FOUND' }})")
    });
    let name = path.rsplit('/').next().unwrap_or_default().to_owned();
    Ok(Code { module: name.ends_with(".mjs").then_some(true), name, source })
}

fn construct(prototype: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, options) = (Agent::of(context), arguments.get_or_undefined(1));
    for name in UNMODELLED_OPTIONS {
        if option(options, name, context)?.to_boolean() {
            return Err(not_modelled(&format!("the Worker option {name}"), context));
        }
    }
    let code = code(arguments.get_or_undefined(0), options, context)?;
    let transfer = transfer_list(&option(options, "transferList", context)?, context)?;
    let data = Message::write("Worker", &option(options, "workerData", context)?, &transfer, context)?;

    let worker = JsObject::from_proto_and_data(prototype.as_object(), IsWorker);
    emitter::initialize(&worker, context)?;
    let (child, [port, inner_port]) = (Child::new(&worker, &code, context)?, Port::pair());
    Members::of(&worker, context).hidden("threadId", child.id.0);
    ports::adopt_for(&port, &worker, context)?;
    let handle = agent
        .node()
        .open_handle(agent.card(JobKind::Handle(HandleKind::Worker), Label::Code(code.name.as_str().into())));

    let prepare = Callback::once(move |context| {
        let inside = Inside {
            parent_port: ports::adopt(&inner_port, context)?,
            data: data.read(context)?.0,
            unsent: RefCell::default(),
        };
        context.insert_data(inside);
        report("online", costs::MESSAGE_DELAY, context, |worker, context| {
            emitter::emit(worker, &[text("online")], context).map(drop)
        });
        Ok(())
    });
    let online_at = agent.world.now() + costs::NODE_WORKER_START;
    child.start(online_at, code, prepare, finish);
    if let Some(workers) = context.get_data::<Workers>() {
        workers.0.borrow_mut().insert(
            worker.clone(),
            Rc::new(Running { child, port, handle, online_at, awaiting_exit: RefCell::default() }),
        );
    }
    Ok(worker.into())
}

/// Has the parent take `steps` in its poll phase, with the `Worker` object.
fn report(
    news: &'static str,
    delay: Nanos,
    context: &Context,
    steps: impl FnOnce(&JsObject, &mut Context) -> JsResult<()> + 'static,
) {
    tell_parent(delay, context, move |worker, context| hear(worker, news, 0, context, steps));
}

fn hear(
    worker: JsObject,
    news: &str,
    delay: Nanos,
    context: &Context,
    steps: impl FnOnce(&JsObject, &mut Context) -> JsResult<()> + 'static,
) -> JsResult<()> {
    if let Some(running) = running(&worker.clone().into(), context)? {
        let agent = Agent::of(context);
        let card = agent.card(JobKind::Message, Label::Code(format!("worker {news}").into()));
        let callback = Callback::once(move |context| steps(&worker, context));
        agent.node().add_io(running.handle, agent.world.now() + delay, card, callback);
    }
    Ok(())
}

/// A worker's output is written by its parent's loop. Returns false on the main thread.
pub fn forward_output(level: Level, text: &str, context: &Context) -> bool {
    let Some(inside) = context.get_data::<Inside>() else { return false };
    let mut unsent = inside.unsent.borrow_mut();
    match &mut *unsent {
        Some(waiting) => waiting.push((level, text.to_owned())),
        None => {
            *unsent = Some(Vec::new());
            send_output(vec![(level, text.to_owned())], context);
        }
    }
    true
}

fn send_output(writes: Vec<(Level, String)>, context: &Context) {
    report("output", costs::MESSAGE_DELAY, context, move |worker, context| {
        writes.iter().try_for_each(|(level, text)| console::write(*level, text, context))?;
        if let Some(running) = running(&worker.clone().into(), context)? {
            running.child.tell(context, |context| {
                send_unsent_output(context);
                Ok(())
            });
        }
        Ok(())
    });
}

fn send_unsent_output(context: &Context) {
    let Some(inside) = context.get_data::<Inside>() else { return };
    if let Some(writes) = inside.unsent.take().filter(|writes| !writes.is_empty()) {
        inside.unsent.replace(Some(Vec::new()));
        send_output(writes, context);
    }
}

/// Hands a fatal error to the parent. Returns false on the main thread.
pub fn forward_error(exception: &JsValue, context: &mut Context) -> JsResult<bool> {
    if !context.has_data::<Inside>() {
        return Ok(false);
    }
    // Unlike a clone, the copy keeps the error's own properties, such as `code`.
    let own = Members::of_new_object(context).object;
    if let Some(error) = exception.as_object() {
        for key in error.own_property_keys(context)? {
            let value = error.borrow().properties().get(&key).filter(|own| own.enumerable() == Some(true));
            if let Some(value) = value.as_ref().and_then(|own| own.value()).filter(|value| !value.is_object()) {
                own.set(key, value.clone(), false, context)?;
            }
        }
    }
    let copy = Message::write("throw", exception, &[], context);
    let copy =
        copy.or_else(|_| Message::write("throw", &text(&loopscope_inspect::preview(exception)), &[], context))?;
    let own = Message::write("throw", &own.into(), &[], context)?;
    report("error", costs::NODE_WORKER_STOP, context, move |worker, context| {
        let (error, own) = (copy.read(context)?.0, own.read(context)?.0.to_object(context)?);
        if let Some(error) = error.as_object() {
            for key in own.own_property_keys(context)? {
                error.set(key.clone(), own.get(key, context)?, false, context)?;
            }
        }
        emitter::emit(worker, &[text("error"), error], context).map(drop)
    });
    Ok(true)
}

fn finish(context: &mut Context) {
    if let Some(&Ending::Exited { status, .. }) = Agent::of(context).world.ending() {
        send_unsent_output(context);
        report("exit", costs::NODE_WORKER_STOP, context, move |worker, context| exited(worker, status, context));
    }
}

fn exited(worker: &JsObject, status: u8, context: &mut Context) -> JsResult<()> {
    let removed = context.get_data::<Workers>().and_then(|workers| workers.0.borrow_mut().remove(worker));
    let Some(running) = removed else { return Ok(()) };
    Agent::of(context).node().close_handle(running.handle, None);
    ports::drain(&running.port, context)?;
    Members::of(worker, context).hidden("threadId", -1);
    emitter::emit(worker, &[text("exit"), status.into()], context)?;
    running
        .awaiting_exit
        .take()
        .iter()
        .try_for_each(|resolve| resolve.call(&JsValue::undefined(), &[status.into()], context).map(drop))
}

fn terminate(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let Some(running) = running(this, context)? else {
        return JsPromise::resolve(JsValue::undefined(), context).map(Into::into);
    };
    let (agent, (promise, settle)) = (Agent::of(context), JsPromise::new_pending(context));
    running.awaiting_exit.borrow_mut().push(settle.resolve.clone().into());
    running.child.world().terminate(agent.world.now());
    agent.node().set_handle_ref(running.handle, true);
    // A worker that has not begun its script exits as if it had had nothing to do.
    let status = if agent.world.now() < running.online_at { 0 } else { TERMINATED };
    hear(this.to_object(context)?, "exit", costs::NODE_WORKER_STOP, context, move |worker, context| {
        exited(worker, status, context)
    })?;
    Ok(promise.into())
}
