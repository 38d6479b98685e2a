//! The cost from each cell to the nearest goal, and the leap to take there, in five bytes a cell.

use std::ops::DerefMut;

use fearless_simd::{Level, dispatch};

use super::buckets::NO_LEAP;
use super::settled::Labels;
use super::{CostSearch, Direction, Settled};
use crate::Result;
use crate::limits::Budget;
use crate::stencil::scratch::Lease;
use crate::stencil::{Pattern, Point};

/// Both are row by row.
#[derive(Clone, Default)]
pub struct Flow {
    /// One more than the cost, or 0 if no goal can be reached.
    costs: Vec<u32>,
    leaps: Vec<u8>,
}

impl Flow {
    /// The leaps that a byte can number.
    pub const MOST_LEAPS: usize = NO_LEAP as usize;

    #[inline]
    pub fn cost(&self, cell: usize) -> Option<u32> {
        self.costs[cell].checked_sub(1)
    }

    #[inline]
    pub fn leap(&self, cell: usize) -> Option<usize> {
        self.cost(cell)?;
        Some(self.leaps[cell]).filter(|&leap| leap != NO_LEAP).map(usize::from)
    }
}

impl Settled<'_> {
    /// Writes down a search against the leaps, reusing the memory of `flow`.
    pub fn write_to(&self, flow: &mut Flow, budget: &mut Budget) -> Result<()> {
        let cells = self.search.field.cells();
        budget.add_memory(5 * cells as u64 + self.search.flat_bytes())?;
        budget.spend(cells as u64)?;
        match flow.costs.len() == cells {
            true => flow.costs.fill(0),
            false => *flow = Flow { costs: vec![0; cells], leaps: vec![0; cells] },
        }
        match &self.labels {
            Labels::Narrow(windows) => windows.write_rows(self.search.field, &mut flow.costs),
            Labels::Wide(windows) => windows.write_rows(self.search.field, &mut flow.costs),
            Labels::Cells(cells) => {
                flow.costs
                    .iter_mut()
                    .zip(cells.costs())
                    .for_each(|(out, cost)| *out = cost.wrapping_add(1));
                flow.leaps.copy_from_slice(&cells.leaps);
                return Ok(());
            }
            Labels::Wave(_) | Labels::Few(_) => unreachable!("these serve only searches forwards"),
        }
        dispatch!(Level::new(), _ => self.steer(flow));
        Ok(())
    }

    /// Sweeps record no leaps, so each cell takes the first that accounts for its cost.
    #[inline(always)]
    fn steer(&self, flow: &mut Flow) {
        let search = CostSearch { direction: Direction::Forwards, ..self.search };
        let (field, exits) = (search.field, search.flat_exits());
        let len = field.width as usize - 2;
        for y in 0..field.height {
            let is_inner = 0 < y && y < field.height - 1;
            let first = field.number(Point::new(1, y));
            let (leaps, costs) = (&mut flow.leaps[first..][..len], &flow.costs[first..][..len]);
            leaps.fill(NO_LEAP);
            for (number, leap) in search.stencil.leaps().iter().enumerate().filter(|_| is_inner) {
                let ahead = field.number(Point::new(1, y) + leap.offset);
                let onward = &flow.costs[ahead..][..len];
                let exits = &exits[number / 8 * field.cells() + first..][..len];
                let price = search.tariff.prices[number];
                let paid = if search.pays_ahead() { ahead } else { first };
                let paid = search.costs.get(paid..paid + len);
                let (bit, number) = (1 << (number % 8), number as u8);
                for x in 0..len {
                    let step = price.wrapping_mul(paid.map_or(1, |paid| paid[x].into()));
                    let fits = (onward[x] != 0) & (onward[x].wrapping_add(step) == costs[x]);
                    let is_wrong = !fits | (exits[x] & bit == 0);
                    leaps[x] = leaps[x].min(number | u8::from(is_wrong).wrapping_neg());
                }
            }
            // At the edges a leap may wrap.
            for x in (0..field.width).step_by(if is_inner { len + 1 } else { 1 }) {
                let here = Point::new(x, y);
                let step = self.cost(here).and_then(|cost| self.step_back(here, cost, 0));
                flow.leaps[field.number(here)] = step.map_or(NO_LEAP, |(leap, ..)| leap as u8);
            }
        }
    }
}

impl Pattern {
    /// An empty list whose memory outlives its use.
    pub fn spare_points(&self) -> impl DerefMut<Target = Vec<Point>> {
        Lease::new(&*self.tables.seeds, Vec::new)
    }
}
