//! The fewest moves: breadth-first search.

mod all_paths;
mod audit;
mod cycle;
mod exactly;
mod layers;
mod maps;
mod table;
mod two_way;

pub use audit::audit;
pub use layers::Layers;
pub use maps::{Distances, Reachable};

use crate::derive::fieldwise;
use crate::limits::Budget;
use crate::move_set::sealed::Token;
use crate::path::{PathOf, PathSetOf};
use crate::query::{Goal, Query, query_face, shared};
use crate::store::Needs;
use crate::traverse::{BreadthFirst, Found, Threads, Want, nearest_on_stencil};
use crate::{MoveSet, Result};

/// Starts a query for the fewest moves from `start`, by breadth-first search.
///
/// A question about a goal gives `Ok(Some(..))` if it is found, and `Ok(None)` if it is proved to be out of reach. A
/// *layer* is the set of states at one distance from the starts.
///
/// # Errors
/// This call cannot fail, but each question can:
/// - If the move set [rejects](MoveSet::check_state) a start or a goal, as a board does a blocked cell, or
///   [fails](crate::Moves::fail) to list its moves.
/// - If the search finds that a promise of the move set, such as an [index](crate::MoveSetExt::indexed), is false. It
///   need not notice; [`audit`](crate::audit) checks them all.
/// - With [`Limit`](crate::Error::Limit), [`Refused`](crate::Error::Refused) or
///   [`Cancelled`](crate::Error::Cancelled), if its [`Limits`](crate::Limits) stop it.
///
/// # Complexity
/// O(n + m) time and O(n) memory for most questions, where n is the number of states that the search meets and m the
/// number of moves out of them. An index, or the cells of a board, can add a table with an entry for each. Each
/// question runs its own search.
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
    pub(crate) query: Query<'r, R>,
    pub(crate) within: u64,
    pub(crate) threads: Threads<R>,
}

