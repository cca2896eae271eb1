//! Adds up evenly spaced integers with the rounding that adding them one by one would give.
//!
//! Between two powers of two, every total is a multiple of one unit, and what an addition loses depends only on the
//! total and the term modulo two units. So the losses repeat, and one period of them, measured, stands for the rest.

use crate::meter::{Effort, NANOSECOND};

/// Beyond this, a period is too long to measure.
const LARGEST_TOTAL: f64 = (1_u128 << 70) as f64;

pub(super) struct Series {
    total: f64,
    term: f64,
    step: f64,
    left: u64,
}

impl Series {
    /// The terms must be exact integers. There is no series unless the total is whole and only grows.
    pub fn new(total: f64, term: f64, step: f64, count: u64) -> Option<Self> {
        let last = term + step * (count - 1) as f64;
        let grows = total.is_sign_positive() && total.fract() == 0.0 && term.min(last) >= 0.0;
        (grows && total + term.max(last) * (count as f64) < LARGEST_TOTAL).then_some(Self {
            total,
            term,
            step,
            left: count,
        })
    }

    pub fn sum(mut self, effort: &mut Effort) -> f64 {
        while self.left > 0 {
            let unit = (self.total.next_up() - self.total).max(1.0) as i128;
            // Twice the terms' own period, since the total's last bit may flip in one.
            let (period, end) = ((4 * unit) as u64, unit << f64::MANTISSA_DIGITS);
            let (before, exact) = (self.total as i128, self.exactly(period));
            for _ in 0..period.min(self.left) {
                (self.total, self.term, self.left) = (self.total + self.term, self.term + self.step, self.left - 1);
            }
            *effort += (period + 100) * NANOSECOND;
            let total = self.total as i128;
            if (total - before) % (2 * unit) != 0 {
                continue;
            }
            let loss = exact - (total - before);
            let after = |periods: u64| total + self.exactly(periods * period) - loss * i128::from(periods);
            let mut halves = std::iter::successors(Some(self.left / period), |periods| Some(periods / 2));
            let periods = halves.find(|&periods| periods == 0 || total < end && after(periods) < end).unwrap_or(0);
            self.total = after(periods) as f64;
            self.term += self.step * (periods * period) as f64;
            self.left -= periods * period;
        }
        self.total
    }

    /// The sum of the next terms, with no rounding.
    fn exactly(&self, count: u64) -> i128 {
        let count = i128::from(count);
        self.term as i128 * count + self.step as i128 * (count * (count - 1) / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::Series;

    #[test]
    fn a_series_rounds_as_its_additions_would() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let (count, step) = (random.u64(1..40_000), random.i32(-9..10) << random.u8(..12));
            let term = (random.u64(..1 << 50) >> random.u8(..50)) as f64 + f64::from(-step.min(0)) * count as f64;
            // Just under a power of two, so that many of them cross it.
            let total = (2_f64.powi(random.i32(50..63)) - (term * count as f64 * random.f64()).floor()).max(0.0);
            let expected = (0..count).fold(total, |total, index| total + (term + f64::from(step) * index as f64));
            let sum = Series::new(total, term, step.into(), count).unwrap().sum(&mut 0);
            assert_eq!(sum, expected, "{total} and {count} terms from {term} by {step}");
        }
    }
}
