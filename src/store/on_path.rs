//! The states of the current path, as a hash table that grows and shrinks like a stack.

use super::NONE;
use crate::Result;
use crate::limits::Budget;

/// While the table is small, it is so sparse that a look-up hardly ever finds an entry.
const BUCKETS_PER_ENTRY: usize = 8;

#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    /// Its place on the path.
    depth: u32,
    /// The entry before it in its bucket.
    earlier: u32,
}

#[derive(Default)]
pub struct OnPath {
    /// The last entry of each.
    buckets: Vec<u32>,
    entries: Vec<Entry>,
}

impl OnPath {
    /// Whether the depth of some entry with this hash `matches`.
    #[inline(always)]
    pub fn contains(&self, hash: u32, matches: impl Fn(usize) -> bool) -> bool {
        let mut number = self.buckets.get(self.bucket(hash)).copied().unwrap_or(NONE);
        while let Some(entry) = self.entries.get(number as usize) {
            if entry.hash == hash && matches(entry.depth as usize) {
                return true;
            }
            number = entry.earlier;
        }
        false
    }

    #[inline(always)]
    pub fn push(&mut self, hash: u32, depth: usize, budget: &mut Budget) -> Result<()> {
        if self.entries.len() == self.entries.capacity() {
            self.grow(budget)?;
        }
        self.link(hash, depth as u32);
        Ok(())
    }

    /// Drops the entry at `depth`, if there is one. No entry may be deeper.
    #[inline(always)]
    pub fn pop(&mut self, depth: usize) {
        if let Some(entry) = self.entries.pop_if(|entry| entry.depth as usize == depth) {
            let bucket = self.bucket(entry.hash);
            self.buckets[bucket] = entry.earlier;
        }
    }

    #[inline(always)]
    fn link(&mut self, hash: u32, depth: u32) {
        let bucket = self.bucket(hash);
        let earlier = std::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32);
        self.entries.push(Entry { hash, depth, earlier });
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Result<()> {
        budget.reserve(&mut self.entries, 1)?;
        let room = self.entries.capacity();
        let buckets = (BUCKETS_PER_ENTRY * room).min(room.max(1 << 16)).next_power_of_two();
        budget.add_array::<u32>(buckets - self.buckets.len())?;
        self.buckets = vec![NONE; buckets];
        let entries = std::mem::replace(&mut self.entries, Vec::with_capacity(room));
        entries.into_iter().for_each(|entry| self.link(entry.hash, entry.depth));
        Ok(())
    }

    #[inline(always)]
    fn bucket(&self, hash: u32) -> usize {
        hash as usize & self.buckets.len().wrapping_sub(1)
    }
}
