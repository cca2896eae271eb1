//! Clicks, by a user or by a script, and the events and handlers that go with them.

use std::cell::Cell;
use std::rc::Rc;

use boa_engine::{Context, JsObject, JsResult, JsString, JsValue};
use boa_gc::GcRefCell;
use loopscope_trace::{Card, InputAction, JobKind, Label, Level, MILLISECOND, Nanos};

use super::node::Node;
use super::selectors::Selector;
use super::{Dom, forms, layout};
use crate::agent::Agent;
use crate::browser::observations::note_click_target;
use crate::callback::Callback;
use crate::common::api::{closure, text};
use crate::common::console::write;
use crate::common::events::Initial::{self, EmptyText, False, Null, Zero};
use crate::common::events::{EVENT, Event, EventClass, Spread, dispatch, event_data, set_handler};
use crate::script::evaluate_string;

/// The events with an `on...` attribute on elements, the document and the window.
#[rustfmt::skip]
pub const HANDLERS: &[&str] = &[
    "blur", "change", "click", "dblclick", "error", "focus", "input", "keydown", "keyup", "load", "mousedown",
    "mousemove", "mouseup", "pointerdown", "pointerup", "resize", "scroll", "submit",
];

const fn class(
    name: &'static str,
    parent: &'static EventClass,
    fields: &'static [(&'static str, Initial)],
) -> EventClass {
    EventClass { name, parent: Some(parent), fields }
}

pub static UI_EVENT: EventClass = class("UIEvent", &EVENT, &[("detail", Zero), ("view", Null)]);
pub static MOUSE_EVENT: EventClass = class(
    "MouseEvent",
    &UI_EVENT,
    &[
        ("button", Zero),
        ("buttons", Zero),
        ("altKey", False),
        ("ctrlKey", False),
        ("metaKey", False),
        ("shiftKey", False),
    ],
);
pub static POINTER_EVENT: EventClass = class("PointerEvent", &MOUSE_EVENT, &[("pointerType", EmptyText)]);
pub static KEYBOARD_EVENT: EventClass = class(
    "KeyboardEvent",
    &UI_EVENT,
    &[
        ("key", EmptyText),
        ("code", EmptyText),
        ("altKey", False),
        ("ctrlKey", False),
        ("metaKey", False),
        ("shiftKey", False),
    ],
);
pub static FOCUS_EVENT: EventClass = class("FocusEvent", &UI_EVENT, &[("relatedTarget", Null)]);
pub static SUBMIT_EVENT: EventClass = class("SubmitEvent", &EVENT, &[("submitter", Null)]);

/// <https://dom.spec.whatwg.org/#get-the-parent>
pub fn path(target: &JsObject, event: &Event, context: &mut Context) -> JsResult<Vec<JsObject>> {
    let Some(node) = Node::of(&target.clone().into(), context) else { return Ok(vec![target.clone()]) };
    let window = (node.is_connected() && event.kind != "load").then(|| Ok(context.global_object()));
    node.lineage().map(|node| node.object(context)).chain(window).collect()
}

pub fn set_inline_handlers(node: &Node, context: &mut Context) -> JsResult<()> {
    node.at().attrs().iter().try_for_each(|attribute| set_inline_handler(node, &attribute.name.local, context))
}

/// The code is compiled when the event first comes, with the element and the document in its scope.
pub fn set_inline_handler(node: &Node, attribute: &str, context: &mut Context) -> JsResult<()> {
    let Some(kind) = attribute.strip_prefix("on") else { return Ok(()) };
    let element = node.object(context)?;
    let handler = node.attribute(attribute).map_or(JsValue::null(), |body| {
        let code = format!("(function () {{ with (document) with (this) return function (event) {{\n{body}\n}} }})");
        let captures = (JsString::from(code), element.clone(), GcRefCell::new(None::<JsObject>));
        JsValue::from(closure(
            attribute,
            1,
            captures,
            context,
            |this, arguments, (code, element, compiled), context| {
                let known = compiled.borrow().clone();
                let function = match known {
                    Some(function) => function,
                    None => {
                        let scope = evaluate_string(code, context)?.to_object(context)?;
                        scope.call(&element.clone().into(), &[], context)?.to_object(context)?
                    }
                };
                *compiled.borrow_mut() = Some(function.clone());
                function.call(this, arguments, context)
            },
        ))
    });
    let is_the_windows = node.is("body") && ["blur", "error", "focus", "load", "resize", "scroll"].contains(&kind);
    set_handler(&if is_the_windows { context.global_object() } else { element }, kind, &handler, context)
}

