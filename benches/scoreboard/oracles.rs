//! Plain answers, for rows whose timed sides give too little to compare. None of this is timed.

use std::hash::Hash;

use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;
use pathfinding::prelude::dijkstra_all;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::baselines::MODULUS;
use crate::inputs::{Map, Xy};

/// The states at each distance from `start`.
pub fn layers<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: S,
    successors: impl Fn(&S) -> I,
) -> Vec<Vec<S>> {
    let mut seen = FxHashSet::from_iter([start.clone()]);
    let next_layer = |layer: &Vec<S>| {
        let targets = layer.iter().flat_map(&successors);
        let next: Vec<S> = targets.filter(|to| seen.insert(to.clone())).collect();
        (!next.is_empty()).then_some(next)
    };
    std::iter::successors(Some(vec![start]), next_layer).collect()
}

pub fn distances<I: IntoIterator<Item = Xy>>(
    start: Xy,
    successors: impl Fn(&Xy) -> I,
) -> FxHashMap<Xy, u64> {
    let layers = layers(start, successors).into_iter().zip(0..);
    layers.flat_map(|(layer, depth)| layer.into_iter().map(move |at| (at, depth))).collect()
}

pub fn costs<I: IntoIterator<Item = (Xy, u32)>>(
    start: Xy,
    successors: impl Fn(&Xy) -> I,
) -> FxHashMap<Xy, u32> {
    let reached = dijkstra_all(&start, successors).into_iter();
    reached.map(|(at, (_, cost))| (at, cost)).chain([(start, 0)]).collect()
}

/// The number of cheapest routes. No move may be free.
pub fn cheapest_routes<I: IntoIterator<Item = (Xy, u32)>>(
    start: Xy,
    goal: Xy,
    successors: impl Fn(&Xy) -> I,
) -> BigUint {
    let costs = costs(start, &successors);
    let mut cells: Vec<Xy> = costs.keys().copied().collect();
    cells.sort_unstable_by_key(|at| costs[at]);
    let mut routes = FxHashMap::from_iter([(start, BigUint::from(1u8))]);
    for from in cells {
        let count = routes[&from].clone();
        for (to, price) in successors(&from) {
            if costs[&from] + price == costs[&to] {
                *routes.entry(to).or_default() += &count;
            }
        }
    }
    routes[&goal].clone()
}

/// All walks of `steps` moves modulo [`MODULUS`], on the map as it is or as a torus.
pub fn walks_mod(map: &Map, wraps: bool, offsets: &[Xy], from: Xy, steps: u64) -> u64 {
    let width = map.width as usize;
    let mut now = vec![0u32; map.open.len()];
    let mut next = now.clone();
    now[map.at(from)] = 1;
    for _ in 0..steps {
        for ((row, open), y) in next.chunks_mut(width).zip(map.open.chunks(width)).zip(0..) {
            row.fill(0);
            for &(dx, dy) in
                offsets.iter().filter(|(_, dy)| wraps || (0..map.height).contains(&(y - dy)))
            {
                let source = &now[map.at((0, (y - dy).rem_euclid(map.height)))..][..width];
                // The row is rotated, and one of its two parts has crossed the seam.
                let shift = dx.rem_euclid(map.width) as usize;
                if wraps || dx >= 0 {
                    add_row(&mut row[shift..], source);
                }
                if wraps || dx < 0 {
                    add_row(&mut row[..shift], &source[width - shift..]);
                }
            }
            row.iter_mut().zip(open).for_each(|(count, &is_open)| *count *= u32::from(is_open));
        }
        std::mem::swap(&mut now, &mut next);
    }
    now.into_iter().map(u64::from).sum::<u64>() % MODULUS
}

fn add_row(sums: &mut [u32], counts: &[u32]) {
    dispatch!(Level::new(), _ => for (sum, count) in sums.iter_mut().zip(counts) {
        let loose = *sum + count;
        *sum = loose.min(loose.wrapping_sub(MODULUS as u32));
    });
}
