//! <https://dom.spec.whatwg.org/#mutation-observers>

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use dom_query::NodeId;
use loopscope_model::costs;
use loopscope_trace::JobKind;

use super::Dom;
use super::exotic::{Source, node_list};
use super::node::{Node, node_or_null};
use super::observers::Observer;
use crate::agent::{Agent, once, unwind};
use crate::callback::Callback;
use crate::common::api::{self, Members, option, text, type_error};
use crate::common::values::{string, text_or_null};

pub enum Mutation<'a> {
    Attribute { name: &'a str, old: Option<&'a str> },
    Data { old: &'a str },
    Children { added: &'a [Node], removed: &'a [Node], previous: Option<Node>, next: Option<Node> },
}

#[derive(Clone)]
struct Registration {
    node: NodeId,
    children: bool,
    subtree: bool,
    /// If they are observed, whether with their old values.
    attributes: Option<bool>,
    data: Option<bool>,
    filter: Option<Vec<String>>,
    /// Follows a removed subtree until the observer is next called.
    transient: bool,
}

#[derive(Default)]
pub struct Mutations {
    /// In order of creation.
    observers: RefCell<Vec<Rc<Observer<Registration>>>>,
    microtask_queued: Cell<bool>,
}

impl Registration {
    /// If it wants the mutation, whether with the old value.
    fn wants(&self, mutation: &Mutation) -> Option<bool> {
        match mutation {
            Mutation::Attribute { name, .. } => {
                self.attributes.filter(|_| self.filter.as_ref().is_none_or(|names| names.iter().any(|it| it == name)))
            }
            Mutation::Data { .. } => self.data,
            Mutation::Children { .. } => self.children.then_some(false),
        }
    }
}

impl Node {
    pub fn mutated(&self, mutation: &Mutation, context: &mut Context) -> JsResult<()> {
        let agent = Agent::of(context);
        agent.world.spend(costs::DOM_WRITE).map_err(unwind)?;
        self.dom.version.update(|version| version + 1);
        let observers = self.dom.mutations.observers.borrow().clone();
        for observer in observers {
            let covers =
                |it: &&Registration| it.node == self.id || (it.subtree && self.dom.node(it.node).contains(self));
            let covering: Vec<_> = observer.watched.borrow().iter().filter(covers).cloned().collect();
            if let Mutation::Children { removed, .. } = mutation {
                for registration in covering.iter().filter(|registration| registration.subtree) {
                    let follow = |node: &Node| Registration { node: node.id, transient: true, ..registration.clone() };
                    observer.watched.borrow_mut().extend(removed.iter().filter(|node| node.is_element()).map(follow));
                }
            }
            let Some(with_old) = covering.iter().filter_map(|it| it.wants(mutation)).max() else { continue };
            let record = self.record(mutation, with_old, context)?;
            observer.entries.borrow_mut().push(record);
            if !self.dom.mutations.microtask_queued.replace(true) {
                let card = agent.card(JobKind::Mutations, observer.card.label.clone());
                agent.microtasks().add(&agent.world, card, Callback::once(notify));
            }
        }
        Ok(())
    }

    fn record(&self, mutation: &Mutation, with_old: bool, context: &mut Context) -> JsResult<JsValue> {
        let (kind, name, old) = match *mutation {
            Mutation::Attribute { name, old } => ("attributes", Some(name), old),
            Mutation::Data { old } => ("characterData", None, Some(old)),
            Mutation::Children { .. } => ("childList", None, None),
        };
        let (lists, siblings) = match mutation {
            Mutation::Children { added, removed, previous, next } => {
                ([*added, *removed], [previous.clone(), next.clone()])
            }
            _ => Default::default(),
        };
        let [added, removed] =
            lists.map(|nodes| node_list(Source::Fixed(nodes.iter().map(|it| it.id).collect()), context));
        let ([previous, next], target) = (siblings.map(|node| node_or_null(node, context)), self.value(context)?);
        let record = Members::of_new_object(context)
            .value("type", text(kind))
            .value("target", target)
            .value("addedNodes", added?)
            .value("removedNodes", removed?)
            .value("previousSibling", previous?)
            .value("nextSibling", next?)
            .value("attributeName", text_or_null(name))
            .value("attributeNamespace", JsValue::null())
            .value("oldValue", text_or_null(old.filter(|_| with_old)));
        Ok(record.tagged("MutationRecord").object.into())
    }
}

/// <https://dom.spec.whatwg.org/#notify-mutation-observers>
fn notify(context: &mut Context) -> JsResult<()> {
    let dom = Dom::of(context);
    dom.mutations.microtask_queued.set(false);
    let mut pending = dom.mutations.observers.borrow().clone();
    pending.retain(|observer| !observer.entries.borrow().is_empty());
    for observer in pending {
        observer.watched.borrow_mut().retain(|registration| !registration.transient);
        observer.deliver(context)?;
    }
    Ok(())
}

fn this_observer(this: &JsValue, context: &mut Context) -> JsResult<Rc<Observer<Registration>>> {
    Observer::among(&Dom::of(context).mutations.observers, this)
}

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("MutationObserver", context, |context| {
        let construct = |prototype: &JsValue, arguments: &[JsValue], context: &mut Context| {
            Observer::create(
                "MutationObserver",
                JobKind::Mutations,
                &Dom::of(context).mutations.observers,
                prototype,
                arguments,
                context,
            )
        };
        let class = api::class("MutationObserver", 1, construct, None, context)?;
        Members::of(&class.prototype, context)
            .method("observe", 1, observe)
            .method("takeRecords", 0, |this, _, context| Ok(this_observer(this, context)?.take_entries(context)))
            .method("disconnect", 0, |this, _, context| Ok(this_observer(this, context)?.disconnect()))
            .tagged("MutationObserver");
        Ok(class.constructor)
    })
}

fn observe(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (method, options) = ("'observe' on 'MutationObserver'", arguments.get_or_undefined(1));
    let (observer, node) = (this_observer(this, context)?, Node::argument(method, arguments, 0, context)?);
    let filter = option(options, "attributeFilter", context)?.as_object().map(|names| {
        let names = JsArray::from_object(names)?;
        (0..names.length(context)?)
            .map(|index| string(&names.get(index, context)?, context))
            .collect::<JsResult<Vec<_>>>()
    });
    let filter = filter.transpose()?;
    let mut flag = |name| option(options, name, context).map(|flag| (!flag.is_undefined()).then(|| flag.to_boolean()));
    let (old_attributes, old_data) = (flag("attributeOldValue")?, flag("characterDataOldValue")?);
    let attributes = flag("attributes")?.unwrap_or(old_attributes.is_some() || filter.is_some());
    let registration = Registration {
        node: node.id,
        children: flag("childList")? == Some(true),
        subtree: flag("subtree")? == Some(true),
        attributes: attributes.then_some(old_attributes == Some(true)),
        data: flag("characterData")?.unwrap_or(old_data.is_some()).then_some(old_data == Some(true)),
        filter,
        transient: false,
    };
    if !(registration.children || attributes || registration.data.is_some()) {
        let problem = "must set at least one of 'attributes', 'characterData', or 'childList' to true.";
        return Err(type_error(format!("Failed to execute {method}: The options object {problem}")));
    }
    observer.watched.borrow_mut().retain(|known| known.node != node.id);
    observer.watched.borrow_mut().push(registration);
    Ok(JsValue::undefined())
}
