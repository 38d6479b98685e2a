//! Stepping a window: which blocks to compute, and on which threads.

use std::ops::Range;

use super::cone::{Octagon, Span};
use super::layout::{BLOCK, Window};
use super::sum::Sum;
use crate::number::Adder;
use crate::simd::dispatch;
use crate::stencil::Point;

/// Below this many blocks a row, clipping each row costs more than it saves.
const WIDE_ROW: usize = 2;

/// Below this many blocks in all, so does clipping anything.
const SMALL_LAYER: usize = 4;

/// Each thread should have at least this many blocks a step, some microseconds of work.
#[cfg(feature = "threads")]
const THREAD_SHARE: usize = 512;

impl Window<'_> {
    /// How many threads could be kept busy.
    #[cfg(feature = "threads")]
    pub fn useful_threads(&self) -> usize {
        self.blocks.len() / THREAD_SHARE
    }

    /// Computes the layers of `steps`, each from the one before, starting from `now` and swapping
    /// the two buffers each time. Returns the work done.
    pub fn advance<A: Adder>(
        &self,
        adder: A,
        steps: Range<u64>,
        [now, next]: &mut [&mut [A::Word]; 2],
        threads: usize,
    ) -> u64 {
        let is_small = self.blocks.len() <= SMALL_LAYER && self.frame.stencil.pattern.is_flat();
        let live = self.blocks.start * BLOCK..self.blocks.end * BLOCK;
        let mut work = 0;
        if is_small {
            let sources = self.sources(0);
            dispatch!(simd => for step in steps.start + 1..=steps.end {
                let (colour, last) = (self.colour_at(step), &self.colours[self.colour_at(step - 1)]);
                let (open, sources) = (&self.colours[colour].open, &sources[colour]);
                last.fill_copies(now);
                Sum { adder, open, sources, now, margin: self.margin }.blocks(simd, self.blocks.start, &mut next[live.clone()]);
                last.clear_copies(now);
                std::mem::swap(now, next);
            });
            work = (steps.end - steps.start) as usize * self.blocks.len() * sources[0].len();
        } else {
            for step in steps.start + 1..=steps.end {
                work += self.step(adder, step, [now, next], threads);
                std::mem::swap(now, next);
            }
        }
        (work * size_of::<A::Word>() / 4) as u64
    }

    /// Computes the layer of `step` in all of its planes, and returns the additions of blocks.
    fn step<A: Adder>(
        &self,
        adder: A,
        step: u64,
        [now, next]: [&mut [A::Word]; 2],
        threads: usize,
    ) -> usize {
        let (colour, last) = (self.colour_at(step), &self.colours[self.colour_at(step - 1)]);
        let (pitch, cone) = (self.pitch(), self.frame.cone.at(step));
        let filled = if last.copies.is_empty() { 0 } else { self.planes_at(step - 1).len() };
        (0..filled).for_each(|slot| last.fill_copies(&mut now[slot * pitch..]));
        let mut work = 32 * self.blocks.len() * self.lines.len();
        for (slot, place) in self.planes_at(step).enumerate() {
            let (open, sources) = (&self.colours[colour].open, &self.sources(place)[colour]);
            let sum = Sum { adder, open, sources, now, margin: self.margin };
            let out = &mut next[slot * pitch..][self.blocks.start * BLOCK..self.blocks.end * BLOCK];
            work += self.band(sum, &cone, self.blocks.start, out, threads) * sources.len();
        }
        self.lines.iter().for_each(|lines| lines.add(adder, now, next));
        (0..filled).for_each(|slot| last.clear_copies(&mut now[slot * pitch..]));
        work
    }

    /// Computes the blocks of `out`, which begins at block `first`, that have cells inside `cone`.
    /// Returns their number.
    #[inline(never)]
    fn band<A: Adder>(
        &self,
        sum: Sum<A>,
        cone: &Octagon,
        first: usize,
        out: &mut [A::Word],
        threads: usize,
    ) -> usize {
        let (columns, end) = (self.frame.x.cells, first + out.len() / BLOCK);
        let rows = Span { low: self.row_of(first), high: self.row_of(end) }
            .meet(self.frame.y.cells)
            .meet(cone.0[1]);
        let block_of =
            |x: i64, y: i64| (self.split(self.flat(Point::new(x, y))).1 / BLOCK).clamp(first, end);
        if rows.len() == 0 {
            return 0;
        }
        #[cfg(feature = "threads")]
        if threads > 1
            && let Some(y) = self.dividing_row(cone, rows, threads)
        {
            let middle = block_of(columns.low, y);
            let (low, high) = out.split_at_mut((middle - first) * BLOCK);
            let done = rayon::join(
                || self.band(sum, cone, first, low, threads / 2),
                || self.band(sum, cone, middle, high, threads - threads / 2),
            );
            return done.0 + done.1;
        }
        let _ = threads;
        let is_wide = columns.len() as usize > WIDE_ROW * BLOCK * self.period();
        dispatch!(simd => {
            let (mut done, mut run) = (0, first..first);
            if !is_wide {
                run = block_of(columns.low, rows.low)..end.min(block_of(columns.high, rows.high) + 1);
            }
            let mut rows = rows.low..if is_wide { rows.high + 1 } else { rows.low };
            loop {
                // Rows whose blocks touch are one run.
                let mut later = None;
                for y in rows.by_ref() {
                    let row = cone.row(y).meet(columns);
                    if row.len() > 0 {
                        let blocks = block_of(row.low, y)..end.min(block_of(row.high, y) + 1);
                        if blocks.start > run.end {
                            later = Some(blocks);
                            break;
                        }
                        run.end = blocks.end;
                    }
                }
                done += sum.blocks(simd, run.start, &mut out[(run.start - first) * BLOCK..(run.end - first) * BLOCK]);
                let Some(later) = later else { break done };
                run = later;
            }
        })
    }

    /// The row at which to share the cells between two groups of threads, if there are enough. It
    /// looks at few rows, because an idle thread soon falls asleep.
    #[cfg(feature = "threads")]
    fn dividing_row(&self, cone: &Octagon, rows: Span, threads: usize) -> Option<i64> {
        const SAMPLES: i64 = 32;
        let row = |sample: i64| rows.low + rows.len() * sample / (2 * SAMPLES);
        let width = |sample: i64| cone.row(row(2 * sample + 1)).meet(self.frame.x.cells).len();
        let total: i64 = (0..SAMPLES).map(width).sum();
        if total * rows.len() / SAMPLES < (2 * THREAD_SHARE * BLOCK * self.period()) as i64 {
            return None;
        }
        let mut left = total * (threads / 2) as i64 / threads as i64;
        (0..SAMPLES).map(|sample| (sample, width(sample))).find_map(|(sample, width)| {
            left -= width;
            (left < 0).then(|| row(2 * sample + 2) + left * rows.len() / (SAMPLES * width))
        })
    }
}
