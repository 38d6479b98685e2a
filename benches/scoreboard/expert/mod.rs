//! What an expert would write by hand for one problem, in safe Rust, and the inputs for it.
//!
//! Each solution trusts its data and knows its one rule at compile time. Its `new` is left out of the
//! timings, as building a board is.

pub mod blizzards;
pub mod cart;
pub mod climb;
pub mod inputs;
pub mod puzzles;
pub mod simple;
pub mod terrain;
pub mod turns;
pub mod voxels;

/// A cell, as column and row from the top left.
pub type Xy = (usize, usize);

/// The distance of a cell that cannot be reached.
pub const UNREACHED: u32 = u32::MAX;

/// East, south, west and north: each is a quarter turn from the one before.
pub const HEADINGS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// A rectangle of values, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plane<T> {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The value of `(x, y)` is at `y * width + x`.
    pub cells: Vec<T>,
}

impl<T: Copy> Plane<T> {
    /// Asks for each value, row by row.
    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(Xy) -> T) -> Self {
        let cells = (0..width * height).map(|i| value((i % width, i / width))).collect();
        Self { width, height, cells }
    }

    /// The value of one cell.
    #[inline]
    pub fn at(&self, (x, y): Xy) -> T {
        self.cells[y * self.width + x]
    }

    /// The same inside a rim of one cell, which spares a search its tests for the edge.
    fn with_rim(&self, rim: T) -> Self {
        let (width, height) = (self.width + 2, self.height + 2);
        let mut cells = vec![rim; width * height];
        for (y, row) in self.cells.chunks(self.width).enumerate() {
            cells[(y + 1) * width + 1..][..self.width].copy_from_slice(row);
        }
        Self { width, height, cells }
    }

    /// Where a cell of the original lies in a plane that has a rim.
    #[inline]
    fn inside_rim(&self, (x, y): Xy) -> usize {
        (y + 1) * self.width + x + 1
    }
}

/// A cost or a distance for every cell.
#[derive(Clone, Debug)]
pub struct Map(Plane<u32>);

impl Map {
    /// The value of a cell, if it was reached.
    #[inline]
    pub fn get(&self, cell: Xy) -> Option<u32> {
        Some(self.0.cells[self.0.inside_rim(cell)]).filter(|&value| value != UNREACHED)
    }
}
