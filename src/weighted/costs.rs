//! The cheapest cost of every state.

use num_traits::Zero;

use super::best_first::{BestFirst, Node, route};
use super::pricing::{AsGiven, Pricing, with_pricing};
use super::{Astar, NoEstimate, RouteOf, cost_overflow, is_reachable};
use crate::limits::Budget;
use crate::number::Primitive;
use crate::store::{Id, Store};
use crate::{Error, Moves, Result, Weighted};

impl<'r, R: Weighted + ?Sized, H> Astar<'r, R, H> {
    /// The cheapest cost of every state that can be reached, and a route to each. Any estimate is
    /// ignored.
    pub fn costs(&self) -> Result<Costs<'r, R>> {
        match self.costs_up_to(None, &mut self.query.begin(&[])?)? {
            (costs, true) if costs.lacks_a_target()? => Err(cost_overflow::<R>()),
            (costs, _) => Ok(costs),
        }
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
            Ok(self.costs_up_to(Some(most), &mut self.query.begin(&[])?)?.0)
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
    ) -> Result<RouteOf<R>> {
        let budget = &mut self.query.begin(&[])?;
        let (costs, has_overflowed) = self.costs_up_to(None, budget)?;
        let nearest = costs.least(&mut gap);
        if has_overflowed {
            let least = gap(&costs.store.states()[nearest as usize]);
            let pricing = AsGiven { rules: self.query.rules, estimate: None::<&NoEstimate<R>> };
            budget.add_memory(costs.store.bytes())?;
            if is_reachable(&self.query, &pricing, &mut |state| gap(state) < least, budget)? {
                return Err(cost_overflow::<R>());
            }
        }
        costs.route(nearest)
    }

    /// The costs that fit their type, and whether any sum did not.
    pub(super) fn costs_up_to(
        &self,
        most: Option<R::Cost>,
        budget: &mut Budget,
    ) -> Result<(Costs<'r, R>, bool)> {
        let rules = self.query.rules;
        with_pricing!(rules, None::<&NoEstimate<R>>, None, |pricing| {
            let mut search = BestFirst::new(&self.query, pricing, budget)?;
            search.bounds.allowance =
                most.map(|most| Pricing::<R>::allowance(&search.pricing, most));
            search.run(|_| false, budget)?;
            let BestFirst { store, nodes, pricing, bounds, .. } = search;
            let priced = |node: Node<_>| Node {
                cost: Pricing::<R>::to_cost(&pricing, node.cost),
                parent: node.parent,
                is_open: false,
            };
            let nodes = nodes.into_iter().map(priced).collect();
            Ok((Costs { rules, store, nodes }, bounds.has_overflowed))
        })
    }
}

/// The final cheapest cost of each state; see [`Astar::costs`].
pub struct Costs<'r, R: Weighted + ?Sized> {
    rules: &'r R,
    store: Store<R::State>,
    nodes: Vec<Node<R::Cost>>,
}

#[expect(clippy::len_without_is_empty, reason = "a start is always there")]
impl<R: Weighted + ?Sized> Costs<'_, R> {
    /// The cheapest cost of `state`, if it was reached.
    pub fn get(&self, state: &R::State) -> Option<R::Cost> {
        self.store.find_checked(self.rules, state).map(|id| self.nodes[id as usize].cost)
    }

    /// The number of states reached.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Each state with its cost, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (R::State, R::Cost)> {
        self.store.states().iter().cloned().zip(self.nodes.iter().map(|node| node.cost))
    }

    /// A cheapest route to `state`, if it was reached.
    ///
    /// # Errors
    /// If the moves, which are listed again for their labels, fail or have changed.
    pub fn path_to(&self, state: &R::State) -> Result<Option<RouteOf<R>>> {
        self.store.find_checked(self.rules, state).map(|id| self.route(id)).transpose()
    }

    /// Whether some move that is not forbidden leads to a state that has no cost here.
    fn lacks_a_target(&self) -> Result<bool> {
        let mut moves = Moves::new();
        for from in self.store.states() {
            moves.refill(self.rules, from)?;
            let is_lacking = |(label, to): &(_, _)| {
                self.store.find(self.rules, to).is_none()
                    && !self.rules.cost(from, label, to).is_infinite()
            };
            if moves.list.iter().any(is_lacking) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The cheapest of the states with the least `gap`.
    fn least<K: PartialOrd>(&self, mut gap: impl FnMut(&R::State) -> K) -> Id {
        let keys = self
            .store
            .states()
            .iter()
            .zip(&self.nodes)
            .map(|(state, node)| (gap(state), node.cost))
            .zip(0..);
        let is_nan = |key: &(K, R::Cost)| key.partial_cmp(key).is_none();
        let least = keys
            .reduce(|least, next| if next.0 < least.0 || is_nan(&least.0) { next } else { least });
        least.map_or(0, |(_, id)| id)
    }

    fn route(&self, end: Id) -> Result<RouteOf<R>> {
        route(self.rules, self.store.states(), &self.nodes, end, self.nodes[end as usize].cost)
    }
}

crate::store::opaque_debug!(Costs: Weighted);
