//! Linear recurrences: finding them, proving them, and jumping far along them.
//!
//! The counts over n nodes obey a recurrence of order n, by Cayley and Hamilton. So does their
//! difference from any guess of order L, which is therefore zero for ever once it is zero n times.
//! A recurrence that fits 2n terms is thus proved, over the integers or modulo anything.

pub mod exact;
pub mod modular;

use std::fmt;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, Sign};
use num_traits::Num;

use super::plan::{self, Job, Question};
use super::run::run;
use super::survey::Survey;
use super::{Walks, estimate};
use crate::digraph::no_data;
use crate::number::Arithmetic;
use crate::{BigCount, Error, MoveSet, Result};

const FEWER_STATES: &str = "use a finite move set with fewer states";

/// The shortest linear recurrence with constant coefficients that the counts obey; see
/// [`Walks::recurrence`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recurrence {
    coefficients: Vec<IBig>,
    initial: Vec<BigCount>,
}

impl Recurrence {
    /// How many initial terms it needs. It holds for every length from this one on.
    pub fn order(&self) -> usize {
        self.coefficients.len()
    }

    /// The c₁, c₂, … of a(n) = c₁·a(n−1) + c₂·a(n−2) + …. They can be negative, so `T` should be a signed integer.
    /// Zeros at the end mean that the first few counts do not follow the rule.
    ///
    /// # Errors
    /// If one of them does not fit `T`.
    pub fn coefficients<T: Num>(&self) -> Result<Vec<T>> {
        let too_large = |value| {
            Error::Invalid(format!(
                "the coefficient {value} does not fit `{}`",
                std::any::type_name::<T>()
            ))
        };
        self.coefficients
            .iter()
            .map(|value| T::from_str_radix(&value.to_string(), 10).map_err(|_| too_large(value)))
            .collect()
    }

    /// The counts for the lengths below the order.
    pub fn initial_terms(&self) -> &[BigCount] {
        &self.initial
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a(n) =")?;
        let mut is_first = true;
        for (coefficient, lag) in
            self.coefficients.iter().zip(1..).filter(|(coefficient, _)| !coefficient.is_zero())
        {
            f.write_str(match (std::mem::take(&mut is_first), coefficient.sign()) {
                (true, Sign::Positive) => " ",
                (true, Sign::Negative) => " -",
                (false, Sign::Positive) => " + ",
                (false, Sign::Negative) => " - ",
            })?;
            match coefficient.unsigned_abs() {
                size if size.is_one() => write!(f, "a(n-{lag})")?,
                size => write!(f, "{size}*a(n-{lag})")?,
            }
        }
        write!(f, "{} for n >= {}", if is_first { " 0" } else { "" }, self.order())?;
        if !self.initial.is_empty() {
            let terms: Vec<_> = self.initial.iter().map(BigCount::to_string).collect();
            write!(f, ", starting {}", terms.join(", "))?;
        }
        Ok(())
    }
}

impl<R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'_, R, F> {
    /// The shortest linear recurrence that gives the number of walks of each length from the numbers for shorter
    /// lengths. It is proved to hold for every length. The move set must be finite.
    ///
    /// # Errors
    /// As for [`walks`](crate::walks). An endless move set runs into the limits.
    ///
    /// # Complexity
    /// At most O(n⁴) for n reachable states; a thousand take about a second.
    ///
    /// ```
    /// use moveset::{from_fn, walks};
    ///
    /// let no_two_ones = from_fn(|&after_one: &bool, out| {
    ///     out.push('0', false);
    ///     out.extend((!after_one).then_some(('1', true)));
    /// });
    /// let rule = walks(&no_two_ones, false).recurrence()?;
    /// assert_eq!(rule.to_string(), "a(n) = a(n-1) + a(n-2) for n >= 2, starting 1, 2");
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn recurrence(&self) -> Result<Recurrence> {
        let found = self.ask(|problem, budget| {
            let (_, network, _) = problem.explore(u64::MAX, no_data, budget)?;
            let (order, phases) = (network.order.len(), network.phases() as f64);
            let arithmetic = Arithmetic::UNBOUNDED;
            let mut cost = estimate::recurrence(order, network.size().growth, 0, 0.0, arithmetic);
            // With a period, most terms and coefficients are zero.
            cost.work /= phases.min(order as f64).max(1.0).powi(2);
            cost.check(arithmetic, budget)?;

            let job = Job { steps: 2 * order as u64, question: Question::Series, arithmetic };
            let survey = Survey { network: Some(Box::new(network)), ..Survey::default() };
            let terms = run(plan::choose(&survey, job, budget)?, &survey, job, budget)?.series;
            let coefficients = exact::shortest(&terms, budget)?;
            Ok(Recurrence {
                initial: terms.into_iter().take(coefficients.len()).map(BigCount).collect(),
                coefficients,
            })
        });
        found.map_err(|error| match error {
            Error::Refused { resource, limit, needed, .. } => {
                Error::Refused { resource, limit, needed, advice: FEWER_STATES }
            }
            other => other,
        })
    }
}
