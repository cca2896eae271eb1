//! Writes an iterable to a stream, as a `for await` loop that waits for `drain` would.

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Gc, Trace};

use crate::node::evented::{Slot, Subscriptions, attempt, bound, call, call_back, failure, is};
use crate::node::stream::from::{Source, yielded};
use crate::node::stream::{Sides, Watch};
use crate::promises::awaiting;

#[derive(Trace, Finalize)]
struct Pump {
    source: Source,
    destination: JsObject,
    ends: bool,
    done: JsObject,
    error: Slot<JsValue>,
    wake: Slot<JsObject>,
    watch: Slot<Gc<Watch>>,
    listeners: Subscriptions,
}

type Steps = fn(&Gc<Pump>, &mut Context) -> JsResult<()>;

pub fn start(
    iterable: &JsValue,
    destination: &JsObject,
    ends: bool,
    done: JsObject,
    context: &mut Context,
) -> JsResult<()> {
    let (source, destination) = (Source::open(iterable, context)?, destination.clone());
    let (error, wake, watch, listeners) = Default::default();
    let pump = Gc::new(Pump { source, destination, ends, done, error, wake, watch, listeners });
    let resume = bound(pump.clone(), context, |pump, outcome, context| {
        pump.error.set(failure(outcome).or(pump.error.get()));
        call_back(pump.wake.take().as_ref(), &[], context)
    });
    pump.listeners.add((&pump.destination, "on", "drain"), resume.clone(), context)?;
    pump.watch.set(Watch::start(&pump.destination, Sides::WRITABLE, resume, context)?);
    if is(&pump.destination, "writableNeedDrain", context)? {
        wait(&pump, pull_or_abort, context)
    } else {
        pull(&pump, context)
    }
}

/// Runs `then` a microtask after the destination drains, finishes or fails.
fn wait(pump: &Gc<Pump>, then: Steps, context: &mut Context) -> JsResult<()> {
    let (woken, settle) = JsPromise::new_pending(context);
    pump.wake.set(JsObject::from(settle.resolve.clone()));
    let awaited = if pump.error.is_set() { JsValue::undefined() } else { woken.into() };
    awaiting(&awaited, pump.clone(), context, move |_, pump, context| then(pump, context))
}

fn pull(pump: &Gc<Pump>, context: &mut Context) -> JsResult<()> {
    let result = match pump.source.next(context)? {
        Ok(result) => result,
        Err(error) => return finish(pump, Some(error), context),
    };
    if pump.source.is_async {
        return awaiting(&result, pump.clone(), context, take);
    }
    // `for await` unwraps each value of a plain iterator, which takes one more microtask.
    awaiting(&result, pump.clone(), context, |result, pump, context| {
        let result = result.unwrap_or_default();
        match yielded(&result, context)? {
            Some(value) => awaiting(&value, pump.clone(), context, write),
            None => awaiting(&result, pump.clone(), context, take),
        }
    })
}

fn take(result: Result<JsValue, JsValue>, pump: &Gc<Pump>, context: &mut Context) -> JsResult<()> {
    match result.map(|result| yielded(&result, context)) {
        Err(error) => finish(pump, Some(error), context),
        Ok(value) => match value? {
            Some(value) => write(Ok(value), pump, context),
            None if pump.ends => {
                call(&pump.destination, "end", &[], context)?;
                wait(pump, |pump, context| finish(pump, pump.error.get(), context), context)
            }
            None => finish(pump, None, context),
        },
    }
}

fn write(chunk: Result<JsValue, JsValue>, pump: &Gc<Pump>, context: &mut Context) -> JsResult<()> {
    let written = match chunk {
        Ok(chunk) => attempt(call(&pump.destination, "write", &[chunk], context), context)?,
        Err(error) => Err(error),
    };
    match written {
        Ok(has_room) if has_room.to_boolean() => pull(pump, context),
        Ok(_) => wait(pump, pull_or_abort, context),
        Err(error) => abort(pump, error, context),
    }
}

fn pull_or_abort(pump: &Gc<Pump>, context: &mut Context) -> JsResult<()> {
    match pump.error.get() {
        Some(error) => abort(pump, error, context),
        None => pull(pump, context),
    }
}

/// Leaving the loop early closes the iterator.
fn abort(pump: &Gc<Pump>, error: JsValue, context: &mut Context) -> JsResult<()> {
    let closed = pump.source.ask("return", &[], context)?.and_then(Result::ok).unwrap_or_default();
    awaiting(&closed, (pump.clone(), error), context, |_, (pump, error), context| {
        finish(pump, Some(error.clone()), context)
    })
}

fn finish(pump: &Pump, error: Option<JsValue>, context: &mut Context) -> JsResult<()> {
    call_back(Some(&pump.done), error.as_slice(), context)?;
    pump.watch.take().map_or(Ok(()), |watch| watch.stop(context))?;
    pump.listeners.clear(context)
}
