//! Numberings for [`indexed`](crate::MoveSetExt::indexed) that are easy to get wrong by hand.
//!
//! A value that has no number gets `usize::MAX`, which the engines report as out of range.

mod fields;
mod permutations;
mod subsets;

pub use fields::{Field, Fields};
pub use permutations::Permutations;
pub use subsets::Subsets;

use crate::{Error, Result};

fn product(factors: impl IntoIterator<Item = usize>) -> Result<usize> {
    factors.into_iter().try_fold(1, usize::checked_mul).ok_or(Error::NumberingTooLarge)
}

fn check_choice(chosen: usize, items: usize) -> Result<()> {
    match chosen <= items {
        true => Ok(()),
        false => Err(Error::Invalid(format!("{chosen} items cannot be chosen from {items}"))),
    }
}
