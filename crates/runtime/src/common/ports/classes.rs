//! `MessageChannel` and `MessagePort`.

use std::rc::Rc;

use boa_engine::{Context, JsObject, JsResult, JsString, JsValue};
use loopscope_trace::Host;

use super::{Held, Port, adopt, agent_host, close, follow_listeners, handle, held, post, start};
use crate::agent::{Agent, once};
use crate::common::api::{Members, class, closure, illegal_constructor, prototype_of, type_error};
use crate::common::events::target_class;
use crate::common::structured::Message;
use crate::node::emitter;

/// What Node's ports borrow from `EventEmitter`.
const EMITTER_METHODS: [&str; 8] =
    ["on", "once", "off", "addListener", "removeListener", "removeAllListeners", "listenerCount", "emit"];

pub fn channel_class(context: &mut Context) -> JsResult<JsObject> {
    let construct = |prototype: &JsValue, _: &[JsValue], context: &mut Context| {
        let [first, second] = Port::pair();
        let (first, second) = (adopt(&first, context)?, adopt(&second, context)?);
        let channel = Members::of_new_object(context).value("port1", first).value("port2", second).object;
        channel.set_prototype(prototype.as_object());
        Ok(channel.into())
    };
    once("MessageChannel", context, |context| Ok(class("MessageChannel", 0, construct, None, context)?.constructor))
}

/// Does nothing to a port that has been closed or sent away.
fn with_held(
    this: &JsValue,
    context: &mut Context,
    steps: impl FnOnce(&Rc<Held>, &mut Context) -> JsResult<()>,
) -> JsResult<JsValue> {
    let port = this.as_object().as_ref().and_then(Port::of).ok_or_else(|| type_error("Illegal invocation"))?;
    let held = held(&port, context).filter(|held| Some(&held.object) == this.as_object().as_ref());
    held.map(|held| steps(&held, context)).transpose().map(|_| JsValue::undefined())
}

pub fn port_class(context: &mut Context) -> JsResult<JsObject> {
    once("MessagePort", context, |context| {
        let port = class("MessagePort", 0, illegal_constructor, Some(&target_class(context)?), context)?;
        if agent_host(context) == Host::Node {
            define_for_node(&port.prototype, context)?;
        }
        Members::of(&port.prototype, context)
            .method("postMessage", 1, |this, arguments, context| {
                let message = Message::from_arguments("'postMessage' on 'MessagePort'", arguments, context)?;
                with_held(this, context, |held, context| {
                    post(&held.port, Some(message), context);
                    Ok(())
                })
            })
            .method("start", 0, |this, _, context| {
                with_held(this, context, |held, context| {
                    start(held, context);
                    Ok(())
                })
            })
            .method("close", 0, |this, _, context| with_held(this, context, |held, context| close(&held.port, context)))
            .handlers(&["message", "messageerror"])
            .guarded_as("MessagePort")?;
        Ok(port.constructor)
    })
}

fn set_ref(this: &JsValue, refed: bool, context: &mut Context) -> JsResult<JsValue> {
    with_held(this, context, |held, context| {
        Agent::of(context).node().set_handle_ref(handle(held, context), refed);
        Ok(())
    })
}

fn define_for_node(prototype: &JsObject, context: &mut Context) -> JsResult<()> {
    let emitter = prototype_of(&emitter::class(context)?, context)?;
    for name in EMITTER_METHODS {
        let borrowed = emitter.get(JsString::from(name), context)?.to_object(context)?;
        let method = closure(name, 2, borrowed, context, |this, arguments, borrowed, context| {
            let result = borrowed.call(this, arguments, context)?;
            with_held(this, context, |held, context| follow_listeners(held, context)).map(|_| result)
        });
        Members::of(prototype, context).value(name, method);
    }
    Members::of(prototype, context).method("ref", 0, |this, _, context| set_ref(this, true, context)).method(
        "unref",
        0,
        |this, _, context| set_ref(this, false, context),
    );
    Ok(())
}
