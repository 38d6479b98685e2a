//! The distance of every index: a census that writes each layer down before it is forgotten.

use super::Bfs;
use super::layers::Front;
use crate::move_set::check_index;
use crate::query::Goal;
use crate::store::Needs;
use crate::{Entry, MoveSet, Result, Table};

impl<R: MoveSet + ?Sized> Bfs<'_, R> {
    /// The distance to every state that can be reached, in an array with one `T` for each index. Made for a simpler
    /// version of a puzzle, this is a *pattern database*: a table of estimates for [`ida_star`](crate::ida_star) or
    /// [`astar`](crate::astar).
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs), and if the move set has no [index](crate::MoveSetExt::indexed) or a distance is
    /// not below `T::MAX`.
    ///
    /// # Complexity
    /// O(n + m + i) time for i indices; see [`bfs`](crate::bfs). Memory holds the table, a bit for each index, and
    /// the states of two layers.
    ///
    /// ```
    /// use moveset::{MoveSetExt, bfs, from_fn};
    ///
    /// let dial = from_fn(|&at: &usize, out| out.push((), (at + 4) % 10)).indexed(10, |&at| at);
    /// let turns = bfs(&dial, 0).table::<u8>()?;
    /// assert_eq!((turns.get(2), turns.get(3)), (Some(3), None));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn table<T: Entry>(&self) -> Result<Table<T>> {
        let rules = self.query.rules;
        self.query.run(Goal::Anywhere, |budget| {
            let mut table = Table::for_rules(rules, budget)?;
            let mut front = Front::new(self, Needs::Recent, budget)?;
            for depth in 0..=self.within {
                if front.size_at(depth, budget)? == 0 {
                    break;
                }
                let entry = Table::entry_for(depth)?;
                front.try_for_each(|state| {
                    let entry = entry.ok_or_else(|| Table::<T>::overflow(rules, state, depth))?;
                    table.set(check_index(rules, state, table.index_len())?, entry);
                    budget.spend(0)
                })?;
            }
            Ok(table)
        })
    }
}
