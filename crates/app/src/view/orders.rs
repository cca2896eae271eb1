//! The badge that counts a snippet's possible orders, and the sheet that opens each.

use std::ops::Range;

use loopscope_trace::{Orders, PossibleOrder, Question};
use yew::prelude::*;

use super::icon::icon;
use crate::Run;
use crate::messages::{message, use_catalogue};
use crate::orders::use_orders;
use crate::player::Action;

const FORK: &str = "M2 8h3.5l4-4H14M5.5 8l4 4H14M12 2l2 2-2 2M12 10l2 2-2 2";
const SHEET: &str = "orders";
/// Of each order.
const LINES_SHOWN: usize = 7;

#[derive(Properties, PartialEq)]
pub struct OrdersBadgeProps {
    /// Those of the order that is open.
    pub choices: Vec<bool>,
    /// Its run, once that has ended.
    pub run: Option<Run>,
    pub on_choices: Callback<Vec<bool>>,
    pub act: Callback<Action>,
}

#[component]
pub fn OrdersBadge(OrdersBadgeProps { choices, run, on_choices, act }: &OrdersBadgeProps) -> Html {
    let say = use_catalogue();
    let orders = use_orders();
    // The step of a fork is known only once its order has been run.
    let heading_for = use_state_eq(|| None::<Question>);
    use_effect_with((*heading_for, run.clone(), act.clone()), {
        let heading_for = heading_for.setter();
        move |(fork, run, act)| {
            if let (Some(fork), Some(run)) = (fork, run) {
                let step = run.playback().step_of_fork(*fork);
                act.emit(Action::Seek(step));
                heading_for.set(None);
            }
        }
    });
    let Some(orders) = orders.filter(|orders| orders.found.len() > 1) else { return Html::default() };

    let open = orders.found.iter().position(|order| order.choices == *choices);
    let [all, one] =
        if orders.is_complete { ["orders-all", "orders-one-of-all"] } else { ["orders-some", "orders-one-of-some"] };
    let counting = |id| message(id).with("count", orders.found.len());
    let unusual = open.filter(|index| *index > 0);
    let label = say.text(unusual.map_or(counting(all), |index| counting(one).with("number", index + 1)));
    let brief = say.text(counting(if orders.is_complete { "orders-brief-all" } else { "orders-brief-some" }));

    let shared = shared_lines(&orders);
    let card = |(index, order): (usize, &PossibleOrder)| {
        let name = say.text(if index == 0 {
            message("orders-usual")
        } else {
            message("orders-other").with("number", index + 1)
        });
        let play = {
            let (choices, on_choices, act) = (order.choices.clone(), on_choices.clone(), act.clone());
            move |_| {
                on_choices.emit(choices.clone());
                act.emit(Action::Restart);
                act.emit(Action::SetPlaying(true));
            }
        };
        let go_to_fork = {
            let (choices, fork) = (order.choices.clone(), order.fork);
            let (on_choices, heading_for) = (on_choices.clone(), heading_for.setter());
            move |_| {
                on_choices.emit(choices.clone());
                heading_for.set(fork);
            }
        };
        let shown = excerpt(order, &orders.found[0], shared);
        let skipped = |id, count: usize| {
            html! {
                if count > 0 {
                    <p class="note">{ say.text(message(id).with("count", count)) }</p>
                }
            }
        };
        let line = |at: usize| {
            let text = order.output[at].clone();
            let differs = orders.found[usize::from(index == 0)].output.get(at) != Some(&text);
            html! { <li>if differs { <mark>{ text }</mark> } else { { text } }</li> }
        };
        html! {
            <li class="order" aria-label={name.clone()} aria-current={(open == Some(index)).then_some("true")}>
                <h3>
                    { name }
                    if open == Some(index) {
                        <span class="note">{ say.text("orders-open") }</span>
                    }
                </h3>
                <div class="order-lines">
                    { skipped("orders-lines-before", shown.start) }
                    <ol>{ for shown.clone().map(line) }</ol>
                    { skipped("orders-lines-after", order.output.len() - shown.end) }
                    if order.output.is_empty() {
                        <p class="note">{ say.text("orders-silent") }</p>
                    }
                </div>
                <div class="order-end">
                    <button class="btn outline" popovertarget={SHEET} onclick={play}>{ say.text("orders-play") }</button>
                    <button class="btn" popovertarget={SHEET} onclick={go_to_fork}>{ say.text("orders-fork") }</button>
                </div>
            </li>
        }
    };

    html! {
        <>
            <button
                class={classes!("badge", "push", "fork-badge", unusual.map(|_| "is-unusual"))}
                aria-label={label.clone()}
                popovertarget={SHEET}
            >
                { icon(FORK) }<span class="is-full">{ label }</span><span class="is-brief">{ brief }</span>
            </button>
            <div class="sheet fork-sheet" id={SHEET} popover="auto" role="dialog" aria-label={say.text("orders-title")}>
                <h2>{ say.text(counting(all)) }</h2>
                <p class="note">{ say.text(if orders.is_complete { "orders-hint" } else { "orders-hint-capped" }) }</p>
                <ul>{ for orders.found.iter().enumerate().map(card) }</ul>
            </div>
        </>
    }
}

fn alike(one: &PossibleOrder, other: &PossibleOrder) -> usize {
    one.output.iter().zip(&other.output).take_while(|(one, other)| one == other).count()
}

/// How many lines every order starts with.
fn shared_lines(orders: &Orders) -> usize {
    orders.found.iter().map(|order| alike(order, &orders.found[0])).min().unwrap_or(0)
}

/// The lines to show: from just before the orders part, or later if this one's own difference would be out of sight.
fn excerpt(order: &PossibleOrder, usual: &PossibleOrder, shared: usize) -> Range<usize> {
    let own = if order == usual { shared } else { alike(order, usual) };
    let first = if own + 1 < shared + LINES_SHOWN - 1 { shared } else { own };
    let start = first.saturating_sub(1).min(order.output.len().saturating_sub(LINES_SHOWN));
    start..order.output.len().min(start + LINES_SHOWN)
}
