//! Exact sums of integer weights.
//!
//! A partial sum may overflow and yet not matter: it may never reach a goal in time, or be cancelled
//! by negative weights. So overflow is a value that spreads, and only one at the goals is looked into.

use std::ops::{Add, Mul};

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use num_traits::{One, Zero};

use super::float::BALL_EFFORT;
use super::product::Product;
use crate::limits::Budget;
use crate::number::Ball;
use crate::{Cost, Result};

/// Terms of more bits than this are not followed in the hope that they cancel.
const MOST_BITS: usize = 1 << 14;
const BIG_EFFORT: u64 = 64;

/// The sum, or `None` if it or its terms are far too large for any primitive.
pub fn sum<T>(product: &Product, weights: &[T], budget: &mut Budget) -> Result<Option<IBig>>
where
    T: Cost + Into<IBig> + TryInto<i128>,
{
    budget.add_memory(size_of::<Ball>() as u64 * weights.len() as u64)?;
    let words: Vec<_> = weights.iter().map(|&weight| Checked(weight.try_into().ok())).collect();
    if let Checked::<i128>(Some(sum)) = product.sum(&words, 2, budget)? {
        return Ok(Some(sum.into()));
    }
    drop(words);

    let ball = |weight: &T| match weight.roughly() {
        exact if exact.abs() < 2f64.powi(53) => Ball::new(exact, 0.0),
        rounded => Ball::new(rounded, f64::EPSILON),
    };
    let rough = product.sum(&weights.iter().map(ball).collect::<Vec<_>>(), BALL_EFFORT, budget)?;
    if rough.is_zero() {
        return Ok(Some(IBig::ZERO));
    }
    if rough.relative_error() < 0.5 && rough.log2() > 8.0 * size_of::<T>() as f64 + 1.0 {
        return Ok(None);
    }
    let big: Vec<_> = weights.iter().map(|&weight| Checked(Some(weight.into()))).collect();
    Ok(product.sum::<Checked<IBig>>(&big, BIG_EFFORT, budget)?.0)
}

trait Integer: Clone + PartialEq + From<u8> {
    fn plus(self, other: Self) -> Option<Self>;
    fn times(self, other: Self) -> Option<Self>;
}

impl Integer for i128 {
    #[inline]
    fn plus(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    #[inline]
    fn times(self, other: Self) -> Option<Self> {
        match (i64::try_from(self), i64::try_from(other)) {
            (Ok(a), Ok(b)) => Some(Self::from(a) * Self::from(b)),
            _ => self.checked_mul(other),
        }
    }
}

impl Integer for IBig {
    fn plus(self, other: Self) -> Option<Self> {
        Some(self + other)
    }

    fn times(self, other: Self) -> Option<Self> {
        (self.bit_len() + other.bit_len() <= MOST_BITS).then(|| self * other)
    }
}

/// An integer, or `None` for one that has overflowed. Zero times that is still zero.
#[derive(Clone, PartialEq)]
struct Checked<N>(Option<N>);

impl<N: Integer> Add for Checked<N> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.zip(other.0).and_then(|(a, b)| a.plus(b)))
    }
}

impl<N: Integer> Mul for Checked<N> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        match (self, other) {
            (Self(Some(a)), Self(Some(b))) => Self(a.times(b)),
            (a, b) if a.is_zero() || b.is_zero() => Self::zero(),
            _ => Self(None),
        }
    }
}

impl<N: Integer> Zero for Checked<N> {
    #[inline]
    fn zero() -> Self {
        Self(Some(0.into()))
    }

    #[inline]
    fn is_zero(&self) -> bool {
        *self == Self::zero()
    }
}

impl<N: Integer> One for Checked<N> {
    fn one() -> Self {
        Self(Some(1.into()))
    }
}
