//! Where a sequence begins to repeat, by Brent's method.
//!
//! Each term is compared with the one at the last power of two. Once that lies on the cycle and the power is at
//! least the period, they meet, so only two terms are ever kept.

use std::fmt;

use crate::limits::Budget;
use crate::move_set::relay;
use crate::{Limits, Result};

/// Starts a query about the sequence `start`, `next(&start)`, `next(&next(&start))` and so on, which repeats
/// sooner or later if its terms are finitely many.
///
/// # Errors
/// This call cannot fail, but each question can, if its [`Limits`] stop it. A unit of work is one call of `next`.
///
/// # Complexity
/// O(t + p) calls of `next` and O(1) terms in memory, where t is the *tail*, the number of terms before the first
/// that comes again, and p the *period*, the number of terms that then repeat.
///
/// ```
/// let squares = moveset::sequence(3, |&n: &u64| (n * n + 1) % 255);
/// let cycle = squares.cycle()?;
/// assert_eq!((cycle.tail(), cycle.period(), *cycle.first()), (2, 6, 101));
/// assert_eq!(squares.nth(10u64.pow(18))?, 5);
/// # Ok::<(), moveset::Error>(())
/// ```
pub fn sequence<S: Clone + Eq, F: Fn(&S) -> S>(start: S, next: F) -> Sequence<S, F> {
    Sequence { start, next, limits: Limits::default() }
}

/// A query about a sequence; see [`sequence`]. It can be asked more than one question.
#[must_use = "a query does nothing until it is asked a question"]
#[derive(Clone)]
pub struct Sequence<S, F> {
    start: S,
    next: F,
    limits: Limits,
}

/// The part of a sequence that repeats for ever; see [`Sequence::cycle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cycle<S> {
    tail: u64,
    period: u64,
    first: S,
}

impl<S> Cycle<S> {
    /// The number of terms before the cycle begins.
    pub fn tail(&self) -> u64 {
        self.tail
    }

    /// The number of terms in the cycle.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// The first term that comes again.
    pub fn first(&self) -> &S {
        &self.first
    }
}

/// The term at which a search has stopped, its position, and the period if that was found.
type Stop<S> = (S, u64, Option<u64>);

impl<S: Clone + Eq, F: Fn(&S) -> S> Sequence<S, F> {
    /// Replaces the default budget.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Where the sequence begins to repeat, and how many terms repeat.
    ///
    /// # Errors
    /// If it does not repeat within the limits.
    ///
    /// # Complexity
    /// O(t + p); see [`sequence`](crate::sequence).
    ///
    /// ```
    /// // The last digits of the powers of two: 1, then 2, 4, 8, 6 for ever.
    /// let cycle = moveset::sequence(1, |&digit: &u32| digit * 2 % 10).cycle()?;
    /// assert_eq!((cycle.tail(), cycle.period(), *cycle.first()), (1, 4, 2));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn cycle(&self) -> Result<Cycle<S>> {
        relay::collect(|| {
            let budget = &mut self.limits.start()?;
            let (_, position, period) = self.search(u64::MAX, budget)?;
            let period = period.unwrap_or(position);
            // Two terms that are one period apart first meet where the cycle begins.
            let mut ahead = self.advance(self.start.clone(), period, budget)?;
            let (mut first, mut tail) = (self.start.clone(), 0);
            while first != ahead {
                (first, ahead) = ((self.next)(&first), (self.next)(&ahead));
                tail += 1;
                budget.spend(2)?;
            }
            Ok(Cycle { tail, period, first })
        })
    }

    /// The term after `steps` calls of `next`, so that 0 gives the start. Whole periods are skipped, so `steps` may
    /// be huge.
    ///
    /// # Errors
    /// If the limits run out before it reaches that term or finds the period.
    ///
    /// # Complexity
    /// O(min(steps, t + p)); see [`sequence`](crate::sequence).
    ///
    /// ```
    /// // The last digit of 2 to any positive multiple of four.
    /// assert_eq!(moveset::sequence(1, |&digit: &u32| digit * 2 % 10).nth(10u64.pow(18))?, 6);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn nth(&self, steps: u64) -> Result<S> {
        relay::collect(|| {
            let budget = &mut self.limits.start()?;
            let (term, position, period) = self.search(steps, budget)?;
            self.advance(term, period.map_or(0, |period| (steps - position) % period), budget)
        })
    }

    /// Goes on until the period is known, or for `steps`.
    fn search(&self, steps: u64, budget: &mut Budget) -> Result<Stop<S>> {
        let mut term = self.start.clone();
        let (mut landmark, mut landmark_position) = (term.clone(), 0);
        for position in (0..steps).map(|step| step + 1) {
            term = (self.next)(&term);
            if term == landmark {
                return Ok((term, position, Some(position - landmark_position)));
            } else if position.is_power_of_two() {
                (landmark, landmark_position) = (term.clone(), position);
            }
            budget.set_depth(position);
            budget.set_states(position)?;
            budget.spend(1)?;
        }
        Ok((term, steps, None))
    }

    fn advance(&self, term: S, steps: u64, budget: &mut Budget) -> Result<S> {
        (0..steps).try_fold(term, |term, _| budget.spend(1).map(|()| (self.next)(&term)))
    }
}

impl<S: fmt::Debug, F> fmt::Debug for Sequence<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sequence")
            .field("start", &self.start)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
