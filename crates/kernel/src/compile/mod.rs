//! Compiles a unit for what its names hold right now. This file does statements; one that cannot be compiled
//! becomes a `Leave`.

mod assemble;
mod calls;
mod expressions;
mod links;

use std::rc::Rc;

use crate::code::{Instruction, Kind, Program, Register};
use crate::syntax::{Expression, Form, Loop, Statement, Unit};
use crate::{Host, Library, Lookup, Operation};
use calls::{Draft, Returns};
use links::Links;

struct Unsupported;
type Compiled<T = ()> = Result<T, Unsupported>;
type Label = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Value {
    Held(Register, Kind),
    /// Whatever this link found: an object, a function, or something that the kernel cannot use.
    Fixed(usize),
    /// From a function that returns nothing.
    Nothing,
}

#[derive(Clone, Copy)]
enum Local {
    Undeclared,
    Fixed(usize),
    /// Until it is surely assigned, NaN may stand for `undefined`.
    Held {
        register: Register,
        kind: Option<Kind>,
        assigned: bool,
    },
}

/// The function or loop whose text is being compiled.
struct Scope {
    closure: usize,
    locals: Vec<Local>,
    /// Where `break` and `continue` go.
    loops: Vec<(Label, Label)>,
    returns: Returns,
}

/// The routine that is being written.
#[derive(Default)]
struct Body {
    code: Vec<Instruction>,
    /// The first free register.
    next: usize,
    /// The closures whose calls are being put in line, and how many of them there have been at most.
    inlining: Vec<usize>,
    deepest: usize,
}

struct Compiler<'h> {
    links: Links<'h>,
    drafts: Vec<Draft>,
    library: Vec<Library>,
    labels: usize,
    most_registers: usize,
    body: Body,
    scope: Scope,
}

pub(crate) fn compile(unit: &Rc<Unit>, host: &mut dyn Host) -> Option<Program> {
    let mut links = Links::new(host);
    let given = |index| links.look_up(Lookup::Given(index), Some(index as Register));
    let arguments: Vec<_> = (0..unit.parameter_count()).map(given).collect();
    let closure = links.closure(unit, None);
    let mut compiler = Compiler {
        links,
        drafts: vec![Draft::default()],
        library: Vec::new(),
        labels: 0,
        most_registers: arguments.len(),
        body: Body { next: arguments.len(), ..Body::default() },
        scope: Scope::new(closure, unit, Returns::ToEngine),
    };
    let mut result = None;
    match &unit.form {
        Form::Loop(it) => {
            compiler.iterations(it, Operation::Lap).ok()?;
            compiler.emit(Instruction::control(Operation::Leave, 0));
        }
        Form::Function(_) => {
            let mut register = 0;
            if let Value::Held(held, kind) = compiler.call_routine(closure, &arguments, 0).ok()? {
                (register, result) = (held, Some(kind));
            }
            compiler.emit(Instruction::new(Operation::Finish, 0, register, register));
        }
    }
    compiler.drafts[0].body = std::mem::take(&mut compiler.body);
    compiler.assemble(result)
}

impl Scope {
    fn new(closure: usize, unit: &Unit, returns: Returns) -> Self {
        Self { closure, locals: vec![Local::Undeclared; unit.locals], loops: Vec::new(), returns }
    }
}

