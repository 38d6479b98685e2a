//! An index that needs no promise, made from the integers that a state hashes.
//!
//! Most states are a few small integers that fill much of a box: a cell, a voxel, a cell and a heading.
//! The key is the low bits of each field, side by side, so the box may lie anywhere. Two states with one
//! key are told apart by `Eq`, and the field in which they differ is then given more bits.

use std::hash::{Hash, Hasher};

const MOST_FIELDS: usize = 8;

#[derive(Clone, Default)]
pub struct Packing {
    bits: [u32; MOST_FIELDS],
    masks: [u64; MOST_FIELDS],
    strides: [u64; MOST_FIELDS],
}

impl Packing {
    /// The least packing that tells the fields of `states` apart, if it has at most `most` keys.
    #[inline(never)]
    pub fn fit<S: Hash>(states: &[S], most: usize) -> Option<Self> {
        let (mut lows, mut highs) = ([i64::MAX; MOST_FIELDS], [i64::MIN; MOST_FIELDS]);
        let mut packing = Self::default();
        // The latest states vary most, so a box that is too large shows early.
        for chunk in states.rchunks(64) {
            for state in chunk {
                let fields = for_each_field(state, |field, value| {
                    lows[field] = lows[field].min(value);
                    highs[field] = highs[field].max(value);
                });
                if fields > MOST_FIELDS {
                    return None;
                }
            }
            let span = |field: usize| highs[field].max(lows[field]).abs_diff(lows[field]);
            packing = Self::of(
                std::array::from_fn(|field| u64::BITS - span(field).leading_zeros()),
                most,
            )?;
        }
        Some(packing)
    }

    /// A packing that also tells `a` from `b`, if they hash differently and it has at most `most` keys.
    #[inline(never)]
    pub fn widened<S: Hash>(&self, a: &S, b: &S, most: usize) -> Option<Self> {
        let mut differences = [0; MOST_FIELDS];
        for state in [a, b] {
            for_each_field(state, |field, value| differences[field] ^= value);
        }
        let field = differences.iter().position(|&difference| difference != 0)?;
        let mut bits = self.bits;
        bits[field] = differences[field].trailing_zeros() + 1;
        Self::of(bits, most)
    }

    fn of(bits: [u32; MOST_FIELDS], most: usize) -> Option<Self> {
        let below = |field: usize| bits[..field].iter().sum::<u32>();
        (below(MOST_FIELDS) <= most.ilog2()).then(|| Self {
            bits,
            masks: bits.map(|bits| (1 << bits) - 1),
            strides: std::array::from_fn(|field| 1 << below(field)),
        })
    }

    /// The number of keys.
    pub fn len(&self) -> usize {
        1 << self.bits.iter().sum::<u32>()
    }

    #[inline(always)]
    pub fn key<S: Hash>(&self, state: &S) -> usize {
        let mut key = 0;
        for_each_field(
            state,
            #[inline(always)]
            |field, value| {
                key += (value as u64 & self.masks[field]) * self.strides[field];
            },
        );
        key as usize
    }
}

/// Shows `visit` the first few integers that `state` hashes. Says how many there are, or at least more
/// than those. Inlined, the numbers of the fields are constants.
#[inline(always)]
fn for_each_field<S: Hash>(state: &S, visit: impl FnMut(usize, i64)) -> usize {
    let mut reader = FieldReader { visit, fields: 0, len: 0 };
    state.hash(&mut reader);
    reader.fields
}

struct FieldReader<F> {
    visit: F,
    fields: usize,
    /// The latest `usize`, which for an array is its length.
    len: usize,
}

macro_rules! integers {
    ($($method:ident: $unsigned:ty as $signed:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, value: $unsigned) {
            self.write_i64((value as $signed).into());
        }
    )*};
}

impl<F: FnMut(usize, i64)> Hasher for FieldReader<F> {
    integers!(write_u8: u8 as i8, write_u16: u16 as i16, write_u32: u32 as i32, write_u64: u64 as i64);

    #[inline(always)]
    fn write_i64(&mut self, value: i64) {
        if self.fields < MOST_FIELDS {
            (self.visit)(self.fields, value);
        }
        self.fields += 1;
    }

    #[inline(always)]
    fn write_usize(&mut self, value: usize) {
        self.len = value;
        self.write_i64(value as i64);
    }

    /// An array of integers comes in one piece.
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        macro_rules! items {
            ($integer:ty) => {
                for &item in bytes.as_chunks().0.iter().take(MOST_FIELDS + 1) {
                    self.write_i64(<$integer>::from_ne_bytes(item).into());
                }
            };
        }
        match bytes.len().checked_div(self.len) {
            Some(8) => items!(i64),
            Some(4) => items!(i32),
            Some(2) => items!(i16),
            _ => items!(i8),
        }
    }

    fn finish(&self) -> u64 {
        0
    }
}
