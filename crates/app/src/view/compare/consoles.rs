//! Both consoles in rows, with the first difference and its reason.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::Sight;
use crate::messages::{message, use_catalogue};
use crate::player::Action;
use crate::view::text::sentence;
use crate::view::write::{origin, tone};
use crate::wording;

/// How many rows are drawn on each side of the one in focus at first, and how many more each time the user asks.
const PAGE: usize = 100;
/// Laying out more of one write than this would stall the page. The host's own view shows it whole.
const WRITE_BYTES: usize = 2_000;

#[derive(Properties, PartialEq)]
pub struct ConsolesProps {
    pub sight: Sight,
    pub act: Callback<Action>,
}

#[component]
pub fn Consoles(ConsolesProps { sight, act }: &ConsolesProps) -> Html {
    let say = use_catalogue();
    let pages = use_state_eq(|| 1);
    let Sight { pair, scenes, .. } = sight;
    let difference =
        pair.comparison.as_ref().and_then(|comparison| Some((comparison, comparison.difference.as_ref()?.row)));

    // Until something is logged, the difference is what the reader came for.
    let written = scenes.each_ref().map(|scene| scene.snapshot().console_len);
    let is_reached = |index| {
        pair.row(index).is_some_and(|row| (0..2).any(|side| row[side].is_some_and(|write| write < written[side])))
    };
    let latest = (written[0].max(written[1])..).find(|index| !is_reached(*index)).and_then(|next| next.checked_sub(1));
    let is_parting = pair.parting() == Some(sight.step);
    let focus = difference.map(|(_, row)| row).filter(|_| is_parting || latest.is_none()).or(latest).unwrap_or(0);
    let (scroller, focused) = (use_node_ref(), use_node_ref());
    use_effect_with((sight.pair.clone(), focus), {
        let nodes = (scroller.clone(), focused.clone());
        move |_| {
            if let (Some(scroller), Some(row)) = (nodes.0.cast::<HtmlElement>(), nodes.1.cast::<HtmlElement>()) {
                scroller.set_scroll_top(row.offset_top() - (scroller.client_height() - row.offset_height()).max(0) / 2);
            }
        }
    });

    let cell = |side: usize, index: Option<usize>| {
        let playback = pair.runs[side].playback();
        let Some(write) = index.and_then(|index| playback.console_write(index)) else {
            return html! { <div role="cell" /> };
        };
        let class = classes!(
            "row",
            tone(&write).class(),
            (write.step == scenes[side].moment.step).then_some("is-now"),
            (index >= Some(written[side])).then_some("is-later"),
        );
        let text = write.text.strip_suffix('\n').unwrap_or(write.text);
        let (shown, rest) = text.split_at(text.floor_char_boundary(WRITE_BYTES));
        let step = pair.lockstep.joint(side, write.step);
        html! {
            <div role="cell" {class} ondblclick={act.reform(move |_| Action::Seek(step))}>
                <i class="mark" />
                <code>{ shown }{ (!rest.is_empty()).then_some("…") }</code>
                <span class="note" data-text={origin(&say, &write, false)} />
            </div>
        }
    };
    let row = |index: usize| {
        let [left, right] = pair.row(index)?;
        let finding = difference.filter(|(_, row)| *row == index).zip(pair.parting()).map(|((comparison, _), step)| {
            html! {
                <div role="row">
                    <p role="cell" aria-colspan="2" class="finding">
                        <strong>{ say.text("compare-first") }</strong>
                        <span>{ sentence(&say, &wording::finding(comparison)) }</span>
                        <button class="btn outline" onclick={act.reform(move |_| Action::Seek(step))}>
                            { say.text("compare-go") }
                        </button>
                    </p>
                </div>
            }
        });
        Some(html! {
            <div
                key={index}
                role="rowgroup"
                class={finding.is_some().then_some("is-first")}
                ref={if index == focus { focused.clone() } else { NodeRef::default() }}
            >
                <div role="row" class="pair-row">{ cell(0, left) }{ cell(1, right) }</div>
                { finding }
            </div>
        })
    };
    let (first, end) = (focus.saturating_sub(PAGE * *pages), focus + PAGE * *pages);
    let show_more = {
        let pages = pages.clone();
        Callback::from(move |_| pages.set(*pages + 1))
    };
    html! {
        <div class="log-scroll consoles" ref={scroller} tabindex="0" role="group" aria-label={say.text("compare-consoles")}>
            if first > 0 {
                <button class="note" onclick={show_more.clone()}>
                    { say.text(message("console-earlier").with("count", first)) }
                </button>
            }
            if pair.row(0).is_some() {
                <div role="table" aria-label={say.text("console")}>{ for (first..end).map_while(row) }</div>
            } else {
                <p class="note">{ say.text("console-empty") }</p>
            }
            if pair.row(end).is_some() {
                <button class="note" onclick={show_more}>{ say.text("compare-later") }</button>
            }
        </div>
    }
}
