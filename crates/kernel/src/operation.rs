//! What an instruction can do, with JavaScript's arithmetic on doubles. A boolean is 0 or 1.

use crate::Library;
use crate::meter::{Effort, NANOSECOND};

/// Computations and control share one enum, so that the interpreter needs one jump an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    Imul,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Move,
    Negate,
    BitNot,
    Not,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    Trunc,
    Round,
    Fround,
    Sign,
    Clz32,

    Library,
    Random,
    Jump,
    JumpOnLess,
    JumpOnAtMost,
    JumpOnEqual,
    JumpOnNot,
    /// Starts an iteration.
    Iterate,
    /// Starts an iteration of a loop that can run in blocks.
    IterateBlock,
    /// Starts an iteration of the loop that was handed over.
    Lap,
    /// Charges for a call whose body follows in line.
    Enter,
    Call,
    Return,
    /// The call that was handed over has its result.
    Finish,
    /// Gives up.
    Leave,
    /// Marks a place until the code is assembled.
    Label,
}

/// A `match` on an operation that hands the macro `$apply` a closure for each computation, so that each gets code
/// of its own. A slow path adds to `$effort`. The remaining arms are the caller's.
macro_rules! dispatch {
    ($operation:expr, $effort:ident, $apply:ident, $($rest:tt)*) => {{
        use $crate::operation::{Operation::*, flag, int32, is_truthy, max, min, power, remainder, round};
        match $operation {
            Add => $apply!(|a: f64, b: f64| a + b),
            Subtract => $apply!(|a: f64, b: f64| a - b),
            Multiply => $apply!(|a: f64, b: f64| a * b),
            Divide => $apply!(|a: f64, b: f64| a / b),
            Remainder => $apply!(|a, b| remainder(a, b, &mut $effort)),
            Power => $apply!(power),
            BitAnd => $apply!(|a, b| f64::from(int32(a) & int32(b))),
            BitOr => $apply!(|a, b| f64::from(int32(a) | int32(b))),
            BitXor => $apply!(|a, b| f64::from(int32(a) ^ int32(b))),
            ShiftLeft => $apply!(|a, b| f64::from(int32(a).wrapping_shl(int32(b) as u32))),
            ShiftRight => $apply!(|a, b| f64::from(int32(a).wrapping_shr(int32(b) as u32))),
            ShiftRightUnsigned => $apply!(|a, b| f64::from((int32(a) as u32).wrapping_shr(int32(b) as u32))),
            Imul => $apply!(|a, b| f64::from(int32(a).wrapping_mul(int32(b)))),
            Min => $apply!(min),
            Max => $apply!(max),
            Less => $apply!(|a: f64, b: f64| flag(a < b)),
            AtMost => $apply!(|a: f64, b: f64| flag(a <= b)),
            Equal => $apply!(|a: f64, b: f64| flag(a == b)),
            Move => $apply!(|_: f64, b: f64| b),
            Negate => $apply!(|_: f64, b: f64| -b),
            BitNot => $apply!(|_: f64, b| f64::from(!int32(b))),
            Not => $apply!(|_: f64, b| flag(!is_truthy(b))),
            Abs => $apply!(|_: f64, b: f64| b.abs()),
            Sqrt => $apply!(|_: f64, b: f64| b.sqrt()),
            Floor => $apply!(|_: f64, b: f64| b.floor()),
            Ceil => $apply!(|_: f64, b: f64| b.ceil()),
            Trunc => $apply!(|_: f64, b: f64| b.trunc()),
            Round => $apply!(|_: f64, b| round(b)),
            Fround => $apply!(|_: f64, b: f64| f64::from(b as f32)),
            Sign => $apply!(|_: f64, b: f64| if is_truthy(b) { b.signum() } else { b }),
            Clz32 => $apply!(|_: f64, b| f64::from(int32(b).leading_zeros())),
            $($rest)*
        }
    }};
}
pub(crate) use dispatch;

impl Operation {
    pub(crate) fn computes(self) -> bool {
        (self as u8) < Self::Library as u8
    }

    /// The test that a conditional jump makes.
    pub(crate) fn condition(self) -> Option<Self> {
        match self {
            Self::JumpOnLess => Some(Self::Less),
            Self::JumpOnAtMost => Some(Self::AtMost),
            Self::JumpOnEqual => Some(Self::Equal),
            Self::JumpOnNot => Some(Self::Not),
            _ => None,
        }
    }

