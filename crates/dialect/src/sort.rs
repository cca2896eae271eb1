//! Sorting with a comparator. Snippets log their comparisons, and shuffle with a comparator that contradicts
//! itself, on which Rust's sort, and so Boa's, may panic. Below 64 items the comparisons are V8's, in its order.

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use crate::builtin::{Call, wrap_at};

const MERGE_FROM: usize = 64;

pub(crate) fn install(context: &Context) {
    wrap_at("Array.prototype.sort", sort, context);
    wrap_at("TypedArray.prototype.sort", sort, context);
    wrap_at("Array.prototype.toSorted", to_sorted, context);
}

fn sort(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let Some((list, compare)) = call.this.as_object().zip(call.arg(0).as_callable()) else {
        return call.proceed(call.args, context);
    };
    let length = list.get(js_string!("length"), context)?.to_length(context)?;
    let mut items = Vec::new();
    for index in 0..length {
        if list.has_property(index, context)? {
            items.push(list.get(index, context)?);
        }
    }
    let first_hole = items.len() as u64;
    for (index, item) in sorted(items, &compare, context)?.into_iter().enumerate() {
        list.set(index, item, true, context)?;
    }
    for index in first_hole..length {
        list.delete_property_or_throw(index, context)?;
    }
    Ok(list.into())
}

fn to_sorted(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let Some((list, compare)) = call.this.as_object().zip(call.arg(0).as_callable()) else {
        return call.proceed(call.args, context);
    };
    let length = list.get(js_string!("length"), context)?.to_length(context)?;
    let items = (0..length).map(|index| list.get(index, context)).collect::<JsResult<_>>()?;
    Ok(JsArray::from_iter(sorted(items, &compare, context)?, context).into())
}

fn sorted(mut items: Vec<JsValue>, compare: &JsObject, context: &mut Context) -> JsResult<Vec<JsValue>> {
    let length = items.len();
    items.retain(|item| !item.is_undefined());
    merge_sort(&mut items, &mut |a, b| {
        Ok(compare.call(&JsValue::undefined(), &[a.clone(), b.clone()], context)?.to_number(context)? < 0.0)
    })?;
    items.resize(length, JsValue::undefined());
    Ok(items)
}

type Precedes<'a> = dyn FnMut(&JsValue, &JsValue) -> JsResult<bool> + 'a;

fn merge_sort(items: &mut [JsValue], precedes: &mut Precedes) -> JsResult<()> {
    if items.len() < MERGE_FROM {
        return insertion_sort(items, precedes);
    }
    let middle = items.len() / 2;
    merge_sort(&mut items[..middle], precedes)?;
    merge_sort(&mut items[middle..], precedes)?;
    let (mut next, mut right) = (0, middle);
    for left in Vec::from(&items[..middle]) {
        while right < items.len() && precedes(&items[right], &left)? {
            items.swap(next, right);
            (next, right) = (next + 1, right + 1);
        }
        items[next] = left;
        next += 1;
    }
    Ok(())
}

/// Takes the rising or falling run at the start, then places each other item by bisection.
fn insertion_sort(items: &mut [JsValue], precedes: &mut Precedes) -> JsResult<()> {
    let [first, second, ..] = &*items else { return Ok(()) };
    let falling = precedes(second, first)?;
    let mut run = 2;
    while run < items.len() && precedes(&items[run], &items[run - 1])? == falling {
        run += 1;
    }
    if falling {
        items[..run].reverse();
    }
    for next in run..items.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if precedes(&items[next], &items[middle])? { (low, middle) } else { (middle + 1, high) };
        }
        items[low..=next].rotate_right(1);
    }
    Ok(())
}
