//! Proving from a short count that a long one overflows.
//!
//! Take a state that lies d moves from a start, on a cycle of c moves. Each walk of s moves from that
//! state gives a walk of d + s + c, d + s + 2c, … moves from the start, with the same end.

use super::plan::{Job, Question};
use super::problem::Problem;
use crate::digraph::{Digraph, Explorer, no_data};
use crate::limits::{Allowance, Budget};
use crate::number::Cap;
use crate::query::Query;
use crate::store::Id;
use crate::{Error, MoveSet, Result};

/// The lengths tried are the powers of two between these, up to a quarter of the length asked for.
const SHORTEST: u64 = 64;
const LONGEST: u64 = 4096;

/// A fraction of a second.
const ALLOWANCE: Allowance = Allowance { states: 1 << 20, bytes: 1 << 28, work: 30_000_000 };

/// Cycles are first looked for among about this many states and moves near the starts.
const NEARBY: usize = 512;

const MOST_PIVOTS: usize = 4;

/// A query from a state on a cycle, its distance from the starts, and the length of the cycle.
type Pivot<'r, R> = (Query<'r, R>, u64, u64);

impl<'a, R: MoveSet + ?Sized> Problem<'a, R> {
    /// Fails with `CountOverflow` if a shorter count proves that, within a small allowance.
    #[inline]
    pub fn probe_overflow(&self, job: Job, budget: &mut Budget) -> Result<()> {
        if job.steps < 4 * SHORTEST || job.arithmetic.cap().is_none() {
            return Ok(());
        }
        match budget.probe(ALLOWANCE, |side| side.scoped(|side| self.try_shorter(job, side)))? {
            Err(overflow @ Error::CountOverflow { .. }) => Err(overflow),
            _ => Ok(()),
        }
    }

    #[cold]
    fn try_shorter(&self, job: Job, budget: &mut Budget) -> Result<()> {
        let pivots = match job.question {
            Question::AtMost | Question::Series => vec![(self.query.clone(), 0, 1)],
            Question::Exactly | Question::Table => {
                budget.scoped(|budget| self.pivots(job.steps / 4, budget))?
            }
        };
        for length in
            (SHORTEST.ilog2()..=LONGEST.min(job.steps / 4).ilog2()).map(|power| 1 << power)
        {
            for (query, depth, cycle) in &pivots {
                let shorter = Job { steps: length + (job.steps - depth - length) % cycle, ..job };
                let problem = Problem { query, multiplicities: &[], ..*self };
                let answer = budget.scoped(|budget| problem.solve_in_groups(shorter, budget))?;
                answer.counts().try_for_each(|count| Cap::check(job.arithmetic.cap(), count))?;
            }
        }
        Ok(())
    }

    /// The first few pivots within `depth` moves.
    fn pivots(&self, depth: u64, budget: &mut Budget) -> Result<Vec<Pivot<'a, R>>> {
        let mut explorer = Explorer::new(self.query, self.threads, no_data, budget)?;
        let mut size = NEARBY;
        loop {
            explorer.explore(depth, size, budget)?;
            let is_complete = !explorer.search.is_short_of(depth);
            let states = explorer.search.tree.states();
            let pivots = budget.scoped(|budget| {
                nearest_on_cycles(&explorer.record.graph.copy(states.len(), budget)?, budget)
            })?;
            if is_complete || !pivots.is_empty() {
                let pivot = |(node, cycle): (Id, u64)| {
                    let query = self.query.with_starts([states[node as usize].clone()].into());
                    (query, explorer.search.depth_of(node), cycle)
                };
                return Ok(pivots.into_iter().map(pivot).collect());
            }
            size *= 4;
        }
    }
}

/// The first few nodes on cycles, each with its shortest cycle. One that another leads to would add
/// nothing, and is left out.
fn nearest_on_cycles(graph: &Digraph, budget: &mut Budget) -> Result<Vec<(Id, u64)>> {
    let components = graph.components(&graph.reversed(budget)?, budget)?;
    let mut is_candidate = vec![false; graph.nodes()];
    graph.for_each_edge(budget, |from, to| {
        is_candidate[from as usize] |= components[from as usize] == components[to as usize];
    })?;
    let mut pivots = Vec::new();
    while pivots.len() < MOST_PIVOTS
        && let Some(node) = is_candidate.iter().position(|&is_candidate| is_candidate)
    {
        let (reached, onward) = graph.breadth_first(graph.neighbours(node as Id), budget)?;
        reached.iter().for_each(|&other| is_candidate[other as usize] = false);
        pivots.push((node as Id, u64::from(onward[node]) + 1));
    }
    Ok(pivots)
}
