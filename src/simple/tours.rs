//! The query for tours.

use super::problem::Shape;
use super::{SimplePathSet, ask};
use crate::derive::fieldwise;
use crate::number::Arithmetic;
use crate::path::PathOf;
use crate::query::{Goal, Goals, Query, query_face};
use crate::{Count, Error, MoveSet, Result};

/// Starts a query about the *tours* from `start`: the paths that meet every state exactly once (Hamiltonian paths).
///
/// On a board a tour must meet every open cell, and on a petgraph graph every node, even if an adaptor of
/// [`MoveSetExt`](crate::MoveSetExt) wraps it. On any other move set it must meet every state that can be reached
/// from the starts.
///
/// # Errors
/// As for [`simple_paths`](crate::simple_paths). A closed tour that is given a goal is
/// [`Invalid`](crate::Error::Invalid).
///
/// # Complexity
/// O(min(wʷ, bⁿ, 2ᶜ)), in the letters of [`simple_paths`](crate::simple_paths).
///
/// ```
/// use moveset::{Board, Cell, Grid, Rule, tours};
///
/// let board = Board::new(Grid::open(6, 6)?, Rule::knight());
/// let closed = tours(&board, Cell::new(0, 0)).closed();
/// assert_eq!(closed.count::<u64>()?, 2 * 9862);
/// assert_eq!(closed.find()?.unwrap().steps(), 36);
/// # Ok::<(), moveset::Error>(())
/// ```
pub fn tours<R: MoveSet + ?Sized>(rules: &R, start: R::State) -> Tours<'_, R> {
    Tours::of(Query::new(rules, start))
}

/// A query about tours; see [`tours`]. It can be asked more than one question.
#[must_use = "a query does nothing until it is asked a question"]
pub struct Tours<'r, R: MoveSet + ?Sized, F = fn(&<R as MoveSet>::State) -> bool> {
    query: Query<'r, R>,
    goals: Goals<R::State, F>,
    shape: Shape,
}

fieldwise!(impl[R: MoveSet + ?Sized, F: Clone] Clone for Tours<'_, R, F> { query, goals, shape });

query_face!(Tours: MoveSet, F);

impl<'r, R: MoveSet + ?Sized> Tours<'r, R> {
    fn of(query: Query<'r, R>) -> Self {
        Self { query, goals: Goals::Anywhere, shape: Shape::OpenTour }
    }
}

impl<'r, R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Tours<'r, R, F> {
    /// Asks for tours that end with a move back to their start. They take no goal. Each is counted once in each
    /// direction that its moves allow, so a knight's counts are twice those that are usually published.
    pub fn closed(self) -> Self {
        Self { shape: Shape::ClosedTour, ..self }
    }

    /// Keeps only the tours that end at `goal`.
    pub fn to(self, goal: &R::State) -> Self {
        Self { goals: Goals::AnyOf([goal.clone()].into()), ..self }
    }

    /// Keeps only the tours that end at any of `goals`.
    pub fn to_any(self, goals: &[R::State]) -> Self {
        Self { goals: Goals::AnyOf(goals.into()), ..self }
    }

    /// Keeps only the tours that end where `is_goal` holds.
    pub fn to_where<G: Fn(&R::State) -> bool>(self, is_goal: G) -> Tours<'r, R, G> {
        Tours { query: self.query, goals: Goals::Where(is_goal), shape: self.shape }
    }

    /// The number of tours.
    ///
    /// # Errors
    /// As for [`tours`](crate::tours), such as when the answer does not fit `T`.
    ///
    /// # Complexity
    /// Exponential, as for [`tours`](crate::tours).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, tours};
    ///
    /// // From corner to corner, a zigzag by rows or by columns.
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// assert_eq!(tours(&board, Cell::new(0, 0)).to(&Cell::new(2, 2)).count::<u64>()?, 2);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count<T: Count>(&self) -> Result<T> {
        ask::count(&self.query, self.wanted()?, Arithmetic::of::<T>())
    }

    /// [`count`](Self::count) modulo any `modulus` but 0.
    ///
    /// # Errors
    /// As for [`tours`](crate::tours), such as when `modulus` is 0.
    ///
    /// # Complexity
    /// Exponential, as for [`tours`](crate::tours).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, tours};
    /// // A king may visit the other three cells in any order.
    /// let board = Board::new(Grid::open(2, 2)?, Rule::king());
    /// assert_eq!(tours(&board, Cell::new(0, 0)).count_mod(4)?, 3 * 2 % 4);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count_mod(&self, modulus: u64) -> Result<u64> {
        ask::count(&self.query, self.wanted()?, Arithmetic::modulo(modulus)?)
    }

    /// One tour, the same on every run, or `None` if it is proved that there is none.
    ///
    /// # Errors
    /// As for [`tours`](crate::tours), such as when a heuristic finds no tour and a full search is beyond the limits.
    ///
    /// # Complexity
    /// About O(m) for m moves where the heuristic, Warnsdorff's rule, finds a tour, as it does on most boards. The
    /// same where a simple test rules tours out: part of the board is cut off, or moves alternate between two colours
    /// of cells whose numbers do not match. Otherwise exponential, as for [`tours`](crate::tours).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, tours};
    ///
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// assert_eq!(tours(&board, Cell::new(0, 0)).find()?.unwrap().steps(), 8);
    /// // Each move changes colour, so nine moves cannot lead back to the start.
    /// assert_eq!(tours(&board, Cell::new(0, 0)).closed().find()?, None);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn find(&self) -> Result<Option<PathOf<R>>> {
        ask::longest(&self.query, self.wanted()?)
    }

    /// The tours, to iterate over, index or sample.
    ///
    /// # Errors
    /// As for [`tours`](crate::tours).
    ///
    /// # Complexity
    /// The time of [`count`](Self::count), with memory of the same order: the set keeps every stage of the search.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, tours};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// let both_ways = tours(&board, Cell::new(0, 0)).closed().all_paths()?;
    /// assert_eq!(both_ways.iter().map(|tour| tour.steps()).collect::<Vec<_>>(), [4, 4]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn all_paths(&self) -> Result<SimplePathSet<R::State, R::Move>> {
        let wanted = self.wanted()?;
        self.query.run(wanted.0, |budget| SimplePathSet::of(&self.query, wanted, budget))
    }

    fn wanted(&self) -> Result<(Goal<'_, R::State>, Shape)> {
        if self.shape == Shape::ClosedTour && !matches!(self.goals, Goals::Anywhere) {
            return Err(Error::Invalid(
                "a closed tour ends at its start, and takes no goal".into(),
            ));
        }
        Ok((self.goals.goal(), self.shape))
    }
}
