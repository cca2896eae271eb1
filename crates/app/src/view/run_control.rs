//! The strip under the code for a long run: how far it is and a way to stop it, or a way to go on.

use loopscope_trace::{Draft, Ending, Limit};
use yew::prelude::*;

use crate::attempt::Control;
use crate::messages::{message, use_catalogue};

#[derive(Properties, PartialEq)]
pub struct RunControlProps {
    pub control: Control,
    pub draft: Draft,
    /// That of the draft's own run, once it has one.
    pub ending: Option<Ending>,
    /// Gets the draft with a larger budget.
    pub on_further: Callback<Draft>,
}

#[component]
pub fn RunControl(RunControlProps { control, draft, ending, on_further }: &RunControlProps) -> Html {
    let say = use_catalogue();
    let times = draft.budget.map_or(1, |times| u32::from(times.get()));
    let (note, button, onclick) = match (ending, control.percent_spent, draft.further()) {
        (None, Some(_), _) => (message("run-underway"), "run-stop", control.stop.reform(drop)),
        (Some(Ending::Stopped), ..) => (message("run-unfinished"), "run-again", control.again.reform(drop)),
        (Some(Ending::Runaway(_) | Ending::Refused(Limit::Backtracking { .. })), _, Some(further)) => {
            (message("run-cut-short").with("times", times), "run-further", on_further.reform(move |_| further.clone()))
        }
        _ => return Html::default(),
    };
    html! {
        <div class="run-control">
            <span class="note">{ say.text(note) }</span>
            if let (None, Some(percent)) = (ending, control.percent_spent) {
                <progress max="100" value={percent.to_string()} aria-label={say.text("run-budget")} />
                <span class="note">{ say.text(message("run-spent").with("percent", percent)) }</span>
            }
            <button type="button" class="btn outline" {onclick}>{ say.text(button) }</button>
        </div>
    }
}
