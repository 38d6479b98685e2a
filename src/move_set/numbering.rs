//! Numberings for [`indexed`](crate::MoveSetExt::indexed) that are easy to get wrong by hand.
//!
//! A value that has no number gets `usize::MAX`, which the engines report as out of range.

use num_traits::ToPrimitive;

use crate::{Error, Result};

/// Numbers the orderings of `0..n`, in lexicographic order.
///
/// ```
/// let orders = moveset::Permutations::of(3)?;
/// assert_eq!((orders.index_len(), orders.index(&[0, 1, 2]), orders.index(&[2, 1, 0])), (6, 0, 5));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Permutations {
    items: usize,
    len: usize,
}

impl Permutations {
    /// The numbering of `items` things.
    ///
    /// # Errors
    /// If the factorial of `items` does not fit a `usize`: past 20 on a 64-bit machine.
    pub fn of(items: usize) -> Result<Self> {
        Ok(Self { items, len: product(1..=items)? })
    }

    /// How many orderings there are.
    pub fn index_len(&self) -> usize {
        self.len
    }

    /// The number of `order`, or `usize::MAX` if it is no ordering of `0..n`.
    #[inline]
    pub fn index<T: ToPrimitive>(&self, order: &[T]) -> usize {
        // Five bits for each of up to 25 items count the smaller items already seen, which spares
        // a population count: most builds lack that instruction.
        const ONES: u128 = (u128::MAX / 31) >> 3;
        const NIBBLES: u64 = u64::MAX / 15;
        if order.len() != self.items {
            return usize::MAX;
        }
        let (mut index, mut seen, mut valid) = (0usize, 0u32, true);
        let (mut few, mut many) = (0u64, 0u128);
        for (place, item) in order.iter().enumerate() {
            let item = item.to_usize().unwrap_or(usize::MAX);
            valid &= item < order.len();
            let smaller = if order.len() <= 16 {
                let shift = 4 * (item % 16);
                few = few.wrapping_add(NIBBLES << 4 << shift);
                (few >> shift) as usize % 16
            } else {
                let shift = 5 * item.min(24);
                many = many.wrapping_add(ONES << 5 << shift);
                (many >> shift) as usize % 32
            };
            index =
                index.wrapping_mul(order.len() - place).wrapping_add(item.wrapping_sub(smaller));
            seen |= 1 << (item % 32);
        }
        if valid && seen == (1 << order.len()) - 1 { index } else { usize::MAX }
    }
}

/// Numbers states made of `N` small fields, each counting from 0 up to its own size.
///
/// ```
/// let cart = moveset::Fields::new([300, 300, 4])?; // x, y and a heading
/// assert_eq!(cart.index_len(), 360_000);
/// assert_eq!(cart.index([0, 1, 2]), 6);
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fields<const N: usize> {
    sizes: [usize; N],
    len: usize,
}

impl<const N: usize> Fields<N> {
    /// The numbering of fields with these sizes.
    ///
    /// # Errors
    /// If the product of the sizes does not fit a `usize`.
    pub fn new(sizes: [usize; N]) -> Result<Self> {
        Ok(Self { sizes, len: product(sizes)? })
    }

    /// How many combinations there are.
    pub fn index_len(&self) -> usize {
        self.len
    }

    /// The number of a combination, or `usize::MAX` if a value is negative or not below its size.
    #[inline]
    pub fn index<T: ToPrimitive>(&self, values: [T; N]) -> usize {
        let (mut index, mut valid) = (0usize, true);
        for (value, &size) in values.iter().zip(&self.sizes) {
            let value = value.to_usize().unwrap_or(usize::MAX);
            valid &= value < size;
            index = index.wrapping_mul(size).wrapping_add(value);
        }
        if valid { index } else { usize::MAX }
    }
}

fn product(factors: impl IntoIterator<Item = usize>) -> Result<usize> {
    factors.into_iter().try_fold(1, usize::checked_mul).ok_or(Error::NumberingTooLarge)
}
