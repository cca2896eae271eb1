//! The object that hooked code calls and leaves notes on, where V8's message quotes something that Boa forgets.
//! `crates/source/src/splice/checks.rs` writes that code.

use std::cell::RefCell;
use std::collections::HashMap;

use boa_engine::builtins::proxy::Proxy;
use boa_engine::native_function::NativeFunctionPointer;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsSymbol, JsValue, NativeFunction, js_string};

use crate::builtin::{Call, hidden, own_value, wrap_at};
use crate::{describe, sizes};

struct Checks(JsObject);

/// Boa keeps no source text for a class.
struct ClassSources(RefCell<HashMap<JsObject, JsValue>>);

pub(crate) fn install(context: &mut Context) {
    let checks = JsObject::with_null_proto();
    let methods: [(&str, NativeFunctionPointer); 6] = [
        ("fail", fail),
        ("iterable", iterable),
        ("asyncIterable", async_iterable),
        ("refuse", refuse),
        ("written", written),
        ("doubled", doubled),
    ];
    for (name, body) in methods {
        let method = FunctionObjectBuilder::new(context.realm(), NativeFunction::from_fn_ptr(body));
        checks.insert_property(js_string!(name), hidden(method.name(js_string!("$ls_check")).build()));
    }
    context.insert_data(Checks(checks));
    context.insert_data(ClassSources(RefCell::default()));
    wrap_at("Function.prototype.toString", function_source, context);
}

/// The object, for the runtime to bind.
pub fn checks(context: &Context) -> JsObject {
    context.get_data::<Checks>().expect("the dialect is installed").0.clone()
}

/// The latest `target` or `key` of an operation, or the message for the latest `pattern`.
pub(crate) fn note(name: &str, context: &Context) -> Option<JsValue> {
    own_value(&checks(context), name)
}

/// `(value, message, messageIfNullish)`: throws. `{value}` and `{typed}` in the message stand for the value.
fn fail(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    let message = args.get(2).filter(|_| value.is_null_or_undefined()).unwrap_or(args.get_or_undefined(1));
    let message = describe::plain(message, context);
    let message = message
        .replace("{typed}", &describe::typed(value, context))
        .replace("{value}", &describe::plain(value, context));
    Err(JsNativeError::typ().with_message(message).into())
}

/// As `fail`, but returns a value that may be iterable.
fn iterable(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    if value.as_object().is_some_and(|list| list.is_array()) {
        sizes::check_array(value, context)?;
    }
    if may_be_iterable(value, context) { Ok(value.clone()) } else { fail(this, args, context) }
}

fn async_iterable(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    if may_have_method(value, JsSymbol::async_iterator(), context) {
        Ok(value.clone())
    } else {
        iterable(this, args, context)
    }
}

/// `(value)`, which is about to be added to itself, and which it returns. Boa's strings grow until memory ends.
fn doubled(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    sizes::check_against_v8(value.as_string().map_or(0.0, |text| 2.0 * text.len() as f64)).map(|()| value.clone())
}

/// `(class, source)`.
fn written(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let class = args.get_or_undefined(0).to_object(context)?;
    class_sources(context).borrow_mut().insert(class, args.get_or_undefined(1).clone());
    Ok(JsValue::undefined())
}

fn function_source(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let source = call.this.as_object().and_then(|class| class_sources(context).borrow().get(&class).cloned());
    source.map_or_else(|| call.proceed(call.args, context), Ok)
}

fn class_sources(context: &Context) -> &RefCell<HashMap<JsObject, JsValue>> {
    &context.get_data::<ClassSources>().expect("the dialect is installed").0
}

fn refuse(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Err(crate::not_modelled(&describe::plain(args.get_or_undefined(0), context), context))
}

pub(crate) fn may_be_iterable(value: &JsValue, context: &mut Context) -> bool {
    may_have_method(value, JsSymbol::iterator(), context)
}

fn may_have_method(value: &JsValue, name: JsSymbol, context: &mut Context) -> bool {
    match value.to_object(context).map_or(Lookup::Missing, |object| look_up(&object, &name.into())) {
        Lookup::Found(property) => property.value().is_none_or(JsValue::is_callable),
        Lookup::Proxied => true,
        Lookup::Missing => false,
    }
}

pub(crate) enum Lookup {
    Found(PropertyDescriptor),
    Proxied,
    Missing,
}

/// Searches the prototype chain without running a getter or a trap.
pub(crate) fn look_up(object: &JsObject, key: &PropertyKey) -> Lookup {
    let search = |holder: JsObject| {
        if holder.is::<Proxy>() {
            Some(Lookup::Proxied)
        } else {
            holder.borrow().properties().get(key).map(Lookup::Found)
        }
    };
    std::iter::successors(Some(object.clone()), JsObject::prototype).find_map(search).unwrap_or(Lookup::Missing)
}
