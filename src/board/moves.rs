//! A board's moves, one cell at a time.

use foldhash::HashSet;

use super::{Board, Cell, Offset};
use crate::move_set::sealed::{Layout, Metric, Token};
use crate::stencil::{Bitboard, Leap, Leaps, Vector};
use crate::{Error, MoveSet, Moves, Result, Weighted};

const ENDLESS_SLIDE: Error = Error::Unbounded { what: "a sliding piece" };

/// Where the source of a short leap lies in the block of 8×8 cells around it.
const MIDDLE: Vector = Vector::new(3, 3);

/// Each leap with the cells of that block that it needs open, or none unless all are so simple.
pub fn nearby(leaps: &Leaps, labels: &[Offset]) -> Vec<(Offset, u64)> {
    let bit = |&way: &Vector| {
        let at = MIDDLE + way;
        ((at.x | at.y) >> 3 == 0).then(|| 1 << (8 * at.y + at.x))
    };
    let needs = |(leap, &label): (&Leap, _)| {
        let (guard, ends) = (leaps.guard(leap), [Vector::default(), leap.offset]);
        let cells: Option<u64> = guard
            .ways
            .iter()
            .flatten()
            .chain(&ends)
            .map(bit)
            .try_fold(0, |all, bit| Some(all | bit?));
        Some((label, cells.filter(|_| guard.ways.len() <= 1 && guard.leaving.is_empty())?))
    };
    leaps.list.iter().zip(labels).map(needs).collect::<Option<_>>().unwrap_or_default()
}

impl Board {
    /// The open cells from which one move would lead to `cell` if that were open: where to stand to be
    /// next to something.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, astar};
    ///
    /// let (me, foe) = (Cell::new(0, 0), Cell::new(4, 0));
    /// let board = Board::new(Grid::from_fn(5, 2, |cell| cell != foe)?, Rule::orthogonal());
    /// let route = astar(&board, me).path_to_any(&board.beside(foe))?.unwrap();
    /// assert_eq!(*route.path().end(), Cell::new(3, 0));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn beside(&self, cell: Cell) -> Vec<Cell> {
        let mut cells = Vec::new();
        if self.grid.check_inside(cell).is_ok() {
            self.for_each_source(cell, |_, source| cells.push(source));
        }
        let mut seen = HashSet::from_iter([cell]);
        cells.retain(|&source| seen.insert(source));
        cells
    }

    /// Shows `visit` each move into `to` with its source, some of them twice.
    pub(super) fn for_each_source(&self, to: Cell, mut visit: impl FnMut(Offset, Cell)) {
        for (leap, &label) in self.pattern.leaps().iter().zip(&self.labels) {
            if let Some(from) = Layout::stencil(self).source(leap, to.point()) {
                visit(label, Cell::at(from));
            }
        }
        for (field, &ray) in self.rays.iter().filter_map(|ray| Some((self.grid.field()?, ray))) {
            slide(field, to, -ray, |way, from| visit(slide_label(field, -way), from));
        }
    }

    /// The moves of any rule on any field.
    #[inline(never)]
    fn leap_and_slide(&self, field: &Bitboard, from: Cell, out: &mut Moves<Offset, Cell>) {
        if !field.is_open(from.point()) {
            return;
        }
        let first = out.list.len();
        for (leap, &label) in self.pattern.leaps().iter().zip(&self.labels) {
            if let Some(to) = Layout::stencil(self).target(leap, from.point()) {
                out.push(label, Cell::at(to));
            }
        }
        let leapt = out.list[first..].iter().map(|(label, _)| label.vector());
        let mut taken: Option<HashSet<Vector>> =
            self.pattern.leaps.has_overlaps.then(|| leapt.collect());
        for &ray in &self.rays {
            slide(field, from, ray, |way, to| {
                if taken.as_mut().is_none_or(|taken| taken.insert(way)) {
                    out.push(slide_label(field, way), to);
                }
            });
        }
    }

    #[inline]
    fn leap_on_plane(&self, from: Cell, out: &mut Moves<Offset, Cell>) {
        if !self.rays.is_empty() {
            return out.fail(ENDLESS_SLIDE);
        }
        for &label in &self.labels {
            match from.x.checked_add(label.dx).zip(from.y.checked_add(label.dy)) {
                Some((x, y)) => out.push(label, Cell::new(x, y)),
                None => out.fail(Error::PlaneEdge { x: from.x, y: from.y }),
            }
        }
    }
}

/// Shows `visit` each way along `ray` and where it ends, up to a blocked cell or the start.
#[inline(always)]
fn slide(field: &Bitboard, from: Cell, ray: Vector, mut visit: impl FnMut(Vector, Cell)) {
    let mut way = ray;
    let mut to = field.wrap(from.point() + ray);
    while field.is_open(to) && to != from.point() {
        visit(way, Cell::at(to));
        way = way + ray;
        to = field.wrap(to + ray);
    }
}

/// A slide round a wrapping board can pass the range of `i32`. Its label then leaves out as few whole
/// turns as it must, and so still leads to the right cell.
#[inline]
pub fn slide_label(field: &Bitboard, way: Vector) -> Offset {
    let fitted = |distance: i64, len: i64| match i32::try_from(distance) {
        Ok(distance) => distance,
        Err(_) => {
            let edge = distance.signum() * (i64::from(i32::MAX) - len);
            (edge + (distance - edge).rem_euclid(len)) as i32
        }
    };
    Offset::new(fitted(way.x, field.width), fitted(way.y, field.height))
}

impl MoveSet for Board {
    type State = Cell;
    type Move = Offset;

    #[inline]
    fn moves(&self, &from: &Cell, out: &mut Moves<Offset, Cell>) {
        match self.grid.field() {
            None => self.leap_on_plane(from, out),
            Some(field) if !self.nearby.is_empty() => {
                let around = field.flat_block(from.point() - MIDDLE);
                for &(label, ends) in &self.nearby {
                    if around & ends == ends {
                        out.push(label, Cell::new(from.x + label.dx, from.y + label.dy));
                    }
                }
            }
            Some(field) => self.leap_and_slide(field, from, out),
        }
    }

    #[inline]
    fn check_state(&self, &cell: &Cell) -> Result<()> {
        self.grid.check_inside(cell)?;
        if !self.grid.is_open(cell) {
            Err(Error::Blocked { x: cell.x, y: cell.y })
        } else if self.grid.field().is_none() && !self.rays.is_empty() {
            Err(ENDLESS_SLIDE)
        } else {
            Ok(())
        }
    }

    fn state_count(&self, _: Token) -> Option<usize> {
        self.grid.field().map(|field| field.count() as usize)
    }

    #[inline]
    fn index_len(&self) -> Option<usize> {
        self.grid.field().map(Bitboard::cells)
    }

    #[inline]
    fn index(&self, &cell: &Cell) -> usize {
        self.grid.number(cell).unwrap_or(usize::MAX)
    }

    #[inline]
    fn is_reversible(&self) -> bool {
        self.pattern.is_reversible
    }

    #[inline]
    fn stencil(&self, _: Token) -> Option<&dyn Layout<Cell, Offset>> {
        Some(self)
    }
}

impl Weighted for Board {
    type Cost = f64;

    #[inline]
    fn cost(&self, &from: &Cell, &label: &Offset, &to: &Cell) -> f64 {
        let ground = self.prices.ground(&self.grid, from, to);
        self.prices.scale.cost_of_move(self.prices.of(&self.rule, label), ground)
    }

    #[inline]
    fn metric(&self, _: Token) -> Option<&dyn Metric<Cell, Offset>> {
        Some(self)
    }
}
