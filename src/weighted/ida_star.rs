//! Iterative deepening A*: depth-first searches within a bound that rises.

use bytemuck::TransparentWrapper;
use derive_where::derive_where;

use super::pricing::{AsGiven, PricingOf, with_pricing};
use super::{NoEstimate, Route, RouteOf, is_reachable, not_found, route_questions};
use crate::limits::{Allowance, Budget};
use crate::number::Ranked;
use crate::query::{Goal, Query, Test, query_face};
use crate::store::HeapEstimate;
use crate::traverse::{Children, Control, DepthFirst, Descent};
use crate::{Error, MoveSet, Moves, Path, Resource, Result, UnitCosts, Weighted};

/// Deepening never learns that it goes in circles. So now and then a breadth-first probe tries to
/// exhaust the states, of which it may meet one for every so many visits.
const FIRST_PROBE: u64 = 256;
const VISITS_PER_PROBED_STATE: u64 = 64;
const PROBE_BYTES: u64 = 16 << 20;

/// Starts a query for the cheapest route from `start`, in memory for the route's length only.
///
/// The moves of a closure cost 1 each; for a struct without costs, see [`IdaStar::by_moves`].
/// It suits puzzles with a good estimate, few distinct costs and far too many states to store. An
/// unreachable goal is `None` if the reachable states fit in 16 MiB, and mostly a limit error if not.
///
/// ```
/// use moveset::{from_fn, ida_star};
///
/// let change = from_fn(|&paid: &u32, out| out.extend([1, 7, 10].map(|coin| (coin, paid + coin))));
/// let coins = ida_star(&change, 0).estimate(|&paid| 14u32.saturating_sub(paid).div_ceil(10));
/// assert_eq!(coins.path_to(&14)?.unwrap().path().moves(), [7, 7]);
/// # Ok::<(), moveset::Error>(())
/// ```
pub fn ida_star<R: Weighted + ?Sized>(rules: &R, start: R::State) -> IdaStar<'_, R> {
    IdaStar::of(Query::new(rules, start))
}

/// An IDA* query; see [`ida_star`].
#[must_use = "a query does nothing until it is asked a question"]
#[derive_where(Clone; H, K)]
pub struct IdaStar<'r, R: Weighted + ?Sized, H = NoEstimate<R>, K = NoSkip<R>> {
    query: Query<'r, R>,
    estimate: Option<H>,
    skip: Option<K>,
}

/// The type of the test of a query that skips no moves.
type NoSkip<R> = fn(&<R as MoveSet>::Move, &<R as MoveSet>::Move) -> bool;

query_face!(IdaStar: Weighted, H, K);

impl<'r, R: Weighted + ?Sized> IdaStar<'r, R> {
    fn of(query: Query<'r, R>) -> Self {
        Self { query, estimate: None, skip: None }
    }
}

impl<'r, R: MoveSet + ?Sized> IdaStar<'r, UnitCosts<R>> {
    /// Starts a query for the fewest moves, on any move set. Costs and estimates are `u32`.
    pub fn by_moves(rules: &'r R, start: R::State) -> Self {
        ida_star(UnitCosts::wrap_ref(rules), start)
    }
}

impl<'r, R, H, K> IdaStar<'r, R, H, K>
where
    R: Weighted + ?Sized,
    H: Fn(&R::State) -> R::Cost,
    K: Fn(&R::Move, &R::Move) -> bool,
{
    /// Guides the search with a guess at the cost that is left, which must never be too high.
    pub fn estimate<G: Fn(&R::State) -> R::Cost>(self, estimate: G) -> IdaStar<'r, R, G, K> {
        IdaStar { query: self.query, estimate: Some(estimate), skip: self.skip }
    }

    /// Skips each move for which `skip(&previous, &next)` holds, such as a second turn of one face of a cube.
    /// The route is the cheapest of those that are left.
    ///
    /// This takes the place of the test that skips a move back to the state before, so it should skip those too.
    ///
    /// ```
    /// use moveset::{from_fn, ida_star};
    ///
    /// // The order of the coins makes no difference, so they are tried only from large to small.
    /// let change = from_fn(|&paid: &u32, out| out.extend([1, 7, 10].map(|coin| (coin, paid + coin))));
    /// let sorted = ida_star(&change, 0).skip_after(|previous, next| next > previous);
    /// assert_eq!(sorted.path_to(&25)?.unwrap().path().moves(), [10, 7, 7, 1]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn skip_after<G: Fn(&R::Move, &R::Move) -> bool>(self, skip: G) -> IdaStar<'r, R, H, G> {
        IdaStar { query: self.query, estimate: self.estimate, skip: Some(skip) }
    }

    route_questions!();

    fn route(&self, goal: Goal<R::State>) -> Result<Option<RouteOf<R>>> {
        self.query.find(goal, |budget| {
            with_pricing!(self.given(), goal, |pricing| self.deepen(&pricing, goal, budget))
        })
    }

    #[inline(never)]
    fn deepen<P: PricingOf<R>>(
        &self,
        pricing: &P,
        goal: Goal<R::State>,
        budget: &mut Budget,
    ) -> Result<Option<RouteOf<R>>> {
        let zero = P::Sum::FREE;
        let mut round = Round {
            query: &self.query,
            pricing,
            skip: self.skip.as_ref(),
            goal,
            is_goal: goal.test(self.query.rules, budget)?,
            budget,
            moves: Moves::for_one_state(),
            horizon: Horizon { bound: zero, next: Some(zero), has_overflowed: false },
            visits: 0,
            next_probe: FIRST_PROBE,
            deepest: 0,
            is_unreachable: false,
        };
        let mut search = DepthFirst::new();
        while let Some(bound) = round.horizon.next.take() {
            round.horizon.bound = bound;
            for start in self.query.starts.iter().rev() {
                if round.horizon.includes(Some(zero), pricing.guess(start)?) {
                    search.start(Step { state: start.clone(), label: None, cost: zero });
                }
            }
            if let Some(path) = search.run(&mut round)? {
                if round.is_unreachable {
                    return Ok(None);
                }
                let cost = pricing.to_cost(path[path.len() - 1].cost)?;
                let (states, labels): (_, Vec<_>) =
                    search.path.into_iter().map(|step| (step.state, step.label)).unzip();
                let path = Path::new(states, labels.into_iter().flatten().collect())?;
                return Ok(Some(Route { path, cost }));
            }
        }
        not_found(&self.query, (pricing, round.horizon.has_overflowed), goal, round.budget)
    }
}

