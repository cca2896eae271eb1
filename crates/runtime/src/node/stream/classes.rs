//! `Stream`, `Readable`, `Writable` and `Duplex`, as scripts see them.

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsSymbol, JsValue};

use super::Flag::{self, *};
use super::{Stream, from, iterator, pipe, writable};
use crate::agent::once;
use crate::common::api::{Class, Members, function, prototype_of, text};
use crate::common::unmodelled::not_modelled;
use crate::node::emitter;
use crate::node::evented::{call, call_back, emitter_class, error, get, or_null};

pub fn base_class(context: &mut Context) -> JsResult<JsObject> {
    once("Stream", context, |context| {
        let Class { constructor, prototype } =
            emitter_class("Stream", &emitter::class(context)?, |_, _, _| Ok(()), context)?;
        Members::of(&prototype, context).guarded_as("Stream")?;
        Ok(constructor)
    })
}

pub fn readable_class(context: &mut Context) -> JsResult<JsObject> {
    once("Readable", context, |context| {
        let initialize = |object: &_, arguments: &[JsValue], context: &mut _| {
            Stream::create(object, &[HasReadSide], arguments.get_or_undefined(0), context).map(drop)
        };
        let Class { constructor, prototype } = emitter_class("Readable", &base_class(context)?, initialize, context)?;
        let iterate = function("[Symbol.asyncIterator]", 0, iterator::create, context);
        define_reading(define_life(Members::of(&prototype, context)))
            .keyed(JsSymbol::async_iterator(), iterate, false)
            .guarded_as("Readable")?;
        Members::of(&constructor, context).method("from", 2, from::create).guarded_as("stream.Readable")
    })
}

pub fn writable_class(context: &mut Context) -> JsResult<JsObject> {
    once("Writable", context, |context| {
        let initialize = |object: &_, arguments: &[JsValue], context: &mut _| {
            Stream::create(object, &[HasWriteSide], arguments.get_or_undefined(0), context).map(drop)
        };
        let Class { constructor, prototype } = emitter_class("Writable", &base_class(context)?, initialize, context)?;
        define_writing(define_life(Members::of(&prototype, context))).guarded_as("Writable")?;
        let has_instance = function("[Symbol.hasInstance]", 1, is_writable_instance, context);
        Members::of(&constructor, context)
            .keyed(JsSymbol::has_instance(), has_instance, false)
            .guarded_as("stream.Writable")
    })
}

/// A `Duplex` counts as a `Writable`, although it inherits from `Readable`.
fn is_writable_instance(class: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let Some(object) = arguments.get_or_undefined(0).as_object() else { return Ok(false.into()) };
    let class = class.to_object(context)?;
    let prototype = prototype_of(&class, context)?;
    let inherits = std::iter::successors(object.prototype(), JsObject::prototype).any(|link| link == prototype);
    let is_duplex = prototype == prototype_of(&writable_class(context)?, context)?
        && Stream::of(&object).is_some_and(|stream| stream.is(HasWriteSide));
    Ok((inherits || is_duplex).into())
}

pub fn duplex_class(context: &mut Context) -> JsResult<JsObject> {
    once("Duplex", context, |context| {
        let initialize = |object: &_, arguments: &[JsValue], context: &mut _| {
            create_duplex(object, arguments.get_or_undefined(0), context).map(drop)
        };
        let Class { constructor, prototype } = emitter_class("Duplex", &readable_class(context)?, initialize, context)?;
        define_writing(Members::of(&prototype, context));
        Members::of(&constructor, context)
            .method("from", 1, |_, _, context| Err(not_modelled("Duplex.from", context)))
            .guarded_as("stream.Duplex")
    })
}

pub fn create_duplex(object: &JsObject, options: &JsValue, context: &mut Context) -> JsResult<Stream> {
    for side in ["readable", "writable"] {
        if crate::common::api::option(options, side, context)? == false.into() {
            return Err(not_modelled(&format!("options.{side}"), context));
        }
    }
    Stream::create(object, &[HasReadSide, HasWriteSide], options, context)
}

fn flag(this: &JsValue, flag: Flag) -> JsResult<JsValue> {
    Ok(Stream::this(this)?.is(flag).into())
}

/// Runs steps for a method that returns `this`.
fn chain(this: &JsValue, steps: impl FnOnce(Stream) -> JsResult<()>) -> JsResult<JsValue> {
    steps(Stream::this(this)?).map(|()| this.clone())
}

pub fn not_implemented(method: &str, context: &mut Context) -> JsError {
    JsError::from_opaque(error(
        "ERR_METHOD_NOT_IMPLEMENTED",
        format!("The {method}() method is not implemented"),
        context,
    ))
}

fn define_life(prototype: Members) -> Members {
    prototype
        .method("destroy", 2, |this, arguments, context| chain(this, |stream| stream.begin_destroy(arguments, context)))
        .method("_destroy", 2, |_, arguments, context| {
            let done = arguments.get_or_undefined(1).as_callable();
            call_back(done.as_ref(), &[arguments.get_or_undefined(0).clone()], context).map(|()| JsValue::undefined())
        })
        // Hooks that are absent, said here so that looking for them stops short of the guards.
        .hidden("_construct", JsValue::undefined())
        .hidden("_final", JsValue::undefined())
        .hidden("_writev", JsValue::null())
        .accessor("destroyed", |this, _, _| flag(this, Destroyed), None)
        .accessor("closed", |this, _, _| flag(this, Closed), None)
        .accessor("errored", |this, _, _| Ok(or_null(Stream::this(this)?.errored.get())), None)
}

