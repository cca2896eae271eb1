//! The members that read layout, which forces it to be up to date, and scrolling.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use dom_query::NodeId;
use loopscope_model::costs;
use loopscope_trace::{Event, PageEvent};
use rustc_hash::FxHashMap;

use super::layout::{self, AXES, Rect, X, Y};
use super::node::Node;
use super::{Dom, done};
use crate::agent::{Agent, unwind};
use crate::common::api::{Members, closure, option, text};
use crate::common::events::{EVENT, Spread, dispatch};
use crate::common::unmodelled::not_modelled;

#[derive(Default)]
pub struct Geometry {
    pub layout_is_stale: Cell<bool>,
    offsets: RefCell<FxHashMap<NodeId, [f64; 2]>>,
    /// The elements that are owed a `scroll` event.
    pub scrolled: RefCell<Vec<NodeId>>,
}

/// Stops the run at a read that explicit pixel sizes do not settle.
pub fn known<T>(value: Option<T>, read: &str, context: &mut Context) -> JsResult<T> {
    value.ok_or_else(|| not_modelled(&format!("{read} beyond explicit pixel sizes"), context))
}

impl Dom {
    pub fn force_layout(&self, read: &str, context: &mut Context) -> JsResult<()> {
        if !self.geometry.layout_is_stale.replace(false) {
            return Ok(());
        }
        let agent = Agent::of(context);
        agent.world.record(Event::Page(PageEvent::ForcedLayout { read: read.into() }));
        agent.world.spend(costs::FORCED_LAYOUT).map_err(unwind)
    }
}

impl Node {
    pub fn scroll_offset(&self) -> [f64; 2] {
        self.dom.geometry.offsets.borrow().get(&self.id).copied().unwrap_or_default()
    }

    fn scroll_to(&self, axis: usize, wanted: f64, context: &mut Context) -> JsResult<()> {
        let (name, mut offset) = (["scrollLeft", "scrollTop"][axis], self.scroll_offset());
        self.dom.force_layout(name, context)?;
        if wanted == offset[axis] || !(layout::clips(self) || self.is("html")) {
            return Ok(());
        }
        let range = layout::scroll_size(self, axis).zip(layout::client_size(self, axis)).map(|(all, seen)| all - seen);
        let reached = if wanted.is_finite() { wanted.round().clamp(0.0, known(range, name, context)?) } else { 0.0 };
        if reached == std::mem::replace(&mut offset[axis], reached) {
            return Ok(());
        }
        self.dom.geometry.offsets.borrow_mut().insert(self.id, offset);
        if !self.dom.geometry.scrolled.borrow().contains(&self.id) {
            self.dom.geometry.scrolled.borrow_mut().push(self.id);
        }
        self.changed(name, || reached.to_string(), true, context)?;
        self.dom.geometry.layout_is_stale.set(false);
        Ok(())
    }

    /// `scrollTo` or, if `relative`, `scrollBy`.
    fn scroll(&self, relative: bool, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
        let first = arguments.get_or_undefined(0);
        if option(first, "behavior", context)? == text("smooth") {
            return Err(not_modelled("smooth scrolling", context));
        }
        done(AXES.into_iter().try_for_each(|axis| {
            let given = if first.is_object() {
                option(first, ["left", "top"][axis], context)?
            } else {
                arguments.get_or_undefined(axis).clone()
            };
            let from = if relative { self.scroll_offset()[axis] } else { 0.0 };
            if given.is_undefined() { Ok(()) } else { self.scroll_to(axis, from + given.to_number(context)?, context) }
        }))
    }
}

pub fn fire_scroll_events(dom: &Rc<Dom>, context: &mut Context) -> JsResult<()> {
    for node in dom.geometry.scrolled.take().into_iter().map(|id| dom.node(id)) {
        let (target, spread) = if node.is("html") { (dom.root(), Spread::BUBBLES) } else { (node, Spread::PLAIN) };
        dispatch(&target.object(context)?, &EVENT.create("scroll", spread, &[], context)?, context)?;
    }
    Ok(())
}

pub fn rect_value(Rect { start: [x, y], size: [width, height] }: Rect, context: &mut Context) -> JsValue {
    let fields = [
        ("x", x),
        ("y", y),
        ("width", width),
        ("height", height),
        ("top", y),
        ("right", x + width),
        ("bottom", y + height),
        ("left", x),
    ];
    let rect = fields.into_iter().fold(Members::of_new_object(context), |rect, (name, value)| rect.value(name, value));
    rect.tagged("DOMRect").object.into()
}

/// Its size may be known when its place is not, so only reading the place stops the run.
fn bounding_rect(node: &Node, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    const READ: &str = "getBoundingClientRect()";
    node.dom.force_layout(READ, context)?;
    if let Some(rect) = layout::client_rect(node) {
        return Ok(rect_value(rect, context));
    }
    let is_scaled =
        node.lineage().any(|it| ["transform", "scale", "rotate"].iter().any(|name| it.style().get(name).is_some()));
    let sizes = AXES.map(|axis| layout::offset_size(node, axis).filter(|_| !is_scaled));
    let places = ["x", "y", "top", "right", "bottom", "left"].map(|name| (name, None));
    let fields = [("width", sizes[X]), ("height", sizes[Y])].into_iter().chain(places);
    let rect = fields.fold(Members::of_new_object(context), |rect, (name, value)| {
        let get =
            closure(name, 0, (), rect.context, move |_, _, (), context| known(value, READ, context).map(Into::into));
        rect.accessor_of(name, get, None)
    });
    Ok(rect.object.into())
}

pub fn define(mut members: Members) -> Members {
    type Measure = fn(&Node, usize) -> Option<f64>;
    let reads: [([&str; 2], Measure); 4] = [
        (["offsetWidth", "offsetHeight"], layout::offset_size),
        (["clientWidth", "clientHeight"], layout::client_size),
        (["scrollWidth", "scrollHeight"], layout::scroll_size),
        (["offsetLeft", "offsetTop"], layout::offset_start),
    ];
    for axis in AXES {
        for (names, measure) in reads {
            members = members.reads(names[axis], move |node, context| {
                node.dom.force_layout(names[axis], context)?;
                Ok(known(measure(node, axis), names[axis], context)?.round().into())
            });
        }
        let name = ["scrollLeft", "scrollTop"][axis];
        members = members.property(
            name,
            move |node, context| node.dom.force_layout(name, context).map(|()| node.scroll_offset()[axis].into()),
            move |node, offset, context| node.scroll_to(axis, offset.to_number(context)?, context),
        );
    }
    members
        .action("getBoundingClientRect", bounding_rect)
        .action("scrollTo", |node, arguments, context| node.scroll(false, arguments, context))
        .action("scrollBy", |node, arguments, context| node.scroll(true, arguments, context))
}

pub fn define_window(members: Members) -> Members {
    fn page(context: &mut Context) -> Node {
        let root = Dom::of(context).root();
        root.to(|it| it.first_element_child()).unwrap_or(root)
    }
    members
        .accessor("scrollX", |_, _, context| Ok(page(context).scroll_offset()[X].into()), None)
        .accessor("scrollY", |_, _, context| Ok(page(context).scroll_offset()[Y].into()), None)
        .method("scrollTo", 0, |_, arguments, context| page(context).scroll(false, arguments, context))
        .method("scrollBy", 0, |_, arguments, context| page(context).scroll(true, arguments, context))
}