/// A click with no press or release. One that comes during another on the same element is ignored.
pub fn simulate_click(node: &Node, trusted: bool, context: &mut Context) -> JsResult<()> {
    if node.is_disabled() || !node.dom.clicking.borrow_mut().insert(node.id) {
        return Ok(());
    }
    let event = POINTER_EVENT.create("click", Spread::INPUT, &[("view", context.global_object().into())], context)?;
    event_data(&event.clone().into())?.trusted.set(trusted);
    let dispatched = dispatch(&node.object(context)?, &event, context);
    node.dom.clicking.borrow_mut().remove(&node.id);
    dispatched.map(drop)
}

/// One of the scenario's clicks, from press to release.
struct Click {
    selector: String,
    at: Nanos,
    /// What was pressed, and whether mouse events follow its pointer events.
    pressed: Cell<Option<(Node, bool)>>,
}

pub fn expect_clicks(context: &Context) {
    let agent = Agent::of(context);
    for click in &agent.scenario.clicks {
        let at = (click.at * MILLISECOND as f64) as Nanos;
        let click = Rc::new(Click { selector: click.selector.clone(), at, pressed: Cell::default() });
        let card =
            |action| Card { kind: JobKind::Input(action), label: Label::Code(click.selector[..].into()), span: None };
        let steps = |steps: fn(&Click, &mut Context) -> JsResult<()>| {
            let click = Rc::clone(&click);
            Callback::once(move |context| steps(&click, context))
        };
        let (press, release) = (card(InputAction::Press), card(InputAction::Release));
        agent.window().expect_click(at, (press, steps(Click::press)), (release, steps(Click::release)));
    }
}

impl Click {
    fn target(&self, context: &mut Context) -> Option<Node> {
        Selector::parse(&self.selector)?.first_in(&Dom::of(context).root()).filter(layout::is_rendered)
    }

    fn press(&self, context: &mut Context) -> JsResult<()> {
        let Some(target) = self.target(context) else {
            let cause = match Selector::parse(&self.selector) {
                Some(_) => format!("Nothing on the page matches {}", self.selector),
                None => format!("The scenario's selector {} is not valid", self.selector),
            };
            return write(Level::Warn, &format!("{cause}, so the click misses.\n"), context);
        };
        let has_mouse_events = self.send("pointerdown", &target, context)?;
        if !has_mouse_events || self.send("mousedown", &target, context)? {
            forms::move_focus(&target.dom, target.lineage().find(forms::is_focusable), context)?;
        }
        self.pressed.set(Some((target, has_mouse_events)));
        Ok(())
    }

    fn release(&self, context: &mut Context) -> JsResult<()> {
        let Some((target, has_mouse_events)) = self.pressed.take().filter(|(target, _)| target.is_connected()) else {
            return Ok(());
        };
        self.send("pointerup", &target, context)?;
        if has_mouse_events {
            self.send("mouseup", &target, context)?;
        }
        self.send("click", &target, context).map(drop)
    }

    fn send(&self, kind: &str, target: &Node, context: &mut Context) -> JsResult<bool> {
        let is_pointer = kind.starts_with("pointer");
        if !is_pointer && target.lineage().any(|node| node.is_disabled()) {
            return Ok(true);
        }
        let fields = [
            ("view", context.global_object().into()),
            ("detail", u8::from(!is_pointer).into()),
            ("buttons", u8::from(kind.ends_with("down")).into()),
            ("pointerType", text("mouse")),
        ];
        let class = if kind.starts_with("mouse") { &MOUSE_EVENT } else { &POINTER_EVENT };
        let event = class.create(kind, Spread::INPUT, &fields, context)?;
        event_data(&event.clone().into())?.time.set(self.at);
        let (agent, object) = (Agent::of(context), target.object(context)?);
        let began = agent.world.now();
        let uncancelled = dispatch(&object, &event, context)?;
        note_click_target(self.at, object, context);
        agent.window().time_input_event(kind, target.describe().into(), self.at, began);
        Ok(uncancelled)
    }
}
