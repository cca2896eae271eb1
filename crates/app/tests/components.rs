//! The views, mounted in a browser.
#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use loopscope_app::messages::Catalogue;
use loopscope_app::player::Action;
use loopscope_app::view::{Caption, Console, Dock, Stage};
use loopscope_app::{Run, Scene, wording};
use loopscope_trace::{Event, *};
use wasm_bindgen::JsCast;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{Element, HtmlElement};
use yew::prelude::{Callback, ContextProvider, Html, Properties, component, html};

wasm_bindgen_test_configure!(run_in_browser);

#[derive(Properties, PartialEq)]
struct HarnessProps {
    view: Html,
}

#[component]
fn Harness(HarnessProps { view }: &HarnessProps) -> Html {
    html! { <ContextProvider<Catalogue> context={Catalogue::english()}>{ view }</ContextProvider<Catalogue>> }
}

async fn mount(view: Html) -> Element {
    let document = web_sys::window().unwrap().document().unwrap();
    let root = document.create_element("div").unwrap();
    document.body().unwrap().append_child(&root).unwrap();
    yew::Renderer::<Harness>::with_root_and_props(root.clone(), HarnessProps { view }).render();
    yew::platform::time::sleep(Duration::ZERO).await;
    root
}

fn texts(root: &Element, selector: &str) -> Vec<String> {
    let found = root.query_selector_all(selector).unwrap();
    (0..found.length()).map(|index| found.get(index).unwrap().text_content().unwrap()).collect()
}

fn cards(root: &Element, list: &str) -> Vec<String> {
    assert_eq!(texts(root, &format!("[role=list][aria-label='{list}']")).len(), 1, "{list}");
    texts(root, &format!("[aria-label='{list}'] [role=listitem] .what"))
}

/// A run whose script has started and then done `events`.
fn script(host: Host, events: impl IntoIterator<Item = Event>) -> Run {
    let card = Card { kind: JobKind::Script, label: Label::None, span: None };
    let start = [Event::Began { host, module: false }, Event::Invoked { job: JobId(0), card }];
    let span = Some(Span { start: 0, end: 1, line: 1 });
    Run::of(start.into_iter().chain(events).map(|event| Entry { at: 0, span, event }).collect())
}

fn last(run: &Run) -> Scene {
    Scene::new(run, run.last_step()).unwrap()
}

fn queued(job: u32, kind: JobKind, lane: Lane) -> Event {
    let card = Card { kind, label: Label::Function(format!("f{job}").into()), span: None };
    Event::Added { job: JobId(job), card, place: Place::back_of(lane) }
}

fn logged(text: &str) -> Event {
    Event::Logged { level: Level::Log, text: format!("{text}\n") }
}

async fn stage(scene: Scene) -> Element {
    mount(html! { <Stage {scene} step_millis=0 /> }).await
}

#[wasm_bindgen_test]
async fn both_hosts_have_the_named_lists_even_when_empty() {
    for host in [Host::Browser, Host::Node] {
        let root = stage(last(&Run::blank(host))).await;
        for list in ["Call stack", "Microtasks", "Tasks"] {
            assert_eq!(cards(&root, list), [""; 0]);
        }
    }
}

#[wasm_bindgen_test]
async fn a_lane_shows_its_cards_in_order_and_the_stack_shows_the_api_call() {
    let run = script(Host::Browser, [1, 2].map(|job| queued(job, JobKind::Microtask, Lane::Microtasks)));
    let root = stage(last(&run)).await;
    assert_eq!(cards(&root, "Microtasks"), ["f1()", "f2()"]);
    assert_eq!(cards(&root, "Call stack"), ["queueMicrotask", "top-level code"]);
}

#[wasm_bindgen_test]
async fn nodes_phases_are_one_list_of_tasks_with_the_current_phase_lit() {
    let events = [
        queued(1, JobKind::Immediate, Lane::Phase(Phase::Check)),
        queued(2, JobKind::Io, Lane::Phase(Phase::Poll)),
        Event::PhaseEntered { phase: Phase::Poll, turn: 1 },
    ];
    let root = stage(last(&script(Host::Node, events))).await;
    assert_eq!(cards(&root, "Tasks"), ["f2()", "f1()"]);
    assert_eq!(texts(&root, ".lane.is-now .nth"), ["4"]);
}

#[wasm_bindgen_test]
async fn a_crowded_lane_counts_what_it_does_not_draw() {
    let run = script(Host::Browser, (1..=10_000).map(|job| queued(job, JobKind::Then, Lane::Microtasks)));
    let root = stage(last(&run)).await;
    assert_eq!(cards(&root, "Microtasks").len(), 24);
    assert_eq!(texts(&root, ".more"), ["+9,976"]);
}

#[wasm_bindgen_test]
async fn the_log_holds_the_output_so_far_and_nothing_else() {
    let scene = Scene::new(&script(Host::Browser, ["a", "b", "c"].map(logged)), 3).unwrap();
    let root = mount(html! { <Console {scene} act={Callback::noop()} /> }).await;
    assert_eq!(texts(&root, "[role=log][aria-label=Console] > *"), ["a", "b"]);
}

#[wasm_bindgen_test]
async fn logged_markup_stays_text() {
    let scene = last(&script(Host::Browser, [logged("<img src=x>")]));
    let caption = wording::caption(&scene.moment);
    let view = html! { <><Caption {caption} quiet=false /><Console {scene} act={Callback::noop()} /></> };
    let root = mount(view).await;
    assert_eq!(texts(&root, "code"), ["<img src=x>", "<img src=x>"]);
    assert_eq!(texts(&root, "img"), [""; 0]);
}

#[wasm_bindgen_test]
async fn each_transport_button_sends_its_action() {
    let sent = Rc::new(RefCell::new(Vec::new()));
    let act = Callback::from({
        let sent = sent.clone();
        move |action| sent.borrow_mut().push(action)
    });
    let root = mount(html! { <Dock scene={last(&Run::blank(Host::Node))} playing=false speed=0 {act} /> }).await;
    for name in ["Restart", "Step back", "Play", "Step forward", "Next task", "Go to end"] {
        root.query_selector(&format!("[aria-label='{name}']"))
            .unwrap()
            .unwrap()
            .unchecked_into::<HtmlElement>()
            .click();
    }
    use Action::*;
    assert_eq!(*sent.borrow(), [Restart, Back, TogglePlay, Forward, NextTask, GoToEnd]);
}
