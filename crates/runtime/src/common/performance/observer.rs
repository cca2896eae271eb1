//! <https://w3c.github.io/performance-timeline/#the-performanceobserver-interface>

use std::collections::BTreeMap;

use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_model::browser::Priority;
use loopscope_trace::{Card, Host, JobKind, Label, Nanos};

use super::entry::Entry;
use super::{check_modelled, define_queries, timeline, unmodelled_types};
use crate::agent::Agent;
use crate::callback::Callback;
use crate::common::api::{Members, option, text, type_error};
use crate::common::events::call_back;
use crate::common::values::{array, string};
use crate::common::web::idl::{Doing, Interface, is_node, number_option, sequence, string_option};
use crate::script::label_of;

const BROWSER_TYPES: [&str; 6] = ["event", "first-input", "long-animation-frame", "longtask", "mark", "measure"];
const NODE_TYPES: [&str; 2] = ["mark", "measure"];

/// How long an event must last to be reported, in milliseconds: by default, and at the least.
const EVENT_THRESHOLD: f64 = 104.0;
const LOWEST_EVENT_THRESHOLD: f64 = 16.0;

pub(super) struct Registration {
    observer: JsObject,
    /// The least duration wanted, for each type.
    types: BTreeMap<String, f64>,
    pending: Vec<JsObject>,
}

#[derive(Clone, Trace, Finalize, JsData)]
struct Observer {
    callback: JsObject,
    #[unsafe_ignore_trace]
    card: Card,
}

#[derive(Trace, Finalize, JsData)]
struct EntryList(Vec<JsObject>);

impl Interface for EntryList {
    const NAME: &'static str = "PerformanceObserverEntryList";

    fn members(prototype: Members) -> Members {
        define_queries(prototype)
    }
}

pub(super) fn listed_entries(list: &JsValue) -> Option<Vec<JsObject>> {
    EntryList::peek(list, |list| list.0.clone())
}

pub fn observer_class(context: &mut Context) -> JsResult<JsObject> {
    Observer::class(context)
}

impl Interface for Observer {
    const NAME: &'static str = "PerformanceObserver";

    fn construct(arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        let callback = match is_node(context) {
            true => crate::node::errors::callback_argument("callback", arguments.get_or_undefined(0), context)?,
            false => arguments.get_or_undefined(0).as_callable().ok_or_else(|| {
                type_error(Doing::Construct(Self::NAME).failed("parameter 1 is not of type 'Function'."))
            })?,
        };
        Ok(Self { card: Agent::of(context).card(JobKind::Listener, label_of(&callback, context)), callback })
    }

    fn members(prototype: Members) -> Members {
        prototype
            .method("observe", 0, observe)
            .method("disconnect", 0, |this, _, context| {
                timeline(context)
                    .registrations
                    .borrow_mut()
                    .retain(|it| Some(&it.observer) != this.as_object().as_ref());
                Ok(JsValue::undefined())
            })
            .method("takeRecords", 0, |this, _, context| {
                Ok(array(take_pending(&this.to_object(context)?, context), context))
            })
    }

    fn statics(constructor: Members) -> Members {
        let supported = |_: &JsValue, _: &[JsValue], context: &mut Context| {
            let mut types =
                [if is_node(context) { &NODE_TYPES[..] } else { &BROWSER_TYPES }, unmodelled_types(context)].concat();
            types.sort_unstable();
            Ok(array(types.into_iter().map(text), context))
        };
        constructor.accessor("supportedEntryTypes", supported, None)
    }
}

fn take_pending(observer: &JsObject, context: &mut Context) -> Vec<JsObject> {
    let timeline = timeline(context);
    let mut registrations = timeline.registrations.borrow_mut();
    registrations
        .iter_mut()
        .find(|it| it.observer == *observer)
        .map(|it| std::mem::take(&mut it.pending))
        .unwrap_or_default()
}

fn usual_threshold(kind: &str) -> f64 {
    if kind == "event" { EVENT_THRESHOLD } else { f64::NEG_INFINITY }
}

