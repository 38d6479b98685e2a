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
    /// Time for the moves, and least if free moves change only the lowest digits of the index. Memory for the table
    /// and for the states that wait at its edge.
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
                let filling = Filling {
                    rules,
                    pricing: &pricing,
                    allowance: most.map(|most| pricing.allowance(most)),
                    table: &mut table,
                    waiting: ByCost::new(),
                    settled: Vec::new(),
                    batch: Vec::new(),
                    too_costly: Vec::new(),
                    moves: Moves::for_one_state(),
                    heap: HeapEstimate::for_type::<R::State>(),
                    budget,
                };
                filling.run(&self.query.starts)
            })?;
            Ok(table)
        })
    }
}

/// The slot of a state that waits is fetched so many states ahead.
const LOOKAHEAD: usize = 8;
/// So many moves wait for their slots to be fetched, before they are looked up.
const BATCH: usize = 128;
const CACHE_LINE: usize = 64;

struct Filling<'a, R: Weighted + ?Sized, P: PricingOf<R>, T> {
    rules: &'a R,
    pricing: &'a P,
    allowance: Option<P::Sum>,
    table: &'a mut Table<T>,
    waiting: ByCost<R::State, P::Sum>,
    /// States that have their entries, and are yet to be expanded.
    settled: Vec<R::State>,
    /// The targets of the latest moves, with their indices and costs.
    batch: Vec<(R::State, usize, P::Sum)>,
    /// The indices of the targets of moves whose cost did not fit its type.
    too_costly: Vec<usize>,
    moves: Moves<R::Move, R::State>,
    heap: HeapEstimate,
    budget: &'a mut Budget,
}

impl<R: Weighted + ?Sized, P: PricingOf<R>, T: Entry> Filling<'_, R, P, T> {
    fn run(mut self, starts: &[R::State]) -> Result<()> {
        for start in starts {
            self.budget.add_memory(self.heap.of(start))?;
            self.waiting.push(
                class_of(self.rules, start).into_owned(),
                P::Sum::FREE,
                self.budget,
            )?;
        }
        let mut level = Vec::new();
        while let Some(spent) = self.waiting.pop(&mut level, self.budget) {
            let cost = self.pricing.to_cost(spent);
            match cost.clone().and_then(Table::entry_for) {
                Ok(Some(entry)) => self.settle(&mut level, spent, entry)?,
                misfit => {
                    // States that wait may have been reached for less since.
                    for state in level.drain(..) {
                        if self
                            .table
                            .get(check_index(self.rules, &state, self.table.index_len())?)
                            .is_none()
                        {
                            return Err(misfit.and(cost).map_or_else(
                                |error| error,
                                |cost| Table::<T>::overflow(self.rules, &state, cost),
                            ));
                        }
                    }
                }
            }
        }
        match self.too_costly.iter().all(|&index| self.table.get(index).is_some()) {
            true => Ok(()),
            false => Err(cost_overflow::<R>()),
        }
    }

    /// Gives the cost `spent` to the states of `level` that have none, and to all that their free moves lead to.
    fn settle(&mut self, level: &mut Vec<R::State>, spent: P::Sum, entry: T) -> Result<()> {
        loop {
            while self.batch.len() < BATCH
                && let Some(from) = self.next_settled(level, entry)?
            {
                self.expand(&from, spent, entry)?;
            }
            if self.batch.is_empty() {
                return Ok(());
            }
            for (state, index, sum) in self.batch.drain(..) {
                // A route has no more moves than there are states before its last.
                let is_too_costly = |most| sum.exceeds(most, || self.table.len());
                if self.table.get(index).is_some() || self.allowance.is_some_and(is_too_costly) {
                    continue;
                }
                self.budget.add_memory(self.heap.of(&state))?;
                if sum == spent {
                    self.table.set(index, entry);
                    push_closely(&mut self.settled, state, self.budget)?;
                } else {
                    self.waiting.push(state, sum, self.budget)?;
                }
            }
        }
    }

    /// A state that has just been given `entry`.
    #[inline(always)]
    fn next_settled(&mut self, level: &mut Vec<R::State>, entry: T) -> Result<Option<R::State>> {
        if let Some(state) = self.settled.pop() {
            self.budget.release_memory(self.heap.of(&state));
            return Ok(Some(state));
        }
        while let Some(state) = level.pop() {
            if let Some(later) = level.get(level.len().wrapping_sub(LOOKAHEAD)) {
                self.table.prefetch(self.rules.index(later));
            }
            self.budget.release_memory(self.heap.of(&state));
            let index = check_index(self.rules, &state, self.table.index_len())?;
            if self.table.get(index).is_none() {
                self.table.set(index, entry);
                return Ok(Some(state));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn expand(&mut self, from: &R::State, spent: P::Sum, entry: T) -> Result<()> {
        let own_index = self.rules.index(from);
        self.moves.fill(self.rules, from)?;
        self.budget.set_states(self.table.len() as u64)?;
        self.budget.spend(1 + self.moves.list.len() as u64)?;
        self.budget.reserve(&mut self.batch, self.moves.list.len())?;
        for (position, (label, mut to)) in self.moves.drain().enumerate() {
            let Some(price) = self.pricing.price(from, position, &label, &to)? else { continue };
            if has_symmetry(self.rules) {
                canonicalise(self.rules, &mut to);
            }
            let index = check_index(self.rules, &to, self.table.index_len())?;
            self.table.prefetch(index);
            match spent.plus(price) {
                // An entry that is so near is in the cache, and need not wait for the batch.
                Some(sum) if sum == spent && index.abs_diff(own_index) < CACHE_LINE => {
                    if self.table.get(index).is_none() {
                        self.table.set(index, entry);
                        self.budget.add_memory(self.heap.of(&to))?;
                        push_closely(&mut self.settled, to, self.budget)?;
                    }
                }
                Some(sum) => self.batch.push((to, index, sum)),
                None if self.allowance.is_some() || self.table.get(index).is_some() => {}
                None => push_closely(&mut self.too_costly, index, self.budget)?,
            }
        }
        Ok(())
    }
}
