//! In a rehearsal, a stand-in parses to a probe: a proxy that has whatever is read of it, and notes what that was.

use std::rc::Rc;

use boa_engine::object::builtins::JsProxy;
use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsSymbol, JsValue, js_string};
use boa_gc::{Finalize, Trace};

use super::Rehearsal;
use super::samples::{Kind, LIST_LENGTH, Sample, ShapeId};
use crate::agent::Agent;
use crate::common::api::{closure, replace_method, text, type_error};
use crate::common::values::{array, string_at};

#[rustfmt::skip]
const OF_LISTS: [&str; 21] = [
    "every", "filter", "find", "findIndex", "findLast", "flat", "flatMap", "forEach", "join", "map", "pop", "push",
    "reduce", "reverse", "shift", "some", "sort", "splice", "toReversed", "toSorted", "unshift",
];
#[rustfmt::skip]
const OF_TEXTS: [&str; 15] = [
    "charAt", "endsWith", "localeCompare", "padEnd", "padStart", "repeat", "replace", "replaceAll", "split", "startsWith",
    "substr", "substring", "toLowerCase", "toUpperCase", "trim",
];
const OF_EITHER: [&str; 6] = ["at", "concat", "includes", "indexOf", "length", "slice"];
const OF_NUMBERS: [&str; 3] = ["toFixed", "toLocaleString", "toPrecision"];
/// The engine asks for these, or every object has them.
const NOT_FIELDS: [&str; 6] = ["then", "toJSON", "constructor", "toString", "valueOf", "hasOwnProperty"];

/// A probe's target: its shape, and its place in the list that it is part of.
#[derive(Trace, Finalize, JsData)]
struct Probed(ShapeId, usize);

pub fn install_probes(context: &mut Context) -> JsResult<()> {
    replace_method(&context.intrinsics().objects().json(), "parse", context, |original, this, arguments, context| {
        match rehearsal(context).parsed(&string_at(arguments, 0, context)?) {
            Some(shape) => probe(shape, 0, context),
            None => original.call(this, arguments, context),
        }
    })?;
    let list = context.intrinsics().constructors().array().constructor();
    replace_method(&list, "isArray", context, |original, this, arguments, context| {
        match arguments.get_or_undefined(0).as_object().filter(|it| JsProxy::from_object(it.clone()).is_ok()) {
            Some(proxy) => Ok(proxy.get(js_string!("map"), context)?.is_callable().into()),
            None => original.call(this, arguments, context),
        }
    })
}

fn rehearsal(context: &Context) -> Rc<Rehearsal> {
    Rc::clone(Agent::of(context).rehearsal.get().expect("probes are installed only in a rehearsal"))
}

fn to_js(sample: Sample) -> JsValue {
    match sample {
        Sample::Null => JsValue::null(),
        Sample::Flag(flag) => flag.into(),
        Sample::Number(number) => number.into(),
        Sample::Text(sample) => text(&sample),
    }
}

fn probe(shape: ShapeId, index: usize, context: &mut Context) -> JsResult<JsValue> {
    if let Some(sample) = rehearsal(context).shapes.borrow().fixed(shape, index) {
        return Ok(to_js(sample));
    }
    let target =
        JsObject::from_proto_and_data(context.intrinsics().constructors().object().prototype(), Probed(shape, index));
    Ok(JsObject::from(JsProxy::builder(target).get(read).build(context)?).into())
}

fn read(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (target, key) = (arguments.get_or_undefined(0).to_object(context)?, arguments.get_or_undefined(1));
    let (shape, index) =
        target.downcast_ref::<Probed>().map(|it| (it.0, it.1)).ok_or_else(|| type_error("Not a probe"))?;
    let (rehearsal, property) = (rehearsal(context), key.to_property_key(context)?);
    let name = key.as_string().map(|name| name.to_std_string_lossy()).unwrap_or_default();
    let is_plural = rehearsal.shapes.borrow().sounds_plural(shape);
    let kind = match &*name {
        _ if key.as_symbol() == Some(JsSymbol::to_primitive()) => return Ok(converter(shape, index, context)),
        _ if key.as_symbol() == Some(JsSymbol::iterator()) => Kind::List,
        name if OF_LISTS.contains(&name) || name.parse::<u8>().is_ok() => Kind::List,
        name if OF_EITHER.contains(&name) && is_plural => Kind::List,
        name if OF_EITHER.contains(&name) || OF_TEXTS.contains(&name) => Kind::Text,
        name if OF_NUMBERS.contains(&name) => Kind::Number,
        name if name.is_empty()
            || NOT_FIELDS.contains(&name)
            || target.has_own_property(property.clone(), context)? =>
        {
            return target.get(property, context);
        }
        name => {
            let field = rehearsal.shapes.borrow_mut().field(shape, name);
            return field.map_or(Ok(JsValue::undefined()), |field| probe(field, index, context));
        }
    };

    // From here on it answers as the value that it will be.
    let value = if rehearsal.shapes.borrow_mut().settle(shape, kind) == Kind::List {
        let item = rehearsal.shapes.borrow_mut().item(shape);
        let items = (0..LIST_LENGTH).map(|index| probe(item, index, context)).collect::<JsResult<Vec<_>>>()?;
        array(items, context)
    } else {
        to_js(rehearsal.shapes.borrow().sample(shape, index))
    };
    let member = value.to_object(context)?.get(property, context)?;
    let Some(method) = member.as_callable() else { return Ok(member) };
    Ok(closure(&name, 0, (method, value), context, |_, arguments, (method, value), context| {
        method.call(value, arguments, context)
    })
    .into())
}

/// A probe's `Symbol.toPrimitive`.
fn converter(shape: ShapeId, index: usize, context: &Context) -> JsValue {
    let convert = |_: &JsValue, arguments: &[JsValue], &(shape, index): &(ShapeId, usize), context: &mut Context| {
        let rehearsal = rehearsal(context);
        let mut shapes = rehearsal.shapes.borrow_mut();
        if *arguments.get_or_undefined(0) == text("number") {
            shapes.settle(shape, Kind::Number);
        }
        Ok(to_js(shapes.sample(shape, index)))
    };
    closure("", 1, (shape, index), context, convert).into()
}
