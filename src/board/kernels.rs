//! What a board tells the engines beyond its moves: its stencil, and its exact lengths.

use super::{Board, Cell, Offset};
use crate::move_set::sealed::{Layout, Metric};
use crate::number::{Price, Scale};
use crate::stencil::{Point, Stencil, Tariff};

impl Layout<Cell, Offset> for Board {
    #[inline]
    fn stencil(&self) -> Stencil<'_> {
        let (field, terrain) = (self.grid.field(), self.grid.terrain());
        Stencil { field, terrain, masks: &self.masks, pattern: &self.pattern }
    }

    #[inline]
    fn point(&self, cell: &Cell) -> Point {
        cell.point()
    }

    #[inline]
    fn state(&self, point: Point) -> Cell {
        Cell::at(point)
    }

    fn follow(&self, start: Point, leaps: &[u32]) -> (Vec<Cell>, Vec<Offset>) {
        let labels: Vec<Offset> = leaps.iter().map(|&leap| self.labels[leap as usize]).collect();
        let (mut cells, mut here) = (Vec::with_capacity(leaps.len() + 1), start);
        cells.push(Cell::at(start));
        let wrapping = self.grid.field().filter(|field| field.wraps());
        let onward = labels.iter().map(move |label| {
            here = here + label.vector();
            here
        });
        match wrapping {
            Some(field) => cells.extend(onward.map(|point| Cell::at(field.wrap(point)))),
            None => cells.extend(onward.map(Cell::at)),
        }
        (cells, labels)
    }
}

impl Metric<Cell, Offset> for Board {
    #[inline]
    fn scale(&self) -> Scale {
        self.prices.scale
    }

    #[inline]
    fn counts_moves(&self) -> bool {
        self.prices.is_plain && self.prices.common == Some(Price::One)
    }

    #[inline]
    fn units(&self, &from: &Cell, &label: &Offset, &to: &Cell) -> u64 {
        let ground = self.prices.ground(&self.grid, from, to);
        self.scale().units(self.prices.of(&self.rule, label)) * u64::from(ground)
    }

    #[inline]
    fn lower_bound(&self, from: &Cell, to: &Cell) -> u64 {
        let price = match self.rays.is_empty() {
            true => self.prices.norm.measure(Layout::stencil(self).way(from.point(), to.point())),
            false => u64::from(from != to) * self.scale().units(self.prices.least),
        };
        price.saturating_mul(self.grid.terrain().map_or(1, |terrain| terrain.range()[0].into()))
    }

    #[inline]
    fn tariff(&self, stencil: Stencil) -> Option<&Tariff> {
        std::ptr::eq(stencil.pattern, &self.pattern).then_some(&self.prices.tariff)
    }
}
