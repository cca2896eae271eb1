//! Compiles calls: of `Math`, of short functions in line, and of the others as routines.

use std::mem;
use std::rc::Rc;

use super::{Body, Compiled, Compiler, Label, Scope, Unsupported, Value};
use crate::code::{Instruction, Kind, Register};
use crate::syntax::{Expression, Form, Function, Place, Statement, Unit};
use crate::{Builtin, Callee, Found, Operation};

const MAX_ROUTINES: usize = 32;
const MAX_INLINE_DEPTH: usize = 4;
/// No call is put in line in a routine that is already longer than this.
const MAX_INLINE_CODE: usize = 400;

#[derive(Default)]
pub(super) struct Draft {
    closure: usize,
    /// As the routine sees them, so in its first registers.
    arguments: Vec<Value>,
    /// Set by the first `return`. One of another kind is left to the engine.
    result: Option<Kind>,
    pub time: u64,
    pub body: Body,
}

#[derive(Clone, Copy)]
pub(super) enum Returns {
    ToEngine,
    FromRoutine(usize),
    InLine { to: Register, end: Label, kind: Option<Kind> },
}

fn function_of(unit: &Unit) -> Compiled<&Function> {
    if let Form::Function(function) = &unit.form { Ok(function) } else { Err(Unsupported) }
}

