//! `fs.createReadStream` and `fs.createWriteStream`. Opening, each read or write, and closing are pool trips.

use std::cell::Cell;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};

use super::classes::{readable_class, writable_class};
use super::{Flag, Stream, bytes_of_chunk, joined_entries};
use crate::agent::once;
use crate::common::api::{Class, Members, option, text};
use crate::common::unmodelled::not_modelled;
use crate::node::evented::{
    Evented, Slot, State, bound, call, call_back, emitter_class, failure, get, last_callback, once_on, or_null,
};
use crate::node::{buffer, fs};

#[derive(Default, Trace, Finalize)]
struct FileState {
    flags: Slot<JsValue>,
    /// Where the next read or write goes, if the stream was given a `start`.
    position: Cell<Option<usize>>,
    /// How many bytes a read stream with an `end` may still read.
    allowance: Cell<Option<usize>>,
    is_busy: Cell<bool>,
    /// The rest of a `_destroy` that waits for the pool.
    close_when_idle: Slot<JsObject>,
}

impl State for FileState {
    const KEY: &'static str = "_file";
}

type File = Evented<FileState>;

pub fn create_read_stream(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let class = once("ReadStream", context, |context| {
        let initialize =
            |object: &_, arguments: &_, context: &mut _| create(object, Flag::HasReadSide, arguments, context);
        let Class { constructor, prototype } =
            emitter_class("ReadStream", &readable_class(context)?, initialize, context)?;
        define(Members::of(&prototype, context)).method("_read", 1, read).guarded_as("fs.ReadStream")?;
        Ok(constructor)
    })?;
    class.construct(arguments, None, context).map(Into::into)
}

pub fn create_write_stream(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let class = once("WriteStream", context, |context| {
        let initialize =
            |object: &_, arguments: &_, context: &mut _| create(object, Flag::HasWriteSide, arguments, context);
        let Class { constructor, prototype } =
            emitter_class("WriteStream", &writable_class(context)?, initialize, context)?;
        define(Members::of(&prototype, context))
            .method("_write", 3, |this, arguments, context| {
                let bytes = bytes_of_chunk(arguments.get_or_undefined(0), arguments.get_or_undefined(1), context)?;
                write(&File::this(this)?, &bytes, last_callback(arguments), context)
            })
            .method("_writev", 2, |this, arguments, context| {
                let bytes = joined_entries(arguments.get_or_undefined(0), context)?;
                write(&File::this(this)?, &bytes, last_callback(arguments), context)
            })
            .guarded_as("fs.WriteStream")?;
        Ok(constructor)
    })?;
    class.construct(arguments, None, context).map(Into::into)
}

fn create(object: &JsObject, side: Flag, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
    let (path, given) = (arguments.get_or_undefined(0), arguments.get_or_undefined(1));
    let options = match given.is_string() {
        true => Members::of_new_object(context).value("encoding", given.clone()).object.into(),
        false => given.clone(),
    };
    for name in ["fd", "fs", "autoClose", "flush"] {
        if !option(&options, name, context)?.is_undefined() {
            return Err(not_modelled(&format!("options.{name} of a file stream"), context));
        }
    }
    fs::path_argument("path", path, context)?;
    let reads = matches!(side, Flag::HasReadSide);
    let file = File::attach(object, FileState::default(), context);
    let flags = Some(option(&options, "flags", context)?).filter(JsValue::to_boolean);
    file.flags.set(flags.unwrap_or_else(|| text(if reads { "r" } else { "w" })));
    let (start, end) = (option(&options, "start", context)?.as_number(), option(&options, "end", context)?.as_number());
    file.position.set(start.map(|start| start as usize));
    file.allowance.set(end.map(|end| (end + 1.0 - start.unwrap_or(0.0)) as usize));
    let counter = if reads { "bytesRead" } else { "bytesWritten" };
    Members::of(object, context).value("fd", JsValue::null()).value("path", path.clone()).value(counter, 0);
    let stream = Stream::create(object, &[side], &options, context)?;
    stream.write.default_encoding.set(Some(option(&options, "encoding", context)?).filter(JsValue::to_boolean));
    Ok(())
}

fn define(prototype: Members) -> Members {
    prototype
        .method("_construct", 1, open)
        .method("_destroy", 2, destroy)
        .method("close", 1, |this, arguments, context| {
            let stream = Stream::this(this)?;
            once_on(&stream.object, "close", last_callback(arguments), context)?;
            if stream.is(Flag::HasReadSide) { stream.destroy(None, context) } else { stream.end(&[], context) }?;
            Ok(JsValue::undefined())
        })
        .accessor(
            "pending",
            |this, _, context| Ok(get(&this.to_object(context)?, "fd", context)?.is_null().into()),
            None,
        )
}

