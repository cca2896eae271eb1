//! Stops the run, by name, at anything that the real host has and the model lacks.
//!
//! A guard is a proxy in an object's prototype chain, so it costs nothing until a lookup misses. It answers from
//! names recorded on the real runtimes (`npm run record:names`).

use std::cell::RefCell;

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::object::builtins::JsProxy;
use boa_engine::{Context, JsArgs, JsData, JsError, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};
use boa_gc::{Finalize, Trace};
use loopscope_trace::{Ending, Host};
use rustc_hash::FxHashMap;

use super::api::{Members, closure, custom_inspect, text};
use crate::agent::Agent;
use crate::script;

pub const GLOBAL: &str = "globalThis";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Function,
    Object,
    Primitive,
}

/// Each line is an owner, then its members: `name()` for a function, `name{}` for an object, or a bare name.
fn members(owner: &str, host: Host) -> impl Iterator<Item = (&'static str, Kind)> + use<> {
    let table = match host {
        Host::Browser => include_str!("real_names/browser.txt"),
        Host::Node => include_str!("real_names/node.txt"),
    };
    let line = table.lines().find_map(|line| line.strip_prefix(owner)?.strip_prefix(' '));
    line.unwrap_or_default().split_terminator(' ').map(|member| {
        let marked = |mark, kind| member.strip_suffix(mark).map(|name| (name, kind));
        marked("()", Kind::Function).or(marked("{}", Kind::Object)).unwrap_or((member, Kind::Primitive))
    })
}

/// The names of the real object's members.
pub fn real_names(owner: &str, host: Host) -> impl Iterator<Item = &'static str> + use<> {
    members(owner, host).map(|(name, _)| name)
}

/// The owners' members, indexed as each is first asked about.
#[derive(Default)]
struct Index(RefCell<FxHashMap<&'static str, FxHashMap<&'static str, Kind>>>);

fn kind_of(owner: &'static str, name: &str, context: &mut Context) -> Option<Kind> {
    if !context.has_data::<Index>() {
        context.insert_data(Index::default());
    }
    let mut index = context.get_data::<Index>()?.0.borrow_mut();
    index.entry(owner).or_insert_with(|| members(owner, Agent::of(context).host()).collect()).get(name).copied()
}

pub fn is_real(owner: &'static str, name: &str, context: &mut Context) -> bool {
    kind_of(owner, name, context).is_some()
}

pub fn not_modelled(name: &str, context: &mut Context) -> JsError {
    if let Err(halt) = script::catch_up(context) {
        return halt;
    }
    let agent = Agent::of(context);
    agent.stop(Ending::NotModelled { name: name.to_owned(), span: script::running_span(context) })
}

#[derive(Trace, Finalize, JsData)]
struct Guard {
    owner: &'static str,
}

pub fn guard(object: &JsObject, owner: &'static str, context: &mut Context) -> JsResult<()> {
    let target = JsObject::from_proto_and_data(object.prototype(), Guard { owner });
    let proxy = JsObject::from(JsProxy::builder(target.clone()).get(get).set(set).has(has).build(context)?);
    loopscope_inspect::register_proxy(&proxy, &target, context);
    object.set_prototype(Some(proxy));
    Ok(())
}

/// Takes a trap's arguments. Gives the member's full name if it is real and nothing further up supplies it.
fn missing_member(arguments: &[JsValue], context: &mut Context) -> JsResult<Option<(String, Kind)>> {
    let (target, key) = (arguments.get_or_undefined(0).to_object(context)?, arguments.get_or_undefined(1).as_string());
    let (Some(owner), Some(key)) = (target.downcast_ref::<Guard>().map(|guard| guard.owner), key) else {
        return Ok(None);
    };
    let name = key.to_std_string_lossy();
    let Some(kind) = kind_of(owner, &name, context) else { return Ok(None) };
    Ok((!target.has_property(key, context)?).then(|| (full_name(owner, &name), kind)))
}

/// Does what the proxy would have done with no trap.
pub fn forward(operation: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let method = context.intrinsics().objects().reflect().get(JsString::from(operation), context)?;
    method.to_object(context)?.call(&JsValue::undefined(), arguments, context)
}

fn has(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    missing_member(arguments, context)?.map_or_else(|| forward("has", arguments, context), |_| Ok(true.into()))
}

fn get(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    match missing_member(arguments, context)? {
        None => forward("get", arguments, context),
        Some((name, Kind::Primitive)) => Err(not_modelled(&name, context)),
        Some((name, kind)) => stand_in(&name, kind == Kind::Function, context).map(Into::into),
    }
}

/// A script may replace a function with its own. Setting anything else, such as a handler, asks the host to act.
fn set(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    match missing_member(arguments, context)? {
        None | Some((_, Kind::Function)) => forward("set", arguments, context),
        Some((name, _)) => Err(not_modelled(&name, context)),
    }
}

/// Reads a member for a module's export. A missing primitive has no honest stand-in, so it gets an object's.
pub fn get_or_stand_in(object: &JsObject, owner: &str, name: &str, context: &mut Context) -> JsResult<JsValue> {
    let is_primitive = members(owner, Agent::of(context).host()).any(|member| member == (name, Kind::Primitive));
    if is_primitive && !object.has_own_property(JsString::from(name), context)? {
        return stand_in(&full_name(owner, name), false, context).map(Into::into);
    }
    object.get(JsString::from(name), context)
}

fn full_name(owner: &str, name: &str) -> String {
    if owner == GLOBAL { name.to_owned() } else { format!("{}.{name}", owner.trim_start_matches("node:")) }
}

#[derive(Default)]
struct StandIns(RefCell<FxHashMap<String, JsObject>>);

/// Something that `typeof` tells the truth about and that can be passed around, but that stops the run when used.
pub fn stand_in(name: &str, is_function: bool, context: &mut Context) -> JsResult<JsObject> {
    if !context.has_data::<StandIns>() {
        context.insert_data(StandIns::default());
    }
    if let Some(made) = context.get_data::<StandIns>().and_then(|made| made.0.borrow().get(name).cloned()) {
        return Ok(made);
    }
    let refuse = |_: &JsValue, _: &[JsValue], name: &JsString, context: &mut Context| {
        Err(not_modelled(&name.to_std_string_lossy(), context))
    };
    let target = if is_function {
        let native = NativeFunction::from_copy_closure_with_captures(refuse, JsString::from(name));
        FunctionObjectBuilder::new(context.realm(), native).constructor(true).build().into()
    } else {
        JsObject::with_object_proto(context.intrinsics())
    };
    let (inspect, refuse) = (custom_inspect(context)?, closure("", 0, JsString::from(name), context, refuse));
    Members::of(&target, context).hidden("name", text(name)).keyed(inspect, refuse, false);

    let builder = JsProxy::builder(target.clone()).get(touch).set(touch).has(touch).own_keys(touch);
    let proxy = JsObject::from(builder.build(context)?);
    loopscope_inspect::register_proxy(&proxy, &target, context);
    if let Some(made) = context.get_data::<StandIns>() {
        made.0.borrow_mut().insert(name.to_owned(), proxy.clone());
    }
    Ok(proxy)
}

fn touch(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let name =
        arguments.get_or_undefined(0).to_object(context)?.get(js_string!("name"), context)?.to_string(context)?;
    let member = arguments.get(1).and_then(JsValue::as_string).map(|key| format!(".{}", key.display_lossy()));
    Err(not_modelled(&format!("{}{}", name.display_lossy(), member.unwrap_or_default()), context))
}
