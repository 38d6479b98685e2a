//! Seeded inputs. In a plane of costs, 0 is a wall and a move pays for the cell that it enters.

use fastrand::Rng;

use super::{Plane, Xy};

/// Values in `0..1` that change smoothly over about `scale` cells.
fn smooth(width: usize, height: usize, scale: usize, rng: &mut Rng) -> Plane<f32> {
    let knots = Plane::from_fn(width / scale + 2, height / scale + 2, |_| rng.f32());
    let blend = |a: f32, b: f32, at: usize| a + (b - a) * (at % scale) as f32 / scale as f32;
    Plane::from_fn(width, height, |(x, y)| {
        let row = |j| blend(knots.at((x / scale, j)), knots.at((x / scale + 1, j)), x);
        blend(row(y / scale), row(y / scale + 1), y)
    })
}

/// A game's map: grass at 2, swamps at 5, blobs of rock, and winding roads at 1. Usually 1024².
pub fn patchy(width: usize, height: usize, seed: u64) -> Plane<u8> {
    let rng = &mut Rng::with_seed(seed);
    let [swamp, rock, road] = [16, 10, 48].map(|scale| smooth(width, height, scale, rng));
    Plane::from_fn(width, height, |cell| match () {
        _ if (road.at(cell) - 0.5).abs() < 0.015 => 1,
        _ if rock.at(cell) > 0.78 => 0,
        _ if swamp.at(cell) > 0.62 => 5,
        _ => 2,
    })
}

/// Costs from 1 to 9 at random, and no walls. Usually 1024².
pub fn digits(width: usize, height: usize, seed: u64) -> Plane<u8> {
    let mut rng = Rng::with_seed(seed);
    Plane::from_fn(width, height, |_| rng.u8(1..=9))
}

/// Costs inside the walls of another plane. A wall of `costs` alone becomes grass.
pub fn walled(costs: &Plane<u8>, walls: &Plane<u8>) -> Plane<u8> {
    Plane::from_fn(walls.width, walls.height, |cell| match (walls.at(cell), costs.at(cell)) {
        (0, _) => 0,
        (_, 0) => 2,
        (_, cost) => cost,
    })
}

/// Heights below 26: rolling hills, so rough that one move in eight is too steep. Usually 1024².
pub fn hills(width: usize, height: usize, seed: u64) -> Plane<u8> {
    let rng = &mut Rng::with_seed(seed);
    let land = smooth(width, height, 40, rng);
    Plane::from_fn(width, height, |cell| (land.at(cell) * 23.0) as u8 + rng.u8(..3))
}

/// Which cells belong to the largest region that four-way moves join.
pub fn mainland(costs: &Plane<u8>) -> Plane<bool> {
    let (mut land, mut largest) = (costs.with_rim(0), Vec::new());
    for first in 0..land.cells.len() {
        let (mut region, mut todo) = (Vec::new(), vec![first]);
        while let Some(at) = todo.pop() {
            if std::mem::take(&mut land.cells[at]) != 0 {
                region.push(at);
                todo.extend([at + 1, at - 1, at + land.width, at - land.width]);
            }
        }
        largest = std::cmp::max_by_key(largest, region, Vec::len);
    }
    largest.iter().for_each(|&at| land.cells[at] = 1);
    Plane::from_fn(costs.width, costs.height, |cell| land.cells[land.inside_rim(cell)] == 1)
}

/// Pairs of cells of the [`mainland`], at most `reach` apart on each axis.
pub fn trips(costs: &Plane<u8>, count: usize, reach: usize, seed: u64) -> Vec<(Xy, Xy)> {
    let (land, mut rng) = (mainland(costs), Rng::with_seed(seed));
    assert!(land.cells.contains(&true), "every cell is a wall");
    let near = |at: usize, len: usize| at.saturating_sub(reach)..len.min(at + reach + 1);
    let trip = || {
        let (x, y) = (rng.usize(..land.width), rng.usize(..land.height));
        ((x, y), (rng.usize(near(x, land.width)), rng.usize(near(y, land.height))))
    };
    let is_ashore = |&(from, to): &(Xy, Xy)| land.at(from) && land.at(to);
    std::iter::repeat_with(trip).filter(is_ashore).take(count).collect()
}
