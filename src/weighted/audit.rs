//! A check of costs and estimates, for users' own tests.

use std::fmt::Debug;

use super::astar;
use super::pricing::AsGiven;
use crate::digraph::Explorer;
use crate::move_set::{
    audit_cost, check_class, class_of, describe_or_debug, has_symmetry, not_symmetric,
};
use crate::number::{Ranked, Term};
use crate::query::{Goal, Query};
use crate::store::Id;
use crate::traverse::{Pricing, Threads};
use crate::{Error, MoveSetExt, Result, Weighted, from_fn};

pub fn audit<R: Weighted<State: Debug> + ?Sized, H: Fn(&R::State) -> R::Cost>(
    query: &Query<R>,
    given: AsGiven<R, H>,
    is_goal: &dyn Fn(&R::State) -> bool,
    most_states: usize,
) -> Result<usize> {
    let rules = query.rules;
    query.run(Goal::Anywhere, |budget| {
        // Each label becomes its move's cost. A false index must not hide a state.
        let priced = from_fn(|from, out| {
            for (position, (label, to)) in rules.moves_from(from).enumerate() {
                match audit_cost(rules, || rules.cost(from, &label, &to), from, position, &to) {
                    Ok(cost) => out.push(cost, to),
                    Err(error) => out.fail(error),
                }
            }
        });
        let query = query.with_rules(&priced);
        let mut explorer = Explorer::new(&query, Threads::ONE, |_: &_, cost, _: &_| cost, budget)?;
        while explorer.search.is_short_of(u64::MAX) && explorer.record.graph.nodes() < most_states {
            explorer.explore(explorer.search.depth + 1, usize::MAX, budget)?;
        }
        let checked = explorer.record.graph.nodes().min(most_states);
        let test = Goal::Where(is_goal).test(&priced, budget)?;
        let goals = explorer.search.tree.select(0..explorer.search.layer.end, &test, budget)?;
        let (states, graph, costs) = explorer.finish(budget)?;

        // The costs to the goals are those from a root that leads to them all, with each move reversed.
        let root = states.len() as Id;
        budget.add_array::<(Id, R::Cost, Id)>(costs.len() + goals.len())?;
        let mut ways_in = Vec::from_iter(goals.into_iter().map(|goal| (root, R::Cost::FREE, goal)));
        let mut costs = costs.into_iter();
        graph.for_each_edge(budget, |from, to| {
            ways_in.extend(costs.next().map(|cost| (to, cost, from)))
        })?;
        ways_in.sort_unstable_by_key(|&(to, ..)| to);
        let reversed = from_fn(|&to: &Id, out| {
            let own = &ways_in[ways_in.partition_point(|way| way.0 < to)..];
            out.extend(
                own.iter().take_while(|way| way.0 == to).map(|&(_, cost, from)| (cost, from)),
            );
        });
        let reversed = reversed.with_cost(|_, &cost: &R::Cost, _| cost);
        let (true_costs, _) = astar(&reversed, root).costs_up_to(None, budget)?;
        for (state, id) in states[..checked].iter().zip(0..) {
            let guess = given.guess(state)?;
            if let Some(cost) = true_costs.get(&id)
                && guess.is_none_or(|guess| guess.exceeds(cost, || checked))
            {
                return Err(Error::Overestimate {
                    state: describe_or_debug(rules, state),
                    estimate: guess.map_or("infinite".into(), |guess| guess.show()),
                    cost: cost.show(),
                });
            }
            if has_symmetry(rules) {
                let (canonical, name) =
                    (class_of(rules, state), |state: &_| describe_or_debug(rules, state));
                check_class(rules, state, |from, label, to| rules.cost(from, label, to), name)?;
                let agree = match (guess, given.guess(&canonical)?) {
                    (Some(own), Some(other)) => !own.differs_from(other),
                    (own, other) => own == other,
                };
                if !agree {
                    return Err(not_symmetric(rules, state, "estimates", name));
                } else if is_goal(state) != is_goal(&canonical) {
                    return Err(not_symmetric(rules, state, "goal tests", name));
                }
            }
            budget.spend(1)?;
        }
        Ok(checked)
    })
}
