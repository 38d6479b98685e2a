//! One step of counting over a window.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::cone::Octagon;
use super::layout::{BLOCK, Colour, Window};
use crate::number::{Adder, Lanes};
use crate::stencil::Point;

/// Vectors summed side by side, to share the cost of walking the list of leaps.
const UNROLL: usize = 4;

/// Below this many blocks a row, clipping each row costs more than it saves.
const WIDE_ROW: usize = 2;

/// Below this many blocks in all, so does clipping anything.
const SMALL_LAYER: usize = 4;

/// Each thread should have at least this many blocks a step, some microseconds of work.
const THREAD_SHARE: usize = 1024;

impl Window<'_> {
    /// How many threads could be kept busy.
    #[cfg(feature = "threads")]
    pub fn useful_threads(&self) -> usize {
        self.blocks.len() / THREAD_SHARE
    }

    /// Computes the layers of `steps`, each from the one before, starting from `now` and swapping
    /// the two buffers each time. Returns the work done.
    pub fn advance<'l, A: Adder>(
        &self,
        adder: A,
        steps: Range<u64>,
        [now, next]: &mut [&'l mut [A::Word]; 2],
        threads: usize,
    ) -> u64 {
        let mut runs = Vec::new();
        let mut blocks = 0;
        dispatch!(Level::new(), simd => for step in steps.start + 1..=steps.end {
            let (colour, copies) = (&self.colours[self.colour_at(step)], &self.colours[self.colour_at(step - 1)].copies);
            copies.iter().for_each(|&(copy, original)| now[copy] = now[original]);
            let sum = Sum { adder, colour, now, margin: self.margin };
            if self.blocks.len() <= SMALL_LAYER {
                blocks += self.blocks.len();
                sum.blocks(simd, self.blocks.clone(), &mut next[self.live()]);
            } else {
                self.find_runs(&self.frame.cone.at(step), &mut runs);
                let total: usize = runs.iter().map(Range::len).sum();
                blocks += total;
                sum.runs(&runs, 0, next, threads.min(total / THREAD_SHARE));
            }
            copies.iter().for_each(|&(copy, _)| now[copy] = A::Word::default());
            std::mem::swap(now, next);
        });
        (blocks * self.frame.fan_in().max(1) * size_of::<A::Word>() / 4) as u64
    }

    /// The runs of blocks that cover the cells inside `cone`, in order.
    fn find_runs(&self, cone: &Octagon, runs: &mut Vec<Range<usize>>) {
        let (columns, rows) = (self.frame.x.cells, self.frame.y.cells.meet(cone.0[1]));
        let block_of = |x: i64, y: i64| self.split(self.flat(Point::new(x, y))).1 / BLOCK;
        runs.clear();
        if rows.len() == 0 {
        } else if columns.len() as usize <= WIDE_ROW * BLOCK * self.period() {
            runs.push(block_of(columns.low, rows.low)..block_of(columns.high, rows.high) + 1);
        } else {
            for y in rows.low..=rows.high {
                let row = cone.row(y).meet(columns);
                if row.len() > 0 {
                    let (first, end) = (block_of(row.low, y), block_of(row.high, y) + 1);
                    match runs.last_mut() {
                        Some(last) if last.end >= first => last.end = end,
                        _ => runs.push(first..end),
                    }
                }
            }
        }
    }
}

/// The inputs of one step.
#[derive(Clone, Copy)]
struct Sum<'a, A: Adder> {
    adder: A,
    colour: &'a Colour,
    now: &'a [A::Word],
    margin: usize,
}

