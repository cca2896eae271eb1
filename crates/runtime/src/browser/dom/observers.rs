//! What the three observers share, and the two that the rendering steps drive.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use dom_query::NodeId;
use loopscope_model::browser::TaskSource;
use loopscope_trace::{Card, Host, JobKind};

use super::Dom;
use super::geometry::{known, rect_value};
use super::layout::{self, AXES, Rect};
use super::node::Node;
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, class, option, type_error};
use crate::common::clock::timestamp;
use crate::common::events::{call_back, call_within_job};
use crate::common::unmodelled::not_modelled;
use crate::common::values::string;
use crate::script::label_of;

type All<T> = RefCell<Vec<Rc<Observer<T>>>>;

pub struct Observer<T> {
    object: JsObject,
    callback: JsObject,
    pub card: Card,
    pub watched: RefCell<Vec<T>>,
    pub entries: RefCell<Vec<JsValue>>,
}

impl<T> Observer<T> {
    pub fn create(
        name: &str,
        kind: JobKind,
        all: &All<T>,
        prototype: &JsValue,
        arguments: &[JsValue],
        context: &mut Context,
    ) -> JsResult<JsValue> {
        let refusal = || type_error(format!("Failed to construct '{name}': parameter 1 is not of type 'Function'."));
        let (object, callback) =
            (JsObject::with_null_proto(), arguments.get_or_undefined(0).as_callable().ok_or_else(refusal)?);
        object.set_prototype(prototype.as_object());
        let card = Agent::of(context).card(kind, label_of(&callback, context));
        let (watched, entries) = Default::default();
        all.borrow_mut().push(Rc::new(Self { object: object.clone(), callback, card, watched, entries }));
        Ok(object.into())
    }

    pub fn among(all: &All<T>, this: &JsValue) -> JsResult<Rc<Self>> {
        let found = all.borrow().iter().rfind(|observer| this.as_object().as_ref() == Some(&observer.object)).cloned();
        found.ok_or_else(|| type_error("Illegal invocation"))
    }

    pub fn take_entries(&self, context: &mut Context) -> JsValue {
        JsArray::from_iter(self.entries.take(), context).into()
    }

    pub fn disconnect(&self) -> JsValue {
        self.watched.take();
        self.entries.take();
        JsValue::undefined()
    }

    pub fn deliver(&self, context: &mut Context) -> JsResult<()> {
        if self.entries.borrow().is_empty() {
            return Ok(());
        }
        let (this, entries) = (JsValue::from(self.object.clone()), self.take_entries(context));
        let call = |context: &mut Context| self.callback.call(&this, &[entries, this.clone()], context);
        // The other two have a task or a microtask to show for them.
        if self.card.kind == JobKind::Resizes {
            return call_back(self.card.clone(), context, call);
        }
        call_within_job(context, call)
    }
}

struct Measured {
    node: NodeId,
    border_box: bool,
    reported: Cell<Option<[f64; 2]>>,
}

struct Placed {
    node: NodeId,
    /// How many thresholds it had passed.
    reported: Cell<Option<usize>>,
}

#[derive(Default)]
pub struct Observers {
    resize: All<Measured>,
    intersection: All<Placed>,
    /// One for each of those.
    views: RefCell<Vec<View>>,
    task_queued: Cell<bool>,
}

fn observed(name: &str, arguments: &[JsValue], context: &Context) -> JsResult<Node> {
    let refusal =
        || type_error(format!("Failed to execute 'observe' on '{name}': parameter 1 is not of type 'Element'."));
    let node = Node::of(arguments.get_or_undefined(0), context).filter(Node::is_element).ok_or_else(refusal)?;
    Agent::of(context).window().request_rendering();
    Ok(node)
}

fn is(node: NodeId, arguments: &[JsValue], context: &Context) -> bool {
    Node::of(arguments.get_or_undefined(0), context).is_some_and(|given| given.id == node)
}

pub fn resize_class(context: &mut Context) -> JsResult<JsObject> {
    const NAME: &str = "ResizeObserver";
    fn observer(this: &JsValue, context: &mut Context) -> JsResult<Rc<Observer<Measured>>> {
        Observer::among(&Dom::of(context).observers.resize, this)
    }
    once(NAME, context, |context| {
        let construct = |prototype: &JsValue, arguments: &[JsValue], context: &mut Context| {
            Observer::create(NAME, JobKind::Resizes, &Dom::of(context).observers.resize, prototype, arguments, context)
        };
        let class = class(NAME, 1, construct, None, context)?;
        Members::of(&class.prototype, context)
            .method("observe", 1, |this, arguments, context| {
                let (observer, node) = (observer(this, context)?, observed(NAME, arguments, context)?.id);
                let border_box =
                    string(&option(arguments.get_or_undefined(1), "box", context)?, context)? == "border-box";
                let mut watched = observer.watched.borrow_mut();
                watched.retain(|known| known.node != node || known.border_box == border_box);
                if watched.iter().all(|known| known.node != node) {
                    watched.push(Measured { node, border_box, reported: Cell::default() });
                }
                Ok(JsValue::undefined())
            })
            .method("unobserve", 1, |this, arguments, context| {
                observer(this, context)?.watched.borrow_mut().retain(|known| !is(known.node, arguments, context));
                Ok(JsValue::undefined())
            })
            .method("disconnect", 0, |this, _, context| Ok(observer(this, context)?.disconnect()))
            .tagged(NAME);
        Ok(class.constructor)
    })
}

