//! A value for each cell of a rectangle.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::{Cell, Grid};
use crate::Result;

/// A value for each cell of a rectangle: heights, digits or the characters of a puzzle.
///
/// Indexing by a cell that is off the map panics, as it does on a slice; [`get`](Self::get) does not.
///
/// ```
/// use moveset::{Board, Cell, CellMap, Rule, astar};
///
/// let digits = CellMap::from_digits("116\n138\n213")?;
/// let board = Board::new(digits.to_grid(|&digit| Some(digit)), Rule::orthogonal());
/// assert_eq!(astar(&board, Cell::new(0, 0)).cost_to(&digits.last_cell())?, Some(7.0));
/// assert_eq!(digits.find(&8), Some(Cell::new(2, 1)));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CellMap<T> {
    width: u32,
    height: u32,
    values: Vec<T>,
}

impl<T> CellMap<T> {
    /// Asks for each value, row by row.
    ///
    /// # Errors
    /// As [`Grid::open`].
    pub fn from_fn(width: u32, height: u32, value: impl FnMut(Cell) -> T) -> Result<Self> {
        Grid::check_size(width.into(), height.into())?;
        let mut values = Vec::with_capacity(width as usize * height as usize);
        Cell::all(width, height).map(value).for_each(|value| values.push(value));
        Ok(Self { width, height, values })
    }

    /// There must be whole rows, and at least one.
    pub(super) fn of(width: u32, values: Vec<T>) -> Self {
        Self { width, height: values.len() as u32 / width, values }
    }

    /// The width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// The cell at the bottom right.
    pub fn last_cell(&self) -> Cell {
        Cell::new(self.width as i32 - 1, self.height as i32 - 1)
    }

    /// The value of `cell`, if it is on the map.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.values.get(self.number(cell)?)
    }

    /// As [`get`](Self::get), to change it.
    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        let number = self.number(cell)?;
        self.values.get_mut(number)
    }

    /// The first cell in reading order that holds `value`.
    pub fn find(&self, value: &T) -> Option<Cell>
    where
        T: PartialEq,
    {
        self.iter().find(|&(_, other)| other == value).map(|(cell, _)| cell)
    }

    /// Each cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> + Clone {
        Cell::all(self.width, self.height).zip(&self.values)
    }

    /// The values of each row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator + Clone {
        self.values.chunks(self.width as usize)
    }

    /// What `change` makes of each value.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> CellMap<U> {
        CellMap::of(self.width, self.values.iter().map(change).collect())
    }

    /// The grid whose cells cost what `cost` makes of their values, where `None` is a wall.
    pub fn to_grid(&self, mut cost: impl FnMut(&T) -> Option<u16>) -> Grid {
        Grid::of_costs(self.width, self.height, |cell| cost(&self[cell]))
    }

    #[inline]
    fn number(&self, cell: Cell) -> Option<usize> {
        cell.number(self.width, self.height)
    }

    #[inline]
    #[track_caller]
    fn expect(&self, cell: Cell) -> usize {
        let Some(number) = self.number(cell) else {
            panic!("cell {cell} is off the {}×{} map", self.width, self.height)
        };
        number
    }
}

/// # Panics
/// If the cell is off the map.
impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.expect(cell)]
    }
}

/// # Panics
/// If the cell is off the map.
impl<T> IndexMut<Cell> for CellMap<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let number = self.expect(cell);
        &mut self.values[number]
    }
}

impl<'a, T> IntoIterator for &'a CellMap<T> {
    type Item = (Cell, &'a T);
    type IntoIter = Box<dyn Iterator<Item = Self::Item> + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

/// A list of rows.
impl<T: fmt::Debug> fmt::Debug for CellMap<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}
