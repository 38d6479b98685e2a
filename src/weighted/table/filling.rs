//! Dijkstra's search, whose only store is the table that it fills.

use fixedbitset::FixedBitSet;

use crate::limits::Budget;
use crate::move_set::{canonicalise, check_index, class_of, has_symmetry};
use crate::number::Ranked;
use crate::query::Query;
use crate::store::HeapEstimate;
use crate::traverse::{ByCost, push_closely};
use crate::weighted::cost_overflow;
use crate::weighted::pricing::PricingOf;
use crate::{Entry, Moves, Result, Table, Weighted};

/// So many moves wait for their slots to be fetched, before they are looked up.
const BATCH: usize = 128;
/// So many of the states that wait join a batch.
const SEEDS: usize = 32;
const CACHE_LINE: usize = 64;
const FEW_WAITING: usize = 1024;

struct Filling<'a, R: Weighted + ?Sized, P: PricingOf<R>, T> {
    rules: &'a R,
    pricing: &'a P,
    allowance: Option<P::Sum>,
    table: &'a mut Table<T>,
    waiting: ByCost<R::State, P::Sum>,
    /// Past so many, repeats are dropped.
    most_waiting: usize,
    /// States that have their entries and are yet to be expanded, with their indices.
    settled: Vec<(R::State, usize)>,
    /// The targets of the latest moves, with their indices and costs.
    batch: Vec<(R::State, usize, P::Sum)>,
    /// The indices of the targets of moves whose cost did not fit its type.
    too_costly: Vec<usize>,
    moves: Moves<R::Move, R::State>,
    heap: HeapEstimate,
    budget: &'a mut Budget,
}

/// Enters the costs up to `allowance` in an empty table.
pub fn fill<R: Weighted + ?Sized, P: PricingOf<R>, T: Entry>(
    table: &mut Table<T>,
    query: &Query<R>,
    (pricing, allowance): (&P, Option<P::Sum>),
    budget: &mut Budget,
) -> Result<()> {
    let filling = Filling {
        rules: query.rules,
        pricing,
        allowance,
        most_waiting: table.index_len() / 4 + FEW_WAITING,
        table,
        waiting: ByCost::new(),
        settled: Vec::new(),
        batch: Vec::new(),
        too_costly: Vec::new(),
        moves: Moves::for_one_state(),
        heap: HeapEstimate::for_type::<R::State>(),
        budget,
    };
    filling.run(&query.starts)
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
                    if let Some(state) = self.find_unreached(&mut level)? {
                        misfit?;
                        return Err(Table::<T>::overflow(self.rules, &state, cost?));
                    }
                }
            }
        }
        match self.too_costly.iter().all(|&index| self.table.get(index).is_some()) {
            true => Ok(()),
            false => Err(cost_overflow::<R>()),
        }
    }

    /// A state waits once for each move to it. Of those this keeps the cheapest.
    #[cold]
    fn drop_repeats(&mut self) -> Result<()> {
        let len = self.table.index_len();
        self.budget.check_memory(len as u64 / 8)?;
        let mut met = FixedBitSet::with_capacity(len);
        self.waiting.retain(self.budget, |state, budget| {
            let index = check_index(self.rules, state, len)?;
            let is_kept = self.table.get(index).is_none() && !met.put(index);
            budget.release_memory(if is_kept { 0 } else { self.heap.of(state) });
            Ok(is_kept)
        })?;
        self.most_waiting = self.most_waiting.max(3 * self.waiting.len());
        Ok(())
    }

    /// Empties `level`, whose states may have been reached for less since they began to wait. Gives one that was not.
    fn find_unreached(&mut self, level: &mut Vec<R::State>) -> Result<Option<R::State>> {
        for state in level.drain(..) {
            self.budget.spend(1)?;
            if self.table.get(check_index(self.rules, &state, self.table.index_len())?).is_none() {
                return Ok(Some(state));
            }
        }
        Ok(None)
    }

    /// Gives the cost `spent` to the states of `level` that have none, and to all that their free moves lead to.
    fn settle(&mut self, level: &mut Vec<R::State>, spent: P::Sum, entry: T) -> Result<()> {
        loop {
            while self.batch.len() < BATCH
                && let Some((from, index)) = self.settled.pop()
            {
                self.budget.release_memory(self.heap.of(&from));
                self.expand((&from, index), spent, entry)?;
            }
            if self.waiting.len() > self.most_waiting {
                self.drop_repeats()?;
            }
            if self.settled.is_empty() {
                self.budget.spend(0)?;
                self.budget.reserve(&mut self.batch, SEEDS)?;
                for state in level.drain(level.len().saturating_sub(SEEDS)..) {
                    self.budget.release_memory(self.heap.of(&state));
                    let index = check_index(self.rules, &state, self.table.index_len())?;
                    self.table.prefetch(index);
                    self.batch.push((state, index, spent));
                }
            }
            if self.batch.is_empty() {
                return Ok(());
            }
            for (state, index, sum) in self.batch.drain(..) {
                // A route has no more moves than there are states before its last.
                let is_too_costly = |most| sum.exceeds(most, || self.table.len());
                if self.table.get(index).is_some()
                    || sum != spent && self.allowance.is_some_and(is_too_costly)
                {
                    continue;
                }
                self.budget.add_memory(self.heap.of(&state))?;
                if sum == spent {
                    self.table.set(index, entry);
                    push_closely(&mut self.settled, (state, index), self.budget)?;
                } else {
                    self.waiting.push(state, sum, self.budget)?;
                }
            }
        }
    }

    #[inline(always)]
    fn expand(
        &mut self,
        (from, own_index): (&R::State, usize),
        spent: P::Sum,
        entry: T,
    ) -> Result<()> {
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
                        push_closely(&mut self.settled, (to, index), self.budget)?;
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
