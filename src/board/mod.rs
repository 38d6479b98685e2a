//! Boards: a grid, a rule, and the move set that they make.

mod cell;
mod cell_map;
mod flow;
mod footprint;
mod grid;
mod kernels;
mod masks;
mod maze;
mod modal;
mod moves;
mod offset;
mod prices;
mod regions;
mod rule;
mod stagger;
#[cfg(feature = "serde")]
mod stored;
mod text;
#[cfg(any(feature = "mint", feature = "glam"))]
mod vectors;

pub use cell::Cell;
pub use cell_map::CellMap;
pub use flow::FlowField;
pub use grid::Grid;
pub use maze::{Dungeon, Maze};
pub use modal::{ModalBoard, Step};
pub use offset::Offset;
pub use regions::Regions;
pub use rule::Rule;
pub use stagger::Stagger;
pub use text::{Legend, moving_ai};

use std::sync::Arc;

use crate::move_set::sealed::Layout;
use crate::stencil::{Bitboard, CostSearch, Direction, Leaps, Pattern, Stencil, Vector};
use crate::{Error, Result};
use prices::Prices;

/// A piece on a grid, as a move set. A move costs its price, which is 1 but for √2 on octile diagonals,
/// times the cost of the cell that it enters.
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
    /// See [`moves::nearby`]. It is empty where there are slides or seams.
    nearby: Vec<(Offset, u64)>,
    rays: Vec<Vector>,
    /// The cells from which each leap is allowed, or none if all are.
    masks: Vec<Arc<Bitboard>>,
    /// The allowed moves whose opposites are not, if the rule is reversible.
    one_way_moves: Option<u64>,
    pattern: Pattern,
    /// The pattern on which slides are priced, if there are any.
    unrolled: Option<Pattern>,
    prices: Prices,
}

impl Board {
    /// Puts a piece that moves by `rule` on `grid`.
    pub fn new(grid: Grid, rule: Rule) -> Self {
        Self::assemble(grid, rule, Vec::new(), Direction::Forwards)
    }

    fn assemble(grid: Grid, rule: Rule, masks: Vec<Arc<Bitboard>>, paid_end: Direction) -> Self {
        let (mut leaps, rays) = (rule.leaps(), rule.rays());
        // A slide can make its first step wherever a leap can, unless that goes all the way round.
        let moves =
            |ray: &&Vector| grid.field().is_none_or(|field| field.wrap(**ray) != Vector::default());
        let first_steps = foldhash::HashSet::from_iter(rays.iter().filter(moves));
        leaps.retain(|(offset, _)| !first_steps.contains(offset));
        let labels: Vec<_> = leaps.iter().filter_map(|&(offset, _)| Offset::of(offset)).collect();
        for ((_, guard), mask) in leaps.iter_mut().zip(0..masks.len() as u32) {
            guard.leaving.push(mask);
        }
        let has_overlaps = rule::overlap(&rays, leaps.iter().map(|&(offset, _)| offset));
        let leaps = Leaps { rays: rays.clone(), has_overlaps, ..Leaps::of(leaps) };
        let one_way_moves = rule.is_reversible().then(|| masks::count_one_way(&labels, &masks));
        let mut pattern = Pattern::new(grid.field(), leaps, one_way_moves == Some(0));
        let is_bare = grid.is_plain() && masks.is_empty();
        if let Some(field) = grid.field().filter(|_| is_bare && rule.is_octile()) {
            pattern = pattern.with_jumps(field);
        }
        let is_local = rays.is_empty() && grid.wraps() == [false; 2];
        let unrolled = pattern.unrolled(grid.field());
        let board = Self {
            nearby: if is_local { moves::nearby(&pattern.leaps, &labels) } else { Vec::new() },
            prices: Prices::new(
                &grid,
                &rule,
                (unrolled.as_ref().unwrap_or(&pattern).leaps(), &labels),
                paid_end,
            ),
            unrolled,
            rays,
            masks,
            one_way_moves,
            pattern,
            labels,
            grid,
            rule,
        };
        if let Some(search) =
            board.cost_search(Direction::Forwards).filter(|_| !board.prices.is_plain)
        {
            search.prepare();
        }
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

    /// Opens or blocks one cell, in constant time. One that is opened again has its last cost.
    ///
    /// # Errors
    /// If the cell is off the grid, or the grid is the endless plane.
    pub fn set_open(&mut self, cell: Cell, open: bool) -> Result<()> {
        self.set_cost(cell, open.then(|| self.grid.last_cost(cell)))
    }

    /// Opens one cell at a `cost`, or blocks it with `None`, in constant time. The first cost on a plain
    /// grid, and the first change after a clone, take time for the whole grid.
    ///
    /// # Errors
    /// As [`set_open`](Self::set_open).
    pub fn set_cost(&mut self, cell: Cell, cost: Option<u16>) -> Result<()> {
        let (was_open, last_cost) = (self.grid.is_open(cell), self.grid.last_cost(cell));
        self.grid.set_cost(cell, cost)?;
        let Some(field) = self.grid.field() else { return Ok(()) };
        if was_open != cost.is_some() {
            for pattern in self.unrolled.iter_mut().chain([&mut self.pattern]) {
                pattern.refresh_cell(field, &self.masks, cell.point());
            }
        }
        if let Some(cost) = cost.filter(|&cost| cost != last_cost) {
            self.pattern.refresh_cost(field, cell.point(), cost);
        }
        if self.prices.is_plain != self.grid.is_plain() {
            let leaps = (self.unrolled.as_ref().unwrap_or(&self.pattern).leaps(), &self.labels[..]);
            self.prices = Prices::new(&self.grid, &self.rule, leaps, self.prices.paid_end);
        }
        Ok(())
    }

    /// The board with every move turned round, at the cost that it had. So a route from a to b there is
    /// a route from b to a here, and its moves pay for the cells that they leave.
    ///
    /// # Errors
    /// If an offset is `i32::MIN`, which has no opposite.
    pub fn reversed(&self) -> Result<Self> {
        let no_opposite = || Error::Invalid("an offset of `i32::MIN` has no opposite".into());
        let rule = self.rule.reversed().ok_or_else(no_opposite)?;
        let masks = self.masks.iter().zip(&self.labels).map(|(mask, label)| {
            mask.map_tiles(|corner| mask.block(corner - label.vector())).into()
        });
        Ok(Self::assemble(
            self.grid.clone(),
            rule,
            masks.collect(),
            self.prices.paid_end.opposite(),
        ))
    }

    #[inline]
    fn cost_search(&self, direction: Direction) -> Option<CostSearch<'_>> {
        let stencil = Stencil {
            pattern: self.unrolled.as_ref().unwrap_or(&self.pattern),
            ..Layout::stencil(self)
        };
        CostSearch::new(stencil, self.prices.tariff.as_ref()?, direction)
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
        let pays_alike = self.prices.is_plain || self.prices.paid_end == other.prices.paid_end;
        self.grid == other.grid
            && self.rule == other.rule
            && self.masks == other.masks
            && pays_alike
    }
}

impl Eq for Board {}
