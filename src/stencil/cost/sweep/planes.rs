//! Settling one window in all of its planes.
//!
//! An [inflow](super::inflows::Inflow) lowers a whole window of its plane from the least of its sources.
//! When that changes the plane, the inflows that it feeds are due in turn. A plane whose changes all
//! cost far more than the rest of the window waits for its own turn in the heap.

use std::collections::VecDeque;

use fearless_simd::{Simd, prelude::*};
use smallvec::SmallVec;

use super::inflows::{Inflows, MOST_SOURCES};
use super::window::Window;
use super::{Block, Lane, SIDE, Windows, locate, tile_offset};
use crate::Result;
use crate::limits::Budget;
use crate::stencil::Point;
use crate::stencil::cost::CostSearch;
use crate::stencil::cost::goals::Goals;

/// A visit looks so many of the costliest moves ahead, which is enough to cross its window.
const LOOKAHEAD: u64 = 3 * SIDE as u64;

/// The weights of so many classes of inflows are kept.
const CLASSES: usize = 32;

pub struct Agenda<L> {
    /// For each window, the places that have been put in the heap. Some may have left it.
    pub waiting: Vec<Vec<u32>>,
    due: VecDeque<u32>,
    /// The inflows that this visit has taken.
    taken: Vec<u32>,
    states: Vec<State>,
    /// Each with its class and its window.
    weights: Vec<((usize, usize), Block<L>)>,
}

#[derive(Clone, Copy, Default)]
struct State {
    is_due: bool,
    is_taken: bool,
}

impl<L: Lane> Agenda<L> {
    pub fn new(windows: usize) -> Self {
        let (due, taken, states, weights) = Default::default();
        Self { waiting: vec![Vec::new(); windows], due, taken, states, weights }
    }

    /// Forgets the last visit, which an error may have cut short.
    fn restart(&mut self, inflows: &Inflows) {
        self.states.resize(inflows.list.len(), State::default());
        for inflow in self.due.drain(..).chain(self.taken.drain(..)) {
            self.states[inflow as usize] = State::default();
        }
    }

    /// Makes due what a plane feeds. What follows it alone goes first, so that a chain is taken in one go.
    #[inline]
    fn activate(&mut self, plane: usize, inflows: &Inflows) {
        for &inflow in &inflows.fed_by[plane] {
            match std::mem::replace(&mut self.states[inflow as usize].is_due, true) {
                true => {}
                false if inflows.list[inflow as usize].is_sole => self.due.push_front(inflow),
                false => self.due.push_back(inflow),
            }
        }
    }

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let inflow = self.due.pop_front()?;
        let state = std::mem::replace(
            &mut self.states[inflow as usize],
            State { is_due: false, is_taken: true },
        );
        if !state.is_taken {
            self.taken.push(inflow);
        }
        Some(inflow as usize)
    }
}

impl<L: Lane> Windows<L> {
    fn agenda(&mut self) -> &mut Agenda<L> {
        self.agenda.as_mut().expect("several planes have an agenda")
    }

