//! The cheapest cost of every state.

use num_traits::Zero;

use super::best_first::{BestFirst, Node, route};
use super::pricing::{Pricing, with_pricing};
use super::{Astar, NoEstimate, RouteOf, cost_overflow};
use crate::store::{Id, Store};
use crate::{Error, Moves, Result, Weighted};

impl<'r, R: Weighted + ?Sized, H> Astar<'r, R, H> {
    /// The cheapest cost of every state that can be reached, and a route to each. Any estimate is
    /// ignored.
    pub fn costs(&self) -> Result<Costs<'r, R>> {
        self.costs_up_to(None)
    }

    /// As [`costs`](Self::costs), for the states that cost at most `most`: a unit's movement range.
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
        if most >= R::Cost::zero() {
            self.costs_up_to(Some(most))
        } else {
            Err(Error::Invalid(format!(
                "a range of {most} is not possible: it must be a number that is not negative"
            )))
        }
    }

    fn costs_up_to(&self, most: Option<R::Cost>) -> Result<Costs<'r, R>> {
        let (rules, budget) = (self.query.rules, &mut self.query.begin(&[])?);
        with_pricing!(rules, None::<&NoEstimate<R>>, None, |pricing| {
            let mut search = BestFirst::new(&self.query, pricing, budget)?;
            search.bounds.allowance =
                most.map(|most| Pricing::<R>::allowance(&search.pricing, most));
            search.run(|_| false, budget)?;
            let BestFirst { store, nodes, pricing, bounds, .. } = search;
            if bounds.has_overflowed && most.is_none() {
                // That matters only if some state has no other way in.
                let mut moves = Moves::new();
                for from in store.states() {
                    moves.refill(rules, from)?;
                    if moves.list.iter().any(|(_, to)| store.find(rules, to).is_none()) {
                        return Err(cost_overflow::<R>());
                    }
                }
            }
            let priced = |node: Node<_>| Node {
                cost: Pricing::<R>::to_cost(&pricing, node.cost),
                parent: node.parent,
                is_open: false,
            };
            Ok(Costs { rules, store, nodes: nodes.into_iter().map(priced).collect() })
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

    pub(super) fn route_to_least<K: PartialOrd>(
        &self,
        mut gap: impl FnMut(&R::State) -> K,
    ) -> Result<RouteOf<R>> {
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
        self.route(least.map_or(0, |(_, id)| id))
    }

    fn route(&self, end: Id) -> Result<RouteOf<R>> {
        route(self.rules, self.store.states(), &self.nodes, end, self.nodes[end as usize].cost)
    }
}

crate::store::opaque_debug!(Costs: Weighted);
