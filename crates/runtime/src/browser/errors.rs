//! How a page reports what nothing caught.

use boa_engine::{Context, JsResult, JsValue};
use loopscope_trace::Level;

use crate::agent::Agent;
use crate::callback::Callback;
use crate::common::console::write_failure;

/// <https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception>
pub fn report_exception(exception: &JsValue, context: &mut Context) -> JsResult<()> {
    write_failure(Level::Uncaught, "Uncaught ", exception, context)
}

/// <https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises>
pub fn rejection_report(agent: &Agent) -> Option<Callback> {
    let rejected = Some(agent.rejections.take_fresh()).filter(|rejected| !rejected.is_empty())?;
    Some(Callback::once(move |context| {
        let agent = Agent::of(context);
        rejected
            .iter()
            .filter_map(|promise| agent.rejections.begin_report(promise))
            .try_for_each(|reason| write_failure(Level::Unhandled, "Uncaught (in promise) ", &reason, context))
    }))
}
