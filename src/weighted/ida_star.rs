//! Iterative deepening A*, on an explicit stack.

use std::slice;

use num_traits::Zero;

use super::pricing::{Pricing, with_pricing};
use super::{NoEstimate, Route, RouteOf, absent_or_overflow, is_reachable};
use crate::limits::{Allowance, Budget};
use crate::move_set::heap_bytes;
use crate::number::Ranked;
use crate::store::{Query, query_methods};
use crate::{Error, Moves, Path, Resource, Result, Weighted};

/// Deepening never learns that it goes in circles. So now and then a breadth-first probe tries to
/// exhaust the states, of which it may meet one for every so many visits.
const FIRST_PROBE: u64 = 256;
const VISITS_PER_PROBED_STATE: u64 = 64;
const PROBE_BYTES: u64 = 16 << 20;

/// Starts a query for the cheapest route from `start`, in memory for the route's length only.
///
/// It suits puzzles with a good estimate, few distinct costs and far too many states to store. An
/// unreachable goal is `None` if the reachable states fit in 16 MiB, and mostly a limit error if not.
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
    pub(super) query: Query<'r, R>,
    pub(super) estimate: Option<H>,
}

/// The moves out of one state of the current path. States stay where their moves put
/// them, so none is ever copied.
struct Level<M, S, C> {
    moves: Moves<M, S>,
    /// The place of the next state of the path, and its cost.
    chosen: usize,
    cost: C,
}

/// A move that is within the bound and has yet to be tried.
#[derive(Clone, Copy)]
struct Choice<C> {
    depth: usize,
    place: usize,
    cost: C,
}

/// The least total past the bound of one round.
struct Horizon<C> {
    bound: C,
    next: Option<C>,
    has_overflowed: bool,
}

impl<C: Ranked> Horizon<C> {
    #[inline(always)]
    fn includes(&mut self, cost: Option<C>, guess: Option<C>) -> bool {
        let Some(guess) = guess else { return false };
        let Some(total) = cost.and_then(|cost| cost.plus(guess)) else {
            self.has_overflowed = true;
            return false;
        };
        if (total > self.bound) & self.next.is_none_or(|next| total < next) {
            self.next = Some(total);
        }
        total <= self.bound
    }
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
        with_pricing!(self.query.rules, self.estimate.as_ref(), Some(goal), |pricing| self.deepen(
            pricing,
            |state| state == goal,
            budget
        ))
    }

    /// A cheapest route to any state for which `is_goal` holds.
    pub fn path_where(&self, is_goal: impl FnMut(&R::State) -> bool) -> Result<Option<RouteOf<R>>> {
        let budget = &mut self.query.begin(&[])?;
        with_pricing!(self.query.rules, self.estimate.as_ref(), None, |pricing| self
            .deepen(pricing, is_goal, budget))
    }

    fn deepen<P: Pricing<R>>(
        &self,
        pricing: P,
        mut is_goal: impl FnMut(&R::State) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<RouteOf<R>>> {
        let mut descent = Descent {
            query: &self.query,
            next_probe: FIRST_PROBE,
            pricing,
            levels: Vec::new(),
            choices: Vec::new(),
            visits: 0,
        };
        let mut horizon =
            Horizon { bound: P::Sum::zero(), next: Some(P::Sum::zero()), has_overflowed: false };
        while let Some(bound) = horizon.next.take() {
            horizon.bound = bound;
            for start in &self.query.starts {
                if !horizon.includes(Some(P::Sum::zero()), descent.pricing.guess(start)?) {
                    continue;
                }
                match descent.run(start, &mut horizon, &mut is_goal, budget)? {
                    Round::Found { depth, cost } => {
                        let rules = self.query.rules;
                        let later = descent.levels[..depth].iter().map(|level| level.state());
                        let states = std::iter::once(start).chain(later).cloned().collect();
                        let path = Path::replay(rules, states, |from, label, to| {
                            rules.cost(from, label, to)
                        })?;
                        return Ok(Some(Route { path, cost: descent.pricing.to_cost(cost) }));
                    }
                    Round::Unreachable => return Ok(None),
                    Round::Exhausted => {}
                }
            }
        }
        if horizon.has_overflowed {
            absent_or_overflow(&self.query, &descent.pricing, &mut is_goal, budget)
        } else {
            Ok(None)
        }
    }
}

/// How the search from one start ends.
enum Round<C> {
    /// The levels hold the path.
    Found {
        depth: usize,
        cost: C,
    },
    Exhausted,
    Unreachable,
}

