//! Boa's values, as the kernel sees them. Properties are read from storage, so that no getter or trap runs.
//!
//! Boa keeps a closure's variables private. But a function that can be handed over passes them to a hook before it
//! does anything else, so a probe calls it and has it return from there.

use boa_engine::builtins::proxy::Proxy;
use boa_engine::native_function::NativeFunctionObject;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsString, JsValue};
use loopscope_kernel::{Callee, Found, Handle, Host, Lookup, Primitive};
use loopscope_model::costs;

use crate::agent::Agent;
use crate::common::events::event_data;
use crate::script::programs::site_of;

#[derive(Default)]
pub(super) struct Probe {
    /// A value to change, counting from the first parameter.
    change: Option<(usize, JsValue)>,
    seen: Vec<JsValue>,
}

impl Probe {
    /// Takes the function's values, and returns those that it is to have.
    pub fn exchange(&mut self, given: &[JsValue]) -> Vec<JsValue> {
        self.seen = given.to_vec();
        if let Some((index, value)) = self.change.take() {
            self.seen[index] = value;
        }
        self.seen.clone()
    }
}

pub(super) fn to_value(value: Primitive) -> JsValue {
    match value {
        // Boa is quicker with a whole number that it holds as one.
        Primitive::Number(number) if f64::from(number as i32).to_bits() == number.to_bits() => (number as i32).into(),
        Primitive::Number(number) => number.into(),
        Primitive::Boolean(holds) => holds.into(),
    }
}

pub(super) struct BoaHost<'a> {
    agent: &'a Agent,
    pub context: &'a mut Context,
    pub given: Vec<JsValue>,
    pub lookups: u32,
    /// By handle, with how many parameters come before a function's captured variables.
    objects: Vec<(JsObject, usize)>,
    probed: Vec<(Callee, Vec<JsValue>)>,
}

impl<'a> BoaHost<'a> {
    pub fn new(agent: &'a Agent, given: &[JsValue], context: &'a mut Context) -> Self {
        Self { agent, context, given: given.to_vec(), lookups: 0, objects: Vec::new(), probed: Vec::new() }
    }

    /// Takes back the handles that were given out.
    pub fn start_over(&mut self) {
        self.objects.clear();
        self.probed.clear();
    }

    fn handle(&mut self, object: JsObject, parameters: usize) -> Handle {
        self.objects.iter().position(|(known, _)| *known == object).unwrap_or_else(|| {
            self.objects.push((object, parameters));
            self.objects.len() - 1
        })
    }

    fn classify(&mut self, value: &JsValue) -> Found {
        if let Some(primitive) = value.as_number().map(Primitive::Number).or(value.as_boolean().map(Primitive::Boolean))
        {
            return Found::Primitive(primitive);
        }
        if value.is_string() {
            return Found::Text;
        }
        let Some(object) = value.as_object().filter(|object| !object.is::<Proxy>()) else { return Found::Other };
        if let Some((index, builtin)) = self.agent.scripts.kernels.math.find(&object) {
            return Found::Builtin(index, builtin);
        }
        match site_of(&self.agent.scripts, &object, self.context).and_then(|site| self.agent.unit_at(site)) {
            Some(unit) => Found::Function(self.handle(object, unit.parameter_count()), unit),
            None => Found::Object(self.handle(object, 0)),
        }
    }

    /// The function's captured variables, after the change. There are none if one of them is not initialised yet.
    fn probe(&mut self, callee: Callee, change: Option<(usize, JsValue)>) -> Vec<JsValue> {
        let (function, parameters) = &self.objects[callee.function];
        let this = callee.receiver.map_or_else(JsValue::undefined, |receiver| self.objects[receiver].0.clone().into());
        let probe = &self.agent.scripts.kernels.probe;
        let change = change.map(|(index, value)| (parameters + index, value));
        probe.replace(Some(Probe { change, seen: Vec::new() }));
        let _ = function.call(&this, &[], self.context);
        self.lookups += 4;
        probe.take().unwrap_or_default().seen.into_iter().skip(*parameters).collect()
    }

    fn captured(&mut self, callee: Callee, index: usize) -> Option<JsValue> {
        if self.probed.iter().all(|(known, _)| *known != callee) {
            let values = self.probe(callee, None);
            self.probed.push((callee, values));
        }
        self.probed.iter().find(|(known, _)| *known == callee)?.1.get(index).cloned()
    }

    fn property(&self, object: Handle, name: &str, written: bool) -> Option<JsValue> {
        let (object, key) = (&self.objects[object].0, PropertyKey::from(JsString::from(name)));
        let mut holders =
            std::iter::successors(Some(object.clone()), JsObject::prototype).take_while(|it| !it.is::<Proxy>());
        let (holder, property) = holders.find_map(|holder| {
            let property = holder.borrow().properties().get(&key)?;
            Some((holder, property))
        })?;
        // An event's fields never change, and a worker's loop often counts up to `event.data`.
        if property.get().and_then(JsValue::as_object).is_some_and(|getter| getter.is::<NativeFunctionObject>()) {
            let is_inherited = !written && holder != *object;
            return event_data(&object.clone().into()).ok().filter(|_| is_inherited).map(|event| event.field(name));
        }
        let value = property.value()?;
        // An inherited number could also be written under its owner's name.
        let is_plain = if written {
            property.writable()? && !object.is_array() && holder == *object
        } else {
            holder == *object || value.is_object()
        };
        is_plain.then(|| value.clone())
    }
}

impl Host for BoaHost<'_> {
    fn look_up(&mut self, lookup: &Lookup) -> Found {
        self.lookups += 1;
        let value = match lookup {
            Lookup::Given(index) => self.given.get(*index).cloned(),
            Lookup::GlobalObject => Some(self.context.global_object().into()),
            Lookup::Captured(callee, index) => self.captured(*callee, *index),
            Lookup::Property { object, name, written } => self.property(*object, name, *written),
        };
        value.map_or(Found::Other, |value| self.classify(&value))
    }

    fn store(&mut self, lookup: &Lookup, value: Primitive) {
        let value = to_value(value);
        match lookup {
            Lookup::Given(index) => self.given[*index] = value,
            Lookup::Captured(callee, index) => drop(self.probe(*callee, Some((*index, value)))),
            Lookup::Property { object, name, written: true } => {
                let _ = self.objects[*object].0.set(JsString::from(&**name), value, false, self.context);
            }
            Lookup::Property { written: false, .. } | Lookup::GlobalObject => {}
        }
    }

    fn iteration_time(&self, statements: u32) -> u64 {
        costs::iteration(statements).time
    }

    fn call_time(&self, statements: u32) -> u64 {
        costs::call(statements).time
    }

    fn pay(&mut self, nanos: u64) -> bool {
        let cost = costs::in_kernel(nanos);
        self.agent.world.can_afford(cost) && self.agent.world.spend(cost).is_ok()
    }
}
