//! The A* query, and its choice of search.

use super::on_board::route_on_board;
use super::pricing::{AsGiven, PricingOf, with_pricing};
use super::{NoEstimate, RouteOf, not_found, route, route_questions};
use crate::derive::fieldwise;
use crate::limits::Budget;
use crate::query::{Goal, Query, query_face};
use crate::traverse::BestFirst;
use crate::{Result, Weighted};

/// Starts a query for the cheapest route from `start`, by A* search.
///
/// With no [estimate](Astar::estimate) this is Dijkstra's search, but a [`Board`](crate::Board) supplies an estimate
/// of its own. An infinite cost forbids a move.
///
/// # Errors
/// This call cannot fail, but each question can: as for [`bfs`](crate::bfs), and with
/// - [`BadCost`](crate::Error::BadCost) if a move's cost is negative or NaN,
/// - [`BadEstimate`](crate::Error::BadEstimate) if an estimate is NaN,
/// - [`CostOverflow`](crate::Error::CostOverflow) if the cheapest cost does not fit its type.
///
/// # Complexity
/// O((n + m) log n) time and O(n + m) memory for most questions, where n is the number of states that the search
/// meets and m the number of moves out of them. A better estimate makes n smaller. One that is not
/// [consistent](Astar::estimate) can make the search go over states again, which this bound leaves out.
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
    pub(crate) query: Query<'r, R>,
    estimate: Option<H>,
}

fieldwise!(impl[R: Weighted + ?Sized, H: Clone] Clone for Astar<'_, R, H> { query, estimate });

query_face!(Astar: Weighted, H);

impl<'r, R: Weighted + ?Sized> Astar<'r, R> {
    #[inline]
    fn of(query: Query<'r, R>) -> Self {
        Self { query, estimate: None }
    }
}

impl<'r, R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Astar<'r, R, H> {
    /// Guides the search with an estimate of the cost from a state to the nearest goal. The route is the cheapest as
    /// long as the estimate is never too high. An infinite estimate says that no goal can be reached from a state.
    ///
    /// It need not be *consistent*: along a move, it may fall by more than that move costs.
    pub fn estimate<G: Fn(&R::State) -> R::Cost>(self, estimate: G) -> Astar<'r, R, G> {
        Astar { query: self.query, estimate: Some(estimate) }
    }

    route_questions!();

    #[inline]
    fn route(&self, goal: Goal<R::State>) -> Result<Option<RouteOf<R>>> {
        self.query.find(goal, |budget| self.search(goal, budget))
    }

    #[inline]
    pub(super) fn search(
        &self,
        goal: Goal<R::State>,
        budget: &mut Budget,
    ) -> Result<Option<RouteOf<R>>> {
        if let Some(route) = route_on_board(&self.query, goal, self.estimate.is_some(), budget)? {
            return Ok(route);
        }
        let found = self.best_first(goal, budget)?;
        if let Some(route) = &found {
            goal.confirm(self.query.rules, route.path.end())?;
        }
        // Now that the goal is known, a kernel may have a route that costs the same and does not zigzag.
        // If a limit stops it, the answer stands.
        if let Some(route) = found.as_ref().filter(|_| goal.listed().is_none())
            && let Ok(Some(straight @ Some(_))) =
                route_on_board(&self.query, Goal::at(route.path.end()), false, budget)
        {
            return Ok(straight);
        }
        Ok(found)
    }

    #[inline]
    fn best_first(&self, goal: Goal<R::State>, budget: &mut Budget) -> Result<Option<RouteOf<R>>> {
        let is_goal = goal.test(self.query.rules, budget)?;
        with_pricing!(self.given(), goal, |pricing| {
            let (found, has_overflowed) = budget.scoped(|budget| {
                let mut search = BestFirst::new(&self.query, &pricing, budget)?;
                let end = search.run(None, Some(&mut |state, _| is_goal.passes(state)), budget)?;
                let to_route = |end| {
                    route(&search.tree, end, pricing.to_cost(search.frontier.cost(end))?, budget)
                };
                let found = end.map(to_route).transpose()?;
                Result::<_>::Ok((found, search.frontier.has_overflowed))
            })?;
            found.map_or_else(
                || not_found(&self.query, (&pricing, has_overflowed), goal, budget),
                |route| Ok(Some(route)),
            )
        })
    }
}
