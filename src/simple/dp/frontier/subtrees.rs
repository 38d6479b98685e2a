//! An order for what is like a tree: depth first, each vertex after its subtrees, and the largest of those first.
//!
//! A vertex then waits on the frontier only while a subtree of at most half its own is taken, so in a tree
//! the frontier is no wider than the logarithm of its size.

use crate::Result;
use crate::digraph::Digraph;
use crate::limits::Budget;
use crate::simple::network::Network;
use crate::store::{Id, NONE};
use crate::traverse::{Children, Control, DepthFirst, Descent};

struct Forest<'a> {
    network: &'a Network,
    /// The roots have the number after the last vertex.
    parents: Vec<Id>,
    sizes: Vec<u32>,
    budget: &'a mut Budget,
}

impl Descent for Forest<'_> {
    type Node = Id;

    fn discover(&mut self, path: &[Id], children: &mut Children<Id>) -> Result<Control> {
        let (network, vertex) = (self.network, path[path.len() - 1]);
        if self.parents[vertex as usize] != NONE || network.is_added(vertex) {
            return Ok(Control::Prune);
        }
        self.parents[vertex as usize] =
            path.len().checked_sub(2).map_or(network.len() as Id, |at| path[at]);
        children.reserve(network.around(vertex).len(), self.budget)?;
        network
            .neighbours(vertex)
            .for_each(|next| children.push_if(self.parents[next as usize] == NONE, next));
        self.budget.spend(network.around(vertex).len() as u64).map(|()| Control::Continue)
    }

    fn finish(&mut self, vertex: Id, _: &[Id]) -> Result<()> {
        self.sizes[self.parents[vertex as usize] as usize] += self.sizes[vertex as usize];
        Ok(())
    }
}

/// The vertices that are not added.
pub fn order(network: &Network, budget: &mut Budget) -> Result<Vec<Id>> {
    let len = network.len();
    budget.add_array::<[u32; 6]>(len)?;
    let mut forest = Forest { network, parents: vec![NONE; len], sizes: vec![1; len + 1], budget };
    let mut search = DepthFirst::new();
    for root in 0..len as Id {
        search.start(root);
        search.run(&mut forest)?;
    }
    let Forest { parents, sizes, .. } = forest;
    let children = Digraph::positions(parents, len + 1, budget)?;

    // Backwards, that is each vertex before its subtrees, and the smallest first.
    let (mut order, mut waiting) = (Vec::with_capacity(len), children.row(len as Id).to_vec());
    while let Some(vertex) = waiting.pop() {
        order.push(vertex);
        let first = waiting.len();
        waiting.extend(children.row(vertex));
        waiting[first..].sort_by_cached_key(|&child| !u64::from(sizes[child as usize]));
        budget.spend(2)?;
    }
    order.reverse();
    Ok(order)
}
