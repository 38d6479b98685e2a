//! Cost maps and routes over small integer costs, with a ring of buckets in place of a heap.
//!
//! `K` is the number of neighbours: 4, 6 for axial hexes, or 8. Eight-way moves cost 5 times the
//! cell entered when straight and 7 times when diagonal, and cut no corners.

use std::mem::take;

use super::{Map, Plane, UNREACHED, Xy};

/// The moves. A rule has the first `K` of them.
pub const STEPS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1), (1, 1), (-1, -1)];

/// What move `k` multiplies the cost of a cell by.
#[inline(always)]
pub const fn price<const K: usize>(k: usize) -> u32 {
    match (K, k) {
        (8, 0..4) => 5,
        (8, _) => 7,
        _ => 1,
    }
}

/// What it costs to go that far over cells that cost 1.
#[inline(always)]
pub fn estimate<const K: usize>(dx: i32, dy: i32) -> u32 {
    let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
    match K {
        4 => across + down,
        6 => across.max(down).max((dx + dy).unsigned_abs()),
        _ => 5 * across.max(down) + 2 * across.min(down),
    }
}

/// A cell that waits in a route search. It is `y << 16 | x`, so that an estimate needs no division.
#[derive(Clone, Copy)]
struct Entry {
    xy: u32,
    spent: u32,
}

/// A map that is ready for queries, with the buffers that they reuse.
pub struct Terrain<const K: usize> {
    costs: Plane<u8>,
    /// For each cell, a bit for each move that is legal from it.
    exits: Vec<u8>,
    /// A flow's buckets for straight and for diagonal moves. Each ring has a power of two of them.
    ring: Vec<Vec<u32>>,
    diagonal_ring: Vec<Vec<u32>>,
    /// 1 for each open cell that a flow has not met yet.
    unmet: Vec<u8>,
    /// The costs so far of a route search, and the cells that it must reset. A wall holds 0, so
    /// nothing improves on it.
    best: Vec<u32>,
    touched: Vec<u32>,
    /// A route search's buckets, and the cells that one bucket improved.
    route_ring: Vec<Vec<Entry>>,
    improved: Vec<Entry>,
}

impl<const K: usize> Terrain<K> {
    /// Prepares a plane of costs whose sides are below 65,535.
    pub fn new(costs: &Plane<u8>) -> Self {
        let costs = costs.with_rim(0);
        let is_open = |at: usize, dx: i32, dy: i32| {
            costs.cells[at.wrapping_add_signed(dy as isize * costs.width as isize + dx as isize)]
                != 0
        };
        let is_exit = |at, k: usize| {
            let (dx, dy) = STEPS[k];
            costs.cells[at] != 0
                && is_open(at, dx, dy)
                && (K != 8 || is_open(at, dx, 0) && is_open(at, 0, dy))
        };
        let exits = |at| (0..K).map(|k| u8::from(is_exit(at, k)) << k).sum();
        // One move raises a priority by at most its cost and the estimate's change.
        let dearest = usize::from(costs.cells.iter().copied().max().unwrap_or(0));
        let buckets = ((dearest + 1) * price::<K>(K - 1) as usize + 1).next_power_of_two();
        Self {
            exits: (0..costs.cells.len()).map(exits).collect(),
            ring: vec![Vec::new(); buckets],
            diagonal_ring: vec![Vec::new(); buckets],
            unmet: vec![0; costs.cells.len()],
            best: costs.cells.iter().map(|&cost| if cost == 0 { 0 } else { UNREACHED }).collect(),
            touched: Vec::new(),
            route_ring: vec![Vec::new(); buckets],
            improved: Vec::new(),
            costs,
        }
    }

    fn offsets(&self) -> [isize; 8] {
        STEPS.map(|(dx, dy)| dy as isize * self.costs.width as isize + dx as isize)
    }

    /// What it costs from each cell to the nearest of `goals`, which are distinct: Dial's search,
    /// run backward.
    ///
    /// Every straight move into a cell costs the same, and so does every diagonal one. So a cell
    /// waits in a bucket until that cost has passed, and then whatever it meets first is final.
    /// Meeting needs no branch: a neighbour is always written down, and counted only if it is new.
    pub fn flow(&mut self, goals: &[Xy]) -> Map {
        let offsets = self.offsets();
        let (costs, exits) = (&self.costs.cells[..], &self.exits[..]);
        let (ring, diagonal_ring) = (&mut self.ring[..], &mut self.diagonal_ring[..]);
        let (unmet, mask) = (&mut self.unmet[..costs.len()], ring.len() - 1);
        unmet.iter_mut().zip(costs).for_each(|(unmet, &cost)| *unmet = cost.min(1));
        let mut cells = vec![UNREACHED; costs.len()];
        let mut met: Vec<u32> =
            goals.iter().map(|&goal| self.costs.inside_rim(goal) as u32).collect();
        met.iter().for_each(|&goal| unmet[goal as usize] = 0);

        let (mut now, mut count, mut waiting) = (0, met.len(), 0);
        while count + waiting > 0 {
            for &at in &met[..count] {
                cells[at as usize] = now as u32;
                let cost = usize::from(costs[at as usize]);
                ring[(now + cost * price::<K>(0) as usize) & mask].push(at);
                if K == 8 {
                    diagonal_ring[(now + cost * 7) & mask].push(at);
                }
            }
            waiting += if K == 8 { 2 * count } else { count };
            (now, count) = (now + 1, 0);

            let (straight, diagonal) = (&mut ring[now & mask], &mut diagonal_ring[now & mask]);
            let due = straight.len() + diagonal.len();
            waiting -= due;
            if met.len() < K * due {
                met.resize(2 * K * due, 0);
            }
            let met = &mut met[..];
            for at in straight.drain(..) {
                for &offset in &offsets[..if K == 8 { 4 } else { K }] {
                    let next = (at as usize).wrapping_add_signed(offset);
                    met[count] = next as u32;
                    count += usize::from(take(&mut unmet[next]));
                }
            }
            for at in diagonal.drain(..) {
                let exits = exits[at as usize];
                for (k, &offset) in offsets.iter().enumerate().skip(4) {
                    let next = (at as usize).wrapping_add_signed(offset);
                    let is_new = unmet[next] & exits >> k;
                    unmet[next] ^= is_new;
                    met[count] = next as u32;
                    count += usize::from(is_new);
                }
            }
        }
        Map(Plane { cells, width: self.costs.width, height: self.costs.height })
    }

