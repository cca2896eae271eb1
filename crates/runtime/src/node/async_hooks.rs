//! `AsyncLocalStorage` and `AsyncResource`. The model hands each job the scope that it was made in.

use std::cell::RefCell;

use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use loopscope_model::Scope;

use super::errors::{callback_argument, string_argument};
use crate::agent::Agent;
use crate::common::api::{Class, Members, class, closure, option, type_error};
use crate::common::values::{instance_of, own_symbol};
use crate::script::catch_up;

/// Each storage that has a store in a scope, and that store.
type Stores = Vec<(JsObject, JsValue)>;

/// Indexed by scope. A scope never changes: `run` and `enterWith` make a new one.
#[derive(Default)]
struct Frames(RefCell<Vec<Stores>>);

#[derive(Trace, Finalize, JsData)]
struct Resource(Scope);

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    context.insert_data(Frames::default());
    Members::of_new_object(context)
        .lazy("AsyncLocalStorage", storage_class)
        .lazy("AsyncResource", resource_class)
        .guarded_as("node:async_hooks")
}

fn frames(context: &Context) -> &RefCell<Vec<Stores>> {
    &context.get_data::<Frames>().expect("the module is loaded").0
}

fn current(context: &Context) -> Scope {
    Agent::of(context).world.scopes.current.get()
}

fn current_stores(context: &Context) -> Stores {
    current(context).map(|scope| frames(context).borrow()[scope as usize].clone()).unwrap_or_default()
}

/// The current scope, but with this store for this storage, or with none.
fn scope_with(storage: &JsValue, store: Option<&JsValue>, context: &mut Context) -> JsResult<Scope> {
    let (storage, mut stores) = (storage.to_object(context)?, current_stores(context));
    stores.retain(|(owner, _)| *owner != storage);
    stores.extend(store.map(|store| (storage, store.clone())));
    let mut frames = frames(context).borrow_mut();
    frames.push(stores);
    Ok(Some(frames.len() as u32 - 1))
}

fn enter(scope: Scope, context: &Context) -> JsValue {
    Agent::of(context).world.scopes.current.set(scope);
    JsValue::undefined()
}

fn call_in(
    scope: Scope,
    function: &JsValue,
    this: &JsValue,
    all: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let (function, outer) = (callback_argument("callback", function, context)?, current(context));
    enter(scope, context);
    let result = function.call(this, all, context);
    // An `await` that has just paused gets its job here, while the scope is still its own.
    let caught_up = catch_up(context);
    enter(outer, context);
    caught_up.and(result)
}

/// Calls the first argument with the rest.
fn call_first_in(scope: Scope, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    call_in(scope, arguments.get_or_undefined(0), &JsValue::null(), arguments.get(1..).unwrap_or_default(), context)
}

fn bind(scope: Scope, function: &JsValue, this: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let length = callback_argument("fn", function, context)?.get(js_string!("length"), context)?.to_length(context)?;
    let captures = (function.clone(), this.clone());
    let bound = closure("bound", length as usize, captures, context, move |given, all, (function, this), context| {
        call_in(scope, function, if this.is_undefined() { given } else { this }, all, context)
    });
    Ok(bound.into())
}

fn storage_class(context: &mut Context) -> JsResult<JsObject> {
    let Class { constructor, prototype } = class("AsyncLocalStorage", 0, construct_storage, None, context)?;
    Members::of(&prototype, context)
        .method("run", 2, |this, all, context| {
            let scope = scope_with(this, Some(all.get_or_undefined(0)), context)?;
            call_first_in(scope, all.get(1..).unwrap_or_default(), context)
        })
        .method("exit", 1, |this, all, context| {
            call_first_in(scope_with(this, Some(&JsValue::undefined()), context)?, all, context)
        })
        .method("enterWith", 1, |this, all, context| {
            Ok(enter(scope_with(this, Some(all.get_or_undefined(0)), context)?, context))
        })
        .method("disable", 0, |this, _, context| {
            if let (Some(scope), Some(storage)) = (current(context), this.as_object()) {
                frames(context).borrow_mut()[scope as usize].retain(|(owner, _)| *owner != storage);
            }
            Ok(JsValue::undefined())
        })
        .method("getStore", 0, |this, _, context| {
            let storage = this.to_object(context)?;
            match current_stores(context).into_iter().find(|(owner, _)| *owner == storage) {
                Some((_, store)) => Ok(store),
                None => storage.get(own_symbol("defaultValue", context)?, context),
            }
        })
        .guarded_as("AsyncLocalStorage")?;
    Members::of(&constructor, context)
        .method("bind", 1, |_, all, context| {
            bind(current(context), all.get_or_undefined(0), &JsValue::undefined(), context)
        })
        .method("snapshot", 0, |_, _, context| {
            let scope = current(context);
            Ok(closure("bound", 1, (), context, move |_, all, (), context| call_first_in(scope, all, context)).into())
        });
    Ok(constructor)
}

fn construct_storage(prototype: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (key, default) =
        (own_symbol("defaultValue", context)?, option(arguments.get_or_undefined(0), "defaultValue", context)?);
    Ok(Members::of(&instance_of(prototype.as_object()), context).keyed(key, default, false).object.into())
}

fn resource_class(context: &mut Context) -> JsResult<JsObject> {
    fn scope_of(this: &JsValue) -> JsResult<Scope> {
        this.as_object()
            .and_then(|it| Some(it.downcast_ref::<Resource>()?.0))
            .ok_or_else(|| type_error("Illegal invocation"))
    }
    fn construct(prototype: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
        string_argument("type", arguments.get_or_undefined(0), context)?;
        Ok(JsObject::from_proto_and_data(prototype.as_object(), Resource(current(context))).into())
    }
    let Class { constructor, prototype } = class("AsyncResource", 1, construct, None, context)?;
    Members::of(&prototype, context)
        .method("runInAsyncScope", 2, |this, all, context| {
            call_in(
                scope_of(this)?,
                all.get_or_undefined(0),
                all.get_or_undefined(1),
                all.get(2..).unwrap_or_default(),
                context,
            )
        })
        .method("bind", 2, |this, all, context| {
            bind(scope_of(this)?, all.get_or_undefined(0), all.get_or_undefined(1), context)
        })
        // Only `createHook`, which the model lacks, could hear of it.
        .method("emitDestroy", 0, |this, _, _| Ok(this.clone()))
        .guarded_as("AsyncResource")?;
    Members::of(&constructor, context).method("bind", 3, |_, all, context| {
        bind(current(context), all.get_or_undefined(0), all.get_or_undefined(2), context)
    });
    Ok(constructor)
}
