//! The output so far, and a glimpse of what is coming.

use std::ops::Range;

use loopscope_trace::Level;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::Scene;
use crate::messages::{message, use_catalogue};
use crate::player::Action;
use crate::view::marks::Pointer;
use crate::view::write::{origin, tone};
use crate::wording::clock;

/// How many writes are drawn at first, and how many more each time the user asks.
const PAGE: usize = 500;
const WRITES_AHEAD: usize = 20;
/// Laying out more of one write than this would stall the page, so the rest waits to be asked for.
const WRITE_BYTES: usize = 20_000;

pub struct Line {
    pub index: usize,
    /// The written lines that are on show.
    pub drawn: Range<usize>,
}

/// What a line gains where the reader can ask about it.
#[derive(Default)]
pub struct Asking {
    pub class: Classes,
    pub onclick: Option<Callback<MouseEvent>>,
    pub button: Html,
}

#[derive(Properties, PartialEq)]
pub struct LogProps {
    pub scene: Scene,
    pub act: Callback<Action>,
    pub scroller: NodeRef,
    /// Handed in, so that the light player carries none of Why?.
    #[prop_or_default]
    pub ask: Option<Callback<Line, Asking>>,
}

#[component]
pub fn Log(LogProps { scene, act, scroller, ask }: &LogProps) -> Html {
    let say = use_catalogue();
    let pointer = use_context::<Pointer>().unwrap_or_default();
    let pages = use_state_eq(|| 1);
    let log = use_node_ref();
    let written = scene.snapshot().console_len;
    use_effect_with((written, scroller.clone(), log.clone()), |(_, scroller, log)| {
        if let (Some(scroller), Some(log)) = (scroller.cast(), log.cast()) {
            show_end(&scroller, &log);
        }
    });
    let first = written.saturating_sub(PAGE * *pages);
    let show_more = {
        let pages = pages.clone();
        Callback::from(move |_| pages.set(*pages + 1))
    };

    let playback = scene.run.playback();
    let row = |index| {
        let write = playback.console_write(index)?;
        let tone = tone(&write);
        let is_ahead = index >= written;
        let text = write.text.strip_suffix('\n').unwrap_or(write.text);
        let asking = ask.as_ref().map(|ask| ask.emit(Line { index, drawn: first..written })).unwrap_or_default();
        let class = classes!(
            "row",
            tone.class(),
            (write.level == Level::Warn).then_some("is-warning"),
            (write.step == scene.moment.step).then_some("is-now"),
            is_ahead.then_some("is-ahead"),
            asking.class,
        );
        let (shown, rest) = text.split_at(text.floor_char_boundary(WRITE_BYTES * *pages));
        let step = write.step;
        Some(html! {
            <div
                key={index}
                {class}
                onmouseenter={pointer.at(write.span, tone)}
                onmouseleave={pointer.away()}
                onclick={asking.onclick}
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
                { asking.button }
            </div>
        })
    };

    html! {
        <div class="log-scroll" tabindex="0" ref={scroller}>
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
    }
}

/// Scrolls to the latest write, leaving a little of what is coming in view.
fn show_end(scroller: &HtmlElement, log: &HtmlElement) {
    let height = scroller.client_height();
    scroller.set_scroll_top(log.offset_top() + log.offset_height() + height / 6 - height);
}
