//! A* on one cell at a time, with a ring of buckets for a queue (Dial's algorithm).
//!
//! Whether an entry is stale, and whether a move improves on a cost, are hard to predict. So neither is
//! a branch: a bucket is taken in batches, and each pass writes everything down but counts only some.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::goals::Goals;
use super::{CostSearch, Direction, Ending};
use crate::Result;
use crate::limits::Budget;
use crate::stencil::scratch::Scratch;
use crate::stencil::{Bitboard, Point};

/// Priorities farther ahead than this wait in a heap.
const MOST_BUCKETS: usize = 1024;

/// Up to this cost of a move, a bucket has one priority. Past it, it is as wide as the cheapest move.
const COSTLIEST_FOR_EXACT_BUCKETS: u32 = 127;

/// Of a bucket with one priority, so many of the latest are taken at once. Ties thus go deep.
const BATCH: usize = 48;

/// The leap to a seed.
pub const NO_LEAP: u8 = u8::MAX;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    cell: u32,
    cost: u32,
}

pub struct Cells {
    /// The complement of each cell's cost so far, so that untouched pages of zeros are unreached.
    labels: Vec<u32>,
    /// The leap that gave each cell its cost, where a trace could not tell or would take too long.
    pub leaps: Vec<u8>,
    /// The cells with a label, some of them twice, unless they have become too many to list.
    touched: Vec<u32>,
    is_dense: bool,
    ring: Vec<Vec<Entry>>,
    /// The buckets in use, less one.
    mask: usize,
    later: BinaryHeap<Reverse<(u64, Entry)>>,
    improved: Vec<(Entry, u32)>,
}

pub fn bytes(search: CostSearch) -> u64 {
    6 * search.field.cells() as u64 + search.flat_bytes()
}

/// A leap as the loop over the table takes it.
#[derive(Clone, Copy, Default)]
struct Stride {
    distance: u32,
    price: u32,
}

impl Cells {
    pub fn new(field: &Bitboard) -> Self {
        Self {
            labels: vec![0; field.cells()],
            leaps: Vec::new(),
            touched: Vec::new(),
            is_dense: false,
            ring: vec![Vec::new()],
            mask: 0,
            later: BinaryHeap::new(),
            improved: Vec::new(),
        }
    }

    /// The cost so far of a cell, or `u32::MAX`.
    #[inline(always)]
    pub fn cost(&self, cell: usize) -> u32 {
        !self.labels[cell]
    }

    pub fn costs(&self) -> impl Iterator<Item = u32> {
        self.labels.iter().map(|label| !label)
    }