    /// The cost and the cells of a cheapest route between two open cells: A*, a bucket at a time.
    ///
    /// Whether an entry is stale, and whether a move improves on a cost, are coin tosses. So
    /// neither is a branch: as in [`flow`](Self::flow), everything is written down and only some is
    /// counted.
    pub fn route(&mut self, from: Xy, to: Xy) -> Option<(u32, Vec<Xy>)> {
        let (offsets, width) = (self.offsets(), self.costs.width);
        let (start, goal) = (self.costs.inside_rim(from), self.costs.inside_rim(to));
        let (costs, ring) = (&self.costs.cells[..], &mut self.route_ring[..]);
        let (best, exits) = (&mut self.best[..costs.len()], &self.exits[..costs.len()]);
        let (touched, improved, mask) = (&mut self.touched, &mut self.improved, ring.len() - 1);
        touched.drain(..).for_each(|at| best[at as usize] = UNREACHED);
        ring.iter_mut().for_each(Vec::clear);

        let place = |xy: u32| (xy as usize >> 16) * width + (xy as usize & 0xffff);
        let (goal_x, goal_y) = (to.0 as i32 + 1, to.1 as i32 + 1);
        let left =
            |xy: u32| estimate::<K>((xy & 0xffff) as i32 - goal_x, (xy >> 16) as i32 - goal_y);
        let first = Entry { xy: ((from.1 + 1) << 16 | (from.0 + 1)) as u32, spent: 0 };
        let (mut now, mut waiting) = (left(first.xy), 1);
        best[start] = 0;
        touched.push(start as u32);
        ring[now as usize & mask].push(first);
        while best[goal] > now {
            let bucket = &mut ring[now as usize & mask];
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
                let entry = bucket[i];
                bucket[live] = entry;
                live += usize::from(best[place(entry.xy)] == entry.spent);
            }
            if improved.len() < K * live {
                improved.resize(2 * K * live, first);
            }
            let (improved, mut count) = (&mut improved[..], 0);
            for &Entry { xy, spent } in &bucket[..live] {
                let at = place(xy);
                let shut = if K == 8 { u32::from(!exits[at]) } else { 0 };
                for (k, &(dx, dy)) in STEPS[..K].iter().enumerate() {
                    let next = at.wrapping_add_signed(offsets[k]);
                    let cut = if k < 4 { 0 } else { (shut >> k & 1).wrapping_neg() };
                    let spent = (spent + u32::from(costs[next]) * price::<K>(k)) | cut;
                    let known = best[next];
                    best[next] = known.min(spent);
                    improved[count] = Entry { xy: xy.wrapping_add_signed((dy << 16) + dx), spent };
                    count += usize::from(spent < known);
                }
            }
            bucket.clear();
            for &entry in &improved[..count] {
                ring[(entry.spent + left(entry.xy)) as usize & mask].push(entry);
            }
            touched.extend(improved[..count].iter().map(|entry| place(entry.xy) as u32));
            waiting += count;
        }
        Some((best[goal], self.trace(from, to)))
    }

    /// Walks back over the costs of the last search.
    fn trace(&self, from: Xy, to: Xy) -> Vec<Xy> {
        let (offsets, mut cell, mut path) = (self.offsets(), to, Vec::with_capacity(32));
        while cell != from {
            path.push(cell);
            let at = self.costs.inside_rim(cell);
            let leads_here = |&k: &usize| {
                let paid = u32::from(self.costs.cells[at]) * price::<K>(k);
                let before = self.best[at.wrapping_add_signed(offsets[k])];
                self.exits[at] >> k & 1 == 1 && before.saturating_add(paid) <= self.best[at]
            };
            let (dx, dy) = STEPS[(0..K).find(leads_here).expect("some move led here")];
            cell = ((cell.0 as i32 + dx) as usize, (cell.1 as i32 + dy) as usize);
        }
        path.push(from);
        path.reverse();
        path
    }
}
