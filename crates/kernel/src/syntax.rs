//! The part of JavaScript that the kernel knows. What the names hold is found out only when the code is hot.

use std::rc::Rc;

use crate::Operation;

/// A loop or a function that the engine can hand over.
#[derive(Debug, PartialEq)]
pub struct Unit {
    pub form: Form,
    pub captured: Vec<Captured>,
    pub locals: usize,
}

#[derive(Debug, PartialEq)]
pub enum Form {
    Loop(Loop),
    Function(Function),
}

impl Unit {
    /// The engine hands over the values of the parameters, and then those of the captured variables.
    pub fn parameter_count(&self) -> usize {
        match &self.form {
            Form::Loop(_) => 0,
            Form::Function(function) => function.defaults.len(),
        }
    }
}

/// A variable that is declared outside the unit, or `this`.
#[derive(Debug, PartialEq)]
pub struct Captured {
    pub name: Rc<str>,
    /// Set for a variable at the top of a file, of which there is only ever one, to a number that tells files apart.
    pub file: Option<usize>,
    /// It is another file's variable, perhaps under another name.
    pub imported: bool,
    pub written: bool,
}

#[derive(Debug, PartialEq)]
pub struct Function {
    /// One for each parameter. The parameters are the first locals.
    pub defaults: Vec<Option<Expression>>,
    /// The locals that `var` declares.
    pub hoisted: Vec<usize>,
    pub body: Vec<Statement>,
    pub returns_value: bool,
    pub has_loop: bool,
    /// As the engine counts them, to charge for a call.
    pub statements: u32,
}

#[derive(Debug, PartialEq)]
pub struct Loop {
    pub tests_first: bool,
    pub test: Expression,
    pub update: Option<Expression>,
    pub body: Vec<Statement>,
    /// As the engine counts them, to charge for an iteration.
    pub statements: u32,
}

#[derive(Debug, PartialEq)]
pub enum Statement {
    Evaluate(Expression),
    Declare(usize, Option<Expression>),
    Block(Vec<Statement>),
    If(Expression, Vec<Statement>, Vec<Statement>),
    Loop(Loop),
    /// Each case has its test, unless it is the default.
    Switch(Expression, Vec<(Option<Expression>, Vec<Statement>)>),
    /// Loops and switches are numbered from the unit's outermost.
    Break(usize),
    Continue(usize),
    Return(Option<Expression>),
    /// Anything that only the engine can do.
    Leave,
}

#[derive(Debug, PartialEq)]
pub enum Expression {
    Number(f64),
    Boolean(bool),
    Read(Place),
    Assign(Place, Box<Self>),
    /// Adds to the place, and gives what was there before.
    Postfix(Place, f64),
    Unary(Operation, Box<Self>),
    Binary(Operation, Box<[Self; 2]>),
    Compare(Comparison, Box<[Self; 2]>),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    Conditional(Box<[Self; 3]>),
    Sequence(Vec<Self>),
    Call(Place, Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    LooselyEqual,
    StrictlyEqual,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Local(usize),
    Captured(usize),
    /// A property of the global object, named as a variable.
    Global(Rc<str>),
    Property(Box<Self>, Rc<str>),
}

impl Place {
    /// `++place`, for a step of 1.
    pub fn stepped_by(self, step: f64) -> Expression {
        let operands = Box::new([Expression::Read(self.clone()), Expression::Number(step)]);
        Expression::Assign(self, Box::new(Expression::Binary(Operation::Add, operands)))
    }
}