    /// The cells that have a cost, if they are few. Some may come twice.
    pub fn few(&self) -> Option<&[u32]> {
        (!self.is_dense).then_some(&self.touched)
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.labels[..]) + self.leaps.len()) as u64
    }

    /// Settles the cells that cost at most `limit`, and gives up after `most_cells`.
    pub fn search(
        &mut self,
        search: CostSearch,
        seeds: &[Point],
        goals: &Goals,
        (limit, most_cells): (u32, u64),
        budget: &mut Budget,
    ) -> Result<Ending> {
        budget.add_memory(bytes(search))?;
        let (field, [cheapest, costliest]) = (search.field, search.steps);
        // A short query does not pay for a table of the whole board.
        let exits = if most_cells == u64::MAX { search.flat_exits() } else { search.ready_exits() };
        let mut strides = smallvec::SmallVec::<[Stride; 8]>::new();
        for (leap, &price) in search.stencil.leaps().iter().zip(&search.tariff.prices) {
            strides.push(Stride {
                distance: field.number(search.direction.offset(leap)) as u32,
                price,
            });
        }
        let keeps_leaps = search.has_free_moves() || search.direction == Direction::Backwards;
        if keeps_leaps && self.leaps.is_empty() {
            self.leaps = vec![0; field.cells()];
        }
        let shift =
            if costliest > COSTLIEST_FOR_EXACT_BUCKETS { cheapest.max(1).ilog2() } else { 0 };
        let batch = if shift == 0 && goals.guides() { BATCH } else { usize::MAX };
        self.mask =
            (((2 * costliest) >> shift) as usize + 2).next_power_of_two().min(MOST_BUCKETS) - 1;
        if self.ring.len() <= self.mask {
            self.ring.resize(self.mask + 1, Vec::new());
        }
        let locate = Locator::new(field);
        let guides = goals.guides();
        let bound = |cell: u32| if guides { goals.bound(locate.point(cell)) } else { 0 };

        let mut improved = std::mem::take(&mut self.improved);
        let mut count = 0;
        for cell in seeds.iter().map(|&seed| field.number(seed)) {
            grow(&mut improved, count + 1);
            improved[count] = (Entry { cell: cell as u32, cost: 0 }, NO_LEAP.into());
            count += usize::from(std::mem::replace(&mut self.labels[cell], !0) == 0);
        }
        let first = improved[..count].iter().map(|(seed, _)| bound(seed.cell)).min();
        let mut now = first.unwrap_or(0) >> shift;
        let (mut in_ring, mut expanded, mut next_check, mut next_report) = (0, 0, 0, 0);
        let mut is_cut = false;

        let ending = 'search: loop {
            self.touch(&improved[..count]);
            for &(entry, leap) in &improved[..count] {
                if keeps_leaps {
                    self.leaps[entry.cell as usize] = leap as u8;
                }
                let priority = (u64::from(entry.cost) + bound(entry.cell)) >> shift;
                if entry.cost > limit {
                    is_cut = true;
                } else if priority - now > self.mask as u64 {
                    self.later.push(Reverse((priority, entry)));
                } else {
                    self.ring[priority as usize & self.mask].push(entry);
                    in_ring += 1;
                }
            }

            loop {
                while let Some(&Reverse((priority, entry))) = self.later.peek()
                    && (priority <= now || in_ring == 0)
                {
                    self.later.pop();
                    now = priority;
                    self.ring[now as usize & self.mask].push(entry);
                    in_ring += 1;
                }
                if in_ring == 0 {
                    let goal = goals.cheapest(limit.into(), |goal| self.cost(field.number(goal)));
                    break 'search Ok(if goal.is_none() && is_cut {
                        Ending::AtLimit
                    } else {
                        Ending::Done(goal)
                    });
                }
                if !self.ring[now as usize & self.mask].is_empty() {
                    break;
                }
                now += 1;
            }
            if expanded >= next_check {
                // A long list of goals is looked through only as often as the search has paid for.
                next_check = expanded + goals.len() as u64 / 4;
                let most = (now << shift).min(limit.into());
                if let Some(goal) = goals.cheapest(most, |goal| self.cost(field.number(goal))) {
                    break Ok(Ending::Done(Some(goal)));
                }
            }
            if expanded >= next_report {
                if expanded > most_cells {
                    break Ok(Ending::GaveUp);
                }
                let waiting = 16 * in_ring + 32 * self.later.len() + size_of_val(&improved[..]);
                let report = budget.set_states(expanded).and(budget.check_memory(waiting as u64));
                let since = expanded + REPORT_CELLS - next_report.max(REPORT_CELLS);
                if let Err(error) = report.and_then(|()| budget.spend(since * strides.len() as u64))
                {
                    break Err(error);
                }
                next_report = expanded + REPORT_CELLS;
            }

            let bucket = &mut self.ring[now as usize & self.mask];
            let first = bucket.len().saturating_sub(batch.min(MOST_AT_ONCE));
            in_ring -= bucket.len() - first;
            let live = keep_live(&mut bucket[first..], &self.labels);
            expanded += live.len() as u64;
            grow(&mut improved, live.len() * strides.len());
            count = 0;
            for (plane, (strides, first)) in
                exits.chunks(field.cells()).zip(strides.chunks(8).zip((0..).step_by(8)))
            {
                count += relax(
                    search,
                    live,
                    (plane, strides, first),
                    &mut self.labels,
                    &mut improved[count..],
                );
            }
            if exits.is_empty() || field.wraps() {
                count += relax_rest(
                    search,
                    live,
                    !exits.is_empty(),
                    &mut self.labels,
                    &mut improved[count..],
                );
            }
            bucket.truncate(first);
        };
        self.improved = improved;
        budget.set_states(expanded).and(ending)
    }

    #[inline(always)]
    fn touch(&mut self, improved: &[(Entry, u32)]) {
        self.is_dense |= self.touched.len() + improved.len() > self.labels.len() / 8;
        if !self.is_dense {
            self.touched.extend(improved.iter().map(|(entry, _)| entry.cell));
        }
    }
}

