//! Logarithms, rounded as fdlibm rounds them.

use super::{high_word, polynomial, with_high_word};

const FRACTION: i32 = 0xf_ffff;
const BIAS: i32 = 1023;

/// Each in two parts, of which the first can be multiplied by an exponent exactly.
const LN_2: [f64; 2] = [0.6931471803691238, 1.9082149292705877e-10];
const LOG10_2: [f64; 2] = [0.30102999566361177, 3.694239077158931e-13];
/// The series in `s²` for `ln((1 + s) / (1 - s))`, by alternate terms.
const ODD: [f64; 4] = [0.6666666666666735, 0.2857142874366239, 0.1818357216161805, 0.14798198605116586];
const EVEN: [f64; 3] = [0.3999999999940942, 0.22222198432149784, 0.15313837699209373];

fn is_ordinary(x: f64) -> bool {
    x.is_normal() && x > 0.0
}

pub(super) fn natural(x: f64) -> f64 {
    if !is_ordinary(x) {
        return libm::log(x);
    }
    // x is (1 + f) times 2 to the k, with 1 + f between the roots of a half and of two.
    let fraction = high_word(x) & FRACTION;
    let halves = (fraction + 0x9_5f64) >> 20;
    let k = f64::from((high_word(x) >> 20) - BIAS + halves);
    let f = with_high_word(x, fraction | (BIAS - halves) << 20) - 1.0;
    let shortfall = if (fraction + 2) & FRACTION < 3 {
        f * f * (0.5 - (1.0 / 3.0) * f) - k * LN_2[1]
    } else {
        let s = f / (2.0 + f);
        let (z, half_square) = (s * s, 0.5 * f * f);
        let rest = z * polynomial(z * z, ODD) + (z * z) * polynomial(z * z, EVEN);
        if (0x6_147a..=0x6_b851).contains(&fraction) {
            half_square - (s * (half_square + rest) + k * LN_2[1])
        } else {
            s * (f - rest) - k * LN_2[1]
        }
    };
    k * LN_2[0] - (shortfall - f)
}

pub(super) fn decimal(x: f64) -> f64 {
    if !is_ordinary(x) {
        return libm::log10(x);
    }
    let exponent = (high_word(x) >> 20) - BIAS;
    let halves = i32::from(exponent < 0);
    let (k, rest) = (f64::from(exponent + halves), with_high_word(x, high_word(x) & FRACTION | (BIAS - halves) << 20));
    (k * LOG10_2[1] + std::f64::consts::LOG10_E * natural(rest)) + k * LOG10_2[0]
}
