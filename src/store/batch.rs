//! The moves out of many states, handled in passes.
//!
//! Listing, keying and looking up are each one tight loop. The user's code then never waits for the
//! table, the table's cache misses overlap, and few branches depend on what is found.

use super::{Id, Keying};
use crate::{Error, MoveSet, Moves, Result};

/// Enough moves to overlap their cache misses, and few enough to stay in the first-level cache.
const MOVES: usize = 512;

/// A move that is to be looked up.
#[derive(Clone, Copy, Default)]
pub struct Arrival {
    pub key: u64,
    pub from: Id,
    /// Its place among the batch's moves.
    pub place: u32,
}

pub struct Batch<M, S> {
    pub moves: Moves<M, S>,
    /// For each move, the number of its state among those listed. There may be spare entries.
    owners: Vec<u32>,
    pub arrivals: Vec<Arrival>,
    /// For each arrival, the number that the store gave its state.
    pub targets: Vec<Id>,
    /// The arrivals whose states were new.
    pub fresh: Vec<u32>,
    /// What cut the listing short. The moves before it still count.
    pub failure: Option<Error>,
}

impl<M, S> Batch<M, S> {
    #[inline]
    pub fn new() -> Self {
        let (owners, arrivals, targets, fresh) = Default::default();
        Self { moves: Moves::new(), owners, arrivals, targets, fresh, failure: None }
    }

    /// Starts again with the moves of the first few of `states`, and says of how many.
    #[inline(never)]
    pub fn list<'s, R>(
        &mut self,
        rules: &R,
        states: impl Iterator<Item = &'s S> + Clone,
        most_moves: Option<usize>,
    ) -> usize
    where
        R: MoveSet<Move = M, State = S> + ?Sized,
        S: 's,
    {
        self.moves.clear();
        let (mut listed, mut first) = (0, 0);
        for state in states.clone() {
            match self.moves.append(rules, state) {
                Ok(true) => {}
                // The move set put a buffer of its own in place of this one, and the earlier moves
                // went with it. One state at a time, there are none to lose.
                Ok(false) => return self.list(rules, states, Some(0)),
                Err(failure) => {
                    self.moves.list.truncate(first);
                    self.failure = Some(failure);
                    return listed + 1;
                }
            }
            let end = self.moves.list.len();
            if self.owners.len() < end + 8 {
                self.owners.resize(end + 8 + MOVES, 0);
            }
            // A fixed length has no branch on the number of moves.
            self.owners[first..first + 8].fill(listed as u32);
            if end > first + 8 {
                self.owners[first..end].fill(listed as u32);
            }
            (listed, first) = (listed + 1, end);
            if end >= most_moves.unwrap_or(MOVES) {
                break;
            }
        }
        listed
    }

    /// Keys the moves. `choose` is given a move's owner, place, label and state, and gives the number
    /// of the owner and whether to keep the move.
    #[inline(never)]
    pub fn key<R>(
        &mut self,
        rules: &R,
        keying: Keying,
        choose: impl FnMut(usize, usize, &M, &S) -> Result<(Id, bool)>,
    ) where
        R: MoveSet<Move = M, State = S> + ?Sized,
    {
        self.arrivals.resize(self.moves.list.len(), Arrival::default());
        // One loop for each kind of key.
        let (kept, failure) = match keying {
            Keying::Hash => self.key_with(|state| Keying::Hash.key(rules, state), choose),
            Keying::Index(len) => {
                self.key_with(|state| Keying::Index(len).key(rules, state), choose)
            }
        };
        self.arrivals.truncate(kept);
        self.failure = failure.or(self.failure.take());
    }

    #[inline(always)]
    fn key_with(
        &mut self,
        key: impl Fn(&S) -> Result<u64>,
        mut choose: impl FnMut(usize, usize, &M, &S) -> Result<(Id, bool)>,
    ) -> (usize, Option<Error>) {
        let (arrivals, mut kept) = (&mut self.arrivals[..], 0);
        for (place, ((label, state), &owner)) in
            self.moves.list.iter().zip(&self.owners).enumerate()
        {
            let (from, keep) = match choose(owner as usize, place, label, state) {
                Ok(chosen) => chosen,
                Err(failure) => return (kept, Some(failure)),
            };
            match key(state) {
                Ok(key) => arrivals[kept] = Arrival { key, from, place: place as u32 },
                Err(failure) => return (kept, Some(failure)),
            }
            kept += usize::from(keep);
        }
        (kept, None)
    }
}
