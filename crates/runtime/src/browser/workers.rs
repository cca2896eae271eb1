//! Dedicated workers: the `Worker` object, and the global scope inside one.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_model::browser::TaskSource;
use loopscope_model::costs;
use loopscope_trace::{JobKind, Label};
use rustc_hash::FxHashMap;

use super::errors;
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, class, option, text, type_error};
use crate::common::events::{ERROR_EVENT, Spread, dispatch, dom_error, fire, target_class};
use crate::common::ports::fire_message;
use crate::common::structured::Message;
use crate::common::web::{blob, url};
use crate::common::workers::{Child, Code, tell_parent};

#[derive(Default, Trace, Finalize, JsData)]
struct Worker {
    terminated: Cell<bool>,
}

/// A worker whose script could not be fetched has no child.
#[derive(Default)]
struct Children(RefCell<FxHashMap<JsObject, Rc<Child>>>);

pub fn worker_class(context: &mut Context) -> JsResult<JsObject> {
    once("Worker", context, |context| {
        context.insert_data(Children::default());
        let worker = class("Worker", 1, construct, Some(&target_class(context)?), context)?;
        Members::of(&worker.prototype, context)
            .method("postMessage", 1, post_to_worker)
            .method("terminate", 0, terminate)
            .handlers(&["message", "messageerror", "error"])
            .tagged("Worker")
            .guarded_as("Worker")?;
        Ok(worker.constructor)
    })
}

/// The script's name and, if it can be had, its text.
fn fetch_script(given: &str, context: &mut Context) -> JsResult<(String, Option<String>)> {
    if given.starts_with("blob:") {
        return Ok(("blob".to_owned(), blob::at_object_url(given, context).map(|blob| blob.text())));
    }
    let refusal = |problem: String| format!("Failed to construct 'Worker': {problem}");
    let Some(address) = url::resolve(given, context)? else {
        return Err(dom_error("SyntaxError", &refusal(format!("'{given}' is not a valid URL.")), context));
    };
    if address.scheme() == "data" {
        return Err(crate::common::unmodelled::not_modelled("a Worker from a data: URL", context));
    }
    let origin = url::page_url().origin();
    if address.origin() != origin {
        let problem =
            format!("Script at '{address}' cannot be accessed from origin '{}'.", origin.ascii_serialization());
        return Err(dom_error("SecurityError", &refusal(problem), context));
    }
    let name = address.path().trim_start_matches('/');
    Ok((name.to_owned(), Agent::of(context).scenario.files.get(name).cloned()))
}

fn construct(prototype: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let missing = || type_error("Failed to construct 'Worker': 1 argument required, but only 0 present.");
    let given = arguments.first().ok_or_else(missing)?.to_string(context)?.to_std_string_lossy();
    let (agent, options) = (Agent::of(context), arguments.get_or_undefined(1));
    let module = Some(option(options, "type", context)? == text("module"));
    let own_name = option(options, "name", context)?.as_string().unwrap_or_default();
    let worker = JsObject::from_proto_and_data(prototype.as_object(), Worker::default());

    let start = match fetch_script(&given, context)? {
        (name, Some(source)) => {
            let code = Code { name, source, module };
            let child = Rc::new(Child::new(&worker, &code, context)?);
            if let Some(children) = context.get_data::<Children>() {
                children.0.borrow_mut().insert(worker.clone(), Rc::clone(&child));
            }
            let prepare = Callback::once(move |context| {
                Members::of(&context.global_object(), context).value("name", own_name);
                Ok(())
            });
            Callback::once(move |context| {
                child.start(Agent::of(context).world.now() + costs::BROWSER_WORKER_START, code, prepare, |_| {});
                Ok(())
            })
        }
        (_, None) => {
            let worker = worker.clone();
            Callback::once(move |context| {
                queue_news(worker, Label::Code("error".into()), context, |worker, context| {
                    fire(worker, "error", context)
                });
                Ok(())
            })
        }
    };
    // In Chromium a worker cannot start while its page is busy, and a letter waits for just that.
    agent.mailbox().post(&agent.world, costs::WORKER_SCRIPT_FETCH, start);
    Ok(worker.into())
}

fn child(this: &JsValue, context: &Context) -> JsResult<Option<Rc<Child>>> {
    let worker = this.as_object().filter(JsObject::is::<Worker>).ok_or_else(|| type_error("Illegal invocation"))?;
    Ok(context.get_data::<Children>().and_then(|children| children.0.borrow().get(&worker).cloned()))
}

fn terminate(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    child(this, context)?.inspect(|child| child.world().terminate(Agent::of(context).world.now()));
    this.to_object(context)?.downcast_ref::<Worker>().inspect(|worker| worker.terminated.set(true));
    Ok(JsValue::undefined())
}

fn post_to_worker(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let message = Message::from_arguments("'postMessage' on 'Worker'", arguments, context)?;
    if let Some(child) = child(this, context)? {
        child.tell(context, |context| {
            queue_message(context.global_object(), message, context);
            Ok(())
        });
    }
    Ok(JsValue::undefined())
}

fn queue_message(target: JsObject, message: Message, context: &Context) {
    queue_news(target, message.label.clone(), context, move |target, context| {
        let (data, ports) = message.read(context)?;
        fire_message(target, data, ports, &[], context)
    });
}

/// Queues a task that does nothing if, by its turn, its target is a terminated worker.
fn queue_news(
    target: JsObject,
    label: Label,
    context: &Context,
    steps: impl FnOnce(&JsObject, &mut Context) -> JsResult<()> + 'static,
) {
    let agent = Agent::of(context);
    let callback = Callback::once(move |context| {
        let terminated = target.downcast_ref::<Worker>().is_some_and(|worker| worker.terminated.get());
        if terminated { Ok(()) } else { steps(&target, context) }
    });
    agent.window().queue_task(TaskSource::PostedMessage, agent.card(JobKind::Message, label), callback);
}

/// An error that the worker's own listeners did not cancel fires at its `Worker`, and then at the parent's global.
pub fn pass_error_to_parent(fields: Vec<(&'static str, JsValue)>, context: &Context) {
    tell_parent(costs::MESSAGE_DELAY, context, |worker, context| {
        queue_news(worker, Label::Code("error".into()), context, move |worker, context| {
            let event = ERROR_EVENT.create("error", Spread::CANCELABLE, &fields, context)?;
            if dispatch(worker, &event, context)? { errors::report_from_worker(fields, context) } else { Ok(()) }
        });
        Ok(())
    });
}

/// What a worker's global object has and a window's does not.
pub fn define_scope(scope: Members) -> Members {
    scope
        .method("postMessage", 1, |_, arguments, context| {
            let message = Message::from_arguments("'postMessage' on 'DedicatedWorkerGlobalScope'", arguments, context)?;
            tell_parent(costs::MESSAGE_DELAY, context, |worker, context| {
                queue_message(worker, message, context);
                Ok(())
            });
            Ok(JsValue::undefined())
        })
        .method("close", 0, |_, _, context| {
            Agent::of(context).window().closing.set(true);
            Ok(JsValue::undefined())
        })
        .handlers(&["message", "messageerror"])
        .tagged("DedicatedWorkerGlobalScope")
}
