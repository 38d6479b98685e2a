//! The cheapest route: A*, Dijkstra and IDA*.

mod all_paths;
mod astar;
mod audit;
mod costs;
mod deepening;
mod ida_star;
mod k_paths;
mod legs;
mod on_board;
mod pricing;
mod table;
mod toward;
mod yen;

pub use astar::{Astar, astar};
pub use costs::Costs;
pub(crate) use costs::check_range;
pub use ida_star::{IdaStar, ida_star};
pub(crate) use legs::{Legs, legs};

use crate::limits::Budget;
use crate::move_set::{check_class, has_symmetry};
use crate::path::{PathOf, RouteOf};
use crate::query::{Goal, Query};
use crate::store::{Id, Needs, Tree};
use crate::traverse::{BreadthFirst, Pricing, Threads};
use crate::{Error, MoveSet, MoveSetExt, Result, Route, Weighted};

type MoveTest<'a, S, M> = &'a dyn Fn(&S, &M, &S) -> bool;

/// The type of the estimate of a query that has none.
type NoEstimate<R> = fn(&<R as MoveSet>::State) -> <R as Weighted>::Cost;

fn cost_overflow<R: Weighted + ?Sized>() -> Error {
    Error::CostOverflow { type_name: std::any::type_name::<R::Cost>() }
}

/// The route to `end`, by the cheapest move between each two of its states.
fn route<R: Weighted + ?Sized>(
    tree: &Tree<R>,
    end: Id,
    cost: R::Cost,
    budget: &mut Budget,
) -> Result<RouteOf<R>> {
    let path = tree.path(end, None, |from, label, to| tree.rules.cost(from, label, to), budget)?;
    check_real_costs(tree.rules, &path, budget)?;
    Ok(Route { path, cost })
}

/// Checks that the real moves of `path` cost what those of its classes did.
#[inline]
fn check_real_costs<R: Weighted + ?Sized>(
    rules: &R,
    path: &PathOf<R>,
    budget: &mut Budget,
) -> Result<()> {
    for state in path.states()[..path.moves().len()].iter().take_while(|_| has_symmetry(rules)) {
        check_class(
            rules,
            state,
            |from, label, to| rules.cost(from, label, to),
            |state| rules.describe(state),
        )?;
        budget.spend(1)?;
    }
    Ok(())
}

/// Whether a move is not forbidden, and its target not hopeless.
fn is_passable<S, M>(pricing: &impl Pricing<S, M>, from: &S, label: &M, to: &S) -> bool {
    !matches!(pricing.price(from, 0, label, to), Ok(None)) && !matches!(pricing.guess(to), Ok(None))
}

/// Whether a goal can be reached at any cost, by moves that are passable.
#[cold]
fn is_reachable<R: Weighted + ?Sized>(
    query: &Query<R>,
    pricing: &impl Pricing<R::State, R::Move>,
    goal: Goal<R::State>,
    budget: &mut Budget,
) -> Result<bool> {
    // As a `dyn`, this makes one search for all pricings.
    let is_passable: MoveTest<R::State, R::Move> =
        &|from, label, to| is_passable(pricing, from, label, to);
    let rules = &query.rules.filter_moves(is_passable);
    let query = query.with_rules(rules);
    budget.scoped(|budget| {
        let mut search = BreadthFirst::new(&query, Needs::Membership, Threads::ONE, budget)?;
        Ok(search.find(goal, u64::MAX, budget)?.is_some())
    })
}

/// Ends a search that found no goal. If it dropped sums that did not fit their type, the goal may be
/// absent or too costly.
fn not_found<R: Weighted + ?Sized, T>(
    query: &Query<R>,
    (pricing, has_overflowed): (&impl Pricing<R::State, R::Move>, bool),
    goal: Goal<R::State>,
    budget: &mut Budget,
) -> Result<Option<T>> {
    if has_overflowed && is_reachable(query, pricing, goal, budget)? {
        Err(cost_overflow::<R>())
    } else {
        Ok(None)
    }
}

/// The questions that `astar` and `ida_star` share, given a function `route` from a goal.
macro_rules! route_questions {
    () => {
        /// A cheapest route to `goal`.
        pub fn path_to(&self, goal: &R::State) -> Result<Option<RouteOf<R>>> {
            self.route(Goal::at(goal))
        }

        /// A cheapest route to any of `goals`.
        pub fn path_to_any(&self, goals: &[R::State]) -> Result<Option<RouteOf<R>>> {
            self.route(Goal::AnyOf(goals))
        }

        /// A cheapest route to any state for which `is_goal` holds.
        pub fn path_where(
            &self,
            is_goal: impl FnMut(&R::State) -> bool,
        ) -> Result<Option<RouteOf<R>>> {
            self.route(Goal::Where(&$crate::query::shared(is_goal)))
        }

        /// The cheapest cost to `goal`.
        pub fn cost_to(&self, goal: &R::State) -> Result<Option<R::Cost>> {
            Ok(self.path_to(goal)?.map(|route| route.cost))
        }

        /// The cheapest cost to any of `goals`.
        pub fn cost_to_any(&self, goals: &[R::State]) -> Result<Option<R::Cost>> {
            Ok(self.path_to_any(goals)?.map(|route| route.cost))
        }

        /// The cheapest cost to any state for which `is_goal` holds.
        pub fn cost_where(
            &self,
            is_goal: impl FnMut(&R::State) -> bool,
        ) -> Result<Option<R::Cost>> {
            Ok(self.path_where(is_goal)?.map(|route| route.cost))
        }

        /// Checks the cost of every move, and every estimate against the true cost to a goal. Gives
        /// the number of states checked: all that can be reached, or the nearest `most_states`. Then
        /// only the routes among those are known.
        ///
        /// # Errors
        /// [`BadCost`](crate::Error::BadCost), [`BadEstimate`](crate::Error::BadEstimate) or
        /// [`Overestimate`](crate::Error::Overestimate), each with its state.
        pub fn audit(
            &self,
            is_goal: impl FnMut(&R::State) -> bool,
            most_states: usize,
        ) -> Result<usize>
        where
            R::State: std::fmt::Debug,
        {
            $crate::weighted::audit::audit(
                &self.query,
                self.given(),
                &$crate::query::shared(is_goal),
                most_states,
            )
        }

        pub(super) fn given(&self) -> AsGiven<'_, R, H> {
            AsGiven { rules: self.query.rules, estimate: self.estimate.as_ref() }
        }
    };
}
use route_questions;
