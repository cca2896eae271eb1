//! The functions that probed code calls. None of them runs code, spends time or records anything.

use std::cell::Cell;
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use boa_gc::{Gc, GcRefCell};
use loopscope_source::Probe;

use super::promises::stored;
use super::scope::{Opening, Scope};
use super::{Inspector, State};
use crate::agent::Agent;
use crate::common::api::{Native, bare_function};
use crate::script::{bind_hidden, depth};

pub fn install(context: &mut Context) -> JsResult<()> {
    let probes = Probe::ALL.map(|probe| (probe.name(), bare_function(probe.name(), 0, native(probe), context).into()));
    bind_hidden(&probes, context)
}

fn native(probe: Probe) -> Native {
    match probe {
        Probe::Open => |_, arguments, context| Ok(probing(context, |call| call.open(arguments)).unwrap_or_default()),
        Probe::At => |_, arguments, context| pass(1, arguments, context, Probing::arrive),
        Probe::Leave => |_, arguments, context| pass(1, arguments, context, Probing::leave),
        Probe::Await => |_, arguments, context| pass(2, arguments, context, Probing::wait),
        Probe::Resume => |_, arguments, context| pass(1, arguments, context, Probing::resume),
        Probe::Result => |_, arguments, context| pass(1, arguments, context, Probing::take_result),
        Probe::Close => |_, arguments, context| pass(2, arguments, context, Probing::close),
        Probe::CloseMethods => |_, arguments, context| pass(1, arguments, context, Probing::close_methods),
    }
}

/// One call of a probe.
struct Probing {
    inspector: Rc<Inspector>,
    depth: usize,
}

fn probing<T>(context: &Context, steps: impl FnOnce(&Probing) -> Option<T>) -> Option<T> {
    let inspector = Rc::clone(Agent::of(context).inspector.get()?);
    inspector.state.borrow_mut().complete_surveys();
    steps(&Probing { inspector, depth: depth(context) })
}

/// Returns the argument at `index`, whatever `steps` make of them all.
fn pass(
    index: usize,
    arguments: &[JsValue],
    context: &Context,
    steps: fn(&Probing, &[JsValue]) -> Option<()>,
) -> JsResult<JsValue> {
    probing(context, |call| steps(call, arguments));
    Ok(arguments.get_or_undefined(index).clone())
}

fn index(value: &JsValue) -> Option<usize> {
    usize::try_from(value.as_i32()?).ok()
}

impl Probing {
    fn state(&self) -> std::cell::RefMut<'_, State> {
        self.inspector.state.borrow_mut()
    }

    fn open(&self, arguments: &[JsValue]) -> Option<JsValue> {
        let ([site, outer, getter], state) = (arguments.first_chunk()?, &mut *self.state());
        let (site, lens) = (index(site)?, state.lens.as_mut()?);
        lens.last_scope += 1;
        let scope = Scope(Gc::new(Opening {
            id: lens.last_scope,
            site: Rc::clone(state.sites.scopes.get(site)?),
            getter: getter.as_object()?,
            outer: Scope::held_by(outer),
            innermost: GcRefCell::default(),
            is_on_stack: Cell::new(false),
        }));
        if site == state.frames.top_level_site {
            state.frames.top_level = Some(scope.clone());
        }
        state.frames.arrive(&scope, self.depth);
        Some(JsObject::from_proto_and_data(None, scope).into())
    }

    fn arrive(&self, arguments: &[JsValue]) -> Option<()> {
        self.state().frames.arrive(&Scope::held_by(arguments.first()?)?, self.depth);
        Some(())
    }

    fn leave(&self, arguments: &[JsValue]) -> Option<()> {
        self.arrive(arguments)?;
        let state = &mut *self.state();
        state.at_leaving = if self.inspector.is_near(state) { state.survey() } else { None };
        Some(())
    }

    fn wait(&self, arguments: &[JsValue]) -> Option<()> {
        let [_, site, value] = arguments.first_chunk()?;
        {
            let State { promises, sites, .. } = &mut *self.state();
            promises.subscribe(value, sites.calls.get(index(site)?));
        }
        self.leave(arguments)
    }

    fn resume(&self, arguments: &[JsValue]) -> Option<()> {
        self.arrive(arguments)?;
        let (scope, state) = (Scope::held_by(arguments.first()?)?, &mut *self.state());
        let is_near = self.inspector.is_near(state);
        state.resume(&scope, self.depth, is_near);
        Some(())
    }

    fn take_result(&self, arguments: &[JsValue]) -> Option<()> {
        let ([site, result], state) = (arguments.first_chunk()?, &mut *self.state());
        state.promises.find_in(result, state.sites.calls.get(index(site)?)?);
        Some(())
    }

    fn close(&self, arguments: &[JsValue]) -> Option<()> {
        let ([scope, site, function], state) = (arguments.first_chunk()?, &mut *self.state());
        let site = (index(site)?, Rc::clone(state.sites.scopes.get(index(site)?)?));
        state.frames.close(function.as_callable()?, site, Scope::held_by(scope)?);
        Some(())
    }

    fn close_methods(&self, arguments: &[JsValue]) -> Option<()> {
        let ([scope, object], methods) = arguments.split_first_chunk()?;
        for [site, key] in methods.as_chunks().0 {
            if let Some(function) = stored(&object.as_object()?, key.as_string()?) {
                self.close(&[scope.clone(), site.clone(), function]);
            }
        }
        Some(())
    }
}
