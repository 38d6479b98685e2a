//! The cheapest route: A*, Dijkstra and IDA*.

mod astar;
mod best_first;
mod costs;
mod ida_star;
mod pricing;
mod queue;

pub use astar::{Astar, astar};
pub use costs::Costs;
pub use ida_star::{IdaStar, ida_star};

use crate::bfs::Bfs;
use crate::store::Query;
use crate::{Error, MoveSet, Path, Result, Weighted};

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

/// Ends a search that found no goal but dropped moves whose cost did not fit: the goal is either
/// absent or too dear.
#[cold]
fn absent_or_too_dear<R: Weighted + ?Sized>(
    query: &Query<R>,
    is_goal: impl FnMut(&R::State) -> bool,
) -> Result<()> {
    // Where that takes long to tell, a wider type is the way to find out.
    let limits = query.limits.clone().at_most_work(1 << 24);
    match Bfs::of(Query { limits, ..query.clone() }).path_where(is_goal) {
        Ok(None) => Ok(()),
        Ok(Some(_)) | Err(Error::Limit { .. }) => Err(cost_overflow::<R>()),
        Err(other) => Err(other),
    }
}
