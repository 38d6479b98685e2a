//! The cost of every index: Dijkstra's search, whose only store is the table that it fills.

use super::costs::check_range;
use super::on_board::Priced;
use super::pricing::{PricingOf, with_pricing};
use super::{Astar, cost_overflow};
use crate::limits::Budget;
use crate::move_set::{canonicalise, check_index, class_of, has_symmetry};
use crate::number::Ranked;
use crate::query::Goal;
use crate::store::HeapEstimate;
use crate::traverse::{ByCost, push_closely};
use crate::{Entry, Moves, Result, Table, Weighted};

impl<R: Weighted + ?Sized, H> Astar<'_, R, H> {
    /// The cheapest cost of every state that can be reached, as one `T` for each index. With free moves for
    /// the pieces that are left out, that is an additive pattern database. Any estimate is ignored.
    ///
    /// # Errors
    /// If the move set has no [index](crate::MoveSetExt::indexed), or a cost is not below `T::MAX`, is not
    /// whole where `T` is an integer, or is no number.
    ///
    /// # Complexity
    /// Time for the moves. Memory for the table and for the states that wait at its edge.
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
                self.fill(&mut table, &pricing, allowance, budget)
            })?;
            Ok(table)
        })
    }

    fn fill<T: Entry, P: PricingOf<R>>(
        &self,
        table: &mut Table<T>,
        pricing: &P,
        allowance: Option<P::Sum>,
        budget: &mut Budget,
    ) -> Result<()> {
        let (rules, len) = (self.query.rules, table.index_len());
        let mut heap = HeapEstimate::for_type::<R::State>();
        let mut waiting = ByCost::new();
        for start in &self.query.starts {
            budget.add_memory(heap.of(start))?;
            waiting.push(class_of(rules, start).into_owned(), P::Sum::FREE, budget)?;
        }
        let (mut level, mut moves) = (Vec::new(), Moves::for_one_state());
        // The indices of the targets of moves whose cost did not fit the type.
        let mut too_costly = Vec::new();
        while let Some(spent) = waiting.pop(&mut level, budget) {
            let cost = pricing.to_cost(spent)?;
            let entry = Table::entry_for(cost);
            while let Some(from) = level.pop() {
                budget.release_memory(heap.of(&from));
                let index = check_index(rules, &from, len)?;
                if table.get(index).is_some() {
                    continue;
                }
                let Ok(Some(entry)) = entry else {
                    return Err(entry
                        .err()
                        .unwrap_or_else(|| Table::<T>::overflow(rules, &from, cost)));
                };
                table.set(index, entry);
                moves.fill(rules, &from)?;
                budget.set_states(table.len() as u64)?;
                budget.spend(1 + moves.list.len() as u64)?;
                for (position, (label, mut to)) in moves.drain().enumerate() {
                    let Some(price) = pricing.price(&from, position, &label, &to)? else {
                        continue;
                    };
                    if has_symmetry(rules) {
                        canonicalise(rules, &mut to);
                    }
                    let index = check_index(rules, &to, len)?;
                    if table.get(index).is_some() {
                        continue;
                    }
                    match spent.plus(price) {
                        // A route has no more moves than there are states before its last.
                        Some(sum)
                            if allowance.is_some_and(|most| sum.exceeds(most, || table.len())) => {}
                        Some(sum) => {
                            budget.add_memory(heap.of(&to))?;
                            match sum == spent {
                                true => push_closely(&mut level, to, budget)?,
                                false => waiting.push(to, sum, budget)?,
                            }
                        }
                        None if allowance.is_some() => {}
                        None => push_closely(&mut too_costly, index, budget)?,
                    }
                }
            }
        }
        match too_costly.into_iter().all(|index| table.get(index).is_some()) {
            true => Ok(()),
            false => Err(cost_overflow::<R>()),
        }
    }
}
