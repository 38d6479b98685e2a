//! The connected parts of a board.

use super::{Board, Cell, Grid, Rule};
use crate::stencil::Leap;
use crate::{Error, Result, bfs};

/// The connected regions of a board, numbered in reading order; see [`Board::regions`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    grid: Grid,
    /// Each cell's region plus one, or 0 if it is blocked.
    labels: Vec<u32>,
    sizes: Vec<u32>,
}

impl Regions {
    /// The region of `cell`, unless it is blocked or off the board.
    pub fn get(&self, cell: Cell) -> Option<usize> {
        (self.labels[self.grid.number(cell)?] as usize).checked_sub(1)
    }

    /// The number of cells in each region. Its length is the number of regions.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }
}

impl Board {
    /// Splits the open cells into the regions that moves join, in either direction. No route leads
    /// from one region to another. It takes four bytes a cell.
    ///
    /// # Errors
    /// On the endless plane.
    ///
    /// ```
    /// use moveset::{Board, Grid, Rule};
    ///
    /// let regions = Board::new(Grid::open(3, 3)?, Rule::knight()).regions()?;
    /// assert_eq!(regions.sizes(), [8, 1]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn regions(&self) -> Result<Regions> {
        let (width, height) =
            self.grid.size().ok_or(Error::Unbounded { what: "finding regions" })?;
        // A slide joins nothing that its single steps do not.
        let steps = self.rule.rays.iter().map(|ray| Leap::free(ray.vector()));
        let leaps =
            self.rule.leaps.iter().cloned().chain(steps).flat_map(|leap| [leap.reversed(), leap]);
        let both_ways = Self::new(
            self.grid.clone(),
            Rule::default().join(Rule { leaps: leaps.collect(), ..Rule::default() }),
        );

        let (mut labels, mut sizes) = (vec![0; width as usize * height as usize], Vec::new());
        let number = |cell: Cell| cell.y as usize * width as usize + cell.x as usize;
        for cell in (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| Cell::new(x, y)))
        {
            if (labels[number(cell)] == 0) & self.grid.is_open(cell) {
                let region = bfs(&both_ways, cell).reachable()?;
                sizes.push(region.len() as u32);
                region.iter().for_each(|member| labels[number(member)] = sizes.len() as u32);
            }
        }
        Ok(Regions { grid: both_ways.grid, labels, sizes })
    }
}
