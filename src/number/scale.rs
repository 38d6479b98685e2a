//! The whole units in which a board adds up its costs, so that ties are exact.

use std::f64::consts::SQRT_2;

use super::Length;
use crate::{Error, Result};

/// What a move multiplies the cost of a cell by. They are in order of size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Price {
    Free,
    One,
    RootTwo,
    Several(u16),
}

impl From<u16> for Price {
    fn from(price: u16) -> Self {
        match price {
            0 => Self::Free,
            1 => Self::One,
            _ => Self::Several(price),
        }
    }
}

impl Price {
    #[inline]
    fn in_units(self, [one, root_two]: [u64; 2]) -> u64 {
        match self {
            Self::Free => 0,
            Self::One => one,
            Self::RootTwo => root_two,
            Self::Several(times) => u64::from(times) * one,
        }
    }
}

/// The convergent of √2 in which 32-bit kernels measure plain ground. As with [`Length`], sums with
/// fewer diagonals than its denominator compare truly.
const SHORT: [u64; 2] = [33_461, 47_321];

/// Rounding in a range that a user asks for is forgiven up to this share.
const RANGE_ROUNDING: f64 = 1e-13;

/// Past this cost an `f64` does not hold every whole number.
const LARGEST_COST: u64 = 1 << 53;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// No price is √2.
    Whole,
    /// On terrain √2 is 99/70.
    Seventieths,
    /// The units of [`Length`].
    Exact,
}

impl Scale {
    /// The units in 1 and in √2.
    #[inline]
    fn basis(self) -> [u64; 2] {
        match self {
            Self::Whole => [1, 1],
            Self::Seventieths => [70, 99],
            Self::Exact => [Length::STRAIGHT, Length::DIAGONAL],
        }
    }

    #[inline]
    pub fn units(self, price: Price) -> u64 {
        price.in_units(self.basis())
    }

    /// The cost in units, not rounded.
    #[inline]
    pub fn to_units(self, cost: f64) -> f64 {
        cost * self.basis()[0] as f64
    }

    /// What one move costs that pays for a cell of cost `ground`.
    #[inline]
    pub fn cost_of_move(self, price: Price, ground: u16) -> f64 {
        match (self, price) {
            (Self::Exact, Price::RootTwo) => SQRT_2,
            (Self::Seventieths, Price::RootTwo) => 99.0 * f64::from(ground) / 70.0,
            _ => (Self::Whole.units(price) * u64::from(ground)) as f64,
        }
    }

    #[inline]
    pub fn to_cost(self, units: u64) -> Result<f64> {
        match self {
            Self::Exact => Ok(Length::to_f64(units)),
            _ if units > LARGEST_COST * self.basis()[0] => {
                Err(Error::CostOverflow { type_name: "f64" })
            }
            _ => Ok(units as f64 / self.basis()[0] as f64),
        }
    }

    /// The most units that cost at most `cost`.
    pub fn allowance(self, cost: f64) -> u64 {
        let error_of_convergent = if self == Self::Exact { 0.5 } else { 0.0 };
        (self.to_units(cost) * (1.0 + RANGE_ROUNDING) + error_of_convergent) as u64
    }

    /// A price in the units of the 32-bit kernels.
    pub fn short_units(self, price: Price) -> u32 {
        price.in_units(if self == Self::Exact { SHORT } else { self.basis() }) as u32
    }

    /// The greatest sum that is sure to compare truly in those units.
    pub fn short_ceiling(self) -> u32 {
        if self == Self::Exact { (SHORT[0] * SHORT[0]) as u32 } else { u32::MAX }
    }

    /// The cost of a sum in those units.
    #[inline]
    pub fn short_cost(self, short: u32) -> f64 {
        match self {
            Self::Exact => {
                let [straights, diagonals] = split(short.into());
                straights as f64 + diagonals as f64 * SQRT_2
            }
            Self::Seventieths => f64::from(short) / 70.0,
            Self::Whole => short.into(),
        }
    }

    /// As [`allowance`](Self::allowance), in those units.
    pub fn short_allowance(self, cost: f64) -> u64 {
        if self != Self::Exact {
            return self.allowance(cost);
        }
        // A sum is less than half a unit from its true cost, so only the two nearest are in doubt.
        let near = (cost * SHORT[0] as f64).min(u32::MAX.into()) as u64;
        let is_within = |&short: &u64| {
            let is_a_sum = split(short)[0] >= 0 && short <= self.short_ceiling().into();
            !is_a_sum || self.short_cost(short as u32) <= cost * (1.0 + RANGE_ROUNDING)
        };
        (near..=near + 1).take_while(is_within).last().unwrap_or(near.saturating_sub(1))
    }
}

/// The straight and the diagonal moves in a sum of [`SHORT`] units.
#[inline]
fn split(short: u64) -> [i64; 2] {
    // The diagonal's square is −1 modulo the straight, so its inverse is its negative.
    let [straight, diagonal] = SHORT;
    let diagonals = short % straight * (2 * straight - diagonal) % straight;
    [(short as i64 - (diagonals * diagonal) as i64) / straight as i64, diagonals as i64]
}
