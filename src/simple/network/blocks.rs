//! Cutting away what hangs on by one vertex, since a path that went in could not come out.
//!
//! With one more edge from the source to the sink, every path is a cycle, and so lies in the biconnected
//! block of that edge. Hopcroft and Tarjan's low points find it.

use petgraph::unionfind::UnionFind;

use super::Network;
use crate::Result;
use crate::limits::Budget;
use crate::store::{Id, NONE};
use crate::traverse::{Children, Control, DepthFirst, Descent};

struct LowPoints<'a> {
    network: &'a Network,
    /// Each vertex's place in the order of discovery, from 1.
    numbers: Vec<u32>,
    /// The least number that is adjacent to the subtree of each vertex.
    lows: Vec<u32>,
    /// The vertices in that order, each with its parent.
    tree: Vec<(Id, Id)>,
    budget: &'a mut Budget,
}

impl Descent for LowPoints<'_> {
    type Node = Id;

    fn discover(&mut self, path: &[Id], children: &mut Children<Id>) -> Result<Control> {
        let vertex = path[path.len() - 1];
        if self.numbers[vertex as usize] != 0 {
            return Ok(Control::Prune);
        }
        self.tree
            .push((vertex, path.len().checked_sub(2).map_or(self.network.source, |at| path[at])));
        let mut low = self.tree.len() as u32 + 1;
        self.numbers[vertex as usize] = low;
        let degree = self.network.around(vertex).len();
        children.reserve(degree, self.budget)?;
        for next in self.network.neighbours(vertex) {
            match self.numbers[next as usize] {
                0 => children.push(next),
                number => low = low.min(number),
            }
        }
        self.lows[vertex as usize] = low;
        self.budget.spend(degree as u64).map(|()| Control::Continue)
    }

    fn finish(&mut self, vertex: Id, path: &[Id]) -> Result<()> {
        if let Some(&parent) = path.last() {
            self.lows[parent as usize] = self.lows[parent as usize].min(self.lows[vertex as usize]);
        }
        Ok(())
    }
}

impl Network {
    /// Which vertices lie on some path, if direction is ignored. `None` if there is no path.
    pub(super) fn main_block(&self, budget: &mut Budget) -> Result<Option<Vec<bool>>> {
        budget.scoped(|budget| {
            budget.add_array::<[u32; 6]>(self.len())?;
            let zeros = || vec![0; self.len()];
            let tree = Vec::with_capacity(self.len());
            let mut low_points =
                LowPoints { network: self, numbers: zeros(), lows: zeros(), tree, budget };
            low_points.numbers[self.source as usize] = 1;
            let mut search = DepthFirst::new();
            search.start(self.sink);
            search.run(&mut low_points)?;

            let LowPoints { numbers, lows, tree, .. } = low_points;
            let mut block = vec![false; self.len()];
            block[self.source as usize] = true;
            block[self.sink as usize] = true;
            for &(vertex, parent) in &tree[1..] {
                block[vertex as usize] =
                    block[parent as usize] && lows[vertex as usize] < numbers[parent as usize];
            }
            Ok((lows[self.sink as usize] == 1).then_some(block))
        })
    }

    /// Without the source and the sink the rest may fall apart, and a path keeps to one part. Gives the nodes
    /// of the largest with those two, in rising order, and how many any other part has with them.
    pub fn largest_part(&self, budget: &mut Budget) -> Result<(Vec<Id>, usize)> {
        let mut parts = UnionFind::new(self.len());
        for edge in
            self.edges.iter().filter(|edge| !edge.ends.iter().any(|&end| self.is_terminal(end)))
        {
            parts.union(edge.ends[0], edge.ends[1]);
            budget.spend(2)?;
        }
        // Each node, with its part. A corridor from the source to the sink is a part of its own.
        let mut members = Vec::new();
        budget.reserve(&mut members, self.moves() as usize)?;
        for (edge, number) in self.edges.iter().zip(0..) {
            let inner = edge.ends.into_iter().find(|&end| !self.is_terminal(end));
            let part = inner.map_or(self.len() as Id + number, |end| parts.find_mut(end));
            members.extend(self.along(2 * number).map(|node| (part, node)));
        }
        let inner = (0..self.len() as Id).filter(|&vertex| !self.is_terminal(vertex));
        members.extend(
            inner.map(|vertex| (parts.find_mut(vertex), self.vertices[vertex as usize].node)),
        );
        members.sort_unstable();
        let mut parts = Vec::from_iter(members.chunk_by(|a, b| a.0 == b.0));
        parts.sort_by_cached_key(|part| part.len() as u64);
        let terminals = [self.source, self.sink].map(|end| self.vertices[end as usize].node);
        let largest = parts.pop().unwrap_or_default().iter().map(|member| member.1);
        let mut nodes = Vec::from_iter(largest.chain(terminals).filter(|&node| node != NONE));
        nodes.sort_unstable();
        Ok((nodes, parts.pop().map_or(0, |part| part.len() + terminals.len())))
    }
}
