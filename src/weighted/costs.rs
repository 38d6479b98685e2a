//! The cheapest cost of every state.

use num_traits::Zero;

use super::pricing::{AsGiven, PricingOf, with_pricing};
use super::{Astar, NoEstimate, RouteOf, cost_overflow, is_reachable, route};
use crate::limits::Budget;
use crate::move_set::relay;
use crate::number::Primitive;
use crate::query::{Goal, shared};
use crate::store::{Id, Tree, result_face};
use crate::traverse::BestFirst;
use crate::{Error, Limits, Moves, Result, StateMap, Weighted};

impl<'r, R: Weighted + ?Sized, H> Astar<'r, R, H> {
    /// The cheapest cost of every state that can be reached, and a route to each. Any estimate is
    /// ignored.
    pub fn costs(&self) -> Result<Costs<'r, R>> {
        self.query.run(Goal::Anywhere, |budget| match self.costs_up_to(None, budget)? {
            (costs, true) if costs.lacks_a_target(budget)? => Err(cost_overflow::<R>()),
            (costs, _) => Ok(costs),
        })
    }

    /// As [`costs`](Self::costs), for the states that cost at most `most`: a unit's movement range.
    /// A float sum that passes `most` only by its rounding is within it.
    ///
    /// # Errors
    /// If `most` is negative or NaN.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, astar};
    ///
    /// let board = Board::new(Grid::unbounded(), Rule::octile());
    /// let range = astar(&board, Cell::new(0, 0)).costs_within(2.0)?;
    /// assert_eq!(range.len(), 13);
    /// assert_eq!(range.get(&Cell::new(1, 1)), Some(2f64.sqrt()));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn costs_within(&self, most: R::Cost) -> Result<Costs<'r, R>> {
        if most.is_infinite() {
            self.costs()
        } else if most >= R::Cost::zero() {
            self.query.run(Goal::Anywhere, |budget| Ok(self.costs_up_to(Some(most), budget)?.0))
        } else {
            Err(Error::Invalid(format!(
                "a range of {most} is not possible: it must be a number that is not negative"
            )))
        }
    }

    /// The route to the reachable state with the least `gap`.
    pub(super) fn route_to_least<K: PartialOrd>(
        &self,
        mut gap: impl FnMut(&R::State) -> K,
        budget: &mut Budget,
    ) -> Result<RouteOf<R>> {
        let (costs, has_overflowed) = self.costs_up_to(None, budget)?;
        let is_nan = |key: &(K, R::Cost)| key.partial_cmp(key).is_none();
        let states = costs.tree.states();
        let (mut least, mut nearest) = ((gap(&states[0]), costs.costs[0]), 0);
        for (id, state) in states.iter().enumerate().skip(1) {
            let key = (gap(state), costs.costs[id]);
            if key < least || is_nan(&least) {
                (least, nearest) = (key, id);
            }
            budget.spend(0)?;
        }
        let is_nearer = shared(|state| gap(state) < least.0);
        if has_overflowed
            && is_reachable(&self.query, &self.unguided(), Goal::Where(&is_nearer), budget)?
        {
            return Err(cost_overflow::<R>());
        }
        route(&costs.tree, nearest as Id, least.1, budget)
    }

    fn unguided(&self) -> AsGiven<'_, R, NoEstimate<R>> {
        AsGiven { rules: self.query.rules, estimate: None }
    }

    /// The costs that fit their type, and whether any sum did not.
    pub(super) fn costs_up_to(
        &self,
        most: Option<R::Cost>,
        budget: &mut Budget,
    ) -> Result<(Costs<'r, R>, bool)> {
        with_pricing!(self.unguided(), Goal::Anywhere, |pricing| {
            let mut search = BestFirst::new(&self.query, &pricing, budget)?;
            search.frontier.allowance = most.map(|most| pricing.allowance(most));
            search.run(None, None, budget)?;
            let has_overflowed = search.frontier.has_overflowed;
            let costs = search.frontier.into_costs().map(|sum| pricing.to_cost(sum)).collect();
            let limits = self.query.limits.clone();
            Ok((Costs { tree: search.tree, costs, limits }, has_overflowed))
        })
    }
}

/// The final cheapest cost of each state; see [`Astar::costs`].
pub struct Costs<'r, R: Weighted + ?Sized> {
    tree: Tree<'r, R>,
    costs: Vec<R::Cost>,
    limits: Limits,
}

#[expect(clippy::len_without_is_empty, reason = "a start is always there")]
impl<R: Weighted + ?Sized> Costs<'_, R> {
    /// The cheapest cost of `state`, if it was reached.
    pub fn get(&self, state: &R::State) -> Option<R::Cost> {
        self.tree.find(state).map(|id| self.costs[id as usize])
    }

    /// The number of states reached.
    pub fn len(&self) -> usize {
        self.costs.len()
    }

    /// Each state with its cost, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (R::State, R::Cost)> {
        self.tree.states().iter().cloned().zip(self.costs.iter().copied())
    }

    /// A cheapest route to `state`, if it was reached.
    ///
    /// # Errors
    /// As [`Distances::path_to`](crate::Distances::path_to).
    pub fn path_to(&self, state: &R::State) -> Result<Option<RouteOf<R>>> {
        let route =
            |end: Id| route(&self.tree, end, self.costs[end as usize], &mut self.limits.start()?);
        relay::collect(|| self.tree.find(state).map(route).transpose())
    }

    /// Whether some move that is not forbidden leads to a state that has no cost here.
    fn lacks_a_target(&self, budget: &mut Budget) -> Result<bool> {
        let (rules, mut moves) = (self.tree.rules, Moves::new());
        for from in self.tree.states() {
            let is_lacking = |(label, to): &(_, _)| {
                self.tree.find(to).is_none() && !rules.cost(from, label, to).is_infinite()
            };
            if moves.refill(rules, from)?.iter().any(is_lacking) {
                return Ok(true);
            }
            budget.spend(moves.list.len() as u64)?;
        }
        Ok(false)
    }
}

result_face!(Costs: Weighted, (R::State, R::Cost) => StateMap<R::State, R::Cost>,
    |this, (state, cost)| format!("{}: {cost}", this.tree.rules.describe(&state)));
