//! Cells, and the offsets between them.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::stencil::{Point, Vector};

/// A square of a board. In text, `x` is the column and `y` the row, from (0, 0) at the top left.
///
/// There is no conversion from a bare tuple: that is how rows and columns get swapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The same, with the row first.
    #[inline]
    pub const fn from_row_col(row: i32, col: i32) -> Self {
        Self { x: col, y: row }
    }

    #[inline]
    pub(super) fn point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }

    /// The point must be within `i32`.
    #[inline]
    pub(super) fn at(point: Point) -> Self {
        Self::new(point.x as i32, point.y as i32)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Reads `x,y`, with or without spaces and parentheses.
impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let pair = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',');
        pair.and_then(|(x, y)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
            .ok_or_else(|| {
                Error::Invalid(format!("expected two 32-bit integers as in 3,4, found {text:?}"))
            })
    }
}

/// The label of a move on a board: how far it goes. On a wrapping board this is the rule's offset,
/// not the difference between the two cells; a slide too long for `i32` leaves out whole turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    /// The change in `x`.
    pub dx: i32,
    /// The change in `y`.
    pub dy: i32,
}

impl Offset {
    /// The offset of `dx` columns and `dy` rows.
    #[inline]
    pub const fn new(dx: i32, dy: i32) -> Self {
        Self { dx, dy }
    }

    #[inline]
    pub(super) fn vector(self) -> Vector {
        Vector::new(self.dx.into(), self.dy.into())
    }

    /// `None` if a part is past `i32`.
    #[inline]
    pub(super) fn of(vector: Vector) -> Option<Self> {
        Some(Self::new(vector.x.try_into().ok()?, vector.y.try_into().ok()?))
    }
}

/// The cell that far away. It knows of no grid, so it does not wrap; it stops at the edge of `i32`.
impl std::ops::Add<Offset> for Cell {
    type Output = Self;

    #[inline]
    fn add(self, offset: Offset) -> Self {
        Self::new(self.x.saturating_add(offset.dx), self.y.saturating_add(offset.dy))
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:+}, {:+})", self.dx, self.dy)
    }
}
