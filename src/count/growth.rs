//! Whether a count grows exponentially or only as a polynomial, read off the graph.
//!
//! A *tangle* is a strongly connected part that is more than one simple cycle. Walks through it can
//! choose again and again, so they multiply; but with period p it serves only lengths in some classes
//! modulo p. A tangle that cannot serve the length asked for is cut out.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use num_integer::Integer;
use petgraph::Graph;
use petgraph::algo::kosaraju_scc;

use super::Lengths;
use super::network::Network;
use crate::Result;
use crate::limits::Budget;
use crate::store::{Adjacency, Id, NONE};

pub enum Growth {
    Exponential,
    /// At most of this degree.
    Polynomial(usize),
}

/// Finds the growth of the count at `steps`, and cuts the tangles that do not add to it.
pub fn analyse(
    network: &mut Network,
    steps: u64,
    lengths: Lengths,
    budget: &mut Budget,
) -> Result<Growth> {
    let nodes = network.out.nodes();
    budget.check_memory(24 * (network.edges + 3 * nodes) as u64)?;
    budget.spend(4 * network.edges as u64)?;
    let (mut part_of, mut levels) = (vec![NONE; nodes], vec![NONE; nodes]);
    let (mut tangles, mut cycles) = (BTreeMap::<u32, Vec<Vec<Id>>>::new(), 0);
    for (part, number) in
        kosaraju_scc(&Graph::<(), ()>::from_edges(network.out.pairs())).into_iter().zip(0..)
    {
        part.iter().for_each(|node| part_of[node.index()] = number);
        let (mut members, mut period, mut edges) = (vec![part[0].index() as Id], 0u32, 0);
        levels[part[0].index()] = 0;
        for next in 0..part.len() {
            let from = members[next];
            for to in network.out.neighbours(from).filter(|&to| part_of[to as usize] == number) {
                if levels[to as usize] == NONE {
                    levels[to as usize] = levels[from as usize] + 1;
                    members.push(to);
                }
                (period, edges) =
                    (period.gcd(&(levels[from as usize] + 1 - levels[to as usize])), edges + 1);
            }
        }
        if edges > part.len() {
            tangles.entry(period).or_default().push(members);
        }
        cycles += usize::from(edges == part.len());
    }

    let (mut is_cut, mut growth) = (FixedBitSet::with_capacity(nodes), Growth::Polynomial(cycles));
    for (period, tangles) in tangles {
        let period = if lengths == Lengths::AtMost { 1 } else { period as usize };
        let before = residues(&network.out, &network.starts, period, budget)?;
        let after = residues(&network.into, &network.goals, period, budget)?;
        for tangle in tangles {
            let (first, wanted) = (tangle[0] as usize * period, (steps % period as u64) as usize);
            if (0..period).any(|used| {
                before[first + used] && after[first + (period + wanted - used) % period]
            }) {
                growth = Growth::Exponential;
            } else {
                is_cut.extend(tangle.into_iter().map(|node| node as usize));
            }
        }
    }
    if !is_cut.is_clear() {
        let mut out = std::mem::take(&mut network.out);
        out.retain(|from, to| !is_cut[from as usize] && !is_cut[to as usize]);
        *network = Network::new(out, network.starts.clone(), network.goals.clone(), steps);
    }
    Ok(growth)
}

/// Bit `node × period + r` says that a walk from `roots` to the node has length r modulo `period`.
fn residues(
    graph: &Adjacency,
    roots: &[Id],
    period: usize,
    budget: &mut Budget,
) -> Result<FixedBitSet> {
    let bits = graph.nodes() as u64 * period as u64;
    budget.check_memory(bits / 4)?;
    let mut reached = FixedBitSet::with_capacity(bits as usize);
    let (mut layer, mut residue) = (roots.to_vec(), 0);
    layer.iter().for_each(|&root| reached.insert(root as usize * period));
    while !layer.is_empty() {
        residue = (residue + 1) % period;
        budget.spend(layer.iter().map(|&from| graph.row(from).len() as u64).sum())?;
        let targets = layer.iter().flat_map(|&from| graph.neighbours(from));
        layer = targets.filter(|&to| !reached.put(to as usize * period + residue)).collect();
    }
    Ok(reached)
}

/// A number of bits that an exponential count at `steps` is sure to reach.
///
/// With n nodes, a walk reaches the tangle and the goal in the right class within 2n² moves, and the
/// tangle pads any length past n² + 2n. The rest is a free choice between two loops of at most 2n.
pub fn proved_bits(network: &Network, steps: u64) -> u128 {
    let n = network.order.len().max(1) as u128;
    u128::from(steps).saturating_sub(3 * n * n + 2 * n) / (2 * n)
}
