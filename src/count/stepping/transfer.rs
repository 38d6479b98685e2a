//! One face over the two kernels that take a step: a board's window and a graph's rows.

use std::ops::Range;

use smallvec::SmallVec;

use super::rows::Rows;
use crate::Result;
use crate::count::network::Network;
use crate::limits::Budget;
use crate::number::Adder;
use crate::query::Goal;
use crate::stencil::{Point, Window};
use crate::store::Id;

/// What a position in a layer stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Cell(Point),
    Node(Id),
}

enum Kernel<'a> {
    Window(&'a Window<'a>),
    Rows(Rows),
}

pub struct Transfer<'a> {
    kernel: Kernel<'a>,
    /// Each start's position and multiplicity.
    starts: SmallVec<(usize, u64), 1>,
    /// Each goal's phase and position, sorted. `None` is everywhere.
    goals: Option<SmallVec<(usize, usize), 1>>,
}

impl<'a> Transfer<'a> {
    #[inline(always)]
    pub fn on_board(
        window: &'a Window<'a>,
        starts: &[Point],
        multiplicities: &[u64],
        goal: Goal<Point>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut goals = SmallVec::new();
        match goal {
            Goal::Anywhere => {}
            Goal::AnyOf(points) => points
                .iter()
                .filter_map(|&goal| window.locate(goal))
                .for_each(|goal| goals.push(goal)),
            Goal::Where(is_goal) => {
                for step in window.cycle() {
                    for position in window.positions(step) {
                        if is_goal(&window.point(step, position)) {
                            budget.add_array::<(usize, usize)>(1)?;
                            goals.push((window.phase(step), position));
                        }
                        budget.spend(0)?;
                    }
                }
            }
        }
        if goals.len() > 1 {
            goals.sort_unstable();
            goals.dedup();
        }
        let mut positions = SmallVec::new();
        for (number, &start) in starts.iter().enumerate() {
            if let Some((_, position)) = window.locate(start) {
                positions.push((position, multiplicities.get(number).map_or(1, |&times| times)));
            }
        }
        let goals = (!matches!(goal, Goal::Anywhere)).then_some(goals);
        Ok(Self { kernel: Kernel::Window(window), starts: positions, goals })
    }

    pub fn on_network(network: &Network, budget: &mut Budget) -> Result<Self> {
        let (rows, positions) = Rows::new(network, budget)?;
        let position = |node: Id| positions[node as usize] as usize;
        let mut goals = None;
        if network.goals.len() < network.order.len() {
            budget.add_array::<(usize, usize)>(network.goals.len())?;
            let listed = network.goals.iter().map(|&goal| (network.phase_of(goal), position(goal)));
            goals.insert(SmallVec::from_iter(listed)).sort_unstable();
        }
        let starts =
            network.starts.iter().map(|&(start, times)| (position(start), times)).collect();
        Ok(Self { kernel: Kernel::Rows(rows), starts, goals })
    }

    /// The positions in a layer.
    #[inline]
    pub(super) fn len(&self) -> usize {
        match &self.kernel {
            Kernel::Window(window) => window.len(),
            Kernel::Rows(rows) => rows.len().max(1),
        }
    }

    /// The kernel of a graph, whose SIMD lanes are free to hold limbs.
    pub(super) fn rows(&self) -> Option<&Rows> {
        if let Kernel::Rows(rows) = &self.kernel { Some(rows) } else { None }
    }

    #[inline]
    pub(super) fn starts(&self) -> &[(usize, u64)] {
        &self.starts
    }

    /// The most moves into one position.
    #[inline]
    pub(super) fn fan_in(&self) -> usize {
        match &self.kernel {
            Kernel::Window(window) => window.fan_in(),
            Kernel::Rows(rows) => rows.fan_in,
        }
    }

    /// The positions that belong to the layer of `step`.
    #[inline]
    pub(super) fn live(&self, step: u64) -> Range<usize> {
        match &self.kernel {
            Kernel::Window(window) => window.live(step),
            Kernel::Rows(rows) => rows.live(step),
        }
    }

    #[inline]
    fn goals(&self, step: u64) -> Option<&[(usize, usize)]> {
        let phase = match &self.kernel {
            Kernel::Window(window) => window.phase(step),
            Kernel::Rows(rows) => rows.phase(step),
        };
        let (goals, live) = (self.goals.as_ref()?, self.live(step));
        let before = |position: usize| goals.partition_point(|&goal| goal < (phase, position));
        Some(&goals[before(live.start)..before(live.end)])
    }

    #[inline]
    pub(super) fn has_goals(&self, step: u64) -> bool {
        self.goals(step).is_none_or(|goals| !goals.is_empty())
    }

    #[inline]
    pub(super) fn at_goals(&self, step: u64, word_at: impl Fn(usize) -> u64) -> u128 {
        match self.goals(step) {
            Some(goals) => goals.iter().map(|&(_, position)| u128::from(word_at(position))).sum(),
            None => self.live(step).map(|position| u128::from(word_at(position))).sum(),
        }
    }

    /// The positions of the goals or, unless `only_goals`, of all that may hold a count.
    pub(super) fn positions(
        &self,
        step: u64,
        only_goals: bool,
    ) -> Box<dyn Iterator<Item = usize> + '_> {
        match (self.goals(step).filter(|_| only_goals), &self.kernel) {
            (Some(goals), _) => Box::new(goals.iter().map(|&(_, position)| position)),
            (None, Kernel::Window(window)) => Box::new(window.positions(step)),
            (None, Kernel::Rows(rows)) => Box::new(rows.live(step)),
        }
    }

    #[inline(always)]
    pub(super) fn place(&self, step: u64, position: usize) -> Place {
        match &self.kernel {
            Kernel::Window(window) => Place::Cell(window.point(step, position)),
            Kernel::Rows(rows) => Place::Node(rows.nodes[position]),
        }
    }

    #[inline]
    pub(super) fn advance<A: Adder>(
        &self,
        adder: A,
        steps: Range<u64>,
        layers: &mut [&mut [A::Word]; 2],
        threads: usize,
    ) -> u64 {
        let overhead = steps.end - steps.start;
        overhead
            + match &self.kernel {
                Kernel::Window(window) => window.advance(adder, steps, layers, threads),
                Kernel::Rows(rows) => rows.advance(adder, steps, layers),
            }
    }

    /// Runs `job` with the number of threads that pay, inside the pool if that is more than one, so
    /// that no step has to wake it.
    #[inline]
    pub(super) fn with_threads<T: Send>(
        &self,
        budget: &mut Budget,
        job: impl FnOnce(usize, &mut Budget) -> T + Send,
    ) -> T {
        #[cfg(feature = "threads")]
        if let Kernel::Window(window) = &self.kernel
            && window.useful_threads() > 1
            && let threads @ 2.. = window.useful_threads().min(budget.threads())
        {
            return rayon::scope(|_| job(threads, budget));
        }
        job(1, budget)
    }
}
