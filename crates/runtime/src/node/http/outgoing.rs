//! `http.OutgoingMessage`: what a client's request and a server's response share. It writes through to its socket.

use std::cell::{Cell, RefCell};

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, GcRefCell, Trace};

use super::headers;
use crate::agent::once;
use crate::common::api::{Class, Members};
use crate::common::unmodelled::not_modelled;
use crate::node::buffer;
use crate::node::errors::invalid_argument;
use crate::node::evented::{
    Evented, Slot, State, bound, call, call_back, call_in_tick, emitter_class, failure, last_callback, once_on, or_null,
};
use crate::node::net::Socket;
use crate::node::stream::{Flag, HIGH_WATER_MARK, already_finished, base_class, destroyed_error, write_after_end};

#[derive(Default, Trace, Finalize)]
pub struct OutgoingState {
    pub headers: GcRefCell<Vec<(String, JsValue)>>,
    pub has_head: Cell<bool>,
    /// The head, until it goes out with the first write.
    #[unsafe_ignore_trace]
    unsent_head: RefCell<Vec<u8>>,
    /// Writes that wait for a socket.
    queued: GcRefCell<Vec<(JsValue, Option<JsObject>)>>,
    queued_bytes: Cell<usize>,
    pub socket: Slot<Socket>,
    pub lacks_body: Cell<bool>,
    /// Whether a body of unknown length is chunked, or ends with the connection.
    pub chunks_by_default: Cell<bool>,
    is_chunked: Cell<bool>,
    /// Known if `end()` has the whole body.
    length: Cell<Option<usize>>,
    pub keeps_alive: Cell<bool>,
    needs_drain: Cell<bool>,
    pub ended: Cell<bool>,
    pub destroyed: Cell<bool>,
    closed: Cell<bool>,
    pub errored: Slot<JsValue>,
}

impl State for OutgoingState {
    const KEY: &'static str = "_outgoing";
}

pub type Outgoing = Evented<OutgoingState>;

impl Outgoing {
    /// Fixes the head. `extra` are lines to add to a message that keeps the connection alive.
    pub fn store_head(&self, first_line: &str, date: &str, extra: &str, context: &mut Context) -> JsResult<()> {
        let mut head = format!("{first_line}\r\n{}{date}", self.header_lines(context)?);
        let has_length = self.header("content-length").is_some();
        match self.header_says("connection", "close", context)? {
            Some(closes) => self.keeps_alive.set(!closes),
            None if self.keeps_alive.get() => head += &format!("Connection: keep-alive\r\n{extra}"),
            None => head += "Connection: close\r\n",
        }
        let said_chunked = self.header_says("transfer-encoding", "chunked", context)?;
        self.is_chunked.set(said_chunked == Some(true) && !self.lacks_body.get());
        if !has_length && said_chunked.is_none() && !self.lacks_body.get() && self.chunks_by_default.get() {
            head += &self
                .length
                .get()
                .map_or("Transfer-Encoding: chunked\r\n".to_owned(), |length| format!("Content-Length: {length}\r\n"));
            self.is_chunked.set(self.length.get().is_none());
        }
        self.unsent_head.replace(head.chars().chain("\r\n".chars()).map(|letter| letter as u8).collect());
        self.has_head.set(true);
        Ok(())
    }

    fn ensure_head(&self, context: &mut Context) -> JsResult<()> {
        if self.has_head.get() { Ok(()) } else { call(&self.object, "_implicitHeader", &[], context).map(drop) }
    }

    /// Returns whether there is room for more.
    fn send(&self, bytes: &[u8], callback: Option<JsObject>, context: &mut Context) -> JsResult<bool> {
        let bytes = [&self.unsent_head.take(), bytes].concat();
        let chunk = buffer::from_bytes(&bytes, context)?;
        if let Some(socket) = self.socket.get() {
            return write_to(&socket, chunk, callback, context);
        }
        self.queued.borrow_mut().push((chunk, callback));
        self.queued_bytes.set(self.queued_bytes.get() + bytes.len());
        Ok(self.queued_bytes.get() < HIGH_WATER_MARK)
    }

