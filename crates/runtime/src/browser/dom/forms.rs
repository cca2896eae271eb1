//! The state of form controls, focus, and what a click on an element does once its listeners have run.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use dom_query::NodeId;
use rustc_hash::FxHashMap;

use super::input::{self, FOCUS_EVENT, MOUSE_EVENT, SUBMIT_EVENT};
use super::node::{Node, node_or_null};
use super::{Dom, layout, string_or_empty};
use crate::callback::Callback;
use crate::common::api::{Members, text};
use crate::common::events::{EVENT, Spread, dispatch, event_data};
use crate::common::unmodelled::not_modelled;
use crate::common::values::string;

#[derive(Default)]
pub struct Controls {
    values: RefCell<FxHashMap<NodeId, String>>,
    checked: RefCell<FxHashMap<NodeId, bool>>,
    focused: Cell<Option<NodeId>>,
}

impl Dom {
    pub fn focused(self: &Rc<Self>) -> Option<Node> {
        self.controls.focused.get().map(|id| self.node(id)).filter(Node::is_connected)
    }

    /// The selector library reads `:checked` from the attribute, which is only the default.
    pub fn with_checkedness_as_attributes<T>(self: &Rc<Self>, steps: impl FnOnce() -> T) -> T {
        let controls: Vec<_> = self.controls.checked.borrow().keys().map(|id| self.node(*id)).collect();
        let saved: Vec<_> = controls.iter().map(|control| control.at().attrs()).collect();
        for control in &controls {
            if control.is_checked() {
                control.at().set_attr("checked", "")
            } else {
                control.at().remove_attr("checked")
            }
        }
        let result = steps();
        for (control, attributes) in controls.iter().zip(saved) {
            control.at().update(|node| node.as_element_mut().map(|element| element.attrs = attributes));
        }
        result
    }
}

impl Node {
    fn control_type(&self) -> String {
        let default = if self.is("button") { "submit" } else { "text" };
        self.attribute("type").map_or(default.to_owned(), |kind| kind.to_ascii_lowercase())
    }

    fn is_input(&self, kind: &str) -> bool {
        self.is("input") && self.control_type() == kind
    }

    fn is_control(&self) -> bool {
        ["button", "input", "select", "textarea"].iter().any(|tag| self.is(tag))
    }

    fn is_checkable(&self) -> bool {
        self.is_input("checkbox") || self.is_input("radio")
    }

    pub fn is_disabled(&self) -> bool {
        self.is_control() && self.lineage().any(|it| it.has("disabled") && (it == *self || it.is("fieldset")))
    }

    pub fn is_checked(&self) -> bool {
        self.dom.controls.checked.borrow().get(&self.id).copied().unwrap_or_else(|| self.has("checked"))
    }

    pub fn control_value(&self) -> String {
        let set = self.dom.controls.values.borrow().get(&self.id).cloned();
        let default = || if self.is("textarea") { Some(self.text()) } else { self.attribute("value") };
        set.or_else(default).unwrap_or_else(|| if self.is_checkable() { "on".into() } else { String::new() })
    }

    fn form(&self) -> Option<Node> {
        self.lineage().find(|ancestor| ancestor.is("form"))
    }

    /// The radio button of its group that is checked.
    fn checked_rival(&self) -> Option<Node> {
        let (name, root) = (self.attribute("name").filter(|_| self.is_input("radio"))?, self.lineage().last()?);
        let is_rival = |other: &Node| other.attribute("name").as_ref() == Some(&name) && other.form() == self.form();
        root.subtree().find(|other| other.is_input("radio") && other.is_checked() && is_rival(other))
    }

    fn set_checked(&self, checked: bool, context: &mut Context) -> JsResult<()> {
        let (was, rival) = (self.is_checked(), self.checked_rival().filter(|_| checked));
        let states = rival.map(|rival| (rival.id, false)).into_iter().chain([(self.id, checked)]);
        self.dom.controls.checked.borrow_mut().extend(states);
        self.changed("checked", || checked.to_string(), was != checked, context)
    }
}

pub fn define_button(members: Members) -> JsResult<Members> {
    Ok(members.reflects(&["name", "value"]).reflects_flag("disabled").leads_to("form", Node::form).property(
        "type",
        |node, _| Ok(text(&node.control_type())),
        |node, kind, context| node.set_attribute("type", Some(&string(kind, context)?), context),
    ))
}

pub fn define_field(members: Members) -> JsResult<Members> {
    Ok(define_button(members)?.reflects(&["placeholder"]).property(
        "value",
        |node, _| Ok(text(&node.control_value())),
        |node, value, context| {
            let (old, value) = (node.control_value(), string_or_empty(value, context)?);
            node.dom.controls.values.borrow_mut().insert(node.id, value.clone());
            node.changed("value", || value.clone(), old != value, context)
        },
    ))
}

pub fn define_input(members: Members) -> JsResult<Members> {
    Ok(define_field(members)?.property(
        "checked",
        |node, _| Ok(node.is_checked().into()),
        |node, checked, context| node.set_checked(checked.to_boolean(), context),
    ))
}

