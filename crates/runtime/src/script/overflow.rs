//! Decides what a full stack means when recursion goes through a built-in, such as `forEach` or a getter.
//!
//! That nests on the engine's own stack, which in a browser fills long before V8's would. A `RangeError` is then
//! right only if the recursion has no end.

use boa_engine::JsValue;
use loopscope_source::Steering;

/// How many of the latest calls are taken to hold the whole cycle, and then again its previous turn.
pub(super) const CYCLE: usize = 48;

pub(super) struct Call<'a> {
    pub site: usize,
    pub steering: Steering,
    pub arguments: &'a [JsValue],
}

/// Whether each call of the cycle is bound to do again what it just did. The latest call comes first.
pub(super) fn is_endless(calls: &[Call]) -> bool {
    calls.iter().take(CYCLE).all(|call| match call.steering {
        Steering::Nothing => true,
        Steering::Parameters => calls.iter().filter(|other| is_same(call, other)).count() > 1,
        Steering::Anything => false,
    })
}

fn is_same(a: &Call, b: &Call) -> bool {
    let same_arguments = || a.arguments.iter().zip(b.arguments).all(|(a, b)| JsValue::same_value(a, b));
    a.site == b.site && !a.arguments.is_empty() && a.arguments.len() == b.arguments.len() && same_arguments()
}