    pub fn assign_socket(&self, socket: &Socket, context: &mut Context) -> JsResult<()> {
        self.socket.set(socket.clone());
        self.emit("socket", &[socket.value()], context)?;
        let queued = std::mem::take(&mut *self.queued.borrow_mut());
        self.queued_bytes.set(0);
        socket.stream().cork();
        let has_room =
            queued.into_iter().try_fold(true, |_, (chunk, callback)| write_to(socket, chunk, callback, context))?;
        socket.stream().uncork(context)?;
        if self.ended.get() {
            return self.emit("prefinish", &[], context);
        }
        if has_room { self.drained(context) } else { Ok(()) }
    }

    pub fn drained(&self, context: &mut Context) -> JsResult<()> {
        if !self.ended.get() && self.needs_drain.replace(false) { self.emit("drain", &[], context) } else { Ok(()) }
    }

    pub fn emit_close(&self, context: &mut Context) -> JsResult<()> {
        self.destroyed.set(true);
        if self.closed.replace(true) { Ok(()) } else { self.emit("close", &[], context) }
    }

    fn unwritten(&self) -> usize {
        self.queued_bytes.get() + self.socket.get().map_or(0, |socket| socket.stream().unwritten())
    }

    pub fn is_finished(&self) -> bool {
        self.ended.get() && self.unwritten() == 0
    }

    fn refuse(&self, callback: Option<JsObject>, context: &mut Context) {
        let error = if self.ended.get() { write_after_end(context) } else { destroyed_error("write", context) };
        let is_reported = !self.destroyed.get();
        self.tick("write failed", context, move |message, context| {
            call_back(callback.as_ref(), std::slice::from_ref(&error), context)?;
            if is_reported && !message.destroyed.get() { message.emit("error", &[error], context) } else { Ok(()) }
        });
    }

    fn framed(&self, bytes: Vec<u8>) -> Vec<u8> {
        match self.is_chunked.get() && !bytes.is_empty() {
            _ if self.lacks_body.get() => Vec::new(),
            true => [format!("{:x}\r\n", bytes.len()).as_bytes(), &bytes, b"\r\n"].concat(),
            false => bytes,
        }
    }

    fn write(&self, arguments: &[JsValue], context: &mut Context) -> JsResult<bool> {
        let (bytes, callback) = (body(arguments, context)?, last_callback(arguments));
        if self.ended.get() || self.destroyed.get() {
            self.refuse(callback, context);
            return Ok(false);
        }
        self.ensure_head(context)?;
        if self.lacks_body.get() {
            call_in_tick(callback, JsValue::undefined(), context);
            return Ok(true);
        }
        // The writes of one callback go out together.
        if let Some(stream) = self.socket.get().map(|socket| socket.stream()).filter(|stream| !stream.is_corked()) {
            stream.cork();
            stream.tick("uncork", context, |stream, context| stream.uncork(context));
        }
        let has_room = self.send(&self.framed(bytes), callback, context)?;
        self.needs_drain.set(self.needs_drain.get() || !has_room);
        Ok(has_room)
    }

    pub fn end(&self, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
        let has_chunk = arguments.first().is_some_and(|chunk| chunk.to_boolean() && !chunk.is_callable());
        let callback = last_callback(arguments);
        if self.ended.get() && has_chunk {
            self.refuse(callback, context);
            return Ok(());
        }
        if self.is_finished() {
            return call_back(callback.as_ref(), &[already_finished(context)], context);
        }
        let bytes = if has_chunk { body(arguments, context)? } else { Vec::new() };
        once_on(&self.object, "finish", callback, context)?;
        if self.ended.get() {
            return Ok(());
        }
        self.length.set(Some(bytes.len()));
        self.ensure_head(context)?;
        let mut last = self.framed(bytes);
        if self.is_chunked.get() {
            last.extend(b"0\r\n\r\n");
        }
        let finish = bound(self.clone(), context, |message, outcome, context| match failure(outcome) {
            Some(_) => Ok(()),
            None => message.emit("finish", &[], context),
        });
        self.send(&last, Some(finish), context)?;
        self.ended.set(true);
        let Some(socket) = self.socket.get() else { return Ok(()) };
        socket.stream().uncork_fully(context)?;
        self.emit("prefinish", &[], context)
    }

