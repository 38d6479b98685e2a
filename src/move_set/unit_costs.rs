//! Any move set, at a cost of 1 a move.

use bytemuck::TransparentWrapper;

use super::forward::{Wrapper, forward};
use super::sealed::{Layout, Token};
use super::{Delegate, MoveSet, Moves, Weighted};
use crate::Result;

/// The rules of [`IdaStar::by_moves`](crate::IdaStar::by_moves).
#[derive(Debug, TransparentWrapper)]
#[repr(transparent)]
pub struct UnitCosts<R: ?Sized>(R);

impl<R: ?Sized> Wrapper for UnitCosts<R> {
    type Inner = R;

    fn inner(&self) -> &R {
        &self.0
    }
}

impl<R: MoveSet + ?Sized> MoveSet for UnitCosts<R> {
    type State = R::State;
    type Move = R::Move;

    forward!(moves describe check_state index classes is_reversible predecessors stencil);
}

impl<R: MoveSet + ?Sized> Weighted for UnitCosts<R> {
    type Cost = u32;

    #[inline]
    fn cost(&self, _: &R::State, _: &R::Move, _: &R::State) -> u32 {
        1
    }
}