/// Calls the emitter's own method of that name.
fn as_emitter(method: &str, this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<Stream> {
    let inherited = get(&prototype_of(&emitter::class(context)?, context)?, method, context)?;
    inherited.to_object(context)?.call(this, arguments, context)?;
    Stream::this(this)
}

fn add_listener(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    as_emitter("on", this, arguments, context)?.listener_added(arguments.get_or_undefined(0), context)?;
    Ok(this.clone())
}

fn remove_listener(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    as_emitter("removeListener", this, arguments, context)?.listener_removed(arguments.get_or_undefined(0), context)?;
    Ok(this.clone())
}

fn push(this: &JsValue, arguments: &[JsValue], at_front: bool, context: &mut Context) -> JsResult<JsValue> {
    let [value, encoding] = [0, 1].map(|index| arguments.get_or_undefined(index));
    Stream::this(this)?.push(value, encoding, at_front, context).map(Into::into)
}

fn define_reading(prototype: Members) -> Members {
    prototype
        .method("_read", 1, |_, _, context| Err(not_implemented("_read", context)))
        .method("push", 2, |this, arguments, context| push(this, arguments, false, context))
        .method("unshift", 2, |this, arguments, context| push(this, arguments, true, context))
        .method("read", 1, |this, arguments, context| {
            let size = arguments.get_or_undefined(0).to_number(context)?;
            Stream::this(this)?.read((!size.is_nan()).then_some(size.min(f64::from(1 << 30)) as usize), context)
        })
        .method("setEncoding", 1, |this, arguments, context| {
            chain(this, |stream| stream.set_encoding(arguments.get_or_undefined(0), context))
        })
        .method("pause", 0, |this, _, context| chain(this, |stream| stream.pause(context)))
        .method("resume", 0, |this, _, context| {
            Stream::this(this)?.resume(context);
            Ok(this.clone())
        })
        .method("isPaused", 0, |this, _, _| Ok(Stream::this(this)?.is_paused().into()))
        .method("pipe", 2, pipe::pipe)
        .method("unpipe", 1, |this, arguments, context| {
            chain(this, |stream| stream.unpipe(arguments.get_or_undefined(0).as_object().as_ref(), context))
        })
        .method("on", 2, add_listener)
        .method("addListener", 2, add_listener)
        .method("off", 2, remove_listener)
        .method("removeListener", 2, remove_listener)
        .method("removeAllListeners", 1, |this, arguments, context| {
            let stream = as_emitter("removeAllListeners", this, arguments, context)?;
            stream.listener_removed(arguments.get_or_undefined(0), context).map(|()| this.clone())
        })
        .accessor("_readableState", |_, _, context| Err(not_modelled("_readableState", context)), None)
        .accessor("readable", |this, _, _| Ok(Stream::this(this)?.is_readable().into()), None)
        .accessor("readableEnded", |this, _, _| flag(this, EndEmitted), None)
        .accessor("readableDidRead", |this, _, _| flag(this, DataEmitted), None)
        .accessor("readableObjectMode", |this, _, _| flag(this, ReadsObjects), None)
        .accessor("readableLength", |this, _, _| Ok(Stream::this(this)?.read.length.get().into()), None)
        .accessor("readableHighWaterMark", |this, _, _| Ok(Stream::this(this)?.read.high_water_mark.get().into()), None)
        .accessor(
            "readableFlowing",
            |this, _, _| Ok(or_null(Stream::this(this)?.read.flowing.get().map(Into::into))),
            None,
        )
        .accessor("readableEncoding", |this, _, _| Ok(or_null(Stream::this(this)?.read.encoding().map(text))), None)
}

/// A stream that has only `_writev` gets single writes as a list of one.
fn write_as_list(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (object, [chunk, encoding, done]) =
        (this.to_object(context)?, [0, 1, 2].map(|index| arguments.get_or_undefined(index)));
    if !get(&object, "_writev", context)?.is_callable() {
        return Err(not_implemented("_write", context));
    }
    let list = JsArray::from_iter([writable::entry(chunk, encoding, context)], context);
    call(&object, "_writev", &[list.into(), done.clone()], context)
}

fn define_writing(prototype: Members) -> Members {
    prototype
        .method("_write", 3, write_as_list)
        .method("write", 3, |this, arguments, context| {
            Ok((Stream::this(this)?.write(arguments, context)? == Ok(true)).into())
        })
        .method("end", 3, |this, arguments, context| chain(this, |stream| stream.end(arguments, context)))
        .method("cork", 0, |this, _, _| {
            Stream::this(this)?.cork();
            Ok(JsValue::undefined())
        })
        .method("uncork", 0, |this, _, context| Stream::this(this)?.uncork(context).map(|()| JsValue::undefined()))
        .method("setDefaultEncoding", 1, |this, arguments, _| {
            Stream::this(this)?.write.default_encoding.set(arguments.first().cloned());
            Ok(this.clone())
        })
        .accessor("_writableState", |_, _, context| Err(not_modelled("_writableState", context)), None)
        .accessor("writable", |this, _, _| Ok(Stream::this(this)?.is_writable().into()), None)
        .accessor("writableEnded", |this, _, _| flag(this, Ending), None)
        .accessor("writableFinished", |this, _, _| flag(this, Finished), None)
        .accessor("writableObjectMode", |this, _, _| flag(this, WritesObjects), None)
        .accessor("writableCorked", |this, _, _| Ok(Stream::this(this)?.write.corked.get().into()), None)
        .accessor("writableLength", |this, _, _| Ok(Stream::this(this)?.unwritten().into()), None)
        .accessor(
            "writableHighWaterMark",
            |this, _, _| Ok(Stream::this(this)?.write.high_water_mark.get().into()),
            None,
        )
        .accessor(
            "writableNeedDrain",
            |this, _, _| {
                Stream::this(this).map(|stream| (stream.is(NeedsDrain) && !stream.any(&[Ending, Destroyed])).into())
            },
            None,
        )
}
