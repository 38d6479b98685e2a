//! One step of counting over a graph: each node sums its sources.
//!
//! Nodes are laid out by phase, so a step touches only the class that walks can be in; then roughly
//! by depth, so early steps stop short; then by degree, so the inner loops have a fixed length.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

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
        let mut cursors: Vec<usize> = sizes
            .iter()
            .scan(0, |sum, size| Some(*sum + size).inspect(|&next| *sum = next))
            .collect();
        let mut entries = vec![(0, 0); network.order.len()];
        for &node in &network.order {
            let cursor = &mut cursors[network.phase_of(node)];
            entries[*cursor] = (network.into.neighbours(node).count() as u32, node);
            *cursor += 1;
        }

        let (mut groups, mut phases, mut position, mut first_source) =
            (Vec::new(), vec![(0, 0)], 0, 0);
        for &size in &sizes[1..] {
            for chunk in entries[position..position + size].chunks_mut(CHUNK) {
                let first_step = network.depths[chunk[0].1 as usize].into();
                chunk.sort_by_key(|&(degree, _)| degree);
                for group in chunk.chunk_by(|a, b| a.0 == b.0) {
                    let degree = group[0].0 as usize;
                    groups.push(Group {
                        positions: position..position + group.len(),
                        degree,
                        first_source,
                        first_step,
                    });
                    (position, first_source) =
                        (position + group.len(), first_source + degree * group.len());
                }
            }
            phases.push((position, groups.len()));
        }

        let nodes: Vec<Id> = entries.into_iter().map(|(_, node)| node).collect();
        let mut positions = vec![0; network.out.nodes()];
        nodes.iter().zip(0..).for_each(|(&node, position)| positions[node as usize] = position);
        let mut sources = Vec::with_capacity(network.edges);
        for &node in &nodes {
            network
                .into
                .neighbours(node)
                .for_each(|source| sources.push(positions[source as usize]));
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

    pub fn advance<A: Adder>(
        &self,
        adder: A,
        steps: Range<u64>,
        layers: &mut [&mut [A::Word]; 2],
    ) -> u64 {
        self.advance_by(
            steps,
            layers,
            #[inline(always)]
            |row, now| adder.sum(row.iter().map(|&source| now[source as usize])),
        )
    }

    /// As [`advance`](Self::advance), for eight plain words at each position.
    pub fn advance_eight(&self, steps: Range<u64>, layers: &mut [&mut [[u64; 8]]; 2]) -> u64 {
        dispatch!(Level::new(), simd => self.advance_by(steps, layers, #[inline(always)] |row, now| {
            let mut sum = u64x8::splat(simd, 0);
            for &source in row {
                sum += u64x8::load_array(simd, now[source as usize]);
            }
            sum.to_array()
        }))
    }

    #[inline(always)]
    fn advance_by<W: Copy + Default>(
        &self,
        steps: Range<u64>,
        [now, next]: &mut [&mut [W]; 2],
        sum: impl Fn(&[u32], &[W]) -> W,
    ) -> u64 {
        let mut additions = 0;
        for step in steps.start + 1..=steps.end {
            let [first, end] = self.bounds(step);
            for group in
                self.groups[first.1..end.1].iter().take_while(|group| group.first_step <= step)
            {
                let (sources, out) =
                    (&self.sources[group.first_source..], &mut next[group.positions.clone()]);
                additions += out.len() * (group.degree + 1);
                match group.degree {
                    0 => out.fill(W::default()),
                    1 => sum_rows(1, sources, now, out, &sum),
                    2 => sum_rows(2, sources, now, out, &sum),
                    3 => sum_rows(3, sources, now, out, &sum),
                    4 => sum_rows(4, sources, now, out, &sum),
                    degree => sum_rows(degree, sources, now, out, &sum),
                }
            }
            std::mem::swap(now, next);
        }
        additions as u64 / 4
    }
}

#[inline(always)]
fn sum_rows<W>(
    degree: usize,
    sources: &[u32],
    now: &[W],
    out: &mut [W],
    sum: &impl Fn(&[u32], &[W]) -> W,
) {
    for (out, row) in out.iter_mut().zip(sources.chunks_exact(degree)) {
        *out = sum(row, now);
    }
}
