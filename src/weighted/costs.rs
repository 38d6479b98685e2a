//! The cheapest cost of every state.

use either::Either;

use super::on_board::Priced;
use super::pricing::{AsGiven, PricingOf, with_pricing};
use super::{Astar, NoEstimate, RouteOf, cost_overflow, route};
use crate::limits::Budget;
use crate::move_set::relay;
use crate::number::Term;
use crate::query::Goal;
use crate::store::{Id, Tree, result_face};
use crate::traverse::BestFirst;
use crate::{Cost, Error, Limits, Moves, Result, StateMap, Weighted};

impl<'r, R: Weighted + ?Sized, H> Astar<'r, R, H> {
    /// The cheapest cost of every state that can be reached, and a route to each. Any estimate is
    /// ignored.
    ///
    /// # Errors
    /// As for [`astar`](crate::astar).
    ///
    /// # Complexity
    /// O((n + m) log n), where n is every state that can be reached; see [`astar`](crate::astar).
    ///
    /// ```
    /// use moveset::{Board, Cell, CellMap, Rule, astar};
    ///
    /// let ground = CellMap::from_digits("191\n111")?.to_grid(|&cost| Some(cost));
    /// let board = Board::new(ground, Rule::orthogonal());
    /// let costs = astar(&board, Cell::new(0, 0)).costs()?;
    /// assert_eq!((costs.get(&Cell::new(1, 0)), costs.get(&Cell::new(2, 0))), (Some(9.0), Some(4.0)));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn costs(&self) -> Result<Costs<'r, R>> {
        self.query.run(Goal::Anywhere, |budget| match self.costs_up_to(None, budget)? {
            (costs, true) if costs.lacks_a_target(budget)? => Err(cost_overflow::<R>()),
            (costs, _) => Ok(costs),
        })
    }

    /// As [`costs`](Self::costs), for the states that cost at most `most`, such as the cells that a game's unit can
    /// reach in one turn. A float sum that is above `most` only by rounding error counts as within it.
    ///
    /// # Errors
    /// As for [`astar`](crate::astar), and if `most` is negative or NaN.
    ///
    /// # Complexity
    /// O((n + m) log n), where n is the states within `most`; see [`astar`](crate::astar).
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
        match check_range(most)? {
            None => self.costs(),
            most => self.query.run(Goal::Anywhere, |budget| Ok(self.costs_up_to(most, budget)?.0)),
        }
    }

    /// Shows `visit` each reachable state, the one before it, and its cost. No sum may overflow.
    pub(crate) fn for_each_cost(
        &self,
        budget: &mut Budget,
        mut visit: impl FnMut(&R::State, Option<&R::State>, R::Cost) -> Result<()>,
    ) -> Result<()> {
        let (InTree { tree, costs }, _) = self.in_tree(None, budget)?;
        let parents = tree.nodes.parents.iter().map(|&parent| tree.states().get(parent as usize));
        let mut all = tree.states().iter().zip(parents).zip(costs);
        all.try_for_each(|((state, parent), cost)| visit(state, parent, cost))
    }

    pub(super) fn unguided(&self) -> AsGiven<'_, R, NoEstimate<R>> {
        AsGiven { rules: self.query.rules, estimate: None }
    }

    /// The costs that fit their type, and whether any sum did not.
    pub(super) fn costs_up_to(
        &self,
        most: Option<R::Cost>,
        budget: &mut Budget,
    ) -> Result<(Costs<'r, R>, bool)> {
        if let Some(mut found) = Priced::search(&self.query, &[], most, budget)? {
            found.0.settled.compact();
            return Ok((self.result(Either::Left(found)), false));
        }
        let (found, has_overflowed) = self.in_tree(most, budget)?;
        Ok((self.result(Either::Right(found)), has_overflowed))
    }

    fn in_tree(&self, most: Option<R::Cost>, budget: &mut Budget) -> Result<(InTree<'r, R>, bool)> {
        with_pricing!(self.unguided(), Goal::Anywhere, |pricing| {
            let mut search = BestFirst::new(&self.query, &pricing, budget)?;
            search.frontier.allowance = most.map(|most| pricing.allowance(most));
            search.run(None, None, budget)?;
            let has_overflowed = search.frontier.has_overflowed;
            Ok((InTree::of(search, &pricing)?, has_overflowed))
        })
    }

    pub(super) fn result(&self, found: Either<Priced<'r, R>, InTree<'r, R>>) -> Costs<'r, R> {
        let len =
            found.as_ref().either(|board| board.0.settled.census().0, |found| found.costs.len());
        Costs { found, len, rules: self.query.rules, limits: self.query.limits.clone() }
    }
}

