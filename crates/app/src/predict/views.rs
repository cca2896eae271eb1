//! The question, and the verdict that takes a caption's place.

use yew::prelude::*;

use crate::messages::{Message, message, use_catalogue};
use crate::view::{sentence, use_focus};
use crate::wording::prediction::{Line, MOST_LINES, Question};

/// How much of a long line is drawn.
const LINE_CHARS: usize = 200;

#[derive(Properties, PartialEq)]
pub struct AskingProps {
    /// Or why there is none yet.
    pub question: Result<Question, Message>,
    pub takes_focus: bool,
    /// An empty guess asks to see the run.
    pub on_guess: Callback<Vec<Line>>,
}

#[component]
pub fn Asking(AskingProps { question, takes_focus, on_guess }: &AskingProps) -> Html {
    let say = use_catalogue();
    let prompt = use_focus(*takes_focus);
    // Kept with their question, since an edit brings another.
    let picked = use_state(|| (Question::default(), Vec::<usize>::new()));
    let (asked, question) = match question {
        Ok(question) if !question.has_several_answers() => (message("predict-nothing"), Question::default()),
        Ok(question) if question.is_partial => {
            (message("predict-ask-start").with("count", MOST_LINES), question.clone())
        }
        Ok(question) => (message("predict-ask"), question.clone()),
        Err(why) => (why.clone(), Question::default()),
    };
    let picks = if picked.0 == question { picked.1.clone() } else { Vec::new() };
    let lines = &question.lines;

    let choice = |(index, line): (usize, &Line)| {
        let place = picks.iter().position(|pick| *pick == index);
        let mut next = picks.clone();
        match place {
            Some(place) => drop(next.remove(place)),
            None => next.push(index),
        }
        let (picked, question) = (picked.setter(), question.clone());
        html! {
            <li>
                <button aria-pressed={place.is_some().to_string()} onclick={move |_| picked.set((question.clone(), next.clone()))}>
                    <span class="place">{ place.map(|place| say.text(message("number").with("value", place + 1))) }</span>
                    { text(line) }
                    <span class="note">{ line.from.map(|from| say.text(message("line").with("line", from))) }</span>
                </button>
            </li>
        }
    };
    let guess: Vec<_> = picks.iter().map(|pick| lines[*pick].clone()).collect();
    let left = lines.len() - guess.len();
    html! {
        <section class="predict" aria-label={say.text("predict")}>
            <div class="caption" aria-live="polite"><p tabindex="-1" ref={prompt}>{ sentence(&say, &asked) }</p></div>
            if !lines.is_empty() {
                <div class="predict-lists">
                    <ul aria-label={say.text("predict-lines")}>{ for lines.iter().enumerate().map(choice) }</ul>
                    <div class="predict-guess">
                        <h2>{ say.text("predict-guess") }</h2>
                        <ol aria-label={say.text("predict-guess")}>
                            { for guess.iter().map(|line| html! { <li>{ text(line) }</li> }) }
                            { for (0..left).map(|_| html! { <li aria-hidden="true" /> }) }
                        </ol>
                    </div>
                </div>
            }
            <div class="predict-actions">
                if !lines.is_empty() {
                    <button class="btn solid" disabled={left > 0} onclick={on_guess.reform(move |_| guess.clone())}>
                        { say.text("predict-check") }
                    </button>
                }
                <button class="btn outline" onclick={on_guess.reform(|_| Vec::new())}>{ say.text("predict-skip") }</button>
                if !lines.is_empty() {
                    <span class="note" aria-live="polite">{ say.text(message("predict-left").with("count", left)) }</span>
                }
            </div>
        </section>
    }
}

fn text(line: &Line) -> Html {
    html! { <code>{ line.text.trim_end().chars().take(LINE_CHARS).collect::<String>() }</code> }
}

#[derive(Properties, PartialEq)]
pub struct VerdictProps {
    pub verdict: Message,
    pub takes_focus: bool,
    pub on_retry: Callback<()>,
}

#[component]
pub fn Verdict(VerdictProps { verdict, takes_focus, on_retry }: &VerdictProps) -> Html {
    let say = use_catalogue();
    let text = use_focus(*takes_focus);
    html! {
        <section class="caption verdict">
            <p tabindex="-1" ref={text}>{ sentence(&say, verdict) }</p>
            <button class="btn outline" onclick={on_retry.reform(|_| ())}>{ say.text("predict-again") }</button>
        </section>
    }
}

#[derive(Properties, PartialEq)]
pub struct PredictSwitchProps {
    pub is_on: bool,
    pub on_switch: Callback<bool>,
}

#[component]
pub fn PredictSwitch(PredictSwitchProps { is_on, on_switch }: &PredictSwitchProps) -> Html {
    let say = use_catalogue();
    let is_on = *is_on;
    html! {
        <button
            class="btn predict-switch"
            role="switch"
            aria-checked={is_on.to_string()}
            title={say.text("predict-hint")}
            onclick={on_switch.reform(move |_| !is_on)}
        >
            <i />{ say.text("predict") }
        </button>
    }
}
