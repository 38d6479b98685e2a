//! The walks themselves: the explored graph, unrolled once for each step.

use super::Walks;
use crate::path::Diagram;
use crate::store::{Adjacency, Explored, Id, NONE};
use crate::{MoveSet, PathSet, Resource, Result};

impl<R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'_, R, F> {
    /// The walks of exactly `steps` moves, to iterate over, index or sample.
    ///
    /// # Complexity
    /// Time and memory in proportion to `steps` times the moves that are in reach.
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
        let budget = &mut self.begin()?;
        let Explored { store, graph, starts } = self.explore_all(steps, budget)?;
        let goals =
            (0..graph.nodes() as Id).filter(|&node| self.is_goal(&store.states()[node as usize]));
        let (_, to_goal) = graph.reversed().breadth_first(goals);
        let (mut unrolled, mut state_of) = (Adjacency::default(), Vec::from_iter(0..starts));
        // Each state's latest node, which is in the layer being made if it is past the one before.
        let mut latest = vec![NONE; graph.nodes()];
        for step in 0..steps {
            let layer = unrolled.nodes()..state_of.len();
            if layer.is_empty() {
                break;
            }
            if step == graph.nodes() as u64 {
                // Walks this long have found a cycle, so no layer will be empty.
                budget.check_estimate(steps as f64, 32.0 * steps as f64, "take fewer steps")?;
            }
            for node in layer.clone() {
                let row = graph.row(state_of[node]);
                if state_of.len() + row.len() >= NONE as usize {
                    return Err(budget.exceeded(Resource::States));
                }
                unrolled.push_row(row.iter().map(|&to| {
                    if to_goal[to as usize] == NONE
                        || u64::from(to_goal[to as usize]) >= steps - step
                    {
                        return NONE;
                    }
                    if !(layer.end..state_of.len()).contains(&(latest[to as usize] as usize)) {
                        latest[to as usize] = state_of.len() as Id;
                        state_of.push(to);
                    }
                    latest[to as usize]
                }));
                budget.spend(1 + row.len() as u64)?;
                budget.check_memory(3 * unrolled.bytes())?;
            }
            budget.set_depth(step);
        }
        let last_layer = unrolled.nodes() as Id;
        unrolled.end_rows(state_of.len());
        budget.add_memory(2 * unrolled.bytes())?;
        let is_end =
            &|node: Id| node >= last_layer && to_goal[state_of[node as usize] as usize] == 0;
        let diagram = Diagram {
            graph: unrolled,
            roots: starts,
            state_of: &|node| state_of[node as usize],
            is_end,
        };
        PathSet::new(self.query.rules, store.states(), diagram, &self.query.limits, budget)
    }
}
