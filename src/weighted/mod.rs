//! The cheapest route: A*, Dijkstra and IDA*.

mod all_paths;
mod astar;
mod audit;
mod best_first;
mod costs;
mod ida_star;
mod pricing;
mod queue;

pub use astar::{Astar, astar};
pub use costs::Costs;
pub use ida_star::{IdaStar, ida_star};

use crate::bfs::Bfs;
use crate::limits::Budget;
use crate::store::Query;
use crate::{Error, MoveSet, MoveSetExt, Path, Result, Weighted};
use pricing::Pricing;

/// A path and what it costs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route<S, M, C> {
    path: Path<S, M>,
    cost: C,
}

impl<S, M, C: Copy> Route<S, M, C> {
    /// The sum of the moves' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The states and moves.
    pub fn path(&self) -> &Path<S, M> {
        &self.path
    }

    /// The path, without its cost.
    pub fn into_path(self) -> Path<S, M> {
        self.path
    }
}

type RouteOf<R> = Route<<R as MoveSet>::State, <R as MoveSet>::Move, <R as Weighted>::Cost>;

/// The type of the estimate of a query that has none.
type NoEstimate<R> = fn(&<R as MoveSet>::State) -> <R as Weighted>::Cost;

fn cost_overflow<R: Weighted + ?Sized>() -> Error {
    Error::CostOverflow { type_name: std::any::type_name::<R::Cost>() }
}

/// Whether a goal can be reached at any cost, by moves that are not forbidden and through states that
/// are not hopeless.
#[cold]
fn is_reachable<R: Weighted + ?Sized>(
    query: &Query<R>,
    pricing: &impl Pricing<R>,
    is_goal: &mut dyn FnMut(&R::State) -> bool,
    budget: &mut Budget,
) -> Result<bool> {
    let passable = query.rules.filter_moves(|from, label, to| {
        !matches!(pricing.price(from, || 0, label, to), Ok(None))
            && !matches!(pricing.guess(to), Ok(None))
    });
    let (starts, limits) = (query.starts.clone(), query.limits.clone());
    Bfs::of(Query { rules: &passable, starts, limits, threads: None }).reaches(is_goal, budget)
}

/// Ends a search that found no goal, but dropped sums that did not fit their type. The goal is then
/// either absent or too costly.
fn absent_or_overflow<R: Weighted + ?Sized, T>(
    query: &Query<R>,
    pricing: &impl Pricing<R>,
    is_goal: &mut dyn FnMut(&R::State) -> bool,
    budget: &mut Budget,
) -> Result<Option<T>> {
    if is_reachable(query, pricing, is_goal, budget)? {
        Err(cost_overflow::<R>())
    } else {
        Ok(None)
    }
}
