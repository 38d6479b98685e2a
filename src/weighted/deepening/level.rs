//! One state of the path, as what it has cost and the moves from it. A state stays where it was listed.

use std::hint::cold_path;

use crate::limits::Budget;
use crate::number::Ranked;
use crate::store::HeapEstimate;
use crate::{MoveSet, Moves, Result};

pub struct Level<M, S, C> {
    moves: Moves<M, S>,
    /// The position of the move that leads to the next level.
    pub taken: usize,
    pub cost: C,
    /// The number of the visit to its state.
    pub visit: u64,
    /// The most moves that have been paid for.
    paid_for: usize,
}

impl<M, S: std::hash::Hash, C: Ranked> Level<M, S, C> {
    pub fn new() -> Self {
        Self { moves: Moves::new(), taken: 0, cost: C::FREE, visit: 0, paid_for: 0 }
    }

    /// Lists the moves from `here`, and gives their number.
    #[inline(always)]
    pub fn list<R>(&mut self, rules: &R, here: &S, budget: &mut Budget) -> Result<usize>
    where
        R: MoveSet<State = S, Move = M> + ?Sized,
    {
        self.moves.fill(rules, here)?;
        let count = self.moves.list.len();
        if count > self.paid_for {
            cold_path();
            let more = count - std::mem::replace(&mut self.paid_for, count);
            budget.add_array::<(M, S)>(more)?;
            budget.add_memory(HeapEstimate::of_many(&self.moves.list[count - 1].1, more))?;
        }
        Ok(count)
    }

    #[inline(always)]
    pub fn moves(&self) -> &[(M, S)] {
        &self.moves.list
    }

    /// The state of the next level, which after an empty one is the `start`.
    #[inline(always)]
    pub fn target<'a>(&'a self, start: &'a S) -> &'a S {
        let Some((_, state)) = self.moves().get(self.taken) else {
            cold_path();
            return start;
        };
        state
    }

    /// The label of the move to the next level.
    #[inline(always)]
    pub fn label(&self) -> Option<&M> {
        self.moves().get(self.taken).map(|(label, _)| label)
    }

    pub fn remove_taken(&mut self) -> (M, S) {
        self.moves.list.swap_remove(self.taken)
    }
}
