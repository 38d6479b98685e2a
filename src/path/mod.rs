//! Paths, one at a time and in sets too large to list.

mod count;
mod route;
mod set;
mod single;
#[cfg(feature = "serde")]
mod stored;
mod trees;

pub(crate) use count::count_acyclic;
pub use route::Route;
pub(crate) use route::RouteOf;
pub(crate) use set::Node;
pub use set::PathSet;
pub use single::Path;
pub(crate) use trees::PathTrees;

use crate::MoveSet;

pub(crate) type PathOf<R> = Path<<R as MoveSet>::State, <R as MoveSet>::Move>;
pub(crate) type PathSetOf<R> = PathSet<<R as MoveSet>::State, <R as MoveSet>::Move>;
