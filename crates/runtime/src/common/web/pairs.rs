//! Lists of names and values, as `Headers` and `URLSearchParams` take them in and iterate over them.

use boa_engine::builtins::iterable::create_iter_result_object;
use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{Context, JsArgs, JsData, JsError, JsObject, JsResult, JsSymbol, JsValue, js_string};
use boa_gc::{Finalize, Trace};

use super::idl::{Interface, sequence};
use crate::agent::once;
use crate::common::api::{Members, function, text, type_error};
use crate::common::values::{array, string};

pub type Pairs = Vec<(String, String)>;

pub trait PairIterable: Interface {
    const ITERATOR: &'static str;

    fn pairs(&mut self) -> Pairs;
}

/// Reads a sequence of pairs or a record. `not_a_pair` is given the length of an item that is none.
pub fn convert(
    init: &JsObject,
    context: &mut Context,
    not_a_pair: fn(usize, &mut Context) -> JsError,
) -> JsResult<Pairs> {
    let items = match sequence(&init.clone().into(), context)? {
        Some(items) => items,
        None => {
            let entries =
                context.intrinsics().constructors().object().constructor().get(js_string!("entries"), context)?;
            let entries = entries.to_object(context)?.call(&JsValue::undefined(), &[init.clone().into()], context)?;
            sequence(&entries, context)?.unwrap_or_default()
        }
    };
    let pair = |item: &JsValue| match sequence(item, context)?.unwrap_or_default().as_slice() {
        [name, value] => Ok((string(name, context)?, string(value, context)?)),
        other => Err(not_a_pair(other.len(), context)),
    };
    items.iter().map(pair).collect()
}

/// Gives the first pair that matches the value, and drops the others; or adds a pair.
pub fn set(pairs: &mut Pairs, name: String, value: String, matches: impl Fn(&str, &str) -> bool) {
    let first = pairs.iter().position(|(known, _)| matches(known, &name));
    pairs.retain(|(known, _)| !matches(known, &name));
    pairs.insert(first.unwrap_or(pairs.len()), (name, value));
}

#[derive(Clone, Copy)]
enum Yields {
    Keys,
    Values,
    Entries,
}

#[derive(Clone, Trace, Finalize, JsData)]
struct Cursor {
    list: JsValue,
    index: usize,
    #[unsafe_ignore_trace]
    yields: Yields,
}

pub fn make_iterable<T: PairIterable>(prototype: &JsObject, context: &mut Context) {
    let entries = function("entries", 0, |this, _, context| iterate::<T>(this, Yields::Entries, context), context);
    Members::of(prototype, context)
        .value("entries", entries.clone())
        .keyed(JsSymbol::iterator(), entries, false)
        .method("keys", 0, |this, _, context| iterate::<T>(this, Yields::Keys, context))
        .method("values", 0, |this, _, context| iterate::<T>(this, Yields::Values, context))
        .method("forEach", 1, for_each::<T>);
}

/// Iteration is live: it sees what the loop's body changes.
fn pair_at<T: PairIterable>(list: &JsValue, index: usize) -> JsResult<Option<(JsValue, JsValue)>> {
    Ok(T::with(list, T::pairs)?.get(index).map(|(name, value)| (text(name), text(value))))
}

fn for_each<T: PairIterable>(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let callback = arguments
        .get_or_undefined(0)
        .as_callable()
        .ok_or_else(|| type_error("parameter 1 is not of type 'Function'."))?;
    for index in 0.. {
        let Some((name, value)) = pair_at::<T>(this, index)? else { break };
        callback.call(arguments.get_or_undefined(1), &[value, name, this.clone()], context)?;
    }
    Ok(JsValue::undefined())
}

fn iterate<T: PairIterable>(list: &JsValue, yields: Yields, context: &mut Context) -> JsResult<JsValue> {
    let prototype = once(T::ITERATOR, context, |context| {
        let prototype =
            JsObject::from_proto_and_data(context.intrinsics().constructors().iterator().prototype(), OrdinaryObject);
        Ok(Members::of(&prototype, context).method("next", 0, next::<T>).tagged(T::ITERATOR).object)
    })?;
    Ok(JsObject::from_proto_and_data(prototype, Cursor { list: list.clone(), index: 0, yields }).into())
}

fn next<T: PairIterable>(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let iterator = this.to_object(context)?;
    let cursor = {
        let mut cursor = iterator.downcast_mut::<Cursor>().ok_or_else(|| type_error("Illegal invocation"))?;
        let before = cursor.clone();
        cursor.index += 1;
        before
    };
    let item = pair_at::<T>(&cursor.list, cursor.index)?.map(|(name, value)| match cursor.yields {
        Yields::Keys => name,
        Yields::Values => value,
        Yields::Entries => array([name, value], context),
    });
    let done = item.is_none();
    Ok(create_iter_result_object(item.unwrap_or_default(), done, context))
}
