//! Compiled code: instructions on one file of registers.
//!
//! Locals and temporaries count up from 0, and a call saves those in use. Constants and the values that were looked
//! up count down from the top.

use crate::block::Block;
use crate::meter::Effort;
use crate::{Found, Library, Lookup, Operation, Primitive};

pub(crate) type Register = u8;
/// One for every `Register`, so that no index needs a check.
pub(crate) type Registers = [f64; 256];

#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub(crate) struct Instruction {
    pub operation: Operation,
    /// Where the result goes. For a conditional jump, 1 if it is taken when its test holds.
    pub to: Register,
    /// The operands, which are the same if there is one. A call has `b` arguments from register `a` on.
    /// In an iteration, registers from `a` on are the iteration's own.
    pub a: Register,
    pub b: Register,
    /// A jump's target, a routine, a library function, or a virtual time.
    pub n: u16,
    /// The effort of an iteration. For a call, how many calls in line it is inside.
    pub extra: u16,
}

impl Instruction {
    pub fn new(operation: Operation, to: Register, a: Register, b: Register) -> Self {
        Self { operation, to, a, b, n: 0, extra: 0 }
    }

    pub fn control(operation: Operation, n: u16) -> Self {
        Self { n, ..Self::new(operation, 0, 0, 0) }
    }

    pub fn writes(&self, register: Register) -> bool {
        self.has_result() && self.to == register
    }

    pub fn has_result(&self) -> bool {
        self.operation.computes() || matches!(self.operation, Operation::Library | Operation::Random | Operation::Call)
    }

    /// A call's arguments do not count, since they were moved into place.
    pub fn reads(&self, register: Register) -> bool {
        let has_operands = self.operation.computes()
            || self.operation.condition().is_some()
            || matches!(self.operation, Operation::Library | Operation::Return);
        has_operands && (self.a == register || self.b == register)
    }

    pub fn jumps(&self) -> bool {
        self.operation == Operation::Jump || self.operation.condition().is_some()
    }

    pub fn target(&self) -> Option<usize> {
        self.jumps().then_some(self.n.into())
    }
}

/// Each register holds one kind of value, which is known when the code is compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    Boolean,
}

impl Kind {
    pub fn value(self, held: f64) -> Primitive {
        match self {
            Self::Number => Primitive::Number(held),
            Self::Boolean => Primitive::Boolean(held != 0.0),
        }
    }
}

impl Primitive {
    pub(crate) fn held(self) -> (f64, Kind) {
        match self {
            Self::Number(number) => (number, Kind::Number),
            Self::Boolean(holds) => (crate::operation::flag(holds), Kind::Boolean),
        }
    }
}

/// A function, compiled for one list of argument kinds.
pub(crate) struct Routine {
    pub entry: usize,
    pub time: u64,
    pub effort: Effort,
    /// How many frames it can need, with the calls that are in line.
    pub frames: usize,
    /// Its result and its cost depend only on its arguments and on values that the program never changes.
    pub is_pure: bool,
}

/// Something that the code takes from the engine. It stays right for as long as each lookup finds the like.
pub(crate) struct Link {
    pub lookup: Lookup,
    pub found: Found,
    pub register: Option<Register>,
}

pub(crate) struct Program {
    pub code: Vec<Instruction>,
    /// The first is where the handover starts.
    pub routines: Vec<Routine>,
    /// With the position of each loop's first instruction, in order.
    pub blocks: Vec<(usize, Block)>,
    pub library: Vec<Library>,
    pub constants: Vec<(Register, f64)>,
    pub links: Vec<Link>,
    /// The linked registers that the code changes.
    pub written: Vec<Register>,
    /// What a call that is handed over gives.
    pub result: Option<Kind>,
    pub recurses: bool,
}

impl Program {
    pub fn block_at(&self, head: usize) -> Option<&Block> {
        self.blocks.iter().find(|(at, _)| *at == head).map(|(_, block)| block)
    }
}
