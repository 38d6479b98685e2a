//! Ball arithmetic: a real number as a midpoint, and a radius within which it is sure to lie.
//!
//! The midpoint is a double-double, of about 106 bits, and has an exponent of its own that nothing
//! overflows. An operation that does not round adds nothing to the radius.

use std::ops::{Add, Mul};

use num_traits::{One, Zero};

/// The number (`high` + `low` ± `radius`) · 2^(256 · `scale`). Unless it is zero, the greater of
/// |`high`| and `radius` is within 2^±128, so that products neither overflow nor underflow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ball {
    high: f64,
    low: f64,
    radius: f64,
    scale: i128,
}

const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// The least radius of a ball that is not a plain float. It covers any underflow in the low parts.
const LEAST_RADIUS: f64 = power_of_two(-600);

/// The rounded sum and its error, which together are exact (Knuth).
#[inline(always)]
pub fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let from_b = sum - a;
    (sum, (a - (sum - from_b)) + (b - from_b))
}

impl Ball {
    /// A finite `value`, give or take `relative_error` of it.
    pub fn new(value: f64, relative_error: f64) -> Self {
        let exact = Self { high: value, ..Self::default() }.normalised();
        Self { radius: exact.high.abs() * relative_error, ..exact }
    }

    /// The radius over the size of the midpoint; 0 for an exact zero.
    pub fn relative_error(self) -> f64 {
        if self.radius == 0.0 { 0.0 } else { self.radius / self.high.abs() }
    }

    /// The base-2 logarithm of the size of the midpoint.
    pub fn log2(self) -> f64 {
        self.high.abs().log2() + 256.0 * self.scale as f64
    }

    /// The midpoint, which may overflow or underflow.
    pub fn midpoint(self) -> f64 {
        let unit = power_of_two(256 * self.scale.signum() as i32);
        (0..self.scale.abs().min(8)).fold(self.high, |value, _| value * unit)
    }

    /// The same number, written with a scale that is one more or one less.
    #[inline]
    fn rescaled(self, by: i32) -> Self {
        let factor = power_of_two(-256 * by);
        Self {
            high: self.high * factor,
            low: self.low * factor,
            radius: self.radius * factor,
            scale: self.scale + i128::from(by),
        }
    }

    #[inline]
    fn normalised(mut self) -> Self {
        while !self.is_zero() {
            match self.high.abs().max(self.radius) {
                size if size >= power_of_two(128) => self = self.rescaled(1),
                size if size < power_of_two(-128) => self = self.rescaled(-1),
                _ => break,
            }
        }
        if self.radius > 0.0 || self.low != 0.0 {
            self.radius = self.radius.max(LEAST_RADIUS);
        }
        self
    }

    /// `high` plus three far smaller `terms`, whose sum is the only part that rounds.
    #[inline]
    fn from_parts(high: f64, terms: [f64; 3], radius: f64, scale: i128) -> Self {
        let [a, b, c] = terms;
        let rounding = 2.0 * f64::EPSILON * (a.abs() + b.abs() + c.abs());
        let (high, low) = two_sum(high, a + b + c);
        Self { high, low, radius: radius + rounding, scale }.normalised()
    }
}

impl Add for Ball {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self };
        }
        let (large, small) = if self.scale >= other.scale { (self, other) } else { (other, self) };
        let small = match large.scale - small.scale {
            0 => small,
            1 => small.rescaled(1),
            _ => Self { radius: power_of_two(129 - 512), ..Self::default() },
        };
        let (high, error) = two_sum(large.high, small.high);
        let radius = large.radius + small.radius;
        Self::from_parts(high, [error, large.low, small.low], radius, large.scale)
    }
}

impl Mul for Ball {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return Self::zero();
        }
        let high = self.high * other.high;
        let error = self.high.mul_add(other.high, -high);
        let spread =
            self.high.abs() * other.radius + (other.high.abs() + other.radius) * self.radius;
        let radius = spread + (self.low * other.low).abs();
        let terms = [error, self.high * other.low, self.low * other.high];
        Self::from_parts(high, terms, radius, self.scale + other.scale)
    }
}

impl Zero for Ball {
    fn zero() -> Self {
        Self::default()
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.high == 0.0 && self.radius == 0.0
    }
}

impl One for Ball {
    fn one() -> Self {
        Self::new(1.0, 0.0)
    }
}
