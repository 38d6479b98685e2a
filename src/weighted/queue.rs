//! A priority queue that suits its costs.
//!
//! It starts as a heap. Once that is busy, the priorities just ahead go into a ring of buckets as wide
//! as they turn out to need: one value each for small integers, and otherwise a range that is sorted
//! when its turn comes. The heap keeps whatever falls outside, so the order is always exact.
//!
//! Ties go to the deeper state: the one that has cost more or, in a bucket of one value, the latest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::number::Ranked;
use crate::store::Id;

const BUCKETS: usize = 256;

/// The buckets that most of the waiting priorities are spread over.
const SPREAD: f64 = 64.0;

/// Pushes on the heap before buckets are first thought of.
const PATIENCE: usize = 256;

pub struct Queue<C: Ranked> {
    heap: BinaryHeap<Reverse<C::Rank>>,
    /// Heap pushes left until the buckets are fitted again.
    patience: usize,
    /// The bucket numbered `floor`, least last.
    current: Vec<C::Rank>,
    /// The buckets after it, or nothing before the first fitting.
    ring: Vec<Vec<C::Rank>>,
    in_ring: usize,
    /// Emptied buckets, so that only those in use hold memory.
    spares: Vec<Vec<C::Rank>>,
    floor: i64,
    /// Buckets in one unit of cost.
    scale: f64,
}

impl<C: Ranked> Queue<C> {
    #[inline]
    pub fn new() -> Self {
        let (current, ring, spares) = Default::default();
        Self {
            heap: BinaryHeap::with_capacity(32),
            patience: PATIENCE,
            current,
            ring,
            in_ring: 0,
            spares,
            floor: 0,
            scale: 0.0,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.heap.len() + self.current.len() + self.in_ring
    }

    /// How many states wait at about the least priority.
    #[inline]
    pub fn crowd(&self) -> usize {
        self.current.len()
    }

    pub fn bytes(&self) -> u64 {
        (3 * self.len() * size_of::<C::Rank>()) as u64
    }

    /// Exact below 2⁵³, and never out of order above.
    #[inline(always)]
    fn bucket(&self, rank: C::Rank) -> i64 {
        (C::unrank(rank).0.roughly() * self.scale).min((1u64 << 62) as f64) as i64
    }

    #[inline(always)]
    fn is_one_value_each(&self) -> bool {
        C::IS_INTEGER && self.scale == 1.0 && self.floor < 1 << 52
    }

    /// Says whether the state is as urgent as those being popped, as when an estimate dives.
    #[inline(always)]
    pub fn push(&mut self, id: Id, priority: C, spent: C) -> bool {
        let tie = !spent.roughly().to_bits() & !0 << 32 | u64::from(id);
        let is_urgent = self.place(priority.rank(tie));
        if self.patience == 0 {
            self.fit();
        }
        is_urgent
    }

    #[inline(always)]
    fn place(&mut self, rank: C::Rank) -> bool {
        if !self.ring.is_empty() {
            let bucket = self.bucket(rank);
            if (self.floor + 1..self.floor + BUCKETS as i64).contains(&bucket) {
                let entries = &mut self.ring[bucket as usize % BUCKETS];
                if entries.capacity() == 0 {
                    *entries = self.spares.pop().unwrap_or_default();
                }
                entries.push(rank);
                self.in_ring += 1;
                return false;
            }
            if bucket == self.floor
                && (self.is_one_value_each()
                    || self.current.last().is_none_or(|&least| rank < least))
            {
                self.current.push(rank);
                return true;
            }
        }
        self.heap.push(Reverse(rank));
        self.patience = self.patience.saturating_sub(1);
        true
    }

    /// Fits the buckets to the priorities that wait. The patience pays for the pass.
    #[cold]
    fn fit(&mut self) {
        let mut all: Vec<C::Rank> =
            self.heap.drain().map(|top| top.0).chain(self.current.drain(..)).collect();
        self.ring.iter_mut().for_each(|entries| all.append(entries));
        all.sort_unstable();
        let priority = |at: usize| C::unrank(all[at]).0.roughly();
        let spread = priority(all.len() * 9 / 10) - priority(0);
        self.scale = if C::IS_INTEGER && spread <= 2.0 * SPREAD {
            1.0
        } else {
            SPREAD / spread.max(priority(0) * 1e-9).max(1e-300)
        };
        self.ring.resize_with(BUCKETS, Vec::new);
        (self.floor, self.in_ring) = (self.bucket(all[0]), 0);
        all.iter().rev().for_each(|&rank| _ = self.place(rank));
        self.patience = 4 * all.len() + PATIENCE;
    }

    /// A state of the least priority.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Id> {
        if self.current.is_empty() && !self.ring.is_empty() {
            self.turn();
        }
        let least = match (self.current.last(), self.heap.peek()) {
            (Some(&in_bucket), Some(&Reverse(in_heap))) if in_heap < in_bucket => {
                self.heap.pop()?.0
            }
            (Some(_), _) => self.current.pop()?,
            (None, _) => self.heap.pop()?.0,
        };
        Some(C::unrank(least).1 as Id)
    }

