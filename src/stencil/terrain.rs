//! What each cell costs.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone)]
pub struct Terrain {
    /// Row by row. A blocked cell keeps its last cost.
    costs: Vec<u16>,
    /// How many open cells have each cost.
    tally: BTreeMap<u16, u32>,
    /// The first and the last key of the tally.
    range: [u16; 2],
}

impl Terrain {
    /// Terrain that costs 1 everywhere.
    pub fn plain(cells: usize, open_cells: u32) -> Self {
        Self::new(vec![1; cells], [(1, open_cells)].into_iter())
    }

    /// `tally` says how many open cells have each cost.
    pub fn new(costs: Vec<u16>, tally: impl Iterator<Item = (u16, u32)>) -> Self {
        let mut terrain = Self { costs, tally: BTreeMap::new(), range: [1; 2] };
        terrain.tally.extend(tally.filter(|&(_, cells)| cells > 0));
        terrain.find_range();
        terrain
    }

    #[inline]
    pub fn costs(&self) -> &[u16] {
        &self.costs
    }

    /// The least and the greatest cost of an open cell.
    #[inline]
    pub fn range(&self) -> [u16; 2] {
        self.range
    }

    /// Gives a cell a `cost`, or blocks it.
    pub fn set(&mut self, cell: usize, was_open: bool, cost: Option<u16>) {
        let old = self.costs[cell];
        if let Some(cost) = cost {
            self.costs[cell] = cost;
            *self.tally.entry(cost).or_default() += 1;
        }
        match self.tally.get_mut(&old).filter(|_| was_open) {
            Some(1) => _ = self.tally.remove(&old),
            Some(cells) => *cells -= 1,
            None => {}
        }
        self.find_range();
    }

    fn find_range(&mut self) {
        let ends = [self.tally.first_key_value(), self.tally.last_key_value()];
        self.range = ends.map(|end| end.map_or(1, |(&cost, _)| cost));
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Terrain").field(&self.range).finish()
    }
}
