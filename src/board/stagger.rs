//! Hexes in staggered rows or columns, as map editors save them.
//!
//! A hex touches the four cells beside it and two of the four diagonal ones, so it is a king with masks.

use super::{Board, Cell, Grid, Offset, Rule};
use crate::{Error, Result};

/// Which lines of a hex map are shifted by half a cell: rows to the right, or columns down. They count
/// from 0. In Tiled these are the stagger axis `y` or `x`, and the stagger index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stagger {
    /// Pointy tops, also called odd-r.
    OddRows,
    /// Pointy tops, also called even-r.
    EvenRows,
    /// Flat tops, also called odd-q.
    OddColumns,
    /// Flat tops, also called even-q.
    EvenColumns,
}

impl Board {
    /// Steps to the six neighbours of a hex, where the grid's lines are staggered. For axial
    /// coordinates there is [`Rule::hex`].
    ///
    /// # Errors
    /// On the endless plane, and where an odd number of staggered lines wraps round.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Stagger, bfs};
    ///
    /// let board = Board::staggered(Grid::open(4, 4)?, Stagger::OddRows)?;
    /// assert_eq!(bfs(&board, Cell::new(0, 1)).distance_to(&Cell::new(1, 2))?, Some(1));
    /// assert_eq!(bfs(&board, Cell::new(0, 0)).distance_to(&Cell::new(1, 1))?, Some(2));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn staggered(grid: Grid, stagger: Stagger) -> Result<Self> {
        let (width, height) = grid.size().ok_or(Error::Unbounded { what: "a staggered board" })?;
        let by_rows = matches!(stagger, Stagger::OddRows | Stagger::EvenRows);
        let shifted = i32::from(matches!(stagger, Stagger::OddRows | Stagger::OddColumns));
        let (lines, name) = if by_rows { (height, "rows") } else { (width, "columns") };
        if grid.wraps()[usize::from(by_rows)] && lines % 2 == 1 {
            return Err(Error::Invalid(format!(
                "{lines} staggered {name} cannot wrap: their number must be even"
            )));
        }
        Self::new(grid, Rule::king()).allow(|Cell { x, y }, Offset { dx, dy }, _| {
            let (line, along) = if by_rows { (y, dx) } else { (x, dy) };
            dx * dy == 0 || (along > 0) == (line % 2 == shifted)
        })
    }
}
