//! Every cheapest route: the moves that reach their target at its cheapest cost.

use std::slice;

use num_traits::Zero;

use super::best_first::BestFirst;
use super::pricing::{AsGiven, Exact, Pricing, WithRounding};
use super::{Astar, absent_or_overflow};
use crate::limits::Budget;
use crate::move_set::sealed::Token;
use crate::number::Ranked;
use crate::path::Diagram;
use crate::store::{Adjacency, Id, NONE};
use crate::{MoveSet, Moves, PathSet, Result, Weighted};

type Found<R> = Result<Option<PathSet<<R as MoveSet>::State, <R as MoveSet>::Move>>>;

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Astar<'_, R, H> {
    /// Every cheapest route to `goal`, without listing them. Float sums tie if they differ by no more
    /// than their rounding.
    ///
    /// # Errors
    /// [`Error::Cycle`](crate::Error::Cycle) if a cycle of free moves makes them infinitely many.
    pub fn all_paths_to(&self, goal: &R::State) -> Found<R> {
        let budget = &mut self.query.begin(slice::from_ref(goal))?;
        self.all_paths(Some(goal), |state| state == goal, budget)
    }

    /// Every cheapest route to the states for which `is_goal` holds.
    pub fn all_paths_where(&self, is_goal: impl Fn(&R::State) -> bool) -> Found<R> {
        self.all_paths(None, is_goal, &mut self.query.begin(&[])?)
    }

    fn all_paths(
        &self,
        goal: Option<&R::State>,
        is_goal: impl Fn(&R::State) -> bool,
        budget: &mut Budget,
    ) -> Found<R> {
        let (rules, estimate) = (self.query.rules, self.estimate.as_ref());
        match rules.metric(Token) {
            Some(metric) => self.ties(Exact::<R, _> { metric, estimate, goal }, is_goal, budget),
            None if R::Cost::IS_INTEGER => self.ties(AsGiven { rules, estimate }, is_goal, budget),
            None => self.ties(WithRounding(AsGiven { rules, estimate }), is_goal, budget),
        }
    }

    fn ties<P: Pricing<R>>(
        &self,
        pricing: P,
        mut is_goal: impl Fn(&R::State) -> bool,
        budget: &mut Budget,
    ) -> Found<R> {
        let rules = self.query.rules;
        let mut search = BestFirst::new(&self.query, pricing, budget)?;
        let Some(first) = search.run(&is_goal, budget)? else {
            return match search.finish() {
                (pricing, true) => absent_or_overflow(&self.query, &pricing, &mut is_goal, budget),
                _ => Ok(None),
            };
        };
        // Go on for as long as a tie is possible.
        let best = search.nodes[first as usize].cost;
        search.bounds.allowance = Some(best.ceiling());
        let mut next = Some(first);
        while let Some(id) = next {
            let guess = search.pricing.guess(search.state(id))?;
            let bound = guess.and_then(|guess| search.nodes[id as usize].cost.plus(guess));
            if bound.is_none_or(|bound| bound > best.ceiling()) {
                break;
            }
            search.expand(id, budget)?;
            next = search.run(|_| true, budget)?;
        }

        let mut graph = Adjacency::default();
        let mut moves = Moves::new();
        for ((from, node), id) in search.store.states().iter().zip(&search.nodes).zip(0..) {
            if !node.is_open {
                moves.refill(rules, from)?;
                for (position, (label, to)) in moves.list.iter().enumerate() {
                    let price = search.pricing.price(from, || position, label, to)?;
                    let is_tight = |&to: &Id| {
                        let target = search.nodes[to as usize];
                        match price.and_then(|price| Some((price, node.cost.plus(price)?))) {
                            // Even the precise sum has lost this price, so only the tree can tell.
                            Some((price, cost)) if cost == node.cost && !price.is_zero() => {
                                target.parent == id
                            }
                            Some((_, cost)) => cost.ties(target.cost),
                            None => false,
                        }
                    };
                    graph.push(search.store.find(rules, to).filter(is_tight).unwrap_or(NONE));
                }
                budget.spend(moves.list.len() as u64)?;
                budget.check_memory(search.store.bytes() + 3 * graph.bytes())?;
            }
            graph.push_row([]);
        }
        budget.add_memory(search.store.bytes() + 2 * graph.bytes())?;
        let is_end =
            &|node: Id| search.nodes[node as usize].cost.ties(best) && is_goal(search.state(node));
        let diagram = Diagram { graph, roots: search.starts, state_of: &|node| node, is_end };
        PathSet::new(rules, search.store.states(), diagram, &self.query.limits, budget).map(Some)
    }
}
