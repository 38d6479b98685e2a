//! What a board tells the engines beyond its moves: its stencil, and its exact lengths.

use super::moves::slide_label;
use super::{Board, Cell, Offset};
use crate::move_set::sealed::{Layout, Metric};
use crate::number::{Price, Scale};
use crate::stencil::{Bitboard, CostSearch, Direction, Point, Slide, Stencil, Vector};

impl Board {
    /// The moves that some leaps and parts of slides make.
    fn join_slides(&self, field: &Bitboard, leaps: &[u32]) -> Vec<Offset> {
        let mut way = Vector::default();
        let label = |&leap: &u32| match self.pattern.leaps.slide(leap) {
            None => Some(self.labels[leap as usize]),
            Some((_, Slide::Stop)) => Some(slide_label(field, std::mem::take(&mut way))),
            Some((ray, _)) => {
                way = way + self.rays[ray];
                None
            }
        };
        leaps.iter().filter_map(label).collect()
    }
}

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
        let labels: Vec<Offset> = match self.grid.field().filter(|_| !self.rays.is_empty()) {
            Some(field) => self.join_slides(field, leaps),
            None => leaps.iter().map(|&leap| self.labels[leap as usize]).collect(),
        };
        let (mut cells, mut here) = (Vec::with_capacity(labels.len() + 1), start);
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
    fn cost_search(&self, stencil: Stencil) -> Option<CostSearch<'_>> {
        self.cost_search(Direction::Forwards)
            .filter(|_| std::ptr::eq(stencil.pattern, &self.pattern))
    }
}