impl<A: Adder> Sum<'_, A> {
    /// Computes the parts of `runs` that lie in `out`, which begins at block `first`.
    fn runs(self, runs: &[Range<usize>], first: usize, out: &mut [A::Word], threads: usize) {
        let end = first + out.len() / BLOCK;
        let clipped = runs.iter().map(|run| run.start.max(first)..run.end.min(end)).filter(|run| !run.is_empty());
        #[cfg(feature = "threads")]
        if threads > 1 {
            let share = clipped.clone().map(|run| run.len()).sum::<usize>() * (threads / 2) / threads;
            let middle = clipped.flatten().nth(share).unwrap_or(end);
            let (low, high) = out.split_at_mut((middle - first) * BLOCK);
            rayon::join(|| self.runs(runs, first, low, threads / 2), || self.runs(runs, middle, high, threads - threads / 2));
            return;
        }
        let _ = threads;
        dispatch!(Level::new(), simd => for run in clipped {
            let out = &mut out[(run.start - first) * BLOCK..(run.end - first) * BLOCK];
            self.blocks(simd, run, out);
        });
    }

    #[inline(always)]
    fn blocks<S: Simd>(self, simd: S, blocks: Range<usize>, out: &mut [A::Word]) {
        let width = UNROLL * <Lanes<A, S>>::LEN;
        for (block, out) in blocks.zip(out.chunks_exact_mut(BLOCK)) {
            let open = self.colour.open[block];
            for (part, out) in out.chunks_exact_mut(width).enumerate() {
                let sums = self.vectors(simd, block, part * width);
                for (vector, out) in out.chunks_exact_mut(<Lanes<A, S>>::LEN).enumerate() {
                    let sum = self.adder.tighten::<S>(sums[vector]);
                    Self::only(simd, open >> (part * width), vector, sum).store_slice(out);
                }
            }
        }
    }

    /// The loose sums for `UNROLL` vectors, from position `lane` of `block` on.
    #[inline(always)]
    fn vectors<S: Simd>(self, simd: S, block: usize, lane: usize) -> [Lanes<A, S>; UNROLL] {
        let nearby = &self.now[block * BLOCK + lane - self.margin..];
        let (fours, ones) = self.colour.free.as_chunks::<4>();
        let (mut sums, fours) = match fours {
            [first, rest @ ..] => (self.four(simd, nearby, first), rest),
            [] => ([<Lanes<A, S>>::splat(simd, A::Word::default()); UNROLL], fours),
        };
        for sources in fours {
            self.add::<S>(&mut sums, self.four(simd, nearby, sources));
        }
        for &source in ones {
            self.add::<S>(&mut sums, Self::load(simd, nearby, source));
        }
        for (source, allowed) in &self.colour.guarded {
            let mut terms = Self::load(simd, nearby, *source);
            for (vector, term) in terms.iter_mut().enumerate() {
                *term = Self::only(simd, allowed[block] >> lane, vector, *term);
            }
            self.add::<S>(&mut sums, terms);
        }
        sums
    }

    #[inline(always)]
    fn load<S: Simd>(simd: S, nearby: &[A::Word], source: usize) -> [Lanes<A, S>; UNROLL] {
        let len = <Lanes<A, S>>::LEN;
        let words = &nearby[source..source + UNROLL * len];
        let mut vectors = [<Lanes<A, S>>::splat(simd, A::Word::default()); UNROLL];
        for (vector, words) in vectors.iter_mut().zip(words.chunks_exact(len)) {
            *vector = <Lanes<A, S>>::from_slice(simd, words);
        }
        vectors
    }

    #[inline(always)]
    fn four<S: Simd>(self, simd: S, nearby: &[A::Word], &[a, b, c, d]: &[usize; 4]) -> [Lanes<A, S>; UNROLL] {
        let (mut a, b) = (Self::load(simd, nearby, a), Self::load(simd, nearby, b));
        let (c, d) = (Self::load(simd, nearby, c), Self::load(simd, nearby, d));
        for vector in 0..UNROLL {
            a[vector] = self.adder.add_four::<S>([a[vector], b[vector], c[vector], d[vector]]);
        }
        a
    }

    #[inline(always)]
    fn add<S: Simd>(self, sums: &mut [Lanes<A, S>; UNROLL], terms: [Lanes<A, S>; UNROLL]) {
        for (sum, term) in sums.iter_mut().zip(terms) {
            *sum = self.adder.add_two::<S>(*sum, term);
        }
    }

    /// Zeroes the lanes of the `vector`-th vector whose bits in `mask` are clear.
    #[inline(always)]
    fn only<S: Simd>(simd: S, mask: u64, vector: usize, value: Lanes<A, S>) -> Lanes<A, S> {
        let mask = <Lanes<A, S> as SimdBase<S>>::Mask::from_bitmask(simd, mask >> (vector * <Lanes<A, S>>::LEN));
        mask.select(value, <Lanes<A, S>>::splat(simd, A::Word::default()))
    }
}
