//! Distances, components and orders on a [`Digraph`].
//!
//! They drive petgraph's walkers a node at a time, so that the budget can stop them.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use petgraph::visit::{Bfs, Dfs, DfsPostOrder, Visitable};

use super::Digraph;
use crate::Result;
use crate::limits::Budget;
use crate::store::{Id, NONE};

impl Digraph {
    /// The nodes that `roots` lead to in breadth-first order, and each node's depth or [`NONE`].
    pub fn breadth_first(
        &self,
        roots: impl IntoIterator<Item = Id>,
        budget: &mut Budget,
    ) -> Result<(Vec<Id>, Vec<u32>)> {
        budget.add_array::<[u32; 2]>(self.nodes())?;
        let mut search = Bfs { stack: VecDeque::with_capacity(32), discovered: self.visit_map() };
        search
            .stack
            .extend(roots.into_iter().filter(|&root| !search.discovered.put(root as usize)));
        let mut order = Vec::with_capacity(self.nodes());
        let mut depths = vec![NONE; self.nodes()];
        for depth in 0.. {
            let layer = search.stack.len();
            for node in std::iter::from_fn(|| search.next(self)).take(layer) {
                depths[node as usize] = depth;
                self.pay_for(order.len() as Id, budget)?;
                order.push(node);
            }
            if layer == 0 {
                break;
            }
        }
        Ok((order, depths))
    }

    /// For each node, the node that stands for its strongly connected component (Kosaraju).
    pub fn components(&self, reversed: &Self, budget: &mut Budget) -> Result<Vec<Id>> {
        budget.check_memory(12 * self.nodes() as u64 + 4 * self.edges() as u64)?;
        budget.add_array::<Id>(self.nodes())?;
        let mut finished = Vec::with_capacity(self.nodes());
        let mut forward = DfsPostOrder::empty(self);
        for root in 0..self.nodes() as Id {
            forward.move_to(root);
            while let Some(node) = forward.next(self) {
                self.pay_for(finished.len() as Id, budget)?;
                finished.push(node);
            }
        }
        let mut components = vec![NONE; self.nodes()];
        let mut backward = Dfs::empty(reversed);
        for &root in finished.iter().rev() {
            backward.move_to(root);
            while let Some(node) = backward.next(reversed) {
                components[node as usize] = root;
                self.pay_for(node, budget)?;
            }
        }
        Ok(components)
    }

    /// The nodes that no cycle leads to, each before its targets, and the longest walk from `roots` to
    /// each node, or [`NONE`] past a cycle. The roots must lead to every node that has a move.
    ///
    /// This is Kahn's algorithm. petgraph's `Topo` looks through a node's sources once for each of them.
    pub fn topological(&self, roots: &[Id], budget: &mut Budget) -> Result<(Vec<Id>, Vec<u32>)> {
        budget.add_array::<[u32; 3]>(self.nodes())?;
        let mut waiting = vec![0u32; self.nodes()];
        self.for_each_edge(budget, |_, to| waiting[to as usize] += 1)?;
        let mut order: Vec<Id> =
            roots.iter().copied().filter(|&root| waiting[root as usize] == 0).collect();
        let mut longest = vec![NONE; self.nodes()];
        order.iter().for_each(|&root| longest[root as usize] = 0);
        let mut next = 0;
        while let Some(&from) = order.get(next) {
            for to in self.neighbours(from) {
                waiting[to as usize] -= 1;
                if waiting[to as usize] == 0 {
                    // The order is by longest walk, so the last source has the longest.
                    longest[to as usize] = longest[from as usize] + 1;
                    order.push(to);
                }
            }
            self.pay_for(next as Id, budget)?;
            next += 1;
        }
        Ok((order, longest))
    }

    /// The lengths modulo `modulus` of the walks of at most `most` moves from `roots`. All walks to one
    /// node must agree modulo `period`, which divides it.
    pub fn residues(
        &self,
        roots: impl IntoIterator<Item = Id>,
        [period, modulus]: [u32; 2],
        most: u64,
        budget: &mut Budget,
    ) -> Result<Residues> {
        let bits = self.nodes() as u64 * u64::from(modulus / period);
        budget.add_memory(bits / 8 + 8 * self.nodes() as u64)?;
        let mut residues = Residues {
            period,
            modulus,
            nodes: self.nodes(),
            bits: FixedBitSet::with_capacity(bits as usize),
        };
        let mut layer = Vec::from_iter(roots);
        layer.iter().for_each(|&root| residues.bits.insert(root as usize));
        let mut next = Vec::new();
        for length in 1..=most {
            let plane = residues.plane(length);
            for from in layer.drain(..) {
                next.extend(
                    self.neighbours(from).filter(|&to| !residues.bits.put(plane + to as usize)),
                );
                budget.spend(self.row(from).len() as u64)?;
            }
            std::mem::swap(&mut layer, &mut next);
            if layer.is_empty() {
                break;
            }
        }
        Ok(residues)
    }
}

/// See [`Digraph::residues`].
pub struct Residues {
    period: u32,
    modulus: u32,
    nodes: usize,
    bits: FixedBitSet,
}

impl Residues {
    /// Where the bits for `length` begin, one for each node.
    #[inline]
    fn plane(&self, length: u64) -> usize {
        ((length % u64::from(self.modulus)) as u32 / self.period) as usize * self.nodes
    }

    /// Whether some walk to `node` has this length, modulo the modulus. It must be right modulo the period.
    pub fn contains(&self, node: Id, length: u64) -> bool {
        self.bits[self.plane(length) + node as usize]
    }
}
