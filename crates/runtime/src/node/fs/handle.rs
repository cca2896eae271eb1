//! `FileHandle`, which `fs.promises.open` gives.

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsData, JsNativeError, JsObject, JsResult, JsSymbol, JsValue};
use boa_gc::{Finalize, Trace};

use super::operations::{self, Operation};
use super::with_promise;
use crate::agent::once;
use crate::common::api::{Members, class, closure, function, illegal_constructor, text, type_error};
use crate::common::values::rejecting;
use crate::node::errors::{throw, with_code};

const METHODS: [(&str, Operation); 7] = [
    ("readFile", operations::read_file),
    ("writeFile", operations::write_file),
    ("appendFile", operations::write_file),
    ("read", operations::read),
    ("write", operations::write),
    ("stat", operations::fstat),
    ("sync", operations::fsync),
];

/// Holds the descriptor until the handle is closed.
#[derive(Trace, Finalize, JsData)]
struct FileHandle(Option<JsValue>);

pub fn descriptor_of(handle: &JsValue) -> Option<JsValue> {
    handle.as_object()?.downcast_ref::<FileHandle>()?.0.clone()
}

pub fn create(descriptor: JsValue, context: &mut Context) -> JsResult<JsValue> {
    Ok(JsObject::from_proto_and_data(once("FileHandle", context, prototype)?, FileHandle(Some(descriptor))).into())
}

fn prototype(context: &mut Context) -> JsResult<JsObject> {
    let prototype = class("FileHandle", 1, illegal_constructor, None, context)?.prototype;
    for (name, operation) in METHODS {
        let method = closure(name, 1, (), context, move |this, arguments, (), context| {
            let promise = match descriptor_of(this) {
                Some(descriptor) => with_promise(name, operation, &[&[descriptor], arguments].concat(), context),
                None => {
                    let error = with_code(JsNativeError::error(), "EBADF", "file closed".into(), context);
                    Err(throw(Members::of(&error, context).value("syscall", text(name)).object))
                }
            };
            rejecting(promise, context)
        });
        Members::of(&prototype, context).hidden(name, method);
    }
    let close = function("close", 0, close, context);
    Members::of(&prototype, context)
        .accessor("fd", |this, _, _| Ok(descriptor_of(this).unwrap_or((-1).into())), None)
        .hidden("close", close.clone())
        .keyed(JsSymbol::async_dispose(), close, false)
        .guarded_as("FileHandle")
}

fn close(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let handle = this.to_object(context)?;
    let descriptor = handle.downcast_mut::<FileHandle>().ok_or_else(|| type_error("Illegal invocation"))?.0.take();
    match descriptor {
        Some(descriptor) => with_promise("close", operations::close, &[descriptor], context),
        None => JsPromise::resolve(JsValue::undefined(), context).map(Into::into),
    }
}
