//! The query for simple paths.

use super::problem::Shape;
use super::{SimplePathSet, ask};
use crate::derive::fieldwise;
use crate::number::{Arithmetic, to_count};
use crate::path::{PathOf, RouteOf};
use crate::query::{Goals, Query, query_face};
use crate::{Count, MoveSet, Result, Weighted};

/// Starts a query about the *simple paths* from `start`: those that meet no state twice, also called self-avoiding
/// walks.
///
/// Two different moves between the same states make two paths. With no goal, or the start as goal, the path of no
/// moves counts.
///
/// # Errors
/// This call cannot fail, but each question can, as for [`walks`](crate::walks). One that is far beyond the limits is
/// [`Refused`](crate::Error::Refused) within seconds. Every question fails if the move set uses
/// [`up_to`](crate::MoveSetExt::up_to), and one about paths of any length is [`Unbounded`](crate::Error::Unbounded)
/// on the endless plane.
///
/// # Complexity
/// Exponential. It stores the n states within reach and the m moves out of them, and picks the method that it expects
/// to be fastest. Leaving out factors that are polynomial in n and m, that takes O(min(wʷ, bᵏ, 2ᶜ)), where
/// - w is the width of the board or graph: the most states on the boundary of a sweep from one end to the other,
/// - b is the most moves from a state, and k the moves in the longest path asked about,
/// - c is the size of the largest set of states that can all reach each other.
///
/// ```
/// use moveset::{Board, Cell, Grid, Rule, simple_paths};
///
/// let board = Board::new(Grid::open(8, 8)?, Rule::orthogonal());
/// let across = simple_paths(&board, Cell::new(0, 0)).to(&Cell::new(7, 7));
/// assert_eq!(across.count_all::<u64>()?, 789_360_053_252);
/// assert_eq!(across.count::<u64>(14)?, 3432);
/// assert_eq!(across.longest()?.unwrap().steps(), 62);
/// # Ok::<(), moveset::Error>(())
/// ```
pub fn simple_paths<R: MoveSet + ?Sized>(rules: &R, start: R::State) -> SimplePaths<'_, R> {
    SimplePaths::of(Query::new(rules, start))
}

/// A query about simple paths; see [`simple_paths`]. It can be asked more than one question.
#[must_use = "a query does nothing until it is asked a question"]
pub struct SimplePaths<'r, R: MoveSet + ?Sized, F = fn(&<R as MoveSet>::State) -> bool> {
    query: Query<'r, R>,
    goals: Goals<R::State, F>,
}

