//! What a search does with the moves that it meets.

use super::{Id, Nodes};
use crate::limits::Budget;
use crate::{MoveSet, Result};

/// A move between stored states.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Id,
    pub to: Id,
    /// Whether it is the first move to its target.
    pub is_new: bool,
}

/// Is shown each move twice: before its target is stored, and after.
pub trait Visitor<S, M> {
    /// What is carried from [`offer`](Self::offer) to [`arrive`](Self::arrive).
    type Offer;

    /// Whether it needs the move back to a state's parent, which can find nothing new.
    const NEEDS_EVERY_MOVE: bool = false;

    /// Makes room for so many moves, and for as many new states.
    #[inline(always)]
    fn reserve(&mut self, _moves: usize, _: &mut Budget) -> Result<()> {
        Ok(())
    }

    /// Looks at a move before its target is stored, and gives `None` to drop it. In a batch, the target may be
    /// canonical already.
    fn offer(&mut self, _: &Nodes<S>, from: Id, label: M, to: &S) -> Result<Option<Self::Offer>>;

    /// Is told the number of the target, which means nothing for an old state without [`Needs::Ids`].
    #[inline(always)]
    fn arrive(&mut self, _: &mut Nodes<S>, _: Edge, _: Self::Offer) -> Result<()> {
        Ok(())
    }

    /// Whether a breadth-first search should stop.
    #[inline(always)]
    fn is_done(&self) -> bool {
        false
    }
}

impl<S, M> Visitor<S, M> for () {
    type Offer = ();

    #[inline(always)]
    fn offer(&mut self, _: &Nodes<S>, _: Id, _: M, _: &S) -> Result<Option<()>> {
        Ok(Some(()))
    }
}

pub trait VisitorOf<R: MoveSet + ?Sized>: Visitor<R::State, R::Move> {}

impl<R: MoveSet + ?Sized, V: Visitor<R::State, R::Move>> VisitorOf<R> for V {}
