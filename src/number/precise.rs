//! A sum of float costs that knows its rounding, so that routes tie when they should.
//!
//! Summed as floats, 1 + √2 + √2 and √2 + √2 + 1 can differ, and 10¹⁷ + 1 is 10¹⁷. So the terms are
//! also added in twice the precision (a double-double), which orders the sums. Two sums tie if they
//! differ by no more than the rounding of their terms and of their float additions, and by less than
//! half of any move in them: a whole move is never rounding, so no cycle of costly moves looks free.

use std::cmp::Ordering;

use super::{Cost, Ranked, two_sum};

#[derive(Clone, Copy, Debug)]
pub struct Precise<C> {
    /// The sum as `C` adds it up.
    pub summed: C,
    high: f64,
    low: f64,
    /// How far the terms may be from the numbers that they stand for, in all.
    uncertainty: f64,
    /// Whether any term is plainly rounded. The others may then be too, however they look.
    is_rounded: bool,
    /// The least term that is not zero.
    least_term: f64,
}

impl<C: Cost> Precise<C> {
    pub fn term(cost: C) -> Self {
        let high = cost.roughly();
        let is_rounded = !cost.is_exact();
        Self {
            summed: cost,
            high,
            low: 0.0,
            // A cost is mostly the result of an operation or two, each of which rounds.
            uncertainty: if is_rounded && high.fract() != 0.0 {
                2.0 * C::EPSILON * high
            } else {
                0.0
            },
            is_rounded,
            least_term: if high > 0.0 { high } else { f64::INFINITY },
        }
    }

    /// An estimate, lowered by more than any rounding in it, so that it hides no tie.
    pub fn lower_bound(estimate: C) -> Self {
        Self { high: estimate.roughly() * (1.0 - C::EPSILON.sqrt()), ..Self::FREE }
    }

    /// How far the additions in `C` have strayed.
    fn drift(self) -> f64 {
        (self.summed.roughly() - self.high - self.low).abs()
    }
}

impl<C: Cost> Ranked for Precise<C> {
    const FREE: Self = Self {
        summed: C::FREE,
        high: 0.0,
        low: 0.0,
        uncertainty: 0.0,
        is_rounded: false,
        least_term: f64::INFINITY,
    };
    const IS_INTEGER: bool = false;
    type Rank = ((u64, i64), u64);

    fn plus(self, other: Self) -> Option<Self> {
        let (high, error) = two_sum(self.high, other.high);
        let (high, low) = two_sum(high, error + (self.low + other.low));
        high.is_finite().then_some(Self {
            summed: self.summed.plus(other.summed)?,
            high,
            low,
            uncertainty: self.uncertainty + other.uncertainty,
            is_rounded: self.is_rounded | other.is_rounded,
            least_term: self.least_term.min(other.least_term),
        })
    }

    fn rank(self, tie: u64) -> Self::Rank {
        let size = self.low.abs().to_bits() as i64;
        ((self.high.to_bits(), if self.low < 0.0 { -size } else { size }), tie)
    }

    fn unrank(((high, _), tie): Self::Rank) -> (Self, u64) {
        (Self { high: f64::from_bits(high), ..Self::FREE }, tie)
    }

    fn roughly(self) -> f64 {
        self.high
    }

    fn ties(self, other: Self) -> bool {
        let gap = ((self.high - other.high) + (self.low - other.low)).abs();
        let least_move = self.least_term.min(other.least_term);
        // The precise sums are free of drift, and a vast term is mostly one that both sums share. So
        // these are forgiven only where they are plainly small.
        let hidden =
            if self.is_rounded | other.is_rounded { 4.0 * C::EPSILON * self.high } else { 0.0 };
        let drift = (self.drift() + other.drift() + hidden).min(least_move / 1024.0);
        gap <= (self.uncertainty + other.uncertainty + drift).min(least_move / 2.0)
    }

    fn ceiling(self) -> Self {
        let margin = (self.high * C::EPSILON.sqrt()).min(self.least_term / 2.0);
        self.plus(Self { high: margin, ..Self::FREE }).unwrap_or(self)
    }
}

impl<C> PartialEq for Precise<C> {
    fn eq(&self, other: &Self) -> bool {
        (self.high, self.low) == (other.high, other.low)
    }
}

impl<C> PartialOrd for Precise<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (self.high, self.low).partial_cmp(&(other.high, other.low))
    }
}
