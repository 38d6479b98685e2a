//! A hash table of state numbers, with linear probing.
//!
//! It exists because a batch of look-ups can ask for its slots ahead, so that their cache misses
//! overlap; `hashbrown` has no call for that. A slot holds 32 bits of the hash and the number plus
//! one. The top of the hash picks the slot, so growing is one pass in order that hashes nothing.

use super::Id;
use super::zeroed::Zeroed;

const FIRST_LEN: usize = 256;

pub struct Slots(pub Zeroed<u64>);

impl Slots {
    #[inline]
    pub fn new() -> Self {
        Self(Zeroed::new(FIRST_LEN))
    }

    /// How many numbers fit: half the slots, which keeps probes short.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.0.len() / 2
    }

    /// The bytes of a table for this many numbers.
    #[inline]
    pub fn bytes_for(numbers: usize) -> u64 {
        8 * Self::len_for(numbers) as u64
    }

    #[inline]
    fn len_for(numbers: usize) -> usize {
        (2 * numbers).next_power_of_two().max(FIRST_LEN)
    }

    /// Resizes for `numbers`, dropping those below `first` and counting the rest from there.
    pub fn rebuild(&mut self, numbers: usize, first: Id) {
        let mut new = Zeroed::new(Self::len_for(numbers));
        let (slots, mut kept) = (&mut *new, [0; 256]);
        for old in self.0.chunks(kept.len()) {
            // Packing first keeps the hard-to-predict test out of the loop that probes.
            let mut count = 0;
            for &slot in old {
                kept[count % kept.len()] = slot.wrapping_sub(first.into());
                count += usize::from(slot as Id > first);
            }
            for &slot in &kept[..count] {
                let mut at = home(slots, slot);
                while slots[at] != 0 {
                    at = (at + 1) & (slots.len() - 1);
                }
                slots[at] = slot;
            }
        }
        self.0 = new;
    }
}

#[inline(always)]
fn home(slots: &[u64], hash: u64) -> usize {
    (((hash >> 32) * (slots.len() as u64 / 2)) >> 31) as usize
}

#[inline(always)]
pub fn prefetch(slots: &[u64], hash: u64) {
    prefetch_index::prefetch_index(slots, home(slots, hash));
}

/// The number with this hash that `matches`, or else the empty slot where it would go.
#[inline(always)]
pub fn probe(slots: &[u64], hash: u64, matches: impl Fn(Id) -> bool) -> Result<Id, usize> {
    let mut at = home(slots, hash);
    loop {
        let slot = slots[at];
        if slot == 0 {
            return Err(at);
        }
        if (slot ^ hash) >> 32 == 0 && matches(slot as Id - 1) {
            return Ok(slot as Id - 1);
        }
        at = (at + 1) & (slots.len() - 1);
    }
}

#[inline(always)]
pub fn entry(hash: u64, id: Id) -> u64 {
    hash & !0 << 32 | u64::from(id + 1)
}
