//! What an instruction can do, with JavaScript's arithmetic on doubles. A boolean is 0 or 1.

use crate::meter::{DISPATCH, Effort, NANOSECOND};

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

    /// For one value of a block.
    pub(crate) fn effort(self) -> Effort {
        use Operation::*;
        match self {
            Power => 30 * NANOSECOND,
            Call | Random => 5 * NANOSECOND,
            Remainder => 4 * NANOSECOND,
            BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight | ShiftRightUnsigned | Imul | BitNot => 2 * NANOSECOND,
            Divide | Sqrt | Round | Clz32 => 2 * NANOSECOND,
            Min | Max | Sign => NANOSECOND,
            _ => NANOSECOND / 2,
        }
    }

    /// As one instruction, whose result the next may have to wait for.
    pub(crate) fn effort_alone(self) -> Effort {
        DISPATCH + 2 * self.effort()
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

/// The value as an integer, if it is a whole number from +0 up to `EXACT`. A cast would take several times as long.
#[inline(always)]
fn natural(value: f64) -> Option<u64> {
    let shifted = value + EXACT;
    (value.to_bits() < EXACT.to_bits() && shifted - EXACT == value).then(|| shifted.to_bits() - EXACT.to_bits())
}

pub(crate) fn is_exact_integer(value: f64) -> bool {
    natural(value.abs()).is_some()
}

/// <https://tc39.es/ecma262/#sec-toint32>
#[inline(always)]
pub(crate) fn int32(value: f64) -> i32 {
    #[inline(never)]
    fn slowly(value: f64) -> i32 {
        if value.abs() < I64_END {
            return value as i64 as i32;
        }
        let shift = (value.abs().to_bits() >> 52) as u32 - 1075;
        let low = (value.to_bits() as i32).checked_shl(shift).unwrap_or(0);
        if value < 0.0 { low.wrapping_neg() } else { low }
    }
    // Added to this, a whole number of either sign lands in the low bits.
    const MIDDLE: f64 = EXACT * 1.5;
    let shifted = value + MIDDLE;
    if value.abs() < EXACT / 2.0 && shifted - MIDDLE == value { shifted.to_bits() as i32 } else { slowly(value) }
}

#[inline(always)]
pub(crate) fn remainder(a: f64, b: f64, effort: &mut Effort) -> f64 {
    #[inline(never)]
    fn slowly(a: f64, b: f64) -> (f64, Effort) {
        if a.abs() < I64_END && (a.abs() >= EXACT || is_exact_integer(a)) && is_exact_integer(b) && b != 0.0 {
            return (((a as i64 % b as i64) as f64).copysign(a), 8 * NANOSECOND);
        }
        let exponent = |value: f64| value.abs().to_bits() >> 52;
        let steps = if a.is_finite() && b != 0.0 { exponent(a).saturating_sub(exponent(b)) } else { 0 };
        (a % b, (10 + steps) * NANOSECOND)
    }
    if let (Some(a), Some(b @ 1..)) = (natural(a), natural(b)) {
        return f64::from_bits(EXACT.to_bits() | (a % b)) - EXACT;
    }
    let (rest, more) = slowly(a, b);
    *effort += more;
    rest
}

/// `Math.pow`, with V8's short cuts, which round otherwise than a platform's library may.
pub fn power(base: f64, exponent: f64) -> f64 {
    match exponent {
        2.0 => base * base,
        0.5 if base > 0.0 => base.sqrt(),
        _ if base.abs() == 1.0 && !exponent.is_finite() => f64::NAN,
        _ => base.powf(exponent),
    }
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