    /// An operation with one operand takes `b`.
    pub(crate) fn apply(self, a: f64, b: f64, total: &mut Effort) -> f64 {
        let mut effort = 0;
        macro_rules! once {
            ($function:expr) => {
                ($function)(a, b)
            };
        }
        let result = dispatch!(self, effort, once, _ => unreachable!("{self:?} computes nothing"));
        *total += effort;
        result
    }

    /// For one value, apart from fetching the instruction.
    pub(crate) fn effort(self) -> Effort {
        use Operation::*;
        match self {
            Power => 50 * NANOSECOND,
            Call => 10 * NANOSECOND,
            Remainder => 3 * NANOSECOND,
            BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight | ShiftRightUnsigned | Imul | BitNot => 2 * NANOSECOND,
            Sqrt | Random | Round | Clz32 => 2 * NANOSECOND,
            Divide | Min | Max | Sign => NANOSECOND,
            _ => NANOSECOND / 2,
        }
    }
}

impl Library {
    #[inline]
    pub(crate) fn apply(self, argument: f64, effort: &mut Effort) -> f64 {
        /// From here on, fdlibm reduces an argument with long arithmetic.
        const LARGE: f64 = 1_647_099.0;
        *effort += NANOSECOND * if self.periodic && argument.abs() > LARGE { 70 } else { 12 };
        (self.function)(argument)
    }
}

/// Integers below this stay exact when two are added.
pub(crate) const EXACT: f64 = (1_u64 << 52) as f64;
const I64_END: f64 = (1_u64 << 63) as f64;

#[inline(always)]
pub(crate) fn flag(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}

#[inline(always)]
pub(crate) fn is_truthy(value: f64) -> bool {
    value.abs() > 0.0
}

/// Rounds a value from 0 up to `EXACT`, with no call into the maths library.
#[inline(always)]
fn nearest(value: f64) -> f64 {
    (value + EXACT) - EXACT
}

#[inline(always)]
pub(crate) fn is_exact_integer(value: f64) -> bool {
    (value.abs() < EXACT) & (nearest(value.abs()) == value.abs())
}

/// <https://tc39.es/ecma262/#sec-toint32>
#[inline(always)]
pub(crate) fn int32(value: f64) -> i32 {
    #[cold]
    fn of_huge(value: f64) -> i32 {
        let (bits, shift) = (value.to_bits(), (value.abs().to_bits() >> 52) as u32 - 1075);
        let low = (bits as i32).checked_shl(shift).unwrap_or(0);
        if value < 0.0 { low.wrapping_neg() } else { low }
    }
    if value.abs() < I64_END { value as i64 as i32 } else { of_huge(value) }
}

#[inline(always)]
pub(crate) fn remainder(a: f64, b: f64, effort: &mut Effort) -> f64 {
    #[inline(never)]
    fn slowly(a: f64, b: f64) -> (f64, Effort) {
        if a.abs() < I64_END && a.abs() >= EXACT && is_exact_integer(b) && b != 0.0 {
            return (((a as i64 % b as i64) as f64).copysign(a), 8 * NANOSECOND);
        }
        let exponent = |value: f64| value.abs().to_bits() >> 52;
        let steps = if a.is_finite() && b != 0.0 { exponent(a).saturating_sub(exponent(b)) } else { 0 };
        (a % b, (10 + steps) * NANOSECOND)
    }
    if is_exact_integer(a) & is_exact_integer(b) & (b > 0.0) {
        let rest = a.abs() - nearest(a.abs() / b) * b;
        return (rest + b * flag(rest < 0.0)).copysign(a);
    }
    let (rest, more) = slowly(a, b);
    *effort += more;
    rest
}

pub(crate) fn power(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) }
}

/// A half goes up, and the sign of zero is kept.
#[inline(always)]
pub(crate) fn round(value: f64) -> f64 {
    let floor = value.floor();
    (floor + flag(value - floor >= 0.5)).copysign(value)
}

#[inline(always)]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if a < b || a.is_nan() || (a == b && a.is_sign_negative()) { a } else { b }
}

#[inline(always)]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if a > b || a.is_nan() || (a == b && a.is_sign_positive()) { a } else { b }
}
