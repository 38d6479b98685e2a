//! Finding out what a count runs over: a board's frame, an explored graph, or both.

use smallvec::SmallVec;

use super::estimate::{Estimate, Size};
use super::network::{Network, period};
use super::stepping::{Ends, Transfer};
use super::{Arithmetic, Goal, Walks};
use crate::limits::Budget;
use crate::move_set::sealed::Layout;
use crate::number::Modulus;
use crate::stencil::{Frame, Point};
use crate::store::{Explored, Explorer, Id, Store};
use crate::{MoveSet, Result};

/// A count that takes less than this on a board, some tens of microseconds, is simply stepped.
const NOT_WORTH_PLANNING: f64 = 20_000.0;

/// The work of exploring one state of a board and preparing its row.
const WORK_PER_STATE: f64 = 40.0;

/// More states than any recurrence is found for within the default budget.
const TOO_MANY_FOR_A_RECURRENCE: usize = 1 << 16;

/// States and moves explored, in a fraction of a second, before asking whether the end is in reach.
const FIRST_CHECKPOINT: usize = 3 << 20;

/// The walks as the stencil kernels see them.
pub struct OnBoard<'r, R: MoveSet + ?Sized> {
    pub layout: &'r dyn Layout<R::State, R::Move>,
    pub starts: SmallVec<[Point; 1]>,
    pub goal: Option<Point>,
    pub frame: Frame<'r>,
    size: Size,
}

/// At least one of the two views is there.
pub struct Survey<'r, R: MoveSet + ?Sized> {
    pub board: Option<OnBoard<'r, R>>,
    pub graph: Option<Box<(Network, Store<R::State>)>>,
}

impl<'r, R: MoveSet + ?Sized> Survey<'r, R> {
    /// The cheaper way to take steps: the board, or `None` for the graph.
    #[inline]
    pub fn cheaper(&self, steps: u64, arithmetic: Arithmetic, budget: &Budget) -> (Option<&OnBoard<'r, R>>, Estimate) {
        let cost = |size| Size { growth: self.growth(), ..size }.stepping(steps, arithmetic);
        let on_board = self.board.as_ref().map(|board| (Some(board), cost(board.size)));
        match (on_board, self.graph.as_ref().map(|graph| (None, cost(graph.0.size())))) {
            (Some(board), Some(graph)) if graph.1.rank(budget) < board.1.rank(budget) => graph,
            (board, graph) => board.or(graph).expect("a survey has a view"),
        }
    }

    /// The bits that counts gain each step. The graph knows better, having seen the walls.
    #[inline]
    pub fn growth(&self) -> f64 {
        match (&self.graph, &self.board) {
            (None, Some(board)) => board.size.growth,
            _ => self.network().size().growth,
        }
    }

    pub fn network(&self) -> &Network {
        &self.graph.as_ref().expect("without a board there is a graph").0
    }
}