impl Measured {
    /// Its depth in the tree and its size, if that is not the size last reported.
    fn change(&self, dom: &Rc<Dom>, context: &mut Context) -> JsResult<Option<(usize, [f64; 2])>> {
        let node = dom.node(self.node);
        let size =
            if self.border_box { layout::border_size(&node) } else { layout::content_rect(&node).map(|it| it.size) };
        let size = known(size, "ResizeObserver", context)?;
        Ok((self.reported.get() != Some(size)).then(|| (node.lineage().count(), size)))
    }
}

fn resize_entry(node: &Node, context: &mut Context) -> JsResult<JsValue> {
    let (content, border) =
        known(layout::content_rect(node).zip(layout::border_size(node)), "ResizeObserver", context)?;
    let [content_size, border_size] = [content.size, border].map(|[width, height]| {
        let size = Members::of_new_object(context).value("inlineSize", width).value("blockSize", height).object;
        JsArray::from_iter([size.into()], context)
    });
    let (target, content) = (node.value(context)?, rect_value(content, context));
    let entry = Members::of_new_object(context).value("target", target).value("contentRect", content);
    Ok(entry.value("contentBoxSize", content_size).value("borderBoxSize", border_size).object.into())
}

/// Tells observers of the resized elements deeper than `depth`. Returns the depth of the shallowest.
///
/// <https://drafts.csswg.org/resize-observer/#broadcast-active-resize-observations>
pub fn deliver_resizes(dom: &Rc<Dom>, depth: usize, context: &mut Context) -> JsResult<Option<usize>> {
    let (observers, mut depths) = (dom.observers.resize.borrow().clone(), Vec::new());
    for observer in &observers {
        for watched in observer.watched.borrow().iter() {
            if let Some((own_depth, size)) = watched.change(dom, context)?.filter(|(own, _)| *own > depth) {
                watched.reported.set(Some(size));
                observer.entries.borrow_mut().push(resize_entry(&dom.node(watched.node), context)?);
                depths.push(own_depth);
            }
        }
    }
    observers.iter().try_for_each(|observer| observer.deliver(context))?;
    Ok(depths.into_iter().min())
}

