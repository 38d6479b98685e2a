//! Which kernel serves a query.

use super::goals::Goals;
use super::settled::Labels;
use super::{CostSearch, Direction, Ending, Settled};
use crate::Result;
use crate::limits::Budget;
use crate::stencil::{Keep, Point, Vector, Wave};

/// A query of at most so many of the cheapest moves is tried on buckets, for so many cells.
const SHORT_WAY: u64 = 5;
const SHORT_QUERY_CELLS: u64 = 160;

/// With more planes than this, even one window in all of them is as much work as so many cells on buckets.
const MANY_PLANES: usize = 64;
const MANY_PLANES_CELLS: u64 = 1 << 15;

/// Short of these, a wave is faster than sweeps.
const NEAREST_FOR_SWEEPS: u64 = 64;
const FEWEST_CELLS_FOR_SWEEPS: usize = 4096;

/// The tables for so many cells are made in some milliseconds.
const MODEST_BOARD: u64 = 1 << 22;

impl<'a> CostSearch<'a> {
    /// Makes the tables that queries would otherwise make when they first need them, unless the board is vast.
    pub fn prepare(self) {
        if self.field.cells() as u64 > MODEST_BOARD || !self.stencil.pattern.is_flat() {
            return;
        }
        for direction in [Direction::Forwards, Direction::Backwards] {
            let search = Self { direction, ..self };
            let has_sweeps = self.tables().neighbours.is_some() && !search.is_corridors();
            if direction == Direction::Forwards || !has_sweeps {
                search.flat_exits();
            }
        }
    }

    /// Settles cells from `seeds` on, up to the nearest of `goals` and up to a cost of `most`.
    /// `None` if the costs pass the range of the kernels, or their tables do not fit the budget.
    // Inlined, it would have each user's crate compile the sweeps again.
    #[inline(never)]
    pub fn run(
        self,
        seeds: &[Point],
        goals: &[Point],
        most: u64,
        budget: &mut Budget,
    ) -> Result<Option<Settled<'a>>> {
        if self.suits_waves(goals, most, budget)
            && let Some(mut wave) = Wave::new(self.stencil, Keep::Depths, budget)
        {
            seeds.iter().for_each(|&seed| wave.seed(seed));
            wave.run(most, budget)?;
            let ending = if wave.is_spent() { Ending::Done(None) } else { Ending::AtLimit };
            return self.conclude(Labels::Wave(wave), ending, [u32::MAX.into(); 2], budget);
        }
        if !self.stencil.pattern.leaps.rays.is_empty() {
            return Ok(None);
        }
        let goals = Goals::new(self, goals);
        let way = seeds.iter().take_while(|_| goals.guides()).map(|&seed| goals.bound(seed)).min();
        let is_short = way.unwrap_or(most) <= SHORT_WAY * u64::from(self.steps[0]);
        let trial = if self.planes() > MANY_PLANES {
            Some(MANY_PLANES_CELLS)
        } else {
            is_short.then_some(SHORT_QUERY_CELLS)
        };
        if let Some(cells) = trial
            && let Some(settled) = self.by_buckets(seeds, &goals, most, cells, budget)?
        {
            return Ok(Some(settled));
        }
        // In corridors only narrow lanes pay, and only on the way to a goal.
        if self.suits_sweeps(budget)
            && (goals.guides() && self.planes() == 1 || !self.is_corridors())
        {
            let typical_step = u64::from(self.steps[0] / 4 * 3 + self.steps[1] / 4).max(1);
            let side = self.field.width.max(self.field.height) as u64;
            let moves = way.map_or(side, |way| way / u64::from(self.steps[0]));
            if (moves * typical_step).min(most) + 2 * u64::from(self.steps[1]) < u16::MAX.into()
                && let Some(settled) = self.by_sweeps::<u16>(seeds, &goals, most, budget)?
            {
                return Ok(Some(settled));
            }
            if !self.is_corridors()
                && let Some(settled) = self.by_sweeps::<u32>(seeds, &goals, most, budget)?
            {
                return Ok(Some(settled));
            }
        }
        self.by_buckets(seeds, &goals, most, u64::MAX, budget)
    }

    /// Where every move costs 1, a wave is faster than buckets, and than sweeps over a small area.
    #[inline]
    fn suits_waves(self, goals: &[Point], most: u64, budget: &Budget) -> bool {
        let is_small = most < NEAREST_FOR_SWEEPS || self.field.cells() < FEWEST_CELLS_FOR_SWEEPS;
        self.steps == [1, 1]
            && goals.is_empty()
            && self.direction == Direction::Forwards
            && (is_small || !self.suits_sweeps(budget) || self.is_corridors())
    }

    /// Whether sweeps toward `goals` should beat a wave. Their table must not dwarf the query.
    #[inline]
    pub fn outruns_waves(self, seeds: &[Point], goals: &[Point], budget: &Budget) -> bool {
        let cells = self.field.cells() as u64;
        if self.tables().neighbours.is_none() {
            return false;
        }
        let goals = Goals::new(self, goals);
        let moves = seeds.iter().map(|&seed| goals.bound(seed)).min().unwrap_or(0);
        let is_modest = cells <= MODEST_BOARD.max(8 * moves.saturating_mul(moves).min(cells));
        2 * moves >= NEAREST_FOR_SWEEPS
            && is_modest
            && self.suits_sweeps(budget)
            && !self.is_corridors()
    }

    /// Whether sweeps beat jump points from `start` to `goal`: on a long way with a corner at every few steps.
    pub fn outruns_jumps(self, start: Point, goal: Point, budget: &Budget) -> bool {
        const SAMPLES: i64 = 8;
        let way = goal - start;
        let sample = |part: i64| {
            let on_line = start + Vector::new(way.x * part / SAMPLES, way.y * part / SAMPLES);
            let [north_west, north, _, west, here, _, south_west, south, _] =
                self.field.neighbourhood(Point::new(on_line.x & !7, on_line.y & !7));
            (here & (north & !north_west | south & !south_west) & west).count_ones()
        };
        way.x.abs().max(way.y.abs()) as u64 >= 2 * NEAREST_FOR_SWEEPS
            && (0..SAMPLES).filter(|&part| sample(part) >= 4).count() > 5
            && self.field.cells() as u64 <= MODEST_BOARD
            && self.suits_sweeps(budget)
            && !self.is_corridors()
    }

    /// Whether the open cells are mostly one wide, so that a window is entered too often for sweeps to pay.
    fn is_corridors(self) -> bool {
        if self.planes() == 1 {
            self.exit_windows().is_corridors()
        } else {
            self.inflows().is_some_and(|inflows| inflows.is_corridors)
        }
    }

    /// Making one plane of a table cannot be interrupted.
    #[inline]
    pub(super) fn may_make_tables(self, budget: &Budget) -> bool {
        self.field.cells() as u64 <= 4 * MODEST_BOARD || !budget.can_be_interrupted()
    }

    /// Sweeps count states by the window, and cannot tell the way through free moves.
    fn suits_sweeps(self, budget: &Budget) -> bool {
        let cells = self.field.cells() as u64;
        let suits_leaps = match self.planes() {
            1 => self.tables().neighbours.is_some(),
            _ => {
                self.steps != [1, 1]
                    && self.pitch == 0
                    && self.has_windows()
                    && budget.has_room_for(2 * self.ground_bytes())
                    && self.inflows().is_some()
            }
        };
        suits_leaps
            && !self.has_free_moves()
            && self.may_make_tables(budget)
            && budget.max_states() >= cells * self.planes() as u64
            && budget.has_room_for(2 * self.ground_bytes())
    }
}