/// The most that a state may cost, or `None` if that is infinite.
#[inline]
pub fn check_range<C: Cost>(most: C) -> Result<Option<C>> {
    if most >= C::FREE && most.partial_cmp(&most).is_some() {
        return Ok((!most.is_infinite() || !C::IS_FLOAT).then_some(most));
    }
    let most = most.show();
    Err(Error::Invalid(format!(
        "a range of {most} is not possible: it must be a number that is not negative"
    )))
}

/// The cost of each state of a tree.
pub(super) struct InTree<'r, R: Weighted + ?Sized> {
    tree: Tree<'r, R>,
    costs: Vec<R::Cost>,
}

impl<'r, R: Weighted + ?Sized> InTree<'r, R> {
    pub fn of<P: PricingOf<R>>(search: BestFirst<'r, '_, R, P>, pricing: &P) -> Result<Self> {
        let mut costs = Vec::with_capacity(search.tree.len());
        for sum in search.frontier.into_costs() {
            costs.push(pricing.to_cost(sum)?);
        }
        Ok(Self { tree: search.tree, costs })
    }
}

/// The cheapest cost of each state that was reached; see [`Astar::costs`].
pub struct Costs<'r, R: Weighted + ?Sized> {
    found: Either<Priced<'r, R>, InTree<'r, R>>,
    len: usize,
    rules: &'r R,
    limits: Limits,
}

#[expect(clippy::len_without_is_empty, reason = "a start is always there")]
impl<R: Weighted + ?Sized> Costs<'_, R> {
    /// The cheapest cost of `state`, if it was reached.
    #[inline]
    pub fn get(&self, state: &R::State) -> Option<R::Cost> {
        match &self.found {
            Either::Left(board) => Some(board.cost(board.0.settled.cost(board.0.point(state))?)),
            Either::Right(InTree { tree, costs }) => tree.find(state).map(|id| costs[id as usize]),
        }
    }

    /// The number of states reached.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Each state with its cost, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (R::State, R::Cost)> {
        match &self.found {
            Either::Left(board) => {
                Either::Left(board.0.iter().map(|(state, units)| (state, board.cost(units))))
            }
            Either::Right(InTree { tree, costs }) => {
                Either::Right(tree.states().iter().cloned().zip(costs.iter().copied()))
            }
        }
    }

    /// A cheapest route to `state`, if it was reached.
    ///
    /// # Errors
    /// As for [`Distances::path_to`](crate::Distances::path_to).
    ///
    /// # Complexity
    /// O(d·b), for a route of d moves and at most b moves from a state.
    ///
    /// ```
    /// # use moveset::{Board, Cell, CellMap, Rule, astar};
    /// let ground = CellMap::from_digits("191\n111")?.to_grid(|&cost| Some(cost));
    /// let board = Board::new(ground, Rule::orthogonal());
    /// let route = astar(&board, Cell::new(0, 0)).costs()?.path_to(&Cell::new(2, 0))?.unwrap();
    /// assert_eq!((route.cost(), route.path().steps()), (4.0, 4));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn path_to(&self, state: &R::State) -> Result<Option<RouteOf<R>>> {
        relay::collect(|| self.route(state, &mut self.limits.start()?))
    }

    pub(super) fn route(
        &self,
        state: &R::State,
        budget: &mut Budget,
    ) -> Result<Option<RouteOf<R>>> {
        match &self.found {
            Either::Left(board) => board.route(board.0.point(state), budget),
            Either::Right(InTree { tree, costs }) => tree
                .find(state)
                .map(|end: Id| route(tree, end, costs[end as usize], budget))
                .transpose(),
        }
    }

    /// Whether some move that is not forbidden leads to a state that has no cost here.
    fn lacks_a_target(&self, budget: &mut Budget) -> Result<bool> {
        let (rules, mut moves) = (self.rules, Moves::new());
        for (from, _) in self.iter() {
            let is_lacking = |(label, to): &(_, _)| {
                self.get(to).is_none() && !rules.cost(&from, label, to).is_infinite()
            };
            if moves.refill(rules, &from)?.iter().any(is_lacking) {
                return Ok(true);
            }
            budget.spend(moves.list.len() as u64)?;
        }
        Ok(false)
    }
}

result_face!(Costs: Weighted, (R::State, R::Cost) => StateMap<R::State, R::Cost>,
    |this, (state, cost)| format!("{}: {}", this.rules.describe(&state), cost.show()));
