//! The A* query, and its choice of search.

use super::pricing::{AsGiven, PricingOf, with_pricing};
use super::{NoEstimate, Route, RouteOf, not_found, route, route_questions};
use crate::limits::Budget;
use crate::move_set::sealed::Token;
use crate::query::{Goal, Query, query_face};
use crate::traverse::{BestFirst, Want, nearest_on_stencil};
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
    Astar::of(Query::new(rules, start))
}

/// A query for cheapest routes; see [`astar`]. It can be asked more than one question.
#[must_use = "a query does nothing until it is asked a question"]
pub struct Astar<'r, R: Weighted + ?Sized, H = NoEstimate<R>> {
    pub(super) query: Query<'r, R>,
    estimate: Option<H>,
}

query_face!(Astar: Weighted, H);

impl<'r, R: Weighted + ?Sized> Astar<'r, R> {
    #[inline]
    fn of(query: Query<'r, R>) -> Self {
        Self { query, estimate: None }
    }
}

impl<'r, R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Astar<'r, R, H> {
    /// Guides the search with a guess at the cost that is left. The route is the cheapest as long
    /// as the guess is never too high; it need not be consistent. Infinity marks a state as hopeless.
    pub fn estimate<G: Fn(&R::State) -> R::Cost>(self, estimate: G) -> Astar<'r, R, G> {
        Astar { query: self.query, estimate: Some(estimate) }
    }

    route_questions!();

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
        let is_a_state = self.query.rules.check_state(goal).is_ok();
        let goal = if is_a_state { Goal::at(goal) } else { Goal::AnyOf(&[]) };
        self.query.run(goal, |budget| {
            if !self.query.rules_out(goal)
                && let Some(route) = budget.scoped(|budget| self.search(goal, budget))?
            {
                return Ok(route);
            }
            self.route_to_least(gap, budget)
        })
    }

    #[inline]
    fn route(&self, goal: Goal<R::State>) -> Result<Option<RouteOf<R>>> {
        self.query.find(goal, |budget| self.search(goal, budget))
    }

    #[inline]
    fn search(&self, goal: Goal<R::State>, budget: &mut Budget) -> Result<Option<RouteOf<R>>> {
        if let Some(route) = self.on_bare_board(goal, budget)? {
            return Ok(route);
        }
        let is_goal = goal.test(budget)?;
        with_pricing!(self.given(), goal, |pricing| {
            let (found, has_overflowed) = budget.scoped(|budget| {
                let mut search = BestFirst::new(&self.query, &pricing, budget)?;
                let end = search.run(None, Some(&mut |state, _| is_goal(state)), budget)?;
                let cost = |end| pricing.to_cost(search.frontier.cost(end));
                let found =
                    end.map(|end| route(&search.tree, end, cost(end), budget)).transpose()?;
                Result::<_>::Ok((found, search.frontier.has_overflowed))
            })?;
            found.map_or_else(
                || not_found(&self.query, (&pricing, has_overflowed), goal, budget),
                |route| Ok(Some(route)),
            )
        })
    }

    /// The answer of a stencil kernel, if the moves and the costs are both a board's own.
    #[inline]
    fn on_bare_board(
        &self,
        goal: Goal<R::State>,
        budget: &mut Budget,
    ) -> Result<Option<Option<RouteOf<R>>>> {
        let Some((metric, layout)) = self.query.rules.metric(Token).zip(self.query.layout()) else {
            return Ok(None);
        };
        // The kernels need no estimate, but for a goal that only the estimate can place.
        if metric.unit() == 1 && (goal.listed().is_some() || self.estimate.is_none()) {
            let route = |(steps, path): (u64, Option<_>)| {
                Some(Route { cost: metric.to_cost(steps), path: path? })
            };
            let found = nearest_on_stencil(&self.query, goal, u64::MAX, Want::Path, budget)?;
            return Ok(found.map(|found| found.and_then(route)));
        }
        let stencil = layout.stencil();
        let jumps = stencil.jumps().filter(|jumps| budget.has_room_for(2 * jumps.bytes()));
        let (Some(jumps), [start], Some([goal])) = (jumps, &self.query.starts[..], goal.listed())
        else {
            return Ok(None);
        };
        let start = layout.point(start);
        let Some((units, leaps)) =
            jumps.route(stencil.leaps(), start, layout.point(goal), budget)?
        else {
            return Ok(Some(None));
        };
        let path = Path::of_leaps(layout, leaps.len() as u64, || (start, leaps), budget)?;
        Ok(Some(Some(Route { path, cost: metric.to_cost(units) })))
    }
}

impl<R: Weighted + ?Sized, H: Clone> Clone for Astar<'_, R, H> {
    fn clone(&self) -> Self {
        Self { query: self.query.clone(), estimate: self.estimate.clone() }
    }
}