impl<M, S, C> Level<M, S, C> {
    #[inline(always)]
    fn state(&self) -> &S {
        &self.moves.list[self.chosen].1
    }
}

/// A depth-first search, whose buffers last from round to round.
struct Descent<'q, R: Weighted + ?Sized, P: Pricing<R>> {
    query: &'q Query<'q, R>,
    /// The number of visits at which to probe again.
    next_probe: u64,
    pricing: P,
    levels: Vec<Level<R::Move, R::State, P::Sum>>,
    choices: Vec<Choice<P::Sum>>,
    visits: u64,
}

impl<R: Weighted + ?Sized, P: Pricing<R>> Descent<'_, R, P> {
    /// Looks for the first goal within the horizon.
    #[inline(never)]
    fn run(
        &mut self,
        start: &R::State,
        horizon: &mut Horizon<P::Sum>,
        is_goal: &mut impl FnMut(&R::State) -> bool,
        budget: &mut Budget,
    ) -> Result<Round<P::Sum>> {
        let (zero, pricing) = (P::Sum::zero(), &self.pricing);
        let (mut depth, mut spent, mut waiting) = (0, zero, 0);
        loop {
            if depth == self.levels.len() {
                let listed = self.levels.last().map_or(0, |level| level.moves.list.len()) as u64;
                let each = (size_of::<(R::Move, R::State)>() + size_of::<Choice<P::Sum>>()) as u64
                    + heap_bytes(self.levels.last().map_or(start, Level::state));
                budget.add_memory(
                    2 * size_of::<Level<R::Move, R::State, P::Sum>>() as u64 + listed * each,
                )?;
                self.levels.push(Level { moves: Moves::for_one_state(), chosen: 0, cost: zero });
            }
            let (path, deeper) = self.levels.split_at_mut(depth);
            let (here, parent) = match &*path {
                [.., parent, here] => (here.state(), Some(parent.state())),
                [here] => (here.state(), Some(start)),
                [] => (start, None),
            };
            if is_goal(here) {
                return Ok(Round::Found { depth, cost: spent });
            }
            let moves = &mut deeper[0].moves;
            moves.refill(self.query.rules, here)?;
            let moves = &moves.list[..];
            if self.choices.len() < waiting + moves.len() {
                self.choices
                    .resize(2 * (waiting + moves.len()), Choice { depth, place: 0, cost: zero });
            }
            let mut work = moves.len() as u64;
            for (place, (label, state)) in moves.iter().enumerate().rev() {
                let Some(price) = pricing.price(here, || place, label, state)? else { continue };
                let cost = spent.plus(price);
                // Any other cycle ends by its cost, but a free one has to be seen.
                let mut is_free_cycle = || {
                    let free = path.iter().rev().take_while(|level| level.cost == spent);
                    state == start
                        || free.inspect(|_| work += 1).any(|level| level.state() == state)
                };
                if parent != Some(state) && !(cost == Some(spent) && is_free_cycle()) {
                    self.choices[waiting] = Choice { depth, place, cost: cost.unwrap_or(spent) };
                    waiting += usize::from(horizon.includes(cost, pricing.guess(state)?));
                }
            }
            self.visits += 1;
            budget.set_depth(depth as u64);
            budget.set_states(self.visits)?;
            budget.spend(work)?;
            if self.visits == self.next_probe {
                let states = (self.visits / VISITS_PER_PROBED_STATE).max(16);
                let allowance = Allowance { states, bytes: PROBE_BYTES, work: u64::MAX };
                match budget
                    .probe(allowance, |side| is_reachable(self.query, pricing, is_goal, side))?
                {
                    Ok(false) => return Ok(Round::Unreachable),
                    Err(Error::Limit { resource: Resource::States, .. }) => self.next_probe *= 4,
                    _ => {}
                }
            }

            let Some(last) = waiting.checked_sub(1) else { return Ok(Round::Exhausted) };
            let choice = self.choices[last];
            (self.levels[choice.depth].chosen, self.levels[choice.depth].cost) =
                (choice.place, choice.cost);
            (depth, spent, waiting) = (choice.depth + 1, choice.cost, last);
        }
    }
}

impl<R: Weighted + ?Sized, H: Clone> Clone for IdaStar<'_, R, H> {
    fn clone(&self) -> Self {
        Self { query: self.query.clone(), estimate: self.estimate.clone() }
    }
}

crate::store::opaque_debug!(IdaStar: Weighted, H);
