//! The built-ins that block for as long as their input is large.

use boa_engine::{Context, JsArgs, JsResult, JsValue, js_string};
use loopscope_model::costs;
use loopscope_trace::{MILLISECOND, Nanos};

use super::api::replace_method;
use crate::agent::{Agent, unwind};
use crate::script::catch_up;

pub fn install(context: &mut Context) -> JsResult<()> {
    let json = context.intrinsics().objects().json();
    replace_method(&json, "parse", context, |original, this, arguments, context| {
        let parsed = original.call(this, arguments, context)?;
        work(characters(arguments.get_or_undefined(0)), costs::JSON_CHARACTER, context).map(|()| parsed)
    })?;
    replace_method(&json, "stringify", context, |original, this, arguments, context| {
        let text = original.call(this, arguments, context)?;
        work(characters(&text), costs::JSON_CHARACTER, context).map(|()| text)
    })?;
    let array = context.intrinsics().constructors().array().prototype();
    for name in ["sort", "toSorted"] {
        replace_method(&array, name, context, |original, this, arguments, context| {
            let sorted = original.call(this, arguments, context)?;
            let Some(array) = sorted.as_object().filter(|sorted| sorted.is_array()) else { return Ok(sorted) };
            let length = array.get(js_string!("length"), context)?.to_length(context)?;
            work(length * Nanos::from(length.max(1).ilog2()), costs::COMPARISON, context).map(|()| sorted)
        })?;
    }
    Ok(())
}

fn characters(text: &JsValue) -> u64 {
    text.as_string().map_or(0, |text| text.len() as u64)
}

fn work(items: u64, each: Nanos, context: &mut Context) -> JsResult<()> {
    let time = items * each;
    if time >= MILLISECOND {
        catch_up(context)?;
    }
    let world = &Agent::of(context).world;
    world.block_for(time);
    world.spend(costs::in_bulk(items)).map_err(unwind)
}
