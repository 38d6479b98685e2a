//! Boards: a grid, a rule, and the move set that they make.

mod cell;
mod grid;
mod kernels;
mod regions;
mod rule;
mod text;

pub use cell::{Cell, Offset};
pub use grid::Grid;
pub use regions::Regions;
pub use rule::Rule;
pub use text::{Legend, Maze, moving_ai};

use std::f64::consts::SQRT_2;

use foldhash::HashSet;

use crate::move_set::sealed::{Layout, Metric, Token};
use crate::stencil::{Bitboard, Norm, Pattern, Vector};
use crate::{Error, MoveSet, Moves, Result, Weighted};

const ENDLESS_SLIDE: Error = Error::Unbounded { what: "a sliding piece" };

/// A piece on a grid, as a move set. Moves cost 1, and octile diagonals √2.
///
/// Build it once and query it often, from any number of threads: it keeps the working memory of
/// earlier queries, so that a short one never pays for the whole board.
///
/// ```
/// use moveset::{Board, Cell, Grid, Rule, bfs};
///
/// let mut board = Board::new(Grid::open(5, 3)?, Rule::orthogonal());
/// let (from, to) = (Cell::new(0, 0), Cell::new(2, 0));
/// assert_eq!(bfs(&board, from).distance_to(&to)?, Some(2));
/// board.set_open(Cell::new(1, 0), false)?;
/// assert_eq!(bfs(&board, from).distance_to(&to)?, Some(4));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone)]
pub struct Board {
    grid: Grid,
    rule: Rule,
    /// The label of each of the pattern's leaps.
    labels: Vec<Offset>,
    rays: Vec<Vector>,
    /// The leaps that cost √2.
    long: Vec<Offset>,
    pattern: Pattern,
    reversible: bool,
    has_overlaps: bool,
    /// Bounds the length of a route, where nothing slides.
    norm: Norm,
}

impl Board {
    /// Puts a piece that moves by `rule` on `grid`.
    pub fn new(grid: Grid, rule: Rule) -> Self {
        let (leaps, rays, long) = (rule.leaps(), rule.rays(), rule.long());
        let labels: Vec<_> = leaps.iter().filter_map(|leap| Offset::of(leap.offset)).collect();
        let reversible = rule.is_reversible();
        let mut pattern = Pattern::new(grid.0.as_ref(), leaps, reversible);
        if let Some(field) = grid.0.as_ref().filter(|_| !long.is_empty() && rule == Rule::octile())
        {
            pattern = pattern.with_jumps(field);
        }
        let has_overlaps = rule.has_overlaps();
        let norm = Norm::default();
        let mut board =
            Self { grid, rule, labels, rays, long, pattern, reversible, has_overlaps, norm };
        let leaps = board.pattern.leaps().iter().zip(&board.labels);
        let lengths = leaps.map(|(leap, label)| (leap.offset, board.units(label)));
        board.norm = Norm::of(lengths, board.grid.wraps() != [false; 2]);
        board
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Opens or blocks one cell, in constant time.
    ///
    /// # Errors
    /// If the cell is off the grid, or the grid is the endless plane.
    pub fn set_open(&mut self, cell: Cell, open: bool) -> Result<()> {
        self.grid.set_open(cell, open)?;
        self.grid.0.iter().for_each(|field| self.pattern.refresh(field, cell.point()));
        Ok(())
    }

    #[inline(always)]
    fn leap(&self, field: &Bitboard, from: Cell, wraps: bool, out: &mut Moves<Offset, Cell>) {
        for (leap, &label) in self.pattern.leaps().iter().zip(&self.labels) {
            let to = from.point() + leap.offset;
            let to = if wraps { field.wrap(to) } else { to };
            if field.is_open(to) && (leap.is_free() || field.lets_through(leap, from.point())) {
                out.push(label, Cell::at(to));
            }
        }
    }

    /// The moves of any rule on any field.
    #[inline(never)]
    fn leap_and_slide(&self, field: &Bitboard, from: Cell, out: &mut Moves<Offset, Cell>) {
        let first = out.list.len();
        self.leap(field, from, true, out);
        let leapt = out.list[first..].iter().map(|(label, _)| label.vector());
        let mut taken: Option<HashSet<Vector>> = self.has_overlaps.then(|| leapt.collect());
        for &ray in &self.rays {
            let mut way = ray;
            let mut to = field.wrap(from.point() + ray);
            while field.is_open(to) && to != from.point() {
                if taken.as_mut().is_none_or(|taken| taken.insert(way)) {
                    out.push(slide_label(field, way), Cell::at(to));
                }
                way = way + ray;
                to = field.wrap(to + ray);
            }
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

/// A slide round a wrapping board can pass the range of `i32`. Its label then leaves out as few whole
/// turns as it must, and so still leads to the right cell.
#[inline]
fn slide_label(field: &Bitboard, way: Vector) -> Offset {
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
        match &self.grid.0 {
            None => self.leap_on_plane(from, out),
            Some(field) if !field.is_open(from.point()) => {}
            Some(field) if !field.wraps() && self.rays.is_empty() => {
                self.leap(field, from, false, out)
            }
            Some(field) => self.leap_and_slide(field, from, out),
        }
    }

    #[inline]
    fn check_state(&self, &cell: &Cell) -> Result<()> {
        self.grid.check_inside(cell)?;
        if !self.grid.is_open(cell) {
            Err(Error::Blocked { x: cell.x, y: cell.y })
        } else if self.grid.0.is_none() && !self.rays.is_empty() {
            Err(ENDLESS_SLIDE)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn index_len(&self) -> Option<usize> {
        self.grid.0.as_ref().map(|field| (field.width * field.height) as usize)
    }

    #[inline]
    fn index(&self, &cell: &Cell) -> usize {
        self.grid.number(cell).unwrap_or(usize::MAX)
    }

    #[inline]
    fn is_reversible(&self) -> bool {
        self.reversible
    }

    #[inline]
    fn stencil(&self, _: Token) -> Option<&dyn Layout<Cell, Offset>> {
        self.rays.is_empty().then_some(self)
    }
}

impl Weighted for Board {
    type Cost = f64;

    #[inline]
    fn cost(&self, _: &Cell, label: &Offset, _: &Cell) -> f64 {
        if self.long.contains(label) { SQRT_2 } else { 1.0 }
    }

    #[inline]
    fn metric(&self, _: Token) -> Option<&dyn Metric<Cell, Offset, f64>> {
        Some(self)
    }
}

impl std::fmt::Debug for Board {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Board")
            .field("grid", &self.grid)
            .field("rule", &self.rule)
            .finish_non_exhaustive()
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && self.rule == other.rule
    }
}

impl Eq for Board {}
