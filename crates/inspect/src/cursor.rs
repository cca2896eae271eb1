//! Map and Set iterators that can say what is left in them. Each wraps Boa's own, which cannot, and moves with it.

use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::{Context, JsData, JsObject, JsResult, JsSymbol, JsValue, NativeFunction};
use boa_gc::{Finalize, Trace};

use crate::builtins::{function_named, method};
use crate::reflect::{key, replace};

/// A key and its value. In a Set they are the same.
pub type Entry = (JsValue, JsValue);

#[derive(Clone, Copy, PartialEq)]
pub enum Yields {
    Keys,
    Values,
    Entries,
}

#[derive(Clone, Trace, Finalize, JsData)]
pub struct Cursor {
    inner: JsValue,
    collection: JsObject,
    /// The next slot to read, or `None` once finished. Slots stay put while `inner` lives.
    #[unsafe_ignore_trace]
    slot: Option<usize>,
    #[unsafe_ignore_trace]
    pub yields: Yields,
}

impl Cursor {
    pub fn is_over_map(&self) -> bool {
        self.collection.is::<OrderedMap<JsValue>>()
    }

    /// What is still to come. Reading it does not move the iterator.
    pub fn remaining(&self) -> impl Iterator<Item = Entry> {
        self.slot.into_iter().flat_map(|slot| occupied(&self.collection, slot)).map(|(_, entry)| entry)
    }
}

/// The entries of a Map or Set.
pub fn entries(collection: &JsObject) -> impl Iterator<Item = Entry> {
    occupied(collection, 0).map(|(_, entry)| entry)
}

pub fn size(collection: &JsObject) -> usize {
    measure(collection, OrderedMap::len, OrderedSet::len)
}

fn measure(
    collection: &JsObject,
    of_map: fn(&OrderedMap<JsValue>) -> usize,
    of_set: fn(&OrderedSet) -> usize,
) -> usize {
    let map = collection.downcast_ref().map(|map| of_map(&map));
    map.or_else(|| collection.downcast_ref().map(|set| of_set(&set))).unwrap_or_default()
}

fn occupied(collection: &JsObject, start: usize) -> impl Iterator<Item = (usize, Entry)> {
    let slots = start..measure(collection, OrderedMap::full_len, OrderedSet::full_len);
    slots.filter_map(|slot| Some((slot, entry_at(collection, slot)?)))
}

fn entry_at(collection: &JsObject, slot: usize) -> Option<Entry> {
    match collection.downcast_ref::<OrderedMap<JsValue>>() {
        Some(map) => map.get_index(slot).map(|(key, value)| (key.clone(), value.clone())),
        None => collection.downcast_ref::<OrderedSet>()?.get_index(slot).map(|value| (value.clone(), value.clone())),
    }
}

pub fn track_iterators(context: &mut Context) -> JsResult<()> {
    let constructors = context.intrinsics().constructors();
    let (map, set) = (constructors.map().prototype(), constructors.set().prototype());
    wrap_opener(&map, "keys", Yields::Keys, context)?;
    wrap_opener(&map, "values", Yields::Values, context)?;
    let map_entries = wrap_opener(&map, "entries", Yields::Entries, context)?;
    replace(&map, JsSymbol::iterator().into(), &map_entries, context)?;

    wrap_opener(&set, "entries", Yields::Entries, context)?;
    let set_values = wrap_opener(&set, "values", Yields::Values, context)?;
    replace(&set, key("keys"), &set_values, context)?;
    replace(&set, JsSymbol::iterator().into(), &set_values, context)?;

    let prototypes = context.intrinsics().objects().iterator_prototypes();
    for (prototype, over_map) in [(prototypes.map(), true), (prototypes.set(), false)] {
        let body = NativeFunction::from_copy_closure_with_captures(
            move |this, _, original, context| next(this, original, over_map, context),
            method(&prototype, "next", context)?,
        );
        replace(&prototype, key("next"), &function_named("next", 0, body, context), context)?;
    }
    Ok(())
}

fn wrap_opener(prototype: &JsObject, name: &str, yields: Yields, context: &mut Context) -> JsResult<JsObject> {
    let body = NativeFunction::from_copy_closure_with_captures(
        move |this, _, original: &JsObject, context| {
            let inner = original.call(this, &[], context)?;
            let prototype = inner.to_object(context)?.prototype();
            let cursor = Cursor { inner, collection: this.to_object(context)?, slot: Some(0), yields };
            Ok(JsObject::new(context.root_shape(), prototype, cursor).upcast().into())
        },
        method(prototype, name, context)?,
    );
    let opener = function_named(name, 0, body, context);
    replace(prototype, key(name), &opener, context)?;
    Ok(opener)
}

fn next(this: &JsValue, original: &JsObject, over_map: bool, context: &mut Context) -> JsResult<JsValue> {
    let inner = this.as_object().and_then(|iterator| {
        let mut cursor = iterator.downcast_mut::<Cursor>().filter(|cursor| cursor.is_over_map() == over_map)?;
        cursor.slot = cursor.slot.and_then(|slot| occupied(&cursor.collection, slot).next()).map(|(slot, _)| slot + 1);
        Some(cursor.inner.clone())
    });
    original.call(inner.as_ref().unwrap_or(this), &[], context)
}
