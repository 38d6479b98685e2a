//! A result with one entry for each index.

use std::any::type_name;
use std::fmt;

use num_traits::bounds::UpperBounded;

use crate::limits::Budget;
use crate::{Cost, Error, MoveSet, Result};

/// What a [`Table`] can hold: any primitive integer or float.
pub trait Entry: Cost + UpperBounded {}

impl<T: Cost + UpperBounded> Entry for T {}

/// A distance or a cost `T` for each [index](crate::MoveSetExt::indexed) of a move set; see
/// [`Bfs::table`](crate::Bfs::table). It borrows nothing, and stores no states: only one `T` for each index.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Table<T> {
    /// The greatest value stands for none.
    entries: Vec<T>,
    len: usize,
}

#[expect(clippy::len_without_is_empty, reason = "a start is always there")]
impl<T: Entry> Table<T> {
    /// The value at `index`, if its state was reached.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        self.entries.get(index).copied().filter(|&entry| entry != T::max_value())
    }

    /// The number of states reached.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of indices, reached or not.
    #[inline]
    pub fn index_len(&self) -> usize {
        self.entries.len()
    }

    /// The greatest value among the states reached.
    ///
    /// # Complexity
    /// O(i) for i indices: it reads the whole table.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// assert_eq!(bfs(&board, Cell::new(0, 0)).table::<u8>()?.max(), 4);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn max(&self) -> T {
        self.iter().fold(T::FREE, |most, (_, value)| if value > most { value } else { most })
    }

    /// Each index that was reached, with its value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, T)> {
        (0..self.entries.len()).filter_map(|index| Some((index, self.get(index)?)))
    }

    /// Every entry, with `T::MAX` for the indices that were not reached.
    pub fn into_vec(self) -> Vec<T> {
        self.entries
    }

    /// A table in which nothing has been reached.
    pub(crate) fn for_rules<R: MoveSet + ?Sized>(rules: &R, budget: &mut Budget) -> Result<Self> {
        let no_index =
            || Error::Invalid("a table needs an index; add `.indexed(len, index)`".into());
        let len = rules.index_len().ok_or_else(no_index)?;
        budget.check_estimate(
            0.0,
            len as f64 * size_of::<T>() as f64,
            "use a denser index or a narrower type",
        )?;
        budget.add_array::<T>(len)?;
        let mut entries = Vec::new();
        entries.try_reserve_exact(len).map_err(|_| {
            Error::Invalid(format!("the system has no room for a table of {len} entries"))
        })?;
        while entries.len() < len {
            let more = (len - entries.len()).min(1 << 16);
            entries.resize(entries.len() + more, T::max_value());
            budget.spend(more as u64 / 16)?;
        }
        Ok(Self { entries, len: 0 })
    }

    /// The entry that holds `value`, unless that is too large.
    #[inline]
    pub(crate) fn entry_for(value: impl Cost) -> Result<Option<T>> {
        match value.to_total().to::<T>() {
            Err(Error::CostOverflow { .. }) => Ok(None),
            entry => Ok(Some(entry?).filter(|&entry| entry != T::max_value())),
        }
    }

    #[cold]
    pub(crate) fn overflow<R: MoveSet + ?Sized>(
        rules: &R,
        state: &R::State,
        value: impl Cost,
    ) -> Error {
        Error::TableOverflow {
            state: rules.describe(state),
            value: value.show(),
            type_name: type_name::<T>(),
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        prefetch_index::prefetch_index(&self.entries, index);
    }

    /// The index must be in range, and have no entry yet.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, entry: T) {
        self.entries[index] = entry;
        self.len += 1;
    }
}

impl<T: Entry> IntoIterator for Table<T> {
    type Item = (usize, T);
    type IntoIter = Box<dyn Iterator<Item = (usize, T)> + Send + Sync>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new((0..self.entries.len()).filter_map(move |index| Some((index, self.get(index)?))))
    }
}

impl<'a, T: Entry> IntoIterator for &'a Table<T> {
    type Item = (usize, T);
    type IntoIter = Box<dyn Iterator<Item = (usize, T)> + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

/// The size, and the first few entries.
impl<T: Entry> fmt::Debug for Table<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 16;
        write!(f, "Table[{} of {}] ", self.len, self.entries.len())?;
        let mut shown = f.debug_map();
        shown.entries(self.iter().take(SHOWN));
        if self.len > SHOWN { shown.finish_non_exhaustive() } else { shown.finish() }
    }
}
