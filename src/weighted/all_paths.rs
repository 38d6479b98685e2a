//! Every cheapest route: the moves that reach their target at its cheapest cost.

use super::pricing::{PricingOf, WithRounding, with_pricing};
use super::{Astar, not_found};
use crate::digraph::lift;
use crate::limits::Budget;
use crate::number::{Ranked, Term};
use crate::path::PathSetOf;
use crate::query::Goal;
use crate::store::Id;
use crate::traverse::BestFirst;
use crate::{Result, Weighted};

type Found<R> = Result<Option<PathSetOf<R>>>;

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Astar<'_, R, H> {
    /// Every cheapest route to `goal`, as a [`PathSet`](crate::PathSet) to count, iterate over or sample. `None` if
    /// it cannot be reached. Float sums that differ only by rounding error count as equal.
    ///
    /// # Errors
    /// As for [`astar`](crate::astar), and [`Cycle`](crate::Error::Cycle) if a cycle of moves that cost nothing makes
    /// the routes infinitely many.
    ///
    /// # Complexity
    /// O((n + m) log n), however many routes there are; see [`astar`](crate::astar).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, astar};
    ///
    /// // Two moves right and two down, in any order.
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let routes = astar(&board, Cell::new(0, 0)).all_paths_to(&Cell::new(2, 2))?.unwrap();
    /// assert_eq!((routes.count::<u64>()?, routes.cost::<f64>()?), (6, 4.0));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn all_paths_to(&self, goal: &R::State) -> Found<R> {
        self.all_paths(Goal::at(goal))
    }

    /// Every cheapest route to whichever of `goals` are cheapest to reach.
    ///
    /// # Errors
    /// As for [`all_paths_to`](Self::all_paths_to).
    ///
    /// # Complexity
    /// One search for all the goals, as for [`all_paths_to`](Self::all_paths_to).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, astar};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let routes = astar(&board, Cell::new(0, 0)).all_paths_to_any(&[Cell::new(2, 0), Cell::new(1, 1)])?.unwrap();
    /// assert_eq!(routes.count::<u64>()?, 1 + 2);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn all_paths_to_any(&self, goals: &[R::State]) -> Found<R> {
        self.all_paths(Goal::AnyOf(goals))
    }

    /// Every cheapest route to the cheapest states for which `is_goal` holds.
    ///
    /// # Errors
    /// As for [`all_paths_to`](Self::all_paths_to).
    ///
    /// # Complexity
    /// As for [`all_paths_to`](Self::all_paths_to).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, astar};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let routes = astar(&board, Cell::new(0, 0)).all_paths_where(|cell| cell.x + cell.y == 2)?.unwrap();
    /// assert_eq!(routes.count::<u64>()?, 1 + 2 + 1);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn all_paths_where(&self, is_goal: impl Fn(&R::State) -> bool) -> Found<R> {
        self.all_paths(Goal::Where(&is_goal))
    }

    fn all_paths(&self, goal: Goal<R::State>) -> Found<R> {
        self.query.find(goal, |budget| {
            with_pricing!(self.given(), goal, WithRounding, |pricing| self
                .ties(&pricing, goal, budget))
        })
    }

    fn ties<P: PricingOf<R>>(
        &self,
        pricing: &P,
        goal: Goal<R::State>,
        budget: &mut Budget,
    ) -> Found<R> {
        let is_goal = goal.test(self.query.rules, budget)?;
        let mut search = BestFirst::new(&self.query, pricing, budget)?;
        search.frontier.keep_ties();
        let Some(first) = search.run(None, Some(&mut |state, _| is_goal.passes(state)), budget)?
        else {
            return not_found(&self.query, (pricing, search.frontier.has_overflowed), goal, budget);
        };
        // Go on for as long as a tie is possible.
        let best = search.frontier.cost(first);
        search.frontier.allowance = Some(best.ceiling());
        let bound = |state: &R::State, cost: P::Sum| cost.plus(pricing.guess(state).ok()??);
        search.run(
            Some(first),
            Some(&mut |state, cost| bound(state, cost).is_none_or(|bound| bound > best.ceiling())),
            budget,
        )?;

        let tied = (0..search.tree.len() as Id).filter(|&id| search.frontier.cost(id).ties(best));
        let ends = search.tree.select(tied, &is_goal, budget)?;
        let states = search.tree.into_states(budget);
        let (source, total) = ((self.query.rules, &states[..]), pricing.to_cost(best)?.to_total());
        let Some(ties) = search.frontier.ties else { return Ok(None) };
        let set = ties.into_paths(source, |node| node, (&[], &ends), total, budget)?;
        let (rules, starts) = (self.query.rules, self.query.starts.iter().map(|start| (start, 1)));
        lift(set, rules, starts, |from, label, to| rules.cost(from, label, to), budget).map(Some)
    }
}
