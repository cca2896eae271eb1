//! Tells the trace what changed and what was painted, and answers the rendering steps.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use boa_engine::{Context, JsResult};
use dom_query::NodeId;
use loopscope_model::Halt;
use loopscope_model::browser::PageHost;
use loopscope_model::costs::{self, Cost};
use loopscope_trace::{DomChange, Event, PAGE_ROOT, PageEvent, Paint, PaintedElement, PaintedNode, Text};
use rustc_hash::FxHashMap;

use super::loading::{self, Readiness};
use super::node::Node;
use super::{Dom, geometry, layout, observers};
use crate::agent::{Agent, Engine, unwind};
use crate::browser::errors::report_message;
use crate::callback::Callback;
use crate::common::events::is_heard;
use crate::common::unmodelled::not_modelled;

/// How much of a page the screen shows.
const MAX_NODES: usize = 400;
const MAX_TEXT: usize = 400;
const MAX_PREVIEW: usize = 60;
const SHOWN_ATTRIBUTES: [&str; 7] = ["id", "type", "disabled", "hidden", "placeholder", "max", "alt"];
const ANIMATION_EVENTS: [&str; 5] =
    ["transitionend", "transitionstart", "transitionrun", "animationend", "animationstart"];

#[derive(Default)]
pub struct Screen {
    is_stale: Cell<bool>,
    numbers: RefCell<FxHashMap<NodeId, u32>>,
    shown: RefCell<BTreeMap<u32, PaintedNode>>,
}

fn cut(text: &str, length: usize) -> Text {
    text.char_indices().nth(length).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

impl Dom {
    pub fn invalidate(&self, context: &Context) {
        self.screen.is_stale.set(true);
        self.geometry.layout_is_stale.set(true);
        Agent::of(context).window().request_rendering();
    }
}

impl Node {
    /// What the trace calls it.
    fn number(&self) -> u32 {
        let mut numbers = self.dom.screen.numbers.borrow_mut();
        let next = numbers.len() as u32 + PAGE_ROOT + 1;
        if self.is("body") { PAGE_ROOT } else { *numbers.entry(self.id).or_insert(next) }
    }

    /// Notes a write to `part` of this element, or with none to its content. A `visible` one needs a frame.
    pub fn changed(
        &self,
        part: &str,
        value: impl FnOnce() -> String,
        visible: bool,
        context: &Context,
    ) -> JsResult<()> {
        let agent = Agent::of(context);
        if visible && self.is_connected() && !self.is("title") {
            let (target, value) = (self.describe().into(), cut(value().trim(), MAX_PREVIEW));
            agent.world.record(Event::Page(PageEvent::Changed(DomChange {
                node: self.number(),
                target,
                part: part.into(),
                value,
            })));
            self.dom.invalidate(context);
        }
        agent.world.check().map_err(unwind)
    }

    fn paint(&self, painted: &mut BTreeMap<u32, PaintedNode>, room: &mut usize) -> Option<u32> {
        let (tag, is_text) = (self.tag(), self.at().is_text());
        if !(is_text || self.is_element()) || ["script", "style", "template"].contains(&&*tag) {
            return None;
        }
        *room = room.checked_sub(1)?;
        let node = if is_text {
            PaintedNode::Text(cut(&self.text(), MAX_TEXT))
        } else {
            let state = [
                ("value", (self.has("value") || self.is("input") || self.is("textarea")).then(|| self.control_value())),
                ("checked", self.is_checked().then(String::new)),
            ];
            let attributes = SHOWN_ATTRIBUTES.map(|name| (name, self.attribute(name))).into_iter().chain(state);
            let at = self.at();
            let mut children = Vec::new();
            for child in at.children_it(false) {
                children.extend(self.dom.node(child.id).paint(painted, room));
                if *room == 0 {
                    break;
                }
            }
            PaintedNode::Element(PaintedElement {
                tag: tag.into(),
                attributes: attributes
                    .filter_map(|(name, value)| Some((name.into(), cut(&value?, MAX_TEXT))))
                    .collect(),
                style: self
                    .authored_style()
                    .0
                    .iter()
                    .map(|(name, value)| (name[..].into(), cut(value, MAX_TEXT)))
                    .collect(),
                scroll: self.scroll_offset().map(|offset| offset as u32),
                children,
            })
        };
        painted.insert(self.number(), node);
        Some(self.number())
    }
}

/// Records only the nodes that differ from the last paint.
fn paint(dom: &Rc<Dom>, frame: u32, context: &mut Context) -> JsResult<()> {
    dom.geometry.layout_is_stale.set(false);
    if !dom.screen.is_stale.replace(false) {
        return Ok(());
    }
    if let Some(kind) = ANIMATION_EVENTS.iter().find(|kind| is_heard(kind, context))
        && dom.root().subtree().any(|node| node.is_element() && layout::is_animated(&node.style()))
    {
        return Err(not_modelled(&format!("the {kind} event"), context));
    }
    let (agent, mut now, mut room) = (Agent::of(context), BTreeMap::new(), MAX_NODES);
    dom.body().and_then(|body| body.paint(&mut now, &mut room));
    let mut shown = dom.screen.shown.borrow_mut();
    let gone = shown.keys().filter(|number| !now.contains_key(number)).map(|number| (*number, None));
    let new = now.iter().filter(|(number, node)| shown.get(number) != Some(node));
    let nodes = gone.chain(new.map(|(number, node)| (*number, Some(node.clone())))).collect();
    agent.world.record(Event::Page(PageEvent::Painted(Paint { frame, nodes })));
    *shown = now;
    agent
        .world
        .spend(Cost { time: 0, budget: costs::PAINT_BUDGET + costs::PAINT_BUDGET_PER_NODE * shown.len() as u64 })
        .map_err(unwind)
}

impl Engine<'_> {
    /// Runs a rendering step, unless the snippet has never touched the page.
    fn on_page<T: Default>(&mut self, steps: impl FnOnce(&Rc<Dom>, &mut Context) -> JsResult<T>) -> Result<T, Halt> {
        let result = Dom::if_used(self.context).map_or(Ok(T::default()), |dom| steps(&dom, self.context));
        self.agent.halt_on_error(result)
    }
}

