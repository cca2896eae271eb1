//! `util.types`.

use boa_engine::builtins::error::Error;
use boa_engine::builtins::proxy::Proxy;
use boa_engine::object::builtins::{
    JsArrayBuffer, JsDataView, JsDate, JsMap, JsPromise, JsRegExp, JsSet, JsTypedArray, JsUint8Array, JsWeakMap,
    JsWeakSet,
};
use boa_engine::{Context, JsArgs, JsBigInt, JsObject, JsResult, JsString, JsSymbol};

use crate::agent::once;
use crate::common::api::{Members, closure, text};
use crate::node::buffer;

type Test = fn(JsObject) -> bool;

const BY_KIND: [(&str, Test); 14] = [
    ("isPromise", |it| JsPromise::from_object(it).is_ok()),
    ("isDate", |it| JsDate::from_object(it).is_ok()),
    ("isRegExp", |it| JsRegExp::from_object(it).is_ok()),
    ("isMap", |it| JsMap::from_object(it).is_ok()),
    ("isSet", |it| JsSet::from_object(it).is_ok()),
    ("isWeakMap", |it| JsWeakMap::from_object(it).is_ok()),
    ("isWeakSet", |it| JsWeakSet::from_object(it).is_ok()),
    ("isArrayBuffer", |it| JsArrayBuffer::from_object(it).is_ok()),
    ("isDataView", |it| JsDataView::from_object(it).is_ok()),
    ("isTypedArray", |it| JsTypedArray::from_object(it).is_ok()),
    ("isUint8Array", |it| JsUint8Array::from_object(it).is_ok()),
    ("isNativeError", |it| it.is::<Error>()),
    ("isProxy", |it| it.is::<Proxy>()),
    ("isBoxedPrimitive", |it| is_boxed(&it)),
];

/// The engine tells these apart only by the tag that their prototypes give them.
const BY_TAG: [(&str, [&str; 2]); 3] = [
    ("isAsyncFunction", ["AsyncFunction", "AsyncGeneratorFunction"]),
    ("isGeneratorFunction", ["GeneratorFunction", "AsyncGeneratorFunction"]),
    ("isGeneratorObject", ["Generator", "AsyncGenerator"]),
];

pub fn is_boxed(it: &JsObject) -> bool {
    it.is::<f64>() || it.is::<bool>() || it.is::<JsString>() || it.is::<JsBigInt>() || it.is::<JsSymbol>()
}

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    once("node:util/types", context, |context| {
        let module = JsObject::with_object_proto(context.intrinsics());
        for (name, test) in BY_KIND {
            let method = closure(name, 1, (), context, move |_, all, (), context| {
                let object = all.get_or_undefined(0).as_object().map(|it| buffer::filled(it, context)).transpose()?;
                Ok(object.is_some_and(test).into())
            });
            Members::of(&module, context).value(name, method);
        }
        for (name, tags) in BY_TAG {
            let method = closure(name, 1, (), context, move |_, all, (), context| {
                let tag = all.get_or_undefined(0).as_object().map(|it| it.get(JsSymbol::to_string_tag(), context));
                Ok(tag.transpose()?.is_some_and(|tag| tags.map(text).contains(&tag)).into())
            });
            Members::of(&module, context).value(name, method);
        }
        Members::of(&module, context).guarded_as("node:util/types")
    })
}
