//! A modal board's moves, one state at a time.

use std::hash::Hash;

use super::ModalBoard;
use crate::move_set::sealed::{Layout, Metric, Token};
use crate::move_set::sketch;
use crate::stencil::Direction;
use crate::{Cell, Error, MoveSet, Moves, Offset, Result, Weighted};

impl<M: Clone + Eq + Hash> MoveSet for ModalBoard<M> {
    type State = (Cell, M);
    type Move = Offset;

    #[inline]
    fn moves(&self, (cell, mode): &(Cell, M), out: &mut Moves<Offset, (Cell, M)>) {
        let Some(plane) =
            self.modes.get_index_of(mode).filter(|&plane| self.floor(plane).is_open(*cell))
        else {
            return;
        };
        let (stencil, from) = (Layout::stencil(self), cell.point().on(plane));
        let mut is_made = false;
        for &number in self.pattern.exits(Direction::Forwards).of(plane) {
            let leap = &self.pattern.leaps()[number as usize];
            is_made &= leap.is_alternative;
            match stencil.target(leap, from) {
                Some(_) if is_made => {}
                Some(to) => {
                    out.push(self.terms[number as usize].label, self.state(to));
                    is_made = true;
                }
                None if stencil.field.is_none() => {
                    out.fail(Error::PlaneEdge { x: cell.x, y: cell.y })
                }
                None => {}
            }
        }
    }

    #[inline]
    fn check_state(&self, (cell, mode): &(Cell, M)) -> Result<()> {
        self.grid.check_inside(*cell)?;
        match self.modes.get_index_of(mode) {
            Some(plane) if self.floor(plane).is_open(*cell) => Ok(()),
            Some(_) => Err(Error::Blocked { x: cell.x, y: cell.y }),
            None if self.floors.is_empty() => Err(Error::Invalid(format!(
                "the mode {} is not one that the board's first modes lead to; add it to them",
                sketch(mode)
            ))),
            None => Err(Error::Invalid(format!(
                "there is no floor {} in a stack of {}",
                sketch(mode),
                self.floors.len()
            ))),
        }
    }

    #[inline]
    fn index_len(&self) -> Option<usize> {
        self.grid.field()?.cells().checked_mul(self.modes.len())
    }

    #[inline]
    fn index(&self, (cell, mode): &(Cell, M)) -> usize {
        let index = || {
            Some(
                self.grid.number(*cell)?.checked_mul(self.modes.len())?
                    + self.modes.get_index_of(mode)?,
            )
        };
        index().unwrap_or(usize::MAX)
    }

    #[inline]
    fn stencil(&self, _: Token) -> Option<&dyn Layout<(Cell, M), Offset>> {
        Some(self)
    }
}

impl<M: Clone + Eq + Hash> Weighted for ModalBoard<M> {
    type Cost = f64;

    /// A move that the board does not have costs infinity.
    #[inline]
    fn cost(&self, from: &(Cell, M), label: &Offset, to: &(Cell, M)) -> f64 {
        self.scale().to_cost(self.units(from, label, to)).unwrap_or(f64::INFINITY)
    }

    #[inline]
    fn metric(&self, _: Token) -> Option<&dyn Metric<(Cell, M), Offset>> {
        Some(self)
    }
}
