//! The query for simple paths.

use super::problem::Shape;
use super::{SimplePathSet, ask};
use crate::derive::fieldwise;
use crate::number::{Arithmetic, to_count};
use crate::path::{PathOf, RouteOf};
use crate::query::{Goals, Query, query_face};
use crate::{Count, MoveSet, Result, Weighted};

/// Starts a query about the paths from `start` that meet no state twice: the self-avoiding walks.
///
/// Two moves to one state make two paths. With no goal, or the start as goal, the path of no moves counts.
///
/// # Errors
/// A job whose estimate is far past the limits is [refused](crate::Error::Refused) within seconds.
///
/// # Complexity
/// Exponential in the least of three things: the width of the board or graph, the number of moves, and the
/// size of the largest set of states that can all reach each other.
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
    /// If the answer does not fit `T`, or is past the limits.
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
    pub fn count_mod(&self, steps: u64, modulus: u64) -> Result<u64> {
        self.total(Shape::Exactly(steps), Arithmetic::modulo(modulus)?)
    }

    /// The counts for 0, 1, …, `steps` moves.
    pub fn counts<T: Count>(&self, steps: u64) -> Result<Vec<T>> {
        self.series(steps, Arithmetic::of::<T>())
    }

    /// [`counts`](Self::counts) modulo `modulus`.
    pub fn counts_mod(&self, steps: u64, modulus: u64) -> Result<Vec<u64>> {
        self.series(steps, Arithmetic::modulo(modulus)?)
    }

    /// The number of paths of any length.
    pub fn count_all<T: Count>(&self) -> Result<T> {
        self.total(Shape::AnyLength, Arithmetic::of::<T>())
    }

    /// [`count_all`](Self::count_all) modulo `modulus`.
    pub fn count_all_mod(&self, modulus: u64) -> Result<u64> {
        self.total(Shape::AnyLength, Arithmetic::modulo(modulus)?)
    }

    /// A path with the most moves, the same one on every run.
    pub fn longest(&self) -> Result<Option<PathOf<R>>> {
        ask::longest(&self.query, (self.goals.goal(), Shape::AnyLength))
    }

    /// A route with the greatest cost, which must be a primitive number. A move of infinite cost is forbidden.
    ///
    /// # Errors
    /// If a cost is negative or NaN, the greatest does not fit the cost type, or the limits run out.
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
    pub fn paths(&self, steps: u64) -> Result<SimplePathSet<R::State, R::Move>> {
        self.list(Shape::Exactly(steps))
    }

    /// The paths of any length, to iterate over, index or sample.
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
