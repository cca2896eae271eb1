//! `Readable.from`, and the reading of an iterable that `pipeline` shares with it.

use std::cell::Cell;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue};
use boa_gc::{Finalize, Trace};

use super::writable::null_value;
use super::{Flag, Stream, readable_class};
use crate::common::api::{Members, option};
use crate::node::buffer;
use crate::node::errors::invalid_argument;
use crate::node::evented::{Evented, State, attempt, bound, call, call_in_tick, failure, get, instance, or_null};
use crate::promises::awaiting;

#[derive(Clone, Trace, Finalize)]
pub struct Source {
    pub iterator: JsObject,
    pub is_async: bool,
}

impl Source {
    /// The method that gives an iterator, and whether that is an async one.
    pub fn method(iterable: &JsValue, context: &mut Context) -> JsResult<Option<(JsObject, bool)>> {
        if iterable.is_null_or_undefined() {
            return Ok(None);
        }
        for (key, is_async) in [(JsSymbol::async_iterator(), true), (JsSymbol::iterator(), false)] {
            if let Some(method) = iterable.to_object(context)?.get(key, context)?.as_callable() {
                return Ok(Some((method, is_async)));
            }
        }
        Ok(None)
    }

    pub fn open(iterable: &JsValue, context: &mut Context) -> JsResult<Self> {
        let (method, is_async) = Self::method(iterable, context)?
            .ok_or_else(|| invalid_argument("iterable", "an instance of Iterable", iterable, context))?;
        Ok(Self { iterator: method.call(iterable, &[], context)?.to_object(context)?, is_async })
    }

    /// What a method of the iterator returns or throws. `None` if it has no such method.
    pub fn ask(
        &self,
        method: &str,
        arguments: &[JsValue],
        context: &mut Context,
    ) -> JsResult<Option<Result<JsValue, JsValue>>> {
        if !get(&self.iterator, method, context)?.is_callable() {
            return Ok(None);
        }
        attempt(call(&self.iterator, method, arguments, context), context).map(Some)
    }

    pub fn next(&self, context: &mut Context) -> JsResult<Result<JsValue, JsValue>> {
        attempt(call(&self.iterator, "next", &[], context), context)
    }
}

/// The value of an iterator's result, unless that says it is done.
pub fn yielded(result: &JsValue, context: &mut Context) -> JsResult<Option<JsValue>> {
    if option(result, "done", context)?.to_boolean() { Ok(None) } else { option(result, "value", context).map(Some) }
}

#[derive(Trace, Finalize)]
struct Feed {
    stream: Stream,
    source: Source,
    busy: Cell<bool>,
}

impl State for Feed {
    const KEY: &'static str = "_feed";
}

pub fn create(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (iterable, given) = (arguments.get_or_undefined(0), arguments.get_or_undefined(1));
    let is_one_chunk = iterable.is_string() || buffer::is_buffer(iterable, context)?;
    let defaults = Members::of_new_object(context).value("objectMode", true);
    let options = if is_one_chunk { defaults } else { defaults.value("highWaterMark", 1) }.object;
    options.copy_data_properties::<boa_engine::JsString>(given, Vec::new(), context)?;
    let source = (!is_one_chunk).then(|| Source::open(iterable, context)).transpose()?;
    let object = instance(&readable_class(context)?, context)?;
    let stream = Stream::create(&object, &[Flag::HasReadSide], &options.into(), context)?;

    let Some(source) = source else {
        let read = bound((stream, iterable.clone()), context, |(stream, chunk), _, context| {
            stream.push(chunk, &JsValue::undefined(), false, context)?;
            stream.push_end(context)
        });
        return Ok(Members::of(&object, context).value("_read", read).object.into());
    };
    let feed = Evented::attach(&object, Feed { stream, source, busy: Cell::new(false) }, context);
    let read = feed.bind(context, |feed, _, context| if feed.busy.replace(true) { Ok(()) } else { feed.pull(context) });
    let destroy = feed.bind(context, |feed, arguments, context| {
        let closing = Closing {
            source: feed.source.clone(),
            error: failure(arguments),
            done: arguments.get_or_undefined(1).as_callable(),
        };
        closing.tell(closing.error.is_some(), context)
    });
    Ok(Members::of(&object, context).value("_read", read).value("_destroy", destroy).object.into())
}

