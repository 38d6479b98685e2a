//! The ground as a large unit finds it.

use super::{Cell, Grid};
use crate::{Error, Result};

/// Above every cost.
const WALL: u32 = 1 << 16;

impl Grid {
    /// The grid on which to move a game piece that covers `width`×`height` cells. A cell of the result stands for the
    /// piece with its top left corner there. It is open if all the cells covered are open, and costs as much as the
    /// costliest of them.
    ///
    /// A blocked cell of the result costs 1 if it is opened later. The result does not follow later changes to this
    /// grid.
    ///
    /// # Errors
    /// If `width` or `height` is 0.
    ///
    /// # Complexity
    /// O(c·(1 + log(width·height))) for c cells.
    ///
    /// ```
    /// let grid: moveset::Grid = "...#\n....\n....".parse()?;
    /// assert_eq!(grid.for_unit(2, 2)?.to_string(), "..##\n...#\n####\n");
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn for_unit(&self, width: u32, height: u32) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::Invalid(format!("a unit of {width}×{height} has no cells")));
        }
        let Some((columns, rows)) = self.size() else { return Ok(self.clone()) };
        let [wrap_x, wrap_y] = self.wraps();
        let mut costs =
            Vec::from_iter(self.cells().map(|cell| self.cost(cell).map_or(WALL, u32::from)));
        for row in costs.chunks_mut(columns as usize) {
            widen(row, 1, width as usize, wrap_x);
        }
        widen(&mut costs, columns as usize, height as usize, wrap_y);

        let cost = |cell: Cell| u16::try_from(costs[self.number(cell)?]).ok();
        let grid = match self.is_plain() {
            true => Self::from_fn(columns, rows, |cell| cost(cell).is_some()),
            false => Self::from_costs(columns, rows, cost),
        };
        Ok(grid?.wrapping([wrap_x, wrap_y]))
    }
}

/// Makes each cost the greatest of `span` that lie `stride` apart, by doubling the part that it covers.
fn widen(costs: &mut [u32], stride: usize, span: usize, wraps: bool) {
    if span > costs.len() / stride {
        return costs.fill(WALL);
    }
    let mut covered = 1;
    while covered < span {
        let more = covered.min(span - covered);
        let shift = more * stride;
        let beyond = if wraps { costs[..shift].to_vec() } else { vec![WALL; shift] };
        for at in 0..costs.len() {
            let ahead = costs.get(at + shift).unwrap_or_else(|| &beyond[at + shift - costs.len()]);
            costs[at] = costs[at].max(*ahead);
        }
        covered += more;
    }
}
