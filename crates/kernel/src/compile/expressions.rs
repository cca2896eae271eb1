//! Compiles expressions, for their value or as tests.

use super::{Compiled, Compiler, Label, Local, Unsupported, Value};
use crate::code::{Instruction, Kind, Register};
use crate::operation::{flag, is_truthy};
use crate::syntax::{Comparison, Expression, Place};
use crate::{Found, Lookup, Operation};

impl Value {
    pub(super) fn held(self) -> Compiled<(Register, Kind)> {
        if let Self::Held(register, kind) = self { Ok((register, kind)) } else { Err(Unsupported) }
    }
}

impl Compiler<'_> {
    pub(super) fn copy(&mut self, to: Register, from: Register) {
        if to != from {
            self.emit(Instruction::new(Operation::Move, to, from, from));
        }
    }

    /// Puts the value in `to`, straight from its last instruction if it can.
    pub(super) fn evaluate_into(&mut self, to: Register, expression: &Expression) -> Compiled<Kind> {
        let first = self.body.next;
        let (from, kind) = self.expression(expression)?.held()?;
        let is_temporary = (first..self.body.next).contains(&from.into());
        match self.body.code.last_mut() {
            Some(last) if is_temporary && last.writes(from) => last.to = to,
            _ => self.copy(to, from),
        }
        self.body.next = first;
        Ok(kind)
    }

    /// Frees the registers from `first` on, and puts the instruction's result in that one.
    pub(super) fn produce(&mut self, first: usize, instruction: Instruction, kind: Kind) -> Value {
        self.body.next = first;
        let to = self.register();
        self.emit(Instruction { to, ..instruction });
        Value::Held(to, kind)
    }

    pub(super) fn compute(&mut self, first: usize, operation: Operation, a: Register, b: Register) -> Value {
        let is_two = |&(register, value): &(Register, f64)| register == b && value == 2.0;
        let instruction = match operation {
            Operation::Power if self.links.constants.iter().any(is_two) => {
                Instruction::new(Operation::Multiply, 0, a, a)
            }
            _ => Instruction::new(operation, 0, a, b),
        };
        let tests = matches!(operation, Operation::Less | Operation::AtMost | Operation::Equal | Operation::Not);
        self.produce(first, instruction, if tests { Kind::Boolean } else { Kind::Number })
    }

    pub(super) fn effect(&mut self, expression: &Expression) -> Compiled {
        let first = self.body.next;
        match expression {
            Expression::Postfix(place, step) => self.effect(&place.clone().stepped_by(*step))?,
            Expression::Sequence(all) => all.iter().try_for_each(|each| self.effect(each))?,
            _ => drop(self.expression(expression)?),
        }
        self.body.next = first;
        Ok(())
    }

    pub(super) fn expression(&mut self, expression: &Expression) -> Compiled<Value> {
        let first = self.body.next;
        Ok(match expression {
            Expression::Number(number) => Value::Held(self.links.constant(*number), Kind::Number),
            Expression::Boolean(holds) => Value::Held(self.links.constant(flag(*holds)), Kind::Boolean),
            Expression::Read(place) => match self.read(place)? {
                // Even with its value unused, such a read may throw or run a getter.
                Value::Fixed(link) if matches!(self.links.all[link].found, Found::Other) => return Err(Unsupported),
                value => value,
            },
            Expression::Assign(place, value) => self.assign(place, value)?,
            Expression::Postfix(place, step) => {
                let (old, _) = self.read(place)?.held()?;
                let old = self.compute(first, Operation::Move, old, old);
                self.effect(&place.clone().stepped_by(*step))?;
                old
            }
            Expression::Unary(operation, operand) => {
                let (a, _) = self.expression(operand)?.held()?;
                self.compute(first, *operation, a, a)
            }
            Expression::Not(operand) => {
                let (a, _) = self.expression(operand)?.held()?;
                self.compute(first, Operation::Not, a, a)
            }
            Expression::Binary(operation, operands) => {
                let values = self.in_order(&operands[..])?;
                self.compute(first, *operation, values[0].held()?.0, values[1].held()?.0)
            }
            Expression::Compare(comparison, operands) => {
                let (operation, a, b) = self.comparison(*comparison, operands)?;
                self.compute(first, operation, a, b)
            }
            Expression::And(operands) => self.short_circuit(operands, false)?,
            Expression::Or(operands) => self.short_circuit(operands, true)?,
            Expression::Conditional(parts) => self.conditional(parts)?,
            Expression::Sequence(all) => {
                let (last, earlier) = all.split_last().ok_or(Unsupported)?;
                earlier.iter().try_for_each(|each| self.effect(each))?;
                self.expression(last)?
            }
            Expression::Call(callee, arguments) => self.call(callee, arguments)?,
        })
    }

    /// Evaluates each in turn. A variable is copied only if a later one may change it.
    pub(super) fn in_order(&mut self, expressions: &[Expression]) -> Compiled<Vec<Value>> {
        let mut values = Vec::new();
        for (index, expression) in expressions.iter().enumerate() {
            let first = self.body.next;
            let value = self.expression(expression)?;
            let is_variable = |register: Register| usize::from(register) < first || self.links.is_linked(register);
            let at_risk = index + 1 < expressions.len() && matches!(value, Value::Held(held, _) if is_variable(held));
            values.push((value, at_risk.then(|| (self.register(), self.body.code.len()))));
        }
        for (value, spare) in values.iter_mut().rev() {
            let (Value::Held(register, _), Some((spare, at))) = (value, *spare) else { continue };
            let is_linked = self.links.is_linked(*register);
            let changes =
                |later: &Instruction| later.writes(*register) || is_linked && later.operation == Operation::Call;
            if self.body.code[at..].iter().any(changes) {
                self.body.code.insert(at, Instruction::new(Operation::Move, spare, *register, *register));
                *register = spare;
            }
        }
        Ok(values.into_iter().map(|(value, _)| value).collect())
    }

    fn comparison(
        &mut self,
        which: Comparison,
        operands: &[Expression; 2],
    ) -> Compiled<(Operation, Register, Register)> {
        let values = self.in_order(operands)?;
        let ((a, left), (b, right)) = (values[0].held()?, values[1].held()?);
        Ok(match which {
            Comparison::Less => (Operation::Less, a, b),
            Comparison::AtMost => (Operation::AtMost, a, b),
            Comparison::Greater => (Operation::Less, b, a),
            Comparison::AtLeast => (Operation::AtMost, b, a),
            Comparison::StrictlyEqual if left != right => (Operation::Equal, a, self.links.constant(f64::NAN)),
            Comparison::LooselyEqual | Comparison::StrictlyEqual => (Operation::Equal, a, b),
        })
    }

    fn short_circuit(&mut self, [left, right]: &[Expression; 2], stops_on: bool) -> Compiled<Value> {
        let (to, end) = (self.register(), self.label());
        let kind = self.evaluate_into(to, left)?;
        self.jump_on(Operation::JumpOnNot, to, to, !stops_on, end);
        self.alternative(to, right, kind)?;
        self.place_label(end);
        Ok(Value::Held(to, kind))
    }

    fn conditional(&mut self, [test, then, otherwise]: &[Expression; 3]) -> Compiled<Value> {
        let (to, other, end) = (self.register(), self.label(), self.label());
        self.branch(test, false, other)?;
        let kind = self.perhaps(|this| this.evaluate_into(to, then))?;
        self.jump(end);
        self.place_label(other);
        self.alternative(to, otherwise, kind)?;
        self.place_label(end);
        Ok(Value::Held(to, kind))
    }

    /// Another way to fill `to`, which is left to the engine unless it gives the same kind.
    fn alternative(&mut self, to: Register, expression: &Expression, kind: Kind) -> Compiled {
        if self.perhaps(|this| this.evaluate_into(to, expression))? != kind {
            self.emit(Instruction::control(Operation::Leave, 0));
        }
        Ok(())
    }

    pub(super) fn jump_on(&mut self, operation: Operation, a: Register, b: Register, holds: bool, label: Label) {
        self.emit(Instruction { n: label, ..Instruction::new(operation, holds.into(), a, b) });
    }

    /// Jumps if the test's truth is `when`.
    pub(super) fn branch(&mut self, test: &Expression, when: bool, label: Label) -> Compiled {
        let first = self.body.next;
        match test {
            Expression::Boolean(holds) if *holds != when => {}
            Expression::Number(number) if is_truthy(*number) != when => {}
            Expression::Boolean(_) | Expression::Number(_) => self.jump(label),
            Expression::Not(operand) => self.branch(operand, !when, label)?,
            Expression::And(operands) | Expression::Or(operands) => {
                let (stops_on, past) = (matches!(test, Expression::Or(_)), self.label());
                self.branch(&operands[0], stops_on, if stops_on == when { label } else { past })?;
                let length = self.body.code.len();
                // `i % 1e6 === 0 && Date.now() > end` needs the engine only now and then.
                if self.perhaps(|this| this.branch(&operands[1], when, label)).is_err() {
                    self.body.code.truncate(length);
                    self.emit(Instruction::control(Operation::Leave, 0));
                }
                self.place_label(past);
            }
            Expression::Compare(comparison, operands) => {
                let (operation, a, b) = self.comparison(*comparison, operands)?;
                let jump = match operation {
                    Operation::Less => Operation::JumpOnLess,
                    Operation::AtMost => Operation::JumpOnAtMost,
                    _ => Operation::JumpOnEqual,
                };
                self.jump_on(jump, a, b, when, label);
            }
            _ => {
                let (a, _) = self.expression(test)?.held()?;
                self.jump_on(Operation::JumpOnNot, a, a, !when, label);
            }
        }
        self.body.next = first;
        Ok(())
    }

    pub(super) fn read(&mut self, place: &Place) -> Compiled<Value> {
        let Place::Local(local) = place else { return self.outside(place, false) };
        let (register, kind, assigned) = match &mut self.scope.locals[*local] {
            Local::Undeclared => return Err(Unsupported),
            Local::Fixed(link) => return Ok(Value::Fixed(*link)),
            Local::Held { register, kind, assigned } => (*register, *kind.get_or_insert(Kind::Number), *assigned),
        };
        if !assigned {
            let is_set = self.label();
            self.jump_on(Operation::JumpOnEqual, register, register, true, is_set);
            self.emit(Instruction::control(Operation::Leave, 0));
            self.place_label(is_set);
        }
        Ok(Value::Held(register, kind))
    }

    fn outside(&mut self, place: &Place, written: bool) -> Compiled<Value> {
        let (object, name) = match place {
            Place::Local(_) => return Err(Unsupported),
            Place::Captured(index) => return Ok(self.links.closures[self.scope.closure].captured[*index]),
            Place::Global(name) => (self.links.look_up(Lookup::GlobalObject, None), name),
            Place::Property(object, name) => (self.read(object)?, name),
        };
        self.links.property(object, name, written)
    }

    fn assign(&mut self, place: &Place, value: &Expression) -> Compiled<Value> {
        let Place::Local(local) = *place else {
            let (register, kind) = self.outside(place, true)?.held()?;
            let fits = self.evaluate_into(register, value)? == kind;
            return if fits { Ok(Value::Held(register, kind)) } else { Err(Unsupported) };
        };
        let Local::Held { register, .. } = self.scope.locals[local] else { return Err(Unsupported) };
        let kind = self.evaluate_into(register, value)?;
        if matches!(self.scope.locals[local], Local::Held { kind: Some(known), .. } if known != kind) {
            return Err(Unsupported);
        }
        self.scope.locals[local] = Local::Held { register, kind: Some(kind), assigned: true };
        Ok(Value::Held(register, kind))
    }
}
