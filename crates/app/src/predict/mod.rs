//! Predict first: the run stays hidden until the reader has put its output in order.

mod views;

pub use views::PredictSwitch;

use loopscope_trace::Draft;
use yew::prelude::*;

use crate::Run;
use crate::messages::{Message, message};
use crate::orders::Possible;
use crate::player::{Action, Freshness, Player};
use crate::wording::prediction::{Line, Question, closer, mistake};
use views::{Asking, Verdict};

/// What a workbench tells the quiz, and how the quiz steers it.
pub struct Bench<'a> {
    pub draft: &'a Draft,
    pub player: &'a Player,
    /// What the caption would say.
    pub caption: &'a Message,
    pub orders: &'a Possible,
    pub act: &'a Callback<Action>,
    pub edit: &'a Callback<Draft>,
}

pub enum Quiz {
    /// Takes the place of everything that would give the answer away.
    Asking(Html),
    /// Takes the place of the caption.
    Verdict(Html),
    Absent,
}

#[derive(Clone, Default, PartialEq)]
enum Stage {
    #[default]
    Unanswered,
    Retried,
    /// The search for orders, or the run of the closest one, is still on its way.
    Guessed(Vec<Line>),
    Judged {
        run: Run,
        step: usize,
        verdict: Message,
    },
    Skipped,
}

#[hook]
pub fn use_quiz(is_on: bool, bench: Bench<'_>) -> Quiz {
    let Bench { draft, player, caption, orders, act, edit } = bench;
    // Opening another order keeps the question, and any other edit makes a new one.
    let subject = is_on.then(|| draft.with_choices(Vec::new()));
    let state = use_state_eq(|| (None, Stage::default()));
    let stage = if state.0 == subject { state.1.clone() } else { Stage::default() };
    let enter =
        use_callback((state.setter(), subject.clone()), |stage, (state, subject)| state.set((subject.clone(), stage)));
    use_effect_with(enter.clone(), |enter| enter.emit(Stage::default()));

    let run = player.run.clone().filter(|run| is_on && player.freshness == Freshness::Current && run.has_ended());
    let has_run = run.is_some();
    let question = use_memo(run.clone(), |run| run.as_ref().map(|run| Question::of(&run.playback())));
    let is_asking = is_on && matches!(stage, Stage::Unanswered | Stage::Retried | Stage::Guessed(_));
    // The keys still reach the player, whose marks in the code would tell.
    use_effect_with((is_asking && (player.playing || player.step() > 0), act.clone()), |(has_moved, act)| {
        if *has_moved {
            act.emit(Action::Restart);
        }
    });
    use_effect_with((stage.clone(), run, orders.clone()), {
        let (draft, act, edit, enter) = (draft.clone(), act.clone(), edit.clone(), enter.clone());
        move |(stage, run, orders)| {
            let (Stage::Guessed(guess), Some(run), Some(orders)) = (stage, run, orders) else { return };
            let closer = closer(guess, &run.playback(), orders.outputs()).map(|index| &orders.found[index]);
            if let Some(order) = closer.filter(|order| order.choices != draft.choices) {
                return edit.emit(draft.with_choices(order.choices.clone()));
            }
            let (step, verdict) = match mistake(guess, &run.playback()) {
                None => (0, message(if orders.found.len() > 1 { "predict-right-race" } else { "predict-right" })),
                Some(mistake) if orders.is_complete => {
                    (mistake.step, message("predict-wrong").with("rule", mistake.rule))
                }
                Some(mistake) => (mistake.step, message("predict-not-found").with("rule", mistake.rule)),
            };
            enter.emit(Stage::Judged { run: run.clone(), step, verdict });
            act.emit(Action::Seek(step));
        }
    });
    // Only a verdict that is new takes the focus, and not one that is stepped back to.
    let is_news = use_mut_ref(|| false);
    *is_news.borrow_mut() |= is_asking;
    let tell = |verdict: Message| {
        let on_retry = enter.reform(|()| Stage::Retried);
        Quiz::Verdict(html! { <Verdict {verdict} takes_focus={is_news.take()} {on_retry} /> })
    };

    match stage {
        _ if is_asking => {
            let question = match (&stage, Option::clone(&question), &player.freshness) {
                (Stage::Guessed(_), ..) => Err(message("predict-checking")),
                (_, Some(question), _) => Ok(question),
                (_, None, Freshness::Current) => Err(message("predict-running")),
                (_, None, _) => Err(caption.clone()),
            };
            let on_guess =
                enter.reform(|guess: Vec<_>| if guess.is_empty() { Stage::Skipped } else { Stage::Guessed(guess) });
            Quiz::Asking(html! { <Asking {question} takes_focus={stage == Stage::Retried} {on_guess} /> })
        }
        Stage::Judged { run, step, verdict } if player.run.as_ref() == Some(&run) && player.step() == step => {
            tell(verdict)
        }
        Stage::Skipped if has_run && player.step() == 0 => tell(caption.clone()),
        _ => Quiz::Absent,
    }
}
