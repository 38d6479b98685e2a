//! The costs that a search has found, and the routes that they imply.

use std::sync::Arc;

use either::Either;
use foldhash::fast::FixedState;
use smallvec::SmallVec;

use super::buckets::{Cells, NO_LEAP};
use super::sweep::Windows;
use super::{CostSearch, Direction};
use crate::stencil::scratch::{Lease, Pool};
use crate::stencil::{Point, Wave, straight_on_first};

/// It shares the pool, so that dropping a result needs no borrow of the board.
pub type Held<T> = Lease<T, Arc<Pool<T>>>;

pub enum Labels<'a> {
    Wave(Wave<'a>),
    Narrow(Held<Windows<u16>>),
    Wide(Held<Windows<u32>>),
    Cells(Held<Cells>),
    /// The cost and the last leap of each point, by its [number](Settled::number).
    Few(std::collections::HashMap<u32, (u32, u8), FixedState>),
}

impl Labels<'_> {
    #[inline]
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Narrow(windows) => windows.bytes(),
            Self::Wide(windows) => windows.bytes(),
            Self::Cells(cells) => cells.labels.bytes(),
            Self::Wave(wave) => wave.bytes(),
            Self::Few(_) => 0,
        }
    }
}

pub struct Settled<'a> {
    pub(super) search: CostSearch<'a>,
    pub(super) labels: Labels<'a>,
    /// Any label past this is not final.
    pub(super) limit: u32,
    /// The nearest goal. If there is one, only the cells on the routes to it are settled.
    pub goal: Option<Point>,
    /// Whether every cell that can be reached is settled.
    pub is_complete: bool,
}

impl Settled<'_> {
    /// Gives back the memory of the whole board, if little of it is used.
    pub fn compact(&mut self) {
        if let Labels::Cells(cells) = &self.labels
            && let Some(few) = cells.few()
        {
            let label = |cell: usize| {
                (
                    !cells.labels.complements[cell],
                    cells.labels.leaps.get(cell).map_or(0, |&leap| leap),
                )
            };
            self.labels =
                Labels::Few(few.iter().map(|&cell| (cell, label(cell as usize))).collect());
        }
    }

    #[inline(always)]
    pub fn cost(&self, point: Point) -> Option<u32> {
        if !self.search.field.contains(point) {
            return None;
        }
        let cost = match &self.labels {
            Labels::Wave(wave) => wave.depth_of(point)? as u32,
            Labels::Narrow(windows) => windows.cost(point),
            Labels::Wide(windows) => windows.cost(point),
            Labels::Cells(cells) => cells.labels.cost_at(point),
            Labels::Few(few) => few.get(&self.number(point))?.0,
        };
        (cost <= self.limit).then_some(cost)
    }

    /// Each settled cell with its cost.
    pub fn iter(&self) -> impl Iterator<Item = (Point, u32)> {
        let (width, all_planes) = (self.search.field.width as u32, self.search.planes() as u32);
        let point = move |number: u32| {
            let cell = number / all_planes;
            Point::new((cell % width).into(), (cell / width).into())
                .on((number % all_planes) as usize)
        };
        let all = match &self.labels {
            Labels::Wave(wave) => {
                let depth = |point| Some((point, wave.depth_of(point)? as u32));
                return Either::Left(wave.seen().filter_map(depth));
            }
            Labels::Narrow(windows) => Either::Left(Either::Left(windows.iter())),
            Labels::Wide(windows) => Either::Left(Either::Right(windows.iter())),
            Labels::Cells(cells) => Either::Right(Either::Left(
                cells.labels.costs().zip(0..).map(|(cost, cell)| (cells.labels.point(cell), cost)),
            )),
            Labels::Few(few) => Either::Right(Either::Right(
                few.iter().map(move |(&cell, &(cost, _))| (point(cell), cost)),
            )),
        };
        let planes = self.search.state_planes();
        Either::Right(
            all.filter(move |&(point, cost)| cost <= self.limit && point.plane() < planes),
        )
    }

    /// The number of settled cells, and their greatest cost.
    pub fn census(&self) -> (usize, u32) {
        match &self.labels {
            Labels::Wave(wave) => (wave.reached() as usize, wave.depth() as u32),
            Labels::Narrow(windows) => windows.census(self.limit),
            Labels::Wide(windows) => windows.census(self.limit),
            _ => self.iter().fold((0, 0), |(len, most), (_, cost)| (len + 1, cost.max(most))),
        }
    }

    /// A seed, and the leaps from it to `end`, which is settled.
    pub fn trace(&self, end: Point) -> (Point, SmallVec<u32, 64>) {
        let (mut here, mut cost) = (end, self.cost(end).unwrap_or(0));
        if let Labels::Wave(wave) = &self.labels {
            let (start, leaps) = wave.trace(end, cost.into());
            return (start, leaps.into());
        }
        let mut taken = SmallVec::new();
        let mut last = 0;
        while let Some(step) = self.step_back(here, cost, Some(last)) {
            (last, here, cost) = step;
            taken.push(last as u32);
        }
        taken.reverse();
        (here, taken)
    }

    /// The leap that leads to `here` at its `cost`, with the cell before and its cost. `None` at a seed.
    /// It is the `last` again if that can be.
    #[inline(always)]
    pub fn step_back(
        &self,
        here: Point,
        cost: u32,
        last: Option<usize>,
    ) -> Option<(usize, Point, u32)> {
        let CostSearch { stencil, field, direction, .. } = self.search;
        let back = |number: usize| {
            let leap = &stencil.leaps()[number];
            let there = here - direction.offset(leap);
            let there = if field.wraps() { field.wrap(there) } else { there };
            let source = if direction == Direction::Forwards { there } else { here };
            let before = (source.plane() == leap.source_plane()).then(|| self.cost(there))??;
            let fits = before + self.search.price(number, there, here) <= cost;
            (fits && stencil.lets_through(leap, source)).then_some((number, there, before))
        };
        let entries = self.search.entries().of(here.plane());
        if self.search.has_free_moves() {
            // Free moves may go in circles, but those that the search recorded do not.
            let recorded = self.recorded_leap(here).filter(|&leap| leap != NO_LEAP)?;
            return last
                .and_then(back)
                .filter(|&(.., before)| before < cost)
                .or_else(|| back(entries[usize::from(recorded)] as usize));
        }
        (cost > 0).then(|| straight_on_first(last.unwrap_or(0), entries, back))?
    }

    /// By row, by column and then by plane.
    #[inline(always)]
    fn number(&self, point: Point) -> u32 {
        (self.search.field.number(point) * self.search.planes() + point.plane()) as u32
    }

    fn recorded_leap(&self, point: Point) -> Option<u8> {
        match &self.labels {
            Labels::Cells(cells) => cells.labels.leaps.get(cells.labels.find(point)?).copied(),
            Labels::Few(few) => few.get(&self.number(point)).map(|&(_, leap)| leap),
            _ => None,
        }
    }
}
