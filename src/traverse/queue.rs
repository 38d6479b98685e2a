//! A priority queue that suits its costs.
//!
//! The priorities just ahead go into a ring of buckets as wide as they turn out to need: one value each
//! for small integers, and otherwise a range that is sorted when its turn comes. A heap keeps whatever
//! falls outside, so the order is always exact. Once the heap is busy, the buckets are fitted again.
//!
//! Ties go to the deeper state: the one that has cost more or, in a bucket of one value, the latest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Result;
use crate::limits::Budget;
use crate::number::Ranked;
use crate::store::{Id, NONE};

const BUCKETS: usize = 256;

/// The buckets that most of the waiting priorities are spread over.
const SPREAD: f64 = 64.0;

/// Pushes on the heap before the buckets are first fitted.
const FIRST_FIT: usize = 256;

/// A link in a bucket's list, or in the list of free links.
#[derive(Clone, Copy)]
struct Link {
    id: Id,
    next: u32,
}

pub struct Queue<C: Ranked> {
    heap: BinaryHeap<Reverse<C::Rank>>,
    /// The latest link of each bucket from `floor` on.
    heads: [u32; BUCKETS],
    links: Vec<Link>,
    /// The rank of each link, where buckets are ranges.
    ranks: Vec<C::Rank>,
    free: u32,
    in_ring: usize,
    /// Where buckets are ranges, the one numbered `floor`, least last.
    current: Vec<C::Rank>,
    floor: u64,
    /// Buckets in one unit of cost, or `None` if each holds one integer.
    scale: Option<f64>,
    pushes_until_fit: usize,
    /// The entries that the budget has been charged for.
    paid_for: usize,
}

impl<C: Ranked> Queue<C> {
    #[inline]
    pub fn new() -> Self {
        Self {
            heap: BinaryHeap::new(),
            heads: [NONE; BUCKETS],
            links: Vec::with_capacity(64),
            ranks: Vec::new(),
            free: NONE,
            in_ring: 0,
            current: Vec::new(),
            floor: 0,
            // At first all floats fall in the first bucket, which leaves them to the heap.
            scale: (!C::IS_INTEGER).then_some(0.0),
            pushes_until_fit: FIRST_FIT,
            paid_for: 0,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.heap.len() + self.current.len() + self.in_ring
    }

    /// Charges for `more` entries. Each may be in the heap, in the ring and in a fitting's copy.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize, budget: &mut Budget) -> Result<()> {
        if self.len() + more > self.paid_for {
            let extra = more + self.len() / 8 + 64;
            budget.add_array::<(Link, [C::Rank; 2])>(extra)?;
            self.paid_for += extra;
        }
        Ok(())
    }

    /// Never out of order, and exact for integers below the largest.
    #[inline(always)]
    fn bucket(&self, priority: C) -> u64 {
        const LAST: u64 = 1 << 62;
        match self.scale {
            None if C::IS_INTEGER => priority.whole_part().min(LAST),
            scale => (priority.roughly() * scale.unwrap_or(0.0)).min(LAST as f64) as i64 as u64,
        }
    }

    #[inline(always)]
    fn has_ranges(&self) -> bool {
        !C::IS_INTEGER || self.scale.is_some()
    }

    #[inline(always)]
    pub fn push(&mut self, id: Id, priority: C, spent: C) {
        let bucket = self.bucket(priority);
        if !self.has_ranges()
            && bucket.wrapping_sub(self.floor) < BUCKETS as u64
            && bucket < 1 << 62
        {
            self.link(bucket, id);
            return;
        }
        let tie = !spent.roughly().to_bits() & !0 << 32 | u64::from(id);
        self.place(bucket, priority.rank(tie));
        if self.pushes_until_fit == 0 {
            self.fit();
        }
    }

    #[inline(always)]
    fn link(&mut self, bucket: u64, id: Id) -> usize {
        if self.free == NONE {
            self.add_links();
        }
        let head = &mut self.heads[bucket as usize % BUCKETS];
        let link = Link { id, next: std::mem::replace(head, self.free) };
        self.free = std::mem::replace(&mut self.links[*head as usize], link).next;
        self.in_ring += 1;
        *head as usize
    }

    /// Many at a time, since whether a link is free would be hard to predict.
    #[inline(never)]
    fn add_links(&mut self) {
        self.free = self.links.len() as u32;
        self.links.extend((self.free + 1..self.free + 64).map(|next| Link { id: NONE, next }));
        self.links.push(Link { id: NONE, next: NONE });
    }

