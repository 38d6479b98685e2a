//! Which cells are open, and what they cost.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Cell;
use crate::stencil::{Bitboard, Terrain};
use crate::{Error, Result};

/// The ground of a board: a rectangle of open and blocked cells, or the endless plane. An open cell
/// costs 1 to enter, unless it is given another cost.
///
/// It prints as text that parses back. Clones share their cells until one of them is changed.
///
/// ```
/// use moveset::{Cell, Grid};
///
/// let mut grid = Grid::from_fn(3, 2, |cell| cell != Cell::new(1, 0))?;
/// assert_eq!(grid.to_string(), ".#.\n...\n");
/// grid.set_cost(Cell::new(1, 1), Some(12))?;
/// assert_eq!(grid.to_string(), "costs\n 1  #  1\n 1 12  1\n");
/// assert_eq!(grid.to_string().parse(), Ok(grid));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    field: Option<Arc<Bitboard>>,
    terrain: Option<Arc<Terrain>>,
}

impl Grid {
    /// The most cells in a bounded grid: 2³⁰, or 2²⁶ on a 32-bit platform.
    pub const MAX_CELLS: u64 = if usize::BITS > 32 { 1 << 30 } else { 1 << 26 };

    /// A grid with every cell open.
    ///
    /// # Errors
    /// If it would have no cells, or more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn open(width: u32, height: u32) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self::of(Bitboard::open(width, height)))
    }

    /// A grid whose open cells are those for which `is_open` holds. It is asked row by row.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn from_fn(width: u32, height: u32, mut is_open: impl FnMut(Cell) -> bool) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self::of(Bitboard::from_fn(width, height, |x, y| is_open(Cell::new(x, y)))))
    }

    /// Terrain: a move pays for the cell that it enters. `None` is a wall, and 0 is free. It is asked
    /// row by row.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, astar};
    ///
    /// // The middle column is mud, but for a bridge at the bottom.
    /// let ground = Grid::from_costs(3, 3, |cell| Some(if cell.x == 1 && cell.y < 2 { 9 } else { 1 }))?;
    /// let board = Board::new(ground, Rule::orthogonal());
    /// assert_eq!(astar(&board, Cell::new(0, 0)).cost_to(&Cell::new(2, 0))?, Some(6.0));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn from_costs(
        width: u32,
        height: u32,
        cost: impl FnMut(Cell) -> Option<u16>,
    ) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self::of_costs(width, height, cost))
    }

    pub(super) fn of_costs(
        width: u32,
        height: u32,
        mut cost: impl FnMut(Cell) -> Option<u16>,
    ) -> Self {
        let mut costs = vec![1; width as usize * height as usize];
        let (mut low, mut high) = ([0; 256], BTreeMap::new());
        let mut rows = costs.chunks_mut(width as usize);
        let field = Bitboard::from_rows(width, height, |y, flags| {
            let row = rows.next().unwrap_or_default();
            for (x, (stored, flag)) in (0..).zip(row.iter_mut().zip(flags)) {
                let cost = cost(Cell::new(x, y));
                (*stored, *flag) = (cost.unwrap_or(1), cost.is_some().into());
                match low.get_mut(usize::from(*stored)) {
                    Some(cells) => *cells += u32::from(*flag),
                    None => *high.entry(*stored).or_default() += 1,
                }
            }
        });
        let terrain = Terrain::new(costs, (0..).zip(low).chain(high));
        Self { terrain: Some(terrain.into()), ..Self::of(field) }
    }

    /// The endless plane: every cell with `i32` coordinates, all open.
    pub fn unbounded() -> Self {
        Self { field: None, terrain: None }
    }

    pub(super) fn of(field: Bitboard) -> Self {
        Self { field: Some(field.into()), terrain: None }
    }

    /// Joins the left edge to the right. This does nothing to the endless plane.
    #[must_use]
    pub fn wrap_x(self) -> Self {
        self.wrapping([true, false])
    }

    /// Joins the top edge to the bottom. This does nothing to the endless plane.
    #[must_use]
    pub fn wrap_y(self) -> Self {
        self.wrapping([false, true])
    }

    pub(super) fn wrapping(self, [x, y]: [bool; 2]) -> Self {
        Self {
            field: self.field.map(|field| Arc::unwrap_or_clone(field).wrapping(x, y).into()),
            ..self
        }
    }

    /// The width and height, or `None` for the endless plane.
    pub fn size(&self) -> Option<(u32, u32)> {
        self.field().map(|field| (field.width as u32, field.height as u32))
    }

    /// Whether it wraps in x, and in y.
    pub fn wraps(&self) -> [bool; 2] {
        self.field().map_or([false; 2], |field| [field.wrap_x, field.wrap_y])
    }

    /// Every cell of a bounded grid, open or not, row by row. The endless plane gives none.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (width, height) = self.size().unwrap_or_default();
        Cell::all(width, height)
    }

    /// Whether `cell` is on the grid and not blocked.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.field().is_none_or(|field| field.is_open(cell.point()))
    }

    /// What it costs to enter `cell`, unless it is blocked or off the grid.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u16> {
        self.is_open(cell).then(|| self.last_cost(cell))
    }

    /// Opens or blocks one cell. One that is opened again has its last cost.
    ///
    /// # Errors
    /// If the cell is off the grid, or the grid is the endless plane.
    pub fn set_open(&mut self, cell: Cell, open: bool) -> Result<()> {
        self.set_cost(cell, open.then(|| self.last_cost(cell)))
    }

    /// Opens one cell at a `cost`, or blocks it with `None`.
    ///
    /// # Errors
    /// As [`set_open`](Self::set_open).
    pub fn set_cost(&mut self, cell: Cell, cost: Option<u16>) -> Result<()> {
        self.check_inside(cell)?;
        let field = self.field.as_mut().ok_or(Error::Unbounded { what: "changing a cell" })?;
        if self.terrain.is_none() && cost.is_some_and(|cost| cost != 1) {
            self.terrain = Some(Terrain::plain(field.cells(), field.count() as u32).into());
        }
        let was_open = field.is_open(cell.point());
        if let Some(terrain) = &mut self.terrain {
            Arc::make_mut(terrain).set(field.number(cell.point()), was_open, cost);
        }
        if was_open != cost.is_some() {
            Arc::make_mut(field).set_open(cell.point(), cost.is_some());
        }
        Ok(())
    }

    #[inline]
    pub(super) fn field(&self) -> Option<&Bitboard> {
        self.field.as_deref()
    }

    #[inline]
    pub(super) fn shared_field(&self) -> Option<&Arc<Bitboard>> {
        self.field.as_ref()
    }

    #[inline]
    pub(super) fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_deref()
    }

    /// Whether every open cell costs 1.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.terrain().is_none_or(|terrain| terrain.range() == [1, 1])
    }

    #[inline]
    pub(super) fn last_cost(&self, cell: Cell) -> u16 {
        self.terrain().and_then(|terrain| Some(terrain.costs()[self.number(cell)?])).unwrap_or(1)
    }

    pub(super) fn check_size(width: u64, height: u64) -> Result<()> {
        match width.checked_mul(height) {
            Some(1..=Self::MAX_CELLS) => Ok(()),
            _ => Err(Error::GridSize { width, height }),
        }
    }

    #[inline]
    pub(super) fn check_inside(&self, cell @ Cell { x, y }: Cell) -> Result<()> {
        match self.size() {
            Some((width, height)) if self.number(cell).is_none() => {
                Err(Error::OffBoard { x, y, width, height })
            }
            _ => Ok(()),
        }
    }

    /// The cell's number, row by row, if it is on a bounded grid.
    #[inline]
    pub(super) fn number(&self, cell: Cell) -> Option<usize> {
        let (width, height) = self.size()?;
        cell.number(width, height)
    }
}

