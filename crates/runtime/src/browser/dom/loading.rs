//! Loading the page: its scripts, `readyState`, and the events at the end.

use std::cell::Cell;

use boa_engine::{Context, JsResult};
use loopscope_trace::{JobKind, Label};

use super::node::Node;
use super::{Dom, input, window};
use crate::agent::Agent;
use crate::callback::Callback;
use crate::common::events::{EVENT, Spread, call_back, dispatch, dispatch_for, fire, is_heard, listener_count};
use crate::common::unmodelled::not_modelled;
use crate::script::evaluate_string;

/// In the data of a window's context, and of no other.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Readiness {
    Loading,
    Interactive,
    Complete,
}

fn readiness(context: &Context) -> Option<&Cell<Readiness>> {
    context.get_data()
}

pub fn ready_state(context: &Context) -> &'static str {
    match readiness(context).map(Cell::get) {
        Some(Readiness::Loading) => "loading",
        Some(Readiness::Interactive) => "interactive",
        _ => "complete",
    }
}

/// Takes in the scenario's markup, running its scripts as the parser would reach them.
pub fn parse(context: &mut Context) -> JsResult<()> {
    let agent = Agent::of(context);
    if readiness(context).is_none() {
        return Ok(());
    }
    if !agent.scenario.html.trim().is_empty() {
        let dom = Dom::of(context);
        dom.invalidate(context);
        for element in dom.root().subtree().filter(Node::is_element).collect::<Vec<_>>() {
            input::set_inline_handlers(&element, context)?;
            element.attribute("id").map_or(Ok(()), |id| window::expose(&id, context))?;
            if element.is("script") {
                with_nothing_after(&element, || start_script(&element, true, context))?;
            } else {
                connected(&element, context)?;
            }
        }
    }
    input::expect_clicks(context);
    Ok(())
}

/// A script cannot see the markup that follows it.
fn with_nothing_after<T>(script: &Node, steps: impl FnOnce() -> T) -> T {
    let following = |node: Node| std::iter::successors(Some(node), |node| node.to(|it| it.next_sibling())).skip(1);
    let unparsed: Vec<_> =
        script.lineage().flat_map(following).filter_map(|node| Some((node.parent()?, node))).collect();
    unparsed.iter().for_each(|(_, node)| node.at().remove_from_parent());
    let result = steps();
    unparsed.iter().for_each(|(parent, node)| parent.at().append_child(&node.id));
    script.dom.version.update(|version| version + 1);
    script.dom.sheets.forget();
    result
}

/// What an element does on joining the page, or on getting a source there.
pub fn connected(element: &Node, context: &mut Context) -> JsResult<()> {
    match &*element.tag() {
        "script" if element.is_connected() => start_script(element, false, context),
        "img" | "iframe" | "link" if element.is_connected() => {
            let object = element.object(context)?;
            if ["load", "error"].iter().all(|kind| listener_count(&object, kind, context) == 0) {
                return Ok(());
            }
            match element.attribute("src").filter(|url| element.is("img") && !url.starts_with("data:")) {
                Some(url) if file(&url, context).is_none() => fetched(element, &url, context),
                _ => return Err(not_modelled(&format!("loading of <{}>", element.tag()), context)),
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn file(url: &str, context: &Context) -> Option<String> {
    Agent::of(context).scenario.files.get(url.trim_start_matches("./").trim_start_matches('/')).cloned()
}

/// <https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element>
fn start_script(script: &Node, by_parser: bool, context: &mut Context) -> JsResult<()> {
    let (url, kind) = (script.attribute("src"), script.attribute("type").unwrap_or_default().to_ascii_lowercase());
    let is_code = kind.is_empty() || kind.ends_with("/javascript") || kind == "module";
    if !is_code
        || (url.is_none() && script.text().is_empty())
        || !script.dom.started_scripts.borrow_mut().insert(script.id)
    {
        return Ok(());
    }
    match url {
        _ if kind == "module" => Err(not_modelled("a second module script", context)),
        None => run(&script.text(), "<script>", context),
        Some(_) if by_parser && (script.has("defer") || script.has("async")) => {
            Err(not_modelled("a deferred or async script", context))
        }
        Some(url) if by_parser => finish_fetch(script, &url, context),
        Some(url) => {
            fetched(script, &url, context);
            Ok(())
        }
    }
}

fn run(code: &str, name: &str, context: &mut Context) -> JsResult<()> {
    let card = Agent::of(context).card(JobKind::Script, Label::Code(name.into()));
    call_back(card, context, |context| evaluate_string(&code.into(), context))
}

fn fetched(element: &Node, url: &str, context: &Context) {
    let (agent, element, url) = (Agent::of(context), element.clone(), url.to_owned());
    let card = agent.card(JobKind::Loading, Label::Code(url[..].into()));
    agent.window().await_network(
        card,
        agent.window().response_due(0),
        Callback::once(move |context| finish_fetch(&element, &url, context)),
    );
}

fn finish_fetch(element: &Node, url: &str, context: &mut Context) -> JsResult<()> {
    let outcome = file(url, context).map_or(Ok("error"), |code| run(&code, url, context).map(|()| "load"))?;
    fire(&element.object(context)?, outcome, context)
}

pub fn is_awaited(context: &Context) -> bool {
    readiness(context).is_some()
        && ["readystatechange", "DOMContentLoaded", "load"].iter().any(|kind| is_heard(kind, context))
}

pub fn reach(state: Readiness, context: &mut Context) -> JsResult<()> {
    if readiness(context).is_none_or(|readiness| readiness.replace(state) == state) {
        return Ok(());
    }
    fire_at_document("readystatechange", Spread::PLAIN, context)
}

fn fire_at_document(kind: &str, spread: Spread, context: &mut Context) -> JsResult<()> {
    if is_heard(kind, context) {
        dispatch(&Dom::of(context).root().object(context)?, &EVENT.create(kind, spread, &[], context)?, context)?;
    }
    Ok(())
}

/// <https://html.spec.whatwg.org/multipage/parsing.html#the-end>
pub fn finish(context: &mut Context) -> JsResult<()> {
    if readiness(context).is_none() {
        return Ok(());
    }
    reach(Readiness::Interactive, context)?;
    fire_at_document("DOMContentLoaded", Spread::BUBBLES, context)?;
    reach(Readiness::Complete, context)?;
    for kind in ["load", "pageshow"] {
        if is_heard(kind, context) {
            let event = EVENT.create(kind, Spread::PLAIN, &[], context)?;
            dispatch_for(&context.global_object(), &Dom::of(context).root().object(context)?, &event, context)?;
        }
    }
    Ok(())
}
