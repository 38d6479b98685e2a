//! The A* query, and its choice of search.

use std::slice;

use super::best_first::BestFirst;
use super::pricing::with_pricing;
use super::{NoEstimate, Route, RouteOf, absent_or_overflow};
use crate::bfs::Bfs;
use crate::limits::Budget;
use crate::move_set::sealed::Token;
use crate::store::{Query, query_methods};
use crate::{Path, Result, Weighted};

/// Starts a query for the cheapest route from `start`.
///
/// With no estimate this is Dijkstra's search, but a [`Board`](crate::Board) supplies its own.
/// An infinite cost forbids a move. A negative or NaN cost is an error, and so is a cheapest cost
/// that does not fit its type.
///
/// ```
/// use moveset::{Board, Cell, Grid, MoveSetExt, Rule, astar};
///
/// // The middle column is mud, but for a bridge at the bottom.
/// let field = Board::new(Grid::open(3, 3)?, Rule::orthogonal())
///     .with_cost(|_, _, to| if to.x == 1 && to.y < 2 { 9 } else { 1 });
/// let route = astar(&field, Cell::new(0, 0)).path_to(&Cell::new(2, 0))?.unwrap();
/// assert_eq!((route.cost(), route.path().steps()), (6, 6));
/// # Ok::<(), moveset::Error>(())
/// ```
#[inline]
pub fn astar<R: Weighted + ?Sized>(rules: &R, start: R::State) -> Astar<'_, R> {
    Astar { query: Query::new(rules, start), estimate: None }
}

/// A query for cheapest routes; see [`astar`]. It can be asked more than one question.
#[must_use = "a query does nothing until it is asked a question"]
pub struct Astar<'r, R: Weighted + ?Sized, H = NoEstimate<R>> {
    pub(super) query: Query<'r, R>,
    pub(super) estimate: Option<H>,
}

impl<'r, R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Astar<'r, R, H> {
    query_methods!();

    /// Guides the search with a guess at the cost that is left. The route is the cheapest as long
    /// as the guess is never too high; it need not be consistent. Infinity marks a state as hopeless.
    pub fn estimate<G: Fn(&R::State) -> R::Cost>(self, estimate: G) -> Astar<'r, R, G> {
        Astar { query: self.query, estimate: Some(estimate) }
    }

    /// A cheapest route to `goal`.
    pub fn path_to(&self, goal: &R::State) -> Result<Option<RouteOf<R>>> {
        let budget = &mut self.query.begin(slice::from_ref(goal))?;
        self.on_bare_board(goal, budget)
            .unwrap_or_else(|| self.search(Some(goal), |state| state == goal, budget))
    }

    /// A cheapest route to any state for which `is_goal` holds.
    pub fn path_where(&self, is_goal: impl FnMut(&R::State) -> bool) -> Result<Option<RouteOf<R>>> {
        let budget = &mut self.query.begin(&[])?;
        match self.query.rules.metric(Token) {
            Some(metric) if self.is_unit_board() && self.estimate.is_none() => {
                Ok(Bfs::of(self.query.clone())
                    .path_where(is_goal)?
                    .map(|path| Route { cost: metric.to_cost(path.steps()), path }))
            }
            _ => self.search(None, is_goal, budget),
        }
    }

    /// A cheapest route to `goal` or, if that is blocked or cut off, to the reachable state with the
    /// least `gap`, such as its distance from the goal. Of equal gaps the cheaper wins.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, astar};
    ///
    /// let board = Board::new(Grid::from_fn(9, 1, |cell| cell.x != 5)?, Rule::octile());
    /// let goal = Cell::new(8, 0);
    /// let route = astar(&board, Cell::new(0, 0)).path_toward(&goal, |cell| goal.x.abs_diff(cell.x))?;
    /// assert_eq!(*route.path().end(), Cell::new(4, 0));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn path_toward<K: PartialOrd>(
        &self,
        goal: &R::State,
        gap: impl FnMut(&R::State) -> K,
    ) -> Result<RouteOf<R>> {
        if self.query.rules.check_state(goal).is_ok()
            && let Some(route) = self.path_to(goal)?
        {
            return Ok(route);
        }
        self.route_to_least(gap)
    }

    /// Whether the rules are a bounded board on which every move costs 1.
    fn is_unit_board(&self) -> bool {
        let is_bounded = self.query.layout().is_some_and(|layout| layout.stencil().field.is_some());
        is_bounded && self.query.rules.metric(Token).is_some_and(|metric| metric.unit() == 1)
    }

    /// The route by a stencil kernel, if the moves and the costs are both a board's own.
    #[inline]
    fn on_bare_board(
        &self,
        goal: &R::State,
        budget: &mut Budget,
    ) -> Option<Result<Option<RouteOf<R>>>> {
        let (metric, layout) = (self.query.rules.metric(Token)?, self.query.layout()?);
        if self.is_unit_board() {
            let path = Bfs::of(self.query.clone()).path_to(goal);
            return Some(
                path.map(|path| {
                    path.map(|path| Route { cost: metric.to_cost(path.steps()), path })
                }),
            );
        }
        let ([start], stencil) = (&self.query.starts[..], layout.stencil()) else { return None };
        let (jumps, start) = (
            stencil.jumps().filter(|jumps| budget.has_room_for(2 * jumps.bytes()))?,
            layout.point(start),
        );
        let route = |(units, leaps): (u64, Vec<u32>)| Route {
            cost: metric.to_cost(units),
            path: Path::of_leaps(layout, start, &leaps),
        };
        Some(
            jumps
                .route(stencil.leaps(), start, layout.point(goal), budget)
                .map(|found| found.map(route)),
        )
    }

    fn search(
        &self,
        goal: Option<&R::State>,
        mut is_goal: impl FnMut(&R::State) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<RouteOf<R>>> {
        if goal.is_some_and(|goal| self.query.rules_out(goal)) {
            return Ok(None);
        }
        with_pricing!(self.query.rules, self.estimate.as_ref(), goal, |pricing| {
            let mut search = BestFirst::new(&self.query, pricing, budget)?;
            if let Some(end) = search.run(&mut is_goal, budget)? {
                return search.route(end).map(Some);
            }
            match search.finish() {
                (pricing, true) => absent_or_overflow(&self.query, &pricing, &mut is_goal, budget),
                _ => Ok(None),
            }
        })
    }
}

impl<R: Weighted + ?Sized, H: Clone> Clone for Astar<'_, R, H> {
    fn clone(&self) -> Self {
        Self { query: self.query.clone(), estimate: self.estimate.clone() }
    }
}

crate::store::opaque_debug!(Astar: Weighted, H);
