//! Walks over deep data, which recurse on the machine's own stack.

use std::collections::HashSet;

use boa_engine::builtins::proxy::Proxy;
use boa_engine::{Context, JsError, JsObject, JsResult, js_error};

use crate::{Excess, has_room, refuse};

/// V8's catchable error for a full stack.
pub fn stack_overflow() -> JsError {
    js_error!(RangeError: "Maximum call stack size exceeded")
}

/// Lets a walk that is `depth` levels down go into `object`. V8's own walk overflows past `deepest`.
///
/// Where our stack ends sooner, the data tells whether V8 would have thrown, or finished what we cannot.
pub fn descend(object: &JsObject, depth: usize, deepest: usize, context: &mut Context) -> JsResult<()> {
    match deepest.checked_sub(depth) {
        Some(_) if has_room(depth) => Ok(()),
        Some(left) if !nests_deeper(object, left, context) => Err(refuse(Excess::Depth, context)),
        _ => Err(stack_overflow()),
    }
}

/// Follows data properties, and each object once.
pub(crate) fn nests_deeper(root: &JsObject, levels: usize, context: &mut Context) -> bool {
    let mut seen = HashSet::new();
    reaches_past(root, levels, |object| {
        let is_new = !object.is::<Proxy>() && seen.insert(object.clone());
        let keys = is_new.then(|| object.own_property_keys(context).ok()).flatten().unwrap_or_default();
        keys.iter().filter_map(|key| object.borrow().properties().get(key)?.value()?.as_object()).collect()
    })
}

pub(crate) fn reaches_past(
    root: &JsObject,
    levels: usize,
    mut children: impl FnMut(&JsObject) -> Vec<JsObject>,
) -> bool {
    let mut waiting = vec![(root.clone(), 0)];
    while let Some((object, level)) = waiting.pop_if(|(_, level)| *level <= levels) {
        waiting.extend(children(&object).into_iter().map(|child| (child, level + 1)));
    }
    !waiting.is_empty()
}
