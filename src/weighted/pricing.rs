//! What the searches add up: the user's costs as they are, or a bare board's exact lengths.

use std::cmp::Ordering;

use num_traits::Zero;

use crate::move_set::sealed::Metric;
use crate::move_set::sketch;
use crate::{Cost, Error, MoveSet, Result, Weighted};

pub trait Pricing<R: Weighted + ?Sized> {
    type Sum: Cost;

    fn price(&self, from: &R::State, label: &R::Move, to: &R::State) -> Self::Sum;
    fn guess(&self, state: &R::State) -> Self::Sum;
    fn to_cost(&self, sum: Self::Sum) -> R::Cost;
    /// The greatest sum that costs at most `cost`.
    fn allowance(&self, cost: R::Cost) -> Self::Sum;

    /// The price of the move at `position` among those from `from`.
    #[inline(always)]
    fn checked_price(
        &self,
        from: &R::State,
        position: impl FnOnce() -> usize,
        label: &R::Move,
        to: &R::State,
    ) -> Result<Self::Sum> {
        match self.price(from, label, to) {
            price if price >= Self::Sum::zero() => Ok(price),
            price => Err(Error::BadCost {
                from: sketch(from),
                to: sketch(&to.clone()),
                position: position(),
                cost: price.to_string(),
            }),
        }
    }

    /// A negative guess says no more than zero does.
    #[inline(always)]
    fn checked_guess(&self, state: &R::State) -> Result<Self::Sum> {
        let guess = self.guess(state);
        match guess.partial_cmp(&Self::Sum::zero()) {
            Some(Ordering::Greater) => Ok(guess),
            Some(_) => Ok(Self::Sum::zero()),
            None => Err(Error::BadEstimate { state: sketch(state) }),
        }
    }
}

pub struct AsGiven<'a, R: ?Sized, H> {
    pub rules: &'a R,
    pub estimate: Option<&'a H>,
}

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Pricing<R> for AsGiven<'_, R, H> {
    type Sum = R::Cost;

    #[inline(always)]
    fn price(&self, from: &R::State, label: &R::Move, to: &R::State) -> R::Cost {
        self.rules.cost(from, label, to)
    }

    #[inline(always)]
    fn guess(&self, state: &R::State) -> R::Cost {
        self.estimate.map_or_else(R::Cost::zero, |estimate| estimate(state))
    }

    fn to_cost(&self, sum: R::Cost) -> R::Cost {
        sum
    }

    fn allowance(&self, cost: R::Cost) -> R::Cost {
        cost
    }
}

/// Rounding in a user's floats is forgiven up to this share.
const ROUNDING: f64 = 1e-13;

pub struct Exact<'a, R: Weighted + ?Sized, H> {
    pub metric: &'a dyn Metric<<R as MoveSet>::State, R::Move, R::Cost>,
    pub estimate: Option<&'a H>,
    pub goal: Option<&'a R::State>,
}

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Pricing<R> for Exact<'_, R, H> {
    type Sum = u64;

    #[inline]
    fn price(&self, _: &R::State, label: &R::Move, _: &R::State) -> u64 {
        self.metric.units(label)
    }

    #[inline]
    fn guess(&self, state: &R::State) -> u64 {
        let own = self.goal.map_or(0, |goal| self.metric.lower_bound(state, goal));
        // Whole units may be rounded up, since every route is a whole number of them.
        let users = self.estimate.map_or(0.0, |estimate| {
            (self.metric.to_units(estimate(state)) * (1.0 - ROUNDING)).ceil()
        });
        own.max(users as u64)
    }

    fn to_cost(&self, sum: u64) -> R::Cost {
        self.metric.to_cost(sum)
    }

    fn allowance(&self, cost: R::Cost) -> u64 {
        (self.metric.to_units(cost) * (1.0 + ROUNDING) + 0.5 * f64::from(self.metric.unit() > 1))
            as u64
    }
}

/// Runs `$search` with `$pricing` bound to the pricing that suits the rules.
macro_rules! with_pricing {
    ($rules:expr, $estimate:expr, $goal:expr, |$pricing:ident| $search:expr) => {
        match $rules.metric($crate::move_set::sealed::Token) {
            Some(metric) => {
                let $pricing = $crate::weighted::pricing::Exact::<R, _> {
                    metric,
                    estimate: $estimate,
                    goal: $goal,
                };
                $search
            }
            None => {
                let $pricing =
                    $crate::weighted::pricing::AsGiven { rules: $rules, estimate: $estimate };
                $search
            }
        }
    };
}
pub(super) use with_pricing;
