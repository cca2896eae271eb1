//! Searches for a draft's other orders in the background, and shares what it finds.

use std::cell::Cell;
use std::rc::Rc;

use loopscope_trace::{Draft, Orders, Probe, Request, Search};
use yew::platform::pinned::oneshot;
use yew::prelude::*;

use crate::Run;
use crate::engine::{self, Reply, Urgency};

/// `None` until the search is over.
pub type Possible = Option<Rc<Orders>>;

/// The orders of the draft at work, for any component inside its workbench.
#[hook]
pub fn use_orders() -> Possible {
    use_context().flatten()
}

/// `run` is the draft's own, once it has ended. Opening another order keeps what was found.
#[hook]
pub fn use_search(draft: &Draft, run: Option<Run>) -> Possible {
    let draft = draft.with_choices(Vec::new());
    // Only a search is kept, since it depends on the draft alone: for a moment after an edit, `run` can be the old one.
    let last = use_state(|| None::<(Draft, Rc<Orders>)>);
    let known = last.as_ref().filter(|(searched, _)| *searched == draft).map(|(_, orders)| orders.clone());
    let settled = use_memo(run.clone(), |run| Orders::without_search(run.as_ref()?.playback().entries()).map(Rc::new));
    let orders = known.or(Possible::clone(&settled));

    let last = last.setter();
    use_effect_with((run.is_some() && orders.is_none()).then_some(draft), move |draft| {
        let is_wanted = Rc::new(Cell::new(true));
        if let Some(draft) = draft.clone() {
            let is_wanted = is_wanted.clone();
            yew::platform::spawn_local(async move {
                let orders = search(draft.request(), &is_wanted).await;
                if is_wanted.get() {
                    last.set(Some((draft, Rc::new(orders))));
                }
            });
        }
        move || is_wanted.set(false)
    });
    orders
}

/// A probe under way is left to end: that is sooner than a stopped engine starts again.
async fn search(mut request: Request, is_wanted: &Cell<bool>) -> Orders {
    let mut search = Search::default();
    while let Some(choices) = search.next_choices().filter(|_| is_wanted.get()) {
        request.options.choices = choices;
        let Some(probe) = probe(&request).await else { break };
        search.learn(probe);
    }
    search.orders()
}

/// `None` if the engine failed.
async fn probe(request: &Request) -> Option<Option<Probe>> {
    let (sender, ended) = oneshot::channel();
    let (sender, report) = (Cell::new(Some(sender)), Cell::new(None));
    let on_reply = move |reply| match reply {
        Reply::Report(probe) => report.set(Some(probe)),
        _ => drop(sender.take().map(|sender| sender.send(report.take()))),
    };
    let _call = engine::call("probe", request, Urgency::Background, Callback::from(on_reply));
    ended.await.ok().flatten()
}
