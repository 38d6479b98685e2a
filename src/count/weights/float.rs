//! Sums of float weights, to a stated number of digits.
//!
//! Plain `f64` serves where a bound made beforehand shows that it will do. Otherwise the sum is made in
//! ball arithmetic, which tells how far it can be trusted. A weight such as ⅙ is itself rounded, and
//! over enough steps that alone changes the sum, so it starts as a ball of half its last place.

use std::fmt::Display;

use num_traits::{Float, NumCast, Zero};

use super::product::Product;
use crate::limits::Budget;
use crate::number::Ball;
use crate::{Cost, Error, Result};

/// How much slower balls are than floats.
pub const BALL_EFFORT: u64 = 8;

pub fn sum<T: Cost + Display + Float>(
    product: &Product,
    weights: &[T],
    digits: u32,
    budget: &mut Budget,
) -> Result<T> {
    let imprecise =
        |cause| Error::Imprecise { type_name: std::any::type_name::<T>(), digits, cause };
    if let Some(weight) = weights.iter().find(|weight| !weight.is_finite()) {
        return Err(imprecise(format!("a move on the way weighs {weight}")));
    }
    budget.add_memory(size_of::<f64>() as u64 * weights.len() as u64)?;
    let wide: Vec<f64> = weights.iter().map(|weight| weight.roughly()).collect();
    let tolerance = 0.5 * 0.1.powi(digits as i32);
    let weight_error = T::EPSILON / 2.0;
    let spare = tolerance - product.steps as f64 * weight_error;

    let sum = match in_floats(product, &wide, spare, budget)? {
        Some(sum) => Ball::new(sum, 0.0),
        None => {
            budget.add_memory(size_of::<Ball>() as u64 * weights.len() as u64)?;
            let error = |weight: &T| if weight.is_exact() { 0.0 } else { weight_error };
            let balls = weights.iter().map(|weight| Ball::new(weight.roughly(), error(weight)));
            product.sum(&balls.collect::<Vec<_>>(), BALL_EFFORT, budget)?
        }
    };
    if sum.relative_error() > tolerance {
        let cause = match wide.iter().any(|&weight| weight < 0.0) {
            true => "its terms cancel to less than their rounding",
            false => "the rounding of the weights adds up over so many steps",
        };
        return Err(imprecise(format!("{cause}; use an exact type")));
    }
    let narrowed = <T as NumCast>::from(sum.midpoint()).filter(|&narrowed| narrowed.is_normal());
    narrowed.or(sum.is_zero().then(T::zero)).ok_or_else(|| {
        let exponent = (sum.log2() * std::f64::consts::LOG10_2).round();
        imprecise(format!("its size is about 1e{exponent}, which is out of range"))
    })
}

/// The sum in plain floats, if they are sure to add no more than `tolerance` of relative error.
fn in_floats(
    product: &Product,
    weights: &[f64],
    tolerance: f64,
    budget: &mut Budget,
) -> Result<Option<f64>> {
    // With no negative term nothing cancels, so relative errors merely add up.
    if weights.iter().any(|&weight| weight < 0.0)
        || product.roundings() * f64::EPSILON / 2.0 > tolerance
    {
        return Ok(None);
    }
    let sum = product.sum(weights, 1, budget)?;

    let steps = product.steps as f64;
    // Just below the lightest weight that is not zero: floats sort as their bits do, and zero wraps round.
    let lightest = weights
        .iter()
        .map(|weight| weight.to_bits().wrapping_sub(1))
        .fold(1f64.to_bits(), u64::min);
    let lightest = f64::from_bits(lightest);
    let never_underflows = steps * lightest.log2() > -1000.0;
    // An underflow loses less than 2⁻¹⁰⁷⁴, fewer than 2¹⁴⁰ times, and each step after it multiplies
    // the loss by at most the sum of a row.
    let heaviest_row = || product.rows(weights).map(|row| row.iter().sum()).fold(1.0, f64::max);
    let outweighs_underflow = || sum.log2() > steps * heaviest_row().log2() - 900.0;
    Ok((sum.is_finite() && (never_underflows || outweighs_underflow())).then_some(sum))
}
