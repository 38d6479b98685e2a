//! What a board tells the engines beyond its moves: its stencil, and its exact lengths.

use super::{Board, Cell, Offset};
use crate::move_set::sealed::{Layout, Metric};
use crate::number::Length;
use crate::stencil::{Leap, Point, Stencil, Vector};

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

/// How much ground one move can cover, which bounds the length of any route from below.
#[derive(Clone, Copy)]
pub enum Stride {
    /// Unit steps, and diagonals that cost √2.
    Octile,
    /// At most this much in x, in y, and in both together.
    Leaps([u64; 3]),
    Slides,
}

impl Stride {
    pub fn of(leaps: &[Leap], rays: &[Vector], long: &[Offset]) -> Self {
        let spans = leaps
            .iter()
            .map(|leap| spans(leap.offset.x.unsigned_abs(), leap.offset.y.unsigned_abs()));
        let most =
            spans.fold([1; 3], |most, spans| [0, 1, 2].map(|axis| most[axis].max(spans[axis])));
        match most {
            _ if !rays.is_empty() => Self::Slides,
            [1, 1, _] if long.len() == 4 && leaps.len() == 8 => Self::Octile,
            most => Self::Leaps(most),
        }
    }
}

fn spans(dx: u64, dy: u64) -> [u64; 3] {
    [dx, dy, dx + dy]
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
        let gap = to.point() - from.point();
        let gap = self.grid.0.as_ref().map_or(gap, |field| field.shortest_way(gap));
        let (dx, dy) = (gap.x.unsigned_abs(), gap.y.unsigned_abs());
        let moves = match self.stride {
            Stride::Octile => return Length::octile(dx, dy),
            Stride::Leaps(most) => spans(dx, dy)
                .into_iter()
                .zip(most)
                .map(|(span, most)| if most == 1 { span } else { span.div_ceil(most) })
                .fold(0, u64::max),
            Stride::Slides => (from != to).into(),
        };
        moves.saturating_mul(self.unit())
    }

    fn to_cost(&self, units: u64) -> f64 {
        if self.unit() == 1 { units as f64 } else { Length::to_f64(units) }
    }

    #[inline]
    fn to_units(&self, cost: f64) -> f64 {
        cost * self.unit() as f64
    }
}
