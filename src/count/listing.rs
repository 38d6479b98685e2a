//! The walks themselves: the explored graph, unrolled once for each step.

use super::Walks;
use crate::digraph::{Diagram, lift};
use crate::number::Total;
use crate::store::{Id, NONE};
use crate::{MoveSet, PathSet, Result};

impl<R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'_, R, F> {
    /// The walks of exactly `steps` moves, to iterate over, index or sample.
    ///
    /// # Errors
    /// As for [`walks`](crate::walks).
    ///
    /// # Complexity
    /// O(k·m) time and memory, however many walks there are; see [`walks`](crate::walks).
    ///
    /// ```
    /// use moveset::{from_fn, walks};
    ///
    /// let stairs = from_fn(|&step: &u32, out| out.extend([(1, step + 1), (2, step + 2)]));
    /// let climbs = walks(&stairs, 0).to(&4).paths(3)?;
    /// let strides: Vec<_> = climbs.iter().map(|path| path.moves().to_vec()).collect();
    /// assert_eq!(strides, [[1, 1, 2], [1, 2, 1], [2, 1, 1]]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn paths(&self, steps: u64) -> Result<PathSet<R::State, R::Move>> {
        self.ask(|problem, budget| {
            let depth = if problem.query.rules_out(problem.goal) { 0 } else { steps };
            let (states, mut network, labels) =
                problem.explore(depth, |_, label, _| label, budget)?;
            if steps >= network.order.len() as u64 {
                network.find_transients(budget)?;
            }
            let has_walks = network.may_end_after(steps);
            if has_walks {
                budget.check_estimate(steps as f64, 32.0 * steps as f64, "take fewer steps")?;
            }
            let (mut state_of, multiplicities): (Vec<Id>, Vec<u64>) =
                network.starts.iter().copied().unzip();
            let mut diagram = Diagram::new(state_of.len());
            // Each state's latest node, which is in the layer being made if it is past the one before.
            budget.add_array::<Id>(states.len())?;
            let mut latest = vec![NONE; states.len()];
            let mut layer = 0..if has_walks { state_of.len() as Id } else { 0 };
            for step in 0..if has_walks { steps } else { 0 } {
                for node in layer.clone() {
                    let from = state_of[node as usize];
                    let moves =
                        network.out.row(from).iter().zip(&labels[network.out.edge_numbers(from)]);
                    diagram.reserve(moves.len(), budget)?;
                    budget.reserve(&mut state_of, moves.len())?;
                    budget.spend(1 + moves.len() as u64)?;
                    let is_in_time = |to: Id| {
                        to != NONE && u64::from(network.to_goal[to as usize]) < steps - step
                    };
                    for (&to, label) in moves.filter(|&(&to, _)| is_in_time(to)) {
                        let target = &mut latest[to as usize];
                        if (layer.end..NONE).contains(target) {
                            diagram.add(node, label.clone(), *target);
                        } else {
                            *target = state_of.len() as Id;
                            state_of.push(to);
                            diagram.replace(node, label.clone(), *target);
                        }
                    }
                }
                layer = layer.end..state_of.len() as Id;
                budget.set_depth(step);
            }
            let ends: Vec<Id> = layer
                .filter(|&node| network.to_goal[state_of[node as usize] as usize] == 0)
                .collect();
            let (source, total) = ((problem.query.rules, &states[..]), Total::Whole(steps.into()));
            let state = |node: Id| state_of[node as usize];
            let set = diagram.into_paths(source, state, (&multiplicities, &ends), total, budget)?;
            lift(set, self.query.rules, self.weighted_starts(), |_, _, _| 0u8, budget)
        })
    }
}