fn ask_pool(operation: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    call(&once("node:fs", context, fs::module)?, operation, arguments, context)
}

fn open(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let file = File::this(this)?;
    let opened = bound((file.clone(), last_callback(arguments)), context, |(file, done), outcome, context| {
        if failure(outcome).is_some() {
            return call_back(done.as_ref(), outcome, context);
        }
        Members::of(&file.object, context).value("fd", outcome.get_or_undefined(1).clone());
        call_back(done.as_ref(), &[], context)?;
        file.emit("open", &outcome[1..], context)?;
        file.emit("ready", &[], context)
    });
    ask_pool("open", &[get(&file.object, "path", context)?, or_null(file.flags.get()), opened.into()], context)
}

impl File {
    /// Starts a `read` or a `write` of the whole of `bytes`.
    fn transfer(&self, operation: &str, bytes: &[u8], done: JsObject, context: &mut Context) -> JsResult<JsValue> {
        self.is_busy.set(true);
        let (descriptor, position) = (get(&self.object, "fd", context)?, or_null(self.position.get().map(Into::into)));
        let buffer = buffer::from_bytes(bytes, context)?;
        ask_pool(operation, &[descriptor, buffer, 0.into(), bytes.len().into(), position, done.into()], context)
    }

    /// Notes a finished transfer. Returns its size.
    fn count(&self, counter: &str, outcome: &[JsValue], context: &mut Context) -> JsResult<usize> {
        self.is_busy.set(false);
        let size = outcome.get_or_undefined(1).to_length(context)? as usize;
        self.position.set(self.position.get().map(|position| position + size));
        self.allowance.set(self.allowance.get().map(|allowance| allowance.saturating_sub(size)));
        let total = get(&self.object, counter, context)?.to_length(context)? as usize + size;
        Members::of(&self.object, context).value(counter, total);
        Ok(size)
    }
}

fn read(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let file = File::this(this)?;
    let size =
        (arguments.get_or_undefined(0).to_length(context)? as usize).min(file.allowance.get().unwrap_or(usize::MAX));
    if size == 0 {
        return Stream::this(this)?.push_end(context).map(|()| JsValue::undefined());
    }
    buffer::check_size(size, context)?;
    let done = file.bind(context, |file, outcome, context| {
        let (size, stream) = (file.count("bytesRead", outcome, context)?, Stream::this(&file.value())?);
        match failure(outcome) {
            _ if stream.is(Flag::Destroyed) => call_back(file.close_when_idle.take().as_ref(), &[], context),
            Some(error) => stream.fail(error, false, context),
            None if size == 0 => stream.push_end(context),
            None => {
                let bytes = bytes_of_chunk(outcome.get_or_undefined(2), &JsValue::undefined(), context)?;
                stream.push_bytes(&bytes[..size], context).map(drop)
            }
        }
    });
    file.transfer("read", &vec![0; size], done, context)
}

fn write(file: &File, bytes: &[u8], done: Option<JsObject>, context: &mut Context) -> JsResult<JsValue> {
    let written = bound((file.clone(), done), context, |(file, done), outcome, context| {
        file.count("bytesWritten", outcome, context)?;
        call_back(done.as_ref(), failure(outcome).as_slice(), context)?;
        call_back(file.close_when_idle.take().as_ref(), &[], context)
    });
    file.transfer("write", bytes, written, context)
}

fn destroy(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let file = File::this(this)?;
    let captures = (file.clone(), failure(arguments), last_callback(arguments));
    let close = bound(captures, context, |(file, error, done), _, context| {
        let descriptor = get(&file.object, "fd", context)?;
        if descriptor.is_null() {
            return call_back(done.as_ref(), error.as_slice(), context);
        }
        Members::of(&file.object, context).value("fd", JsValue::null());
        let closed = bound((error.clone(), done.clone()), context, |(error, done), outcome, context| {
            call_back(done.as_ref(), failure(outcome).or(error.clone()).as_slice(), context)
        });
        ask_pool("close", &[descriptor, closed.into()], context).map(drop)
    });
    if file.is_busy.get() {
        file.close_when_idle.set(close)
    } else {
        call_back(Some(&close), &[], context)?
    }
    Ok(JsValue::undefined())
}