    /// Takes the latest link of the bucket numbered `floor`, and gives its place.
    #[inline(always)]
    fn unlink(&mut self) -> Option<usize> {
        let head = &mut self.heads[self.floor as usize % BUCKETS];
        let place = *head;
        *head = std::mem::replace(&mut self.links.get_mut(place as usize)?.next, self.free);
        self.free = place;
        self.in_ring -= 1;
        Some(place as usize)
    }

    #[inline]
    fn place(&mut self, bucket: u64, rank: C::Rank) {
        match bucket.wrapping_sub(self.floor) {
            0 if self.has_ranges() && self.current.last().is_none_or(|&least| rank < least) => {
                self.current.push(rank);
            }
            ahead if self.has_ranges() && (1..BUCKETS as u64).contains(&ahead) => {
                let place = self.link(bucket, NONE);
                match self.ranks.get_mut(place) {
                    Some(known) => *known = rank,
                    None => self.ranks.resize(place + 1, rank),
                }
            }
            _ => {
                self.heap.push(Reverse(rank));
                self.pushes_until_fit = self.pushes_until_fit.saturating_sub(1);
            }
        }
    }

    /// Fits the buckets to the priorities that wait. The pushes since the last fitting pay for the pass.
    #[cold]
    fn fit(&mut self) {
        let mut all: Vec<C::Rank> =
            self.heap.drain().map(|top| top.0).chain(self.current.drain(..)).collect();
        while self.in_ring > 0 {
            match self.unlink() {
                Some(place) if self.has_ranges() => all.push(self.ranks[place]),
                Some(place) => all.push(C::whole(self.floor).rank(self.links[place].id.into())),
                None => self.floor += 1,
            }
        }
        all.sort_unstable();
        let priority = |at: usize| C::unrank(all[at]).0.roughly();
        let spread = priority(all.len() * 9 / 10) - priority(0);
        let is_narrow = C::IS_INTEGER && spread <= 2.0 * SPREAD && priority(0) < 1e18;
        self.scale = (!is_narrow).then(|| SPREAD / spread.max(priority(0) * 1e-9).max(1e-300));
        self.floor = self.bucket(C::unrank(all[0]).0);
        for &rank in all.iter().rev() {
            let (priority, tie) = C::unrank(rank);
            match self.bucket(priority) {
                bucket if is_narrow && bucket - self.floor < BUCKETS as u64 => {
                    _ = self.link(bucket, tie as Id)
                }
                bucket => self.place(bucket, rank),
            }
        }
        self.pushes_until_fit = 4 * all.len() + FIRST_FIT;
    }

    /// A state of the least priority.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Id> {
        let in_heap = self.heap.peek().map_or(u64::MAX, |top| self.bucket(C::unrank(top.0).0));
        if self.has_ranges() {
            if self.current.is_empty() {
                self.turn(in_heap);
            }
            if let Some(&least) = self.current.last()
                && self.heap.peek().is_none_or(|top| least < top.0)
            {
                return self.current.pop().map(|least| C::unrank(least).1 as Id);
            }
        } else {
            while self.in_ring > 0 && self.floor <= in_heap {
                match self.unlink() {
                    Some(place) => return Some(self.links[place].id),
                    None if self.floor == in_heap => break,
                    None => self.floor += 1,
                }
            }
            if self.in_ring == 0 && !self.heap.is_empty() {
                self.floor = in_heap;
            }
        }
        self.heap.pop().map(|least| C::unrank(least.0).1 as Id)
    }

    /// Moves on to the next range that has entries, here or in the heap, and sorts it.
    #[inline(never)]
    fn turn(&mut self, in_heap: u64) {
        if self.in_ring == 0 && !self.heap.is_empty() {
            self.floor = in_heap;
        }
        while self.in_ring > 0 && self.floor < in_heap && self.current.is_empty() {
            self.floor += 1;
            while let Some(place) = self.unlink() {
                self.current.push(self.ranks[place]);
            }
        }
        self.current.sort_unstable_by(|a, b| b.cmp(a));
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Pushes and pops beside a sorted list. Priorities mostly rise, as in a search, but their spread
    /// changes and some fall behind or far ahead. Says whether the buckets were used.
    fn check<C: crate::Cost>(rng: &mut Rng, cost: impl Fn(u64) -> C) -> bool {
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
