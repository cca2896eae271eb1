//! The answer to "Why?": one console line's chain of causes, or the rule that ordered two.

use loopscope_trace::{Causes, Span};
use yew::prelude::*;

use crate::Scene;
use crate::messages::{Message, message, use_catalogue};
use crate::player::Action;
use crate::view::icon::{self, icon};
use crate::view::marks::Pointer;
use crate::view::text::sentence;
use crate::wording::{Tone, cause_caption, cause_subject, line_title, order_caption};

/// The console writes that are being asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    One(usize),
    /// The earlier first.
    Two([usize; 2]),
}

impl Selection {
    /// A second line joins the first, and a third starts over. Picking a selected line lets it go.
    pub fn toggled(selection: Option<Self>, write: usize) -> Option<Self> {
        Some(match selection {
            Some(Self::One(only)) if only == write => return None,
            Some(Self::One(only)) => Self::Two([only.min(write), only.max(write)]),
            Some(Self::Two([dropped, kept] | [kept, dropped])) if dropped == write => Self::One(kept),
            _ => Self::One(write),
        })
    }

    pub fn contains(self, write: usize) -> bool {
        match self {
            Self::One(only) => only == write,
            Self::Two(both) => both.contains(&write),
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct WhyProps {
    pub scene: Scene,
    pub selection: Selection,
    pub act: Callback<Action>,
    pub on_close: Callback<()>,
}

#[component]
pub fn Why(WhyProps { scene, selection, act, on_close }: &WhyProps) -> Html {
    let say = use_catalogue();
    let pointer = use_context::<Pointer>().unwrap_or_default();
    let causes = use_memo(scene.run.clone(), |run| Causes::of(&run.playback()));
    let playback = scene.run.playback();
    let text = |write| playback.console_write(write).map_or("", |write| write.text);
    let jump = |step: usize, caption: Message, tone: Tone, span: Option<Span>| {
        html! {
            <li class={tone.class()}>
                <button
                    aria-current={(step == scene.moment.step).then_some("step")}
                    onclick={act.reform(move |_| Action::Seek(step))}
                    onmouseenter={pointer.at(span, tone)}
                    onmouseleave={pointer.away()}
                >
                    <i class="mark" />
                    <span class="said">{ sentence(&say, &caption) }</span>
                    <span class="note">{ say.text(message("why-step").with("step", step)) }</span>
                </button>
            </li>
        }
    };
    let (title, jumps): (Message, Html) = match *selection {
        Selection::One(write) => {
            let links = causes.chain(write).into_iter().map(|link| {
                let card = cause_subject(&link.cause);
                let tone = Tone::within(card.map(|card| card.kind));
                jump(link.step, cause_caption(&link.cause), tone, card.and_then(|card| card.span))
            });
            (line_title(text(write)), links.collect())
        }
        Selection::Two(writes @ [early, late]) => {
            let ruling = causes.order(early, late).map(|order| {
                let card = order.jobs[0].as_ref().map(|job| &job.card);
                let tone = Tone::within(card.map(|card| card.kind));
                jump(order.step, order_caption(&order, writes.map(text)), tone, card.and_then(|card| card.span))
            });
            (message("why-order"), ruling.into_iter().collect())
        }
    };

    html! {
        <section class="why" aria-label={say.text("why")}>
            <header>
                <h2>{ sentence(&say, &title) }</h2>
                <button class="btn" aria-label={say.text("why-close")} onclick={on_close.reform(|_| ())}>
                    { icon(icon::DOWN) }
                </button>
            </header>
            <div class="why-scroll">
                <ol aria-live="polite">{ jumps }</ol>
                if matches!(selection, Selection::One(_)) && playback.head().console_len > 1 {
                    <p class="note">{ say.text("why-second-line") }</p>
                }
            </div>
        </section>
    }
}
