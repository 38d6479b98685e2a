//! Cheapest costs on any stencil, in 32-bit units.
//!
//! There are two kernels. The [`sweep`] relaxes sixteen cells at once, and serves steps to the eight
//! neighbours. The loop over [`buckets`] takes one cell at a time, and serves the rest: long leaps,
//! free moves, corridors and very short queries. Both read the [`tables`] of where each leap is legal,
//! and [`choice`] decides between them.

mod buckets;
mod choice;
mod flow;
mod goals;
mod settled;
mod sweep;
mod tables;
mod tariff;

pub use flow::Flow;
pub use settled::Settled;
pub use tables::Tables;
pub use tariff::Tariff;

use super::pattern::ByPlane;
use super::scratch::Lease;
use super::{Bitboard, Leap, Point, Stencil, Vector};
use crate::Result;
use crate::limits::Budget;
use goals::Goals;
use settled::Labels;
use sweep::Lane;
use tariff::charge;

/// A move that costs more than this would leave the kernels too little range.
const COSTLIEST_MOVE: u64 = 1 << 30;

/// Whether a search follows the leaps, or goes against them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    Backwards,
}

/// A way to search one board. It holds no results.
#[derive(Clone, Copy)]
pub struct CostSearch<'a> {
    stencil: Stencil<'a>,
    field: &'a Bitboard,
    tariff: &'a Tariff,
    direction: Direction,
    /// The cost of each cell, or none if all count as 1.
    costs: &'a [u16],
    /// From one plane's costs to the next's, which is 0 where they are the same.
    pitch: usize,
    /// What the tariff's norm is to be multiplied by.
    least_cost: u64,
    /// What the cheapest and the costliest move may cost.
    steps: [u32; 2],
}

/// How a kernel ended.
enum Ending {
    /// At this goal, or having settled all that is within the limit.
    Done(Option<Point>),
    /// Having settled all that is within the limit, which is not all.
    AtLimit,
    GaveUp,
}

impl<'a> CostSearch<'a> {
    /// `None` on the endless plane, and where one move may cost too much.
    #[inline]
    pub fn new(stencil: Stencil<'a>, tariff: &'a Tariff, direction: Direction) -> Option<Self> {
        let terrain = stencil.terrain.filter(|_| tariff.paid_end.is_some());
        let [least_cost, most_cost] =
            terrain.map_or([1; 2], |terrain| terrain.range().map(u64::from));
        let steps = [charge(tariff.extremes[0], least_cost), charge(tariff.extremes[1], most_cost)];
        let field = stencil.field.filter(|_| steps[1] <= COSTLIEST_MOVE)?;
        let costs = terrain.map_or(&[][..], |terrain| terrain.costs());
        Some(Self {
            stencil,
            field,
            tariff,
            direction,
            costs,
            pitch: if costs.len() > field.cells() { field.cells() } else { 0 },
            least_cost: tariff.norm_factor(least_cost),
            steps: steps.map(|step| step as u32),
        })
    }

    /// What the costliest move may cost.
    pub fn costliest_move(self) -> u64 {
        self.steps[1].into()
    }

    /// The search for the fewest moves.
    #[inline]
    pub fn of_moves(stencil: Stencil<'a>) -> Option<Self> {
        Self::new(stencil, &stencil.pattern.moves, Direction::Forwards)
    }

