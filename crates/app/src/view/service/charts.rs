//! The two plots. Positions are percentages, so they fill any box without stretching their text.

use loopscope_trace::{MILLISECOND, Nanos, Percentiles, Served, Service};
use yew::prelude::*;

use super::rounded;
use crate::messages::{Arg, Catalogue, message};
use crate::player::Action;

/// A wait that a person notices.
pub const SLOW: Nanos = 100 * MILLISECOND;
const COLUMNS: usize = 200;

fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

/// Lines at nothing, at half of `top` and at `top`.
fn grid(say: &Catalogue, top: f64, top_label: &'static str) -> Html {
    let line = |(share, id): (f64, &'static str)| {
        let (y, value) = (percent(1.0 - share), (top * share * 100.0).round() / 100.0);
        html! {
            <g>
                <line class="grid" x2="100%" y1={y.clone()} y2={y.clone()} />
                <text x="-6" {y} dy="4" text-anchor="end">{ say.text(message(id).with("value", value).with("ms", value)) }</text>
            </g>
        }
    };
    [(0.0, "number"), (0.5, "number"), (1.0, top_label)].map(line).into_iter().collect()
}

/// A round number that the tallest point just fits under.
fn ceiling(value: f64) -> f64 {
    let decade = 10f64.powf(value.max(0.1).log10().floor());
    [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0]
        .into_iter()
        .map(|digit| digit * decade)
        .find(|top| top * 1.02 >= value)
        .unwrap_or(10.0 * decade)
}

pub fn latency(say: &Catalogue, service: &Service, all: Percentiles, now: Nanos, act: &Callback<Action>) -> Html {
    let columns = service.slowest_by_arrival(COLUMNS);
    let (Some(first), Some(last)) = (service.requests.first(), service.requests.last()) else { return Html::default() };
    let (start, length, top) = (first.arrived, (last.arrived - first.arrived).max(1), ceiling(rounded(all.max)));
    let x = |at: Nanos| at.saturating_sub(start) as f64 / length as f64;
    let y = |time: Nanos| 1.0 - time as f64 / MILLISECOND as f64 / top;
    let points: String = columns
        .iter()
        .map(|served| format!("L{:.4} {:.4}", x(served.arrived), y(served.latency.unwrap_or(0))))
        .collect();
    let target = |(index, served): (usize, &&Served)| {
        let between = |other: Option<&&Served>, edge: f64| {
            other.map_or(edge, |other| x(other.arrived).midpoint(x(served.arrived)))
        };
        let (left, right) =
            (between(index.checked_sub(1).map(|before| &columns[before]), 0.0), between(columns.get(index + 1), 1.0));
        let (step, took) = (service.culprit(served), rounded(served.latency.unwrap_or(0)));
        let title = message("service-request")
            .with("number", served.number)
            .with("text", Arg::text(&*served.path))
            .with("ms", took);
        html! {
            <rect class="target" x={percent(left)} width={percent(right - left)} height="100%" onclick={act.reform(move |_| Action::Seek(step))}>
                <title>{ say.text(title) }</title>
            </rect>
        }
    };
    let time = |(share, anchor): (f64, &'static str)| {
        let label = message("time").with("ms", rounded(start + (length as f64 * share) as Nanos));
        html! { <text x={percent(share)} y="100%" dy="15" text-anchor={anchor}>{ say.text(label) }</text> }
    };
    let slow = service.requests.iter().filter(|served| served.latency > Some(SLOW)).count();
    let summary = say.text(message("service-slow").with("count", slow).with("ms", rounded(SLOW)));
    let is_peak_left = columns.iter().max_by_key(|served| served.latency).is_some_and(|peak| x(peak.arrived) < 0.5);
    html! {
        <div class="plot">
            <svg class="chart" role="img" aria-label={summary.clone()}>
                { grid(say, top, "time") }
                <svg viewBox="0 0 1 1" preserveAspectRatio="none">
                    <path class="area k-io" d={format!("M0 1{points}V1")} />
                </svg>
                <g class={classes!((all.p99 >= SLOW).then_some("k-bad"))}>
                    <line class="rule" x2="100%" y1={percent(y(all.p99))} y2={percent(y(all.p99))} />
                    <text class="strong" x="100%" y={percent(y(all.p99))} dy={if y(all.p99) < 0.3 { "14" } else { "-5" }} text-anchor="end">
                        { say.text("service-p99") }
                    </text>
                </g>
                if slow > 0 {
                    <text class="strong k-io" x={if is_peak_left { "100%" } else { "1%" }} y="70%" text-anchor={if is_peak_left { "end" } else { "start" }}>
                        { summary }
                    </text>
                }
                { for [(0.0, "start"), (0.5, "middle"), (1.0, "end")].map(time) }
                <circle class="now" cx={percent(x(now).min(1.0))} cy="100%" r="3.5" />
                { for columns.iter().enumerate().map(target) }
            </svg>
        </div>
    }
}

pub fn delays(say: &Catalogue, bins: &[(Nanos, u64)]) -> Html {
    /// A lone bar is no wider than one of this many.
    const MIN_SLOTS: usize = 4;
    let top = ceiling(bins.iter().map(|(_, count)| *count).max().unwrap_or(0).max(2) as f64);
    let slot = 1.0 / bins.len().max(MIN_SLOTS) as f64;
    let bar = |(index, (delay, count)): (usize, &(Nanos, u64))| {
        let (middle, height) = ((index as f64 + 0.5) * slot, (*count as f64 / top).max(0.02));
        let id = if index == 0 || index + 1 == bins.len() { "time" } else { "number" };
        html! {
            <g class={if *delay >= SLOW { "k-bad" } else { "k-task" }}>
                if *count > 0 {
                    <rect class="area" x={percent(middle - slot / 3.0)} y={percent(1.0 - height)} width={percent(slot / 1.5)} height={percent(height)} rx="1.5" />
                    <text class="strong" x={percent(middle)} y={percent(1.0 - height)} dy={if height > 0.5 { "15" } else { "-5" }} text-anchor="middle">
                        { say.text(message("number").with("value", *count as f64)) }
                    </text>
                }
                <text x={percent(middle)} y="100%" dy="15" text-anchor="middle">
                    { say.text(message(id).with("value", rounded(*delay)).with("ms", rounded(*delay))) }
                </text>
            </g>
        }
    };
    html! {
        <div class="plot">
            <svg class="chart" role="img" aria-label={say.text("service-delay")}>
                { grid(say, top, "number") }
                { for bins.iter().enumerate().map(bar) }
            </svg>
        </div>
    }
}
