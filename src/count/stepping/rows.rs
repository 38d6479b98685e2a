//! One step of counting over a graph: each node sums its sources.
//!
//! Nodes are laid out by phase, so a step touches only the class that walks can be in; then roughly
//! by depth, so early steps stop short and late ones skip transient nodes; then by degree, so the inner loops have a fixed length.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use crate::Result;
use crate::count::network::Network;
use crate::limits::Budget;
use crate::number::Adder;
use crate::simd::dispatch;
use crate::store::Id;

/// Nodes that are sorted by degree together. Past the fewest, they span only so many depths.
const CHUNK: Range<usize> = 32..2048;
const MOST_DEPTHS: u32 = 32;

/// Consecutive positions with the same number of sources.
struct Group {
    positions: Range<usize>,
    degree: usize,
    first_source: usize,
    /// Outside these steps the whole chunk holds zeros, in both layers.
    first_step: u64,
    last_step: u64,
}

pub struct Rows {
    /// The node at each position.
    pub nodes: Vec<Id>,
    pub fan_in: usize,
    sources: Vec<u32>,
    groups: Vec<Group>,
    /// Where each phase's groups begin, and where the last ends.
    phases: Vec<usize>,
    period: u64,
}

impl Rows {
    /// The rows, and the position of each node.
    pub fn new(network: &Network, budget: &mut Budget) -> Result<(Self, Vec<u32>)> {
        budget.add_array::<u32>(
            network.edges + 3 * network.order.len() + network.out.nodes() + 4 * network.phases(),
        )?;
        // Shifted by one place, the counts serve first as cursors and then as the ends of the phases.
        let mut ends = vec![0; network.phases() + 1];
        network.order.iter().for_each(|&node| ends[network.phase_of(node) + 1] += 1);
        (1..ends.len()).for_each(|phase| ends[phase] += ends[phase - 1]);
        let mut entries = vec![(0, 0); network.order.len()];
        for &node in &network.order {
            let cursor = &mut ends[network.phase_of(node)];
            entries[*cursor] = (network.into.neighbours(node).count() as u32, node);
            *cursor += 1;
            budget.spend(1)?;
        }

        let (mut groups, mut phases) = (Vec::new(), vec![0]);
        let (mut position, mut first_source) = (0, 0);
        let depth = |&(_, node): &(u32, Id)| network.depths[node as usize];
        for &end in &ends[..network.phases()] {
            let mut last_step = 0;
            while position < end {
                let rest = &mut entries[position..end.min(position + CHUNK.end)];
                let first_step = depth(&rest[0]);
                let len = rest.partition_point(|entry| depth(entry) - first_step < MOST_DEPTHS);
                let len = len.max(CHUNK.start).min(rest.len());
                let chunk = &mut rest[..len];
                let latest =
                    chunk.iter().map(|&(_, node)| network.last_step_at(node)).max().unwrap_or(0);
                last_step = latest.saturating_add(2 * u64::from(network.period)).max(last_step);
                chunk.sort_unstable();
                for group in chunk.chunk_by(|a, b| a.0 == b.0) {
                    let (positions, degree) =
                        (position..position + group.len(), group[0].0 as usize);
                    budget.reserve(&mut groups, 1)?;
                    groups.push(Group {
                        positions,
                        degree,
                        first_source,
                        first_step: first_step.into(),
                        last_step,
                    });
                    position += group.len();
                    first_source += degree * group.len();
                }
                budget.spend(len as u64)?;
            }
            phases.push(groups.len());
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
            budget.spend(1)?;
        }
        let fan_in = groups.iter().map(|group| group.degree).max().unwrap_or(0);
        Ok((
            Self { nodes, fan_in, sources, groups, phases, period: network.period.into() },
            positions,
        ))
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Past the last phase of a graph with no period, this is a phase with no nodes.
    #[inline]
    pub fn phase(&self, step: u64) -> usize {
        step.checked_rem(self.period).unwrap_or(step).min(self.phases.len() as u64 - 1) as usize
    }

    /// The groups that `step` has to compute.
    #[inline]
    fn groups_at(&self, step: u64) -> &[Group] {
        let phase = self.phase(step);
        let groups = &self.groups
            [self.phases[phase]..*self.phases.get(phase + 1).unwrap_or(&self.groups.len())];
        if groups.last().is_none_or(|last| last.first_step <= step && groups[0].last_step >= step) {
            return groups;
        }
        let begun = &groups[..groups.partition_point(|group| group.first_step <= step)];
        &begun[begun.partition_point(|group| group.last_step < step)..]
    }

    #[inline]
    pub fn live(&self, step: u64) -> Range<usize> {
        let groups = self.groups_at(step);
        groups
            .first()
            .zip(groups.last())
            .map_or(0..0, |(first, last)| first.positions.start..last.positions.end)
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
        dispatch!(simd => self.advance_by(steps, layers, #[inline(always)] |row, now| {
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
            for group in self.groups_at(step) {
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