pub fn has_undelivered_resizes(dom: &Rc<Dom>, context: &mut Context) -> JsResult<bool> {
    for observer in dom.observers.resize.borrow().iter() {
        for watched in observer.watched.borrow().iter() {
            if watched.change(dom, context)?.is_some() {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn construct_intersection(prototype: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (dom, options) = (Dom::of(context), arguments.get_or_undefined(1));
    let (root, margin, given) = (
        option(options, "root", context)?,
        option(options, "rootMargin", context)?,
        option(options, "threshold", context)?,
    );
    let mut thresholds = match given.as_object() {
        Some(list) => {
            let list = JsArray::from_object(list)?;
            (0..list.length(context)?)
                .map(|index| list.get(index, context)?.to_number(context))
                .collect::<JsResult<_>>()?
        }
        None => vec![if given.is_undefined() { 0.0 } else { given.to_number(context)? }],
    };
    thresholds.sort_by(f64::total_cmp);
    let margin = if margin.is_undefined() { "0px".to_owned() } else { string(&margin, context)? };
    let margin =
        layout::four_sides(&margin).ok_or_else(|| not_modelled("a rootMargin that is not in pixels", context))?;
    let view = View { root: Node::of(&root, context).filter(Node::is_element).map(|root| root.id), margin, thresholds };
    let observer = Observer::create(
        "IntersectionObserver",
        JobKind::Intersections,
        &dom.observers.intersection,
        prototype,
        arguments,
        context,
    )?;
    dom.observers.views.borrow_mut().push(view);
    Ok(observer)
}

/// The options of an `IntersectionObserver`.
struct View {
    root: Option<NodeId>,
    /// Top, right, bottom, left.
    margin: [f64; 4],
    thresholds: Vec<f64>,
}

pub fn intersection_class(context: &mut Context) -> JsResult<JsObject> {
    const NAME: &str = "IntersectionObserver";
    fn observer(this: &JsValue, context: &mut Context) -> JsResult<Rc<Observer<Placed>>> {
        Observer::among(&Dom::of(context).observers.intersection, this)
    }
    once(NAME, context, |context| {
        let class = class(NAME, 1, construct_intersection, None, context)?;
        Members::of(&class.prototype, context)
            .method("observe", 1, |this, arguments, context| {
                let (observer, node) = (observer(this, context)?, observed(NAME, arguments, context)?.id);
                if observer.watched.borrow().iter().all(|known| known.node != node) {
                    observer.watched.borrow_mut().push(Placed { node, reported: Cell::default() });
                }
                Ok(JsValue::undefined())
            })
            .method("unobserve", 1, |this, arguments, context| {
                observer(this, context)?.watched.borrow_mut().retain(|known| !is(known.node, arguments, context));
                Ok(JsValue::undefined())
            })
            .method("takeRecords", 0, |this, _, context| Ok(observer(this, context)?.take_entries(context)))
            .method("disconnect", 0, |this, _, context| Ok(observer(this, context)?.disconnect()))
            .tagged(NAME)
            .guarded_as(NAME)?;
        Ok(class.constructor)
    })
}

impl View {
    /// The root's rectangle, the target's, and what is left of the target once clipped.
    fn look_at(&self, node: &Node) -> Option<(Rect, Rect, Option<Rect>)> {
        let root = self.root.map(|root| node.dom.node(root));
        if !layout::is_rendered(node) || root.as_ref().is_some_and(|root| !root.contains(node)) {
            return Some(Default::default());
        }
        let mut bounds = root.as_ref().map_or(Some(Rect::VIEWPORT), layout::clip_rect)?;
        let [top, right, bottom, left] = self.margin;
        for (axis, (before, after)) in AXES.into_iter().zip([(left, right), (top, bottom)]) {
            bounds.start[axis] -= before;
            bounds.size[axis] += before + after;
        }
        let target = layout::client_rect(node)?;
        let mut seen = target.intersect(bounds);
        for ancestor in node.lineage().skip(1).take_while(|it| Some(it) != root.as_ref()).filter(layout::clips) {
            let clip = layout::clip_rect(&ancestor)?;
            seen = seen.and_then(|seen| seen.intersect(clip));
        }
        Some((bounds, target, seen))
    }

    /// An entry, if the target has crossed a threshold.
    fn update(&self, dom: &Rc<Dom>, watched: &Placed, context: &mut Context) -> JsResult<Option<JsValue>> {
        let node = dom.node(watched.node);
        let (bounds, target, seen) = known(self.look_at(&node), "IntersectionObserver", context)?;
        let ratio = seen.map(|seen| if target.area() > 0.0 { seen.area() / target.area() } else { 1.0 });
        let passed = ratio.map_or(0, |ratio| self.thresholds.partition_point(|threshold| *threshold <= ratio));
        // Unlike the standard, Chromium counts nothing under the lowest threshold as intersecting.
        if watched.reported.replace(Some(passed)) == Some(passed) {
            return Ok(None);
        }
        let [bounds, rect, seen] = [bounds, target, seen.unwrap_or_default()].map(|rect| rect_value(rect, context));
        let (target, time) = (node.value(context)?, timestamp(Agent::of(context).world.now(), Host::Browser));
        let entry = Members::of_new_object(context)
            .value("time", time)
            .value("target", target)
            .value("isIntersecting", passed > 0)
            .value("intersectionRatio", f64::from(ratio.unwrap_or(0.0) as f32))
            .value("rootBounds", bounds)
            .value("boundingClientRect", rect)
            .value("intersectionRect", seen);
        Ok(Some(entry.object.into()))
    }
}

/// <https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo>
pub fn update_intersections(dom: &Rc<Dom>, context: &mut Context) -> JsResult<()> {
    let agent = Agent::of(context);
    for (observer, view) in dom.observers.intersection.borrow().iter().zip(&*dom.observers.views.borrow()) {
        for watched in observer.watched.borrow().iter() {
            observer.entries.borrow_mut().extend(view.update(dom, watched, context)?);
        }
        if !observer.entries.borrow().is_empty() && !dom.observers.task_queued.replace(true) {
            let notify = Callback::once(|context| {
                let dom = Dom::of(context);
                dom.observers.task_queued.set(false);
                let observers = dom.observers.intersection.borrow().clone();
                observers.iter().try_for_each(|observer| observer.deliver(context))
            });
            agent.window().queue_task(TaskSource::DomManipulation, observer.card.clone(), notify);
        }
    }
    Ok(())
}
