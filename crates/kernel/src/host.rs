//! What the kernel asks of the engine. Nothing here may run any of the snippet's code.

use std::rc::Rc;

use crate::syntax::Unit;
use crate::{Library, Operation};

/// An object. A host numbers them in the order that it first finds them, so equal handles mean one object.
pub type Handle = usize;

/// A function, and the `this` that it is called with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Callee {
    pub function: Handle,
    pub receiver: Option<Handle>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// One of the values that came with the handover.
    Given(usize),
    GlobalObject,
    Captured(Callee, usize),
    /// A data property. With `written`, only one that a plain write would change.
    Property {
        object: Handle,
        name: Rc<str>,
        written: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    Number(f64),
    Boolean(bool),
}

#[derive(Clone, Debug)]
pub enum Found {
    Primitive(Primitive),
    Object(Handle),
    Function(Handle, Rc<Unit>),
    /// With a number that tells the built-ins apart.
    Builtin(usize, Builtin),
    /// A string, which can only be passed on.
    Text,
    Other,
}

impl Found {
    /// Whether code compiled for the one is right for the other.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Primitive(a), Self::Primitive(b)) => std::mem::discriminant(a) == std::mem::discriminant(b),
            (Self::Object(a), Self::Object(b)) | (Self::Builtin(a, _), Self::Builtin(b, _)) => a == b,
            (Self::Function(a, first), Self::Function(b, second)) => a == b && Rc::ptr_eq(first, second),
            (Self::Text, Self::Text) | (Self::Other, Self::Other) => true,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Builtin {
    Unary(Operation),
    Binary(Operation),
    /// Takes any number of arguments, and gives this for none.
    Variadic(Operation, f64),
    Library(Library),
    Random,
}

pub trait Host {
    fn look_up(&mut self, lookup: &Lookup) -> Found;

    fn store(&mut self, lookup: &Lookup, value: Primitive);

    /// The virtual time of an iteration, and of a call, with this many statements.
    fn iteration_time(&self, statements: u32) -> u64;
    fn call_time(&self, statements: u32) -> u64;

    /// Charges for work that takes about this many real nanoseconds. Returns false if that cannot be afforded.
    fn pay(&mut self, nanos: u64) -> bool;
}
