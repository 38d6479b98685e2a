//! One step of counting over a graph: each node sums its sources.
//!
//! Nodes are laid out by phase, so a step touches only the class that walks can be in; then roughly
//! by depth, so early steps stop short; then by degree, so the inner loops have a fixed length.

use std::ops::Range;

use crate::count::network::Network;
use crate::number::Adder;
use crate::store::Id;

/// Nodes that are sorted by degree together.
const CHUNK: usize = 2048;

/// Consecutive positions with the same number of sources.
struct Group {
    positions: Range<usize>,
    degree: usize,
    first_source: usize,
    /// Before this step the whole chunk holds zeros.
    first_step: u64,
}

pub struct Rows {
    /// The node at each position.
    pub nodes: Vec<Id>,
    pub fan_in: usize,
    sources: Vec<u32>,
    groups: Vec<Group>,
    /// Where each phase's positions and groups begin, and where the last ends.
    phases: Vec<(usize, usize)>,
    period: u64,
}

impl Rows {
    /// The rows, and the position of each node.
    pub fn new(network: &Network) -> (Self, Vec<u32>) {
        let mut sizes = vec![0; network.phases() + 1];
        network.order.iter().for_each(|&node| sizes[network.phase_of(node) + 1] += 1);
        let mut cursors: Vec<usize> = sizes.iter().scan(0, |sum, size| Some(*sum + size).inspect(|&next| *sum = next)).collect();
        let mut entries = vec![(0, 0); network.order.len()];
        for &node in &network.order {
            let cursor = &mut cursors[network.phase_of(node)];
            entries[*cursor] = (network.into.neighbours(node).count() as u32, node);
            *cursor += 1;
        }

        let (mut groups, mut phases, mut position, mut first_source) = (Vec::new(), vec![(0, 0)], 0, 0);
        for &size in &sizes[1..] {
            for chunk in entries[position..position + size].chunks_mut(CHUNK) {
                let first_step = network.depths[chunk[0].1 as usize].into();
                chunk.sort_by_key(|&(degree, _)| degree);
                for group in chunk.chunk_by(|a, b| a.0 == b.0) {
                    let degree = group[0].0 as usize;
                    groups.push(Group { positions: position..position + group.len(), degree, first_source, first_step });
                    (position, first_source) = (position + group.len(), first_source + degree * group.len());
                }
            }
            phases.push((position, groups.len()));
        }

        let nodes: Vec<Id> = entries.into_iter().map(|(_, node)| node).collect();
        let mut positions = vec![0; network.out.nodes()];
        nodes.iter().zip(0..).for_each(|(&node, position)| positions[node as usize] = position);
        let mut sources = Vec::with_capacity(network.edges);
        for &node in &nodes {
            network.into.neighbours(node).for_each(|source| sources.push(positions[source as usize]));
        }
        let fan_in = groups.iter().map(|group| group.degree).max().unwrap_or(0);
        (Self { nodes, fan_in, sources, groups, phases, period: network.period.into() }, positions)
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Past the last phase of a graph with no period, this is a phase with no nodes.
    #[inline]
    pub fn phase(&self, step: u64) -> usize {
        step.checked_rem(self.period).unwrap_or(step).min(self.phases.len() as u64 - 1) as usize
    }

    #[inline]
    fn bounds(&self, step: u64) -> [(usize, usize); 2] {
        let phase = self.phase(step);
        [self.phases[phase], *self.phases.get(phase + 1).unwrap_or(&self.phases[phase])]
    }

    pub fn live(&self, step: u64) -> Range<usize> {
        let [first, end] = self.bounds(step);
        first.0..end.0
    }

    pub fn advance<A: Adder>(&self, adder: A, steps: Range<u64>, [now, next]: &mut [&mut [A::Word]; 2]) -> u64 {
        let mut additions = 0;
        for step in steps.start + 1..=steps.end {
            let [first, end] = self.bounds(step);
            for group in self.groups[first.1..end.1].iter().take_while(|group| group.first_step <= step) {
                let (sources, out) = (&self.sources[group.first_source..], &mut next[group.positions.clone()]);
                additions += out.len() * (group.degree + 1);
                match group.degree {
                    0 => out.fill(A::Word::default()),
                    1 => sum_rows(adder, 1, sources, now, out),
                    2 => sum_rows(adder, 2, sources, now, out),
                    3 => sum_rows(adder, 3, sources, now, out),
                    4 => sum_rows(adder, 4, sources, now, out),
                    degree => sum_rows(adder, degree, sources, now, out),
                }
            }
            std::mem::swap(now, next);
        }
        additions as u64 / 4
    }
}

#[inline(always)]
fn sum_rows<A: Adder>(adder: A, degree: usize, sources: &[u32], now: &[A::Word], out: &mut [A::Word]) {
    for (out, row) in out.iter_mut().zip(sources.chunks_exact(degree)) {
        *out = adder.sum(row.iter().map(|&source| now[source as usize]));
    }
}
