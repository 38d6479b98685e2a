//! Orderings, numbered by their Lehmer codes.

use num_traits::{FromPrimitive, ToPrimitive};

use super::{check_choice, product};
use crate::Result;

/// Numbers the orderings of `0..n`, or of `k` of those items, in lexicographic order.
///
/// ```
/// use moveset::Permutations;
///
/// let orders = Permutations::of(3)?;
/// assert_eq!((orders.index_len(), orders.index(&[0, 1, 2]), orders.index(&[2, 1, 0])), (6, 0, 5));
///
/// let squares_of_two_tiles = Permutations::choose(2, 16)?;
/// assert_eq!((squares_of_two_tiles.index_len(), squares_of_two_tiles.index(&[1, 0])), (240, 15));
/// assert_eq!(squares_of_two_tiles.unrank::<u8>(239), Some(vec![15, 14]));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Permutations {
    chosen: usize,
    items: usize,
    len: usize,
}

impl Permutations {
    /// The numbering of `items` things.
    ///
    /// # Errors
    /// If the factorial of `items` does not fit a `usize`: past 20 on a 64-bit machine.
    #[inline]
    pub fn of(items: usize) -> Result<Self> {
        Self::choose(items, items)
    }

    /// The numbering of `chosen` different things out of `items`, in order.
    ///
    /// # Errors
    /// If there are fewer items than are chosen, or the number of orderings does not fit a `usize`.
    #[inline]
    pub fn choose(chosen: usize, items: usize) -> Result<Self> {
        check_choice(chosen, items)?;
        Ok(Self { chosen, items, len: product((0..chosen).map(|place| items - place))? })
    }

    /// How many orderings there are.
    pub fn index_len(&self) -> usize {
        self.len
    }

    /// The number of `order`, or `usize::MAX` if it is none of these orderings.
    #[inline]
    pub fn index<T: ToPrimitive>(&self, order: &[T]) -> usize {
        const NIBBLES: u64 = u64::MAX / 15;
        if order.len() != self.chosen {
            return usize::MAX;
        } else if self.items > 16 {
            return self.index_by_pairs(order).unwrap_or(usize::MAX);
        }
        // Four bits for each item count the smaller items already seen, which spares a population count:
        // most builds lack that instruction.
        let (mut index, mut smaller, mut valid) = (0usize, 0u64, true);
        let (mut seen, mut sum) = (0u32, 0u32);
        for (place, item) in order.iter().enumerate() {
            let item = item.to_usize().unwrap_or(usize::MAX);
            valid &= item < self.items;
            let (item, shift) = (item % 16, 4 * (item % 16));
            let digit = item.wrapping_sub((smaller >> shift) as usize % 16);
            index = index.wrapping_mul(self.items - place).wrapping_add(digit);
            smaller = smaller.wrapping_add(NIBBLES << 4 << shift);
            seen |= 1 << item;
            sum += 1 << item;
        }
        if valid && seen == sum { index } else { usize::MAX }
    }

    /// There are at most 20 places, however many the items.
    fn index_by_pairs<T: ToPrimitive>(&self, order: &[T]) -> Option<usize> {
        let mut index = 0;
        for (place, item) in order.iter().enumerate() {
            let item = item.to_usize().filter(|&item| item < self.items)?;
            let earlier = order[..place].iter().filter_map(T::to_usize);
            if earlier.clone().any(|other| other == item) {
                return None;
            }
            index = index * (self.items - place)
                + (item - earlier.filter(|&other| other < item).count());
        }
        Some(index)
    }

    /// The ordering whose number is `index`, or `None` if there is none or an item does not fit `T`.
    pub fn unrank<T: FromPrimitive>(&self, mut index: usize) -> Option<Vec<T>> {
        if index >= self.len {
            return None;
        }
        let mut order = vec![0; self.chosen];
        for place in (0..self.chosen).rev() {
            let item = index % (self.items - place);
            index /= self.items - place;
            order[place] = item;
            order[place + 1..].iter_mut().for_each(|later| *later += usize::from(*later >= item));
        }
        order.into_iter().map(T::from_usize).collect()
    }
}
