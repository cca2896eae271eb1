//! `process.stdout` and `process.stderr`: streams whose writes finish at once, and that nothing can close.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_trace::Level;

use super::Flag::*;
use super::classes::writable_class;
use super::{Stream, bytes_of_chunk};
use crate::common::api::Members;
use crate::common::console;
use crate::node::evented::{Evented, State, call_back, instance, last_callback};

#[derive(Trace, Finalize)]
struct Standard;

impl State for Standard {
    const KEY: &'static str = "_isStdio";
}

pub(super) fn is_standard(object: &JsObject) -> bool {
    Evented::<Standard>::of(object).is_some()
}

pub fn standard_stream(owner: &'static str, level: Level, context: &mut Context) -> JsResult<JsObject> {
    let object = instance(&writable_class(context)?, context)?;
    Evented::attach(&object, Standard, context);
    let stream = Stream::create(&object, &[HasWriteSide], &JsValue::undefined(), context)?;
    stream.set(KeepsStrings, true);
    stream.set(EmitClose, false);
    let write = stream.bind(context, move |_, arguments, context| {
        let bytes = bytes_of_chunk(arguments.get_or_undefined(0), arguments.get_or_undefined(1), context)?;
        console::write(level, &String::from_utf8_lossy(&bytes), context)?;
        call_back(last_callback(arguments).as_ref(), &[], context)
    });
    let reopen = stream.bind(context, |stream, arguments, context| {
        call_back(last_callback(arguments).as_ref(), &[arguments.get_or_undefined(0).clone()], context)?;
        for flag in [Destroyed, Closed, Ending, Ended, FinalCalled, Prefinished, Finished] {
            stream.set(flag, false);
        }
        stream.errored.take();
        Ok(())
    });
    let descriptor = if level.is_standard_output() { 1 } else { 2 };
    Members::of(&object, context)
        .value("fd", descriptor)
        .value("_write", write)
        .value("_destroy", reopen)
        .guarded_as(owner)
}
