//! Seeded inputs. In a plane of costs, 0 is a wall and a move pays for the cell that it enters.

use fastrand::Rng;

use super::{HEADINGS, Plane, Xy};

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

/// The cart's ground: digits that grow toward the middle, so that routes go round. Usually 141².
pub fn city(side: usize, seed: u64) -> Plane<u8> {
    let (mut rng, middle) = (Rng::with_seed(seed), side as f64 / 2.0);
    Plane::from_fn(side, side, |(x, y)| {
        let out = (x as f64 - middle).hypot(y as f64 - middle) / middle.hypot(middle);
        ((8.6 - 7.5 * out.powf(1.5)) as i32 + rng.i32(-1..=2)).clamp(1, 9) as u8
    })
}

/// A walled maze of odd side whose corridors are one cell wide and cost 1. Of the walls between
/// corridors, `percent_gaps` are then knocked down to make loops. Usually 141², with 11 percent.
pub fn maze(side: usize, percent_gaps: u8, seed: u64) -> Plane<u8> {
    assert!(side >= 3 && side % 2 == 1, "the side must be odd, and at least 3");
    let (mut rng, mut dug) = (Rng::with_seed(seed), Plane::from_fn(side, side, |_| 0));
    let mut trail = vec![(1, side - 2)];
    while let Some(&(x, y)) = trail.last() {
        dug.cells[y * side + x] = 1;
        let beyond = |at: usize, by: i32| at.wrapping_add_signed(2 * by as isize);
        let fresh: Vec<Xy> = HEADINGS
            .iter()
            .map(|&(dx, dy)| (beyond(x, dx), beyond(y, dy)))
            .filter(|&(x, y)| x < side && y < side && dug.at((x, y)) == 0)
            .collect();
        match rng.choice(fresh) {
            Some(next) => {
                dug.cells[(y + next.1) / 2 * side + (x + next.0) / 2] = 1;
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    let is_inner = |at| (1..side - 1).contains(&at);
    Plane::from_fn(side, side, |(x, y)| {
        let is_partition = is_inner(x) && is_inner(y) && (x + y) % 2 == 1;
        dug.at((x, y)) | u8::from(is_partition && rng.u8(..100) < percent_gaps)
    })
}

/// A valley with a blizzard in nine cells of ten, given as its place in [`HEADINGS`]. Usually
/// 120×25.
pub fn valley(width: usize, height: usize, seed: u64) -> Plane<Option<u8>> {
    let mut rng = Rng::with_seed(seed);
    Plane::from_fn(width, height, |_| (rng.u8(..10) > 0).then(|| rng.u8(..4)))
}

/// Floors of voxels, a quarter of them solid (`false`). The middle of each floor is open. Usually
/// 128² and 64 floors.
pub fn cave(side: usize, floors: usize, seed: u64) -> Vec<Plane<bool>> {
    let (mut rng, middle) = (Rng::with_seed(seed), (side / 2, side / 2));
    let floor = |_| Plane::from_fn(side, side, |cell| rng.u8(..4) > 0 || cell == middle);
    (0..floors).map(floor).collect()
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
