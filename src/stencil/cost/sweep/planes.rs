//! Settling one window in all of its planes.
//!
//! An [inflow](super::inflows::Inflow) lowers a whole window of its plane from the least of its sources.
//! When that changes the plane, the inflows that it feeds are due in turn. A plane whose changes all
//! cost far more than the rest of the window waits for its own turn in the heap.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::inflows::{Class, Inflow, Inflows, Kind, MOST_SOURCES};
use super::leap::Transfer;
use super::window::Heading;
use super::{Block, Lane, SIDE, Windows, locate, tile_offset};
use crate::Result;
use crate::limits::Budget;
use crate::stencil::cost::CostSearch;
use crate::stencil::cost::goals::Goals;
use crate::stencil::cost::tables::AROUND;
use crate::stencil::{Leap, Point};

/// A visit looks so many of the costliest moves ahead, which is enough to cross its window.
const LOOKAHEAD: u64 = 3 * SIDE as u64;

/// The weights of so many classes of inflows are kept.
const CLASSES: usize = 128;

pub struct Agenda<L> {
    /// For each window, the places that have been put in the heap. Some may have left it.
    pub waiting: Vec<Vec<u32>>,
    due: VecDeque<u32>,
    /// The inflows that this visit has taken.
    taken: Vec<u32>,
    states: Vec<State>,
    /// Each with its class and its window.
    weights: Vec<((usize, usize), Block<L>)>,
    /// The same for the weights of each step that the window holds.
    pub loaded: [Option<(usize, usize)>; 8],
}

#[derive(Clone, Copy, Default)]
struct State {
    is_due: bool,
    is_taken: bool,
}

impl<L: Lane> Agenda<L> {
    pub fn new(windows: usize) -> Self {
        let (due, taken, states, weights, loaded) = Default::default();
        Self { waiting: vec![Vec::new(); windows], due, taken, states, weights, loaded }
    }

    /// Forgets the last visit, which an error may have cut short.
    fn restart(&mut self, inflows: &Inflows) {
        self.states.resize(inflows.list.len(), State::default());
        for inflow in self.due.drain(..).chain(self.taken.drain(..)) {
            self.states[inflow as usize] = State::default();
        }
    }

    /// Makes due what a plane feeds, but for the inflow that has just `settled` it.
    #[inline]
    fn activate(&mut self, plane: usize, inflows: &Inflows, settled: Option<usize>) {
        for &inflow in
            inflows.fed_by[plane].iter().filter(|&&inflow| Some(inflow as usize) != settled)
        {
            match std::mem::replace(&mut self.states[inflow as usize].is_due, true) {
                true => {}
                false if inflows.list[inflow as usize].is_urgent => self.due.push_front(inflow),
                false => self.due.push_back(inflow),
            }
        }
    }