/// Cells expanded between two reports to the budget.
const REPORT_CELLS: u64 = 32;

/// This bounds the buffer of improvements.
const MOST_AT_ONCE: usize = 4096;

#[inline(always)]
fn grow(buffer: &mut Vec<(Entry, u32)>, len: usize) {
    if buffer.len() < len {
        buffer.resize(2 * len, Default::default());
    }
}

/// The entries whose cost is still their cell's.
#[inline(always)]
fn keep_live<'e>(entries: &'e mut [Entry], labels: &[u32]) -> &'e [Entry] {
    let mut live = 0;
    for at in 0..entries.len() {
        let entry = entries[at];
        entries[live] = entry;
        live += usize::from(labels[entry.cell as usize] == !entry.cost);
    }
    &entries[..live]
}

/// Takes up to eight leaps, numbered from `first`, from each entry. Gives the number that improve a cost.
#[inline(always)]
fn relax(
    search: CostSearch,
    entries: &[Entry],
    (exits, strides, first): (&[u8], &[Stride], u32),
    labels: &mut [u32],
    improved: &mut [(Entry, u32)],
) -> usize {
    let ahead = u32::from(search.pays_ahead()).wrapping_neg();
    let mut count = 0;
    for &Entry { cell, cost } in entries {
        let mut exits = u32::from(exits[cell as usize]);
        for (stride, leap) in strides.iter().zip(first..) {
            // A leap that is not legal goes nowhere, which improves nothing.
            let distance = stride.distance & (exits & 1).wrapping_neg();
            exits >>= 1;
            let paid = search.costs.get(cell.wrapping_add(distance & ahead) as usize);
            let cost = cost + stride.price * paid.map_or(1, |&paid| paid.into());
            let cell = cell.wrapping_add(distance);
            let known = labels[cell as usize];
            labels[cell as usize] = known.max(!cost);
            improved[count] = (Entry { cell, cost }, leap);
            count += usize::from(!cost > known);
        }
    }
    count
}

/// As [`relax`], for the leaps that no table has: all of them, or only those across an edge.
#[inline(never)]
fn relax_rest(
    search: CostSearch,
    entries: &[Entry],
    only_across: bool,
    labels: &mut [u32],
    improved: &mut [(Entry, u32)],
) -> usize {
    let (field, locate) = (search.field, Locator::new(search.field));
    let mut count = 0;
    for entry in entries {
        let here = locate.point(entry.cell);
        for (number, leap) in search.stencil.leaps().iter().enumerate() {
            if !(only_across && field.contains(here + search.direction.offset(leap)))
                && let Some((there, price)) = search.step(number, here)
                && let (cell, cost) = (field.number(there), entry.cost + price)
                && !cost > labels[cell]
            {
                labels[cell] = !cost;
                improved[count] = (Entry { cell: cell as u32, cost }, number as u32);
                count += 1;
            }
        }
    }
    count
}

/// Finds a cell from its number, by a multiplication in place of the division.
#[derive(Clone, Copy)]
pub struct Locator {
    width: u64,
    reciprocal: u64,
}

impl Locator {
    #[inline]
    pub fn new(field: &Bitboard) -> Self {
        let width = field.width as u64;
        Self { width, reciprocal: (1u64 << 62).div_ceil(width) }
    }

    #[inline(always)]
    pub fn point(self, cell: u32) -> Point {
        let y = ((u128::from(cell) * u128::from(self.reciprocal)) >> 62) as u64;
        Point::new((u64::from(cell) - y * self.width) as i64, y as i64)
    }
}

impl Scratch for Cells {
    fn clean(&mut self) {
        if std::mem::take(&mut self.is_dense) {
            self.labels.fill(0);
        }
        self.touched.drain(..).for_each(|cell| self.labels[cell as usize] = 0);
        self.ring[..=self.mask].iter_mut().for_each(Vec::clear);
        self.later.clear();
    }
}
