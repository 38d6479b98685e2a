//! The counting kernel: each open cell gets the sum of its sources.

use fearless_simd::{Simd, prelude::*};

use super::layout::{BLOCK, Mask, Sources};
use crate::number::{Adder, Lanes};
use crate::simd::outlined;

/// Vectors summed side by side, to share the cost of walking the list of leaps.
const UNROLL: usize = 4;

/// Guarded leaps are added four at a time to so many blocks, which stay in the cache meanwhile.
const CACHED_BLOCKS: usize = 32;

type Vectors<A, S> = [Lanes<A, S>; UNROLL];

/// The inputs of one step.
#[derive(Clone, Copy)]
pub struct Sum<'a, A: Adder> {
    pub adder: A,
    pub open: &'a Mask,
    pub sources: &'a Sources,
    pub now: &'a [A::Word],
    pub margin: usize,
}

impl<A: Adder> Sum<'_, A> {
    /// Computes `out`, which begins at block `first`. Returns the number of blocks.
    #[inline(always)]
    pub fn blocks<S: Simd>(self, simd: S, first: usize, out: &mut [A::Word]) -> usize {
        outlined!(simd, {
            // The loop is bound by loads, so as many sources as fit are kept in registers.
            match self.sources.free.len() {
                0 if !self.sources.guarded.is_empty() => {}
                8 => self.with_leaders::<S, 8, false>(simd, first, out),
                4.. => self.with_leaders::<S, 4, true>(simd, first, out),
                _ => self.with_leaders::<S, 0, true>(simd, first, out),
            }
            if !self.sources.guarded.is_empty() {
                for (number, out) in out.chunks_mut(CACHED_BLOCKS * BLOCK).enumerate() {
                    let first = first + number * CACHED_BLOCKS;
                    for (number, leaps) in self.sources.guarded.as_chunks().0.iter().enumerate() {
                        match number == 0 && self.sources.free.is_empty() {
                            true => self.guarded::<S, false>(simd, leaps, first, out),
                            false => self.guarded::<S, true>(simd, leaps, first, out),
                        }
                    }
                }
            }
            out.len() / BLOCK
        })
    }

    /// Writes what four guarded leaps bring to `out`, or adds that to it.
    #[inline(always)]
    fn guarded<S: Simd, const ADDS: bool>(
        self,
        simd: S,
        leaps: &[(usize, Mask); 4],
        first: usize,
        out: &mut [A::Word],
    ) {
        let (len, out) = (<Lanes<A, S>>::LEN, out.as_chunks_mut::<BLOCK>().0);
        let nearby = &self.now[first * BLOCK - self.margin..];
        let (mut sources, mut masks) = ([&[][..]; 4], [&[][..]; 4]);
        for (leap, (source, mask)) in leaps.iter().enumerate() {
            sources[leap] = &nearby[*source..].as_chunks::<BLOCK>().0[..out.len()];
            masks[leap] = &mask[first..][..out.len()];
        }
        for block in 0..out.len() {
            for part in (0..BLOCK).step_by(UNROLL * len) {
                for vector in 0..UNROLL {
                    let lanes = part + vector * len..part + (vector + 1) * len;
                    let mut terms = [<Lanes<A, S>>::splat(simd, A::Word::default()); 4];
                    for (leap, term) in terms.iter_mut().enumerate() {
                        let words =
                            <Lanes<A, S>>::from_slice(simd, &sources[leap][block][lanes.clone()]);
                        *term = Self::only(simd, masks[leap][block] >> part, vector, words);
                    }
                    let out = &mut out[block][lanes];
                    let mut sum = self.adder.add_four::<S>(terms);
                    if ADDS {
                        sum = self.adder.add_two::<S>(sum, <Lanes<A, S>>::from_slice(simd, out));
                    }
                    self.adder.tighten::<S>(sum).store_slice(out);
                }
            }
        }
    }

    #[inline(always)]
    fn with_leaders<S: Simd, const LEADERS: usize, const MORE: bool>(
        self,
        simd: S,
        first: usize,
        out: &mut [A::Word],
    ) {
        let (width, out) = (UNROLL * <Lanes<A, S>>::LEN, out.as_chunks_mut::<BLOCK>().0);
        let (open, nearby) =
            (&self.open[first..][..out.len()], &self.now[first * BLOCK - self.margin..]);
        let (free, mut leaders) = (&self.sources.free[..], [&[][..]; LEADERS]);
        for (leader, &source) in leaders.iter_mut().zip(free) {
            *leader = &nearby[source..].as_chunks::<BLOCK>().0[..out.len()];
        }
        for block in 0..out.len() {
            for lane in (0..BLOCK).step_by(width) {
                let mut sums = [<Lanes<A, S>>::splat(simd, A::Word::default()); UNROLL];
                for (number, [a, b, c, d]) in leaders.as_chunks().0.iter().enumerate() {
                    let four = self.four(
                        simd,
                        [
                            &a[block][lane..],
                            &b[block][lane..],
                            &c[block][lane..],
                            &d[block][lane..],
                        ],
                    );
                    if number == 0 { sums = four } else { self.add::<S>(&mut sums, four) }
                }
                if MORE {
                    self.add_rest(
                        simd,
                        &mut sums,
                        &free[LEADERS..],
                        &nearby[block * BLOCK + lane..],
                    );
                }
                for (vector, out) in
                    out[block][lane..lane + width].chunks_exact_mut(<Lanes<A, S>>::LEN).enumerate()
                {
                    Self::only(
                        simd,
                        open[block] >> lane,
                        vector,
                        self.adder.tighten::<S>(sums[vector]),
                    )
                    .store_slice(out);
                }
            }
        }
    }

    #[inline(always)]
    fn add_rest<S: Simd>(
        self,
        simd: S,
        sums: &mut Vectors<A, S>,
        free: &[usize],
        nearby: &[A::Word],
    ) {
        let (fours, ones) = free.as_chunks();
        for &[a, b, c, d] in fours {
            self.add::<S>(
                sums,
                self.four(simd, [&nearby[a..], &nearby[b..], &nearby[c..], &nearby[d..]]),
            );
        }
        for &source in ones {
            self.add::<S>(sums, Self::load(simd, &nearby[source..]));
        }
    }

    #[inline(always)]
    fn load<S: Simd>(simd: S, words: &[A::Word]) -> Vectors<A, S> {
        let len = <Lanes<A, S>>::LEN;
        let mut vectors = [<Lanes<A, S>>::splat(simd, A::Word::default()); UNROLL];
        for (vector, words) in vectors.iter_mut().zip(words[..UNROLL * len].chunks_exact(len)) {
            *vector = <Lanes<A, S>>::from_slice(simd, words);
        }
        vectors
    }

    #[inline(always)]
    fn four<S: Simd>(self, simd: S, [a, b, c, d]: [&[A::Word]; 4]) -> Vectors<A, S> {
        let (mut a, b, c, d) =
            (Self::load(simd, a), Self::load(simd, b), Self::load(simd, c), Self::load(simd, d));
        for vector in 0..UNROLL {
            a[vector] = self.adder.add_four::<S>([a[vector], b[vector], c[vector], d[vector]]);
        }
        a
    }

    #[inline(always)]
    fn add<S: Simd>(self, sums: &mut Vectors<A, S>, terms: Vectors<A, S>) {
        for (sum, term) in sums.iter_mut().zip(terms) {
            *sum = self.adder.add_two::<S>(*sum, term);
        }
    }

    /// Zeroes the lanes of the `vector`-th vector whose bits in `mask` are clear.
    #[inline(always)]
    fn only<S: Simd>(simd: S, mask: u64, vector: usize, value: Lanes<A, S>) -> Lanes<A, S> {
        let len = <Lanes<A, S>>::LEN;
        let zero = <Lanes<A, S>>::splat(simd, A::Word::default());
        if size_of::<Lanes<A, S>>() == 64 {
            let mask =
                <Lanes<A, S> as SimdBase<S>>::Mask::from_bitmask(simd, mask >> (vector * len));
            return mask.select(value, zero);
        }
        // Without mask registers, all the vectors can share one copy of the bits in each lane.
        let own = <Lanes<A, S>>::from_fn(simd, |lane| (1u32 << (vector * len + lane)).into());
        (own & A::Word::from(mask as u32)).simd_eq(zero).select(zero, value)
    }
}
