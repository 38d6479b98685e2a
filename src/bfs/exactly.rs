//! The states at the end of walks of one exact length.

use fixedbitset::FixedBitSet;

use super::Bfs;
use crate::limits::Budget;
use crate::store::{Adjacency, Explored, Explorer, Id};
use crate::{MoveSet, Result};

impl<R: MoveSet + ?Sized> Bfs<'_, R> {
    /// The states in which some walk of exactly `steps` moves ends, nearest first. A walk may
    /// revisit states, so this is more than the layer at that distance.
    ///
    /// The sets repeat sooner or later on a finite move set, so `steps` may be huge.
    ///
    /// ```
    /// use moveset::{bfs, from_fn};
    ///
    /// let line = from_fn(|&x: &i32, out| out.extend([((), x - 1), ((), x + 1)]));
    /// assert_eq!(bfs(&line, 0).reachable_in_exactly(2)?, [0, -2, 2]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn reachable_in_exactly(&self, steps: u64) -> Result<Vec<R::State>> {
        let budget = &mut self.query.begin(&[])?;
        if steps > self.within {
            return Ok(Vec::new());
        }
        let Explored { store, graph, starts } = Explorer::within(&self.query, steps, budget)?;
        let mut ends = match self.query.rules.is_reversible() && steps > 0 {
            true => by_parity(&graph, starts, steps),
            false => by_stepping(&graph, starts, steps, budget)?,
        };
        ends.sort_unstable();
        Ok(ends.into_iter().map(|node| store.states()[node as usize].clone()).collect())
    }
}

/// Where moves can be undone, a walk can waste two moves at will, so only its parity matters.
fn by_parity(graph: &Adjacency, starts: Id, steps: u64) -> Vec<Id> {
    let mut seen = [(); 2].map(|()| FixedBitSet::with_capacity(graph.nodes()));
    let mut layer = Vec::from_iter(0..starts);
    for step in 1..=steps {
        let targets = layer.iter().flat_map(|&from| graph.neighbours(from));
        layer = targets.filter(|&to| !seen[step as usize % 2].put(to as usize)).collect();
        if layer.is_empty() {
            break;
        }
    }
    seen[steps as usize % 2].ones().map(|node| node as Id).collect()
}

fn by_stepping(graph: &Adjacency, starts: Id, steps: u64, budget: &mut Budget) -> Result<Vec<Id>> {
    let (mut now, mut next) = (Vec::from_iter(0..starts), Vec::new());
    let mut members = FixedBitSet::with_capacity(graph.nodes());
    // Brent's cycle detection: each set is compared with the one at the last power of two.
    let (mut landmark, mut landmark_step) = (now.clone(), 0);
    let (mut step, mut last) = (0, steps);
    while step < last {
        now.iter().for_each(|&from| members.remove(from as usize));
        let mut work = 1;
        for &from in &now {
            work += graph.row(from).len() as u64;
            next.extend(graph.neighbours(from).filter(|&to| !members.put(to as usize)));
        }
        now.clear();
        std::mem::swap(&mut now, &mut next);
        step += 1;
        if now.len() == landmark.len() && landmark.iter().all(|&node: &Id| members[node as usize]) {
            last = step + (last - step) % (step - landmark_step);
        } else if step.is_power_of_two() {
            (landmark, landmark_step) = (now.clone(), step);
        }
        budget.set_depth(step);
        budget.spend(work)?;
    }
    Ok(now)
}
