//! The counts for all end states at once.

use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::sync::OnceLock;

use super::stepping::Place;
use super::{Arithmetic, Lengths, Walks};
use crate::limits::Budget;
use crate::number::{Modulus, to_count};
use crate::{Count, MoveSet, Result};

/// The number of walks `T` that end in each state `S`; see [`Walks::table`].
#[derive(Clone, Debug)]
pub struct CountTable<S, T> {
    entries: Vec<(S, T)>,
    /// Made by the first look-up, since hashing can take longer than the count did.
    places: OnceLock<FxHashMap<S, usize>>,
}

impl<S: Clone + Eq + Hash, T> CountTable<S, T> {
    /// The count at `state`, or `None` where that is zero.
    pub fn get(&self, state: &S) -> Option<&T> {
        let places = self
            .places
            .get_or_init(|| self.entries.iter().map(|(state, _)| state.clone()).zip(0..).collect());
        places.get(state).map(|&place| &self.entries[place].1)
    }

    /// The states whose count is not zero, with their counts, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, &T)> {
        self.entries.iter().map(|(state, count)| (state, count))
    }

    /// The number of states whose count is not zero.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether every count is zero.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl<R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'_, R, F> {
    /// For each state, or each goal if there are any, the walks of exactly `steps` moves that end
    /// there. This takes every step, so its time is linear in `steps`.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, walks};
    ///
    /// let board = Board::new(Grid::open(8, 8)?, Rule::king());
    /// let table = walks(&board, Cell::new(0, 0)).table::<u32>(2)?;
    /// assert_eq!((table.len(), table.get(&Cell::new(0, 0))), (9, Some(&3)));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn table<T: Count>(&self, steps: u64) -> Result<CountTable<R::State, T>> {
        self.tabulate(steps, Arithmetic::of::<T>())
    }

    /// [`table`](Self::table) modulo `modulus`.
    pub fn table_mod(&self, steps: u64, modulus: u64) -> Result<CountTable<R::State, u64>> {
        self.tabulate(steps, Arithmetic::Modulo(Modulus::new(modulus)?))
    }

    fn tabulate<T: Count>(
        &self,
        steps: u64,
        arithmetic: Arithmetic,
    ) -> Result<CountTable<R::State, T>> {
        let budget = &mut self.begin()?;
        if arithmetic.cap().is_some() {
            self.probe_overflow(steps, Lengths::Exactly, budget, &|walks, shorter, budget| {
                walks.step_table::<T>(shorter, arithmetic, budget).map(drop)
            })?;
        }
        self.step_table(steps, arithmetic, budget)
    }

    fn step_table<T: Count>(
        &self,
        steps: u64,
        arithmetic: Arithmetic,
        budget: &mut Budget,
    ) -> Result<CountTable<R::State, T>> {
        let mut survey = self.glance(steps);
        self.complete(&mut survey, steps, arithmetic, budget)?;
        let counts = self
            .transfer(&survey, survey.choose(steps, arithmetic, budget)?)
            .table(steps, arithmetic, true, budget)?;
        let state = |place| match (place, &survey.board, &survey.graph) {
            (Place::Cell(point), Some(board), _) => board.layout.state(point),
            (Place::Node(node), _, Some(graph)) => graph.1.states()[node as usize].clone(),
            _ => unreachable!("the transfer came from this survey"),
        };
        let entries = counts.into_iter().map(|(place, count)| Ok((state(place), to_count(count)?)));
        Ok(CountTable { entries: entries.collect::<Result<_>>()?, places: OnceLock::new() })
    }
}
