//! The async functions that are suspended, and each promise with those who wait on it.

use loopscope_trace::{JobId, Pending, Place, SeenPromise, Sight, Snapshot, Suspension};
use yew::prelude::*;

use super::{SightProps, change_note, name_of, settlement};
use crate::messages::{Arg, Catalogue, message, use_catalogue};
use crate::view::card::CardView;
use crate::view::marks::Pointer;
use crate::view::text::sentence;
use crate::wording::{Face, Tone};

#[component]
pub(super) fn Promises(SightProps { scene, sight }: &SightProps) -> Html {
    let say = use_catalogue();
    let pointer = use_context::<Pointer>().unwrap_or_default();
    let more = |id, count: usize| {
        html! {
            if count > 0 {
                <p class="note absence">{ say.text(message(id).with("count", count)) }</p>
            }
        }
    };
    let suspension = |suspension| suspension_row(&say, &pointer, scene.snapshot(), sight, suspension);
    html! {
        <>
            if !sight.suspended.is_empty() {
                <ul class="suspensions" aria-label={say.text("suspended-functions")}>
                    { for sight.suspended.iter().filter_map(suspension) }
                </ul>
            }
            { more("suspended-more", sight.more_suspended) }
            if sight.promises.is_empty() {
                <p class="note absence">{ say.text("promises-empty") }</p>
            } else {
                <ul class="promises" aria-label={say.text("promises")}>
                    { for sight.promises.iter().map(|promise| promise_row(&say, scene.snapshot(), promise)) }
                </ul>
            }
            { more("promises-more", sight.more_promises) }
        </>
    }
}

fn suspension_row(
    say: &Catalogue,
    pointer: &Pointer,
    snapshot: &Snapshot,
    sight: &Sight,
    Suspension { label, job, promise }: &Suspension,
) -> Option<Html> {
    let Pending { card, place, .. } = snapshot.board.get(*job)?;
    let awaited = sight.promises.iter().find(|seen| Some(seen.number) == *promise).and_then(title);
    let status = match (place, awaited) {
        (Place::Queued { .. }, _) => message("suspended-queued"),
        (Place::Waiting(_), Some(awaited)) => {
            message("suspended-awaits").with("promise", Arg::code(awaited, Tone::Sync))
        }
        (Place::Waiting(_), None) => message("wait-promise"),
    };
    let place = card.span.map_or(message("suspended"), |span| message("suspended-at").with("line", span.line));
    Some(html! {
        <li key={job.0} class="k-micro" onmouseenter={pointer.at(card.span, Tone::Micro)} onmouseleave={pointer.away()}>
            <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d="M6 4v8m4-8v8" /></svg>
            { name_of(say, label) }{ " " }
            <span class="place">{ say.text(place) }</span>{ " " }
            <span class="note">{ sentence(say, &status) }</span>
        </li>
    })
}

fn title(promise: &SeenPromise) -> Option<&str> {
    promise.name.as_deref().or(promise.origin.as_deref())
}

fn promise_row(say: &Catalogue, snapshot: &Snapshot, promise: &SeenPromise) -> Html {
    let waiter = |job: &JobId| {
        let Pending { card, place, .. } = snapshot.board.get(*job)?;
        let status = matches!(place, Place::Queued { .. }).then(|| message("promise-waiter-queued"));
        Some(html! { <CardView key={job.0} face={Face::of_card(None, card)} {status} /> })
    };
    html! {
        <li key={promise.number} class={classes!("promise", promise.changed.then_some("is-changed"))}>
            <div class="who">
                if let Some(title) = title(promise) {
                    <code class="title" title={title.to_owned()}>{ title }</code>
                } else {
                    <span class="title">{ say.text("promise-unnamed") }</span>
                }
                { " " }
                if let (Some(_), Some(origin)) = (&promise.name, &promise.origin) {
                    <code class="origin wide-only">{ origin }</code>{ " " }
                }
                if let Some(line) = promise.line {
                    <span class="note">{ say.text(message("line").with("line", line)) }</span>{ " " }
                }
            </div>
            <div class="outcome">
                { settlement(say, promise.state) }{ " " }
                <code title={promise.result.clone()}>{ &promise.result }</code>{ " " }
                { change_note(say, promise.changed) }
            </div>
            if !promise.waiters.is_empty() {
                <div class="waiters" role="list" aria-label={say.text("promise-waiters")}>
                    { for promise.waiters.iter().filter_map(waiter) }
                    if promise.more_waiters > 0 {
                        <span role="listitem" class="note">
                            { say.text(message("sight-more").with("count", promise.more_waiters)) }
                        </span>
                    }
                </div>
            }
        </li>
    }
}
