//! What the searches add up: the user's costs, or a board's own in whole units.

use crate::move_set::sealed::Metric;
use crate::move_set::{check_cost, has_symmetry};
use crate::number::{Precise, Ranked, Term, Total};
use crate::traverse::Pricing;
use crate::{Cost, Error, Result, Weighted};

/// A bound to more goals than this takes longer than it saves.
const MOST_GOALS_TO_BOUND: usize = 16;

/// A pricing whose sums stand for the costs of `R`.
pub trait PricingOf<R: Weighted + ?Sized>: Pricing<R::State, R::Move> {
    fn to_cost(&self, sum: Self::Sum) -> Result<R::Cost>;

    /// The greatest sum that costs at most `cost`.
    fn allowance(&self, cost: R::Cost) -> Self::Sum;
}

pub struct AsGiven<'a, R: ?Sized, H> {
    pub rules: &'a R,
    pub estimate: Option<&'a H>,
}

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Pricing<R::State, R::Move>
    for AsGiven<'_, R, H>
{
    type Sum = R::Cost;

    #[inline(always)]
    fn price(
        &self,
        from: &R::State,
        position: usize,
        label: &R::Move,
        to: &R::State,
    ) -> Result<Option<R::Cost>> {
        let price = self.rules.cost(from, label, to);
        check_cost(self.rules, price, from, position, to)?;
        Ok((!price.is_infinite()).then_some(price))
    }

    /// A negative guess says no more than zero does.
    #[inline(always)]
    fn guess(&self, state: &R::State) -> Result<Option<R::Cost>> {
        let zero = R::Cost::FREE;
        match self.estimate.map_or(zero, |estimate| estimate(state)) {
            guess if guess.partial_cmp(&guess).is_none() => {
                Err(Error::BadEstimate { state: self.rules.describe(state) })
            }
            guess if guess > zero => Ok((!guess.is_infinite()).then_some(guess)),
            _ => Ok(Some(zero)),
        }
    }
}

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> PricingOf<R> for AsGiven<'_, R, H> {
    fn to_cost(&self, sum: R::Cost) -> Result<R::Cost> {
        Ok(sum)
    }

    fn allowance(&self, cost: R::Cost) -> R::Cost {
        cost
    }
}

/// The user's floats, summed so that ties can be told.
pub struct WithRounding<'a, R: ?Sized, H>(pub AsGiven<'a, R, H>);

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Pricing<R::State, R::Move>
    for WithRounding<'_, R, H>
{
    type Sum = Precise<R::Cost>;

    fn price(
        &self,
        from: &R::State,
        position: usize,
        label: &R::Move,
        to: &R::State,
    ) -> Result<Option<Self::Sum>> {
        Ok(self.0.price(from, position, label, to)?.map(Precise::term))
    }

    fn guess(&self, state: &R::State) -> Result<Option<Self::Sum>> {
        Ok(self.0.guess(state)?.map(Precise::lower_bound))
    }
}

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> PricingOf<R> for WithRounding<'_, R, H> {
    fn to_cost(&self, sum: Self::Sum) -> Result<R::Cost> {
        Ok(sum.summed)
    }

    fn allowance(&self, cost: R::Cost) -> Self::Sum {
        Precise::term(cost)
    }
}

/// A board's own costs, with its own bound on the way to the nearest goal.
pub struct Exact<'a, R: Weighted + ?Sized, H> {
    metric: &'a dyn Metric<R::State, R::Move>,
    given: AsGiven<'a, R, H>,
    goals: &'a [R::State],
    /// The units of every move, if they are all alike.
    uniform: Option<u64>,
}

impl<'a, R: Weighted + ?Sized, H> Exact<'a, R, H> {
    pub fn new(
        metric: &'a dyn Metric<R::State, R::Move>,
        given: AsGiven<'a, R, H>,
        goals: Option<&'a [R::State]>,
    ) -> Self {
        let goals = goals.filter(|goals| goals.len() <= MOST_GOALS_TO_BOUND);
        // Another member of a goal's class may be nearer.
        let goals = goals.filter(|_| !has_symmetry(given.rules)).unwrap_or_default();
        Self { metric, given, goals, uniform: metric.counts_moves().then_some(1) }
    }
}

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Pricing<R::State, R::Move>
    for Exact<'_, R, H>
{
    type Sum = u64;

    #[inline]
    fn price(
        &self,
        from: &R::State,
        _: usize,
        label: &R::Move,
        to: &R::State,
    ) -> Result<Option<u64>> {
        Ok(Some(self.uniform.unwrap_or_else(|| self.metric.units(from, label, to))))
    }

    #[inline]
    fn guess(&self, state: &R::State) -> Result<Option<u64>> {
        let own =
            self.goals.iter().map(|goal| self.metric.lower_bound(state, goal)).min().unwrap_or(0);
        if self.given.estimate.is_none() {
            return Ok(Some(own));
        }
        // Once clear of its rounding, a guess may go up to whole units, as every route is.
        let units = |guess: R::Cost| {
            (self.metric.scale().to_units(guess.roughly()) * (1.0 - f64::EPSILON.sqrt())).ceil()
        };
        Ok(self.given.guess(state)?.map(|guess| own.max(units(guess) as u64)))
    }
}

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> PricingOf<R> for Exact<'_, R, H> {
    fn to_cost(&self, sum: u64) -> Result<R::Cost> {
        self.metric.scale().to_cost(sum).map(from_f64)
    }

    fn allowance(&self, cost: R::Cost) -> u64 {
        self.metric.scale().allowance(cost.roughly())
    }
}

/// Only a board has a metric, so where one is used the cost type is `f64`.
#[inline]
pub fn from_f64<C: Cost>(cost: f64) -> C {
    C::from_total(&Total::Float(cost)).unwrap_or(C::FREE)
}

/// Runs `$search` with `$pricing` bound to the pricing that suits the rules. `$floats` may wrap that of
/// a user's floats.
macro_rules! with_pricing {
    ($given:expr, $goal:expr, $($floats:path,)? |$pricing:ident| $search:expr) => {{
        let given = $given;
        // Only a board has a metric, and its costs are floats. Other searches need not be compiled.
        if const { !<R::Cost as $crate::number::Term>::IS_FLOAT } {
            let $pricing = given;
            $search
        } else if let Some(metric) = given.rules.metric($crate::move_set::sealed::Token) {
            let $pricing = $crate::weighted::pricing::Exact::new(metric, given, $goal.listed());
            $search
        } else {
            let $pricing = $($floats)?(given);
            $search
        }
    }};
}
pub(super) use with_pricing;