impl Compiler<'_> {
    fn emit(&mut self, instruction: Instruction) {
        self.body.code.push(instruction);
    }

    /// Running out of labels or registers is noticed when the code is assembled.
    fn label(&mut self) -> Label {
        self.labels += 1;
        self.labels as Label
    }

    fn register(&mut self) -> Register {
        self.body.next += 1;
        self.most_registers = self.most_registers.max(self.body.next);
        (self.body.next - 1) as Register
    }

    fn place_label(&mut self, label: Label) {
        self.emit(Instruction::control(Operation::Label, label));
    }

    fn jump(&mut self, label: Label) {
        self.emit(Instruction::control(Operation::Jump, label));
    }

    /// Compiles code that may not run, so that what it assigns is not sure to be assigned.
    fn perhaps<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.scope.locals.clone();
        let result = compile(self);
        for (local, before) in self.scope.locals.iter_mut().zip(before) {
            if let (Local::Held { assigned, .. }, Local::Held { assigned: was, .. }) = (local, before) {
                *assigned = was;
            }
        }
        result
    }

    fn block(&mut self, statements: &[Statement]) {
        let next = self.body.next;
        for statement in statements {
            let (length, loops) = (self.body.code.len(), self.scope.loops.len());
            if self.statement(statement).is_err() {
                self.body.code.truncate(length);
                self.scope.loops.truncate(loops);
                self.emit(Instruction::control(Operation::Leave, 0));
                break;
            }
        }
        self.body.next = next;
    }

    fn statement(&mut self, statement: &Statement) -> Compiled {
        match statement {
            Statement::Evaluate(expression) => self.effect(expression)?,
            Statement::Declare(local, None) => self.declare_unassigned(*local),
            Statement::Declare(local, Some(value)) => {
                let first = self.body.next;
                let value = self.expression(value)?;
                self.body.next = first;
                self.declare(*local, value)?;
            }
            Statement::Block(statements) => self.block(statements),
            Statement::If(test, then, otherwise) => {
                let (other, end) = (self.label(), self.label());
                self.branch(test, false, other)?;
                self.perhaps(|this| this.block(then));
                self.jump(end);
                self.place_label(other);
                self.perhaps(|this| this.block(otherwise));
                self.place_label(end);
            }
            Statement::Loop(it) => self.iterations(it, Operation::Iterate)?,
            Statement::Switch(subject, cases) => self.switch(subject, cases)?,
            Statement::Break(level) => self.jump(self.scope.loops[*level].0),
            Statement::Continue(level) => self.jump(self.scope.loops[*level].1),
            Statement::Return(value) => self.return_with(value.as_ref())?,
            Statement::Leave => return Err(Unsupported),
        }
        Ok(())
    }

    fn declare(&mut self, local: usize, value: Value) -> Compiled {
        self.scope.locals[local] = match value {
            Value::Held(from, kind) => {
                let register = self.register();
                self.copy(register, from);
                Local::Held { register, kind: Some(kind), assigned: true }
            }
            Value::Fixed(link) => Local::Fixed(link),
            Value::Nothing => return Err(Unsupported),
        };
        Ok(())
    }

    fn declare_unassigned(&mut self, local: usize) {
        let (register, undefined) = (self.register(), self.links.constant(f64::NAN));
        self.copy(register, undefined);
        self.scope.locals[local] = Local::Held { register, kind: None, assigned: false };
    }

    fn switch(&mut self, subject: &Expression, cases: &[(Option<Expression>, Vec<Statement>)]) -> Compiled {
        let (first, end) = (self.body.next, self.label());
        let (held, labels): (_, Vec<_>) = (self.register(), cases.iter().map(|_| self.label()).collect());
        let (kind, mut otherwise) = (self.evaluate_into(held, subject)?, end);
        for ((test, _), &label) in cases.iter().zip(&labels) {
            match test.as_ref().map(|test| self.perhaps(|this| this.expression(test)?.held())).transpose()? {
                Some((value, its_kind)) if its_kind == kind => {
                    self.jump_on(Operation::JumpOnEqual, held, value, true, label)
                }
                Some(_) => {}
                None => otherwise = label,
            }
        }
        self.jump(otherwise);
        self.body.next = first;
        self.scope.loops.push((end, end));
        for ((_, body), label) in cases.iter().zip(labels) {
            self.place_label(label);
            self.perhaps(|this| this.block(body));
        }
        self.scope.loops.pop();
        self.place_label(end);
        Ok(())
    }

    /// The loop that is handed over has passed its first test already.
    fn iterations(&mut self, it: &Loop, start: Operation) -> Compiled {
        let (head, next, end) = (self.label(), self.label(), self.label());
        if it.tests_first && start != Operation::Lap {
            self.branch(&it.test, false, end)?;
        }
        self.place_label(head);
        let time = self.links.host.iteration_time(it.statements).try_into().or(Err(Unsupported))?;
        self.emit(Instruction { a: self.body.next as Register, ..Instruction::control(start, time) });
        self.scope.loops.push((end, next));
        self.perhaps(|this| this.block(&it.body));
        self.scope.loops.pop();
        self.place_label(next);
        self.perhaps(|this| {
            it.update.iter().try_for_each(|update| this.effect(update))?;
            this.branch(&it.test, true, head)
        })?;
        self.place_label(end);
        Ok(())
    }
}
