//! One card, and a row of them.

use loopscope_trace::{Nanos, Pending, Place, Wait};
use yew::prelude::*;

use super::marks::Pointer;
use super::roving::tab_index;
use super::styled::Styled;
use crate::messages::{Catalogue, Message, message, use_catalogue};
use crate::wording::{Face, Tone, What, clock, duration};

/// The most cards that a row draws. A count stands for the rest.
const ROW_LIMIT: usize = 24;

#[derive(Properties, PartialEq)]
pub struct CardProps {
    pub face: Face,
    #[prop_or_default]
    pub running: bool,
    /// Tab stops at the first card of a row.
    #[prop_or_default]
    pub is_first: bool,
    /// What the card still waits for.
    #[prop_or_default]
    pub status: Option<Message>,
    /// The share of its wait that is over.
    #[prop_or_default]
    pub progress: Option<f64>,
}

#[component]
pub fn CardView(CardProps { face, running, is_first, status, progress }: &CardProps) -> Html {
    let say = use_catalogue();
    let pointer = use_context::<Pointer>().unwrap_or_default();
    let kind = say.text(face.kind.clone());
    let (tag, what) = match &face.what {
        What::Code(code) => ("code", code.clone()),
        What::Words(id) => ("span", say.text(*id)),
    };
    html! {
        <div
            role="listitem"
            tabindex={tab_index(*is_first)}
            class={classes!("card", face.tone.class(), face.hidden.then_some("is-hidden"), running.then_some("is-running"))}
            title={format!("{kind}\n{what}")}
            data-job={face.job.map(|job| job.0.to_string())}
            onmouseenter={pointer.at(face.span, face.tone)}
            onmouseleave={pointer.away()}
            onfocus={pointer.at(face.span, face.tone)}
            onblur={pointer.away()}
        >
            <i class="mark" />
            <span class="kind">{ kind }</span>
            <@{tag} class="what">{ what }</@>
            if let Some(status) = status {
                <span class="left">{ say.text(status.clone()) }</span>
            }
            if let Some(span) = face.span {
                <span class="line">{ say.text(message("line").with("line", span.line)) }</span>
            }
            if let Some(done) = progress {
                <Styled class="progress" vars={vec![("--done", *done)]} />
            }
        </div>
    }
}

/// The first few of `total` jobs. Keyed by job, so a card keeps its element as the row advances.
pub fn card_row<'a>(
    say: &Catalogue,
    jobs: impl Iterator<Item = &'a Pending>,
    total: usize,
    tone: Tone,
    now: Nanos,
) -> Html {
    let cards = jobs.take(ROW_LIMIT).enumerate().map(|(index, Pending { job, card, place })| {
        let (status, progress) = match *place {
            Place::Queued { .. } => (None, None),
            Place::Waiting(Wait::Idle) => (Some(message("wait-idle")), None),
            Place::Waiting(Wait::Pool { starts, .. }) if now < starts => (Some(message("wait-thread")), None),
            Place::Waiting(Wait::Promise) => (Some(message("wait-promise")), None),
            Place::Waiting(Wait::Pool { due, .. }) if now >= due => (Some(message("wait-finished")), Some(1.0)),
            Place::Waiting(Wait::Port) => (Some(message("wait-port")), None),
            Place::Waiting(Wait::Handle) => (Some(message("wait-handle")), None),
            Place::Waiting(
                Wait::Timer { since, due }
                | Wait::Network { since, due }
                | Wait::Input { since, due }
                | Wait::Pool { starts: since, due, .. }
                | Wait::Display { since, due }
                | Wait::Io { since, due },
            ) => {
                let done = if now >= due { 1.0 } else { now.saturating_sub(since) as f64 / (due - since) as f64 };
                (Some(countdown(due, now)), Some(done))
            }
        };
        html! { <CardView key={job.0} face={Face::of_card(Some(*job), card)} is_first={index == 0} {status} {progress} /> }
    });
    let rest = (total > ROW_LIMIT).then(|| more(say, total - ROW_LIMIT, tone));
    cards.chain(rest).collect()
}

pub fn more(say: &Catalogue, count: usize, tone: Tone) -> Html {
    html! {
        <div key="more" role="listitem" tabindex="-1" class={classes!("more", tone.class())}>
            { say.text(message("more").with("count", count)) }
        </div>
    }
}

fn countdown(due: Nanos, now: Nanos) -> Message {
    match clock(now.saturating_sub(due)) {
        _ if now < due => message("wait-left").with("ms", duration(due - now)),
        0.0 => message("wait-due"),
        late => message("wait-late").with("ms", late),
    }
}
