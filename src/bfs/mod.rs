//! The fewest moves: breadth-first search.

mod all_paths;
mod audit;
mod exactly;
mod layers;
mod maps;
mod on_stencil;
mod one_way;
mod two_way;

pub use audit::audit;
pub use layers::Layers;
pub use maps::{Distances, Reachable};

use std::slice;

use rustc_hash::FxHashSet;

use crate::store::{Query, query_methods};
use crate::{MoveSet, Path, PathSet, Result};

/// Starts a query for the fewest moves from `start`.
///
/// Every answer is `Ok(Some(..))` if found, `Ok(None)` if proved absent, and an error for a bad
/// start or goal, a broken promise or a spent budget. Time and memory are linear in the states met.
///
/// ```
/// use moveset::{Board, Cell, Grid, Rule, bfs};
///
/// let board = Board::new(Grid::open(8, 8)?, Rule::knight());
/// assert_eq!(bfs(&board, Cell::new(0, 0)).distance_to(&Cell::new(7, 7))?, Some(6));
/// # Ok::<(), moveset::Error>(())
/// ```
#[inline]
pub fn bfs<R: MoveSet + ?Sized>(rules: &R, start: R::State) -> Bfs<'_, R> {
    Bfs::of(Query::new(rules, start))
}

/// A breadth-first query; see [`bfs`]. It can be asked more than one question.
#[must_use = "a query does nothing until it is asked a question"]
pub struct Bfs<'r, R: MoveSet + ?Sized> {
    query: Query<'r, R>,
    within: u64,
}

type PathOf<R> = Path<<R as MoveSet>::State, <R as MoveSet>::Move>;
type PathSetOf<R> = PathSet<<R as MoveSet>::State, <R as MoveSet>::Move>;

/// Where a search may end.
enum Goal<'g, S> {
    AnyOf(&'g [S]),
    Where(&'g mut dyn FnMut(&S) -> bool),
}

/// A goal's distance and, if it was asked for, the path.
type Found<R> = Option<(u64, Option<PathOf<R>>)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Want {
    Distance,
    Path,
}

impl<'r, R: MoveSet + ?Sized> Bfs<'r, R> {
    query_methods!();
    query_methods!(parallel);

    #[inline]
    pub(crate) fn of(query: Query<'r, R>) -> Self {
        Self { query, within: u64::MAX }
    }

    /// The query, and the depth that it is kept within.
    pub(crate) fn parts(&self) -> (&Query<'r, R>, u64) {
        (&self.query, self.within)
    }

    /// Looks no farther than `depth` moves, inclusive. What lies beyond counts as absent.
    pub fn within(self, depth: u64) -> Self {
        Self { within: depth, ..self }
    }

    /// The fewest moves to `goal`.
    pub fn distance_to(&self, goal: &R::State) -> Result<Option<u64>> {
        self.distance_to_any(slice::from_ref(goal))
    }

    /// The fewest moves to the nearest of `goals`.
    pub fn distance_to_any(&self, goals: &[R::State]) -> Result<Option<u64>> {
        Ok(self.search(Goal::AnyOf(goals), Want::Distance)?.map(|(distance, _)| distance))
    }

    /// A shortest path to `goal`, the same one on every run.
    pub fn path_to(&self, goal: &R::State) -> Result<Option<PathOf<R>>> {
        self.path_to_any(slice::from_ref(goal))
    }

    /// A shortest path to the nearest of `goals`.
    pub fn path_to_any(&self, goals: &[R::State]) -> Result<Option<PathOf<R>>> {
        Ok(self.search(Goal::AnyOf(goals), Want::Path)?.and_then(|(_, path)| path))
    }

    /// A shortest path to the nearest state for which `is_goal` holds.
    pub fn path_where(
        &self,
        mut is_goal: impl FnMut(&R::State) -> bool,
    ) -> Result<Option<PathOf<R>>> {
        Ok(self.search(Goal::Where(&mut is_goal), Want::Path)?.and_then(|(_, path)| path))
    }

    /// Every shortest path to `goal`, without listing them.
    pub fn all_paths_to(&self, goal: &R::State) -> Result<Option<PathSetOf<R>>> {
        self.all_paths(self.query.begin(slice::from_ref(goal))?, |state| state == goal)
    }

    /// Every shortest path to the nearest states for which `is_goal` holds.
    pub fn all_paths_where(
        &self,
        is_goal: impl FnMut(&R::State) -> bool,
    ) -> Result<Option<PathSetOf<R>>> {
        self.all_paths(self.query.begin(&[])?, is_goal)
    }

    /// Picks the tier. Each one that declines leaves the next, and the last always works.
    #[inline]
    fn search(&self, mut goal: Goal<R::State>, want: Want) -> Result<Found<R>> {
        let budget =
            &mut self.query.begin(if let Goal::AnyOf(goals) = goal { goals } else { &[] })?;
        if let Some(found) =
            self.query.layout().and_then(|layout| self.on_stencil(layout, &mut goal, want, budget))
        {
            return found;
        }
        match goal {
            Goal::AnyOf(goals) if goals.iter().all(|goal| self.query.rules_out(goal)) => Ok(None),
            Goal::AnyOf(goals) if self.query.rules.is_reversible() => self.two_way(goals, budget),
            Goal::AnyOf([goal]) => self.one_way(|state| state == goal, want, budget),
            Goal::AnyOf(goals) => {
                let goals: FxHashSet<_> = goals.iter().collect();
                self.one_way(|state| goals.contains(state), want, budget)
            }
            Goal::Where(is_goal) => self.one_way(is_goal, want, budget),
        }
    }
}

impl<R: MoveSet + ?Sized> Clone for Bfs<'_, R> {
    fn clone(&self) -> Self {
        Self { query: self.query.clone(), within: self.within }
    }
}

crate::store::opaque_debug!(Bfs);
