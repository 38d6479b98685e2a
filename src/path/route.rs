//! A path with its cost.

use super::Path;
use crate::{MoveSet, Weighted};

/// A path and what it costs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route<S, M, C> {
    pub(crate) path: Path<S, M>,
    pub(crate) cost: C,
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

pub type RouteOf<R> = Route<<R as MoveSet>::State, <R as MoveSet>::Move, <R as Weighted>::Cost>;
