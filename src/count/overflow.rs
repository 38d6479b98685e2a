//! Proving from a short count that a long one overflows.
//!
//! Take a state that lies d moves from a start, on a cycle of c moves. Each walk of s moves from that
//! state gives a walk of d + s + c, d + s + 2c, … moves from the start, with the same end.

use petgraph::Graph;
use petgraph::algo::kosaraju_scc;

use super::{Goal, Lengths, Walks};
use crate::limits::{Allowance, Budget};
use crate::store::{Adjacency, Explorer, Id, Query};
use crate::{Error, MoveSet, Result};

/// The lengths tried are the powers of two between these, up to a quarter of the length asked for.
const SHORTEST: u64 = 64;
const LONGEST: u64 = 4096;

/// A fraction of a second.
const ALLOWANCE: Allowance = Allowance { states: 1 << 20, bytes: 1 << 28, work: 30_000_000 };

/// Cycles are first looked for among about this many states near the starts.
const NEARBY: usize = 256;

const MOST_PIVOTS: usize = 4;

type Probe<'r, 'p, R> = Walks<'r, R, &'p dyn Fn(&<R as MoveSet>::State) -> bool>;

/// Counts at a shorter length, and fails with `CountOverflow` if that overflows.
type Shorter<'a, 'r, R> = &'a dyn Fn(&Probe<'r, '_, R>, u64, &mut Budget) -> Result<()>;

impl<'r, R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'r, R, F> {
    /// Fails with `CountOverflow` if a `shorter` count proves that, within a small allowance.
    #[inline]
    pub(super) fn probe_overflow(
        &self,
        steps: u64,
        lengths: Lengths,
        budget: &mut Budget,
        shorter: Shorter<'_, 'r, R>,
    ) -> Result<()> {
        if steps < 4 * SHORTEST {
            return Ok(());
        }
        match budget.probe(ALLOWANCE, |budget| self.try_shorter(steps, lengths, budget, shorter))? {
            Err(overflow @ Error::CountOverflow { .. }) => Err(overflow),
            _ => Ok(()),
        }
    }

    #[cold]
    fn try_shorter(
        &self,
        steps: u64,
        lengths: Lengths,
        budget: &mut Budget,
        shorter: Shorter<'_, 'r, R>,
    ) -> Result<()> {
        let is_goal = |state: &R::State| self.is_goal(state);
        let goal = match &self.goal {
            Goal::Anywhere => Goal::Anywhere,
            Goal::At(goal) => Goal::At(goal.clone()),
            Goal::Where(_) => Goal::Where(&is_goal as &dyn Fn(&R::State) -> bool),
        };
        let probe = |query| Walks { query, goal: goal.clone() };
        let pivots = match lengths {
            Lengths::AtMost => vec![(self.query.clone(), 0, 1)],
            Lengths::Exactly => self.pivots(steps / 4, budget)?,
        };
        for length in (SHORTEST.ilog2()..=LONGEST.min(steps / 4).ilog2()).map(|power| 1 << power) {
            for (query, depth, cycle) in &pivots {
                if let Some(rest) = steps.checked_sub(depth + length) {
                    shorter(&probe(query.clone()), length + rest % cycle, budget)?;
                }
            }
        }
        Ok(())
    }

    /// Queries from states on cycles within `depth` moves, each with its distance from the starts and
    /// the length of its cycle.
    fn pivots(&self, depth: u64, budget: &mut Budget) -> Result<Vec<(Query<'r, R>, u64, u64)>> {
        let mut explorer = Explorer::new(&self.query, budget)?;
        let mut wanted = NEARBY;
        loop {
            while explorer.is_short_of(depth) && explorer.states().len() < wanted {
                explorer.deepen(budget)?;
            }
            let mut graph = explorer.graph().clone();
            graph.end_rows(explorer.states().len());
            budget.spend(16 * graph.edges() as u64)?;
            let pivots = nearest_on_cycles(&graph);
            if !pivots.is_empty() || !explorer.is_short_of(depth) {
                let (_, depths) = graph.breadth_first(0..explorer.starts());
                let query = |(node, cycle): (Id, u64)| {
                    let starts = [explorer.states()[node as usize].clone()].into();
                    (Query { starts, ..self.query.clone() }, depths[node as usize].into(), cycle)
                };
                return Ok(pivots.into_iter().map(query).collect());
            }
            wanted = 4 * explorer.states().len();
        }
    }
}

/// The first few nodes on cycles, each with its shortest cycle. One that another leads to would add
/// nothing, and is left out.
fn nearest_on_cycles(graph: &Adjacency) -> Vec<(Id, u64)> {
    let mut is_candidate = vec![false; graph.nodes()];
    for component in kosaraju_scc(&Graph::<(), ()>::from_edges(graph.pairs())) {
        let first = component[0].index() as Id;
        let has_cycle = component.len() > 1 || graph.row(first).contains(&first);
        component.iter().for_each(|node| is_candidate[node.index()] = has_cycle);
    }
    let next = || {
        let node = is_candidate.iter().position(|&is_candidate| is_candidate)?;
        let (reached, onward) = graph.breadth_first(graph.neighbours(node as Id));
        reached.iter().for_each(|&other| is_candidate[other as usize] = false);
        Some((node as Id, u64::from(onward[node]) + 1))
    };
    std::iter::from_fn(next).take(MOST_PIVOTS).collect()
}
