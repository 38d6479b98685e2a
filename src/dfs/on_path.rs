//! The states of the current path, as a hash table that grows and shrinks like a stack.

use crate::Result;
use crate::limits::Budget;
use crate::store::NONE;

/// So few places share a bucket that a look-up hardly ever finds one.
const BUCKETS_PER_PLACE: usize = 16;

#[derive(Default)]
pub struct OnPath {
    /// The last place on the path with each hash.
    buckets: Vec<u32>,
    /// For each place, its hash and the place before it in its bucket.
    places: Vec<(u32, u32)>,
}

impl OnPath {
    /// Whether some place with this hash `matches`.
    #[inline(always)]
    pub fn contains(&self, hash: u32, matches: impl Fn(usize) -> bool) -> bool {
        let mut place = self.buckets[self.bucket(hash)] as usize;
        while let Some(&(known, earlier)) = self.places.get(place) {
            if known == hash && matches(place) {
                return true;
            }
            place = earlier as usize;
        }
        false
    }

    #[inline(always)]
    pub fn push(&mut self, hash: u32) {
        let bucket = self.bucket(hash);
        let earlier = std::mem::replace(&mut self.buckets[bucket], self.places.len() as u32);
        self.places.push((hash, earlier));
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some((hash, earlier)) = self.places.pop() {
            let bucket = self.bucket(hash);
            self.buckets[bucket] = earlier;
        }
    }

    /// Makes room for a path of `len` states.
    pub fn reserve(&mut self, len: usize, budget: &mut Budget) -> Result<()> {
        let wanted = (BUCKETS_PER_PLACE * len).min(len.max(1 << 16)).max(256).next_power_of_two();
        if wanted > self.buckets.len() {
            budget.add_array::<u32>(wanted - self.buckets.len())?;
            self.buckets = vec![NONE; wanted];
            let places = std::mem::take(&mut self.places);
            places.into_iter().for_each(|(hash, _)| self.push(hash));
        }
        budget.add_array::<[(u32, u32); 2]>(1)
    }

    #[inline(always)]
    fn bucket(&self, hash: u32) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }
}
