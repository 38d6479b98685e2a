//! Whether a count grows exponentially or only as a polynomial, read off the graph.
//!
//! A strongly connected component *branches* if it is more than one simple cycle. Walks through it can
//! choose again and again, so they multiply; but with period p it serves only lengths in some classes
//! modulo p. A branching component that cannot serve the length asked for is cut out.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use num_integer::Integer;

use super::network::Network;
use super::plan::{Job, Question};
use crate::Result;
use crate::limits::Budget;
use crate::store::Id;

pub enum Growth {
    Exponential,
    /// At most of this degree.
    Polynomial(usize),
}

/// Finds the growth of the count, and cuts the branching components that do not add to it.
pub fn analyse(network: &mut Network, job: Job, budget: &mut Budget) -> Result<Growth> {
    let nodes = network.out.nodes();
    let components = network.out.components(&network.into, budget)?;
    let roots = || (0..nodes as Id).filter(|&node| components[node as usize] == node);
    let (by_period, cycles) = budget.scoped(|budget| {
        let mut inner = network.out.copy(0, budget)?;
        inner.retain(budget, |from, to| components[from as usize] == components[to as usize])?;
        let (_, levels) = inner.breadth_first(roots(), budget)?;
        // For each component: its period, and its edges less its nodes.
        budget.add_array::<(u32, i64)>(nodes)?;
        let mut shapes = vec![(0u32, 0i64); nodes];
        components.iter().for_each(|&root| shapes[root as usize].1 -= 1);
        inner.for_each_edge(budget, |from, to| {
            let (period, excess) = &mut shapes[components[from as usize] as usize];
            *period = period.gcd(&(levels[from as usize] + 1 - levels[to as usize]));
            *excess += 1;
        })?;
        let mut by_period = BTreeMap::<u32, Vec<Id>>::new();
        for root in roots().filter(|&root| shapes[root as usize].1 > 0) {
            by_period.entry(shapes[root as usize].0).or_default().push(root);
        }
        Result::<_>::Ok((by_period, roots().filter(|&root| shapes[root as usize].1 == 0).count()))
    })?;
    if matches!(job.question, Question::AtMost | Question::Series) && !by_period.is_empty() {
        return Ok(Growth::Exponential);
    }

    let mut is_cut = FixedBitSet::with_capacity(nodes);
    let mut growth = Growth::Polynomial(cycles);
    for (period, branching) in by_period {
        let (common, modulus) = (network.period, u64::from(period));
        let is_in_phase =
            |&goal: &Id| network.phase_of(goal) as u64 == job.steps % u64::from(common);
        let goals = network.goals.iter().copied().filter(is_in_phase);
        budget.scoped(|budget| {
            let before =
                network.out.residues(network.start_nodes(), [common, period], u64::MAX, budget)?;
            let after = network.into.residues(goals, [common, period], u64::MAX, budget)?;
            for root in branching {
                let mut lengths = (network.phase_of(root) as u64..modulus).step_by(common as usize);
                let rest = |used: u64| job.steps % modulus + modulus - used;
                if lengths
                    .any(|used| before.contains(root, used) && after.contains(root, rest(used)))
                {
                    growth = Growth::Exponential;
                } else {
                    is_cut.insert(root as usize);
                }
            }
            Result::<_>::Ok(())
        })?;
    }
    if !is_cut.is_clear() {
        let is_kept = |node: Id| !is_cut[components[node as usize] as usize];
        let mut out = std::mem::take(&mut network.out);
        out.retain(budget, |from, to| is_kept(from) && is_kept(to))?;
        let layers = out.breadth_first(network.start_nodes(), budget)?;
        let (starts, goals) = (network.starts.clone(), network.goals.clone());
        *network = Network::new(out, layers, starts, goals, job.steps, budget)?;
    }
    Ok(growth)
}

/// A number of bits that an exponential count at `steps` is sure to reach.
///
/// With n nodes, a walk reaches the component and the goal in the right class within 2n² moves, and the
/// component pads any length past n² + 2n. The rest is a free choice between two loops of at most 2n.
pub fn proved_bits(network: &Network, steps: u64) -> u128 {
    let n = network.order.len().max(1) as u128;
    u128::from(steps).saturating_sub(3 * n * n + 2 * n) / (2 * n)
}
