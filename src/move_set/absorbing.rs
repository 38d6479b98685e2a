//! A move set in which some states have no way on.

use super::forward::{Wrapper, forward};
use super::sealed::{Metric, Token};
use super::{MoveSet, Moves, Weighted};
use crate::Result;

pub struct Absorbing<'a, R: MoveSet + ?Sized> {
    pub rules: &'a R,
    pub is_absorbing: &'a dyn Fn(&R::State) -> bool,
}

impl<R: MoveSet + ?Sized> Wrapper for Absorbing<'_, R> {
    type Inner = R;

    fn inner(&self) -> &R {
        self.rules
    }
}

impl<R: MoveSet + ?Sized> MoveSet for Absorbing<'_, R> {
    type State = R::State;
    type Move = R::Move;

    forward!(describe check_state index classes);

    #[inline]
    fn moves(&self, from: &R::State, out: &mut Moves<R::Move, R::State>) {
        if !(self.is_absorbing)(from) {
            self.rules.moves(from, out);
        }
    }
}

impl<R: Weighted + ?Sized> Weighted for Absorbing<'_, R> {
    forward!(costs);
}