    fn by_sweeps<L: Lane>(
        self,
        seeds: &[Point],
        goals: &Goals,
        most: u64,
        budget: &mut Budget,
    ) -> Result<Option<Settled<'a>>> {
        let limit = self.limit(most, L::UNREACHED.into());
        let mut windows = Lease::new(L::pool(self.tables()).clone(), || {
            sweep::Windows::new(self.field, self.planes())
        });
        let ending = budget.scoped(|budget| windows.search(self, seeds, goals, limit, budget))?;
        self.conclude(L::labels(windows), ending, [limit.into(), most], budget)
    }

    #[inline]
    fn by_buckets(
        self,
        seeds: &[Point],
        goals: &Goals,
        most: u64,
        most_cells: u64,
        budget: &mut Budget,
    ) -> Result<Option<Settled<'a>>> {
        let can_trace = !self.has_free_moves() || self.entries().longest <= Flow::MOST_LEAPS;
        if !(can_trace && budget.has_room_for(2 * buckets::bytes(self))) {
            return Ok(None);
        }
        let limit = self.limit(most, u32::MAX);
        let mut cells = Lease::new(self.tables().cells.clone(), || {
            buckets::Cells::new(self.field, self.stencil.pattern)
        });
        let ending = budget
            .scoped(|budget| cells.search(self, seeds, goals, (limit, most_cells), budget))?;
        self.conclude(Labels::Cells(cells), ending, [limit.into(), most], budget)
    }

    /// The greatest cost to settle, so that one more move stays below `unreached`.
    #[inline]
    fn limit(self, most: u64, unreached: u32) -> u32 {
        let exact = self.tariff.ceiling.min(unreached - 1).saturating_sub(self.steps[1]);
        most.min(exact.into()) as u32
    }

    #[inline]
    fn conclude(
        self,
        labels: Labels<'a>,
        ending: Ending,
        [limit, most]: [u64; 2],
        budget: &mut Budget,
    ) -> Result<Option<Settled<'a>>> {
        let is_complete = matches!(ending, Ending::Done(None));
        let goal = match ending {
            Ending::Done(goal) => goal,
            Ending::AtLimit if limit == most => None,
            Ending::AtLimit | Ending::GaveUp => return Ok(None),
        };
        budget.add_memory(labels.bytes())?;
        Ok(Some(Settled { search: self, labels, limit: limit as u32, goal, is_complete }))
    }

    #[inline]
    fn tables(self) -> &'a Tables {
        &self.stencil.pattern.tables
    }

    #[inline]
    fn planes(self) -> usize {
        self.stencil.pattern.leaps.planes
    }

    #[inline]
    fn state_planes(self) -> usize {
        self.stencil.pattern.state_planes
    }

    /// The leaps by which this search leaves each plane.
    #[inline(always)]
    fn exits(self) -> &'a ByPlane {
        self.stencil.pattern.exits(self.direction)
    }

    /// The leaps by which it enters each plane.
    #[inline(always)]
    fn entries(self) -> &'a ByPlane {
        self.stencil.pattern.exits(self.direction.opposite())
    }

    #[inline]
    fn has_free_moves(self) -> bool {
        self.steps[0] == 0
    }

    /// Whether a step of this search pays for the cell at which it arrives.
    #[inline]
    fn pays_ahead(self) -> bool {
        self.tariff.paid_end == Some(self.direction)
    }

    /// The cell to which this search steps from `here` by a leap, and what that costs.
    #[inline(always)]
    fn step(self, leap: usize, here: Point) -> Option<(Point, u32)> {
        let there = match self.direction {
            Direction::Forwards => self.stencil.target(&self.stencil.leaps()[leap], here)?,
            Direction::Backwards => self.stencil.source(&self.stencil.leaps()[leap], here)?,
        };
        Some((there, self.price(leap, here, there)))
    }

    #[inline(always)]
    fn price(self, leap: usize, from: Point, to: Point) -> u32 {
        let paid = if self.pays_ahead() { to } else { from };
        let cost = self.costs.get(self.field.number(paid) + paid.plane() * self.pitch);
        self.tariff.prices[leap] * cost.map_or(1, |&cost| cost.into()) + self.tariff.toll(leap)
    }
}

impl Direction {
    #[inline]
    pub fn opposite(self) -> Self {
        match self {
            Self::Forwards => Self::Backwards,
            Self::Backwards => Self::Forwards,
        }
    }

    /// What a search in this direction adds to a cell for `leap`.
    #[inline]
    fn offset(self, leap: &Leap) -> Vector {
        if self == Self::Forwards { leap.offset } else { -leap.offset }
    }
}