    /// The weights of a class in the window with this `corner` and `number`.
    fn weights(
        &mut self,
        window: &dyn Transfer<L>,
        search: CostSearch,
        class: Class,
        (corner, number): (Point, usize),
    ) -> &Block<L> {
        while self.weights.len() <= class.number % CLASSES {
            self.weights.push(((usize::MAX, 0), Block([[[L::UNREACHED; 16]; 8]; 8])));
        }
        let (key, weights) = &mut self.weights[class.number % CLASSES];
        if std::mem::replace(key, (class.number, number)) != (class.number, number) {
            let leap = &search.stencil.leaps()[class.leap];
            let legal = legal_cells(search, leap, corner);
            let costs = search.cost_windows().map(|costs| &costs.0[number]);
            let terms = [search.tariff.prices[class.leap], search.tariff.toll(class.leap)];
            window.weigh_leap(legal, costs, (leap.offset.x, leap.offset.y), terms, weights);
        }
        weights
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

/// The cells of each tile of the window at `corner` from which `leap` may be taken.
fn legal_cells(search: CostSearch, leap: &Leap, corner: Point) -> [u64; 16] {
    std::array::from_fn(|lane| {
        let tile = corner + tile_offset(lane);
        search.field.flat_block(tile + leap.offset) & search.stencil.clear(leap, tile)
    })
}

impl<L: Lane> Windows<L> {
    fn agenda(&mut self) -> &mut Agenda<L> {
        self.agenda.as_mut().expect("several planes have an agenda")
    }

    /// Settles the window of the `place` that the heap has given at a `priority`.
    pub(super) fn settle_planes(
        &mut self,
        window: &mut dyn Transfer<L>,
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
        self.activate(search, (place, None), (goals, limit));
        let number = locate(self.across, corner).0;
        for place in std::mem::take(&mut self.agenda().waiting[number]) {
            match self.visits.pages[place as usize].priority {
                u64::MAX => {}
                priority if priority <= horizon => {
                    self.activate(search, (place as usize, None), (goals, limit))
                }
                _ => self.agenda().waiting[number].push(place),
            }
        }

        let mut until_check = 0;
        while let Some(inflow) = self.agenda().next() {
            until_check = usize::checked_sub(until_check, 1).unwrap_or(16 + goals.len() / 64);
            if until_check == 0 {
                let goal = goals.cheapest(horizon, |goal| self.cost(goal));
                horizon = goal.map_or(horizon, |goal| self.cost(goal).into());
            }
            let plane = inflows.list[inflow].plane;
            let work = self.gather(window, search, &inflows.list[inflow], corner);
            budget.spend(work)?;
            if self.visits.get(plane, number).is_none() {
                if !window.is_reached() {
                    continue;
                }
                budget.check_memory(self.bytes())?;
            }
            let place = self.touch(corner.on(plane));
            let least: u32 = window.land(&mut self.blocks[place]).into();
            if least >= L::UNREACHED.into() {
                continue;
            } else if u64::from(least) + floor <= horizon {
                let is_within = matches!(inflows.list[inflow].kind, Kind::Within(_));
                self.activate(search, (place, is_within.then_some(inflow)), (goals, limit));
            } else {
                self.wake(place, u64::from(least) + floor);
            }
        }

        for at in 0..self.agenda().taken.len() {
            let inflow = &inflows.list[self.agenda().taken[at] as usize];
            let step = match inflow.kind {
                Kind::Between(class, _) => Some(search.stencil.leaps()[class.leap].offset),
                Kind::Within(_) => None,
            };
            if step.is_some_and(|step| (step.x, step.y) == (0, 0)) {
                continue;
            }
            self.gather(window, search, inflow, corner);
            if step.is_none() {
                // A plane that waits its turn may have changed since, and what spills must be traceable.
                let place = self.touch(corner.on(inflow.plane));
                window.land(&mut self.blocks[place]);
            }
            for side @ (x, y) in AROUND {
                let is_ahead =
                    step.is_none_or(|step| [0, step.x].contains(&x) && [0, step.y].contains(&y));
                if is_ahead && window.has_rim(side) {
                    self.spill(search, window, side, corner.on(inflow.plane), goals);
                }
            }
            budget.check_memory(self.bytes())?;
        }
        Ok(())
    }

    /// Takes a place out of the heap, to follow its changes now.
    fn activate(
        &mut self,
        search: CostSearch,
        (place, settled): (usize, Option<usize>),
        (goals, limit): (&Goals, u32),
    ) {
        self.visits.pages[place].priority = u64::MAX;
        let corner = self.visits.pages[place].corner;
        self.agenda().activate(
            corner.plane(),
            search.inflows().expect("sweeps suit the leaps"),
            settled,
        );
        self.cross_edges(search, corner, goals, limit);
    }

    /// Fills `window` with the costs at which an inflow arrives, and gives the work done.
    #[inline(never)]
    fn gather(
        &mut self,
        window: &mut dyn Transfer<L>,
        search: CostSearch,
        inflow: &Inflow,
        corner: Point,
    ) -> u64 {
        let number = locate(self.across, corner).0;
        let agenda = self.agenda.as_mut().expect("several planes have an agenda");
        let block = |plane: usize| Some(&*self.blocks[self.visits.get(plane, number)?]);
        match &inflow.kind {
            Kind::Between(class, sources) => {
                let offset = search.stencil.leaps()[class.leap].offset;
                let mut blocks = SmallVec::<&Block<L>, MOST_SOURCES>::new();
                sources
                    .iter()
                    .filter_map(|&plane| block(plane as usize))
                    .for_each(|block| blocks.push(block));
                let weights = agenda.weights(window, search, *class, (corner, number));
                window.depart(&blocks, weights, (offset.x, offset.y));
                32
            }
            Kind::Within(classes) => {
                for (step, &class) in classes.iter().enumerate() {
                    let key = class.map(|class| (class.number, number));
                    if std::mem::replace(&mut agenda.loaded[step], key) != key {
                        let weights = match class {
                            Some(class) => {
                                Some(agenda.weights(window, search, class, (corner, number)))
                            }
                            None => None,
                        };
                        window.set_weights(step, weights);
                    }
                }
                64 * window
                    .settle(block(inflow.plane).expect("the plane has changed"), Heading::Down)
            }
        }
    }
}