    pub fn destroy(&self, error: Option<JsValue>, context: &mut Context) -> JsResult<()> {
        if self.destroyed.replace(true) {
            return Ok(());
        }
        self.errored.set(error.clone());
        self.socket.get().map_or(Ok(()), |socket| socket.stream().destroy(error, context))
    }
}

fn write_to(socket: &Socket, chunk: JsValue, callback: Option<JsObject>, context: &mut Context) -> JsResult<bool> {
    let stream = socket.stream();
    Ok(!stream.any(&[Flag::Destroyed, Flag::Ending])
        && stream.write(&[chunk, or_null(callback.map(Into::into))], context)? == Ok(true))
}

fn body(arguments: &[JsValue], context: &mut Context) -> JsResult<Vec<u8>> {
    let (chunk, encoding) = (arguments.get_or_undefined(0), arguments.get(1).filter(|encoding| encoding.is_string()));
    if chunk.is_string() {
        return buffer::data_argument("chunk", chunk, encoding.unwrap_or(&JsValue::undefined()), context);
    }
    let expected = "of type string or an instance of Buffer or Uint8Array";
    buffer::bytes_of(chunk, context)?.ok_or_else(|| invalid_argument("chunk", expected, chunk, context))
}

fn read(this: &JsValue, property: fn(&Outgoing) -> JsValue) -> JsResult<JsValue> {
    Outgoing::this(this).map(|message| property(&message))
}

fn socket(this: &JsValue, _: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    read(this, |message| or_null(message.socket.get().map(|socket| socket.value())))
}

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    once("http.OutgoingMessage", context, |context| {
        let refuse = |_: &_, _: &_, context: &mut _| Err(not_modelled("new http.OutgoingMessage", context));
        let Class { constructor, prototype } =
            emitter_class("OutgoingMessage", &base_class(context)?, refuse, context)?;
        headers::define(Members::of(&prototype, context))
            .method("write", 3, |this, arguments, context| {
                Outgoing::this(this)?.write(arguments, context).map(Into::into)
            })
            .method("end", 3, |this, arguments, context| {
                Outgoing::this(this)?.end(arguments, context).map(|()| this.clone())
            })
            .method("destroy", 1, |this, arguments, context| {
                Outgoing::this(this)?.destroy(failure(arguments), context).map(|()| this.clone())
            })
            .method("flushHeaders", 0, |this, _, context| {
                let message = Outgoing::this(this)?;
                message.ensure_head(context)?;
                message.send(&[], None, context).map(|_| JsValue::undefined())
            })
            .value("writable", true)
            .value("writableObjectMode", false)
            .value("writableHighWaterMark", HIGH_WATER_MARK)
            .accessor("socket", socket, None)
            .accessor("connection", socket, None)
            .accessor("finished", |this, _, _| read(this, |message| message.ended.get().into()), None)
            .accessor("writableEnded", |this, _, _| read(this, |message| message.ended.get().into()), None)
            .accessor("writableFinished", |this, _, _| read(this, |message| message.is_finished().into()), None)
            .accessor("writableLength", |this, _, _| read(this, |message| message.unwritten().into()), None)
            .accessor(
                "writableNeedDrain",
                |this, _, _| read(this, |message| (message.needs_drain.get() && !message.ended.get()).into()),
                None,
            )
            .accessor("destroyed", |this, _, _| read(this, |message| message.destroyed.get().into()), None)
            .accessor("closed", |this, _, _| read(this, |message| message.closed.get().into()), None)
            .accessor("errored", |this, _, _| read(this, |message| or_null(message.errored.get())), None);
        Ok(constructor)
    })
}
