use serde::{Deserialize, Serialize};

use super::map;
use crate::stencil::Bitboard;
use crate::stored::{Version, stored_as};
use crate::{Cell, Error, Grid, Result};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid", deny_unknown_fields)]
struct Form {
    version: Version,
    cells: Cells,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Cells {
    Unbounded,
    Bounded {
        rows: Rows,
        wrap_x: bool,
        wrap_y: bool,
        /// Also of blocked cells, which have them again when they are opened. No rows if all are 1.
        costs: Vec<Vec<u16>>,
    },
}

/// A set of cells, as rows of `.` for a member and `#` for any other.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rows(Vec<String>);

stored_as!(Grid, Form);

impl Form {
    fn of(grid: &Grid) -> Self {
        let bounded = |field: &Bitboard| {
            let has_costs = grid
                .terrain()
                .map(|terrain| terrain.costs())
                .filter(|costs| costs.iter().any(|&cost| cost != 1));
            let costs =
                has_costs.unwrap_or_default().chunks(field.width as usize).map(<[u16]>::to_vec);
            Cells::Bounded {
                rows: Rows::of(field),
                wrap_x: field.wrap_x,
                wrap_y: field.wrap_y,
                costs: costs.collect(),
            }
        };
        Self { version: Version, cells: grid.field().map_or(Cells::Unbounded, bounded) }
    }

    fn restore(self) -> Result<Grid> {
        let Cells::Bounded { rows, wrap_x, wrap_y, costs } = self.cells else {
            return Ok(Grid::unbounded());
        };
        let walls = rows.restore()?;
        if costs.is_empty() {
            return Ok(walls.wrapping([wrap_x, wrap_y]));
        }
        let mut grid = map::of_rows(costs)?.to_grid(|&cost| Some(cost));
        if grid.size() != walls.size() {
            return Err(Error::Invalid("the costs and the rows of a grid differ in size".into()));
        }
        walls
            .cells()
            .filter(|&cell| !walls.is_open(cell))
            .try_for_each(|cell| grid.set_open(cell, false))?;
        Ok(grid.wrapping([wrap_x, wrap_y]))
    }
}

impl Rows {
    pub fn of(field: &Bitboard) -> Self {
        let symbol = |cell: Cell| if field.is_open(cell.point()) { '.' } else { '#' };
        let row = |y| (0..field.width as i32).map(|x| symbol(Cell::new(x, y))).collect();
        Self((0..field.height as i32).map(row).collect())
    }

    pub fn restore(&self) -> Result<Grid> {
        for (y, row) in self.0.iter().enumerate() {
            if let Some(other) = row.chars().find(|symbol| !matches!(symbol, '.' | '#')) {
                return Err(Error::Invalid(format!(
                    "row {y} has {other:?} where '.' or '#' was expected"
                )));
            }
        }
        let (width, height) = map::size(self.0.iter().map(String::len))?;
        Grid::from_fn(width, height, |Cell { x, y }| {
            self.0[y as usize].as_bytes()[x as usize] == b'.'
        })
    }
}
