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

impl<R: MoveSet + ?Sized> OnBoard<'_, R> {
    /// Whether the goal has the colour that the walks are not on at their end.
    #[inline]
    pub fn is_on_wrong_colour(&self) -> bool {
        self.goal.is_some_and(|goal| self.frame.has_wrong_colour(goal - self.starts[0]))
    }
}

/// Once complete, it has at least one of the two views.
pub struct Survey<'r, R: MoveSet + ?Sized> {
    pub board: Option<OnBoard<'r, R>>,
    pub graph: Option<Box<(Network, Store<R::State>)>>,
}

impl<'r, R: MoveSet + ?Sized> Survey<'r, R> {
    /// The cheaper way to take steps: the board, or `None` for the graph.
    #[inline(always)]
    pub fn cheaper(
        &self,
        steps: u64,
        arithmetic: Arithmetic,
        budget: &Budget,
    ) -> (Option<&OnBoard<'r, R>>, Estimate) {
        let cost = |size| Size { growth: self.growth(), ..size }.stepping(steps, arithmetic);
        let on_board = self.board.as_ref().map(|board| (Some(board), cost(board.size)));
        match (on_board, self.graph.as_ref().map(|graph| (None, cost(graph.0.size())))) {
            (Some(board), Some(graph)) if graph.1.rank(budget) < board.1.rank(budget) => graph,
            (board, graph) => board.or(graph).expect("a survey has a view"),
        }
    }

    /// The [`cheaper`](Self::cheaper) way, if the budget allows it.
    #[inline(always)]
    pub fn choose(
        &self,
        steps: u64,
        arithmetic: Arithmetic,
        budget: &mut Budget,
    ) -> Result<Option<&OnBoard<'r, R>>> {
        if let (Some(board), None) = (&self.board, &self.graph) {
            // A board stands alone only if it has been found affordable.
            return budget.set_states(board.frame.cells() as u64).map(|()| Some(board));
        }
        let (board, cost) = self.cheaper(steps, arithmetic, budget);
        cost.check(arithmetic, budget).map(|()| board)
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
    /// A survey that has looked only at the board, if there is one.
    #[inline(always)]
    pub(super) fn glance(&self, steps: u64) -> Survey<'r, R> {
        Survey { board: self.on_board(steps), graph: None }
    }

    /// Adds the graph, unless the board plainly does better.
    #[inline(always)]
    pub(super) fn complete(
        &self,
        survey: &mut Survey<'r, R>,
        steps: u64,
        arithmetic: Arithmetic,
        budget: &mut Budget,
    ) -> Result<()> {
        if survey
            .board
            .as_ref()
            .is_some_and(|board| board.frame.cells() > budget.max_states() as f64)
        {
            survey.board = None;
        }
        let cost = survey
            .board
            .as_ref()
            .map(|board| (board.size.stepping(steps, arithmetic), board.frame.cells()));
        match cost.filter(|(cost, _)| cost.check(arithmetic, budget).is_ok()) {
            None => {
                // On the endless plane a graph is smaller than the frame only if it is far smaller.
                let on_plane = survey
                    .board
                    .as_ref()
                    .is_some_and(|board| board.layout.stencil().field.is_none());
                survey.graph = self.network(
                    steps,
                    if on_plane { FIRST_CHECKPOINT } else { usize::MAX },
                    arithmetic,
                    budget,
                )?;
                cost.filter(|_| survey.graph.is_none())
                    .map_or(Ok(()), |(cost, _)| cost.check(arithmetic, budget))?;
            }
            Some((cost, _)) if cost.work < NOT_WORTH_PLANNING => {}
            // A graph beats a board that is mostly out of reach, and allows a recurrence. A part of
            // the board's own cost is spent on finding out.
            Some((cost, cells)) => {
                let share = if steps as f64 > cells { 0.5 } else { 0.005 };
                let most_states =
                    ((share * cost.work / WORK_PER_STATE) as usize).min(TOO_MANY_FOR_A_RECURRENCE);
                let mut trial = budget.clone();
                if let Ok(graph @ Some(_)) =
                    self.network(steps, most_states, arithmetic, &mut trial)
                {
                    (survey.graph, *budget) = (graph, trial);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn on_board(&self, steps: u64) -> Option<OnBoard<'r, R>> {
        let layout = self.query.layout()?;
        let starts = self.query.start_points(layout);
        let goal = if let Goal::At(goal) = &self.goal { Some(layout.point(goal)) } else { None };
        let frame = Frame::new(layout.stencil(), &starts, goal, steps)?;
        Some(OnBoard { layout, starts, goal, size: Size::of_frame(&frame), frame })
    }

    /// Explores as deep as `steps`. `None` if that takes more than `most_states`.
    #[expect(clippy::type_complexity)]
    #[inline(never)]
    pub(super) fn network(
        &self,
        steps: u64,
        most_states: usize,
        arithmetic: Arithmetic,
        budget: &mut Budget,
    ) -> Result<Option<Box<(Network, Store<R::State>)>>> {
        let Some(Explored { store, graph, starts }) =
            self.explore(steps, most_states, arithmetic, budget)?
        else {
            return Ok(None);
        };
        let goals = store
            .states()
            .iter()
            .zip(0..)
            .filter(|(state, _)| self.is_goal(state))
            .map(|(_, id)| id);
        let network = Network::new(graph, (0..starts).collect(), goals.collect(), steps);
        Ok(Some(Box::new((network, store))))
    }

    /// Explores as deep as `steps`, for a pass that does not count.
    pub(super) fn explore_all(
        &self,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<Explored<R::State>> {
        let one_word = Arithmetic::Modulo(Modulus::new(u64::MAX)?);
        self.explore(steps, usize::MAX, one_word, budget)
            .map(|explored| explored.expect("no bound was set"))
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
                let cost = Size { growth: 0.0, ..Size::of_graph(states, edges, phases) }
                    .stepping(left, arithmetic);
                Estimate { bytes: 0.0, ..cost }.check(arithmetic, budget)?;
                checkpoint *= 2;
            }
            explorer.deepen(budget)?;
        }
        explorer.finish(budget).map(Some)
    }

    /// The transfer on the board that [`Survey::choose`] gave, or else on the graph.
    #[inline(always)]
    pub(super) fn transfer<'s>(
        &self,
        survey: &'s Survey<'r, R>,
        board: Option<&'s OnBoard<'r, R>>,
    ) -> Transfer<'s> {
        let Some(board) = board else { return Transfer::on_network(survey.network()) };
        let is_goal = |point| self.is_goal(&board.layout.state(point));
        let ends = match (board.goal, &self.goal) {
            (Some(goal), _) => Ends::At(goal),
            (None, Goal::Where(_)) => Ends::Where(&is_goal),
            (None, _) => Ends::Anywhere,
        };
        Transfer::on_board(&board.frame, &board.starts, ends)
    }
}
