//! What a count runs over: a board's frame, an explored network, or both.

use super::estimate::{Estimate, Size};
use super::growth::{self, Growth};
use super::network::Network;
use super::plan::{Job, Question, View};
use crate::Result;
use crate::limits::{Allowance, Budget};
use crate::number::Arithmetic;
use crate::query::Goal;
use crate::stencil::{Frame, Point, Stencil};

/// A count that takes less than this, some tens of microseconds, is simply stepped.
const NOT_WORTH_PLANNING: f64 = 20_000.0;

/// The work of exploring one state of a board and preparing its row.
const WORK_PER_STATE: f64 = 40.0;

/// On the endless plane a graph is smaller than the frame only if it is far smaller.
const MOST_STATES_ON_PLANE: u64 = 3 << 20;

/// The walks as the stencil kernels see them.
pub struct OnBoard<'a> {
    pub stencil: Stencil<'a>,
    pub starts: &'a [Point],
    pub multiplicities: &'a [u64],
    pub goal: Goal<'a, Point>,
    pub frame: Frame<'a>,
}

impl<'a> OnBoard<'a> {
    #[inline(always)]
    pub fn new(
        stencil: Stencil<'a>,
        starts: &'a [Point],
        multiplicities: &'a [u64],
        goal: Goal<'a, Point>,
        steps: u64,
    ) -> Option<Self> {
        let frame = Frame::new(stencil, starts, goal.listed(), steps)?;
        Some(Self { stencil, starts, multiplicities, goal, frame })
    }
}

pub enum Exploring {
    Needless,
    /// A graph may do better than the board, and so much may be spent on finding out.
    Trial(Allowance),
    Required,
}

#[derive(Default)]
pub struct Survey<'a> {
    pub board: Option<OnBoard<'a>>,
    pub network: Option<Box<Network>>,
    /// Known where it can matter to an exact count.
    pub growth: Option<Growth>,
    /// Whether exploring stopped at a large graph in which every move leads one layer deeper.
    pub is_graded: bool,
    pub has_listed_goals: bool,
    /// Whether geometry shows that no walk ends at a goal.
    pub is_ruled_out: bool,
    /// Whether the board alone has been found to fit the budget.
    pub is_affordable: bool,
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub fn new(board: Option<OnBoard<'a>>, has_listed_goals: bool, is_ruled_out: bool) -> Self {
        Self { board, has_listed_goals, is_ruled_out, ..Self::default() }
    }

    #[inline]
    pub fn exploring(&mut self, job: Job, budget: &Budget) -> Exploring {
        let Some(board) = &self.board else {
            return if self.is_ruled_out { Exploring::Needless } else { Exploring::Required };
        };
        if let (Question::Exactly | Question::Table, Some(goals)) =
            (job.question, board.goal.listed())
        {
            self.is_ruled_out |=
                goals.iter().all(|&goal| board.frame.has_wrong_colour(goal - board.starts[0]));
        }
        let cells = board.frame.cells();
        if self.is_ruled_out {
            return Exploring::Needless;
        } else if cells > budget.max_states() as f64 {
            self.board = None;
            return Exploring::Required;
        }
        let cost = Size::of_frame(&board.frame).stepping(job.steps, job.arithmetic);
        self.is_affordable = cost.check(job.arithmetic, budget).is_ok();
        match self.is_affordable {
            true if cost.work < NOT_WORTH_PLANNING => Exploring::Needless,
            true => {
                // A graph allows a recurrence, and beats a board that is mostly out of reach, as one with
                // many planes often is.
                let planes = board.frame.planes_in_layer() as f64;
                let share = if job.steps as f64 > cells { 0.5 } else { (0.005 * planes).min(0.3) };
                let first_states = 2 * board.frame.fan_in() as u64;
                Exploring::Trial(Allowance {
                    states: (share * cost.work / WORK_PER_STATE) as u64 + first_states,
                    work: (share * cost.work) as u64 + first_states + 1024,
                    ..Allowance::ALL
                })
            }
            false if board.stencil.field.is_none() => {
                Exploring::Trial(Allowance { states: MOST_STATES_ON_PLANE, ..Allowance::ALL })
            }
            false => Exploring::Required,
        }
    }

    /// Adds the network, and what its cycles tell if the count is long enough for that to matter.
    pub fn add_network(
        &mut self,
        mut network: Network,
        job: Job,
        budget: &mut Budget,
    ) -> Result<()> {
        let is_long = job.steps >= network.order.len() as u64
            || network.size().stepping(job.steps, job.arithmetic).work
                > NOT_WORTH_PLANNING + 50.0 * network.edges as f64;
        if is_long {
            if let Arithmetic::Exact { .. } = job.arithmetic {
                let nodes = network.order.len();
                self.growth = Some(growth::analyse(&mut network, job, budget)?);
                if network.order.len() < nodes {
                    // The board still has the components that were cut.
                    self.board = None;
                }
            }
            network.find_transients(budget)?;
        }
        self.network = Some(Box::new(network));
        Ok(())
    }

    /// The bits that counts gain each step, on the way to `steps`. The network knows better than the
    /// board, having seen the walls.
    pub fn bits_per_step(&self, steps: u64) -> Option<f64> {
        let network = self.network.as_ref()?;
        let rough = network.size().growth;
        let Some(Growth::Polynomial(degree)) = self.growth else { return Some(rough) };
        let bits = (degree + 1) as f64 * (steps as f64).log2() + rough * network.order.len() as f64;
        Some(rough.min(bits / steps as f64))
    }

    /// The cheaper way to take `steps`, and its cost.
    pub fn cheaper(&self, steps: u64, arithmetic: Arithmetic, budget: &Budget) -> (View, Estimate) {
        let growth = self.bits_per_step(steps.max(1));
        let cost = |size: Size| {
            Size { growth: growth.unwrap_or(size.growth), ..size }.stepping(steps, arithmetic)
        };
        let on_board =
            self.board.as_ref().map(|board| (View::Board, cost(Size::of_frame(&board.frame))));
        let on_network =
            self.network.as_ref().map(|network| (View::Network, cost(network.size_over(steps))));
        let views = on_board.into_iter().chain(on_network);
        views
            .min_by(|a, b| a.1.rank(budget).total_cmp(&b.1.rank(budget)))
            .expect("a survey has a view")
    }
}
