//! Node's thread pool: what each thread is working on, and the jobs that wait for one.

use loopscope_trace::{Nanos, Pending, Place, Wait};
use yew::prelude::*;

use super::card::card_row;
use super::icon::{self, icon};
use super::stage::SceneProps;
use crate::messages::{message, use_catalogue};
use crate::wording::Tone;

pub enum Seat {
    Thread(usize),
    Queue,
}

/// Where a job is in the pool. One that has finished is not there: it waits for poll.
pub fn seat(pending: &Pending, now: Nanos) -> Option<Seat> {
    match pending.place {
        Place::Waiting(Wait::Pool { starts, .. }) if now < starts => Some(Seat::Queue),
        Place::Waiting(Wait::Pool { thread, due, .. }) if now < due => Some(Seat::Thread(thread.into())),
        _ => None,
    }
}

#[component]
pub fn Pool(SceneProps { scene }: &SceneProps) -> Html {
    let say = use_catalogue();
    let (board, now) = (&scene.snapshot().board, scene.moment.at);
    let mut threads = vec![Vec::new(); scene.run.playback().head().pool_threads.into()];
    let mut queue = Vec::new();
    for job in board.waiting() {
        match seat(job, now) {
            Some(Seat::Thread(thread)) => threads.get_mut(thread).into_iter().for_each(|slot| slot.push(job)),
            Some(Seat::Queue) => queue.push(job),
            None => {}
        }
    }
    let busy = threads.iter().filter(|jobs| !jobs.is_empty()).count();
    let load = message("pool-load").with("busy", busy).with("threads", threads.len()).with("queued", queue.len());
    let cards = |jobs: &[&Pending]| card_row(&say, jobs.iter().copied(), jobs.len(), Tone::Io, now);
    let slots = threads.iter().enumerate().map(|(thread, jobs)| {
        let name = say.text(message("pool-thread").with("number", thread + 1));
        html! { <div class="slot" role="list" aria-label={name.clone()} data-name={name}>{ cards(jobs) }</div> }
    });
    html! {
        <section class={classes!("pool", Tone::Io.class())}>
            <h2 class="head">
                <i class="mark" />
                { say.text("pool") }
                <span class="note hint">{ say.text("pool-hint") }</span>
                <span class="note push">{ say.text(load) }</span>
            </h2>
            <div class="seats">
                { for slots }
                if !queue.is_empty() {
                    <span class="gate">{ icon(icon::LEFT) }</span>
                    <div class="cards" role="list" aria-label={say.text("pool-queue")}>{ cards(&queue) }</div>
                }
            </div>
        </section>
    }
}