fieldwise!(impl[R: MoveSet + ?Sized] Clone for Bfs<'_, R> { query, within, threads });

query_face!(Bfs: MoveSet);

impl<'r, R: MoveSet + ?Sized> Bfs<'r, R> {
    #[inline]
    fn of(query: Query<'r, R>) -> Self {
        Self { query, within: u64::MAX, threads: Threads::ONE }
    }

    /// Looks no farther than `depth` moves, inclusive. States beyond that count as out of reach.
    pub fn within(self, depth: u64) -> Self {
        Self { within: depth, ..self }
    }

    /// Lists the moves of large layers on several threads. Every result stays the same, down to which
    /// path comes back. Without the `threads` feature this does nothing.
    pub fn parallel(self) -> Self
    where
        R: Sync,
        R::State: Send + Sync,
        R::Move: Send,
    {
        Self { threads: Threads::many(), ..self }
    }

    /// The fewest moves to `goal`, or `None` if it cannot be reached.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// O(n + m), as for [`bfs`](crate::bfs). With reversible moves, or known backward moves, it can search from both
    /// ends and meet fewer states.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, bfs};
    ///
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// assert_eq!(bfs(&board, Cell::new(0, 0)).distance_to(&Cell::new(2, 1))?, Some(3));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn distance_to(&self, goal: &R::State) -> Result<Option<u64>> {
        self.distance(Goal::at(goal))
    }

    /// The fewest moves to the nearest of `goals`.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// As for [`distance_to`](Self::distance_to), plus O(g) for g goals.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let goals = [Cell::new(2, 2), Cell::new(0, 2)];
    /// assert_eq!(bfs(&board, Cell::new(0, 0)).distance_to_any(&goals)?, Some(2));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn distance_to_any(&self, goals: &[R::State]) -> Result<Option<u64>> {
        self.distance(Goal::AnyOf(goals))
    }

    /// The fewest moves to the nearest state for which `is_goal` holds.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// O(n + m), as for [`bfs`](crate::bfs). It searches from the starts only.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// assert_eq!(bfs(&board, Cell::new(0, 0)).distance_where(|cell| cell.x == 2)?, Some(2));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn distance_where(&self, is_goal: impl FnMut(&R::State) -> bool) -> Result<Option<u64>> {
        self.distance(Goal::Where(&shared(is_goal)))
    }

    /// A shortest path to `goal`, the same one on every run, or `None` if it cannot be reached.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// O(n + m), as for [`distance_to`](Self::distance_to).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, bfs};
    ///
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let path = bfs(&board, Cell::new(0, 0)).path_to(&Cell::new(2, 0))?.unwrap();
    /// assert_eq!(path.states(), [Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 0)]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn path_to(&self, goal: &R::State) -> Result<Option<PathOf<R>>> {
        self.path(Goal::at(goal))
    }

    /// A shortest path to the nearest of `goals`.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// As for [`distance_to_any`](Self::distance_to_any).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let path = bfs(&board, Cell::new(0, 0)).path_to_any(&[Cell::new(2, 2), Cell::new(0, 2)])?.unwrap();
    /// assert_eq!(path.end(), &Cell::new(0, 2));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn path_to_any(&self, goals: &[R::State]) -> Result<Option<PathOf<R>>> {
        self.path(Goal::AnyOf(goals))
    }

    /// A shortest path to the nearest state for which `is_goal` holds.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// O(n + m), as for [`distance_where`](Self::distance_where).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let path = bfs(&board, Cell::new(0, 0)).path_where(|cell| cell.x == 2)?.unwrap();
    /// assert_eq!(path.end(), &Cell::new(2, 0));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn path_where(&self, is_goal: impl FnMut(&R::State) -> bool) -> Result<Option<PathOf<R>>> {
        self.path(Goal::Where(&shared(is_goal)))
    }

    /// Every shortest path to `goal`, as a [`PathSet`](crate::PathSet) to count, iterate over or sample. `None` if it
    /// cannot be reached.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// O(n + m) time and memory, however many paths there are; see [`bfs`](crate::bfs).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, bfs};
    ///
    /// // Two moves right and two down, in any order.
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let paths = bfs(&board, Cell::new(0, 0)).all_paths_to(&Cell::new(2, 2))?.unwrap();
    /// assert_eq!(paths.count::<u64>()?, 6);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn all_paths_to(&self, goal: &R::State) -> Result<Option<PathSetOf<R>>> {
        self.all_paths(Goal::at(goal))
    }

    /// Every shortest path to the nearest of `goals`, or to each of those that tie for nearest.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// As for [`all_paths_to`](Self::all_paths_to), plus O(g) for g goals.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let paths = bfs(&board, Cell::new(0, 0)).all_paths_to_any(&[Cell::new(2, 0), Cell::new(1, 1)])?.unwrap();
    /// assert_eq!(paths.count::<u64>()?, 1 + 2);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn all_paths_to_any(&self, goals: &[R::State]) -> Result<Option<PathSetOf<R>>> {
        self.all_paths(Goal::AnyOf(goals))
    }

    /// Every shortest path to the nearest states for which `is_goal` holds.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// O(n + m), as for [`all_paths_to`](Self::all_paths_to).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let paths = bfs(&board, Cell::new(0, 0)).all_paths_where(|cell| cell.x + cell.y == 2)?.unwrap();
    /// assert_eq!(paths.count::<u64>()?, 1 + 2 + 1);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn all_paths_where(
        &self,
        is_goal: impl FnMut(&R::State) -> bool,
    ) -> Result<Option<PathSetOf<R>>> {
        self.all_paths(Goal::Where(&shared(is_goal)))
    }

    #[inline]
    fn distance(&self, goal: Goal<R::State>) -> Result<Option<u64>> {
        Ok(self.nearest(goal, Want::Distance)?.map(|(distance, _)| distance))
    }

    #[inline]
    fn path(&self, goal: Goal<R::State>) -> Result<Option<PathOf<R>>> {
        Ok(self.nearest(goal, Want::Path)?.and_then(|(_, path)| path))
    }

    #[inline]
    fn nearest(&self, goal: Goal<R::State>, want: Want) -> Result<Found<R>> {
        self.query.find(goal, |budget| self.search(goal, want, budget))
    }

    /// Picks the tier. Each one that declines leaves the next, and the last always works.
    #[inline]
    fn search(&self, goal: Goal<R::State>, want: Want, budget: &mut Budget) -> Result<Found<R>> {
        if let Some(found) = nearest_on_stencil(&self.query, goal, self.within, want, budget)? {
            return Ok(found);
        }
        let rules = self.query.rules;
        if let Some(goals) = goal.listed()
            && (rules.is_reversible() || rules.predecessors(Token).is_some())
        {
            return self.two_way(goals, budget);
        }
        let needs = if want == Want::Path { Needs::Parents } else { Needs::Membership };
        let mut search = BreadthFirst::new(&self.query, needs, self.threads, budget)?;
        let Some(end) = search.find(goal, self.within, budget)? else { return Ok(None) };
        if want == Want::Distance {
            return Ok(Some((search.depth, None)));
        }
        let path = search.tree.path(end, None, |_, _, _| (), budget)?;
        goal.confirm(rules, path.end())?;
        Ok(Some((search.depth, Some(path))))
    }
}
