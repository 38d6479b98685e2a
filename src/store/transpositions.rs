//! A transposition table: some of the states that a depth-first search has entered, each with its cost.
//!
//! It has one place for each hash, where a new state replaces the old, so it stays small enough for the cache.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::HeapEstimate;
use crate::Result;
use crate::limits::Budget;

const MOST_BYTES: u64 = 256 << 10;

pub struct Transpositions<S, C> {
    /// None, or a power of two.
    places: Vec<Option<(S, C)>>,
    bytes: u64,
}

impl<S: Clone + Eq + Hash, C: Copy + PartialOrd> Transpositions<S, C> {
    pub fn new() -> Self {
        Self { places: Vec::new(), bytes: 0 }
    }

    /// Forgets all, and makes about `wanted` places for states such as `sample`, as far as there is room to spare.
    pub fn reset(&mut self, wanted: u64, sample: &S, budget: &mut Budget) -> Result<()> {
        budget.release_memory(self.bytes);
        let bytes_per_place = HeapEstimate::of_many(sample, 1) + size_of::<Option<C>>() as u64;
        let most = MOST_BYTES.min(budget.memory_left() / 8) / bytes_per_place;
        let places = wanted.min(most).checked_ilog2().map_or(0, |bits| 1 << bits);
        self.bytes = places as u64 * bytes_per_place;
        budget.add_memory(self.bytes)?;
        self.places.clear();
        self.places.resize(places, None);
        Ok(())
    }

    /// Notes that `state` is entered at `cost`, unless it is known to have been at that or less. Says whether it is.
    #[inline(always)]
    pub fn insert(&mut self, state: &S, cost: C) -> bool {
        let number =
            FixedState::default().hash_one(state) as usize & self.places.len().wrapping_sub(1);
        match self.places.get_mut(number) {
            Some(Some((known, least))) if known == state && *least <= cost => return false,
            Some(Some((known, least))) => {
                known.clone_from(state);
                *least = cost;
            }
            Some(empty) => *empty = Some((state.clone(), cost)),
            None => {}
        }
        true
    }
}