    /// Moves on to the next bucket that has entries, here or in the heap.
    #[inline(never)]
    fn turn(&mut self) {
        let in_heap = self.heap.peek().map_or(i64::MAX, |top| self.bucket(top.0));
        if self.in_ring == 0 {
            self.floor = if self.heap.is_empty() { self.floor } else { in_heap };
            return;
        }
        while self.floor < in_heap && self.current.is_empty() {
            self.floor += 1;
            let entries = &mut self.ring[self.floor as usize % BUCKETS];
            if !entries.is_empty() {
                self.spares.push(std::mem::replace(&mut self.current, std::mem::take(entries)));
            }
        }
        self.in_ring -= self.current.len();
        if !self.is_one_value_each() {
            self.current.sort_unstable_by(|a, b| b.cmp(a));
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Pushes and pops beside a sorted list. Priorities mostly rise, as in a search, but their spread
    /// changes and some fall behind or far ahead. Says whether the buckets were used.
    fn check<C: Cost>(rng: &mut Rng, cost: impl Fn(u64) -> C) -> bool {
        let mut queue = Queue::<C>::new();
        let mut waiting: Vec<C> = Vec::new();
        let mut pushed: Vec<Option<C>> = Vec::new();
        let mut level = rng.choice([0, 1 << 20, (1 << 52) - 99, (1 << 53) - 99, 1 << 62]).unwrap();
        let mut has_used_buckets = false;
        for phase in (0..6).rev() {
            let spread: u64 = rng.choice([0, 3, 100, 300, 100_000, 1 << 40]).unwrap();
            let push_percent = if phase == 0 { 0 } else { rng.choice([30, 50, 70, 95]).unwrap() };
            let turns = if phase == 0 { waiting.len() + 1 } else { 600 };
            for _ in 0..turns {
                if rng.u8(..100) < push_percent {
                    level += rng.u64(..=spread) / 64 + u64::from(rng.u8(..8) == 0);
                    let priority = cost(match rng.u8(..20) {
                        0 => level.saturating_sub(rng.u64(..=spread)),
                        1 => level + 1_000 * spread,
                        _ => level + rng.u64(..=spread),
                    });
                    queue.push(pushed.len() as Id, priority, cost(rng.u64(..9)));
                    pushed.push(Some(priority));
                    waiting.insert(waiting.partition_point(|&other| other > priority), priority);
                } else {
                    let popped = queue.pop().map(|id| pushed[id as usize].take().expect("one pop"));
                    assert_eq!(popped, waiting.pop());
                }
                assert_eq!(queue.len(), waiting.len());
                has_used_buckets |= queue.in_ring > 0;
            }
        }
        has_used_buckets
    }

    #[test]
    fn pops_as_a_sorted_list_does() {
        let mut with_buckets = 0;
        for seed in 0..100 {
            let rng = &mut Rng::with_seed(seed);
            let runs = [
                check(rng, |units| units),
                check(rng, |units| units as u8),
                check(rng, |units| u128::from(units) << 60),
                check(rng, |units| units as f32),
                check(rng, |units| units as f64 / 7.0),
                check(rng, |units| units as f64 * 1e-310),
            ];
            with_buckets += runs.into_iter().filter(|&has_used_buckets| has_used_buckets).count();
        }
        assert!(with_buckets > 400, "{with_buckets}");
    }
}
