//! A ring of buckets of route lengths, each the head of a list that the caller keeps.

use crate::stencil::tile::bits;

/// A bucket is 2³⁰ length units wide: about a third of a step.
pub const BUCKET_SHIFT: u32 = 30;

const WORDS: usize = 32;
const BUCKETS: usize = 64 * WORDS;

pub const NONE: u32 = u32::MAX;

pub struct Buckets {
    heads: Vec<u32>,
    /// A bit for each bucket that has entries.
    used: [u64; WORDS],
    /// The number of the first bucket.
    pub floor: u64,
}

impl Buckets {
    /// How far past the first bucket a length may be.
    pub const REACH: u64 = (BUCKETS as u64 - 2) << BUCKET_SHIFT;

    pub fn new() -> Self {
        Self { heads: vec![NONE; BUCKETS], used: [0; WORDS], floor: 0 }
    }

    /// Makes `entry` the head of its bucket, and gives the head before.
    #[inline(always)]
    pub fn push(&mut self, length: u64, entry: u32) -> u32 {
        let bucket = (length >> BUCKET_SHIFT) as usize % BUCKETS;
        self.used[bucket / 64] |= 1 << (bucket % 64);
        std::mem::replace(&mut self.heads[bucket], entry)
    }

    /// Moves on to the first bucket that has entries, and gives its head.
    #[inline(always)]
    pub fn first(&mut self) -> Option<u32> {
        for _ in 0..=WORDS {
            let later = self.used[self.floor as usize % BUCKETS / 64] >> (self.floor % 64);
            if later != 0 {
                self.floor += u64::from(later.trailing_zeros());
                return Some(self.heads[self.floor as usize % BUCKETS]);
            }
            self.floor = (self.floor | 63) + 1;
        }
        None
    }

    #[inline(always)]
    pub fn replace_first(&mut self, head: u32) {
        let bucket = self.floor as usize % BUCKETS;
        self.heads[bucket] = head;
        self.used[bucket / 64] ^= u64::from(head == NONE) << (bucket % 64);
    }

    pub fn clear(&mut self) {
        for (word, used) in self.used.iter_mut().enumerate() {
            bits(std::mem::take(used)).for_each(|bit| self.heads[64 * word + bit] = NONE);
        }
    }
}
