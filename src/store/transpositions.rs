//! A transposition table: some of the states that a depth-first search has entered, each with its cost.
//!
//! It has one place for each hash, where a new state replaces the old, so it stays small enough for the cache.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::HeapEstimate;
use crate::Result;
use crate::limits::Budget;

const MOST_BYTES: u64 = 256 << 10;

/// A state `S`, a tag `T` that tells apart the ways to enter it, and its cost `C`.
pub struct Transpositions<S, T, C> {
    /// None, or a power of two.
    places: Vec<Option<(S, T, C)>>,
    /// The most bytes that a state may own, to be kept.
    heap_per_place: u64,
    heap: HeapEstimate,
    bytes: u64,
}

impl<S: Clone + Eq + Hash, T: Copy + Eq + Hash, C: Copy + PartialOrd> Transpositions<S, T, C> {
    pub fn new() -> Self {
        Self {
            places: Vec::new(),
            heap_per_place: 0,
            heap: HeapEstimate::for_type::<S>(),
            bytes: 0,
        }
    }

    pub fn clear(&mut self) {
        self.places.fill(None);
    }

    /// Starts again with about `wanted` places for states such as `sample`, if they are more or must be larger.
    pub fn grow(&mut self, wanted: u64, sample: &S, budget: &mut Budget) -> Result<()> {
        let heap_per_place = 2 * self.heap.of(sample);
        let bytes_per_place = size_of::<Option<(S, T, C)>>() as u64 + heap_per_place;
        let most = MOST_BYTES.min((budget.memory_left() + self.bytes) / 8) / bytes_per_place;
        let places = wanted.min(most).checked_ilog2().map_or(0, |bits| 1 << bits);
        if places > self.places.len() || heap_per_place > 2 * self.heap_per_place {
            budget.release_memory(std::mem::replace(
                &mut self.bytes,
                places as u64 * bytes_per_place,
            ));
            budget.add_memory(self.bytes)?;
            self.heap_per_place = heap_per_place;
            self.places = vec![None; places];
        }
        Ok(())
    }

    /// Notes that `state` is entered at `cost`, unless it is known to have been at that or less. Says whether it is.
    #[inline(always)]
    pub fn insert(&mut self, state: &S, tag: T, cost: C) -> bool {
        let number = FixedState::default().hash_one((state, tag)) as usize
            & self.places.len().wrapping_sub(1);
        match self.places.get_mut(number) {
            Some(Some((known, way, least))) if known == state && *way == tag && *least <= cost => {
                return false;
            }
            Some(place) if self.heap.of(state) <= self.heap_per_place => {
                *place = Some((state.clone(), tag, cost))
            }
            _ => {}
        }
        true
    }
}
