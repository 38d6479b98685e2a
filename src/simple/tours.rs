//! The query for tours.

use super::problem::Shape;
use super::{SimplePathSet, ask};
use crate::derive::fieldwise;
use crate::number::Arithmetic;
use crate::path::PathOf;
use crate::query::{Goal, Goals, Query, query_face};
use crate::{Count, Error, MoveSet, Result};

/// Starts a query about the tours from `start`: the paths that meet each state once (Hamiltonian paths).
///
/// The states are the open cells of a board or the nodes of a petgraph graph, through adaptors too, and
/// otherwise those that can be reached from the starts. Errors and complexity are as for
/// [`simple_paths`](crate::simple_paths).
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
    /// Asks for tours that end with a move back to their start. They take no goal. Each is counted once in
    /// each direction that its moves allow, so a knight has twice as many as are mostly published.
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
    /// If it does not fit `T`, or is past the limits.
    pub fn count<T: Count>(&self) -> Result<T> {
        ask::count(&self.query, self.wanted()?, Arithmetic::of::<T>())
    }

    /// [`count`](Self::count) modulo any `modulus` but 0.
    pub fn count_mod(&self, modulus: u64) -> Result<u64> {
        ask::count(&self.query, self.wanted()?, Arithmetic::modulo(modulus)?)
    }

    /// One tour, the same on every run, or `None` if it is proved that there is none.
    ///
    /// # Errors
    /// If the heuristic finds none, and a proof is past the limits.
    ///
    /// # Complexity
    /// About linear in the moves where the heuristic succeeds, as it does on most boards, and where the
    /// colours of the cells or a part that is cut off show that there is no tour.
    pub fn find(&self) -> Result<Option<PathOf<R>>> {
        ask::longest(&self.query, self.wanted()?)
    }

    /// The tours, to iterate over, index or sample.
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
