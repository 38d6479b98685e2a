//! What a search does with the moves that it meets.

use super::{Id, Nodes};
use crate::Result;
use crate::limits::Budget;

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

    /// Looks at a move before its target is stored, and gives `None` to drop it.
    fn offer(
        &mut self,
        nodes: &Nodes<S>,
        from: Id,
        label: M,
        to: &S,
    ) -> Result<Option<Self::Offer>>;

    /// Is told the number of the target, which means nothing for an old state without [`Needs::Ids`].
    #[inline(always)]
    fn arrive(
        &mut self,
        _: &mut Nodes<S>,
        _from: Id,
        _: Self::Offer,
        _to: Id,
        _is_new: bool,
    ) -> Result<()> {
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
