//! The buffer that a move set lists its moves into.

use super::{MoveSet, relay};
use crate::derive::fieldwise;
use crate::{Error, Result};

/// The moves from one state: pairs of a label `M` and the state `S` that the move leads to.
///
/// An engine owns this buffer and [refills](Self::refill) it, so listing moves allocates nothing.
///
/// ```
/// use moveset::{Board, Cell, Grid, Moves, Rule};
///
/// let board = Board::new(Grid::open(8, 8)?, Rule::knight());
/// let mut moves = Moves::new();
/// assert_eq!(moves.refill(&board, &Cell::new(0, 0))?.len(), 2);
/// assert_eq!(moves.refill(&board, &Cell::new(3, 3))?.len(), 8);
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Moves<M, S> {
    pub(crate) list: Vec<(M, S)>,
    failure: Option<Box<Error>>,
}

fieldwise!(impl[M, S] Default for Moves<M, S> { list, failure });

impl<M, S> Moves<M, S> {
    /// An empty buffer.
    #[inline]
    pub fn new() -> Self {
        Self { list: Vec::new(), failure: None }
    }

    /// A buffer with room for as many moves as most states have.
    #[inline]
    pub(crate) fn for_one_state() -> Self {
        Self { list: Vec::with_capacity(if size_of::<S>() <= 256 { 8 } else { 0 }), failure: None }
    }

    /// Adds a move.
    #[inline]
    pub fn push(&mut self, label: M, state: S) {
        self.list.push((label, state));
    }

    /// Makes the query that is listing these moves return `error`. That works even from inside an adaptor, or a move
    /// set that is called through [`moves_from`](crate::MoveSetExt::moves_from).
    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert_with(|| Box::new(error));
    }

    /// Replaces the contents with the moves from `from`, and returns them.
    ///
    /// # Errors
    /// If listing them [fails](Self::fail).
    #[inline]
    pub fn refill<R>(&mut self, rules: &R, from: &S) -> Result<&[(M, S)]>
    where
        R: MoveSet<Move = M, State = S> + ?Sized,
    {
        relay::collect(|| self.fill(rules, from))?;
        Ok(&self.list)
    }

    /// Takes the moves out, and keeps the memory.
    #[inline]
    pub fn drain(&mut self) -> impl DoubleEndedIterator<Item = (M, S)> + ExactSizeIterator {
        self.list.drain(..)
    }

    /// As [`refill`](Self::refill), inside a query, which collects relayed failures already.
    #[inline(always)]
    pub(crate) fn fill<R>(&mut self, rules: &R, from: &S) -> Result<()>
    where
        R: MoveSet<Move = M, State = S> + ?Sized,
    {
        self.list.clear();
        rules.moves(from, self);
        if self.failure.is_some() { self.take_failure() } else { relay::check() }
    }

    #[cold]
    fn take_failure(&mut self) -> Result<()> {
        let relayed = relay::check();
        self.failure.take().map_or(relayed, |own| Err(*own))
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

    /// The moves. If listing them [failed](Moves::fail), the query that is running returns that error.
    ///
    /// # Panics
    /// If listing them failed and no query is running on this thread.
    #[inline]
    #[track_caller]
    fn into_iter(self) -> MovesIter<M, S> {
        if let Some(failure) = self.failure {
            relay::relay(*failure);
        }
        self.list.into_iter()
    }
}

/// The `(label, state)` pairs of a [`Moves`].
pub type MovesIter<M, S> = std::vec::IntoIter<(M, S)>;
