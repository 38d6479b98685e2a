//! A hash table of state numbers, with linear probing.
//!
//! It exists because a batch of look-ups can ask for its slots ahead, so that their cache misses
//! overlap; `hashbrown` has no call for that. A slot holds 32 bits of the hash and the number plus
//! one. The top of the hash picks the slot, so growing is one pass in order that hashes nothing.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::Id;
use super::zeroed::Zeroed;

const FIRST_LEN: usize = 256;

pub struct Slots(pub Zeroed<u64>);

impl Slots {
    #[inline]
    pub fn new() -> Self {
        Self(Zeroed::new(FIRST_LEN))
    }

    /// A table of the numbers 0, 1, … of distinct states with these hashes.
    pub fn of(hashes: impl ExactSizeIterator<Item = u64>, room: usize) -> Self {
        let mut table = Zeroed::new(Self::len_for(hashes.len() + room));
        let slots = &mut *table;
        hashes.zip(0..).for_each(|(hash, id)| place(slots, entry(hash, id)));
        Self(table)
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
            kept[..count].iter().for_each(|&slot| place(slots, slot));
        }
        self.0 = new;
    }
}

/// Every bit of the state reaches every bit of this, so no family of states clusters.
#[inline(always)]
pub fn hash<S: Hash>(state: &S) -> u64 {
    FixedState::default().hash_one(state)
}

#[inline(always)]
fn place(slots: &mut [u64], slot: u64) {
    let mut at = home(slots, slot);
    while slots[at] != 0 {
        at = (at + 1) & (slots.len() - 1);
    }
    slots[at] = slot;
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

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn finds_what_a_list_finds() {
        for seed in 0..60 {
            let mut rng = Rng::with_seed(seed);
            // Poor hashes collide in full, or crowd either end of the table, where probes wrap.
            let (kept_bits, set_bits) =
                [(!0, 0), (0xf << 60, 0), (!0 >> 8, 0), (!0, 0xff << 56), (0, !0)]
                    [seed as usize % 5];
            let hash = |key: u64| key.wrapping_mul(0x9e37_79b9_7f4a_7c15) & kept_bits | set_bits;
            let mut slots = Slots::new();
            let mut keys: Vec<u64> = Vec::new();
            for _ in 0..1_500 {
                if keys.len() == slots.capacity() || rng.u16(..300) == 0 {
                    let dropped = if rng.bool() { 0 } else { rng.usize(..=keys.len()) };
                    keys.drain(..dropped);
                    let numbers = keys.len() + rng.usize(1..200);
                    slots.rebuild(numbers, dropped as Id);
                    assert!(slots.capacity() >= numbers);
                    assert_eq!(Slots::bytes_for(numbers), size_of_val(&slots.0[..]) as u64);
                    assert_eq!(slots.0.iter().filter(|&&slot| slot != 0).count(), keys.len());
                }
                let key = rng.u64(..1_000);
                let expected = keys.iter().position(|&known| known == key);
                match probe(&slots.0, hash(key), |id| keys[id as usize] == key) {
                    Ok(id) => assert_eq!(Some(id as usize), expected, "seed {seed}"),
                    Err(at) => {
                        assert_eq!((expected, slots.0[at]), (None, 0), "seed {seed}");
                        slots.0[at] = entry(hash(key), keys.len() as Id);
                        keys.push(key);
                    }
                }
            }
        }
    }
}
