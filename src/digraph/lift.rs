//! From a set of paths through classes to the real paths.

use std::cmp::Ordering;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::Diagram;
use crate::limits::Budget;
use crate::move_set::{check_class, class_of, has_symmetry};
use crate::path::PathSetOf;
use crate::store::{HeapEstimate, Id};
use crate::{Cost, MoveSet, MoveSetExt, Result};

/// Its entries in the two sets, which may be half empty.
const BYTES_PER_NODE: u64 = 96;

/// The paths from `starts`, each as often as it says, that follow the classes of a path in `set`.
///
/// A node is one of `set` with a real state. It has as many moves into each class as that one has, and they
/// are its cheapest.
pub fn lift<'s, R: MoveSet<State: 's> + ?Sized, C: Cost>(
    set: PathSetOf<R>,
    rules: &R,
    starts: impl Iterator<Item = (&'s R::State, u64)>,
    cost: impl Fn(&R::State, &R::Move, &R::State) -> C,
    budget: &mut Budget,
) -> Result<PathSetOf<R>> {
    if !has_symmetry(rules) || set.is_empty() {
        return Ok(set);
    }
    let class = |node: Id| &set.states[set.nodes[node as usize].state as usize];
    let mut states = IndexSet::<R::State, RandomState>::default();
    let mut nodes = IndexSet::<(Id, Id), RandomState>::default();

    let roots = HashMap::from_iter(set.roots.iter().map(|&(root, _)| (class(root), root)));
    let mut multiplicities = Vec::new();
    for (start, times) in starts {
        if let Some(&root) = roots.get(&*class_of(rules, start))
            && nodes.insert((root, states.insert_full(start.clone()).0 as Id))
        {
            multiplicities.push(times);
        }
    }

    let mut diagram = Diagram::new(nodes.len());
    let mut ends = Vec::new();
    let mut from = 0;
    while let Some(&(node, state)) = nodes.get_index(from as usize) {
        let (node, here) = (&set.nodes[node as usize], states[state as usize].clone());
        ends.extend(node.is_end.then_some(from));
        let mut wanted = HashMap::<&R::State, (Id, usize)>::default();
        for &(_, to) in set.edges_of(node) {
            wanted.entry(class(to)).or_insert((to, 0)).1 += 1;
        }
        let mut moves = Vec::new();
        if !wanted.is_empty() {
            check_class(rules, &here, &cost, |state| rules.describe(state))?;
            moves.extend(
                rules
                    .try_moves_from(&here)?
                    .map(|(label, to)| (cost(&here, &label, &to), label, to)),
            );
        }
        budget.spend(1 + moves.len() as u64)?;
        diagram.reserve(moves.len(), budget)?;

        let mut by_cost = Vec::from_iter(0..moves.len());
        by_cost.sort_by(|&a, &b| moves[a].0.partial_cmp(&moves[b].0).unwrap_or(Ordering::Equal));
        let mut targets = vec![None; moves.len()];
        for position in by_cost {
            if let Some((to, left @ 1..)) = wanted.get_mut(&*class_of(rules, &moves[position].2)) {
                *left -= 1;
                targets[position] = Some(*to);
            }
        }
        for ((_, label, state), target) in moves.into_iter().zip(targets) {
            let Some(target) = target else { continue };
            let bytes = 2 * HeapEstimate::of_many(&state, 1) + BYTES_PER_NODE;
            match nodes.insert_full((target, states.insert_full(state).0 as Id)) {
                (to, false) => diagram.add(from, label, to as Id),
                (to, true) => {
                    budget.add_memory(bytes)?;
                    diagram.replace(from, label, to as Id);
                }
            }
        }
        from += 1;
    }
    let states = Vec::from_iter(states);
    let state_of = |node: Id| nodes[node as usize].1;
    diagram.into_paths((rules, &states), state_of, (&multiplicities, &ends), set.total, budget)
}
