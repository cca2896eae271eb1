//! Remembers each proxy's target and handler, which Boa keeps private.
//!
//! They are noted in the proxy's own property storage. No script can reach that, since every operation on a proxy goes
//! to its handler or target, and the notes are collected with the proxy.

use std::iter;

use boa_engine::builtins::proxy::Proxy;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction};

use crate::builtins::{self, function_named, method};
use crate::reflect::{catch, key, own_value, replace};

const TARGET: &str = "[[ProxyTarget]]";
const HANDLER: &str = "[[ProxyHandler]]";

/// Tells the printer of a proxy made from Rust. Those that scripts make are known already.
pub fn register_proxy(proxy: &JsObject, target: &JsObject, _: &mut Context) {
    note(proxy, TARGET, &target.clone().into());
}

fn note(proxy: &JsObject, slot: &str, value: &JsValue) {
    let property = PropertyDescriptor::builder().value(value.clone()).writable(false).enumerable(false);
    proxy.insert_property(key(slot), property.configurable(false));
}

pub fn target(object: &JsObject) -> Option<JsObject> {
    object.is::<Proxy>().then(|| own_value(object, &key(TARGET))?.as_object())?
}

pub fn handler(proxy: &JsObject) -> JsValue {
    own_value(proxy, &key(HANDLER)).unwrap_or_default()
}

/// The object behind any number of proxies.
pub fn unwrapped(object: &JsObject) -> JsObject {
    iter::successors(target(object), target).last().unwrap_or_else(|| object.clone())
}

/// `Array.isArray` is the one operation that fails on a revoked proxy and runs no trap on a live one.
pub fn is_revoked(object: &JsObject, context: &mut Context) -> JsResult<bool> {
    if !object.is::<Proxy>() {
        return Ok(false);
    }
    let is_array = builtins::of(context).is_array.clone();
    Ok(catch(is_array.call(&JsValue::undefined(), &[object.clone().into()], context))?.is_err())
}

pub fn track_proxies(context: &mut Context) -> JsResult<()> {
    let global = context.global_object();
    let original = method(&global, "Proxy", context)?;
    let revocable =
        NativeFunction::from_copy_closure_with_captures(revocable, method(&original, "revocable", context)?);
    let revocable = function_named("revocable", 2, revocable, context);

    let construct = NativeFunction::from_copy_closure_with_captures(construct, original);
    let constructor: JsObject =
        FunctionObjectBuilder::new(context.realm(), construct).name("Proxy").length(2).constructor(true).build().into();
    let property = PropertyDescriptor::builder().value(revocable).writable(true).enumerable(false).configurable(true);
    constructor.define_property_or_throw(key("revocable"), property, context)?;
    replace(&global, key("Proxy"), &constructor, context)
}

fn construct(new_target: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    // A native constructor is handed `this` when called without `new`; the original then words the error.
    if !new_target.is_constructor() {
        return original.call(new_target, args, context);
    }
    let proxy = original.construct(args, None, context)?;
    note_arguments(&proxy, args);
    Ok(proxy.into())
}

fn revocable(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let pair = original.call(this, args, context)?;
    if let Some(proxy) = pair.as_object().and_then(|pair| own_value(&pair, &key("proxy"))?.as_object()) {
        note_arguments(&proxy, args);
    }
    Ok(pair)
}

fn note_arguments(proxy: &JsObject, args: &[JsValue]) {
    note(proxy, TARGET, args.get_or_undefined(0));
    note(proxy, HANDLER, args.get_or_undefined(1));
}
