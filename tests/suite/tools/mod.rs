//! The tools for hard puzzles, each against a naive oracle on seeded multigraphs.

mod cost_types;
mod cycles;
mod deepening;
mod layers;
mod numberings;
mod routes;
mod symmetry;
mod tables;
mod two_way;

use fastrand::Rng;

use crate::random::{Edges, edges, pick};

/// A multigraph of up to `most` nodes with some free moves, and its number of nodes.
fn multigraph(rng: &mut Rng, most: u8) -> (Edges<u32>, u8) {
    let (nodes, dearest) = (rng.u8(1..=most), pick(rng, &[1, 3, 50]));
    (edges(rng, nodes, |rng| rng.u32(0..=dearest)), nodes)
}

/// The same edges at other costs.
fn repriced<C>(graph: &Edges<u32>, mut cost: impl FnMut(u32) -> C) -> Edges<C> {
    Edges(graph.0.iter().map(|&(from, to, price)| (from, to, cost(price))).collect())
}

fn total(graph: &Edges<u32>, labels: &[usize]) -> u32 {
    labels.iter().map(|&label| graph.0[label].2).sum()
}
