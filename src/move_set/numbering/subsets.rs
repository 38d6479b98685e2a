//! Sets of one size, numbered in the combinatorial number system.

use num_traits::{FromPrimitive, ToPrimitive};

use super::check_choice;
use crate::{Error, Result};

const MOST_ITEMS: usize = u128::BITS as usize;

/// Numbers the sets of `k` items out of `n`. A set is a bit mask, and smaller masks come first.
///
/// Sets of any size need no numbering: the mask is the index.
///
/// ```
/// let boxes = moveset::Subsets::choose(2, 5)?;
/// assert_eq!((boxes.index_len(), boxes.index(0b00011), boxes.index(0b11000)), (10, 0, 9));
/// assert_eq!(boxes.unrank::<u8>(1), Some(0b00101));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subsets {
    items: usize,
    len: usize,
    /// For each size from 1, how many sets of it there are below each item.
    binomials: Vec<[usize; MOST_ITEMS]>,
}

impl Subsets {
    /// The numbering of `chosen` things out of `items`, in no order.
    ///
    /// # Errors
    /// If there are more than 128 items or fewer than are chosen, or the number of sets does not fit a `usize`.
    pub fn choose(chosen: usize, items: usize) -> Result<Self> {
        check_choice(chosen, items)?;
        if items > MOST_ITEMS {
            return Err(Error::Invalid(format!(
                "a bit mask has at most {MOST_ITEMS} items, not {items}"
            )));
        }
        // An entry that saturates is part of no index, unless the length saturates too.
        let (mut row, mut len) = ([1; MOST_ITEMS], 1);
        let mut binomials = Vec::with_capacity(chosen);
        for _ in 0..chosen {
            len = 0;
            for entry in &mut row[..items] {
                (*entry, len) = (len, usize::saturating_add(len, *entry));
            }
            binomials.push(row);
        }
        if len == usize::MAX {
            Err(Error::NumberingTooLarge)
        } else {
            Ok(Self { items, len, binomials })
        }
    }

    /// How many sets there are.
    pub fn index_len(&self) -> usize {
        self.len
    }

    /// The number of `set`, or `usize::MAX` if it is none of these sets.
    #[inline]
    pub fn index(&self, set: impl ToPrimitive) -> usize {
        let Some(mut rest) = set.to_u128() else { return usize::MAX };
        let mut valid = MOST_ITEMS - rest.leading_zeros() as usize <= self.items;
        let mut index = 0usize;
        for row in &self.binomials {
            valid &= rest != 0;
            index = index.wrapping_add(row[rest.trailing_zeros() as usize % MOST_ITEMS]);
            rest &= rest.wrapping_sub(1);
        }
        if valid && rest == 0 { index } else { usize::MAX }
    }

    /// The set whose number is `index`, or `None` if there is none or it does not fit `T`.
    pub fn unrank<T: FromPrimitive>(&self, mut index: usize) -> Option<T> {
        if index >= self.len {
            return None;
        }
        let mut set = 0;
        for row in self.binomials.iter().rev() {
            let item = row[..self.items].partition_point(|&below| below <= index) - 1;
            index -= row[item];
            set |= 1 << item;
        }
        T::from_u128(set)
    }
}
