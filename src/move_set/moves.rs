//! The buffer that a move set lists its moves into.

use super::{MoveSet, relay};
use crate::{Error, Result};

/// The moves from one state: pairs of a label `M` and the state `S` that the move leads to.
///
/// The engine owns this buffer and reuses it, so listing moves allocates nothing.
#[derive(Clone, Debug)]
pub struct Moves<M, S> {
    pub(crate) list: Vec<(M, S)>,
    /// The moves before this one are those of other states in an engine's batch.
    first: usize,
    failure: Option<Box<Error>>,
}

impl<M, S> Moves<M, S> {
    /// An empty buffer.
    #[inline]
    pub fn new() -> Self {
        Self { list: Vec::new(), first: 0, failure: None }
    }

    /// A buffer for the moves of one state, with room for as many as most have.
    #[inline]
    pub(crate) fn for_one_state() -> Self {
        Self { list: Vec::with_capacity(8), ..Self::new() }
    }

    /// Adds a move.
    #[inline]
    pub fn push(&mut self, label: M, state: S) {
        self.list.push((label, state));
    }

    /// Ends the query with `error`. This passes through adaptors and
    /// [`moves_from`](crate::MoveSetExt::moves_from).
    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert_with(|| Box::new(error));
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.list.clear();
    }

    /// Adds the moves from `from`, and says whether the earlier ones are still there. Every engine
    /// asks for moves through this.
    #[inline(always)]
    pub(crate) fn append<R>(&mut self, rules: &R, from: &S) -> Result<bool>
    where
        R: MoveSet<Move = M, State = S> + ?Sized,
    {
        let first = self.list.len();
        self.first = first;
        let relayed = relay::collect(
            #[inline(always)]
            || rules.moves(from, self),
        );
        let is_intact = self.first == first;
        if relayed.is_err() || self.failure.is_some() {
            let failure = self.take_failure(relayed);
            return if is_intact || first == 0 { Err(failure) } else { Ok(false) };
        }
        Ok(is_intact || first == 0)
    }

    /// Replaces the contents with the moves from `from`.
    #[inline(always)]
    pub(crate) fn refill<R>(&mut self, rules: &R, from: &S) -> Result<()>
    where
        R: MoveSet<Move = M, State = S> + ?Sized,
    {
        self.clear();
        self.append(rules, from).map(drop)
    }

    /// As [`refill`](Self::refill), for a state that had `expected` moves before.
    pub(crate) fn refill_again<R>(&mut self, rules: &R, from: &S, expected: usize) -> Result<()>
    where
        R: MoveSet<Move = M, State = S> + ?Sized,
        S: std::hash::Hash,
    {
        self.refill(rules, from)?;
        if self.list.len() == expected {
            Ok(())
        } else {
            Err(Error::UnstableMoves { state: super::sketch(from) })
        }
    }

    /// Hands each move to `take`, in order, until that fails.
    #[inline(always)]
    pub(crate) fn try_drain(&mut self, mut take: impl FnMut(M, S) -> Result<()>) -> Result<()>
    where
        M: Clone,
        S: Clone,
    {
        if std::mem::needs_drop::<(M, S)>() {
            for (label, state) in self.list.drain(..) {
                take(label, state)?;
            }
        } else {
            // Copying plain data out is faster than keeping a `Drain` up to date.
            for (label, state) in &self.list {
                take(label.clone(), state.clone())?;
            }
        }
        Ok(())
    }

    #[cold]
    fn take_failure(&mut self, relayed: Result<()>) -> Error {
        self.failure.take().map(|own| *own).or(relayed.err()).expect("one of the two is set")
    }
}

impl<M, S> Default for Moves<M, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M, S> Extend<(M, S)> for Moves<M, S> {
    #[inline]
    fn extend<I: IntoIterator<Item = (M, S)>>(&mut self, moves: I) {
        moves.into_iter().for_each(|entry| self.list.push(entry));
    }
}

impl<M, S> IntoIterator for Moves<M, S> {
    type Item = (M, S);
    type IntoIter = MovesIter<M, S>;

    /// A failure is treated as [`moves_from`](crate::MoveSetExt::moves_from) treats it.
    #[inline]
    #[track_caller]
    fn into_iter(self) -> MovesIter<M, S> {
        if let Some(failure) = self.failure {
            relay::relay(*failure);
        }
        let mut moves = self.list.into_iter();
        if let Some(last_other) = self.first.checked_sub(1) {
            moves.nth(last_other);
        }
        MovesIter(moves)
    }
}

/// The `(label, state)` pairs of a [`Moves`].
#[derive(Clone, Debug)]
pub struct MovesIter<M, S>(std::vec::IntoIter<(M, S)>);

impl<M, S> Iterator for MovesIter<M, S> {
    type Item = (M, S);

    #[inline]
    fn next(&mut self) -> Option<(M, S)> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<M, S> ExactSizeIterator for MovesIter<M, S> {}
