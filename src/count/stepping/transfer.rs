//! One face over the two kernels that take a step: a board's window and a graph's rows.

use std::ops::Range;

use smallvec::SmallVec;

use super::rows::Rows;
use crate::count::network::Network;
use crate::limits::Budget;
use crate::number::Adder;
use crate::stencil::{Frame, Point, Window};
use crate::store::Id;

/// Where the walks on a board may end.
pub enum Ends<'a> {
    Anywhere,
    At(Point),
    Where(&'a dyn Fn(Point) -> bool),
}

/// What a position in a layer stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Cell(Point),
    Node(Id),
}

#[expect(clippy::large_enum_variant, reason = "a box would slow the shortest counts")]
enum Kernel<'a> {
    Window(Window<'a>),
    Rows(Rows),
}

pub struct Transfer<'a> {
    kernel: Kernel<'a>,
    starts: SmallVec<[usize; 1]>,
    /// Each goal's phase and position, sorted. `None` is everywhere.
    goals: Option<SmallVec<[(usize, usize); 1]>>,
}

impl<'a> Transfer<'a> {
    #[inline(always)]
    pub fn on_board(frame: &'a Frame<'a>, starts: &[Point], ends: Ends) -> Self {
        let window = Window::new(frame, starts[0]);
        let goals = match ends {
            Ends::Anywhere => None,
            Ends::At(goal) => {
                let located = window.locate(goal);
                Some(SmallVec::from_buf_and_len(
                    [located.unwrap_or_default()],
                    located.is_some().into(),
                ))
            }
            Ends::Where(is_goal) => {
                let in_phase =
                    |phase| window.positions(phase as u64).map(move |position| (phase, position));
                let cells = (0..window.period()).flat_map(in_phase);
                Some(
                    cells
                        .filter(|&(phase, position)| is_goal(window.point(phase as u64, position)))
                        .collect(),
                )
            }
        };
        let mut positions = SmallVec::new();
        starts
            .iter()
            .filter_map(|&start| window.locate(start))
            .for_each(|(_, position)| positions.push(position));
        Self { kernel: Kernel::Window(window), starts: positions, goals }
    }

    pub fn on_network(network: &Network) -> Self {
        let (rows, positions) = Rows::new(network);
        let position = |&node: &Id| positions[node as usize] as usize;
        let mut goals: SmallVec<_> =
            network.goals.iter().map(|goal| (network.phase_of(*goal), position(goal))).collect();
        goals.sort_unstable();
        let goals = (goals.len() < network.order.len()).then_some(goals);
        Self {
            kernel: Kernel::Rows(rows),
            starts: network.starts.iter().map(position).collect(),
            goals,
        }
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
    pub(super) fn starts(&self) -> &[usize] {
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
            Kernel::Window(window) => window.live(),
            Kernel::Rows(rows) => rows.live(step),
        }
    }

    #[inline]
    fn goals(&self, step: u64) -> Option<&[(usize, usize)]> {
        let phase = match &self.kernel {
            Kernel::Window(window) => step as usize & (window.period() - 1),
            Kernel::Rows(rows) => rows.phase(step),
        };
        let goals = self.goals.as_ref()?;
        Some(
            &goals[goals.partition_point(|goal| goal.0 < phase)
                ..goals.partition_point(|goal| goal.0 <= phase)],
        )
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

    pub(super) fn positions(&self, step: u64, only_goals: bool) -> Vec<usize> {
        match (self.goals(step).filter(|_| only_goals), &self.kernel) {
            (Some(goals), _) => goals.iter().map(|&(_, position)| position).collect(),
            (None, Kernel::Window(window)) => window.positions(step).collect(),
            (None, Kernel::Rows(rows)) => rows.live(step).collect(),
        }
    }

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
