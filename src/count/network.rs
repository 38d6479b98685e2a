//! An explored move set as a bare graph, cut down to the nodes that some counted walk passes.

use num_integer::Integer;

use super::estimate::Size;
use crate::store::{Adjacency, Id, NONE};

pub struct Network {
    /// The moves out of each node. Those to nodes that do not matter are left out.
    pub out: Adjacency,
    /// The moves into each node. Those from nodes that do not matter are left out.
    pub into: Adjacency,
    pub starts: Vec<Id>,
    pub goals: Vec<Id>,
    /// The nodes that matter, nearest to the starts first.
    pub order: Vec<Id>,
    /// Each node's distance from the starts, or [`NONE`] if it does not matter.
    pub depths: Vec<u32>,
    /// Every walk to a node has the node's depth, modulo this. At 0 it has exactly that.
    pub period: u32,
    pub edges: usize,
}

impl Network {
    /// Keeps what lies on the walks of at most `steps` moves from `starts` to `goals`.
    pub fn new(mut out: Adjacency, mut starts: Vec<Id>, mut goals: Vec<Id>, steps: u64) -> Self {
        let mut into = out.reversed();
        let (mut order, mut depths) = out.breadth_first(starts.iter().copied());
        let (_, to_goal) = into.breadth_first(goals.iter().copied());
        for (depth, &rest) in depths.iter_mut().zip(&to_goal) {
            if rest == NONE || u64::from(*depth) + u64::from(rest) > steps {
                *depth = NONE;
            }
        }
        let matters = |node: &Id| depths[*node as usize] != NONE;
        [&mut order, &mut starts, &mut goals].into_iter().for_each(|nodes| nodes.retain(matters));
        if order.len() < out.nodes() {
            [&mut out, &mut into]
                .into_iter()
                .for_each(|graph| graph.retain(|a, b| matters(&a) && matters(&b)));
        }
        let (period, edges) = (period(&out, &depths), out.pairs().count());
        Self { out, into, starts, goals, order, depths, period, edges }
    }

    /// The same walks taken backwards.
    pub fn backwards(&self, steps: u64) -> Self {
        Self::new(self.into.clone(), self.goals.clone(), self.starts.clone(), steps)
    }

    /// The number of classes of nodes, of which each step touches one.
    pub fn phases(&self) -> usize {
        match self.period {
            0 => self.order.last().map_or(0, |&deepest| self.depths[deepest as usize] as usize) + 1,
            period => period as usize,
        }
    }

    pub fn phase_of(&self, node: Id) -> usize {
        let depth = self.depths[node as usize];
        depth.checked_rem(self.period).unwrap_or(depth) as usize
    }

    pub fn size(&self) -> Size {
        Size::of_graph(self.order.len(), self.edges, self.phases() as f64)
    }

    /// The most moves in any walk, if there are no cycles.
    pub fn longest_walk(&self) -> Option<u64> {
        let mut waiting: Vec<usize> =
            (0..self.into.nodes() as Id).map(|node| self.into.neighbours(node).count()).collect();
        let mut layer: Vec<Id> =
            self.starts.iter().copied().filter(|&start| waiting[start as usize] == 0).collect();
        let (mut peeled, mut layers) = (0, 0u64);
        while !layer.is_empty() {
            (peeled, layers) = (peeled + layer.len(), layers + 1);
            let targets = layer.iter().flat_map(|&from| self.out.neighbours(from));
            let is_freed = |&to: &Id| {
                waiting[to as usize] -= 1;
                waiting[to as usize] == 0
            };
            layer = targets.filter(is_freed).collect();
        }
        (peeled == self.order.len()).then(|| layers.saturating_sub(1))
    }
}

/// The greatest number that divides what each move adds to the depth, less one.
pub fn period(graph: &Adjacency, depths: &[u32]) -> u32 {
    let slacks = graph.pairs().map(|(from, to)| depths[from as usize] + 1 - depths[to as usize]);
    // Most slacks are 0 or the period itself, which one well-predicted test lets by.
    slacks.fold(
        0,
        |period, slack| if slack.min(slack ^ period) == 0 { period } else { period.gcd(&slack) },
    )
}
