//! A Buffer whose bytes are costly to compute, so that they wait until something reads them.
//!
//! Nothing can watch the elements of a typed array, so the script is handed a proxy for it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::object::builtins::JsProxy;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;

use super::{View, allocate};
use crate::common::api::{closure, replace_method};
use crate::common::values::call_method;

type Compute = Box<dyn FnOnce(&mut Context) -> JsResult<Vec<u8>>>;

struct Deferred {
    buffer: JsObject,
    compute: Cell<Option<Compute>>,
}

/// Keyed by both the proxy and the Buffer.
#[derive(Default)]
struct Registry(RefCell<FxHashMap<JsObject, Rc<Deferred>>>);

pub fn deferred(
    length: usize,
    context: &mut Context,
    compute: impl FnOnce(&mut Context) -> JsResult<Vec<u8>> + 'static,
) -> JsResult<JsValue> {
    if !context.has_data::<Registry>() {
        context.insert_data(Registry::default());
        let array_buffer = context.intrinsics().constructors().array_buffer().constructor();
        replace_method(&array_buffer, "isView", context, |original, this, arguments, context| {
            original.call(this, &[unwrapped(arguments.get_or_undefined(0), context)?], context)
        })?;
    }
    let buffer = allocate(length, context)?;
    let builder = JsProxy::builder(buffer.clone())
        .get(get)
        .set(|_, arguments, context| forward("set", &arguments[..3], context))
        .get_own_property_descriptor(|_, arguments, context| forward("getOwnPropertyDescriptor", arguments, context));
    let proxy = JsObject::from(builder.build(context)?);
    loopscope_inspect::register_proxy(&proxy, &buffer, context);
    let deferred = Rc::new(Deferred { buffer: buffer.clone(), compute: Cell::new(Some(Box::new(compute))) });
    if let Some(Registry(all)) = context.get_data() {
        all.borrow_mut().extend([(proxy.clone(), Rc::clone(&deferred)), (buffer, deferred)]);
    }
    Ok(proxy.into())
}

/// The real Buffer with its bytes in place. Any other object comes back as it is.
pub fn filled(object: JsObject, context: &mut Context) -> JsResult<JsObject> {
    let Some(deferred) = context.get_data().and_then(|Registry(all)| all.borrow().get(&object).cloned()) else {
        return Ok(object);
    };
    if let Some(compute) = deferred.compute.take()
        && let Some(view) = View::of(&deferred.buffer.clone().into(), context)?
    {
        view.write(compute(context)?);
    }
    Ok(deferred.buffer.clone())
}

fn unwrapped(value: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    value.as_object().map_or(Ok(value.clone()), |object| filled(object, context).map(Into::into))
}

fn forward(operation: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    unwrapped(arguments.get_or_undefined(0), context)?;
    call_method(&context.intrinsics().objects().reflect(), operation, arguments, context)
}

fn get(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (buffer, key) = (arguments[0].to_object(context)?, arguments[1].to_property_key(context)?);
    // Awaiting a key or asking for its size does not read it.
    if matches!(&key, PropertyKey::String(name) if ["then", "length", "byteLength", "constructor"].iter().any(|it| name == it))
    {
        return buffer.get(key, context);
    }
    let value = filled(buffer, context)?.get(key, context)?;
    Ok(value.as_callable().map_or(value, |method| {
        let on_buffer = closure("", 0, method, context, |this, arguments, method, context| {
            method.call(&unwrapped(this, context)?, arguments, context)
        });
        on_buffer.into()
    }))
}
