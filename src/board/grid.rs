//! Which cells are open.

use std::fmt;

use super::Cell;
use crate::stencil::Bitboard;
use crate::{Error, Result};

/// The ground of a board: a rectangle of open and blocked cells, or the endless plane.
///
/// It prints as text that parses back.
///
/// ```
/// use moveset::{Cell, Grid};
///
/// let grid = Grid::from_fn(3, 2, |cell| cell != Cell::new(1, 0))?;
/// assert_eq!(grid.to_string(), ".#.\n...\n");
/// assert_eq!(grid.to_string().parse(), Ok(grid));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid(pub(super) Option<Bitboard>);

impl Grid {
    /// The most cells in a bounded grid.
    pub const MAX_CELLS: u64 = 1 << 30;

    /// A grid with every cell open.
    ///
    /// # Errors
    /// If it would have no cells, or more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn open(width: u32, height: u32) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self(Some(Bitboard::open(width, height))))
    }

    /// A grid whose open cells are those for which `is_open` holds. It is asked row by row.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn from_fn(width: u32, height: u32, mut is_open: impl FnMut(Cell) -> bool) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        let mut field = Bitboard::blocked(width, height);
        let mut flags = vec![0; width.next_multiple_of(8) as usize];
        for y in 0..height {
            for (flag, x) in flags[..width as usize].iter_mut().zip(0..) {
                *flag = is_open(Cell::new(x, y as i32)).into();
            }
            // The multiplication gathers the lowest bit of each byte in the top byte.
            let octet = |&eight| {
                (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
            };
            field.open_row(y, flags.as_chunks().0.iter().map(octet));
        }
        Ok(Self(Some(field)))
    }

    /// The endless plane: every cell with `i32` coordinates, all open.
    pub fn unbounded() -> Self {
        Self(None)
    }

    /// Joins the left edge to the right. This does nothing to the endless plane.
    #[must_use]
    pub fn wrap_x(self) -> Self {
        Self(self.0.map(|field| field.wrapping(true, false)))
    }

    /// Joins the top edge to the bottom. This does nothing to the endless plane.
    #[must_use]
    pub fn wrap_y(self) -> Self {
        Self(self.0.map(|field| field.wrapping(false, true)))
    }

    /// The width and height, or `None` for the endless plane.
    pub fn size(&self) -> Option<(u32, u32)> {
        self.0.as_ref().map(|field| (field.width as u32, field.height as u32))
    }

    /// Whether it wraps in x, and in y.
    pub fn wraps(&self) -> [bool; 2] {
        self.0.as_ref().map_or([false; 2], |field| [field.wrap_x, field.wrap_y])
    }

    /// Whether `cell` is on the grid and not blocked.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.0.as_ref().is_none_or(|field| field.is_open(cell.point()))
    }

    /// Opens or blocks one cell.
    ///
    /// # Errors
    /// If the cell is off the grid, or the grid is the endless plane.
    pub fn set_open(&mut self, cell: Cell, open: bool) -> Result<()> {
        self.check_inside(cell)?;
        let field = self.0.as_mut().ok_or(Error::Unbounded { what: "changing a cell" })?;
        field.set_open(cell.point(), open);
        Ok(())
    }

    pub(super) fn check_size(width: u64, height: u64) -> Result<()> {
        match width.checked_mul(height) {
            Some(1..=Self::MAX_CELLS) => Ok(()),
            _ => Err(Error::GridSize { width, height }),
        }
    }

    #[inline]
    pub(super) fn check_inside(&self, cell: Cell) -> Result<()> {
        match &self.0 {
            Some(field) if !field.contains(cell.point()) => Err(Error::OffBoard {
                x: cell.x,
                y: cell.y,
                width: field.width as u32,
                height: field.height as u32,
            }),
            _ => Ok(()),
        }
    }

    /// The cell's number, row by row, if it is on a bounded grid.
    #[inline]
    pub(super) fn number(&self, cell: Cell) -> Option<usize> {
        let field = self.0.as_ref().filter(|field| field.contains(cell.point()))?;
        Some(cell.y as usize * field.width as usize + cell.x as usize)
    }
}

/// The text of the endless plane.
pub(super) const UNBOUNDED: &str = "unbounded";

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(field) = &self.0 else { return writeln!(f, "{UNBOUNDED}") };
        match self.wraps() {
            [false, false] => {}
            [true, false] => writeln!(f, "wrap x")?,
            [false, true] => writeln!(f, "wrap y")?,
            [true, true] => writeln!(f, "wrap x y")?,
        }
        for y in 0..field.height as i32 {
            let symbol = |x| if self.is_open(Cell::new(x, y)) { '.' } else { '#' };
            writeln!(f, "{}", (0..field.width as i32).map(symbol).collect::<String>())?;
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