fieldwise!(impl[R: MoveSet + ?Sized, F: Clone] Clone for SimplePaths<'_, R, F> { query, goals });

query_face!(SimplePaths: MoveSet, F);

impl<'r, R: MoveSet + ?Sized> SimplePaths<'r, R> {
    fn of(query: Query<'r, R>) -> Self {
        Self { query, goals: Goals::Anywhere }
    }
}

impl<'r, R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> SimplePaths<'r, R, F> {
    /// Keeps only the paths that end at `goal`.
    pub fn to(self, goal: &R::State) -> Self {
        Self { goals: Goals::AnyOf([goal.clone()].into()), ..self }
    }

    /// Keeps only the paths that end at any of `goals`. They may pass through others on the way.
    pub fn to_any(self, goals: &[R::State]) -> Self {
        Self { goals: Goals::AnyOf(goals.into()), ..self }
    }

    /// Keeps only the paths that end where `is_goal` holds. They may pass through such states on the way.
    pub fn to_where<G: Fn(&R::State) -> bool>(self, is_goal: G) -> SimplePaths<'r, R, G> {
        SimplePaths { query: self.query, goals: Goals::Where(is_goal) }
    }

    /// The number of paths of exactly `steps` moves. The move set may be endless.
    ///
    /// # Errors
    /// As for [`simple_paths`](crate::simple_paths), such as when the answer does not fit `T`.
    ///
    /// # Complexity
    /// O(min(wʷ, bᵏ, 2ᶜ)), where k is `steps`; see [`simple_paths`](crate::simple_paths).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, simple_paths};
    ///
    /// let plane = Board::new(Grid::unbounded(), Rule::orthogonal());
    /// assert_eq!(simple_paths(&plane, Cell::new(0, 0)).count::<u64>(16)?, 17_245_332);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count<T: Count>(&self, steps: u64) -> Result<T> {
        self.total(Shape::Exactly(steps), Arithmetic::of::<T>())
    }

    /// [`count`](Self::count) modulo any `modulus` but 0.
    ///
    /// # Errors
    /// As for [`simple_paths`](crate::simple_paths), such as when `modulus` is 0.
    ///
    /// # Complexity
    /// As for [`count`](Self::count).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, simple_paths};
    /// let plane = Board::new(Grid::unbounded(), Rule::orthogonal());
    /// assert_eq!(simple_paths(&plane, Cell::new(0, 0)).count_mod(3, 10)?, 4 * 3 * 3 % 10);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count_mod(&self, steps: u64, modulus: u64) -> Result<u64> {
        self.total(Shape::Exactly(steps), Arithmetic::modulo(modulus)?)
    }

    /// The counts for 0, 1, …, `steps` moves.
    ///
    /// # Errors
    /// As for [`simple_paths`](crate::simple_paths), such as when any of the counts does not fit `T`.
    ///
    /// # Complexity
    /// As for [`count`](Self::count): one search serves every length.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, simple_paths};
    ///
    /// // Any move but straight back, until four moves can close a square in 8 ways.
    /// let plane = Board::new(Grid::unbounded(), Rule::orthogonal());
    /// assert_eq!(simple_paths(&plane, Cell::new(0, 0)).counts::<u64>(4)?, [1, 4, 12, 36, 108 - 8]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn counts<T: Count>(&self, steps: u64) -> Result<Vec<T>> {
        self.series(steps, Arithmetic::of::<T>())
    }

    /// [`counts`](Self::counts) modulo `modulus`.
    ///
    /// # Errors
    /// As for [`count_mod`](Self::count_mod).
    ///
    /// # Complexity
    /// As for [`counts`](Self::counts).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, simple_paths};
    /// let plane = Board::new(Grid::unbounded(), Rule::orthogonal());
    /// assert_eq!(simple_paths(&plane, Cell::new(0, 0)).counts_mod(3, 10)?, [1, 4, 12 % 10, 36 % 10]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn counts_mod(&self, steps: u64, modulus: u64) -> Result<Vec<u64>> {
        self.series(steps, Arithmetic::modulo(modulus)?)
    }

    /// The number of paths of any length.
    ///
    /// # Errors
    /// As for [`simple_paths`](crate::simple_paths), such as when the answer does not fit `T`.
    ///
    /// # Complexity
    /// O(min(wʷ, bᵏ, 2ᶜ)), where k is at most n; see [`simple_paths`](crate::simple_paths).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, simple_paths};
    ///
    /// // The path of no moves, and those of one to three moves each way round.
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// assert_eq!(simple_paths(&board, Cell::new(0, 0)).count_all::<u64>()?, 1 + 2 * 3);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count_all<T: Count>(&self) -> Result<T> {
        self.total(Shape::AnyLength, Arithmetic::of::<T>())
    }

    /// [`count_all`](Self::count_all) modulo `modulus`.
    ///
    /// # Errors
    /// As for [`count_mod`](Self::count_mod).
    ///
    /// # Complexity
    /// As for [`count_all`](Self::count_all).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, simple_paths};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// assert_eq!(simple_paths(&board, Cell::new(0, 0)).count_all_mod(5)?, (1 + 2 * 3) % 5);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count_all_mod(&self, modulus: u64) -> Result<u64> {
        self.total(Shape::AnyLength, Arithmetic::modulo(modulus)?)
    }

    /// A path with the most moves, the same one on every run, or `None` if no goal can be reached.
    ///
    /// # Errors
    /// As for [`simple_paths`](crate::simple_paths).
    ///
    /// # Complexity
    /// At worst as for [`count_all`](Self::count_all). It is far faster where a heuristic finds a path that is
    /// provably the longest.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, simple_paths};
    ///
    /// // A zigzag through all nine cells.
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// assert_eq!(simple_paths(&board, Cell::new(0, 0)).to(&Cell::new(2, 2)).longest()?.unwrap().steps(), 8);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn longest(&self) -> Result<Option<PathOf<R>>> {
        ask::longest(&self.query, (self.goals.goal(), Shape::AnyLength))
    }

    /// A route with the greatest cost, or `None` if no goal can be reached. Costs must be primitive numbers, and a
    /// move of infinite cost is forbidden.
    ///
    /// # Errors
    /// As for [`simple_paths`](crate::simple_paths), and if a cost is negative or NaN or the greatest total does not
    /// fit the cost type.
    ///
    /// # Complexity
    /// As for [`count_all`](Self::count_all).
    ///
    /// ```
    /// use moveset::{petgraph::graph::UnGraph, simple_paths};
    ///
    /// let roads = UnGraph::<(), u32>::from_edges([(0, 1, 5), (1, 3, 5), (0, 2, 1), (2, 1, 7), (2, 3, 1)]);
    /// let scenic = simple_paths(&roads, 0.into()).to(&3.into()).costliest()?.unwrap();
    /// assert_eq!(scenic.cost(), 13);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn costliest(&self) -> Result<Option<RouteOf<R>>>
    where
        R: Weighted<Cost: num_traits::NumCast>,
    {
        ask::costliest(&self.query, self.goals.goal())
    }

    /// The paths of exactly `steps` moves, to iterate over, index or sample.
    ///
    /// # Errors
    /// As for [`simple_paths`](crate::simple_paths).
    ///
    /// # Complexity
    /// The time of [`count`](Self::count), with memory of the same order: the set keeps every stage of the search.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, simple_paths};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// let paths = simple_paths(&board, Cell::new(0, 0)).paths(2)?;
    /// assert_eq!(paths.iter().map(|path| *path.end()).collect::<Vec<_>>(), [Cell::new(1, 1); 2]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn paths(&self, steps: u64) -> Result<SimplePathSet<R::State, R::Move>> {
        self.list(Shape::Exactly(steps))
    }

    /// The paths of any length, to iterate over, index or sample.
    ///
    /// # Errors
    /// As for [`simple_paths`](crate::simple_paths).
    ///
    /// # Complexity
    /// The time of [`count_all`](Self::count_all), with memory of the same order: the set keeps every stage of the
    /// search.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, simple_paths};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// // One move, or three the other way round.
    /// let paths = simple_paths(&board, Cell::new(0, 0)).to(&Cell::new(1, 0)).all_paths()?;
    /// assert_eq!(paths.iter().map(|path| path.steps()).sum::<u64>(), 1 + 3);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn all_paths(&self) -> Result<SimplePathSet<R::State, R::Move>> {
        self.list(Shape::AnyLength)
    }

    fn total<T: Count>(&self, shape: Shape, arithmetic: Arithmetic) -> Result<T> {
        ask::count(&self.query, (self.goals.goal(), shape), arithmetic)
    }

    fn series<T: Count>(&self, steps: u64, arithmetic: Arithmetic) -> Result<Vec<T>> {
        let goal = self.goals.goal();
        self.query.run(goal, |budget| {
            budget.check_estimate(
                steps as f64,
                steps as f64 * size_of::<T>() as f64,
                "take fewer steps",
            )?;
            budget.add_array::<T>(steps as usize)?;
            let mut found =
                ask::counts(&self.query, (goal, Shape::AtMost(steps)), arithmetic, budget)?
                    .into_iter();
            let mut counts = Vec::with_capacity(steps as usize + 1);
            for _ in 0..=steps {
                counts.push(to_count(arithmetic.reduce(found.next().unwrap_or_default()))?);
                budget.spend(1)?;
            }
            Ok(counts)
        })
    }

    fn list(&self, shape: Shape) -> Result<SimplePathSet<R::State, R::Move>> {
        let goal = self.goals.goal();
        self.query.run(goal, |budget| SimplePathSet::of(&self.query, (goal, shape), budget))
    }
}
