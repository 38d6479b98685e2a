//! The ways to add two counts, a word or a SIMD vector at a time.

use std::marker::PhantomData;

use fearless_simd::{Simd, SimdIntElement, prelude::*};
use num_traits::WrappingAdd;

/// The integer in one lane.
pub trait Word:
    SimdIntElement + WrappingAdd + Default + From<u8> + From<u32> + Into<u64> + Send + Sync
{
}

impl Word for u32 {}
impl Word for u64 {}

/// The widest vector of `A`'s words that the processor has.
pub type Lanes<A, S> = <<A as Adder>::Word as SimdIntElement>::Native<S>;

/// An addition of counts. Vector sums may stay *loose*, not fully reduced, until `tighten`.
pub trait Adder: Copy + Send + Sync {
    type Word: Word;

    fn add(self, a: Self::Word, b: Self::Word) -> Self::Word;

    #[inline(always)]
    fn sum(self, words: impl ExactSizeIterator<Item = Self::Word>) -> Self::Word {
        words.reduce(|a, b| self.add(a, b)).unwrap_or_default()
    }

    /// The loose sum of two loose vectors.
    fn add_two<S: Simd>(self, a: Lanes<Self, S>, b: Lanes<Self, S>) -> Lanes<Self, S>;

    /// The loose sum of four tight vectors.
    #[inline(always)]
    fn add_four<S: Simd>(self, [a, b, c, d]: [Lanes<Self, S>; 4]) -> Lanes<Self, S> {
        self.add_two::<S>(self.add_two::<S>(a, b), self.add_two::<S>(c, d))
    }

    #[inline(always)]
    fn tighten<S: Simd>(self, loose: Lanes<Self, S>) -> Lanes<Self, S> {
        loose
    }
}

/// Machine addition, for counts that are known to fit.
#[derive(Clone, Copy, Default)]
pub struct Plain<W>(PhantomData<W>);

impl<W: Word> Adder for Plain<W> {
    type Word = W;

    #[inline(always)]
    fn add(self, a: W, b: W) -> W {
        WrappingAdd::wrapping_add(&a, &b)
    }

    #[inline(always)]
    fn add_two<S: Simd>(self, a: Lanes<Self, S>, b: Lanes<Self, S>) -> Lanes<Self, S> {
        a + b
    }
}

/// Addition modulo at most 2³⁰, so that four residues add up without overflow.
///
/// Loose means below twice the modulus. `min(x, x - m)` subtracts `m` exactly when that does not
/// wrap around.
#[derive(Clone, Copy)]
pub struct NarrowModular(u32);

impl NarrowModular {
    pub fn new(modulus: u64) -> Option<Self> {
        (modulus <= super::NARROW).then_some(Self(modulus as u32))
    }
}

impl Adder for NarrowModular {
    type Word = u32;

    #[inline(always)]
    fn add(self, a: u32, b: u32) -> u32 {
        (a + b).min((a + b).wrapping_sub(self.0))
    }

    #[inline(always)]
    fn sum(self, words: impl ExactSizeIterator<Item = u32>) -> u32 {
        let lower = |sum: u32, by: u32| sum.min(sum.wrapping_sub(by));
        match words.len() {
            0..=2 => lower(words.sum(), self.0),
            3..=4 => lower(lower(words.sum(), 2 * self.0), self.0),
            _ => (words.map(u64::from).sum::<u64>() % u64::from(self.0)) as u32,
        }
    }

    #[inline(always)]
    fn add_two<S: Simd>(self, a: S::u32s, b: S::u32s) -> S::u32s {
        let sum = a + b;
        sum.min(sum - 2 * self.0)
    }

    #[inline(always)]
    fn add_four<S: Simd>(self, [a, b, c, d]: [S::u32s; 4]) -> S::u32s {
        self.add_two::<S>(a + b, c + d)
    }

    #[inline(always)]
    fn tighten<S: Simd>(self, loose: S::u32s) -> S::u32s {
        loose.min(loose - self.0)
    }
}

/// Addition modulo any number that fits the word, arranged so that nothing needs a carry bit.
#[derive(Clone, Copy)]
pub struct WideModular<W>(pub W);

impl<W: Word + Ord + num_traits::WrappingSub> Adder for WideModular<W> {
    type Word = W;

    #[inline(always)]
    fn add(self, a: W, b: W) -> W {
        let sub = |x: W, y: W| num_traits::WrappingSub::wrapping_sub(&x, &y);
        let room = sub(self.0, b);
        std::hint::select_unpredictable(a < room, WrappingAdd::wrapping_add(&a, &b), sub(a, room))
    }

    #[inline(always)]
    fn add_two<S: Simd>(self, a: Lanes<Self, S>, b: Lanes<Self, S>) -> Lanes<Self, S> {
        let room = <Lanes<Self, S>>::splat(a.token(), self.0) - b;
        a.simd_lt(room).select(a + b, a - room)
    }
}