impl Compiler<'_> {
    pub(super) fn call(&mut self, callee: &Place, arguments: &[Expression]) -> Compiled<Value> {
        let Value::Fixed(link) = self.read(callee)? else { return Err(Unsupported) };
        let (function, unit) = match &self.links.all[link].found {
            Found::Builtin(_, builtin) => return self.call_builtin(*builtin, arguments),
            Found::Function(function, unit) => (*function, Rc::clone(unit)),
            _ => return Err(Unsupported),
        };
        let receiver = match callee {
            Place::Property(object, _) => Some(self.read(object).and_then(|object| self.links.handle(object))?),
            _ => None,
        };
        let closure = self.links.closure(&unit, Some(Callee { function, receiver }));
        let first = self.body.next;
        let mut arguments = self.in_order(arguments)?;
        arguments.truncate(unit.parameter_count());
        if arguments.contains(&Value::Nothing) {
            return Err(Unsupported);
        }
        let is_short = !function_of(&unit)?.has_loop
            && self.body.inlining.len() < MAX_INLINE_DEPTH
            && self.body.code.len() < MAX_INLINE_CODE
            && !self.body.inlining.contains(&closure)
            && !self.drafts[1..].iter().any(|draft| draft.closure == closure);
        if is_short {
            let (length, next, drafts) = (self.body.code.len(), self.body.next, self.drafts.len());
            let value = self.call_in_line(closure, &arguments)?;
            // A function that turns out to call itself is better remembered.
            if !self.drafts[drafts..].iter().any(|draft| draft.closure == closure) {
                return Ok(value);
            }
            self.body.code.truncate(length);
            self.body.next = next;
        }
        self.call_routine(closure, &arguments, first)
    }

    fn call_builtin(&mut self, builtin: Builtin, arguments: &[Expression]) -> Compiled<Value> {
        let first = self.body.next;
        let values = self.in_order(arguments)?.into_iter().map(|value| Ok(value.held()?.0));
        Ok(match (builtin, &values.collect::<Compiled<Vec<_>>>()?[..]) {
            (Builtin::Unary(operation), &[a, ..]) => self.compute(first, operation, a, a),
            (Builtin::Binary(operation), &[a, b, ..]) | (Builtin::Variadic(operation, _), &[a, b]) => {
                self.compute(first, operation, a, b)
            }
            (Builtin::Variadic(operation, empty), all) => {
                let (to, empty) = (self.register(), self.links.constant(empty));
                self.copy(to, empty);
                all.iter().for_each(|next| self.emit(Instruction::new(operation, to, to, *next)));
                Value::Held(to, Kind::Number)
            }
            (Builtin::Library(function), &[a, ..]) => {
                let n = self.library.len().try_into().or(Err(Unsupported))?;
                self.library.push(function);
                self.produce(first, Instruction { n, ..Instruction::new(Operation::Library, 0, a, a) }, Kind::Number)
            }
            (Builtin::Random, _) => self.produce(first, Instruction::control(Operation::Random, 0), Kind::Number),
            _ => return Err(Unsupported),
        })
    }

    fn call_in_line(&mut self, closure: usize, arguments: &[Value]) -> Compiled<Value> {
        let unit = Rc::clone(&self.links.closures[closure].unit);
        let function = function_of(&unit)?;
        let time = self.links.host.call_time(function.statements).try_into().or(Err(Unsupported))?;
        self.emit(Instruction::control(Operation::Enter, time));
        let (to, end) = (self.register(), self.label());
        let next = self.body.next;
        let caller = mem::replace(&mut self.scope, Scope::new(closure, &unit, Returns::InLine { to, end, kind: None }));
        self.body.inlining.push(closure);
        self.body.deepest = self.body.deepest.max(self.body.inlining.len());
        let compiled = self.function(function, arguments);
        self.body.inlining.pop();
        self.body.next = next;
        self.place_label(end);
        let returns = mem::replace(&mut self.scope, caller).returns;
        compiled.map(|()| match returns {
            Returns::InLine { kind: Some(kind), .. } => Value::Held(to, kind),
            _ => Value::Nothing,
        })
    }

    /// The arguments' temporaries, if they have any, start at `first`.
    pub(super) fn call_routine(&mut self, closure: usize, arguments: &[Value], first: usize) -> Compiled<Value> {
        let in_place = |(value, at): (&Value, usize)| matches!(*value, Value::Held(held, _) if usize::from(held) == at);
        if arguments.iter().zip(first..).all(in_place) {
            self.body.next = first;
        }
        let (base, mut count) = (self.body.next as Register, 0);
        let mut as_seen = arguments.to_vec();
        for argument in &mut as_seen {
            if let Value::Held(register, _) = argument {
                let to = self.register();
                self.copy(to, mem::replace(register, count));
                count = count.checked_add(1).ok_or(Unsupported)?;
            }
        }
        let known = self.drafts.iter().skip(1).position(|draft| draft.closure == closure && draft.arguments == as_seen);
        let routine = known.map_or_else(|| self.routine(closure, as_seen), |index| Ok(index + 1))?;
        self.body.next = first;
        let to = self.register();
        let (n, extra) = (routine as u16, self.body.inlining.len() as u16);
        self.emit(Instruction { n, extra, ..Instruction::new(Operation::Call, to, base, count) });
        Ok(if function_of(&self.links.closures[closure].unit)?.returns_value {
            Value::Held(to, *self.drafts[routine].result.get_or_insert(Kind::Number))
        } else {
            Value::Nothing
        })
    }

    fn routine(&mut self, closure: usize, arguments: Vec<Value>) -> Compiled<usize> {
        let (unit, index) = (Rc::clone(&self.links.closures[closure].unit), self.drafts.len());
        let function = function_of(&unit).ok().filter(|_| index < MAX_ROUTINES).ok_or(Unsupported)?;
        let time = self.links.host.call_time(function.statements);
        self.drafts.push(Draft { closure, arguments: arguments.clone(), time, ..Draft::default() });
        let scope = mem::replace(&mut self.scope, Scope::new(closure, &unit, Returns::FromRoutine(index)));
        let body = mem::take(&mut self.body);
        if self.function(function, &arguments).is_err() {
            self.body.code = vec![Instruction::control(Operation::Leave, 0)];
        }
        self.scope = scope;
        self.drafts[index].body = mem::replace(&mut self.body, body);
        Ok(index)
    }

    fn function(&mut self, function: &Function, arguments: &[Value]) -> Compiled {
        for (local, default) in function.defaults.iter().enumerate() {
            match (arguments.get(local), default) {
                (Some(argument), _) => self.declare(local, *argument)?,
                (None, Some(default)) => self.expression(default).and_then(|value| self.declare(local, value))?,
                (None, None) => self.declare_unassigned(local),
            }
        }
        function.hoisted.iter().for_each(|local| self.declare_unassigned(*local));
        self.block(&function.body);
        if !matches!(function.body.last(), Some(Statement::Return(_))) {
            self.block(&[Statement::Return(None)]);
        }
        Ok(())
    }

    pub(super) fn return_with(&mut self, value: Option<&Expression>) -> Compiled {
        if function_of(&self.links.closures[self.scope.closure].unit)?.returns_value != value.is_some() {
            return Err(Unsupported);
        }
        let first = self.body.next;
        match self.scope.returns {
            Returns::ToEngine => return Err(Unsupported),
            Returns::FromRoutine(routine) => {
                let mut result = 0;
                if let Some(value) = value {
                    let (register, kind) = self.expression(value)?.held()?;
                    agree(&mut self.drafts[routine].result, kind)?;
                    result = register;
                }
                self.emit(Instruction::new(Operation::Return, 0, result, result));
            }
            Returns::InLine { to, end, mut kind } => {
                if let Some(value) = value {
                    agree(&mut kind, self.evaluate_into(to, value)?)?;
                    self.scope.returns = Returns::InLine { to, end, kind };
                }
                self.jump(end);
            }
        }
        self.body.next = first;
        Ok(())
    }
}

fn agree(known: &mut Option<Kind>, kind: Kind) -> Compiled {
    if *known.get_or_insert(kind) == kind { Ok(()) } else { Err(Unsupported) }
}
