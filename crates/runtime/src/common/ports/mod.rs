//! Carries messages from a channel into the loop of the agent that holds the receiving port.

mod channel;
mod classes;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use loopscope_model::node::HandleId;
use loopscope_model::{PortId, costs};
use loopscope_trace::{HandleKind, Host, JobKind, Label};
use rustc_hash::FxHashMap;

pub use channel::Port;
pub use classes::{channel_class, port_class};

use super::api::{prototype_of, text};
use super::events::{MESSAGE_EVENT, fire, listener_count, watch_listeners};
use super::structured::Message;
use crate::agent::Agent;
use crate::callback::Callback;
use crate::node::emitter;

/// A port, as the agent that holds it sees it.
struct Held {
    port: Port,
    object: JsObject,
    queue: PortId,
    /// How much of its inbox the loop has been given.
    handed_over: Cell<usize>,
    /// In Node, from when it first matters to the life of the loop.
    handle: Cell<Option<HandleId>>,
    is_listening: Cell<bool>,
    /// A Node `Worker` emits the messages of its hidden port as its own.
    emitter: RefCell<Option<JsObject>>,
}

#[derive(Default)]
struct HeldPorts(RefCell<FxHashMap<*const channel::End, Rc<Held>>>);

fn held(port: &Port, context: &Context) -> Option<Rc<Held>> {
    context.get_data::<HeldPorts>()?.0.borrow().get(&port.key()).cloned()
}

/// Makes the port this agent's, with whatever was sent to it meanwhile.
pub fn adopt(port: &Port, context: &mut Context) -> JsResult<JsObject> {
    let agent = Agent::of(context);
    let object = JsObject::from_proto_and_data(prototype_of(&port_class(context)?, context)?, port.clone());
    let queue = match agent.host() {
        Host::Browser => agent.window().open_port(),
        Host::Node => agent.node().open_port(),
    };
    let (handed_over, handle, is_listening, emitter) = Default::default();
    let held =
        Rc::new(Held { port: port.clone(), object: object.clone(), queue, handed_over, handle, is_listening, emitter });
    let ports = context.remove_data::<HeldPorts>().unwrap_or_default();
    ports.0.borrow_mut().insert(port.key(), Rc::clone(&held));
    context.insert_data(*ports);

    port.end().home.replace(Rc::downgrade(agent.mailbox()));
    for (arrives, _) in port.end().inbox.borrow().iter() {
        agent.mailbox().post(&agent.world, arrives.saturating_sub(agent.world.now()), hand_over_later(port));
    }
    let watcher = Callback::new(move |change, context| {
        match agent_host(context) {
            // Only `onmessage` starts a port by itself.
            Host::Browser if change == [text("message"), true.into()] => start(&held, context),
            Host::Browser => {}
            Host::Node => follow_listeners(&held, context)?,
        }
        Ok(JsValue::undefined())
    });
    watch_listeners(&object, watcher, context);
    Ok(object)
}

fn agent_host(context: &Context) -> Host {
    Agent::of(context).host()
}

/// Starts a port whose messages are `message` events of `emitter`.
pub fn adopt_for(port: &Port, emitter: &JsObject, context: &mut Context) -> JsResult<()> {
    adopt(port, context)?;
    if let Some(held) = held(port, context) {
        held.emitter.replace(Some(emitter.clone()));
        start(&held, context);
    }
    Ok(())
}

/// Lets go of a port that is closed or sent away. Its undelivered messages stay with it.
pub fn release(port: &Port, context: &mut Context) -> JsResult<()> {
    let removed = context.get_data::<HeldPorts>().and_then(|ports| ports.0.borrow_mut().remove(&port.key()));
    let (agent, Some(held)) = (Agent::of(context), removed) else { return Ok(()) };
    port.end().home.replace(Weak::new());
    if agent.host() == Host::Browser {
        agent.window().close_port(held.queue);
        return Ok(());
    }
    agent.node().close_port(held.queue);
    let (card, object) = (agent.card(JobKind::Close, Label::Code("port".into())), held.object.clone());
    let announce = Callback::once(move |context| {
        emitter::emit(&object, &[text("close")], context)?;
        fire(&object, "close", context)
    });
    agent.node().close_handle(handle(&held, context), Some((card, announce)));
    Ok(())
}

pub fn close(port: &Port, context: &mut Context) -> JsResult<()> {
    if held(port, context).is_some() && agent_host(context) == Host::Node {
        post(port, None, context);
    }
    port.end().closed.set(true);
    release(port, context)
}

