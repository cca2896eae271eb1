//! Events, their targets, abort signals and `DOMException`, for both hosts.
//!
//! Any object can be a target, whatever native data it holds: give its class [`target_class`] as a parent, add
//! `on...` attributes with `Members::handlers`, and [`fire`] events at it. A kind of event is an [`EventClass`].

mod abort;
mod dispatch;
mod event;
mod exception;
mod target;

use boa_engine::{Context, JsResult};
use loopscope_trace::Host;

pub use abort::{abort_reason, controller_class, new_controller, new_signal, on_abort, signal_class, signal_option};
pub use dispatch::{Tree, call_back, call_within_job, current_event, dispatch, dispatch_for, fire, without_cleanup};
pub use event::{
    CUSTOM_EVENT, ERROR_EVENT, EVENT, Event, EventClass, Initial, MESSAGE_EVENT, PROGRESS_EVENT, Spread, event_data,
};
pub use exception::{dom_error, dom_exception};
pub use target::{is_heard, listener_count, set_handler, target_class, watch_listeners};

use super::api::{Members, prototype_of};
use crate::agent::Agent;

pub fn install(context: &mut Context) -> JsResult<()> {
    context.insert_data(target::Targets::default());
    context.insert_data(dispatch::Dispatching::default());
    let global = context.global_object();
    Members::of(&global, context)
        .lazy("EventTarget", target_class)
        .lazy("Event", |context| EVENT.constructor(context))
        .lazy("CustomEvent", |context| CUSTOM_EVENT.constructor(context))
        .lazy("MessageEvent", |context| MESSAGE_EVENT.constructor(context))
        .lazy("DOMException", exception::class)
        .lazy("AbortController", controller_class)
        .lazy("AbortSignal", signal_class);
    if Agent::of(context).host() == Host::Browser {
        Members::of(&global, context)
            .lazy("ErrorEvent", |context| ERROR_EVENT.constructor(context))
            .lazy("ProgressEvent", |context| PROGRESS_EVENT.constructor(context));
        global.set_prototype(Some(prototype_of(&target_class(context)?, context)?));
    }
    Ok(())
}