fn observe(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (observer, options) =
        (Observer::with(this, |_| ()).and(this.to_object(context))?, arguments.get_or_undefined(0));
    let single = string_option(options, "type", context)?;
    let kinds = match (&single, sequence(&option(options, "entryTypes", context)?, context)?) {
        (_, Some(kinds)) => kinds.iter().map(|kind| string(kind, context)).collect::<JsResult<_>>()?,
        (Some(kind), None) => vec![kind.clone()],
        (None, None) => {
            return Err(Doing::Execute("observe", Observer::NAME).coded_error(
                "An observe() call must include either entryTypes or type arguments.",
                "ERR_MISSING_ARGS",
                "The \"options.entryTypes\" and \"options.type\" arguments must be specified",
                context,
            ));
        }
    };
    kinds.iter().try_for_each(|kind| check_modelled(kind, context))?;
    let asked = number_option(options, "durationThreshold", context)?.filter(|_| single.as_deref() == Some("event"));
    let is_buffered = single.is_some() && option(options, "buffered", context)?.to_boolean();

    let timeline = timeline(context);
    let mut registrations = timeline.registrations.borrow_mut();
    let index = registrations.iter().position(|it| it.observer == observer).unwrap_or_else(|| {
        registrations.push(Registration { observer, types: BTreeMap::new(), pending: Vec::new() });
        registrations.len() - 1
    });
    let Registration { types, pending, .. } = &mut registrations[index];
    if single.is_none() {
        types.clear();
    }
    for kind in kinds {
        types.insert(kind.clone(), asked.map_or(usual_threshold(&kind), |asked| asked.max(LOWEST_EVENT_THRESHOLD)));
    }
    let earlier = timeline.entries.borrow();
    pending.extend(earlier.iter().filter(|entry| is_buffered && Entry::of(entry).is(None, single.as_deref())).cloned());
    if !pending.is_empty() {
        queue_delivery(0, context);
    }
    Ok(JsValue::undefined())
}

/// Observers get it in a later task, and no sooner than `not_before`.
///
/// <https://w3c.github.io/performance-timeline/#queue-a-performanceentry>
pub fn queue_entry(entry: JsObject, not_before: Nanos, context: &mut Context) -> JsResult<()> {
    let (timeline, data) = (timeline(context), Entry::of(&entry));
    if data.duration >= usual_threshold(&data.kind) {
        timeline.entries.borrow_mut().push(entry.clone());
    }
    for registration in timeline.registrations.borrow_mut().iter_mut() {
        if registration.types.get(&data.kind).is_some_and(|least| data.duration >= *least) {
            registration.pending.push(entry.clone());
            queue_delivery(not_before, context);
        }
    }
    Ok(())
}

fn queue_delivery(not_before: Nanos, context: &mut Context) {
    if timeline(context).delivery_queued.replace(true) {
        return;
    }
    let (agent, deliver) = (Agent::of(context), Callback::once(deliver));
    match agent.host() {
        Host::Node => agent
            .node()
            .set_immediate(agent.card(JobKind::Immediate, Label::Code("PerformanceObserver".into())), deliver),
        Host::Browser => {
            let (card, delay) =
                (agent.card(JobKind::PerformanceReport, Label::None), not_before.saturating_sub(agent.world.now()));
            agent.window().post_task(card, Priority::Normal, delay, deliver)
        }
    };
}

fn deliver(context: &mut Context) -> JsResult<()> {
    let timeline = timeline(context);
    timeline.delivery_queued.set(false);
    let observers: Vec<_> = timeline.registrations.borrow().iter().map(|it| it.observer.clone()).collect();
    for observer in observers {
        let (entries, this) = (take_pending(&observer, context), JsValue::from(observer));
        if !entries.is_empty() {
            let (observer, list) =
                (Observer::with(&this, |observer| observer.clone())?, EntryList(entries).wrap(context)?);
            call_back(observer.card.clone(), context, |context| {
                observer.callback.call(&this, &[list.into(), this.clone()], context)
            })?;
        }
    }
    Ok(())
}
