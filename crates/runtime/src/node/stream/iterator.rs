//! `for await` over a stream. It takes the microtasks of the async generator that it is in Node.

use std::cell::Cell;
use std::collections::VecDeque;

use boa_engine::builtins::iterable::create_iter_result_object;
use boa_engine::builtins::promise::ResolvingFunctions;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue};
use boa_gc::{Finalize, GcRefCell, Trace};

use super::finished::abandon;
use super::{Flag, Sides, Stream, Watch};
use crate::agent::once;
use crate::common::api::{Members, function};
use crate::node::evented::{Evented, Slot, State, attempt, call_back, failure, on};
use crate::promises::awaiting;

#[derive(Clone, Trace, Finalize)]
struct Request {
    settle: ResolvingFunctions,
    /// The argument of `return()`. `None` is `next()`.
    returning: Option<JsValue>,
}

#[derive(Trace, Finalize)]
struct Iteration {
    stream: Stream,
    /// The first is being answered.
    requests: GcRefCell<VecDeque<Request>>,
    started: Cell<bool>,
    over: Cell<bool>,
    /// Set once the stream is done, to its error if it has one.
    outcome: Slot<Option<JsValue>>,
    wake: Slot<JsObject>,
}

impl State for Iteration {
    const KEY: &'static str = "_iteration";
}

pub fn create(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let prototype = once("stream iterator", context, |context| {
        let itself = function("[Symbol.asyncIterator]", 0, |this, _, _| Ok(this.clone()), context);
        let members = Members::of_new_object(context)
            .method("next", 1, |this, _, context| Evented::<Iteration>::this(this)?.request(None, context))
            .method("return", 1, |this, arguments, context| {
                Evented::<Iteration>::this(this)?.request(Some(arguments.get_or_undefined(0).clone()), context)
            });
        Ok(members.keyed(JsSymbol::async_iterator(), itself, false).tagged("AsyncGenerator").object)
    })?;
    let (requests, started, over, outcome, wake) = Default::default();
    let iteration = Iteration { stream: Stream::this(this)?, requests, started, over, outcome, wake };
    Ok(Evented::attach(&JsObject::from_proto_and_data(prototype, ()), iteration, context).value())
}

impl Evented<Iteration> {
    fn request(&self, returning: Option<JsValue>, context: &mut Context) -> JsResult<JsValue> {
        let (promise, settle) = JsPromise::new_pending(context);
        self.requests.borrow_mut().push_back(Request { settle, returning });
        if self.requests.borrow().len() == 1 {
            self.serve(context)?;
        }
        Ok(promise.into())
    }

    fn serve(&self, context: &mut Context) -> JsResult<()> {
        let Some(request) = self.requests.borrow().front().cloned() else { return Ok(()) };
        if let Some(value) = &request.returning {
            return awaiting(value, self.clone(), context, |value, iteration, context| iteration.close(value, context));
        }
        if self.over.get() {
            return self.answer(Ok(JsValue::undefined()), context);
        }
        if !self.started.replace(true) {
            let wake =
                self.bind(context, |iteration, _, context| call_back(iteration.wake.take().as_ref(), &[], context));
            on(&self.stream.object, "readable", wake, context)?;
            let done = self.bind(context, |iteration, outcome, context| {
                iteration.outcome.set(Some(failure(outcome)));
                call_back(iteration.wake.take().as_ref(), &[], context)
            });
            Watch::start(&self.stream.object, Sides::READABLE, done, context)?;
        }
        let read = if self.stream.is(Flag::Destroyed) { Ok(JsValue::null()) } else { self.stream.read(None, context) };
        match (attempt(read, context)?, self.outcome.get()) {
            (Ok(chunk), _) if !chunk.is_null() => {
                awaiting(&chunk, self.clone(), context, |chunk, iteration, context| match chunk {
                    Ok(_) => iteration.answer(chunk, context),
                    Err(_) => iteration.close(chunk, context),
                })
            }
            (Err(error), _) | (_, Some(Some(error))) => self.close(Err(error), context),
            (_, Some(None)) => self.close(Ok(JsValue::undefined()), context),
            (_, None) => {
                let (woken, settle) = JsPromise::new_pending(context);
                self.wake.set(JsObject::from(settle.resolve.clone()));
                awaiting(&woken.into(), self.clone(), context, |_, iteration, context| iteration.serve(context))
            }
        }
    }

    /// Leaving the loop destroys the stream.
    fn close(&self, result: Result<JsValue, JsValue>, context: &mut Context) -> JsResult<()> {
        let keeps_open = self.outcome.is_set() && !self.stream.is(Flag::AutoDestroy);
        if !self.over.replace(true) && self.started.get() && !keeps_open {
            abandon(&self.stream.object, None, context)?;
        }
        self.answer(result, context)
    }

    fn answer(&self, result: Result<JsValue, JsValue>, context: &mut Context) -> JsResult<()> {
        let Some(request) = self.requests.borrow_mut().pop_front() else { return Ok(()) };
        let (settle, value) = match result {
            Ok(value) => (&request.settle.resolve, create_iter_result_object(value, self.over.get(), context)),
            Err(error) => (&request.settle.reject, error),
        };
        call_back(Some(settle), &[value], context)?;
        self.serve(context)
    }
}
