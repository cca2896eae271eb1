//! The console: its log, whose lines can be picked to ask why.

mod log;
mod picking;
mod why;

pub use log::Log;

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use self::log::{Asking, Line};
use self::picking::{focus, move_focus, use_picking};
use self::why::Why;
use crate::Scene;
use crate::messages::use_catalogue;
use crate::player::Action;
use crate::wording::line_title;

#[derive(Properties, PartialEq)]
pub struct ConsoleProps {
    pub scene: Scene,
    pub act: Callback<Action>,
}

#[component]
pub fn Console(ConsoleProps { scene, act }: &ConsoleProps) -> Html {
    let say = use_catalogue();
    let scroller = use_node_ref();
    let picking = use_picking(&scene.run);
    // An answer takes room from the lines, and must not hide the one it is about.
    use_effect_with((picking.selection, scroller.clone()), |(_, scroller)| {
        scroller.cast().and_then(show_picked);
    });
    let close = {
        let (picking, scroller) = (picking.clone(), scroller.clone());
        Callback::from(move |()| {
            picking.clear();
            scroller.cast().and_then(|scroller| focus(&scroller, ".ask[tabindex='0']"));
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
    let ask = {
        let (picking, run) = (picking.clone(), scene.run.clone());
        Callback::from(move |Line { index, drawn }| {
            let is_picked = picking.selection.is_some_and(|selection| selection.contains(index));
            let tab_stop = picking.latest.filter(|latest| drawn.contains(latest)).or(drawn.end.checked_sub(1));
            let title =
                line_title(run.playback().console_write(index).map_or("", |write| write.text.trim_end_matches('\n')));
            let button = html! {
                <button
                    class="ask"
                    tabindex={if tab_stop == Some(index) { "0" } else { "-1" }}
                    aria-label={say.text("why")}
                    aria-description={say.text(title)}
                    aria-pressed={is_picked.to_string()}
                    data-text={say.text("why")}
                />
            };
            let class =
                classes!(is_picked.then_some("is-picked"), (picking.latest == Some(index)).then_some("is-latest"));
            let picking = picking.clone();
            Asking { class, onclick: Some(Callback::from(move |event| picking.click(index, &event))), button }
        })
    };

    html! {
        <div class="asking" onkeydown={on_key} onmousedown={on_press}>
            <Log scene={scene.clone()} act={act.clone()} {scroller} {ask} />
            if let Some(selection) = picking.selection {
                <Why scene={scene.clone()} {selection} act={act.clone()} on_close={close} />
            }
        </div>
    }
}

fn show_picked(scroller: HtmlElement) -> Option<()> {
    let row: HtmlElement = scroller.query_selector(".is-latest").ok()??.dyn_into().ok()?;
    let lowest = row.offset_top() + row.offset_height() - scroller.client_height();
    scroller.set_scroll_top(scroller.scroll_top().max(lowest).min(row.offset_top()));
    Some(())
}
