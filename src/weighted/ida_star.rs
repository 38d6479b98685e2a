//! Iterative deepening A*, on an explicit stack.

use std::slice;

use num_traits::Zero;

use super::pricing::{Pricing, with_pricing};
use super::{NoEstimate, Route, RouteOf, absent_or_too_dear};
use crate::limits::Budget;
use crate::move_set::heap_bytes;
use crate::number::Ranked;
use crate::store::{Query, query_methods};
use crate::{Moves, Path, Result, Weighted};

/// Starts a query for the cheapest route from `start`, in memory for the route's length only.
///
/// It suits puzzles with a good estimate, few distinct costs and far too many states to store. It
/// does not notice cycles, so an unreachable goal mostly ends in a limit error, not in `None`.
///
/// ```
/// use moveset::{MoveSetExt, from_fn, ida_star};
///
/// let change = from_fn(|&paid: &u32, out| out.extend([1, 7, 10].map(|coin| (coin, paid + coin))))
///     .with_cost(|_, _, _| 1);
/// let coins = ida_star(&change, 0).estimate(|&paid| 14u32.saturating_sub(paid).div_ceil(10));
/// assert_eq!(coins.path_to(&14)?.unwrap().path().moves(), [7, 7]);
/// # Ok::<(), moveset::Error>(())
/// ```
pub fn ida_star<R: Weighted + ?Sized>(rules: &R, start: R::State) -> IdaStar<'_, R> {
    IdaStar { query: Query::new(rules, start), estimate: None }
}

/// An IDA* query; see [`ida_star`].
#[must_use = "a query does nothing until it is asked a question"]
pub struct IdaStar<'r, R: Weighted + ?Sized, H = NoEstimate<R>> {
    query: Query<'r, R>,
    estimate: Option<H>,
}

/// A state on the current path, or waiting to take its place at `depth`.
struct Visit<S, C> {
    state: S,
    cost: C,
    depth: usize,
}

impl<'r, R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> IdaStar<'r, R, H> {
    query_methods!();

    /// Guides the search with a guess at the cost that is left, which must never be too high.
    pub fn estimate<G: Fn(&R::State) -> R::Cost>(self, estimate: G) -> IdaStar<'r, R, G> {
        IdaStar { query: self.query, estimate: Some(estimate) }
    }

    /// A cheapest route to `goal`.
    pub fn path_to(&self, goal: &R::State) -> Result<Option<RouteOf<R>>> {
        let budget = &mut self.query.begin(slice::from_ref(goal))?;
        with_pricing!(self.query.rules, self.estimate.as_ref(), Some(goal), |pricing| self.deepen(pricing, |state| state == goal, budget))
    }

    /// A cheapest route to any state for which `is_goal` holds.
    pub fn path_where(&self, is_goal: impl FnMut(&R::State) -> bool) -> Result<Option<RouteOf<R>>> {
        let budget = &mut self.query.begin(&[])?;
        with_pricing!(self.query.rules, self.estimate.as_ref(), None, |pricing| self.deepen(pricing, is_goal, budget))
    }

    fn deepen<P: Pricing<R>>(&self, pricing: P, mut is_goal: impl FnMut(&R::State) -> bool, budget: &mut Budget) -> Result<Option<RouteOf<R>>> {
        let (rules, zero) = (self.query.rules, P::Sum::zero());
        let (mut path, mut waiting) = (Vec::<Visit<R::State, P::Sum>>::new(), Vec::new());
        let (mut moves, mut visits, mut has_overflowed) = (Moves::new(), 0u64, false);
        let mut next_bound = Some(zero);
        while let Some(bound) = next_bound.take() {
            let mut is_within = |state: &R::State, cost: Option<P::Sum>| -> Result<bool> {
                let guess = pricing.checked_guess(state)?;
                match cost.and_then(|cost| cost.plus(guess)) {
                    Some(total) if total <= bound => return Ok(true),
                    Some(total) if next_bound.is_none_or(|next| total < next) => next_bound = Some(total),
                    Some(_) => {}
                    None => has_overflowed = true,
                }
                Ok(false)
            };
            for start in self.query.starts.iter().rev() {
                if is_within(start, Some(zero))? {
                    waiting.push(Visit { state: start.clone(), cost: zero, depth: 0 });
                }
            }
            while let Some(visit) = waiting.pop() {
                let (depth, spent) = (visit.depth, visit.cost);
                path.truncate(depth);
                path.push(visit);
                let (here, parent) = (&path[depth].state, path.get(depth.wrapping_sub(1)).map(|parent| &parent.state));
                if is_goal(here) {
                    let states = path.into_iter().map(|visit| visit.state).collect();
                    let path = Path::replay(rules, states, |from, label, to| pricing.price(from, label, to))?;
                    return Ok(Some(Route { path, cost: pricing.to_cost(spent) }));
                }
                moves.refill(rules, here)?;
                let (first, mut position) = (waiting.len(), 0);
                moves.try_drain(#[inline(always)] |label, state| {
                    let cost = spent.plus(pricing.checked_price(here, position, &label, &state)?);
                    position += 1;
                    // Any other cycle ends by its cost, but a free one has to be seen.
                    let is_free_cycle = || path.iter().rev().take_while(|visit| visit.cost == spent).any(|visit| visit.state == state);
                    if parent != Some(&state) && !(cost == Some(spent) && is_free_cycle()) && is_within(&state, cost)? {
                        waiting.push(Visit { state, cost: cost.unwrap_or(spent), depth: depth + 1 });
                    }
                    Ok(())
                })?;
                waiting[first..].reverse();

                visits += 1;
                budget.set_depth(depth as u64);
                budget.reach(visits)?;
                budget.spend(position as u64 + 1)?;
                if visits.is_multiple_of(256) {
                    let each = size_of::<Visit<R::State, P::Sum>>() as u64 + heap_bytes(here);
                    budget.hold(2 * each * (path.len() + waiting.len()) as u64)?;
                }
            }
        }
        if has_overflowed { absent_or_too_dear(&self.query, is_goal).map(|()| None) } else { Ok(None) }
    }
}

impl<R: Weighted + ?Sized, H: Clone> Clone for IdaStar<'_, R, H> {
    fn clone(&self) -> Self {
        Self { query: self.query.clone(), estimate: self.estimate.clone() }
    }
}

crate::store::opaque_debug!(IdaStar: Weighted, H);