/// The bound of one round, and the least total past it.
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

struct Step<S, M, C> {
    state: S,
    /// The move to it, unless it is a start.
    label: Option<M>,
    cost: C,
}

/// The search within the horizon. It breaks at a goal, or on learning that there is none.
struct Round<'a, R: Weighted + ?Sized, P: PricingOf<R>, K> {
    query: &'a Query<'a, R>,
    pricing: &'a P,
    skip: Option<&'a K>,
    goal: Goal<'a, R::State>,
    is_goal: Test<'a, R::State>,
    budget: &'a mut Budget,
    moves: Moves<R::Move, R::State>,
    horizon: Horizon<P::Sum>,
    visits: u64,
    next_probe: u64,
    deepest: usize,
    is_unreachable: bool,
}

impl<R: Weighted + ?Sized, P: PricingOf<R>, K: Fn(&R::Move, &R::Move) -> bool> Descent
    for Round<'_, R, P, K>
{
    type Node = Step<R::State, R::Move, P::Sum>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn discover(
        &mut self,
        path: &[Self::Node],
        children: &mut Children<Self::Node>,
    ) -> Result<Control> {
        let Step { state: here, label: previous, cost: spent } = &path[path.len() - 1];
        if self.is_goal.passes_member(self.query.rules, here) {
            return Ok(Control::Break);
        }
        self.moves.fill(self.query.rules, here)?;
        let count = self.moves.list.len();
        children.reserve(count, self.budget)?;
        if path.len() > self.deepest {
            // The path may double, and the states that wait may own memory.
            self.deepest = path.len();
            self.budget.add_array::<Self::Node>(2)?;
            self.budget.add_memory(HeapEstimate::for_type::<R::State>().of(here) * count as u64)?;
        }
        let parent = path.get(path.len().wrapping_sub(2)).map(|step| &step.state);
        let mut work = count as u64;
        for position in (0..count).rev() {
            // A state that is read where it lies is then moved in one piece.
            let (label, state) = &self.moves.list[position];
            let Some(price) = self.pricing.price(here, position, label, state)? else { continue };
            let cost = spent.plus(price);
            // Any other cycle ends by its cost, but a free one has to be seen.
            let mut is_free_cycle = || {
                let free = path.iter().rev().take_while(|step| step.cost == *spent);
                free.inspect(|_| work += 1).any(|step| step.state == *state)
            };
            let is_skipped = match self.skip {
                Some(skip) => previous.as_ref().is_some_and(|previous| skip(previous, label)),
                None => parent == Some(state),
            };
            if !(is_skipped || cost == Some(*spent) && is_free_cycle()) {
                let is_included = self.horizon.includes(cost, self.pricing.guess(state)?);
                self.moves.list.truncate(position + 1);
                let Some((label, state)) = self.moves.list.pop() else { break };
                children.push_if(
                    is_included,
                    Step { state, label: Some(label), cost: cost.unwrap_or(*spent) },
                );
            }
        }
        self.visits += 1;
        self.budget.set_depth(path.len() as u64 - 1);
        self.budget.set_states(self.visits)?;
        self.budget.spend(work)?;
        if self.visits == self.next_probe { self.probe() } else { Ok(Control::Continue) }
    }
}

impl<R: Weighted + ?Sized, P: PricingOf<R>, K> Round<'_, R, P, K> {
    #[cold]
    fn probe(&mut self) -> Result<Control> {
        let states = (self.visits / VISITS_PER_PROBED_STATE).max(16);
        let allowance = Allowance { states, bytes: PROBE_BYTES, work: u64::MAX };
        let question = |side: &mut _| is_reachable(self.query, self.pricing, self.goal, side);
        match self.budget.probe(allowance, question)? {
            Ok(is_reachable) => self.is_unreachable = !is_reachable,
            Err(Error::Limit { resource: Resource::States, .. }) => self.next_probe *= 4,
            Err(_) => {}
        }
        Ok(if self.is_unreachable { Control::Break } else { Control::Continue })
    }
}
