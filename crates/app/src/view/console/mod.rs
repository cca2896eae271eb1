//! The output so far, and a glimpse of what is coming.

mod picking;
mod why;

use loopscope_trace::{ConsoleWrite, Level};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use self::picking::{focus, move_focus, use_picking};
use self::why::Why;
use super::marks::Pointer;
use crate::Scene;
use crate::messages::{Catalogue, message, use_catalogue};
use crate::player::Action;
use crate::wording::{Tone, clock, kind_name, line_title};

/// How many writes are drawn at first, and how many more each time the user asks.
const PAGE: usize = 500;
const WRITES_AHEAD: usize = 20;
/// Laying out more of one write than this would stall the page, so the rest waits to be asked for.
const WRITE_BYTES: usize = 20_000;

#[derive(Properties, PartialEq)]
pub struct ConsoleProps {
    pub scene: Scene,
    pub act: Callback<Action>,
}

#[component]
pub fn Console(ConsoleProps { scene, act }: &ConsoleProps) -> Html {
    let say = use_catalogue();
    let pointer = use_context::<Pointer>().unwrap_or_default();
    let pages = use_state_eq(|| 1);
    let (scroller, log) = (use_node_ref(), use_node_ref());
    let written = scene.snapshot().console_len;
    use_effect_with((written, scroller.clone(), log.clone()), |(_, scroller, log)| {
        if let (Some(scroller), Some(log)) = (scroller.cast(), log.cast()) {
            show_end(&scroller, &log);
        }
    });
    let picking = use_picking(&scene.run);
    // An answer takes room from the lines, and must not hide the one it is about.
    use_effect_with((picking.selection, scroller.clone()), |(_, scroller)| {
        scroller.cast().and_then(show_picked);
    });
    let close = {
        let (picking, log) = (picking.clone(), log.clone());
        Callback::from(move |()| {
            picking.clear();
            log.cast().and_then(|log| focus(&log, ".ask[tabindex='0']"));
        })
    };
    let on_key = {
        let close = picking.selection.map(|_| close.clone());
        Callback::from(move |event: KeyboardEvent| {
            if let Some(close) = close.as_ref().filter(|_| event.key() == "Escape") {
                close.emit(());
            }
            move_focus(&event);
        })
    };
    let on_press = {
        let picking = picking.clone();
        Callback::from(move |event| picking.press(&event))
    };
    let first = written.saturating_sub(PAGE * *pages);
    let tab_stop = picking.latest.filter(|latest| (first..written).contains(latest)).or(written.checked_sub(1));
    let show_more = {
        let pages = pages.clone();
        Callback::from(move |_| pages.set(*pages + 1))
    };

    let playback = scene.run.playback();
    let row = |index| {
        let write = playback.console_write(index)?;
        let tone = if matches!(write.level, Level::Log | Level::Warn | Level::Alert) {
            Tone::within(write.job)
        } else {
            Tone::Bad
        };
        let is_ahead = index >= written;
        let is_picked = picking.selection.is_some_and(|selection| selection.contains(index));
        let class = classes!(
            "row",
            tone.class(),
            (write.level == Level::Warn).then_some("is-warning"),
            (write.step == scene.moment.step).then_some("is-now"),
            is_ahead.then_some("is-ahead"),
            is_picked.then_some("is-picked"),
            (picking.latest == Some(index)).then_some("is-latest"),
        );
        let text = write.text.strip_suffix('\n').unwrap_or(write.text);
        let (shown, rest) = text.split_at(text.floor_char_boundary(WRITE_BYTES * *pages));
        let (step, picking) = (write.step, picking.clone());
        Some(html! {
            <div
                key={index}
                {class}
                onmouseenter={pointer.at(write.span, tone)}
                onmouseleave={pointer.away()}
                onclick={move |event| picking.click(index, &event)}
                ondblclick={act.reform(move |_| Action::Seek(step))}
            >
                <i class="mark" />
                if is_ahead {
                    <code data-text={shown.lines().next().unwrap_or_default().to_owned()} />
                } else {
                    <code>
                        { shown }
                        if !rest.is_empty() {
                            <button class="note" onclick={show_more.clone()}>
                                { say.text(message("console-longer").with("count", rest.len())) }
                            </button>
                        }
                    </code>
                }
                <span class="note" data-text={origin(&say, &write, index == written)} />
                <span class="note at" data-text={say.text(message("time").with("ms", clock(write.at)))} />
                <button
                    class="ask"
                    tabindex={if tab_stop == Some(index) { "0" } else { "-1" }}
                    aria-label={say.text("why")}
                    aria-description={say.text(line_title(text))}
                    aria-pressed={is_picked.to_string()}
                    data-text={say.text("why")}
                />
            </div>
        })
    };

    html! {
        <div class="asking" onkeydown={on_key} onmousedown={on_press}>
            <div class="log-scroll" ref={scroller}>
                if first > 0 {
                    <button class="note" onclick={show_more.clone()}>
                        { say.text(message("console-earlier").with("count", first)) }
                    </button>
                }
                <div role="log" aria-label={say.text("console")} aria-live="off" ref={log}>
                    { for (first..written).filter_map(row) }
                </div>
                <div aria-hidden="true">{ for (written..written + WRITES_AHEAD).map_while(row) }</div>
                if playback.head().console_len == 0 {
                    <p class="note">{ say.text("console-empty") }</p>
                }
            </div>
            if let Some(selection) = picking.selection {
                <Why scene={scene.clone()} {selection} act={act.clone()} on_close={close} />
            }
        </div>
    }
}

fn origin(say: &Catalogue, write: &ConsoleWrite, is_next: bool) -> String {
    let coming = is_next.then(|| message("console-coming"));
    let line = write.span.map(|span| message("line").with("line", span.line));
    let alert = (write.level == Level::Alert).then(|| message("console-alert"));
    let parts = [coming, alert, write.job.map(kind_name), line];
    parts.into_iter().flatten().map(|part| say.text(part)).collect::<Vec<_>>().join(" · ")
}

/// Scrolls to the latest write, leaving a little of what is coming in view.
fn show_end(scroller: &HtmlElement, log: &HtmlElement) {
    let height = scroller.client_height();
    scroller.set_scroll_top(log.offset_top() + log.offset_height() + height / 6 - height);
}

fn show_picked(scroller: HtmlElement) -> Option<()> {
    let row: HtmlElement = scroller.query_selector(".is-latest").ok()??.dyn_into().ok()?;
    let lowest = row.offset_top() + row.offset_height() - scroller.client_height();
    scroller.set_scroll_top(scroller.scroll_top().max(lowest).min(row.offset_top()));
    Some(())
}
