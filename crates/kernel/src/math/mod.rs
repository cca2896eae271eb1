//! The functions of `Math` whose last digit depends on the method. The engine uses these too, so the two agree.
//!
//! V8's descend from fdlibm, and so do the `libm` crate's, but that has since rearranged the commonest ones.

mod logarithm;
mod trigonometry;

use crate::meter::{Effort, NANOSECOND};

#[derive(Clone, Copy, Debug)]
pub struct Library {
    /// From the global object.
    pub path: &'static str,
    pub function: fn(f64) -> f64,
    /// In real nanoseconds: for an ordinary argument, and for one of many turns.
    effort: [u8; 2],
}

const fn library(path: &'static str, function: fn(f64) -> f64, effort: [u8; 2]) -> Library {
    Library { path, function, effort }
}

pub const LIBRARY: [Library; 19] = [
    library("Math.acos", libm::acos, [12; 2]),
    library("Math.acosh", libm::acosh, [15; 2]),
    library("Math.asin", libm::asin, [12; 2]),
    library("Math.asinh", libm::asinh, [15; 2]),
    library("Math.atan", libm::atan, [10; 2]),
    library("Math.atanh", libm::atanh, [15; 2]),
    library("Math.cbrt", f64::cbrt, [25; 2]),
    library("Math.cos", trigonometry::cos, [15, 45]),
    library("Math.cosh", libm::cosh, [15; 2]),
    library("Math.exp", |power| if power == 1.0 { std::f64::consts::E } else { libm::exp(power) }, [10; 2]),
    library("Math.expm1", libm::expm1, [12; 2]),
    library("Math.log", logarithm::natural, [8; 2]),
    library("Math.log10", logarithm::decimal, [12; 2]),
    library("Math.log1p", libm::log1p, [12; 2]),
    library("Math.log2", libm::log2, [10; 2]),
    library("Math.sin", trigonometry::sin, [15, 45]),
    library("Math.sinh", libm::sinh, [15; 2]),
    library("Math.tan", libm::tan, [20, 160]),
    library("Math.tanh", f64::tanh, [15; 2]),
];

impl Library {
    #[inline]
    pub(crate) fn apply(&self, argument: f64, effort: &mut Effort) -> f64 {
        *effort += NANOSECOND * Effort::from(self.effort[usize::from(argument.abs() > trigonometry::MANY_TURNS)]);
        (self.function)(argument)
    }
}

/// The sign, the exponent and the first 20 bits of the fraction.
fn high_word(value: f64) -> i32 {
    (value.to_bits() >> 32) as i32
}

fn with_high_word(value: f64, word: i32) -> f64 {
    f64::from_bits((word as u64) << 32 | value.to_bits() & 0xffff_ffff)
}

/// Horner's rule, with the constant term first.
#[inline(always)]
fn polynomial<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    coefficients[..N - 1].iter().rfold(coefficients[N - 1], |rest, coefficient| coefficient + x * rest)
}
