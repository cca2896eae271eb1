//! `window.postMessage`, which here can only reach the window itself.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use loopscope_model::browser::TaskSource;
use loopscope_trace::JobKind;

use crate::agent::Agent;
use crate::callback::Callback;
use crate::common::api::{option, text};
use crate::common::events::dom_error;
use crate::common::ports::fire_message;
use crate::common::structured::Message;
use crate::common::web::url;

const CALL: &str = "'postMessage' on 'Window'";

pub fn post_message(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let second = arguments.get_or_undefined(1);
    let (target, transfer) = match second.is_string() {
        true => (second.clone(), arguments.get_or_undefined(2)),
        false => (option(second, "targetOrigin", context)?, second),
    };
    let given: Vec<_> = arguments.first().into_iter().flat_map(|value| [value.clone(), transfer.clone()]).collect();
    let (message, origin) = (Message::from_arguments(CALL, &given, context)?, url::page_url().origin());

    if let Some(target) =
        target.as_string().map(|target| target.to_std_string_lossy()).filter(|target| target != "*" && target != "/")
    {
        let Some(address) = url::parse(&target, None, context)? else {
            let problem =
                format!("Failed to execute {CALL}: Invalid target origin '{target}' in a call to 'postMessage'.");
            return Err(dom_error("SyntaxError", &problem, context));
        };
        if address.origin() != origin {
            return Ok(JsValue::undefined());
        }
    }
    let agent = Agent::of(context);
    let card = agent.card(JobKind::Message, message.label.clone());
    let deliver = Callback::once(move |context| {
        let (window, (data, ports)) = (context.global_object(), message.read(context)?);
        let sender = [("origin", text(&origin.ascii_serialization())), ("source", window.clone().into())];
        fire_message(&window, data, ports, &sender, context)
    });
    agent.window().queue_task(TaskSource::PostedMessage, card, deliver);
    Ok(JsValue::undefined())
}
