//! The states at the end of walks of one exact length.

use fixedbitset::FixedBitSet;

use super::Bfs;
use crate::digraph::{Digraph, Explorer, no_data};
use crate::limits::{Allowance, Budget};
use crate::query::Goal;
use crate::store::{HeapEstimate, Id};
use crate::{MoveSet, Result};

impl<R: MoveSet + ?Sized> Bfs<'_, R> {
    /// The states in which some walk of exactly `steps` moves ends, nearest first. A walk may revisit states, so
    /// these can include states whose distance is less than `steps`. The list is empty if `steps` is above the depth
    /// given to [`within`](Self::within).
    ///
    /// On a finite move set the answers for 0, 1, 2, … moves repeat sooner or later. Repeats are skipped, so `steps`
    /// may be huge.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// O(n log n + t·(n + m)), where t is `steps` or, if less, the number of moves until the answers repeat; see
    /// [`bfs`](crate::bfs). For a reversible move set, t is 1.
    ///
    /// ```
    /// use moveset::{bfs, from_fn};
    ///
    /// let line = from_fn(|&x: &i32, out| out.extend([((), x - 1), ((), x + 1)]));
    /// assert_eq!(bfs(&line, 0).reachable_in_exactly(2)?, [0, -2, 2]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn reachable_in_exactly(&self, steps: u64) -> Result<Vec<R::State>> {
        self.query.run(Goal::Anywhere, |budget| {
            if steps > self.within {
                return Ok(Vec::new());
            }
            let mut explorer = Explorer::new(&self.query, self.threads, no_data, budget)?;
            explorer.explore(steps, usize::MAX, budget)?;
            let starts = explorer.starts;
            let (states, graph, _) = explorer.finish(budget)?;
            budget.add_array::<[Id; 4]>(states.len())?;
            let mut ends = match self.query.rules.is_reversible() && steps > 0 {
                true => by_parity(&graph, starts, steps, budget)?,
                false => by_stepping(&graph, Vec::from_iter(0..starts), steps, true, budget)?,
            };
            ends.sort_unstable();
            budget.add_memory(HeapEstimate::of_many(&states[states.len() - 1], ends.len()))?;
            Ok(ends.into_iter().map(|node| states[node as usize].clone()).collect())
        })
    }
}

/// Where moves can be undone, a walk can waste two moves at will, so only its parity matters.
fn by_parity(graph: &Digraph, starts: Id, steps: u64, budget: &mut Budget) -> Result<Vec<Id>> {
    let movable = (0..starts).filter(|&start| !graph.row(start).is_empty());
    let lengths = graph.residues(movable, [1, 2], steps, budget)?;
    Ok((0..graph.nodes() as Id).filter(|&node| lengths.contains(node, steps)).collect())
}

/// A set that has stopped growing goes round several cycles, and repeats only with the least common
/// multiple of their lengths. If it `may_split`, its members are then tried alone.
fn by_stepping(
    graph: &Digraph,
    mut now: Vec<Id>,
    steps: u64,
    may_split: bool,
    budget: &mut Budget,
) -> Result<Vec<Id>> {
    let mut next = Vec::new();
    let mut work = 0;
    let mut members = FixedBitSet::with_capacity(graph.nodes());
    // Brent's cycle detection: each set is compared with the one at the last power of two.
    let (mut landmark, mut landmark_step) = (now.clone(), 0);
    let (mut step, mut last) = (0, steps);
    while step < last {
        now.iter().for_each(|&from| members.remove(from as usize));
        for &from in &now {
            work += graph.row(from).len() as u64 + 1;
            budget.spend(graph.row(from).len() as u64)?;
            next.extend(graph.neighbours(from).filter(|&to| !members.put(to as usize)));
        }
        now.clear();
        std::mem::swap(&mut now, &mut next);
        step += 1;
        if now.len() == landmark.len() && landmark.iter().all(|&node: &Id| members[node as usize]) {
            last = step + (last - step) % (step - landmark_step);
        } else if step.is_power_of_two() {
            let has_settled = step > 4 * graph.nodes() as u64 && now.len() <= landmark.len();
            if may_split && has_settled {
                let allowance = Allowance { work: 2 * work, ..Allowance::ALL };
                let apart = |side: &mut _| each_alone(graph, &now, last - step, side);
                if let Ok(ends) = budget.probe(allowance, apart)? {
                    return Ok(ends);
                }
            }
            (landmark, landmark_step) = (now.clone(), step);
        }
        budget.set_depth(step);
        budget.spend(1)?;
    }
    Ok(now)
}

fn each_alone(graph: &Digraph, starts: &[Id], steps: u64, budget: &mut Budget) -> Result<Vec<Id>> {
    let mut all = FixedBitSet::with_capacity(graph.nodes());
    for &start in starts {
        budget.spend(graph.nodes() as u64 / 512)?;
        let ends = by_stepping(graph, vec![start], steps, false, budget)?;
        all.extend(ends.into_iter().map(|end| end as usize));
    }
    Ok(all.ones().map(|end| end as Id).collect())
}