impl Evented<Feed> {
    fn pull(&self, context: &mut Context) -> JsResult<()> {
        loop {
            match self.source.next(context)? {
                Ok(promise) if self.source.is_async => {
                    return awaiting(&promise, self.clone(), context, |result, feed, context| {
                        if feed.take_result(result, context)? { feed.pull(context) } else { Ok(()) }
                    });
                }
                result => {
                    if !self.take_result(result, context)? {
                        return Ok(());
                    }
                }
            }
        }
    }

    /// Returns whether to pull again at once.
    fn take_result(&self, result: Result<JsValue, JsValue>, context: &mut Context) -> JsResult<bool> {
        let value = match result {
            Ok(result) => yielded(&result, context)?,
            Err(error) => return self.take_value(Err(error), context),
        };
        let Some(value) = value else { return self.stream.push_end(context).map(|()| false) };
        if self.source.is_async || !option(&value, "then", context)?.is_callable() {
            return self.take_value(Ok(value), context);
        }
        awaiting(&value, self.clone(), context, |value, feed, context| {
            if feed.take_value(value, context)? { feed.pull(context) } else { Ok(()) }
        })?;
        Ok(false)
    }

    fn take_value(&self, value: Result<JsValue, JsValue>, context: &mut Context) -> JsResult<bool> {
        let pushed = match value {
            Ok(value) if value.is_null() => Err(null_value(context).into()),
            Ok(value) => attempt(self.stream.push(&value, &JsValue::undefined(), false, context), context)?,
            Err(error) => Err(error),
        };
        match pushed {
            Ok(wants_more) => self.busy.set(wants_more),
            Err(error) => return self.stream.destroy(Some(error), context).map(|()| false),
        }
        Ok(self.busy.get())
    }
}

/// Tells the iterator that the stream is destroyed: by `throw` if there is an error, and then by `return`.
#[derive(Clone, Trace, Finalize)]
struct Closing {
    source: Source,
    error: Option<JsValue>,
    done: Option<JsObject>,
}

impl Closing {
    fn tell(&self, by_throw: bool, context: &mut Context) -> JsResult<()> {
        let (method, arguments) = if by_throw { ("throw", self.error.as_slice()) } else { ("return", &[][..]) };
        let result = match self.source.ask(method, arguments, context)? {
            None if by_throw => return self.tell(false, context),
            None => return self.finish(None, context),
            Some(Err(error)) => return self.finish(Some(error), context),
            Some(Ok(result)) => result,
        };
        awaiting(&result, (self.clone(), by_throw), context, |result, (closing, by_throw), context| {
            let result = match result {
                Ok(result) => result,
                Err(error) => return closing.finish(Some(error), context),
            };
            let goes_on = *by_throw && !option(&result, "done", context)?.to_boolean();
            awaiting(
                &option(&result, "value", context)?,
                (closing.clone(), goes_on),
                context,
                |value, (closing, goes_on), context| {
                    if *goes_on && value.is_ok() {
                        closing.tell(false, context)
                    } else {
                        closing.finish(value.err(), context)
                    }
                },
            )
        })
    }

    fn finish(&self, thrown: Option<JsValue>, context: &mut Context) -> JsResult<()> {
        let captures = (self.done.clone(), or_null(thrown.or(self.error.clone())));
        awaiting(&JsValue::undefined(), captures, context, |_, (done, error), context| {
            call_in_tick(done.clone(), error.clone(), context);
            Ok(())
        })
    }
}