    /// Settles the window of the `place` that the heap has given at a `priority`.
    #[inline(always)]
    pub(super) fn settle_planes<S: Simd>(
        &mut self,
        window: &mut Window<S, L>,
        search: CostSearch,
        (place, priority): (usize, u64),
        (goals, limit): (&Goals, u32),
        budget: &mut Budget,
    ) -> Result<()> {
        let inflows = search.inflows().expect("sweeps suit the leaps");
        let corner = self.visits.pages[place].corner;
        let floor = goals.bound_within(corner, SIDE);
        let mut horizon = (priority + LOOKAHEAD * u64::from(search.steps[1])).min(limit.into());
        self.agenda().restart(inflows);
        self.activate(search, place, (goals, limit));
        let number = locate(self.across, corner).0;
        for place in std::mem::take(&mut self.agenda().waiting[number]) {
            match self.visits.pages[place as usize].priority {
                u64::MAX => {}
                priority if priority <= horizon => {
                    self.activate(search, place as usize, (goals, limit))
                }
                _ => self.agenda().waiting[number].push(place),
            }
        }

        let mut until_check = 0;
        while let Some(inflow) = self.agenda().next() {
            until_check = usize::checked_sub(until_check, 1).unwrap_or(64 + goals.len() / 4);
            if until_check == 0 {
                let goal = goals.cheapest(horizon, |goal| self.cost(goal));
                horizon = goal.map_or(horizon, |goal| self.cost(goal).into());
            }
            budget.spend(32)?;
            let (plane, _) = self.gather(window, search, inflow, corner);
            if self.visits.get(plane, number).is_none() {
                if !window.is_reached() {
                    continue;
                }
                budget.check_memory(self.bytes())?;
            }
            let place = self.touch(corner.on(plane));
            let least: u32 = window.land(&mut self.blocks[place]).reduce_min().into();
            if least >= L::UNREACHED.into() {
                continue;
            } else if u64::from(least) + floor <= horizon {
                self.activate(search, place, (goals, limit));
            } else {
                self.wake(place, u64::from(least) + floor);
            }
        }

        for at in 0..self.agenda().taken.len() {
            let inflow = self.agenda().taken[at] as usize;
            let (plane, (dx, dy)) = self.gather(window, search, inflow, corner);
            for (side, is_new) in [((dx, 0), dx != 0), ((0, dy), dy != 0), ((dx, dy), dx * dy != 0)]
            {
                if is_new && window.has_rim(side) {
                    self.spill(search, window, side, corner.on(plane), goals);
                }
            }
            budget.check_memory(self.bytes())?;
        }
        Ok(())
    }

    /// Takes a place out of the heap, to follow its changes now.
    #[inline(always)]
    fn activate(&mut self, search: CostSearch, place: usize, (goals, limit): (&Goals, u32)) {
        self.visits.pages[place].priority = u64::MAX;
        let corner = self.visits.pages[place].corner;
        self.agenda().activate(corner.plane(), search.inflows().expect("sweeps suit the leaps"));
        self.cross_edges(search, corner, goals, limit);
    }

    /// Fills `window` with the costs at which an inflow arrives. Gives its plane and its step.
    #[inline(always)]
    fn gather<S: Simd>(
        &mut self,
        window: &mut Window<S, L>,
        search: CostSearch,
        inflow: usize,
        corner: Point,
    ) -> (usize, (i64, i64)) {
        let inflow = &search.inflows().expect("sweeps suit the leaps").list[inflow];
        let (leap, number) = (&search.stencil.leaps()[inflow.leap], locate(self.across, corner).0);
        let step = (leap.offset.x, leap.offset.y);
        let kept = &mut self.agenda.as_mut().expect("several planes have an agenda").weights;
        while kept.len() <= inflow.class % CLASSES {
            kept.push(((usize::MAX, 0), Block([[[L::UNREACHED; 16]; 8]; 8])));
        }
        let (key, weights) = &mut kept[inflow.class % CLASSES];
        if std::mem::replace(key, (inflow.class, number)) != (inflow.class, number) {
            let legal = std::array::from_fn(|lane| {
                let tile = corner + tile_offset(lane);
                search.field.flat_block(tile + leap.offset) & search.stencil.clear(leap, tile)
            });
            let costs = search.cost_windows().map(|costs| &costs.0[number]);
            let terms = [search.tariff.prices[inflow.leap], search.tariff.toll(inflow.leap)];
            window.weigh_leap(legal, costs, step, terms, weights);
        }
        let blocks =
            inflow.sources.iter().filter_map(|&plane| self.visits.get(plane as usize, number));
        let sources: SmallVec<[&Block<L>; MOST_SOURCES]> =
            blocks.map(|place| &*self.blocks[place]).collect();
        window.depart(&sources, weights, step);
        (leap.target_plane(), step)
    }
}
