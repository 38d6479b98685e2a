//! A priority queue that suits its costs: buckets for integers near the cheapest, a heap for the rest.
//!
//! Ties go to the deeper state: in a bucket the latest one, in the heap the one that has cost more.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Cost;
use crate::store::{Id, NONE};

const BUCKETS: usize = 256;

pub struct Queue<C: Cost> {
    /// The first link of the bucket for each priority from `floor` on, as a ring.
    heads: [u32; BUCKETS],
    /// Each is a state and the next link. Spent ones are chained from `spare`.
    links: Vec<(Id, u32)>,
    spare: u32,
    bucketed: usize,
    /// No priority in a bucket is below this.
    floor: u64,
    heap: BinaryHeap<Reverse<C::Rank>>,
}

impl<C: Cost> Queue<C> {
    #[inline]
    pub fn new() -> Self {
        Self { heads: [NONE; BUCKETS], links: Vec::new(), spare: NONE, bucketed: 0, floor: 0, heap: BinaryHeap::new() }
    }

    pub fn bytes(&self) -> u64 {
        (self.links.capacity() * size_of::<(Id, u32)>() + self.heap.capacity() * size_of::<C::Rank>()) as u64
    }

    #[inline(always)]
    pub fn push(&mut self, id: Id, priority: C, spent: C) {
        if let Some(bucket) = priority.bucket()
            && bucket.wrapping_sub(self.floor) < BUCKETS as u64
        {
            let head = &mut self.heads[bucket as usize % BUCKETS];
            let link = (id, *head);
            if let Some(spent) = self.links.get_mut(self.spare as usize) {
                *head = self.spare;
                self.spare = std::mem::replace(spent, link).1;
            } else {
                *head = self.links.len() as u32;
                self.links.push(link);
            }
            self.bucketed += 1;
        } else {
            let tie = u64::from(!spent.roughly().to_bits()) << 32 | u64::from(id);
            self.heap.push(Reverse(priority.rank(tie)));
        }
    }

    /// A state of the least priority.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Id> {
        let in_heap = self.heap.peek().and_then(|top| C::bucket_of(top.0)).unwrap_or(u64::MAX);
        if self.bucketed > 0 {
            while self.floor <= in_heap {
                let head = &mut self.heads[self.floor as usize % BUCKETS];
                if let Some(link) = self.links.get_mut(*head as usize) {
                    let next = std::mem::replace(&mut link.1, self.spare);
                    self.spare = std::mem::replace(head, next);
                    self.bucketed -= 1;
                    return Some(link.0);
                }
                if self.floor == in_heap {
                    break;
                }
                self.floor += 1;
            }
        } else {
            self.floor = in_heap.min(u64::MAX - BUCKETS as u64);
        }
        self.heap.pop().map(|top| C::tie_of(top.0) as Id)
    }
}
