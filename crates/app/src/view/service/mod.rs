//! Node's Metrics: request latency beside the loop-delay monitor, and a pinned run's figures beside both.

mod charts;

use loopscope_trace::{Figures, Nanos, Percentiles};
use yew::prelude::*;

use crate::Scene;
use crate::messages::{Catalogue, Message, message, use_catalogue};
use crate::player::Action;
use crate::wording::clock;

type Pick = fn(Percentiles) -> Nanos;

#[derive(Properties, PartialEq)]
pub struct ServiceProps {
    pub scene: Scene,
    pub act: Callback<Action>,
}

/// Draws nothing for a run with no traffic and no monitor.
#[component]
pub fn ServiceMetrics(ServiceProps { scene, act }: &ServiceProps) -> Html {
    let say = use_catalogue();
    // The figures of an earlier run, which outlive edits to the code.
    let pinned = use_state_eq(|| None::<Figures>);
    let figures = *use_memo(scene.run.clone(), |run| run.playback().service().figures());
    let playback = scene.run.playback();
    let service = playback.service();
    if service.is_empty() {
        return Html::default();
    }
    let before = pinned.unwrap_or_default();
    let answered = service.requests.iter().filter(|served| served.latency.is_some()).count();
    let requests =
        message("service-requests").with("count", answered).with("unanswered", service.requests.len() - answered);
    let samples = message("service-samples").with("count", service.delays.values().sum::<u64>() as f64);
    let slowest = service.requests.iter().max_by_key(|served| served.latency).map(|served| service.culprit(served));
    let percent = |share: f64| say.text(message("service-percent").with("value", (share * 1000.0).round() / 10.0));
    let (toggled, pin) = (pinned.is_none().then_some(figures), pinned.setter());

    html! {
        <section class="service">
            <div class="service-head">
                <h2>{ say.text("service") }</h2>
                if let Some(share) = figures.utilization {
                    <span class="note">
                        { say.text("service-utilization") }{ " " }<b>{ percent(share) }</b>
                        if let Some(share) = before.utilization {
                            { " · " }{ say.text("service-pinned") }{ " " }{ percent(share) }
                        }
                    </span>
                }
                <span class="push" />
                if let Some(step) = slowest {
                    <button class="btn" onclick={act.reform(move |_| Action::Seek(step))}>{ say.text("service-slowest") }</button>
                }
                <button class="btn" onclick={move |_| pin.set(toggled)}>
                    { say.text(if pinned.is_some() { "service-unpin" } else { "service-pin" }) }
                </button>
            </div>
            <div class="figures">
                <figure>
                    { caption(&say, "service-latency", requests, figures.latency, before.latency) }
                    if let Some(latency) = figures.latency {
                        { charts::latency(&say, service, latency, scene.moment.at, act) }
                    } else {
                        <p class="note">{ say.text("service-no-traffic") }</p>
                    }
                </figure>
                <figure>
                    { caption(&say, "service-delay", samples, figures.delay, before.delay) }
                    if figures.delay.is_some() {
                        { charts::delays(&say, &service.delay_histogram()) }
                    } else {
                        <p class="note">{ say.text("service-no-monitor") }</p>
                    }
                </figure>
            </div>
        </section>
    }
}

fn caption(
    say: &Catalogue,
    title: &'static str,
    subtitle: Message,
    now: Option<Percentiles>,
    pinned: Option<Percentiles>,
) -> Html {
    let number = |time: Nanos| say.text(message("number").with("value", rounded(time)));
    let stat = |(name, pick): (&'static str, Pick)| {
        html! {
            <div>
                <dt>{ say.text(name) }</dt>
                if let Some(time) = now.map(pick) {
                    <dd class={classes!((name == "service-p99" && time >= charts::SLOW).then_some("k-bad"))}>
                        { number(time) }<small>{ " " }{ say.text("service-unit") }</small>
                    </dd>
                }
                if let Some(time) = pinned.map(pick) {
                    <dd class="note">{ say.text("service-pinned") }{ " " }{ number(time) }</dd>
                }
            </div>
        }
    };
    let stats: [(_, Pick); 3] =
        [("service-p50", |all| all.p50), ("service-p99", |all| all.p99), ("service-max", |all| all.max)];
    html! {
        <figcaption>
            <div><b>{ say.text(title) }</b><span class="note">{ say.text(subtitle) }</span></div>
            if now.or(pinned).is_some() {
                <dl class="stats">{ for stats.map(stat) }</dl>
            }
        </figcaption>
    }
}

/// In milliseconds, with a decimal only where it matters.
fn rounded(time: Nanos) -> f64 {
    if clock(time) < 10.0 { clock(time) } else { clock(time).round() }
}
