//! What the searches add up: the user's costs, or a bare board's exact lengths.

use crate::move_set::sealed::Metric;
use crate::move_set::{check_cost, sketch};
use crate::number::{Precise, Primitive, Ranked};
use crate::{Cost, Error, MoveSet, Result, Weighted};

pub trait Pricing<R: Weighted + ?Sized> {
    type Sum: Ranked;

    /// The price of the move at `position` among those from `from`, or `None` if it is forbidden.
    fn price(
        &self,
        from: &R::State,
        position: impl FnOnce() -> usize,
        label: &R::Move,
        to: &R::State,
    ) -> Result<Option<Self::Sum>>;

    /// A lower bound on what is left to pay, or `None` if the state is hopeless.
    fn guess(&self, state: &R::State) -> Result<Option<Self::Sum>>;

    fn to_cost(&self, sum: Self::Sum) -> R::Cost;

    /// The greatest sum that costs at most `cost`.
    fn allowance(&self, cost: R::Cost) -> Self::Sum;
}

/// A user's estimate, unless it is infinite. A negative one says no more than zero does.
#[inline(always)]
pub fn checked_guess<S: std::hash::Hash, C: Cost>(
    estimate: Option<&impl Fn(&S) -> C>,
    state: &S,
) -> Result<Option<C>> {
    match estimate.map_or_else(C::zero, |estimate| estimate(state)) {
        guess if guess > C::zero() => Ok((!guess.is_infinite()).then_some(guess)),
        guess if guess <= C::zero() => Ok(Some(C::zero())),
        _ => Err(Error::BadEstimate { state: sketch(state) }),
    }
}

pub struct AsGiven<'a, R: ?Sized, H> {
    pub rules: &'a R,
    pub estimate: Option<&'a H>,
}

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Pricing<R> for AsGiven<'_, R, H> {
    type Sum = R::Cost;

    #[inline(always)]
    fn price(
        &self,
        from: &R::State,
        position: impl FnOnce() -> usize,
        label: &R::Move,
        to: &R::State,
    ) -> Result<Option<R::Cost>> {
        let price = self.rules.cost(from, label, to);
        check_cost(price, from, position, to)?;
        Ok((!price.is_infinite()).then_some(price))
    }

    #[inline(always)]
    fn guess(&self, state: &R::State) -> Result<Option<R::Cost>> {
        checked_guess(self.estimate, state)
    }

    fn to_cost(&self, sum: R::Cost) -> R::Cost {
        sum
    }

    fn allowance(&self, cost: R::Cost) -> R::Cost {
        cost
    }
}

/// The user's floats, summed so that ties can be told.
pub struct WithRounding<'a, R: ?Sized, H>(pub AsGiven<'a, R, H>);

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Pricing<R> for WithRounding<'_, R, H> {
    type Sum = Precise<R::Cost>;

    fn price(
        &self,
        from: &R::State,
        position: impl FnOnce() -> usize,
        label: &R::Move,
        to: &R::State,
    ) -> Result<Option<Self::Sum>> {
        Ok(self.0.price(from, position, label, to)?.map(Precise::term))
    }

    fn guess(&self, state: &R::State) -> Result<Option<Self::Sum>> {
        Ok(self.0.guess(state)?.map(Precise::lower_bound))
    }

    fn to_cost(&self, sum: Self::Sum) -> R::Cost {
        sum.summed
    }

    fn allowance(&self, cost: R::Cost) -> Self::Sum {
        Precise::term(cost)
    }
}

/// Rounding in a range that a user asks for is forgiven up to this share.
const RANGE_ROUNDING: f64 = 1e-13;

pub struct Exact<'a, R: Weighted + ?Sized, H> {
    pub metric: &'a dyn Metric<<R as MoveSet>::State, R::Move, R::Cost>,
    pub estimate: Option<&'a H>,
    pub goal: Option<&'a R::State>,
}

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Pricing<R> for Exact<'_, R, H> {
    type Sum = u64;

    #[inline]
    fn price(
        &self,
        _: &R::State,
        _: impl FnOnce() -> usize,
        label: &R::Move,
        _: &R::State,
    ) -> Result<Option<u64>> {
        Ok(Some(self.metric.units(label)))
    }

    #[inline]
    fn guess(&self, state: &R::State) -> Result<Option<u64>> {
        let own = self.goal.map_or(0, |goal| self.metric.lower_bound(state, goal));
        if self.estimate.is_none() {
            return Ok(Some(own));
        }
        // Once clear of its rounding, a guess may go up to whole units, as every route is.
        let units = |guess| (self.metric.to_units(guess) * (1.0 - f64::EPSILON.sqrt())).ceil();
        Ok(checked_guess(self.estimate, state)?.map(|guess| own.max(units(guess) as u64)))
    }

    fn to_cost(&self, sum: u64) -> R::Cost {
        self.metric.to_cost(sum)
    }

    fn allowance(&self, cost: R::Cost) -> u64 {
        let half_a_unit = 0.5 * f64::from(self.metric.unit() > 1);
        (self.metric.to_units(cost) * (1.0 + RANGE_ROUNDING) + half_a_unit) as u64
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
