//! A priority queue for priorities that never fall: a ring of buckets, and a heap for those beyond it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bits;

const MOST_BUCKETS: usize = 2048;

#[derive(Default)]
pub struct Ring<T> {
    buckets: Vec<Vec<T>>,
    /// The number of buckets in use, which is a power of two.
    len: usize,
    in_buckets: usize,
    /// A bit for each bucket that has items.
    used: [u64; MOST_BUCKETS / 64],
    beyond: BinaryHeap<Reverse<(u64, T)>>,
    /// The priority of the first bucket.
    pub now: u64,
}

impl<T: Copy + Ord> Ring<T> {
    /// Empties it for priorities from `now` on, most of which will be at most `reach` ahead.
    pub fn restart(&mut self, now: u64, reach: usize) {
        for (word, used) in self.used[..self.len / 64].iter_mut().enumerate() {
            bits(std::mem::take(used)).for_each(|bit| self.buckets[64 * word + bit].clear());
        }
        self.beyond.clear();
        self.len = (reach + 2).next_power_of_two().clamp(64, MOST_BUCKETS);
        self.buckets.resize(self.buckets.len().max(self.len), Vec::new());
        (self.now, self.in_buckets) = (now, 0);
    }

    /// About the memory of what waits.
    pub fn bytes(&self) -> u64 {
        (2 * size_of::<T>() * (self.in_buckets + 2 * self.beyond.len())) as u64
    }

    #[inline(always)]
    pub fn extend(&mut self, items: impl Iterator<Item = (u64, T)>) {
        let (buckets, now) = (&mut self.buckets[..self.len], self.now);
        let mut added = 0;
        for (priority, item) in items {
            if priority - now < buckets.len() as u64 {
                let bucket = priority as usize & (buckets.len() - 1);
                buckets[bucket].push(item);
                self.used[bucket % MOST_BUCKETS / 64] |= 1 << (bucket % 64);
                added += 1;
            } else {
                self.beyond.push(Reverse((priority, item)));
            }
        }
        self.in_buckets += added;
    }

    /// Moves on to the first bucket that has items, unless nothing waits.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<u64> {
        loop {
            if !self.beyond.is_empty() {
                self.take_in();
            }
            let later = self.used[(self.now as usize & (self.len - 1)) / 64] >> (self.now % 64);
            if later != 0 {
                self.now += u64::from(later.trailing_zeros());
                return Some(self.now);
            }
            if self.in_buckets == 0 {
                return None;
            }
            self.now = (self.now | 63) + 1;
        }
    }

    /// Moves into the buckets what has come within their reach.
    #[inline(never)]
    fn take_in(&mut self) {
        while let Some(&Reverse((priority, item))) = self.beyond.peek()
            && (priority - self.now < self.len as u64 || self.in_buckets == 0)
        {
            self.beyond.pop();
            self.now = if self.in_buckets == 0 { priority } else { self.now };
            self.extend([(priority, item)].into_iter());
        }
    }

    /// Takes out the latest few items of the first bucket, and shows them to `visit`.
    #[inline(always)]
    pub fn take<U>(&mut self, most: usize, visit: impl FnOnce(&[T]) -> U) -> U {
        let number = self.now as usize & (self.len - 1);
        let bucket = &mut self.buckets[number];
        let kept = bucket.len().saturating_sub(most);
        self.in_buckets -= bucket.len() - kept;
        let result = visit(&bucket[kept..]);
        bucket.truncate(kept);
        self.used[number / 64] ^= u64::from(kept == 0) << (number % 64);
        result
    }
}
