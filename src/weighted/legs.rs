//! The cheapest routes between points of interest that pass no other: one search from each.

use std::cell::RefCell;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::pricing::{AsGiven, PricingOf, with_pricing};
use super::{NoEstimate, check_real_costs, cost_overflow, is_reachable};
use crate::limits::Budget;
use crate::move_set::{Absorbing, class_of};
use crate::path::PathTrees;
use crate::query::{Goal, Query};
use crate::store::{HeapEstimate, Id, NONE, Tree};
use crate::traverse::BestFirst;
use crate::{Path, Result, Weighted};

/// A route between two points, by their numbers, and the node at which its path ends.
pub struct Leg<C> {
    pub from: usize,
    pub to: usize,
    pub cost: C,
    pub end: Id,
}

pub struct Legs<S, M, C> {
    pub points: Vec<S>,
    pub legs: Vec<Leg<C>>,
    pub paths: PathTrees<S, M>,
}

/// Each point by its class.
type Points<'a, S> = IndexMap<S, &'a S, RandomState>;
type LegsOf<R> =
    Legs<<R as crate::MoveSet>::State, <R as crate::MoveSet>::Move, <R as Weighted>::Cost>;

/// The legs between the starts of `query` that cost at most `most`.
pub fn legs<R: Weighted + ?Sized>(
    query: &Query<R>,
    most: Option<R::Cost>,
    budget: &mut Budget,
) -> Result<LegsOf<R>> {
    budget.add_memory(3 * HeapEstimate::of_many(&query.starts[0], query.starts.len()))?;
    let mut points = Points::default();
    for start in &query.starts {
        points.entry(class_of(query.rules, start).into_owned()).or_insert(start);
        budget.spend(1)?;
    }
    let real = points.values().map(|&point| point.clone()).collect();
    let mut found = Legs { points: real, legs: Vec::new(), paths: PathTrees::default() };
    let given = AsGiven::<_, NoEstimate<R>> { rules: query.rules, estimate: None };
    with_pricing!(given, Goal::Anywhere, |pricing| {
        let allowance = most.map(|most| pricing.allowance(most));
        (0..points.len()).try_for_each(|from| {
            add_legs(&mut found, query, (&points, from), (&pricing, allowance), budget)
        })
    })?;
    Ok(found)
}

fn add_legs<R: Weighted + ?Sized, P: PricingOf<R>>(
    found: &mut LegsOf<R>,
    query: &Query<R>,
    (points, from): (&Points<R::State>, usize),
    (pricing, allowance): (&P, Option<P::Sum>),
    budget: &mut Budget,
) -> Result<()> {
    // The search asks about each state once, as it settles it.
    let met = RefCell::new(Vec::new());
    let is_absorbing = &|state: &R::State| {
        let other = points.get_index_of(state).filter(|&point| point != from);
        other.map(|point| met.borrow_mut().push(point)).is_some()
    };
    let rules = Absorbing { rules: query.rules, is_absorbing };
    let onward = Query {
        rules: &rules,
        starts: [points[from].clone()].into(),
        limits: query.limits.clone(),
    };
    let before = budget.memory_left();
    let mut search = BestFirst::new(&onward, pricing, budget)?;
    search.frontier.allowance = allowance;
    search.run(None, Some(&mut |_, _| met.borrow().len() + 1 == points.len()), budget)?;
    budget.add_array::<Id>(search.tree.len())?;
    let transient = before - budget.memory_left();
    let mut met = met.take();
    met.sort_unstable();

    let is_missed = |state: &R::State| {
        points
            .get_index_of(state)
            .is_some_and(|point| point != from && met.binary_search(&point).is_err())
    };
    let may_have_missed =
        search.frontier.has_overflowed && allowance.is_none() && met.len() + 1 < points.len();
    if may_have_missed && is_reachable(&onward, pricing, Goal::Where(&is_missed), budget)? {
        return Err(cost_overflow::<R>());
    }

    let mut kept = vec![NONE; search.tree.len()];
    kept[0] = found.paths.add_root(points[from].clone(), budget)?;
    budget.reserve(&mut found.legs, met.len())?;
    for to in met {
        let Some(id) = search.tree.find(points[to]) else { continue };
        let end = keep_path(query.rules, &search.tree, id, (&mut found.paths, &mut kept), budget)?;
        found.legs.push(Leg { from, to, cost: pricing.to_cost(search.frontier.cost(id))?, end });
    }
    budget.release_memory(transient);
    budget.carry_states();
    Ok(())
}

/// Adds the part of the path to `end` that is new to `paths`, where `kept` has each state's node. Gives its node.
fn keep_path<R: Weighted + ?Sized>(
    rules: &R,
    tree: &Tree<Absorbing<R>>,
    end: Id,
    (paths, kept): (&mut PathTrees<R::State, R::Move>, &mut [Id]),
    budget: &mut Budget,
) -> Result<Id> {
    let mut new =
        Vec::from_iter(tree.nodes.ancestry(end).take_while(|&id| kept[id as usize] == NONE));
    new.reverse();
    let mut node =
        kept[new.first().map_or(end, |&first| tree.nodes.parents[first as usize]) as usize];
    let states =
        std::iter::once(paths.state(node)).chain(new.iter().map(|&id| &tree.states()[id as usize]));
    let price = |from: &_, label: &_, to: &_| rules.cost(from, label, to);
    let path =
        budget.scoped(|budget| Path::replay(rules, states.cloned().collect(), price, budget))?;
    check_real_costs(rules, &path, budget)?;
    let (states, labels) = path.into_parts();
    for ((id, label), state) in new.into_iter().zip(labels).zip(states.into_iter().skip(1)) {
        node = paths.add(node, label, state, budget)?;
        kept[id as usize] = node;
    }
    Ok(node)
}
