//! The questions that simple paths and tours share, in the terms of the move set.

use std::cmp::Reverse;

use dashu_int::UBig;
use num_traits::NumCast;

use super::explore::{Explored, check_bounded, explore};
use super::plan::Question;
use super::problem::{Addition, Gain, Shape};
use super::solve;
use crate::digraph::no_data;
use crate::limits::Budget;
use crate::move_set::check_cost;
use crate::move_set::sealed::Token;
use crate::number::{Arithmetic, Ranked, Term, to_count};
use crate::path::{PathOf, RouteOf};
use crate::query::{Goal, Query};
use crate::store::{HeapEstimate, Id};
use crate::{Count, Error, MoveSet, MoveSetExt, Path, Result, Route, Weighted};

type Wanted<'g, R> = (Goal<'g, <R as MoveSet>::State>, Shape);

/// See [`solve::count`].
pub fn counts<R: MoveSet + ?Sized>(
    query: &Query<R>,
    wanted: Wanted<R>,
    arithmetic: Arithmetic,
    budget: &mut Budget,
) -> Result<Vec<UBig>> {
    let Some(Explored { problem, .. }) =
        explore(query, wanted, Question::Count(arithmetic), no_data, budget)?
    else {
        return Ok(Vec::new());
    };
    solve::count(&problem, arithmetic, budget)
}

pub fn count<R: MoveSet + ?Sized, T: Count>(
    query: &Query<R>,
    wanted: Wanted<R>,
    arithmetic: Arithmetic,
) -> Result<T> {
    let mut counts = query.run(wanted.0, |budget| counts(query, wanted, arithmetic, budget))?;
    to_count(arithmetic.reduce(counts.pop().unwrap_or_default()))
}

/// A tour, or a path with the most moves.
pub fn longest<R: MoveSet + ?Sized>(
    query: &Query<R>,
    wanted: Wanted<R>,
) -> Result<Option<PathOf<R>>> {
    query.run(wanted.0, |budget| {
        let Some(Explored { states, problem, .. }) =
            explore(query, wanted, Question::Best, no_data, budget)?
        else {
            return Ok(None);
        };
        let Some(nodes) = solve::best(&problem, budget)? else { return Ok(None) };
        Path::replay(query.rules, states_of(&nodes, &states, budget)?, |_, _, _| (), budget)
            .map(Some)
    })
}

pub fn costliest<R: Weighted<Cost: NumCast> + ?Sized>(
    query: &Query<R>,
    goal: Goal<R::State>,
) -> Result<Option<RouteOf<R>>> {
    let rules = query.rules;
    // A board's own costs are added in its whole units, which keeps ties exact.
    let metric = rules.metric(Token);
    let is_whole = metric.is_some() || R::Cost::IS_INTEGER;
    let gain = |from: &_, label: &_, to: &_| match (metric, rules.cost(from, label, to)) {
        (Some(metric), _) => Some::<Gain>(metric.units(from, label, to).into()),
        (_, cost) if is_whole => num_traits::cast(cost),
        (_, cost) => (cost.roughly() >= 0.0).then(|| cost.roughly().abs().to_bits().into()),
    };
    let allowed = rules.filter_moves(|from, label, to| !rules.cost(from, label, to).is_infinite());
    query.run(goal, |budget| {
        if query.rules_out(goal) {
            return Ok(None);
        }
        check_bounded(query, Shape::AnyLength)?;
        let describe = |from: &_, label, to: &_| gain(from, &label, to);
        let Some(Explored { states, mut problem, data }) = explore(
            &query.with_rules(&allowed),
            (goal, Shape::AnyLength),
            Question::Best,
            describe,
            budget,
        )?
        else {
            return Ok(None);
        };
        for (state, node) in states.iter().zip(0..) {
            if data[problem.graph.edge_numbers(node)].contains(&None) {
                for (position, (label, to)) in rules.try_moves_from(state)?.enumerate() {
                    check_cost(rules, rules.cost(state, &label, &to), state, position, &to)?;
                }
                return Err(Error::UnstableMoves { state: rules.describe(state) });
            }
        }
        problem.gains = data.into_iter().map(Option::unwrap_or_default).collect();
        problem.addition = if is_whole { Addition::Whole } else { Addition::Float };
        let Some(nodes) = solve::best(&problem, budget)? else { return Ok(None) };
        let price = |from: &_, label: &_, to: &_| Reverse(rules.cost(from, label, to));
        let path = Path::replay(&allowed, states_of(&nodes, &states, budget)?, price, budget)?;
        Ok(Some(Route { cost: total_cost(rules, &path)?, path }))
    })
}

fn total_cost<R: Weighted<Cost: NumCast> + ?Sized>(rules: &R, path: &PathOf<R>) -> Result<R::Cost> {
    let mut moves = path.states().windows(2).zip(path.moves());
    let total = match rules.metric(Token) {
        Some(metric) => {
            let units = moves.map(|(ends, label)| metric.units(&ends[0], label, &ends[1]));
            num_traits::cast(metric.scale().to_cost(units.fold(0, u64::saturating_add))?)
        }
        None => moves.try_fold(R::Cost::FREE, |sum: R::Cost, (ends, label)| {
            sum.plus(rules.cost(&ends[0], label, &ends[1]))
        }),
    };
    total.ok_or(Error::CostOverflow { type_name: std::any::type_name::<R::Cost>() })
}

fn states_of<S: Clone + std::hash::Hash>(
    nodes: &[Id],
    states: &[S],
    budget: &mut Budget,
) -> Result<Vec<S>> {
    budget.add_memory(HeapEstimate::of_many(&states[0], nodes.len()))?;
    Ok(nodes.iter().map(|&node| states[node as usize].clone()).collect())
}
