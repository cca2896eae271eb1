//! A page's Metrics: each interaction in its three parts, INP, and each long animation frame with its culprit.

use loopscope_trace::{Blame, Interaction, Label, LongFrame, Measurement, Nanos, Rating, inp};
use yew::prelude::*;

use super::marks::Pointer;
use super::styled::Styled;
use super::text::sentence;
use crate::Scene;
use crate::messages::{Arg, Catalogue, Message, message, use_catalogue};
use crate::player::Action;
use crate::wording::{Tone, clock, label_text};

const PHASES: [(&str, Tone); 3] =
    [("metrics-input-delay", Tone::Bad), ("metrics-processing", Tone::Task), ("metrics-presentation", Tone::Frame)];

#[derive(Properties, PartialEq)]
pub struct ResponsivenessProps {
    pub scene: Scene,
    pub act: Callback<Action>,
}

#[component]
pub fn Responsiveness(ResponsivenessProps { scene, act }: &ResponsivenessProps) -> Html {
    let say = use_catalogue();
    let pointer = use_context::<Pointer>().unwrap_or_default();
    let playback = scene.run.playback();
    let (mut interactions, mut frames) = (Vec::new(), Vec::new());
    for measurement in playback.measurements() {
        match measurement {
            Measurement::Interaction(interaction) => interactions.push(interaction),
            Measurement::LongFrame(frame) => frames.push(frame),
        }
    }
    let longest = interactions.iter().map(|interaction| interaction.phases().total()).max().unwrap_or(0);
    let row = |since: Nanos, until: Nanos, blame: Option<&Blame>, content: Html| {
        let step = playback.first_step_reaching(since);
        html! {
            <li>
                <button
                    class={classes!((since..until).contains(&scene.moment.at).then_some("is-now"))}
                    onclick={act.reform(move |_| Action::Seek(step))}
                    onmouseenter={pointer.at(blame.map(|blame| blame.span), Tone::Bad)}
                    onmouseleave={pointer.away()}
                >
                    { content }
                </button>
            </li>
        }
    };

    html! {
        <div class="responsiveness" tabindex="0">
            <section>
                <header>
                    <h3>{ say.text("metrics-interactions") }</h3>
                    { for inp(interactions.iter().copied()).map(|time| score(&say, time)) }
                </header>
                if interactions.is_empty() {
                    <p class="note">{ say.text("metrics-no-interactions") }</p>
                }
                <ol aria-label={say.text("metrics-interactions")}>
                    { for interactions.iter().map(|it| {
                        row(it.start(), it.start() + it.phases().total(), None, interaction(&say, it, longest))
                    }) }
                </ol>
            </section>
            <section>
                <header><h3>{ say.text("metrics-long-frames") }</h3></header>
                if frames.is_empty() {
                    <p class="note">{ say.text("metrics-no-long-frames") }</p>
                }
                <ol aria-label={say.text("metrics-long-frames")}>
                    { for frames.iter().map(|it| row(it.since, it.until, it.blame.as_ref(), long_frame(&say, it))) }
                </ol>
            </section>
        </div>
    }
}

fn whole(time: Nanos) -> f64 {
    clock(time).round()
}

fn time(say: &Catalogue, time: Nanos) -> String {
    say.text(message("time").with("ms", whole(time)))
}

fn score(say: &Catalogue, inp: Nanos) -> Html {
    let (rating, tone) = match Rating::of(inp) {
        Rating::Good => ("metrics-good", Tone::Frame),
        Rating::NeedsImprovement => ("metrics-needs-improvement", Tone::Task),
        Rating::Poor => ("metrics-poor", Tone::Bad),
    };
    html! {
        <p class={classes!("score", tone.class())}>
            <abbr title={say.text("metrics-inp-in-full")}>{ say.text("metrics-inp") }</abbr>
            { " " }<b>{ time(say, inp) }</b>{ " " }{ say.text(rating) }
        </p>
    }
}

fn interaction(say: &Catalogue, interaction: &Interaction, longest: Nanos) -> Html {
    let phases = interaction.phases();
    let parts = PHASES.into_iter().zip([phases.input_delay, phases.processing, phases.presentation]);
    let target = Arg::code(&*interaction.target, Tone::Sync);
    let heading = message("metrics-click").with("target", target).with("ms", whole(interaction.start()));
    html! {
        <>
            <span class="what">{ sentence(say, &heading) }</span>
            <b>{ time(say, phases.total()) }</b>
            <span class="parts" aria-hidden="true">
                { for parts.clone().map(|((_, tone), part)| html! {
                    <Styled class={tone.class()} vars={vec![("--w", part as f64 / longest.max(1) as f64)]} />
                }) }
            </span>
            <span class="note">
                { for parts.map(|((name, tone), part)| html! {
                    <span class={classes!("part", tone.class())}>{ say.text(message(name).with("ms", whole(part))) }{ " " }</span>
                }) }
            </span>
        </>
    }
}

fn long_frame(say: &Catalogue, frame: &LongFrame) -> Html {
    let detail = message("metrics-frame").with("ms", whole(frame.since)).with("blocking", whole(frame.blocking));
    html! {
        <>
            <span class="what">{ sentence(say, &frame.blame.as_ref().map_or(message("metrics-no-blame"), culprit)) }</span>
            <b>{ time(say, frame.until - frame.since) }</b>
            <span class="note">{ say.text(detail) }</span>
        </>
    }
}

fn culprit(blame: &Blame) -> Message {
    let named = label_text(&blame.function, "").filter(|_| matches!(blame.function, Label::Function(_)));
    let sentence = match (named.map(|name| Arg::code(name, Tone::Sync)), blame.from) {
        (Some(call), Some(from)) => message("metrics-blame-called").with("call", call).with("from", from.line),
        (Some(call), None) => message("metrics-blame-in").with("call", call),
        (None, _) => message("metrics-blame"),
    };
    sentence.with("line", blame.span.line).with("ms", whole(blame.time))
}
