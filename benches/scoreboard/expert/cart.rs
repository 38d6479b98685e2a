//! A cart crosses a plane of costs from the top left to the bottom right. It never reverses, and
//! each straight run, the last one too, is from `lo` to `hi` cells long.
//!
//! A whole run is one move here, so a state is only a cell and the axis of the next run.

use super::{Plane, UNREACHED};

/// The cheapest cost, by A* without branches as in
/// [`Terrain::route`](super::terrain::Terrain::route). The plane has no walls, and sides below
/// 32,768.
pub fn cheapest(costs: &Plane<u8>, lo: usize, hi: usize) -> Option<u32> {
    let (width, height, cells) = (costs.width, costs.height, &costs.cells[..]);
    let dearest = usize::from(cells.iter().copied().max()?);
    let mut ring = vec![Vec::new(); ((dearest + 1) * hi + 1).next_power_of_two()];
    let mut best = vec![[UNREACHED; 2]; cells.len()];
    let mask = ring.len() - 1;

    // An entry is a state, `y << 16 | x << 1 | axis`, and its cost so far. It waits under that cost
    // plus the cells left to go.
    let parts =
        |state: u32| ((state as usize & 0xffff) >> 1, state as usize >> 16, state as usize & 1);
    let mut improved = Vec::new();
    let (mut now, mut waiting) = (width + height - 2, 2);
    best[0] = [0, 0];
    ring[now & mask].extend([(0u32, 0u32), (1, 0)]);
    loop {
        let [across, down] = best[cells.len() - 1];
        if across.min(down) as usize <= now {
            return Some(across.min(down));
        }
        let bucket = &mut ring[now & mask];
        if bucket.is_empty() {
            if waiting == 0 {
                return None;
            }
            now += 1;
            continue;
        }
        waiting -= bucket.len();
        let mut live = 0;
        for i in 0..bucket.len() {
            let (state, spent) = bucket[i];
            let (x, y, axis) = parts(state);
            bucket[live] = (state, spent);
            live += usize::from(best[y * width + x][axis] == spent);
        }
        improved.resize(improved.len().max(2 * hi * live), (0, 0));
        let (improved, mut count) = (&mut improved[..], 0);
        for &(state, spent) in &bucket[..live] {
            let (x, y, axis) = parts(state);
            let (place, len) = ([x, y][axis], [width, height][axis]);
            let (stride, step) = ([1, width as isize][axis], [2, 1 << 16][axis]);
            for (sign, room) in [(1, len - 1 - place), (-1, place)] {
                let (mut at, mut state, mut spent) = (y * width + x, state ^ 1, spent);
                for run in 1..hi.min(room) + 1 {
                    at = at.wrapping_add_signed(sign * stride);
                    state = state.wrapping_add_signed(sign as i32 * step);
                    spent += u32::from(cells[at]);
                    if run >= lo {
                        let known = best[at][1 - axis];
                        best[at][1 - axis] = known.min(spent);
                        improved[count] = (state, spent);
                        count += usize::from(spent < known);
                    }
                }
            }
        }
        bucket.clear();
        for &(state, spent) in &improved[..count] {
            let (x, y, _) = parts(state);
            ring[(spent as usize + width + height - 2 - x - y) & mask].push((state, spent));
        }
        waiting += count;
    }
}
