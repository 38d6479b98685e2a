//! A square of a board.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::stencil::Point;

/// A square of a board. In text, `x` is the column and `y` the row, from (0, 0) at the top left.
///
/// There is no conversion from a bare tuple: that is how rows and columns get swapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    /// The steps up, down, left and right that it takes to reach `other` on open ground.
    #[inline]
    pub fn taxicab_distance(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)) + u64::from(self.y.abs_diff(other.y))
    }

    /// The moves that a king takes to reach `other` on open ground.
    #[inline]
    pub fn king_distance(self, other: Self) -> u64 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)).into()
    }

    /// The cell's place among [`all`](Self::all).
    #[inline]
    pub(super) fn number(self, width: u32, height: u32) -> Option<usize> {
        let (x, y) = (self.x as u32, self.y as u32);
        (x < width && y < height).then(|| y as usize * width as usize + x as usize)
    }

    /// The cells of a rectangle from (0, 0), row by row.
    pub(super) fn all(width: u32, height: u32) -> impl Iterator<Item = Self> + Clone {
        (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| Self::new(x, y)))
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