pub fn define_progress(members: Members) -> JsResult<Members> {
    fn number(node: &Node, name: &str) -> f64 {
        let given = node.attribute(name).and_then(|value| value.parse::<f64>().ok());
        match name {
            "max" => given.filter(|max| *max > 0.0).unwrap_or(1.0),
            _ => given.unwrap_or(0.0).clamp(0.0, number(node, "max")),
        }
    }
    Ok(["value", "max"].into_iter().fold(members, |members, name| {
        members.property(
            name,
            move |node, _| Ok(number(node, name).into()),
            move |node, value, context| node.set_attribute(name, Some(&string(value, context)?), context),
        )
    }))
}

pub fn is_focusable(node: &Node) -> bool {
    let takes_focus = node.is_control() || node.has("tabindex") || (node.is("a") && node.has("href"));
    takes_focus && !node.is_disabled() && layout::is_rendered(node)
}

pub fn focus(node: &Node, context: &mut Context) -> JsResult<()> {
    if is_focusable(node) { move_focus(&node.dom, Some(node.clone()), context) } else { Ok(()) }
}

pub fn blur(node: &Node, context: &mut Context) -> JsResult<()> {
    if node.dom.focused().as_ref() == Some(node) { move_focus(&node.dom, None, context) } else { Ok(()) }
}

pub fn move_focus(dom: &Rc<Dom>, to: Option<Node>, context: &mut Context) -> JsResult<()> {
    let from = dom.focused();
    if from == to {
        return Ok(());
    }
    let sides = [(&from, &to, ["blur", "focusout"], None), (&to, &from, ["focus", "focusin"], to.as_ref())];
    for (target, related, kinds, focused) in sides {
        dom.controls.focused.set(focused.map(|node| node.id));
        let Some(target) = target else { continue };
        for (kind, bubbles) in kinds.into_iter().zip([false, true]) {
            let (fields, spread) = ([("relatedTarget", node_or_null(related.clone(), context)?)], Spread::PLAIN);
            let event = FOCUS_EVENT.create(kind, Spread { bubbles, composed: true, ..spread }, &fields, context)?;
            dispatch(&target.object(context)?, &event, context)?;
        }
    }
    Ok(())
}

/// <https://dom.spec.whatwg.org/#eventtarget-activation-behavior>
pub fn activate(path: &[JsObject], event: &JsObject, context: &mut Context) -> JsResult<Option<Callback>> {
    let object = JsValue::from(event.clone());
    let event = event_data(&object)?;
    if event.kind != "click" || !event.is_a(&MOUSE_EVENT) {
        return Ok(None);
    }
    let reached = path.iter().take(if event.spread.bubbles { path.len() } else { 1 });
    let mut reached = reached.filter_map(|target| Node::of(&target.clone().into(), context));
    let acts =
        |node: &Node| node.is_control() || node.is("label") || node.is("summary") || (node.is("a") && node.has("href"));
    let Some(node) = reached.find(acts).filter(|node| !node.is_disabled()) else { return Ok(None) };

    // A box is ticked before the listeners run, and put back if one of them cancels.
    let (was_checked, rival) = (node.is_checked(), node.checked_rival());
    if node.is_checkable() {
        node.set_checked(!was_checked || node.is_input("radio"), context)?;
    }
    Ok(Some(Callback::once(move |context| match (node.is_checkable(), event.cancelled.get()) {
        (true, true) => rival.as_ref().unwrap_or(&node).set_checked(was_checked || rival.is_some(), context),
        (true, false) if node.is_connected() && node.is_checked() != was_checked => {
            ["input", "change"].into_iter().try_for_each(|kind| {
                dispatch(&node.object(context)?, &EVENT.create(kind, Spread::BUBBLES, &[], context)?, context).map(drop)
            })
        }
        (false, false) => follow(&node, event.trusted.get(), context),
        _ => Ok(()),
    })))
}

fn follow(node: &Node, trusted: bool, context: &mut Context) -> JsResult<()> {
    if node.is("label") {
        let control = match node.attribute("for") {
            Some(id) => node.dom.root().by_id(&id),
            None => node.subtree().find(Node::is_control),
        };
        return control.map_or(Ok(()), |control| {
            if trusted {
                focus(&control, context)?;
            }
            input::simulate_click(&control, trusted, context)
        });
    }
    let unmodelled = match (node.form().filter(Node::is_connected), &*node.control_type()) {
        _ if node.is("summary") => "toggling a details element",
        _ if node.is("a") && node.attribute("href").as_deref() != Some("#") => "following a link",
        (Some(_), "reset") => "resetting a form",
        (Some(form), "submit") if form.subtree().any(|field| field.has("required")) => "validating a form",
        (Some(form), "submit") => {
            let (fields, spread) =
                ([("submitter", node.value(context)?)], Spread { bubbles: true, ..Spread::CANCELABLE });
            if !dispatch(&form.object(context)?, &SUBMIT_EVENT.create("submit", spread, &fields, context)?, context)? {
                return Ok(());
            }
            "submitting a form"
        }
        _ => return Ok(()),
    };
    Err(not_modelled(unmodelled, context))
}