impl<'r, R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'r, R, F> {
    #[inline]
    pub(super) fn survey(&self, steps: u64, arithmetic: Arithmetic, budget: &mut Budget) -> Result<Survey<'r, R>> {
        let board = self.on_board(steps).filter(|board| board.frame.cells() <= budget.max_states() as f64);
        // A graph beats a board that is mostly out of reach, and allows a recurrence. A small part
        // of the board's own cost is spent on finding out.
        let mut most_states = usize::MAX;
        if let Some(on_board) = &board {
            let cost = on_board.size.stepping(steps, arithmetic);
            if cost.afford(arithmetic, budget).is_ok() {
                if cost.work < NOT_WORTH_PLANNING {
                    return Ok(Survey { board, graph: None });
                }
                let share = if steps as f64 > on_board.frame.cells() { 0.5 } else { 0.01 };
                most_states = ((share * cost.work / WORK_PER_STATE) as usize).min(TOO_MANY_FOR_A_RECURRENCE);
            }
        }
        let mut trial = budget.clone();
        match self.network(steps, most_states, arithmetic, &mut trial) {
            Ok(graph @ Some(_)) => {
                *budget = trial;
                Ok(Survey { board, graph })
            }
            Err(error) if most_states == usize::MAX => Err(error),
            _ => Ok(Survey { board, graph: None }),
        }
    }

    #[inline]
    pub(super) fn on_board(&self, steps: u64) -> Option<OnBoard<'r, R>> {
        let layout = self.query.layout()?;
        let starts = self.query.start_points(layout);
        let goal = if let Goal::At(goal) = &self.goal { Some(layout.point(goal)) } else { None };
        let frame = Frame::new(layout.stencil(), &starts, goal, steps)?;
        Some(OnBoard { layout, starts, goal, size: Size::of_frame(&frame), frame })
    }

    /// Explores as deep as `steps`. `None` if that takes more than `most_states`.
    #[expect(clippy::type_complexity)]
    pub(super) fn network(
        &self,
        steps: u64,
        most_states: usize,
        arithmetic: Arithmetic,
        budget: &mut Budget,
    ) -> Result<Option<Box<(Network, Store<R::State>)>>> {
        let Some(Explored { store, graph, starts }) = self.explore(steps, most_states, arithmetic, budget)? else {
            return Ok(None);
        };
        let goals = store.states().iter().zip(0..).filter(|(state, _)| self.is_goal(state)).map(|(_, id)| id);
        let network = Network::new(graph, (0..starts).collect(), goals.collect(), steps);
        Ok(Some(Box::new((network, store))))
    }

    /// Explores as deep as `steps`, for a pass that does not count.
    pub(super) fn explore_all(&self, steps: u64, budget: &mut Budget) -> Result<Explored<R::State>> {
        let one_word = Arithmetic::Modulo(Modulus::new(u64::MAX)?);
        self.explore(steps, usize::MAX, one_word, budget).map(|explored| explored.expect("no bound was set"))
    }

    fn explore(
        &self,
        steps: u64,
        most_states: usize,
        arithmetic: Arithmetic,
        budget: &mut Budget,
    ) -> Result<Option<Explored<R::State>>> {
        let mut explorer = Explorer::new(&self.query, budget)?;
        let (mut depths, mut checkpoint) = (Vec::new(), FIRST_CHECKPOINT);
        while explorer.is_short_of(steps) {
            let (states, edges) = (explorer.states().len(), explorer.graph().edges());
            if states > most_states {
                return Ok(None);
            }
            depths.resize(states, explorer.depth() as u32);
            if states > TOO_MANY_FOR_A_RECURRENCE && states + edges > checkpoint {
                // What is explored already has to be stepped to the end. With no period each node
                // is stepped once, and only a depth that no store could hold is hopeless.
                let left = steps - explorer.depth();
                let phases = match period(explorer.graph(), &depths) {
                    0 if left < Id::MAX.into() => f64::INFINITY,
                    period => period.max(1).into(),
                };
                let cost = Size { growth: 0.0, ..Size::of_graph(states, edges, phases) }.stepping(left, arithmetic);
                Estimate { bytes: 0.0, ..cost }.afford(arithmetic, budget)?;
                checkpoint *= 2;
            }
            explorer.deepen(budget)?;
        }
        explorer.finish(budget).map(Some)
    }

    /// The cheaper transfer for taking `steps` steps, if the budget allows them.
    #[inline]
    pub(super) fn transfer(&self, survey: &Survey<'r, R>, steps: u64, arithmetic: Arithmetic, budget: &mut Budget) -> Result<Transfer<'r>> {
        let (board, cost) = survey.cheaper(steps, arithmetic, budget);
        cost.afford(arithmetic, budget)?;
        let Some(board) = board else { return Ok(Transfer::on_network(survey.network())) };
        budget.reach(board.frame.cells() as u64)?;
        let is_goal = |point| self.is_goal(&board.layout.state(point));
        let ends = match (board.goal, &self.goal) {
            (Some(goal), _) => Ends::At(goal),
            (None, Goal::Where(_)) => Ends::Where(&is_goal),
            (None, _) => Ends::Anywhere,
        };
        Ok(Transfer::on_board(board.frame.clone(), &board.starts, ends))
    }
}