impl PageHost for Engine<'_> {
    fn parse_page(&mut self) -> Result<(), Halt> {
        self.agent.halt_on_error(loading::parse(self.context))
    }

    fn stop_parsing(&mut self) -> Result<(), Halt> {
        self.agent.halt_on_error(loading::reach(Readiness::Interactive, self.context))
    }

    fn awaits_loading(&self) -> bool {
        loading::is_awaited(self.context)
    }

    fn loading_events(&self) -> Callback {
        Callback::once(loading::finish)
    }

    fn fire_scroll_events(&mut self) -> Result<(), Halt> {
        self.on_page(geometry::fire_scroll_events)
    }

    fn deliver_resizes(&mut self, depth: usize) -> Result<Option<usize>, Halt> {
        self.on_page(|dom, context| {
            dom.geometry.layout_is_stale.set(false);
            observers::deliver_resizes(dom, depth, context)
        })
    }

    fn report_undelivered_resizes(&mut self) -> Result<bool, Halt> {
        self.on_page(|dom, context| {
            let any = observers::has_undelivered_resizes(dom, context)?;
            if any {
                report_message("ResizeObserver loop completed with undelivered notifications.", context)?;
            }
            Ok(any)
        })
    }

    fn update_intersections(&mut self) -> Result<(), Halt> {
        self.on_page(observers::update_intersections)
    }

    fn paint(&mut self, frame: u32) -> Result<bool, Halt> {
        self.on_page(|dom, context| paint(dom, frame, context).map(|()| !dom.geometry.scrolled.borrow().is_empty()))
    }
}
