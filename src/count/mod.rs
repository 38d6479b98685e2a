//! In how many ways: counting walks.
//!
//! `survey` finds out what the moves look like, `plan` picks a method from the costs in `estimate`,
//! and the methods are `stepping` and `recurrence`. Past the survey there are no states, only numbers.

mod any_length;
mod estimate;
mod growth;
mod listing;
mod network;
mod overflow;
mod plan;
mod recurrence;
mod stepping;
mod survey;
mod table;
mod weights;

pub use recurrence::Recurrence;
pub use table::CountTable;

use dashu_int::UBig;

use crate::limits::Budget;
use crate::number::{Cap, Modulus, to_count};
use crate::store::{Query, query_methods};
use crate::{Count, MoveSet, Result};

/// Starts a query about the walks from `start`.
///
/// A walk may revisit states and pass through its goal. Two moves to one state are two walks.
/// A count is exact or an error, and fails only when the answer itself does not fit its type.
///
/// ```
/// use moveset::{Board, Cell, Grid, Rule, walks};
///
/// let board = Board::new(Grid::open(9, 10)?, Rule::knight());
/// let to_goal = walks(&board, Cell::new(0, 0)).to(&Cell::new(7, 7));
/// assert_eq!(to_goal.count::<u64>(10)?, 515_813);
/// assert_eq!(to_goal.count_mod(10u64.pow(18), 1_000_000_007)?, 278_479_614);
/// # Ok::<(), moveset::Error>(())
/// ```
#[inline]
pub fn walks<R: MoveSet + ?Sized>(rules: &R, start: R::State) -> Walks<'_, R> {
    Walks { query: Query::new(rules, start), goal: Goal::Anywhere }
}

/// A counting query; see [`walks`]. It can be asked more than one question.
#[must_use = "a query does nothing until it is asked a question"]
pub struct Walks<'r, R: MoveSet + ?Sized, F = fn(&<R as MoveSet>::State) -> bool> {
    query: Query<'r, R>,
    goal: Goal<R::State, F>,
}

#[derive(Clone)]
enum Goal<S, F> {
    Anywhere,
    At(S),
    Where(F),
}

/// What the engine counts in.
#[derive(Clone, Copy)]
enum Arithmetic {
    /// A count past the `cap` only needs to come out as past it.
    Exact {
        cap: Option<Cap>,
    },
    Modulo(Modulus),
}

impl Arithmetic {
    fn of<T: Count>() -> Self {
        Self::Exact { cap: Cap::of::<T>() }
    }

    #[inline]
    fn cap(self) -> Option<Cap> {
        if let Self::Exact { cap } = self { cap } else { None }
    }

    fn reduce(self, count: UBig) -> UBig {
        match self {
            Self::Exact { .. } => count,
            Self::Modulo(modulus) => (count % modulus.get()).into(),
        }
    }
}

/// Which lengths of walk a count covers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lengths {
    Exactly,
    AtMost,
}

impl<'r, R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'r, R, F> {
    query_methods!();
    query_methods!(parallel);

    /// Counts only the walks that end at `goal`. With no goal a walk may end anywhere.
    #[inline]
    pub fn to(self, goal: &R::State) -> Self {
        Self { goal: Goal::At(goal.clone()), ..self }
    }

    /// Counts only the walks that end where `is_goal` holds.
    pub fn to_where<G: Fn(&R::State) -> bool>(self, is_goal: G) -> Walks<'r, R, G> {
        Walks { query: self.query, goal: Goal::Where(is_goal) }
    }

    /// The number of walks of exactly `steps` moves.
    ///
    /// # Errors
    /// If the answer does not fit `T`, or is past the limits, which is mostly known at once.
    #[inline]
    pub fn count<T: Count>(&self, steps: u64) -> Result<T> {
        to_count(self.answer(steps, Lengths::Exactly, Arithmetic::of::<T>())?)
    }

    /// The number of walks of exactly `steps` moves, modulo any `modulus` but 0. On a finite move
    /// set the time grows only with the logarithm of `steps`.
    pub fn count_mod(&self, steps: u64, modulus: u64) -> Result<u64> {
        to_count(self.answer(
            steps,
            Lengths::Exactly,
            Arithmetic::Modulo(Modulus::new(modulus)?),
        )?)
    }

    /// The number of walks of at most `steps` moves, the walk of no moves included.
    pub fn count_at_most<T: Count>(&self, steps: u64) -> Result<T> {
        to_count(self.answer(steps, Lengths::AtMost, Arithmetic::of::<T>())?)
    }

    /// [`count_at_most`](Self::count_at_most) modulo `modulus`.
    pub fn count_at_most_mod(&self, steps: u64, modulus: u64) -> Result<u64> {
        to_count(self.answer(steps, Lengths::AtMost, Arithmetic::Modulo(Modulus::new(modulus)?))?)
    }

    /// The counts for 0, 1, …, `steps` moves, in one pass.
    ///
    /// ```
    /// use moveset::{from_fn, walks};
    ///
    /// let tightrope = from_fn(|&x: &u32, out| {
    ///     out.push("up", x + 1);
    ///     out.extend(x.checked_sub(1).map(|lower| ("down", lower)));
    /// });
    /// assert_eq!(walks(&tightrope, 0).to(&0).counts::<u32>(8)?, [1, 0, 1, 0, 2, 0, 5, 0, 14]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn counts<T: Count>(&self, steps: u64) -> Result<Vec<T>> {
        self.series(steps, Arithmetic::of::<T>())?.into_iter().map(to_count).collect()
    }

    /// [`counts`](Self::counts) modulo `modulus`.
    pub fn counts_mod(&self, steps: u64, modulus: u64) -> Result<Vec<u64>> {
        self.series(steps, Arithmetic::Modulo(Modulus::new(modulus)?))?
            .into_iter()
            .map(to_count)
            .collect()
    }

    #[inline]
    fn begin(&self) -> Result<Budget> {
        self.query.begin(if let Goal::At(goal) = &self.goal {
            std::slice::from_ref(goal)
        } else {
            &[]
        })
    }

    fn is_goal(&self, state: &R::State) -> bool {
        match &self.goal {
            Goal::Anywhere => true,
            Goal::At(goal) => state == goal,
            Goal::Where(is_goal) => is_goal(state),
        }
    }
}

impl<R: MoveSet + ?Sized, F: Clone> Clone for Walks<'_, R, F> {
    fn clone(&self) -> Self {
        Self { query: self.query.clone(), goal: self.goal.clone() }
    }
}

crate::store::opaque_debug!(Walks, F);
