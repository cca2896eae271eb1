//! Sines and cosines, rounded as fdlibm rounds them.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4};

use super::{high_word, polynomial, with_high_word};

/// From about here on, an angle is reduced with long arithmetic.
pub(super) const MANY_TURNS: f64 = (1 << 20) as f64 * FRAC_PI_2;
/// No loop counts this far, and `libm` differs only in a rare last digit.
const TOO_MANY_TURNS: f64 = (1_u64 << 47) as f64;

const SINE: [f64; 6] = [
    -0.16666666666666632,
    0.00833333333332249,
    -0.0001984126982985795,
    2.7557313707070068e-6,
    -2.5050760253406863e-8,
    1.58969099521155e-10,
];
const COSINE: [f64; 6] = [
    0.0416666666666666,
    -0.001388888888887411,
    2.480158728947673e-5,
    -2.7557314351390663e-7,
    2.087572321298175e-9,
    -1.1359647557788195e-11,
];
/// A quarter turn, 33 bits at a time, each with what it leaves out.
const QUARTER: [(f64, f64); 3] = [
    (1.5707963267341256, 6.077100506506192e-11),
    (6.077100506303966e-11, 2.0222662487959506e-21),
    (2.0222662487111665e-21, 8.4784276603689e-32),
];
/// A quarter turn and its inverse, in digits of 24 bits.
const QUARTER_DIGITS: [f64; 5] =
    [1.570796251296997, 7.549789415861596e-8, 5.390302529957765e-15, 3.282003415807913e-22, 1.270655753080676e-29];
const INVERSE_DIGITS: [u64; 5] = [0xa2_f983, 0x6e_4e44, 0x15_29fc, 0x27_57d1, 0xf5_34dd];
const DIGIT: i32 = 24;

/// A number of quarter turns, and the angle left over, in two parts.
struct Reduced {
    quarters: u32,
    head: f64,
    tail: f64,
}

pub(super) fn sin(angle: f64) -> f64 {
    match reduce(angle.abs()) {
        _ if high_word(angle.abs()) <= high_word(FRAC_PI_4) => small_sine(angle, None).copysign(angle),
        Some(reduced) => reduced.sine(0) * angle.signum(),
        None => libm::sin(angle),
    }
}

pub(super) fn cos(angle: f64) -> f64 {
    reduce(angle.abs()).map_or_else(|| libm::cos(angle), |reduced| reduced.sine(1))
}

impl Reduced {
    fn sine(self, more_quarters: u32) -> f64 {
        let Self { quarters, head, tail } = self;
        let quarters = quarters + more_quarters;
        let value = if quarters & 1 == 0 { small_sine(head, Some(tail)) } else { small_cosine(head, tail) };
        if quarters & 2 == 0 { value } else { -value }
    }
}

#[inline(always)]
fn small_sine(x: f64, tail: Option<f64>) -> f64 {
    let [first, others @ ..] = SINE;
    let square = x * x;
    let (cube, rest) = (square * x, polynomial(square, others));
    match tail {
        None => x + cube * (first + square * rest),
        Some(tail) => x - ((square * (0.5 * tail - cube * rest) - tail) - cube * first),
    }
}

#[inline(always)]
fn small_cosine(x: f64, tail: f64) -> f64 {
    let square = x * x;
    // This much is taken from both the 1 and the half square, so that their difference is exact.
    let shift = match high_word(x.abs()) {
        ..0x3fd3_3333 => 0.0,
        0x3fe9_0001.. => 0.28125,
        word => with_high_word(0.0, word - 0x20_0000),
    };
    (1.0 - shift) - ((0.5 * square - shift) - (square * (square * polynomial(square, COSINE)) - x * tail))
}

#[inline(always)]
fn reduce(angle: f64) -> Option<Reduced> {
    match high_word(angle) {
        word if word <= high_word(FRAC_PI_4) => Some(Reduced { quarters: 0, head: angle, tail: 0.0 }),
        word if word <= high_word(MANY_TURNS) => Some(subtract_quarters(angle)),
        _ if angle < TOO_MANY_TURNS => multiply_by_inverse(angle),
        _ => None,
    }
}

/// Cody and Waite's method: more bits of the quarter turn are used only where the leading ones cancel.
#[inline(always)]
fn subtract_quarters(angle: f64) -> Reduced {
    let quarters = (angle * FRAC_2_PI + 0.5) as u32;
    let count = f64::from(quarters);
    let (mut rest, mut excess) = (angle - count * QUARTER[0].0, count * QUARTER[0].1);
    if quarters >= 32 || high_word(angle) == high_word(count * FRAC_PI_2) {
        for ((part, left_out), bits) in [(QUARTER[1], 16), (QUARTER[2], 49)] {
            if (high_word(angle) >> 20) - (high_word((rest - excess).abs()) >> 20) <= bits {
                break;
            }
            let (before, taken) = (rest, count * part);
            rest = before - taken;
            excess = count * left_out - ((before - rest) - taken);
        }
    }
    let head = rest - excess;
    Reduced { quarters, head, tail: (rest - head) - excess }
}

/// Payne and Hanek's method. It gives up where nearly all of the fraction cancels.
fn multiply_by_inverse(angle: f64) -> Option<Reduced> {
    let digit = |number: u128, place: usize| (number >> (DIGIT as usize * place)) as u64 & 0xff_ffff;
    let significand = u128::from(angle.to_bits() & ((1 << 52) - 1) | 1 << 52) << 19;
    let digits = [2, 1, 0].map(|place| digit(significand, place));
    let column = |place: usize| (0..place.min(2) + 1).map(|at| digits[at] * INVERSE_DIGITS[place - at]).sum::<u64>();
    let product = (0..5).fold(0_u128, |above, place| (above << DIGIT).wrapping_add(column(place).into()));

    // The product counts quarter turns, and has this many bits after its point.
    let point = 6 * DIGIT - 1 - ((high_word(angle) >> 20) - 1023);
    let rounds_up = product >> (point - 1) & 1 == 1;
    let fraction = (if rounds_up { product.wrapping_neg() } else { product }) & ((1 << point) - 1);
    let scaled: [f64; 6] = std::array::from_fn(|place| {
        f64::from(digit(fraction, place) as i32) * with_high_word(0.0, (1023 + DIGIT * place as i32 - point) << 20)
    });
    // From the first digit that is not zero.
    let scaled = match scaled {
        [.., 0.0, 0.0, 0.0] => return None,
        [d, c, b, a, 0.0, 0.0] => [a, b, c, d, 0.0, 0.0],
        [e, d, c, b, a, 0.0] => [a, b, c, d, e, 0.0],
        [f, e, d, c, b, a] => [a, b, c, d, e, f],
    };
    let terms: [f64; 6] = std::array::from_fn(|at| {
        (0..at.min(4) + 1).fold(-0.0, |sum, part| sum + QUARTER_DIGITS[part] * scaled[at - part])
    });
    let head = terms.iter().rfold(-0.0, |sum, term| sum + term);
    let tail = terms[1..].iter().fold(terms[0] - head, |sum, term| sum + term);
    let sign = if rounds_up { -1.0 } else { 1.0 };
    Some(Reduced {
        quarters: (product >> point) as u32 % 4 + u32::from(rounds_up),
        head: head * sign,
        tail: tail * sign,
    })
}