pub fn post(port: &Port, message: Option<Message>, context: &mut Context) {
    let (agent, peer) = (Agent::of(context), port.peer());
    if port.end().closed.get() || peer.end().closed.get() {
        return;
    }
    let here = held(&peer, context);
    let delay = if here.is_some() { 0 } else { costs::MESSAGE_DELAY };
    peer.end().inbox.borrow_mut().push_back((agent.world.now() + delay, message));
    let home = peer.end().home.borrow().upgrade();
    match (here, home) {
        (Some(held), _) => hand_over(&held, context),
        (None, Some(home)) => home.post(&agent.world, delay, hand_over_later(&peer)),
        (None, None) => {}
    }
}

fn hand_over_later(port: &Port) -> Callback {
    let port = port.clone();
    Callback::once(move |context| {
        held(&port, context).inspect(|held| hand_over(held, context));
        Ok(())
    })
}

/// Gives the loop the messages that have arrived by now.
fn hand_over(held: &Rc<Held>, context: &Context) {
    let (agent, inbox) = (Agent::of(context), held.port.end().inbox.borrow());
    for (_, message) in inbox.range(held.handed_over.get()..).take_while(|(arrives, _)| *arrives <= agent.world.now()) {
        held.handed_over.update(|count| count + 1);
        let label = message.as_ref().map_or(Label::Code("close".into()), |message| message.label.clone());
        let (card, receiver) = (agent.card(JobKind::Message, label), Rc::clone(held));
        let callback = Callback::once(move |context| deliver_next(&receiver, context));
        match agent.host() {
            Host::Browser => agent.window().post_to_port(held.queue, card, callback),
            Host::Node => agent.node().post_to_port(held.queue, card, callback),
        }
    }
    // Node notices that the other end has closed even with no listener.
    if matches!(inbox.front(), Some((_, None))) {
        start(held, context);
    }
}

fn deliver_next(receiver: &Rc<Held>, context: &mut Context) -> JsResult<()> {
    let port = &receiver.port;
    let is_still_held = held(port, context).is_some_and(|held| Rc::ptr_eq(&held, receiver));
    let Some((_, message)) = is_still_held.then(|| port.end().inbox.borrow_mut().pop_front()).flatten() else {
        return Ok(());
    };
    receiver.handed_over.update(|count| count.saturating_sub(1));
    let Some(message) = message else { return close(port, context) };

    let (agent, (data, ports)) = (Agent::of(context), message.read(context)?);
    if agent.host() == Host::Node {
        let emitter = receiver.emitter.borrow().clone();
        emitter::emit(emitter.as_ref().unwrap_or(&receiver.object), &[text("message"), data.clone()], context)?;
    }
    fire_message(&receiver.object, data, ports, &[], context)?;
    match agent.host() {
        Host::Browser => agent.window().port_delivered(receiver.queue),
        Host::Node => follow_listeners(receiver, context)?,
    }
    Ok(())
}

/// Delivers at once all that is left for a port whose other end is gone.
pub fn drain(port: &Port, context: &mut Context) -> JsResult<()> {
    while let Some(held) = held(port, context).filter(|held| held.handed_over.get() > 0) {
        deliver_next(&held, context)?;
    }
    close(port, context)
}

pub fn fire_message(
    target: &JsObject,
    data: JsValue,
    ports: Vec<JsValue>,
    more: &[(&str, JsValue)],
    context: &mut Context,
) -> JsResult<()> {
    let fields = [&[("data", data), ("ports", JsArray::from_iter(ports, context).into())], more].concat();
    MESSAGE_EVENT.fire(target, "message", &fields, context)
}

fn start(held: &Held, context: &Context) {
    let agent = Agent::of(context);
    match agent.host() {
        Host::Browser => agent.window().start_port(held.queue),
        Host::Node => agent.node().set_port_started(held.queue, true),
    }
}

fn handle(held: &Held, context: &Context) -> HandleId {
    let agent = Agent::of(context);
    let open =
        || agent.node().open_handle(agent.card(JobKind::Handle(HandleKind::Port), Label::Code("MessagePort".into())));
    let handle = held.handle.get().unwrap_or_else(open);
    held.handle.set(Some(handle));
    handle
}

/// In Node, a port receives and keeps the loop alive for as long as it has a `message` listener.
fn follow_listeners(held: &Held, context: &mut Context) -> JsResult<()> {
    let listeners = emitter::listeners(&held.object, &text("message"), context)?.len();
    let is_listening = listeners + listener_count(&held.object, "message", context) > 0;
    if held.is_listening.replace(is_listening) != is_listening {
        let agent = Agent::of(context);
        agent.node().set_port_started(held.queue, is_listening);
        agent.node().set_handle_ref(handle(held, context), is_listening);
    }
    Ok(())
}
