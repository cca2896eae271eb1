//! What the loops hold in their queues.

use std::cell::Cell;
use std::rc::Rc;

use boa_engine::{Context, JsObject, JsResult, JsValue};

type Steps = dyn Fn(&[JsValue], &mut Context) -> JsResult<JsValue>;

/// It roots what it captures, so only Rust state may own one, never a JavaScript object.
#[derive(Clone)]
pub struct Callback(Rc<Steps>);

impl Callback {
    pub fn new(steps: impl Fn(&[JsValue], &mut Context) -> JsResult<JsValue> + 'static) -> Self {
        Self(Rc::new(steps))
    }

    /// Steps that consume what they capture. Any later call does nothing.
    pub fn once<T>(steps: impl FnOnce(&mut Context) -> JsResult<T> + 'static) -> Self {
        let steps = Cell::new(Some(steps));
        Self::new(move |_, context| steps.take().map(|steps| steps(context)).transpose().map(|_| JsValue::undefined()))
    }

    pub fn function(function: JsObject, this: JsValue, arguments: &[JsValue]) -> Self {
        let arguments = arguments.to_vec();
        Self::new(move |_, context| function.call(&this, &arguments, context))
    }

    pub fn call(&self, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
        (self.0)(arguments, context)
    }
}
