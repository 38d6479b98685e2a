//! The moves out of many states, listed and keyed before any is looked up.
//!
//! Their slots can then be fetched ahead, so that cache misses overlap, and other threads can list.

use crate::derive::fieldwise;
use crate::limits::Budget;
use crate::move_set::{canonicalise, has_symmetry};
use crate::store::{Arrival, HeapEstimate, Id, Keying, hash};
use crate::{Error, MoveSet, Moves, Result};

/// Enough moves to overlap their cache misses, and few enough to stay in the first-level cache.
const MOST_MOVES: u64 = 512;
const MOST_BYTES: u64 = 32 << 10;

/// A smaller layer is done before a sleeping thread would wake.
const SMALLEST_PARALLEL_LAYER: usize = 2048;
const MOST_PARALLEL_BYTES: u64 = 64 << 20;

pub struct Batch<M, S> {
    pub arrivals: Vec<Arrival<M, S>>,
    pub keying: Keying,
    pub keys: Vec<u64>,
    /// The states whose moves these are, and the work of listing them.
    pub listed: usize,
    pub work: u64,
    /// What cut the listing short. The moves before it still count.
    pub failure: Option<Error>,
    moves: Moves<M, S>,
    places: Vec<usize>,
}

fieldwise!(impl[M, S] Default for Batch<M, S> { arrivals, keying, keys, listed, work, failure, moves, places });

impl<M, S: Eq + std::hash::Hash> Batch<M, S> {
    /// The bytes of one move to a state such as `sample`.
    pub fn bytes_per_move(sample: &S) -> u64 {
        HeapEstimate::of_many(sample, 1) + size_of::<Arrival<M, u64>>() as u64
    }

    pub fn usual_len(sample: &S) -> usize {
        (MOST_BYTES / Self::bytes_per_move(sample)).min(MOST_MOVES) as usize
    }

    /// The bytes that listing on threads may take, and the moves that may then wait. Half is for copies of
    /// the states, and half for the moves, whose vectors may be twice as large.
    pub fn room_on_threads(sample: &S, budget: &Budget) -> (u64, usize) {
        let bytes = (budget.memory_left() / 8).min(MOST_PARALLEL_BYTES);
        (bytes, (bytes / 4 / Self::bytes_per_move(sample)) as usize)
    }

    /// Starts again with the moves of the first few `sources`, until there are `most_moves`. A source is
    /// a number, its state, and perhaps a state that moves need not go back to. `poll` may stop it.
    #[inline(never)]
    pub fn list<'s, R>(
        &mut self,
        rules: &R,
        keying: Keying,
        sources: impl Iterator<Item = (Id, &'s S, Option<&'s S>)>,
        most_moves: usize,
        mut poll: impl FnMut() -> Result<()>,
    ) where
        R: MoveSet<Move = M, State = S> + ?Sized,
        S: 's,
    {
        self.arrivals.clear();
        self.keying = keying;
        (self.listed, self.work) = (0, 0);
        for (from, source, back) in sources {
            self.listed += 1;
            if let Err(failure) = self.moves.fill(rules, source).and_then(|()| poll()) {
                self.failure = Some(failure);
                return;
            }
            self.work += self.moves.list.len() as u64 + 1;
            let arrival = |(label, state)| Arrival { from, label, state };
            let arrivals = self.moves.list.drain(..).map(arrival);
            match back {
                None => arrivals.for_each(|arrival| self.arrivals.push(arrival)),
                // Which move goes back is hard to predict, so this does not branch on it.
                Some(back) => arrivals.for_each(|arrival| {
                    let len = self.arrivals.len() + usize::from(*back != arrival.state);
                    self.arrivals.push(arrival);
                    self.arrivals.truncate(len);
                }),
            }
            if self.arrivals.len() >= most_moves {
                break;
            }
        }
    }

    /// Drops the moves whose keys are set in `bits`, with no branch on which those are.
    pub fn drop_known(&mut self, bits: &[u64]) {
        let mut kept = 0;
        self.places.resize(self.keys.len(), 0);
        let places = &mut self.places[..];
        for (at, &key) in self.keys.iter().enumerate() {
            places[kept] = at;
            kept +=
                bits.get((key / 64) as usize).map_or(1, |word| !word >> (key % 64) & 1) as usize;
        }
        for (to, &from) in places[..kept].iter().enumerate() {
            self.arrivals.swap(to, from);
            self.keys[to] = self.keys[from];
        }
        self.arrivals.truncate(kept);
        self.keys.truncate(kept);
    }

    #[inline(never)]
    pub fn key<R: MoveSet<State = S> + ?Sized>(&mut self, rules: &R) {
        if has_symmetry(rules) && self.keying != Keying::OnArrival {
            self.arrivals.iter_mut().for_each(|arrival| canonicalise(rules, &mut arrival.state));
        }
        let states = self.arrivals.iter().map(|arrival| &arrival.state);
        self.keys.clear();
        // One loop for each kind of key.
        match self.keying {
            Keying::Hash => self.keys.extend(states.map(hash)),
            Keying::Index => self.keys.extend(states.map(|state| rules.index(state) as u64)),
            Keying::OnArrival => {}
        }
    }
}

/// Copies of the states that threads are to expand, numbered from `first`.
#[cfg_attr(not(feature = "threads"), expect(dead_code))]
pub struct Jobs<S> {
    pub states: Vec<S>,
    /// For each state, one that moves need not go back to. This may be empty.
    pub backs: Vec<S>,
    pub first: Id,
    pub keying: Keying,
    /// The moves that may wait to be stored, in all.
    pub most_moves: usize,
}

pub type BatchOf<R> = Batch<<R as MoveSet>::Move, <R as MoveSet>::State>;

/// A break says that the search is done.
pub type Verdict = Result<std::ops::ControlFlow<()>>;

/// Stores a batch.
pub type Admit<'a, R> = &'a mut dyn FnMut(&mut BatchOf<R>, &mut Budget) -> Verdict;

pub type ListInOrder<R> = fn(&R, &Jobs<<R as MoveSet>::State>, Admit<R>, &mut Budget) -> Verdict;

/// Whether a search lists moves on threads. As a pointer, that keeps `Sync` out of the engines' bounds.
pub struct Threads<R: MoveSet + ?Sized>(Option<ListInOrder<R>>);

impl<R: MoveSet + ?Sized> Copy for Threads<R> {}

impl<R: MoveSet + ?Sized> Clone for Threads<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: MoveSet + ?Sized> Threads<R> {
    pub const ONE: Self = Self(None);

    /// How to list a layer of `len` states on threads, if that pays.
    #[inline]
    pub(super) fn for_layer(self, len: usize, budget: &Budget) -> Option<ListInOrder<R>> {
        self.0.filter(|_| len >= SMALLEST_PARALLEL_LAYER && budget.threads() > 1)
    }

    pub fn many() -> Self
    where
        R: Sync,
        R::State: Send + Sync,
        R::Move: Send,
    {
        #[cfg(feature = "threads")]
        return Self(Some(super::threads::list_in_order));
        #[cfg(not(feature = "threads"))]
        Self::ONE
    }
}
