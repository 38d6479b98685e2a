//! A hash table of state numbers, with linear probing.
//!
//! It exists because a batch of look-ups can touch all its slots first, so that their cache misses
//! overlap; `hashbrown` has no call for that. A slot holds 32 bits of the hash and the number plus
//! one. The top of the hash picks the slot, so growing is one pass in order that hashes nothing.

use super::Id;

const FIRST_LEN: usize = 128;

#[derive(Clone)]
pub struct Slots {
    slots: Vec<u64>,
    /// 64 minus the base-2 logarithm of the length.
    shift: u32,
}

impl Slots {
    #[inline]
    pub fn new() -> Self {
        Self::with_len(FIRST_LEN)
    }

    #[inline]
    fn with_len(len: usize) -> Self {
        Self { slots: vec![0; len], shift: 64 - len.ilog2() }
    }

    /// How many numbers fit: half the slots, which keeps probes short.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.slots.len() / 2
    }

    /// The bytes of a table for this many numbers.
    pub fn bytes_for(numbers: usize) -> u64 {
        8 * Self::len_for(numbers) as u64
    }

    fn len_for(numbers: usize) -> usize {
        (2 * numbers).next_power_of_two().max(FIRST_LEN)
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((hash & !0 << 32) >> self.shift) as usize
    }

    #[inline(always)]
    pub fn touch(&self, hash: u64) -> u64 {
        self.slots[self.home(hash)]
    }

    /// The number with this hash that `matches`, or else the empty slot where it would go.
    #[inline(always)]
    pub fn probe(&self, hash: u64, matches: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(at);
            }
            if (slot ^ hash) >> 32 == 0 && matches(slot as Id - 1) {
                return Ok(slot as Id - 1);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, empty: usize, hash: u64, id: Id) {
        self.slots[empty] = hash & !0 << 32 | u64::from(id + 1);
    }

    /// Resizes for `numbers`, dropping those below `first` and counting the rest from there.
    pub fn rebuild(&mut self, numbers: usize, first: Id) {
        // Packing first keeps the hard-to-predict test out of the loop that probes.
        let mut kept = 0;
        for at in 0..self.slots.len() {
            let slot = self.slots[at];
            self.slots[kept] = slot.wrapping_sub(first.into());
            kept += usize::from(slot as Id > first);
        }
        self.slots.truncate(kept);
        self.slots.shrink_to_fit();
        let old = std::mem::replace(self, Self::with_len(Self::len_for(numbers)));
        // Writing before reading costs a fresh page one fault, not two.
        self.slots.iter_mut().step_by(512).for_each(|slot| *slot = std::hint::black_box(0));
        let last = self.slots.len() - 1;
        for slot in old.slots {
            let mut at = self.home(slot);
            while self.slots[at] != 0 {
                at = (at + 1) & last;
            }
            self.slots[at] = slot;
        }
    }
}
