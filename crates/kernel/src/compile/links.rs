//! Finds out what a unit's names hold, and gives each number among them a register.

use std::rc::Rc;

use super::{Compiled, Unsupported, Value};
use crate::code::{Link, Register};
use crate::syntax::Unit;
use crate::{Callee, Found, Handle, Host, Lookup};

/// A unit, with its captured variables.
pub(super) struct Closure {
    pub unit: Rc<Unit>,
    pub captured: Vec<Value>,
    /// Absent for the code that is being handed over.
    callee: Option<Callee>,
}

pub(super) struct Links<'h> {
    pub host: &'h mut dyn Host,
    pub all: Vec<Link>,
    pub constants: Vec<(Register, f64)>,
    pub closures: Vec<Closure>,
    /// How many registers are taken, from the top.
    pub taken: usize,
    /// Registers that may or may not stand for one variable, so that none of them can be written.
    pub doubtful: Vec<Register>,
}

impl<'h> Links<'h> {
    pub fn new(host: &'h mut dyn Host) -> Self {
        Self { host, all: Vec::new(), constants: Vec::new(), closures: Vec::new(), taken: 0, doubtful: Vec::new() }
    }

    /// Running out is noticed when the code is assembled.
    fn take(&mut self) -> Register {
        self.taken += 1;
        Register::MAX.wrapping_sub((self.taken - 1) as Register)
    }

    pub fn constant(&mut self, value: f64) -> Register {
        if let Some((register, _)) = self.constants.iter().find(|(_, known)| known.to_bits() == value.to_bits()) {
            return *register;
        }
        let register = self.take();
        self.constants.push((register, value));
        register
    }

    pub fn is_linked(&self, register: Register) -> bool {
        self.all.iter().any(|link| link.register == Some(register))
    }

    /// `alias` is the register that the same variable or property already has.
    pub fn look_up(&mut self, lookup: Lookup, alias: Option<Register>) -> Value {
        let index = self.all.iter().position(|link| link.lookup == lookup).unwrap_or_else(|| {
            let found = self.host.look_up(&lookup);
            let register = matches!(found, Found::Primitive(_)).then(|| alias.unwrap_or_else(|| self.take()));
            self.all.push(Link { lookup, found, register });
            self.all.len() - 1
        });
        match &self.all[index] {
            Link { found: Found::Primitive(value), register: Some(register), .. } => {
                Value::Held(*register, value.held().1)
            }
            // The first link to an object stands for it, so that routines are shared.
            Link { found, .. } => {
                Value::Fixed(self.all.iter().position(|link| link.found.is_like(found)).unwrap_or(index))
            }
        }
    }

    pub fn handle(&self, value: Value) -> Compiled<Handle> {
        let Value::Fixed(link) = value else { return Err(Unsupported) };
        match self.all[link].found {
            Found::Object(handle) | Found::Function(handle, _) => Ok(handle),
            _ => Err(Unsupported),
        }
    }

    pub fn property(&mut self, object: Value, name: &Rc<str>, written: bool) -> Compiled<Value> {
        let object = self.handle(object)?;
        let lookup = |written| Lookup::Property { object, name: Rc::clone(name), written };
        let alias = self.all.iter().find(|link| link.lookup == lookup(!written)).and_then(|link| link.register);
        Ok(self.look_up(lookup(written), alias))
    }

    pub fn closure(&mut self, unit: &Rc<Unit>, callee: Option<Callee>) -> usize {
        if let Some(known) = self.closures.iter().position(|closure| closure.callee == callee) {
            return known;
        }
        let mut captured = Vec::new();
        for (index, variable) in unit.captured.iter().enumerate() {
            let (mut alias, mut namesakes) = (None, Vec::new());
            for (other, value) in self.closures.iter().flat_map(|it| it.unit.captured.iter().zip(&it.captured)) {
                let Value::Held(register, _) = *value else { continue };
                let in_one_file = variable.file.is_some() && variable.file == other.file;
                match (other.name == variable.name, in_one_file) {
                    (true, true) => alias = Some(register),
                    (true, false) => namesakes.push(register),
                    (false, false)
                        if (variable.imported || other.imported) && variable.file.and(other.file).is_some() =>
                    {
                        namesakes.push(register)
                    }
                    _ => {}
                }
            }
            let given = Lookup::Given(unit.parameter_count() + index);
            let value = self.look_up(callee.map_or(given, |callee| Lookup::Captured(callee, index)), alias);
            if let (Value::Held(register, _), false) = (value, namesakes.is_empty()) {
                self.doubtful.extend(namesakes.into_iter().chain([register]));
            }
            captured.push(value);
        }
        self.closures.push(Closure { unit: Rc::clone(unit), captured, callee });
        self.closures.len() - 1
    }
}
