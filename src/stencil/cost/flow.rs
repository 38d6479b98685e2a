//! The cost from each cell to the nearest goal, and the leap to take there, in five bytes a cell.

use std::ops::DerefMut;

use fearless_simd::Simd;

use super::buckets::NO_LEAP;
use super::settled::Labels;
use super::sweep::{Lane, Windows};
use super::{CostSearch, Direction, Settled};
use crate::Result;
use crate::limits::Budget;
use crate::simd::dispatch;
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
    pub fn write_to(mut self, flow: &mut Flow, budget: &mut Budget) -> Result<()> {
        let (field, forwards) =
            (self.search.field, CostSearch { direction: Direction::Forwards, ..self.search });
        budget.add_memory(5 * field.cells() as u64 + forwards.flat_bytes())?;
        budget.spend(field.cells() as u64)?;
        if flow.costs.capacity() != field.cells() {
            *flow = Flow {
                costs: Vec::with_capacity(field.cells()),
                leaps: Vec::with_capacity(field.cells()),
            };
        }
        flow.costs.clear();
        flow.leaps.clear();
        match &mut self.labels {
            Labels::Narrow(windows) => {
                dispatch!(simd => transcribe(simd, forwards, windows, flow))
            }
            Labels::Wide(windows) => {
                dispatch!(simd => transcribe(simd, forwards, windows, flow))
            }
            Labels::Cells(cells) => {
                flow.costs.extend(cells.labels.costs().map(|cost| cost.wrapping_add(1)));
                flow.leaps.extend_from_slice(&cells.labels.leaps);
                return Ok(());
            }
            Labels::Wave(_) | Labels::Few(_) => unreachable!("these serve only searches forwards"),
        }
        // The table has no leaps across an edge.
        for y in (0..field.height).filter(|_| field.wraps()) {
            let is_inner = 0 < y && y < field.height - 1;
            for x in (0..field.width).step_by(if is_inner { field.width as usize - 1 } else { 1 }) {
                let here = Point::new(x, y);
                let step = self.cost(here).and_then(|cost| self.step_back(here, cost, None));
                flow.leaps[field.number(here)] = step.map_or(NO_LEAP, |(leap, ..)| leap as u8);
            }
        }
        Ok(())
    }
}

/// Sweeps record no leaps, so each cell takes the first that accounts for its cost.
#[inline(always)]
fn transcribe<S: Simd, L: Lane>(
    simd: S,
    search: CostSearch,
    windows: &mut Windows<L>,
    flow: &mut Flow,
) {
    let (width, height) = (search.field.width as usize, search.field.height as usize);
    let mut spare = std::mem::take(&mut windows.spare);
    let pitch = windows.row_len();
    spare.resize(4 * pitch, L::default());
    let (best, rows) = spare.split_at_mut(pitch);
    let best = &mut best[..width];
    // Three rows take turns.
    let row = |y: usize| y % 3 * pitch;
    windows.read_row(simd, 0, &mut rows[row(0)..]);
    for y in 0..height {
        if y + 1 < height {
            windows.read_row(simd, y + 1, &mut rows[row(y + 1)..]);
        }
        best.fill(NO_LEAP.into());
        let own = &rows[row(y)..][..width];
        for (number, leap) in search.stencil.leaps().iter().enumerate() {
            let (dx, dy) = (leap.offset.x as isize, leap.offset.y as isize);
            if let Some(other) = y.checked_add_signed(dy).filter(|&other| other < height) {
                let cells = usize::from(dx < 0)..width - usize::from(dx > 0);
                let onward = &rows[(row(other) + cells.start).wrapping_add_signed(dx)..];
                let first = y * width + cells.start;
                steer(search, number, first, [&own[cells.clone()], onward], &mut best[cells]);
            }
        }
        flow.costs.extend(own.iter().map(|&cost| cost.into()));
        flow.leaps.extend(best.iter().map(|&leap| leap.into() as u8));
    }
    windows.spare = spare;
}

/// Lowers `best` to the `number` of a leap where that accounts for the cost. The cells begin at `first`.
#[inline(always)]
fn steer<L: Lane>(
    search: CostSearch,
    number: usize,
    first: usize,
    [own, onward]: [&[L]; 2],
    best: &mut [L],
) {
    let (field, len) = (search.field, best.len());
    let (own, onward) = (&own[..len], &onward[..len]);
    let exits = &search.flat_exits()[number / 8 * field.cells() + first..][..len];
    let ahead = field.number(search.stencil.leaps()[number].offset);
    let paid = first.wrapping_add(if search.pays_ahead() { ahead } else { 0 });
    let paid = search.costs.get(paid..paid + len);
    let (price, bit) = (L::clamped(search.tariff.prices[number]), L::from(1u8 << (number % 8)));
    let (zero, number) = (L::default(), L::from(number as u8));
    for x in 0..len {
        let step = paid.map_or(price, |paid| price.wrapping_mul(&paid[x].into()));
        let fits = (onward[x] != zero) & (onward[x].wrapping_add(&step) == own[x]);
        let is_best = fits & (L::from(exits[x]) & bit != zero);
        best[x] = best[x].min(number | if is_best { zero } else { L::UNREACHED });
    }
}

impl Pattern {
    /// An empty list whose memory outlives its use.
    pub fn spare_points(&self) -> impl DerefMut<Target = Vec<Point>> {
        Lease::new(&*self.tables.seeds, Vec::new)
    }
}
