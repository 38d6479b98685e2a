//! What a board tells the engines beyond its moves: its stencil, and its exact lengths.

use super::{Board, Cell, Offset};
use crate::move_set::sealed::{Layout, Metric};
use crate::number::Length;
use crate::stencil::{Point, Stencil};

impl Layout<Cell, Offset> for Board {
    #[inline]
    fn stencil(&self) -> Stencil<'_> {
        Stencil { field: self.grid.0.as_ref(), pattern: &self.pattern }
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
        let wrapping = self.grid.0.as_ref().filter(|field| field.wraps());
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

impl Metric<Cell, Offset, f64> for Board {
    #[inline]
    fn unit(&self) -> u64 {
        if self.long.is_empty() { 1 } else { Length::STRAIGHT }
    }

    #[inline]
    fn units(&self, label: &Offset) -> u64 {
        if self.long.contains(label) { Length::DIAGONAL } else { self.unit() }
    }

    #[inline]
    fn lower_bound(&self, from: &Cell, to: &Cell) -> u64 {
        match self.rays.is_empty() {
            true => self.norm.measure(Layout::stencil(self).way(from.point(), to.point())),
            false => u64::from(from != to) * self.unit(),
        }
    }

    fn to_cost(&self, units: u64) -> f64 {
        if self.unit() == 1 { units as f64 } else { Length::to_f64(units) }
    }

    #[inline]
    fn to_units(&self, cost: f64) -> f64 {
        cost * self.unit() as f64
    }
}