/// What blocked cells once cost does not count.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let has_same_costs = || self.cells().all(|cell| self.cost(cell) == other.cost(cell));
        self.field == other.field && (self.is_plain() && other.is_plain() || has_same_costs())
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.field.hash(state);
        if !self.is_plain() {
            self.cells().for_each(|cell| self.cost(cell).hash(state));
        }
    }
}

/// The line above the rows of a grid that is not plain.
pub(super) const COSTS: &str = "costs";

/// The text of the endless plane.
pub(super) const UNBOUNDED: &str = "unbounded";

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(field) = self.field() else { return writeln!(f, "{UNBOUNDED}") };
        match self.wraps() {
            [false, false] => {}
            [true, false] => writeln!(f, "wrap x")?,
            [false, true] => writeln!(f, "wrap y")?,
            [true, true] => writeln!(f, "wrap x y")?,
        }
        let costliest =
            self.terrain().filter(|_| !self.is_plain()).map(|terrain| terrain.range()[1]);
        let digits = costliest.map(|cost| cost.to_string().len());
        if digits.is_some() {
            writeln!(f, "{COSTS}")?;
        }
        for y in 0..field.height as i32 {
            let costs = (0..field.width as i32).map(|x| self.cost(Cell::new(x, y)));
            let row: String = match digits {
                None => costs.map(|cost| if cost.is_some() { '.' } else { '#' }).collect(),
                Some(digits) => {
                    let words = costs.map(|cost| cost.map_or("#".into(), |cost| cost.to_string()));
                    Vec::from_iter(words.map(|word| format!("{word:>digits$}"))).join(" ")
                }
            };
            writeln!(f, "{row}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.size() {
            Some((width, height)) if width.max(height) > 80 => write!(f, "Grid({width}×{height})"),
            _ => write!(f, "Grid(\n{self})"),
        }
    }
}
