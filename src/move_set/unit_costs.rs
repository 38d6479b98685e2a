//! Any move set, at a cost of 1 a move.

use super::forward::{Wrapper, forward};
use super::sealed::{Layout, Token};
use super::{Delegate, MoveSet, Moves, Weighted};
use crate::Result;

/// See [`MoveSetExt::unit_costs`](crate::MoveSetExt::unit_costs).
#[derive(Clone, Copy, Debug)]
#[must_use = "a move set does nothing until a query uses it"]
pub struct UnitCosts<R>(pub(super) R);

impl<R> Wrapper for UnitCosts<R> {
    type Inner = R;

    fn inner(&self) -> &R {
        &self.0
    }
}

impl<R: MoveSet> MoveSet for UnitCosts<R> {
    type State = R::State;
    type Move = R::Move;

    forward!(moves describe check_state index classes is_reversible predecessors stencil);
}

impl<R: MoveSet> Weighted for UnitCosts<R> {
    type Cost = u32;

    #[inline]
    fn cost(&self, _: &R::State, _: &R::Move, _: &R::State) -> u32 {
        1
    }
}
