//! The IDA* query.

use super::deepening::{Skip, deepen};
use super::pricing::{AsGiven, with_pricing};
use super::{NoEstimate, RouteOf, route_questions};
use crate::derive::fieldwise;
use crate::query::{Goal, Query, query_face};
use crate::{Result, Weighted};

/// Starts a query for the cheapest route from `start`, by iterative deepening A*: depth-first searches, each with a
/// higher bound on the cost than the one before.
///
/// It suits puzzles with a good estimate, few distinct costs and far too many states to store. The moves of a closure
/// cost 1 each; for a struct without costs, see [`unit_costs`](crate::MoveSetExt::unit_costs).
///
/// # Errors
/// This call cannot fail, but each question can, as for [`astar`](crate::astar). A goal that cannot be reached gives
/// `None` if the reachable states fit in 16 MiB. If they do not, the search usually runs until its limits stop it.
///
/// # Complexity
/// At worst O(r·bᵈ) time, for r depth-first searches, at most b moves from a state, and d moves in the longest path
/// tried. A good estimate cuts off most of those paths. Memory is O(b·d), plus a table of bounded size for the states
/// visited lately.
///
/// ```
/// use moveset::{from_fn, ida_star};
///
/// let change = from_fn(|&paid: &u32, out| out.extend([1, 7, 10].map(|coin| (coin, paid + coin))));
/// let coins = ida_star(&change, 0).estimate(|&paid| 14u32.saturating_sub(paid).div_ceil(10));
/// assert_eq!(coins.path_to(&14)?.unwrap().path().moves(), [7, 7]);
/// # Ok::<(), moveset::Error>(())
/// ```
pub fn ida_star<R: Weighted + ?Sized>(rules: &R, start: R::State) -> IdaStar<'_, R> {
    IdaStar::of(Query::new(rules, start))
}

/// An IDA* query; see [`ida_star`].
#[must_use = "a query does nothing until it is asked a question"]
pub struct IdaStar<'r, R: Weighted + ?Sized, H = NoEstimate<R>, K = ()> {
    query: Query<'r, R>,
    estimate: Option<H>,
    skip: K,
}

fieldwise!(impl[R: Weighted + ?Sized, H: Clone, K: Clone] Clone for IdaStar<'_, R, H, K> { query, estimate, skip });

query_face!(IdaStar: Weighted, H, K);

impl<'r, R: Weighted + ?Sized> IdaStar<'r, R> {
    fn of(query: Query<'r, R>) -> Self {
        Self { query, estimate: None, skip: () }
    }
}

impl<'r, R, H, K> IdaStar<'r, R, H, K>
where
    R: Weighted + ?Sized,
    H: Fn(&R::State) -> R::Cost,
    K: Skip<R::Move>,
{
    /// Guides the search with an estimate of the cost from a state to the nearest goal. The route is the cheapest as
    /// long as the estimate is never too high.
    pub fn estimate<G: Fn(&R::State) -> R::Cost>(self, estimate: G) -> IdaStar<'r, R, G, K> {
        IdaStar { query: self.query, estimate: Some(estimate), skip: self.skip }
    }

    /// Skips each move for which `skip(&previous, &next)` holds, such as a second turn of one face of a cube. The
    /// route is the cheapest of those that are left.
    ///
    /// By default the search skips a move that leads straight back to the state before. `skip` replaces that test, so
    /// it should hold for such moves too.
    ///
    /// ```
    /// use moveset::{from_fn, ida_star};
    ///
    /// // The order of the coins makes no difference, so they are tried only from large to small.
    /// let change = from_fn(|&paid: &u32, out| out.extend([1, 7, 10].map(|coin| (coin, paid + coin))));
    /// let sorted = ida_star(&change, 0).skip_after(|previous, next| next > previous);
    /// assert_eq!(sorted.path_to(&25)?.unwrap().path().moves(), [10, 7, 7, 1]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn skip_after<G: Fn(&R::Move, &R::Move) -> bool>(self, skip: G) -> IdaStar<'r, R, H, G> {
        IdaStar { query: self.query, estimate: self.estimate, skip }
    }

    route_questions!();

    fn route(&self, goal: Goal<R::State>) -> Result<Option<RouteOf<R>>> {
        self.query.find(goal, |budget| {
            with_pricing!(self.given(), goal, |pricing| deepen(
                &self.query,
                &pricing,
                &self.skip,
                goal,
                budget
            ))
        })
    }
}
