//! Costs that are no primitive numbers.

use std::cell::LazyCell;
use std::cmp::Ordering;
use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use super::{Cost, Ranked, Term, Total};
use crate::{Error, Result};

/// Makes a type of your own a [`Cost`].
///
/// Its order must be total, and adding the same cost to two others must keep their order. A move that
/// costs less than `ZERO` is an error.
///
/// ```
/// use moveset::{CustomCost, MoveSetExt, astar, from_fn};
///
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Cents(u64);
///
/// impl CustomCost for Cents {
///     const ZERO: Self = Cents(0);
///
///     fn checked_add(self, other: Self) -> Option<Self> {
///         self.0.checked_add(other.0).map(Cents)
///     }
/// }
///
/// let eggs = from_fn(|&eggs: &u32, out| out.extend([(30, eggs + 1), (150, eggs + 6)]))
///     .with_cost(|_, &price, _| Cents(price));
/// assert_eq!(astar(&eggs, 0).cost_to(&14)?, Some(Cents(360)));
/// # Ok::<(), moveset::Error>(())
/// ```
pub trait CustomCost: Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// The cost of no moves.
    const ZERO: Self;

    /// The sum, or `None` if it does not fit, which ends a search with [`CostOverflow`](crate::Error::CostOverflow).
    fn checked_add(self, other: Self) -> Option<Self>;

    /// Whether this cost forbids its move or, as an estimate, says that no goal can be reached from its state.
    fn is_forbidden(self) -> bool {
        false
    }

    /// Whether the sum, which does not fit, is above every one that does.
    #[doc(hidden)]
    fn is_sum_greatest(self, _other: Self) -> bool {
        false
    }

    /// Whether this sum of so many `terms` is above `limit`, as it is, only by their rounding.
    #[doc(hidden)]
    fn is_above_by_rounding(
        self,
        _limit: Self,
        _terms: &LazyCell<usize, impl FnOnce() -> usize>,
    ) -> bool {
        false
    }

    /// A number that never falls as the cost rises, by which the queue makes its buckets.
    #[doc(hidden)]
    fn magnitude(self) -> f64 {
        0.0
    }
}

impl CustomCost for Duration {
    const ZERO: Self = Self::ZERO;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    fn is_sum_greatest(self, _: Self) -> bool {
        true
    }

    #[inline]
    fn magnitude(self) -> f64 {
        self.as_secs_f64()
    }
}

macro_rules! tuples {
    ($(($($part:ident $place:tt),*))*) => {$(
        /// The parts add up one by one, and each breaks the ties of those before it.
        impl<$($part: Cost),*> CustomCost for ($($part,)*) {
            const ZERO: Self = ($($part::FREE,)*);

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(($(self.$place.plus(other.$place)?,)*))
            }

            #[inline]
            fn is_forbidden(self) -> bool {
                $(self.$place.is_infinite())||*
            }

            fn is_sum_greatest(self, other: Self) -> bool {
                self.0.plus_or_drop(other.0) == Ok(None)
            }

            /// The first part that differs by more than its rounding decides.
            fn is_above_by_rounding(
                self,
                limit: Self,
                terms: &LazyCell<usize, impl FnOnce() -> usize>,
            ) -> bool {
                $(
                    if self.$place.exceeds(limit.$place, || **terms) {
                        return false;
                    } else if limit.$place.exceeds(self.$place, || **terms) {
                        return true;
                    }
                )*
                true
            }

            #[inline]
            fn magnitude(self) -> f64 {
                self.0.roughly()
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

impl<C: CustomCost> Cost for C {}

impl<C: CustomCost> Ranked for C {
    const FREE: Self = C::ZERO;
    const IS_INTEGER: bool = false;
    type Rank = Rank<C>;

    #[inline]
    fn plus(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    #[inline]
    fn plus_or_drop(self, other: Self) -> Result<Option<Self>> {
        match self.checked_add(other) {
            Some(sum) if sum < self => Err(Error::Invalid(format!(
                "the cost {other:?} is not negative, and yet it lowers {self:?} to {sum:?}"
            ))),
            None if !self.is_sum_greatest(other) => {
                Err(Error::CostOverflow { type_name: std::any::type_name::<Self>() })
            }
            sum => Ok(sum),
        }
    }

    #[inline]
    fn exceeds(self, limit: Self, terms: impl FnOnce() -> usize) -> bool {
        self > limit && !self.is_above_by_rounding(limit, &LazyCell::new(terms))
    }

    #[inline]
    fn rank(self, tie: u64) -> Rank<C> {
        Rank(self, tie)
    }

    #[inline]
    fn unrank(Rank(cost, tie): Rank<C>) -> (Self, u64) {
        (cost, tie)
    }

    #[inline]
    fn roughly(self) -> f64 {
        self.magnitude()
    }
}

impl<C: CustomCost> Term for C {
    fn to_total(self) -> Total {
        Total::Custom(Arc::new(self))
    }

    fn from_total(total: &Total) -> Option<Self> {
        if let Total::Custom(cost) = total { cost.downcast_ref().copied() } else { None }
    }

    fn show(self) -> String {
        format!("{self:?}")
    }

    #[inline]
    fn is_infinite(self) -> bool {
        self.is_forbidden()
    }
}

/// A cost and a tie-break. The costs that a search keeps can all be compared.
#[derive(Clone, Copy, PartialEq)]
pub struct Rank<C>(C, u64);

impl<C: PartialEq> Eq for Rank<C> {}

impl<C: PartialOrd> Ord for Rank<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal).then(self.1.cmp(&other.1))
    }
}

impl<C: PartialOrd> PartialOrd for Rank<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
