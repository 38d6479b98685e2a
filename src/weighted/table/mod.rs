//! The cost of every index.

mod filling;

use super::Astar;
use super::costs::check_range;
use super::on_board::Priced;
use super::pricing::{PricingOf, with_pricing};
use crate::move_set::check_index;
use crate::query::Goal;
use crate::{Entry, Result, Table, Weighted};
use filling::fill;

impl<R: Weighted + ?Sized, H> Astar<'_, R, H> {
    /// The cheapest cost of every state that can be reached, in an array with one `T` for each index. Any estimate is
    /// ignored.
    ///
    /// This makes an *additive pattern database*: charge only for the moves of one group of a puzzle's pieces, and
    /// the tables of separate groups can be added up to give an estimate that is never too high.
    ///
    /// # Errors
    /// As for [`astar`](crate::astar), and if the move set has no [index](crate::MoveSetExt::indexed). Also if a cost
    /// is not below `T::MAX`, has a fraction where `T` is an integer, or is of a type that is not a number.
    ///
    /// # Complexity
    /// At most O((n + m) log n + i) time for i indices; see [`astar`](crate::astar). It is fastest if moves that cost
    /// nothing lead to nearby indices. Memory holds the table, and the states that have been met but have no final
    /// cost yet.
    ///
    /// ```
    /// use moveset::{MoveSetExt, astar, from_fn};
    ///
    /// let lift = from_fn(|&floor: &usize, out| out.extend([(1, (floor + 1) % 8), (0, floor * 2 % 8)]))
    ///     .with_cost(|_, &fare, _| fare)
    ///     .indexed(8, |&floor| floor);
    /// assert_eq!(astar(&lift, 0).table::<u8>()?.into_vec(), [0, 1, 1, 2, 1, 2, 2, 3]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn table<T: Entry>(&self) -> Result<Table<T>> {
        self.tabulate(None)
    }

    /// As [`table`](Self::table), for the states that cost at most `most`.
    ///
    /// # Errors
    /// As for [`table`](Self::table), and if `most` is negative or NaN.
    ///
    /// # Complexity
    /// As for [`table`](Self::table), where n is the states within `most`.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, astar};
    /// let row = Board::new(Grid::open(3, 1)?, Rule::orthogonal());
    /// assert_eq!(astar(&row, Cell::new(0, 0)).table_within::<u8>(1.0)?.into_vec(), [0, 1, u8::MAX]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn table_within<T: Entry>(&self, most: R::Cost) -> Result<Table<T>> {
        self.tabulate(check_range(most)?)
    }

    fn tabulate<T: Entry>(&self, most: Option<R::Cost>) -> Result<Table<T>> {
        let rules = self.query.rules;
        self.query.run(Goal::Anywhere, |budget| {
            let mut table = Table::for_rules(rules, budget)?;
            if let Some(board) = Priced::search(&self.query, &[], most, budget)? {
                for (state, units) in board.0.iter() {
                    let cost = board.cost(units);
                    let entry = Table::entry_for(cost)?
                        .ok_or_else(|| Table::<T>::overflow(rules, &state, cost))?;
                    table.set(check_index(rules, &state, table.index_len())?, entry);
                    budget.spend(0)?;
                }
                return Ok(table);
            }
            with_pricing!(self.unguided(), Goal::Anywhere, |pricing| {
                let allowance = most.map(|most| pricing.allowance(most));
                fill(&mut table, &self.query, (&pricing, allowance), budget)
            })?;
            Ok(table)
        })
    }
}
