//! Which thread the stage is showing, and what the others are doing meanwhile.

use loopscope_trace::{AgentId, Snapshot};
use yew::prelude::*;

use super::roving::tab_index;
use super::stage::SceneProps;
use crate::messages::{Message, message, use_catalogue};

#[component]
pub fn Threads(SceneProps { scene }: &SceneProps) -> Html {
    let say = use_catalogue();
    let (shown, playback) = (scene.snapshot(), scene.run.playback());
    if playback.workers().next().is_none() {
        return Html::default();
    }
    let thread = |(agent, name): (AgentId, String)| {
        let is_shown = agent == shown.agent;
        let state = if is_shown { Some(shown) } else { shown.others.get(&agent) }.and_then(state);
        html! {
            <li key={agent.0} tabindex={tab_index(agent == AgentId::MAIN)} aria-current={is_shown.then_some("true")}>
                { name }
                if let Some(state) = state {
                    <span class="note">{ say.text(state) }</span>
                }
            </li>
        }
    };
    let workers = playback.workers().map(|(agent, name)| (agent, name.to_string()));
    html! {
        <ul class="threads" aria-label={say.text("threads")}>
            { for [(AgentId::MAIN, say.text("thread-main"))].into_iter().chain(workers).map(thread) }
        </ul>
    }
}

fn state(thread: &Snapshot) -> Option<Message> {
    let queued = thread.board.len() - thread.board.waiting_count();
    match (thread.stack.is_empty(), queued) {
        (false, _) => Some(message("thread-busy")),
        (true, 0) => None,
        (true, _) => Some(message("thread-queued").with("count", queued)),
    }
}
